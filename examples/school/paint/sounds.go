package main

import (
	"encoding/binary"

	"github.com/retake-engine/retake/fmath"
)

const sampleRate = 16000

func (out files) sounds() {
	out["jump.wav"] = tone(0.16, func(t float64) float64 { return fmath.Lerp(330, 760, t) })
	out["oops.wav"] = tone(0.5, func(t float64) float64 { return fmath.Lerp(420, 110, t) + fmath.Mul(25, fmath.Sin(50*t)) })
	out["star.wav"] = tone(0.3, func(t float64) float64 { return []float64{988, 1319, 1319, 1319}[fmath.Floor(4*t)] })
	out["bell.wav"] = tone(0.9, func(t float64) float64 { return []float64{784, 988, 1175, 1568}[min(fmath.Floor(9*t), 3)] })
}

// tone returns a mono WAV file of a soft note that dies away. Its pitch in hertz follows the time, from 0 to 1.
func tone(seconds float64, pitch func(t float64) float64) []byte {
	const peak, attackSamples = 7000, 40
	count := fmath.Round(seconds * sampleRate)
	le := binary.LittleEndian
	b := append(le.AppendUint32([]byte("RIFF"), uint32(36+2*count)), "WAVEfmt "...)
	for _, word := range []uint32{16, 1<<16 | 1, sampleRate, 2 * sampleRate, 16<<16 | 2} {
		b = le.AppendUint32(b, word)
	}
	b = le.AppendUint32(append(b, "data"...), uint32(2*count))
	phase := 0.0
	for i := range count {
		t := float64(i) / float64(count)
		phase += fmath.Mul(pitch(t), fmath.Tau/sampleRate)
		wave := fmath.Sin(phase) + fmath.Mul(0.25, fmath.Sin(3*phase))
		b = le.AppendUint16(b, uint16(fmath.Round(wave*peak*(1-t)*min(float64(i)/attackSamples, 1))))
	}
	return b
}
