package h264

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/retake-engine/retake/internal/dev/testenv"
)

const testGroup = 30 // frames

func newEncoder(t testing.TB, width, height int) (*Encoder, *image.RGBA) {
	t.Helper()
	e, err := NewEncoder(width, height, 60)
	if err != nil {
		t.Fatal(err)
	}
	return e, image.NewRGBA(image.Rect(0, 0, width, height))
}

// A recording is a clip as it was drawn, encoded (with start codes) and reconstructed.
type recording struct{ rgba, stream, yuv []byte }

func record(t *testing.T, c clip, width, height, frames, group int) (r recording) {
	t.Helper()
	e, frame := newEncoder(t, width, height)
	add := func(unit []byte) { r.stream = append(append(r.stream, 0, 0, 0, 1), unit...) }
	s := Stream{width, height, 4, 60}
	add(s.SPS(nil))
	add(s.PPS())
	for n := range frames {
		c(frame, n)
		add(e.Encode(nil, frame, n%group == 0)[4:])
		m := e.Reconstruction()
		r.rgba, r.yuv = append(r.rgba, frame.Pix...), append(append(append(r.yuv, m.Y...), m.Cb...), m.Cr...)
	}
	return r
}

func tempFile(t *testing.T, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// run returns all that a program prints.
func run(t *testing.T, program string, args ...string) string {
	t.Helper()
	out, err := exec.Command(testenv.Program(t, program), args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v: %s", program, err, out)
	}
	return string(out)
}

func TestDecodersAgreeWithTheReconstruction(t *testing.T) {
	testenv.Heavy(t)
	for _, c := range []struct {
		name                         string
		clip                         clip
		width, height, frames, group int
	}{
		{"battle", battle, 240, 134, 56, testGroup},
		{"one frame", battle, 480, 270, 1, testGroup},
		{"noise", noise, 64, 48, 6, 4},
		{"harsh noise", harshNoise, 61, 35, 12, 5},
		{"collage", collage, 99, 70, 300, 280}, // long enough for frame_num to wrap
		{"one pixel", noise, 1, 1, 5, testGroup},
		{"one column", collage, 3, 41, 40, testGroup},
		{"one row", collage, 42, 2, 40, testGroup},
		{"still", func(*image.RGBA, int) {}, 16, 16, 3, testGroup},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := record(t, c.clip, c.width, c.height, c.frames, c.group)
			in := tempFile(t, "in.264", r.stream)
			check := func(t *testing.T, path string) {
				got, _ := os.ReadFile(path)
				if len(got) != len(r.yuv) {
					t.Fatalf("decoded %d bytes, want %d", len(got), len(r.yuv))
				}
				for i := range got {
					if size := len(got) / c.frames; got[i] != r.yuv[i] {
						t.Fatalf("byte %d of frame %d is %d, want %d", i%size, i/size, got[i], r.yuv[i])
					}
				}
			}
			t.Run("ffmpeg", func(t *testing.T) {
				if out := run(t, "ffmpeg", "-v", "error", "-err_detect", "explode", "-f", "h264", "-i", in, in+".yuv"); out != "" {
					t.Error(out)
				}
				check(t, in+".yuv")
			})
			t.Run("OpenH264", func(t *testing.T) {
				run(t, "h264dec", in, in+".open.yuv")
				check(t, in+".open.yuv")
			})
		})
	}
}

func TestPSNR(t *testing.T) {
	testenv.Heavy(t)
	for name, c := range map[string]clip{"battle": battle, "collage": collage, "noise": noise} {
		r := record(t, c, 160, 90, 50, 50)
		out := run(t, "ffmpeg", "-r", "60", "-i", tempFile(t, "in.264", r.stream),
			"-f", "rawvideo", "-pix_fmt", "rgba", "-s", "160x90", "-r", "60", "-i", tempFile(t, "in.rgba", r.rgba),
			"-lavfi", "[1]scale=640:360:flags=neighbor:out_color_matrix=bt709,format=yuv420p[want];[0][want]psnr", "-f", "null", "-")
		found := regexp.MustCompile(`PSNR .* average:([0-9.]+)`).FindStringSubmatch(out)
		if found == nil {
			t.Fatal(out)
		}
		t.Log(name, found[0])
		if dB, _ := strconv.ParseFloat(found[1], 64); dB < 50 {
			t.Errorf("%s: %s, want at least 50 dB", name, found[0])
		}
	}
}

func TestFlatColoursAreExactBT709(t *testing.T) {
	e, frame := newEncoder(t, 8, 8)
	for _, c := range [][6]int{
		{0, 255, 0, 173, 42, 26}, {255, 0, 0, 63, 102, 240}, {0, 0, 255, 32, 240, 118},
		{255, 255, 255, 235, 128, 128}, {0, 0, 0, 16, 128, 128}, {250, 249, 247, 230, 127, 129},
	} {
		fill(frame, frame.Rect, rgb(c[0], c[1], c[2]))
		e.Encode(nil, frame, false)
		if got := e.Reconstruction().YCbCrAt(20, 20); [3]int{int(got.Y), int(got.Cb), int(got.Cr)} != [3]int(c[3:]) {
			t.Errorf("%v decodes as %v, want %v", c[:3], got, c[3:])
		}
	}
}

func TestTags(t *testing.T) {
	testenv.Heavy(t)
	out := run(t, "ffprobe", "-v", "error", "-show_streams", tempFile(t, "in.264", record(t, battle, 480, 270, 1, 1).stream))
	for _, want := range []string{"profile=Constrained Baseline", "level=42", "\nwidth=1920", "\nheight=1080", "sample_aspect_ratio=1:1",
		"has_b_frames=0", "color_range=tv", "color_space=bt709", "color_transfer=bt709", "color_primaries=bt709"} {
		if !strings.Contains(out, want) {
			t.Errorf("no %q in\n%s", want, out)
		}
	}
}

