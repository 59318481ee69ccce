package h264

import (
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/retake-engine/retake/internal/dev/testenv"
)

// A trial is a clip and how to encode it.
type trial struct {
	clip clip
	Stream
	Options
	frames, group int
}

func newEncoder(t testing.TB, s Stream, o Options) (*Encoder, *image.RGBA) {
	t.Helper()
	e, err := NewEncoder(s, o)
	if err != nil {
		t.Fatal(err)
	}
	return e, image.NewRGBA(image.Rect(0, 0, s.Width, s.Height))
}

// A recording is a clip as it was drawn, encoded (with start codes) and reconstructed.
type recording struct {
	rgba, stream, yuv []byte
	sizes             []uint32
}

func (c trial) record(t *testing.T) (r recording) {
	t.Helper()
	e, frame := newEncoder(t, c.Stream, c.Options)
	const startCode = "\x00\x00\x00\x01"
	for n := range c.frames {
		c.clip(frame, n)
		sample := e.Encode(nil, frame, n%c.group == 0, nil)
		r.stream, r.sizes = append(append(r.stream, startCode...), sample[4:]...), append(r.sizes, uint32(len(sample)))
		m := e.Reconstruction()
		r.rgba, r.yuv = append(r.rgba, frame.Pix...), append(append(append(r.yuv, m.Y...), m.Cb...), m.Cr...)
	}
	r.stream = slices.Concat([]byte(startCode), c.SPS(r.sizes), []byte(startCode), c.PPS(), r.stream)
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

// decodesExactly requires the encoder's own reconstruction from two decoders.
func (c trial) decodesExactly(t *testing.T) {
	r := c.record(t)
	in := tempFile(t, "in.264", r.stream)
	check := func(t *testing.T, path string) {
		got, _ := os.ReadFile(path)
		for i := range min(len(got), len(r.yuv)) {
			if size, width := len(r.yuv)/c.frames, c.Size().X; got[i] != r.yuv[i] {
				t.Fatalf("frame %d has %d at column %d of row %d, want %d", i/size, got[i], i%size%width, i%size/width, r.yuv[i])
			}
		}
		if len(got) != len(r.yuv) {
			t.Fatalf("decoded %d bytes, want %d", len(got), len(r.yuv))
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
}

func TestDecodersAgreeWithTheReconstruction(t *testing.T) {
	testenv.Heavy(t)
	best := Options{Quality: Best}
	for name, c := range map[string]trial{
		"flat battle":         {battle, Stream{240, 134, 4, 60}, Options{}, 56, 30},
		"flat harsh noise":    {harshNoise, Stream{61, 35, 4, 60}, best, 12, 5},
		"flat long group":     {collage, Stream{51, 38, 4, 60}, Options{}, 300, 280}, // frame_num wraps
		"flat pixel":          {noise, Stream{1, 1, 4, 60}, Options{}, 5, 30},
		"flat and still":      {func(*image.RGBA, int) {}, Stream{200, 100, 4, 60}, Options{}, 4, 30},
		"battle":              {battle, Stream{321, 243, 1, 60}, Options{}, 56, 30},
		"glide":               {glide, Stream{150, 110, 1, 60}, best, 40, 30},
		"harsh noise":         {harshNoise, Stream{61, 35, 1, 60}, best, 12, 5},
		"coarsest":            {harshNoise, Stream{61, 35, 1, 60}, Options{Coarser: MaxCoarser}, 12, 5},
		"long group":          {collage, Stream{99, 70, 1, 60}, Options{}, 300, 280},
		"pixel":               {noise, Stream{1, 1, 1, 60}, Options{}, 5, 30},
		"column":              {collage, Stream{3, 41, 3, 60}, Options{}, 40, 30},
		"row":                 {collage, Stream{42, 2, 2, 60}, Options{}, 40, 30},
		"noise past the rate": {harshNoise, Stream{320, 200, 1, 2000}, Options{}, 12, 30},
	} {
		t.Run(name, c.decodesExactly)
	}
}

// RETAKE_SEEDS=1000 tries more.
func TestAnyClipDecodesExactly(t *testing.T) {
	testenv.Heavy(t)
	seeds := uint64(12)
	_, _ = fmt.Sscan(os.Getenv("RETAKE_SEEDS"), &seeds)
	for seed := range seeds {
		r := rand.New(rand.NewPCG(seed, 4))
		scale := []int{1, 4, 2, 1, 8, 3, 1, 4, 5, 6, 12, 17}[seed%12]
		clips := []clip{collage, collage, glide, glide, battle, noise, harshNoise}
		first, second, turn := clips[r.IntN(len(clips))], clips[r.IntN(len(clips))], 1+r.IntN(20)
		c := trial{
			func(m *image.RGBA, n int) { []clip{first, second}[n/turn%2](m, n+int(seed)) },
			Stream{1 + r.IntN(240/scale), 1 + r.IntN(160/scale), scale, 60},
			Options{Quality(r.IntN(3)), r.IntN(2) * r.IntN(MaxCoarser)}, 2 + r.IntN(30), 2 + r.IntN(30),
		}
		t.Run(fmt.Sprint(seed, c.Stream, c.Options), c.decodesExactly)
	}
}
