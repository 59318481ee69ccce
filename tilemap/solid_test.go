package tilemap_test

import (
	"fmt"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/engine/version"
	"github.com/retake-engine/retake/physics"
	"github.com/retake-engine/retake/tilemap"
)

// room has a wall on the left, a one-way floor, and a floor that rises to a step on the right.
var room = layer(`name="room"`,
	1, 0, 0, 0, 0, 0,
	1, 2, 0, 0, 3, 1,
	1, 0, 0, 3, 1, 1,
	1, 1, 1, 1, 1, 1)

func TestMove(t *testing.T) {
	m := load(t, sixByFour, room)
	for _, c := range []struct {
		what         string
		from, by, to fmath.Vec
		hit          tilemap.Hit
	}{
		{"in the open", fmath.V(17, 2), fmath.V(1.5, 2.25), fmath.V(18.5, 4.25), tilemap.Hit{}},
		{"very fast", fmath.V(17, 2), fmath.V(0, 1e9), fmath.V(17, 20), tilemap.Hit{Bottom: true}},
		{"along the floor", fmath.V(9, 20), fmath.V(9, 1), fmath.V(18, 20), tilemap.Hit{Bottom: true}},
		{"up a wall", fmath.V(10, 18), fmath.V(-5, -1), fmath.V(8, 17), tilemap.Hit{Left: true}},
		{"up through a one-way floor", fmath.V(10, 18), fmath.V(0, -16), fmath.V(10, 2), tilemap.Hit{}},
		{"down on it", fmath.V(10, 2), fmath.V(0, 16), fmath.V(10, 4), tilemap.Hit{Bottom: true}},
		{"down from inside it", fmath.V(10, 5), fmath.V(0, 3), fmath.V(10, 8), tilemap.Hit{}},
		{"down on a slope", fmath.V(25, 0), fmath.V(0, 30), fmath.V(25, 15), tilemap.Hit{Bottom: true}},
		{"up the slope", fmath.V(18, 20), fmath.V(12.5, 1), fmath.V(30.5, 9.5), tilemap.Hit{Bottom: true}},
		{"over its top", fmath.V(18, 20), fmath.V(22, 1), fmath.V(40, 4), tilemap.Hit{Bottom: true}},
		{"up from below", fmath.V(10, 40), fmath.V(0, -20), fmath.V(10, 32), tilemap.Hit{Top: true}},
		{"from outside", fmath.V(-30, 2), fmath.V(50, 0), fmath.V(-4, 2), tilemap.Hit{Right: true}},
		{"out of a wall", fmath.V(3, 18), fmath.V(7, 0), fmath.V(10, 18), tilemap.Hit{}},
		{"by NaN", fmath.V(17, 2), fmath.V(math.NaN(), 1), fmath.V(17, 3), tilemap.Hit{}},
	} {
		box, hit := m.Move(fmath.R(c.from.X, c.from.Y, 4, 4), c.by)
		if box != fmath.R(c.to.X, c.to.Y, 4, 4) || hit != c.hit {
			t.Errorf("%s: got %v, %+v; want %v, %+v", c.what, box, hit, c.to, c.hit)
		}
	}
	_, hit := m.Move(fmath.R(16, 20, 0, 0), fmath.V(0, 50))
	same(t, "a point between two tiles", hit, tilemap.Hit{Bottom: true})
}

const solidObjects = `<objectgroup><properties><property name="solid" type="bool" value="true"/></properties>
 <object x="60" y="0"><polygon points="0,0 30,0 30,30 20,30 20,10 10,10 10,30 0,30"/></object>
 <object x="100" y="0" width="20" height="10"><ellipse/></object>
 <object x="130" y="0"><polyline points="0,0 10,20 20,0"/></object>
 <object x="170" y="0" width="20" height="4" rotation="90"/>
 <object x="180" y="0" width="9" height="9"><properties><property name="solid" type="bool" value="false"/></properties></object>
 <object x="200" y="16" width="16" height="16" gid="4"/></objectgroup>`

func TestBlocked(t *testing.T) {
	m := load(t, sixByFour, layer("", 4, 4+flipX, 4+flipY+flipDiagonal, 6, 3+flipY)+
		layer(`class="solid" visible="0" offsety="8"`, 6)+layer(`parallaxx="2" offsety="16"`, 1)+solidObjects)
	world := physics.NewWorld()
	m.AddBody(world, physics.ShapeDef{})
	solid := []fmath.Vec{{X: 1, Y: 7}, {X: 15, Y: 7}, {X: 23, Y: 7}, {X: 39, Y: 5}, {X: 4, Y: 12}, {X: 65, Y: 25}, {X: 75, Y: 5}, {X: 85, Y: 25}, {X: 110, Y: 1}, {X: 135, Y: 10}, {X: 168, Y: 18}, {X: 207, Y: 9}}
	free := []fmath.Vec{{X: 6, Y: 6}, {X: 9, Y: 7}, {X: 17, Y: 1}, {X: 28, Y: 4}, {X: 34, Y: 6}, {X: 4, Y: 20}, {X: 75, Y: 20}, {X: 101, Y: 0.5}, {X: 140, Y: 5}, {X: 175, Y: 2}, {X: 184, Y: 4}, {X: 209, Y: 9}}
	for i, p := range slices.Concat(solid, free) {
		box := fmath.Rect{Min: p, Max: p}.Grow(0.25)
		same(t, fmt.Sprint("blocked at ", p), m.Blocked(box), i < len(solid))
		same(t, fmt.Sprint("a shape at ", p), len(world.Overlap(physics.Box(box))) > 0, i < len(solid))
	}
	same(t, "touching", m.Blocked(fmath.R(8, 8, 4, 4)), false)
}

