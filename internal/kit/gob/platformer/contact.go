package platformer

import (
	"cmp"
	"image"
	"iter"
	"slices"

	"github.com/retake-engine/retake/internal/format/gobscript"
)

const (
	cellShift = 5 // the grid's cells are 32 pixels a side
	// maxBoxCells is how many cells a box may cover before it is cheaper to try it against every other.
	maxBoxCells = 64
	// maxTouches is how many contacts one gob notices in a frame.
	maxTouches = 256
	// otherBits is the part of a touch's key that holds the other gob's number. Its event is above.
	otherBits = 32
)

// touch is a contact between one of a gob's boxes and another gob. It raises
// its event in every frame until a transition takes it, and is then spent until the two part.
type touch struct {
	key   uint64
	spent bool
}

func (t touch) event() gobscript.Event { return gobscript.Event(t.key >> otherBits) }

// boxes yields the gob's tests and areas, in the level's coordinates. The state's own replace the animation's.
func (g *Gob) boxes() iter.Seq[gobscript.Box] {
	return func(yield func(gobscript.Box) bool) {
		if g.leaving {
			return
		}
		var seen events
		for i, list := range [...][]gobscript.Box{g.state.Boxes, g.pose().Boxes} {
			for _, box := range list {
				if seen&only(box.Event()) != 0 {
					continue
				}
				seen |= only(box.Event())
				corner := g.at
				if edited, ok := g.stage.boxEdits[boxKey{g.state, box.Event()}]; ok {
					box = edited
				} else if i > 0 {
					corner = g.canvas()
				}
				if box.Rect = box.Rect.Add(corner); !yield(box) {
					return
				}
			}
		}
	}
}

// collide finds the tests that meet areas, and lets each gob take one transition for them.
func (s *Stage) collide() {
	s.contacts.reset()
	for _, g := range s.gobs {
		if g.active() {
			for box := range g.boxes() {
				s.contacts.add(g, box)
			}
		}
	}
	s.contacts.meet(func(test, area *ownedBox) {
		test.owner.notice(test.event, area.owner)
		area.owner.notice(area.event, test.owner)
	})
	for _, g := range s.gobs {
		if len(g.touched)+len(g.touches) > 0 && g.active() {
			g.feel()
		}
	}
}

func (g *Gob) notice(e gobscript.Event, other *Gob) {
	if len(g.touched) < maxTouches {
		g.touched = append(g.touched, uint64(e)<<otherBits|uint64(other.start.Number))
	}
}

// feel turns this frame's touches into events.
func (g *Gob) feel() {
	slices.Sort(g.touched)
	var raised events
	begins := false
	now := g.stage.spareTouches[:0]
	for _, key := range slices.Compact(g.touched) {
		t := touch{key: key}
		if i, goesOn := slices.BinarySearchFunc(g.touches, key, func(t touch, key uint64) int { return cmp.Compare(t.key, key) }); goesOn {
			t = g.touches[i]
		} else {
			begins = true
		}
		if now = append(now, t); !t.spent {
			raised |= only(t.event())
		}
	}
	g.touched, g.touches, g.stage.spareTouches = g.touched[:0], append(g.touches[:0], now...), now
	if begins {
		g.stage.run.Event("overlap", g.node)
	}
	if taken := g.react(raised); taken != nil {
		for i, t := range g.touches {
			g.touches[i].spent = t.spent || t.event() == taken.On
		}
		g.age = max(g.age, 1) // this frame shows the new animation, though its turn has passed
	}
}

type ownedBox struct {
	rect  image.Rectangle
	owner *Gob
	mask  uint16
	event gobscript.Event
}

func (b *ownedBox) meets(other *ownedBox) bool {
	return b.mask&other.mask != 0 && b.owner != other.owner && b.rect.Overlaps(other.rect)
}

// cells returns the range of grid cells that the box covers.
func (b *ownedBox) cells() image.Rectangle {
	return image.Rectangle{Min: cellOf(b.rect.Min), Max: cellOf(b.rect.Max.Sub(image.Pt(1, 1))).Add(image.Pt(1, 1))}
}

