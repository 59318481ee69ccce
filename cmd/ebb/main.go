// Ebb is Emoji Ball Battles.
package main

import (
	"github.com/retake-engine/retake/cli"
	"github.com/retake-engine/retake/internal/ebb"
)

func main() { cli.Main(ebb.Spec(), verbs()...) }
