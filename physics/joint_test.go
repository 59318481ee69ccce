package physics

import (
	"fmt"
	"math"
	"testing"

	"github.com/ByteArena/box2d"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/engine/version"
)

// ground stands for the world in a joint.
var ground Body

func (w solidWorld) ball(at fmath.Vec, radius float64) Body {
	return w.put(BodyDef{Position: at}, Circle(origin, radius), 0, 0)
}

// period returns the mean time between the upward zeros of x over so many seconds.
func (w solidWorld) period(seconds int, x func() float64) float64 {
	var zeros []float64
	for i := range seconds * 120 {
		before := x()
		w.Step(tick)
		if after := x(); before < 0 && after >= 0 {
			zeros = append(zeros, (float64(i)+before/(before-after))*tick)
		}
	}
	return (zeros[len(zeros)-1] - zeros[0]) / float64(len(zeros)-1)
}

// totalEnergy returns that of all dynamic bodies, with none from gravity at y = 0.
func (w solidWorld) totalEnergy() (sum float64) {
	for h := range w.Bodies() {
		b := h.body
		sum += h.Mass() * (b.velocity.linear.Dot(b.velocity.linear)/2 - w.Gravity.Dot(b.center))
		if b.invInertia > 0 {
			sum += h.Spin() * h.Spin() / b.invInertia / 2
		}
	}
	return sum
}

func TestPendulumPeriod(t *testing.T) {
	const length, radius, gravity = 100.0, 10.0, 400.0
	for _, swing := range []float64{0.1, 1.5} {
		// The exact period, by the arithmetic-geometric mean.
		a, g := 1.0, math.Cos(swing/2)
		for range 8 {
			a, g = (a+g)/2, math.Sqrt(a*g)
		}
		at := fmath.Dir(math.Pi/2 - swing).Scale(length)
		for name, c := range map[string]struct {
			join   func(w solidWorld, bob Body)
			length float64
		}{
			"rod":   {func(w solidWorld, bob Body) { w.Rod(ground, bob, origin, at) }, length},
			"rope":  {func(w solidWorld, bob Body) { w.Rope(bob, ground, at, origin, length) }, length},
			"hinge": {func(w solidWorld, bob Body) { w.Hinge(ground, bob, origin) }, length + radius*radius/2/length},
		} {
			w := newSolidWorld(gravity)
			bob := w.ball(at, radius)
			c.join(w, bob)
			before, want := w.totalEnergy(), fmath.Tau*math.Sqrt(c.length/gravity)/a
			near(t, name+": period", w.period(60, func() float64 { return bob.Position().X }), want, want/1000)
			near(t, name+": energy after a minute", w.totalEnergy(), before, bob.Mass()*gravity*(length-at.Y)/200)
			near(t, name+": length", bob.Position().Len(), length, 0.01)
		}
	}
}

func TestSprings(t *testing.T) {
	for name, join := range map[string]func(w solidWorld, a, b Body) Joint{
		"spring": func(w solidWorld, a, b Body) Joint { return w.Spring(a, b, a.Position(), b.Position(), 9, 9) },
		"slider": func(w solidWorld, a, b Body) Joint { return w.Slider(a, b, v(3, 0)) },
		"hinge":  func(w solidWorld, _, b Body) Joint { return w.Hinge(ground, b, v(70, 0)) },
	} {
		for _, damping := range []float64{0, 0.1} {
			w := newSolidWorld(0)
			j := join(w, w.ball(origin, 5), w.ball(v(100, 0), 10))
			rest, omega := j.Position()+0.5, fmath.Tau
			j.SetSpring(rest, 1, damping)
			for i := 1; i <= 360; i++ {
				w.Step(tick)
				time, root := float64(i)*tick, math.Sqrt(1-damping*damping)
				want := -0.5 * math.Exp(-damping*omega*time) * (math.Cos(omega*root*time) + damping/root*math.Sin(omega*root*time))
				if i%45 == 0 {
					near(t, fmt.Sprintf("%s, damped by %g, at %g s", name, damping, time), j.Position()-rest, want, 0.005)
				}
			}
		}
	}
	w := newSolidWorld(400)
	j := w.Spring(ground, w.ball(v(0, 50), 5), origin, v(0, 50), 2, 1)
	w.run(600)
	near(t, "a hanging weight's sag", j.Position()-50, 400/(4*fmath.Tau*fmath.Tau), 1e-3)
}

