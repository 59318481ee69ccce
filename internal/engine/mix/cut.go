package mix

import (
	"bytes"
	"encoding/binary"

	"github.com/retake-engine/retake/internal/format/pcm"
)

// ffmpeg decodes what there is of a file without complaint, so these tell
// whether an Ogg or MP3 file has lost its end.

// oggIsCut reports whether data is an Ogg file that stops in the middle of a page.
func oggIsCut(data []byte) bool {
	const headerBytes = 27 // the last of which counts the bytes of segment sizes after it
	for bytes.HasPrefix(data, []byte("OggS")) {
		if len(data) < headerBytes || len(data) < headerBytes+int(data[headerBytes-1]) {
			return true
		}
		size := headerBytes + int(data[headerBytes-1])
		for _, segment := range data[headerBytes:size] {
			size += int(segment)
		}
		if size > len(data) {
			return true
		}
		data = data[size:]
	}
	return false
}

// mp3IsCut reports whether data is an MP3 file much shorter than its Xing header says.
func mp3IsCut(data []byte) bool {
	const (
		hasFramesAndBytes = 3
		slackBytes        = 512 // some encoders count the tags
	)
	tagged := len(data)
	if data = pcm.SkipID3(data); len(data) < 64 || data[0] != 0xff || data[1]&0xe6 != 0xe2 {
		return false
	}
	// The header follows the side information, whose size depends on the version and the channels.
	for _, at := range [...]int{13, 21, 36} {
		if id := string(data[at : at+4]); (id == "Xing" || id == "Info") && data[at+7]&hasFramesAndBytes == hasFramesAndBytes {
			return int64(binary.BigEndian.Uint32(data[at+12:])) > int64(tagged)+slackBytes
		}
	}
	return false
}
