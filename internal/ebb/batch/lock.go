//go:build !release

package batch

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/gofrs/flock"
)

// hiddenPrefix starts the names of the files that are being made.
const hiddenPrefix = ".making-"

// locked does some work on the folder's records, while no other batch does.
func (b *Batch) locked(work func() error) error {
	lock := flock.New(b.recordPath("lock"))
	if err := lock.Lock(); err != nil { // some network drives have no locks
		b.noteOnce(fmt.Sprintf("cannot lock %s (%v), so run one batch at a time in it", b.Folder, err))
	}
	defer lock.Close() //nolint:errcheck // the lock goes with the program anyway
	return work()
}

// join marks the folder as in use until leave is called. Only shards of the same batch may share it. The caller has it locked.
func (b *Batch) join() (leave func() error, err error) {
	now, err := b.identity()
	if err != nil {
		return nil, err
	}
	lock, name := flock.New(b.recordPath("running")), b.recordPath("running.json")
	alone, unsupported := lock.TryLock()
	if !alone && unsupported == nil {
		var then map[string]string
		if text, err := os.ReadFile(name); err != nil || json.Unmarshal(text, &then) != nil {
			return nil, fmt.Errorf("another batch is running in %s; wait for it, or use another folder", b.Folder)
		}
		if flag := otherFlag(then, now); flag != "" {
			return nil, fmt.Errorf("a batch with another %s is running in %s; use the same flags and files, or another folder", flag, b.Folder)
		}
		return lock.Close, lock.RLock()
	}
	text, err := json.Marshal(now)
	if err = cmp.Or(err, b.Write(name, text)); !alone {
		return lock.Close, err
	}
	left, _ := os.ReadDir(b.Folder) // by a batch that was killed
	for _, f := range left {
		if strings.HasPrefix(f.Name(), hiddenPrefix) {
			_ = os.Remove(b.path(f.Name())) // the next batch tries again
		}
	}
	return lock.Close, cmp.Or(err, lock.Unlock(), lock.RLock())
}

// identity returns all that decides the batch's videos, by flag.
func (b *Batch) identity() (map[string]string, error) {
	it, err := b.item(1, nil)
	if err != nil {
		return nil, err
	}
	all := b.flags()
	all["--fps"], all["--rules"] = fmt.Sprint(cmp.Or(b.Render.FPS, 60)), fmt.Sprint(it.Show.Plan.Rules.Number)
	for _, name := range slices.Sorted(maps.Keys(it.Options)) {
		value := strings.TrimSuffix(it.Options[name], "false")
		if slices.Contains(it.varied, name) {
			value = ""
		} else if slices.Contains(pathOptions, name) && b.digest(it, value) != nil {
			value = b.digest(it, value)[0]
		}
		all["--"+name] = value
	}
	return all, nil
}
