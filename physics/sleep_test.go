package physics

import (
	"fmt"
	"math"
	"testing"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/engine/version"
)

// newPile drops n balls in a room, and gives them fifteen seconds to settle.
func newPile(n int, sleep bool) solidWorld {
	w, rand := newSolidWorld(384), fmath.NewRand(1, 0)
	w.Sleep = sleep
	side := int(math.Sqrt(float64(n))) + 1
	w.room(float64(side*12), 0.4)
	for i := range n {
		w.put(BodyDef{Position: v(float64(i%side*12)+rand.Range(5, 7), float64(i/side*12+6))}, Circle(origin, 5), 0.2, 0.4)
	}
	w.run(1800)
	return w
}

func sleepers(w solidWorld) (n int) {
	for b := range w.Bodies() {
		n += int(oneIf(b.Asleep()))
	}
	return n
}

// BenchmarkPile times one step of 2,000 settled balls.
func BenchmarkPile(b *testing.B) {
	for _, name := range []string{"awake", "asleep"} {
		b.Run(name, func(b *testing.B) {
			w := newPile(2000, name == "asleep")
			for b.Loop() {
				w.Step(tick)
			}
			b.ReportMetric(float64(sleepers(w)), "sleepers")
		})
	}
}

func TestWhatWakesASleeper(t *testing.T) {
	type stack struct {
		solidWorld
		floor, lift, low, high Body
	}
	for name, disturb := range map[string]func(s stack){
		"an impulse":           func(s stack) { s.low.Impulse(v(9, 0), origin) },
		"a force":              func(s stack) { s.low.Force(v(9, 0), origin) },
		"a velocity":           func(s stack) { s.low.SetVelocity(v(9, 0)) },
		"a joint":              func(s stack) { s.Weld(ground, s.low) },
		"a ball":               func(s stack) { s.put(BodyDef{Position: v(-20, -5), Velocity: v(3000, 0)}, Circle(origin, 3), 0, 0) },
		"gravity":              func(s stack) { s.Gravity.X = 50 },
		"no more sleep":        func(s stack) { s.Sleep = false },
		"a rule":               func(s stack) { s.Sense(s.solid, s.solid) },
		"removing a box":       func(s stack) { s.low.Remove() },
		"disabling a box":      func(s stack) { s.low.SetEnabled(false) },
		"moving the floor":     func(s stack) { s.floor.SetPosition(v(0, 500)) },
		"removing the floor":   func(s stack) { s.floor.Remove() },
		"removing its shape":   func(s stack) { s.floor.body.first.handle().Remove() },
		"a wall that sets off": func(s stack) { s.lift.SetVelocity(v(50, 0)) },
	} {
		s := stack{solidWorld: newSolidWorld(400)}
		s.Sleep, s.floor = true, s.solidWorld.floor(0.5)
		s.lift = s.put(BodyDef{Kind: Kinematic, Position: v(10, -5)}, square(10), 0, 0)
		s.low, s.high = s.put(BodyDef{Position: v(0, -5)}, square(10), 0, 0.5), s.put(BodyDef{Position: v(0, -15)}, square(10), 0, 0.5)
		begun, ended := s.ride(120, func() {})
		if sleepers(s.solidWorld) != 2 {
			t.Fatalf("%s: the stack is awake", name)
		}
		disturb(s)
		more, fewer := s.ride(2, func() {})
		if s.high.Asleep() {
			t.Errorf("%s did not wake the stack", name)
		}
		for b := range s.Bodies() {
			b.Remove()
		}
		if _, last := s.ride(1, func() {}); begun+more != ended+fewer+last {
			t.Errorf("%s: %d beginnings and %d ends", name, begun+more, ended+fewer+last)
		}
	}
}

func TestSleepersKeepTheirContacts(t *testing.T) {
	w := newPile(60, true)
	zone := w.Tag("zone")
	w.Sense(zone, w.solid)
	w.Add(BodyDef{Kind: Static}).AddShape(ShapeDef{Geometry: Box(fmath.R(1, 60, 40, 30)), Tag: zone})
	if begun, _ := w.ride(240, func() {}); begun < 9 || sleepers(w) != 60 {
		t.Fatalf("%d contacts began, and %d balls sleep", begun, sleepers(w))
	}
	if begun, ended := w.ride(60, func() {}); begun+ended > 0 {
		t.Errorf("%d beginnings and %d ends in a sleeping pile", begun, ended)
	}
	w.Add(BodyDef{Position: v(-50, 90), Velocity: v(600, 0), NoGravity: true}).AddShape(ShapeDef{Geometry: Circle(origin, 4), Tag: zone})
	if begun, ended := w.ride(60, func() {}); begun < 9 || begun != ended || sleepers(w) != 60 {
		t.Errorf("a sensor that passed had %d beginnings and %d ends, and left %d asleep", begun, ended, sleepers(w))
	}
}

func TestJoinedBodiesSleepTogether(t *testing.T) {
	w := newSolidWorld(400)
	w.Sleep = true
	hook, a, b := w.Add(BodyDef{Kind: Kinematic}), w.ball(v(0, 50), 5), w.ball(v(0, 100), 5)
	w.Rod(hook, a, origin, a.Position())
	w.Rod(a, b, a.Position(), b.Position())
	if w.run(120); sleepers(w) != 2 {
		t.Fatal("a hanging chain is awake")
	}
	hook.SetVelocity(v(0, -0.1))
	w.run(240)
	near(t, "the end of a chain that is raised slowly", b.Position().Y, 99.8, 1e-3)
}

func TestASlowMotorNeverSleeps(t *testing.T) {
	for engine, want := range map[int]float64{2: 0.075, 3: 3} {
		w := newSolidWorld(400)
		version.Pin(w.World, engine)
		w.Sleep = true
		wheel := w.ball(origin, 20)
		w.Hinge(Body{}, wheel, origin).SetMotor(0.15, 1e9)
		w.run(2400)
		near(t, fmt.Sprint("the angle in engine ", engine), wheel.Angle(), want, 0.005)
	}
}
