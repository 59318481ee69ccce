package gobscript

import (
	"image"
	"math"
	"slices"
	"strconv"
	"strings"
)

// The bits of a frame in "sprLIMB FRAME".
const (
	blockMask    = 0xff
	paletteShift = 10
	flipXBit     = 1 << 14
	flipYBit     = 1 << 15
)

func (s *scanner) anim() Statement {
	a := &Anim{Ref: s.ref("anim", maxNumber)}
	if s.accept("=") {
		if s.seesRef("anim") {
			a.Like = new(s.ref("anim", maxNumber))
		} else {
			s.slot(a)
		}
		s.animOptions(a)
		return a
	}
	if !s.sees("{") {
		a.Page = s.hex("a page", math.MaxUint8)
	}
	s.block(func() { s.animOp(a) })
	if !slices.ContainsFunc(a.Ops, func(op AnimOp) bool { _, ok := op.(*Show); return ok }) {
		s.fail(a.Pos, "%s shows nothing; give it a picture, as in: spr0 0", a.Text)
	}
	return a
}

// block reads "{ item… }".
func (s *scanner) block(item func()) {
	at := s.here()
	s.expect("{")
	for !s.accept("}") {
		if s.atEnd() || s.seesState() || s.seesRef("anim") || s.peekWord() == "end" {
			s.fail(at, "this { lacks its closing }")
			return
		}
		item()
	}
}

func (s *scanner) slot(a *Anim) {
	s.expect("spr")
	s.expect(":")
	switch {
	case s.seesQuote():
		a.Slot = s.quoted("a tag")
	case s.seesNumber():
		a.Slot = strconv.Itoa(s.number("a slot", 0, maxNumber))
	default:
		a.Slot = s.word()
	}
	if a.Slot == "" {
		s.expected("a slot's number or a tag's name")
	}
}

func (s *scanner) animOptions(a *Anim) {
	for {
		switch {
		case s.acceptWord("flip"):
			a.Flip = true
		case s.acceptWord("once"):
			a.Once, a.Loop = true, false
		case s.acceptWord("loop"):
			a.Once, a.Loop = false, true
		case s.acceptWord("bbox"):
			a.Solid = s.bbox()
		default:
			return
		}
	}
}

func (s *scanner) bbox() image.Rectangle {
	corner := s.pair("an offset", -MaxReach, MaxReach)
	s.accept(",")
	return image.Rectangle{Max: s.pair("the box's size", 1, MaxReach)}.Add(corner)
}

func (s *scanner) animOp(a *Anim) {
	at, word := s.here(), s.peekWord()
	switch {
	case len(a.Ops) == maxOps:
		s.fail(at, "%s is over the limit of %d instructions", a.Text, maxOps)
	case s.acceptWord("bbox"):
		a.Solid = s.bbox()
	case a.Loop || a.Once:
		s.expected("} after loop or done")
	case s.acceptWord("loop"):
		a.Loop = true
	case s.acceptWord("done"):
		a.Once = true
	case s.acceptWord("delay"):
		a.Ops = append(a.Ops, &Delay{at, s.number("a delay", 0, maxDelay) + 1})
	case s.acceptWord("move"):
		a.Ops = append(a.Ops, &Move{at, s.pair("a step", -MaxStep, MaxStep)})
	case s.seesRef("spr") || word == "spra" || word == "sprb":
		a.Ops = append(a.Ops, s.show(at))
	default:
		s.unknown("instruction", word, []string{"spr0", "delay", "move", "bbox", "loop", "done"})
	}
}

func (s *scanner) show(at Pos) *Show {
	op := &Show{Pos: at}
	if s.expect("spr"); s.seesNumber() {
		op.Limb = s.number("a limb", 0, MaxLimbs-1)
	} else {
		op.Limb = s.hex("a limb", MaxLimbs-1)
	}
	if op.Shown = !s.acceptWord("off"); !op.Shown {
		return op
	}
	frame := s.hex("a frame", math.MaxUint16)
	op.Block, op.Palette = frame&blockMask, frame>>paletteShift%Palettes
	op.FlipX, op.FlipY = frame&flipXBit != 0, frame&flipYBit != 0
	if s.acceptWord("at") {
		op.Offset = s.pair("an offset", -MaxReach, MaxReach)
	}
	return op
}