// The same hash is required of every CPU and of the purego build.
func TestBytesArePinned(t *testing.T) {
	hash := sha256.New()
	for _, c := range []clip{collage, harshNoise} {
		hash.Write(record(t, c, 70, 45, 40, testGroup).stream)
	}
	if got, want := fmt.Sprintf("%.8x", hash.Sum(nil)), "f1bb94c4dbd69c1b"; got != want {
		t.Errorf("the stream's hash is %s, want %s", got, want)
	}
}

func TestAGroupDependsOnNothingEarlier(t *testing.T) {
	used, frame := newEncoder(t, 70, 45)
	for n := range 25 {
		collage(frame, n)
		used.Encode(nil, frame, false)
	}
	fresh, _ := newEncoder(t, 70, 45)
	// Nor does it depend on where the frame lies in memory.
	inset := image.NewRGBA(frame.Rect.Inset(-3)).SubImage(frame.Rect).(*image.RGBA)
	for n := range 25 {
		collage(frame, n+100)
		eachPixel(inset, inset.Rect, frame.RGBAAt)
		if !bytes.Equal(used.Encode(nil, frame, n == 0), fresh.Encode(nil, inset, n == 0)) {
			t.Fatalf("frame %d differs", n)
		}
	}
}

func TestAMacroblockStaysWithin3200Bits(t *testing.T) {
	e, frame := newEncoder(t, mbSide, mbSide)
	for n := range 4000 {
		[]clip{noise, harshNoise}[n%7%2](frame, n)
		if e.Encode(nil, frame, false); e.bitWriter.size > 3200 {
			t.Fatalf("frame %d takes %d bits", n, e.bitWriter.size)
		}
	}
}

func TestAShakeCostsLittle(t *testing.T) {
	e, _ := newEncoder(t, 320, 240)
	world := image.NewRGBA(image.Rect(0, 0, 360, 280))
	noise(world, 0)
	view := func(x, y int) *image.RGBA { return world.SubImage(image.Rect(x, y, x+320, y+240)).(*image.RGBA) }
	key := len(e.Encode(nil, view(20, 20), true))
	if shaken := len(e.Encode(nil, view(13, 24), false)); shaken > key/10 {
		t.Errorf("a shaken frame takes %d bytes, and the key frame %d", shaken, key)
	}
	if still := len(e.Encode(nil, view(13, 24), false)); still > 16 {
		t.Errorf("a still frame takes %d bytes", still)
	}
}

func TestEncodeDoesNotAllocate(t *testing.T) {
	e, first := newEncoder(t, 70, 45)
	second := image.NewRGBA(first.Rect)
	battle(first, 0)
	battle(second, 45)
	var dst []byte
	if n := testing.AllocsPerRun(5, func() { dst = e.Encode(e.Encode(dst[:0], first, true), second, false) }); n > 0 {
		t.Errorf("%v allocations for two frames", n)
	}
}

func TestLevels(t *testing.T) {
	for _, c := range []struct {
		Stream
		peak int64
		want byte
	}{
		{Stream{480, 270, 4, 60}, 50e6, 42}, {Stream{270, 480, 4, 60}, 51e6, 50}, {Stream{480, 270, 4, 30}, 5e6, 40},
		{Stream{480, 270, 4, 120}, 0, 51}, {Stream{480, 270, 4, 60}, 900e6, 52}, {Stream{64, 64, 4, 60}, 0, 30}, {Stream{1920, 1080, 4, 60}, 0, 61},
	} {
		if got := c.SPS([]uint32{uint32(c.peak / 8)})[3]; got != c.want {
			t.Errorf("%+v has level %d", c, got)
		}
	}
	if !Fits(480, 270, 4, 60) || !Fits(270, 480, 4, 60) || !Fits(640, 360, 3, 60) || Fits(640, 360, 4, 60) || Fits(480, 270, 4, 120) || Fits(2000, 4, 4, 60) {
		t.Error("Fits does not follow level 4.2")
	}
	for _, s := range []Stream{{0, 10, 4, 60}, {10, 10, 4, 0}, {4000, 4000, 4, 60}, {1 << 30, 1 << 30, 4, 1}} {
		if _, err := NewEncoder(s.Width, s.Height, s.FPS); err == nil {
			t.Errorf("%+v was accepted", s)
		}
	}
}

// BenchmarkEncode reports the time for one frame, in groups of 120. Each frame is first
// copied, off the clock, so that it is as warm in the cache as one just drawn.
// RETAKE_FOOTAGE may name a 480x270 .rgba file to use, or a 270x480 one with "portrait" in its name.
func BenchmarkEncode(b *testing.B) {
	path, width, height := os.Getenv("RETAKE_FOOTAGE"), 480, 270
	if strings.Contains(path, "portrait") {
		width, height = height, width
	}
	e, frame := newEncoder(b, width, height)
	footage, err := os.ReadFile(path)
	for n := 0; path == "" && n < 240; n++ {
		battle(frame, n)
		footage, err = append(footage, frame.Pix...), nil
	}
	if err != nil {
		b.Fatal(err)
	}
	var sample []byte
	var spent time.Duration
	frames, size := len(footage)/len(frame.Pix), 0
	for n := 0; b.Loop(); n++ {
		copy(frame.Pix, footage[n%frames*len(frame.Pix):])
		start := time.Now()
		sample = e.Encode(sample[:0], frame, n%frames%120 == 0)
		spent += time.Since(start)
		size += len(sample)
	}
	b.ReportMetric(float64(spent)/float64(b.N), "ns/op")
	b.ReportMetric(float64(size)/float64(b.N), "bytes/frame")
}
