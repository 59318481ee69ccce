package tool

import (
	"flag"
	"fmt"
	"path/filepath"

	"github.com/retake-engine/retake/internal/base/atomicfile"
	"github.com/retake-engine/retake/internal/kit/story/library"
	"github.com/retake-engine/retake/internal/session"
	"github.com/retake-engine/retake/internal/verb/command"
	"github.com/retake-engine/retake/kit/story"
)

func storyKits() []command.Kit {
	return []command.Kit{{Spec: story.Spec(story.Profile{}), Extensions: []string{".asm", ".bin"}}}
}

func storyVerbs() []command.Verb {
	return []command.Verb{{
		Name:     "trace",
		Summary:  "Print each call that a story scene makes to its host, as a line of JSON",
		Args:     "SCENE",
		Examples: []string{"trace scene.bin -o good.jsonl", "trace scene.asm --against good.jsonl"},
		Plain:    true,
		Define:   defineTrace,
	}, {
		Name:     "asm",
		Summary:  "Assemble a story scene's text into SYS4 bytecode",
		Args:     "SCENE.asm",
		Examples: []string{"asm scene.asm -o scene.bin"},
		Plain:    true,
		Define:   defineAsm,
	}, {
		Name:     "disasm",
		Summary:  "Print SYS4 bytecode as text that assembles to the same bytes",
		Args:     "SCENE.bin",
		Examples: []string{"disasm scene.bin -o scene.asm"},
		Plain:    true,
		Define:   defineDisasm,
	}, {
		Name:     "agf",
		Summary:  "Convert a picture between AGF and PNG or BMP",
		Args:     "IN -o OUT",
		Examples: []string{"agf BG001.AGF -o bg.png", "agf hero.png -o HERO.AGF --bits 32 --raw"},
		Plain:    true,
		Define:   defineAGF,
	}}
}

// storyFiles is what one story verb reads and writes.
type storyFiles struct {
	verb   string
	disk   *session.Files
	output string
}

func newStoryFiles(flags *flag.FlagSet, outputHelp string) *storyFiles {
	f := &storyFiles{verb: flags.Name(), disk: session.NewFiles()}
	flags.StringVar(&f.output, "o", "", outputHelp)
	command.Alias(flags, "output", "o")
	return f
}

func (f *storyFiles) file(path string) library.File {
	return library.File{FS: f.disk, Name: filepath.ToSlash(path)}
}

func (f *storyFiles) input(c *command.Call) (library.File, error) {
	if len(c.Args) != 1 || c.Args[0] == "" {
		return library.File{}, fmt.Errorf("%s needs one file to read; retake %s --help has examples", f.verb, f.verb)
	}
	return f.file(c.Args[0]), nil
}

// write stores the output, unless it is a file that was read. Without -o it prints it.
func (f *storyFiles) write(c *command.Call, data []byte) error {
	if f.output == "" {
		_, err := c.Stdout.Write(data)
		return err
	}
	for _, input := range f.disk.Asked() {
		if atomicfile.Same(input, f.output) {
			return fmt.Errorf("cannot write %s: %s reads it; choose another name", f.output, f.verb)
		}
	}
	return atomicfile.Write(f.output, data)
}

func opcodesFlag(flags *flag.FlagSet) *string {
	return flags.String("opcodes", "", "a JSON `FILE` of further opcodes (default: opcodes.json beside the scene)")
}
