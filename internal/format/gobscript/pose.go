package gobscript

import (
	"fmt"
	"image"
	"slices"
	"strings"
)

// Pose is the limbs of an inline animation as they are held for some frames, and the step that ends that.
type Pose struct {
	Limbs  [MaxLimbs]Look
	Frames int
	Step   image.Point
}

// Poses returns what an inline animation's instructions come to.
func (a *Anim) Poses() []Pose {
	poses, _ := a.split()
	return poses
}

// split also returns where in Ops each pose's instructions end.
func (a *Anim) split() (poses []Pose, ends []int) {
	var limbs [MaxLimbs]Look
	changed := true // since the last pose
	borrowed := 0   // a step with no delay before it takes a frame from the delay after it
	add := func(frames int, step image.Point) {
		poses, ends, changed, borrowed = append(poses, Pose{limbs, frames, step}), append(ends, len(a.Ops)), false, 0
	}
	for i, op := range a.Ops {
		switch op := op.(type) {
		case *Show:
			limbs[op.Limb], changed, borrowed = op.Look, true, 0
			continue
		case *Delay:
			if op.Frames > borrowed {
				add(op.Frames-borrowed, image.Point{})
			}
			borrowed = 0
		case *Move:
			if last := len(poses) - 1; !changed && poses[last].Step == (image.Point{}) {
				poses[last].Step = op.By
			} else {
				add(1, op.By)
				borrowed = 1
			}
		}
		ends[len(ends)-1] = i + 1
	}
	if changed {
		add(1, image.Point{})
	}
	return poses, ends
}

func (l Look) text(limb int) string {
	if !l.Shown {
		return fmt.Sprintf("spr%d off", limb)
	}
	text := fmt.Sprintf("spr%d %x", limb, l.Block|l.Palette<<paletteShift|int(Truth(l.FlipX))*flipXBit|int(Truth(l.FlipY))*flipYBit)
	if l.Offset != (image.Point{}) {
		text += fmt.Sprintf(" at %d %d", l.Offset.X, l.Offset.Y)
	}
	return text
}

// instructionGap parts the instructions that the editor writes.
const instructionGap = "   "

// changes returns the instructions for the limbs that differ from some others.
func (p Pose) changes(from [MaxLimbs]Look) (text string) {
	for limb, look := range p.Limbs {
		if look != from[limb] {
			text += look.text(limb) + instructionGap
		}
	}
	return text
}

func (p Pose) timing() string {
	if p.Step == (image.Point{}) {
		return fmt.Sprint("delay ", p.Frames-1)
	}
	return fmt.Sprintf("delay %d%smove %d %d", p.Frames-1, instructionGap, p.Step.X, p.Step.Y)
}

// body is where the parts of an inline animation are in the text.
type body struct {
	*Anim
	ops []located
	// ending is its "loop" or "done", or else the place for one.
	ending located
}

func (e Editor) body(number int) (b body, err error) {
	l, ok := find[*Anim](e, number)
	if b.Anim, _ = l.Statement.(*Anim); !ok || b.Ops == nil {
		return b, fmt.Errorf("%s has no animation %d with poses of its own", e.File.Name, number)
	}
	c := e.cursor(l.from)
	if c.ref("anim", maxNumber); !c.sees("{") {
		c.word()
	}
	for c.expect("{"); !c.atEnd() && !c.sees("}"); {
		from, one := c.next(), Anim{}
		if c.animOp(&one); one.Ops != nil {
			b.ops, b.ending = append(b.ops, located{one.Ops[0], from, c.last()}), located{nil, c.last(), c.last()}
		} else if one.Loop || one.Once {
			b.ending = located{nil, from, c.last()}
		}
	}
	return b, nil
}

