package physics

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/retake-engine/retake/fmath"
)

// gallery is a shooting range without gravity, whose bodies are told apart by Owner.
type gallery struct {
	*World
	wall, target, shot Tag
}

func newGallery() gallery {
	w := gallery{World: NewWorld()}
	w.wall, w.target, w.shot = w.Tag("wall"), w.Tag("target"), w.Tag("shot")
	w.Collide(w.shot, w.wall)
	w.Sense(w.shot, w.target)
	return w
}

func (w gallery) put(def BodyDef, g Geometry, tag Tag) Shape {
	return w.Add(def).AddShape(ShapeDef{Geometry: g, Tag: tag, Restitution: 1})
}

// expect takes a step and checks its events: +N or -N as a shot begins or ceases to touch Owner N.
func (w gallery) expect(t *testing.T, want string) {
	t.Helper()
	w.Step(tick)
	var got []string
	for _, c := range w.Contacts() {
		for _, tag := range []Tag{w.wall, w.target} {
			if c, ok := c.Between(w.shot, tag); ok {
				got = append(got, fmt.Sprint(map[bool]string{true: "+", false: "-"}[c.Begin], c.B.Body().Owner()))
			}
		}
	}
	if got := strings.Join(got, " "); got != want {
		t.Fatalf("events are %q, want %q", got, want)
	}
}

func TestBulletMeetsThingsInOrderAndStopsAtAWall(t *testing.T) {
	w := newGallery()
	for i, x := range []float64{70, 20, 130, 45} {
		w.put(BodyDef{Kind: Kind(i % 3), Position: v(x, 0), Owner: int(x)}, Circle(origin, 3), w.target)
	}
	w.put(BodyDef{Kind: Static, Owner: 150}, Box(fmath.R(150, -50, 1, 100)), w.wall)
	w.put(BodyDef{Kind: Static, Owner: 100}, Box(fmath.R(100, -50, 1, 100)), w.wall)
	shot := w.put(BodyDef{Velocity: v(200/tick, 0), Bullet: true}, Circle(origin, 1), w.shot).Body()
	w.expect(t, "+20 +45 +70 -20 -45 -70 +100")
	nearVec(t, "position", shot.Position(), v(99, 0), 1e-5)
	w.expect(t, "-100 +70 +45 +20 -70 -45 -20")
}

func TestBulletStopsOnItsPath(t *testing.T) {
	w := newGallery()
	w.put(BodyDef{Kind: Static, Owner: 1}, Box(fmath.R(51, -500, 5, 1000)), w.wall)
	// A bullet that slid along the wall for the rest of the step would come here.
	w.put(BodyDef{Position: v(48, 100), Owner: 2}, Circle(origin, 5), w.target)
	shot := w.put(BodyDef{Velocity: v(100, 100).Scale(1 / tick), Bullet: true}, Circle(origin, 1), w.shot).Body()
	w.expect(t, "+1")
	nearVec(t, "position", shot.Position(), v(50, 50), 1e-5)
	nearVec(t, "velocity", shot.Velocity(), v(-100, 100).Scale(1/tick), 1e-6)
}

func TestOnlyBulletsSenseBetweenSteps(t *testing.T) {
	for bullet, want := range map[bool]string{false: "", true: "+1 -1"} {
		w := newGallery()
		w.put(BodyDef{Position: v(20, 60), Velocity: v(0, -120/tick), Owner: 1}, Circle(origin, 2), w.target)
		w.put(BodyDef{Velocity: v(40/tick, 0), Bullet: bullet}, Circle(origin, 1), w.shot)
		w.expect(t, want)
	}
}

func TestSensorNoticesABodyKnockedIntoIt(t *testing.T) {
	w := newGallery()
	w.put(BodyDef{Kind: Static, Owner: 1}, Circle(v(42, 0), 3), w.target)
	w.put(BodyDef{Kind: Kinematic, Position: v(-20, 0), Velocity: v(50/tick, 0), Owner: 2}, square(10), w.wall)
	w.put(BodyDef{}, Circle(origin, 5), w.shot)
	w.expect(t, "+2 +1")
}

