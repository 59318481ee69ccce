package loop

import (
	"slices"
	"strings"

	"github.com/retake-engine/retake/internal/engine/take"
)

// Holds returns the edits that are made again after every tick.
func (r *Run) Holds() []take.Edit { return r.holds }

// noteHold starts an edit's hold, and ends any earlier one of its property.
func (r *Run) noteHold(e take.Edit) {
	r.holds = slices.DeleteFunc(r.holds, func(held take.Edit) bool {
		return held.Node == e.Node && strings.EqualFold(held.Property, e.Property)
	})
	if e.Hold {
		r.holds = append(r.holds, e)
	}
}

// applyHolds lets go of those whose node is gone.
func (r *Run) applyHolds() {
	if len(r.holds) > 0 {
		r.holds = slices.DeleteFunc(r.holds, func(e take.Edit) bool { return r.set(e) != nil })
	}
}
