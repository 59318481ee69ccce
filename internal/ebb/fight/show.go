package fight

import (
	"math"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/physics"
	"github.com/retake-engine/retake/scene"
)

const (
	musicVolume  = 0.8
	flashSeconds = 0.1
	// A blow of this share of full HP is as big as the show gets.
	biggestBlow = 0.15
	lowHP       = 0.2 // share of full
)

// show is everything that is only seen or heard. It runs in real time, except its particles.
type show struct {
	fight      *fight
	fx         *retake.Cosmetics
	rand       *fmath.Rand
	node       *scene.Node
	looks      []look
	particles  []particle
	plants     []plant
	card       float64   // how far the winner's card has popped up
	knockoutAt fmath.Vec // on the screen
}

// look is how one fighter is shown, beyond its state.
type look struct {
	flash, glint float64 // of the ball and of the weapon, from 1 down to 0
	pop          float64 // extra size
	squash       float64
	squashAngle  float64
	grownPop     float64 // of the growing number in its panel
	lateHP       float64 // trails the real HP, to show the size of a blow
	hurtTick     int
	swung        float64 // radians turned since the last swing sound
	lastGhost    int     // tick
}

func newShow(f *fight, fx *retake.Cosmetics) *show {
	s := &show{fight: f, fx: fx, rand: fx.Rand, node: fx.Root.Add("show", "effects"), looks: make([]look, len(f.fighters))}
	s.node.RealTime, s.node.Update = true, s.update
	for i, b := range f.fighters {
		s.looks[i].lateHP = float64(b.hp)
	}
	*fx.Camera = f.stage.camera
	s.sow()
	f.run.Audio().Music(f.stage.theme.Music, audio.MusicOptions{Volume: musicVolume})
	return s
}

func (s *show) update(dt float64) {
	const lagTicks, lagSpeed, beatTicks = 45, 0.6, 84 // before the trailing bar moves; full bars a second; between heartbeats
	f := s.fight
	tick, allLow := f.run.Tick(), true
	for i, b := range f.fighters {
		l := &s.looks[i]
		l.flash, l.glint = max(l.flash-dt/flashSeconds, 0), max(l.glint-dt/flashSeconds, 0)
		if tick-l.hurtTick > lagTicks {
			l.lateHP -= mul(lagSpeed*float64(b.def.HP), dt)
		}
		l.lateHP = max(l.lateHP, float64(b.hp))
		allLow = allLow && b.health() <= lowHP
	}
	if allLow && f.winner == nobody && tick%beatTicks == 0 {
		f.run.Audio().Play(sound.Heartbeat, audio.Options{Volume: 0.7})
	}
	s.moveParticles(f.run.Dt(), dt)
	s.bendPlants(f.run.Dt())
}

// health returns the share of its full HP that a fighter has, up to 1.
func (b *fighter) health() float64 { return min(float64(b.hp)/float64(b.def.HP), 1) }

func (s *show) kick(value *float64, to, hertz, damping float64) {
	*value = to
	s.node.Spring(value, 0, hertz, damping)
}

func (s *show) hit(b blow) {
	l, player := &s.looks[b.to.index], s.fight.run.Audio()
	force := fmath.Ramp(0, biggestBlow, float64(b.damage)/float64(b.to.def.HP))
	l.flash, l.hurtTick = 1, s.fight.run.Tick()
	s.kick(&l.pop, fmath.Lerp(0.15, 0.4, force), 5, 0.35)
	s.digits(b.to, b.damage, force)
	away := b.to.at.Sub(b.at).Unit()
	if b.minor {
		s.sparks(b.at, away.Scale(-1), 3)
		return
	}
	s.stars(b.at, away, 2+fmath.Round(force*3))
	s.fx.Camera.Shake(fmath.Lerp(1.5, 5, force), fmath.Lerp(0.1, 0.22, force))
	s.kick(&s.looks[b.from.index].grownPop, 1, 3, 0.8)
	const semitone, octave = 1.0594630943592953, 12
	player.Play(sound.PowerUp, audio.Options{Volume: 0.45, Pitch: fmath.Pow(semitone, float64(min(b.from.hits, 2*octave)-octave/2))})
	if force >= 1.0/3 {
		player.Duck(fmath.Lerp(0.3, 0.65, force), 0.5)
	}
}

func (s *show) glint(b *fighter) { s.looks[b.index].glint = 1 }

func (s *show) squash(b *fighter, c physics.Contact) {
	l := &s.looks[b.index]
	l.squashAngle = c.Normal.Angle()
	s.kick(&l.squash, mul(0.3, fmath.Ramp(0, 400, c.Speed)), 6, 0.5)
}

// swing sounds a blade as it whirls: once a turn, or every other when it is quick.
func (s *show) swing(b *fighter, cue *audio.Sound) {
	l, spin := &s.looks[b.index], math.Abs(b.body.Spin())
	if l.swung += mul(spin, s.fight.run.Dt()); l.swung > max(fmath.Tau, spin*0.6) {
		l.swung = 0
		s.fight.play(cue, 0.6, b.at)
	}
}

func (s *show) burst(b *fighter) {
	s.fx.Camera.Shake(7, 0.35)
	s.shatter(b)
	s.fight.run.Audio().Duck(0.7, 0.8)
}

func (s *show) celebrate() {
	f := s.fight
	s.fx.Camera.Zoom, s.fx.Camera.Offset = f.stage.camera.Zoom, f.stage.camera.Offset
	f.run.Audio().Music(f.stage.theme.Music, audio.MusicOptions{Volume: musicVolume / 2, Fade: 0.3})
	s.node.After(0.25, func() {
		s.node.Tween(&s.card, 1, 0.25, fmath.EaseOutBack)
		f.run.Audio().Play(sound.Victory, audio.Options{Volume: 0.85})
		s.confetti(f.fighters[f.winner].def.Color, theme.White, theme.Star, theme.Red)
	})
}
