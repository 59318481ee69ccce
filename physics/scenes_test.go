package physics

import (
	"math"
	"testing"

	"github.com/retake-engine/retake/fmath"
)

const tick = 1.0 / 120

var (
	v      = fmath.V
	origin fmath.Vec
)

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %.9g, want %.9g ± %g", what, got, want, tolerance)
	}
}

func nearVec(t *testing.T, what string, got, want fmath.Vec, tolerance float64) {
	t.Helper()
	if !(got.Sub(want).Len() <= tolerance) {
		t.Errorf("%s = %.9g, want %.9g ± %g", what, got, want, tolerance)
	}
}

// solidWorld is a world in which everything collides.
type solidWorld struct {
	*World
	solid Tag
}

func newSolidWorld(gravity float64) solidWorld {
	w := solidWorld{World: NewWorld()}
	w.Gravity, w.solid = v(0, gravity), w.Tag("solid")
	w.Collide(w.solid, w.solid)
	return w
}

func (w solidWorld) put(def BodyDef, g Geometry, restitution, friction float64) Body {
	b := w.Add(def)
	b.AddShape(ShapeDef{Geometry: g, Tag: w.solid, Restitution: restitution, Friction: friction})
	return b
}

// floor adds ground whose top is at y = 0.
func (w solidWorld) floor(friction float64) Body {
	return w.put(BodyDef{Kind: Static}, Box(fmath.R(-5000, 0, 10000, 50)), 0, friction)
}

func (w solidWorld) run(steps int) {
	for range steps {
		w.Step(tick)
	}
}

func square(side float64) Geometry { return Box(fmath.R(-side/2, -side/2, side, side)) }

// walls returns the four sides of a square room with its top left corner at the origin.
func walls(size, thick float64) [4]fmath.Rect {
	long := size + thick + thick
	return [4]fmath.Rect{
		fmath.R(-thick, -thick, long, thick), fmath.R(-thick, size, long, thick),
		fmath.R(-thick, 0, thick, size), fmath.R(size, 0, thick, size),
	}
}

func (w solidWorld) room(size, friction float64) {
	for _, r := range walls(size, 20) {
		w.put(BodyDef{Kind: Static}, Box(r), 0, friction)
	}
}

// The numbers of a ball battle.
const (
	arenaSize    = 200
	arenaGravity = 384
	ballRadius   = 14
	ballSpeed    = 450
	weaponReach  = 45
	weaponRadius = 3
	shotRadius   = 2
	shotSpeed    = 900
)

// battle is balls with spinning weapons in a box, and the shots that they fire.
type battle struct {
	*World
	wall, ball, weapon, shot Tag
	balls                    []Body
	rand                     *fmath.Rand
}

func ballStart(i int) fmath.Vec { return v(float64(50+i%2*100), float64(100+(i/2+1)%4*45-45)) }

func newBattle(seed uint64, balls int, wallThickness float64) *battle {
	w := &battle{World: NewWorld(), rand: fmath.NewRand(seed, 0)}
	w.Gravity = v(0, arenaGravity)
	w.wall, w.ball, w.weapon, w.shot = w.Tag("wall"), w.Tag("ball"), w.Tag("weapon"), w.Tag("shot")
	w.Collide(w.ball, w.wall)
	w.Collide(w.ball, w.ball)
	w.Collide(w.weapon, w.weapon)
	w.Collide(w.shot, w.wall)
	w.Collide(w.shot, w.weapon)
	w.Sense(w.weapon, w.ball)
	w.Sense(w.shot, w.ball)
	for _, r := range walls(arenaSize, wallThickness) {
		w.Add(BodyDef{Kind: Static}).AddShape(ShapeDef{Geometry: Box(r), Tag: w.wall})
	}
	for i := range balls {
		b := w.Add(BodyDef{
			Position: ballStart(i).Sub(v(0, 10)), Velocity: w.heading(300), Spin: w.rand.Range(-8, 8),
			Mass: 1, FixedSpin: true, Group: i + 1,
		})
		b.AddShape(ShapeDef{Geometry: Circle(origin, ballRadius), Tag: w.ball, Restitution: 1})
		b.AddShape(ShapeDef{Geometry: Capsule(v(ballRadius, 0), v(weaponReach, 0), weaponRadius), Tag: w.weapon, Restitution: 1})
		w.balls = append(w.balls, b)
	}
	return w
}

func (w *battle) heading(speed float64) fmath.Vec {
	return fmath.Dir(w.rand.Range(0, fmath.Tau)).Scale(speed)
}

func (w *battle) fire(ball int) Body {
	b := w.Add(BodyDef{
		Position: w.balls[ball].Position(), Velocity: w.heading(shotSpeed),
		Mass: 0.01, FixedSpin: true, NoGravity: true, Bullet: true, Group: ball + 1,
	})
	b.AddShape(ShapeDef{Geometry: Circle(origin, shotRadius), Tag: w.shot, Restitution: 1})
	return b
}

func capped(velocity fmath.Vec) fmath.Vec {
	if n := velocity.Len(); n > ballSpeed {
		return velocity.Scale(ballSpeed / n)
	}
	return velocity
}

// newCrowd returns n bouncing discs, each with the same share of a room.
func newCrowd(n int) solidWorld {
	const spacing = 24
	w, rand := newSolidWorld(0), fmath.NewRand(1, 0)
	w.room(spacing*math.Sqrt(float64(n)), 0)
	side := int(math.Ceil(math.Sqrt(float64(n))))
	pitch := spacing * math.Sqrt(float64(n)) / float64(side)
	for i := range n {
		at := v(float64(i%side)+0.5, float64(i/side)+0.5).Scale(pitch)
		w.put(BodyDef{Position: at, Velocity: fmath.Dir(rand.Range(0, fmath.Tau)).Scale(100)}, Circle(origin, 5), 1, 0)
	}
	return w
}
