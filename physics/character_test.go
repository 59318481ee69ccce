package physics

import (
	"fmt"
	"math"
	"testing"

	"github.com/retake-engine/retake/fmath"
)

// yard is a world with a floor at y = 0, and a character of 10 by 16 who has come to stand at x = 0.
type yard struct {
	solidWorld
	hero Character
}

func newYard() yard {
	w := yard{solidWorld: newSolidWorld(900)}
	w.floor(0.5)
	w.hero = w.AddCharacter(CharacterDef{Position: v(0, -3), Size: v(10, 16), Tag: w.solid})
	w.run(30)
	return w
}

func (w yard) at() fmath.Vec { return w.hero.Body().Position() }

func (w yard) wall(g Geometry) { w.put(BodyDef{Kind: Static}, g, 0, 0.5) }

// walk fails if the character leaves the floor.
func (w yard) walk(t *testing.T, speed float64, steps int) {
	t.Helper()
	w.hero.Walk(speed)
	for i := range steps {
		if w.Step(tick); !w.hero.OnFloor() {
			t.Fatalf("in the air at %.2f, in step %d at %g px/s", w.at(), i, speed)
		}
	}
}

func TestCharacterKeepsToSlopes(t *testing.T) {
	for _, rise := range []float64{10, 30, 60} {
		for _, speed := range []float64{15, 120, 600} {
			for name, hill := range map[string][]Geometry{
				"ridge": {Polygon(v(20, 0), v(80, -rise), v(140, 0))},
				"tiles": {Polygon(v(20, 0), v(80, -rise), v(80, 0)), Box(fmath.R(80, -rise, 16, rise)), Polygon(v(96, 0), v(96, -rise), v(156, 0))},
				"chain": {Chain(0, v(20, 0), v(80, -rise), v(90, -rise), v(150, 0))},
			} {
				t.Run(fmt.Sprint(name, rise, "at", speed), func(t *testing.T) {
					w := newYard()
					for _, g := range hill {
						w.wall(g)
					}
					w.walk(t, speed, int(180*120/speed))
					nearVec(t, "over the hill", w.at(), v(180, 0), 0.03+speed/100)
					w.walk(t, -speed, int(130*120/speed))
					stood := w.at()
					w.walk(t, 0, 240)
					nearVec(t, "standing on the slope", w.at(), stood, 0.01)
					nearVec(t, "its velocity there", w.hero.Body().Velocity(), origin, 1e-9)
				})
			}
		}
	}
}

func TestCharacterTakesStepsButNotWalls(t *testing.T) {
	for _, speed := range []float64{3, 90, 480} {
		w := newYard()
		for i := range 5 {
			w.wall(Box(fmath.R(float64(10+12*i), float64(-4-4*i), 200, 4)))
		}
		w.wall(Box(fmath.R(90, -24.5, 20, 4.5)))
		w.walk(t, speed, int(120*120/speed))
		nearVec(t, "at the ledge that is too high", w.at(), v(85, -20), 0.03)
		w.walk(t, -speed, int(100*120/speed))
		near(t, "down the stairs", w.at().Y, 0, 0.03)
	}
}

func TestCharacterCannotClimbWhatIsSteep(t *testing.T) {
	w := newYard()
	w.wall(Polygon(v(20, 0), v(60, -70), v(60, 0)))
	w.walk(t, 120, 240)
	nearVec(t, "at the foot", w.at(), v(15, 0), 0.05)
	w.hero.Jump(300)
	top := 0.0
	for range 240 {
		w.Step(tick)
		top = min(top, w.at().Y)
	}
	near(t, "the jump's height", top, -50, 0.5)
	nearVec(t, "after sliding back", w.at(), v(15, 0), 0.3)
}

func TestCharacterRidesPlatforms(t *testing.T) {
	w := newYard()
	lift := w.put(BodyDef{Kind: Kinematic, Position: v(0, -200)}, Box(fmath.R(-30, 0, 60, 6)), 0, 0)
	w.hero.Body().SetPosition(v(0, -201))
	w.run(30)
	for _, velocity := range []fmath.Vec{{X: 80}, {Y: -200}, {}, {X: -150, Y: 300}, {X: 40, Y: -40}} {
		lift.SetVelocity(velocity)
		w.walk(t, 0, 60)
		nearVec(t, fmt.Sprint("on a platform at ", velocity), w.at(), lift.Position(), 0.03)
	}
	w.hero.Jump(200)
	w.run(70)
	if nearVec(t, "after a jump on it", w.at(), lift.Position(), 0.03); w.hero.Floor().Body() != lift {
		t.Error("its floor is not the platform")
	}
}

