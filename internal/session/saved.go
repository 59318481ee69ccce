package session

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path/filepath"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/base/atomicfile"
	"github.com/retake-engine/retake/internal/engine/take"
)

// HasOwnSaves reports whether runs start from the user's saved data: a person is playing, and not from a take.
func (s *Session) HasOwnSaves() bool { return s.config.Playing && s.config.Take == "" }

// savedPath returns the game's file in the user's own folder.
func (s *Session) savedPath() (string, error) {
	dir, err := os.UserConfigDir()
	return filepath.Join(dir, "retake", url.QueryEscape(s.spec.Name)+".saved.json"), err
}

// ReadSaved returns the user's saved data. It goes round the session's Files, so saving causes no reload.
func (s *Session) ReadSaved() (take.Saved, error) {
	path, err := s.savedPath()
	if err != nil {
		return nil, nil //nolint:nilerr // with no folder nothing was saved, and WriteSaved says why
	}
	text, err := asset.Text(NewFiles(), filepath.ToSlash(path))
	if _, missing := os.Stat(path); missing != nil && !errors.Is(missing, fs.ErrPermission) {
		return nil, nil
	}
	var saved take.Saved
	if err == nil {
		if err = json.Unmarshal([]byte(text), &saved); err != nil {
			err = fmt.Errorf("%s: %w", path, err)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the saved data: %w; mend the file, or move it away to start afresh", err)
	}
	return saved, nil
}

// WriteSaved puts some values in the user's saved data, and keeps the others, which another window may have written.
func (s *Session) WriteSaved(changed take.Saved) error {
	path, err := s.savedPath()
	if err != nil {
		return fmt.Errorf("there is no folder for saved data: %w", err)
	}
	old, err := s.ReadSaved()
	if err != nil {
		return err
	}
	all := take.Saved{}
	maps.Copy(all, old)
	maps.Copy(all, changed)
	data, err := json.Marshal(all)
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o700)
	}
	if err != nil {
		return atomicfile.Explain(path, err)
	}
	file, err := atomicfile.Create(path)
	if err != nil {
		return err
	}
	defer file.Discard()
	if _, err = file.Write(append(data, '\n')); err == nil {
		err = file.Sync() // or a power cut could leave the new name on an empty file
	}
	if err != nil {
		return atomicfile.Explain(path, err)
	}
	return file.Commit()
}
