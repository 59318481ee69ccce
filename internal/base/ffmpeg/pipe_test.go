package ffmpeg

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"image/color"
	"image/gif"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/retake-engine/retake/internal/dev/testenv"
)

// green returns a green frame whose top left pixel is red.
func green(j Job) []byte {
	frame := bytes.Repeat([]byte{0, 255, 0, 255}, j.Width*j.Height)
	frame[0], frame[1] = 255, 0
	return frame
}

func start(ctx context.Context, t *testing.T, j Job) *Pipe {
	t.Helper()
	testenv.Heavy(t)
	testenv.Program(t, "ffmpeg")
	p, err := Start(ctx, j)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func write(t *testing.T, j Job, frames int) error {
	t.Helper()
	p := start(t.Context(), t, j)
	for range frames {
		if _, err := p.Write(green(j)); err != nil {
			break
		}
	}
	return p.Close()
}

func TestVideoFormats(t *testing.T) {
	const click = 12000
	t.Chdir(t.TempDir())
	run(t, "ffmpeg", "-f", "lavfi", "-i", `aevalsrc=0.8*eq(n\,12000):s=48000:d=0.5:c=stereo`, "file:mix:1.wav")
	for _, c := range [][2]string{{"mp4", "a:b.mp4"}, {"webm", "100%d.webm"}, {"mov", "-my run (1).tmp"}, {"mkv", "Zoë's 動画"}} {
		t.Run(c[0], func(t *testing.T) {
			j := Job{Path: c[1], Format: c[0], Width: 21, Height: 11, Scale: 3, FPS: 24, WAV: "mix:1.wav"}
			if err := write(t, j, 12); err != nil {
				t.Fatal(err)
			}
			data, err := os.ReadFile(j.Path)
			if err != nil {
				t.Fatal(err)
			}
			if bytes.Index(data, []byte("moov")) > bytes.Index(data, []byte("mdat")) {
				t.Error("the index follows the samples")
			}
			in := fileURL(j.Path)
			tags := string(run(t, "ffprobe", "-select_streams", "v", "-show_streams", in))
			for _, want := range strings.Fields("width=64 height=34 sample_aspect_ratio=1:1 color_range=tv color_space=bt709 color_transfer=bt709 color_primaries=bt709") {
				if !strings.Contains(tags, want) {
					t.Errorf("no %s in\n%s", want, tags)
				}
			}
			yuv := run(t, "ffmpeg", "-i", in, "-f", "rawvideo", "-")
			if y := yuv[16*64+32]; len(yuv) != 12*64*34*3/2 || y < 172 || y > 174 {
				t.Errorf("got %d bytes with green at Y=%d, want 12 frames and 173", len(yuv), y)
			}
			pcm, peak := run(t, "ffmpeg", "-i", in, "-ac", "1", "-f", "s16le", "-"), 0
			sample := func(i int) int16 { return int16(binary.LittleEndian.Uint16(pcm[2*i:])) }
			for i := range len(pcm) / 2 {
				if sample(i) > sample(peak) {
					peak = i
				}
			}
			if peak != click {
				t.Errorf("the click is at sample %d, want %d", peak, click)
			}
		})
	}
}

func TestFullHDIsLevel42(t *testing.T) {
	j := Job{Path: filepath.Join(t.TempDir(), "a.mp4"), Format: "mp4", Width: 480, Height: 270, Scale: 4, FPS: 60}
	if err := write(t, j, 1); err != nil {
		t.Fatal(err)
	}
	if tags := string(run(t, "ffprobe", "-show_streams", fileURL(j.Path))); !strings.Contains(tags, "level=42\n") {
		t.Errorf("no level=42 in\n%s", tags)
	}
}

func TestGIFPlaysAtTheRightSpeed(t *testing.T) {
	t.Chdir(t.TempDir())
	scratch := t.TempDir()
	t.Setenv("TMPDIR", scratch)
	for _, c := range []struct{ fps, frames, hundredths int }{{60, 120, 200}, {24, 48, 200}, {120, 1, 2}} {
		j := Job{Path: "-x%d.gif", Format: "gif", Width: 5, Height: 3, Scale: 3, FPS: c.fps}
		if err := write(t, j, c.frames); err != nil {
			t.Fatal(err)
		}
		data, _ := os.ReadFile(j.Path)
		g, err := gif.DecodeAll(bytes.NewReader(data))
		if err != nil {
			t.Fatal(err)
		}
		total := 0
		for _, delay := range g.Delay {
			if total += delay; delay < 2 {
				t.Fatalf("%d fps: a delay of %d, which browsers stretch", c.fps, delay)
			}
		}
		if total < c.hundredths-1 || total > c.hundredths+1 {
			t.Errorf("%d fps: lasts %d hundredths, want %d", c.fps, total, c.hundredths)
		}
		if m := g.Image[0]; m.Rect.Dx() != 15 || m.At(2, 2) != (color.RGBA{255, 0, 0, 255}) || m.At(3, 2) != (color.RGBA{0, 255, 0, 255}) {
			t.Errorf("got %v with %v beside %v, want crisp red and green", m.Rect, m.At(2, 2), m.At(3, 2))
		}
	}
	if left, _ := os.ReadDir(scratch); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestFailureHasLastWords(t *testing.T) {
	j := Job{Path: filepath.Join(t.TempDir(), "absent", "a.mp4"), Format: "mp4", Width: 480, Height: 270, Scale: 1, FPS: 60}
	wantError(t, write(t, j, 100), "No such file", "without ffmpeg")
}

func TestFullDisk(t *testing.T) {
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip("needs /dev/full")
	}
	for _, format := range []string{"gif", "mkv", "mp4"} {
		wantError(t, write(t, Job{Path: "/dev/full", Format: format, Width: 8, Height: 8, Scale: 1, FPS: 60}, 2), "No space left")
	}
}

func TestCancelKills(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	j := Job{Path: filepath.Join(t.TempDir(), "a.gif"), Format: "gif", Width: 64, Height: 64, Scale: 1, FPS: 60}
	p := start(ctx, t, j)
	cancel()
	var err error
	for err == nil {
		_, err = p.Write(green(j))
	}
	if !errors.Is(err, context.Canceled) || !errors.Is(p.Close(), context.Canceled) {
		t.Errorf("got %v, then %v", err, p.Close())
	}
	if _, err := os.Stat(p.scratch); err == nil {
		t.Error("the scratch folder is still there")
	}
}

func TestBadJobs(t *testing.T) {
	for want, j := range map[string]Job{
		`"avi"`:      {Format: "avi", Width: 2, Height: 2, Scale: 1, FPS: 1},
		"at least 1": {Format: "mp4", Width: 2, Height: 2, FPS: 1},
		"--scale":    {Format: "mp4", Width: 480, Height: 270, Scale: 100, FPS: 1},
	} {
		_, err := Start(t.Context(), j)
		wantError(t, err, want)
	}
}
