package player

import (
	"context"

	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/engine/take"
	"github.com/retake-engine/retake/internal/session"
)

// Mark is a moment to come back to: a tick, and all that was logged before and after it.
type Mark struct {
	script loop.Script
	first  loop.Script // that a restart goes back to
	tick   int
	stop   int
}

// Mark returns the present moment.
func (p *Player) Mark() Mark {
	return Mark{p.run.Script(), p.session.Script(), p.run.Tick(), p.stop}
}

// Carried returns the mark for a game whose files have changed. Carry gives
// each edit as it must be there, or false for one to leave out.
func (m Mark) Carried(carry func(take.Edit) (take.Edit, bool)) Mark {
	for _, script := range []*loop.Script{&m.script, &m.first} {
		edits := script.Edits
		script.Edits, script.Expect = nil, nil
		for _, e := range edits {
			if e, ok := carry(e); ok {
				script.Edits = append(script.Edits, e)
			}
		}
	}
	return m
}

// Return goes to a mark, in this game or in a changed one. If that fails, nothing changes.
func (p *Player) Return(ctx context.Context, s *session.Session, m Mark) error {
	run, err := p.start(s, m.script)
	if err == nil {
		err = p.hurry(ctx, run, m.tick)
	}
	if err == nil {
		_, err = run.Frame(s.NewCanvas(), loop.View{}, 0)
	}
	if err != nil {
		return err
	}
	p.adopt(s.WithScript(m.first), run)
	p.stop = m.stop
	return nil
}

// Reload is Return for a game whose files have changed: its future is unknown, and whoever was at the controls still is.
func (p *Player) Reload(ctx context.Context, changed *session.Session, m Mark) error {
	inCharge, held := p.controls.inCharge, p.controls.held
	if err := p.Return(ctx, changed, m); err != nil {
		return err
	}
	p.controls.inCharge, p.controls.held = inCharge, held
	p.branch(0)
	return nil
}

// Logged returns the last tick that the log, or the take being played, says anything about.
func (p *Player) Logged() int {
	s, last := p.run.Script(), p.stop
	if s.Expect != nil {
		last = max(last, s.Expect.Ticks)
	}
	if n := len(s.Inputs); n > 0 {
		last = max(last, s.Inputs[n-1].Tick)
	}
	if n := len(s.Edits); n > 0 {
		last = max(last, s.Edits[n-1].Tick)
	}
	return last
}
