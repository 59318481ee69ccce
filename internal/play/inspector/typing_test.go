package inspector_test

import (
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/dev/testenv"
)

type prompt struct{ Text string }

func (g *prompt) Update(r *retake.Run)        { g.Text += r.Typed() }
func (*prompt) Draw(*gfx.Canvas, retake.View) {}

func TestThePageTypesIntoAGameThatAsks(t *testing.T) {
	testenv.Heavy(t)
	game := retake.Spec{Name: "prompt", Width: 32, Height: 32, New: func(*retake.Run) retake.Game { return &prompt{} }}
	p := openTab(t, inspect(t, game))
	p.click(`#tree [data-key="1"] .name`)
	p.until("the game to run", func() bool { return p.read("#tick") != "0" && p.read("#state") == "Playing" })
	p.do(chromedp.KeyEvent(`p, "Q".`)) // of which four are shortcuts at other times
	p.expect(`[name="text"]`, `p, "Q".`)
	p.expect("#state", "Playing")
}
