package main

import (
	"image"
	"slices"
	"sync"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/kit/iso"
)

// The floor is at z = 0, and up is negative.
const (
	gateHeight = 9
	tallWall   = 11 // voxels
	lowWall    = 3  // just enough to block sight, which passes at this height
)

type room struct {
	area        image.Rectangle
	floor, wall gfx.Color
}

var (
	passage = room{floor: gfx.RGB(132, 122, 112), wall: gfx.RGB(140, 132, 130)}
	rooms   = []room{
		{image.Rect(70, 68, 98, 96), gfx.RGB(138, 132, 124), gfx.RGB(146, 140, 140)},  // the crypt
		{image.Rect(64, 22, 102, 56), gfx.RGB(160, 144, 116), gfx.RGB(170, 146, 120)}, // the hall
		{image.Rect(16, 22, 50, 52), gfx.RGB(146, 132, 128), gfx.RGB(166, 128, 116)},  // the forge
		{image.Rect(6, 64, 42, 98), gfx.RGB(136, 142, 164), gfx.RGB(140, 146, 176)},   // the sanctum
		{image.Rect(79, 56, 88, 68), passage.floor, passage.wall},
		{image.Rect(50, 33, 64, 42), passage.floor, passage.wall},
		{image.Rect(20, 52, 29, 64), passage.floor, passage.wall},
	}
	lavaChannel = image.Rect(34, 22, 41, 52)
	bridge      = image.Rect(33, 34, 42, 41)
	pool        = image.Rect(90, 32, 98, 46)

	route    = []fmath.Vec{{X: 92, Y: 82}, {X: 83, Y: 82}, {X: 83, Y: 37}, {X: 24, Y: 37}, {X: 24, Y: 46}, {X: 24, Y: 73}}
	gems     = []fmath.Vec{{X: 83, Y: 73}, {X: 73, Y: 37}, {X: 27, Y: 37}}
	braziers = []fmath.Vec{{X: 75, Y: 89}, {X: 92, Y: 72}, {X: 92, Y: 51}, {X: 72, Y: 50}, {X: 71, Y: 27}, {X: 19, Y: 27}, {X: 12, Y: 72}, {X: 36, Y: 72}}
	gateAt   = iso.V(24, 52, 0)
	altarAt  = iso.V(24, 84, 0)

	stone = gfx.RGB(168, 164, 160)
	wood  = gfx.RGB(150, 104, 62)
	gold  = gfx.RGB(232, 186, 70)
	iron  = gfx.RGB(92, 94, 106)
	bone  = gfx.RGB(214, 208, 186)
)

func roomAt(p image.Point) (room, bool) {
	i := slices.IndexFunc(rooms, func(r room) bool { return p.In(r.area) })
	return rooms[max(i, 0)], i >= 0
}

// grain returns a number from 0 to 1 that depends only on a place.
func grain(x, y, z int) float64 {
	return fmath.NewRand(uint64(x&0xffff|y&0xffff<<16), uint64(z)).Float()
}

func weathered(c gfx.Color, amount float64) gfx.Color { return gfx.Mix(c, gfx.RGB(30, 28, 40), amount) }

// level is built once, and shared by every run.
var level = sync.OnceValue(func() *iso.Model {
	m := iso.NewModel(iso.P(5, 21, -tallWall-1), iso.P(102, 98, 2))
	for y := 21; y <= 98; y++ {
		for x := 5; x <= 102; x++ {
			if r, ok := roomAt(image.Pt(x, y)); ok {
				pave(m, x, y, r)
			} else if r, ok := roomBeside(x, y); ok {
				buildWall(m, x, y, r)
			}
		}
	}
	furnish(m)
	return m
})

func roomBeside(x, y int) (room, bool) {
	i := slices.IndexFunc(rooms, func(r room) bool { return image.Pt(x, y).In(r.area.Inset(-1)) })
	return rooms[max(i, 0)], i >= 0
}

func pave(m *iso.Model, x, y int, r room) {
	p := image.Pt(x, y)
	slab := grain(x/3, (y+x/3%2)/3, 0)
	c := weathered(r.floor, fmath.Mul(slab, 0.26)+fmath.Mul(grain(x, y, 1), 0.06))
	switch {
	case p.In(bridge):
		m.Set(iso.P(x, y, 0), weathered(wood, fmath.Mul(grain(x, 0, 2), 0.35)))
	case p.In(lavaChannel):
	case p.In(pool):
		m.Set(iso.P(x, y, 1), gfx.Mix(gfx.RGB(40, 110, 170), gfx.RGB(90, 170, 210), grain(x/2, y, 3)))
	case x >= 22 && x <= 26 && y >= 64 && y < 78, x >= 81 && x <= 85 && y >= 35 && y < 56, x >= 64 && x <= 85 && y >= 35 && y <= 39:
		m.Fill(iso.P(x, y, 0), iso.P(x, y, 2), weathered(gfx.RGB(170, 48, 56), fmath.Mul(float64((x+y)%2), 0.12)))
	case slab < 0.14 && grain(x, y, 4) < 0.5:
		m.Fill(iso.P(x, y, 0), iso.P(x, y, 2), gfx.Mix(c, gfx.RGB(84, 134, 66), 0.6))
	default:
		m.Fill(iso.P(x, y, 0), iso.P(x, y, 2), c)
	}
}