func TestMotorsAndLimits(t *testing.T) {
	w := newSolidWorld(0)
	wheel := w.ball(origin, 10)
	axle, inertia := w.Hinge(ground, wheel, origin), wheel.Mass()*50
	axle.SetMotor(3, 2*inertia)
	w.run(120)
	near(t, "spin under full torque", wheel.Spin(), 2, 1e-6)
	near(t, "angle under full torque", axle.Position(), 1, 1e-6)
	w.run(120)
	near(t, "top spin", wheel.Spin(), 3, 1e-6)
	axle.SetLimits(5, -1)
	axle.SetMotor(3, math.Inf(1))
	w.run(120)
	near(t, "angle at the upper limit", axle.Position(), 5, 1e-3)
	near(t, "spin at the upper limit", wheel.Spin(), 0, 1e-3)
	axle.SetMotor(-30, 1000*inertia)
	w.run(120)
	near(t, "angle at the lower limit", axle.Position(), -1, 1e-3)

	w = newSolidWorld(400)
	car := w.put(BodyDef{Spin: 5}, square(10), 0, 0)
	rail := w.Slider(ground, car, v(4, 3))
	w.run(120)
	nearVec(t, "a second down a rail", car.Position(), v(0.8, 0.6).Scale(400*0.6/2), 1e-4)
	near(t, "angle on a rail", car.Angle(), 0, 1e-6)
	rail.SetLimits(math.Inf(-1), 150)
	w.run(60)
	near(t, "at the rail's end", rail.Position(), 150, 1e-3)
	rail.SetMotor(-50, car.Mass()*239)
	w.run(60)
	near(t, "with a motor just too weak", rail.Position(), 150, 1e-3)
	rail.SetMotor(-50, car.Mass()*2000)
	w.run(60)
	near(t, "speed with a strong one", car.Velocity().Len(), 50, 1e-6)
}

func TestRopeIsSlackUntilTaut(t *testing.T) {
	w := newSolidWorld(400)
	bob := w.ball(origin, 5)
	w.Rope(ground, bob, origin, origin, 100)
	w.run(60)
	nearVec(t, "falling", bob.Position(), v(0, 50), 1e-9)
	w.run(60)
	nearVec(t, "hanging", bob.Position(), v(0, 100), 1e-3)
	nearVec(t, "velocity", bob.Velocity(), origin, 1e-3)
}

func TestWeldedBodiesMoveAsOne(t *testing.T) {
	two, one := newSolidWorld(0), newSolidWorld(0)
	a, b := two.put(BodyDef{}, square(20), 0, 0), two.put(BodyDef{Position: v(15, 0)}, square(20), 0, 0)
	two.Weld(a, b)
	both := one.put(BodyDef{}, square(20), 0, 0)
	both.AddShape(ShapeDef{Geometry: Box(fmath.R(5, -10, 20, 20))})
	a.Impulse(v(0, 2e4), v(-10, 0))
	both.Impulse(v(0, 2e4), v(-10, 0))
	two.run(240)
	one.run(240)
	nearVec(t, "position", a.Position(), both.Position(), 0.05)
	near(t, "angle", b.Angle(), both.Angle(), 0.005)
}

// hangChain lays 30 links of 10 px out level from the origin, with an end that weighs as much as so many.
func hangChain(w solidWorld, kind string, weight float64) (joints []Joint) {
	last := ground
	for i := range 31 {
		from := v(float64(10*i), 0)
		def, g := BodyDef{Position: from.Add(v(5, 0)), Mass: 1, Group: 1}, Capsule(v(-5, 0), v(5, 0), 1)
		if i == 30 {
			def.Mass, g = weight, Circle(origin, 5)
		}
		link := w.put(def, g, 0, 0.3)
		switch kind {
		case "hinges":
			joints = append(joints, w.Hinge(last, link, from))
		case "rods":
			joints = append(joints, w.Rod(last, link, last.Position(), def.Position))
		case "ropes":
			joints = append(joints, w.Rope(last, link, last.Position(), def.Position, def.Position.Sub(last.Position()).Len()))
		}
		last = link
	}
	return joints
}

func TestHeavyChainHolds(t *testing.T) {
	for _, kind := range []string{"hinges", "rods", "ropes"} {
		for _, weight := range []float64{1, 100, 10000} {
			w := newSolidWorld(1000)
			joints := hangChain(w, kind, weight)
			length := func() (sum float64) {
				for _, j := range joints {
					a, b := j.Anchors()
					sum += b.Sub(a).Len()
				}
				return sum
			}
			start, stretch, gain := length(), 0.0, 0.0
			for range 900 {
				w.Step(tick)
				stretch, gain = max(stretch, (length()-start)/300), max(gain, w.totalEnergy()/((weight+15)*1000*300))
			}
			t.Logf("%s, end of %g: stretched by %.4f%%", kind, weight, 100*stretch)
			if !(stretch < 0.002 && gain < 0.01) {
				t.Errorf("%s, end of %g: stretched by %g, and gained %g of its energy", kind, weight, stretch, gain)
			}
		}
	}
}

