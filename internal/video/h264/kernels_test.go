package h264

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

// kernelSet is what both portable and kernels offer.
type kernelSet interface {
	takeBlocks(luma *lumaBlock, chroma *chromaBlock, fromLuma, fromChroma plane)
	blockBins(kind *blockKind, dst *[maxBins]bin, r *residual, masks *[16]uint16, b *blockSet) int
	probePixels(p *probe, src *pixelBlock, ref plane, from vector, moves []vector)
	probeLuma(p *probe, src *lumaBlock, ref plane, from vector, moves []vector)
	encodeBins(c *arithmeticCoder, bins []bin)
	quantize(q *quantizer, r *residual, src []byte, prediction plane)
	reconstruct(q *quantizer, r *residual, dst, prediction plane)
	codeIntra4(s *steps, prices *modePrices, levels *[64]int16, src []byte, around plane, hasTopRight bool) (slot int, mask uint16, cost int)
	convertRows(dst, old *picture, left, top int, upper, lower, marks []byte)
	repeatPixels(dst, src []byte, times int)
	distance(src []byte, ref plane) int
	copyRows(dst, src plane, width, rows int)
	predictLuma(dst *[intraModes]lumaBlock, src *lumaBlock, e *edge) distances
	predictChroma(dst *[intraModes]chromaBlock, src *chromaBlock, e *edge) distances
	halfAcross(dst *lumaBlock, window plane)
	halfDown(dst *lumaBlock, window plane)
	halfBoth(dst *lumaBlock, window plane)
	average(dst, src *lumaBlock, a, b plane) int
	blendChroma(dst *chromaBlock, window plane, right, down int)
	convert(dst *sampleBlock, src *pixelBlock)
	equalBlocks(a, b plane, n int) int
	changedPixels(block *pixelBlock, old plane) uint32
	findPair(places *searchWindow, p, q plane, a, b uint32)
	closestLuma(src *sampleBlock, window plane) (dx, dy int)
	quantizeLone(s *steps, levels *[16]int16, src *sampleBlock, ref plane) (blocks uint32, cost int)
	addLone(s *steps, levels *[16]int16, dst, ref plane)
	quantizeFlat(s *steps, f *flatIntra, src *sampleBlock, above, left, mean uint32)
	decodeFlat(s *steps, levels *[16]int16, prediction *flatLuma, dst plane) uint16
}

// An exercise runs kernels on input made from a seed, and keeps all that they gave.
type exercise struct {
	kernelSet
	*rand.Rand
	spread int
	set    *quantizerSet
	old    plane
	got    map[string]any
}

func (e *exercise) value() byte {
	if e.spread > 256 {
		return byte(-e.IntN(2)) // the extremes alone
	}
	return byte(128 - e.spread/2 + e.IntN(e.spread))
}

// like fills rows of 16 bytes from e.old, and spoils some of them.
func (e *exercise) like(dst []byte) {
	for i, rarity := 0, 1<<e.IntN(6); i < len(dst); i++ {
		if dst[i] = e.old.at(i%16, i/16)[0]; e.IntN(rarity) == 0 {
			dst[i] = e.value()
		}
	}
}

func runKernels(k kernelSet, seed uint64) map[string]any {
	e := &exercise{kernelSet: k, Rand: rand.New(rand.NewPCG(seed, 0)), spread: 1 << (seed % 10), got: map[string]any{}}
	e.set, e.old = quantizerSets[seed/10%2][finestQP+e.IntN(blankQP-finestQP+1)](), newPlane(148, len(searchWindow{}))
	for i := range e.old.pix {
		e.old.pix[i] = e.value()
	}
	e.samples()
	e.residuals()
	e.flat()
	e.probes()
	e.bins()
	return e.got
}

