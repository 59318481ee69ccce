// Package h264 encodes a game's frames as High profile H.264, enlarged by a whole number.
// docs/video.md has the method. Clause numbers in comments are those of ITU-T H.264.
//
// Two coders choose how to code each macroblock: a general one, and a far faster one for scales at
// which every luma block is flat. Both write through a slice, which knows the syntax.
//
// The bytes are the same on every CPU. The package imports nothing from the engine.
package h264

import (
	"encoding/binary"
	"fmt"
	"image"
)

// A coder chooses the macroblocks of frames, and writes them to a slice.
type coder interface {
	begin(frame *image.RGBA, hints *Hints, key bool)
	// code writes the frame. It is followed by accept, or by undo and another try.
	code(set *quantizerSet)
	undo()
	// accept is told if the frame needs mending. Then nothing may pass as an exact copy of it.
	accept(coarse bool)
	reconstruction(m *image.YCbCr)
}

// Options says how an Encoder spends its bytes. They are not in the parameter sets.
type Options struct {
	Quality Quality
	// Coarser, up to MaxCoarser, makes the picture worse than the quality's. A step saves up to a tenth of the bytes.
	Coarser int
}

// In steps of QP: how much coarser a frame can be without its showing, and how much finer is worth coding everything again for.
const unseenSteps, mendingSteps = 2, 6

// An Encoder turns frames into the samples of one stream. It is not safe for
// concurrent use, but several can share a stream, each taking whole groups.
type Encoder struct {
	stream   Stream
	qps      qps
	coder    coder
	slice    *slice
	governor governor
	header   bitWriter
	unit     []byte
	frameNum int // frames since the key frame
	limited  int
	worst    int // the coarsest QP that may still be on the screen
}

// NewEncoder returns an encoder for a stream.
func NewEncoder(s Stream, o Options) (*Encoder, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	cols, rows := s.macroblocks()
	e := &Encoder{
		stream: s,
		slice:  newSlice(&kernels{}, cols, rows), governor: newGovernor(s, o.Quality),
	}
	if s.isFlat() {
		e.coder, e.qps = newFlatCoder(e.slice, s, &flatEfforts[o.Quality]), flatEfforts[o.Quality].qps
	} else {
		e.coder, e.qps = newGeneralCoder(e.slice, s, &generalEfforts[o.Quality]), generalEfforts[o.Quality].qps
	}
	e.qps = e.qps.coarsen(max(o.Coarser, 0))
	return e, nil
}

// Encode appends frame to dst as one MP4 sample: a NAL unit after its length in four bytes.
// The frame must be opaque and of the stream's size, and is not kept. Hints may be nil.
//
// The first frame is always a key frame. From a key frame on, the bytes depend on
// nothing earlier; so all carry the same idr_pic_id, and by the standard two
// should not be neighbours in a stream.
func (e *Encoder) Encode(dst []byte, frame *image.RGBA, key bool, hints *Hints) []byte {
	if size := image.Pt(e.stream.Width, e.stream.Height); frame.Rect.Size() != size {
		panic(fmt.Sprintf("h264: a %v frame for a %v encoder", frame.Rect.Size(), size))
	}
	wanted := e.qps.other
	if key = key || e.frameNum == 0; key {
		e.frameNum, e.limited, e.worst, hints, wanted = 0, 0, 0, nil, e.qps.key
		e.governor.beginGroup()
	}
	e.coder.begin(frame, hints, key)
	qp := min(wanted+e.governor.extra, coarsestQP)
	start := len(dst)
	for {
		dst = e.appendSample(dst[:start], qp)
		size, limit := len(dst)-start, e.governor.limit()
		if size <= limit && !e.slice.oversized || qp == blankQP {
			break
		}
		e.coder.undo()
		steps := 3
		if size > limit {
			steps = min(max(stepsToShrink(int64(size), int64(limit)), 2), 12)
		}
		qp = min(qp+steps, max(qp+1, coarsestQP))
	}
	e.governor.extra = qp - wanted
	e.governor.spend(len(dst) - start)
	e.coder.accept(e.needsMending(qp, key))
	e.limited += int(bit(qp > e.qps.other+unseenSteps))
	e.frameNum++
	return dst
}

// needsMending reports whether the next frame should code again what has not changed, as it can be much finer.
func (e *Encoder) needsMending(qp int, key bool) bool {
	e.worst = max(e.worst, qp)
	next := e.qps.other + e.governor.extra
	recovered := e.governor.extra == 0 && e.worst > next
	if key && qp > e.qps.other || qp == blankQP || recovered || e.worst >= next+mendingSteps {
		e.worst = next
		return true
	}
	return false
}

func (e *Encoder) appendSample(dst []byte, qp int) []byte {
	s, references := e.slice, min(e.frameNum, int(noFrame))
	s.begin(references, min(qp, coarsestQP))
	e.coder.code(quantizerSets[bit(e.stream.isFlat())][qp]())
	e.header.reset()
	e.header.sliceHeader(e.frameNum, references, min(qp, coarsestQP))
	e.unit = s.appendTo(append(e.unit[:0], e.header.buf...))

	start := len(dst) + 4
	dst = appendEscaped(append(dst, 0, 0, 0, 0), e.unit)
	// A decoder is promised no more than 32 bins in three bytes, beyond 96 for each macroblock (7.4.2.10).
	for 32*(len(dst)-start) < 3*(s.coder.bins-96*s.cols*s.rows) {
		dst = append(dst, 0, 0, 3) // cabac_zero_word
	}
	binary.BigEndian.PutUint32(dst[start-4:], uint32(len(dst)-start))
	return dst
}

// Limited returns how many frames since the last key frame, and with it, were made plainly coarser, to keep within the bit rate.
func (e *Encoder) Limited() int { return e.limited }

// Reconstruction returns exactly what a decoder shows for the last frame.
func (e *Encoder) Reconstruction() *image.YCbCr {
	m := image.NewYCbCr(image.Rectangle{Max: e.stream.Size()}, image.YCbCrSubsampleRatio420)
	e.coder.reconstruction(m)
	return m
}

func splitChroma(m *image.YCbCr, chroma plane) {
	for y := range m.Rect.Dy() / 2 {
		row := chroma.at(0, y)
		for x := range m.CStride {
			m.Cb[y*m.CStride+x], m.Cr[y*m.CStride+x] = row[2*x], row[2*x+1]
		}
	}
}
