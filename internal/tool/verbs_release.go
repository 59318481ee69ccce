//go:build release

package tool

import "github.com/retake-engine/retake/internal/verb/command"

// A release build only plays the kits' files.
func verbs() []command.Verb { return nil }
