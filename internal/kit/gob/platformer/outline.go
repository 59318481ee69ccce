package platformer

import (
	"image"
	"maps"
	"slices"

	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/format/gobscript"
	"github.com/retake-engine/retake/internal/kit/gob/art"
)

// Outline is a level as an editor shows it. All that is linked comes from here, so that editor and game agree.
type Outline struct {
	Screen   image.Point `json:"screen"`
	Size     image.Point `json:"size"`
	Backdrop [3]uint8    `json:"backdrop"`
	Next     string      `json:"next"`
	// Planes has the native maps, from the back. With a Tiled one, Tiled names that, and [Level.Scenery] draws them all.
	Planes  []PlaneOutline  `json:"planes"`
	Tiled   string          `json:"tiled"`
	Banks   []BankOutline   `json:"banks"`
	Scripts []ScriptOutline `json:"scripts"`
	Gobs    []GobOutline    `json:"gobs"`
	// Pieces has a new gob for each of the level's states, with that state's number.
	Pieces []GobOutline `json:"pieces"`
	// Pictures are those that no .spr file has.
	Pictures []*art.Picture `json:"-"`

	banks    map[*art.Bank]int
	pictures map[*art.Picture]int
	name     func(string) string
}

// PlaneOutline is one plane of a native map. Its Bank names the file of its tiles.
type PlaneOutline struct {
	File   string      `json:"file"`
	Plane  int         `json:"plane"`
	Bank   int         `json:"bank"`
	Offset image.Point `json:"offset"`
}

// BankOutline is the colours of some art, once the scripts have changed them.
type BankOutline struct {
	File   string `json:"file"`
	Native bool   `json:"native"`
	// Colors has red, green, blue and alpha for each index of each palette.
	Colors []byte      `json:"colors"`
	Cycles []art.Cycle `json:"cycles"`
}

// ScriptOutline is the behaviour in one file. Its Bank is that of a new animation.
type ScriptOutline struct {
	File        string              `json:"file"`
	Bank        int                 `json:"bank"`
	Anims       []AnimOutline       `json:"anims"`
	States      []StateOutline      `json:"states"`
	Transitions []TransitionOutline `json:"transitions"`
}

// AnimOutline is an animation. Only one that is Inline has poses of its own, all from one Page.
type AnimOutline struct {
	Number int             `json:"number"`
	Line   int             `json:"line"`
	Inline bool            `json:"inline"`
	Page   int             `json:"page"`
	Like   int             `json:"like"` // the animation that it copies, or -1
	Loops  bool            `json:"loops"`
	Solid  image.Rectangle `json:"solid"`
	Bank   int             `json:"bank"`
	Poses  []PoseOutline   `json:"poses"`
}

// PoseOutline is one key of an animation.
type PoseOutline struct {
	Limbs  []LimbOutline `json:"limbs"`
	Frames int           `json:"frames"`
	Step   image.Point   `json:"step"`
	// Boxes are an Aseprite file's slices, on the animation's canvas.
	Boxes []gobscript.Box `json:"boxes"`
}

// LimbOutline is a block of a .spr file or, if Picture is not -1, one of the Outline's Pictures.
type LimbOutline struct {
	Number  int         `json:"number"`
	Page    int         `json:"page"`
	Block   int         `json:"block"`
	Picture int         `json:"picture"`
	Palette int         `json:"palette"`
	FlipX   bool        `json:"flipX"`
	FlipY   bool        `json:"flipY"`
	Offset  image.Point `json:"offset"`
	Size    image.Point `json:"size"`
}

// StateOutline is a state. Node is the name of a gob that is in it.
type StateOutline struct {
	Number   int             `json:"number"`
	Line     int             `json:"line"`
	Name     string          `json:"name"`
	Node     string          `json:"node"`
	Anim     int             `json:"anim"`
	Palette  int             `json:"palette"`
	SelfMove bool            `json:"selfMove"`
	Boxes    []gobscript.Box `json:"boxes"`
}

// TransitionOutline leads from each state of a range to a state, gobscript.Nil or gobscript.Self.
type TransitionOutline struct {
	Line    int    `json:"line"`
	First   int    `json:"first"`
	Last    int    `json:"last"`
	To      int    `json:"to"`
	On      string `json:"on"`
	Creates []int  `json:"creates"`
}

// Start is all that a level says of a gob.
type Start struct {
	Number int `json:"number"`
	// State is the level's number for it.
	State   int                        `json:"state"`
	At      image.Point                `json:"at"`
	Hero    bool                       `json:"hero"`
	Evil    bool                       `json:"evil"`
	Palette int                        `json:"palette"`
	Vars    [gobscript.Variables]int16 `json:"vars"`
}

// GobOutline is a gob where it stands at the start. Its state is that one of that script's own.
type GobOutline struct {
	Start
	Script int  `json:"script"`
	Own    int  `json:"own"`
	Focus  bool `json:"focus"`
}

