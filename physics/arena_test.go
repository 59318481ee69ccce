package physics

import (
	"fmt"
	"math"
	"testing"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/engine/version"
)

const minute = 60 * 120 // steps

// arena is elastic balls inside a convex outline, which holds the circle of 40 px about its origin.
type arena struct {
	solidWorld
	walls   Body
	corners []fmath.Vec
	balls   []Body
}

func ring(sides int) (corners []fmath.Vec) {
	for i := range sides {
		corners = append(corners, fmath.Dir(fmath.Tau*float64(i)/float64(sides)).Scale(100))
	}
	return corners
}

// wedge has a corner of 12 degrees, which points down.
var wedge = []fmath.Vec{v(0, 450), v(-55, -60), v(55, -60)}

func newArena(engine int, gravity float64, def BodyDef, corners []fmath.Vec, thickness float64) *arena {
	a := &arena{solidWorld: newSolidWorld(gravity), corners: corners}
	version.Pin(a.World, engine)
	a.walls = a.Add(def)
	for i, p := range corners {
		a.walls.AddShape(ShapeDef{Geometry: Capsule(p, corners[(i+1)%len(corners)], thickness/2), Tag: a.solid})
	}
	return a
}

// fill adds n balls on a spiral, clear of the middle.
func (a *arena) fill(n int, radius, speed float64, seed uint64) {
	rand := fmath.NewRand(seed, 0)
	for i := range n {
		at := fmath.Dir(2.4 * float64(i)).Scale(radius * 1.4 * math.Sqrt(float64(i+4)))
		def := BodyDef{Position: at, Velocity: fmath.Dir(rand.Range(0, fmath.Tau)).Scale(speed), Bullet: seed%4 == 3}
		def.Mass = float64(1 + i%3)
		a.balls = append(a.balls, a.put(def, Circle(origin, radius), 1, 0))
	}
}

// energy counts height from 50 px below the origin, which no arena's floor is above.
func (a *arena) energy() (sum float64) {
	for _, b := range a.balls {
		sum += (b.Velocity().Dot(b.Velocity())/2 + a.Gravity.Y*(50-b.Position().Y)) / b.body.invMass
	}
	return sum
}

// drift returns the largest share by which the energy is ever off.
func (a *arena) drift(steps int) (worst float64) {
	want := a.energy()
	for range steps {
		a.Step(tick)
		worst = max(worst, math.Abs(a.energy()/want-1))
	}
	return worst
}

// holds reports whether the centre of every ball stays inside.
func (a *arena) holds(steps int) bool {
	for range steps {
		a.Step(tick)
		for _, b := range a.balls {
			p := b.Position().Sub(a.walls.Position()).Turn(mirrored(a.walls.body.dir))
			for i, from := range a.corners {
				if !(a.corners[(i+1)%len(a.corners)].Sub(from).Cross(p.Sub(from)) > 0) {
					return false
				}
			}
		}
	}
	return true
}

func TestStillArenasKeepEnergy(t *testing.T) {
	seed := uint64(0)
	for _, corners := range [][]fmath.Vec{ring(3), ring(4), ring(6), ring(16), ring(48), ring(128), wedge} {
		for _, gravity := range []float64{0, 384} {
			for _, speed := range []float64{20, 400, 20000} {
				for _, balls := range []int{1, 8} {
					seed++
					a := newArena(2, gravity, BodyDef{Kind: []Kind{Static, Static, Kinematic}[seed%3]}, corners, 2)
					if seed%5 < 2 {
						a.put(BodyDef{Kind: Static}, Circle(origin, 3), 0, 0)
						a.put(BodyDef{Kind: Static, Position: v(-36, 10)}, square(4), 0, 0)
					}
					a.fill(balls, 5, speed, seed/2)
					if drift := a.drift(minute / 4); !(drift < 0.01) {
						t.Errorf("%d sides, gravity %g, %d balls at %g px/s: energy off by %.3g", len(corners), gravity, balls, speed, drift)
					}
				}
			}
		}
	}
}

func TestRingKeepsEnergyForTenMinutes(t *testing.T) {
	for name, c := range map[string]struct {
		gravity      float64
		at, velocity fmath.Vec
	}{
		"bouncing": {0, v(20, 10), v(380, 120)},
		"falling":  {384, v(20, 10), v(380, 120)},
		"sliding":  {384, v(0, 93.9), v(100, 0)}, // meets each side too slowly to bounce
	} {
		for engine := 1; engine <= 2; engine++ {
			a := newArena(engine, c.gravity, BodyDef{Kind: Static}, ring(128), 2)
			a.balls = append(a.balls, a.put(BodyDef{Position: c.at, Velocity: c.velocity}, Circle(origin, 5), 1, 0))
			if drift := a.drift([]int{1: minute, 2: 10 * minute}[engine]); (drift < 0.01) != (engine == 2) {
				t.Errorf("%s, engine %d: energy off by %.3g", name, engine, drift)
			}
		}
	}
}

