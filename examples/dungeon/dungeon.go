package main

import (
	"image"
	"slices"
	"sync"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/kit/iso"
)

const (
	walkSpeed   = 6.5 // voxels a second
	poseLength  = 1   // voxels walked in each pose
	cameraLag   = 0.5 // seconds
	kindleRange = 13  // voxels from the hero at which a brazier catches
	gateStop    = 4   // the point of the route at which the hero waits for the gate
	flameTicks  = 12  // for each pose of a fire
)

var (
	firelight = gfx.RGB(255, 176, 96)
	gemColors = []gfx.Color{gfx.RGB(70, 230, 130), gfx.RGB(90, 170, 255), gfx.RGB(240, 100, 230)}
)

// grade turns the darkest colours blue, so that firelight stands out against them.
var grade = sync.OnceValue(func() *iso.Palette {
	return iso.NewPalette(func(openness, luminance float64) gfx.Color {
		tint := gfx.Mix(gfx.RGB(200, 206, 255), gfx.RGB(255, 255, 255), fmath.Ramp(0.1, 0.45, luminance))
		if openness < 0.4 { // a corner that is also in shadow
			return gfx.Mix(tint, gfx.RGB(120, 110, 170), 0.3)
		}
		return tint
	})
})

type dungeon struct {
	Gems int

	run                        *retake.Run
	scene                      *iso.Scene
	hero, torch, gate, crystal *iso.Entity
	next                       int     // the point of the route ahead
	walked                     float64 // voxels
	facing                     int
	waiting                    bool
	focus                      fmath.Vec
	caption                    string
	captionAlpha               float64
}

func newDungeon(r *retake.Run) retake.Game {
	s := iso.NewScene(r.Root())
	s.Zoom, s.Subdivision, s.Fog, s.Palette = 2, 2, true, grade()
	s.Ambient, s.Sun = gfx.RGB(104, 112, 156), iso.V(-0.6, 0.25, -1)
	d := &dungeon{focus: route[0], run: r, scene: s, next: 1}
	s.Add("level", iso.Entity{Model: level()})
	s.Add("lava", iso.Entity{Model: lavaModel()})
	d.gate = s.Add("gate", iso.Entity{Position: gateAt, Model: gateModels()[0]})
	d.hero = s.Add("hero", iso.Entity{Model: heroModels()[0][0], Porous: true, Sight: 30, Lamp: iso.Lamp{Reach: 32, Color: firelight}})
	d.hero.Position = iso.V(route[0].X, route[0].Y, -lowWall)
	d.torch = s.Add("torch", iso.Entity{Model: d.flame(0), Porous: true})
	d.addCrystal()
	for i := range gems {
		d.addGem(i)
	}
	for _, at := range braziers {
		d.addBrazier(at)
	}
	for _, roost := range []fmath.Vec{{X: 80, Y: 42}, {X: 88, Y: 38}, {X: 37, Y: 30}} {
		d.addBat(roost)
	}
	d.pose()
	d.pause(1.2, func() {})
	d.announce("THREE GEMS OPEN THE GATE")
	return d
}

func (d *dungeon) seconds() float64 { return float64(d.run.Tick()) / retake.TickRate }

func (d *dungeon) Update(r *retake.Run) {
	if r.Tick() == 0 {
		r.Audio().Music(music, audio.MusicOptions{Volume: 0.8, Fade: 1})
		r.Audio().Play(crackle, audio.Options{Loop: true, Volume: 0.6})
	}
	target := fmath.V(altarAt.X, altarAt.Y-3)
	if d.next < len(route) {
		target = d.heroAt()
		if !d.waiting && d.hero.Node().Enabled() {
			d.walk(fmath.Mul(walkSpeed, r.Dt()))
		}
	}
	d.focus = d.focus.Lerp(target, r.Dt()/cameraLag)
	d.pose()
}

// heroAt is the hero's place on the floor. Only the entity holds it, so that an edit in the inspector lasts.
func (d *dungeon) heroAt() fmath.Vec { return fmath.V(d.hero.Position.X, d.hero.Position.Y) }

func (d *dungeon) moveHero(to fmath.Vec) { d.hero.Position.X, d.hero.Position.Y = to.X, to.Y }

func (d *dungeon) walk(distance float64) {
	way := route[d.next].Sub(d.heroAt())
	if way.Len() <= distance {
		d.moveHero(route[d.next])
		switch d.next++; d.next {
		case gateStop + 1:
			d.openGate()
		case len(route):
			d.wakeCrystal()
		}
		return
	}
	way = way.Unit()
	d.facing = max(slices.Index(facings[:], image.Pt(fmath.Round(way.X), fmath.Round(way.Y))), 0)
	d.moveHero(d.heroAt().Add(way.Scale(distance)))
	before := d.stride()
	if d.walked += distance; d.stride() != before && strides[d.stride()] != 0 {
		d.run.Audio().Play(footstep, audio.Options{Vary: 0.1, Volume: 0.7})
	}
}

func (d *dungeon) stride() int { return fmath.Floor(d.walked/poseLength) % len(strides) }

// pose picks the hero's model, and brings the torch and the camera along.
func (d *dungeon) pose() {
	stride, facing := d.stride(), facings[d.facing]
	if d.waiting {
		stride = 0
	}
	d.hero.Model = heroModels()[d.facing][stride]
	d.hero.Lamp.Strength = d.flicker(0, 1.4)
	hand := torchSide(facing).Mul(torchArm)
	d.torch.Position = d.hero.Position.Add(iso.V(float64(hand.X), float64(hand.Y), -6))
	d.torch.Model = d.flame(0)
	d.scene.LookAt(iso.V(d.focus.X, d.focus.Y, -lowWall))
}

func (d *dungeon) flame(seed uint64) *iso.Model {
	return flameModels()[(uint64(d.run.Tick()/flameTicks)+seed)%uint64(len(flameModels()))]
}

func (d *dungeon) flicker(seed uint64, strength float64) float64 {
	return fmath.Mul(strength, 1+fmath.Mul(0.1, fmath.Noise(seed, fmath.Mul(d.seconds(), 9))))
}

func (d *dungeon) pause(seconds float64, then func()) {
	d.waiting = true
	d.hero.Node().After(seconds, func() { d.waiting = false; then() })
}

func (d *dungeon) announce(text string) {
	n := d.run.Root()
	d.caption = text
	n.Tween(&d.captionAlpha, 1, 0.4, nil)
	n.After(3, func() { n.Tween(&d.captionAlpha, 0, 0.6, nil) })
}

func (d *dungeon) Draw(c *gfx.Canvas, v retake.View) {
	d.scene.Draw(c, v)
	if d.captionAlpha > 0 {
		c.Use(gfx.Layer{Order: 1, Screen: true, Outline: gfx.Outline{Width: 1, Color: gfx.RGB(0, 0, 0)}})
		at := fmath.V(float64(v.Size.X/2), float64(v.Size.Y-26))
		c.Text(d.caption, at, gfx.TextOptions{Size: 10, Align: gfx.AlignCenter, Color: gfx.Fade(gfx.RGB(255, 232, 190), d.captionAlpha)})
	}
}
