//go:build release

package main

import "github.com/retake-engine/retake/cli"

func verbs() []cli.Verb { return nil }
