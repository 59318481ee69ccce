package ebb

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/dev/testenv"
	"github.com/retake-engine/retake/internal/dev/testgame"
	"github.com/retake-engine/retake/internal/ebb/rules"
	"github.com/retake-engine/retake/internal/ebb/stage"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
	"github.com/retake-engine/retake/internal/engine/glyph"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/engine/property"
	"github.com/retake-engine/retake/internal/session"
	"github.com/retake-engine/retake/scene"
)

// written is a line of text in a frame.
type written struct {
	text string
	box  fmath.Rect
}

// ball is the middle of one, in a frame. It is not in sight outside a close view, or once the winner's card is up.
type ball struct {
	at      fmath.Vec
	inSight bool
}

// read draws one frame in so many ticks of a whole video, and hands over its text and the middles of its balls.
func read(t *testing.T, match string, portrait bool, every int, see func(tick int, lines []written, balls []ball)) (notes []string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "m.toml")
	testgame.Must(t, os.WriteFile(path, []byte(match), 0o666))
	var lines []written
	var style *stage.Style
	var drawing func() // called for each line
	spec := Hooks{Loaded: func(l Loaded) {
		style = l.Show.Style
		style.Note = func(note string) { notes = append(notes, note) }
		(*glyph.Fonts)(style.Font).Watch(func(text string, box fmath.Rect) {
			if text != "" {
				lines = append(lines, written{text, box})
				drawing()
			}
		})
	}}.Spec()
	s := testgame.Open(t, spec, session.Config{Options: map[string]string{"match": path, "portrait": strconv.FormatBool(portrait)}})
	run, c := testgame.Start(t, s, loop.Mode{}), s.NewCanvas()
	for tail := 2 * loop.TickRate; tail > 0; {
		if testgame.Must(t, run.StepTo(run.Tick()+every)); run.Ended() {
			tail -= every
		}
		// A slow replay is drawn between two ticks, so its balls are elsewhere while that lasts.
		places := placesOfBalls(t, run)
		drawn := maps.Clone(places)
		lines, drawing = nil, func() {
			if !strings.Contains(match, "replay") {
				return
			}
			for node, at := range placesOfBalls(t, run) {
				if at != places[node] {
					drawn[node] = at
				}
			}
		}
		_, err := run.Draw(c, loop.View{}, 0)
		testgame.Must(t, err)
		var balls []ball
		for node, at := range drawn {
			r := run.Owner(node.ID())
			if box, shown := r.OnScreen(fmath.Rect{Min: at, Max: at}); shown {
				balls = append(balls, ball{box.Min, node.Kind() != "block" && !r.Ended() && style.Arena.Contains(box.Min)})
			}
		}
		see(run.Tick(), lines, balls)
	}
	return notes
}

func placesOfBalls(t *testing.T, run *loop.Run) map[*scene.Node]fmath.Vec {
	places := map[*scene.Node]fmath.Vec{}
	for _, r := range run.All() {
		for node := range r.Root().All() {
			if !node.Hidden && slices.Contains([]string{"ball", "helper", "block"}, node.Kind()) {
				at, err := property.Parse[fmath.Vec](property.Of(node).Get("position"))
				testgame.Must(t, err)
				places[node] = at
			}
		}
	}
	return places
}

// fighters returns so many, with the weapons in turn from one on. Keys may have %d, for the fighter's number.
func fighters(count, first int, keys string) (text string) {
	for i := range count {
		text += fmt.Sprintf("\n[[fighter]]\nweapon = %q\n", rules.Newest().Roster[(first+i)%len(rules.Newest().Roster)]) + strings.ReplaceAll(keys, "%d", strconv.Itoa(i))
	}
	return text
}

