package physics

import (
	"math"
	"testing"

	"github.com/retake-engine/retake/fmath"
)

func TestFreeFlightIsTheExactParabola(t *testing.T) {
	w := newSolidWorld(384)
	b := w.Add(BodyDef{Velocity: v(30, -200), Spin: 2})
	floating := w.Add(BodyDef{Velocity: v(5, 0), NoGravity: true})
	time := 0.0
	for i := range 300 {
		dt := tick / float64(1+i%7)
		w.Step(dt)
		time += dt
	}
	nearVec(t, "position", b.Position(), v(30*time, -200*time+192*time*time), 1e-9)
	nearVec(t, "velocity", b.Velocity(), v(30, -200+384*time), 1e-9)
	near(t, "angle", b.Angle(), 2*time, 1e-9)
	nearVec(t, "position without gravity", floating.Position(), v(5*time, 0), 1e-9)
}

func TestElasticBallKeepsItsEnergy(t *testing.T) {
	for _, bullet := range []bool{false, true} {
		w := newSolidWorld(384)
		w.room(200, 0)
		b := w.put(BodyDef{Position: v(60, 50), Velocity: v(170, -40), Bullet: bullet}, Circle(origin, 14), 1, 0)
		energy := func() float64 { return b.Velocity().Dot(b.Velocity())/2 - 384*(b.Position().Y-186) }
		want := energy()
		for i := range 12000 {
			w.Step([]float64{tick, tick / 10}[i/100%2])
		}
		near(t, "share of the energy left", energy()/want, 1, 1e-3)
	}
}

func TestBounceHeightFollowsRestitution(t *testing.T) {
	w := newSolidWorld(400)
	w.floor(0)
	b := w.put(BodyDef{Position: v(0, -110)}, Circle(origin, 10), 0.6, 0)
	for b.Velocity().Y >= 0 {
		w.Step(tick)
	}
	near(t, "impact speed", w.Contacts()[0].Speed, math.Sqrt(2*400*100), 1e-4)
	for b.Velocity().Y < 0 {
		w.Step(tick)
	}
	near(t, "height", -b.Position().Y-10, 36, 0.02)
	w.run(1200)
	nearVec(t, "resting place", b.Position(), v(0, -10), touchGap)
	nearVec(t, "resting velocity", b.Velocity(), origin, 1e-9)
}

func TestHeadOnCollision(t *testing.T) {
	for _, c := range []struct{ massA, massB, e float64 }{{1, 1, 1}, {1, 3, 1}, {5, 2, 0.5}, {1, 1, 0}, {1000, 1, 1}} {
		w := newSolidWorld(0)
		a := w.put(BodyDef{Velocity: v(300, 0), Mass: c.massA}, Circle(origin, 10), c.e, 0)
		b := w.put(BodyDef{Position: v(77, 0), Velocity: v(-100, 0), Mass: c.massB}, Circle(origin, 10), 0, 0)
		w.run(60)
		mean, total := (300*c.massA-100*c.massB)/(c.massA+c.massB), c.massA+c.massB
		nearVec(t, "first velocity", a.Velocity(), v(mean-400*c.e*c.massB/total, 0), 1e-6)
		nearVec(t, "second velocity", b.Velocity(), v(mean+400*c.e*c.massA/total, 0), 1e-6)
	}
}

func TestGlancingCollision(t *testing.T) {
	for offset, want := range map[float64]fmath.Vec{
		10:   fmath.Dir(math.Pi / 6).Scale(900 * math.Cos(math.Pi/6)),
		20.3: origin, // a near miss
	} {
		w := newSolidWorld(0)
		w.put(BodyDef{Velocity: v(900, 0)}, Circle(origin, 10), 1, 0)
		b := w.put(BodyDef{Position: v(100, offset)}, Circle(origin, 10), 1, 0)
		w.run(30)
		nearVec(t, "velocity of the struck ball", b.Velocity(), want, 1)
	}
}

func TestBlowAtTheEndOfARod(t *testing.T) {
	w := newSolidWorld(0)
	rod := w.put(BodyDef{Mass: 2}, Box(fmath.R(-2, -30, 4, 60)), 1, 0)
	ball := w.put(BodyDef{Position: v(-40, 20), Velocity: v(200, 0), Mass: 1}, Circle(origin, 3), 1, 0)
	w.run(24)
	inertia := 2 * (4*4 + 60*60) / 12.0
	j := 2 * 200 / (1 + 0.5 + 20*20/inertia)
	nearVec(t, "ball velocity", ball.Velocity(), v(200-j, 0), 1e-6)
	nearVec(t, "rod velocity", rod.Velocity(), v(j/2, 0), 1e-6)
	near(t, "rod spin", rod.Spin(), -20*j/inertia, 1e-6)
}

func TestSlidingBoxStopsWhereFrictionSays(t *testing.T) {
	w := newSolidWorld(400)
	w.floor(0.8)
	b := w.put(BodyDef{Position: v(0, -10), Velocity: v(200, 0)}, square(20), 0, 0.2)
	w.run(360)
	nearVec(t, "resting place", b.Position(), v(200*200/(2*0.4*400), -10), 0.1)
	nearVec(t, "velocity", b.Velocity(), origin, 1e-6)
}

