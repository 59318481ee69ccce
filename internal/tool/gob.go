package tool

import "github.com/retake-engine/retake/internal/command"

func gobKits() []command.Kit { return nil }

func gobVerbs() []command.Verb { return nil }
