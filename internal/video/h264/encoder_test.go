package h264

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"image"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/retake-engine/retake/internal/dev/testenv"
)

// bothCoders runs a test at a scale that each coder takes.
func bothCoders(t *testing.T, test func(t *testing.T, scale int)) {
	t.Run("general", func(t *testing.T) { test(t, 1) })
	t.Run("flat", func(t *testing.T) { test(t, flatScale) })
}

// psnr has ffmpeg convert and enlarge the frames, so that it checks our conversion too.
func (c trial) psnr(t *testing.T) (dB float64, bytes int) {
	r := c.record(t)
	out := run(t, "ffmpeg", "-r", "60", "-i", tempFile(t, "in.264", r.stream),
		"-f", "rawvideo", "-pix_fmt", "rgba", "-s", fmt.Sprintf("%dx%d", c.Width, c.Height), "-r", "60", "-i", tempFile(t, "in.rgba", r.rgba),
		"-lavfi", fmt.Sprintf("[1]scale=iw*%d:-1:flags=neighbor,format=rgba,scale=flags=area+accurate_rnd:out_color_matrix=bt709,format=yuv420p[want];[0][want]psnr", c.Scale),
		"-f", "null", "-")
	found := regexp.MustCompile(`PSNR .* average:([0-9.]+)`).FindStringSubmatch(out)
	if found == nil {
		t.Fatal(out)
	}
	dB, _ = strconv.ParseFloat(found[1], 64)
	return dB, len(r.stream)
}

func TestEachQualityIsTruerAndLarger(t *testing.T) {
	testenv.Heavy(t)
	for _, c := range []struct {
		trial
		least [3]float64
	}{
		{trial{battle, Stream{160, 90, 4, 60}, Options{}, 30, 30}, [3]float64{44, 50, 54}},
		{trial{battle, Stream{160, 90, 3, 60}, Options{}, 30, 30}, [3]float64{41, 45, 50}},
		{trial{glide, Stream{320, 180, 1, 60}, Options{}, 30, 30}, [3]float64{41, 45, 49}},
	} {
		smaller := 0
		for i, q := range []Quality{Draft, Good, Best} {
			c.Quality = q
			dB, size := c.psnr(t)
			t.Logf("%v, quality %d: %.1f dB in %d bytes", c.Stream, q, dB, size)
			if dB < c.least[i] || size <= smaller {
				t.Errorf("%v, quality %d: want at least %g dB, and more than %d bytes", c.Stream, q, c.least[i], smaller)
			}
			smaller = size
		}
	}
}

func TestFlatColoursAreExactBT709(t *testing.T) {
	bothCoders(t, func(t *testing.T, scale int) {
		e, frame := newEncoder(t, Stream{48, 48, scale, 60}, Options{})
		for _, c := range [][6]int{
			{0, 255, 0, 173, 42, 26}, {255, 0, 0, 63, 102, 240}, {0, 0, 255, 32, 240, 118},
			{255, 255, 255, 235, 128, 128}, {0, 0, 0, 16, 128, 128}, {250, 249, 247, 230, 127, 129},
		} {
			fill(frame, frame.Rect, rgb(c[0], c[1], c[2]))
			e.Encode(nil, frame, true, nil)
			if got := e.Reconstruction().YCbCrAt(20, 20); [3]int{int(got.Y), int(got.Cb), int(got.Cr)} != [3]int(c[3:]) {
				t.Errorf("%v decodes as %v, want %v", c[:3], got, c[3:])
			}
		}
	})
}

func TestTags(t *testing.T) {
	testenv.Heavy(t)
	r := trial{battle, Stream{640, 360, 3, 60}, Options{}, 1, 1}.record(t)
	out := run(t, "ffprobe", "-v", "error", "-show_streams", tempFile(t, "in.264", r.stream))
	for _, want := range []string{"profile=High", "level=42", "\nwidth=1920", "\nheight=1080", "sample_aspect_ratio=1:1",
		"has_b_frames=0", "color_range=tv", "color_space=bt709", "color_transfer=bt709", "color_primaries=bt709"} {
		if !strings.Contains(out, want) {
			t.Errorf("no %q in\n%s", want, out)
		}
	}
}

