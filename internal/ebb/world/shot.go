package world

import (
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/effect"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
)

// A fighter may have its share of MaxShots in the arena at once, and in any crowd at least leastShots.
const (
	MaxShots   = 768
	leastShots = 6
)

// Shot is anything that a weapon puts in the arena: an arrow, a bee, a flame, a turret.
// It has no physics body, so that hundreds cost little.
type Shot struct {
	Kind         *ShotKind
	Owner        *Ball
	Arm          *Arm
	Cause        Cause
	At, Velocity fmath.Vec
	// Radius is in px of the world.
	Radius float64
	Damage float64
	// Life is the Age at which it ends, in seconds. Zero means never.
	Age, Life float64
	// Count, Pierce and Timer are the weapon's own.
	Count, Pierce int
	Timer         float64
	// Looks, if set, is drawn in place of its own kind.
	Looks *ShotKind

	// Rest is the seconds until it can touch anyone again.
	Rest  float64
	spent bool
}

// ShotKind says what one weapon's shots do. Only Draw is required.
type ShotKind struct {
	// Name is what a move calls it.
	Name string
	// Falls gives it the arena's gravity, and lets it land on posts. Any other flies over them.
	Falls bool
	// Again is the seconds after touching someone before it can touch anyone again.
	Again float64
	// Fly is called in each tick, before it moves.
	Fly func(s *Shot, dt float64)
	// Hit is called when it touches an enemy. Without it, it passes through them.
	Hit func(s *Shot, victim *Ball)
	// Parried is called when an enemy's blade meets it. Without it, it passes through blades.
	Parried func(s *Shot)
	// Wall is called when it meets a wall, once it has bounced.
	Wall func(s *Shot, t arena.Touch)
	// Expire is called when its Life is over.
	Expire func(s *Shot)
	// Draw paints it at the origin, for a ball of FullRadius.
	Draw func(p Pen, s *Shot)
	// Glows draws it with no outline, and no marks of its owner's traits.
	Glows bool
}

type shots struct {
	flying, spare []*Shot
}

// Shots returns what is in the arena.
func (f *Fight) Shots() []*Shot { return f.shots.flying }

// Launch puts a shot in the arena, with a radius for a ball of FullRadius and the
// weapon's damage. It returns nil if the fighter already has as many as it may.
func (a *Arm) Launch(kind *ShotKind, at, velocity fmath.Vec, radius float64) *Shot {
	f, b := a.Fight, a.Owner
	if b.shots >= max(MaxShots/max(f.crowd.living, 2), leastShots) || len(f.shots.flying) >= MaxShots {
		return nil
	}
	var s *Shot
	if n := len(f.shots.spare) - 1; n >= 0 {
		s, f.shots.spare = f.shots.spare[n], f.shots.spare[:n]
	} else {
		s = new(Shot)
	}
	*s = Shot{Kind: kind, Owner: b, Arm: a, Cause: f.Cause, Velocity: velocity, Radius: radius * b.Scale, Damage: a.HitDamage}
	s.At = f.Arena.Keep(at, s.core()+0.5)
	b.shots++
	f.shots.flying = append(f.shots.flying, s)
	return s
}

// End takes the shot out of the arena. Its memory is used again, so a weapon must then forget it.
func (s *Shot) End() { s.spent = true }

// Spent reports whether it has ended.
func (s *Shot) Spent() bool { return s.spent }

// Hurt lands a hit with the shot's damage and a share of the usual knockback, and reports whether it landed.
func (s *Shot) Hurt(victim *Ball, push float64, cue *sound.Effect) bool {
	at := victim.Rim(s.At)
	return s.Owner.Fight.Land(Blow{Arm: s.Arm, From: s.Owner, To: victim, Damage: s.Damage, At: at, Source: at, Sound: cue, Push: push, Shot: s})
}

// Steer turns its velocity toward a point by about so many radians, and sets its speed.
func (s *Shot) Steer(toward fmath.Vec, angle, speed float64) {
	s.Velocity = s.Velocity.Unit().Add(toward.Sub(s.At).Unit().Scale(angle)).Unit().Scale(speed)
}

// core is the radius that walls stop. A huge shot would otherwise not fit between them.
func (s *Shot) core() float64 { return min(s.Radius, 8) }

