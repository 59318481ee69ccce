package physics

// Tag says what kind of thing a shape is, and so what it touches. It belongs to
// the World that made it. A shape with the zero Tag touches nothing.
type Tag int32

// rule is what happens when shapes with two given tags meet.
type rule uint8

const (
	ignore rule = iota
	collide
	sense
)

type tagInfo struct {
	name string
	// partners holds the bit of each tag that this one is paired with.
	partners uint64
}

// bit serves as a quick filter. Tags 64 apart share one, so World.rule has the last word.
func (t Tag) bit() uint64 { return 1 << (uint32(t) % 64) }

// Tag returns the tag with the given name, making it on first use.
func (w *World) Tag(name string) Tag {
	for i := 1; i < len(w.tags); i++ {
		if w.tags[i].name == name {
			return Tag(i)
		}
	}
	w.tags = append(w.tags, tagInfo{name: name})
	w.rules = append(w.rules, make([]rule, len(w.tags))...)
	return Tag(len(w.tags) - 1)
}

// Collide makes shapes tagged a and shapes tagged b solid to each other, where
// at least one of the two bodies is [Dynamic]. It replaces an earlier Sense.
func (w *World) Collide(a, b Tag) { w.setRule(a, b, collide) }

// Sense makes shapes tagged a and shapes tagged b report their contacts but pass
// through each other. It replaces an earlier Collide.
func (w *World) Sense(a, b Tag) { w.setRule(a, b, sense) }

func (w *World) setRule(a, b Tag, r rule) {
	if !w.knows(a) || !w.knows(b) {
		return
	}
	*w.rule(a, b) = r
	w.broad.movingStale, w.broad.staticStale = true, true
	w.sleep.wakeAll()
	w.senses = w.senses || r == sense
	w.tags[a].partners |= b.bit()
	w.tags[b].partners |= a.bit()
}

func (w *World) knows(t Tag) bool { return t > 0 && int(t) < len(w.tags) }

// rule finds a pair's entry in the lower triangle of the table of all pairs.
func (w *World) rule(a, b Tag) *rule {
	row, column := int(max(a, b)), int(min(a, b))
	return &w.rules[row*(row+1)/2+column]
}