func TestSlope(t *testing.T) {
	const g, slope = 400, 0.3
	sin, cos := math.Sincos(slope)
	for name, c := range map[string]struct {
		geometry               Geometry
		friction, acceleration float64
	}{
		"a box holds":  {square(20), 0.35, 0},
		"a box slides": {square(20), 0.2, g * (sin - 0.2*cos)},
		"a disc rolls": {Circle(origin, 10), 0.5, g * sin * 2 / 3},
	} {
		w := newSolidWorld(g)
		w.floor(c.friction).SetAngle(slope)
		start := v(0, -10).Turn(v(cos, sin))
		b := w.put(BodyDef{Position: start, Angle: slope}, c.geometry, 0, c.friction)
		w.run(240)
		nearVec(t, name, b.Position(), start.Add(v(cos, sin).Scale(c.acceleration*2)), 0.1)
	}
}

func TestStackOfTenBoxesRests(t *testing.T) {
	for _, c := range []struct{ dt, gravity, stagger float64 }{{tick, 384, 0}, {tick, 384, 1.5}, {tick, 980, 1}, {1.0 / 60, 384, 1}} {
		w := newSolidWorld(c.gravity)
		w.floor(0.6)
		starts := map[Body]fmath.Vec{}
		for i := range 10 {
			at := v(c.stagger*float64(i%3-1), float64(-10-20*i))
			starts[w.put(BodyDef{Position: at}, square(20), 0, 0.6)] = at
		}
		drift, events := 0.0, 0
		for range int(10 / c.dt) {
			w.Step(c.dt)
			events += len(w.Contacts())
			for b, start := range starts {
				drift = max(drift, b.Position().Sub(start).Len())
			}
		}
		t.Logf("%+v: drift %.3f px", c, drift)
		if drift >= 1 || events != 10 {
			t.Errorf("%+v: drift of %g px and %d events, want under 1 and 10", c, drift, events)
		}
	}
}

func TestDroppedShapesSettle(t *testing.T) {
	for name, c := range map[string]struct {
		geometry Geometry
		height   float64
	}{
		"box":     {square(20), 10},
		"capsule": {Capsule(v(-15, 0), v(15, 0), 4), 4},
		"hexagon": {regular(6, 10), 10 * math.Sqrt(3) / 2},
	} {
		w := newSolidWorld(400)
		w.floor(0.5)
		b := w.put(BodyDef{Position: v(0, -80), Angle: 0.4, Spin: 3}, c.geometry, 0.3, 0.5)
		w.run(900)
		near(t, name+" height", -b.Position().Y, c.height, touchGap)
		near(t, name+" speed", b.Velocity().Len()+math.Abs(b.Spin()), 0, 1e-6)
	}
}

func regular(corners int, radius float64) Geometry {
	var points []fmath.Vec
	for i := range corners {
		points = append(points, fmath.Dir(fmath.Tau*float64(i)/float64(corners)).Scale(radius))
	}
	return Polygon(points...)
}

func TestKinematicPlatformCarriesABox(t *testing.T) {
	w := newSolidWorld(400)
	lift := w.put(BodyDef{Kind: Kinematic, Velocity: v(20, -30)}, Box(fmath.R(-50, 0, 100, 10)), 0, 1)
	b := w.put(BodyDef{Position: v(0, -10)}, square(20), 0, 1)
	w.run(240)
	nearVec(t, "platform", lift.Position(), v(40, -60), 1e-9)
	nearVec(t, "box", b.Position(), v(40, -70), 0.2)
	nearVec(t, "box velocity", b.Velocity(), v(20, -30), 1e-6)
}

func TestOverlapIsUndoneWithoutEnergy(t *testing.T) {
	w := newSolidWorld(0)
	a, b := w.put(BodyDef{}, Circle(origin, 10), 1, 0), w.put(BodyDef{}, square(20), 1, 0)
	w.run(60)
	near(t, "distance", a.Position().Sub(b.Position()).Len(), 20, touchGap)
	near(t, "speed", a.Velocity().Len()+b.Velocity().Len(), 0, 0)
}

func TestFastBodiesDoNotTunnel(t *testing.T) {
	for _, g := range []Geometry{{}, Circle(origin, 1), square(4), Capsule(v(-5, 0), v(5, 0), 1)} {
		for _, bullet := range []bool{false, true} {
			w := newSolidWorld(0)
			w.put(BodyDef{Kind: Static}, Capsule(v(100, -1e5), v(100, 1e5), 0), 0, 0)
			b := w.put(BodyDef{Velocity: v(50000, 700), Spin: 9, Bullet: bullet}, g, 0, 0)
			for range 20 {
				if w.Step(tick); b.Position().X > 100 {
					t.Fatalf("%v (bullet: %v) passed the wall", g.points(), bullet)
				}
			}
		}
	}
}

