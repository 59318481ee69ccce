// Package ebb is Emoji Ball Battles: emoji balls bounce round a box, each with a
// weapon that grows with every hit, until one is left.
//
// It and the packages below it use only what an outside author could import.
package ebb

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/internal/ebb/fight"
	"github.com/retake-engine/retake/internal/ebb/match"
	"github.com/retake-engine/retake/internal/ebb/theme"
)

const defaultMatchup = "saw,boomerang"

// Spec returns the game.
func Spec() retake.Spec { return spec(false) }

// TimelineSpec returns the game with each change of HP in its results.
func TimelineSpec() retake.Spec { return spec(true) }

func spec(timeline bool) retake.Spec {
	weapons := strings.Join(match.WeaponNames(match.Newest().Weapons), ", ")
	return retake.Spec{
		Name:     "ebb",
		About:    "Emoji Ball Battles: seeded fights, as videos.",
		Rules:    len(match.Versions()),
		Loudness: -14,
		Modes:    []string{fight.ThumbnailMode},
		Options: []retake.Option{
			{Name: "matchup", Excludes: "match", Help: "two to eight `WEAPONS` with commas between, from " + weapons + " (default " + defaultMatchup + ")"},
			{Name: "match", Kind: retake.Document, Help: "a TOML `FILE` with your own fighters, teams and weapons"},
			{Name: "theme", Cosmetic: true, Choices: theme.Names(), Default: theme.Names()[0], Help: "the `PLACE`, with its music"},
			{Name: "portrait", Kind: retake.Switch, Cosmetic: true, Help: "lay it out upright, for phones"},
		},
		Shots: []retake.Shot{
			{Label: "opening"},
			{Label: "fight", Tick: 1500},
			{Label: "shapes", Tick: 1500, Mode: "debug"},
			{Label: "thumbnail", Mode: fight.ThumbnailMode},
		},
		Load: func(s *retake.Spec, in retake.Setup) error {
			m, err := LoadMatch(in)
			if err != nil {
				return err
			}
			place := theme.All()[slices.Index(theme.Names(), in.Options["theme"])]
			stage := fight.NewStage(m, place, in.Options["portrait"] == "true")
			stage.Timeline = timeline
			s.Rules, s.Engine = m.Rules.Version, m.Rules.Engine
			s.Width, s.Height, s.Label = stage.Size.X, stage.Size.Y, m.Label()
			s.New = func(r *retake.Run) retake.Game { return fight.New(r, stage) }
			return nil
		},
	}
}

// LoadMatch returns the match that the options ask for.
func LoadMatch(in retake.Setup) (*match.Match, error) {
	rules := match.Versions()[in.Rules-1]
	if path := in.Options["match"]; path != "" {
		return match.Read(in.Files, path, rules)
	}
	m, err := match.Parse(cmp.Or(in.Options["matchup"], defaultMatchup), rules)
	if err == nil {
		in.Options["matchup"] = m.Matchup()
	}
	return m, err
}

// AskedRules returns the rules that --rules names, for a verb that needs them before it opens the game.
func AskedRules(options map[string]string, otherwise match.Rules) (match.Rules, error) {
	text, versions := options["rules"], match.Versions()
	if text == "" {
		return otherwise, nil
	}
	n, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil || n < 1 || n > len(versions) {
		return otherwise, fmt.Errorf("--rules %.20q: give a whole number from 1 to %d", text, len(versions))
	}
	return versions[n-1], nil
}
