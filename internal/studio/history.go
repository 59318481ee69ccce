//go:build !release

package studio

import (
	"reflect"
	"slices"
	"sync"

	"github.com/retake-engine/retake/internal/studio/tomledit"
)

// keptVersions is how many revisions old a page can be, and still have its edit stored.
const keptVersions = 256

// numberedTables are those that an edit can name.
var numberedTables = []string{"fighter", "weapon"}

// history is what the studio has seen of its files. It lets an edit that was made on an older revision find its fighter.
type history struct {
	mu     sync.Mutex
	lastID int
	// latest has each file as it was when it last could be parsed.
	latest   map[string]document
	versions []*matchFiles
}

func (h *history) newID() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.lastID++
	return h.lastID
}

// keep records a file whose tables have their ids.
func (h *history) keep(d document) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.latest[d.Name] = d
}

// identify gives each table the id that it had before, as far as its keys tell.
func (h *history) identify(d *document) {
	h.mu.Lock()
	defer h.mu.Unlock()
	old := h.latest[d.Name]
	if d.Values == nil || old.IDs != nil && old.Text == d.Text {
		d.IDs = old.IDs
		return
	}
	d.IDs = map[string][]int{}
	for _, name := range numberedTables {
		for _, was := range pair(old.Values.List(name), d.Values.List(name)) {
			if was < 0 {
				h.lastID++
				d.IDs[name] = append(d.IDs[name], h.lastID)
			} else {
				d.IDs[name] = append(d.IDs[name], old.IDs[name][was])
			}
		}
	}
	h.latest[d.Name] = *d
}

// pair returns, for each new table, the number of the old one that it is, or -1. The most alike are paired first.
func pair(old, now []tomledit.Table) []int {
	type match struct{ was, is, alike int }
	var matches []match
	was := slices.Repeat([]int{-1}, len(now))
	for i := range now {
		for j := range old {
			// One that is changed in place may have little left of what it was.
			if alike := likeness(old[j], now[i]); alike > 50 || i == j && len(old) == len(now) {
				matches = append(matches, match{j, i, alike*len(now) - max(i-j, j-i)})
			}
		}
	}
	slices.SortStableFunc(matches, func(a, b match) int { return b.alike - a.alike })
	taken := make([]bool, len(old))
	for _, m := range matches {
		if was[m.is] < 0 && !taken[m.was] {
			was[m.is], taken[m.was] = m.was, true
		}
	}
	return was
}

// likeness is the percent of their keys that two tables share, and 100 more for one name.
func likeness(a, b tomledit.Table) (alike int) {
	for key, value := range a {
		if reflect.DeepEqual(value, b[key]) {
			alike += 200
		}
	}
	if alike /= max(len(a)+len(b), 1); a["name"] != nil && a.Text("name") == b.Text("name") {
		alike += 100
	}
	return alike
}

func (h *history) saw(p *matchFiles) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.versions = append(slices.DeleteFunc(h.versions, func(old *matchFiles) bool { return old.Revision == p.Revision }), p)
	h.versions = h.versions[max(len(h.versions)-keptVersions, 0):]
}

// version returns the files as a page saw them, or nil if that is too long ago.
func (h *history) version(r ref) *matchFiles {
	h.mu.Lock()
	defer h.mu.Unlock()
	if i := slices.IndexFunc(h.versions, func(p *matchFiles) bool { return p.Revision == r.Revision && p.Match.Name == r.Name }); i >= 0 {
		return h.versions[i]
	}
	return nil
}
