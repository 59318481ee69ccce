package tool

import "github.com/retake-engine/retake/internal/command"

func isoKits() []command.Kit { return nil }
