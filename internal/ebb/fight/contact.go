package fight

import (
	"math"

	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/physics"
)

// touch applies the rules to two shapes that have just met.
func (f *fight) touch(contact physics.Contact) {
	if !contact.A.Valid() || !contact.B.Valid() { // spent earlier in this tick
		return
	}
	t := f.tags
	owner := func(s physics.Shape) *fighter { return f.fighters[s.Body().Owner()] }
	if c, ok := contact.Between(t.ball, t.wall); ok {
		owner(c.A).bounce(c)
	} else if c, ok := contact.Between(t.ball, t.ball); ok {
		f.play(sound.BallBall, 0.4, c.Point)
		f.perform(func(s *show) {
			s.squash(owner(c.A), c)
			s.squash(owner(c.B), c)
		})
	} else if c, ok := contact.Between(t.weapon, t.weapon); ok {
		f.parry(owner(c.A), owner(c.B), c)
	} else if c, ok := contact.Between(t.weapon, t.ball); ok {
		if a, victim := owner(c.A), owner(c.B); a.threatens(victim) && a.strikeWait <= 0 {
			a.strikeWait = f.rules.StrikeGap
			a.weapon.strike(victim, c.Point)
		}
	} else {
		f.touchShot(contact)
	}
}

func (f *fight) parry(a, b *fighter, c physics.Contact) {
	a.recoilFrom(c.Point, c.Normal)
	b.recoilFrom(c.Point, c.Normal.Scale(-1))
	if a.parryWait > 0 && b.parryWait > 0 {
		return
	}
	a.parryWait, b.parryWait = f.rules.ParryGap, f.rules.ParryGap
	apart := b.at.Sub(a.at).Unit().Scale(f.rules.ParryPush)
	a.push(apart.Scale(-1))
	b.push(apart)
	f.noteParry(a, sound.WeaponWeapon, 0.7, c.Point)
	f.perform(func(s *show) { s.glint(b) })
}

func (f *fight) noteParry(by *fighter, cue *audio.Sound, volume float64, at fmath.Vec) {
	if f.winner == nobody {
		f.story.parries++
		f.run.Event("parry", by.node)
	}
	f.play(cue, volume, at)
	f.perform(func(s *show) {
		s.glint(by)
		s.clash(at)
	})
}

// recoilFrom reverses the spin if it was driving the weapon into a contact.
func (b *fighter) recoilFrom(point, normal fmath.Vec) {
	if into := point.Sub(b.at).Cross(normal); into != 0 {
		b.turn = -math.Copysign(1, into)
	}
}

// blow is damage on its way to a fighter.
type blow struct {
	from, to *fighter
	damage   int
	at       fmath.Vec
	cue      *audio.Sound
	volume   float64
	// minor blows are the repeats of a grind: they hurt, and do nothing else.
	minor bool
}

// land deals a blow. It strengthens the attacker's weapon, knocks the victim back and may freeze the fight.
func (f *fight) land(b blow) {
	if !b.from.threatens(b.to) {
		return
	}
	if f.suddenDeath() {
		b.damage *= f.rules.SuddenDamage
	}
	b.to.hp = max(b.to.hp-b.damage, 0)
	f.story.noteHit(f)
	f.run.Event("hit", b.to.node)
	f.play(b.cue, b.volume, b.at)
	if !b.minor {
		b.from.hits++
		b.to.push(b.to.at.Sub(b.at).Unit().Scale(f.rules.Knockback))
		f.rationHitStop()
	}
	f.perform(func(s *show) { s.hit(b) })
}

func (f *fight) rationHitStop() {
	since := f.run.Tick() - f.lastStop
	chance := fmath.Ramp(float64(ticks(f.rules.StopNever)), float64(ticks(f.rules.StopAlways)), float64(since))
	if f.run.Rand().Float() < chance {
		f.lastStop = f.run.Tick()
		f.run.HitStop(f.rules.HitStop)
	}
}