// SetPoses changes only those instructions of an inline animation that must, for it to have these poses.
func (e Editor) SetPoses(number int, poses []Pose, loops bool) error {
	b, err := e.body(number)
	if err != nil {
		return err
	}
	before := *e.File
	// A step with no delay before it ties two poses together. Only if that is in the way is every delay written again.
	for _, retime := range []bool{false, true} {
		*e.File = before
		e.apply(b.patches(e.text(), poses, loops, retime))
		if _, err := Parse(e.File.Name, e.File.Text()); err != nil {
			*e.File = before
			return err
		}
		if now, err := e.body(number); err == nil && slices.Equal(now.Poses(), poses) {
			return nil
		}
	}
	*e.File = before
	return fmt.Errorf("%s cannot be given those poses", b.Text)
}

// patch is new text for a stretch of the script.
type patch struct {
	from, to int
	text     string
}

// apply takes patches in the order of the text.
func (e Editor) apply(patches []patch) {
	for _, p := range slices.Backward(patches) {
		if p.text != "" {
			e.replace(p.from, p.to, p.text)
		} else if p.from < p.to {
			e.cut(p.from, p.to)
		}
	}
}

func (b body) patches(text string, poses []Pose, loops, retime bool) (all []patch) {
	old, ends := b.split()
	// Poses that were added or removed are taken to stand together, between those that are as they were.
	shared, tail := min(len(old), len(poses)), 0
	for head := 0; head+tail < shared; {
		if old[head] == poses[head] {
			head++
		} else if old[len(old)-1-tail] == poses[len(poses)-1-tail] {
			tail++
		} else {
			break
		}
	}
	gap, first := instructionGap, b.ops[0].from
	if indent := text[strings.LastIndexByte(text[:first], '\n')+1 : first]; strings.TrimSpace(indent) == "" {
		gap = "\n" + indent
	}
	var limbs [MaxLimbs]Look
	next, start := 0, 0
	insert := func(at int, format string) {
		for ; next < len(poses)-tail; next++ {
			all, limbs = append(all, patch{at, at, fmt.Sprintf(format, poses[next].changes(limbs)+poses[next].timing())}), poses[next].Limbs
		}
	}
	for i, end := range ends {
		ops := b.ops[start:end]
		if start = end; i == len(old)-tail {
			insert(ops[0].from, "%s"+gap)
		} else if i >= shared-tail && i < len(old)-tail {
			for _, op := range ops {
				all = append(all, patch{op.from, op.to, ""})
			}
			continue
		}
		pose := poses[next]
		all = append(all, repose(ops, pose, limbs, retime || pose.timing() != old[i].timing())...)
		limbs, next = pose.Limbs, next+1
	}
	end := b.ops[len(b.ops)-1].to
	if rest, _, _ := strings.Cut(text[end:], "\n"); gap != instructionGap && strings.HasPrefix(strings.TrimSpace(rest), "#") {
		end += len(rest) // the comment stays with its pose
	}
	if insert(end, gap+"%s"); loops == b.Loop {
		return all
	}
	ending := patch{b.ending.from, b.ending.to, map[bool]string{true: "loop", false: "done"}[loops]}
	if ending.from == ending.to {
		ending = patch{end, end, gap + ending.text}
	}
	return append(all, ending)
}

// repose turns one pose's instructions into those of another, which follows some limbs.
func repose(ops []located, pose Pose, limbs [MaxLimbs]Look, retime bool) (all []patch) {
	shows := len(ops)
	for i, op := range ops {
		show, ok := op.Statement.(*Show)
		if !ok {
			shows = i
			break
		}
		if limbs[show.Limb] = pose.Limbs[show.Limb]; show.Look != limbs[show.Limb] {
			all = append(all, patch{op.from, op.to, limbs[show.Limb].text(show.Limb)})
		}
	}
	added := pose.changes(limbs)
	if shows == len(ops) { // a last pose may have no delay
		if end := ops[shows-1].to; retime || added != "" {
			all = append(all, patch{end, end, instructionGap + added + pose.timing()})
		}
		return all
	}
	for i, op := range ops[shows:] {
		switch {
		case i == 0 && retime:
			all = append(all, patch{op.from, op.to, added + pose.timing()})
		case i == 0:
			all = append(all, patch{op.from, op.from, added})
		case retime:
			all = append(all, patch{op.from, op.to, ""})
		}
	}
	return all
}