func TestContactGeometry(t *testing.T) {
	for _, sensor := range []bool{false, true} {
		w := newGallery()
		tag := map[bool]Tag{false: w.wall, true: w.target}[sensor]
		mark := w.put(BodyDef{Kind: Static}, Circle(v(10, 3), 4), tag)
		shot := w.put(BodyDef{Velocity: v(1000, 0), Bullet: true}, Circle(origin, 1), w.shot)
		w.Step(tick)
		c, ok := w.Contacts()[0].Between(tag, w.shot)
		if !ok || !c.Begin || c.Sensor != sensor || c.A != mark || c.B != shot {
			t.Fatalf("contact is %+v", c)
		}
		nearVec(t, "point", c.Point, v(6.8, 0.6), touchGap)
		nearVec(t, "normal", c.Normal, v(-0.8, -0.6), 0.01)
		near(t, "speed", c.Speed, 800, 6)
		if _, ok := c.Between(w.shot, w.shot); ok {
			t.Error("matches the wrong tags")
		}
	}
}

func TestContactsEndWhenAShapeGoes(t *testing.T) {
	for name, remove := range map[string]func(Shape){
		"shape removed":  Shape.Remove,
		"body removed":   func(s Shape) { s.Body().Remove() },
		"shape disabled": func(s Shape) { s.SetEnabled(false) },
		"body disabled":  func(s Shape) { s.Body().SetEnabled(false) },
		"body moved":     func(s Shape) { s.Body().SetPosition(v(0, -500)) },
	} {
		t.Run(name, func(t *testing.T) {
			w := newGallery()
			w.put(BodyDef{Kind: Static, Owner: 1}, Box(fmath.R(-50, 5, 100, 5)), w.wall)
			w.put(BodyDef{Kind: Static, Owner: 2}, Circle(origin, 3), w.target)
			shot := w.put(BodyDef{}, Circle(origin, 5), w.shot)
			w.expect(t, "+1 +2")
			w.expect(t, "")
			remove(shot)
			// A new shape may take over the old one's memory, but not its contacts.
			w.put(BodyDef{}, Circle(origin, 5), w.shot)
			w.expect(t, "-2 -1 +1 +2")
			if c := w.Contacts()[0]; c.A != shot {
				t.Error("the end names another shape")
			}
		})
	}
}

func TestEmptyStepsChangeNothing(t *testing.T) {
	w := newGallery()
	w.put(BodyDef{Owner: 1}, Circle(origin, 30), w.target)
	shot := w.put(BodyDef{Velocity: v(120, 0)}, Circle(origin, 1), w.shot).Body()
	w.expect(t, "+1")
	for _, dt := range []float64{0, -1, math.NaN(), math.Inf(1)} {
		if w.Step(dt); len(w.Contacts()) != 0 || shot.Position() != v(1, 0) {
			t.Errorf("Step(%g): %d contacts, position %v", dt, len(w.Contacts()), shot.Position())
		}
	}
	w.expect(t, "")
}

func TestPairsOptIn(t *testing.T) {
	w := newGallery()
	for i := range 63 {
		w.Tag(fmt.Sprint(i))
	}
	lookalike := w.target + 64
	if w.Tag("wall") != w.wall || w.Tag("62") != lookalike {
		t.Fatal("tags are not numbered in order")
	}
	w.put(BodyDef{Group: 7}, Circle(origin, 5), w.shot).Body().AddShape(ShapeDef{Tag: w.target})
	w.put(BodyDef{Group: 7, Owner: 1}, Circle(origin, 5), w.target)
	w.put(BodyDef{Group: 8, Owner: 2}, Circle(origin, 5), w.target)
	for _, tag := range []Tag{0, -1, 1000, lookalike, w.shot} {
		w.put(BodyDef{Group: 7}, Circle(origin, 5), tag).Body().SetEnabled(tag != w.shot)
		w.put(BodyDef{Kind: Static}, Circle(origin, 5), tag).SetEnabled(tag != w.shot)
	}
	w.Collide(w.shot, 0)
	w.Collide(w.shot, 1000)
	if w.expect(t, "+2"); len(w.Contacts()) != 1 {
		t.Errorf("%d contacts, want 1", len(w.Contacts()))
	}
	w.Sense(w.shot, lookalike)
	if w.Step(tick); len(w.Contacts()) != 1 {
		t.Errorf("%d contacts after a new rule, want 1", len(w.Contacts()))
	}
}

