// Package sound makes the effects and the music of Emoji Ball Battles, from
// code alone. Nothing is built until it is heard.
//
// It imports only audio and fmath.
package sound

import (
	"slices"
	"strings"

	"github.com/retake-engine/retake/audio"
)

// Effect is a sound, and how the game plays it.
type Effect struct {
	Name   string
	Sound  *audio.Sound
	Volume float64
	// Gap is the seconds within which it does not sound again.
	Gap float64
	// Signal ranks it above the rest, so that it is heard over any crowd.
	Signal bool
}

// New returns an effect that code makes. Call it only for a package variable. A test in package ebb holds each in balance at the volumes that fights play it.
func New(name string, variants int, volume float64, build func(variant int) audio.Clip) *Effect {
	e := &Effect{name, audio.Synth(name, variants, build), volume, 0.033, false}
	all = append(all, e)
	return e
}

var all []*Effect

// All returns every effect, by name.
func All() []*Effect {
	return slices.SortedFunc(slices.Values(all), func(a, b *Effect) int { return strings.Compare(a.Name, b.Name) })
}

// Every sets the effect's gap.
func (e *Effect) Every(seconds float64) *Effect {
	e.Gap = seconds
	return e
}

func (e *Effect) signal() *Effect {
	e.Signal = true
	return e
}

// The effects that belong to no one weapon or trait.
var (
	BallBall    = New("ball_ball", 4, 0.4, ballBall)
	BallWall    = New("ball_wall", 4, 0.3, ballWall).Every(0.3)
	Hop         = New("hop", 2, 0.5, hop).Every(0.3)
	GrassImpact = New("grass_impact", 3, 0.5, grassImpact).Every(0.5)
	GrassLand   = New("grass_land", 3, 0.75, grassLand).Every(0.5)
	Bumper      = New("bumper", 1, 0.6, bumper).Every(0.08)
	Spikes      = New("spikes", 2, 0.8, spikes)

	Thud             = New("thud", 2, 0.85, thud)
	ProjectileBall   = New("projectile_ball", 3, 0.85, projectileBall).Every(0.045)
	WeaponWeapon     = New("weapon_weapon", 4, 0.76, weaponWeapon) // a parry
	WeaponProjectile = New("weapon_projectile", 3, 1, weaponProjectile).Every(0.07)
	BulletWall       = New("bullet_wall", 3, 0.45, bulletWall).Every(0.12)

	Pop           = New("pop", 2, 0.6, pop).Every(0.08) // a helper leaves
	PickupAppears = New("pickup_appears", 1, 0.5, pickupAppears)
	PickupTaken   = New("pickup_taken", 1, 0.7, pickupTaken)

	PowerUp     = New("power_up", 1, 0.45, powerUp).Every(0.09) // raised in pitch as a weapon grows
	SuddenDeath = New("sudden_death", 1, 0.8, suddenDeath).signal()
	Heartbeat   = New("heartbeat", 1, 0.7, heartbeat).Every(0.7)
	PlayerDeath = New("player_death", 1, 0.7, playerDeath).Every(0.1).signal()
	FinalBlow   = New("final_blow", 1, 0.9, finalBlow).signal()
	Sweep       = New("sweep", 1, 0.7, sweep) // from one scene of a show to the next
	Gong        = New("gong", 1, 0.85, gong)  // before a final
	Victory     = &Effect{Sound: audio.Sequence("victory", 1.5, victory), Volume: 0.85, Signal: true}
)

// What things are made of.
var (
	Wood   = []Partial{{1, 1, 1}, {2.31, 0.6, 0.6}, {3.87, 0.35, 0.4}, {6.1, 0.15, 0.25}}
	Rubber = []Partial{{1, 1, 1}, {1.59, 0.6, 0.7}, {2.14, 0.4, 0.5}, {2.92, 0.25, 0.35}}
	// Close pairs beat against each other, as in a real blade.
	Steel = []Partial{
		{1, 0.8, 1}, {1.007, 0.4, 0.9}, {1.52, 0.7, 0.7}, {2.13, 0.8, 0.8}, {2.148, 0.35, 0.6},
		{2.87, 0.5, 0.5}, {3.74, 0.4, 0.35}, {4.91, 0.25, 0.25}, {6.3, 0.15, 0.15},
	}
)

// Size scales a variant's pitches, so that each is a slightly different object.
func Size(variant int) float64 { return [...]float64{1, 0.92, 1.08, 0.86}[variant] }

// Shatter is a ring that breaks.
var Shatter = New("shatter", 2, 0.85, func(v int) audio.Clip {
	w, k := Silence(0.5), Size(v)
	w.Punch(v, 150*k, 0.14)
	w.Strike(Glass, 1570*k, 0.6, 0.4)
	w.Rustle(v, 26, 4800, 0.8, 0.35)
	return w.Drive(1.3).Mono(0.42)
}).signal()