func TestNearlyElasticBallNeverSpeedsUp(t *testing.T) {
	a := newArena(2, 0, BodyDef{Kind: Static}, ring(128), 2)
	b := a.put(BodyDef{Position: v(20, 10), Velocity: v(380, 120)}, Circle(origin, 5), 0.999, 0)
	for range minute {
		before := b.Velocity().Len()
		if a.Step(tick); b.Velocity().Len() > before*(1+1e-6) {
			t.Fatalf("%g px/s became %g", before, b.Velocity().Len())
		}
	}
}

func TestMovingArenaAddsOnlyItsOwnWork(t *testing.T) {
	drift := v(300, -70)
	a := newArena(2, 0, BodyDef{Kind: Kinematic, Velocity: drift}, ring(48), 2)
	b := a.put(BodyDef{Position: v(20, 10), Velocity: drift.Add(v(320, 240))}, Circle(origin, 5), 1, 0)
	a.run(minute)
	near(t, "speed within the arena", b.Velocity().Sub(drift).Len(), 400, 0.4)
}

func TestElasticBallStillRests(t *testing.T) {
	w := newSolidWorld(384)
	w.floor(0)
	b := w.put(BodyDef{Position: v(0, -10.01)}, Circle(origin, 10), 1, 0)
	w.run(600)
	nearVec(t, "velocity", b.Velocity(), origin, 1e-9)
}

func TestPlainBouncesAreTheSameInBothEngines(t *testing.T) {
	var ends [2][2]fmath.Vec
	for i := range ends {
		w := newSolidWorld(384)
		version.Pin(w.World, i+1)
		w.floor(0)
		w.put(BodyDef{Kind: Kinematic, Position: v(200, -20), Velocity: v(0, -5)}, square(30), 0, 0)
		a := w.put(BodyDef{Position: v(0, -90), Velocity: v(-30, 0)}, Circle(origin, 10), 1, 0)
		b := w.put(BodyDef{Position: v(200, -150)}, Circle(origin, 10), 1, 0)
		w.run(2400)
		ends[i] = [2]fmath.Vec{a.Position(), b.Position()}
	}
	if ends[0] != ends[1] {
		t.Errorf("engine 1 ends at %v, and engine 2 at %v", ends[0], ends[1])
	}
}

func TestNoBallLeavesAMovingArena(t *testing.T) {
	seed, escapes := uint64(0), 0
	for _, corners := range [][]fmath.Vec{ring(3), ring(6), ring(48), wedge} {
		for _, def := range []BodyDef{
			{Spin: 2}, {Spin: -40}, {Spin: 1000}, {Spin: maxValue},
			{Velocity: v(500, 0)}, {Velocity: v(-3e4, 1e4), Spin: 9}, {Velocity: v(maxValue, 0), Spin: 1},
		} {
			for _, speed := range []float64{400, 3e4, maxValue} {
				seed++
				def.Kind = Kinematic
				holds := func(engine int) bool {
					a := newArena(engine, 384, def, corners, float64(seed%2))
					a.fill(4, []float64{5, 5, 0.5}[seed%5%3], speed, seed)
					return a.holds(120)
				}
				if !holds(2) {
					t.Errorf("%d sides, velocity %v, spin %g: a ball at %g px/s left", len(corners), def.Velocity, def.Spin, speed)
				}
				if !holds(1) {
					escapes++
				}
			}
		}
	}
	if escapes == 0 {
		t.Error("engine 1 no longer lets a ball out")
	}
}

func TestNoBallLeavesAShrinkingArena(t *testing.T) {
	for _, sides := range []int{3, 4, 6, 24} {
		for i, speed := range []float64{400, 3e4, 1e6, maxValue} {
			for _, steps := range []int{4, 240} {
				a := newArena(2, 384, BodyDef{Kind: Static}, nil, 0)
				// Each wall is a body, which comes from 100 px to 12: too near for the balls to fit.
				inward := 88 / (float64(steps) * tick)
				normals := ring(sides)
				for _, n := range normals {
					def := BodyDef{Kind: Kinematic, Position: n, Velocity: n.Scale(-inward / 100)}
					a.put(def, Capsule(n.Perp().Scale(-2), n.Perp().Scale(2), 0.5), 0, 0)
				}
				a.fill(12, 5, speed, uint64(i))
				for step := range steps {
					a.Step(tick)
					for _, b := range a.balls {
						for _, n := range normals {
							if !(b.Position().Dot(n)/100 < 100-inward*tick*float64(step+1)) {
								t.Fatalf("%d sides in %d steps: a ball at %g px/s left in step %d", sides, steps, speed, step)
							}
						}
					}
				}
			}
		}
	}
}

// BenchmarkArena times one step of 128 elastic balls in a turning arena, in each engine.
func BenchmarkArena(b *testing.B) {
	for _, sides := range []int{6, 64} {
		for engine := 1; engine <= 2; engine++ {
			b.Run(fmt.Sprintf("%d/engine%d", sides, engine), func(b *testing.B) {
				a := newArena(engine, 0, BodyDef{Kind: Kinematic, Spin: 1}, ring(sides), 2)
				a.fill(128, 3, 200, 0)
				benchmarkWarm(b, func() { a.Step(tick) })
			})
		}
	}
}