func (e *exercise) samples() {
	out := newPlane(100, 16)
	e.copyRows(out.from(0, 8), e.old, 4+4*e.IntN(24), 4+4*e.IntN(2))
	first, second, marks := newPicture(2, 1), newPicture(2, 1), make([]byte, 4)
	e.convertRows(first, second, 0, 2, e.old.row(0, 128), e.old.row(1, 128), marks[:2])
	[]plane{first.lumaAt(0, 2), first.lumaAt(0, 3), first.chromaAt(0, 1)}[e.IntN(3)].pix[e.IntN(40)]++
	e.convertRows(second, first, 0, 2, e.old.row(0, 128), e.old.row(1, 128), marks[2:])
	large, pixels, times := make([]byte, 1000), 1+e.IntN(19), 1+e.IntN(2)*e.IntN(11)+e.IntN(2)
	e.repeatPixels(large, e.old.row(2, 4*pixels), times)
	e.got["copyRows"], e.got["repeatPixels"], e.got["convertRows"] = out, large[:4*pixels*times], []any{marks, second}

	var src, across, down, both, mean lumaBlock
	var chroma chromaBlock
	e.like(src[:])
	e.halfAcross(&across, e.old)
	e.halfDown(&down, e.old)
	e.halfBoth(&both, e.old)
	e.blendChroma(&chroma, e.old, e.IntN(8), e.IntN(8))
	var lumas [intraModes]lumaBlock
	var chromas [intraModes]chromaBlock
	e.got["predictLuma"] = []any{e.predictLuma(&lumas, &src, &edge{e.old, true, true}), &lumas}
	e.got["predictChroma"] = []any{e.predictChroma(&chromas, &chroma, &edge{e.old, true, true}), &chromas}
	e.got["halfAcross"], e.got["halfDown"], e.got["halfBoth"], e.got["blendChroma"] = across, down, both, chroma
	var taken lumaBlock
	var takenChroma chromaBlock
	e.takeBlocks(&taken, &takenChroma, e.old, e.old.from(5, 3))
	e.got["takeBlocks"] = []any{taken, takenChroma}
	e.got["average"] = []any{e.average(&mean, &src, e.old, down.plane()), &mean}
	e.got["distance"] = []int{e.distance(src[:], e.old), e.distance(chroma[:], plane{e.old.pix, 0})}
}

func (e *exercise) residuals() {
	var src lumaBlock
	e.like(src[:])
	for i, q := range []*quantizer{&e.set.inter, &e.set.intra16, &e.set.interChroma} {
		var r residual
		var out lumaBlock
		e.quantize(q, &r, src[:4*q.strips*mbSize], e.old)
		r.trim(e.IntN(40))
		e.reconstruct(q, &r, out.plane(), e.old)
		e.got[[]string{"inter", "intra16", "chroma"}[i]] = []any{r, out}

		t, bins := sharedBinTables(), new([maxBins]bin)
		set := blockSet{0xffff >> (8 * (i / 2)), r.blocks, e.Uint32(), e.Uint32()}
		for quarter := range 4 {
			if i == 0 && quarters(r.blocks)>>quarter&1 == 0 {
				set.written &^= 15 << (4 * quarter)
			}
		}
		n := e.blockBins([]*blockKind{&t.luma, &t.lumaAC, &t.chromaAC}[i], bins, &r, &r.masks, &set)
		if i == 1 {
			e.got["DC bins"] = slices.Clone(bins[:n])
			n = e.blockBins(&t.lumaDC, bins, &r, &[16]uint16{r.dcMask}, &blockSet{1, bit(r.dcMask != 0), 0, 1})
		}
		e.got[[]string{"inter bins", "intra16 bins", "chroma bins"}[i]] = bins[:n]
	}
	var levels [64]int16
	around := plane{slices.Clone(e.old.pix[:5*e.old.stride]), e.old.stride}
	slot, mask, cost := e.codeIntra4(&e.set.intra4.ac, &e.set.modePrices[e.IntN(intra4Modes)], &levels, src[:], around, e.IntN(2) == 0)
	e.got["codeIntra4"] = []any{slot, mask, cost, levels, around}
}

