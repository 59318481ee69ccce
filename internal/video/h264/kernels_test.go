package h264

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

// kernelSet is what plain, portable and kernels all offer.
type kernelSet interface {
	convert(dst *sampleBlock, src *pixelBlock)
	equalBlocks(a, b plane, n int) int
	changedPixels(block *pixelBlock, old plane) uint32
	findPair(places *searchWindow, p, q plane, a, b uint32)
	closestLuma(src *sampleBlock, window plane) vector
	copyRows(dst, src plane, width, rows int)
	subtractLuma(levels *[16]int16, src *sampleBlock, ref plane, changed uint32) (uint32, int)
	addLuma(dst, ref plane, levels *[16]int16)
	transformLuma(r *lumaResidual, src *sampleBlock, upper, lower uint64) int
	decodeLuma(r *lumaResidual)
	quantizeChroma(r *chromaResidual, src *sampleBlock, prediction plane) int
	reconstructChroma(dst, prediction plane, r *chromaResidual)
	writeLumaLevels(w *bitWriter, r *lumaResidual)
	writeChromaLevels(w *bitWriter, r *chromaResidual, ac bool, own, left, above *acCounts)
}

// exercise runs every kernel on input made from seed, and returns all that they gave.
func exercise(k kernelSet, seed uint64) map[string]any {
	r := rand.New(rand.NewPCG(seed, 0))
	spread := 1 << (seed % 10)
	value := func() byte {
		if spread > 256 {
			return byte(-r.IntN(2)) // the extremes alone
		}
		return byte(128 - spread/2 + r.IntN(spread))
	}
	old := newPlane(148, len(searchWindow{}))
	for i := range old.pix {
		old.pix[i] = value()
	}
	var pixels pixelBlock
	for i := range 64 {
		if pixels[i/16][i%16] = old.at(i%16, i/16)[0]; r.IntN(4) == 0 {
			pixels[i/16][i%16] = value()
		}
	}
	got := map[string]any{}
	strip := plane{old.pix, 6 * old.stride}
	twin := plane{slices.Clone(strip.pix), strip.stride}
	twin.pix[r.IntN(5*strip.stride)]++
	got["equalBlocks"] = k.equalBlocks(strip, twin, r.IntN(strip.stride/rgbaRow))
	changed := k.changedPixels(&pixels, old)
	var places searchWindow
	k.findPair(&places, old, old.from(12, 0), 0x80808080, 0x7f808080+uint32(seed%2)<<24)
	out := newPlane(100, 16)
	k.copyRows(out.from(0, 8), old, 4+4*r.IntN(24), 4+4*r.IntN(2))
	got["changedPixels"], got["findPair"], got["planes"] = changed, places, out

	var samples sampleBlock
	var levels [16]int16
	k.convert(&samples, &pixels)
	nonzero, cost := k.subtractLuma(&levels, &samples, old, changed)
	k.addLuma(out.from(20, 0), old, &levels)
	got["convert"], got["subtractLuma"] = samples, []any{levels, nonzero, cost}

	got["closestLuma"] = k.closestLuma(&samples, old.from(r.IntN(50), r.IntN(10)))
	// A block from the window itself, a little spoiled, has ties and near misses.
	var near sampleBlock
	for i, from := 0, old.from(r.IntN(nearSide), r.IntN(nearSide)); i < len(near.luma); i++ {
		near.luma[i] = int16(from.at(i%mbSide, i/mbSide)[0] ^ byte(r.IntN(8)/7))
	}
	got["closestLuma, near"] = k.closestLuma(&near, old)

	var luma lumaResidual
	var chroma chromaResidual
	got["transformLuma"] = []any{k.transformLuma(&luma, &samples, load64(old.at(0, 5)), load64(old.at(0, 6))), &luma}
	k.decodeLuma(&luma)
	got["quantizeChroma"] = []any{k.quantizeChroma(&chroma, &samples, old), &chroma}
	k.reconstructChroma(out, old, &chroma)

	var w bitWriter
	var own, left acCounts
	above := absentState().counts
	for i := range 8 {
		left[i/4][i%4] = uint8(r.IntN(16))
	}
	if seed%3 > 0 {
		above = left
	}
	w.reset()
	w.fixed(1, 1+r.IntN(8))
	k.writeLumaLevels(&w, &luma)
	k.writeChromaLevels(&w, &chroma, seed%7 > 0, &own, &left, &above)
	got["levels"] = []any{w.finish(), own}
	return got
}

func TestKernelsAgreeWithTheirTwins(t *testing.T) {
	fastest, inGo, reference := newKernels(), newPortable(), plain{newPortable()}
	seeds := uint64(1000)
	if testing.Short() {
		seeds = 100
	}
	for seed := range seeds {
		wanted := exercise(&reference, seed)
		for _, k := range []kernelSet{&fastest, &inGo} {
			for name, got := range exercise(k, seed) {
				if want := wanted[name]; !reflect.DeepEqual(got, want) {
					t.Fatalf("seed %d, %T, %s: got %v, want %v", seed, k, name, got, want)
				}
			}
		}
	}
}

// The table of runs packs each entry into 32 bits, and is built by a short cut.
func TestRunsAgreeWithTheStandardsLoop(t *testing.T) {
	table, tables := parseCodes(runsBefore), sharedCodeTables()
	for mask := range uint32(1 << 16) {
		var runs []int // of zeros after each level
		zeros := 0
		for i := range 16 {
			if mask>>i&1 != 0 {
				runs = append(runs, 0)
			} else if len(runs) > 0 {
				runs[len(runs)-1]++
				zeros++
			}
		}
		var want code
		for i := 0; i < len(runs)-1 && zeros > 0; i++ {
			want = want.then(table[min(zeros, 7)-1][runs[i]])
			zeros -= runs[i]
		}
		if got := tables.runCodes(mask); got != want {
			t.Fatalf("mask %016b: got %x, want %x", mask, got, want)
		}
	}
}

func TestStartCodesAreEscaped(t *testing.T) {
	got := appendEscaped(nil, []byte{9, 0, 0, 0, 0, 0, 1, 0, 0, 4, 0, 0, 3, 0, 128})
	if want := []byte{9, 0, 0, 3, 0, 0, 3, 0, 1, 0, 0, 4, 0, 0, 3, 3, 0, 128}; !bytes.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
