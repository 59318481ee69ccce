package world

import (
	"cmp"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/sound"
)

// Blow is damage on its way to a fighter.
type Blow struct {
	From, To *Ball
	// Arm is the weapon that deals it, if one does.
	Arm *Arm
	// Damage is in HP. What is left over of a whole HP is carried to the victim's next blow.
	Damage float64
	At     fmath.Vec
	// Source is where it comes from, which is what a shield must face.
	Source fmath.Vec
	Sound  *sound.Effect
	// Push multiplies the usual knockback.
	Push float64
	// Shot is the projectile that deals it, if any.
	Shot *Shot
	// Repeat marks a later hit of one attack, such as a grind. It does not grow the weapon, push or stop time.
	Repeat bool
	// Returned marks a hit that answers another. It calls no hook, so that two cannot answer each other for ever.
	Returned bool
	// Blocked is set by a hook that stops it.
	Blocked bool
	// Color, if set, is that of its number.
	Color gfx.Color
	// Cause is empty for a hit, and else names what wears the victim down, such as "poison".
	Cause string
}

// Land deals a hit, and reports whether it landed. It grows the attacker's weapon, knocks the victim back and may stop time.
func (f *Fight) Land(blow Blow) bool {
	if !blow.From.Threatens(blow.To) || blow.To.Ghostly() {
		return false
	}
	b := &blow
	if !b.Returned {
		b.Damage = mul(b.Damage, b.From.Power)
		for _, h := range b.From.hooks {
			h.Dealing(b)
		}
		for _, h := range b.To.hooks {
			if h.Taking(b); b.Blocked {
				return false
			}
		}
	}
	plain := b.Damage
	f.Mechanics.Weigh(b)
	lost := b.To.lose(b.Damage, "hit")
	b.To.hurtBy = b.From
	f.referee.NoteHP(true)
	f.Run.EventWith("hit", b.To.Node, retake.Detail{Key: "by", Node: b.From.Node}, retake.Detail{Key: "damage", Number: float64(lost)})
	f.Play(b.Sound, b.At)
	if !b.Repeat {
		if b.To.Leader == nil { // or helpers would only feed the enemy
			b.From.Grow()
		}
		b.To.Push(b.To.At.Sub(b.At).Unit().Scale(f.Rules.Knockback * b.Push))
		f.rationHitStop(b)
	}
	if f.audience != nil {
		f.audience.Hurt(b, lost)
	}
	if b.Damage = plain; !b.Returned { // or sudden death would count twice in what answers it
		for _, h := range b.From.hooks {
			h.Dealt(b)
		}
		for _, h := range b.To.hooks {
			h.Taken(b)
		}
		if leader := b.From.Leader; leader != nil {
			leader.notice(Moment{Kind: Hit, At: b.At, Other: b.To, Helper: b.From, Damage: plain, Repeat: b.Repeat})
		}
	}
	return true
}

// lose takes the whole HP of some damage, and returns how many that was.
func (b *Ball) lose(damage float64, cause string) int {
	const slack = 1e-9 // ten tenths make one
	b.owed += min(b.Fight.referee.Weigh(b, mul(damage, cmp.Or(b.Fight.Match.Haste, 1))), float64(b.Fight.Rules.MaxHP))
	lost := fmath.Floor(b.owed + slack)
	b.owed -= float64(lost)
	if b.HP = max(b.HP-lost, 0); lost > 0 {
		b.lastCause = cause
	}
	return lost
}

// Wear takes HP without a hit, as poison, fire and spikes do.
func (b *Ball) Wear(hp int, cause string, color gfx.Color) {
	if f := b.Fight; hp > 0 && b.HP > 0 && f.Winner == Nobody {
		b.changed(&Blow{To: b, At: b.At, Color: color, Cause: cause}, b.lose(float64(hp), cause))
	}
}

