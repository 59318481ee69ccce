// Package sprtool is the verb "retake spr", which looks into .spr files and
// changes them. It imports the command line's machinery and what is below it.
package sprtool

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"image"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/base/atomicfile"
	"github.com/retake-engine/retake/internal/format/spr"
	"github.com/retake-engine/retake/internal/session"
	"github.com/retake-engine/retake/internal/verb/command"
)

// job is one command line.
type job struct {
	out, notes io.Writer
	input      string

	output, mapIn, mapOut  string
	from, to, size, set    string
	page, palette          int
	inPlace, numbers, json bool
}

// everyPage is --page when it is not given.
const everyPage = -1

// action is one thing that the verb does, and the flags that it takes.
type action struct {
	name, flags string
	run         func(*job) error
}

func actions() []action {
	const edits = " o output in-place map map-out"
	return []action{
		{"info", "json", (*job).info},
		{"png", "o output page palette numbers", (*job).png},
		{"pack", "o output size set", (*job).pack},
		{"compact", edits, editing((*job).compact)},
		{"resize", "page to size" + edits, editing((*job).resize)},
		{"move", "page to set" + edits, editing((*job).move)},
		{"remap", "from to palette o output in-place", (*job).remap},
	}
}

// Verb returns the verb.
func Verb() command.Verb {
	return command.Verb{
		Name:    "spr",
		Summary: "Look into a .spr sprite file, make one from a PNG, or tidy one up",
		Args:    "info|png|pack|compact|resize|move|remap FILE",
		Examples: []string{
			"spr info hero.spr", "spr png hero.spr -o hero.png --numbers", "spr pack hero.png -o hero.spr --size 32",
			"spr compact hero.spr -o small.spr", "spr resize hero.spr --page 0 --to 32 -o big.spr",
			"spr move hero.spr --page 3 --to draft --in-place", "spr remap hero.spr", "spr remap hero.spr --from ff0000 --to 2040ff -o blue.spr",
		},
		Plain: true,
		Define: func(flags *flag.FlagSet) command.Action {
			j := &job{}
			flags.StringVar(&j.output, "o", "", "write to `FILE`")
			command.Alias(flags, "output", "o")
			flags.BoolVar(&j.inPlace, "in-place", false, "overwrite the input")
			flags.BoolVar(&j.json, "json", false, "info: print JSON")
			flags.BoolVar(&j.numbers, "numbers", false, "png: enlarge the blocks, and label each with its number and its first tile")
			command.IntFlag(flags, &j.page, "page", 0, spr.MaxTiles, "png, resize, move: only page `N`")
			command.IntFlag(flags, &j.palette, "palette", 0, spr.Palettes-1, "png, remap: use palette `N`")
			flags.StringVar(&j.size, "size", "", "pack: the `SIZE` of a block, such as 32 or 16x32 (default 16)")
			flags.StringVar(&j.set, "set", "", "pack: the `SET` to fill: blocks, sprites (the default), animation or draft")
			flags.StringVar(&j.from, "from", "", "remap: the `COLOUR` to replace, as RRGGBB or an index")
			flags.StringVar(&j.to, "to", "", "resize, move, remap: the new size, set or colour, as a `VALUE`")
			flags.StringVar(&j.mapIn, "map", "", "compact, resize, move: a .map `FILE` that uses the tiles, to renumber with them")
			flags.StringVar(&j.mapOut, "map-out", "", "write that map to `FILE`")
			j.page = everyPage
			return func(_ context.Context, c *command.Call) error { return j.dispatch(c, flags) }
		},
	}
}

func (j *job) dispatch(c *command.Call, flags *flag.FlagSet) (err error) {
	var names []string
	for _, a := range actions() {
		names = append(names, a.name)
	}
	if len(c.Args) == 0 {
		return fmt.Errorf("spr needs an action and a FILE; the actions are %s", strings.Join(names, ", "))
	}
	i := slices.Index(names, strings.ToLower(c.Args[0]))
	if i < 0 {
		return asset.Unknown("action", c.Args[0], names)
	}
	a := actions()[i]
	if len(c.Args) != 2 {
		return fmt.Errorf("spr %s takes one FILE, and was given %d; spr --help has examples", a.name, len(c.Args)-1)
	}
	flags.Visit(func(f *flag.Flag) {
		if !slices.Contains(strings.Fields(a.flags), f.Name) {
			err = fmt.Errorf("spr %s does not take --%s; spr --help has examples", a.name, f.Name)
		}
	})
	if err != nil {
		return err
	}
	j.out, j.notes, j.input = c.Stdout, c.Stderr, c.Args[1]
	return a.run(j)
}

func read(name string) (*spr.File, error) {
	return spr.Read(session.NewFiles(), filepath.ToSlash(name))
}

// target returns where the changed form of a file goes. That is the file itself only with --in-place.
func (j *job) target(input, output, flag string) (string, error) {
	switch {
	case output == "" && j.inPlace:
		return input, nil
	case output == "":
		return "", fmt.Errorf("say where to write with %s FILE, or overwrite %s with --in-place", flag, input)
	case !j.inPlace && (atomicfile.Same(output, j.input) || atomicfile.Same(output, j.mapIn)):
		return "", fmt.Errorf("%s %s is an input; add --in-place to overwrite it", flag, output)
	}
	return output, nil
}

// convertedTarget is target for an output that is another kind of file than the input.
func (j *job) convertedTarget(example string) (string, error) {
	if j.output == "" || atomicfile.Same(j.output, j.input) {
		return "", fmt.Errorf("name a new file to write, as in -o %s", example)
	}
	return j.output, nil
}

func write(name string, f *spr.File) error {
	data, err := f.Encode()
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return atomicfile.Write(name, data)
}

// chosen returns the numbers of the pages that --page picks.
func (j *job) chosen(pages []spr.Page) (numbers []int, err error) {
	switch {
	case len(pages) == 0:
		return nil, fmt.Errorf("%s holds no tiles", j.input)
	case j.page >= len(pages):
		return nil, fmt.Errorf("--page %d: the pages of %s are 0 to %d", j.page, j.input, len(pages)-1)
	}
	for i := range pages {
		if j.page == everyPage || j.page == i {
			numbers = append(numbers, i)
		}
	}
	return numbers, nil
}

func parseSet(text string) (int, error) {
	for set, name := range spr.SetNames() {
		if text == strconv.Itoa(set) || len(text) >= len("anim") && strings.HasPrefix(name, strings.ToLower(text)) {
			return set, nil
		}
	}
	return 0, asset.Unknown("set", text, spr.SetNames())
}

// parseSize reads "32" or "16x32", in pixels, and returns it in tiles.
func parseSize(text string) (image.Point, error) {
	across, down, two := strings.Cut(strings.ToLower(text), "x")
	if !two {
		down = across
	}
	w, errW := strconv.Atoi(across)
	h, errH := strconv.Atoi(down)
	if errors.Join(errW, errH) != nil || min(w, h) < 1 || max(w, h) > spr.MaxBlockSide*spr.TileSide || (w|h)%spr.TileSide != 0 {
		return image.Point{}, fmt.Errorf("%.20q is no size for a block; give multiples of 8 up to %d, such as 32 or 16x32", text, spr.MaxBlockSide*spr.TileSide)
	}
	return image.Pt(w, h).Div(spr.TileSide), nil
}
