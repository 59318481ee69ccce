package solid

import (
	"cmp"
	"math"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/kit/iso/lattice"
)

// Kind is an index into the table of shapes. Zero is no shape.
type Kind int

// The kinds of shape.
const (
	Box Kind = iota + 1
	Sphere
	Cylinder
	Cone
	Ellipsoid
	Torus
	Wedge
	TaperedBox
	CurvedPanel
)

// MaxShapeSide is the limit on a shape's size, in voxels.
const MaxShapeSide = 256

const (
	surface          = 0.5 // a voxel is filled up to this distance
	defaultTaper     = 0.4
	defaultThickness = 2   // voxels
	checkerShade     = 141 // of 256: 0.55
)

type vec struct{ x, y, z float64 }

var kinds = [...]struct {
	name string
	// round says how many of the sizes Y and Z are taken from X.
	round    int
	distance func(p vec, f *Form) float64
}{
	0:           {name: "none"},
	Box:         {"box", 0, func(p vec, f *Form) float64 { return box(p, f.half) }},
	Sphere:      {"sphere", 2, func(p vec, f *Form) float64 { return length(p.x, p.y, p.z) - f.half.x }},
	Cylinder:    {"cylinder", 1, func(p vec, f *Form) float64 { return cylinder(p, f.half.x, f.half.z) }},
	Cone:        {"cone", 1, cone},
	Ellipsoid:   {"ellipsoid", 0, ellipsoid},
	Torus:       {"torus", 1, torus},
	Wedge:       {"wedge", 0, wedge},
	TaperedBox:  {"tapered box", 0, taperedBox},
	CurvedPanel: {"curved panel", 0, curvedPanel},
}

// KindNames returns the name of each Kind, from zero on.
func KindNames() []string {
	names := make([]string, len(kinds))
	for i, k := range kinds {
		names[i] = k.name
	}
	return names
}

// Valid reports whether k is one of the nine shapes.
func (k Kind) Valid() bool { return k > 0 && int(k) < len(kinds) }

func length(x, y, z float64) float64 {
	return math.Sqrt(fmath.Mul(x, x) + fmath.Mul(y, y) + fmath.Mul(z, z))
}

func box(p, half vec) float64 {
	return max(math.Abs(p.x)-half.x, math.Abs(p.y)-half.y, math.Abs(p.z)-half.z)
}

func cylinder(p vec, radius, halfHeight float64) float64 {
	out, up := length(p.x, p.y, 0)-radius, math.Abs(p.z)-halfHeight
	return length(max(out, 0), max(up, 0), 0) + min(max(out, up), 0)
}

// descent is 0 in a shape's top layer and 1 in its bottom one.
func descent(p vec, f *Form) float64 {
	if f.half.z == 0 {
		return 1
	}
	return (p.z + f.half.z) / (f.half.z + f.half.z)
}

func cone(p vec, f *Form) float64 {
	// With an even width no voxel lies on the axis, so the tip must reach the four round it.
	tip := fmath.Mul(0.25, float64(1-f.box.Size().X&1))
	return cylinder(p, fmath.Lerp(tip, f.half.x, descent(p, f)), f.half.z)
}

func ellipsoid(p vec, f *Form) float64 {
	// The estimate is poor far from the surface, so it is taken from the outer
	// surface, where only its sign matters.
	h := vec{f.half.x + surface, f.half.y + surface, f.half.z + surface}
	k0, k1 := length(p.x/h.x, p.y/h.y, p.z/h.z), length(p.x/h.x/h.x, p.y/h.y/h.y, p.z/h.z/h.z)
	if k1 == 0 {
		return -min(h.x, h.y, h.z)
	}
	return k0*(k0-1)/k1 + surface
}

func torus(p vec, f *Form) float64 {
	tube := min(f.half.z, f.half.x)
	return length(length(p.x, p.y, 0)-(f.half.x-tube), p.z, 0) - tube
}

// wedge rises toward +x, so that its slope faces the eye.
func wedge(p vec, f *Form) float64 {
	h := f.half
	if h.x == 0 || h.z == 0 {
		return box(p, h)
	}
	return max(box(p, h), -(fmath.Mul(p.x, h.z)+fmath.Mul(p.z, h.x))/length(h.x, 0, h.z))
}

