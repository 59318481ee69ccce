package physics

// pairID names a touch by the ids of its shapes.
type pairID struct {
	a, b   uint64
	sensor bool
}

func (p pair) wholeID(sensor bool) pairID { return pairID{p.a.whole().id, p.b.whole().id, sensor} }

// chainTouches makes one contact of those that a shape has with the pieces of a chain.
type chainTouches struct {
	wholes map[pairID]wholeTouch
	pieces map[pairID]pairID // the key in wholes, for each touch of a piece
}

type wholeTouch struct {
	begin  Contact
	pieces int  // how many touch
	begun  bool // the beginning has been reported
}

// merge keeps only the first beginning and the last end among the events of each chain and shape.
func (ct *chainTouches) merge(events []Contact) []Contact {
	// Beginnings are counted first, so that going from one piece to the next ends nothing.
	for _, c := range events {
		if p := (pair{c.A.shape, c.B.shape}); c.Begin && (p.a.link != nil || p.b.link != nil) {
			id := p.wholeID(c.Sensor)
			t := ct.wholes[id]
			t.pieces++
			ct.wholes[id], ct.pieces[pairID{p.a.id, p.b.id, c.Sensor}] = t, id
		}
	}
	kept := events[:0]
	for _, c := range events {
		piece := pairID{c.A.id, c.B.id, c.Sensor}
		id, chained := ct.pieces[piece]
		if !chained || ct.count(&c, piece, id) {
			kept = append(kept, c)
		}
	}
	return kept
}

// count records a piece's event, and reports whether it stands for the whole. If so, it makes it the whole's.
func (ct *chainTouches) count(c *Contact, piece, id pairID) bool {
	t := ct.wholes[id]
	if c.Begin {
		if t.begun {
			return false
		}
		c.A, c.B = c.A.shape.whole().handle(), c.B.shape.whole().handle()
		ct.wholes[id] = wholeTouch{*c, t.pieces, true}
		return true
	}
	delete(ct.pieces, piece)
	if t.pieces--; t.pieces > 0 {
		ct.wholes[id] = t
		return false
	}
	delete(ct.wholes, id)
	*c = t.begin.ended(c.time)
	return true
}
