package physics

import (
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/engine/pause"
)

// Kind says what moves a body.
type Kind uint8

// The kinds of body.
const (
	Dynamic   Kind = iota // moved by gravity, forces, contacts and joints
	Static                // moved only by SetPosition and SetAngle
	Kinematic             // moved only by its own velocity and spin; it pushes dynamic bodies
)

// BodyDef describes a new body. The zero value is a dynamic body at rest at the origin.
type BodyDef struct {
	Kind Kind
	// Position is the origin of the body's shapes. Velocity is that of its centre of mass.
	Position, Velocity fmath.Vec
	// Angle is clockwise on screen, and Spin is its change per second.
	Angle, Spin float64
	// Mass, if zero, comes from the area and density of the shapes. If it is
	// given, the centre of mass is at Position.
	Mass float64
	// Damping and SpinDamping slow a dynamic body as air would: in t seconds its
	// velocity falls to exp(-Damping·t) of what it was, and likewise its spin.
	Damping, SpinDamping float64
	// FixedSpin keeps contacts, joints and impulses from changing Spin, which still turns the body.
	FixedSpin bool
	// NoGravity exempts the body from the world's gravity.
	NoGravity bool
	// Bullet makes the body sense everything along its path, not only where a
	// step leaves it, and end a step at the first solid thing that it hits.
	Bullet bool
	// Group, unless zero, makes the body ignore all others with the same Group.
	Group int
	// Owner is the game's own number for the body.
	Owner int
}

// Body is a handle to a rigid body. Handles can be copied and compared. One
// that is zero, or whose body was removed, does nothing and returns zeros.
type Body struct {
	body   *body
	serial uint64
}

// motion is a change of place and of angle: per second, or over one step.
type motion struct {
	linear  fmath.Vec
	angular float64
}

// at returns the motion of the point at the given offset from the centre of mass.
func (m motion) at(arm fmath.Vec) fmath.Vec { return m.linear.Add(arm.Perp().Scale(m.angular)) }

type body struct {
	world  *World
	serial uint64 // never used twice in a world; zero once removed

	position fmath.Vec
	center   fmath.Vec // of mass, in the world
	angle    float64
	dir      fmath.Vec // fmath.Dir(angle)
	velocity motion

	// Set anew in each step.
	travel    motion  // over the whole step
	flight    motion  // the velocity before any contact changed it
	stop      float64 // the share of the step after which a bullet hits something
	pushed    bool    // a contact may have changed travel
	exempt    bool    // from the energy account, which knows nothing of joints and forces
	contacts  int32   // how many constraints may push it; a joint counts as several
	mechanism int32   // the index of its mechanism, plus one

	account

	givenMass, invMass, invInertia float64
	localCenter                    fmath.Vec

	first, last *shape
	shapesMade  uint32
	moves       uint64 // how often it was placed

	kind                     Kind
	fixedSpin, falls, bullet bool
	disabled                 bool // off or paused
	off                      bool // by SetEnabled
	paused                   bool // with its node
	group, owner             int

	joints    []*joint
	firstLine int32 // of those with this body in its mechanism's table

	force                motion    // and torque, for the next step
	thrust               fmath.Vec // the acceleration that force gives in this step
	damping, spinDamping float64

	nap      *nap // nil while it is awake
	rest     rest
	restless bool   // on a group's root: some body in it is not at rest
	start    motion // the velocity as the step began, while others sleep

	node pause.Node // that it is attached to
}

// Add makes a body. It touches nothing until it is given a shape.
func (w *World) Add(def BodyDef) Body {
	w.serial++
	b := w.bodyPool.get()
	*b = body{
		world: w, serial: w.serial, kind: min(def.Kind, Kinematic),
		position: limitVec(def.Position), angle: limit(def.Angle), givenMass: limit(def.Mass),
		fixedSpin: def.FixedSpin, falls: def.Kind == Dynamic && !def.NoGravity, bullet: def.Bullet,
		group: def.Group, owner: def.Owner,
	}
	b.dir, b.stop = fmath.Dir(b.angle), 1
	if b.kind == Dynamic {
		b.damping, b.spinDamping = limit(def.Damping), limit(def.SpinDamping)
		w.damped = w.damped || b.damping > 0 || b.spinDamping > 0
	}
	b.weigh()
	w.bodies = append(w.bodies, b)
	if b.kind != Static {
		b.velocity = motion{limitVec(def.Velocity), limit(def.Spin)}
		w.moving = append(w.moving, b)
	}
	return b.handle()
}

func (b *body) handle() Body { return Body{b, b.serial} }

