package mp3

// The shapes of a long window. The third number stands for short windows.
const (
	plainShape = iota
	startShape
	shortShape
	stopShape
)

// coding says how one channel of a granule is coded.
type coding struct {
	bits      int // of its scale factors and lines
	pairLines int // how many of the lines are coded in pairs; the rest come in fours
	books     [3]int
	lastBands [3]int // of the regions in which those books are used
	plainQuad bool   // the fours use the second of their codes

	shape     int
	plainBass bool // the lowest two subbands have the plain shape, whatever the rest have
	layout    layout

	gain       int                   // in quarters of a doubling
	windowCuts [shortWindows + 1]int // taken from the gain, by window
	factorStep int                   // taken from it for each unit of a scale factor
	cutTreble  bool                  // trebleFactors are added to the scale factors

	factorSizes int // a code for their lengths in bits
	keptFactors int // from the packet's first granule: a bit for each part, from the top
}

// readSide reads a packet's codings, by granule and channel, and how many bytes before its body their data begins.
func (d *decoder) readSide() (back int, codings [2][2]coding, err error) {
	channels := len(d.channels)
	if d.lowRate {
		back = d.Bits(8)
		d.At += channels // private bits
	} else {
		back = d.Bits(9)
		d.At += 7 - 2*channels
		for ch := range channels {
			codings[1][ch].keptFactors = d.Bits(4)
		}
	}
	for granule := range d.frames / granuleFrames {
		for ch := range channels {
			if err := d.readCoding(&codings[granule][ch]); err != nil {
				return 0, codings, err
			}
		}
	}
	return back, codings, nil
}

func (d *decoder) readCoding(c *coding) error {
	const unitGain = 210
	c.bits, c.pairLines, c.gain = d.Bits(12), 2*d.Bits(9), d.Bits(8)-unitGain
	if d.lowRate {
		c.factorSizes = d.Bits(9)
	} else {
		c.factorSizes = d.Bits(4)
	}
	if switching := d.Bit() == 1; switching {
		c.shape = d.Bits(2)
		c.lastBands = [...]int{7, maxBands, maxBands}
		if c.plainBass = d.Bit() == 1; c.shape == shortShape {
			c.layout, c.keptFactors = mixed, 0
			if !c.plainBass {
				c.layout, c.lastBands[0] = short, 8
			}
		}
		c.books = [...]int{d.Bits(5), d.Bits(5), 0}
		for window := range shortWindows {
			c.windowCuts[window] = 8 * d.Bits(3)
		}
	} else {
		c.books = [...]int{d.Bits(5), d.Bits(5), d.Bits(5)}
		first := d.Bits(4)
		c.lastBands = [...]int{first, first + 1 + d.Bits(3), maxBands}
	}
	c.cutTreble = !d.lowRate && d.Bit() == 1
	c.factorStep, c.plainQuad = 2<<d.Bit(), d.Bit() == 1
	if c.pairLines > granuleFrames {
		return errDamaged
	}
	return nil
}

// parts has, for each scheme and layout, how many scale factors share each of four lengths.
var parts = [...][3][4]int{
	{{6, 5, 5, 5}, {9, 9, 6, 12}, {8, 9, 6, 12}},
	{{6, 5, 5, 5}, {9, 9, 9, 9}, {6, 9, 9, 9}},
	{{6, 5, 7, 3}, {9, 9, 12, 6}, {6, 9, 12, 6}},
	{{11, 10}, {18, 18}, {15, 18}},
	{{7, 7, 7}, {12, 12, 12}, {6, 15, 12}},
	{{6, 6, 6, 3}, {12, 9, 9, 6}, {6, 12, 9, 6}},
	{{8, 8, 5}, {15, 12, 9}, {6, 18, 9}},
}

// trebleScheme is the row of parts that also says cutTreble, which at a low rate has no bit of its own.
const trebleScheme = 3

// factorLengths unpacks a coding's factorSizes. Positions are the factors of a right channel in intensity stereo.
func factorLengths(code int, lowRate, positions bool) (scheme int, lengths [4]int) {
	if !lowRate {
		low, high := int("0000311122233344"[code]-'0'), int("0123012312312323"[code]-'0')
		return 0, [...]int{low, low, high, high}
	}
	// The codes count through one scheme after another, with a digit for each length.
	radixes := [...][4]int{1: {5, 5, 4, 4}, {5, 5, 4, 1}, {4, 3, 1, 1}, {5, 6, 6, 1}, {4, 4, 4, 1}, {4, 3, 1, 1}}
	if scheme = 1; positions {
		scheme, code = 4, code>>1
	}
	for ; ; scheme++ {
		r := radixes[scheme]
		if count := r[0] * r[1] * r[2] * r[3]; code >= count {
			code -= count
			continue
		}
		for i := 3; i >= 0; i-- {
			lengths[i], code = code%r[i], code/r[i]
		}
		return scheme, lengths
	}
}

func (d *decoder) readFactors(c *channel, positions bool) {
	scheme, lengths := factorLengths(c.factorSizes, d.lowRate, positions)
	c.cutTreble = c.cutTreble || scheme == trebleScheme
	i := 0
	for part, count := range parts[scheme][c.layout] {
		ceiling := 7
		if d.lowRate {
			ceiling = max(1<<lengths[part]-1, 1)
		}
		for end := i + count; i < end; i++ {
			if c.ceilings[i] = ceiling; c.keptFactors&(8>>part) == 0 {
				c.factors[i] = d.Bits(lengths[part])
			}
		}
	}
	clear(c.factors[i:]) // the top band has none
}
