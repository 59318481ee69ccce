package loop

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"

	"github.com/retake-engine/retake/internal/engine/take"
)

// maxSavedBytes bounds a game's saved data, which every take of it holds.
const maxSavedBytes = 1 << 20

// store is the saved data as a run sees it. Inner runs share the outer run's.
type store struct {
	file    string // that the first values came from, if any
	values  take.Saved
	changed take.Saved // since TakeSaves
}

func newStore(values take.Saved, file string) *store {
	s := &store{file: file, values: take.Saved{}}
	maps.Copy(s.values, values)
	return s
}

// Saved decodes what is saved under a name, and reports whether there is anything.
func (r *Run) Saved(name string, into any) bool {
	data, found := r.config.store.values[name]
	if !found {
		return false
	}
	err := json.Unmarshal(data, into)
	if err != nil {
		r.Fail(fmt.Errorf("tick %d: %q in %s cannot be read: %w", r.tick, name, cmp.Or(r.config.store.file, "the saved data"), err))
	}
	return err == nil
}

// Save keeps a value under a name.
func (r *Run) Save(name string, value any) {
	s := r.config.store
	data, err := json.Marshal(value)
	if err == nil && bytes.Equal(data, s.values[name]) {
		return
	}
	total := len(name) + len(data)
	for other, kept := range s.values {
		if other != name {
			total += len(other) + len(kept)
		}
	}
	if err == nil && total > maxSavedBytes {
		err = fmt.Errorf("the saved data would take %d bytes, and the limit is %d", total, maxSavedBytes)
	}
	if err != nil {
		r.Fail(fmt.Errorf("tick %d: %q cannot be saved: %w", r.tick, name, err))
		return
	}
	if s.changed == nil {
		s.changed = take.Saved{}
	}
	s.values[name], s.changed[name] = data, data
}

// TakeSaves returns the values that the game has changed since the last call.
func (r *Run) TakeSaves() (changed take.Saved) {
	changed, r.config.store.changed = r.config.store.changed, nil
	return changed
}
