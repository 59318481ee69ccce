package story

import (
	"fmt"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/engine/mix"
	"github.com/retake-engine/retake/internal/format/sys4"
	"github.com/retake-engine/retake/internal/kit/story/library"
	"github.com/retake-engine/retake/internal/kit/story/vm"
)

const musicFadeSeconds = 0.75

// game is one run of a scene, and with its stage and dialogue it is the machine's host.
type game struct {
	*stage
	*dialogue
	run      *retake.Run
	files    *library.Resolver
	machine  *vm.Machine
	nodes    *machineNodes
	note     func(string)
	autoplay bool
	asleep   int // ticks left
	voice    audio.Cue
}

func newGame(r *retake.Run, l *library.Library, autoplay bool, in retake.Setup) *game {
	g := &game{run: r, files: l.Resolver(in.Note), note: in.Note, autoplay: autoplay}
	g.machine = vm.New(l.Scene, l.Profile, g)
	g.nodes = newMachineNodes(r.Root(), g.machine, &g.asleep)
	g.stage, g.dialogue = newStage(r.Root(), g.files), newDialogue(r, in.Font)
	return g
}

func (g *game) Update(r *retake.Run) {
	g.read(r.Pressed(advanceAction), g.autoplay)
	if g.asleep = max(g.asleep-1, 0); g.asleep > 0 || g.waiting || !g.nodes.root.Enabled() {
		return
	}
	if !g.machine.Done() {
		if err := g.machine.Resume(); err != nil {
			r.Fail(err)
			return
		}
		g.nodes.sync()
		g.layOut()
	}
	if g.machine.Done() {
		// Words that no wait follows still get their time, written or spoken.
		if g.waiting = g.text != ""; !g.waiting && (!g.autoplay || g.speaking == 0) {
			r.End()
		}
	}
}

// Draw leaves the dialogue to its node.
func (g *game) Draw(c *gfx.Canvas, _ retake.View) { g.stage.draw(c) }

// result is what a take records of a scene.
type result struct {
	Steps      int            `json:"steps"`
	Pages      int            `json:"pages"`
	Stubs      map[string]int `json:"stubs"`
	Unresolved []string       `json:"unresolved"`
}

func (g *game) Report() retake.Report {
	r := result{g.machine.Steps, g.pages, g.machine.Stubs, g.files.Unresolved()}
	return retake.Report{Result: r, Verdict: fmt.Sprintf("%d pages in %d steps", r.Pages, r.Steps)}
}

func (g *game) Sleep(milliseconds int) error {
	g.asleep = int((int64(milliseconds)*retake.TickRate + 999) / 1000)
	return nil
}

func (g *game) LoadScript(id vm.ID) (*sys4.Script, error) { return g.files.Script(id) }

func (g *game) PlayMusic(id vm.ID) error {
	sound, err := g.files.Sound(id)
	g.run.Audio().Music(sound, audio.MusicOptions{Fade: musicFadeSeconds})
	return err
}

func (g *game) PlayVoice(id vm.ID) error {
	sound, err := g.files.Sound(id)
	g.voice.Stop()
	g.voice, g.speaking = g.run.Audio().Play(sound, audio.Options{}), 0
	if sound != nil {
		const framesPerTick = audio.SampleRate / retake.TickRate
		g.speaking = ((*mix.Sound)(sound).Frames()+framesPerTick-1)/framesPerTick + pauseTicksPerVoice
	}
	return err
}

func (g *game) Stub(in sys4.Instruction) error {
	if g.machine.Stubs[in.Op.Name] == 1 {
		g.note(fmt.Sprintf("opcode %#x (%s) has no handler, so it is skipped", in.Op.Code, in.Op.Name))
	}
	return nil
}
