package gobscript

import "math"

const (
	tileSets   = 4
	lastColor  = Palettes*PaletteColors - 1
	cycleDelay = 8 // frames, if the script does not say
)

func (s *scanner) importStates(at Pos) Statement {
	s.expect("state")
	s.accept("s")
	first := s.number("a state's number", 0, maxNumber)
	return &Import{at, first, s.rangeEnd(first, maxNumber)}
}

func (s *scanner) gob() Statement {
	name := s.ref("gob", MaxGobs-1)
	switch {
	case s.accept(":="):
		return &Init{name, s.action()}
	case s.accept(".palette"):
		s.accept("=")
		return &Swap{name, s.number("a palette", 0, Palettes-1)}
	case !s.accept(":") && !s.accept("="):
		s.expected(`":state0 (x, y)", ":= (expression)" or ".palette = N"`)
	}
	g := &Gob{Ref: name, State: s.stateRef(), Position: s.point(maxCoordinate)}
	g.Hero = s.acceptWord("h") || s.acceptWord("hero")
	g.Evil = !g.Hero && (s.acceptWord("e") || s.acceptWord("evil"))
	return g
}

func (s *scanner) sprites(at Pos) Statement {
	load := &Sprites{Pos: at, Path: s.path(), Set: 1}
	if s.accept(":") {
		load.Set = s.number("a tile set", 0, tileSets-1)
	}
	return load
}

func (s *scanner) showMap(at Pos, background int) Statement {
	m := &Map{Pos: at, Background: background}
	if s.accept("="); background == 1 && s.accept("bg0.map") {
		m.Plane = 1
	} else {
		m.Path = s.path()
	}
	if s.accept(":") {
		m.Plane = s.number("a plane", 0, math.MaxUint8)
	}
	if s.seesNumber() {
		m.Scroll = s.pair("a coordinate", -maxCoordinate, maxCoordinate)
	}
	return m
}

func (s *scanner) setColor(at Pos, sprites bool) Statement {
	return &Color{at, sprites, s.number("a colour's index", 0, lastColor), s.color()}
}

func (s *scanner) cycle(at Pos, sprites bool) Statement {
	c := &Cycle{Pos: at, Sprites: sprites, Frames: cycleDelay}
	if s.accept("(") {
		s.colorList(func() { c.Colors = append(c.Colors, s.color()) })
	} else {
		first := s.number("a colour's index", 1, lastColor)
		for i, last := first, s.rangeEnd(first, first|(PaletteColors-1)); i <= last; i++ {
			c.Indexes = append(c.Indexes, i)
		}
	}
	if len(c.Colors)+len(c.Indexes) < 2 {
		s.fail(at, "a cycle needs at least two colours, as in: cycle 16..19 every 8")
	}
	if s.acceptWord("every") {
		c.Frames = s.number("a number of frames", 1, maxDelay)
	}
	return c
}

func (s *scanner) recolor(at Pos) Statement {
	r := &Recolor{Pos: at, Palette: s.number("a palette", 1, Palettes-1)}
	s.expect("(")
	s.colorList(func() {
		r.From = append(r.From, s.color())
		s.expect("->")
		r.To = append(r.To, s.color())
	})
	return r
}

// colorList reads items up to a ")". It looks for that with care, as an item may start with "#".
func (s *scanner) colorList(item func()) {
	for count := 0; s.err == nil; count++ {
		s.take(span(s.rest, func(r rune) bool { return r <= ' ' || r == ',' }))
		if s.rest != "" && s.rest[0] == ')' {
			s.take(1)
			return
		}
		if count == PaletteColors {
			s.fail(s.here(), "the list is over the limit of %d colours", PaletteColors)
		}
		item()
	}
}
