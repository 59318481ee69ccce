// Package anim plays sprite animations from Aseprite: its own .aseprite and .ase
// files, so that saving in the editor is enough, or an exported sheet with its JSON.
//
// Load a [Sheet] once, in the Spec's Load, and give each actor a [Player] of it.
// Tags and slices match in any letter case or width.
//
// It imports asset, fmath and gfx.
package anim

import (
	"fmt"
	"image"
	"image/draw"
	"io/fs"
	"slices"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/format/aseprite"
)

// maxPixels bounds all the frames of a sheet.
const maxPixels = 1 << 26

// Sheet is the frames of a sprite, with its tags and slices. It never changes, so runs may share it.
type Sheet struct {
	// Frames are all as large as the sprite's canvas, with its visible layers merged.
	Frames []*gfx.Sprite
	// Tags names the animations, in the editor's order.
	Tags []string
	// Warnings names what may not be as it is in the editor. Pass each to the Setup's Note.
	Warnings []string

	name   string
	frames []aseprite.Frame
	slices []aseprite.Slice
	// clips has one for each of Tags, and then one of every frame.
	clips []clip
}

// clip is a tag, timed.
type clip struct {
	aseprite.Tag
	// ends holds the millisecond at which each of its frames ends.
	ends []int
}

// Load reads an .aseprite or .ase file, or an exported sheet by the name of its JSON or its PNG.
// Name the tags that the game plays, and it is an error here for the file to lack one.
func Load(fsys fs.FS, name string, tags ...string) (*Sheet, error) {
	doc, err := aseprite.Read(fsys, name)
	if err != nil {
		return nil, err
	}
	s := &Sheet{Warnings: doc.Warnings, name: name, frames: doc.Frames, slices: doc.Slices}
	for _, tag := range doc.Tags {
		s.Tags = append(s.Tags, tag.Name)
	}
	for _, tag := range append(doc.Tags, doc.Whole()) {
		c, end := clip{Tag: tag}, 0
		for _, frame := range tag.Frames {
			end += doc.Frames[frame].Milliseconds
			c.ends = append(c.ends, end)
		}
		s.clips = append(s.clips, c)
	}
	for _, tag := range tags {
		if _, err := s.clip(tag); err != nil {
			return nil, err
		}
	}
	if s.Frames, err = paintFrames(fsys, doc); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return s, nil
}

func paintFrames(fsys fs.FS, doc *aseprite.Sheet) (sprites []*gfx.Sprite, err error) {
	if doc.Size.X*doc.Size.Y > maxPixels/len(doc.Frames) {
		return nil, fmt.Errorf("its %d frames of %dx%d are over the limit of %d pixels in all", len(doc.Frames), doc.Size.X, doc.Size.Y, maxPixels)
	}
	picture, err := doc.Picture(fsys)
	if err != nil {
		return nil, err
	}
	canvas := image.NewRGBA(image.Rectangle{Max: doc.Size})
	for _, frame := range doc.Frames {
		clear(canvas.Pix)
		for _, cel := range frame.Stack() {
			draw.Draw(canvas, image.Rectangle{Max: cel.Source.Size()}.Add(cel.Offset), picture, cel.Source.Min, draw.Over)
		}
		sprites = append(sprites, gfx.NewSprite(canvas))
	}
	return sprites, nil
}

func (s *Sheet) clip(tag string) (*clip, error) {
	if tag == "" {
		return &s.clips[len(s.clips)-1], nil
	}
	i := slices.IndexFunc(s.clips, func(c clip) bool { return c.Name == tag })
	if i < 0 {
		i = slices.IndexFunc(s.clips, func(c clip) bool { return asset.Fold(c.Name) == asset.Fold(tag) })
	}
	switch {
	case i >= 0:
		return &s.clips[i], nil
	case len(s.Tags) == 0:
		return nil, fmt.Errorf("%s has no tag %q, nor any other; add it in Aseprite, and if you export a sheet, tick Tags", s.name, tag)
	}
	return nil, fmt.Errorf("%s: %w", s.name, asset.Unknown("tag", tag, s.Tags))
}

// Play returns a new player at the start of a tag. See [Player.Play].
func (s *Sheet) Play(tag string) *Player {
	p := &Player{sheet: s}
	p.Play(tag)
	return p
}
