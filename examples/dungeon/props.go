package main

import (
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/kit/iso"
)

// wave swings between -1 and 1, so many times a second.
func (d *dungeon) wave(hertz float64) float64 { return fmath.Sin(fmath.Tau * hertz * d.seconds()) }

// pan returns where a place is heard, from left to right of the hero.
func (d *dungeon) pan(at fmath.Vec) float64 {
	const fullPan = 30 // cells
	at = at.Sub(d.heroAt())
	return fmath.Clamp((at.Y-at.X)/fullPan, -1, 1)
}

func (d *dungeon) addGem(i int) {
	at, color := gems[i], gemColors[i]
	gem := d.scene.Add("gem", iso.Entity{Porous: true, Shape: iso.Shape{Kind: iso.Ellipsoid, Size: iso.P(2, 2, 3), Color: color, Glow: true}})
	// The interface is never lit, so the slots are as bright in the dark as by a fire.
	slot := d.scene.Add("slot", iso.Entity{
		Canvas: iso.Interface, Position: iso.V(float64(20+24*i), 20, 0),
		Shape: iso.Shape{Kind: iso.Box, Size: iso.P(4, 4, 4), Color: gfx.RGB(48, 48, 62)},
	})
	gem.Node().Update = func(float64) {
		gem.Position = iso.V(at.X, at.Y, fmath.Mul(d.wave(0.7), 0.5)-5)
		if at.Sub(d.heroAt()).Len() > 3 {
			return
		}
		d.run.Event("gem", gem.Node())
		d.run.Audio().Play(audio.Chime(), audio.Options{Pitch: []float64{0.5612, 0.6674, 0.8409}[i]}) // D, F and A
		d.Gems++
		slot.Shape.Color, slot.Position.Y = color, 10
		slot.Node().Spring(&slot.Position.Y, 20, 3, 0.25)
		d.flash(gem.Position, color)
		gem.Node().Remove()
	}
}

// flash is a lamp that fades at once.
func (d *dungeon) flash(at iso.Vec, color gfx.Color) {
	e := d.scene.Add("flash", iso.Entity{Position: at, Lamp: iso.Lamp{Reach: 22, Color: color, Strength: 3}})
	e.Node().Tween(&e.Lamp.Strength, 0.1, 0.9, fmath.EaseOut).Then(e.Node().Remove)
}

// addBrazier adds a fire that catches as the hero passes. It then keeps watch, so its corner stays in colour.
func (d *dungeon) addBrazier(at fmath.Vec) {
	fire := d.scene.Add("brazier", iso.Entity{Porous: true, Position: iso.V(at.X, at.Y, -lowWall), Lamp: iso.Lamp{Color: gfx.RGB(255, 150, 70)}})
	seed, blaze := d.run.Rand().Uint64(), 2.6
	fire.Node().Update = func(float64) {
		if fire.Model == nil {
			if at.Sub(d.heroAt()).Len() > kindleRange {
				return
			}
			d.run.Event("fire", fire.Node())
			d.run.Audio().Play(whoosh, audio.Options{Vary: 0.1, Pan: d.pan(at)})
			fire.Lamp.Reach, fire.Sight = 22, 14
			fire.Node().Tween(&blaze, 1.3, 0.8, fmath.EaseOut)
		}
		fire.Model = d.flame(seed)
		fire.Lamp.Strength = d.flicker(seed, blaze)
	}
}

func (d *dungeon) addBat(roost fmath.Vec) {
	const flapsPerSecond, circle = 3, 7 // voxels
	bat := d.scene.Add("bat", iso.Entity{Porous: true, Model: batModels()[0]})
	angle, speed := d.run.Rand().Range(0, fmath.Tau), d.run.Rand().Sign()*d.run.Rand().Range(1.2, 1.8)
	startled := false
	bat.Node().Update = func(dt float64) {
		angle += fmath.Mul(speed, dt)
		at := roost.Add(fmath.Dir(angle).Scale(circle))
		bat.Position = iso.V(at.X, at.Y, fmath.Sin(3*angle)-13)
		bat.Model = batModels()[fmath.Floor(d.seconds()*flapsPerSecond*float64(len(strides)))%len(strides)]
		if !startled && at.Sub(d.heroAt()).Len() < kindleRange {
			startled = true
			d.run.Audio().Play(squeak, audio.Options{Vary: 0.15, Volume: 0.6, Pan: d.pan(at)})
		}
	}
}

func (d *dungeon) openGate() {
	const seconds = 1.8
	d.run.Event("gate", d.gate.Node())
	d.run.Audio().Play(rumble, audio.Options{})
	d.flash(gateAt.Add(iso.V(0, -2, -4)), gold)
	sunk := 0.0
	d.gate.Node().Tween(&sunk, gateHeight, seconds, nil)
	d.gate.Node().Update = func(float64) { d.gate.Model = gateModels()[fmath.Round(sunk)] }
	d.pause(seconds, func() { d.run.Audio().Play(audio.Thud(), audio.Options{Pitch: 0.6}) })
}

func (d *dungeon) addCrystal() {
	d.crystal = d.scene.Add("crystal", iso.Entity{
		Position: altarAt.Add(iso.V(0, 0, -10)),
		Model:    crystalModel(),
		Porous:   true,
		Lamp:     iso.Lamp{Reach: 44, Color: gfx.RGB(176, 200, 255), Strength: 0.3},
	})
}

// wakeCrystal sets the gems circling it, and floods the room with its light.
func (d *dungeon) wakeCrystal() {
	const seconds, orbit = 2.5, 8 // voxels
	c, n, power := d.crystal, d.crystal.Node(), 0.0
	d.waiting = true
	d.run.Event("crystal", n)
	d.run.Audio().Duck(0.7, 4)
	d.run.Audio().Play(fanfare, audio.Options{})
	d.scene.Add("crystal's sight", iso.Entity{Position: altarAt.Add(iso.V(0, 0, -lowWall)), Sight: 40})
	n.Tween(&power, 1, seconds, fmath.EaseInOut).Then(func() { d.announce("THE CRYSTAL WAKES") })
	n.After(seconds+1.5, d.run.End)
	n.Update = func(float64) {
		c.Position.Z = fmath.Lerp(-10, fmath.Mul(d.wave(0.4), 0.6)-13, power)
		c.Lamp.Strength = fmath.Lerp(0.3, 1.1, power)
	}
	for i, color := range gemColors {
		gem := d.scene.Add("gem", iso.Entity{Porous: true, Position: d.hero.Position, Shape: iso.Shape{Kind: iso.Sphere, Size: iso.P(2, 2, 2), Color: color, Glow: true}})
		gem.Node().Update = func(float64) {
			turns := fmath.Mul(d.seconds(), 0.3) + float64(i)/float64(len(gemColors))
			at := d.heroAt().Lerp(fmath.V(altarAt.X, altarAt.Y).Add(fmath.Dir(fmath.Tau*turns).Scale(orbit)), power)
			gem.Position = iso.V(at.X, at.Y, fmath.Lerp(-6, -10, power))
		}
	}
}
