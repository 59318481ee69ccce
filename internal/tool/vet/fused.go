package vet

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// logFusions has the compiler print a line for each multiply-add that it
// chooses to fuse, as it does for the bisect tool. These are the fused
// instructions of -S, but without those that math.FMA asked for, and with each
// inlined call that led there, outermost first:
//
//	game/ball.go:12:9; lib/vec.go:3:45 [bisect-match 0x78485dcdf5f07a52]
//	fmahash triggered game/ball.go:12:9; lib/vec.go:3:45 111100000111101001010010
const (
	logFusions = "-d=fmahash=vy"
	fusionMark = " [bisect-match "
	fusionEcho = "fmahash triggered "
)

const (
	fusedHere    = "a product and a sum are fused on some CPUs; write fmath.Mul(a, b)+c (x/2 is a product too)"
	fusedInlined = "a product is fused with the sum at %s:%d, inlined here, on some CPUs; write the product as fmath.Mul(a, b)"
)

// fused reports each fusion at the line where it first comes about.
func (b *build) fused() []Finding {
	var chains []string
	for line := range strings.Lines(b.log) {
		if chain, _, ok := strings.Cut(line, fusionMark); ok {
			chains = append(chains, chain)
		}
	}
	slices.Sort(chains)
	var findings []Finding
	for _, chain := range chains {
		if inherited(chain, chains) {
			continue
		}
		calls := strings.Split(chain, "; ")
		f := Finding{Kind: Fused, Message: fusedHere}
		f.File, f.Line = b.locate(calls[0])
		if len(calls) > 1 {
			file, line := b.locate(calls[len(calls)-1])
			f.Message = fmt.Sprintf(fusedInlined, path.Join(filepath.Base(filepath.Dir(file)), filepath.Base(file)), line)
		}
		findings = append(findings, f)
	}
	return findings
}

// inherited reports whether a function along the chain fuses even when it is
// not inlined. The fault is then reported there, and not at each of its callers.
func inherited(chain string, sorted []string) bool {
	for {
		_, rest, ok := strings.Cut(chain, "; ")
		if !ok {
			return false
		}
		if _, found := slices.BinarySearch(sorted, rest); found {
			return true
		}
		chain = rest
	}
}

// locate turns a position under -trimpath, such as "example.com/m@v1.0.0/p/f.go:3:45", into a file and a line.
func (b *build) locate(position string) (file string, line int) {
	file = position
	for range 2 { // the column, then the line
		if i := strings.LastIndexByte(file, ':'); i >= 0 {
			if n, err := strconv.Atoi(file[i+1:]); err == nil {
				file, line = file[:i], n
			}
		}
	}
	importPath := path.Dir(file)
	if module, versioned, ok := strings.Cut(importPath, "@"); ok {
		_, below, _ := strings.Cut(versioned, "/")
		importPath = path.Join(module, below)
	}
	if importPath == "." {
		importPath = "command-line-arguments" // the go command's name for a list of files
	}
	for _, p := range b.packages {
		if p.ImportPath == importPath {
			return filepath.Join(p.Dir, path.Base(file)), line
		}
	}
	return file, line
}
