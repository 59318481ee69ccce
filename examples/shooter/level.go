package main

import (
	"slices"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/tilemap"
)

const (
	cameraLag   = 0.15 // seconds
	lingerAfter = 1.0  // seconds from the last blow to the level's end
)

// frost turns the colours of the stone into those of ice.
var frost = gfx.PaletteSwap(
	[]gfx.Color{gfx.RGB(0x3a, 0x32, 0x48), gfx.RGB(0x32, 0x2a, 0x40), gfx.RGB(0x6a, 0x54, 0x60), gfx.RGB(0x4c, 0x3a, 0x4c)},
	[]gfx.Color{gfx.RGB(0x26, 0x44, 0x60), gfx.RGB(0x20, 0x3a, 0x56), gfx.RGB(0x58, 0x8c, 0xa8), gfx.RGB(0x38, 0x60, 0x80)},
)

// level is an inner run: one map, played until the hero or every monster is gone.
type level struct {
	run      *retake.Run
	room     *tilemap.Map
	tally    *tally
	hero     *hero
	monsters []*monster
	over     bool
}

func newLevel(r *retake.Run, a *art, room *tilemap.Map, t *tally) *level {
	l := &level{run: r, room: room, tally: t}
	l.hero = newHero(l, a.hero, room.Object("hero"))
	for _, o := range room.Objects("slime") {
		l.monsters = append(l.monsters, newMonster(l, a.slime, o))
	}
	for _, o := range room.Objects("bat") {
		l.monsters = append(l.monsters, newMonster(l, a.bat, o))
	}
	r.Camera().SetBounds(room.Bounds)
	r.Camera().Follow(l.hero.at, 0)
	return l
}

func (l *level) Update(r *retake.Run) {
	r.Camera().Follow(l.hero.at, cameraLag)
	l.monsters = slices.DeleteFunc(l.monsters, func(m *monster) bool { return !m.node.Alive() })
	if !l.over && (len(l.monsters) == 0 || l.tally.Hearts <= 0) {
		l.over = true
		r.Root().After(lingerAfter, r.End)
	}
}

func (l *level) Draw(c *gfx.Canvas, v retake.View) {
	c.Clear(l.room.Background)
	l.room.Draw(c, float64(v.Tick)/retake.TickRate)
	if l.room.Properties.Bool("frozen") {
		c.Effect(frost)
	}
	c.Use(gfx.Layer{Order: 3, Screen: true})
	c.Ring(l.run.Pointer(), 3.5, 1, gold)
}

// burst throws sparks of a colour, and shakes the camera.
func (l *level) burst(at fmath.Vec, count int, color gfx.Color, shake float64) {
	l.run.Cosmetic(func(fx *retake.Cosmetics) {
		fx.Emit(at, retake.Particles{Count: count, Speed: 130, Drag: 5, Color: color, Layer: gfx.Layer{Order: 2}})
		fx.Camera.Shake(shake, 0.2)
	})
}