func TestSpinningWeaponsAlwaysParry(t *testing.T) {
	// At 25 rad/s a tip moves about twice a weapon's width in each step.
	for i := range 50 {
		w := newBattle(1, 2, 20)
		w.Gravity = origin
		for j, b := range w.balls {
			b.SetPosition(v(float64(60+80*j), 100))
			b.SetVelocity(origin)
			b.SetAngle([]float64{-1 - float64(i)/200, math.Pi}[j])
			b.SetSpin([]float64{25, 0}[j])
		}
		parries := 0
		for range 8 {
			w.Step(tick)
			for _, c := range w.Contacts() {
				if _, ok := c.Between(w.weapon, w.weapon); ok && c.Begin {
					parries++
				}
			}
		}
		if parries != 1 || w.balls[0].Spin() != 25 || w.balls[1].Velocity().Y <= 0 {
			t.Fatalf("start %d: %d parries, spin %g, velocity %v", i, parries, w.balls[0].Spin(), w.balls[1].Velocity())
		}
	}
}

func TestNothingLeavesTheArena(t *testing.T) {
	seeds := uint64(60)
	if testing.Short() {
		seeds = 7
	}
	for seed := range seeds {
		w := newBattle(seed, 2+int(seed%7), []float64{40, 1}[seed%2])
		var shots [20]Body
		for i := range 2000 {
			for j, b := range w.balls {
				velocity := capped(b.Velocity())
				if i/250%2 == 1 {
					// Drive them all into one corner, to jam the weapons.
					velocity = v(0, arenaSize).Sub(b.Position()).Unit().Scale(ballSpeed)
				}
				b.SetVelocity(velocity)
				b.SetSpin(float64(25 - j%2*50))
			}
			if i%5 == 0 {
				shots[i/5%20].Remove()
				shots[i/5%20] = w.fire(w.rand.Int(len(w.balls)))
			}
			w.Step([]float64{tick, tick, tick / 8, 1e-7}[i/30%4])
			for b := range w.Bodies() {
				for s := range b.Shapes() {
					box, inside := s.Bounds(), fmath.R(0, 0, arenaSize, arenaSize).Grow(maxSink+1e-3)
					if (s.Tag() == w.ball || s.Tag() == w.shot) && (!inside.Contains(box.Min) || !inside.Contains(box.Max)) {
						t.Fatalf("seed %d, step %d: a shape is at %v", seed, i, box)
					}
				}
			}
		}
	}
}

func TestStaticBodyBeatsAKinematicPress(t *testing.T) {
	w := newSolidWorld(0)
	w.put(BodyDef{Kind: Static}, Box(fmath.R(-500, 0, 1000, 1)), 0, 0)
	w.put(BodyDef{Kind: Kinematic, Position: v(0, -60), Velocity: v(0, 200)}, Box(fmath.R(-500, 0, 1000, 30)), 0, 0)
	ball, box := w.put(BodyDef{Position: v(0, -10)}, Circle(origin, 10), 0, 0), w.put(BodyDef{Position: v(50, -10)}, square(20), 0, 0)
	for range 120 {
		w.Step(tick)
		if low := max(ball.Position().Y, box.Position().Y); low > -10+maxSink+1e-6 {
			t.Fatalf("pressed down to %g", low)
		}
	}
}

func TestElasticCrowdKeepsItsEnergy(t *testing.T) {
	w := newCrowd(100)
	energy := func() (sum float64) {
		for b := range w.Bodies() {
			sum += b.Velocity().Dot(b.Velocity())
		}
		return sum
	}
	want := energy()
	w.run(3000)
	near(t, "share of the energy left", energy()/want, 1, 1e-3)
}

func TestSeamsBetweenTilesAreSmooth(t *testing.T) {
	for _, g := range []Geometry{square(20), Circle(origin, 10), Capsule(v(0, -5), v(0, 5), 5)} {
		for i := range 40 {
			w := newSolidWorld(980)
			for x := range 100 {
				w.put(BodyDef{Kind: Static}, Box(fmath.R(float64(x*16), 0, 16, 16)), 0, 0)
			}
			def := BodyDef{Position: v(20+float64(i)/2, -60), Velocity: v(300, 0), FixedSpin: true, Bullet: i%2 == 0}
			b := w.put(def, g, float64(i%3)/4, 0)
			w.run(400)
			nearVec(t, "velocity", b.Velocity(), def.Velocity, 0.5)
		}
	}
}

func TestPyramidComesToRest(t *testing.T) {
	w := newSolidWorld(384)
	w.floor(0.5)
	var top Body
	for row := range 10 {
		for i := range 10 - row {
			top = w.put(BodyDef{Position: v(float64(2*i+row)*7.5, float64(-7-14*row))}, square(14), 0, 0.5)
		}
	}
	w.run(500)
	rest := top.Position()
	nearVec(t, "top", rest, v(67.5, -133), 0.5)
	w.run(120)
	nearVec(t, "top, a second later", top.Position(), rest, 1e-3)
}
