package sprtool

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/retake-engine/retake/internal/base/fault"
	"github.com/retake-engine/retake/internal/format/spr"
	"github.com/retake-engine/retake/internal/verb/command"
)

type summary struct {
	Sets     []setSummary  `json:"sets"`
	Pages    []pageSummary `json:"pages"`
	Palettes []int         `json:"palettes"`
	Map      string        `json:"map,omitempty"`
	Advice   string        `json:"advice"`
}

type setSummary struct {
	Name  string `json:"name"`
	Tiles int    `json:"tiles"`
	Used  int    `json:"used"`
}

type pageSummary struct {
	Set         string `json:"set"`
	Size        string `json:"size"`
	Blocks      int    `json:"blocks"`
	FirstTile   int    `json:"first_tile"`
	LastTile    int    `json:"last_tile"`
	Unreachable []int  `json:"unreachable"`
}

func (j *job) info() error {
	f, err := read(j.input)
	if err != nil {
		return err
	}
	f.Pages = f.AllPages(spr.Blocks)
	s := summarize(f)
	if j.json {
		err = command.PrintJSON(j.out, s)
	} else {
		err = s.print(j)
	}
	if err != nil {
		return err
	}
	return j.warnOfReach(j.input, f)
}

func summarize(f *spr.File) summary {
	s := summary{Pages: []pageSummary{}, Palettes: []int{}, Advice: advise(f)}
	for set, name := range spr.SetNames() {
		used := slices.DeleteFunc(spr.UsedTiles(f.Pages, set, len(f.Tiles[set])), func(used bool) bool { return !used })
		s.Sets = append(s.Sets, setSummary{name, len(f.Tiles[set]), len(used)})
	}
	for _, p := range f.Pages {
		page := pageSummary{Set: spr.SetNames()[p.Set], Size: sizeText(p), Blocks: len(p.Blocks), Unreachable: p.Unreachables()}
		if firsts := slices.DeleteFunc(slices.Clone(p.Blocks), func(first int) bool { return first == spr.NoBlock }); len(firsts) > 0 {
			page.FirstTile, page.LastTile = slices.Min(firsts), slices.Max(firsts)+p.BlockTiles()-1
		}
		s.Pages = append(s.Pages, page)
	}
	for slot, colors := range f.Palettes {
		if len(colors) > 0 {
			s.Palettes = append(s.Palettes, slot)
		}
	}
	if m := f.Map; m != nil {
		s.Map = fmt.Sprintf("%dx%d cells, planes: %d", m.Width, m.Height, len(m.Planes))
	}
	return s
}

func sizeText(p spr.Page) string { return fmt.Sprintf("%dx%d", p.Size().X, p.Size().Y) }

func (s summary) print(j *job) error {
	table := tabwriter.NewWriter(j.out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "set\ttiles\tused")
	for _, set := range s.Sets {
		fmt.Fprintf(table, "%s\t%d\t%d\n", set.Name, set.Tiles, set.Used)
	}
	if len(s.Pages) > 0 {
		fmt.Fprintln(table, "\npage\tset\tsize\tblocks\ttiles")
	}
	for i, p := range s.Pages {
		fmt.Fprintf(table, "%d\t%s\t%s\t%d\t%d-%d\n", i, p.Set, p.Size, p.Blocks, p.FirstTile, p.LastTile)
	}
	fmt.Fprintln(table)
	if len(s.Palettes) > 0 {
		fmt.Fprintln(table, "palettes:", strings.Trim(fmt.Sprint(s.Palettes), "[]"))
	}
	if s.Map != "" {
		fmt.Fprintln(table, "map:", s.Map)
	}
	fmt.Fprintln(table, s.Advice)
	return table.Flush()
}

func fits(f *spr.File) bool {
	return !slices.ContainsFunc(f.Pages, func(p spr.Page) bool { return len(p.Unreachables()) > 0 })
}

// advise finds the smallest change that brings every block within reach, by trying each on a copy.
func advise(f *spr.File) string {
	if len(f.Pages) == 0 {
		return "the file has no pages"
	} else if fits(f) {
		return "every block is within the first 1024 tiles, so no page needs to move"
	}
	trial := func(change func(*spr.Editor)) bool {
		e := &spr.Editor{File: &spr.File{Pages: slices.Clone(f.Pages)}}
		for set := range f.Tiles {
			e.Tiles[set] = slices.Clone(f.Tiles[set])
		}
		for i := range e.Pages {
			e.Pages[i].Blocks = slices.Clone(e.Pages[i].Blocks)
		}
		change(e)
		return fits(e.File)
	}
	weight := func(page int) int { return len(f.Pages[page].Blocks) * f.Pages[page].BlockTiles() }
	var crowded []int // the pages of the sets that overflow, lightest first
	for page, p := range f.Pages {
		if slices.ContainsFunc(f.Pages, func(q spr.Page) bool { return q.Set == p.Set && len(q.Unreachables()) > 0 }) {
			crowded = append(crowded, page)
		}
	}
	slices.SortStableFunc(crowded, func(a, b int) int { return weight(a) - weight(b) })
	advice := fmt.Sprintf("no one page is enough; move page %d, the largest, to the draft set first", crowded[len(crowded)-1])
	if len(crowded) == 1 {
		advice = fmt.Sprintf("page %d is too large by itself; move it to the draft set, or pack it as several files", crowded[0])
	} else if i := slices.IndexFunc(crowded, func(page int) bool { return trial(func(e *spr.Editor) { e.Move(page, spr.Draft) }) }); i >= 0 {
		advice = fmt.Sprintf("move page %d to make room: spr move FILE --page %[1]d --to draft", crowded[i])
	}
	if trial((*spr.Editor).Compact) {
		advice += "\nor drop the unused and repeated tiles, which is enough: spr compact FILE"
	}
	return advice
}

// warnOfReach prints a warning for each page that the DS cannot show, and then fails the check.
func (j *job) warnOfReach(name string, f *spr.File) error {
	const mostListed = 8
	count := 0
	for number, p := range f.Pages {
		blocks := p.Unreachables()
		var ranges []string
		for _, block := range blocks[:min(len(blocks), mostListed)] {
			ranges = append(ranges, fmt.Sprintf("block %d (tiles %d-%d)", block, p.Blocks[block], p.Blocks[block]+p.BlockTiles()-1))
		}
		if len(blocks) > mostListed {
			ranges = append(ranges, fmt.Sprint("and ", len(blocks)-mostListed, " more"))
		}
		if count += len(blocks); len(blocks) > 0 {
			fmt.Fprintf(j.notes, "warning: page %d reaches past tile 1023: %s\n", number, strings.Join(ranges, ", "))
		}
	}
	if count > 0 {
		return fault.Differs("%s: the DS addresses only 1024 tiles, so it would show rubbish for %d of the blocks", name, count)
	}
	return nil
}
