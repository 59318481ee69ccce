//go:build !release

package main

import (
	"github.com/retake-engine/retake/cli"
	"github.com/retake-engine/retake/internal/ebb"
	"github.com/retake-engine/retake/internal/ebb/balance"
	"github.com/retake-engine/retake/internal/ebb/batch"
	"github.com/retake-engine/retake/internal/ebb/invent"
	"github.com/retake-engine/retake/internal/studio"
)

func verbs() []cli.Verb {
	studio.AddVerb()
	return []cli.Verb{batch.Verb(), balance.Verb(), studio.FairVerb(), invent.Verb(), ebb.WeaponsVerb()}
}
