package move

import (
	"math"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// Trigger is a value of when.
type Trigger struct {
	Name, About string
	// Other says who "other" is, if there is one.
	Other string
	Keys  []Use
	// Card opens the studio's sentence for a move. A key in braces is a field.
	Card string
	// phrase ends a sentence about a move.
	phrase string

	// It answers a moment, or else is asked in each tick.
	moment world.MomentKind
	tick   func(r *running, dt float64)
	// byCooldown says that the weapon's cooldown times it.
	byCooldown bool
}

var ofKey = Use{"of", "Only those of the shot, blast, beam, zone or helper with this name", nil}

var triggers = []*Trigger{
	{Name: "start", Card: "At the start", About: "The first tick", phrase: "at the start", moment: world.Started},
	{Name: "every", Card: "Every {seconds} seconds", About: "Each so many `seconds`", phrase: "every {seconds} s", tick: every, Keys: []Use{
		{"seconds", "The time between", Needed{}}, {"of", "It is made at each shot or zone with this name, and not at the ball", nil},
	}},
	{Name: "ready", Card: "When it has reloaded", About: "The weapon's own `cooldown` is over", tick: ready, byCooldown: true},
	{Name: "aimed", Card: "When it has taken aim", About: "That cooldown is over, and the weapon points at an enemy", tick: aimed, byCooldown: true},
	{Name: "hit", Card: "When it hits", About: "It, its shot or its helper lands a hit", Other: "The victim", phrase: "when it hits", moment: world.Hit, Keys: []Use{ofKey}},
	{Name: "hurt", Card: "When it is hurt", About: "It is hit", Other: "The attacker", phrase: "when it is hurt", moment: world.Hurt},
	{Name: "parry", Card: "When it parries", About: "Its weapon meets another, or stops a shot", Other: "That ball", phrase: "when it parries", moment: world.Parried},
	{Name: "bump", Card: "When it bumps a ball", About: "It meets another ball", Other: "That ball", phrase: "when it bumps a ball", moment: world.Bumped},
	{Name: "wall", Card: "When it meets a wall", About: "It bounces off a wall", phrase: "on each wall", moment: world.Bounced},
	{Name: "low", Card: "When its HP is below {below} of full", About: "Its HP first falls `below` a share", phrase: "when its HP is low", tick: low, Keys: []Use{{"below", "The share of its full HP", 0.5}}},
	{Name: "knockout", Card: "When it fells another", About: "It fells a fighter", Other: "The victim", phrase: "when it fells another", moment: world.Felled},
	{Name: "out", Card: "When it falls", About: "It falls", Other: "The attacker", phrase: "when it falls", moment: world.Fell},
	{Name: "end", Card: "When a shot is spent", About: "One of its shots or zones is spent", phrase: "where a shot ends", moment: world.ShotEnded, Keys: []Use{ofKey}},
}

// Triggers returns them all, in order.
func Triggers() []*Trigger { return triggers }

func every(r *running, dt float64) {
	b, gap := r.ball, r.get(seconds)
	if r.Of == "" {
		if r.timer += mul(dt, b.Tempo); r.timer >= gap && !b.Stunned() {
			r.timer = min(r.timer-gap, gap)
			r.try(world.Moment{At: b.At})
		}
		return
	}
	for _, s := range b.Fight.Shots() {
		if s.Owner == b && s.Kind.Name == r.Of && !s.Spent() && s.Age > 0 && fmath.Floor(s.Age/gap) != fmath.Floor(max(s.Age-dt, 0)/gap) {
			b.Fight.Cause = s.Cause
			r.try(world.Moment{At: s.At, Shot: s})
		}
	}
	b.Fight.Cause = world.Cause{}
}

func ready(r *running, _ float64) {
	if b := r.ball; r.arm.Wait <= 0 && b.Target != nil && !b.Stunned() && r.try(world.Moment{At: b.At}) {
		r.set.reload = true
	}
}

func aimed(r *running, dt float64) {
	if r.arm.Ready() {
		ready(r, dt)
	}
}

func low(r *running, _ float64) {
	if b := r.ball; !r.done && b.HP > 0 && b.Health() < r.get(below) {
		r.done = r.try(world.Moment{At: b.At})
	}
}

// target is a value of that key.
type target struct {
	Choice
	// find appends them.
	find func(a *act, found []*world.Ball) []*world.Ball
}

var (
	nearestTarget = &target{Choice{"nearest", "The enemy nearest to its place"}, func(a *act, found []*world.Ball) []*world.Ball {
		if a.isOwn() {
			return withBall(found, a.ball.Target)
		}
		return withBall(found, a.least(true, func(b *world.Ball) float64 { return b.At.Sub(a.At).Len() }))
	}}
	selfTarget  = &target{Choice{"self", "The ball itself"}, func(a *act, found []*world.Ball) []*world.Ball { return append(found, a.ball) }}
	otherTarget = &target{Choice{"other", "The other ball of its moment"}, func(a *act, found []*world.Ball) []*world.Ball { return withBall(found, a.Other) }}

	targets = []*target{
		selfTarget, otherTarget, nearestTarget,
		{Choice{"enemies", "Every enemy"}, func(a *act, found []*world.Ball) []*world.Ball { return a.side(found, true) }},
		{Choice{"allies", "Its whole side, itself too"}, func(a *act, found []*world.Ball) []*world.Ball { return a.side(found, false) }},
		{Choice{"weakest", "The fighter on its side with the least HP, who may be itself"}, func(a *act, found []*world.Ball) []*world.Ball {
			return withBall(found, a.least(false, func(b *world.Ball) float64 {
				if b.Leader != nil {
					return math.Inf(1)
				}
				return float64(b.HP)
			}))
		}},
	}
)

func withBall(found []*world.Ball, b *world.Ball) []*world.Ball {
	if b == nil || b.Out {
		return found
	}
	return append(found, b)
}

// side appends the balls that are standing among its enemies, or else its allies.
func (a *act) side(found []*world.Ball, enemies bool) []*world.Ball {
	for _, b := range a.ball.Fight.Balls {
		if b.HP > 0 && (enemies && a.ball.Opposes(b) || !enemies && b.Team == a.ball.Team) {
			found = append(found, b)
		}
	}
	return found
}

func (a *act) least(enemies bool, measure func(*world.Ball) float64) (best *world.Ball) {
	var room [8]*world.Ball
	least := math.Inf(1)
	for _, b := range a.side(room[:0], enemies) {
		if m := measure(b); m < least {
			best, least = b, m
		}
	}
	return best
}