func (f *Fight) flyShots(dt float64) {
	fall := f.Run.World().Gravity.Scale(dt)
	// A shot may launch others, which start in the next tick.
	for _, s := range f.shots.flying {
		if s.spent = s.spent || s.Owner.gone(); s.spent || !s.Owner.Out && !s.Owner.Node.Enabled() {
			continue
		}
		f.Cause = s.Cause
		if f.fly(s, dt, fall); s.spent {
			s.Owner.notice(Moment{Kind: ShotEnded, At: s.At, Shot: s})
		}
	}
	f.Cause = Cause{}
	kept := f.shots.flying[:0]
	for _, s := range f.shots.flying {
		if !s.spent {
			kept = append(kept, s)
			continue
		}
		s.Owner.shots--
		f.shots.spare = append(f.shots.spare, s)
	}
	f.shots.flying = kept
}

func (f *Fight) fly(s *Shot, dt float64, fall fmath.Vec) {
	k := s.Kind
	if s.Age += dt; s.Life > 0 && s.Age >= s.Life {
		if s.End(); k.Expire != nil {
			k.Expire(s)
		}
		return
	}
	if k.Fly != nil {
		if k.Fly(s, dt); s.spent {
			return
		}
	}
	if k.Falls {
		s.Velocity = s.Velocity.Add(fall)
	}
	path := arena.Stretch{A: s.At, B: s.At.Add(s.Velocity.Scale(dt))}
	s.At = path.B
	if s.Rest -= dt; s.Rest <= 0 && k.Hit != nil {
		f.meetEnemies(s, path)
	}
	t, ok := f.Arena.TouchWall(s.At, s.core())
	if !ok && k.Falls {
		t, ok = f.Arena.Touch(s.At, s.core())
	}
	if ok && !s.spent {
		closing := s.Velocity.Dot(t.Normal) < 0
		s.At, s.Velocity = f.Arena.Keep(s.At.Add(t.Normal.Scale(t.Depth)), s.core()), t.Reflect(s.Velocity)
		if k.Wall != nil && closing {
			k.Wall(s, t)
		}
	}
}

// A blade stops shots within guarded px of a ball of FullRadius, and one in guardGap seconds.
// A long or a whirling one would else stop them all, and beat every weapon that shoots.
const guarded, guardGap = 24, 0.6

func (f *Fight) meetEnemies(s *Shot, path arena.Stretch) {
	var near [8]*Ball
	margin := 0.0
	if s.Kind.Parried != nil {
		margin = mul(guarded, f.scale)
	}
	for _, enemy := range s.Owner.Enemies(near[:0], path, s.Radius+margin) {
		if margin > 0 && f.Seconds >= enemy.guardAt && enemy.parries(s) {
			s.Rest, enemy.guardAt = s.Kind.Again, f.Seconds+guardGap
			f.Deflect(enemy, s.Owner, s.At, sound.WeaponProjectile)
			s.Kind.Parried(s)
			return
		}
		if enemy.within(path, s.Radius) {
			s.Rest = s.Kind.Again
			if s.Kind.Hit(s, enemy); s.spent {
				return
			}
		}
	}
}

func (b *Ball) parries(s *Shot) bool {
	for _, a := range b.Arms {
		blade, radius := a.Edge()
		if away := s.At.Sub(blade.Nearest(s.At)); radius > 0 && away.Dot(away) < (radius+s.Radius)*(radius+s.Radius) {
			return true
		}
	}
	return false
}

func (f *Fight) drawShots(p Pen) {
	const mostMarked = 160 // in a storm, more would only hide the balls
	for i, s := range f.shots.flying {
		if s.spent || s.Owner.gone() {
			continue
		}
		kind := s.Kind
		if s.Looks != nil {
			kind = s.Looks
		}
		if kind.Glows {
			p.Use(p.Light)
		} else {
			p.Use(p.Solid)
		}
		p.Push()
		p.Translate(s.At)
		kind.Draw(p.Scaled(s.Owner.Scale), s)
		p.Pop()
		if !kind.Glows && len(s.Owner.hooks) > 1 && len(f.shots.flying)-i <= mostMarked && s.Owner.Scale >= effect.Crowded {
			s.drawMarks(p)
		}
	}
}

func (s *Shot) drawMarks(p Pen) {
	p.Use(gfx.Layer{Order: theme.OrderGlow})
	p.Push()
	p.Translate(s.At)
	p.Rotate(s.Velocity.Angle())
	p = p.Scaled(s.Owner.Scale)
	p.Seconds += s.Age // so that a volley does not flicker as one
	for _, h := range s.Owner.hooks {
		if h != Hooks(s.Arm.Weapon) { // whose shots look like it already
			h.MarkShot(p, fmath.Clamp(s.Radius/s.Owner.Scale, 3, 12))
		}
	}
	p.Pop()
}
