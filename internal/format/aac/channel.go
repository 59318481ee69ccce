package aac

import (
	"math"
	"sync"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/base/aaccode"
	"github.com/retake-engine/retake/internal/format/bitstream"
)

const (
	shortLines   = 128
	shortWindows = 8
	maxLine      = 8191 + 4*15 // an escape, and four pulses
)

// The window sequences.
const (
	onlyLong = iota
	longStart
	eightShort
	longStop
)

// The books that are more than a table.
const (
	zeroBook     = 0
	escapeBook   = 11
	reservedBook = 12
	noiseBook    = 13
	oppositeBook = 14 // the left channel, scaled and negated
	sameBook     = 15 // the left channel, scaled
)

// books says how many values a code word stands for, and how many levels each has.
var books = [...]struct {
	values, levels int
	signed         bool // otherwise sign bits follow the word
}{
	1: {4, 3, true}, 2: {4, 3, true}, 3: {4, 3, false}, 4: {4, 3, false}, 5: {2, 9, true}, 6: {2, 9, true},
	7: {2, 8, false}, 8: {2, 8, false}, 9: {2, 13, false}, 10: {2, 13, false}, 11: {2, 17, false},
}

// tables has each book under its number, and the scale factors' code under 0.
var tables = sync.OnceValue(func() []bitstream.Table {
	all := []bitstream.Table{bitstream.NewTable(aaccode.Scales[:])}
	for _, codes := range aaccode.Books[1:] {
		all = append(all, bitstream.NewTable(codes))
	}
	return all
})

// layout is how a packet is cut into windows and bands.
type layout struct {
	kind     *windowKind
	sequence int
	shape    int // 0 for the sine window, 1 for Kaiser-Bessel
	bands    int // in use
	groups   int
	starts   [shortWindows + 1]int // the first window of each group, and then the end
}

// A band is a range of lines in each window of a group.
type band struct {
	from, to           int // lines
	window, lastWindow int
	book, scale        int
}

type channel struct {
	layout
	list    []band // group by group
	filters []filter
	whole   [PacketFrames]int // the lines as they were coded
	lines   [PacketFrames]float64

	lastShape int
	overlap   [PacketFrames]float64
	samples   [PacketFrames]float64
}

func (d *decoder) readLayout() (layout, error) {
	l := layout{kind: d.long, sequence: d.Bits(3) & 3, shape: d.Bit(), groups: 1}
	if l.sequence == eightShort {
		l.kind, l.bands = d.short, d.Bits(4)
		for window := 1; window < shortWindows; window++ {
			if d.Bit() == 0 {
				l.starts[l.groups] = window
				l.groups++
			}
		}
	} else if l.bands = d.Bits(6); d.Bit() == 1 { // prediction
		return l, errDamaged
	}
	l.starts[l.groups] = PacketFrames / l.kind.lines
	if l.bands >= len(l.kind.edges) {
		return l, errDamaged
	}
	return l, nil
}

func (d *decoder) readPair(left, right *channel) (err error) {
	const someBands, allBands = 1, 2
	var joined [shortWindows * 16]bool // as mid and side
	shared := d.Bit() == 1
	if shared {
		if left.layout, err = d.readLayout(); err != nil {
			return err
		}
		right.layout = left.layout
		which := d.Bits(2)
		for i := range left.groups * left.bands {
			joined[i] = which == allBands || which == someBands && d.Bit() == 1
		}
	}
	if err := d.readChannel(left, shared); err != nil {
		return err
	}
	if err := d.readChannel(right, shared); err != nil || !shared {
		return err
	}
	for i, b := range right.list {
		for window := b.window; window <= b.lastWindow; window++ {
			l, r := left.part(b, window), right.part(b, window)
			if b.book >= oppositeBook {
				gain := quarterPower(-b.scale)
				if (b.book == oppositeBook) != joined[i] {
					gain = -gain
				}
				for k := range l {
					r[k] = fmath.Mul(l[k], gain)
				}
			} else if joined[i] && max(b.book, left.list[i].book) < noiseBook {
				for k := range l {
					l[k], r[k] = l[k]+r[k], l[k]-r[k]
				}
			}
		}
	}
	return nil
}

func (c *channel) part(b band, window int) []float64 {
	return c.lines[window*c.kind.lines:][b.from:b.to]
}

func (d *decoder) readChannel(c *channel, sharedLayout bool) (err error) {
	gain := d.Bits(8)
	if !sharedLayout {
		if c.layout, err = d.readLayout(); err != nil {
			return err
		}
	}
	if err := d.readSections(c); err != nil {
		return err
	}
	d.readScales(c, gain)
	pulses, err := d.readPulses(c)
	if err != nil {
		return err
	}
	if d.readFilters(c); d.Bit() == 1 { // gain control
		return errDamaged
	}
	if err := d.readLines(c); err != nil {
		return err
	}
	for _, p := range pulses {
		if c.whole[p.line] <= 0 {
			p.height = -p.height
		}
		c.whole[p.line] += p.height
	}
	d.scaleLines(c)
	return nil
}