// The same hash is required of every CPU and of the purego build.
func TestBytesArePinned(t *testing.T) {
	hash := sha256.New()
	for _, scale := range []int{1, 3, 4} {
		for i, c := range []clip{collage, glide, harshNoise} {
			hash.Write(trial{c, Stream{70, 45, scale, 60}, Options{Quality: Quality((i + scale) % 3)}, 14, 10}.record(t).stream)
		}
	}
	if got, want := fmt.Sprintf("%.8x", hash.Sum(nil)), "0903ddd81fd957eb"; got != want {
		t.Errorf("the stream's hash is %s, want %s", got, want)
	}
}

// changedRows returns a tight box for each row of a frame that differs from the one before.
func changedRows(before, after *image.RGBA) (boxes []image.Rectangle) {
	for y := range after.Rect.Dy() {
		var box image.Rectangle
		for x := range after.Rect.Dx() {
			if before.RGBAAt(x, y) != after.RGBAAt(x, y) {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
		boxes = append(boxes, box)
	}
	return boxes
}

// The bytes of a group depend on nothing earlier, nor on where the frame lies in memory, nor on what hints call changed.
func TestAGroupDependsOnItsPixelsAlone(t *testing.T) {
	for _, scale := range []int{1, 2, 3, 4, 8} {
		s := Stream{141/scale + 20, 101/scale + 20, scale, 60}
		used, frame := newEncoder(t, s, Options{})
		for n := range 9 {
			[]clip{noise, collage}[min(n, 1)](frame, n)
			used.Encode(nil, frame, false, &Hints{Changed: []image.Rectangle{frame.Rect}, Scroll: image.Pt(n, 1)})
		}
		fresh, _ := newEncoder(t, s, Options{})
		inset := image.NewRGBA(frame.Rect.Inset(-3)).SubImage(frame.Rect).(*image.RGBA)
		for n := range 20 {
			if collage(frame, n/3*3); n%3 == 0 {
				fill(frame, image.Rect(s.Width-1, s.Height-1, s.Width, s.Height), rgb(n*40, 0, 0))
			}
			hints := &Hints{Changed: changedRows(inset, frame)}
			eachPixel(inset, inset.Rect, frame.RGBAAt)
			if !bytes.Equal(used.Encode(nil, frame, n == 0, nil), fresh.Encode(nil, inset, n == 0, hints)) {
				t.Fatalf("scale %d: frame %d differs", scale, n)
			}
		}
	}
}

func TestWhatWasDrawnBeforeCostsLittle(t *testing.T) {
	bothCoders(t, func(t *testing.T, scale int) {
		e, frame := newEncoder(t, Stream{320, 240, scale, 60}, Options{})
		world := image.NewRGBA(image.Rect(0, 0, 360, 280))
		noise(world, 0)
		size := func(x, y int, scroll image.Point) int {
			view := world.SubImage(frame.Rect.Add(image.Pt(x, y))).(*image.RGBA)
			return len(e.Encode(nil, view, false, &Hints{Changed: []image.Rectangle{frame.Rect}, Scroll: scroll}))
		}
		key := size(20, 20, image.Point{})
		if shaken := size(14, 24, image.Pt(6, -4)); shaken > key/10 {
			t.Errorf("a shaken frame takes %d bytes, and the key frame %d", shaken, key)
		}
		if still := size(14, 24, image.Pt(1<<30, -3)); still > 60 {
			t.Errorf("a still frame with a wrong hint takes %d bytes", still)
		}
		e.Encode(nil, frame, false, nil)
		if back := size(20, 20, image.Point{}); back > key/100 {
			t.Errorf("after a black frame, the key frame's picture takes %d bytes, and took %d", back, key)
		}
	})
}

func TestEncodeDoesNotAllocate(t *testing.T) {
	bothCoders(t, func(t *testing.T, scale int) {
		e, first := newEncoder(t, Stream{70, 45, scale, 60}, Options{})
		second := image.NewRGBA(first.Rect)
		battle(first, 0)
		battle(second, 45)
		var dst []byte
		if n := testing.AllocsPerRun(5, func() { dst = e.Encode(e.Encode(dst[:0], first, true, nil), second, false, nil) }); n > 0 {
			t.Errorf("%v allocations for two frames", n)
		}
	})
}

// A frame of one macroblock is never held back by the level's bit rate.
func TestAMacroblockStaysWithin3200Bits(t *testing.T) {
	bothCoders(t, func(t *testing.T, scale int) {
		e, frame := newEncoder(t, Stream{mbSize / scale, mbSize / scale, scale, 60}, Options{Quality: Best})
		for n := range 1000 {
			[]clip{noise, harshNoise}[n%7%2](frame, n)
			if e.Encode(nil, frame, n%100 == 0, nil); e.slice.coder.size() > maxMacroblockBits+32 {
				t.Fatalf("frame %d takes %d bits", n, e.slice.coder.size())
			}
		}
	})
}

// A high frame rate gives small frames as few bytes for each macroblock as 1080p has at 60.
func TestNoiseStaysWithinTheLevel(t *testing.T) {
	testenv.Heavy(t)
	bothCoders(t, func(t *testing.T, scale int) {
		s := Stream{320 / scale, 240 / scale, scale, 1740}
		e, frame := newEncoder(t, s, Options{Quality: Best})
		var sizes []uint32
		var total int64
		// A short group has the share of the advance that these frames would.
		const frames = 150
		e.governor.advance = e.governor.income * frames / 3
		for n := range frames {
			[]clip{noise, harshNoise}[n/40%2](frame, n*4)
			size := len(e.Encode(nil, frame, false, nil))
			sizes, total = append(sizes, uint32(size)), total+int64(size)
		}
		budget := s.ceiling().bitRate() / 8 * frames / int64(s.FPS)
		if total > budget || total < budget*2/3 || e.Limited() < frames/2 {
			t.Errorf("%d bytes of %d, with %d frames limited", total, budget, e.Limited())
		}
		if l := s.ceiling(); l.idc != phoneLevel || !l.carries(s, sizes) {
			t.Errorf("level %d does not carry frames of up to %d bytes", l.idc, slices.Max(sizes))
		}
	})
}

func TestOnlyTheBestQualityPassesWhatSitesTake(t *testing.T) {
	testenv.Heavy(t)
	const most = 25e6 - 300e3 // beside the sound
	bothCoders(t, func(t *testing.T, scale int) {
		for _, quality := range []Quality{Good, Best} {
			e, frame := newEncoder(t, Stream{480 / scale, 272 / scale, scale, 60}, Options{Quality: quality})
			if scale > 1 { // few game pixels cannot fill the rate
				e, frame = newEncoder(t, Stream{320, 180, scale, 60}, Options{Quality: quality})
			}
			bytes := 0
			for n := range 60 * GroupSeconds {
				noise(frame, 4*n)
				bytes += len(e.Encode(nil, frame, n == 0, nil))
			}
			if rate := float64(8 * bytes / GroupSeconds); rate > most != (quality == Best) || rate < most*3/4 {
				t.Errorf("quality %d takes %.1f Mbit/s", quality, rate/1e6)
			}
		}
	})
}

func TestAStillPictureRecoversAfterNoise(t *testing.T) {
	bothCoders(t, func(t *testing.T, scale int) {
		e, frame := newEncoder(t, Stream{96 / scale, 64 / scale, scale, 60}, Options{})
		e.governor.income, e.governor.advance = 60, 600
		for n := range 20 {
			harshNoise(frame, 4*n)
			e.Encode(nil, frame, false, nil)
		}
		fill(frame, frame.Rect, rgb(0, 0, 0))
		fill(frame, image.Rect(0, 0, 40/scale, 64), rgb(250, 249, 247))
		e.Encode(nil, frame, false, nil)
		for range 60 {
			e.Encode(nil, frame, false, &Hints{})
		}
		m := e.Reconstruction()
		for i, got := range m.Y {
			if want := 16 + 214*int32(bit(i%m.YStride < 40)); abs(int32(got)-want) > 3 {
				t.Fatalf("sample %d is %d, want %d", i, got, want)
			}
		}
	})
}

func TestLevels(t *testing.T) {
	steady := func(size uint32) []uint32 { return slices.Repeat([]uint32{size}, 600) }
	for _, c := range []struct {
		Stream
		sizes []uint32
		want  byte
	}{
		{Stream{480, 270, 4, 60}, steady(130e3), 42}, {Stream{270, 480, 4, 60}, steady(160e3), 50},
		{Stream{480, 270, 4, 30}, steady(20e3), 40}, {Stream{480, 270, 4, 30}, []uint32{800e3}, 41}, // too large a frame for 4.0
		{Stream{480, 270, 4, 120}, nil, 51}, {Stream{64, 64, 4, 60}, nil, 30}, {Stream{1920, 1080, 4, 60}, nil, 61},
	} {
		if got := c.SPS(c.sizes)[3]; got != c.want {
			t.Errorf("%+v has level %d, want %d", c.Stream, got, c.want)
		}
	}
	for s, want := range map[Stream]bool{
		{480, 270, 4, 60}: true, {270, 480, 4, 60}: true, {640, 360, 3, 60}: true, {1080, 1920, 1, 60}: true,
		{640, 360, 4, 60}: false, {480, 270, 4, 120}: false, {2000, 4, 4, 60}: false,
	} {
		if s.Fits() != want {
			t.Errorf("%+v: Fits is not %v", s, want)
		}
	}
	for _, s := range []Stream{{0, 10, 4, 60}, {10, 10, 0, 60}, {10, 10, 4, 0}, {4000, 4000, 4, 60}, {1 << 30, 1 << 30, 4, 1}} {
		if _, err := NewEncoder(s, Options{}); err == nil {
			t.Errorf("%+v was accepted", s)
		}
	}
}

func TestStartCodesAreEscaped(t *testing.T) {
	got := appendEscaped(nil, []byte{9, 0, 0, 0, 0, 0, 1, 0, 0, 4, 0, 0, 3, 0, 128})
	if want := []byte{9, 0, 0, 3, 0, 0, 3, 0, 1, 0, 0, 4, 0, 0, 3, 3, 0, 128}; !bytes.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// BenchmarkEncode reports the time for one frame, in groups of 60.
func BenchmarkEncode(b *testing.B) {
	for name, c := range map[string]trial{"flat": {clip: battle, Stream: Stream{480, 270, 4, 60}}, "general": {clip: glide, Stream: Stream{640, 360, 1, 60}}} {
		b.Run(name, func(b *testing.B) {
			e, frame := newEncoder(b, c.Stream, Options{})
			var frames [60]*image.RGBA
			for n := range frames {
				frames[n] = image.NewRGBA(frame.Rect)
				c.clip(frames[n], n)
			}
			var sample []byte
			size := 0
			for n := 0; b.Loop(); n++ {
				sample = e.Encode(sample[:0], frames[n%len(frames)], n%len(frames) == 0, nil)
				size += len(sample)
			}
			b.ReportMetric(float64(size)/float64(b.N), "bytes/frame")
		})
	}
}

func TestMaxCoarserIsTheCoarsest(t *testing.T) {
	for q := range generalEfforts {
		for _, from := range []qps{generalEfforts[q].qps, flatEfforts[q].qps} {
			if got := from.coarsen(MaxCoarser); got != (qps{coarsestQP, coarsestQP}) {
				t.Errorf("%+v goes to %+v", from, got)
			}
		}
	}
}
