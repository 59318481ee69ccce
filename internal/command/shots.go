//go:build !release

package command

import (
	"context"
	"errors"
	"flag"
)

func shotsVerb() Verb {
	return Verb{Name: "shots", Define: func(*flag.FlagSet) Action {
		return func(context.Context, *Call) error { return errors.ErrUnsupported }
	}}
}
