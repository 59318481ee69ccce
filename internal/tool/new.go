package tool

import (
	"context"
	"embed"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/retake-engine/retake/internal/base/atomicfile"
	"github.com/retake-engine/retake/internal/verb/command"
)

// starter is a package of this module too, so its code and baselines are always tested.
//
//go:embed starter/*.go starter/testdata/*.png
var starter embed.FS

func newVerbs() []command.Verb {
	return []command.Verb{{
		Name:     "new",
		Summary:  "Start a game: a small one to change, with a test, in a module of its own",
		Args:     "FOLDER",
		Examples: []string{"new mygame", "new games/mygame --engine ../retake"},
		Plain:    true,
		Define: func(flags *flag.FlagSet) command.Action {
			clone := flags.String("engine", "", "use the clone of Retake in this `FOLDER`")
			return func(ctx context.Context, c *command.Call) error { return newGame(ctx, c, *clone) }
		},
	}}
}

func newGame(ctx context.Context, c *command.Call, clone string) error {
	if len(c.Args) != 1 || c.Args[0] == "" {
		return errors.New("new needs one folder, named for the game: retake new mygame")
	}
	dir := c.Args[0]
	abs, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	e, err := findEngine(ctx, clone)
	if err != nil {
		return err
	}
	files, err := gameFiles(gameName(filepath.Base(abs)), e)
	if err != nil {
		return err
	}
	if err := writeNew(dir, files); err != nil {
		return err
	}
	if strings.ContainsAny(dir, " '()&;") {
		dir = `"` + dir + `"`
	}
	_, err = fmt.Fprintf(c.Stdout, `Made a game in %s, on %s. Next:

  cd %[1]s
  go run .          # play it with the arrow keys
  go test           # check its screenshots
  go run . render   # make a video
`, dir, e)
	return err
}

// gameName makes of a folder's name one that suits a program and the end of a module path.
func gameName(folder string) string {
	name := strings.Join(regexp.MustCompile(`[a-z0-9]+`).FindAllString(strings.ToLower(folder), -1), "-")
	// Go reads these as a version or as special folders, and Windows as devices.
	if regexp.MustCompile(`^(|v\d+|vendor|internal|testdata|con|prn|aux|nul|com\d|lpt\d)$`).MatchString(name) {
		name = strings.TrimPrefix(name+"-game", "-")
	}
	return name
}

// gameFiles returns the contents of a new game's files, by their paths.
func gameFiles(name string, e engine) (map[string]string, error) {
	files := map[string]string{
		"go.mod":     e.goMod("example.com/" + name),
		"go.sum":     e.sums,
		".gitignore": fmt.Sprintf("/%s\n/%[1]s.exe\n/save_files/\n*.mp4\n", name),
	}
	err := fs.WalkDir(starter, "starter", func(path string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		data, err := starter.ReadFile(path)
		files[strings.TrimPrefix(path, "starter/")] = string(data)
		return err
	})
	files["main.go"] = strings.Replace(files["main.go"], `"starter"`, strconv.Quote(name), 1)
	return files, err
}

// writeNew writes all the files or none, in a folder that holds nothing but
// hidden files such as .git. It replaces nothing.
func writeNew(dir string, files map[string]string) (err error) {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file; name a new or empty folder", dir)
	}
	entries, _ := os.ReadDir(dir) // if it cannot be read, the first write says why
	for _, e := range entries {
		if _, ours := files[e.Name()]; ours || !strings.HasPrefix(e.Name(), ".") {
			return fmt.Errorf("%s already holds %s; name a new or empty folder", dir, e.Name())
		}
	}
	var made []string
	defer func() {
		for i := len(made) - 1; i >= 0 && err != nil; i-- {
			_ = os.Remove(made[i])
		}
	}()
	if err := os.MkdirAll(filepath.Dir(filepath.Clean(dir)), 0o777); err != nil {
		return atomicfile.Explain(dir, err)
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		path := filepath.Join(dir, name)
		if os.Mkdir(filepath.Dir(path), 0o777) == nil {
			made = append(made, filepath.Dir(path))
		}
		f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err != nil {
			return atomicfile.Explain(path, err)
		}
		made = append(made, path)
		_, err = f.WriteString(files[name])
		if err := errors.Join(err, f.Close()); err != nil {
			return atomicfile.Explain(path, err)
		}
	}
	return nil
}
