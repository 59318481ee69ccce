package physics

import (
	"math"
	"slices"
	"testing"

	"github.com/retake-engine/retake/fmath"
)

func TestStaleHandlesDoNothing(t *testing.T) {
	w := newSolidWorld(0)
	def := BodyDef{Kind: Kinematic, Position: v(1, 2), Velocity: v(3, 4), Angle: 5, Spin: 6, Owner: 7}
	old := w.Add(def)
	oldShape := old.AddShape(ShapeDef{Geometry: square(4), Tag: w.solid})
	old.Remove()
	heir := w.Add(def)
	heirShape := heir.AddShape(ShapeDef{Geometry: square(4), Tag: w.solid})

	for _, b := range []Body{old, {}} {
		b.SetPosition(v(9, 9))
		b.SetVelocity(v(9, 9))
		b.SetAngle(9)
		b.SetSpin(9)
		b.Impulse(v(9, 9), origin)
		b.SetEnabled(false)
		b.Remove()
		if b.Valid() || b.Enabled() || describe(b) != (BodyDef{}) || b.AddShape(ShapeDef{}) != (Shape{}) || slices.Collect(b.Shapes()) != nil {
			t.Errorf("a stale body is %+v", describe(b))
		}
	}
	for _, s := range []Shape{oldShape, {}} {
		s.SetEnabled(false)
		s.Remove()
		points, _ := s.Outline()
		if s.Valid() || s.Enabled() || s.Solid() || s.Tag() != 0 || s.Body() != (Body{}) || s.Bounds() != (fmath.Rect{}) || points != nil {
			t.Error("a stale shape answers")
		}
	}
	if describe(heir) != def || !heir.Enabled() || !heirShape.Enabled() || !heirShape.Solid() || w.Len() != 1 {
		t.Errorf("the new body became %+v", describe(heir))
	}
}

func describe(b Body) BodyDef {
	return BodyDef{Kind: b.Kind(), Position: b.Position(), Velocity: b.Velocity(), Angle: b.Angle(), Spin: b.Spin(), Owner: b.Owner()}
}

func TestSettersIgnoreWhatIsNotANumber(t *testing.T) {
	def := BodyDef{Position: v(1, 2), Velocity: v(3, 4), Angle: 5, Spin: 6}
	b := newSolidWorld(0).put(def, square(4), 0, 0)
	for _, x := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
		b.SetPosition(v(x, 0))
		b.SetVelocity(v(0, x))
		b.SetAngle(x)
		b.SetSpin(x)
		b.Impulse(v(x, 1), origin)
		b.Impulse(v(1, 1), v(0, x))
		if describe(b) != def {
			t.Errorf("after %g the body is %+v", x, describe(b))
		}
	}
}

func TestDisabledAndStaticBodiesStayPut(t *testing.T) {
	w := newSolidWorld(100)
	frozen := w.Add(BodyDef{Velocity: v(120, 0), Spin: 1})
	frozen.SetEnabled(false)
	static := w.Add(BodyDef{Kind: Static, Velocity: v(1, 1), Spin: 1})
	static.SetVelocity(v(1, 1))
	static.SetSpin(1)
	static.Impulse(v(1, 1), v(5, 0))
	w.run(10)
	if describe(frozen) != (BodyDef{Velocity: v(120, 0), Spin: 1}) || describe(static) != (BodyDef{Kind: Static}) {
		t.Errorf("bodies are %+v and %+v", describe(frozen), describe(static))
	}
	frozen.SetEnabled(true)
	w.run(1)
	near(t, "x once enabled", frozen.Position().X, 1, 1e-12)
}

func TestLoopsSurviveChanges(t *testing.T) {
	w := NewWorld()
	var bodies, seenBodies []Body
	var shapes, seenShapes []Shape
	for range 6 {
		bodies = append(bodies, w.Add(BodyDef{}))
		shapes = append(shapes, bodies[0].AddShape(ShapeDef{}))
	}
	for s := range bodies[0].Shapes() {
		if seenShapes = append(seenShapes, s); s == shapes[1] || s == shapes[5] {
			shapes[0].Remove()
			s.Remove()
			shapes[2].Remove()
		}
		bodies[0].AddShape(ShapeDef{})
	}
	if want := slices.Delete(shapes, 2, 3); !slices.Equal(seenShapes, want) {
		t.Errorf("saw shapes %v, want %v", seenShapes, want)
	}
	for b := range w.Bodies() {
		if seenBodies = append(seenBodies, b); b == bodies[1] || b == bodies[5] {
			bodies[0].Remove()
			b.Remove()
			bodies[2].Remove()
		}
		w.Add(BodyDef{})
	}
	if want := slices.Delete(bodies, 2, 3); !slices.Equal(seenBodies, want) {
		t.Errorf("saw bodies %v, want %v", seenBodies, want)
	}
}

