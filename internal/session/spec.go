package session

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/internal/engine/take"
)

// CheckSpec finds what makes a game impossible to run, as far as that shows before its Load.
func CheckSpec(spec retake.Spec) error {
	switch {
	case spec.Name == "" && spec.Load == nil:
		return errNoName
	case spec.New == nil && spec.Load == nil:
		return errNoNew
	}
	for i, o := range spec.Options {
		if err := CheckName(o.Name); err != nil {
			return fmt.Errorf("the game's Spec.Options[%d].Name %w", i, err)
		}
	}
	return nil
}

var (
	errNoName = errors.New("the game's Spec.Name is empty; takes need it")
	errNoNew  = errors.New("the game's Spec.New is nil; set it, or have Spec.Load set it")
)

// CheckName says why a word could not be typed as a flag or a verb.
func CheckName(name string) error {
	switch {
	case name == "":
		return errors.New("is empty")
	case strings.HasPrefix(name, "-") || strings.Contains(name, "="):
		return fmt.Errorf("is %q; a name cannot start with - or hold =", name)
	}
	return nil
}

// checkLoaded finds what is wrong with a Spec that its Load has completed.
func checkLoaded(spec retake.Spec) error {
	switch {
	case spec.Name == "":
		return errNoName
	case spec.New == nil:
		return errNoNew
	case spec.Width < 1 || spec.Width > MaxSide:
		return fmt.Errorf("the game's Spec.Width is %d; it must be from 1 to %d", spec.Width, MaxSide)
	case spec.Height < 1 || spec.Height > MaxSide:
		return fmt.Errorf("the game's Spec.Height is %d; it must be from 1 to %d", spec.Height, MaxSide)
	case !(spec.Longest >= 0 && spec.Longest <= take.MaxTicks/retake.TickRate):
		return fmt.Errorf("the game's Spec.Longest is %v; it must be from 0 to %d seconds", spec.Longest, take.MaxTicks/retake.TickRate)
	}
	return nil
}

// slips lists what a Spec's author cannot have meant. Such games run, so these are notes and not errors.
func slips(spec retake.Spec) (found []string) {
	note := func(format string, args ...any) {
		found = append(found, "the game's Spec."+fmt.Sprintf(format, args...))
	}
	for i, o := range spec.Options {
		if first := findOption(spec.Options, o.Name); first < i {
			note("Options[%d].Name %q is also that of Options[%d], which takes the flag", i, o.Name, first)
		}
		if o.Kind < retake.Text || o.Kind > retake.Document {
			note("Options[%d].Kind is %d, which is no kind; it is read as Text", i, o.Kind)
		}
		if o.Excludes != "" && !slices.ContainsFunc(Options(spec), func(other retake.Option) bool { return other.Name == o.Excludes }) {
			note("Options[%d].Excludes is %q, which names no option", i, o.Excludes)
		}
		for _, d := range [...]struct{ field, value string }{{"Default", o.Default}, {"PlayDefault", o.PlayDefault}} {
			if _, err := standardValue(o, d.value, ""); err != nil && d.value != "" {
				note("Options[%d].%s cannot be read back from a take: %v", i, d.field, err)
			}
		}
	}
	for i, a := range spec.Actions {
		first := slices.IndexFunc(spec.Actions, func(other retake.Action) bool { return strings.EqualFold(other.Name, a.Name) })
		switch {
		case strings.EqualFold(a.Name, take.Pointer):
			note("Actions[%d].Name is %q, which takes keep for the mouse's place; rename it", i, a.Name)
		case first < i:
			note("Actions[%d].Name %q and Actions[%d].Name %q are one action, since letter case is ignored", first, spec.Actions[first].Name, i, a.Name)
		}
	}
	return found
}
