package physics

import (
	"math"

	"github.com/retake-engine/retake/fmath"
)

const (
	// Each row is softened by this share of its own give, so that rows which repeat each other can be solved.
	redundancy = 1e-9
	// An error up to this many pixels is left for a later step.
	jointSlop = 0.005
	// A round that corrects no more than this, in px or px/s, is the last.
	jointsSettled = 1e-5
	// A correction may move a body this many times as far as the errors that it closes.
	leverage = 4
	minReach = 1 // px; and always this far
	// A contact's row is softer, since walls may well ask what the joints cannot give.
	contactRedundancy = 1e-3
	// How often a step may mend the error in its joints.
	mendRounds = 3
)

// mechanism is joints that share dynamic bodies. Its rows are solved all at once, by
// Cholesky's method, since one at a time they would let a chain stretch under a heavy end.
type mechanism struct {
	joints []*joint // neighbours lie close together, which keeps the table narrow
	rows   []*row   // those in use in this pass

	onVelocity bool // the pass is the second
	solved     bool // the last solve changed next to nothing
	touched    bool // some contact may disturb it in this step
	factored   bool // table fits the rows that are free

	contacts []contactRow
	saved    []savedRow // by correct
	lines    []line     // of the free rows
	table    []float64  // L of LDLᵀ, line by line
}

// line is a free row's part of the table: its entries from column first up to the diagonal.
type line struct {
	*row
	first   int
	entries []float64
	inverse float64 // of D's entry; zero if nothing can move the row
	x       float64 // the right side, and then the solution
}

// begin starts a pass, once the joints have set their rows.
func (m *mechanism) begin(onVelocity bool) {
	m.rows, m.onVelocity, m.factored = m.rows[:0], onVelocity, false
	m.contacts, m.solved = m.contacts[:0], false
	for _, j := range m.joints {
		for i := range j.rows {
			if j.rows[i].used() {
				m.rows = append(m.rows, &j.rows[i])
			}
		}
	}
}

// contactRow is a contact point of one of the mechanism's bodies. The solver alone would
// see only that body's mass, and so let a heavy car drive its light wheels into the road.
type contactRow struct {
	row
	point *contactPoint
}

func (m *mechanism) addContact(c *constraint) {
	for i := range c.count {
		if p := &c.points[i]; p.active {
			x := axis{dir: c.normal, turnA: -p.armA.Cross(c.normal), turnB: p.armB.Cross(c.normal)}
			r := row{axis: x, a: c.a.body, b: c.b.body, target: -p.allowed, hi: math.Inf(1), yields: true}
			m.contacts = append(m.contacts, contactRow{r, p})
		}
	}
}

// borrowContacts takes each contact's impulse from the solver, and returnContacts hands it back.
func (m *mechanism) borrowContacts() {
	for i := range m.contacts {
		c := &m.contacts[i]
		if c.impulse = c.point.impulse.normal; c.impulse > 0 && !c.free {
			c.free, m.factored = true, false
		}
	}
}

func (m *mechanism) returnContacts() {
	for i := range m.contacts {
		m.contacts[i].point.impulse.normal = m.contacts[i].impulse
	}
}

func (m *mechanism) motions(r *row) (a, b *motion) {
	if m.onVelocity {
		return &r.a.velocity, &r.b.velocity
	}
	return &r.a.travel, &r.b.travel
}

// lack returns how far the row's axis falls short of its target.
func (m *mechanism) lack(r *row) float64 {
	return r.target - r.change(m.motions(r)) - fmath.Mul(r.soft, r.impulse)
}

// solve corrects the bodies' motions, and returns by how much. It frees the rows
// that pull away from their bounds, and then binds those that would cross one.
func (m *mechanism) solve() (change float64) {
	for _, r := range m.rows {
		if !r.free {
			if lack := m.lack(r); lack > settled && r.impulse < r.hi || lack < -settled && r.impulse > r.lo {
				r.free, m.factored = true, false
			}
		}
	}
	for {
		if !m.factored {
			m.factor()
		}
		change += m.substitute()
		// Going only as far as the first bound brings each round nearer, where clamping them all can go in circles.
		share := 1.0
		for i := range m.lines {
			share = min(share, m.lines[i].reach())
		}
		for i := range m.lines {
			l := &m.lines[i]
			if share < 1 && l.reach() == share {
				m.push(l.row, fmath.Clamp(l.impulse+l.x, l.lo, l.hi))
				l.free, m.factored = false, false
			} else {
				m.push(l.row, l.impulse+fmath.Mul(l.x, share))
			}
		}
		if m.factored {
			m.solved = change <= jointsSettled
			return change
		}
	}
}

// reach returns the share of x that the row's bounds allow.
func (l *line) reach() float64 {
	switch want := l.impulse + l.x; {
	case want < l.lo:
		return max((l.lo-l.impulse)/l.x, 0)
	case want > l.hi:
		return max((l.hi-l.impulse)/l.x, 0)
	}
	return 1
}

