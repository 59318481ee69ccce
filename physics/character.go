package physics

import (
	"cmp"
	"math"
	"slices"

	"github.com/retake-engine/retake/fmath"
)

// CharacterDef describes a new character.
type CharacterDef struct {
	// Position is the middle of its feet, and Size the width and height of its box.
	Position, Size fmath.Vec
	// Tag decides what it stands on, bumps into and senses.
	Tag Tag
	// Mass, if zero, is its area.
	Mass float64
	// Step is the highest ledge that it walks on to, and the deepest that it walks down without
	// falling. Zero means a quarter of its height.
	Step float64
	// Slope is the steepest floor that it stands on, in radians. Zero means 50°.
	Slope float64
}

// Character is an upright box that walks and jumps, in a world whose gravity points down. It is a dynamic
// body, so it has weight, pushes crates and is in [World.Contacts]. One that is zero, or whose body was removed, does nothing.
type Character struct{ walker *walker }

type walker struct {
	Body
	box         *shape
	step, slope float64 // slope is the tangent
	speed       float64 // that the game asks for

	floor        Shape // the piece that it stands on
	normal, foot fmath.Vec
	carry        fmath.Vec // the velocity of the last floor
	fall         float64   // its downward speed as the last step left it
}

const (
	usualSlope = 50 * math.Pi / 180
	steepest   = 85 * math.Pi / 180
)

// AddCharacter makes a character.
func (w *World) AddCharacter(def CharacterDef) Character {
	size := limitVec(def.Size)
	b := w.Add(BodyDef{Position: def.Position, Mass: def.Mass, FixedSpin: true})
	box := b.AddShape(ShapeDef{Geometry: Box(fmath.R(-size.X/2, -size.Y, size.X, size.Y)), Tag: def.Tag})
	slope := fmath.Dir(fmath.Clamp(cmp.Or(limit(def.Slope), usualSlope), 0, steepest))
	c := &walker{Body: b, box: box.shape, step: max(cmp.Or(limit(def.Step), size.Y/4), 0), slope: slope.Y / slope.X}
	w.walkers = append(w.walkers, c)
	return Character{c}
}

// Body returns the character's body, whose Position is the middle of its feet.
func (c Character) Body() Body {
	if c.walker == nil {
		return Body{}
	}
	return c.walker.Body
}

// Walk sets how fast the character goes to the right, on top of what its floor does. It holds, in the air too, until the next call.
func (c Character) Walk(speed float64) {
	if c.Body().Valid() && finite(speed) {
		c.walker.speed = limit(speed)
	}
}

// Jump sends the character up at a speed, whether or not it is on a floor.
func (c Character) Jump(speed float64) {
	if b := c.Body(); b.Valid() && finite(speed) {
		lift := 0.0
		if c.OnFloor() {
			lift = min(c.walker.carry.Y, 0)
		}
		b.SetVelocity(fmath.V(b.Velocity().X, lift-speed))
		c.walker.floor = Shape{}
	}
}

// Drop lets the character fall through the one-way floor that it stands on.
func (c Character) Drop() {
	if p := c.walker; c.OnFloor() && p.floor.shape.oneWay {
		down := fmath.V(0, fmath.Mul(oneWayDepth, 1.1)/-p.normal.Y)
		if !p.cast(fmath.Vec{}, down, func(m meeting) bool { return !m.with.oneWay }).found() {
			p.SetPosition(p.Position().Add(down))
			p.floor = Shape{}
		}
	}
}

// Floor returns what the character stood on after the last step, or the zero Shape.
func (c Character) Floor() Shape {
	if !c.Body().Valid() || !c.walker.floor.Valid() {
		return Shape{}
	}
	return c.walker.floor.shape.whole().handle()
}

// OnFloor reports whether the character has a Floor.
func (c Character) OnFloor() bool { return c.Floor().Valid() }

func (w *World) startWalkers(dt float64, gravity fmath.Vec) {
	w.walkers = slices.DeleteFunc(w.walkers, func(c *walker) bool { return !c.Valid() || c.body.first != c.box })
	for _, c := range w.walkers {
		if c.Enabled() {
			c.start(dt, gravity)
		}
	}
}

