package weapon

import (
	"math"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// edge is where a weapon starts: the rim of the ball that all are drawn for.
const edge = world.FullRadius

// mul is a product that may be added to: it cannot fuse, on any CPU.
func mul(a, b float64) float64 { return fmath.Mul(a, b) }

// shape fills the polygon through some points, each given as x and then y.
func shape(p world.Pen, color gfx.Color, xy ...float64) {
	var points [16]fmath.Vec
	for i := range len(xy) / 2 {
		points[i] = fmath.V(xy[2*i], xy[2*i+1])
	}
	p.Polygon(points[:len(xy)/2], color)
}

// mirrored is shape for a figure that is the same on both sides of the X axis, given its one half.
func mirrored(p world.Pen, color gfx.Color, xy ...float64) {
	var points [16]fmath.Vec
	for i := range len(xy) / 2 {
		points[i], points[len(xy)-1-i] = fmath.V(xy[2*i], xy[2*i+1]), fmath.V(xy[2*i], -xy[2*i+1])
	}
	p.Polygon(points[:len(xy)], color)
}

// shaft paints a rod from the ball out to a point on the X axis.
func shaft(p world.Pen, to, radius float64, color gfx.Color) {
	p.Capsule(fmath.V(edge+1+radius, 0), fmath.V(to, 0), radius, color)
}

// band fills the part of a ring about the origin that lies between two angles. Its inner radius may taper.
func band(p world.Pen, from, to, innerFrom, innerTo, outer float64, color gfx.Color) {
	const most = 32
	steps := min(fmath.Round(math.Abs(to-from)*5)+3, most)
	var outline [2 * most]fmath.Vec
	spoke, step := fmath.Dir(from), fmath.Dir((to-from)/float64(steps-1))
	for i := range steps {
		outline[i], outline[2*steps-1-i] = spoke.Scale(outer), spoke.Scale(fmath.Lerp(innerFrom, innerTo, float64(i)/float64(steps-1)))
		spoke = spoke.Turn(step)
	}
	p.Polygon(outline[:2*steps], color)
}

// Sweep paints the arc that the last so many px of a quick weapon have just passed through.
func Sweep(p world.Pen, a *world.Arm, width float64, color gfx.Color) {
	const seconds, slowest = 0.085, 7 // how long it lingers; radians a second
	if spin := a.Spinning(); math.Abs(spin) >= slowest {
		tip := a.Weapon.Tip()
		p.Glowing(func() {
			band(p, 0, fmath.Clamp(-spin*seconds, -6.2, 6.2), tip-width, tip-1, tip, gfx.Fade(color, 0.55))
		})
	}
}

// heat returns a metal's colour, which glows as the weapon lands hits.
func heat(a *world.Arm, cold gfx.Color) gfx.Color {
	const warmAt, hotAt = 10, 24 // hits
	hits := float64(a.Owner.Hits)
	return gfx.Mix(gfx.Mix(cold, theme.Yellow, fmath.Ramp(3, warmAt, hits)), theme.Fire, fmath.Ramp(warmAt, hotAt, hits))
}

// maturity runs from 0 for a new weapon to 1 for one that has grown through a whole fight.
func maturity(a *world.Arm) float64 { return fmath.Ramp(1, 20, float64(a.Owner.Hits)) }

// iron is darker than any blade, for what is heavy.
var iron = gfx.RGB(86, 92, 116)

func shine(color gfx.Color) gfx.Color { return gfx.Mix(color, theme.White, 0.6) }
func shade(color gfx.Color) gfx.Color { return gfx.Mix(color, theme.Ink, 0.35) }

// DrawBlade paints a two-edged blade out to the weapon's tip, with a guard in the fighter's colour.
func DrawBlade(p world.Pen, a *world.Arm, halfWidth, halfGuard float64) {
	const guard = edge + 7
	tip, metal := a.Weapon.Tip(), heat(a, theme.Steel)
	point := max(tip-mul(halfWidth, 2), guard+1)
	shaft(p, guard, 1.5, theme.Brown)
	mirrored(p, metal, guard, halfWidth*0.8, point, halfWidth, tip+1, 0)
	shape(p, shine(metal), guard, -halfWidth*0.8, point, -halfWidth, tip+1, 0, guard, 0)
	p.Capsule(fmath.V(guard, -halfGuard), fmath.V(guard, halfGuard), 1.8, a.Owner.Def.Color)
}

// upright mirrors what follows when the weapon points left, so that its underside stays down.
func upright(p world.Pen, a *world.Arm) {
	if a.Facing.X < 0 {
		p.Scale(fmath.V(1, -1))
	}
}

// leading mirrors what follows so that +Y is the side that the weapon turns toward.
func leading(p world.Pen, a *world.Arm) { p.Scale(fmath.V(1, a.Turn)) }

// fan is a Flourish: it paints some things that fly out from the weapon, each at the origin and pointing along +X.
func fan(count int, draw func(p world.Pen, a *world.Arm, i int)) func(world.Pen, *world.Arm) {
	return func(p world.Pen, a *world.Arm) {
		for i := range count {
			p.Push()
			p.Rotate(fmath.Lerp(-0.55, 0.55, float64(i)/float64(count-1)))
			p.Translate(fmath.V(a.Weapon.Tip()+float64(16+i*5%3*8), 0))
			draw(p.Scaled(0.75), a, i)
			p.Pop()
		}
	}
}