// buildWall lays bricks as high as they can go without hiding the floor behind them.
func buildWall(m *iso.Model, x, y int, r room) {
	height := 1
	for ; height < tallWall; height++ {
		if _, hides := roomAt(image.Pt(x+height, y+height)); hides {
			break
		}
	}
	if near := image.Pt(x+1, y+1).In(r.area.Inset(-1)); near || height < lowWall {
		height = lowWall
	}
	for z := 2; z >= -height; z-- {
		course := (z + 2*tallWall) / 2
		m.Set(iso.P(x, y, z), weathered(r.wall, fmath.Mul(grain((x+y+2*course)/4, course, 5), 0.36)))
	}
}

func furnish(m *iso.Model) {
	for _, p := range []image.Point{{76, 45}, {76, 29}, {87, 27}, {97, 26}, {67, 45}, {11, 80}, {11, 91}, {35, 80}, {35, 91}} {
		height := 5 + 5*(p.Y/45) // those in front are broken off, to leave the view clear
		m.Fill(iso.P(p.X-1, p.Y-1, -1), iso.P(p.X+2, p.Y+2, -1), weathered(stone, 0.2))
		m.Fill(iso.P(p.X, p.Y, -2), iso.P(p.X+1, p.Y+1, -height), stone)
	}
	for _, p := range []image.Point{{80, 88}, {87, 88}, {72, 74}} { // tombs
		m.Fill(iso.P(p.X, p.Y, -1), iso.P(p.X+3, p.Y+6, -2), weathered(stone, 0.1))
		m.Fill(iso.P(p.X+1, p.Y+1, -2), iso.P(p.X+2, p.Y+5, -2), weathered(gold, 0.25))
	}
	for _, p := range []image.Point{{95, 93}, {95, 90}, {92, 93}, {99, 53}, {47, 49}, {44, 49}, {47, 24}, {66, 53}} { // crates
		m.Fill(iso.P(p.X, p.Y, -1), iso.P(p.X+1, p.Y+1, -2), weathered(wood, fmath.Mul(grain(p.X, p.Y, 6), 0.3)))
	}
	for _, p := range []image.Point{{76, 82}, {90, 77}, {45, 30}, {28, 28}, {56, 40}, {81, 61}} { // bones
		m.Fill(iso.P(p.X, p.Y, -1), iso.P(p.X+2, p.Y, -1), bone)
		m.Set(iso.P(p.X+1, p.Y-2, -1), bone)
	}
	for _, p := range []image.Point{{16, 94}, {31, 94}, {39, 86}} { // treasure
		m.Stamp(iso.P(p.X, p.Y, -1), iso.Shape{Kind: iso.Cone, Size: iso.P(6, 6, 2), Color: gold})
	}
	for _, at := range []int{74, 86} {
		banner(m, iso.P(98, at, 0), iso.P(0, 1, 0))
		banner(m, iso.P(at-1, 96, 0), iso.P(1, 0, 0))
	}
	for _, y := range []int{28, 38, 48} {
		banner(m, iso.P(102, y, 0), iso.P(0, 1, 0))
		banner(m, iso.P(y-16, 98, 0), iso.P(1, 0, 0))
	}
	for _, b := range braziers {
		x, y := fmath.Round(b.X), fmath.Round(b.Y)
		m.Set(iso.P(x, y, -1), iron)
		m.Fill(iso.P(x-1, y-1, -2), iso.P(x+1, y+1, -2), iron)
		m.Set(iso.P(x, y, -2), gfx.RGB(40, 30, 30))
	}
	for step, size := range []int{13, 9} {
		at := iso.P(fmath.Round(altarAt.X), fmath.Round(altarAt.Y), -1-step)
		m.Stamp(at, iso.Shape{Kind: iso.Cylinder, Size: iso.P(size, size, 1), Color: gfx.RGB(116, 112, 156)})
	}
}

// banner paints one on a wall that runs along a direction.
func banner(m *iso.Model, at, along iso.Point) {
	for i := range 3 {
		x, y := at.X+i*along.X, at.Y+i*along.Y
		m.Fill(iso.P(x, y, -9), iso.P(x, y, -3-i%2), gfx.RGB(176, 44, 60))
	}
	m.Set(iso.P(at.X+along.X, at.Y+along.Y, -7), gold)
}

// lavaModel is an entity of its own, because a model's glow is flooded as a whole.
var lavaModel = sync.OnceValue(func() *iso.Model {
	r := lavaChannel
	m := iso.NewModel(iso.P(r.Min.X, r.Min.Y, 1), iso.P(r.Max.X-1, r.Max.Y-1, 1))
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			m.SetGlowing(iso.P(x, y, 1), gfx.Mix(gfx.RGB(220, 50, 14), gfx.RGB(255, 150, 30), fmath.EaseIn(grain(x, (y+x)/3, 7))))
		}
	}
	return m
})

// gateModels has the gate by how far it has sunk into the floor.
var gateModels = sync.OnceValue(func() (all [gateHeight + 1]*iso.Model) {
	for sunk := range all {
		m := iso.NewModel(iso.P(-4, 0, -gateHeight), iso.P(4, 0, -1))
		for x := -4; x <= 4; x += 2 {
			m.Fill(iso.P(x, 0, sunk-gateHeight), iso.P(x, 0, 0), stone)
		}
		for _, z := range []int{sunk - 7, sunk - 3} {
			m.Fill(iso.P(-4, 0, z), iso.P(4, 0, z), gold)
		}
		all[sunk] = m
	}
	return all
})
