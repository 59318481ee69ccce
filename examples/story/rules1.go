package main

import (
	"io/fs"
	"path"

	"github.com/retake-engine/retake"
)

// withFirstScripts gives a take of rules 1 the scripts that it was made with.
func withFirstScripts(spec retake.Spec) retake.Spec {
	load := spec.Load
	spec.Load = func(s *retake.Spec, in retake.Setup) error {
		if in.Rules == 1 {
			in.Embedded = firstScripts{in.Embedded}
		}
		return load(s, in)
	}
	return spec
}

// firstScripts keeps every file's name, since the state hash covers it.
type firstScripts struct{ files fs.FS }

func (f firstScripts) Open(name string) (fs.File, error) {
	if path.Ext(name) == ".asm" {
		name = path.Join("rules1", path.Base(name))
	}
	return f.files.Open(name)
}
