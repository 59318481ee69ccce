package command

import (
	"context"
	"errors"
	"flag"
)

func playVerb() Verb {
	return Verb{Name: "play", Define: func(*flag.FlagSet) Action {
		return func(context.Context, *Call) error { return errors.ErrUnsupported }
	}}
}
