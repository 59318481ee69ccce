package tool

import (
	"github.com/retake-engine/retake/internal/verb/command"
	"github.com/retake-engine/retake/kit/iso"
)

func isoKits() []command.Kit {
	return []command.Kit{{Spec: iso.Viewer(), Extensions: []string{".vox"}}}
}
