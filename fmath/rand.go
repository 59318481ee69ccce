package fmath

import (
	"math"
	"math/bits"
)

// Rand is a stream of random numbers (SplitMix64). Its sequence for a seed never changes.
type Rand struct{ state uint64 }

// NewRand returns the stream with the given number for a seed. Streams of one
// seed are unrelated, so drawing from one never disturbs another.
func NewRand(seed, stream uint64) *Rand {
	return &Rand{scramble(scramble(seed+goldenGamma) + stream)}
}

const goldenGamma = 0x9e3779b97f4a7c15

func scramble(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

func unitFloat(u uint64) float64 { return Mul(float64(int64(u>>11)), 1.0/(1<<53)) }

// Uint64 returns the next 64 random bits.
func (r *Rand) Uint64() uint64 {
	r.state += goldenGamma
	return scramble(r.state)
}

// Float returns a number from 0 up to, but not including, 1.
func (r *Rand) Float() float64 { return unitFloat(r.Uint64()) }

// Range returns a number between lo and hi.
func (r *Rand) Range(lo, hi float64) float64 { return Lerp(lo, hi, r.Float()) }

// Int returns a whole number from 0 to n-1, or 0 if n is not positive.
func (r *Rand) Int(n int) int {
	hi, _ := bits.Mul64(r.Uint64(), uint64(max(n, 0)))
	return int(hi)
}

// Sign returns -1 or 1.
func (r *Rand) Sign() float64 { return float64(r.Int(2)*2 - 1) }

// Shuffle puts n things in a random order, by calling swap with pairs of their indexes.
func (r *Rand) Shuffle(n int, swap func(i, j int)) {
	for i := n - 1; i > 0; i-- {
		swap(i, r.Int(i+1))
	}
}

// Noise returns a smooth random curve from -1 to 1, with one bump per unit of x.
// Each seed gives another curve.
func Noise(seed uint64, x float64) float64 {
	x = float64(x)
	cell, base := uint64(Floor(x)), scramble(seed+goldenGamma)
	a, b := unitFloat(scramble(base+cell)), unitFloat(scramble(base+cell+1))
	return Lerp(-1, 1, Lerp(a, b, EaseInOut(x-math.Floor(x))))
}
