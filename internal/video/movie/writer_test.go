package movie

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/abema/go-mp4"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/dev/testenv"
	"github.com/retake-engine/retake/internal/video/aac"
	"github.com/retake-engine/retake/internal/video/h264"
)

const testWidth, testHeight = 30, 17

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newWriter(t testing.TB, fps int) *Writer {
	t.Helper()
	w, err := NewWriter(t.TempDir(), h264.Stream{Width: testWidth, Height: testHeight, Scale: 4, FPS: fps})
	must(t, err)
	t.Cleanup(func() { must(t, w.Close()) })
	return w
}

type group struct {
	data  []byte
	sizes []int
}

// film encodes a moving pattern in groups of two seconds, and returns what it decodes to.
func film(t *testing.T, fps, frames int) (groups []group, yuv []byte) {
	t.Helper()
	return filmOf(t, fps, frames, func(frame *image.RGBA, n int) {
		for i := range frame.Pix {
			frame.Pix[i] = byte((i/4+n)*(i%4+1)) | byte(-(i % 4 / 3))
		}
	})
}

func filmOf(t *testing.T, fps, frames int, paint func(frame *image.RGBA, n int)) (groups []group, yuv []byte) {
	t.Helper()
	e, err := h264.NewEncoder(h264.Stream{Width: testWidth, Height: testHeight, Scale: 4, FPS: fps}, h264.Options{})
	must(t, err)
	frame := image.NewRGBA(image.Rect(0, 0, testWidth, testHeight))
	for n := range frames {
		paint(frame, n)
		if n%(2*fps) == 0 {
			groups = append(groups, group{})
		}
		g := &groups[len(groups)-1]
		sample := e.Encode(nil, frame, g.data == nil, nil)
		g.data, g.sizes = append(g.data, sample...), append(g.sizes, len(sample))
		m := e.Reconstruction()
		yuv = append(append(append(yuv, m.Y...), m.Cb...), m.Cr...)
	}
	return groups, yuv
}

// reader reads out a mix, and panics if asked for more.
func reader(mix []float32) func([]float32) {
	return func(dst []float32) { mix = mix[copy(dst, mix[:len(dst):len(mix)]):] }
}

// tune is a chord with bursts of noise, like music under a game's effects.
func tune(frames int) []float32 {
	mix, seed := make([]float32, 2*frames), uint32(1)
	var white [8]int32 // the last four values of each channel
	for i := range mix {
		seed = seed*1664525 + 1013904223
		copy(white[1:], white[:])
		white[0] = int32(seed) >> 16
		noise := (white[0] + 3*white[2] + 3*white[4] + white[6]) / 4 // little of it is too high to hear
		at := float64(i / 2)
		chord := fmath.Sin(fmath.Mul(at, 0.03)) + fmath.Sin(fmath.Mul(at, 0.045)+float64(i%2)) + fmath.Sin(fmath.Mul(at, 0.19))
		burst := fmath.Mul(float64(noise), float64(max(0, 2000-i/2%9000)))
		mix[i] = float32(fmath.Mul(chord, 0.1) + fmath.Mul(burst, 5e-9))
	}
	return mix
}

// assemble adds the groups and the mix all at once, and returns the file.
func assemble(t *testing.T, fps int, groups []group, mix []float32) []byte {
	t.Helper()
	w := newWriter(t, fps)
	errs := make([]error, len(groups)+1)
	var wg sync.WaitGroup
	for i, g := range slices.Backward(groups) {
		wg.Go(func() { errs[i] = w.AddGroup(i, g.data, g.sizes) })
	}
	errs[len(groups)] = w.AddAudio(t.Context(), nil, reader(mix), len(mix)/2)
	wg.Wait()
	var out bytes.Buffer
	must(t, errors.Join(append(errs, w.Finish(&out))...))
	return out.Bytes()
}

// read runs ffmpeg or ffprobe on a file, and fails if it has anything to complain of.
func read(t *testing.T, program string, file []byte, args ...string) []byte {
	t.Helper()
	testenv.Heavy(t)
	path := filepath.Join(t.TempDir(), "a.mp4")
	must(t, os.WriteFile(path, file, 0o600))
	cmd := exec.Command(testenv.Program(t, program), append([]string{"-v", "warning", "-i", path}, args...)...)
	var messages bytes.Buffer
	cmd.Stderr = &messages
	out, err := cmd.Output()
	if err != nil || messages.Len() > 0 {
		t.Fatalf("%s: %v: %s", program, err, &messages)
	}
	return out
}

