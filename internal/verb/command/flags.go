package command

import (
	"errors"
	"flag"
	"fmt"
	"strconv"
	"strings"

	"github.com/retake-engine/retake/asset"
)

func isHelp(word string) bool { return word == "help" || word == "h" }

func dashed(name string) string {
	if len(name) == 1 {
		return "-" + name
	}
	return "--" + name
}

// parseFlags is flag.Parse with flags and arguments in any order, and errors that help.
func parseFlags(flags *flag.FlagSet, args []string) (positional []string, err error) {
	for i := 0; i < len(args); i++ {
		arg := args[i]
		switch {
		case arg == "--":
			return append(positional, args[i+1:]...), nil
		case len(arg) < 2 || arg[0] != '-':
			positional = append(positional, arg)
			continue
		}
		key, value, hasValue := strings.Cut(arg, "=")
		f := lookUp(flags, strings.TrimLeft(key, "-"))
		switch {
		case f == nil && isHelp(builtInFlag(arg, nil)):
			return nil, flag.ErrHelp
		case f == nil:
			return nil, unknownFlag(flags, key)
		case hasValue:
		case isSwitch(f):
			value = "true"
		case i+1 == len(args) || strings.HasPrefix(args[i+1], "--"):
			return nil, fmt.Errorf("%s needs a value", key)
		default:
			i++
			value = args[i]
		}
		if err := flags.Set(f.Name, value); err != nil {
			if message := err.Error(); message == "parse error" || message == "value out of range" { // package flag's own words
				err = errors.New("this is not a value that it takes")
			}
			return nil, fmt.Errorf("%s %.60q: %w", key, value, err)
		}
	}
	return positional, nil
}

func unknownFlag(flags *flag.FlagSet, key string) error {
	var names []string
	flags.VisitAll(func(f *flag.Flag) {
		if f.Usage != hiddenUsage {
			names = append(names, dashed(f.Name))
		}
	})
	message, _, _ := strings.Cut(asset.Unknown("flag", key, names).Error(), " (choose from")
	return fmt.Errorf("%s (%s --help lists the flags)", message, flags.Name())
}

func isSwitch(f *flag.Flag) bool {
	s, ok := f.Value.(interface{ IsBoolFlag() bool })
	return ok && s.IsBoolFlag()
}

// IntFlag declares a flag for a whole number from lo to hi. Its default is *p.
func IntFlag(flags *flag.FlagSet, p *int, name string, lo, hi int, help string) {
	flags.Func(name, help, func(text string) error {
		n, err := strconv.Atoi(asset.Fold(text))
		if err != nil || n < lo || n > hi {
			return fmt.Errorf("give a whole number from %d to %d", lo, hi)
		}
		*p = n
		return nil
	})
	if *p != 0 {
		flags.Lookup(name).DefValue = strconv.Itoa(*p)
	}
}

// Alias gives a declared flag a second name.
func Alias(flags *flag.FlagSet, alias, name string) {
	flags.Var(flags.Lookup(name).Value, alias, aliasPrefix+name)
}

const aliasPrefix = "same as "
