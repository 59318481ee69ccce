package scene_test

import (
	"slices"
	"testing"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/engine/version"
	"github.com/retake-engine/retake/physics"
	"github.com/retake-engine/retake/scene"
)

// stage is a tree and a world of one engine version.
type stage struct {
	root        *scene.Node
	world       *physics.World
	solid, area physics.Tag
}

func newStage(engine int) stage {
	s := stage{root: scene.NewRoot("root", ""), world: physics.NewWorld()}
	version.Pin(s.root, engine)
	version.Pin(s.world, engine)
	s.solid, s.area = s.world.Tag("solid"), s.world.Tag("area")
	s.world.Collide(s.solid, s.solid)
	s.world.Sense(s.solid, s.area)
	return s
}

func (s stage) disc(kind physics.Kind, x float64, tag physics.Tag) physics.Body {
	b := s.world.Add(physics.BodyDef{Kind: kind, Position: fmath.V(x, 0)})
	b.AddShape(physics.ShapeDef{Geometry: physics.Circle(fmath.Vec{}, 10), Tag: tag})
	return b
}

// events takes three steps, and counts the contacts that began and those that ended.
func (s stage) events() (counts [2]int) {
	for range 3 {
		s.world.Step(dt)
		for _, c := range s.world.Contacts() {
			if c.Begin {
				counts[0]++
			} else {
				counts[1]++
			}
		}
	}
	return counts
}

func TestResumingLeavesADisabledBodyDisabled(t *testing.T) {
	for engine, want := range map[int]bool{1: true, 2: false} {
		for _, whilePaused := range []bool{false, true} {
			s := newStage(engine)
			body := s.disc(physics.Dynamic, 0, s.solid)
			s.root.Add("child", "thing").Attach(body)
			body.SetEnabled(whilePaused)
			s.root.SetEnabled(false)
			if whilePaused {
				body.SetEnabled(false)
			}
			if s.root.SetEnabled(true); body.Enabled() != want {
				t.Errorf("engine %d, disabled while paused %v: enabled is %v", engine, whilePaused, body.Enabled())
			}
			if body.SetEnabled(true); !body.Enabled() {
				t.Errorf("engine %d: the game cannot enable the body again", engine)
			}
		}
	}
}

func TestContactsOutlastAPause(t *testing.T) {
	for name, c := range map[string]struct {
		engine    int
		meanwhile func(paused, other physics.Body)
		want      [][2]int // beginnings and ends: on pausing, after meanwhile, on resuming
	}{
		"engine 1":       {1, func(_, _ physics.Body) {}, [][2]int{{0, 2}, {}, {2, 0}}},
		"nothing":        {2, func(_, _ physics.Body) {}, [][2]int{{}, {}, {}}},
		"other removed":  {2, func(_, b physics.Body) { b.Remove() }, [][2]int{{}, {0, 1}, {}}},
		"other disabled": {2, func(_, b physics.Body) { b.SetEnabled(false) }, [][2]int{{}, {0, 1}, {}}},
		"other leaves":   {2, func(_, b physics.Body) { b.SetPosition(fmath.V(0, 99)) }, [][2]int{{}, {}, {0, 1}}},
		"disabled":       {2, func(b, _ physics.Body) { b.SetEnabled(false) }, [][2]int{{}, {0, 2}, {}}},
	} {
		s := newStage(c.engine)
		node, body := s.root.Add("ball", "ball"), s.disc(physics.Dynamic, 0, s.solid)
		node.Attach(body)
		s.disc(physics.Static, 20, s.solid)
		other := s.disc(physics.Static, -15, s.area)
		// A later body's contacts go on all the while.
		s.disc(physics.Dynamic, 40, s.solid)
		s.disc(physics.Static, 55, s.area)
		if got := s.events(); got != [2]int{4, 0} {
			t.Fatalf("%s: events at the start: %v", name, got)
		}
		node.SetEnabled(false)
		got := [][2]int{s.events()}
		c.meanwhile(body, other)
		got = append(got, s.events())
		node.SetEnabled(true)
		if got = append(got, s.events()); !slices.Equal(got, c.want) {
			t.Errorf("%s: events %v, want %v", name, got, c.want)
		}
	}
}

func TestSecondAttachKeepsTheFirstBody(t *testing.T) {
	for engine, boxes := range map[int]int{1: 1, 2: 2} {
		s, orphaned := newStage(engine), engine == 1
		node := s.root.Add("pair", "thing")
		first, second := s.disc(physics.Dynamic, 0, s.solid), s.disc(physics.Dynamic, 50, s.solid)
		node.Attach(first)
		node.Attach(second)
		node.Attach(second)
		if got := len(node.Boxes()); got != boxes {
			t.Errorf("engine %d: %d boxes, want %d", engine, got, boxes)
		}
		if node.SetEnabled(false); first.Enabled() != orphaned || second.Enabled() {
			t.Errorf("engine %d: paused, the bodies are enabled: %v, %v", engine, first.Enabled(), second.Enabled())
		}
		if node.Remove(); first.Valid() != orphaned || second.Valid() {
			t.Errorf("engine %d: removed, the bodies are valid: %v, %v", engine, first.Valid(), second.Valid())
		}
	}
}

func TestNodeOf(t *testing.T) {
	w, node := physics.NewWorld(), scene.NewRoot("root", "n").Add("ball", "ball")
	body := w.Add(physics.BodyDef{})
	if scene.NodeOf(body) != nil {
		t.Error("a loose body has a node")
	}
	if node.Attach(body); scene.NodeOf(body) != node {
		t.Error("an attached body does not lead to its node")
	}
	if node.Remove(); scene.NodeOf(body) != nil || scene.NodeOf(w.Add(physics.BodyDef{})) != nil {
		t.Error("the node outlasted its body")
	}
}