func cellOf(p image.Point) image.Point { return image.Pt(p.X>>cellShift, p.Y>>cellShift) }

// contacts finds the pairs of boxes that meet, in time that follows their
// number and not its square. It hashes the areas by grid cell, anew in each frame.
type contacts struct {
	tests, areas         []ownedBox
	testMasks, areaMasks uint16
	buckets              []bucket
	entries              []entry
	large                []*ownedBox
}

type bucket struct {
	last  int32 // an index into entries, plus one
	masks uint16
}

type entry struct {
	area     *ownedBox
	cell     image.Point
	previous int32
}

func (c *contacts) reset() {
	c.tests, c.areas, c.testMasks, c.areaMasks = c.tests[:0], c.areas[:0], 0, 0
}

func (c *contacts) add(owner *Gob, box gobscript.Box) {
	if owned := (ownedBox{box.Rect, owner, box.Mask, box.Event()}); box.Test {
		c.tests, c.testMasks = append(c.tests, owned), c.testMasks|box.Mask
	} else {
		c.areas, c.areaMasks = append(c.areas, owned), c.areaMasks|box.Mask
	}
}

func (c *contacts) bucket(cell image.Point) *bucket {
	const spreadX, spreadY = 0x9e3779b1, 0x85ebca77 // large odd numbers
	hash := uint32(cell.X)*spreadX + uint32(cell.Y)*spreadY
	return &c.buckets[uint64(hash)*uint64(len(c.buckets))>>32]
}

func (c *contacts) index() {
	const bucketsPerArea = 4
	c.buckets = append(c.buckets[:0], make([]bucket, bucketsPerArea*len(c.areas))...)
	c.entries, c.large = c.entries[:0], c.large[:0]
	for i := range c.areas {
		area := &c.areas[i]
		cells := area.cells()
		if area.mask&c.testMasks == 0 {
			continue
		} else if cells.Dx()*cells.Dy() > maxBoxCells {
			c.large = append(c.large, area)
			continue
		}
		for y := cells.Min.Y; y < cells.Max.Y; y++ {
			for x := cells.Min.X; x < cells.Max.X; x++ {
				b := c.bucket(image.Pt(x, y))
				c.entries = append(c.entries, entry{area, image.Pt(x, y), b.last})
				b.last, b.masks = int32(len(c.entries)), b.masks|area.mask
			}
		}
	}
}

// meet calls visit once for each test and area that meet.
func (c *contacts) meet(visit func(test, area *ownedBox)) {
	if c.testMasks&c.areaMasks == 0 {
		return
	}
	c.index()
	for i := range c.tests {
		test := &c.tests[i]
		if cells := test.cells(); test.mask&c.areaMasks == 0 {
			continue
		} else if cells.Dx()*cells.Dy() > maxBoxCells {
			c.meetEach(test, visit)
		} else {
			c.meetNear(test, cells, visit)
		}
	}
}

// meetEach is the slow, plain way to find what a test meets.
func (c *contacts) meetEach(test *ownedBox, visit func(test, area *ownedBox)) {
	for i := range c.areas {
		if test.meets(&c.areas[i]) {
			visit(test, &c.areas[i])
		}
	}
}

func (c *contacts) meetNear(test *ownedBox, cells image.Rectangle, visit func(test, area *ownedBox)) {
	for _, area := range c.large {
		if test.meets(area) {
			visit(test, area)
		}
	}
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			cell := image.Pt(x, y)
			b := c.bucket(cell)
			for next := b.last; next != 0 && b.masks&test.mask != 0; next = c.entries[next-1].previous {
				// Two boxes may share several cells. Only the one with the corner of their overlap counts.
				e := &c.entries[next-1]
				if e.cell == cell && test.meets(e.area) && cellOf(test.rect.Intersect(e.area.rect).Min) == cell {
					visit(test, e.area)
				}
			}
		}
	}
}