func TestEveryBeginningHasOneEnd(t *testing.T) {
	w := newBattle(3, 6, 20)
	open, begun := map[[2]Shape]bool{}, 0
	step := func() {
		w.Step(tick)
		for _, c := range w.Contacts() {
			key := [2]Shape{c.A, c.B}
			if open[key] == c.Begin || c.Speed < 0 || math.Abs(c.Normal.Len()-1) > 1e-9 {
				t.Fatalf("out of turn or malformed: %+v", c)
			}
			if open[key] = true; !c.Begin {
				delete(open, key)
				begun++
			}
		}
	}
	var shots [8]Body
	for i := range 3000 {
		ball := w.balls[i%6]
		ball.SetVelocity(capped(ball.Velocity()))
		ball.SetEnabled(w.rand.Int(20) > 0)
		if i%7 == 0 {
			shots[i%8].Remove()
			shots[i%8] = w.fire(i % 6)
		}
		step()
	}
	for b := range w.Bodies() {
		b.Remove()
	}
	if step(); len(open) != 0 || begun < 1000 {
		t.Errorf("%d contacts ended and %d never did", begun, len(open))
	}
}

func TestBetweenKeepsAContactThatDoesNotMatch(t *testing.T) {
	w := newSolidWorld(384)
	w.floor(0)
	w.put(BodyDef{Position: v(0, -5)}, Circle(origin, 5), 0, 0)
	w.Step(tick)
	c := w.Contacts()[0]
	if c, ok := c.Between(w.solid, w.Tag("other")); ok {
		t.Error("matched the wrong tags")
	} else if _, ok := c.Between(w.solid, w.solid); !ok || c != w.Contacts()[0] {
		t.Errorf("the contact came back as %+v", c)
	}
}

func TestAShapeThatChangesKeepsItsContacts(t *testing.T) {
	for name, figure := range map[string]func(size float64) Geometry{
		"box":  func(size float64) Geometry { return Box(fmath.R(-size, size, 2*size, 9)) },
		"ring": func(size float64) Geometry { return Arc(origin, size+1, 0, fmath.Tau, 2) },
	} {
		for _, kind := range []Kind{Static, Kinematic} {
			w := newSolidWorld(400)
			floor := w.Add(BodyDef{Kind: kind}).AddShape(ShapeDef{Geometry: figure(100), Tag: w.solid})
			ball, size := w.put(BodyDef{Position: v(0, 95)}, Circle(origin, 5), 0, 1), 100.0
			begun, ended := w.ride(1200, func() {
				size -= 0.05
				floor.SetGeometry(figure(size))
			})
			if near(t, name+": the ball's height", ball.Position().Y, 35, 0.4); begun != 1 || ended != 0 {
				t.Errorf("%s: %d beginnings and %d ends", name, begun, ended)
			}
			floor.SetGeometry(Chain(1, v(-90, 50), v(0, 61), v(90, 50)))
			w.run(120)
			floor.SetGeometry(square(1))
			if begun, ended := w.ride(2, func() {}); begun != 0 || ended != 1 || floor.Bounds() != fmath.R(-0.5, -0.5, 1, 1) {
				t.Errorf("%s: as a small square it begins %d and ends %d, in %v", name, begun, ended, floor.Bounds())
			}
		}
	}
	ball := NewWorld().Add(BodyDef{}).AddShape(ShapeDef{Geometry: Circle(origin, 1)})
	ball.SetGeometry(Circle(origin, 10))
	near(t, "a grown ball's mass", ball.Body().Mass(), 100*math.Pi, 1e-9)
}
