// Package gob plays platformer levels written in GobScript, in which each actor
// is a small state machine. The art comes from Aseprite, Tiled, or the .spr and
// .map files of the GEDS engine. docs/gob.md describes the language.
//
// The retake program plays any level as it is. Use this package to ship a level
// as a program of its own, or to give its scripts a controller written in Go.
//
// It imports package retake and what is below it.
package gob

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/internal/kit/gob/platformer"
)

// Options say which level to play, and with what. With the zero value, the
// level is the file that the option "file" names.
type Options struct {
	// Name identifies the game in its takes. Empty means "gob".
	Name string
	// Level is the path of the level to play when the option "file" is not given.
	Level string
	// Files holds Level and all that it names, such as an embed.FS: see [retake.Spec.Embedded]. Nil means the disk.
	Files fs.FS
	// Controllers are those that scripts may use besides the built-in ones, by name.
	// Each function is called on loading, for each "using NAME(args)"; its error
	// is shown at that place in the script.
	Controllers map[string]func(args string) (Controller, error)
}

// Spec returns the game that plays a level. Its actions are the buttons a, b,
// select, start, right, left, up, down, r, l, x and y.
func Spec(o Options) retake.Spec {
	return retake.Spec{
		Name:    cmp.Or(o.Name, "gob"),
		About:   "Plays a platformer level written in GobScript.",
		Options: []retake.Option{{Name: "file", Kind: retake.Path, Help: "the level to play, a GobScript `FILE`"}},
		Rules:   platformer.Rules,
		Actions: platformer.Actions(),
		Load:    o.load, Embedded: o.Files,
	}
}

func (o Options) load(s *retake.Spec, in retake.Setup) error {
	files, name := in.Files, cmp.Or(in.Options["file"], o.Level)
	if name == "" {
		return errors.New("there is no level to play; give one with --file")
	}
	if in.Options["file"] == "" && o.Files != nil {
		files = in.Embedded
	}
	level, err := platformer.Load(files, name, platformer.Options{Controllers: o.factories(), Rules: in.Rules})
	if err != nil {
		return err
	}
	if level.IsBehaviour() {
		return fmt.Errorf("%s places no gob and shows no map; play a level that reads it with input, or try retake check", name)
	}
	for _, line := range level.Log {
		in.Note(line)
	}
	for _, warning := range level.Warnings {
		in.Note(warning)
	}
	level.Complete(s)
	return nil
}
