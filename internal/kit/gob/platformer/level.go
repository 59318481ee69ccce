// Package platformer links GobScript with its art into a Level, and plays it.
// Package kit/gob is its public face, and docs/gob.md states its rules.
//
// All of its rules are in integers. It imports package retake, what is below
// that, and its own art and terrain.
package platformer

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"maps"
	"path"
	"strings"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/internal/base/slashpath"
	"github.com/retake-engine/retake/internal/format/gobscript"
	"github.com/retake-engine/retake/internal/kit/gob/art"
	"github.com/retake-engine/retake/internal/kit/gob/terrain"
)

const (
	screenWidth, screenHeight = 256, 192
	maxFiles                  = 256 // that one level reads through input, load and map statements
	maxLevels                 = 256 // that lead to one another
)

// Level is a script with all that it names. It never changes, so runs share it.
type Level struct {
	// Screen is the size of the picture.
	Screen image.Point
	// Log holds what the script prints, and Warnings what is probably a mistake.
	Log, Warnings []string

	file  string
	rules int
	// next follows a win. Family has every level that was loaded with this one, by its file.
	next   *Level
	nextAt *gobscript.Next
	family map[string]*Level

	backgrounds [2]background
	machines    []*machine // the level's own, then those of its inputs
	placements  []*placement
	focus       *placement
	timeout     int // frames; 0 for none
	terrain     *terrain.Terrain
	bounds      image.Point // of what the camera may show
	layers      []*art.Layer
	backdrop    color.NRGBA
	scroll      image.Point // where the camera starts
}

// placement is a gob as the level starts it.
type placement struct {
	gobscript.Gob
	level   *Level
	state   *state
	env     gobscript.Env
	palette int
	written image.Point // its position before it is settled on the floor
	object  *mapObject  // nil for one of the script
}

// Census counts the level's gobs, states and transitions.
func (l *Level) Census() (gobs, states, transitions int) {
	for _, m := range l.machines {
		states, transitions = states+len(m.own), transitions+len(m.transitions)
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
	gobs        map[int]*placement
	files       int
	links, keys int // how many transitions and poses there are in all
}

// Rules is the newest version. Under rules 1 a win ends the game, and a gob that an editor adds in a new state has no speed or cast.
const Rules = 2

// Options say how to load a level.
type Options struct {
	// Controllers are those that scripts may use besides the built-in ones, by their names in lower case.
	Controllers map[string]Factory
	// Rules is the version to play by. Zero means the newest.
	Rules int
}

// Load reads a level and all that it leads to, or a behaviour file on its own.
func Load(fsys fs.FS, name string, o Options) (*Level, error) {
	family := map[string]*Level{}
	first, err := loadOne(fsys, name, o, family)
	for l := first; err == nil && l.nextAt != nil && l.next == nil; l = l.next {
		if l.rules < 2 {
			first.Warnings = append(first.Warnings, l.nextAt.Errorf("under rules 1 no level leads to another").Error())
			break
		}
		err = l.loadNext(fsys, o, first)
	}
	return first, err
}

// loadNext gives what the next level prints and is warned of to the first.
func (l *Level) loadNext(fsys fs.FS, o Options, first *Level) (err error) {
	name := Locate(fsys, l.nextAt.File, l.nextAt.Path)
	if l.next = l.family[slashpath.Clean(name)]; l.next != nil {
		return nil
	} else if len(l.family) == maxLevels {
		return l.nextAt.Errorf("the game is over the limit of %d levels", maxLevels)
	} else if _, err := asset.Text(fsys, name); err != nil {
		return l.nextAt.Errorf("%w", err)
	}
	switch l.next, err = loadOne(fsys, name, o, l.family); {
	case err != nil:
		return err
	case l.next.IsBehaviour():
		return l.nextAt.Errorf("%s places no gob and shows no map, so it is no level", name)
	case l.next.Screen != l.Screen:
		return l.nextAt.Errorf("%s has another size of screen; give it: screen %d %d", name, l.Screen.X, l.Screen.Y)
	}
	first.Log, first.Warnings = append(first.Log, l.next.Log...), append(first.Warnings, l.next.Warnings...)
	return nil
}

// Complete makes a game play the level.
func (l *Level) Complete(s *retake.Spec) {
	s.Width, s.Height = l.Screen.X, l.Screen.Y
	s.Label = cmp.Or(s.Label, strings.TrimSuffix(path.Base(l.file), path.Ext(l.file)))
	s.New = func(r *retake.Run) retake.Game { return l.Start(r) }
}

func loadOne(fsys fs.FS, name string, o Options, family map[string]*Level) (*Level, error) {
	k := &linker{
		Level: &Level{Screen: image.Pt(screenWidth, screenHeight), file: slashpath.Clean(name), rules: cmp.Or(o.Rules, Rules), family: family},
		fsys:  fsys, controllers: builtIn(), sounds: map[string]*audio.Sound{}, gobs: map[int]*placement{},
		loaded: map[*gobscript.Sprites]*art.SpriteSet{},
	}
	family[k.file] = k.Level
	maps.Copy(k.controllers, o.Controllers)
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

// Locate finds a file that a script names. Levels for the DS write "../name" for a file beside them.
func Locate(fsys fs.FS, script, name string) string {
	exact := asset.Resolve(script, name)
	beside, climbs := strings.CutPrefix(strings.ReplaceAll(name, `\`, "/"), "../")
	if _, err := fs.Stat(fsys, exact); err != nil && climbs {
		if _, err := fs.Stat(fsys, asset.Resolve(script, beside)); err == nil {
			return asset.Resolve(script, beside)
		}
	}
	return exact
}

// open reads a file that a statement names, and puts the statement's place before any error.
func open[T any](k *linker, at gobscript.Pos, name string, read func(fs.FS, string) (T, error)) (value T, err error) {
	if k.files++; k.files > maxFiles {
		return value, at.Errorf("the level is over the limit of %d files", maxFiles)
	}
	if value, err = read(k.fsys, Locate(k.fsys, at.File, name)); err != nil {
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
