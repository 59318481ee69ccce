// Package story plays visual-novel scenes in SYS4 bytecode, or its assembly
// text, as a game. Every picture on the screen is there because the script's own
// texture instructions ran. docs/story.md describes the files.
//
// It imports package retake and what is below it.
package story

import (
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/kit/story/library"
	"github.com/retake-engine/retake/internal/kit/story/vm"
)

const (
	screenWidth  = 800
	screenHeight = 600

	advanceAction = "advance"
)

// Profile is what one game adds to the kit. The zero value plays the scene
// that the "file" option names, with the standard opcodes.
type Profile struct {
	// Scene is the script in Files to play when the "file" option names none.
	// Its resources are read from Files too.
	Scene string
	Files fs.FS
	// Opcodes extend the standard ones.
	Opcodes []Opcode
}

// Spec returns the game. Its options are "file", "resources", "opcodes", "autoplay" and
// "choose". Its actions are "advance" and those of a [retake.Menu], and its shots are one for each page and choice.
func Spec(p Profile) retake.Spec {
	return retake.Spec{
		Name:   "story",
		About:  "Plays a visual-novel scene.",
		Rules:  vm.Rules,
		Width:  screenWidth,
		Height: screenHeight,
		Options: []retake.Option{
			{Name: "file", Kind: retake.Path, Help: "the scene, a .bin or .asm `FILE`"},
			{Name: "resources", Kind: retake.Path, Help: "the JSON `FILE` that maps a scene's ids to files (default: resources.json beside it)"},
			{Name: "opcodes", Kind: retake.Path, Help: "a JSON `FILE` of further opcodes in a scene (default: opcodes.json beside it)"},
			{Name: "autoplay", Kind: retake.Switch, Default: "true", PlayDefault: "false", Help: "turn a scene's pages at reading speed"},
			{Name: "choose", Help: "answer a scene's choices with these `NUMBERS`, such as 2,1 (under autoplay: the first of each)"},
		},
		Actions: retake.MenuActions(retake.Action{Name: advanceAction, Keys: []string{"Enter", "Space", "MouseLeft", "PadA"}}),
		Load:    p.load, Embedded: p.Files,
	}
}

func (p Profile) load(s *retake.Spec, in retake.Setup) error {
	given := func(option string) library.File { return library.File{FS: in.Files, Name: in.Options[option]} }
	files := library.Config{Scene: given("file"), Resources: given("resources"), Opcodes: given("opcodes")}
	if files.Scene.Name == "" {
		if p.Scene == "" || p.Files == nil {
			return errors.New("there is no scene to play; name a .bin or .asm file")
		}
		files.Scene = library.File{FS: in.Embedded, Name: p.Scene}
	}
	profile := vm.NewProfile(in.Rules)
	for _, op := range p.Opcodes {
		if err := profile.Add(op.Code, op.Name, op.Operands, op.handler()); err != nil {
			return err
		}
	}
	l, err := library.Open(files, profile)
	if err != nil {
		return err
	}
	picks, err := vm.ParsePicks(asset.Fold(in.Options["choose"]))
	if err != nil {
		return err
	}
	s.Label = strings.TrimSuffix(path.Base(files.Scene.Name), path.Ext(files.Scene.Name))
	s.New = func(r *retake.Run) retake.Game { return newGame(r, l, picks, in) }
	return nil
}
