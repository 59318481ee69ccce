package weapon

import (
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/world"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
)

// Look is how one kind of shot is seen and heard.
type Look struct {
	Name string
	// Radius is the one that it is drawn for, in px.
	Radius float64
	// Draw paints it at the origin.
	Draw      func(p world.Pen, s *world.Shot, color gfx.Color)
	Fire, Hit *sound.Effect
	// Wall, if set, shows it ending on a wall.
	Wall  func(s *world.Shot, t arena.Touch)
	Glows bool
}

// Looks returns those that a move can name. The first is the usual one.
func Looks() []*Look {
	return []*Look{&orbLook, &arrowLook, &bulletLook, &icicleLook, &beeLook, &bombLook, &spikeLook}
}

var orbLook = Look{
	Name: "orb", Radius: 4, Fire: orbFire, Hit: sound.ProjectileBall,
	Draw: func(p world.Pen, s *world.Shot, color gfx.Color) {
		p.Glowing(func() { p.Capsule(s.Velocity.Unit().Scale(-11), fmath.Vec{}, 2.6, gfx.Fade(color, 0.5)) })
		p.Circle(fmath.Vec{}, 4, color)
		p.Circle(fmath.V(-0.8, -0.8), 1.9, shine(color))
	},
}

var spikeLook = Look{
	Name: "spike", Radius: 3, Fire: spearPoke, Hit: sound.ProjectileBall,
	Draw: func(p world.Pen, s *world.Shot, color gfx.Color) {
		p.Rotate(s.Velocity.Angle())
		mirrored(p, color, -8, 2.6, 7, 0)
	},
}

var orbFire = sound.New("orb_fire", 3, 0.55, func(v int) audio.Clip {
	w, k := sound.Silence(0.18), sound.Size(v)
	w.Tone(sound.Glide(900*k, 260*k, 0.04), sound.Struck(1, 0.2))
	w.Noise(v, sound.Glide(3000*k, 1200, 0.04), 2, sound.Struck(0.4, 0.08))
	return w.Drive(1.3).Mono(0.38)
}).Every(0.06)