// Outline describes the level. Name gives the editor's name for a file.
func (l *Level) Outline(name func(string) string) *Outline {
	o := &Outline{
		Screen: l.Screen, Size: l.bounds, Backdrop: [...]uint8{l.backdrop.R, l.backdrop.G, l.backdrop.B},
		banks: map[*art.Bank]int{}, pictures: map[*art.Picture]int{}, name: name,
	}
	if l.next != nil {
		o.Next = name(l.next.file)
	}
	for _, b := range slices.Backward(l.backgrounds[:]) {
		if b.tiled != nil {
			o.Tiled = name(b.path)
		} else if b.native != nil {
			plane := PlaneOutline{name(b.path), b.show.Plane, -1, l.scroll.Sub(b.show.Scroll)}
			if b.tiles != nil {
				plane.Bank = o.bank(b.tiles.Bank)
			}
			o.Planes = append(o.Planes, plane)
		}
	}
	for _, m := range l.machines {
		o.Scripts = append(o.Scripts, o.script(m))
	}
	for _, p := range l.placements {
		o.Gobs = append(o.Gobs, l.outlineGob(p))
	}
	states := l.machines[0].states
	for _, number := range slices.Sorted(maps.Keys(states)) {
		p := l.model(states[number])
		p.State.Number = number
		o.Pieces = append(o.Pieces, l.outlineGob(p))
	}
	return o
}

func (l *Level) outlineGob(p *placement) GobOutline {
	m := p.state.machine
	start := Start{p.Number, p.State.Number, p.Position, p.Hero, p.Evil, p.palette, p.env.Vars}
	return GobOutline{start, slices.Index(l.machines, m), slices.Index(m.own, p.state), p == l.focus}
}

func (o *Outline) bank(b *art.Bank) int {
	if _, known := o.banks[b]; !known {
		bank := BankOutline{File: o.name(b.File), Native: b.Native, Cycles: b.Cycles}
		for i := 0; i < art.Palettes*art.PaletteColors && b.Native; i++ {
			c := b.Palettes[i/art.PaletteColors][i%art.PaletteColors]
			bank.Colors = append(bank.Colors, c.R, c.G, c.B, c.A)
		}
		o.banks[b], o.Banks = len(o.Banks), append(o.Banks, bank)
	}
	return o.banks[b]
}

func (o *Outline) script(m *machine) ScriptOutline {
	s := ScriptOutline{File: o.name(m.file), Bank: -1}
	if m.sprites != nil {
		s.Bank = o.bank(m.sprites.Bank)
	}
	for _, number := range slices.Sorted(maps.Keys(m.anims)) {
		s.Anims = append(s.Anims, o.anim(m.anims[number]))
	}
	for _, st := range m.own {
		s.States = append(s.States, StateOutline{st.Number, st.Line, st.Text, st.name, st.Anim.Number, st.Palette, st.SelfMove, st.Boxes})
	}
	for _, t := range m.transitions {
		edge := TransitionOutline{Line: t.Line, First: t.Number, Last: t.Last, To: t.To.Number, On: t.On.String()}
		for _, c := range t.Creates {
			edge.Creates = append(edge.Creates, c.State.Number)
		}
		s.Transitions = append(s.Transitions, edge)
	}
	return s
}

func (o *Outline) anim(a *anim) AnimOutline {
	out := AnimOutline{Number: a.def.Number, Line: a.def.Line, Inline: a.def.Ops != nil, Page: a.def.Page, Like: -1, Loops: a.Loops, Solid: a.Solid, Bank: -1}
	if a.def.Like != nil {
		out.Like = a.def.Like.Number
	}
	for _, key := range a.Keys {
		pose := PoseOutline{Frames: key.Frames, Step: key.Step, Boxes: key.Boxes}
		for i, l := range key.Limbs {
			limb := LimbOutline{max(l.Number, i), l.Page, l.Block, -1, l.Palette, l.FlipX, l.FlipY, l.Offset, l.Picture.Size}
			if out.Bank = o.bank(l.Picture.Bank); !l.Picture.Bank.Native {
				if _, known := o.pictures[l.Picture]; !known {
					o.pictures[l.Picture], o.Pictures = len(o.Pictures), append(o.Pictures, l.Picture)
				}
				limb.Picture = o.pictures[l.Picture]
			}
			pose.Limbs = append(pose.Limbs, limb)
		}
		out.Poses = append(out.Poses, pose)
	}
	return out
}

// Scenery draws a part of the level, without its gobs.
func (l *Level) Scenery(part image.Rectangle) image.Image {
	c := gfx.NewCanvas(part.Dx(), part.Dy())
	c.Begin(gfx.Camera{Offset: vec(part.Min)})
	l.drawMaps(c, &art.Painter{}, 0)
	return c.End()
}
