package h264

import (
	"encoding/binary"
	"image"

	"github.com/retake-engine/retake/internal/base/large"
)

// margin is how many luma samples surround a picture, for vectors that point outside it.
const margin = 32

// A picture is a frame at the video's size, padded to whole macroblocks. Its planes start
// at the corner of the margin, and have the same stride.
type picture struct {
	luma, chroma plane
	cols, rows   int
}

func newPicture(cols, rows int) *picture {
	stride := cols*mbSize + 2*margin
	if stride%512 == 0 {
		stride += 64 // or a block's rows would crowd into a few sets of the cache
	}
	luma := stride * (rows*mbSize + 2*margin)
	pix := large.Make[byte](luma + luma/2)
	return &picture{plane{pix[:luma:luma], stride}, plane{pix[luma:], stride}, cols, rows}
}

// lumaAt returns the luma from sample x, y onward.
func (p *picture) lumaAt(x, y int) plane { return p.luma.from(margin+x, margin+y) }

// chromaAt does the same for chroma, whose samples are half as many each way.
func (p *picture) chromaAt(x, y int) plane { return p.chroma.from(margin+2*x, margin/2+y) }

func (p *picture) copyFrom(src *picture) {
	copy(p.luma.pix, src.luma.pix)
	copy(p.chroma.pix, src.chroma.pix)
}

// extend fills the margin beside a row of macroblocks, and beyond it if it is the first or the last.
func (p *picture) extend(row int) {
	width := p.cols * mbSize
	fill := func(to []byte, w uint64) {
		for i := 0; i < margin; i += 8 {
			binary.LittleEndian.PutUint64(to[i:], w)
		}
	}
	for y := range mbSize {
		line := p.luma.at(0, margin+row*mbSize+y)
		fill(line, uint64(line[margin])*eachByte)
		fill(line[margin+width:], uint64(line[margin+width-1])*eachByte)
	}
	for y := range chromaRows {
		line := p.chroma.at(0, margin/2+row*chromaRows+y)
		fill(line, uint64(binary.LittleEndian.Uint16(line[margin:]))*eachLane)
		fill(line[margin+width:], uint64(binary.LittleEndian.Uint16(line[margin+width-2:]))*eachLane)
	}
	repeat := func(p plane, from, to, rows int) {
		for y := range rows {
			copy(p.row(to+y, p.stride), p.row(from, p.stride))
		}
	}
	if row == 0 {
		repeat(p.luma, margin, 0, margin)
		repeat(p.chroma, margin/2, 0, margin/2)
	}
	if row == p.rows-1 {
		repeat(p.luma, margin+p.rows*mbSize-1, margin+p.rows*mbSize, margin)
		repeat(p.chroma, margin/2+p.rows*chromaRows-1, margin/2+p.rows*chromaRows, margin/2)
	}
}

// A source is the frames as they were drawn, converted and enlarged. It keeps the last one
// too, and the key frame: what is exactly as it was there needs no residual.
type source struct {
	*kernels
	stream         Stream
	now, last, key *picture
	keyRows        [][mbSize]byte // the middle row of each of its macroblocks, close together
	frame          *image.RGBA

	// stale is where now, which is two frames old, may need converting again; changed is where it
	// then differs from last.
	stale, changed mbMap
	loaded         int       // rows of macroblocks
	lines          [2][]byte // RGBA at the video's size
}

func newSource(k *kernels, s Stream, cols, rows int) source {
	line := func() []byte { return make([]byte, 4*(cols*mbSize+2*s.Scale)+spareBytes) }
	return source{
		kernels: k, stream: s, now: newPicture(cols, rows), last: newPicture(cols, rows), key: newPicture(cols, rows),
		stale: newMBMap(cols, rows), changed: newMBMap(cols, rows), keyRows: make([][mbSize]byte, cols*rows), lines: [2][]byte{line(), line()},
	}
}

func (s *source) begin(frame *image.RGBA, hints *Hints) {
	s.frame, s.now, s.last, s.loaded = frame, s.last, s.now, 0
	s.stale, s.changed = s.changed, s.stale
	s.stale.mark(hints, s.stream)
	clear(s.changed.pix)
}

func middleRow(luma plane) [mbSize]byte { return [mbSize]byte(luma.at(0, mbSize/2)) }

// disown makes the frame unlike any other, as no luma is zero.
func (s *source) disown() {
	clear(s.now.luma.pix)
	markAll(s.changed.pix)
}

func (s *source) keepAsKey() {
	s.key.copyFrom(s.now)
	for i := range s.keyRows {
		s.keyRows[i] = middleRow(s.now.lumaAt(i%s.now.cols*mbSize, i/s.now.cols*mbSize))
	}
}

// load brings a row of macroblocks up to date, just before it is coded, so that it is then in the cache.
func (s *source) load(y int) {
	if y < s.loaded {
		return
	}
	s.loaded++
	for run := range marked(s.stale.line(y), span{0, s.stale.cols}) {
		// At scale 1, the frame's own rows serve as far as they fill macroblocks.
		split := run.from
		if s.stream.Scale == 1 {
			split = min(max(s.stream.Width/mbSize, run.from), run.to)
		}
		s.convertRun(span{run.from, split}, y)
		s.convertRun(span{split, run.to}, y)
	}
}

func (s *source) convertRun(run span, row int) {
	if run.from == run.to {
		return
	}
	from, to, scale := run.from*mbSize, run.to*mbSize, s.stream.Scale
	var upper, lower []byte
	last := -1 // the frame's row that lower has
	for y := row * mbSize; y < (row+1)*mbSize; y += 2 {
		// Past the frame's end, its last row repeats.
		a, b := min(y/scale, s.stream.Height-1), min((y+1)/scale, s.stream.Height-1)
		if upper = lower; a != last {
			upper = s.line(a, from, to)
		}
		if lower, last = upper, b; b != a {
			lower = s.line(b, from, to)
		}
		s.convertRows(s.now, s.last, from, y, upper, lower, s.changed.line(row)[run.from:run.to])
	}
}

// line returns part of the frame's row y, enlarged. Past the frame's end, its last pixel repeats.
func (s *source) line(y, from, to int) []byte {
	pixels, scale := s.frame.Pix[y*s.frame.Stride:][:4*s.stream.Width], s.stream.Scale
	if scale == 1 && 4*to <= len(pixels) {
		return pixels[4*from : 4*to]
	}
	line, first, end := s.lines[y&1], from/scale, min(ceilDiv(to, scale), s.stream.Width)
	s.repeatPixels(line, pixels[4*first:4*end], scale)
	if short := to - end*scale; short > 0 {
		s.repeatPixels(line[4*(end-first)*scale:], pixels[len(pixels)-4:], short)
	}
	return line[4*(from-first*scale):][:4*(to-from)]
}
