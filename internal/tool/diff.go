package tool

import "github.com/retake-engine/retake/internal/command"

func diffVerbs() []command.Verb { return nil }
