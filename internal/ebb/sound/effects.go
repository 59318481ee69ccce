// Package sound makes the effects and the music of Emoji Ball Battles, from
// code alone. Nothing is built until it is heard.
//
// It imports only audio and fmath.
package sound

import "github.com/retake-engine/retake/audio"

// The effects. A test in package ebb holds each in balance at the volumes that fights play it.
var (
	BallBall    = audio.Synth("ball_ball", 4, ballBall)
	BallWall    = audio.Synth("ball_wall", 4, ballWall)
	Hop         = audio.Synth("hop", 2, hop)
	GrassImpact = audio.Synth("grass_impact", 3, grassImpact)
	GrassLand   = audio.Synth("grass_land", 3, grassLand)

	DaggerBall       = audio.Synth("dagger_ball", 3, daggerBall) // a melee hit
	SwordBall        = audio.Synth("sword_ball", 3, swordBall)   // a heavier hit
	ProjectileBall   = audio.Synth("projectile_ball", 3, projectileBall)
	SawHit           = audio.Synth("saw_hit", 3, sawHit)
	WeaponWeapon     = audio.Synth("weapon_weapon", 4, weaponWeapon)         // a parry
	WeaponProjectile = audio.Synth("weapon_projectile", 3, weaponProjectile) // parrying a projectile
	DaggerWall       = audio.Synth("dagger_wall", 3, daggerWall)             // a blade scraping a wall
	ArrowHitWall     = audio.Synth("arrow_hit_wall", 3, arrowHitWall)
	BulletWall       = audio.Synth("bullet_wall", 3, bulletWall)

	SwordSwing      = audio.Synth("sword_swing", 3, swordSwing)
	DaggerSwing     = audio.Synth("dagger_swing", 3, daggerSwing)
	WindSmallImpact = audio.Synth("wind_small_impact", 2, thrust) // a second of wind, to slide up in pitch
	GunFire         = audio.Synth("gun_fire", 3, gunFire)
	BowDraw         = audio.Synth("bow_draw", 2, bowDraw)
	BowFire         = audio.Synth("bow_fire", 3, bowFire)
	SawThrow        = audio.Synth("saw_throw", 2, sawThrow)
	BoomerangThrow  = audio.Synth("boomerang_throw", 2, boomerangThrow)
	BoomerangCatch  = audio.Synth("boomerang_catch", 2, boomerangCatch)

	PowerUp     = audio.Synth("power_up", 1, powerUp)         // a tick, to raise in pitch as a weapon grows
	SuddenDeath = audio.Synth("sudden_death", 1, suddenDeath) // an alarm of 1.4 s
	Heartbeat   = audio.Synth("heartbeat", 1, heartbeat)      // one double beat
	PlayerDeath = audio.Synth("player_death", 1, playerDeath)
	Victory     = audio.Sequence("victory", 1.5, victory) // a fanfare
)

// What things are made of.
var (
	wood   = []partial{{1, 1, 1}, {2.31, 0.6, 0.6}, {3.87, 0.35, 0.4}, {6.1, 0.15, 0.25}}
	rubber = []partial{{1, 1, 1}, {1.59, 0.6, 0.7}, {2.14, 0.4, 0.5}, {2.92, 0.25, 0.35}}
	// Close pairs beat against each other, as in a real blade.
	steel = []partial{
		{1, 0.8, 1}, {1.007, 0.4, 0.9}, {1.52, 0.7, 0.7}, {2.13, 0.8, 0.8}, {2.148, 0.35, 0.6},
		{2.87, 0.5, 0.5}, {3.74, 0.4, 0.35}, {4.91, 0.25, 0.25}, {6.3, 0.15, 0.15},
	}
)

// size scales a variant's pitches, so that each is a slightly different object.
func size(variant int) float64 { return [...]float64{1, 0.92, 1.08, 0.86}[variant] }