// settle solves until nothing is left to correct.
func (m *mechanism) settle() {
	for range solverRounds {
		if m.solve(); m.solved {
			return
		}
	}
}

// softenings are the shares of their own give by which correct softens the rows, each added to the last.
var softenings = [...]float64{1e-6, 1e-4, 1e-2, 1}

// correct settles small errors in the travel. Joints that are pulled straight, or that cannot all hold,
// would fling their bodies far for a little gain; so it softens the rows until the move fits the errors.
func (m *mechanism) correct() {
	reach := 0.0
	m.saved = m.saved[:0]
	for _, r := range m.rows {
		if lack := m.lack(r); r.free || lack > 0 && r.impulse < r.hi || lack < 0 && r.impulse > r.lo {
			reach += fmath.Mul(math.Abs(lack), leverage*r.pixels())
		}
		m.saved = append(m.saved, savedRow{r.a.travel, r.b.travel, r.impulse, r.free})
	}
	for _, share := range softenings {
		if m.settle(); m.moved() <= reach+minReach {
			return
		}
		for i, r := range m.rows {
			was, more := &m.saved[i], fmath.Mul(share, r.coupling(r))
			r.a.travel, r.b.travel, r.impulse, r.free = was.a, was.b, was.impulse, was.free
			r.soft, r.target = r.soft+more, r.target+fmath.Mul(more, r.impulse)
		}
		m.factored = false
	}
	m.settle()
}

// savedRow is a row's state, and the travel of its bodies, before a correction.
type savedRow struct {
	a, b    motion
	impulse float64
	free    bool
}

// moved returns the most that a body has moved since it was saved.
func (m *mechanism) moved() (most float64) {
	for i, r := range m.rows {
		was := &m.saved[i]
		most = max(most, r.a.travel.from(was.a), r.b.travel.from(was.b))
	}
	return most
}

// from returns how far a small body's rim gets from where another travel would take it.
func (m motion) from(other motion) float64 {
	const rim = 8 // px
	return m.linear.Sub(other.linear).Len() + fmath.Mul(math.Abs(m.angular-other.angular), rim)
}

// idle reports whether a further round would change nothing.
func (m *mechanism) idle() bool { return m.solved && !m.touched }

func (m *mechanism) push(r *row, impulse float64) {
	a, b := m.motions(r)
	r.apply(a, b, impulse-r.impulse)
	r.impulse = impulse
}

// factor lays out the table for the free rows, and fills it. A line reaches back to the first that shares a dynamic body with it.
func (m *mechanism) factor() {
	m.lines, m.factored = m.lines[:0], true
	for _, r := range m.rows {
		r.a.firstLine, r.b.firstLine = math.MaxInt32, math.MaxInt32
	}
	size := 0
	for _, r := range m.rows {
		if !r.free {
			continue
		}
		first := len(m.lines)
		for _, b := range [2]*body{r.a, r.b} {
			if b.kind == Dynamic {
				b.firstLine = min(b.firstLine, int32(len(m.lines)))
				first = min(first, int(b.firstLine))
			}
		}
		size += len(m.lines) - first
		m.lines = append(m.lines, line{row: r, first: first})
	}
	m.table = resized(m.table, size)
	room := m.table
	for i := range m.lines {
		l := &m.lines[i]
		l.entries, room = room[:i-l.first], room[i-l.first:]
		m.eliminate(l)
	}
}

func (m *mechanism) eliminate(l *line) {
	for k := range l.entries {
		above := &m.lines[l.first+k]
		sum := l.coupling(above.row)
		for column := max(l.first, above.first); column < l.first+k; column++ {
			sum -= fmath.Mul(l.entries[column-l.first], above.entries[column-above.first])
		}
		l.entries[k] = sum
	}
	give := l.coupling(l.row)
	pivot := give + l.soft
	for k, entry := range l.entries {
		l.entries[k] = fmath.Mul(entry, m.lines[l.first+k].inverse)
		pivot -= fmath.Mul(entry, l.entries[k])
	}
	if l.yields {
		pivot += fmath.Mul(contactRedundancy, give)
	}
	if give > 0 {
		l.inverse = 1 / (max(pivot, 0) + fmath.Mul(redundancy, give))
	}
}

// substitute sets each line's x to the impulse that it needs, and returns the sum of what they lack.
func (m *mechanism) substitute() (total float64) {
	for i := range m.lines {
		l := &m.lines[i]
		if l.x = m.lack(l.row); l.inverse > 0 {
			total += math.Abs(l.x)
		}
		for k, entry := range l.entries {
			l.x -= fmath.Mul(entry, m.lines[l.first+k].x)
		}
	}
	for i := range m.lines {
		m.lines[i].x = fmath.Mul(m.lines[i].x, m.lines[i].inverse)
	}
	for i := len(m.lines) - 1; i >= 0; i-- {
		l := &m.lines[i]
		for k, entry := range l.entries {
			m.lines[l.first+k].x -= fmath.Mul(entry, l.x)
		}
	}
	return total
}
