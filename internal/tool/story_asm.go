package tool

import (
	"context"
	"flag"
	"path/filepath"
	"strings"

	"github.com/retake-engine/retake/internal/format/sys4"
	"github.com/retake-engine/retake/internal/format/sys4/asm"
	"github.com/retake-engine/retake/internal/kit/story/library"
	"github.com/retake-engine/retake/internal/kit/story/vm"
	"github.com/retake-engine/retake/internal/verb/command"
)

func defineAsm(flags *flag.FlagSet) command.Action {
	files := newStoryFiles(flags, "write to `FILE` (default: the scene's name, ending in .bin)")
	return withScript(flags, files, func(c *command.Call, script *sys4.Script, _ *sys4.Table) error {
		if files.output == "" {
			files.output = strings.TrimSuffix(c.Args[0], filepath.Ext(c.Args[0])) + ".bin"
		}
		return files.write(c, script.Bytes())
	})
}

func defineDisasm(flags *flag.FlagSet) command.Action {
	files := newStoryFiles(flags, "write to `FILE`, not standard output")
	return withScript(flags, files, func(c *command.Call, script *sys4.Script, table *sys4.Table) error {
		text, opaque := asm.Disassemble(script, table)
		if opaque != "" {
			c.Note(opaque + ". The rest is kept as bytes")
		}
		return files.write(c, text)
	})
}

func withScript(flags *flag.FlagSet, files *storyFiles, action func(*command.Call, *sys4.Script, *sys4.Table) error) command.Action {
	opcodes := opcodesFlag(flags)
	return func(_ context.Context, c *command.Call) error {
		scene, err := files.input(c)
		if err != nil {
			return err
		}
		profile := vm.NewProfile(vm.Rules)
		script, err := library.OpenScript(library.Config{Scene: scene, Opcodes: files.file(*opcodes)}, profile)
		if err != nil {
			return err
		}
		if err := asm.CheckStorable(script); err != nil {
			return err
		}
		return action(c, script, profile.Table)
	}
}
