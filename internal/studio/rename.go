//go:build !release

package studio

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/retake-engine/retake/internal/ebb/batch"
)

type renameRequest struct {
	Name string `json:"name"`
	// To is as it was typed, with no folder or ending.
	To string `json:"to"`
}

// item is something in the library: a match, a channel, a batch, or a video with the files beside it.
type item struct {
	name, stem string
	endings    []string
	batch      *order
}

func (s *studio) item(given string) (it item, err error) {
	if it.name, _, err = s.folder.find(given); err != nil {
		return it, err
	}
	if job := s.jobs.now(); job.State == "running" && (it.name == job.Target || path.Dir(it.name) == job.Target) {
		return it, errBusy
	}
	it.stem = stemOf(it.name)
	if o, err := s.readOrder(it.name); err == nil && it.name != "." {
		it.stem, it.endings, it.batch = it.name, []string{""}, &o
	} else if v, found := s.videoAt(it.name); found {
		for _, name := range slices.DeleteFunc([]string{v.Video, v.Take, v.Thumbnail, v.Description}, func(name string) bool { return name == "" }) {
			it.endings = append(it.endings, path.Ext(name))
		}
	} else if isTOML(it.name) {
		it.endings = []string{path.Ext(it.name)}
	} else {
		return it, fmt.Errorf("%s is not in the library", it.name)
	}
	return it, nil
}

// move gives an item a free name that starts with a stem. Its batch, if it has one, will not make it again.
func (s *studio) move(it item, stem string) (name string, err error) {
	dir, base := path.Split(it.name)
	_, listed := s.finishedIn(dir)[base]
	if name, err = s.folder.claim(stem, it.endings[0], it.endings[1:]...); err != nil {
		return "", err
	}
	if it.batch != nil { // Windows puts no folder in another's place
		err = s.folder.root.Remove(name)
	}
	for i := 0; i < len(it.endings) && err == nil; i++ {
		err = s.folder.root.Rename(it.stem+it.endings[i], strings.TrimSuffix(name, it.endings[0])+it.endings[i])
	}
	if err != nil {
		s.folder.unclaim(name)
	} else if listed {
		err = s.folder.write(dir+batch.DropMark(base), "")
	}
	return name, err
}

// follow has the matches that used a channel use another, or none.
func (s *studio) follow(matches []document, channel string) (err error) {
	for _, m := range matches {
		if bad := m.apply(options{"channel": channel}.keys(path.Dir(m.Name), "channel")...); bad != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", m.Name, bad))
		} else {
			err = errors.Join(err, s.folder.write(m.Name, m.Text))
		}
	}
	return err
}

func (s *studio) channelUsers(it item) []document {
	if !isTOML(it.name) {
		return nil
	}
	return slices.DeleteFunc(s.matchesNaming(it.name), func(m document) bool { return slices.Contains(m.collections(), it.name) })
}

// discard moves something to the trash folder.
func (s *studio) discard(_ context.Context, r ref) (nothing, error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	it, err := s.item(r.Name)
	if err != nil {
		return nothing{}, err
	}
	users := s.channelUsers(it)
	if _, err := s.move(it, path.Join(trashFolder, it.stem)); err != nil {
		return nothing{}, err
	}
	return nothing{}, s.follow(users, "")
}

// rename returns the new name.
func (s *studio) rename(_ context.Context, r renameRequest) (string, error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	it, err := s.item(r.Name)
	if err != nil {
		return "", err
	}
	stem := path.Join(path.Dir(it.name), slug(strings.TrimSuffix(strings.TrimSpace(r.To), it.endings[0])))
	switch {
	case strings.TrimSpace(r.To) == "":
		return "", errors.New("give it a name")
	case stem == it.stem:
		return it.name, nil
	case stem == trashFolder || stem+it.endings[0] == collectionName || slices.ContainsFunc(it.endings, func(ending string) bool { return s.folder.has(stem + ending) }):
		return "", fmt.Errorf("the name %s is taken", path.Base(stem))
	}
	users := s.channelUsers(it)
	name, err := s.move(it, stem)
	if err != nil {
		return "", err
	} else if it.batch == nil {
		return name, s.follow(users, name)
	}
	it.batch.options = it.batch.options.mapPaths(func(own string) string {
		if rest, inside := strings.CutPrefix(own, it.name+"/"); inside {
			return name + "/" + rest
		}
		return own
	})
	return name, s.writeOrder(name, *it.batch)
}