func TestNoMoveEndsInsideAnything(t *testing.T) {
	m, random := load(t, sixByFour, room+solidObjects), fmath.NewRand(1, 0)
	hits := 0
	for range 300 {
		box := fmath.R(random.Range(0, 210), random.Range(-10, 30), random.Range(0, 7), random.Range(0, 7))
		for i := 0; i < 40 && (i > 0 || !m.Blocked(box)); i++ {
			by := fmath.V(random.Range(-6, 6), random.Range(-5, 6))
			moved, hit := m.Move(box, by)
			if m.Blocked(moved) || moved.Size().Sub(box.Size()).Len() > 1e-9 {
				t.Fatalf("%v moved by %v ends at %v", box, by, moved)
			}
			if box = moved; hit != (tilemap.Hit{}) {
				hits++
			}
		}
	}
	same(t, "many were stopped", hits > 500, true)
}

func TestASteepSlopeIsAWall(t *testing.T) {
	m := load(t, sixByFour, `<objectgroup><object type="solid"><polygon points="0,40 20,0 20,40"/></object></objectgroup>`)
	box, hit := m.Move(fmath.R(-10, 30, 4, 4), fmath.V(30, 0))
	same(t, "stopped", fmt.Sprint(box.Min, hit.Right), "{-1 30} true")
}

func TestABallRollsOverJoinedTiles(t *testing.T) {
	m := load(t, sixByFour, layer("", slices.Repeat([]uint32{1}, 24)...))
	w := physics.NewWorld()
	w.Gravity = fmath.V(0, 500)
	w.Collide(w.Tag("wall"), w.Tag("ball"))
	same(t, "shapes", len(slices.Collect(m.AddBody(w, physics.ShapeDef{Tag: w.Tag("wall")}).Shapes())), 1)
	ball := w.Add(physics.BodyDef{Position: fmath.V(2, -2), Velocity: fmath.V(40, 0)})
	ball.AddShape(physics.ShapeDef{Geometry: physics.Circle(fmath.Vec{}, 2), Tag: w.Tag("ball")})
	for range 120 {
		w.Step(1.0 / 120)
	}
	if d := ball.Position().Sub(fmath.V(42, -2)).Len(); d > 0.5 {
		t.Errorf("the ball is at %v", ball.Position())
	}
}

func TestOneWayFloorsReachPhysicsFromEngine3(t *testing.T) {
	m := load(t, sixByFour, `<objectgroup><object type="oneway" x="0" y="0" width="40" height="4"/></objectgroup>`)
	for engine, lands := range map[int]bool{2: false, 3: true} {
		w := physics.NewWorld()
		version.Pin(w, engine)
		w.Gravity = fmath.V(0, 500)
		w.Collide(w.Tag("wall"), w.Tag("hero"))
		m.AddBody(w, physics.ShapeDef{Tag: w.Tag("wall")})
		hero := w.AddCharacter(physics.CharacterDef{Position: fmath.V(20, 30), Size: fmath.V(6, 9), Tag: w.Tag("hero")})
		hero.Jump(200)
		for range 120 {
			w.Step(1.0 / 120)
		}
		same(t, fmt.Sprint("on the floor in engine ", engine), hero.OnFloor(), lands)
	}
}

func TestACloneChangesAlone(t *testing.T) {
	m := load(t, sixByFour, room+`<objectgroup><object name="gate" type="solid" x="60" width="8" height="8"/></objectgroup>`)
	clone := m.Clone()
	clone.Object("gate").Hidden = true
	same(t, "set", clone.Layer("room").Set(image.Pt(0, 0), clone.Tile("door")), true)
	for _, box := range []fmath.Rect{fmath.R(1, 1, 1, 1), fmath.R(61, 1, 1, 1)} {
		same(t, "blocked in the original and the clone", [2]bool{m.Blocked(box), clone.Blocked(box)}, [2]bool{true, false})
	}
	same(t, "the door's key", clone.Layer("room").At(image.Pt(0, 0)).Properties.Text("key"), "red")
	same(t, "set outside", clone.Layer("room").Set(image.Pt(6, 0), nil), false)
	same(t, "set from another map", clone.Layer("room").Set(image.Pt(1, 0), load(t, sixByFour, "").Tile("door")), false)
}
