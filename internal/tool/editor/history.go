package editor

import (
	"errors"
	"fmt"
	"slices"
)

// The oldest steps are forgotten past either of these.
const maxSteps, maxStepBytes = 1000, 256 << 20

// history is what undo and redo go back to. The last of each list is the next.
type history struct{ undo, redo []step }

// step takes some files back to how they were.
type step struct {
	what string
	// group is shared by the changes of one drag, or of one burst of typing.
	group   string
	patches map[string]patch
}

// patch turns the bytes with one digest into others. It holds only what lies between their common ends.
type patch struct {
	from       string
	head, tail int
	middle     []byte // nil takes the file away
}

func newPatch(from, to []byte) patch {
	p, most := patch{from: digest(from)}, min(len(from), len(to))
	for p.head < most && from[p.head] == to[p.head] {
		p.head++
	}
	for p.head+p.tail < most && from[len(from)-1-p.tail] == to[len(to)-1-p.tail] {
		p.tail++
	}
	p.middle = slices.Clone(to[p.head : len(to)-p.tail])
	return p
}

// apply returns the files as the step would leave them.
func (s step) apply(f *folder) (contents, error) {
	all := contents{}
	for name, p := range s.patches {
		now := f.read(name)
		if digest(now) != p.from {
			return nil, fmt.Errorf("another program has changed %s since", name)
		} else if all[name] = nil; p.middle != nil {
			all[name] = append(append(append([]byte{}, now[:p.head]...), p.middle...), now[len(now)-p.tail:]...)
		}
	}
	return all, nil
}

// enact writes some changes to the drafts, all or none, and returns the step to the files as they were or, if given, as earlier has them.
func (f *folder) enact(changes, earlier contents, author string) (back step, err error) {
	before := contents{}
	for name := range changes {
		if !f.mayWrite(name) {
			return back, fmt.Errorf("%s is not in the folder that is open; run retake edit on a folder that holds it too", name)
		}
		before[name] = f.read(name)
	}
	back.patches = map[string]patch{}
	for name, data := range changes {
		if err := f.write(name, data, author); err != nil {
			for done := range back.patches {
				err = errors.Join(err, f.write(done, before[done], author))
			}
			return back, err
		}
		back.patches[name] = newPatch(data, before[name])
	}
	for name, data := range earlier {
		back.patches[name] = newPatch(f.read(name), data)
	}
	return back, nil
}

// do makes a change that undo can take back.
func (h *history) do(f *folder, changes contents, what, group, author string) error {
	var earlier contents
	kept := len(h.undo)
	if kept > 0 && group != "" && h.undo[kept-1].group == group {
		if earlier, _ = h.undo[kept-1].apply(f); earlier != nil {
			kept--
		}
	}
	back, err := f.enact(changes, earlier, author)
	if err != nil {
		return err
	}
	back.what, back.group = what, group
	h.undo, h.redo = append(h.undo[:kept], back), nil
	size := 0
	for i, s := range slices.Backward(h.undo) {
		for _, p := range s.patches {
			size += len(p.middle)
		}
		if size > maxStepBytes || len(h.undo)-i > maxSteps {
			h.undo = slices.Delete(h.undo, 0, i+1)
			break
		}
	}
	return nil
}

// cross takes the last step of one list, and puts the way back on the other.
func cross(f *folder, verb string, from, to *[]step, author string) error {
	if len(*from) == 0 {
		return errors.New("there is nothing to " + verb)
	}
	last := (*from)[len(*from)-1]
	changes, err := last.apply(f)
	if err != nil {
		*from = (*from)[:len(*from)-1] // it would bar the way to all the others
		return fmt.Errorf("cannot %s %s: %w", verb, last.what, err)
	}
	back, err := f.enact(changes, nil, author)
	if back.what = last.what; err == nil {
		*from, *to = (*from)[:len(*from)-1], append(*to, back)
	}
	return err
}

func nextOf(steps []step) string {
	if len(steps) == 0 {
		return ""
	}
	return steps[len(steps)-1].what
}
