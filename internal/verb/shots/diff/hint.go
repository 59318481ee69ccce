package diff

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"slices"
)

const (
	maxStudied = 1 << 18 // changed pixels; of more, an even sample is studied
	maxTried   = 1024    // of those, how many each offset is tried on
	nearMove   = 8       // pixels; every offset up to this is tried
	farMoves   = 16      // and so many longer ones, which the colours suggest
	faint      = 4       // levels; a difference this small is one of colour, whatever its shape
	slight     = 24      // levels; one this small is too, if the edges stay
)

// Hint is a guess at what happened. Its Kind is "size", "alpha", "moved",
// "colours", "missing", "added" or "order", or empty when none fits.
type Hint struct {
	Kind string `json:"kind"`
	Text string `json:"text"`
	// Shift is the dx and dy of a "moved".
	Shift [2]int `json:"shift,omitzero"`
}

// change is what the hints are drawn from.
type change struct {
	pair
	Result
	at       []image.Point
	was, now palette // of the changed pixels
	swaps    map[[2]pixel]int
}

// palette says how often each colour occurs, and within which rectangle.
type palette map[pixel]occurrence

type occurrence struct {
	count int
	box   image.Rectangle
}

func (p palette) add(c pixel, at image.Point) {
	o := p[c]
	p[c] = occurrence{o.count + 1, o.box.Union(image.Rect(at.X, at.Y, at.X+1, at.Y+1))}
}

func (p palette) commonest() pixel {
	return slices.MaxFunc(slices.Sorted(maps.Keys(p)), func(a, b pixel) int { return p[a].count - p[b].count })
}

func (p pair) hint(r Result) Hint {
	if a, b := p.want.Size(), p.got.Size(); a != b {
		return Hint{Kind: "size", Text: fmt.Sprintf("the size changed from %dx%d to %dx%d", a.X, a.Y, b.X, b.Y)}
	}
	c := change{pair: p, Result: r, was: palette{}, now: palette{}, swaps: map[[2]pixel]int{}}
	seen, every := 0, 1+r.Pixels/maxStudied
	for at := range points(r.Box.Rect()) {
		if !p.changed(at) {
			continue
		}
		if seen++; seen%every == 0 {
			a, b := p.want.at(at), p.got.at(at)
			c.at = append(c.at, at)
			c.was.add(a, at)
			c.now.add(b, at)
			c.swaps[[2]pixel{a, b}]++
		}
	}
	if d, ok := c.move(); ok {
		return Hint{Kind: "moved", Text: fmt.Sprintf("moved by %d,%d", d.X, d.Y), Shift: [2]int{d.X, d.Y}}
	}
	e := c.edges()
	switch {
	case c.onlyAlpha():
		return Hint{Kind: "alpha", Text: "alpha only"}
	case c.onlyColours(e):
		return Hint{Kind: "colours", Text: "colours only" + c.mainSwap()}
	case e.rimNow*4 < e.rimWas:
		return Hint{Kind: "missing", Text: "something is missing"}
	case e.rimWas*4 < e.rimNow:
		return Hint{Kind: "added", Text: "something is new"}
	case c.reordered(e):
		return Hint{Kind: "order", Text: "what was behind is in front; are two layers swapped?"}
	}
	return Hint{}
}

// move finds the offset that best explains the change, both as pixels that
// arrived and as pixels that left.
func (c change) move() (best image.Point, found bool) {
	// What moves keeps its colours. Without this test, the last of a row of
	// hearts going missing would look like the row moving left.
	kept := 0
	for colour, o := range c.was {
		kept += min(o.count, c.now[colour].count)
	}
	if kept*3 < len(c.at) {
		return best, false
	}
	var sample []image.Point
	for i := 0; i < len(c.at); i += 1 + len(c.at)/maxTried {
		sample = append(sample, c.at[i])
	}
	bestScore, n := 0, len(sample)
	for _, d := range c.offsets() {
		arrived, left, telling := 0, 0, 0
		for _, at := range sample {
			a, aTells := c.cameFrom(c.want, c.got, at, d)
			l, lTells := c.cameFrom(c.got, c.want, at, d.Mul(-1))
			arrived, left, telling = arrived+count(a), left+count(l), telling+count(aTells || lTells)
		}
		// Soft edges blend with what is behind them, so not all pixels fit. A longer move must fit clearly better.
		if min(arrived, left)*4 >= n && telling*2 >= n && arrived+left > bestScore+n/8 {
			best, bestScore = d, arrived+left
		}
	}
	return best, bestScore > 0
}

