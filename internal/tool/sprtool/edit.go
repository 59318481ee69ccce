package sprtool

import (
	"cmp"
	"errors"
	"fmt"
	"image"

	"github.com/retake-engine/retake/internal/format/spr"
)

// editing makes an action of a change to a file.
func editing(change func(*job, *spr.Editor) error) func(*job) error {
	return func(j *job) error {
		f, err := read(j.input)
		if err != nil {
			return err
		}
		f.Pages = f.AllPages(spr.Blocks)
		e, before := &spr.Editor{File: f}, tileCount(f)
		target, err := j.target(j.input, j.output, "-o")
		if err != nil {
			return err
		}
		mapFile, mapTarget, err := j.openMap()
		if err != nil {
			return err
		}
		for _, holder := range []*spr.File{f, mapFile} {
			if holder != nil && holder.Map != nil {
				e.Maps = append(e.Maps, holder.Map)
			}
		}
		if err := change(j, e); err != nil {
			return err
		}
		if err := write(target, f); err != nil {
			return err
		}
		fmt.Fprintf(j.out, "%s: %d tiles, from %d\n", target, tileCount(f), before)
		if mapFile != nil {
			return write(mapTarget, mapFile)
		} else if e.Shifted {
			fmt.Fprintln(j.notes, "note: tiles in the set of blocks have new numbers; if a .map uses them, name it with --map")
		}
		return nil
	}
}

func (j *job) openMap() (f *spr.File, target string, err error) {
	if j.mapIn == "" && j.mapOut != "" {
		return nil, "", errors.New("--map-out needs --map")
	} else if j.mapIn == "" {
		return nil, "", nil
	}
	if target, err = j.target(j.mapIn, j.mapOut, "--map-out"); err != nil {
		return nil, "", err
	}
	if f, err = read(j.mapIn); err == nil && f.Map == nil {
		err = fmt.Errorf("--map: %s holds no map", j.mapIn)
	}
	return f, target, err
}

func tileCount(f *spr.File) (count int) {
	for _, tiles := range f.Tiles {
		count += len(tiles)
	}
	return count
}

func (j *job) compact(e *spr.Editor) error {
	_, err := j.chosen(e.Pages)
	e.Compact()
	return err
}

func (j *job) move(e *spr.Editor) error {
	if cmp.Or(j.to, j.set) == "" || j.page == everyPage && len(e.Pages) > 1 {
		return errors.New("say which page goes where, as in --page 3 --to draft")
	}
	set, err := parseSet(cmp.Or(j.to, j.set))
	if err != nil {
		return fmt.Errorf("--to: %w", err)
	}
	pages, err := j.chosen(e.Pages)
	if err == nil && e.Pages[pages[0]].Set != set {
		e.Move(pages[0], set)
	}
	return err
}

func (j *job) resize(e *spr.Editor) error {
	pages, err := j.chosen(e.Pages)
	if err != nil {
		return err
	}
	for _, page := range pages {
		p := e.Pages[page]
		to := cmp.Or(j.to, j.size, map[string]string{"16x16": "32", "32x32": "16"}[sizeText(p)])
		if to == "" {
			return fmt.Errorf("page %d is %s; give the new size with --to", page, sizeText(p))
		}
		size, err := parseSize(to)
		if err != nil {
			return fmt.Errorf("--to: %w", err)
		}
		if size != image.Pt(p.Width, p.Height) {
			e.Resize(page, size)
		}
	}
	return nil
}
