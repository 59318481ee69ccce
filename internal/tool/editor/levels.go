package editor

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"path"
	"slices"
	"strings"

	"github.com/retake-engine/retake/internal/format/gobscript"
	"github.com/retake-engine/retake/internal/format/spr"
	"github.com/retake-engine/retake/internal/kit/gob/platformer"
)

// maxMapSide and maxMapCells bound a map that is resized.
const maxMapSide, maxMapCells = 8192, 1 << 21

func onMap(change func(*job, *spr.Map) error) func(*job) error {
	return func(j *job) error {
		f, keep, err := j.openNative(j.File)
		if err != nil {
			return err
		} else if f.Map == nil {
			return fmt.Errorf("%s holds no map", j.File)
		}
		if err := change(j, f.Map); err != nil {
			return err
		}
		return keep()
	}
}

func (j *job) paintCells(m *spr.Map) error {
	r := j.Rect
	if err := within("plane", j.Plane, len(m.Planes)); err != nil {
		return err
	} else if r.Empty() || !r.In(image.Rect(0, 0, m.Width, m.Height)) || len(j.Data) != 2*r.Dx()*r.Dy() {
		return errors.New("those cells are outside the map")
	}
	for i := range r.Dx() * r.Dy() {
		m.Planes[j.Plane][(r.Min.Y+i/r.Dx())*m.Width+r.Min.X+i%r.Dx()] = spr.Cell(binary.LittleEndian.Uint16(j.Data[2*i:]))
	}
	return nil
}

// resizeMap keeps the cells in a rectangle, which may reach outside the map. The gobs stay on their ground.
func (j *job) resizeMap() error {
	r := j.Rect
	if !r.Size().In(image.Rect(1, 1, maxMapSide+1, maxMapSide+1)) || r.Dx()*r.Dy() > maxMapCells {
		return fmt.Errorf("a map's sides must be from 1 to %d cells, with at most %d in all", maxMapSide, maxMapCells)
	}
	err := onMap(func(_ *job, m *spr.Map) error {
		kept := r.Intersect(image.Rect(0, 0, m.Width, m.Height))
		for i, old := range m.Planes {
			m.Planes[i] = make([]spr.Cell, r.Dx()*r.Dy())
			for y := kept.Min.Y; y < kept.Max.Y; y++ {
				copy(m.Planes[i][(y-r.Min.Y)*r.Dx()+kept.Min.X-r.Min.X:], old[y*m.Width:][kept.Min.X:kept.Max.X])
			}
		}
		m.Width, m.Height = r.Dx(), r.Dy()
		return nil
	})(j)
	for _, name := range readers[*gobscript.Map](j.folder, j.File) {
		script, openErr := j.script(name)
		if err = cmp.Or(err, openErr); err == nil && r.Min != (image.Point{}) {
			script.Shift(r.Min.Mul(-spr.TileSide))
		}
	}
	return err
}

// levelScript opens the script of the level.
func (j *job) levelScript() (gobscript.Editor, error) {
	if kindOf(j.current) == mapKind {
		return gobscript.Editor{}, fmt.Errorf("no level shows %s yet; make one from it with New level", j.current)
	}
	return j.script(j.current)
}

func (j *job) place() error {
	if _, err := j.levelScript(); err != nil {
		return err
	}
	return j.level.Place(j.openText, j.Gob)
}

func (j *job) remove() error { return j.level.Remove(j.openText, j.Gob.Number) }

// setOnly puts text in place of the level's statements that pass a test, or else after its scenery.
func (j *job) setOnly(text string, test func(gobscript.Statement) bool) error {
	script, err := j.levelScript()
	if err == nil && !script.Replace(text, test) && text != "" {
		script.Add(text, is[*gobscript.Map])
	}
	return err
}

func (j *job) setNext() error {
	if j.File == "" {
		return j.setOnly("", is[*gobscript.Next])
	}
	return j.setOnly(fmt.Sprintf(`next "%s"`, relative(j.current, j.File)), is[*gobscript.Next])
}

