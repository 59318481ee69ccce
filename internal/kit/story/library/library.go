// Package library finds and loads the files of a story scene: its script, its
// map of resources, and what the map names. Both hosts share it.
//
// It imports vm, the file formats, asset, gfx and audio.
package library

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/format/agf"
	"github.com/retake-engine/retake/internal/format/sys4"
	"github.com/retake-engine/retake/internal/format/sys4/asm"
	"github.com/retake-engine/retake/internal/kit/story/vm"
)

// File is a file and the system that it is in.
type File struct {
	FS   fs.FS
	Name string
}

// Beside returns the file of that name in f's folder.
func (f File) Beside(name string) File { return File{f.FS, asset.Resolve(f.Name, name)} }

// orBeside returns f or, if it has no name, the usual file beside the scene, and whether there is one to read.
func (f File) orBeside(scene File, usual string) (File, bool) {
	if f.Name != "" {
		return f, true
	}
	f = scene.Beside(usual)
	_, err := fs.Stat(f.FS, f.Name)
	return f, !errors.Is(err, fs.ErrNotExist)
}

// Config names a scene's files. Resources and Opcodes default to resources.json
// and opcodes.json beside the scene, which need not exist.
type Config struct {
	Scene, Resources, Opcodes File
}

// Library is a loaded scene. It is safe for concurrent use.
type Library struct {
	Scene   *sys4.Script
	Profile *vm.Profile

	resources File
	names     map[vm.ID]string // as the map spells them
	scripts   cache[string, *sys4.Script]
	sounds    cache[string, *audio.Sound]
	textures  cache[keyed, *gfx.Sprite]
}

// Open reads the scene and its maps. It adds their opcodes to the profile, and keeps it.
func Open(c Config, profile *vm.Profile) (l *Library, err error) {
	l = &Library{Profile: profile}
	if l.Scene, err = OpenScript(c, profile); err != nil {
		return nil, err
	}
	if l.Scene.End() == 0 {
		return nil, fmt.Errorf("%s: the scene has no instructions", c.Scene.Name)
	}
	var exists bool
	if l.resources, exists = c.Resources.orBeside(c.Scene, "resources.json"); exists {
		l.names, err = readResources(l.resources)
	}
	return l, err
}

// OpenScript reads the scene alone, after adding its opcodes to the profile.
func OpenScript(c Config, profile *vm.Profile) (*sys4.Script, error) {
	if opcodes, exists := c.Opcodes.orBeside(c.Scene, "opcodes.json"); exists {
		if err := readOpcodes(opcodes, profile); err != nil {
			return nil, err
		}
	}
	return readScript(c.Scene, profile.Table)
}

// readScript takes a file for assembly text unless its content or its name says otherwise.
func readScript(f File, table *sys4.Table) (*sys4.Script, error) {
	const longestText = 64 << 20
	data, err := asset.Bytes(f.FS, f.Name, longestText)
	if err != nil {
		return nil, err
	}
	if isBinary := strings.EqualFold(path.Ext(f.Name), ".bin") || bytes.HasPrefix(data, []byte("SYS4")); !isBinary {
		text, err := asset.Text(f.FS, f.Name)
		if err != nil {
			return nil, err
		}
		return asm.Assemble(f.Name, text, table)
	}
	script, err := sys4.Parse(data, table)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Name, err)
	}
	script.Name = f.Name
	return script, nil
}

// ReadPicture reads an AGF, PNG, BMP or JPEG file, whatever its name ends with.
func ReadPicture(f File) (*image.NRGBA, error) {
	img, otherErr := asset.Photo(f.FS, f.Name)
	if otherErr == nil {
		return img, nil
	}
	data, err := asset.Bytes(f.FS, f.Name, agf.MaxBytes)
	if err != nil || !agf.Is(data) && !strings.EqualFold(path.Ext(f.Name), ".agf") {
		return nil, otherErr
	}
	if img, err = agf.Decode(data); err != nil {
		return nil, fmt.Errorf("%s: %w", f.Name, err)
	}
	return img, nil
}

// keyed is a picture's file and its colour key.
type keyed struct {
	name string
	key  int
}

func readTexture(f File, key int) (*gfx.Sprite, error) {
	img, err := ReadPicture(f)
	if err != nil {
		return nil, err
	}
	for p := img.Pix; key >= 0 && len(p) > 0; p = p[4:] {
		if int(p[0])<<16|int(p[1])<<8|int(p[2]) == key&0xFFFFFF {
			p[3] = 0
		}
	}
	return gfx.NewSprite(img), nil
}
