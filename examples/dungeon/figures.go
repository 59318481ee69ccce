package main

import (
	"image"
	"sync"

	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/kit/iso"
)

// torchArm is how far to the side the torch is held, in voxels.
const torchArm = 3

// facings are the ways that the hero can look.
var facings = [...]image.Point{{X: -1}, {Y: -1}, {X: 1}, {Y: 1}}

// strides is how far forward the left foot is, in each pose of the walk.
var strides = [...]int{0, 1, 0, -1}

// heroModels has the hero by facing and pose. Voxel (0, 0, 0) is at the belt.
var heroModels = sync.OnceValue(func() (all [len(facings)][len(strides)]*iso.Model) {
	for f, facing := range facings {
		for pose, stride := range strides {
			all[f][pose] = buildHero(facing, stride)
		}
	}
	return all
})

// torchSide is across the hero's path, on the side that is nearer to the eye.
func torchSide(facing image.Point) image.Point {
	return image.Pt(-facing.Y*facing.Y, -facing.X*facing.X)
}

func buildHero(facing image.Point, stride int) *iso.Model {
	tunic, cloak, skin := gfx.RGB(64, 124, 214), gfx.RGB(206, 56, 62), gfx.RGB(244, 196, 156)
	steel, leather := gfx.RGB(196, 204, 216), gfx.RGB(96, 62, 44)
	m := iso.NewModel(iso.P(-3, -3, -7), iso.P(3, 3, 2))
	at := func(forward, across, z int) iso.Point {
		p := facing.Mul(forward).Add(torchSide(facing).Mul(across))
		return iso.P(p.X, p.Y, z)
	}
	for _, side := range [...]int{-1, 1} {
		m.Fill(at(side*stride, side, 1), at(side*stride, side, 2), leather)
	}
	m.Fill(at(-1, -1, -2), at(1, 1, -1), tunic)
	m.Fill(at(-1, -1, 0), at(1, 1, 0), leather)
	m.Set(at(1, 0, 0), gold)
	m.Fill(at(-2, -1, -2), at(-2, 1, 1-stride*stride), cloak)
	m.Fill(at(-1, -1, -5), at(1, 1, -3), steel)
	m.Fill(at(1, -1, -4), at(1, 1, -3), skin)
	m.Set(at(1, -1, -4), gfx.RGB(40, 36, 56))
	m.Set(at(1, 1, -4), gfx.RGB(40, 36, 56))
	m.Fill(at(-1, 0, -6), at(1, 0, -6), cloak)
	m.Set(at(-1, 0, -7), cloak)
	m.Fill(at(stride, -2, -2), at(stride, -2, -1), tunic)
	m.Set(at(0, 2, -2), tunic)
	m.Set(at(0, torchArm, -2), skin)
	m.Fill(at(0, torchArm, -3), at(0, torchArm, -5), wood)
	return m
}

// batModels has a bat with its wings up, level and down.
var batModels = sync.OnceValue(func() (all [4]*iso.Model) {
	for pose, lift := range strides {
		m := iso.NewModel(iso.P(-2, -2, -1), iso.P(2, 2, 1))
		m.Set(iso.P(0, 0, 0), gfx.RGB(70, 50, 90))
		for _, side := range [...]int{-1, 1} {
			m.Set(iso.P(side, 0, 0), gfx.RGB(110, 80, 140))
			m.Set(iso.P(2*side, 0, lift), gfx.RGB(110, 80, 140))
		}
		all[pose] = m
	}
	return all
})

// flameModels has the poses of a fire. They glow, and so stay bright in the dark.
var flameModels = sync.OnceValue(func() (all [4]*iso.Model) {
	for pose, lean := range facings {
		m := iso.NewModel(iso.P(-1, -1, -2), iso.P(1, 1, 0))
		m.SetGlowing(iso.P(0, 0, 0), gfx.RGB(255, 150, 40))
		m.SetGlowing(iso.P(0, 0, -1), gfx.RGB(255, 214, 96))
		m.SetGlowing(iso.P(lean.X, lean.Y, -pose%2), gfx.RGB(255, 110, 30))
		if pose%2 == 0 {
			m.SetGlowing(iso.P(0, 0, -2), gfx.RGB(255, 236, 170))
		}
		all[pose] = m
	}
	return all
})

var crystalModel = sync.OnceValue(func() *iso.Model {
	const half = 7 // voxels from its waist to each tip
	m := iso.NewModel(iso.P(-half/2, -half/2, -half), iso.P(half/2, half/2, half))
	for z := -half; z <= half; z++ {
		width := (half - max(z, -z)) / 2
		for y := -width; y <= width; y++ {
			for x := -width + max(y, -y); x <= width-max(y, -y); x++ {
				m.SetGlowing(iso.P(x, y, z), gfx.Mix(gfx.RGB(190, 240, 255), gfx.RGB(110, 130, 255), float64(z+half)/(2*half)))
			}
		}
	}
	return m
})
