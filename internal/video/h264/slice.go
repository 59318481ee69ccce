package h264

import "bytes"

// The first context of each syntax element (table 9-34).
const (
	keyTypeContext       = 3
	skipContext          = 11
	interTypeContext     = 14
	intraTypeContext     = 17
	vectorXContext       = 40
	vectorYContext       = 47
	referenceContext     = 54
	qpDeltaContext       = 60
	chromaModeContext    = 64
	sameModeContext      = 68
	otherModeContext     = 69
	lumaPatternContext   = 73
	chromaPatternContext = 77
)

const (
	// The queue is coded when it has this many bins, which keeps it in the nearest cache.
	queueTarget = 1024

	// Only a macroblock of more bins than this can come near maxMacroblockBits.
	manyBins          = 500
	maxMacroblockBits = 3200 // A.3.3
)

// A slice writes the macroblocks of one frame, in order. It turns them into a queue of bins,
// and codes those in bulk.
type slice struct {
	*kernels
	*binTables
	coder      arithmeticCoder
	cols, rows int
	key        bool
	references int
	x, y       int // of the next macroblock

	// The states of this row's macroblocks and of those above, with an absent one at each end.
	row, above []mbState
	// written is 1 for each macroblock of the row that is not skipped.
	written, writtenAbove []byte
	// modes has the Intra_4x4 modes of the latest macroblock in each column.
	modes [][16]uint8

	lonelySkips int  // skipped macroblocks among skipped neighbours, whose bins are not yet queued
	started     bool // whether there has been a macroblock, whose end_of_slice_flag is due
	oversized   bool // whether one took more than maxMacroblockBits

	// queued has 16 bits so that no index needs a check. Writers may scribble past it.
	queued, first uint16 // first is where the current macroblock starts
	queue         [1<<16 + maxBins]bin
}

func newSlice(k *kernels, cols, rows int) *slice {
	return &slice{
		kernels: k, binTables: sharedBinTables(), cols: cols, rows: rows,
		row: make([]mbState, cols+2), above: make([]mbState, cols+2),
		written: make([]byte, cols), writtenAbove: make([]byte, cols), modes: make([][16]uint8, cols),
	}
}

// begin starts a frame that may refer to so many others: none, for a key frame.
func (s *slice) begin(references, qp int) {
	s.key, s.references, s.started, s.oversized = references == 0, references, false, false
	if s.key {
		s.coder.start(&keyContexts, qp)
	} else {
		s.coder.start(&predictedContexts, qp)
	}
	for x := range s.row {
		s.row[x] = absentState
	}
	clear(s.written)
}

func (s *slice) beginRow(y int) {
	s.x, s.y = 0, y
	s.row, s.above, s.written, s.writtenAbove = s.above, s.row, s.writtenAbove, s.written
	clear(s.row)
	clear(s.written)
	s.row[0], s.row[s.cols+1] = absentState, absentState
}

// appendTo ends the slice, and appends its data.
func (s *slice) appendTo(dst []byte) []byte {
	s.settleSkips()
	s.put(endContext, 1)
	s.flush()
	return s.coder.appendTo(dst)
}

func (s *slice) put(context int, value uint32) {
	s.queue[s.queued] = newBin(context, value)
	s.queued++
}

func (s *slice) flush() {
	s.encodeBins(&s.coder, s.queue[:s.queued])
	s.queued = 0
}

// separate says that the slice goes on after the macroblock before.
func (s *slice) separate() {
	if s.started {
		s.put(endContext, 0)
	}
	s.started = true
}

// writtenNeighbours counts the macroblocks left of and above the next one that were not skipped.
func (s *slice) writtenNeighbours() int {
	n := s.writtenAbove[s.x]
	if s.x > 0 {
		n += s.written[s.x-1]
	}
	return int(n)
}

// skip skips n macroblocks of the row, whose vector is v.
func (s *slice) skip(n int, v vector) {
	end := s.x + n
	if v != 0 {
		for x := s.x; x < end; x++ {
			s.row[x+1].v = v
		}
	}
	for s.x < end {
		if neighbours := s.writtenNeighbours(); neighbours > 0 || !s.started {
			s.settleSkips()
			s.separate()
			s.put(skipContext+neighbours, 1)
			s.x++
			continue
		}
		run := bytes.IndexByte(s.writtenAbove[s.x:end], 1)
		if run < 0 {
			run = end - s.x
		}
		s.lonelySkips += run
		s.x += run
	}
	if s.queued > queueTarget {
		s.flush()
	}
}

func (s *slice) settleSkips() {
	if s.lonelySkips > 0 {
		s.writeLonelySkips()
	}
}

func (s *slice) writeLonelySkips() {
	const pairs, worthLeaping = len(binTables{}.skips) / 2, 40
	n := s.lonelySkips
	for s.lonelySkips = 0; n > 0; n -= pairs {
		if n > worthLeaping {
			if s.flush(); s.coder.contexts[skipContext] == s.surelySkipped {
				s.coder.leap(n)
				return
			}
		}
		*(*[2 * pairs]bin)(s.queue[s.queued:]) = s.skips
		s.queued += uint16(2 * min(n, pairs))
	}
}

// open starts a macroblock that is not skipped, and returns its state and its neighbours'.
func (s *slice) open() (own, left, above *mbState) {
	s.settleSkips()
	s.first = s.queued
	s.separate()
	if !s.key {
		s.put(skipContext+s.writtenNeighbours(), 0)
	}
	s.written[s.x] = 1
	return s.states()
}

func (s *slice) states() (own, left, above *mbState) {
	return &s.row[s.x+1], &s.row[s.x], &s.above[s.x+1]
}

// close ends the macroblock, after its residual.
func (s *slice) close() {
	s.x++
	if s.queued-s.first > manyBins {
		s.encodeBins(&s.coder, s.queue[:s.first])
		before := s.coder.size()
		s.encodeBins(&s.coder, s.queue[s.first:s.queued])
		s.queued, s.oversized = 0, s.oversized || s.coder.size()-before > maxMacroblockBits
	} else if s.queued > queueTarget {
		s.flush()
	}
}
