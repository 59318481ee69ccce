//go:build !release

package ebb

import (
	"maps"

	"github.com/retake-engine/retake/capture"
)

// Load reads all that some options ask for, but for their sounds, and runs nothing.
func Load(options map[string]string, note func(string)) (Loaded, error) {
	return Hooks{}.Load(capture.Config{Options: options, Note: note})
}

// Load is the function of that name, with hooks. Their Loaded is not called.
func (h Hooks) Load(config capture.Config) (l Loaded, err error) {
	h.Loaded = func(loaded Loaded) {
		l = loaded
		l.Options = maps.Clone(loaded.Options)
		loaded.Options["music"], loaded.Options["sounds"] = "", "" // which can be large
	}
	_, err = capture.Open(h.Spec(), config)
	return l, err
}
