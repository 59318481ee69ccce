package retake

import (
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/engine/loop"
)

func init() { loop.Bind = bind }

// bind implements [loop.Bind].
func bind(core *loop.Run, value any) loop.Hooks {
	game, _ := value.(Game)
	core.Root().ExposeFields(game)
	hooks := loop.Hooks{
		Update: func() { game.Update((*Run)(core)) },
		Draw:   func(c *gfx.Canvas, v loop.View) { game.Draw(c, View(v)) },
	}
	if reporter, ok := game.(Reporter); ok {
		hooks.Report = func() loop.Report { return loop.Report(reporter.Report()) }
	}
	if glider, ok := game.(Glider); ok {
		hooks.Glide = glider.Glide
	}
	return hooks
}
