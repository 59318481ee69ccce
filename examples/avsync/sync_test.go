package main

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/internal/dev/testenv"
)

func render(t *testing.T, o capture.RenderOptions) string {
	t.Helper()
	testenv.Heavy(t)
	testenv.Program(t, "ffmpeg")
	o.Path = filepath.Join(t.TempDir(), "a.mp4")
	source, err := capture.Open(game, capture.Config{})
	if err == nil {
		_, err = capture.Render(context.Background(), source, o)
	}
	if err != nil {
		t.Fatal(err)
	}
	return o.Path
}

func read(t *testing.T, program, path, args string) []byte {
	t.Helper()
	var complaints bytes.Buffer
	cmd := exec.Command(program, append([]string{"-v", "error", "-i", path}, strings.Fields(args)...)...)
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("%s: %v\n%s", program, err, &complaints)
	}
	return out
}

func TestEveryClickIsOnItsSecond(t *testing.T) {
	for fps, seconds := range map[int]int{60: 4, 24: 602} {
		t.Run(fmt.Sprint(fps, "fps"), func(t *testing.T) {
			sound := read(t, "ffmpeg", render(t, capture.RenderOptions{FPS: fps, To: float64(seconds)}), "-vn -af pan=mono|c0=c0 -f s16le -")
			for second := 1; second < seconds; second++ {
				peak, at := 0.0, 0
				for i := -24000; i < 24000; i++ {
					if v := math.Abs(float64(int16(binary.LittleEndian.Uint16(sound[2*(second*48000+i):])))); v > peak {
						peak, at = v, i
					}
				}
				if at < -1 || at > 1 || peak < 5000 {
					t.Fatalf("the click of second %d peaks at %v, %d samples off", second, peak, at)
				}
			}
		})
	}
}

func TestOneFrameFlashesAndColoursAreBT709(t *testing.T) {
	for _, fps := range []int{24, 60, 120} {
		path := render(t, capture.RenderOptions{FPS: fps, To: 2.5})
		// Each frame becomes 12 bytes, the first 4x2 of them luma: the top half, and the four columns.
		luma := read(t, "ffmpeg", path, "-an -vf scale=4:2:flags=neighbor -pix_fmt yuv420p -f rawvideo -")
		if len(luma) != 12*fps*5/2 {
			t.Fatalf("%d fps: %d frames", fps, len(luma)/12)
		}
		for n := range len(luma) / 12 {
			top := byte(16)
			if n > 0 && n%fps == 0 {
				top = 235
			}
			if got, want := luma[12*n:12*n+8], []byte{top, top, top, top, 63, 173, 32, 230}; !bytes.Equal(got, want) {
				t.Fatalf("%d fps, frame %d: luma %v, want %v", fps, n, got, want)
			}
		}
		tags := read(t, "ffprobe", path, "-select_streams v -show_entries stream=color_range,color_space,color_transfer,color_primaries -of csv=p=0")
		if !bytes.HasPrefix(tags, []byte("tv,bt709,bt709,bt709")) {
			t.Errorf("tagged %s", tags)
		}
	}
}
