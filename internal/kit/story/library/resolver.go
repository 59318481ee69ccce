package library

import (
	"fmt"
	"slices"

	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/format/sys4"
	"github.com/retake-engine/retake/internal/kit/story/vm"
)

const maxUnresolved = 10_000

// Resolver is one run's view of a library. For an id that the map lacks, its
// methods return nil and no error, and it reports the id once.
type Resolver struct {
	library    *Library
	note       func(string)
	unresolved []vm.ID // sorted
}

// Resolver starts a run's view.
func (l *Library) Resolver(note func(message string)) *Resolver {
	return &Resolver{library: l, note: note}
}

// Unresolved returns the ids that the map lacked, in rising order.
func (r *Resolver) Unresolved() []string {
	ids := make([]string, len(r.unresolved))
	for i, id := range r.unresolved {
		ids[i] = id.String()
	}
	return ids
}

// Name returns an id's file as the map spells it, or "".
func (r *Resolver) Name(id vm.ID) string { return r.library.names[id] }

// Track returns the id of a piece of music: the map's "bgm" one of that number, if it has one.
func (r *Resolver) Track(id vm.ID) vm.ID {
	if r.Name(id|vm.Track) != "" {
		return id | vm.Track
	}
	return id
}

// Resolve returns an id's file, which has no name if the map lacks the id.
func (r *Resolver) Resolve(id vm.ID) (File, error) {
	if name := r.Name(id); name != "" {
		return r.library.resources.Beside(name), nil
	}
	if i, known := slices.BinarySearch(r.unresolved, id); !known {
		if len(r.unresolved) == maxUnresolved {
			return File{}, fmt.Errorf("more than %d ids are not in %s", maxUnresolved, r.library.resources.Name)
		}
		r.unresolved = slices.Insert(r.unresolved, i, id)
		r.note(fmt.Sprintf("id %v is not in %s, so it is left out", id, r.library.resources.Name))
	}
	return File{}, nil
}

// Script loads a called script.
func (r *Resolver) Script(id vm.ID) (*sys4.Script, error) {
	f, err := r.Resolve(id)
	if f.Name == "" {
		return nil, err
	}
	return r.library.scripts.get(f.Name, func() (*sys4.Script, int, error) {
		script, err := readScript(f, r.library.Profile.Table)
		return script, 0, err
	})
}

// Sound loads music or a voice. It is never forgotten, because the player knows
// that music is already playing by its pointer.
func (r *Resolver) Sound(id vm.ID) (*audio.Sound, error) {
	f, err := r.Resolve(id)
	if f.Name == "" {
		return nil, err
	}
	return r.library.sounds.get(f.Name, func() (*audio.Sound, int, error) {
		sound, err := audio.Load(f.FS, f.Name)
		return sound, 0, err
	})
}

// Texture loads a picture, and clears its pixels of the key's colour unless the key is negative.
func (r *Resolver) Texture(id vm.ID, key int) (*gfx.Sprite, error) {
	f, err := r.Resolve(id)
	if f.Name == "" {
		return nil, err
	}
	return r.library.textures.get(keyed{f.Name, max(key, -1)}, func() (*gfx.Sprite, int, error) {
		sprite, err := readTexture(f, key)
		if err != nil {
			return nil, 0, err
		}
		return sprite, 4 * sprite.Size().X * sprite.Size().Y, nil
	})
}
