package physics

import "github.com/retake-engine/retake/internal/engine/pause"

func init() {
	pause.Body = func(h pause.Handle, paused bool) {
		if b, ok := h.(Body); ok && b.Valid() {
			b.body.setState(b.body.off, paused)
		}
	}
	pause.NodeOf = func(h pause.Handle) *pause.Node {
		if b, ok := h.(Body); ok && b.Valid() {
			return &b.body.node
		}
		return nil
	}
}

// setState records the two reasons for which a body may be out of the steps.
func (b *body) setState(off, paused bool) {
	b.off, b.paused = off, paused
	if disabled := off || paused; disabled != b.disabled {
		b.disabled = disabled
		b.changed()
		if len(b.joints) > 0 {
			b.world.joints.stale = true
		}
	}
}

// waits reports whether a pause or sleep is all that keeps the touch's shapes from being tested.
func (t *touch) waits() bool {
	a, b := t.begin.A, t.begin.B
	if !a.Enabled() || !b.Enabled() {
		return false
	}
	p, q := a.shape.body, b.shape.body
	return (p.paused || q.paused || p.nap != nil && (q.nap != nil || q.kind == Static)) && !p.off && !q.off
}