func decodeSound(t *testing.T, file []byte) []float32 {
	t.Helper()
	raw := read(t, "ffmpeg", file, "-f", "f32le", "-")
	mix := make([]float32, len(raw)/4)
	_, err := binary.Decode(raw, binary.LittleEndian, mix)
	must(t, err)
	return mix
}

func TestFFmpegPlaysIt(t *testing.T) {
	testenv.Heavy(t)
	for _, c := range []struct{ fps, frames int }{{60, 270}, {24, 60}, {60, 1}, {1, 3}} {
		groups, yuv := film(t, c.fps, c.frames)
		file := assemble(t, c.fps, groups, tune(c.frames*sampleRate/c.fps))
		if !bytes.Equal(read(t, "ffmpeg", file, "-f", "rawvideo", "-"), yuv) {
			t.Errorf("%+v: the frames differ from the encoder's own", c)
		}
		info := string(read(t, "ffprobe", file, "-show_streams"))
		for _, want := range strings.Fields(fmt.Sprintf(`avg_frame_rate=%d/1 width=120 height=68 color_range=tv color_space=bt709
			profile=LC sample_rate=48000 channels=2 duration_ts=%d`, c.fps, c.frames*sampleRate/c.fps)) {
			if !strings.Contains(info, want+"\n") {
				t.Errorf("%+v: no %s in\n%s", c, want, info)
			}
		}
	}
}

func TestClicksKeepTheirSamples(t *testing.T) {
	const frames = 3 * sampleRate
	clicks := []int{0, 5 * aac.PacketFrames, 9*aac.PacketFrames - 1, sampleRate, 2*sampleRate + 400, frames - 1}
	mix := make([]float32, 2*frames)
	for _, at := range clicks {
		mix[2*at], mix[2*at+1] = 0.8, 0.8
	}
	groups, _ := film(t, 24, 72)
	got := decodeSound(t, assemble(t, 24, groups, mix))
	if len(got) < len(mix) || len(got) >= len(mix)+2*aac.PacketFrames {
		t.Fatalf("decoded %d frames, want %d", len(got)/2, frames)
	}
	for _, at := range clicks {
		if peak := slices.Max(got[max(0, 2*at-2000):min(2*at+2000, len(got))]); max(got[2*at], got[2*at+1]) != peak || peak < 0.5 {
			t.Errorf("sample %d is %v, and the peak near it %v", at, got[2*at], peak)
		}
	}
}

func TestSoundIsFaithful(t *testing.T) {
	groups, _ := film(t, 24, 48)
	mix := tune(2 * sampleRate)
	got := decodeSound(t, assemble(t, 24, groups, mix))
	var signal, noise float64
	for i, want := range mix {
		signal, noise = signal+float64(want*want), noise+float64((got[i]-want)*(got[i]-want))
	}
	if dB := 10 * math.Log10(signal/noise); dB < 22 {
		t.Errorf("the noise is only %.1f dB down", dB)
	}
}

// The same hash is required of every CPU, and of every order of arrival.
func TestBytesArePinned(t *testing.T) {
	groups, _ := film(t, 2, 15)
	for range 2 {
		file := assemble(t, 2, groups, tune(sampleRate/2))
		if got, want := fmt.Sprintf("%.8x", sha256.Sum256(file)), "d5ebfe19b2c367b6"; got != want {
			t.Fatalf("the file's hash is %s, want %s", got, want)
		}
	}
}

func TestIndexComesFirstAndTracksAlternate(t *testing.T) {
	groups, _ := film(t, 10, 45)
	file := assemble(t, 10, groups, make([]float32, 9*sampleRate))
	info, err := mp4.Probe(bytes.NewReader(file))
	must(t, err)
	if !info.FastStart || !bytes.Contains(file, []byte("colrnclx\x00\x01\x00\x01\x00\x01\x00")) {
		t.Error("want the index first, with a BT.709 colr box")
	}
	video, sound := info.Tracks[0], info.Tracks[1]
	if edit := *sound.EditList[0]; edit.MediaTime != aac.Priming || edit.SegmentDuration != 9*sampleRate/2 {
		t.Errorf("the sound's edit is %+v", edit)
	}
	if len(video.EditList) > 0 {
		t.Error("the picture has an edit list")
	}
	if config := file[bytes.Index(file, []byte("avcC"))+4:]; config[4] != 0xff || config[5] != 0xe1 {
		t.Errorf("avcC starts % x; its reserved bits must be ones", config[:6])
	}
	for i, c := range video.Chunks {
		if c.DataOffset < sound.Chunks[i].DataOffset || c.DataOffset > sound.Chunks[i+1].DataOffset {
			t.Errorf("picture chunk %d is not beside its sound", i)
		}
	}
}