// cameFrom reports whether a pixel of after is the one that lay d earlier in
// before, and whether that tells anything: plain background fits any offset.
func (c change) cameFrom(before, after Picture, at, d image.Point) (fits, tells bool) {
	from, opposite, colour := at.Sub(d), at.Add(d), after.at(at)
	fits = before.has(from) && before.at(from) == colour
	return fits, fits && (c.changed(from) || before.has(opposite) && before.at(opposite) != colour)
}

// offsets returns the moves worth trying, shortest first.
func (c change) offsets() []image.Point {
	shorter := func(a, b image.Point) int {
		return cmp.Or(a.X*a.X+a.Y*a.Y-b.X*b.X-b.Y*b.Y, a.Y-b.Y, a.X-b.X)
	}
	votes := map[image.Point]int{}
	for colour, o := range c.was {
		if now, ok := c.now[colour]; ok {
			d := now.box.Min.Sub(o.box.Min)
			votes[d]++
			// A plain shape that moves along one axis changes two strips, as thick as the move.
			votes[image.Pt(cmp.Compare(d.X, 0)*o.box.Dx(), cmp.Compare(d.Y, 0)*o.box.Dy())]++
		}
	}
	far := slices.SortedFunc(maps.Keys(votes), func(a, b image.Point) int { return cmp.Or(votes[b]-votes[a], shorter(a, b)) })
	all := slices.AppendSeq(far[:min(len(far), farMoves)], points(image.Rect(-nearMove, -nearMove, nearMove+1, nearMove+1)))
	slices.SortFunc(all, shorter)
	return all
}

// edges counts the pairs of neighbours that include a changed pixel. The rim is
// the pairs whose other pixel did not change.
type edges struct {
	kept, lost, gained      int // pairs of two colours: in both pictures, only in want, only in got
	rim, rimLost, rimGained int
	rimWas, rimNow          int64 // the sum of the steps across the rim
}

func (c change) edges() (e edges) {
	for _, at := range c.at {
		for _, d := range [...]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
			next := at.Add(d)
			if !c.want.has(next) {
				continue
			}
			was, _ := distance(c.want.at(at), c.want.at(next))
			now, _ := distance(c.got.at(at), c.got.at(next))
			lost, gained := count(was > 0 && now == 0), count(was == 0 && now > 0)
			e.kept, e.lost, e.gained = e.kept+count(was > 0 && now > 0), e.lost+lost, e.gained+gained
			if !c.changed(next) {
				e.rim, e.rimLost, e.rimGained = e.rim+1, e.rimLost+lost, e.rimGained+gained
				e.rimWas, e.rimNow = e.rimWas+int64(was), e.rimNow+int64(now)
			}
		}
	}
	return e
}

func (c change) onlyAlpha() bool {
	for swap := range c.swaps {
		if swap[0]>>16 != swap[1]>>16 || swap[0] == 0 || swap[1] == 0 {
			return false
		}
	}
	return true
}

func (c change) onlyColours(e edges) bool {
	sameEdges := (e.lost+e.gained)*9 <= e.kept
	repainted := len(c.swaps) == len(c.was) && len(c.was)*4 <= len(c.at) // each of a few colours became one other
	return c.Largest <= faint || sameEdges && (c.Largest <= slight || repainted)
}

// mainSwap names the change of colour that most of the pixels share, if there is one.
func (c change) mainSwap() string {
	was, now := c.was.commonest(), c.now.commonest()
	if c.swaps[[2]pixel{was, now}]*2 <= len(c.at) || was.String() == now.String() {
		return ""
	}
	return fmt.Sprintf(": %v became %v", was, now)
}

// reordered recognises an overlap that passed from one thing to another: part
// of its rim stopped being an edge, and another part became one. A thing that
// grew or shrank looks the same, but it trades pixels with the background,
// whose colours are those on the picture's border, and any that fills a quarter of it.
func (c change) reordered(e edges) bool {
	if min(e.rimLost, e.rimGained)*6 < e.rim || e.rim == 0 {
		return false
	}
	whole, background := c.whole(), map[pixel]bool{}
	areas := map[pixel]int{} // of every other row and column
	for at := range points(whole) {
		if !at.In(whole.Inset(1)) {
			background[c.want.at(at)] = true
		} else if (at.X|at.Y)&1 == 0 {
			areas[c.want.at(at)] += 4
		}
	}
	for colour, area := range areas {
		background[colour] = background[colour] || area*4 >= whole.Dx()*whole.Dy()
	}
	traded := 0
	for _, at := range c.at {
		traded += count(background[c.want.at(at)] || background[c.got.at(at)])
	}
	return traded*10 < len(c.at)
}

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}
