package h264

import "math/bits"

// The portable kernels that try whole vectors.

// A probe is a search among whole vectors into one frame.
type probe struct {
	// best is the lowest rank so far, above the bits of its vector. A rank is sixteen times a
	// distance, and the price of the bits that the vector takes.
	best      uint64
	predicted vector
	low, high vector // vectors are clamped to these
	price     int32
	origin    int // where in the frame the zero vector points

	guesses [16]vector
	guessed int
	seen    uint64 // a bit for the hash of each
}

// start begins a search.
func (p *probe) start(predicted vector, price, origin int) {
	p.best, p.predicted, p.price, p.origin, p.guessed, p.seen = unbeaten<<32, predicted, int32(price), origin, 0, 0
}

// know takes a whole vector whose distance has been measured already.
func (p *probe) know(v vector, distance int) {
	p.guess(v)
	p.guessed--
	p.offer(v, distance)
}

// guess adds the whole vector nearest to v, unless it seems to be there already.
func (p *probe) guess(v vector) {
	v = v.plus(2*eachAxis) &^ lumaFraction
	hash := max(uint32(v)*0x9e3779b1>>26, bit(v != 0)) // zero is never mistaken
	p.guesses[p.guessed&15] = v
	p.guessed += int(^p.seen >> hash & 1)
	p.seen |= 1 << hash
}

func (p *probe) vector() vector { return vector(p.best) }
func (p *probe) rank() int      { return int(p.best >> 32) }

// distance returns the best vector's.
func (p *probe) distance() int {
	return (p.rank() - differenceBits(p.vector(), p.predicted)*int(p.price)) >> 4
}

func (p *probe) clamp(from, move vector) vector {
	return newVector(min(max(from.x()+move.x(), p.low.x()), p.high.x()), min(max(from.y()+move.y(), p.low.y()), p.high.y()))
}

func (p *probe) offer(v vector, distance int) {
	rank := 16*distance + differenceBits(v, p.predicted)*int(p.price)
	p.best = min(p.best, uint64(rank)<<32|uint64(v))
}

// differenceBits estimates what it takes to say a vector.
func differenceBits(v, predicted vector) int {
	d := v.minus(predicted)
	return int(differenceLengths[uint(abs(int32(d.x())))%4096] + differenceLengths[uint(abs(int32(d.y())))%4096])
}

// differenceLengths spares an instruction that is slow on some CPUs.
var differenceLengths = func() (lengths [4096]uint8) {
	for i := range lengths {
		lengths[i] = uint8(2 * bits.Len(uint(i)))
	}
	return lengths
}()

// lumaOffset and pixelOffset return where v points in a plane of luma, and in one of game pixels.
func (p *probe) lumaOffset(v vector, stride int) int {
	return p.origin + (v.y()>>2)*stride + (v.x() >> 2)
}
func (p *probe) pixelOffset(v vector, stride int) int {
	return p.origin + (v.y()>>pixelShift)*stride + (v.x() >> 2)
}

// probeLuma tries each move from a vector, of which there is at least one.
func (k *portable) probeLuma(p *probe, src *lumaBlock, ref plane, from vector, moves []vector) {
	for _, move := range moves {
		// The first rows often rule it out.
		const part = 4
		v := p.clamp(from, move)
		at, room, d := p.lumaOffset(v, ref.stride), p.rank()-differenceBits(v, p.predicted)*int(p.price), 0
		for y := 0; y < mbSize && 16*d <= room; y += part {
			d += k.distance(src[y*mbSize:(y+part)*mbSize], plane{ref.pix[at+y*ref.stride:], ref.stride})
		}
		p.offer(v, d)
	}
}

// A flat macroblock's bits grow with how many pixels are wrong more than with how wrong they are.
// So a channel's difference counts in full only up to this, and an inexact match has a price of its own.
const (
	smallDifference = 24
	inexactDistance = 64
)

// probePixels is probeLuma for the RGBA of a flat macroblock. Only an exact match has no distance.
func (*portable) probePixels(p *probe, src *pixelBlock, ref plane, from vector, moves []vector) {
	for _, move := range moves {
		v := p.clamp(from, move)
		at := p.pixelOffset(v, ref.stride)
		var whole, small uint64
		add := func(a, b uint64) {
			d := differences(a, b)
			large := (d + (256-smallDifference)*eachLane) >> 8 & eachLane * 0xff
			whole, small = whole+d, small+(d&^large|large&(smallDifference*eachLane))
		}
		for i := 0; i < 8 && 16*sumLanes(small) <= p.rank(); i++ {
			if a, b := load64(src[i>>1][i&1*8:]), load64(ref.pix[at+i>>1*ref.stride+i&1*8:]); a != b {
				add(a, b)
				add(a>>8, b>>8)
			}
		}
		p.offer(v, sumLanes(small)+sumLanes(whole)/4+int(bit(whole != 0))*inexactDistance)
	}
}

// cross returns a step each way along each axis.
func cross(step int) [4]vector {
	return [4]vector{newVector(-step, 0), newVector(step, 0), newVector(0, -step), newVector(0, step)}
}

// A wager decides whether a costly search is worth trying: while it pays one time in four,
// and now and then after that.
type wager struct{ credit int }

func (w *wager) due() bool {
	const pause = 16
	if w.credit > 0 || w.credit <= -pause {
		w.credit = max(w.credit, 1)
		return true
	}
	w.credit--
	return false
}

func (w *wager) settle(paid bool) { w.credit = min(w.credit-1+4*int(bit(paid)), 32) }

var hopeful = wager{4}
