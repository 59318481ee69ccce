package aac

const (
	shortWindows = 8
	shortLines   = PacketFrames / shortWindows

	// maxBands is the most in one channel of a packet: eight groups of short bands.
	maxBands = shortWindows * (len(shortEdges) - 1)

	// attackStart is where in a packet's window the one before has faded out, if this one is
	// short. The attacks in the PacketFrames from there on are this packet's to deal with.
	attackStart = shortStart + shortLines

	// A block is an attack if it has attackRatio times the energy of each of the
	// attackHistory blocks before it, and is above quietEnergy, which is -70 dB.
	attackHistory = 8
	attackRatio   = 6
	quietEnergy   = shortLines * 1e-7
	// groupRatio is how far apart in energy short windows may be, and still share scale factors.
	groupRatio = 3
	// maxEnergy is a block at 60 dB over full scale.
	maxEnergy = shortLines * 1e6
)

// The standard's bands at 48 kHz, up to 19.5 kHz in a long window and 21 kHz in a short one.
var (
	longEdges = [...]int{
		0, 4, 8, 12, 16, 20, 24, 28, 32, 36, 40, 48, 56, 64, 72, 80, 88, 96, 108, 120, 132, 144, 160, 176, 196, 216,
		240, 264, 292, 320, 352, 384, 416, 448, 480, 512, 544, 576, 608, 640, 672, 704, 736, 768, 800, 832,
	}
	shortEdges = [...]int{0, 4, 8, 12, 16, 20, 28, 36, 44, 56, 68, 80, 96, 112}
)

// A sequence is the shape of a packet's window, numbered as in the stream.
type sequence int

const (
	onlyLong sequence = iota
	longStart
	eightShort
	longStop
)

// A level is the energy in a block of shortLines frames: of each channel, and
// then of each one's differences, in which a click stands out from a bass note.
type level [2 * channels]float32

func (a level) near(b level) bool {
	for i := range a {
		if max(a[i], b[i]) > groupRatio*max(min(a[i], b[i]), quietEnergy) {
			return false
		}
	}
	return true
}

// appendLevels measures a mix, and reports whether it can be encoded.
func appendLevels(levels []level, mix []float32) ([]level, bool) {
	for ; len(mix) >= channels*shortLines; mix = mix[channels*shortLines:] {
		block := (*[channels * shortLines]float32)(mix)
		var left, right, leftEdges, rightEdges float32
		lastLeft, lastRight := block[0], block[1]
		for i := range shortLines {
			l, r := block[2*i], block[2*i+1]
			left, right = left+square(l), right+square(r)
			leftEdges, rightEdges = leftEdges+square(l-lastLeft), rightEdges+square(r-lastRight)
			lastLeft, lastRight = l, r
		}
		if !(left+right < maxEnergy) {
			return nil, false
		}
		levels = append(levels, level{left, right, leftEdges, rightEdges})
	}
	return levels, true
}

func square(x float32) float32 { return float32(x * x) }

// hasAttack reports whether a sound starts sharply in the shortWindows blocks from first.
func hasAttack(levels []level, first int) bool {
	for block := first; block < first+shortWindows; block++ {
		for i, energy := range levels[block] {
			attack := energy > quietEnergy
			for back := 1; attack && back <= attackHistory; back++ {
				attack = energy > attackRatio*levels[block-back][i]
			}
			if attack {
				return true
			}
		}
	}
	return false
}

// A layout is how a packet divides time and frequency. Both channels share it.
type layout struct {
	sequence sequence
	edges    []int  // of the bands in one window
	bands    []band // group by group, as in the stream
	grouping uint32 // a bit for each short window after the first: whether it joins the one before
}

// A band is the lines that share a scale factor: one range in each window of a group.
type band struct {
	index           int // within a window
	window, windows int
	from, to        int // lines within a window
}

func (b band) size() int { return b.windows * (b.to - b.from) }

// in returns the band's lines in the nth window of its group.
func (b band) in(lines *spectrum, n int) []float32 {
	return lines[(b.window+n)*shortLines:][b.from:b.to]
}

// choose lays out the packet whose attackStart is at the first block. A long window
// would smear noise ahead of an attack, so there it takes eight short ones.
func (l *layout) choose(levels []level, first int) {
	before, after := hasAttack(levels, first-shortWindows), hasAttack(levels, first+shortWindows)
	l.bands, l.grouping = l.bands[:0], 0
	switch {
	case before && after, hasAttack(levels, first): // no long window is short at both ends
		l.sequence, l.edges = eightShort, shortEdges[:]
		l.group(levels[first:])
		return
	case before:
		l.sequence = longStop
	case after:
		l.sequence = longStart
	default:
		l.sequence = onlyLong
	}
	l.edges = longEdges[:]
	l.addGroup(0, 1)
}

func (l *layout) group(levels []level) {
	start := 0
	for window := 1; window < shortWindows; window++ {
		if l.grouping <<= 1; levels[start].near(levels[window]) {
			l.grouping |= 1
		} else {
			l.addGroup(start, window-start)
			start = window
		}
	}
	l.addGroup(start, shortWindows-start)
}

func (l *layout) addGroup(window, windows int) {
	for i, to := range l.edges[1:] {
		l.bands = append(l.bands, band{index: i, window: window, windows: windows, from: l.edges[i], to: to})
	}
}
