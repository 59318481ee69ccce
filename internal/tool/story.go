package tool

import "github.com/retake-engine/retake/internal/command"

func storyKits() []command.Kit { return nil }

func storyVerbs() []command.Verb { return nil }
