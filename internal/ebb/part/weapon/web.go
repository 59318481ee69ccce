package weapon

import (
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
)

var webPart = world.Part{
	Name: "web",
	New:  func(a *world.Arm) world.Weapon { return &web{Arm: a} },
}

// webEvery is the ticks between looks at who has run into a thread.
const webEvery = 3

type web struct {
	*world.Arm
	threads []thread
	oldest  int
}

type thread struct {
	anchor fmath.Vec // moves with the walls
	stung  float64   // the fight's time
}

func (w *web) Charge() float64 { return min(float64(len(w.threads))/max(w.Amount, 1), 1) }

func (w *web) stretch(t thread) arena.Stretch {
	return arena.Stretch{A: w.Fight.Arena.Place(t.anchor), B: w.Owner.At}
}

// Rebound ties a thread to the wall, and casts any more that its number has room for at other walls.
// With no room, the oldest thread gives way.
func (w *web) Rebound(t arena.Touch) {
	f := w.Fight
	most := min(w.Count(), max(256/f.Living(), 2)) // a crowd of webs would fill the picture
	tied := thread{anchor: f.Arena.Fix(t.Point), stung: -w.Cooldown}
	if f.Play(webTie, t.Point); len(w.threads) >= most && len(w.threads) > 0 {
		w.oldest = (w.oldest + 1) % len(w.threads)
		w.threads[w.oldest] = tied
	}
	for len(w.threads) < most {
		w.threads = append(w.threads, tied)
		tied.anchor = f.Arena.Fix(f.Arena.Cast(w.Owner.At, t.Normal.Turn(fmath.Dir(f.Run.Rand().Range(-1.5, 1.5)))).Point)
	}
}

func (w *web) Update(float64) {
	f := w.Fight
	for i := f.Run.Tick() % webEvery; i < len(w.threads); i += webEvery {
		t := &w.threads[i]
		if f.Seconds < t.stung+w.Cooldown {
			continue
		}
		var near [8]*world.Ball
		line := w.stretch(*t)
		if victims := w.Owner.Enemies(near[:0], line, 0); len(victims) > 0 {
			t.stung = f.Seconds
			blow := w.Blow(victims[0], victims[0].Rim(line.Nearest(victims[0].At)), nil)
			blow.Push = 0.1
			f.Land(blow)
			f.PlayAt(webSting, blow.At, fmath.Clamp(150/line.A.Sub(line.B).Len(), 0.7, 2))
		}
	}
}

func (w *web) DrawWorld(p world.Pen) {
	p.Use(gfx.Layer{Order: theme.OrderTrails})
	for _, t := range w.threads {
		line, ring := w.stretch(t), fmath.Ramp(0.3, 0, w.Fight.Seconds-t.stung)
		color := gfx.Mix(shine(w.Owner.Def.Color), theme.Red, ring)
		p.Line(line.A, line.B, fmath.Lerp(1, 2.5, ring), gfx.Fade(color, w.Owner.Scale+ring))
		p.Circle(line.A, 2.5*w.Owner.Scale, color)
	}
}

func (w *web) Draw(p world.Pen) {
	radius := mul(w.Reach, 0.7)
	p.Translate(fmath.V(edge+radius, 0))
	p.Glowing(func() {
		for range 6 {
			p.Rotate(fmath.Tau / 6)
			p.Line(fmath.Vec{}, fmath.V(radius+1, 0), 1, theme.White)
			for _, r := range [...]float64{radius, radius / 2} {
				p.Line(fmath.V(r, 0), fmath.V(0.5, 0.866).Scale(r), 1, theme.OffWhite)
			}
		}
	})
}

var webTie = sound.New("web_tie", 2, 0.55, func(v int) audio.Clip {
	w, k := sound.Silence(0.12), sound.Size(v)
	w.Noise(v, sound.Glide(1200*k, 5200*k, 0.04), 5, sound.Swell(1, 0.02, 0.11))
	return w.Mono(0.35)
})

var webSting = sound.New("web_sting", 1, 0.75, func(v int) audio.Clip {
	w, k := sound.Silence(0.35), sound.Size(v)
	w.Pluck(330*k, 0.92, 0.4)
	w.Punch(v, 180*k, 0.07)
	return w.Drive(1.3).Mono(0.4)
}).Every(0.05)
