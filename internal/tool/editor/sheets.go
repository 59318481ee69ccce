package editor

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/format/gobscript"
	"github.com/retake-engine/retake/internal/format/spr"
)

// maxBlocks is how many blocks of a page an animation can name.
const maxBlocks = 256

// openNative reads a .spr or .map file, and returns what puts it among the changes.
func (j *job) openNative(name string) (f *spr.File, keep func() error, err error) {
	if !j.exists(name) {
		return nil, nil, fmt.Errorf("%.80s is not in the folder that is open; run retake edit on a folder that holds it too", name)
	}
	original := j.read(name)
	if f, err = spr.Decode(original); err != nil {
		return nil, nil, fmt.Errorf("%s: %w", name, err)
	}
	return f, func() (err error) {
		if j.changes[name], err = f.Rewrite(original); err == nil {
			_, err = spr.Decode(j.changes[name]) // it may have passed a limit
		}
		return err
	}, nil
}

// onSheet makes an operation of a change to a .spr file. The maps that show its tiles follow their numbers.
func onSheet(change func(*job, *spr.Editor) error) func(*job) error {
	return func(j *job) error {
		f, keep, err := j.openNative(j.File)
		if err != nil {
			return err
		}
		e, keeps, listed := &spr.Editor{File: f}, []func() error{keep}, len(f.Pages) > 0
		f.Pages = j.pagesOf(j.File, f)
		for _, name := range j.mapsOf(j.File) {
			holder := f
			if name != j.File {
				if holder, keep, err = j.openNative(name); err != nil {
					return err
				}
				keeps = append(keeps, keep)
			}
			if holder.Map != nil {
				e.Maps = append(e.Maps, holder.Map)
			}
		}
		if err := change(j, e); err != nil {
			return err
		}
		if !listed && slices.EqualFunc(f.Pages, j.pagesOf(j.File, &spr.File{Tiles: f.Tiles}), samePage) {
			f.Pages = nil // they go without saying, as before
		}
		for i := 0; err == nil && i < len(keeps) && (i == 0 || e.Shifted || j.Do == "compact"); i++ {
			err = keeps[i]()
		}
		return err
	}
}

func samePage(a, b spr.Page) bool {
	return a.Set == b.Set && a.Size() == b.Size() && slices.Equal(a.Blocks, b.Blocks)
}

