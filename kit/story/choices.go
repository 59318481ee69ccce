package story

import (
	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/kit/story/vm"
	"github.com/retake-engine/retake/scene"
)

// The menu, in pixels.
const (
	optionWidth  = 560
	optionHeight = 48
	optionGap    = 8 // above the name's plate. Faces are usually higher up
)

// An unattended reader reads the options, moves to its answer, and then rests on it for so many ticks.
const ticksOnAnswer = retake.TickRate * 3 / 4

// choices asks the reader, and keeps the answers.
type choices struct {
	asked      *dialogue
	picks      vm.Picks
	unattended bool
	made       []int

	menu   retake.Menu // with no Items between choices
	node   *scene.Node
	open   int // ticks for which it has been shown
	answer int // that an unattended reader will give, or 0
}

func (ch *choices) Choose(options []string) (err error) {
	height := float64(optionHeight * len(options))
	ch.menu = retake.Menu{
		Items: options, Box: fmath.R((screenWidth-optionWidth)/2, boxTop-plateHeight/2-optionGap-height, optionWidth, height),
		Color: accent, Background: boxColor,
	}
	if ch.open, ch.answer = 0, 0; ch.unattended || len(ch.made) < len(ch.picks) {
		ch.answer, err = ch.picks.For(len(ch.made), options)
	}
	ch.asked.ask()
	return err
}

// decide returns the number of the option that was taken in this tick, or 0.
func (ch *choices) decide(r *retake.Run) (answer int) {
	if ch.menu.Items == nil || !ch.asked.atQuestion() {
		return 0
	}
	if ch.open++; ch.open == 1 {
		ch.node = r.Root().Add("choice", "choice")
		scene.ExposeFunc(ch.node, "focus", func() int { return ch.menu.Focus + 1 }, nil)
		r.Event("choice", ch.node)
		return 0 // the press that brought it up chooses nothing
	}
	if ch.answer == 0 {
		answer = ch.menu.Update(r) + 1
	} else if reading := readTicksPerPage + readTicksPerBeat*countBeats(ch.menu.Items); ch.open == reading {
		ch.menu.Focus = ch.answer - 1
	} else if ch.open == reading+ticksOnAnswer {
		answer = ch.answer
	}
	if answer > 0 {
		ch.node.Remove()
		ch.asked.turn()
		ch.made, ch.menu.Items, ch.open = append(ch.made, answer), nil, 0
	}
	return answer
}

func (ch *choices) draw(c *gfx.Canvas) {
	if ch.open > 0 {
		c.Use(gfx.Layer{Order: 2, Screen: true})
		ch.menu.Draw(c)
	}
}
