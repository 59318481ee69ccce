package session

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/retake-engine/retake/internal/base/atomicfile"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/engine/take"
)

// Create starts an output file. It refuses to replace a file that the run reads, or a take that a person played or edited.
func (s *Session) Create(path string) (*atomicfile.File, error) {
	if strings.EqualFold(filepath.Ext(path), ".json") {
		if old, _ := takeAt(path); old != nil && recorded(old) && !s.Reads(path) {
			return nil, fmt.Errorf("cannot write %s: it is a take with recorded inputs or edits; choose another name", path)
		}
	}
	return s.create(path)
}

func (s *Session) create(path string) (*atomicfile.File, error) {
	if s.Reads(path) {
		return nil, fmt.Errorf("cannot write %s: this run reads it; choose another name", path)
	}
	return atomicfile.Create(path)
}

// CheckTakePath finds out whether SaveTake could write, before there is a run to lose.
func (s *Session) CheckTakePath(path string) error {
	file, err := s.create(path)
	if err == nil {
		file.Discard()
	}
	return err
}

// SaveTake writes a run's take under a name that the user chose, or beside it if
// that holds what another run recorded. It returns the name that it used.
func (s *Session) SaveTake(run *loop.Run, path string) (string, error) {
	t := s.Take(run, filepath.Dir(path))
	if !s.Reads(path) {
		path = s.place(path, func(old *take.Take) string { return recordingLost(old, t) })
	}
	file, err := s.StageTake(t, path)
	if err != nil {
		return "", err
	}
	defer file.Discard()
	return path, file.Commit()
}

// StageTake writes a take to a file that is yet to be committed.
func (s *Session) StageTake(t *take.Take, path string) (*atomicfile.File, error) {
	data, err := s.marshal(*t, take.MaxBytes)
	if err != nil {
		return nil, err
	}
	file, err := s.create(path)
	if err != nil {
		return nil, err
	}
	if _, err := file.Write(data); err != nil {
		file.Discard()
		return nil, atomicfile.Explain(path, err)
	}
	return file, nil
}

// marshal leaves out the sounds, and then the events, of a take that would be too large to read. It repeats without them.
func (s *Session) marshal(t take.Take, limit int) ([]byte, error) {
	data, err := t.Marshal()
	switch {
	case err != nil || len(data) <= limit:
		return data, err
	case t.Sounds != nil:
		s.note("the take would be too large with its sounds, so it lists none")
		t.Sounds = nil
	case t.Events != nil:
		s.note("the take would be too large with its events, so it lists none")
		t.Events = nil
	default:
		return nil, fmt.Errorf("the take would be %d MB, and the limit is %d", len(data)>>20, limit>>20)
	}
	return s.marshal(t, limit)
}

// HoldsOtherRun reports whether a file is there that t could not stand in for, unless this run reads it.
func (s *Session) HoldsOtherRun(path string, t *take.Take) bool {
	old, exists := takeAt(path)
	return exists && !s.Reads(path) && (old == nil || !sameStart(old, t) || old.StateHash != t.StateHash)
}

// PlaceTake returns the name for the take of a render, and the take that it will
// replace there, if any. The user did not choose path, so more is kept than by SaveTake.
func (s *Session) PlaceTake(t *take.Take, path string) (name string, replaced *take.Take) {
	name = s.place(path, func(old *take.Take) string {
		switch {
		case old == nil || old.Game == "" && !recorded(old):
			return "is some other file"
		case recorded(old) && recordingLost(old, t) != "":
			return recordingLost(old, t)
		case whole(old) && !whole(t):
			return "is the take of a whole run"
		case sameStart(old, t) && t.Ticks < old.Ticks:
			return "is a longer take of this run"
		}
		return ""
	})
	replaced, _ = takeAt(name)
	return name, replaced
}

// place returns the first of a.json, a.take.json, a.take-2.json… whose file, if it
// has one, there is no reason to keep. A file that is not a take is passed as nil.
func (s *Session) place(path string, reasonToKeep func(old *take.Take) string) string {
	name, reason, ending := path, "", filepath.Ext(path)
	for n := 1; ; n++ {
		old, exists := takeAt(name)
		if !exists || !s.Reads(name) && reasonToKeep(old) == "" {
			break
		}
		suffix := fmt.Sprint(".take-", n)
		if n == 1 {
			reason, suffix = reasonToKeep(old), ".take"
		}
		name = strings.TrimSuffix(path, ending) + suffix + ending
	}
	if name != path {
		s.note(fmt.Sprintf("%s %s, so the take is %s", path, reason, name))
	}
	return name
}

// takeAt reports whether there is a file with anything in it, and returns it if it is a take.
func takeAt(path string) (t *take.Take, exists bool) {
	if info, err := os.Stat(path); err != nil || info.Size() == 0 && !info.IsDir() {
		return nil, false
	}
	t, _ = take.Peek(NewFiles(), filepath.ToSlash(path))
	return t, true
}

func recorded(t *take.Take) bool { return len(t.Inputs)+len(t.Edits) > 0 }

func whole(t *take.Take) bool { return t.Ended && (t.Video == nil || t.Video.FirstFrame == 0) }

// sameStart reports whether two takes are of one game, set up in one way.
func sameStart(a, b *take.Take) bool {
	return a.Game == b.Game && a.Seed == b.Seed && a.Rules == b.Rules && a.Engine == b.Engine &&
		maps.Equal(a.Options, b.Options) && a.Saved.Equal(b.Saved)
}

// recordingLost says what a person would lose if now replaced old. A take that goes on from the old one loses nothing.
func recordingLost(old, now *take.Take) string {
	if old == nil || !recorded(old) {
		return ""
	}
	if sameStart(old, now) && now.Ticks >= old.Ticks && startsWith(now.Inputs, old.Inputs) && startsWith(now.Edits, old.Edits) {
		return ""
	}
	return "holds recorded inputs or edits"
}

func startsWith[T take.Input | take.Edit](list, start []T) bool {
	return len(start) == 0 || len(list) >= len(start) && reflect.DeepEqual(list[:len(start)], start)
}
