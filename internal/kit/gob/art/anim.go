package art

import (
	"fmt"
	"image"
	"slices"

	"github.com/retake-engine/retake/internal/format/gobscript"
)

// Anim is an animation. Its coordinates are those of the canvas that it was drawn on.
type Anim struct {
	Keys  []Key // never empty
	Loops bool
	// Solid is the box that the terrain stops, and by which a gob is placed.
	Solid image.Rectangle
}

// Key is a pose, held for some frames.
type Key struct {
	Limbs  []Limb // from the back
	Frames int
	// Step is how far a selfmove gob goes as the key ends.
	Step  image.Point
	Boxes []gobscript.Box
}

// Limb is one sprite of a pose.
type Limb struct {
	Picture      *Picture
	Offset       image.Point
	Palette      int
	FlipX, FlipY bool
	// Number is the N of sprN. Page and Block say where a .spr file has the picture.
	Number, Page, Block int
}

// Bounds returns the part of the canvas that the limb covers.
func (l Limb) Bounds() image.Rectangle { return l.Picture.bounds().Add(l.Offset) }

// Build makes the animation that a statement defines. With a nil set, which
// is how a behaviour file is checked on its own, every picture is a plain block.
func Build(def *gobscript.Anim, set *SpriteSet) (*Anim, error) {
	if set == nil {
		set = blankSet()
	}
	var a *Anim
	var err error
	if def.Slot == "" {
		a, err = buildInline(def, set)
	} else if a, err = set.slot(def.Slot); err != nil {
		err = def.Errorf("%w", err)
	}
	if err != nil {
		return nil, err
	}
	return a.Vary(def), nil
}

// Vary returns a copy of the animation with a statement's options applied.
func (a *Anim) Vary(def *gobscript.Anim) *Anim {
	a = new(*a)
	a.Keys = slices.Clone(a.Keys)
	a.Loops = def.Loop || a.Loops && !def.Once
	if !def.Solid.Empty() {
		a.Solid = def.Solid
	}
	if def.Flip {
		a.flip()
	}
	return a
}

func buildInline(def *gobscript.Anim, set *SpriteSet) (*Anim, error) {
	for _, op := range def.Ops {
		if show, ok := op.(*gobscript.Show); ok && show.Shown {
			if _, err := set.block(def.Page, show.Block); err != nil {
				return nil, show.Errorf("%w", err)
			}
		}
	}
	a := &Anim{}
	for _, pose := range def.Poses() {
		key := Key{Frames: pose.Frames, Step: pose.Step}
		for number, l := range pose.Limbs {
			if l.Shown {
				picture, _ := set.block(def.Page, l.Block) // it was checked above
				key.Limbs = append(key.Limbs, Limb{picture, l.Offset, l.Palette, l.FlipX, l.FlipY, number, def.Page, l.Block})
			}
		}
		a.Keys = append(a.Keys, key)
	}
	for i := 0; i < len(a.Keys) && a.Solid.Empty(); i++ {
		for _, limb := range a.Keys[i].Limbs {
			a.Solid = a.Solid.Union(limb.Bounds())
		}
	}
	if a.Solid.Empty() {
		return nil, def.Errorf("%s never shows a limb", def.Text)
	}
	return a, nil
}

// Mirror returns r reflected from left to right in the middle of another rectangle.
func Mirror(r, about image.Rectangle) image.Rectangle {
	return r.Add(image.Pt(about.Min.X+about.Max.X-r.Min.X-r.Max.X, 0))
}

// flip mirrors the animation about the middle of its solid box.
func (a *Anim) flip() {
	for i := range a.Keys {
		key := &a.Keys[i]
		key.Step.X, key.Limbs, key.Boxes = -key.Step.X, slices.Clone(key.Limbs), slices.Clone(key.Boxes)
		for j, limb := range key.Limbs {
			key.Limbs[j].Offset, key.Limbs[j].FlipX = Mirror(limb.Bounds(), a.Solid).Min, !limb.FlipX
		}
		for j, box := range key.Boxes {
			key.Boxes[j].Rect = Mirror(box.Rect, a.Solid)
		}
	}
}

// parseStep reads "move DX DY" from a cel's user data, among whatever else the artist keeps there.
func parseStep(data string) (step image.Point, found bool, err error) {
	words := splitWords(data)
	i := slices.Index(words, "move")
	if i < 0 {
		return step, false, nil
	}
	words = append(words, "", "0")
	if words[i+2] == "" {
		words[i+2] = "0"
	}
	_, err = fmt.Sscan(words[i+1]+" "+words[i+2], &step.X, &step.Y)
	if limit := gobscript.MaxStep; err != nil || !step.In(image.Rect(-limit, -limit, limit+1, limit+1)) {
		return step, false, fmt.Errorf("the user data %.40q is not \"move DX DY\" with whole numbers up to %d", data, limit)
	}
	return step, true, nil
}
