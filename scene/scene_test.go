package scene_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/physics"
	"github.com/retake-engine/retake/scene"
)

const dt = 1.0 / 120

func step(root *scene.Node, ticks int) {
	for range ticks {
		root.Step(dt, dt)
	}
}

func TestTimersFireOnTheirTickAndDieWithTheirNode(t *testing.T) {
	root := scene.NewRoot("root", "")
	var once, repeats []int
	tick := 0
	root.After(1, func() { once = append(once, tick) })
	doomed := root.Add("doomed", "thing")
	doomed.Add("child", "thing").Every(0.25, func() { repeats = append(repeats, tick) })
	root.After(0.8, doomed.Remove)
	root.After(0.1, func() { t.Error("a stopped timer fired") }).Stop()
	for tick = 1; tick <= 300; tick++ {
		step(root, 1)
	}
	if !slices.Equal(once, []int{120}) || !slices.Equal(repeats, []int{30, 60, 90}) || root.Tasks() != 0 {
		t.Errorf("once at %v, repeats at %v, %d tasks left", once, repeats, root.Tasks())
	}
}

func TestTweenEasesAndReplacesTheLast(t *testing.T) {
	root, x, done := scene.NewRoot("root", ""), 0.0, false
	root.Tween(&x, -50, 1, nil).Then(func() { t.Error("the replaced tween finished") })
	root.Tween(&x, 8, 1, fmath.EaseIn).Then(func() { done = true })
	if step(root, 60); math.Abs(x-1) > 1e-9 || done {
		t.Errorf("halfway, x = %v and done = %v", x, done)
	}
	if step(root, 60); x != 8 || !done {
		t.Errorf("at the end, x = %v and done = %v", x, done)
	}
}

func TestSpringOvershootsByTheTextbookAmountAndRests(t *testing.T) {
	const damping = 0.3
	root, x, lowest := scene.NewRoot("root", ""), 1.0, 0.0
	root.Spring(&x, 0, 1, damping)
	for range 1200 {
		step(root, 1)
		lowest = min(lowest, x)
	}
	want := -math.Exp(-math.Pi * damping / math.Sqrt(1-damping*damping))
	if math.Abs(lowest-want) > 1e-3 || x != 0 || root.Tasks() != 0 {
		t.Errorf("overshoot %v, want %v; rests at %v", lowest, want, x)
	}
}

func TestUpdateOrderWhileTheTreeChanges(t *testing.T) {
	root := scene.NewRoot("root", "")
	var log []string
	add := func(parent *scene.Node, name string) *scene.Node {
		n := parent.Add(name, "thing")
		n.Update = func(float64) { log = append(log, name) }
		return n
	}
	a, b, c := add(root, "a"), add(root, "b"), add(root, "c")
	add(a, "a1")
	a.After(0, func() {
		b.Remove()
		add(c, "late")
	})
	step(root, 2)
	if got := strings.Join(log, " "); got != "a a1 c a a1 c late" {
		t.Errorf("updates: %s", got)
	}
}

func TestRealTimeAndDisabledNodes(t *testing.T) {
	root, world := scene.NewRoot("root", ""), physics.NewWorld()
	var scaled, unscaled float64
	root.Add("scaled", "thing").Update = func(dt float64) { scaled += dt }
	parent := root.Add("parent", "thing")
	parent.RealTime = true
	child, body := parent.Add("child", "thing"), world.Add(physics.BodyDef{})
	child.Update = func(dt float64) { unscaled += dt }
	child.Attach(body)
	root.Step(0.25, 1)
	parent.SetEnabled(false)
	root.Step(0.25, 1)
	if scaled != 0.5 || unscaled != 1 || body.Enabled() {
		t.Errorf("scaled %v, unscaled %v, body enabled %v", scaled, unscaled, body.Enabled())
	}
	if parent.Remove(); body.Valid() || child.Alive() {
		t.Error("the child or its body outlived the parent")
	}
}
