package vet

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// forbiddenUses reads the package's source, including the files for other systems.
func (p goPackage) forbiddenUses() ([]Finding, error) {
	var findings []Finding
	for i, name := range slices.Concat(p.GoFiles, p.IgnoredGoFiles) {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		positions := token.NewFileSet()
		file, err := parser.ParseFile(positions, filepath.Join(p.Dir, name), nil, 0)
		if ignored := i >= len(p.GoFiles); ignored && (err != nil || file.Name.Name != p.Name) {
			continue // a generator or a template, which is no part of the package anywhere
		}
		if err != nil {
			return nil, err
		}
		for _, spec := range file.Imports {
			findings = append(findings, usesOfImport(positions, file, spec)...)
		}
	}
	return findings, nil
}

func usesOfImport(positions *token.FileSet, file *ast.File, spec *ast.ImportSpec) (findings []Finding) {
	importPath, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
	name, list := rules(importPath)
	if list == nil {
		return nil
	}
	local := name
	if spec.Name != nil {
		local = spec.Name.Name
	}
	// The names that nothing in the file declares. An import's are among them,
	// unless a variable hides them, since no other file of the package may declare one.
	free := map[*ast.Ident]bool{}
	for _, id := range file.Unresolved {
		free[id] = true
	}
	ast.Inspect(file, func(node ast.Node) bool {
		var used *ast.Ident
		switch node := node.(type) {
		case *ast.SelectorExpr:
			if x, ok := node.X.(*ast.Ident); ok && x.Name == local && free[x] {
				used = node.Sel
			}
		case *ast.Ident:
			if local == "." && free[node] {
				used = node
			}
		}
		for _, r := range list {
			if used != nil && r.forbids(used.Name) {
				at := positions.PositionFor(used.Pos(), false)
				findings = append(findings, Finding{at.Filename, at.Line, r.kind, name + "." + used.Name + " " + r.advice})
			}
		}
		return true
	})
	return findings
}
