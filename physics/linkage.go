package physics

import "slices"

// linkage is all of a world's joints.
type linkage struct {
	all        []*joint    // in order of creation
	mechanisms []mechanism // of the joints that can move something
	stale      bool        // mechanisms must be listed again
	ground     *body       // stands for the world
	pose       jointPose   // room for measure
}

// works reports whether the joint takes part in steps.
func (j *joint) works() bool {
	a, b := j.a, j.b
	return (a.kind == Dynamic || b.kind == Dynamic) && !a.disabled && !b.disabled && a.nap == nil && b.nap == nil
}

// list gathers the joints into mechanisms, each in the reverse of a breadth-first order.
func (l *linkage) list() {
	l.mechanisms, l.stale = l.mechanisms[:0], false
	for _, j := range l.all {
		j.listed = !j.works()
	}
	for _, j := range l.all {
		if j.listed {
			continue
		}
		l.mechanisms = slices.Grow(l.mechanisms, 1)[:len(l.mechanisms)+1] // with its old lists, for their room
		m := &l.mechanisms[len(l.mechanisms)-1]
		m.joints, j.listed = append(m.joints[:0], j), true
		for i := 0; i < len(m.joints); i++ {
			m.addJointsOf(m.joints[i].a)
			m.addJointsOf(m.joints[i].b)
		}
		slices.Reverse(m.joints)
	}
}

func (m *mechanism) addJointsOf(b *body) {
	for _, j := range b.joints {
		if b.kind == Dynamic && !j.listed {
			m.joints, j.listed = append(m.joints, j), true
		}
	}
}

// predict bends the bodies' travel as their joints alone would, so that contacts are looked for along the right paths.
func (l *linkage) predict(dt float64) {
	if l.stale {
		l.list()
	}
	for i := range l.mechanisms {
		m := &l.mechanisms[i]
		for _, j := range m.joints {
			j.aimTravel(dt)
		}
		m.touched = false
		m.begin(false)
		m.settle()
		m.steady(dt)
		for _, j := range m.joints {
			j.bend()
		}
		m.correct()
		m.steady(dt)
		for _, j := range m.joints {
			j.feed(dt)
			for _, b := range [2]*body{j.a, j.b} {
				if b.kind == Dynamic {
					b.pushed, b.exempt, b.contacts, b.mechanism = true, true, 2, int32(i+1)
					b.travel.limit()
				}
			}
		}
	}
}

// steady solves again while the loads that it finds need more damping.
func (m *mechanism) steady(dt float64) {
	for range mendRounds {
		grown := false
		for _, j := range m.joints {
			j.weighLoad(dt)
			grown = j.steady(dt) || grown
		}
		if !grown {
			return
		}
		m.begin(false)
		m.settle()
	}
}

// addContacts gives each mechanism the contacts of its bodies, for the pass that has just begun.
func (l *linkage) addContacts(queue []*constraint) {
	for _, c := range queue {
		if i := max(c.a.body.mechanism, c.b.body.mechanism); i > 0 {
			l.mechanisms[i-1].addContact(c)
			l.mechanisms[i-1].touched = true
		}
		if i := min(c.a.body.mechanism, c.b.body.mechanism); i > 0 {
			l.mechanisms[i-1].touched = true
		}
	}
	for i := range l.mechanisms {
		m := &l.mechanisms[i]
		for k := range m.contacts {
			m.rows = append(m.rows, &m.contacts[k].row)
		}
		if !m.onVelocity && !m.idle() {
			m.borrowContacts()
			m.correct()
			m.returnContacts()
		}
	}
}

// solve corrects every mechanism once, and returns by how much.
func (l *linkage) solve() (change float64) {
	for i := range l.mechanisms {
		m := &l.mechanisms[i]
		if m.idle() {
			continue
		}
		m.borrowContacts()
		if more := m.solve(); !m.solved {
			change += more
		}
		m.returnContacts()
	}
	return change
}

// finishTravel follows the first pass. It closes what error that leaves in the joints, which
// adds no speed, and then sets them for the second pass.
func (l *linkage) finishTravel(s *solver, dt float64) {
	for i := range l.mechanisms {
		for _, j := range l.mechanisms[i].joints {
			j.endPass(dt)
		}
	}
	for range mendRounds {
		whole := true
		for i := range l.mechanisms {
			m, worst := &l.mechanisms[i], 0.0
			for _, j := range m.joints {
				worst = max(worst, j.aimMend(dt))
			}
			m.begin(false)
			m.solved = worst <= jointSlop
			whole = whole && m.solved
		}
		if whole {
			break
		}
		s.iterate(l)
	}
	for i := range l.mechanisms {
		for _, j := range l.mechanisms[i].joints {
			j.aimVelocities(dt)
		}
		l.mechanisms[i].begin(true)
	}
}