func TestJointsAgreeWithBox2D(t *testing.T) {
	type bodies [3]*box2d.B2Body // the ground, and the two planks
	hinge := func(a, b *box2d.B2Body, at fmath.Vec) *box2d.B2RevoluteJointDef {
		d := box2d.MakeB2RevoluteJointDef()
		d.Initialize(a, b, metres(at))
		return &d
	}
	for name, join := range map[string]func(w solidWorld, a, b Body, peer bodies) box2d.B2JointDefInterface{
		"a double pendulum": func(w solidWorld, a, b Body, peer bodies) box2d.B2JointDefInterface {
			w.Hinge(a, b, v(60, 0))
			return hinge(peer[1], peer[2], v(60, 0))
		},
		"a knee": func(w solidWorld, a, b Body, peer bodies) box2d.B2JointDefInterface {
			w.Hinge(a, b, v(60, 0)).SetLimits(-0.3, 0.3)
			d := hinge(peer[1], peer[2], v(60, 0))
			d.EnableLimit, d.LowerAngle, d.UpperAngle = true, -0.3, 0.3
			return d
		},
		"a motor": func(w solidWorld, a, b Body, peer bodies) box2d.B2JointDefInterface {
			w.Hinge(a, b, v(60, 0)).SetMotor(2, 3*math.Pow(pixelsPerMetre, 4))
			d := hinge(peer[1], peer[2], v(60, 0))
			d.EnableMotor, d.MotorSpeed, d.MaxMotorTorque = true, 2, 3
			return d
		},
		"a weld": func(w solidWorld, a, b Body, peer bodies) box2d.B2JointDefInterface {
			w.Weld(a, b)
			d := box2d.MakeB2WeldJointDef()
			d.Initialize(peer[1], peer[2], metres(v(60, 0)))
			return &d
		},
		"a slider": func(w solidWorld, a, b Body, peer bodies) box2d.B2JointDefInterface {
			w.Slider(a, b, v(1, 0))
			d := box2d.MakeB2PrismaticJointDef()
			d.Initialize(peer[1], peer[2], metres(v(90, 0)), box2d.MakeB2Vec2(1, 0))
			return &d
		},
		"a rod": func(w solidWorld, a, b Body, peer bodies) box2d.B2JointDefInterface {
			w.Rod(a, b, v(50, 0), v(80, 0))
			d := box2d.MakeB2DistanceJointDef()
			d.Initialize(peer[1], peer[2], metres(v(50, 0)), metres(v(80, 0)))
			return &d
		},
	} {
		t.Run(name, func(t *testing.T) {
			w, peer := newSolidWorld(384), box2d.MakeB2World(metres(v(0, 384)))
			var planks [2]Body
			twins := bodies{peerBody(&peer, BodyDef{Kind: Static})}
			for i := range planks {
				def, g := BodyDef{Position: v(float64(30+60*i), 0), Group: 1}, Box(fmath.R(-30, -4, 60, 8))
				planks[i], twins[i+1] = w.put(def, g, 0, 0), peerBody(&peer, def)
				twins[i+1].CreateFixtureFromDef(peerFixture(ShapeDef{Geometry: g}))
			}
			w.Hinge(ground, planks[0], origin)
			peer.CreateJoint(hinge(twins[0], twins[1], origin))
			peer.CreateJoint(join(w, planks[0], planks[1], twins))
			w.run(100)
			// Box2D is right to first order only, so it takes smaller steps.
			for range 2000 {
				peer.Step(tick/20, 8, 3)
			}
			for i, b := range planks {
				nearVec(t, "position", b.Position(), pixels(twins[i+1].GetPosition()), 0.5)
				near(t, "angle", b.Angle(), twins[i+1].GetAngle(), 0.03)
			}
		})
	}
}

func TestJointsBearContacts(t *testing.T) {
	w := newSolidWorld(400)
	plank := w.put(BodyDef{}, Capsule(v(-100, 0), v(100, 0), 3), 0, 1)
	w.Hinge(ground, plank, origin).SetLimits(-0.2, 0.2)
	crate := w.put(BodyDef{Position: v(60, -30)}, square(30), 0, 1)
	w.run(360)
	near(t, "a loaded see-saw", plank.Angle(), 0.2, 2e-3)
	near(t, "the crate's height above it", plank.body.toLocal(crate.Position()).Y, -18, 0.1)
	near(t, "the crate's speed", crate.Velocity().Len(), 0, 0.5)

	w = newSolidWorld(400)
	w.floor(1)
	body := w.put(BodyDef{Position: v(0, -15)}, Box(fmath.R(-30, -5, 60, 10)), 0, 0)
	for _, x := range []float64{-25, 25} {
		wheel := w.put(BodyDef{Position: v(x, -10)}, Circle(origin, 10), 0, 1)
		w.Hinge(body, wheel, wheel.Position()).SetMotor(8, 1e6)
	}
	w.run(360)
	nearVec(t, "a car's velocity", body.Velocity(), v(80, 0), 0.1)
}

