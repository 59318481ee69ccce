package ffmpeg

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

const (
	maxEncodedBytes = 256 << 20
	maxDecodedBytes = 512 << 20 // 23 minutes of 48 kHz stereo
	maxDecodeTime   = 5 * time.Minute

	// soundFormats leaves out playlists, which would have ffmpeg open other files.
	soundFormats = "ogg,mp3,aac,mov,matroska,aiff,flac,wav"
)

// Decode turns a compressed sound file, such as Ogg or MP3, into a 32-bit float
// WAV file at the same sample rate, with one or two channels.
func Decode(data []byte) (wav []byte, err error) { return decode(data, maxDecodedBytes) }

func decode(data []byte, limit int) ([]byte, error) {
	if len(data) > maxEncodedBytes {
		return nil, fmt.Errorf("the sound file is larger than %d MiB; use a shorter one", maxEncodedBytes>>20)
	}
	program, err := Find()
	if err != nil {
		return nil, fmt.Errorf("%w; %s", errMissing, readsWithout)
	}
	// Through a pipe ffmpeg could not seek, and so would not trim an MP3's padding.
	dir, err := os.MkdirTemp("", "retake-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir) //nolint:errcheck // the sound is decoded either way
	if err := os.WriteFile(filepath.Join(dir, "sound"), data, 0o600); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), maxDecodeTime)
	defer cancel()
	p := newProcess(ctx, program,
		"-format_whitelist", soundFormats, "-i", "sound", "-map", "0:a:0", "-map_metadata", "-1",
		"-af", "aformat=sample_fmts=flt:channel_layouts=mono|stereo",
		"-c:a", "pcm_f32le", "-fflags", "+bitexact", "-f", "wav", "pipe:1")
	out := limitedBuffer{limit: limit}
	p.Dir, p.Stdout = dir, &out
	err = p.Run()
	switch {
	case out.overflowed:
		return nil, fmt.Errorf("the sound decodes to more than %d MiB; use a shorter one", limit>>20)
	case err != nil:
		return nil, p.failure(err, readsWithout)
	}
	return out.data, fillSizes(out.data)
}

// fillSizes completes the header of a WAV file that was written to a pipe.
func fillSizes(wav []byte) error {
	const riffHeader, chunkHeader = 12, 8
	for at := riffHeader; at+chunkHeader < len(wav); {
		size := wav[at+4:]
		if bytes.HasPrefix(wav[at:], []byte("data")) {
			binary.LittleEndian.PutUint32(wav[4:], uint32(len(wav)-chunkHeader))
			binary.LittleEndian.PutUint32(size, uint32(len(wav)-at-chunkHeader))
			return nil
		}
		at += chunkHeader + (int(binary.LittleEndian.Uint16(size))+1)&^1
	}
	return errors.New("ffmpeg found no sound in the file")
}

// A limitedBuffer refuses to grow past its limit, which breaks the writer's pipe.
type limitedBuffer struct {
	data       []byte
	limit      int
	overflowed bool
}

func (b *limitedBuffer) Write(p []byte) (int, error) {
	if len(b.data)+len(p) > b.limit {
		b.overflowed = true
		return 0, bytes.ErrTooLarge
	}
	b.data = append(b.data, p...)
	return len(p), nil
}