// mapsOf returns the native maps that are shown with a file's tiles.
func (f *folder) mapsOf(tiles string) (names []string) {
	for _, level := range f.levels() {
		if kindOf(level) == mapKind && f.tilesFor(level) == tiles {
			names = append(names, level)
		}
		var loaded [2]string
		for _, s := range f.statements(level) {
			if load, ok := s.(*gobscript.Tiles); ok {
				loaded[load.Background] = f.named(level, s)
			}
		}
		for _, s := range f.statements(level) {
			if show, ok := s.(*gobscript.Map); ok && cmp.Or(loaded[show.Background], loaded[0]) == tiles && kindOf(show.Path) != "" {
				names = append(names, f.named(level, s))
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (j *job) page(e *spr.Editor) (*spr.Page, error) {
	if err := within("page", j.Page, len(e.Pages)); err != nil {
		return nil, err
	}
	return &e.Pages[j.Page], nil
}

// blockPixels returns the page, if the change has one block's worth of pixels for it.
func (j *job) blockPixels(e *spr.Editor) (*spr.Page, error) {
	p, err := j.page(e)
	if err == nil && len(j.Data) != p.Size().X*p.Size().Y {
		err = errors.New("the page's blocks are of another size")
	}
	return p, err
}

func (j *job) paint(e *spr.Editor) error {
	p, err := j.blockPixels(e)
	if err == nil {
		err = within("block", j.Block, len(p.Blocks))
	}
	if err == nil {
		e.Paint(j.Page, j.Block, j.Data)
	}
	return err
}

func (j *job) addBlock(e *spr.Editor) error {
	p, err := j.blockPixels(e)
	if err != nil {
		return err
	} else if len(p.Blocks) >= maxBlocks && p.Set != spr.Blocks {
		return fmt.Errorf("an animation can name only %d blocks of a page; add a page", maxBlocks)
	}
	e.Pad(p.Set)
	e.AddBlock(p, j.Data)
	return nil
}

func (j *job) removeBlock(e *spr.Editor) error {
	p, err := j.page(e)
	if err == nil && len(p.Blocks) < 2 {
		err = errors.New("a page keeps at least one block")
	}
	if err == nil {
		e.Shorten(j.Page)
	}
	return err
}

// newPage returns an empty page of the size and set that the change gives.
func (j *job) newPage(e *spr.Editor) (spr.Page, error) {
	size := j.Size.Div(spr.TileSide)
	if !size.In(image.Rect(1, 1, spr.MaxBlockSide+1, spr.MaxBlockSide+1)) {
		return spr.Page{}, fmt.Errorf("a block's side must be from %d to %d pixels", spr.TileSide, spr.TileSide*spr.MaxBlockSide)
	} else if err := within("set", j.Set, spr.Sets); err != nil {
		return spr.Page{}, err
	}
	if e.Pad(j.Set); j.Set == spr.Blocks && len(e.Tiles[j.Set]) == 0 {
		e.Tiles[j.Set] = []spr.Tile{{}} // a map never draws tile 0
	}
	return spr.Page{Set: j.Set, Width: size.X, Height: size.Y}, nil
}

func (j *job) addPage(e *spr.Editor) error {
	p, err := j.newPage(e)
	if err == nil {
		e.AddBlock(&p, make([]uint8, p.Size().X*p.Size().Y))
		e.Pages = append(e.Pages, p)
	}
	return err
}

func (j *job) copyPage(e *spr.Editor) error {
	old, err := j.page(e)
	if err != nil {
		return err
	}
	p := spr.Page{Set: old.Set, Width: old.Width, Height: old.Height, Sheet: old.Sheet}
	e.Pad(p.Set)
	for block := range old.Blocks {
		e.AddBlock(&p, e.Block(*old, block))
	}
	e.Pages = append(e.Pages, p)
	return nil
}

func (j *job) movePage(e *spr.Editor) error {
	p, err := j.page(e)
	if err = cmp.Or(err, within("set", j.Set, spr.Sets)); err == nil && p.Set != j.Set {
		e.Move(j.Page, j.Set)
	}
	return err
}

func (j *job) resizePage(e *spr.Editor) error {
	old, err := j.page(e)
	if err != nil || old.Size() == j.Size {
		return err
	}
	j.Set = old.Set
	p, err := j.newPage(e)
	if err == nil {
		e.Resize(j.Page, image.Pt(p.Width, p.Height))
	}
	return err
}

// removePage takes only the last, so that no other gets a new number.
func (j *job) removePage(e *spr.Editor) error {
	last := len(e.Pages) - 1
	if last < 1 {
		return errors.New("a file keeps at least one page")
	}
	e.Release(last)
	e.Pages = e.Pages[:last]
	return nil
}

func (j *job) compact(e *spr.Editor) error {
	e.Compact()
	return nil
}

func (j *job) importPicture(e *spr.Editor) error {
	p, err := j.newPage(e)
	if err != nil {
		return err
	}
	img, err := asset.Image(textAs(j.Name, string(j.Data)), j.Name)
	if err != nil {
		return err
	} else if img.Rect.Dx()*img.Rect.Dy() > spr.MaxTiles*len(spr.Tile{}) {
		return fmt.Errorf("%s would make more than the %d tiles that a set holds; split the picture", j.Name, spr.MaxTiles)
	}
	indexes, faint, err := e.Index(img)
	if err != nil {
		return fmt.Errorf("%s and %s together have %w", j.Name, j.File, err)
	} else if faint {
		j.Warning = "A .spr file has no partly clear pixels, so each became clear or opaque."
	}
	e.Cut(&p, indexes)
	e.Pages = append(e.Pages, p)
	return nil
}

func (j *job) setColor(e *spr.Editor) error {
	err := cmp.Or(within("palette", j.Palette, spr.Palettes), within("colour", j.Index, spr.PaletteColors))
	if err == nil {
		e.SetColor(j.Palette, j.Index, color.NRGBA{R: j.Color[0], G: j.Color[1], B: j.Color[2], A: 0xff})
	}
	return err
}

// replaceColor moves pixels from one index to another, in one page or, given -1, in all the file.
func (j *job) replaceColor(e *spr.Editor) error {
	if err := cmp.Or(within("colour", j.Index, spr.PaletteColors), within("colour", j.To, spr.PaletteColors)); err != nil {
		return err
	}
	replace := func(index *uint8) {
		if int(*index) == j.Index {
			*index = uint8(j.To)
		}
	}
	if j.Page < 0 {
		e.EachPixel(replace)
		return nil
	}
	p, err := j.page(e)
	for block := 0; err == nil && block < len(p.Blocks); block++ {
		if pix := e.Block(*p, block); p.Blocks[block] != spr.NoBlock && slices.Contains(pix, uint8(j.Index)) {
			for i := range pix {
				replace(&pix[i])
			}
			e.Paint(j.Page, block, pix)
		}
	}
	return err
}

// setCycle adds a cycle to each script that loads the file or, with no frames, takes it out.
func (j *job) setCycle() error {
	first, last := j.Palette*spr.PaletteColors+j.Index, j.Palette*spr.PaletteColors+j.To
	changed := false
	for _, sprites := range []bool{false, true} {
		scripts, word := readers[*gobscript.Tiles](j.folder, j.File), "cycle"
		if sprites {
			scripts, word = readers[*gobscript.Sprites](j.folder, j.File), "spr.cycle"
		}
		for _, name := range scripts {
			script, err := j.script(name)
			if err != nil {
				return err
			}
			changed = script.Replace("", func(s gobscript.Statement) bool {
				c, ok := s.(*gobscript.Cycle)
				return ok && c.Sprites == sprites && len(c.Indexes) > 0 && c.Indexes[0] == first
			}) || changed || j.Frames > 0
			if j.Frames > 0 {
				script.Add(fmt.Sprintf("%s %d..%d every %d", word, first, last, j.Frames), func(s gobscript.Statement) bool {
					return is[*gobscript.Sprites](s) == sprites && j.named(name, s) == j.File
				})
			}
		}
	}
	switch {
	case changed:
		return nil
	case j.Frames > 0:
		return fmt.Errorf("a cycle is a line of a script, and none loads %s yet", j.File)
	}
	return errors.New("that cycle names its colours by value; take it out under Behaviour")
}

func (j *job) newSheet() (err error) {
	if j.Made, err = j.newName(".spr"); err != nil {
		return err
	}
	e := &spr.Editor{File: starterSheet()}
	if err = j.addPage(e); err == nil {
		j.changes[j.Made], err = e.Encode()
	}
	return err
}