// start gives the body the velocity with which the solver is to move it.
func (c *walker) start(dt float64, gravity fmath.Vec) {
	b, v := c.body, &c.body.velocity.linear
	b.rest, b.surplus = rest{}, 0 // so it never sleeps
	if !c.floor.Enabled() || v.Y < c.fall-tiny {
		c.floor = Shape{} // or else the game has thrown it up
	}
	along := fmath.V(1, 0)
	if c.floor.Valid() {
		c.carry, along = c.floorVelocity(c.floor.shape, c.foot), c.along()
	}
	speed, path := c.speed, along.Scale(fmath.Mul(c.speed, dt))
	if wall := c.cast(fmath.Vec{}, path, c.isWall); wall.found() {
		if c.floor.Valid() && c.climb(path.X, wall) {
			speed, along = 0, c.along()
		} else if wall.normal.Y < -leastLean {
			speed = fmath.Mul(speed, wall.share) // pressing on would slide it up
		}
	}
	if !c.floor.Valid() {
		// On a slope that is too steep, it keeps the speed with which it slides off.
		if steep := c.cast(fmath.Vec{}, fmath.V(0, nearGap), c.isWall); (v.X-c.carry.X-speed)*steep.normal.X <= 0 {
			v.X = c.carry.X + speed
		}
		return
	}
	// Half of what gravity adds along a slope would go into this step's travel.
	slide := along.Scale(fmath.Mul(gravity.Dot(along), dt/2) / along.Dot(along))
	*v = c.carry.Add(along.Scale(speed)).Sub(slide)
}

// leastLean is the sine of the angle from upright at which a wall could lift what presses on it.
const leastLean = 0.01

// along returns the way along the floor that goes one pixel to the right.
func (c *walker) along() fmath.Vec { return fmath.V(1, -c.normal.X/c.normal.Y) }

func (c *walker) isFloor(m meeting) bool {
	return math.Abs(m.normal.X) <= fmath.Mul(-m.normal.Y, c.slope)+tiny
}

func (c *walker) isWall(m meeting) bool { return !c.isFloor(m) }

func (c *walker) floorVelocity(floor *shape, at fmath.Vec) fmath.Vec {
	return floor.body.velocity.at(at.Sub(floor.body.center))
}

// climb puts the character on top of the wall in its way, if that is no more than a step.
func (c *walker) climb(across float64, wall meeting) bool {
	const foothold = 0.1 // px
	across = math.Copysign(max(math.Abs(across), fmath.Mul(math.Abs(across), wall.share)+foothold), across)
	up := fmath.V(0, -c.step-touchGap)
	at := up.Scale(c.cast(fmath.Vec{}, up, nil).share)
	if c.cast(at, fmath.V(across, 0), nil).found() {
		return false
	}
	at.X = across
	floor := c.floorUnder(at, touchGap-at.Y)
	if floor.found() {
		c.standOn(floor)
	}
	return floor.found()
}

// floorUnder looks down for a floor, from so far off where the character is.
func (c *walker) floorUnder(from fmath.Vec, depth float64) meeting {
	down := fmath.V(0, depth)
	floor := c.cast(from, down, c.isFloor)
	// At the foot of a steep slope, it meets both at once.
	if floor.found() && floor.shift.Y > nearGap+from.Y && c.cast(from, down, c.isWall).shift.Y < floor.shift.Y-nearGap {
		return meeting{}
	}
	return floor
}

func (c *walker) standOn(floor meeting) {
	c.floor, c.normal, c.foot = floor.with.handle(), floor.normal, floor.point
	c.carry = c.floorVelocity(floor.with, floor.point)
	c.body.position = c.body.position.Add(floor.shift)
	c.body.place()
}

// land finds the floor after a step, and holds the character to the one that it was on.
func (c *walker) land(dt float64) {
	if !c.Enabled() {
		return
	}
	v, held, depth := &c.body.velocity.linear, c.floor.Valid(), touchGap
	if held {
		// Over a ridge it goes up one slope while the floor goes down another.
		depth += max(c.step, fmath.Mul(math.Abs(fmath.Mul(c.speed, dt)), c.slope+c.slope))
	}
	floor := c.floorUnder(fmath.Vec{}, depth)
	const leaving = 1 // px/s
	if floor.found() && (held || v.Sub(c.floorVelocity(floor.with, floor.point)).Dot(floor.normal) < leaving) {
		c.standOn(floor)
		speed := fmath.Clamp(v.X-c.carry.X, min(c.speed, 0), max(c.speed, 0))
		*v = c.carry.Add(c.along().Scale(speed))
	} else {
		c.floor = Shape{}
	}
	c.fall = v.Y
}
