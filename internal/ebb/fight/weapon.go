package fight

import (
	"slices"

	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/match"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/physics"
)

// weapon is a fighter's weapon. Each kind embeds arm, which has the usual answers.
type weapon interface {
	base() *arm
	// spin returns how fast the ball turns, in turns a second.
	spin() float64
	update(dt float64)
	// strike is called when the held weapon touches an enemy.
	strike(victim *fighter, at fmath.Vec)
	// interrupt ends a move in progress, because the fighter is out.
	interrupt()
	// grown returns the number that grows with each hit.
	grown() float64
	// charge returns how near the special move is, from 0 to 1.
	charge() float64
	// inHand reports whether the weapon is held, and not in flight.
	inHand() bool
	// draw paints it for a ball of fullRadius at the origin, pointing along +X.
	// As an icon it is at rest.
	draw(c *gfx.Canvas, icon bool)
}

// Kind is a built-in weapon.
type Kind struct {
	Name  string
	About string
	// Grows names the number that each hit raises, and format prints it.
	Grows  string
	format string
	make   func(arm) weapon
}

// KindOf returns the built-in weapon with a name, which must be one's.
func KindOf(name string) Kind {
	kinds := []Kind{daggerKind, swordKind, bowKind, gunKind, sawKind, boomerangKind}
	return kinds[slices.IndexFunc(kinds, func(k Kind) bool { return k.Name == name })]
}

// arm is what every weapon has.
type arm struct {
	match.Numbers
	owner  *fighter
	fight  *fight
	rules  *match.Rules
	hitbox physics.Shape
	wait   float64 // seconds until the special move is ready
}

func newArm(owner *fighter) arm {
	n := owner.def.Weapon.Numbers
	// The first move comes early, so that something happens in the first second.
	return arm{Numbers: n, owner: owner, fight: owner.fight, rules: owner.fight.rules, wait: min(n.Cooldown, 1) * owner.fight.rules.FirstMove}
}

func (a *arm) base() *arm                 { return a }
func (a *arm) spin() float64              { return a.Spin }
func (a *arm) strike(*fighter, fmath.Vec) {}
func (a *arm) interrupt()                 {}
func (a *arm) inHand() bool               { return true }

func (a *arm) charge() float64 { return 1 - fmath.Ramp(0, max(a.Cooldown, 0.01), a.wait) }

// tip returns how far the weapon reaches from the middle of a ball of fullRadius.
func (a *arm) tip() float64 { return fullRadius + a.Reach }

// gained returns what the hits so far have added to the growing number.
func (a *arm) gained() float64 { return mul(a.Growth, float64(a.owner.hits)) }

// hold gives the weapon a capsule for a hitbox, measured for a ball of fullRadius.
func (a *arm) hold(from, to fmath.Vec, radius float64) {
	size := a.owner.size
	a.hitbox.Remove()
	a.hitbox = a.owner.body.AddShape(physics.ShapeDef{
		Geometry: physics.Capsule(from.Scale(size), to.Scale(size), radius*size), Tag: a.fight.tags.weapon,
	})
}

// holdStraight gives the weapon a hitbox from the ball out to its tip.
func (a *arm) holdStraight(radius float64) {
	a.hold(fmath.V(fullRadius+radius, 0), fmath.V(a.tip()-radius, 0), radius)
}

// ready reports whether the cooldown is over and the weapon points at an enemy.
func (a *arm) ready(cone float64) bool {
	return a.wait <= 0 && a.owner.pinned <= 0 && a.owner.aimsAtEnemy(cone)
}

func (a *arm) hurt(victim *fighter, damage int, at fmath.Vec, cue *audio.Sound, volume float64) {
	a.fight.land(blow{from: a.owner, to: victim, damage: damage, at: at, cue: cue, volume: volume})
}

// heat returns a metal's colour, which glows as the weapon lands hits.
func (a *arm) heat(cold gfx.Color) gfx.Color {
	const warmAt, hotAt = 8, 18 // hits
	hits := float64(a.owner.hits)
	return gfx.Mix(gfx.Mix(cold, theme.Yellow, fmath.Ramp(0, warmAt, hits)), gfx.RGB(255, 96, 48), fmath.Ramp(warmAt, hotAt, hits))
}

// drawBlade paints a two-edged blade with a guard and a grip in the fighter's colour.
func (a *arm) drawBlade(c *gfx.Canvas, halfWidth, halfGuard float64) {
	const guard = fullRadius + 7
	tip := a.tip()
	point := tip - mul(halfWidth, 2)
	c.Rect(fmath.R(fullRadius+1, -1.5, guard-fullRadius, 3), theme.Brown)
	c.Polygon([]fmath.Vec{{X: guard, Y: -halfWidth}, {X: point, Y: -halfWidth}, {X: tip + 1}, {X: point, Y: halfWidth}, {X: guard, Y: halfWidth}}, a.heat(theme.Steel))
	c.Polygon([]fmath.Vec{{X: guard, Y: -halfWidth}, {X: point, Y: -halfWidth}, {X: tip + 1}, {X: guard}}, gfx.Mix(theme.White, a.heat(theme.White), 0.4))
	c.Capsule(fmath.V(guard, -halfGuard), fmath.V(guard, halfGuard), 1.8, a.owner.def.Color)
}