func taperedBox(p vec, f *Form) float64 {
	factor := fmath.Lerp(f.taper, 1, descent(p, f))
	// The innermost voxels stay, however narrow the top.
	return min(box(vec{p.x / factor, p.y / factor, p.z}, f.half), box(p, vec{0, 0, f.half.z}))
}

// curvedPanel stands upright, with its ends at -y and its middle at +y.
func curvedPanel(p vec, f *Form) float64 {
	h := f.half
	if h.x == 0 {
		return box(p, h)
	}
	halfThickness := min(f.halfThickness, h.y)
	bend, along := h.y-halfThickness, p.x/h.x
	middle := bend - fmath.Mul(2*bend*along, along)
	slope := math.Abs(4 * bend * along / h.x)
	// Dividing by the slope keeps steep parts from falling into separate voxels.
	return box(vec{p.x, (p.y - middle) / length(1, slope, 0), p.z}, vec{h.x, halfThickness, h.z})
}

// Shape is what decides which voxels a shape fills.
type Shape struct {
	Kind      Kind
	Size      lattice.Point
	Taper     float64
	Thickness int
	Hollow    bool
}

// Form is a Shape at one subdivision, ready to be asked about. Equal forms fill the same voxels.
type Form struct {
	kind                 Kind
	hollow               bool
	box                  lattice.Box
	centre, half         vec
	taper, halfThickness float64
}

// Form returns the shape with each voxel split in two that many times. Before
// the split, voxel Size/2 of its box lies at the origin. A split form is never
// hollow: it is only looked at from outside, where that cannot show.
func (s Shape) Form(splits uint) Form {
	size := lattice.Min(s.Size, lattice.Diagonal(MaxShapeSide))
	if !s.Kind.Valid() {
		return Form{}
	}
	if kinds[s.Kind].round > 0 {
		size.Y = size.X
	}
	if kinds[s.Kind].round > 1 {
		size.Z = size.X
	}
	if min(size.X, size.Y, size.Z) < 1 {
		return Form{}
	}
	scale := 1 << splits
	corner := size.Coarse(1).Mul(-scale)
	size = size.Mul(scale)
	half := func(n int) float64 { return fmath.Mul(float64(n-1), 0.5) }
	f := Form{
		kind: s.Kind, hollow: s.Hollow && splits == 0, box: lattice.Box{Min: corner, Max: corner.Add(size)},
		half:          vec{half(size.X), half(size.Y), half(size.Z)},
		taper:         fmath.Clamp(cmp.Or(s.Taper, defaultTaper), 0.01, 1),
		halfThickness: half(min(max(cmp.Or(s.Thickness, defaultThickness), 1), MaxShapeSide) * scale),
	}
	f.centre = vec{float64(corner.X) + f.half.x, float64(corner.Y) + f.half.y, float64(corner.Z) + f.half.z}
	return f
}

// Box returns the form's bounds.
func (f *Form) Box() lattice.Box { return f.box }

// Has reports whether a voxel is filled. Of a hollow form, those are the ones
// that touch the outside even at a corner, so that no ray slips through the shell.
func (f *Form) Has(p lattice.Point) bool {
	if !f.Encloses(p) {
		return false
	}
	if !f.hollow {
		return true
	}
	for near := range lattice.BoxAt(p).Grow(1).All() {
		if !f.Encloses(near) {
			return true
		}
	}
	return false
}

// Encloses reports whether a voxel is filled or lies in the hollow.
func (f *Form) Encloses(p lattice.Point) bool {
	if !f.box.Contains(p) {
		return false
	}
	local := vec{float64(p.X) - f.centre.x, float64(p.Y) - f.centre.y, float64(p.Z) - f.centre.z}
	return kinds[f.kind].distance(local, f) <= surface
}

// Paint is how a shape is coloured.
type Paint struct {
	Voxel   Voxel
	Checker bool
}

// At returns the colour of a whole voxel of the shape.
func (c Paint) At(p lattice.Point) Voxel {
	if c.Checker && p.Depth()&1 != 0 {
		return c.Voxel.Scaled(checkerShade)
	}
	return c.Voxel
}
