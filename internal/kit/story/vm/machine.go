// Package vm runs SYS4 scripts. It knows nothing of files, pixels or time: it
// calls a [Host], and returns to its caller at each wait.
//
// Of the engine it imports only sys4, compose and fmath.
package vm

import (
	"fmt"

	"github.com/retake-engine/retake/internal/format/sys4"
	"github.com/retake-engine/retake/internal/kit/story/compose"
)

// The limits on a run.
const (
	// MaxWork is how many instructions may run between two waits. Those that
	// load a picture or copy much data count as many.
	MaxWork = 5_000_000
	// MaxDepth limits the calls in progress, of scripts and subroutines together.
	MaxDepth = 1024
	// MaxVariables limits the variables that have been given a value.
	MaxVariables = 1 << 20

	loadWork = 1000
)

// Frame is a script in progress.
type Frame struct {
	Script *sys4.Script
	// Offset is that of the next instruction.
	Offset  sys4.Offset
	Locals  Variables
	returns []sys4.Offset
}

// Machine is one run of a scene.
type Machine struct {
	Globals Variables
	// Frames are the scripts in progress, outermost first. None is left once the scene is over.
	Frames []*Frame
	// Steps counts the instructions begun, and Stubs those without a handler, by name.
	Steps int
	Stubs map[string]int
	// Restarts counts how often exit-script has started the scene again.
	Restarts int
	// Rounded, if not empty, tells of the first fraction that was dropped by an opcode which kept it under rules 1.
	Rounded string
	Stage   *compose.Stage

	root    *sys4.Script
	loaded  map[int]ID // by slot
	target  int        // the slot that present draws on, or -1 for the screen
	track   ID         // the music that was last asked for, or 0
	random  uint32
	cases   map[string]int32
	options []string
	answer  place // of the choice that is being made

	profile   *Profile
	host      Host
	step      Step
	work      int // since the last wait
	depth     int
	variables int
	waiting   bool
}

// New returns a machine at the start of a script that was parsed with the profile's table.
func New(script *sys4.Script, profile *Profile, host Host, seed uint64) *Machine {
	return &Machine{
		Frames: []*Frame{{Script: script}}, Stubs: map[string]int{}, Stage: compose.New(),
		root: script, loaded: map[int]ID{}, target: -1, random: uint32(seed ^ seed>>32), profile: profile, host: host,
	}
}

// pause makes Resume return, for a wait of so many ticks on the script's clock. The handles are drawn again in it.
func (m *Machine) pause(ticks int64) {
	m.waiting, m.Stage.Curtain = true, nil
	m.Stage.Now[compose.Script] += ticks
}

// Done reports whether the scene is over.
func (m *Machine) Done() bool { return len(m.Frames) == 0 }

// Work returns how much of [MaxWork] the last Resume used.
func (m *Machine) Work() int { return m.work }

// Current returns the offset of the instruction that is running, or ran last.
func (m *Machine) Current() sys4.Offset { return m.step.in.Offset }

// Resume runs until the next wait or the end of the scene. An error names the
// script, the offset and the reason, and the machine cannot go on after one.
func (m *Machine) Resume() error {
	if s := &m.step; s.err != nil { // its handler went on during the wait
		return fmt.Errorf("%s: %s: %w", s.frame.Script.Where(s.in.Offset), s.in.Op.Name, s.err)
	}
	for m.work, m.waiting = 0, false; !m.waiting && !m.Done(); {
		frame := m.Frames[len(m.Frames)-1]
		at := frame.Offset
		if at >= frame.Script.End() {
			m.leave()
		} else if err := m.execute(frame); err != nil {
			return fmt.Errorf("%s: %w", frame.Script.Where(at), err)
		}
	}
	return nil
}

func (m *Machine) execute(frame *Frame) error {
	if m.work++; m.work > MaxWork {
		return fmt.Errorf("runaway loop: the work of %d instructions has passed without a wait-for-input or sleep", MaxWork)
	}
	in, err := frame.Script.At(frame.Offset)
	if err != nil {
		return err
	}
	m.Steps++
	frame.Offset = in.Next()
	m.step = Step{machine: m, frame: frame, in: in}
	if handle := m.profile.handlers[in.Op.Code]; handle != nil {
		m.step.Fail(handle(&m.step))
	} else {
		m.Stubs[in.Op.Name]++
		m.step.Fail(m.host.Stub(in))
	}
	if m.step.err != nil {
		return fmt.Errorf("%s: %w", in.Op.Name, m.step.err)
	}
	return nil
}

func (m *Machine) deepen() error {
	if m.depth++; m.depth > MaxDepth {
		return fmt.Errorf("the call stack is too deep: over %d calls have not returned", MaxDepth)
	}
	return nil
}

// leave ends the innermost script.
func (m *Machine) leave() {
	frame := m.Frames[len(m.Frames)-1]
	m.Frames = m.Frames[:len(m.Frames)-1]
	m.depth -= 1 + len(frame.returns)
	m.variables -= len(frame.Locals.All)
}
