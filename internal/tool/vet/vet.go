// Package vet finds code that would make a run differ between machines or
// between days: fused multiply-adds, non-portable math functions, the clock and
// math/rand. It runs the go command, and imports only the standard library.
package vet

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
)

// The kinds of finding.
const (
	Fused  = "fma"
	Math   = "math"
	Clock  = "clock"
	Random = "rand"
)

// Finding is one line to change.
type Finding struct {
	// File is relative to the folder given to Check, or absolute if it lies outside.
	File string
	Line int
	// Kind is Fused, Math, Clock or Random. Message says what to write instead.
	Kind, Message string
}

// String returns the finding as a compiler would print it.
func (f Finding) String() string { return fmt.Sprintf("%s:%d: %s", f.File, f.Line, f.Message) }

// Check examines the packages that the patterns name in dir, as the go command
// reads them; with none, the package in dir. It leaves their tests out, and
// returns the findings in order of file and line.
func Check(ctx context.Context, dir string, patterns []string) ([]Finding, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	b, err := compile(ctx, dir, patterns)
	if err != nil {
		return nil, err
	}
	findings := b.fused()
	for _, p := range b.packages {
		if p.DepOnly {
			continue
		}
		uses, err := p.forbiddenUses()
		if err != nil {
			return nil, err
		}
		findings = append(findings, uses...)
	}
	for i := range findings {
		findings[i].File = b.shorten(findings[i].File)
	}
	slices.SortFunc(findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Message, b.Message))
	})
	return slices.Compact(findings), nil
}
