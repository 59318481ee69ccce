// Package editor is "retake edit": a page on which the sprites, animations, maps and scripts of a
// GobScript game are made while it runs. docs/editor.md is its manual.
//
// The page asks for each change, and the editor makes it in a draft of the file's bytes. So there is one
// undo, one save and one reader for every kind of file, and the page sees a level only as the game links it.
//
// It imports the gob kit, the formats, the inspector and the command line's machinery.
package editor

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/kit/gob/platformer"
	"github.com/retake-engine/retake/internal/play/inspector"
	"github.com/retake-engine/retake/internal/play/live"
	"github.com/retake-engine/retake/internal/play/player"
	"github.com/retake-engine/retake/internal/session"
)

// lookEvery is how often the disk is looked at for what other programs have saved.
const lookEvery = 300 * time.Millisecond

type editor struct {
	link   inspector.Link
	player *player.Player // the host's alone, once that runs
	// first is the file that the command line named, if any.
	first string

	mu sync.Mutex
	*folder
	history history
	// current is the script being played, or a map that no script shows.
	current string
	// level is the last version of that which loaded, and problem what is wrong with it now.
	level   *platformer.Level
	outline *platformer.Outline
	problem error
	// state is what pages are told, and changed is closed when that is out of date.
	state   []byte
	changed chan struct{}
}

func open(target string, note func(string)) (_ *editor, err error) {
	e := &editor{changed: make(chan struct{})}
	dir := target
	if info, err := os.Stat(target); err == nil && !info.IsDir() {
		if dir, e.first = filepath.Dir(target), filepath.Base(target); kindOf(e.first) == "" {
			return nil, fmt.Errorf("%s: edit opens a folder, or a file that ends in .cmd, .spr or .map", target)
		}
	} else if err != nil && kindOf(target) != "" {
		return nil, fmt.Errorf("there is no file %s; to start a new game, name a folder", target)
	} else if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	if e.folder, err = openFolder(dir, note); err != nil {
		return nil, err
	}
	if len(e.names(scriptKind, sheetKind, mapKind)) == 0 {
		if err = e.start(); err == nil {
			note("started a small game in " + dir)
		}
	}
	blank, blankErr := gameOf(nil)
	if err = cmp.Or(err, blankErr); err == nil {
		e.player, err = player.New(blank)
	}
	if err != nil {
		e.folder.close()
		return nil, err
	}
	e.player.Pause()
	e.link.Host = live.NewHost(e.player, live.Options{Inspecting: true, Note: note})
	e.current = e.levelFor(e.first)
	e.update()
	return e, nil
}

func (e *editor) close() {
	e.link.Host.Close()
	e.mu.Lock() // a change may be under way
	defer e.mu.Unlock()
	e.folder.close()
}

// run plays the game until the context ends.
func (e *editor) run(ctx context.Context, debug bool) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go func() {
		for tick := time.Tick(lookEvery); ctx.Err() == nil; <-tick {
			e.mu.Lock()
			e.refresh()
			e.mu.Unlock()
		}
	}()
	if debug {
		e.player.Show = loop.AllOverlays
	}
	e.link.Host.Run(ctx)
}

func (e *editor) refresh() {
	before := e.revision
	if _ = e.look(); e.revision != before { // a folder that cannot be listed for now keeps its files
		e.update()
	}
}

// gameOf returns the game that plays a level or, with nil, shows nothing.
func gameOf(level *platformer.Level) (*session.Session, error) {
	if level == nil {
		var err error
		if level, err = platformer.Load(textAs("blank.cmd", "end"), "blank.cmd", platformer.Options{}); err != nil {
			return nil, err
		}
	}
	spec := retake.Spec{Name: "gob", Rules: platformer.Rules, Actions: platformer.Actions()}
	level.Complete(&spec)
	return session.Open(spec, session.Config{Silent: true})
}

func textAs(name, text string) fs.FS {
	files := session.NewFiles()
	files.Assume(map[string][]byte{name: []byte(text)})
	return files
}

// load links the current level, from the drafts and some further changes.
func (e *editor) load(changes contents) (*platformer.Level, error) {
	name := e.current
	if kindOf(name) == mapKind {
		name, changes = name+".cmd", changes.with(name+".cmd", e.showMap(name))
	}
	return platformer.Load(e.view(changes), name, platformer.Options{Controllers: e.standIns()})
}

// update links the level again, and tells the game and the pages.
func (e *editor) update() {
	if !slices.Contains(e.names(scriptKind, mapKind), e.current) {
		e.current, e.level, e.outline = e.levelFor(""), nil, nil
	}
	var level *platformer.Level
	if e.problem = nil; e.current != "" {
		level, e.problem = e.load(nil)
	}
	if e.problem == nil {
		var game *session.Session
		if game, e.problem = gameOf(level); e.problem == nil {
			e.link.Host.Replace(game, e.level == nil)
		}
	}
	if e.problem == nil && level != nil {
		e.level, e.outline = level, level.Outline(e.name)
	}
	e.revision++
	e.state = nil
	close(e.changed)
	e.changed = make(chan struct{})
}
