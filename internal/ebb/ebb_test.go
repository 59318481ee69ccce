package ebb

import (
	"path/filepath"
	"testing"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/retaketest"
)

func TestShots(t *testing.T) {
	matches := filepath.Join("..", "..", "examples", "matches")
	fight := retake.Shot{Label: "fight", Tick: 1000}
	for name, c := range map[string]struct {
		seed    uint64
		options map[string]string
		shots   []retake.Shot
	}{
		"meadow": {7, map[string]string{"rules": "1", "matchup": "saw,boomerang"}, nil},
		"desert": {1, map[string]string{"rules": "1", "matchup": "sword,bow", "theme": "desert"}, []retake.Shot{{Label: "fight", Tick: 2010}}},
		"duel":   {1, map[string]string{"rules": "1", "match": filepath.Join(matches, "frog-vs-fox.toml"), "portrait": "true"}, []retake.Shot{fight}},
		"teams":  {1, map[string]string{"rules": "1", "match": filepath.Join(matches, "fruit-vs-veg.toml"), "portrait": "true", "theme": "snow"}, []retake.Shot{fight}},
		"crowd":  {1, map[string]string{"rules": "1", "match": filepath.Join(matches, "world-cup.toml"), "portrait": "true", "theme": "night"}, []retake.Shot{fight}},
		"boss":   {1, map[string]string{"match": filepath.Join(matches, "boss.toml"), "portrait": "true", "theme": "desert"}, []retake.Shot{{Label: "fight", Tick: 2400}}},
		"eighty": {1, map[string]string{"rules": "2", "cast": "countries", "arena": "hexagon"}, []retake.Shot{{Label: "fight", Tick: 1800}}},
		"plain":  {2, map[string]string{"matchup": "magnet,hive", "portrait": "true", "theme": "plain", "channel": "../../examples/channels/spanish.toml"}, []retake.Shot{{Label: "fight", Tick: 300}}},
		"neon":   {2, map[string]string{"matchup": "laser,frost,dagger", "portrait": "true", "theme": "neon", "arena": "ring"}, []retake.Shot{{Label: "fight", Tick: 1900}}},
		"cup":    {1, map[string]string{"rules": "2", "match": filepath.Join("testdata", "cup.toml"), "channel": "../../examples/channels/japanese.toml"}, []retake.Shot{{Label: "opening", Tick: 200}, {Label: "bracket", Tick: 600}, {Label: "thumbnail", Mode: "thumbnail"}}},
	} {
		t.Run(name, func(t *testing.T) {
			game := Spec()
			if c.shots != nil {
				game.Shots = c.shots
			}
			retaketest.Shots(t, game, retaketest.Options{Seed: c.seed, Options: c.options, Dir: filepath.Join("testdata", name)})
		})
	}
}
