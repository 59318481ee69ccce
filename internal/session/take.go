package session

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/engine/take"
)

func (s *Session) readTake(options []retake.Option, given map[string]string) error {
	name := filepath.ToSlash(s.config.Take)
	t, err := take.Read(NewFiles(), name)
	switch {
	case err != nil:
		return err
	case t.Game != "" && asset.Fold(t.Game) != asset.Fold(s.spec.Name):
		return fmt.Errorf("%s is a take of the game %q, and this is %q", name, t.Game, s.spec.Name)
	case t.Rules > s.spec.Rules:
		return take.TooNew(name, "rules", t.Rules, s.spec.Rules)
	}
	for _, key := range slices.Sorted(maps.Keys(t.Options)) {
		switch i := lookUp(options, key); {
		case i < 0:
			s.note(fmt.Sprintf("%s: the option %q means nothing to this game", name, key))
		case options[i].Name == OptionKey(s.blank, "rules"):
			return fmt.Errorf(`%s: put "rules" beside "options", not inside it`, name)
		case t.Options[key] == "": // no list of choices has it, but a run may have had it
			s.options[options[i].Name] = ""
		default:
			continue
		}
		delete(t.Options, key)
	}
	stored, err := standardize(options, t.Options, s.takeOrigin(), "option ")
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	maps.Copy(s.options, stored)
	s.asked = versions{rules: t.Rules, engine: t.Engine, fromTake: true}
	s.script = loop.Script{Seed: t.Seed, Inputs: t.Inputs, Edits: t.Edits, Saved: t.Saved, SavedIn: name, Source: name}
	if t.StateHash != "" {
		s.script.Expect, s.recorded = &t.Outcome, true
	}
	if !t.Ended {
		s.stop = t.Ticks
	}
	return s.checkFiles(name, t.Files, options, given)
}

func (s *Session) dropCheck(flag string) {
	if s.script.Expect != nil {
		s.note(fmt.Sprintf("%s can change the outcome, so this run is not checked against %s", flag, s.script.Source))
	}
	s.leaveTake()
}

// leaveTake forgets what the take's own run came to. Recorded input still runs out where it did.
func (s *Session) leaveTake() {
	if s.script.Expect = nil; len(s.script.Inputs) == 0 {
		s.stop = 0
	}
}

// Confirm checks the run against its take's hash, for a caller that may stop short of that tick.
func (s *Session) Confirm(ctx context.Context) error {
	if s.script.Expect == nil {
		return nil
	}
	run, err := s.Start(loop.Mode{Bare: true})
	if err != nil {
		return err
	}
	return run.Finish(ctx, s.script.Expect.Ticks)
}

func (s *Session) checkInputs() error {
	for i, in := range s.script.Inputs {
		if _, err := loop.FindAction(s.actions, in.Action); err != nil && in.IsAction() {
			return fmt.Errorf("%s: input %d: %w", s.script.Source, i+1, err)
		}
	}
	return nil
}

// Take describes a run so far, for a file in the folder dir. It works for a run
// that has failed. Sounds are given their frame at 60 frames a second.
func (s *Session) Take(run *loop.Run, dir string) *take.Take {
	script := run.Script()
	t := &take.Take{
		Format: take.Format, Engine: s.spec.Engine, Game: s.spec.Name, Rules: s.spec.Rules, Options: take.Options{},
		Saved: script.Saved, Inputs: script.Inputs, Edits: script.Edits, Events: slices.Clip(run.Events()), Sounds: run.Log().Records(),
		Files: s.ListFiles(dir),
	}
	t.Outcome, _ = run.Outcome() // a failed run still has its seed and length
	for i := range t.Sounds {
		t.Sounds[i].Frame = t.Sounds[i].Tick / loop.TicksPerFrame
	}
	for _, o := range Options(s.blank) {
		if value := s.options[o.Name]; value != "" || o.Default != "" {
			t.Options[o.Name] = MapPaths(o, value, func(path string) string { return relativeTo(dir, path) })
		}
	}
	return t
}

// ListFiles lists the files read so far, for a take in the folder dir. The system's fonts
// come last, so that the order is the same whether the others were named from the root or not.
func (s *Session) ListFiles(dir string) []take.File {
	var files, fonts []take.File
	for _, e := range s.files.all() {
		if e.err != nil || e.isDir {
			continue
		}
		f := take.File{Path: relativeTo(dir, e.name), SHA256: digest(e.data)}
		if s.files.isSystemFont(e.name) { // its folder differs between machines, and may have the user's name in it
			f.Path, f.SystemFont = path.Base(e.name), true
			fonts = append(fonts, f)
			continue
		}
		isDocument := func(o retake.Option) bool { return o.Kind == retake.Document && s.options[o.Name] == e.name }
		if _, held := s.files.held.Load(e.name); held || slices.ContainsFunc(s.blank.Options, isDocument) {
			if text, err := asset.Text(s.files, e.name); err == nil {
				f.Text, f.SHA256 = &text, digest([]byte(text))
			}
		}
		files = append(files, f)
	}
	return append(files, fonts...)
}

// takeOrigin is the path that a take's own paths start from. The system takes ".."
// from where a link leads, so links are followed both here and in relativeTo.
func (s *Session) takeOrigin() string {
	return filepath.ToSlash(filepath.Join(followLinks(filepath.Dir(s.config.Take)), filepath.Base(s.config.Take)))
}

// followLinks resolves as much of a path as exists.
func followLinks(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(followLinks(parent), filepath.Base(path))
	}
	return path
}

func relativeTo(dir, name string) string {
	here, err := os.Getwd()
	if err != nil {
		return name
	}
	absolute := func(path string) string {
		if filepath.IsAbs(path) {
			return path
		}
		return filepath.Join(followLinks(here), path)
	}
	target := absolute(filepath.FromSlash(name))
	if rel, err := filepath.Rel(followLinks(absolute(dir)), target); err == nil { // it fails across drives
		target = rel
	}
	return filepath.ToSlash(target)
}