func (e *exercise) flat() {
	var pixels pixelBlock
	var bytes [64]byte
	e.like(bytes[:])
	for y := range pixels {
		pixels[y] = [rgbaRow]byte(bytes[y*rgbaRow:])
	}
	strip := plane{e.old.pix, 6 * e.old.stride}
	twin := plane{slices.Clone(strip.pix), strip.stride}
	twin.pix[e.IntN(5*strip.stride)]++
	var places searchWindow
	e.findPair(&places, e.old, e.old.from(12, 0), 0x80808080, 0x7f808080+e.Uint32N(2)<<24)
	e.got["equalBlocks"], e.got["findPair"] = e.equalBlocks(strip, twin, e.IntN(strip.stride/rgbaRow)), places
	e.got["changedPixels"] = e.changedPixels(&pixels, e.old)

	var samples, near sampleBlock
	e.convert(&samples, &pixels)
	// A block from the window itself, a little spoiled, has ties and near misses.
	for i, from := 0, e.old.from(e.IntN(nearSide), e.IntN(nearSide)); i < len(near.luma); i++ {
		near.luma[i] = int16(from.at(i%mbSide, i/mbSide)[0] ^ byte(e.IntN(8)/7))
	}
	e.got["convert"] = samples
	e.got["closestLuma"] = []vector{pixelVector(e.closestLuma(&samples, e.old.from(e.IntN(50), e.IntN(10)))), pixelVector(e.closestLuma(&near, e.old))}

	var levels [16]int16
	var intra flatIntra
	out, mode := newPlane(8, mbSide), e.IntN(fromSlope)
	blocks, cost := e.quantizeLone(&e.set.lone, &levels, &samples, e.old)
	e.addLone(&e.set.lone, &levels, out, e.old)
	e.quantizeFlat(&e.set.flatDC, &intra, &samples, uint32(load32(e.old.pix)), uint32(load32(e.old.pix[9:])), uint32(e.value()))
	mask := e.decodeFlat(&e.set.flatDC, &intra.levels[mode], &intra.predictions[mode], out.from(4, 0))
	e.got["lone"], e.got["flat"], e.got["decoded"] = []any{blocks, cost, levels}, []any{intra, mask}, out
}

func (e *exercise) probes() {
	var luma lumaBlock
	var pixels pixelBlock
	e.like(luma[:])
	for y := range pixels {
		pixels[y] = [rgbaRow]byte(luma[y*mbSize:])
	}
	for _, step := range []int{4, 16} {
		move := func() vector { return newVector(step*(e.IntN(21)-10), step*(e.IntN(21)-10)) }
		p := probe{low: newVector(-5*step, -5*step), high: newVector(8*step, 8*step)}
		p.start(move(), e.IntN(300), 5*e.old.stride+5*step/4)
		moves := []vector{move(), move(), move(), move()}
		if step == 4 {
			e.probeLuma(&p, &luma, e.old, move(), moves)
		} else {
			e.probePixels(&p, &pixels, e.old, move(), moves)
		}
		e.got[map[int]string{4: "probeLuma", 16: "probePixels"}[step]] = p
	}
}

func (e *exercise) bins() {
	var c arithmeticCoder
	c.start(&predictedContexts, e.IntN(coarsestQP))
	bins := make([]bin, 300)
	for i := range bins {
		n := e.IntN(2) * e.IntN(maxBypass+1)
		bins[i] = newBin(e.IntN(min(e.spread, endContext)), bit(e.IntN(4) == 0)) | bypass(e.Uint32N(1<<n), n)
	}
	e.encodeBins(&c, bins)
	e.encodeBins(&c, []bin{newBin(idleContext, 0) | bypass(5, 3), newBin(endContext, 1)})
	e.got["encodeBins"] = []any{c.appendTo(nil), c.bins, c.contexts}
}

func TestKernelsAgreeWithTheirTwins(t *testing.T) {
	seeds := uint64(1000)
	if testing.Short() {
		seeds = 100
	}
	fastest, inGo := &kernels{}, &portable{}
	for seed := range seeds {
		wanted := runKernels(inGo, seed)
		for name, got := range runKernels(fastest, seed) {
			if want := wanted[name]; !reflect.DeepEqual(got, want) {
				t.Fatalf("seed %d, %s: got %v, want %v", seed, name, got, want)
			}
		}
	}
}

// The portable search rules places out before it measures them.
func TestClosestLumaMissesNoPlace(t *testing.T) {
	var k portable
	for seed := range uint64(200) {
		e := &exercise{Rand: rand.New(rand.NewPCG(seed, 1)), spread: 1 << (seed % 10), old: newPlane(32, 32)}
		for i := range e.old.pix {
			e.old.pix[i] = e.value()
		}
		var src sampleBlock
		for i := range src.luma {
			src.luma[i] = int16(e.value())
		}
		lowest, want := unbeaten, vector(0)
		for place := range nearSide * nearSide {
			x, y, sum := place%nearSide, place/nearSide, 0
			for i, luma := range src.luma {
				sum += int(abs(int32(luma) - int32(e.old.at(x+i%mbSide, y+i/mbSide)[0])))
			}
			if rank := sum<<4 + nearBias(x, y); rank < lowest {
				want, lowest = pixelVector(x-nearRange, y-nearRange), rank
			}
		}
		if got := pixelVector(k.closestLuma(&src, e.old)); got != want {
			t.Fatalf("seed %d: got %v, want %v", seed, got, want)
		}
	}
}
