package match

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/ebb/classic"
	"github.com/retake-engine/retake/internal/ebb/fight"
	"github.com/retake-engine/retake/internal/ebb/weapon"
)

// Versions returns the rules of each version, from version 1 on. A released one never changes, so that
// its seeds keep their outcomes: to retune a weapon, give a new version a changed copy of its Kind.
func Versions() []*fight.Rules { return []*fight.Rules{classic.Rules(), rules2()} }

// Newest returns the latest rules.
func Newest() *fight.Rules { return Versions()[len(Versions())-1] }

func rules2() *fight.Rules {
	return &fight.Rules{
		Version: 2, Engine: 2, Weapons: weapon.All(), Story: fight.Lively,
		Mechanics: fight.Brawl{
			Radius: 17.5, Crowding: 0.62, Seek: 0.45, Pull: 90, ClosedAt: 0.5, SpikeDamage: 2,
			SuddenDamage: 2, DoubleEvery: 4, SuddenPull: 60, SuddenCooldown: 1, RamAfter: 10,
		}.Mechanics,
		HP: 100, MaxBalls: 128,

		Gravity: 384, MaxSpeed: 480,
		LowEnergy: 135, HighEnergy: 200, EnergyPull: 1.5,
		SteepestBounce: 0.2, FlattestBounce: 0.8,
		HopAfter: 0.5, HopSpeed: 300,
		StartSpeed: 190, StartSpread: 0.6, FirstMove: 0.3,

		Knockback: 110, ParryPush: 70, MaxPushed: 6000,
		StrikeGap: 0.2, ParryGap: 0.25, MaxSpin: 30, EasyHits: 0.7,

		StopFrom: 0.05, HitStop: 0.07, StopNever: 0.75, StopAlways: 1.5,
		KnockoutSpeed: 0.12, KnockoutSeconds: 0.8,
		SuddenDeath: 60,
	}
}

// WeaponNames returns the names of the built-in weapons, in order.
func WeaponNames(rules *fight.Rules) (names []string) {
	for _, k := range rules.Weapons {
		names = append(names, k.Name)
	}
	return names
}

// FindWeapon returns the weapon with a name, in any letter case: one of a file's own, or else a built-in one.
func FindWeapon(rules *fight.Rules, own []fight.Gear, name string) (fight.Gear, error) {
	// The spelling as typed comes first: a file may have both "ｓｗｏｒｄ" and "sword".
	for _, same := range []func(string) bool{
		func(known string) bool { return strings.EqualFold(known, strings.TrimSpace(name)) },
		func(known string) bool { return asset.Fold(known) == asset.Fold(name) },
	} {
		if i := slices.IndexFunc(own, func(g fight.Gear) bool { return same(g.Name) }); i >= 0 {
			return own[i], nil
		}
		if i := slices.IndexFunc(rules.Weapons, func(k *fight.Kind) bool { return same(k.Name) }); i >= 0 {
			return rules.Weapons[i].Gear(), nil
		}
	}
	var names []string
	for _, g := range own {
		names = append(names, g.Name)
	}
	return fight.Gear{}, fmt.Errorf("%w (%s)", withoutList(asset.Unknown("weapon", name, append(names, WeaponNames(rules)...))), listHint)
}

const listHint = "the verb weapons lists them"

// withoutList cuts the choices from the error for an unknown name.
func withoutList(err error) error {
	message, _, _ := strings.Cut(err.Error(), " (choose from")
	return errors.New(message)
}

// under returns what build makes under a version of the rules, which 0 means the newest of.
// If only newer ones would do, its error says so.
func under(version int, build func(*fight.Rules) (*Plan, error)) (*Plan, error) {
	newest := Newest()
	rules := Versions()[cmp.Or(version, newest.Version)-1]
	p, refusal := build(rules)
	if refusal == nil || rules.Version == newest.Version {
		return p, refusal
	}
	if _, err := build(newest); err != nil {
		return nil, err
	}
	return nil, fmt.Errorf("%w; that needs rules %d, and this run has rules %d", refusal, newest.Version, rules.Version)
}