// place brings all that follows from position and dir up to date.
func (b *body) place() {
	b.center = b.position.Add(b.localCenter.Turn(b.dir))
	b.moves++
	for s := b.first; s != nil; s = s.next {
		s.place()
	}
	if b.kind == Static {
		b.changed()
	}
}

// changed has the broad phase list the body's shapes again.
func (b *body) changed() {
	b.wake()
	if b.kind == Static {
		b.world.broad.staticStale = true
	} else {
		b.world.broad.movingStale = true
	}
}

// push applies an impulse, at an offset from the centre of mass, to m: the body's velocity or its travel.
func (b *body) push(m *motion, impulse, arm fmath.Vec) {
	m.linear = m.linear.Add(impulse.Scale(b.invMass))
	m.angular += fmath.Mul(arm.Cross(impulse), b.invInertia)
}

func (m *motion) limit() { m.linear, m.angular = limitVec(m.linear), limit(m.angular) }

// Valid reports whether the body is still in its world.
func (b Body) Valid() bool { return b.body != nil && b.body.serial == b.serial }

// Remove takes the body, its shapes and its joints out of the world. The next step ends their contacts.
func (b Body) Remove() {
	if !b.Valid() {
		return
	}
	p, w := b.body, b.body.world
	for len(p.joints) > 0 {
		Joint{p.joints[0]}.Remove()
	}
	for s := p.first; s != nil; s = s.next {
		s.release()
	}
	p.changed()
	w.bodies = withoutBody(w.bodies, p)
	if p.kind != Static && p.nap == nil {
		w.moving = withoutBody(w.moving, p)
	}
	p.serial, p.node = 0, nil
	w.bodyPool.put(p)
}

// Kind returns what moves the body.
func (b Body) Kind() Kind {
	if !b.Valid() {
		return 0
	}
	return b.body.kind
}

// Owner returns the number given in [BodyDef].
func (b Body) Owner() int {
	if !b.Valid() {
		return 0
	}
	return b.body.owner
}

// Position returns the origin of the body's shapes.
func (b Body) Position() fmath.Vec {
	if !b.Valid() {
		return fmath.Vec{}
	}
	return b.body.position
}

// SetPosition puts the body at p without touching anything on the way.
func (b Body) SetPosition(p fmath.Vec) {
	if b.Valid() && finiteVec(p) {
		b.body.wake()
		b.body.position, b.body.surplus = limitVec(p), 0
		b.body.place()
		b.body.wake()
	}
}

// Velocity returns the velocity of the centre of mass.
func (b Body) Velocity() fmath.Vec {
	if !b.Valid() {
		return fmath.Vec{}
	}
	return b.body.velocity.linear
}

// SetVelocity sets the velocity of the centre of mass. A static body ignores it.
func (b Body) SetVelocity(v fmath.Vec) {
	if b.Valid() && b.body.kind != Static && finiteVec(v) {
		b.body.velocity.linear, b.body.surplus = limitVec(v), 0
		b.body.wakeItself()
	}
}

// Angle returns how far the body has turned. It counts whole turns too.
func (b Body) Angle() float64 {
	if !b.Valid() {
		return 0
	}
	return b.body.angle
}

// SetAngle turns the body about its Position without touching anything on the way.
func (b Body) SetAngle(angle float64) {
	if b.Valid() && finite(angle) {
		b.body.wake()
		b.body.angle = limit(angle)
		b.body.dir = fmath.Dir(b.body.angle)
		b.body.place()
		b.body.wake()
	}
}

// Spin returns the change of Angle per second.
func (b Body) Spin() float64 {
	if !b.Valid() {
		return 0
	}
	return b.body.velocity.angular
}

// SetSpin sets the change of Angle per second. A static body ignores it.
func (b Body) SetSpin(spin float64) {
	if b.Valid() && b.body.kind != Static && finite(spin) {
		b.body.velocity.angular = limit(spin)
		b.body.wakeItself()
	}
}

// Impulse changes the momentum of a dynamic body, as a blow at the world point at would.
func (b Body) Impulse(impulse, at fmath.Vec) {
	if b.Enabled() && finiteVec(impulse) && finiteVec(at) {
		p := b.body
		p.push(&p.velocity, limitVec(impulse), limitVec(at).Sub(p.center))
		p.velocity.limit()
		p.surplus = 0
		p.wakeItself()
	}
}

// Enabled reports whether the body takes part in steps.
func (b Body) Enabled() bool { return b.Valid() && !b.body.disabled }

// SetEnabled switches the body on or off. Off, it is frozen and out of all
// contacts and queries, but keeps its velocity and spin for later.
func (b Body) SetEnabled(on bool) {
	if b.Valid() {
		b.body.setState(!on, b.body.paused && !on)
	}
}