func (s *scanner) stateOrTransition() Statement {
	name := s.stateRef()
	if s.accept(":") {
		state := &State{Ref: name, Anim: s.ref("anim", maxNumber)}
		if s.sees("{") {
			s.block(func() { s.stateItem(state) })
		}
		return state
	}
	t := &Transition{Ref: name, Last: s.rangeEnd(name.Number, maxNumber)}
	if !s.accept("->") {
		s.expected(`":anim0" to define a state, or "->" for a transition`)
	}
	switch at := s.here(); {
	case s.acceptWord("nil"):
		t.To = Ref{at, Nil, "nil"}
	case s.acceptWord("self"):
		t.To = Ref{at, Self, "self"}
	case s.seesState():
		t.To = s.stateRef()
	default:
		s.unknown("state", s.peekWord(), []string{name.Text, "self", "nil"})
	}
	if !s.acceptWord("on") {
		s.expected(`"on" and an event`)
	}
	t.OnPos, t.On = s.here(), s.event()
	s.transitionParts(t)
	return t
}

func (s *scanner) stateItem(state *State) {
	at := s.here()
	switch {
	case s.acceptWord("selfmove"):
		state.SelfMove = true
	case s.acceptWord("palette"):
		state.Palette = s.number("a palette", 0, Palettes-1)
	case s.acceptWord("using"):
		using := Using{Pos: s.here(), Name: s.word()}
		if using.Name == "" {
			s.expected("a controller's name")
		}
		if open := s.here(); s.accept("(") {
			using.Args = strings.TrimSpace(s.enclosed(open, ")"))
		}
		if state.Using = append(state.Using, using); len(state.Using) > MaxControllers {
			s.fail(at, "%s is over the limit of %d controllers", state.Text, MaxControllers)
		}
	case s.sees("test") || s.sees("area"):
		box := s.box()
		if slices.ContainsFunc(state.Boxes, func(b Box) bool { return b.Event() == box.Event() }) {
			s.fail(at, "%s already has %s %d; give this one another number", state.Text, box.Kind(), box.Number)
		}
		state.Boxes = append(state.Boxes, box)
	default:
		s.unknown("word", s.peekWord(), []string{"using", "selfmove", "test", "area", "palette"})
	}
}

func (s *scanner) box() Box {
	box := Box{Test: s.sees("test")}
	s.accept(box.Kind())
	box.Number = s.number("the box's number", 0, MaxBoxes-1)
	at := s.here()
	corner := s.point(MaxReach)
	s.expect("-")
	if box.Rect = (image.Rectangle{Min: corner, Max: s.point(MaxReach)}).Canon(); box.Rect.Empty() {
		s.fail(at, "the box %v has no area; its second corner lies just outside it", box.Rect)
	}
	box.Mask = uint16(s.hex("a mask", math.MaxUint16))
	return box
}

func (s *scanner) event() Event {
	switch {
	case s.acceptWord("fail"):
		return Fail
	case s.acceptWord("done"):
		return Done
	case s.seesRef("event"):
		return Report + Event(s.ref("event", MaxControllers-1).Number)
	case s.seesRef("hit"):
		return Hit + Event(s.ref("hit", MaxBoxes-1).Number)
	case s.seesRef("found"):
		return Found + Event(s.ref("found", MaxBoxes-1).Number)
	}
	s.unknown("event", s.peekWord(), []string{"fail", "done", "event0", "hit0", "found0"})
	return Fail
}

func (s *scanner) transitionParts(t *Transition) {
	if at := s.here(); s.accept("[") {
		var left int
		if t.Predicate, left = s.expression(at, "]"); left == 0 {
			s.fail(at, "the predicate leaves nothing on the stack to test; write [t] for one that always holds")
		}
	}
	if s.sees("(") {
		t.Action = s.action()
	}
	for {
		switch {
		case t.Anim == nil && s.accept(":"):
			t.Anim = new(s.ref("anim", maxNumber))
		case t.Sound == nil && s.acceptWord("sound"):
			if t.Sound = (&Sound{Pos: s.here(), IsFile: s.seesQuote()}); t.Sound.IsFile {
				t.Sound.Name = s.path()
			} else {
				t.Sound.Name = s.word()
			}
		case s.acceptWord("create"):
			if t.Creates = append(t.Creates, s.create()); len(t.Creates) > maxCreates {
				s.fail(t.Pos, "this transition is over the limit of %d gobs to create", maxCreates)
			}
		case s.acceptWord("win"):
			t.Win = true
		case s.acceptWord("lose"):
			t.Lose = true
		case s.sees("[") || s.sees("("):
			s.fail(s.here(), "the parts of a transition go in this order: on EVENT [predicate] (action) :anim0")
		default:
			return
		}
	}
}

func (s *scanner) create() Create {
	c := Create{State: s.stateRef()}
	if s.acceptWord("at") {
		c.Offset = s.pair("an offset", -MaxReach, MaxReach)
	}
	if s.sees("(") {
		c.Action = s.action()
	}
	return c
}
