package weapon

import (
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/fight"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
)

var hiveKind = fight.Kind{
	Name: "hive", About: "lets out bees that seek the enemy", Face: "🐝",
	Numbers: fight.Numbers{Damage: 1, Growth: 0.5, Reach: 20, Spin: 0.7, Cooldown: 1.58, Speed: 170, Amount: 1},
	Grows:   fight.Amount, Label: "bees", Most: 120,
	Flourish: fan(9, func(p fight.Pen, _ *fight.Fighter, i int) {
		drawBee(p, &fight.Shot{Velocity: fmath.V(1, 0), Age: float64(i) / 30})
	}),
	Pace: map[string]float64{"ring": 1.02, "hexagon": 1.05, "pinball": 0.98, "spikes": 1.16},
	New:  newHive,
}

const (
	beeSeconds = 1.8 // until a bee gives up
	beeSteer   = 3.4 // radians a second
	beeWander  = 0.5 // seconds for which it flies out before it seeks
)

type hive struct {
	*fight.Arm
	bee fight.ShotKind
}

func newHive(a *fight.Arm) fight.Weapon {
	h := &hive{Arm: a}
	h.bee = fight.ShotKind{Fly: h.seek, Hit: pierce(0.1, beeSting), Parried: spend, Draw: drawBee}
	return h
}

func (h *hive) Update(float64) {
	b := h.Owner
	if h.Wait > 0 || b.Target == nil {
		return
	}
	h.Wait = h.Cooldown
	h.Fight.Play(hiveBuzz, b.At)
	rng := h.Fight.Run.Rand()
	for range h.Count() {
		heading := b.Facing.Turn(fmath.Dir(rng.Range(-1.6, 1.6)))
		if s := b.Launch(&h.bee, h.Point(h.Tip()-4), heading.Scale(h.Speed), 3); s != nil {
			s.Life, s.Timer = beeSeconds, rng.Range(0.6, 1.2) // its own pace, which strings the swarm out
		}
	}
}

func (h *hive) seek(s *fight.Shot, dt float64) {
	const every = 4 // ticks; a bee need not think in each
	if target := h.Owner.Target; target != nil && s.Age*s.Timer > beeWander/2 && h.Fight.Every(every) {
		s.Steer(target.At, beeSteer*every*dt, h.Speed*s.Timer)
	}
}

func drawBee(p fight.Pen, s *fight.Shot) {
	p.Rotate(s.Velocity.Angle())
	if s.Velocity.X < 0 {
		p.Scale(fmath.V(1, -1))
	}
	flap := float64(fmath.Floor(mul(s.Age, 30)) % 2)
	p.Circle(fmath.V(flap-1.5, -3.6), 2.2, theme.White)
	p.Capsule(fmath.V(-2, 0), fmath.V(2, 0), 2.8, theme.Yellow)
	p.Rect(fmath.R(-2.6, -2.7, 1.5, 5.4), theme.Ink)
	p.Rect(fmath.R(0.4, -2.7, 1.5, 5.4), theme.Ink)
}

func (h *hive) Draw(p fight.Pen) {
	wax := gfx.RGB(240, 170, 60)
	p.Translate(fmath.V(edge+1, 0))
	p = p.Scaled(h.Reach / 20)
	for i, half := range [...]float64{6, 7.5, 6, 3.5} {
		x := 3 + mul(float64(i), 4.5)
		p.Capsule(fmath.V(x, -half), fmath.V(x, half), 2.8, [...]gfx.Color{wax, theme.Yellow}[i%2])
	}
	p.Circle(fmath.V(7.5, 0), 2.6, theme.Ink)
}

var hiveBuzz = sound.New("hive_buzz", 2, 0.55, func(v int) audio.Clip {
	w, k := sound.Silence(0.55), sound.Size(v)
	w.Saw(sound.Steady(196*k).Wobble(0.05, 9), sound.Swell(0.7, 0.12, 0.55))
	w.Saw(sound.Steady(233*k).Wobble(0.06, 13), sound.Swell(0.5, 0.2, 0.55))
	return w.Lowpass(sound.Steady(2200), 1.5).Mono(0.3)
})

var beeSting = sound.New("bee_sting", 3, 0.72, func(v int) audio.Clip {
	w, k := sound.Silence(0.1), sound.Size(v)
	w.Saw(sound.Glide(420*k, 900*k, 0.03), sound.Struck(0.6, 0.12))
	w.Punch(v, 230*k, 0.07)
	return w.Drive(1.4).Lowpass(sound.Steady(6500), 0.7).Mono(0.38)
})
