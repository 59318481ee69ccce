package mp3

import (
	"math"
	"sync"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/format/bitstream"
)

// A book is a code for pairs of lines. One with no table stands for zeros.
type book struct {
	table      bitstream.Table
	levels     int // of each line
	escapeBits int
}

type codes struct {
	books [32]book
	quads bitstream.Table
	// expanded has each value that a line can have, to the power 4/3.
	expanded [15 + 1<<13]float32
}

var loadCodes = sync.OnceValue(func() *codes {
	c := &codes{quads: bitstream.NewTable(quadWords)}
	for i := range c.books {
		if i < len(pairWords) && pairWords[i] != nil {
			c.books[i] = book{table: bitstream.NewTable(pairWords[i]), levels: int(math.Sqrt(float64(len(pairWords[i]))))}
		} else if escapeBits[i] > 0 {
			c.books[i] = c.books[i-1]
		}
		c.books[i].escapeBits = escapeBits[i]
	}
	for i := 1; i < len(c.expanded); i++ {
		c.expanded[i] = float32(fmath.Pow(float64(i), 4.0/3))
	}
	return c
})

var trebleFactors = [maxBands]int{11: 1, 1, 1, 1, 2, 2, 3, 3, 3, 2}

// quarterPower returns 2 to the power n/4.
func quarterPower(n int) float32 {
	const fourthRoot = 1.18920711500272106672
	return float32(math.Ldexp([...]float64{1, fourthRoot, math.Sqrt2, math.Sqrt2 * fourthRoot}[n&3], n>>2))
}

// readLines reads a channel's lines, whose code ends at that bit, and scales them.
func (d *decoder) readLines(c *channel, end int) error {
	codes, bands, at := loadCodes(), d.bands[c.layout], 0
	for region, number := range c.books {
		b, to := &codes.books[number], min(bands[min(c.lastBands[region], len(bands)-1)].to, c.pairLines)
		for ; b.table != nil && at < to; at += 2 {
			pair := d.Symbol(b.table)
			c.lines[at] = d.readValue(codes, pair/b.levels, b.escapeBits)
			c.lines[at+1] = d.readValue(codes, pair%b.levels, b.escapeBits)
		}
		at = to
	}
	if d.At > end || end > 8*len(d.Data) {
		return errDamaged
	}
	for ; d.At < end && at+4 <= granuleFrames; at += 4 {
		var quad int
		if c.plainQuad {
			quad = ^d.Bits(4)
		} else {
			quad = d.Symbol(codes.quads)
		}
		for i := range 4 {
			c.lines[at+i] = d.readValue(codes, quad>>(3-i)&1, 0)
		}
		if d.At > end { // that was no word, but the bits with which some encoders fill up
			clear(c.lines[at:])
		}
	}
	for i, b := range bands {
		if b.from >= at {
			break
		}
		factor := c.factors[i]
		if c.cutTreble && b.window == longWindow {
			factor += trebleFactors[i]
		}
		gain := quarterPower(c.gain - c.windowCuts[b.window] - c.factorStep*factor)
		for k := b.from; k < b.to; k++ {
			c.lines[k] = float32(c.lines[k] * gain)
		}
	}
	return nil
}

// readValue reads what follows a code word for one of its lines: the rest of a large value, and a sign.
func (d *decoder) readValue(codes *codes, value, escapeBits int) float32 {
	if value == 0 {
		return 0
	}
	if value == 15 {
		value += d.Bits(escapeBits)
	}
	return math.Float32frombits(math.Float32bits(codes.expanded[value]) | uint32(d.Bit())<<31)
}