// Heal gives HP back, up to the full amount, and reports whether it gave any. Nothing heals in sudden death.
func (b *Ball) Heal(hp int, color gfx.Color) bool {
	hp = min(hp, b.Def.HP-b.HP)
	if f := b.Fight; hp <= 0 || b.HP == 0 || f.Winner != Nobody || f.SuddenDeath() {
		return false
	}
	b.HP += hp
	b.changed(&Blow{To: b, At: b.At, Color: color, Cause: "healing"}, -hp)
	return true
}

// Revive gives HP to a ball that has just lost its last, and reports whether it did. None comes back in sudden death.
func (b *Ball) Revive(hp int, color gfx.Color) bool {
	if f := b.Fight; b.HP > 0 || b.Out || hp <= 0 || f.Winner != Nobody || f.SuddenDeath() {
		return false
	}
	b.HP = min(hp, b.Def.HP)
	b.changed(&Blow{To: b, At: b.At, Color: color, Cause: "healing"}, -b.HP)
	return true
}

func (b *Ball) changed(blow *Blow, lost int) {
	if b.Fight.NoteHP(); b.Fight.audience != nil {
		b.Fight.audience.Hurt(blow, lost)
	}
}

// Whole takes the whole part out of a running total, and leaves the fraction.
func Whole(total *float64) int {
	n := fmath.Floor(*total)
	*total -= float64(n)
	return n
}

func (f *Fight) rationHitStop(b *Blow) {
	if b.Damage < mul(f.Rules.StopFrom, float64(b.To.Def.HP)) || b.To.Leader != nil || f.crowd.living > mostForStops {
		return
	}
	since := f.Run.Tick() - f.lastStop
	chance := fmath.Ramp(float64(Ticks(f.Rules.StopNever)), float64(Ticks(f.Rules.StopAlways)), float64(since))
	if f.Run.Rand().Float() < chance {
		f.lastStop = f.Run.Tick()
		f.Run.HitStop(f.Rules.HitStop)
	}
}

// mostForStops is the largest crowd in which a blow stops time. In a larger one nobody could tell which blow it was.
const mostForStops = 8

// Parry answers two weapons that meet at a point.
func (f *Fight) Parry(one, other *Arm, at fmath.Vec) {
	if one.ParryWait > 0 && other.ParryWait > 0 {
		return
	}
	one.ParryWait, other.ParryWait = f.Rules.ParryGap, f.Rules.ParryGap
	a, b := one.Owner, other.Owner
	apart := b.At.Sub(a.At).Unit()
	a.Push(apart.Scale(f.Rules.ParryPush).Scale(-1))
	b.Push(apart.Scale(f.Rules.ParryPush))
	f.noteParry(a)
	f.Play(sound.WeaponWeapon, at)
	f.FX.Clash(at, apart.Perp())
	if f.audience != nil {
		f.audience.Parried(b)
	}
	a.notice(Moment{Kind: Parried, At: at, Other: b})
	b.notice(Moment{Kind: Parried, At: at, Other: a})
}

// Deflect notes that a fighter's weapon has stopped another's projectile or blow.
func (f *Fight) Deflect(by, from *Ball, at fmath.Vec, cue *sound.Effect) {
	f.noteParry(by)
	f.Play(cue, at)
	f.FX.Flash(at, 12*by.Scale, gfx.RGB(255, 244, 190))
	f.FX.Sparks(at, at.Sub(by.At).Unit(), 3)
	by.notice(Moment{Kind: Parried, At: at, Other: from})
}

func (f *Fight) noteParry(by *Ball) {
	if f.Winner == Nobody {
		f.Parries++
		f.Run.Event("parry", by.Node)
	}
	if f.audience != nil {
		f.audience.Parried(by)
	}
}

// Bump answers two balls that meet at some speed, where normal leads from a to b.
func (f *Fight) Bump(a, b *Ball, at, normal fmath.Vec, speed float64) {
	if f.PlayBounce(sound.BallBall, at); f.audience != nil {
		f.audience.Bounced(a, at, normal, speed)
		f.audience.Bounced(b, at, normal, speed)
	}
	a.notice(Moment{Kind: Bumped, At: at, Other: b})
	b.notice(Moment{Kind: Bumped, At: at, Other: a})
}