func TestTextKeepsClear(t *testing.T) {
	testenv.Heavy(t)
	const (
		channel = "handle = '@a_rather_long_handle_indeed'\nlogo = '🎱'\nhook = 'Nobody in the comments saw the end of this one coming'\noutro = 'Tell us who should fight next, and follow for more'\n"
		long    = "name = 'Wolfgang Amadeus the Magnificent %d'\n"
		title   = "title = 'The longest, wildest and least likely tournament that has ever been held anywhere'\n"
	)
	matches := []string{
		channel + title + "cold_open = true\nreplay = true\nsudden_death = 8" + fighters(2, 0, long),
		"rules = 1" + fighters(2, 2, ""),
		"rules = 2\nformat = 'league'\n" + channel + fighters(3, 0, "hp = 10"),
		"language = 'japanese'\n" + fighters(3, 40, ""),
		channel + fighters(1, 9, "size = 3\nhp = 20000\npower = 9") + fighters(1, 0, long+"count = 100\nhp = 10"),
		fighters(7, 24, long+"team = 'The reds of the north'") + fighters(2, 31, "team = 'blue'\nhp = 400"),
		fighters(2, 33, "team = 'a'") + fighters(2, 35, "team = 'b'") + fighters(2, 37, "team = 'c'\ncount = 2"),
		channel + fighters(80, 0, long),
		"format = 'knockout'\nreplay = true\n" + channel + title + fighters(5, 5, long+"hp = 5"),
		"format = 'league'\n" + fighters(4, 8, long+"hp = 5"),
		"format = 'series'\nfirst_to = 2\n" + channel + fighters(2, 12, long+"hp = 5"),
		"format = 'series'\nfirst_to = 2\n" + fighters(3, 12, "hp = 5"),
		"goal = 'race'\neliminate = 5\nreplay = true\ncold_open = true\nfit = 50\n" + channel + strings.Repeat("[[fighter]]\n"+long, 12),
		"goal = 'race'\n" + fighters(2, 0, long),
		"goal = 'escape'\nclock = 12\n" + channel + "[[fighter]]",
		"goal = 'escape'\nreplay = true\n" + fighters(5, 20, ""),
		"goal = 'break'\nreplay = true\n" + fighters(2, 26, "count = 3"),
		"goal = 'break'\n" + fighters(9, 2, long),
		"format = 'ladder'\nfit = 60\n" + fighters(5, 2, long+"team = 'Team %d'") + fighters(5, 9, "team = 'Team %d'"),
		"format = 'gauntlet'\n" + fighters(1, 1, long+"hp = 99999") + fighters(16, 0, long+"hp = 1"),
	}
	for i, place := range arena.Names() {
		matches = append(matches, fmt.Sprintf("arena = %q\ntheme = %q\n", place, theme.Names()[i])+fighters([]int{2, 2, 4, 5, 8, 9, 2, 23}[i], 6*i, ""))
	}
	for i, match := range matches {
		for _, portrait := range []bool{false, true} {
			t.Run(fmt.Sprint(i, portrait), func(t *testing.T) {
				t.Parallel()
				faults, total := 0, 0
				read(t, match, portrait, 6, func(tick int, lines []written, balls []ball) {
					for n, l := range lines {
						if fault := faultOf(l, lines[:n], balls, portrait); fault != "" && faults < 3 {
							t.Errorf("at %.2f s, %q in %v %s", float64(tick)/loop.TickRate, l.text, l.box, fault)
							faults++
						}
					}
					total += len(lines)
				})
				if total < 200 {
					t.Errorf("only %d lines were drawn", total)
				}
			})
		}
	}
}

func faultOf(l written, others []written, balls []ball, portrait bool) string {
	// A ball's own HP stands right under its middle, and a block's on it, wherever that is.
	isHP := strings.Trim(l.text, "0123456789.kM") == "" && slices.ContainsFunc(balls, func(b ball) bool {
		return fmath.R(b.at.X-2.5, b.at.Y-2.5, 5, 80).Contains(l.box.Center())
	})
	safe, covered := fmath.R(2, 2, 476, 266), fmath.Rect{}
	if portrait { // in a video of 1080x1920
		safe, covered = fmath.R(65.0/4, 250.0/4, 950.0/4, 1270.0/4), fmath.R(880.0/4, 240, 50, 240)
	}
	if !isHP && (!safe.Contains(l.box.Min) || !safe.Contains(l.box.Max) || l.box.Overlaps(covered)) {
		return "is outside the safe area"
	}
	if i := slices.IndexFunc(others, func(o written) bool { return o.box.Overlaps(l.box) }); i >= 0 {
		return fmt.Sprintf("lies on %q in %v", others[i].text, others[i].box)
	}
	if i := slices.IndexFunc(balls, func(b ball) bool { return b.inSight && l.box.Contains(b.at) }); i >= 0 {
		return fmt.Sprint("lies on the ball at ", balls[i].at)
	}
	return ""
}