// readSections lists the bands with their books.
func (d *decoder) readSections(c *channel) error {
	lengthBits := 5
	if c.sequence == eightShort {
		lengthBits = 3
	}
	c.list = c.list[:0]
	for group := range c.groups {
		for at := 0; at < c.bands; {
			book, end := d.Bits(4), at
			for more := true; more; {
				length := d.Bits(lengthBits)
				end, more = end+length, length == 1<<lengthBits-1
			}
			if book == reservedBook || end > c.bands || d.Overran() {
				return errDamaged
			}
			for ; at < end; at++ {
				c.list = append(c.list, band{from: c.kind.edges[at], to: c.kind.edges[at+1], window: c.starts[group], lastWindow: c.starts[group+1] - 1, book: book})
			}
		}
	}
	return nil
}

// readScales gives each band its scale, in quarters of a doubling. Each of three kinds steps from its own last one.
func (d *decoder) readScales(c *channel, gain int) {
	step := func() int { return d.Symbol(tables()[0]) - 60 }
	plain, noise, position, hadNoise := gain-100, gain-90, 0, false
	for i := range c.list {
		switch b := &c.list[i]; {
		case b.book == zeroBook:
		case b.book < noiseBook:
			plain += step()
			b.scale = plain
		case b.book > noiseBook:
			position += step()
			b.scale = position
		case hadNoise:
			noise += step()
			b.scale = noise
		default:
			noise += d.Bits(9) - 256
			b.scale, hadNoise = noise, true
		}
	}
}

// A pulse makes one line larger than its book allows.
type pulse struct{ line, height int }

func (d *decoder) readPulses(c *channel) ([]pulse, error) {
	if d.Bit() == 0 {
		return nil, nil
	}
	pulses := make([]pulse, d.Bits(2)+1)
	line := c.kind.edges[min(d.Bits(6), len(c.kind.edges)-1)]
	for i := range pulses {
		line += d.Bits(5)
		pulses[i] = pulse{line, d.Bits(4)}
	}
	if line >= c.kind.lines {
		return nil, errDamaged
	}
	return pulses, nil
}

func (d *decoder) readLines(c *channel) error {
	clear(c.whole[:])
	for _, b := range c.list {
		if b.book == zeroBook || b.book > escapeBook {
			continue
		}
		for window := b.window; window <= b.lastWindow; window++ {
			for at, n := b.from, books[b.book].values; at < b.to; at += n {
				if !d.readWord(c.whole[window*c.kind.lines+at:][:n], b.book) {
					return errDamaged
				}
			}
		}
	}
	return nil
}

func (d *decoder) readWord(values []int, number int) (ok bool) {
	const escape, longestEscape = 16, 12
	book, word := books[number], d.Symbol(tables()[number])
	for i := len(values) - 1; i >= 0; i-- {
		values[i], word = word%book.levels, word/book.levels
	}
	for i, v := range values {
		if book.signed {
			values[i] -= book.levels / 2
		} else if v != 0 && d.Bit() == 1 {
			values[i] = -v
		}
	}
	for i, v := range values {
		if v == escape || v == -escape {
			n := 4
			for d.Bit() == 1 {
				if n++; n > longestEscape {
					return false
				}
			}
			values[i] = v / escape * (1<<n + d.Bits(n))
		}
	}
	return true
}

// expanded has each whole number to the power 4/3.
var expanded = sync.OnceValue(func() []float64 {
	powers := make([]float64, maxLine+1)
	for i := 1; i < len(powers); i++ {
		powers[i] = fmath.Pow(float64(i), 4.0/3)
	}
	return powers
})

// quarterPower returns 2 to the power n/4.
func quarterPower(n int) float64 {
	const fourthRoot, most = 1.18920711500272106672, 255
	n = min(max(n, -most), most)
	return math.Ldexp([...]float64{1, fourthRoot, math.Sqrt2, math.Sqrt2 * fourthRoot}[n&3], n>>2)
}

func (d *decoder) scaleLines(c *channel) {
	clear(c.lines[:])
	powers := expanded()
	for _, b := range c.list {
		for window := b.window; window <= b.lastWindow; window++ {
			lines, gain := c.part(b, window), quarterPower(b.scale)
			if b.book == noiseBook {
				d.fillWithNoise(lines, gain)
				continue
			}
			for k, v := range c.whole[window*c.kind.lines:][b.from:b.to] {
				lines[k] = fmath.Mul(math.Copysign(powers[max(v, -v)], float64(v)), gain)
			}
		}
	}
}

func (d *decoder) fillWithNoise(lines []float64, size float64) {
	energy := math.SmallestNonzeroFloat32
	for k := range lines {
		lines[k] = d.noise.Range(-1, 1)
		energy += fmath.Mul(lines[k], lines[k])
	}
	for k := range lines {
		lines[k] = fmath.Mul(lines[k], size/math.Sqrt(energy))
	}
}
