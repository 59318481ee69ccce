package command

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/base/atomicfile"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/play/player"
	"github.com/retake-engine/retake/internal/play/window"
)

const (
	maxWindowScale = 16
	// maxWindowPicture is the longest side of a smooth picture. A larger window stretches it.
	maxWindowPicture = 8192
)

// performance is one game being played from the command line.
type performance struct {
	call   *Call
	player *player.Player
	window window.Options
	record string
	paused bool
	mute   bool
	saving bool // the verb may write the user's saved data
}

// A director keeps a performance going until it is over. The release build has a simpler one.
type director func(context.Context, *performance) error

func playVerb() Verb {
	return Verb{
		Name:     "play",
		Summary:  "Play in a window",
		Playing:  true,
		Examples: append([]string{"play FILE", "play FILE --record run.json", "play --take run.json"}, directorExamples()...),
		Define: func(flags *flag.FlagSet) Action {
			p := performanceFlags(flags)
			p.saving = true
			IntFlag(flags, &p.window.Scale, "scale", 1, maxWindowScale, "open the window `N` times the game's size (default: to suit the screen)")
			flags.BoolVar(&p.window.Fullscreen, "fullscreen", false, "fill the screen; F11 switches")
			flags.BoolVar(&p.mute, "mute", false, "play no sound")
			return p.action(directorFlags(flags))
		},
	}
}

func performanceFlags(flags *flag.FlagSet) *performance {
	p := &performance{}
	flags.StringVar(&p.record, "record", "", "save the take to this `FILE` on the way out, even after a panic")
	flags.BoolVar(&p.paused, "paused", false, "start paused, before the first tick")
	return p
}

// action starts the game, lets a director run it, and saves its take however that ends.
func (p *performance) action(direct director) Action {
	return func(ctx context.Context, c *Call) error {
		s, err := c.Open()
		if err != nil {
			return err
		}
		if p.record != "" { // find out now, and not after an hour of play
			if err := s.CheckTakePath(p.record); err != nil {
				return err
			}
		}
		density := min(p.window.Scale, maxWindowPicture/max(s.Size().X, s.Size().Y))
		if p.player, err = player.New(s.WithDensity(density)); err != nil {
			return err
		}
		if p.call = c; c.Debug {
			p.player.Show = loop.AllOverlays
		}
		if p.paused {
			p.player.Pause()
		}
		p.player.Saving = p.saving && s.HasOwnSaves()
		err = direct(ctx, p)
		if saveErr := p.player.WriteSaves(); saveErr != nil {
			c.Note("the game was not saved: " + saveErr.Error())
			err = cmp.Or(err, saveErr)
		}
		// A window that never opened has nothing to record, and must not replace an earlier take.
		if p.record != "" && (err == nil || p.player.Run().Tick() > 0) {
			if path, saveErr := p.player.Session().SaveTake(p.player.Run(), p.record); saveErr != nil {
				c.Note("the take was not saved: " + saveErr.Error())
				err = cmp.Or(err, saveErr)
			} else {
				c.Note("saved the take as " + path)
			}
		}
		return cmp.Or(p.player.Err(), err, ctx.Err())
	}
}

// hotkey is something that the engine does for a key which the game does not use.
type hotkey struct {
	keys []string
	do   func()
}

func (p *performance) hotkeys(ctx context.Context) []hotkey {
	return []hotkey{
		{[]string{"F5"}, p.player.Restart},
		{[]string{"F6", "KeyP", "Pause"}, func() {
			if p.player.Paused() {
				p.player.Resume()
			} else {
				p.player.Pause()
			}
		}},
		{[]string{"F7", "Comma"}, func() { p.player.Back(ctx, 1) }},
		{[]string{"F8", "Period"}, func() { p.player.Step(ctx, 1) }},
		{[]string{"F12"}, p.screenshot},
	}
}

func (p *performance) screenshot() {
	name := fmt.Sprintf("%s-%d.png", p.player.Session().FileStem(), p.player.Run().Tick())
	path, err := filepath.Join(p.call.Output, name), error(nil)
	if _, missing := os.Stat(path); missing == nil { // it may be of another run
		path, err = atomicfile.ClaimLike(path)
	}
	if err == nil {
		err = p.player.Screenshot(path)
	}
	if err != nil {
		p.call.Note(err.Error())
	} else {
		p.call.Note("saved a screenshot as " + path)
	}
}

// inWindow shows what frame returns until that is nil, the window is closed or the context ends.
func (p *performance) inWindow(ctx context.Context, frame func(now time.Time) *image.RGBA, more ...hotkey) error {
	ctx, closeWindow := context.WithCancel(ctx)
	defer closeWindow()
	hotkeys := append(p.hotkeys(ctx), more...)
	if runtime.GOOS != "js" { // a page has no window to close
		hotkeys = append(hotkeys, hotkey{[]string{"Escape"}, closeWindow})
	}
	if !p.mute {
		p.player.Speaker = window.NewSpeaker(p.call.Note).Play
	}
	p.noteUnknownKeys()
	spec := p.player.Session().Spec()
	p.window.Title, p.window.Size = cmp.Or(spec.Label, spec.Name), p.player.Session().Size()
	p.window.Smooth = p.player.Session().Smooth()
	return window.Run(p.window, func(in window.Input) *image.RGBA {
		if in.Pointing {
			p.player.Point(in.Pointer.Div(p.player.Session().Density()))
		}
		typing := p.player.Type(in.Text)
		for _, change := range in.Changes {
			i := slices.IndexFunc(hotkeys, func(h hotkey) bool { return slices.Contains(h.keys, change.Control) })
			typed := typing && slices.Contains([]string{"KeyP", "Comma", "Period"}, change.Control)
			if used := p.player.Control(change.Control, change.Value); !used && !typed && i >= 0 && change.Value == 1 {
				hotkeys[i].do()
			}
		}
		if ctx.Err() != nil || p.player.Quit() {
			return nil
		}
		return frame(time.Now())
	})
}

func (p *performance) noteUnknownKeys() {
	known := window.Controls()
	for _, action := range p.player.Session().Spec().Actions {
		for _, key := range action.Keys {
			name, _ := player.Binding(key)
			if len(known) > 0 && !slices.ContainsFunc(known, func(k string) bool { return strings.EqualFold(k, name) }) {
				message, _, _ := strings.Cut(asset.Unknown("key", name, known).Error(), " (choose from")
				p.call.Note(fmt.Sprintf("the action %q: %s", action.Name, message))
			}
		}
	}
}