func TestOneWayFloors(t *testing.T) {
	for name, g := range map[string]Geometry{"box": Box(fmath.R(-40, -30, 80, 16)), "line": Capsule(v(-40, -30), v(40, -30), 0)} {
		w := newYard()
		w.Add(BodyDef{Kind: Static}).AddShape(ShapeDef{Geometry: g, Tag: w.solid, OneWay: true})
		w.walk(t, 120, 60)
		w.walk(t, -120, 60)
		nearVec(t, name+": under it", w.at(), origin, 0.03)
		ball := w.put(BodyDef{Position: v(25, -5), Velocity: v(0, -300)}, Circle(origin, 4), 0, 0)
		w.hero.Walk(0)
		w.hero.Jump(300)
		w.run(120)
		near(t, name+": after a jump through it", w.at().Y, -30, 0.03)
		near(t, name+": a ball thrown through it", ball.Position().Y, -34, 0.03)
		w.hero.Drop()
		w.run(60)
		w.hero.Drop()
		w.walk(t, 0, 10)
		near(t, name+": after dropping", w.at().Y, 0, 0.03)
	}
}

func TestCharacterWeighsOnABridge(t *testing.T) {
	for _, sleep := range []bool{false, true} {
		w := newYard()
		w.Sleep = sleep
		w.wall(Box(fmath.R(-50, -100, 70, 20)))
		w.wall(Box(fmath.R(148, -100, 200, 20)))
		var last, middle Body
		hinge := func(i int) fmath.Vec { return v(float64(20+16*i), -98+float64(i*(8-i))) }
		for i := range 8 {
			plank := w.put(BodyDef{Position: hinge(i), Angle: hinge(i + 1).Sub(hinge(i)).Angle(), Damping: 2}, Box(fmath.R(0, -2, 16, 4)), 0, 0.5)
			w.Hinge(last, plank, hinge(i))
			if last = plank; i == 4 {
				middle = plank
			}
		}
		w.Hinge(last, Body{}, v(148, -98))
		w.hero.Body().SetPosition(v(0, -101))
		w.run(900)
		empty := middle.Position().Y
		w.walk(t, 84, 120)
		w.walk(t, 0, 600)
		if sag := middle.Position().Y - empty; sag < 1 || math.Abs(w.hero.Body().Velocity().Y) > 0.5 {
			t.Errorf("the bridge sags %.2f px more, and the character moves at %.2f", sag, w.hero.Body().Velocity())
		}
		w.walk(t, 90, 150)
		nearVec(t, "across", w.at(), v(196, -100), 4)
	}
}

func TestCharacterPushesACrateAndIsThrown(t *testing.T) {
	w := newYard()
	crate := w.put(BodyDef{Position: v(20, -6)}, square(12), 0, 0.5)
	w.walk(t, 60, 120)
	near(t, "the crate's lead", crate.Position().X-w.at().X, 11, 0.1)
	near(t, "the way that it was pushed", w.at().X, 58, 3)
	w.hero.Body().Impulse(v(0, -200*w.hero.Body().Mass()), w.at())
	if w.Step(tick); w.hero.OnFloor() {
		t.Error("an upward kick leaves it on the floor")
	}
	w.hero.Body().Remove()
	w.Step(tick)
	for _, gone := range []Character{w.hero, {}} {
		gone.Walk(1)
		gone.Jump(1)
		if gone.Drop(); gone.OnFloor() || len(w.walkers) > 0 {
			t.Error("a character that is gone is on a floor")
		}
	}
}

func TestCharacterNeverEntersAWall(t *testing.T) {
	for seed := range uint64(30) {
		w, rand := newYard(), fmath.NewRand(seed, 0)
		w.wall(Chain(2, v(-150, 0), v(-150, -300), v(150, -300), v(150, 0)))
		for i := range 24 {
			def := BodyDef{Kind: Static, Position: v(rand.Sign()*rand.Range(30, 140), rand.Range(-70, 0)), Angle: rand.Range(0, 7)}
			if i%6 == 0 {
				def.Kind = Dynamic
			}
			w.put(def, randomGeometry(rand, origin, 14), 0, 0.5)
		}
		for i := range 1500 {
			if i%40 == 0 {
				w.hero.Walk(rand.Range(-250, 250))
			}
			if rand.Int(50) == 0 && w.hero.OnFloor() {
				w.hero.Jump(350)
			}
			before := w.at()
			w.Step(tick)
			for _, s := range w.Overlap(Box(fmath.R(-5, -16, 10, 16).Add(w.at()).Grow(-1.5))) {
				if s.Body().Kind() == Static || w.at().Sub(before).Len() > 12 {
					t.Fatalf("seed %d, step %d: it went from %.2f to %.2f", seed, i, before, w.at())
				}
			}
		}
	}
}