func TestJointLifetime(t *testing.T) {
	w := newSolidWorld(400)
	a, b := w.ball(origin, 5), w.ball(v(4, 0), 5)
	top, middle := w.Weld(ground, a), w.Weld(a, b)
	if w.Weld(a, a).Valid() || w.Weld(ground, ground).Valid() || w.Weld(a, NewWorld().Add(BodyDef{})).Valid() {
		t.Error("a joint needs two bodies of its world")
	}
	w.run(10)
	nearVec(t, "overlapping a body that it is welded to", b.Position(), v(4, 0), 1e-6)
	b.SetPosition(v(54, 0))
	w.run(60)
	nearVec(t, "drawn back", b.Position(), v(4, 0), 0.01)
	nearVec(t, "with no speed", b.Velocity(), origin, 1e-3)
	a.SetEnabled(false)
	w.run(60)
	nearVec(t, "while the other is off", b.Position(), v(4, 50), 0.01)
	a.Remove()
	for range w.Joints() {
		t.Error("a joint outlived its body")
	}
	top.SetMotor(1, 1)
	if middle.Remove(); top.Valid() || middle.Position() != 0 || w.Hinge(a, b, origin).Valid() {
		t.Error("a stale handle did something")
	}
	w.run(1)
}

// tangle joins bodies at random, in ways that often cannot all hold, and drops them in a room.
func tangle(seed uint64, driven bool) solidWorld {
	w, rand := newSolidWorld(384), fmath.NewRand(seed, 0)
	w.room(240, 0.3)
	bodies := []Body{ground}
	for i := range 12 {
		def := BodyDef{Position: v(float64(45+i%4*50), float64(40+i/4*50)), Velocity: v(rand.Range(-200, 200), 0)}
		bodies = append(bodies, w.put(def, randomGeometry(rand, origin, 12), 0.2, 0.5))
	}
	for range 6 + rand.Int(14) {
		a, b := bodies[rand.Int(len(bodies))], bodies[1+rand.Int(len(bodies)-1)]
		onA, onB := a.Position().Add(v(3, 2)), b.Position().Add(v(-2, 4))
		var j Joint
		switch rand.Int(6) {
		case 0:
			j = w.Hinge(a, b, onA.Lerp(onB, 0.5))
			j.SetLimits(-1, 1)
		case 1:
			j = w.Weld(a, b)
		case 2:
			j = w.Slider(a, b, onB.Sub(onA))
			j.SetLimits(-20, 20)
		case 3:
			j = w.Rod(a, b, onA, onB)
		case 4:
			j = w.Rope(a, b, onA, onB, onB.Sub(onA).Len()+9)
		case 5:
			j = w.Spring(a, b, onA, onB, rand.Range(0, 20), 0.2)
		}
		if driven {
			j.SetMotor(rand.Range(-9, 9), 1e7)
			b.SetPosition(b.Position().Add(v(rand.Range(-9, 9), 0)))
		}
	}
	return w
}

func TestTanglesStayCalm(t *testing.T) {
	for seed := range uint64(16) {
		driven := seed%2 == 1
		w := tangle(seed, driven)
		start, mass, gain, fastest := w.totalEnergy(), 0.0, 0.0, 0.0
		for b := range w.Bodies() {
			mass += b.Mass()
		}
		for range 240 {
			w.Step(tick)
			gain = max(gain, (w.totalEnergy()-start)/mass/384)
			for b := range w.Bodies() {
				fastest = max(fastest, b.Velocity().Len())
			}
		}
		if !(fastest < 3000) || !driven && gain > 2 {
			t.Errorf("seed %d: gained the energy of a fall of %.3g px, and reached %.3g px/s", seed, gain, fastest)
		}
	}
}

func TestGoldenJoints(t *testing.T) {
	w := tangle(3, true)
	version.Pin(w.World, 2)
	w.Sleep = true
	w.put(BodyDef{Kind: Static}, Arc(v(120, 100), 110, 0.3, 2.8, 4), 0.2, 0.4)
	b := w.put(BodyDef{Position: v(120, 10), Damping: 0.5, SpinDamping: 1}, Circle(origin, 6), 0.5, 0.5)
	got := history(w.World, 400, func() {
		b.Force(v(9000, 0), b.Position().Add(v(0, 1)))
		w.Step(tick)
	})
	if want := uint64(0xf5d0c5350cefc09); got != want {
		t.Errorf("hash is %#x, want %#x", got, want)
	}
}
