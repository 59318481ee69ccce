//go:build !release

package invent

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing/fstest"

	"github.com/retake-engine/retake/cli"
	"github.com/retake-engine/retake/internal/ebb/fair"
	"github.com/retake-engine/retake/internal/ebb/picture"
	"github.com/retake-engine/retake/internal/ebb/project"
)

// MaxCount is how many one call can invent.
const MaxCount = 100

// An idea is dull unless its duels against the roster, once they are fair, are within these.
const (
	leastScore, leastSnowball, mostLulls = 40, 2.5, 0.2
	shortest, longest                    = 20, 40 // seconds
	// With a power outside these, its hits would not be the size that its numbers say.
	leastPower, mostPower = 0.3, 3.5
)

// fights finds a share to within about 3 points.
const fights = 800

// Invention is a weapon that was kept.
type Invention struct {
	Name  string  `json:"name"`
	Emoji string  `json:"emoji"`
	About string  `json:"about"`
	Power float64 `json:"power"`
	// These are from duels against the roster, on seeds that it was not tuned on.
	Wins     float64 `json:"wins"`
	Score    float64 `json:"score"`
	Snowball float64 `json:"snowball"`
	// Text is its [[weapon]] table.
	Text string `json:"-"`
}

// Invent calls keep for so many weapons, and returns how many dull ones it threw away on the way.
func Invent(ctx context.Context, seed uint64, count, jobs int, keep func(Invention) error) (dull int, err error) {
	list, err := brainstorm(seed)
	for i := 0; err == nil && count > 0; i++ {
		if i == len(list) {
			return dull, errors.New("it has run out of ideas; ask for fewer")
		}
		var found *Invention
		if found, err = try(ctx, list[i], fair.Options{Fights: fights, Seed: seed + uint64(i)<<32, Jobs: jobs, Course: true}); found != nil {
			count, err = count-1, keep(*found)
		} else {
			dull++
		}
	}
	return dull, err
}

// try returns nil for an idea that is dull.
func try(ctx context.Context, it idea, o fair.Options) (*Invention, error) {
	const file = "invention"
	plan, err := project.Parse(it.name()+",sword", project.Request{Files: fstest.MapFS{file: {Data: []byte(it.text(1))}}, Weapons: file, Pictures: picture.Blank()})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", it.name(), err)
	}
	s, err := fair.Weapon(ctx, plan, plan.Own[0], o)
	t, power := s.After, fair.Round(s.Factor)
	if err != nil || !s.Fair || power < leastPower || power > mostPower ||
		t.Score < leastScore || t.Snowball < leastSnowball || t.Lulls > mostLulls || t.Seconds < shortest || t.Seconds > longest {
		return nil, err
	}
	return &Invention{it.name(), it.thing.Emoji, it.about(), power, t.Share(), t.Score, t.Snowball, it.text(power)}, nil
}

// Verb returns `ebb invent`.
func Verb() cli.Verb {
	return cli.Verb{
		Name:     "invent",
		Summary:  "Think up new weapons, make them fair, and write them as a collection",
		Examples: []string{"invent --seed 7 --count 5 -o mine.toml", "invent --seed random"},
		Define: func(flags *flag.FlagSet) cli.Action {
			count := flags.Int("count", 1, "invent `N` weapons")
			return func(ctx context.Context, c *cli.Call) error { return run(ctx, c, *count) }
		},
	}
}

func run(ctx context.Context, c *cli.Call, count int) error {
	name := c.Output()
	switch info, err := os.Stat(name); {
	case count < 1 || count > MaxCount:
		return fmt.Errorf("--count %d: give a whole number from 1 to %d", count, MaxCount)
	case len(c.Options()) > 0 || c.Take() != "":
		return errors.New("invent makes weapons for the newest rules, and takes only --seed, --count and -o")
	case name != "" && !strings.EqualFold(filepath.Ext(name), ".toml"):
		return fmt.Errorf("-o %s: the name must end in .toml", name)
	case err == nil && info.Size() > 0 && !isOurs(name):
		return fmt.Errorf("-o %s: that file has your own work in it; choose another name", name)
	case name != "":
		if err := c.WriteFile(name, nil); err != nil {
			return err
		}
	}
	var tables []string
	progress := c.Progress("inventing")
	dull, err := Invent(ctx, c.Seed(), count, c.Jobs(), func(found Invention) (err error) {
		tables = append(tables, found.Text)
		switch progress(len(tables), count); {
		case c.JSON():
			err = json.NewEncoder(c.Stdout()).Encode(found)
		case name != "":
			_, err = fmt.Fprintf(c.Stdout(), "%s %s: %s (wins %.0f%%, score %.0f)\n", found.Emoji, found.Name, found.About, 100*found.Wins, found.Score)
		default:
			_, err = fmt.Fprintln(c.Stdout(), found.Text)
		}
		return err
	})
	if err != nil || name == "" {
		return err
	}
	if dull > 0 {
		c.Note(fmt.Sprintf("%d more were dull, and were thrown away", dull))
	}
	return c.WriteFile(name, []byte(signed(fmt.Sprintf("# Made by ebb invent --seed %d --count %d\n\n%s", c.Seed(), count, strings.Join(tables, "\n")))))
}

// signed ends a file with a digest of the rest, by which a later run can tell that nobody has changed it.
func signed(text string) string {
	return fmt.Sprintf("%s\n# %.8x\n", text, sha256.Sum256([]byte(text)))
}

func isOurs(name string) bool {
	data, _ := os.ReadFile(name) // what cannot be read is not ours
	text := string(data)
	return text == signed(text[:max(strings.LastIndex(text, "\n# "), 0)])
}
