package physics

import (
	"math"
	"slices"
	"testing"

	"github.com/retake-engine/retake/fmath"
)

// ride runs the world, and counts the beginnings and ends of contacts.
func (w solidWorld) ride(steps int, each func()) (begun, ended int) {
	for range steps {
		w.Step(tick)
		each()
		for _, c := range w.Contacts() {
			if c.Begin {
				begun++
			} else {
				ended++
			}
		}
	}
	return begun, ended
}

func TestChainHasNoSeams(t *testing.T) {
	var points []fmath.Vec
	for i := range 100 {
		points = append(points, v(float64(i*7-50), 0))
	}
	for _, kind := range []Kind{Static, Kinematic} {
		for _, thick := range []float64{0, 2} {
			for _, side := range []float64{-1, 1} {
				for name, g := range map[string]Geometry{"ball": Circle(origin, 5), "box": square(10), "pill": Capsule(v(-5, 0), v(5, 0), 5)} {
					w := newSolidWorld(-1000 * side)
					w.put(BodyDef{Kind: kind}, Chain(thick, points...), 0.5, 0)
					b := w.put(BodyDef{Position: v(0, side*(5+thick)), Velocity: v(200, 0)}, g, 0, 0)
					worst := 0.0
					begun, ended := w.ride(300, func() { worst = max(worst, b.Velocity().Sub(v(200, 0)).Len(), math.Abs(b.Spin())) })
					if worst > 1e-3 || begun != 1 || ended != 0 {
						t.Errorf("%s on kind %d, %g thick, side %g: bumped by %g; %d beginnings, %d ends", name, kind, thick, side, worst, begun, ended)
					}
				}
			}
		}
	}
}

func TestArcIsACurve(t *testing.T) {
	const radius, gravity = 100.0, 400.0
	bowl := func(friction float64, def BodyDef, g Geometry) (solidWorld, Body) {
		w := newSolidWorld(gravity)
		w.put(BodyDef{Kind: Static}, Arc(origin, radius+12, 0, fmath.Tau, 4), 0.5, friction)
		return w, w.put(def, g, 0, friction)
	}
	for _, c := range []struct{ friction, inertia float64 }{{0, 1}, {1, 1.5}} {
		w, ball := bowl(c.friction, BodyDef{Position: fmath.Dir(math.Pi/2 - 0.4).Scale(radius - 0.02)}, Circle(origin, 10))
		want := fmath.Tau * math.Sqrt(c.inertia*radius/gravity) * (1 + 0.4*0.4/16)
		near(t, "period in a bowl", w.period(15, func() float64 { return ball.Position().X }), want, want/100)
	}
	w, ball := bowl(0, BodyDef{Position: v(0, radius-0.02), Velocity: v(600, 0)}, Circle(origin, 10))
	before := w.totalEnergy()
	begun, ended := w.ride(600, func() { near(t, "distance from the centre", ball.Position().Len(), radius, 0.2) })
	near(t, "energy after four loops", w.totalEnergy(), before, ball.Mass()*600*600/2*0.02)
	if begun != 1 || ended != 0 {
		t.Errorf("%d beginnings and %d ends round a loop", begun, ended)
	}
	w, sled := bowl(0, BodyDef{Position: fmath.Dir(0.6).Scale(radius + 4.8), Angle: 0.6}, square(10))
	highest := radius
	w.ride(240, func() {
		if sled.Position().X < 0 {
			highest = min(highest, sled.Position().Y)
		}
	})
	near(t, "how high a box slides up the far side", highest, math.Sin(0.6)*(radius+4.8), 5)

	// A ball leaves a smooth dome where it has fallen a third of the way to the centre.
	w = newSolidWorld(gravity)
	w.put(BodyDef{Kind: Static}, Arc(origin, radius-10, -math.Pi, 0, 0), 0.5, 0)
	ball = w.put(BodyDef{Position: v(0, -radius), Velocity: v(10, 0)}, Circle(origin, 10), 0, 0)
	for ball.Position().Len() < radius+0.3 && ball.Position().Y < 0 {
		w.Step(tick)
	}
	near(t, "height on leaving a dome", -ball.Position().Y, radius*0.6, radius*0.07)
}

func TestChainIsOneShape(t *testing.T) {
	w := newSolidWorld(400)
	b := w.Add(BodyDef{Kind: Static})
	first := b.AddShape(ShapeDef{Geometry: Circle(v(500, 0), 1)})
	points := []fmath.Vec{v(-50, 0), v(-50, 0), v(0, 50), v(50, 0), v(90, 0)}
	chain := b.AddShape(ShapeDef{Geometry: Chain(2, points...), Tag: w.solid})
	if got := slices.Collect(b.Shapes()); !slices.Equal(got, []Shape{first, chain}) {
		t.Errorf("the body has %d shapes", len(got))
	}
	if got, _ := chain.Outline(); len(got) != 6 || chain.Bounds() != fmath.R(-52, -2, 144, 54) {
		t.Errorf("outline %v, in %v", got, chain.Bounds())
	}
	hit, _ := w.RayCast(v(70, -9), v(70, 9))
	if found := w.Overlap(Arc(v(0, 20), 25, 0, 7, 1)); hit.Shape != chain || !slices.Equal(found, []Shape{chain}) {
		t.Errorf("queries found %v and %v", hit, found)
	}
	ball := w.put(BodyDef{Position: v(20, 0)}, Circle(origin, 5), 0, 1)
	begun, ended := w.ride(600, func() {})
	nearVec(t, "at rest in the corner", ball.Position(), v(0, 50-7*math.Sqrt2), 0.05)
	chain.Remove()
	w.Step(tick)
	if c := w.Contacts(); begun != ended+1 || len(c) != 1 || c[0].Begin || c[0].B != chain || len(w.chains.wholes)+len(w.chains.pieces) > 0 {
		t.Errorf("%d beginnings, %d ends, and then %+v", begun, ended, c)
	}
	if last := b.AddShape(ShapeDef{}); !slices.Equal(slices.Collect(b.Shapes()), []Shape{first, last}) {
		t.Error("pieces are left on the body")
	}
	hoop := w.put(BodyDef{}, Arc(origin, 50, 0, fmath.Tau, 2), 0, 0)
	near(t, "a hoop's mass", hoop.Mass(), fmath.Tau*50*2, 0.2)
	near(t, "a hoop's radius of gyration", math.Sqrt(hoop.body.invMass/hoop.body.invInertia), 50, 0.05)
}

func TestNothingCrossesAChain(t *testing.T) {
	for seed := range uint64(12) {
		w, rand := newSolidWorld(600), fmath.NewRand(seed, 0)
		var star []fmath.Vec
		for i := range 24 {
			star = append(star, fmath.Dir(float64(i)*fmath.Tau/24).Scale(rand.Range(70, 110)))
		}
		w.put(BodyDef{Kind: Static + Kind(seed%2), Spin: 1}, Chain(float64(seed%3), append(star, star[0])...), 0.6, 0.3)
		for i := range 9 {
			def := BodyDef{Position: v(float64(i%3*25-25), float64(i/3*25-25)), Velocity: v(rand.Range(-2000, 2000), rand.Range(-2000, 2000))}
			w.put(def, randomGeometry(rand, origin, 9), 0, 0.3)
		}
		w.run(360)
		for b := range w.Bodies() {
			if !(b.Position().Len() < 115) {
				t.Errorf("seed %d: a body got out to %v", seed, b.Position())
			}
		}
	}
}
