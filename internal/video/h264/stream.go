package h264

import (
	"fmt"
	"image"
)

// A Stream describes what an Encoder makes from frames of a size, enlarged by a whole number.
type Stream struct{ Width, Height, Scale, FPS int }

// Size returns the size of the video. That must be even, so an odd last row or column is there twice.
func (s Stream) Size() image.Point { return image.Pt((s.Width*s.Scale+1)&^1, (s.Height*s.Scale+1)&^1) }

func (s Stream) macroblocks() (cols, rows int) {
	return ceilDiv(s.Width*s.Scale, mbSize), ceilDiv(s.Height*s.Scale, mbSize)
}

func (s Stream) isFlat() bool { return s.Scale%flatScale == 0 }

// A level is a row of table A-1.
type level struct {
	idc            int
	mbsPerSecond   int
	mbsPerFrame    int
	kilobitsPerS   int // High profile allows a quarter more
	bufferKilobits int // likewise
	minCompression int
}

// levels starts at the first that allows our longest vectors.
var levels = [...]level{
	{30, 40500, 1620, 10000, 10000, 2},
	{31, 108000, 3600, 14000, 14000, 4},
	{32, 216000, 5120, 20000, 20000, 4},
	{40, 245760, 8192, 20000, 25000, 4},
	{41, 245760, 8192, 50000, 62500, 2},
	{42, 522240, 8704, 50000, 62500, 2},
	{50, 589824, 22080, 135000, 135000, 2},
	{51, 983040, 36864, 240000, 240000, 2},
	{52, 2073600, 36864, 240000, 240000, 2},
	{60, 4177920, 139264, 240000, 240000, 2},
	{61, 8355840, 139264, 480000, 480000, 2},
	{62, 16711680, 139264, 800000, 800000, 2},
}

const (
	phoneLevel = 42 // what phones and browsers decode in hardware
	maxSide    = 1 << 16
)

// holds reports whether the level allows pictures of this size and rate (A.3.1).
func (l level) holds(s Stream) bool {
	if min(s.Width, s.Height, s.Scale, s.FPS) < 1 || max(s.Width, s.Height) > maxSide/s.Scale {
		return false
	}
	cols, rows := s.macroblocks()
	side := max(cols, rows)
	return cols*rows <= l.mbsPerFrame && side*side <= 8*l.mbsPerFrame && s.FPS <= l.mbsPerSecond/(cols*rows)
}

func (l level) bitRate() int64 { return 1250 * int64(l.kilobitsPerS) }

// frameBytes returns the most that the first frame, or any other, may take (A.3.3).
func (l level) frameBytes(s Stream, first bool) int64 {
	const rawBytes, fastestRate = 384, 300 // of a macroblock; in frames a second, at any level
	mbs := l.mbsPerSecond / s.FPS
	if cols, rows := s.macroblocks(); first {
		mbs = max(cols*rows, l.mbsPerSecond/fastestRate)
	}
	return rawBytes * int64(mbs) / int64(l.minCompression)
}

// carries reports whether frames of these sizes fit the level, and never empty its decoder's buffer.
func (l level) carries(s Stream, sizes []uint32) bool {
	var behind int64 // in bits
	for i, size := range sizes {
		behind = max(behind-l.bitRate()/int64(s.FPS), 0) + 8*int64(size)
		if behind > 1250*int64(l.bufferKilobits) || int64(size) > l.frameBytes(s, i == 0) {
			return false
		}
	}
	return true
}

// ceiling returns the level that the encoder keeps to: phoneLevel, unless the size and rate need more.
func (s Stream) ceiling() level {
	for _, l := range levels {
		if l.idc >= phoneLevel && l.holds(s) {
			return l
		}
	}
	return level{}
}

// Fits reports whether the stream is within level 4.2, which phones and browsers decode in hardware.
func (s Stream) Fits() bool { return s.ceiling().idc == phoneLevel }

// Check returns an error if no level of H.264 can hold the stream.
func (s Stream) Check() error {
	if min(s.Width, s.Height, s.Scale, s.FPS) < 1 {
		return fmt.Errorf("cannot encode %dx%d frames at scale %d and %d fps; each must be at least 1", s.Width, s.Height, s.Scale, s.FPS)
	}
	if s.ceiling().idc == 0 {
		return fmt.Errorf("%dx%d at scale %d and %d fps is more than H.264 can hold; use a smaller --scale or --fps", s.Width, s.Height, s.Scale, s.FPS)
	}
	return nil
}

// level returns the lowest level that holds the stream, with frames of these sizes.
func (s Stream) level(sizes []uint32) int {
	for _, l := range levels {
		if l.holds(s) && l.carries(s, sizes) {
			return l.idc
		}
	}
	return levels[len(levels)-1].idc
}
