package mix

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/retake-engine/retake/internal/base/slashpath"
)

// maxReplacements bounds the sound files in one folder.
const maxReplacements = 1000

// replacements are the user's own files, to be heard in place of a game's sounds.
type replacements struct {
	noMusic bool
	music   *Sound
	files   []replacement
	byName  map[string]*Sound // in lower case
}

type replacement struct {
	path  string
	names []string // of the cues that it would replace
}

// LoadReplacements reads the files behind --music and --sounds. music is "" for
// the game's own, "none", or a file. soundsDir is "" or a folder in which NAME.wav
// replaces the cue NAME, and NAME_1.flac, NAME_2.ogg and so on are its variants.
func LoadReplacements(fsys fs.FS, music, soundsDir string) (Settings, error) {
	var r replacements
	var err error
	if r.noMusic = strings.EqualFold(music, "none"); !r.noMusic && music != "" {
		if r.music, err = Load(fsys, music); err != nil {
			return Settings{}, err
		}
	}
	if soundsDir != "" {
		if err := r.loadFolder(fsys, slashpath.Clean(soundsDir)); err != nil {
			return Settings{}, err
		}
	}
	return Settings{replace: r}, nil
}

func (r *replacements) loadFolder(fsys fs.FS, dir string) error {
	entries, err := fs.ReadDir(fsys, dir)
	if err != nil {
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		}
		return fmt.Errorf("%s: cannot read this folder of sounds: %w", dir, err)
	}
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return e.IsDir() || !isSoundFile(e.Name()) })
	if len(entries) == 0 {
		return fmt.Errorf("%s: the folder has no sound files; name each after the cue that it replaces, as in NAME.wav", dir)
	}
	if len(entries) > maxReplacements {
		return fmt.Errorf("%s: the folder has %d sound files; the limit is %d", dir, len(entries), maxReplacements)
	}
	r.byName = map[string]*Sound{}
	for _, entry := range entries {
		file := replacement{path: slashpath.Join(dir, entry.Name()), names: cueNames(entry.Name())}
		src, err := loadFile(fsys, file.path)
		if err != nil {
			return err
		}
		for _, name := range file.names {
			if r.byName[name] == nil {
				r.byName[name] = &Sound{name: name}
			}
			r.byName[name].sources = append(r.byName[name].sources, src)
		}
		r.files = append(r.files, file)
	}
	return nil
}

// isSoundFile passes over notes, licences and the hidden files that macOS leaves.
func isSoundFile(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".wav", ".wave", ".flac", ".ogg", ".oga", ".opus", ".mp3", ".m4a", ".aac", ".aif", ".aiff":
		return !strings.HasPrefix(name, ".")
	}
	return false
}

// cueNames returns both readings of a name such as hit_2.wav: the cue hit_2, and a variant of hit.
func cueNames(file string) []string {
	name := strings.ToLower(stem(file))
	if bare := strings.TrimRight(name, "0123456789"); bare != name && strings.HasSuffix(bare, "_") {
		return []string{name, strings.TrimSuffix(bare, "_")}
	}
	return []string{name}
}

// sound returns what is heard for a cue, or nil for nothing.
func (r *replacements) sound(c *Cue) *Sound {
	if c.record.Music && (r.noMusic || r.music != nil) {
		return r.music
	}
	if s := r.byName[strings.ToLower(c.record.Name)]; s != nil {
		return s
	}
	return c.sound
}

// Notes returns what a user should know of the files that a log plays.
func (s Settings) Notes(l *Log) (notes []string) {
	if unused := s.unused(l); len(unused) > 0 {
		notes = append(notes, fmt.Sprintf("--sounds: no cue in this run is named after %s; the take lists its cues", strings.Join(unused, ", ")))
	}
	type heard struct {
		sound *Sound
		start float64
	}
	seen := map[heard]bool{}
	for _, c := range l.cues {
		h := heard{s.replace.sound(c), c.record.Start}
		if h.sound == nil || seen[h] {
			continue
		}
		seen[h] = true
		for _, src := range h.sound.sources {
			if file, ok := src.(*recording); ok {
				notes = append(notes, file.notes(h.sound.name, h.start)...)
			}
		}
	}
	return notes
}

func (r *recording) notes(name string, start float64) (notes []string) {
	seconds := float64(r.samples.Frames()) / float64(r.samples.Rate)
	if r.samples.CutShort {
		notes = append(notes, fmt.Sprintf("the file of the sound %q is cut short, after %.1f s; copy or export it again", name, seconds))
	}
	if start >= seconds {
		notes = append(notes, fmt.Sprintf("the song %q lasts %.1f s, so a start at %g s is past its end; it starts at %.1f s", name, seconds, start, math.Mod(start, seconds)))
	}
	return notes
}

// unused returns the files of the sounds folder that replace no cue of the log.
func (s Settings) unused(l *Log) []string {
	played := map[string]bool{}
	for _, c := range l.cues {
		played[strings.ToLower(c.record.Name)] = true
	}
	var unused []string
	for _, file := range s.replace.files {
		if !slices.ContainsFunc(file.names, func(name string) bool { return played[name] }) {
			unused = append(unused, file.path)
		}
	}
	return unused
}
