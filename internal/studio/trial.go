//go:build !release

package studio

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/fair"
	"github.com/retake-engine/retake/internal/ebb/invent"
	"github.com/retake-engine/retake/internal/ebb/show"
	"github.com/retake-engine/retake/internal/ebb/weapons"
	"github.com/retake-engine/retake/internal/studio/tomledit"
)

// trialFights gives a weapon's chance to within about 5 points.
const trialFights = 400

type trialRequest struct {
	ref
	File file `json:"file"`
	ID   int  `json:"id"`
}

// trial is what is known of a weapon. Each call fills in its own part, and a report has only the Share that is done.
type trial struct {
	Share float64 `json:"share"`
	// Problem is why the game refuses it.
	Problem *problem `json:"problem"`
	About   string   `json:"about"`
	Clip    string   `json:"clip"`
	// Wins is a share of so many Fights against the roster.
	Wins   float64 `json:"wins"`
	Fights int     `json:"fights"`
	// Power makes it fair.
	Power float64 `json:"power"`
	// Text is an invention.
	Text string `json:"text"`
}

// duelOf loads a duel between a weapon and a sword, and returns its table too.
func (s *studio) duelOf(r trialRequest) (*game, tomledit.Table, *problem) {
	p := s.read(r.Name)
	d, paths := p.file(r.File), p.Match.collections()
	i := slices.Index(d.IDs["weapon"], r.ID)
	if i < 0 || d.Values == nil {
		return nil, nil, p.locate("that weapon has been removed")
	}
	if paths == nil || r.File == matchFile {
		paths = slices.Insert(paths, 0, d.Name)
	}
	for i := range paths {
		paths[i] = pathFrom(scratchFolder, paths[i])
	}
	table, name := d.Values.List("weapon")[i], stemOf(s.previews.nextName())+".toml"
	const duel = "weapons = %s\nsmooth = true\ncaptions = false\n[[fighter]]\nweapon = %s\n[[fighter]]\nweapon = 'sword'\n"
	err := s.folder.write(name, fmt.Sprintf(duel, tomledit.Format(listOf(paths)), tomledit.Format(table.Text("name"))))
	defer s.folder.root.Remove(name) //nolint:errcheck // or else it goes with the scratch folder
	var g *game
	if err == nil {
		g, err = s.load(options{"match": name, "music": "none", "loudness": "off"}, func(*show.Show) {})
	}
	if err != nil {
		return nil, nil, p.locate(s.folder.shorten(err.Error()))
	}
	return g, table, nil
}

// clip renders a few seconds of a weapon at work.
func (s *studio) clip(ctx context.Context, r trialRequest) (trial, error) {
	g, _, problem := s.duelOf(r)
	if problem != nil {
		return trial{Problem: problem}, nil
	}
	name := s.previews.nextName()
	if err := s.renderClip(ctx, g.source, name); err != nil {
		return trial{}, err
	}
	s.clips.keep(s.folder, keptPreview{preview: preview{File: name}})
	return trial{About: g.plan.Entries[0].Gear.About, Clip: name}, nil
}

func (s *studio) fightOptions(g *game, fights int, report func(trial)) fair.Options {
	return fair.Options{Engine: g.plan.Rules.Engine, Fights: fights, Seed: 1, Jobs: s.workers, Progress: func(done, total int) {
		report(trial{Share: float64(done) / float64(total)})
	}}
}

func (s *studio) chance(ctx context.Context, r trialRequest, report func(trial)) (trial, error) {
	g, _, problem := s.duelOf(r)
	if problem != nil {
		return trial{}, errors.New(problem.Message)
	}
	t, err := fair.Measure(ctx, fair.Versus(g.plan, &g.plan.Entries[0].Gear), s.fightOptions(g, trialFights, report))
	return trial{Wins: t.Share(), Fights: t.Fights}, err
}

// fairPower finds the power with which a weapon wins half of its duels. The page stores it, as any other edit.
func (s *studio) fairPower(ctx context.Context, r trialRequest, report func(trial)) (trial, error) {
	g, table, problem := s.duelOf(r)
	if problem != nil {
		return trial{}, errors.New(problem.Message)
	}
	found, err := fair.Weapon(ctx, g.plan, &g.plan.Entries[0].Gear, s.fightOptions(g, fair.UsualFights, report))
	if err != nil {
		return trial{}, err
	}
	power := fair.Round(powerOf(table) * found.Factor)
	if !found.Fair || power != fmath.Clamp(power, weapons.LeastPower, weapons.MostPower) {
		advice := map[bool]string{true: "give it a card that hurts, or a base that strikes", false: "take a card away, or lower its numbers"}
		return trial{}, fmt.Errorf("no power makes it fair: at best it wins %.0f%%; %s", 100*found.After.Share(), advice[found.After.Share() < 0.5])
	}
	return trial{Power: power}, nil
}

// powerOf returns that of a table which the game has read.
func powerOf(table tomledit.Table) float64 {
	if power, err := strconv.ParseFloat(fmt.Sprint(table["power"]), 64); err == nil {
		return power
	}
	return 1
}

func (s *studio) invent(ctx context.Context, _ nothing) (t trial, err error) {
	_, err = invent.Invent(ctx, rand.Uint64N(1<<30), 1, s.workers, func(found invent.Invention) error {
		t.Text = found.Text
		return nil
	})
	return t, err
}
