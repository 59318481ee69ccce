package editor

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"regexp"
	"slices"
	"strings"

	"github.com/retake-engine/retake/internal/format/gobscript"
	"github.com/retake-engine/retake/internal/format/spr"
	"github.com/retake-engine/retake/internal/kit/gob/platformer"
)

func (j *job) script(name string) (gobscript.Editor, error) {
	if kindOf(name) != scriptKind {
		return gobscript.Editor{}, fmt.Errorf("%.80s is no script", name)
	}
	file, err := j.openText(name)
	return gobscript.Editor{File: file}, err
}

// chosen returns the outline's script that the change names.
func (j *job) chosen() (outline platformer.ScriptOutline, script gobscript.Editor, err error) {
	if err = within("script", j.Script, len(j.outline.Scripts)); err != nil {
		return outline, script, err
	}
	if outline = j.outline.Scripts[j.Script]; outline.File != j.File {
		return outline, script, errors.New("the level was changed elsewhere just before this, so this change was not made")
	}
	script, err = j.script(outline.File)
	return outline, script, err
}

func (j *job) setText() error {
	script, err := j.script(j.File)
	if err == nil {
		script.File.Replace(0, len(script.File.Text()), j.Text)
	}
	return err
}

// setPoses gives an animation its solid box and, if it is an inline one, its poses.
func (j *job) setPoses() error {
	_, script, err := j.chosen()
	if err != nil {
		return err
	}
	poses := make([]gobscript.Pose, len(j.Poses))
	for i, p := range j.Poses {
		poses[i].Frames, poses[i].Step = p.Frames, p.Step
		for _, l := range p.Limbs {
			if err := within("limb", l.Number, gobscript.MaxLimbs); err != nil {
				return err
			}
			poses[i].Limbs[l.Number] = gobscript.Look{Shown: true, FlipX: l.FlipX, FlipY: l.FlipY, Block: l.Block, Palette: l.Palette, Offset: l.Offset}
		}
	}
	if len(poses) > 0 {
		err = script.SetPoses(j.Anim, poses, j.Loops)
	}
	// The box is written down even if it is as it was, or it would follow the limbs.
	return cmp.Or(err, j.level.SetSolid(j.openText, j.Script, j.Anim, j.Rect))
}

func (j *job) setBoxes() error {
	_, script, err := j.chosen()
	for i := 0; err == nil && i < len(j.Boxes); i++ {
		err = script.SetBox(j.State, j.Boxes[i])
	}
	return err
}

var masksComment = regexp.MustCompile(`(?i)#\s*masks:.*`)

// nameMasks writes the comment that gives the bits of masks their names.
func (j *job) nameMasks() error {
	script, err := j.script(j.File)
	if err != nil {
		return err
	}
	line := "# Masks: " + strings.Join(strings.Fields(j.Text), " ")
	if at := masksComment.FindStringIndex(script.File.Text()); at != nil {
		script.File.Replace(at[0], at[1], line)
	} else {
		script.File.Replace(0, 0, line+"\n")
	}
	return nil
}

// addAnimAs adds an animation with the next number.
func (j *job) addAnimAs(format string, args ...any) error {
	outline, script, err := j.chosen()
	number := 0
	for _, a := range outline.Anims {
		number = max(number, a.Number+1)
	}
	if err == nil {
		script.Add(fmt.Sprint("anim", number, " ")+fmt.Sprintf(format, args...), is[*gobscript.Anim])
	}
	return err
}

func (j *job) addAnim() error {
	return j.addAnimAs("%x {\n  spr0 %x   delay 5\n  loop\n}", j.Page, j.Block)
}

func (j *job) mirrorAnim() error { return j.addAnimAs("= anim%d flip", j.Anim) }

func (j *job) addState() error {
	_, script, err := j.chosen()
	if err == nil {
		script.Add(fmt.Sprintf("state%d :anim%d", nextState(j.statements(j.File)), j.Anim), is[*gobscript.State])
	}
	return err
}

// nextState returns the number after those that a script defines or imports.
func nextState(statements []gobscript.Statement) (next int) {
	for _, statement := range statements {
		switch s := statement.(type) {
		case *gobscript.State:
			next = max(next, s.Number+1)
		case *gobscript.Import:
			next = max(next, s.Last+1)
		}
	}
	return next
}

func (j *job) useBehaviour() error {
	count, statements := 0, j.statements(j.File)
	for slices.ContainsFunc(statements, func(s gobscript.Statement) bool {
		state, ok := s.(*gobscript.State)
		return ok && state.Number == count
	}) {
		count++
	}
	if count == 0 {
		return fmt.Errorf("%s has no state0 for a level to import", j.File)
	}
	return j.use(j.File, count)
}

// use has the level read a behaviour file, and import so many of its states.
func (j *job) use(name string, states int) error {
	script, err := j.levelScript()
	if first := nextState(j.statements(j.current)); err == nil {
		script.Add(fmt.Sprintf("input \"%s\"\nimport state %d..%d", relative(j.current, name), first, first+states-1), is[*gobscript.Import])
	}
	return err
}

const monsterText = `# It paces, hurts what it meets, and is gone when it is stomped on.
spr.load "%s"

anim0 %x {
  %s
  spr0 %x   delay 3   move 2 0
  loop
}
anim1 = anim0 flip

statR0 :anim0 { using walker selfmove %[5]v %[6]v }
statL1 :anim1 { using walker selfmove %[5]v %[6]v }

statR0->statL1 on fail (128 ~ :0)
statL1->statR0 on fail (128 :0)
state0..1->nil on hit0 sound thud

end
`

// newMonster writes a behaviour that walks with one block, and has the level use it.
func (j *job) newMonster() (err error) {
	if j.Made, err = j.newName(".cmd"); err != nil {
		return err
	}
	f, err := spr.Read(j.view(nil), j.File)
	if err != nil {
		return err
	}
	p, err := j.page(&spr.Editor{File: &spr.File{Pages: j.pagesOf(j.File, f)}})
	if err != nil {
		return err
	}
	// A narrow box stands better on a slope.
	size := p.Size()
	solid := image.Rect(size.X/4, size.Y/8, size.X-size.X/4, size.Y)
	around := image.Rectangle{Max: size}.Sub(solid.Min).Inset(1)
	hurts := gobscript.Box{Test: true, Rect: image.Rect(around.Min.X, solid.Dy()/2, around.Max.X, solid.Dy()), Mask: 1}
	stomped := gobscript.Box{Rect: image.Rect(around.Min.X, 0, around.Max.X, solid.Dy()/2), Mask: 2}
	j.changes[j.Made] = fmt.Appendf(nil, monsterText, relative(j.Made, j.File), j.Page, gobscript.BBox(solid), j.Block, hurts, stomped)
	return j.use(j.Made, 2)
}
