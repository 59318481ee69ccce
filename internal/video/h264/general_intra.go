package h264

// An intraPlan codes a macroblock from its neighbours in the same frame.
type intraPlan struct {
	kind   mbKind
	chroma chromaPlan

	mode       int
	prediction plane
	whole      residual // as Intra_16x16
	buffers    [intraModes]lumaBlock

	modes  modeGrid
	blocks residual // as Intra_4x4
}

// What each kind takes beyond its levels, and beyond the modes of its blocks.
const (
	intra16Bits = 12
	intra4Bits  = 16
)

// planIntra reports whether the current macroblock can cost less than a limit as intra, and if so plans it.
// It is told how far the rival's prediction is from the luma.
func (g *generalCoder) planIntra(limit, rivalDistance int) bool {
	p, set := &g.intra, g.set
	e := edge{g.cur.lumaAt(g.x-2, g.y-1), g.y > 0, g.x > 0}
	mode, distance := g.predictLuma(&p.buffers, &g.luma, &e).closest(0)
	if 8*distance > g.effort.intraEighths*(rivalDistance+set.sadPerBit) {
		return false
	}
	p.mode, p.prediction = mode, p.buffers[mode].plane()
	g.quantize(&set.intra16, &p.whole, g.luma[:], p.prediction)
	cost := p.whole.trim(2*lumaBlocksBits) + intra16Bits*bitCost
	p.kind = intra16
	tryBlocks := e.allows(fromSlope) && min(cost, limit) > g.effort.intra4Bits*bitCost && cost*8 < limit*g.effort.intra4Eighths
	if cost >= limit && !tryBlocks {
		return false
	}

	e.plane = g.cur.chromaAt(g.x/2-1, g.y/2-1)
	limit -= g.planIntraChroma(&p.chroma, set, &g.chroma, &e)
	if tryBlocks && g.planIntra4(min(cost, limit)) {
		p.kind = intra4
		return true
	}
	return cost < limit
}

// planIntra4 codes the luma block by block, in place, unless that reaches a limit of cost.
func (g *generalCoder) planIntra4(limit int) bool {
	p := &g.intra
	g.slice.surround(&p.modes)
	topRights := uint16(0b0101_0111_0101_1111) // the blocks whose neighbour above and to the right is decoded by then
	if g.slice.x == g.slice.cols-1 {
		topRights &^= 1 << 3
	}
	around, cost := g.cur.lumaAt(g.x-1, g.y-1), intra4Bits*bitCost
	p.blocks.blocks = 0
	for n, b := range &blockOrder {
		b &= 15
		x, y, predicted := int(b&3)*4, int(b&12), p.modes.predicted(b)
		slot, mask, spent := g.codeIntra4(&g.set.intra4.ac, &g.set.modePrices[predicted], p.blocks.block(b),
			g.luma[y*mbSize+x:], around.from(x, y), topRights>>b&1 != 0)
		mode := slotModes[slot]
		p.modes[cell(b)], p.blocks.masks[b] = mode, mask
		p.blocks.blocks |= bit(mask != 0) << b
		// Give up once it is well ahead of an even share of the limit.
		if cost += spent + bitCost/2 + int(bit(mode != predicted))*7*bitCost/2; cost >= limit*min(n+8, 16)/16 {
			return false
		}
	}
	return true
}

func (g *generalCoder) writeIntra() {
	s, p := g.slice, &g.intra
	if p.kind == intra4 {
		s.openIntra4(&p.modes, p.chroma.mode, quarters(p.blocks.blocks)|p.chroma.chromaPattern())
		s.writeLuma(&s.luma, &p.blocks)
	} else {
		g.reconstruct(&g.set.intra16, &p.whole, g.cur.lumaAt(g.x, g.y), p.prediction)
		s.openIntra16(p.mode, p.chroma.mode, uint8(15*bit(p.whole.blocks != 0))|p.chroma.chromaPattern())
		s.writeLumaDC(&s.lumaDC, &p.whole)
		s.writeLuma(&s.lumaAC, &p.whole)
	}
	g.decodeChroma(g.cur.chromaAt(g.x/2, g.y/2), &p.chroma)
	s.writeChroma(&p.chroma.residual)
}
