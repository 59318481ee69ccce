// Package fog is the fog of war: which columns of the world an eye sees now, and
// which were ever seen.
//
// It imports lattice and solid.
package fog

import (
	"image"
	"slices"

	"github.com/retake-engine/retake/internal/kit/iso/lattice"
	"github.com/retake-engine/retake/internal/kit/iso/solid"
)

// MaxRange is the limit on how far an eye sees, in voxels.
const MaxRange = 128

// columns is a set of the columns in a rectangle.
type columns struct {
	rect image.Rectangle
	in   []bool
}

func (c *columns) reset(rect image.Rectangle) {
	n := rect.Dx() * rect.Dy()
	c.rect, c.in = rect, slices.Grow(c.in[:0], n)[:n]
	clear(c.in)
}

func (c *columns) index(x, y int) int { return (y-c.rect.Min.Y)*c.rect.Dx() + x - c.rect.Min.X }

func (c *columns) has(x, y int) bool { return image.Pt(x, y).In(c.rect) && c.in[c.index(x, y)] }

// add copies another set, which lies within this one's rectangle, and returns how many columns were new.
func (c *columns) add(other *columns) (added int) {
	width := other.rect.Dx()
	for y := range other.rect.Dy() {
		to := c.in[c.index(other.rect.Min.X, other.rect.Min.Y+y):][:width]
		for x, in := range other.in[y*width:][:width] {
			if in && !to[x] {
				to[x] = true
				added++
			}
		}
	}
	return added
}

// Sight is what one eye sees. It is worked out again only when the eye or something in its range moves.
type Sight struct {
	near        solid.Obstacles
	walls, seen columns
	rememberer  *Memory // which already holds all of seen
}

// Look finds the columns in sight of an eye. Whatever is solid at the eye's own
// height is a wall, except the body of its owner.
func (s *Sight) Look(bodies []solid.Body, eye lattice.Point, reach, owner int) {
	reach = min(reach, MaxRange)
	box := lattice.BoxAt(eye).Grow(reach + 1)
	box.Min.Z, box.Max.Z = eye.Z, eye.Z+1
	if !s.near.Gather(bodies, box, owner) {
		return
	}
	s.rememberer = nil
	rect := image.Rect(box.Min.X, box.Min.Y, box.Max.X, box.Max.Y)
	s.walls.reset(rect)
	s.seen.reset(rect)
	solid.Fill(&s.near, box, s.walls.in, true)
	from, width := s.walls.index(eye.X, eye.Y), rect.Dx()
	s.seen.in[from] = true
	around := [...]int{-width - 1, -width, -width + 1, -1, 1, width - 1, width, width + 1}
	for dy := -reach; dy <= reach; dy++ {
		for dx := -reach; dx <= reach; dx++ {
			to := from + dy*width + dx
			if dx*dx+dy*dy > reach*reach+reach || s.walls.in[to] || !s.clear(from, dx, dy) {
				continue
			}
			s.seen.in[to] = true
			// A wall shows wherever the floor before it does; rays alone would leave gaps at a glancing angle.
			for _, step := range around {
				if s.walls.in[to+step] {
					s.seen.in[to+step] = true
				}
			}
		}
	}
}

// clear walks a ray through every column that it touches, so it cannot slip between two that meet at a corner.
func (s *Sight) clear(at, dx, dy int) bool {
	walls, stepX, stepY := s.walls.in, 1, s.walls.rect.Dx()
	if dx < 0 {
		dx, stepX = -dx, -stepX
	}
	if dy < 0 {
		dy, stepY = -dy, -stepY
	}
	for left, lead := dx+dy, dx-dy; left > 0; left-- {
		switch {
		case lead > 0:
			at, lead = at+stepX, lead-2*dy
		case lead < 0:
			at, lead = at+stepY, lead+2*dx
		case walls[at+stepX] && walls[at+stepY]:
			return false
		default:
			at, lead, left = at+stepX+stepY, 2*(dx-dy), left-1
		}
		if walls[at] {
			return false
		}
	}
	return true
}

// Memory holds the columns that were ever seen.
type Memory struct {
	seen  columns
	count int
}

// Remember adds what is in sight.
func (m *Memory) Remember(s *Sight) {
	if s.rememberer == m {
		return
	}
	if !s.seen.rect.In(m.seen.rect) {
		const spare = 32 // columns, so that a walking eye seldom makes it grow
		old := m.seen
		m.seen = columns{}
		m.seen.reset(old.rect.Union(s.seen.rect.Inset(-spare)))
		m.seen.add(&old)
	}
	m.count += m.seen.add(&s.seen)
	s.rememberer = m
}

// Count returns how many columns were ever seen.
func (m *Memory) Count() int { return m.count }

// State is how much is known of a column.
type State uint8

// The states of a column.
const (
	Unexplored State = iota
	Explored
	Visible
)

// Map is the fog at one moment.
type Map struct {
	Memory *Memory
	Sights []*Sight
}

// At returns a column's state.
func (m *Map) At(x, y int) State {
	for _, s := range m.Sights {
		if s.seen.has(x, y) {
			return Visible
		}
	}
	if m.Memory.seen.has(x, y) {
		return Explored
	}
	return Unexplored
}
