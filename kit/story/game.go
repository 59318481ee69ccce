package story

import (
	"fmt"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/format/sys4"
	"github.com/retake-engine/retake/internal/kit/story/compose"
	"github.com/retake-engine/retake/internal/kit/story/library"
	"github.com/retake-engine/retake/internal/kit/story/vm"
)

// game is one run of a scene, and with its parts it is the machine's host.
type game struct {
	*stage
	*dialogue
	*speakers
	*choices
	run      *retake.Run
	files    *library.Resolver
	machine  *vm.Machine
	nodes    *machineNodes
	note     func(string)
	autoplay bool
	asleep   int // ticks left
	// The script waits until done, if that is set. A press calls skip, if that is.
	done func() bool
	skip func()
}

func newGame(r *retake.Run, l *library.Library, picks vm.Picks, in retake.Setup) *game {
	g := &game{run: r, files: l.Resolver(in.Note), note: in.Note, autoplay: in.Options["autoplay"] == "true"}
	g.machine = vm.New(l.Scene, l.Profile, g, r.Seed())
	g.nodes = newMachineNodes(r.Root(), g.machine, &g.asleep)
	g.stage, g.dialogue = newStage(r.Root(), g.files, g.machine.Stage, in.Rules), newDialogue(r, in.Font, in.Rules)
	g.speakers = &speakers{player: r.Audio(), sounds: g.files, voiceLeft: &g.speaking}
	g.choices = &choices{asked: g.dialogue, picks: picks, unattended: g.autoplay}
	return g
}

func (g *game) Update(r *retake.Run) {
	pressed := r.Pressed(advanceAction)
	g.machine.Stage.Now[compose.Picture]++
	g.stepSounds()
	if pressed && g.skip != nil {
		g.skip()
	}
	g.read(pressed, g.autoplay)
	if answer := g.decide(r); answer > 0 {
		r.Fail(g.machine.Answer(answer))
	}
	if g.asleep = max(g.asleep-1, 0); g.asleep > 0 || g.busy() || !g.nodes.root.Enabled() || g.done != nil && !g.done() {
		return
	}
	if g.done, g.skip = nil, nil; !g.machine.Done() {
		if err := g.machine.Resume(); err != nil {
			r.Fail(err)
			return
		}
		g.nodes.sync()
		if g.layOut(); g.machine.Rounded != "" {
			g.note(g.machine.Rounded)
		}
		if g.machine.Restarts > 0 {
			g.note("exit-script has started the scene again, with its globals as they were; to end a scene, use exit or quit")
		}
	}
	if g.machine.Done() {
		g.finish(r)
	}
}

// finish ends the run once words that no wait follows have had their time, written or spoken.
func (g *game) finish(r *retake.Run) {
	if g.waiting = g.text != "" && !g.finished; !g.waiting && (!g.autoplay || g.speaking == 0) {
		if unused := g.picks.Unused(len(g.made)); unused != "" {
			g.note(unused)
		}
		r.End()
	}
}

// Draw leaves the dialogue to its node.
func (g *game) Draw(c *gfx.Canvas, _ retake.View) {
	g.stage.draw(c)
	g.choices.draw(c)
}

// result is what a take records of a scene.
type result struct {
	Steps      int            `json:"steps"`
	Pages      int            `json:"pages"`
	Stubs      map[string]int `json:"stubs"`
	Unresolved []string       `json:"unresolved"`
	Choices    []int          `json:"choices,omitempty"`
}

func (g *game) Report() retake.Report {
	r := result{g.machine.Steps, g.pages, g.machine.Stubs, g.files.Unresolved(), g.made}
	return retake.Report{Result: r, Verdict: fmt.Sprintf("%d pages in %d steps", r.Pages, r.Steps)}
}

func (g *game) Sleep(milliseconds int) error {
	g.asleep = int((int64(milliseconds)*retake.TickRate + 999) / 1000)
	return nil
}

func (g *game) Await(done func() bool, skip func()) { g.done, g.skip = done, skip }

func (g *game) LoadScript(id vm.ID) (*sys4.Script, error) { return g.files.Script(id) }

func (g *game) Did(*sys4.Opcode, func() []vm.Value) error { return nil }

func (g *game) Stub(in sys4.Instruction) error {
	if g.machine.Stubs[in.Op.Name] == 1 {
		g.note(fmt.Sprintf("opcode %#x (%s) has no handler, so it is skipped", in.Op.Code, in.Op.Name))
	}
	return nil
}