func TestOffsetsPast4GiB(t *testing.T) {
	// The last case outgrows 32 bits only once the index is counted.
	for _, first := range []uint32{1 << 20, math.MaxUint32, math.MaxUint32 - 100} {
		tracks := []*track{videoTrack(h264.Stream{Width: 480, Height: 270, Scale: 4, FPS: 60}, [][]chunk{{{sizes: []uint32{first}}}, {{sizes: []uint32{50}}}})}
		_, size := interleave(tracks)
		header, err := fileHeader(tracks, size)
		must(t, err)
		r := bytes.NewReader(header)
		info, err := mp4.Probe(r)
		must(t, err)
		large, video := first > 1<<31, info.Tracks[0]
		if got, want := video.Chunks[1].DataOffset, uint64(len(header))+uint64(first); got != want || bytes.Contains(header, []byte("co64")) != large {
			t.Errorf("after %d bytes the offset is %d, want %d", first, got, want)
		}
		if data, err := mp4.ExtractBox(r, nil, mp4.BoxPath{mp4.BoxTypeMdat()}); err != nil || int64(data[0].Size-data[0].HeaderSize) != size {
			t.Errorf("after %d bytes mdat has the wrong size (%v)", first, err)
		}
		if level := video.AVC.Level; (level > 42) != large {
			t.Errorf("with %d bytes in a second the level is %d", first, level)
		}
	}
}

func TestNothingIsLeftBehind(t *testing.T) {
	dir := t.TempDir()
	w, err := NewWriter(dir, h264.Stream{Width: 8, Height: 8, Scale: 4, FPS: 60})
	must(t, err)
	must(t, errors.Join(w.AddGroup(0, []byte{1}, []int{1}), w.Close(), w.Close()))
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestErrors(t *testing.T) {
	want := func(err error, text string) {
		t.Helper()
		if err == nil || !strings.Contains(err.Error(), text) {
			t.Errorf("got error %v, want %q", err, text)
		}
	}
	_, err := NewWriter(filepath.Join(t.TempDir(), "absent"), h264.Stream{Width: 8, Height: 8, Scale: 4, FPS: 60})
	want(err, "absent: ")
	w, sample := newWriter(t, 1), []byte{1}
	want(w.Finish(new(bytes.Buffer)), "no frames")
	want(w.AddGroup(0, sample, []int{2}), "add up to 2")
	must(t, w.AddGroup(1, sample, []int{1}))
	want(w.AddGroup(1, sample, []int{1}), "twice")
	want(w.Finish(new(bytes.Buffer)), "group 0 is missing")
	must(t, w.AddGroup(0, make([]byte, maxSeconds), slices.Repeat([]int{1}, maxSeconds)))
	want(w.Finish(new(bytes.Buffer)), "24 hours")
	want(w.AddAudio(t.Context(), nil, reader([]float32{float32(math.NaN()), 0}), 1), "NaN")
	ctx, cancel := context.WithCancel(t.Context())
	want(w.AddAudio(ctx, nil, func([]float32) { cancel() }, 1<<30), "canceled")
}

func TestFullDisk(t *testing.T) {
	full, err := os.OpenFile("/dev/full", os.O_RDWR, 0)
	if err != nil {
		t.Skip("needs /dev/full")
	}
	w := newWriter(t, 60)
	must(t, w.AddGroup(0, []byte{1}, []int{1}))
	finishErr, spool := w.Finish(full), w.spool.file
	w.spool.file = full
	for _, err := range []error{finishErr, w.AddGroup(1, []byte{1}, []int{1}), w.AddAudio(t.Context(), nil, reader(tune(10)), 10)} {
		if err == nil || !strings.HasSuffix(err.Error(), ": no space left on device") {
			t.Errorf("got error %v", err)
		}
	}
	w.spool.file = spool
	must(t, full.Close())
}
