package ffmpeg

import (
	"bytes"
	"encoding/binary"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/retake-engine/retake/internal/dev/testenv"
)

// run runs a program that a test needs, and returns its output.
func run(t *testing.T, program string, args ...string) []byte {
	t.Helper()
	testenv.Heavy(t)
	cmd := exec.Command(testenv.Program(t, program), append([]string{"-v", "error"}, args...)...)
	var messages bytes.Buffer
	cmd.Stderr = &messages
	out, err := cmd.Output()
	if err != nil || messages.Len() > 0 {
		t.Fatalf("%s %q: %v: %s", program, args, err, &messages)
	}
	return out
}

// encoded returns a file that ffmpeg made from one of its own sources.
func encoded(t *testing.T, name, source string, args ...string) []byte {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	run(t, "ffmpeg", append(append([]string{"-f", "lavfi", "-i", source}, args...), path)...)
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) || strings.Count(err.Error(), "\n") > 1 {
			t.Fatalf("got error %v, want at most two lines with %q", err, part)
		}
	}
}

func TestDecode(t *testing.T) {
	for _, c := range []struct {
		name, source, inChannels    string
		rate, channels, least, most int
	}{
		{"exact.mp3", "sine=r=44100:d=0.5", "2", 44100, 2, 22050, 22050},
		{"10ms.ogg", "sine=r=44100:d=0.01", "1", 44100, 1, 300, 1000},
		{"one-packet.ogg", "sine=r=22050:d=0.01", "1", 22050, 1, 100, 1000},
		{"surround.ogg", "sine=r=48000:d=0.5", "6", 48000, 2, 23800, 24200},
	} {
		t.Run(c.name, func(t *testing.T) {
			wav, err := Decode(encoded(t, c.name, c.source, "-ac", c.inChannels))
			if err != nil {
				t.Fatal(err)
			}
			le := binary.LittleEndian
			_, data, _ := bytes.Cut(wav, []byte("data"))
			if int(le.Uint32(wav[4:])) != len(wav)-8 || int(le.Uint32(data)) != len(data)-4 {
				t.Error("the header's sizes are wrong")
			}
			channels, rate := int(le.Uint16(wav[22:])), int(le.Uint32(wav[24:]))
			frames := (len(data) - 4) / 4 / channels
			if channels != c.channels || rate != c.rate || frames < c.least || frames > c.most {
				t.Errorf("got %d frames of %d channels at %d Hz, want %+v", frames, channels, rate, c)
			}
		})
	}
}

func TestDecodeRefuses(t *testing.T) {
	_, err := decode(encoded(t, "long.ogg", "anullsrc=d=10"), 1<<20)
	wantError(t, err, "more than 1 MiB")
	_, err = Decode([]byte("OggS\x00\x02, but no more than that"))
	wantError(t, err, "ffmpeg failed", "export it again")
	_, err = Decode([]byte("ffconcat version 1.0\nfile sound\n"))
	wantError(t, err, "this is not a WAV")
	_, err = Decode([]byte("a letter, and no song"))
	wantError(t, err, "this is not a WAV")
	_, err = Decode(encoded(t, "silent.mp4", "color=d=0.1"))
	wantError(t, err, "no sound in it")
	// The header claims 30 minutes, so only a look at it can give this error.
	long := encoded(t, "long.aiff", "sine=r=48000:d=2", "-ac", "2")
	binary.BigEndian.PutUint32(long[bytes.Index(long, []byte("COMM"))+10:], 30*60*48000)
	_, err = Decode(long)
	wantError(t, err, "30:00 long", "is 23:18")
}

func TestMissingProgram(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	_, err := Decode([]byte("OggS"))
	wantError(t, err, "not installed")
	_, err = Start(t.Context(), Job{Path: "a.gif", Format: "gif", Width: 2, Height: 2, Scale: 1, FPS: 60})
	wantError(t, err, "not installed", ".mp4")
}