// TestMassAgainstSampling compares each figure's formulas with a sum over a fine lattice.
func TestMassAgainstSampling(t *testing.T) {
	for name, g := range map[string]Geometry{
		"circle":  Circle(v(3, -2), 9),
		"capsule": Capsule(v(-8, 1), v(9, 6), 5),
		"box":     Box(fmath.R(-4, 2, 15, 7)),
		"polygon": Polygon(v(-9, -9), v(12, -3), v(0, 0), v(5, 11), v(-10, 4)),
	} {
		const pitch, density = 0.1, 3
		h := g.hull(nil)
		var mass, inertia float64
		var center fmath.Vec
		for x := -15 + pitch/2; x < 15; x += pitch {
			for y := -15 + pitch/2; y < 15; y += pitch {
				if p := v(x, y); h.coreToPoint(p).width <= h.radius {
					const m = density * pitch * pitch
					mass, center, inertia = mass+m, center.Add(p.Scale(m)), inertia+m*p.Dot(p)
				}
			}
		}
		center = center.Scale(1 / mass)

		b := NewWorld().Add(BodyDef{})
		b.AddShape(ShapeDef{Geometry: square(50)}).Remove()
		b.AddShape(ShapeDef{Geometry: g, Density: density})
		b.Impulse(v(0, mass), center.Add(v(10, 0)))
		near(t, name+" velocity", b.Velocity().Y, 1, 0.003)
		near(t, name+" spin", b.Spin()*(inertia-mass*center.Dot(center))/(10*mass), 1, 0.005)

		// A given mass is centred on the body's position.
		b = NewWorld().Add(BodyDef{Mass: 2})
		b.AddShape(ShapeDef{Geometry: g})
		b.Impulse(v(0, 2), v(10, 0))
		near(t, name+" velocity at a given mass", b.Velocity().Y, 1, 1e-12)
		near(t, name+" spin at a given mass", b.Spin()*inertia/(10*mass), 1, 0.005)
	}
}

func TestBodyTurnsAboutItsCentreOfMass(t *testing.T) {
	w := newSolidWorld(0)
	b := w.Add(BodyDef{Spin: math.Pi})
	b.AddShape(ShapeDef{Geometry: Circle(v(10, 0), 2)})
	s := b.AddShape(ShapeDef{Geometry: Circle(v(30, 0), 2), Density: 3})
	w.run(120)
	nearVec(t, "position", b.Position(), v(50, 0), 1e-9)
	nearVec(t, "second disc", s.Bounds().Center(), v(20, 0), 1e-9)
}

// FuzzWorld drives every setter and definition with extreme numbers, chosen by the script's bytes.
func FuzzWorld(f *testing.F) {
	for seed := range uint64(150) {
		rand, script := fmath.NewRand(seed, 0), make([]byte, 600)
		for i := range script {
			script[i] = byte(rand.Uint64())
		}
		f.Add(script)
	}
	numbers := []float64{
		0, 0, 0, 1, 1, -1, 2, 3, -5, 8, 20, -20, 0.5, tick, tick, 1e-7, 1e-12, 1e-160, 5e-324, 1e4, 1e9, -1e9, 1e300,
		-math.MaxFloat64, math.NaN(), math.Inf(1), math.Inf(-1),
	}
	f.Fuzz(func(t *testing.T, script []byte) {
		script = script[:min(len(script), 2000)]
		pick := func(n int) (i int) {
			if len(script) > 0 {
				i, script = int(script[0])%n, script[1:]
			}
			return i
		}
		x := func() float64 { return numbers[pick(len(numbers))] }
		p := func() fmath.Vec { return v(x(), x()) }
		w := newGallery()
		w.Collide(w.wall, w.wall)
		var b Body
		geometry := func() Geometry {
			return []Geometry{Circle(p(), x()), Capsule(p(), p(), x()), Box(fmath.Rect{Min: p(), Max: p()}), Polygon(p(), p(), p(), p())}[pick(4)]
		}
		shape := func() {
			b.AddShape(ShapeDef{Geometry: geometry(), Tag: Tag(pick(5)%3 + 1), Restitution: x(), Friction: x(), Density: x()})
		}
		add := func() {
			b = w.Add(BodyDef{Kind: Kind(pick(5) % 4), Position: p(), Velocity: p(), Angle: x(), Spin: x(), Mass: x(), FixedSpin: pick(4) == 0, Bullet: pick(3) == 0})
			shape()
		}
		actions := []func(){
			add, add, add, shape, func() { b.Remove() }, func() { w.Gravity = p() }, func() { b.Impulse(p(), p()) },
			func() { b.SetPosition(p()); b.SetAngle(x()) }, func() { b.SetVelocity(p()); b.SetSpin(x()) },
			func() { w.RayCast(p(), p()); w.Overlap(geometry()) },
		}
		for len(script) > 0 {
			actions[pick(len(actions))]()
			for range 3 {
				w.Step(x())
				for b := range w.Bodies() {
					if !finiteVec(b.Position()) || !finiteVec(b.Velocity()) || !finite(b.Angle()) || !finite(b.Spin()) {
						t.Fatalf("a body is %+v", describe(b))
					}
				}
				for _, c := range w.Contacts() {
					if !finiteVec(c.Point) || !finiteVec(c.Normal) || !finite(c.Speed) {
						t.Fatalf("a contact is %+v", c)
					}
				}
			}
		}
	})
}
