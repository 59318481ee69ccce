package ffmpeg

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"
)

const (
	maxEncodedBytes = 256 << 20
	maxDecodedBytes = 512 << 20 // 23 minutes of 48 kHz stereo
	maxDecodeTime   = 5 * time.Minute

	// A smaller file is decoded in about the time that it takes to ask for its length.
	probedBytes = 256 << 10

	// These leave out playlists, which would have ffmpeg open other files.
	soundFormats = "ogg,mp3,aac,mov,matroska,aiff,flac,wav"

	input, output = "in", "out"
)

// ErrUnknownSound says that a file is in none of the formats that can be read.
var ErrUnknownSound = errors.New("this is not a WAV, FLAC, MP3, M4A, AAC, Ogg, WebM or AIFF sound; export it as WAV, FLAC or MP3")

// A conversion is a temporary folder that holds a file to decode. Through pipes
// ffmpeg could not seek, and we could not know how much memory its result needs.
type conversion struct{ program, dir string }

// convert calls use with a conversion of data, and returns the output that it leaves.
func convert(data []byte, use func(context.Context, conversion) error) ([]byte, error) {
	program, err := find()
	if err != nil {
		return nil, err
	}
	dir, err := newScratch()
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir) //nolint:errcheck // the file is decoded either way
	if err := os.WriteFile(filepath.Join(dir, input), data, 0o600); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), maxDecodeTime)
	defer cancel()
	if err := use(ctx, conversion{program, dir}); err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(dir, output))
}

func (c conversion) process(ctx context.Context, args ...string) *process {
	p := newProcess(ctx, c.program, args...)
	p.Dir = c.dir
	return p
}

// Decode turns a compressed sound file, such as Ogg or MP3, or the default track of a video, into a 32-bit float
// WAV file at the same sample rate, with one or two channels.
func Decode(data []byte) (wav []byte, err error) { return decode(data, maxDecodedBytes) }

// DecodeUntrimmed is Decode, but keeps the encoder's delay and padding.
func DecodeUntrimmed(data []byte) (wav []byte, err error) {
	return decode(data, maxDecodedBytes, "-flags2", "+skip_manual")
}

// CheckLength returns an error if Decode would refuse a sound of that size.
func CheckLength(frames int64, rate, channels int) error {
	if most := maxDecodedBytes / 4 / int64(min(max(channels, 1), 2)); frames > most && rate > 0 {
		length, limit := (frames+int64(rate)-1)/int64(rate), most/int64(rate) // seconds
		return fmt.Errorf("the sound is %d:%02d long, and the limit for a compressed one at %d Hz is %d:%02d; use a shorter one, or FLAC",
			length/60, length%60, rate, limit/60, limit%60)
	}
	return nil
}

func decode(data []byte, limit int64, options ...string) ([]byte, error) {
	if len(data) > maxEncodedBytes {
		return nil, fmt.Errorf("the sound file is larger than %d MiB; use a shorter one", maxEncodedBytes>>20)
	}
	return convert(data, func(ctx context.Context, c conversion) error {
		if len(data) > probedBytes {
			if err := c.checkHeader(ctx); err != nil {
				return err
			}
		}
		p := c.process(ctx, append(options, "-format_whitelist", soundFormats, "-i", input, "-vn", "-sn", "-dn", "-map_metadata", "-1",
			"-af", "aformat=sample_fmts=flt:channel_layouts=mono|stereo",
			"-c:a", "pcm_f32le", "-fflags", "+bitexact", "-fs", strconv.FormatInt(limit+1, 10), "-f", "wav", output)...)
		if err := p.Run(); err != nil {
			return p.soundFailure(err)
		}
		info, err := os.Stat(filepath.Join(c.dir, output))
		if err == nil && info.Size() > limit {
			return fmt.Errorf("the sound decodes to more than %d MiB; use a shorter one", limit>>20)
		}
		return err
	})
}

func (p *process) soundFailure(err error) error {
	words := strings.TrimSpace(string(p.messages))
	switch {
	case strings.Contains(words, "not on whitelist"), strings.HasPrefix(words, input+": Invalid data"), strings.HasPrefix(p.messages.lastWords(), "Error opening input: Invalid data"):
		return ErrUnknownSound
	case strings.Contains(words, "does not contain any stream"):
		return errors.New("the file has no sound in it")
	}
	return p.failure(err, "the file may be damaged; export it again, as WAV, FLAC or MP3")
}

// checkHeader refuses a sound whose header says that it is too long.
func (c conversion) checkHeader(ctx context.Context) error {
	p := c.process(ctx, "-loglevel", "info", "-format_whitelist", soundFormats, "-i", input)
	_ = p.Run() // given no output, it describes its input and fails
	words := string(p.messages)
	found := regexp.MustCompile(`(?s)\n  Duration: (\d+):(\d+):(\d+).*?: Audio: [^\n]*?, (\d+) Hz, (mono|1 channel)?`).FindStringSubmatch(words)
	if found == nil || strings.Contains(words, "Estimating duration") {
		return nil
	}
	number := func(i int) int {
		n, _ := strconv.Atoi(found[i]) // they are digits
		return n
	}
	channels := 2
	if found[5] != "" {
		channels = 1
	}
	return CheckLength(int64(3600*number(1)+60*number(2)+number(3))*int64(number(4)), number(4), channels)
}
