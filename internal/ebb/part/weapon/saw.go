package weapon

import (
	"math"

	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
)

var sawPart = world.Part{
	Name: "saw", Idle: true,
	New: func(a *world.Arm) world.Weapon { return &saw{Arm: a} },
}

const (
	grindGap     = 0.045 // seconds between the cuts of a grind
	longestGrind = 1.0   // seconds; beyond it the cuts come faster
)

type saw struct {
	*world.Arm
	victim *world.Ball
	left   int     // cuts to come in this grind
	gap    float64 // seconds between them
	next   float64 // seconds until the next
}

// radius returns that of the disc, which grows with the grind.
func (s *saw) radius() float64 { return 7 + mul(3.4, math.Sqrt(s.Amount)) }
func (s *saw) hub() float64    { return edge + s.Reach - 16 + s.radius() }
func (s *saw) Tip() float64    { return s.hub() + s.radius() }

// Strike clamps both balls in place while the disc grinds.
func (s *saw) Strike(victim *world.Ball, at fmath.Vec) {
	cuts := s.Count()
	if s.left > 0 || !s.Hurt(victim, at, SawHit) {
		return
	}
	s.gap = min(grindGap, longestGrind/float64(cuts))
	s.victim, s.left, s.next = victim, cuts-1, s.gap
	seconds := mul(float64(cuts), s.gap)
	s.Owner.Pin(seconds)
	victim.Pin(seconds)
	s.StrikeWait += seconds + 0.1
	s.Turn = -s.Turn
}

func (s *saw) Update(dt float64) {
	s.Blade = world.Blade{From: s.hub(), To: s.hub(), Radius: s.radius()}
	if s.next -= dt; s.left <= 0 || s.next > 0 {
		return
	}
	s.left--
	s.next += s.gap
	blow := s.Blow(s.victim, s.victim.Rim(s.Point(s.hub())), SawHit)
	if blow.Repeat = true; !s.Fight.Land(blow) {
		s.left = 0
	}
	s.Fight.FX.Sparks(blow.At, blow.At.Sub(s.victim.At).Unit().Perp(), 4)
}

func (s *saw) Draw(p world.Pen) { DrawSaw(p, s.Arm, s.hub(), s.radius()) }

// DrawSaw paints an arm with a disc, whose middle is at hub.
func DrawSaw(p world.Pen, a *world.Arm, hub, radius float64) {
	shaft(p, hub, 2, theme.Slate)
	p.RoundRect(fmath.R(edge+1, -5, 9, 10), 2, a.Owner.Def.Color) // its motor
	p.Translate(fmath.V(hub, 0))
	DrawSawDisc(p, a, radius)
}

// DrawSawDisc paints a whirling disc at the origin.
func DrawSawDisc(p world.Pen, a *world.Arm, radius float64) {
	const most, whirl = 20, 14 // teeth; radians a second
	teeth := min(fmath.Round(radius*0.45)+4, most)
	var outline [2 * most]fmath.Vec
	spoke, step := fmath.Dir(p.Seconds*whirl), fmath.Dir(fmath.Tau/float64(teeth))
	for i := range teeth {
		outline[2*i], outline[2*i+1] = spoke.Scale(radius+2), spoke.Scale(radius-3)
		spoke = spoke.Turn(step)
	}
	metal := heat(a, theme.OffWhite)
	p.Polygon(outline[:2*teeth], metal)
	p.Circle(fmath.Vec{}, radius*0.6, shade(metal))
	p.Circle(fmath.Vec{}, radius*0.38, a.Owner.Def.Color)
	p.Circle(fmath.Vec{}, radius*0.12, theme.Ink)
}

// SawHit is the sound of one cut.
var SawHit = sound.New("saw_hit", 3, 0.75, sawHit)

func sawHit(v int) audio.Clip {
	w, k := sound.Silence(0.17), sound.Size(v)
	// The motor bogs down as the teeth bite.
	w.Saw(sound.Glide(260*k, 150*k, 0.07), sound.Swell(0.8, 0.004, 0.19))
	w.Saw(sound.Glide(1170*k, 800*k, 0.09).Wobble(0.03, 90), sound.Swell(0.25, 0.006, 0.17))
	w.Noise(v, sound.Glide(3400*k, 2200*k, 0.08), 1.8, sound.Swell(0.45, 0.004, 0.17).Wobble(0.8, 74))
	w.Tone(sound.Glide(330, 130, 0.012), sound.Struck(0.9, 0.11))
	return w.Drive(1.7).Lowpass(sound.Steady(6000), 0.7).Mono(0.37)
}
