package physics

import "github.com/retake-engine/retake/internal/engine/pause"

func init() {
	pause.Body = func(h pause.Handle, paused bool) {
		if b, ok := h.(Body); ok && b.Valid() {
			b.body.setState(b.body.off, paused)
		}
	}
}

// setState records the two reasons for which a body may be out of the steps.
func (b *body) setState(off, paused bool) {
	b.off, b.paused = off, paused
	if disabled := off || paused; disabled != b.disabled {
		b.disabled = disabled
		b.changed()
	}
}

// waits reports whether a pause is all that keeps the touch's shapes from being tested.
func (t *touch) waits() bool {
	a, b := t.begin.A, t.begin.B
	if !a.Enabled() || !b.Enabled() {
		return false
	}
	p, q := a.shape.body, b.shape.body
	return (p.paused || q.paused) && !p.off && !q.off
}
