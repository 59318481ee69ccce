//go:build !release

package command

import (
	"context"
	"errors"
	"flag"
)

func inspectVerb() Verb {
	return Verb{Name: "inspect", Define: func(*flag.FlagSet) Action {
		return func(context.Context, *Call) error { return errors.ErrUnsupported }
	}}
}
