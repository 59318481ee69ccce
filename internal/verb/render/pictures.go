package render

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"

	"github.com/retake-engine/retake/internal/base/atomicfile"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/engine/raster"
)

// frameFolder gathers numbered PNGs in a hidden folder, and moves them into place once all are there.
type frameFolder struct {
	path, temp string
	made       []string // the folders that did not exist, innermost first
	bytes      atomic.Int64
}

func frameName(n int) string { return fmt.Sprintf("frame_%06d.png", n) }

func takeBesideFolder(path string) string {
	path = filepath.Clean(path)
	if base := filepath.Base(path); base == "." || base == ".." || path == filepath.Dir(path) {
		return filepath.Join(path, "frames.json")
	}
	return path + ".json"
}

func newFrameFolder(path string) (f *frameFolder, err error) {
	f = &frameFolder{path: filepath.Clean(path)}
	for dir := f.path; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(dir); err == nil {
			break
		}
		f.made = append(f.made, dir)
	}
	if err = os.MkdirAll(path, 0o777); err == nil {
		f.temp, err = os.MkdirTemp(path, atomicfile.TempPrefix)
	}
	return f, atomicfile.Explain(path, err)
}

func (f *frameFolder) discard() {
	_ = os.RemoveAll(f.temp)
	for _, dir := range f.made {
		_ = os.Remove(dir)
	}
}

func (f *frameFolder) commit(frames int) error {
	for n := range frames {
		if err := atomicfile.Rename(filepath.Join(f.temp, frameName(n)), filepath.Join(f.path, frameName(n))); err != nil {
			return atomicfile.Explain(f.path, err)
		}
	}
	f.made = nil
	// Frames of an earlier, longer render would pass for part of this one.
	for n := frames; os.Remove(filepath.Join(f.path, frameName(n))) == nil; {
		n++
	}
	return nil
}

func writePNGs(ctx context.Context, j *job) error {
	return j.drawAll(ctx, j.Jobs, j.recordOnly, func() (consumer, error) {
		var large enlarger
		var file bytes.Buffer
		encoder := png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: &pngBuffer{}}
		return consumer{frame: func(n int, picture *image.RGBA, _ raster.Hints) error {
			file.Reset()
			if err := encoder.Encode(&file, large.of(picture, j.Scale)); err != nil {
				return err
			}
			j.folder.bytes.Add(int64(file.Len()))
			return os.WriteFile(filepath.Join(j.folder.temp, frameName(n)), file.Bytes(), 0o666)
		}}, nil
	})
}

// pngBuffer lets one worker's encoder keep its compressor between frames.
type pngBuffer struct{ held *png.EncoderBuffer }

func (p *pngBuffer) Get() *png.EncoderBuffer  { return p.held }
func (p *pngBuffer) Put(b *png.EncoderBuffer) { p.held = b }

// writeThumbnail draws the game's thumbnail mode or, if it has none, the middle frame.
func (j *job) writeThumbnail() error {
	run, err := j.session.Start(loop.Mode{Muted: true})
	if err != nil {
		return err
	}
	view := loop.View{Mode: "thumbnail"}
	if !slices.Contains(j.session.Spec().Modes, view.Mode) {
		view.Mode = ""
		if err := run.StepTo((j.plan.first + j.plan.frames/2 + 1) * j.plan.span); err != nil {
			return err
		}
	}
	picture, err := run.Frame(j.session.NewCanvas(), view, 0)
	if err != nil {
		return err
	}
	return png.Encode(j.thumbnailFile, new(enlarger).of(picture, j.Scale))
}

// enlarger repeats pixels into a picture that it reuses.
type enlarger struct{ large *image.RGBA }

func (e *enlarger) of(small *image.RGBA, scale int) *image.RGBA {
	if scale == 1 {
		return small
	}
	if e.large == nil {
		e.large = image.NewRGBA(image.Rectangle{Max: small.Rect.Size().Mul(scale)})
	}
	stride := e.large.Stride
	for y := range small.Rect.Dy() {
		rows := e.large.Pix[y*scale*stride:][:scale*stride]
		for x := range stride / 4 {
			*(*[4]byte)(rows[4*x:]) = [4]byte(small.Pix[y*small.Stride+x/scale*4:])
		}
		for done := stride; done < len(rows); done *= 2 {
			copy(rows[done:], rows[:done])
		}
	}
	return e.large
}
