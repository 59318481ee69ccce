package session

import (
	"fmt"

	"github.com/retake-engine/retake/internal/base/slashpath"
)

// Loaded returns a file as the game read it, and its path on disk. It refuses any other file.
func (f *Files) Loaded(name string) (data []byte, diskPath string, err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	switch e := f.entries[slashpath.Clean(name)]; {
	case e == nil || e.err != nil || e.isDir:
		return nil, "", fmt.Errorf("%s is built into the program, not read from the disk; open the file itself to change it", name)
	case e.embedded:
		return nil, "", fmt.Errorf("%s comes from the take, not from the disk; open the file itself to change it", name)
	default:
		return e.data, onDisk(e.name), nil
	}
}

// Assume has the game read some files as if they had been saved with these contents.
func (f *Files) Assume(contents map[string][]byte) {
	for name, data := range contents {
		name = slashpath.Clean(name)
		f.entries[name] = &entry{name: name, data: data}
	}
}
