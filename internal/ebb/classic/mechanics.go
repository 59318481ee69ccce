package classic

import (
	"math"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/world"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
	"github.com/retake-engine/retake/physics"
)

type tags struct{ wall, ball, weapon, shot, blade physics.Tag }

// mechanics implements world.Mechanics.
type mechanics struct {
	*world.Fight
	tags  tags
	shots []*shot
}

// Mechanics sets a fight up.
func Mechanics(f *world.Fight) world.Mechanics {
	w := f.Run.World()
	t := tags{w.Tag("wall"), f.BallTag, w.Tag("weapon"), w.Tag("shot"), w.Tag("blade")}
	w.Collide(t.ball, t.wall)
	w.Collide(t.weapon, t.weapon)
	w.Collide(t.shot, t.wall)
	w.Collide(t.shot, t.weapon)
	w.Collide(t.blade, t.wall)
	w.Sense(t.weapon, t.ball)
	w.Sense(t.shot, t.ball)
	w.Sense(t.blade, t.ball)

	const thick = 40
	in := f.Arena.Bounds()
	out, long := in.Grow(thick).Min, in.Size().X+2*thick
	walls := w.Add(physics.BodyDef{Kind: physics.Static})
	for _, r := range []fmath.Rect{
		fmath.R(out.X, out.Y, long, thick), fmath.R(out.X, in.Max.Y, long, thick),
		fmath.R(out.X, out.Y, thick, long), fmath.R(in.Max.X, out.Y, thick, long),
	} {
		walls.AddShape(physics.ShapeDef{Geometry: physics.Box(r), Tag: t.wall})
	}
	return &mechanics{Fight: f, tags: t}
}

// Enter starts two at a quarter and three quarters of the width, and a crowd on a wider ring.
func (m *mechanics) Enter(b *world.Ball) (inward float64) {
	count, side := len(m.Match.Entrants), m.Arena.Bounds().Size().X
	ring := side / 4
	if count > 2 {
		ring = side / 3
	}
	inward = mul(fmath.Tau, float64(b.Index)/float64(count))
	b.Radius, b.At = radii[count], arena.Center().Sub(fmath.Dir(inward).Scale(ring))
	return inward
}

func (m *mechanics) Meet() {
	for _, c := range m.Run.World().Contacts() {
		if c.Begin && c.A.Valid() && c.B.Valid() { // not spent earlier in this tick
			m.touch(c)
		}
	}
}

// touch applies the rules to two shapes that have just met.
func (m *mechanics) touch(contact physics.Contact) {
	t := m.tags
	owner := func(s physics.Shape) *world.Ball { return m.Balls[s.Body().Owner()] }
	if c, ok := contact.Between(t.ball, t.wall); ok {
		owner(c.A).Bounce(arena.Touch{Point: c.Point, Normal: c.Normal.Scale(-1)}, c.Speed)
	} else if c, ok := contact.Between(t.ball, t.ball); ok {
		m.Bump(owner(c.A), owner(c.B), c.Point, c.Normal, c.Speed)
	} else if c, ok := contact.Between(t.weapon, t.weapon); ok {
		recoil(owner(c.A), c.Point, c.Normal)
		recoil(owner(c.B), c.Point, c.Normal.Scale(-1))
		m.Parry(owner(c.A).Arms[0], owner(c.B).Arms[0], c.Point)
	} else if c, ok := contact.Between(t.weapon, t.ball); ok {
		if a, victim := owner(c.A).Arms[0], owner(c.B); a.Owner.Threatens(victim) && a.StrikeWait <= 0 {
			a.StrikeWait = m.Rules.StrikeGap
			a.Weapon.Strike(victim, c.Point)
		}
	} else {
		m.touchShot(contact)
	}
}

// recoil reverses the spin if it was driving the weapon into a contact.
func recoil(b *world.Ball, point, normal fmath.Vec) {
	if into := point.Sub(b.At).Cross(normal); into != 0 {
		b.Arms[0].Turn = -math.Copysign(1, into)
	}
}

func (m *mechanics) Weigh(b *world.Blow) {
	if m.SuddenDeath() {
		b.Damage = mul(b.Damage, suddenDamage)
	}
}

func (m *mechanics) Press(ticks int) {
	every := world.Ticks(drainEvery)
	if ticks == 0 || ticks%every != 0 {
		return
	}
	step := ticks / every
	for _, b := range m.Balls {
		// Rounding the total, not each step, drains any full HP in exactly a hundred steps.
		b.HP = max(b.HP-(b.Def.HP*step/100-b.Def.HP*(step-1)/100), 0)
	}
	m.NoteHP()
}
