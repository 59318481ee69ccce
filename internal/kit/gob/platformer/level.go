// Package platformer links GobScript with its art into a Level, and plays it.
// Package kit/gob is its public face, and docs/gob.md states its rules.
//
// All of its rules are in integers. It imports package retake, what is below
// that, and its own art and terrain.
package platformer

import (
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"maps"
	"path"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/internal/format/gobscript"
	"github.com/retake-engine/retake/internal/kit/gob/art"
	"github.com/retake-engine/retake/internal/kit/gob/terrain"
)

const (
	screenWidth, screenHeight = 256, 192
	maxFiles                  = 256 // that one level reads through input, load and map statements
)

// Level is a script with all that it names. It never changes, so runs share it.
type Level struct {
	// Screen is the size of the picture.
	Screen image.Point
	// Log holds what the script prints, and Warnings what is probably a mistake.
	Log, Warnings []string

	machines   []*machine // the level's own, then those of its inputs
	placements []*placement
	focus      *placement
	timeout    int // frames; 0 for none
	terrain    *terrain.Terrain
	bounds     image.Point // of what the camera may show
	layers     []*art.Layer
	backdrop   color.NRGBA
	scroll     image.Point // where the camera starts
}

// placement is a gob as the level starts it.
type placement struct {
	gobscript.Gob
	state   *state
	env     gobscript.Env
	palette int
	written image.Point // its position before it is settled on the floor
	object  *mapObject  // nil for one of the script
}

// Census counts the level's gobs, states and transitions.
func (l *Level) Census() (gobs, states, transitions int) {
	for _, m := range l.machines {
		states, transitions = states+len(m.own), transitions+m.transitions
	}
	return len(l.placements), states, transitions
}

// IsBehaviour reports whether there is nothing to play: no gob and no map.
func (l *Level) IsBehaviour() bool { return len(l.placements)+len(l.layers) == 0 }

// linker builds a Level.
type linker struct {
	*Level
	fsys        fs.FS
	controllers map[string]Factory
	sprites     *art.SpriteSet // the latest
	spriteSets  []*art.SpriteSet
	loaded      map[*gobscript.Sprites]*art.SpriteSet
	sounds      map[string]*audio.Sound
	backgrounds [2]background
	gobs        map[int]*placement
	files       int
	links, keys int // how many transitions and poses there are in all
}

// Load reads a level, or a behaviour file on its own. Scripts may use the
// controllers given, by their names in lower case, besides the built-in ones.
func Load(fsys fs.FS, name string, controllers map[string]Factory) (*Level, error) {
	k := &linker{
		Level: &Level{Screen: image.Pt(screenWidth, screenHeight)},
		fsys:  fsys, controllers: builtIn(), sounds: map[string]*audio.Sound{}, gobs: map[int]*placement{},
		loaded: map[*gobscript.Sprites]*art.SpriteSet{},
	}
	maps.Copy(k.controllers, controllers)
	statements, err := k.parse(name)
	if err != nil {
		return nil, err
	}
	top := k.newMachine(name)
	// Gobs come last, and the art first, so that a script may have them in any order.
	for _, pass := range []func() error{
		func() error { return k.firstSprites(statements) },
		func() error { return k.linkMachine(top, statements) },
		func() error { return k.linkScenery(statements) },
		func() error { return k.placeGobs(top, statements) },
	} {
		if err := pass(); err != nil {
			return nil, err
		}
	}
	k.review()
	return k.Level, nil
}

func (k *linker) parse(name string) ([]gobscript.Statement, error) {
	text, err := asset.Text(k.fsys, name)
	if err != nil {
		return nil, err
	}
	return gobscript.Parse(name, text)
}

func (k *linker) warn(at gobscript.Pos, format string, args ...any) {
	k.Warnings = append(k.Warnings, at.Errorf(format, args...).Error())
}

// locate finds a file that a script names. Levels for the DS write "../name" for a file beside them.
func (k *linker) locate(at gobscript.Pos, name string) string {
	exact := asset.Resolve(at.File, name)
	beside, climbs := strings.CutPrefix(strings.ReplaceAll(name, `\`, "/"), "../")
	if _, err := fs.Stat(k.fsys, exact); err != nil && climbs {
		if _, err := fs.Stat(k.fsys, asset.Resolve(at.File, beside)); err == nil {
			return asset.Resolve(at.File, beside)
		}
	}
	return exact
}

// open reads a file that a statement names, and puts the statement's place before any error.
func open[T any](k *linker, at gobscript.Pos, name string, read func(fs.FS, string) (T, error)) (value T, err error) {
	if k.files++; k.files > maxFiles {
		return value, at.Errorf("the level is over the limit of %d files", maxFiles)
	}
	if value, err = read(k.fsys, k.locate(at, name)); err != nil {
		return value, at.Errorf("%w", err)
	}
	return value, nil
}

// firstSprites loads the level's first sprite set, which also serves whatever stands above it.
func (k *linker) firstSprites(statements []gobscript.Statement) error {
	for _, s := range statements {
		if load, ok := s.(*gobscript.Sprites); ok {
			return k.loadSprites(load)
		}
	}
	return nil
}

func (k *linker) loadSprites(load *gobscript.Sprites) (err error) {
	if set := k.loaded[load]; set != nil {
		k.sprites = set
		return nil
	}
	k.sprites, err = open(k, load.Pos, load.Path, func(fsys fs.FS, name string) (*art.SpriteSet, error) {
		return art.LoadSprites(fsys, name, load.Set)
	})
	k.loaded[load], k.spriteSets = k.sprites, append(k.spriteSets, k.sprites)
	return err
}

func (k *linker) sound(s *gobscript.Sound) (sound *audio.Sound, err error) {
	if !s.IsFile {
		stock := map[string]func() *audio.Sound{"chime": audio.Chime, "click": audio.Click, "thud": audio.Thud}
		if build := stock[strings.ToLower(s.Name)]; build != nil {
			return build(), nil
		}
		return nil, s.Errorf("%w; a file's name goes in quotes", asset.Unknown("sound", s.Name, []string{"chime", "click", "thud"}))
	}
	name := asset.Resolve(s.File, s.Name)
	if k.sounds[name] == nil {
		k.sounds[name], err = open(k, s.Pos, s.Name, audio.Load)
	}
	return k.sounds[name], err
}

// debugName returns a state's short name: its file's first two letters, and its number.
func debugName(file string, number int) string {
	stem := []rune(strings.TrimSuffix(path.Base(file), path.Ext(file)))
	return fmt.Sprintf("%s%d", strings.ToUpper(string(stem[:min(len(stem), 2)])), number)
}
