//go:build !release

package studio

import (
	"errors"
	"io/fs"
	"regexp"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const (
	// ownFolder holds nothing that lasts.
	ownFolder     = ".studio"
	scratchFolder = ownFolder + "/previews"
	// addressFile tells a second studio where the first one's page is. It has the secret, so only its owner may read it.
	addressFile = ownFolder + "/address"
)

// runningError is the address of the studio that already has the folder.
type runningError string

func (runningError) Error() string { return "another studio has this folder open" }

var ownAddress = regexp.MustCompile(`^http://127\.0\.0\.1:\d+/\w+/$`)

// lock keeps other studios out of the folder, and clears away what one that was killed left.
func (f folder) lock() (*flock.Flock, error) {
	const tries, pause = 50, 100 * time.Millisecond // the other may be just starting or stopping
	if err := f.makeFolder(ownFolder); err != nil {
		return nil, err
	}
	if _, _, err := f.find(ownFolder + "/lock"); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	lock := flock.New(f.path(ownFolder + "/lock"))
	for range tries {
		if got, unsupported := lock.TryLock(); got || unsupported != nil { // some network drives have no locks
			f.tidy()
			return lock, f.makeFolder(scratchFolder)
		}
		if address, _ := f.root.ReadFile(addressFile); ownAddress.Match(address) {
			return nil, runningError(address)
		}
		time.Sleep(pause)
	}
	return nil, errors.New("another studio has it open, and has not said where its page is")
}

// tidy leaves the lock's file, since two programs could lock two files of one name if it came and went.
func (f folder) tidy() {
	files, _ := fs.ReadDir(f.root.FS(), ownFolder) // what is left does no harm
	for _, file := range files {
		if name := file.Name(); name == "address" || strings.HasPrefix(name, "previews") {
			_ = f.root.RemoveAll(ownFolder + "/" + name)
		}
	}
}
