package flac

import (
	"math/bits"
	"slices"

	"github.com/retake-engine/retake/internal/format/pcm"
)

// The ways to code a stereo pair with its difference. Lower codes count independent channels.
const (
	leftSide  = 8
	sideRight = 9
	midSide   = 10
)

// decoder holds one block, which the standard calls a frame.
type decoder struct {
	bitReader
	depth    int
	channels [][]int64
}

// block decodes the block at the start of data, and returns what follows it.
func (d *decoder) block(data []byte) (rest []byte, err error) {
	d.bitReader = bitReader{data: data}
	size, layout, ok := d.header()
	for ch := 0; ok && ch < len(d.channels); ch++ {
		depth := d.depth
		if ch == 0 && layout == sideRight || ch == 1 && (layout == leftSide || layout == midSide) {
			depth++
		}
		d.channels[ch] = slices.Grow(d.channels[ch][:0], size)[:size]
		ok = d.channel(d.channels[ch], depth)
	}
	d.at = (d.at+7)&^7 + 16
	if d.overran() {
		return nil, pcm.ErrCutShort
	}
	if !ok || crc16(data[:d.at/8]) != 0 {
		return nil, errDamaged
	}
	if layout >= leftSide {
		separate(d.channels[0], d.channels[1], layout)
	}
	return data[d.at/8:], nil
}

// header skips the rate and the depth, which repeat the file's, and its own checksum, which the block's covers.
func (d *decoder) header() (size, layout int, ok bool) {
	const sync = 0xfff8
	if d.unsigned(16)&^1 != sync {
		return 0, 0, false
	}
	sizeCode, rateCode, layout := d.unsigned(4), d.unsigned(4), d.unsigned(4)
	d.at += 4
	// The block's number is coded as in UTF-8.
	more := bits.LeadingZeros8(^uint8(d.unsigned(8))) - 1
	d.at += int64(8 * max(0, more))
	switch {
	case sizeCode == 0:
		return 0, 0, false
	case sizeCode == 1:
		size = 192
	case sizeCode <= 5:
		size = 144 << sizeCode
	case sizeCode <= 7:
		size = d.unsigned(8*(sizeCode-5)) + 1
	default:
		size = 1 << sizeCode
	}
	d.at += [16]int64{12: 8, 13: 16, 14: 16}[rateCode] + 8
	if layout >= leftSide {
		return size, layout, layout <= midSide && len(d.channels) == 2
	}
	return size, layout, layout+1 == len(d.channels)
}

// fixedPredictors are the polynomials of order 0 to 4, oldest sample first.
var fixedPredictors = [...][]int64{{}, {1}, {-1, 2}, {1, -3, 3}, {-1, 4, -6, 4}}

// channel decodes what the standard calls a subframe.
func (d *decoder) channel(out []int64, depth int) bool {
	const constant, verbatim, fixed, linear = 0, 1, 8, 32
	kind, wasted := d.unsigned(7), 0
	if d.unsigned(1) == 1 {
		wasted = int(min(d.unary()+1, int64(depth)))
	}
	if depth -= wasted; depth == 0 {
		return false
	}
	ok := true
	switch {
	case kind == constant:
		value := d.signed(depth)
		for i := range out {
			out[i] = value
		}
	case kind == verbatim:
		d.plain(out, depth)
	case kind >= fixed && kind-fixed < len(fixedPredictors) && kind-fixed <= len(out):
		d.plain(out[:kind-fixed], depth)
		ok = d.predict(out, fixedPredictors[kind-fixed], 0)
	case kind >= linear && kind < 2*linear && kind-linear < len(out):
		weights := make([]int64, kind-linear+1, linear)
		d.plain(out[:len(weights)], depth)
		precision, shift := d.unsigned(4)+1, d.signed(5)
		d.plain(weights, precision)
		slices.Reverse(weights)
		ok = shift >= 0 && d.predict(out, weights, uint(shift))
	default:
		return false
	}
	if wasted > 0 {
		for i := range out {
			out[i] <<= wasted
		}
	}
	return ok
}

func (d *decoder) plain(out []int64, depth int) {
	for i := range out {
		out[i] = d.signed(depth)
	}
}

// predict fills out, after its first len(weights) samples, with predictions plus coded residuals.
func (d *decoder) predict(out, weights []int64, shift uint) bool {
	method, parts := d.unsigned(2), 1<<d.unsigned(4)
	order, size := len(weights), len(out)/parts
	if method > 1 || size*parts != len(out) || size < order {
		return false
	}
	for part := range parts {
		residuals := out[max(order, part*size) : (part+1)*size]
		k := d.unsigned(4 + method)
		if escape := 16<<method - 1; k == escape {
			d.plain(residuals, d.unsigned(5))
			continue
		}
		for i := range residuals {
			residuals[i] = d.rice(k)
		}
	}
	for i := order; i < len(out); i++ {
		var sum int64
		for j, x := range out[i-order:][:order] {
			sum += x * weights[j]
		}
		out[i] += sum >> (shift & 63)
	}
	return true
}

// separate turns a pair that was coded with its difference into left and right.
func separate(a, b []int64, layout int) {
	for i := range a {
		switch layout {
		case leftSide:
			b[i] = a[i] - b[i]
		case sideRight:
			a[i] += b[i]
		case midSide:
			sum := a[i]<<1 | b[i]&1
			a[i], b[i] = (sum+b[i])>>1, (sum-b[i])>>1
		}
	}
}
