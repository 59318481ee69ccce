package weapon

import (
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
)

var hammerPart = world.Part{
	Name: "hammer",
	New:  func(a *world.Arm) world.Weapon { return &hammer{Arm: a} },
}

const (
	hammerRest = 0.25 // the share of its top spin, and of its damage, that it starts from
	hammerHead = 9    // px from the head's middle to its side
)

type hammer struct{ *world.Arm }

func (h *hammer) wound() float64 { return fmath.Lerp(hammerRest, 1, h.Charge()) }
func (h *hammer) Turns() float64 { return h.Spin * h.wound() }

// shock returns how far its wave reaches, for a ball of FullRadius.
func (h *hammer) shock() float64 { return mul(h.Spin, 8) }

// Update lets a hammer that is fully wound come down on thin air, when its wave would reach the target.
func (h *hammer) Update(float64) {
	hub := h.Tip() - hammerHead
	h.Blade = world.Blade{From: edge + hammerHead, To: hub, Radius: hammerHead}
	if h.Ready() && h.Distance() < hub-edge+h.shock() {
		h.smash(h.Point(hub), nil)
	}
}

func (h *hammer) Strike(victim *world.Ball, at fmath.Vec) {
	blow := h.Blow(victim, at, nil)
	blow.Damage, blow.Push = max(mul(blow.Damage, h.wound()), 1), 2.4*h.wound()
	h.Fight.Land(blow)
	h.StrikeWait = 0.35
	h.smash(at, victim)
}

// smash spends the spin on a shock wave, which spares whoever took the blow itself.
func (h *hammer) smash(at fmath.Vec, struck *world.Ball) {
	radius, f := mul(h.shock()*h.wound(), h.Owner.Scale), h.Fight
	Blast(world.Blow{Arm: h.Arm, From: h.Owner, At: at, Push: 2.4}, h.NextDamage, radius, struck)
	f.PlayAt(hammerSmash, at, fmath.Lerp(1.4, 0.9, h.wound()))
	f.FX.Wave(at, radius+12, theme.White, 0.35)
	f.FX.Wave(at, radius*0.7, theme.Yellow, 0.45)
	f.FX.Shake(radius/12, 0.25)
	h.Wait = h.Cooldown
}

func (h *hammer) Draw(p world.Pen) {
	Sweep(p, h.Arm, 2*hammerHead, theme.Orange)
	half, metal := 12+min(mul(h.Spin, 1.2), 9), gfx.Mix(iron, heat(h.Arm, iron), 0.45)
	shaft(p, h.Tip()-4, 2.2, theme.Brown)
	p.Translate(fmath.V(h.Tip()-hammerHead, 0))
	p.RoundRect(fmath.R(-hammerHead+1, -half, 2*hammerHead-2, half+half), 2, metal)
	p.Rect(fmath.R(hammerHead-5, -half+1, 3, half+half-2), shine(metal))
	p.Rect(fmath.R(-hammerHead+1, -3, 2*hammerHead-2, 6), h.Owner.Def.Color)
	for _, y := range [...]float64{-half - 1, half - 3} {
		p.RoundRect(fmath.R(-hammerHead, y, 2*hammerHead, 4), 1.5, heat(h.Arm, theme.OffWhite))
	}
}

var hammerSmash = sound.New("hammer_smash", 2, 0.88, func(v int) audio.Clip {
	w, k := sound.Silence(0.6), sound.Size(v)
	w.Punch(v, 62*k, 0.6)
	w.Strike(sound.Steel, 410*k, 0.35, 0.5)
	w.Noise(v, sound.Glide(900, 160, 0.1), 0.7, sound.Struck(0.9, 0.55))
	return w.Drive(2.6).Lowpass(sound.Glide(8000, 2000, 0.15), 0.7).Room(0.14, 0.46)
})
