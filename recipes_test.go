package retake_test

import (
	"errors"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/dev/testgame"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/engine/take"
	"github.com/retake-engine/retake/physics"
	"github.com/retake-engine/retake/tilemap"
)

func TestTheDocsShowCodeThatIsCompiledHere(t *testing.T) {
	read := func(name string) string {
		data, err := os.ReadFile(name)
		testgame.Must(t, err)
		return strings.ReplaceAll(string(data), "\r\n", "\n")
	}
	for doc, source := range map[string]string{"docs/recipes.md": "example_recipes_test.go", "docs/games.md": "example_inner_test.go"} {
		blocks := regexp.MustCompile("(?s)```go\n(func .*?)```").FindAllStringSubmatch(read(doc), -1)
		if len(blocks) == 0 {
			t.Errorf("%s shows no function", doc)
		}
		for _, block := range blocks {
			if !strings.Contains(read(source), block[1]) {
				t.Errorf("%s has code that %s lacks:\n%s", doc, source, block[1])
			}
		}
	}
}

// Update follows every recipe at once.
func (g *game) Update(r *retake.Run) {
	g.pause(r)
	g.advance(r)
	g.follow(r)
	g.aim(r)
	if g.typeName(r) {
		g.keepBest(r)
		explode(r, r.Camera().Visible().Center())
	}
}

func TestTheRecipesWorkTogether(t *testing.T) {
	g := &game{Hero: fmath.V(-100, 135), Score: 7, levels: []func(*retake.Run) retake.Game{busy().New, busy().New}}
	run := begin(t, retake.Spec{
		Name: "recipes", Actions: []retake.Action{{Name: "pause"}, {Name: "quit"}},
		New: func(r *retake.Run) retake.Game { g.start(r); return g },
	})
	for _, in := range []take.Input{
		{Action: "pause", Down: new(true)}, {Action: "pause", Down: new(false)}, {Action: "pause", Down: new(true)},
		{Action: take.Pointer, X: new(200.0), Y: new(135.0)}, {Text: "Zoëy\b\n"},
	} {
		testgame.Must(t, errors.Join(run.Send(in), run.StepTo(run.Tick()+10)))
	}
	c := gfx.NewCanvas(480, 270)
	_, err := run.Draw(c, loop.View{}, 0)
	testgame.Must(t, err)
	if arcadeLook(c); c.End().RGBAAt(240, 134).G == 0 {
		t.Error("there is no explosion in the middle")
	}
	testgame.Must(t, run.Finish(t.Context(), 1000))
	if saved := string(run.TakeSaves()["best"]); run.Tick() != 120 || g.Name != "Zoë" || g.Aim != fmath.V(1, 0) || saved != "7" {
		t.Errorf("it ended at tick %d as %+v, and saved %q", run.Tick(), g, saved)
	}
}

func TestTheRecipesForAPlatformer(t *testing.T) {
	level, err := tilemap.Load(os.DirFS("examples/platformer/art"), "level.tmx")
	testgame.Must(t, err)
	g, ring := &game{Hero: level.Object("start").Bounds.Min, Paused: true}, physics.Shape{}
	spec := testgame.Spec(func(_ *testgame.Game, r *retake.Run) {
		if r.Tick() == 0 {
			g.openMenu()
			g.addHero(r, level)
			ring = r.World().Add(physics.BodyDef{Kind: physics.Kinematic, Spin: 1}).AddShape(physics.ShapeDef{})
		}
		if closeIn(r, ring, float64(40-r.Tick())); g.Paused {
			g.runMenu(r)
		} else {
			g.steer(r)
		}
	}, nil)
	spec.Actions = retake.MenuActions(retake.Action{Name: "run"}, retake.Action{Name: "jump"})
	run := begin(t, spec)
	for _, action := range []string{"menu_choose", "run", "jump"} {
		testgame.Must(t, errors.Join(run.Send(take.Input{Action: action, Down: new(true)}), run.StepTo(run.Tick()+12)))
	}
	if moved := g.hero.Body().Position().Sub(g.Hero); moved.X < 20 || moved.Y > -20 || ring.Valid() {
		t.Errorf("the hero has moved by %v, and the ring is left: %v", moved, ring.Valid())
	}
}