func (j *job) setBackdrop() error {
	return j.setOnly(fmt.Sprintf("color 0 %x", j.Color), func(s gobscript.Statement) bool {
		c, ok := s.(*gobscript.Color)
		return ok && !c.Sprites && c.Index == 0
	})
}

// newLevel gives a map that has no script one, or else starts an empty level with the hero and the behaviours of the current one.
func (j *job) newLevel() (err error) {
	if j.Made, err = j.newName(".cmd"); err != nil {
		return err
	}
	if kindOf(j.current) == mapKind {
		j.changes[j.Made] = []byte(j.showMap(j.current) + "\nend\n")
		return nil
	}
	mapName, err := j.newName(".map")
	if err != nil {
		return err
	}
	tiles, ground, err := j.scenery()
	if err != nil {
		return err
	}
	if j.changes[mapName], err = (&spr.File{Map: ground}).Encode(); err != nil {
		return err
	}
	text := scenery(mapName, tiles, true)
	if j.level != nil && j.problem == nil {
		script, err := j.script(j.current)
		if err != nil {
			return err
		}
		text += fmt.Sprintf("color 0 %x\n\n%s\n%s", j.outline.Backdrop, script.Copy(goesOnToNextLevel), j.heroOn(ground))
	}
	j.changes[j.Made] = []byte(text + "\nend\n")
	return nil
}

func goesOnToNextLevel(s gobscript.Statement) bool {
	return platformer.BelongsInBehaviour(s) && !is[*gobscript.Print](s) || is[*gobscript.Input](s) || is[*gobscript.Import](s) || is[*gobscript.Screen](s)
}

// scenery returns the tiles for a new level, and a map with only a floor. They are the current level's, or else the starter's.
func (j *job) scenery() (tiles string, m *spr.Map, err error) {
	const floorRows = 4
	model, plane := starterMap(), 0
	if o := j.outline; o != nil && o.Tiled == "" && len(o.Planes) > 0 && o.Planes[len(o.Planes)-1].Bank >= 0 {
		front := o.Planes[len(o.Planes)-1]
		f, err := spr.Read(j.view(nil), front.File)
		if err != nil {
			return "", nil, err
		}
		tiles, model, plane = o.Banks[front.Bank].File, f.Map, front.Plane
	} else {
		j.Name = strings.TrimSuffix(path.Base(j.Made), ".cmd") + "-tiles"
		if tiles, err = j.newName(".spr"); err == nil {
			j.changes[tiles], err = starterTiles().Encode()
		}
	}
	// The floor repeats the lowest cells of the model's first two columns.
	m = &spr.Map{Width: starterWidth, Height: starterHeight, Planes: make([][]spr.Cell, 2)}
	m.Planes[0], m.Planes[1] = make([]spr.Cell, m.Width*m.Height), make([]spr.Cell, m.Width*m.Height)
	for i := range min(floorRows, model.Height) * m.Width {
		x, up := i%m.Width, 1+i/m.Width
		m.Planes[0][(m.Height-up)*m.Width+x] = model.Planes[plane][(model.Height-up)*model.Width+x%min(2, model.Width)]
	}
	return tiles, m, err
}

// heroOn returns the line that stands the current level's hero, if it has one, near the left end of a new map.
func (j *job) heroOn(m *spr.Map) string {
	const left = 24 // pixels
	i := slices.IndexFunc(j.outline.Gobs, func(g platformer.GobOutline) bool { return g.Hero })
	if i < 0 {
		return ""
	}
	hero := j.outline.Gobs[i]
	script := j.outline.Scripts[hero.Script]
	anim := slices.IndexFunc(script.Anims, func(a platformer.AnimOutline) bool { return a.Number == script.States[hero.Own].Anim })
	floor := max(slices.IndexFunc(m.Planes[0], func(c spr.Cell) bool { return c.Type() != 0 }), 0) / m.Width * spr.TileSide
	return fmt.Sprintf("gob0 :state%d (%d, %d) h\n", hero.State, left, max(floor-script.Anims[anim].Solid.Dy(), 0))
}
