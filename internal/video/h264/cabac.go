package h264

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"sync"
)

// A bin is one decision for the arithmetic coder: from the low end, its value in one bit and its
// context in eleven. It also carries the bypass bits that follow it: their count in four bits, then
// the bits themselves. So every bin takes the same steps to code, and the loop needs no branch.
type bin uint32

const (
	maxBypass = 15

	endContext  = len(contextTable{}) // of end_of_slice_flag, which never adapts
	idleContext = endContext + 1      // its bins code nothing but their bypass bits
)

func newBin(context int, value uint32) bin { return bin(context)<<1 | bin(value) }

func bypass(value uint32, count int) bin { return bin(count)<<12 | bin(value)<<16 }

// A state is what a context has learnt. From bit widthShift up it has its four unlikelyWidths.
// Its low 16 bits are four times its number, and twice the likely bin; the next bit is that bin again.
type state uint64

const (
	widthShift = 32 - 9 // the interval's width is kept at the top of 32 bits

	surestState = 62
	endState    = 63
	idleState   = 64
)

func newState(number int, likely uint32) (s state) {
	if number != idleState {
		s = state(binary.LittleEndian.Uint32(unlikelyWidths[number][:])) << widthShift
	}
	return s | state(number<<2) | state(likely<<1|likely<<16)
}

// transitions has the next state, by the low half of a state plus the bin (9.3.4.2).
type transitions [512]state

var sharedTransitions = sync.OnceValue(func() (t *transitions) {
	t = new(transitions)
	for n := range idleState + 1 {
		for likely := range uint32(2) {
			next := t[n<<2|int(likely)<<1:]
			next[likely], next[1-likely] = newState(n+int(bit(n < surestState)), likely), newState(int(afterUnlikely[n%64]), likely^bit(n == 0))
		}
	}
	return t
})

// An arithmeticCoder turns bins into the data of one slice (9.3.4).
type arithmeticCoder struct {
	low     uint64 // the interval's start: nine bits, below those that are pending
	pending uint64 // fewer than 32
	width   uint32
	bins    int // coded so far, with the bypass bits

	// words has 32 bits of output in each. A 33rd is a carry, which appendTo passes up.
	words    []uint64
	next     *transitions
	contexts [512]state
}

func (c *arithmeticCoder) start(table *contextTable, qp int) {
	c.low, c.pending, c.width, c.bins = 0, 0, 510<<widthShift, 0
	c.words, c.next = c.words[:0], sharedTransitions()
	for i, mn := range table {
		if s := min(max(int(mn[0])*qp>>4+int(mn[1]), 1), 126); s < 64 {
			c.contexts[i] = newState(63-s, 0)
		} else {
			c.contexts[i] = newState(s-64, 1)
		}
	}
	c.contexts[endContext], c.contexts[idleContext] = newState(endState, 0), newState(idleState, 0)
}

// size returns the bits written so far.
func (c *arithmeticCoder) size() int { return 32*len(c.words) + int(c.pending) }

// encodeBins codes bins.
func (*portable) encodeBins(c *arithmeticCoder, bins []bin) {
	low, pending, width, count := c.low, c.pending, c.width, len(bins)
	for _, b := range bins {
		context := &c.contexts[b>>1&511]
		s := *context
		*context = c.next[(uint32(s)|uint32(b&1))&511]
		unlikely := uint32(s>>(width>>26&24)) & (0xff << widthShift)
		likely, taken := width-unlikely, -((uint32(s>>16) ^ uint32(b)) & 1)
		low += uint64(likely & taken >> widthShift)
		width = likely ^ (likely^unlikely)&taken
		shift, plain := uint64(bits.LeadingZeros32(width|1)), uint64(b>>12&maxBypass)
		width <<= shift & 31
		low = low<<((shift+plain)&63) + uint64(b>>16)*uint64(width>>widthShift)
		count += int(plain)
		if pending += shift + plain; pending >= 32 {
			pending -= 32
			c.words = append(c.words, low>>(pending+9))
			low &= 1<<(pending+9) - 1
		}
	}
	c.low, c.pending, c.width = low, pending, width
	c.bins += count
}

// A leap is what some skipped macroblocks do to an interval, once their context is as sure as it gets.
type leap struct{ width, shift uint16 }

var leapLengths = [...]int{64, 8, 1}

// sharedLeaps has a leap for each of leapLengths, by the low eight bits of the width.
var sharedLeaps = sync.OnceValue(func() (leaps *[len(leapLengths)][256]leap) {
	leaps = new([len(leapLengths)][256]leap)
	for i, length := range leapLengths {
		for from := range leaps[i] {
			l := leap{width: uint16(256 + from)}
			for j := range 2 * length {
				if l.width -= uint16(unlikelyWidths[endState-j%2][l.width>>6&3]); l.width < 256 {
					l = leap{2 * l.width, l.shift + 1}
				}
			}
			leaps[i][from] = l
		}
	}
	return leaps
})

// leap codes n pairs of likely bins: the first in endContext, and the second in a context at
// surestState. Those only narrow the interval, so tables can take many at a step.
func (c *arithmeticCoder) leap(n int) {
	c.bins += 2 * n
	leaps, width := sharedLeaps(), uint16(c.width>>widthShift)
	for i, length := range &leapLengths {
		for ; n >= length; n -= length {
			l := leaps[i][uint8(width)]
			width = l.width
			c.low <<= l.shift & 63
			if c.pending += uint64(l.shift); c.pending >= 32 {
				c.emit()
			}
		}
	}
	c.width = uint32(width) << widthShift
}

func (c *arithmeticCoder) emit() {
	c.pending -= 32
	c.words = append(c.words, c.low>>(c.pending+9))
	c.low &= 1<<(c.pending+9) - 1
}

// appendTo appends the data and the stop bit (9.3.4.5). The last bin must have ended the slice.
func (c *arithmeticCoder) appendTo(dst []byte) []byte {
	c.low, c.pending = (c.low>>7|1)<<9, c.pending+2
	end := len(dst) + (c.size()+7)/8
	if c.pending > 32 {
		c.emit()
	}
	c.low, c.pending = c.low<<(32-c.pending), 32
	c.emit()
	data := slices.Grow(dst, 4*len(c.words))
	var carry uint64
	for i, word := range slices.Backward(c.words) {
		carry = carry>>32 + word
		binary.BigEndian.PutUint32(data[len(dst)+4*i:cap(data)], uint32(carry))
	}
	return data[:end]
}
