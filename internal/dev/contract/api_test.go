package contract

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/retake-engine/retake/internal/dev/testenv"
)

// checkList compares what there is now with a list in api/. A line leaves it only if the changelog names it.
func checkList(t *testing.T, name string, now []string) {
	path := filepath.Join(testenv.Root(t), "api", name)
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	promised := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
	changelog, err := os.ReadFile(filepath.Join(testenv.Root(t), "CHANGELOG.md"))
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range promised {
		if name, _, _ := strings.Cut(line, " "); !slices.Contains(now, line) && !strings.Contains(string(changelog), "`"+name+"`") {
			t.Fatalf("removed or changed, and CHANGELOG.md has no upgrade step that names `%s`: %s", name, line)
		}
	}
	all := slices.Compact(slices.Sorted(slices.Values(now)))
	differing := slices.DeleteFunc(slices.Concat(all, promised), func(line string) bool { return slices.Contains(all, line) && slices.Contains(promised, line) })
	if len(differing) > 0 && os.Getenv("RETAKE_UPDATE") != "1" {
		t.Errorf("new or gone (RETAKE_UPDATE=1 brings api/%s up to date):\n%s", name, strings.Join(differing, "\n"))
	} else if len(differing) > 0 {
		if err := os.WriteFile(path, []byte(strings.Join(all, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func TestNoExportedNameIsRemoved(t *testing.T) {
	testenv.Heavy(t)
	var public []string
	for _, pkg := range slices.Sorted(maps.Keys(imports(t))) {
		if !isInternal(pkg) && !under(pkg, "cmd", "examples") {
			public = append(public, strings.TrimSuffix(module+"/"+pkg, "/."))
		}
	}
	compiled := map[string]string{}
	for line := range strings.Lines(goCommand(t, append([]string{"list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}"}, public...)...)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		compiled[path] = file
	}
	load := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(compiled[path]) })
	var lines []string
	for _, path := range public {
		pkg, err := load.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range pkg.Scope().Names() {
			if object := pkg.Scope().Lookup(name); object.Exported() {
				lines = append(lines, describe(pkg.Name()+"."+name, object)...)
			}
		}
	}
	checkList(t, "go.txt", lines)
}

// spell writes a type without the names of parameters, which callers cannot see.
func spell(typ types.Type) string {
	signature, ok := typ.(*types.Signature)
	if !ok {
		return types.TypeString(typ, (*types.Package).Name)
	}
	list := func(tuple *types.Tuple) string {
		var parts []string
		for v := range tuple.Variables() {
			parts = append(parts, spell(v.Type()))
		}
		return "(" + strings.Join(parts, ", ") + ")"
	}
	params := list(signature.Params())
	if signature.Variadic() {
		params = strings.TrimSuffix(params, ")") + "...)"
	}
	return "func" + params + strings.TrimSuffix(" "+list(signature.Results()), " ()")
}

func describe(name string, object types.Object) []string {
	switch object := object.(type) {
	case *types.Const:
		return []string{fmt.Sprintf("%s const %s = %s", name, spell(object.Type()), object.Val())}
	case *types.TypeName:
	default:
		return []string{name + " " + spell(object.Type())}
	}
	typ, lines := object.Type(), []string{name + " type"}
	if fields, ok := typ.Underlying().(*types.Struct); ok {
		for field := range fields.Fields() {
			if field.Exported() {
				lines = append(lines, fmt.Sprintf("%s.%s field %s", name, field.Name(), spell(field.Type())))
			}
		}
	} else {
		lines[0] += " " + spell(typ.Underlying()) // a new method in an interface breaks its implementations
	}
	for method := range types.NewMethodSet(types.NewPointer(typ)).Methods() {
		if method.Obj().Exported() {
			lines = append(lines, fmt.Sprintf("%s.%s %s", name, method.Obj().Name(), spell(method.Type())))
		}
	}
	return lines
}

func TestNoVerbOrFlagIsRemoved(t *testing.T) {
	testenv.Heavy(t)
	verbLine, flagLine := regexp.MustCompile(`(?m)^  ([a-z]+)  +[A-Z]`), regexp.MustCompile(`(?m)^  (-[-a-z0-9]+(?:, -[-a-z0-9]+)*)`)
	var lines []string
	for _, name := range []string{"ebb", "retake"} {
		for _, verb := range verbLine.FindAllStringSubmatch(run(t, name, "--help"), -1) {
			lines = append(lines, name+" "+verb[1])
			for _, flags := range flagLine.FindAllStringSubmatch(run(t, name, verb[1], "--help"), -1) {
				for flag := range strings.SplitSeq(flags[1], ", ") {
					lines = append(lines, name+" "+verb[1]+" "+flag)
				}
			}
		}
	}
	checkList(t, "flags.txt", lines)
}
