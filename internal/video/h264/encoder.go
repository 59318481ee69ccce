// Package h264 encodes a game's frames as Constrained Baseline H.264, enlarged
// four times, without ever building the large picture: one game pixel is one
// flat 4x4 luma block, and one macroblock is 4x4 game pixels. docs/video.md has
// the method. Clause numbers in comments are those of ITU-T H.264.
//
// The bytes are the same on every CPU. The package imports nothing from the engine.
package h264

import (
	"fmt"
	"image"
)

// Scale is how many times the stream is wider and taller than the game.
const Scale = 4

// mbSide is the side of a macroblock, in game pixels.
const mbSide = 16 / Scale

// An Encoder turns frames into the samples of one stream. It is not safe for
// concurrent use, but several can share a stream, each taking whole groups.
type Encoder struct {
	kernels
	bitWriter
	size       image.Point // in game pixels
	cols, rows int         // in macroblocks
	frameNum   int         // frames since the key frame
	started    bool

	source    plane   // the last frame as it was given, padded to whole macroblocks
	margined  plane   // the same bytes, from searchRange pixels above and left of the corner
	lastStrip plane   // the bottom of this frame, padded likewise
	ref, cur  picture // what a decoder has of the last frame and of this one

	stale []span // what is left of ref.touched in the row being coded
	// The states of this row's macroblocks and of those above, with an absent one at each end.
	row, above []mbState

	finder  motionFinder
	skipped int // macroblocks since the last one that was written
	mb      macroblock
}

// NewEncoder returns an encoder for frames of the given size in game pixels.
func NewEncoder(width, height, fps int) (*Encoder, error) {
	if err := (Stream{width, height, Scale, fps}).Check(); err != nil {
		return nil, err
	}
	cols, rows := ceilDiv(width, mbSide), ceilDiv(height, mbSide)
	margined := newPlane(cols*rgbaRow+2*4*searchRange, rows*mbSide+2*searchRange)
	return &Encoder{
		kernels: newKernels(),
		size:    image.Pt(width, height), cols: cols, rows: rows,
		source:    margined.from(4*searchRange, searchRange),
		margined:  margined,
		lastStrip: newPlane(cols*rgbaRow, mbSide),
		ref:       newPicture(cols, rows),
		cur:       newPicture(cols, rows),
		row:       make([]mbState, cols+2),
		above:     make([]mbState, cols+2),
	}, nil
}

// Encode appends frame to dst as one MP4 sample: a NAL unit after its length in
// four bytes. The frame must be opaque and of the encoder's size, and is not kept.
//
// The first frame is always a key frame. From a key frame on, the bytes depend on
// nothing earlier; so all carry the same idr_pic_id, and by the standard two
// should not be neighbours in a stream.
func (e *Encoder) Encode(dst []byte, frame *image.RGBA, key bool) []byte {
	if frame.Rect.Size() != e.size {
		panic(fmt.Sprintf("h264: a %v frame for a %v encoder", frame.Rect.Size(), e.size))
	}
	if key = key || !e.started; key {
		e.started, e.frameNum, e.finder = true, 0, motionFinder{}
	}
	e.ref, e.cur = e.cur, e.ref
	e.finder.beginFrame()
	e.reset()
	e.sliceHeader(key, e.frameNum)
	for y := range e.rows {
		e.beginRow(y)
		if key {
			e.keyRow(e.strip(frame, y), y)
		} else {
			e.predictedRow(e.strip(frame, y), y)
		}
		// Vectors reach no further up than this, and the rows are still in the cache.
		if done := y - searchRows; done >= 0 {
			e.remember(e.strip(frame, done), done)
		}
	}
	for y := max(0, e.rows-searchRows); y < e.rows; y++ {
		e.remember(e.strip(frame, y), y)
	}
	if e.skipped > 0 {
		e.endSkipRun()
	}
	e.frameNum++
	return appendSample(dst, e.finish())
}

func (e *Encoder) beginRow(y int) {
	e.reserve(e.cols * maxMacroblockBytes)
	e.stale, e.cur.touched[y] = e.ref.touched[y], e.cur.touched[y][:0]
	e.row, e.above = e.above, e.row
	clear(e.row)
	e.row[0], e.row[e.cols+1] = absentState(), absentState()
	if y == 0 {
		for x := range e.above {
			e.above[x] = absentState()
		}
	}
}

func (e *Encoder) keyRow(strip plane, y int) {
	for x := range e.cols {
		e.load(strip, x, y)
		e.convert(&e.mb.samples, &e.mb.pixels)
		e.planIntraLuma()
		e.planIntraChroma()
		e.writeIntra(0)
	}
}

func (e *Encoder) predictedRow(strip plane, y int) {
	for x := 0; x < e.cols; x++ {
		if x += e.skipRun(strip, x, y); x < e.cols {
			e.load(strip, x, y)
			e.codePredicted()
		}
	}
}

// Reconstruction returns exactly what a decoder shows for the last frame.
func (e *Encoder) Reconstruction() *image.YCbCr {
	m := image.NewYCbCr(image.Rectangle{Max: e.size.Mul(Scale)}, image.YCbCrSubsampleRatio420)
	for y := range m.Rect.Dy() {
		row := e.cur.luma.at(0, y/Scale)
		for x := range m.YStride {
			m.Y[y*m.YStride+x] = row[x/Scale]
		}
	}
	for y := range m.Rect.Dy() / 2 {
		row := e.cur.chroma.at(0, y)
		for x := range m.CStride {
			m.Cb[y*m.CStride+x], m.Cr[y*m.CStride+x] = row[2*x], row[2*x+1]
		}
	}
	return m
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