// said returns all the text of a video, with bars between.
func said(t *testing.T, match string, portrait bool) string {
	var all []string
	read(t, match, portrait, 24, func(_ int, lines []written, _ []ball) {
		frame := ""
		for _, l := range lines {
			frame += l.text + " "
		}
		all = append(all, frame)
	})
	return strings.Join(all, "|")
}

func TestCaptionsSayWhatIsHappening(t *testing.T) {
	const move = "[[fighter.move]]\nwhen = 'every'\nseconds = 2\ndo = 'heal'\ncaption = 'second wind'\n"
	one := func(name, weapon, more string) string {
		return fmt.Sprintf("[[fighter]]\nname = %q\nweapon = %q\n%s\n", name, weapon, more)
	}
	for match, wants := range map[string][]string{
		one("Ann", "bow", move) + one("Bo", "sword", ""):                                                                {"More arrows with each hit", "Each hit hurts more", "Second wind!"},
		one("Ann", "axe", "") + one("Bo", "saw", "") + "[[weapon]]\nname = 'axe'\nbase = 'sword'\nabout = 'chops wood'": {"Chops wood"},
		one("Ann", "bow", "hp = 1") + one("Bo", "sword", "") + one("Cy", "spear", ""):                                   {"Longer with each hit", "Ann is out"},
		one("Ann", "bow", "team = 'x'") + one("Bo", "saw", "team = 'x'") + one("Cy", "gun", ""):                         {"Ann ", "Bo "},
	} {
		for _, portrait := range []bool{false, true} {
			with, without := said(t, match, portrait), said(t, "captions = false\n"+match, portrait)
			for _, want := range wants {
				if !strings.Contains(with, want) || strings.Contains(without, want) {
					t.Errorf("upright %v: %q is drawn: %v, and with captions off: %v", portrait, want, strings.Contains(with, want), strings.Contains(without, want))
				}
			}
		}
	}
}

func TestEachKnockoutInACrowdIsCalled(t *testing.T) {
	const count = 40
	for _, portrait := range []bool{false, true} {
		text := said(t, fighters(count, 0, "name = 'No%d.'"), portrait)
		for i := range count {
			if !strings.Contains(text, fmt.Sprintf("No%d.", i)) {
				t.Errorf("upright %v: fighter %d is never named", portrait, i)
			}
		}
	}
}

func TestOurOwnWordsAreNeverCut(t *testing.T) {
	testenv.Heavy(t)
	for _, language := range []string{"english", "spanish", "portuguese"} {
		for _, portrait := range []bool{false, true} {
			for first := 0; first < len(rules.Newest().Roster); first += 2 {
				match := fmt.Sprintf("language = %q\n", language) + fighters(2, first, "hp = 12")
				for _, note := range read(t, match, portrait, 90, func(int, []written, []ball) {}) {
					t.Errorf("upright %v: %s", portrait, note)
				}
			}
		}
	}
}

func TestAChannelMakesItsOwnTheme(t *testing.T) {
	dir := t.TempDir()
	backdrop := gfx.NewCanvas(40, 30)
	backdrop.Clear(gfx.RGB(200, 10, 90))
	var file bytes.Buffer
	testgame.Must(t, png.Encode(&file, backdrop.End()))
	testgame.Must(t, os.WriteFile(filepath.Join(dir, "back.png"), file.Bytes(), 0o666))
	testgame.Must(t, os.WriteFile(filepath.Join(dir, "c.toml"), []byte("theme = 'plain'\nbackdrop = 'back.png'\n[colors]\nfloor = '#102030'\nwall = 'green'"), 0o666))
	s := testgame.Open(t, Spec(), session.Config{Options: map[string]string{"channel": filepath.Join(dir, "c.toml"), "portrait": "true"}})
	picture, err := testgame.Start(t, s, loop.Mode{}).Frame(s.NewCanvas(), loop.View{}, 0)
	testgame.Must(t, err)
	for at, want := range map[image.Point]gfx.Color{{5, 5}: gfx.RGB(200, 10, 90), {20, 420}: gfx.RGB(16, 32, 48), {6, 300}: theme.Green} {
		if got := gfx.Color(picture.RGBAAt(at.X, at.Y)); got != want {
			t.Errorf("the pixel at %v is %v, want %v", at, got, want)
		}
	}
}
