package main

import (
	"slices"
	"strings"
	"unicode"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/anim"
	"github.com/retake-engine/retake/audio"
)

// The screens.
const (
	title   = "title"
	playing = "playing"
	paused  = "paused"
	naming  = "naming"
)

const (
	fullHearts  = 5
	heartPoints = 50 // for each that is left at the end
	keptScores  = 3
	longestName = 10
)

// entry is a line in the table of high scores.
type entry struct {
	Name  string `json:"name"`
	Score int    `json:"score"`
}

// tally is what the player takes from one level to the next.
type tally struct{ Score, Hearts int }

// game is the outer run: the screens, and the order of the levels.
type game struct {
	Screen string
	Level  int
	Tally  tally
	Name   string
	Best   []entry

	art    *art
	run    *retake.Inner // of the level; nil on the title
	mascot *anim.Player
}

func newGame(r *retake.Run, a *art) *game {
	g := &game{Screen: title, art: a, mascot: a.hero.Play("run")}
	r.Saved("best", &g.Best)
	r.Audio().Music(music, audio.MusicOptions{Volume: 0.7})
	return g
}

func (g *game) Update(r *retake.Run) {
	switch g.Screen {
	case title:
		g.mascot.Step(r.Dt())
		if r.Pressed("fire") {
			g.Tally = tally{Hearts: fullHearts}
			g.enter(r, 0)
		} else if r.Pressed("quit") {
			r.Quit()
		}
	case playing:
		g.play(r)
	case paused:
		if r.Pressed("pause") {
			g.Screen = playing
		} else if r.Pressed("quit") {
			r.Quit()
		}
	case naming:
		g.typeName(r)
	}
	r.Audio().PauseMusic(g.Screen == paused)
}

func (g *game) enter(r *retake.Run, number int) {
	m := g.art.maps[number]
	g.Screen, g.Level = playing, number
	g.run = r.Inner(retake.InnerOptions{
		Name: m.Properties.Text("title"), Seed: r.Rand().Uint64(),
		New: func(r *retake.Run) retake.Game { return newLevel(r, g.art, m, &g.Tally) },
	})
}

func (g *game) play(r *retake.Run) {
	if r.Pressed("pause") {
		g.Screen = paused
		return
	}
	if g.run.Step(1); !g.run.Ended() {
		return
	}
	if g.Tally.Hearts > 0 && g.Level+1 < len(g.art.maps) {
		g.run.Close()
		g.enter(r, g.Level+1)
		return
	}
	g.Tally.Score += heartPoints * g.Tally.Hearts
	g.Screen, g.Name = naming, ""
}

func (g *game) typeName(r *retake.Run) {
	name := []rune(g.Name)
	for _, char := range r.Typed() {
		switch {
		case char == '\n' && strings.TrimSpace(string(name)) != "":
			g.record(r, entry{strings.TrimSpace(string(name)), g.Tally.Score})
			return
		case char == '\b':
			name = name[:max(len(name)-1, 0)]
		case unicode.IsPrint(char) && len(name) < longestName:
			name = append(name, char)
		}
	}
	g.Name = string(name)
}

func (g *game) record(r *retake.Run, e entry) {
	g.Best = append(g.Best, e)
	slices.SortStableFunc(g.Best, func(a, b entry) int { return b.Score - a.Score })
	g.Best = g.Best[:min(len(g.Best), keptScores)]
	r.Save("best", g.Best)
	r.Audio().Play(audio.Chime(), audio.Options{})
	g.run.Close()
	g.Screen, g.run = title, nil
}

// Report implements retake.Reporter.
func (g *game) Report() retake.Report {
	return retake.Report{Score: float64(g.Tally.Score), Result: g.Best}
}
