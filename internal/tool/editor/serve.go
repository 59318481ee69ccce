package editor

import (
	"cmp"
	"embed"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/base/localweb"
	"github.com/retake-engine/retake/internal/format/gobscript"
	"github.com/retake-engine/retake/internal/format/spr"
	"github.com/retake-engine/retake/internal/kit/gob/platformer"
)

//go:embed page
var page embed.FS

const (
	maxRequestBytes = 96 << 20
	// scenerySide is that of the squares in which a Tiled map is sent, in pixels.
	scenerySide = 512
	// walkFrames is how much of a walk is worked out, before it starts again.
	walkFrames = 1200
)

// reply is the answer to a request. A refusal has status 200 too, since it is no fault of the page.
type reply struct {
	Error    string `json:"error,omitempty"`
	Revision int    `json:"revision"`
	outcome
	File *fileContents       `json:"file,omitempty"`
	Walk []platformer.Moment `json:"walk,omitempty"`
}

func (e *editor) handle(w http.ResponseWriter, r *http.Request, name string) {
	query := r.URL.Query()
	answer := func(fill func(*reply) error) {
		var out reply
		e.mu.Lock()
		defer e.mu.Unlock()
		if err := fill(&out); err != nil {
			out = reply{Error: err.Error()}
		}
		out.Revision = e.revision
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(out)
	}
	switch name {
	case "state":
		e.sendState(w, r, whole(query, "after"))
	case "change":
		var c change
		decoder := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxRequestBytes))
		decoder.DisallowUnknownFields()
		err := decoder.Decode(&c)
		answer(func(out *reply) error {
			if err == nil {
				out.outcome, err = e.carryOut(c)
			}
			return err
		})
	case "file":
		answer(func(out *reply) (err error) { out.File, err = e.contents(query.Get("name")); return err })
	case "walk":
		answer(func(out *reply) (err error) {
			if e.level != nil {
				out.Walk, err = e.level.Walk(whole(query, "script"), whole(query, "anim"), int16(whole(query, "speed")), query.Has("self"), walkFrames)
			}
			return err
		})
	case "picture":
		w.Header().Set("Content-Type", "image/png")
		_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, e.picture(query))
	default:
		if _, err := fs.Stat(page, "page/"+cmp.Or(name, "index.html")); err == nil {
			localweb.ServePage(w, r, page, name)
		} else {
			e.link.Handle(w, r, name)
		}
	}
}

func whole(query url.Values, key string) int {
	n, _ := strconv.Atoi(query.Get(key))
	return n
}

// picture draws art that the page has no pixels of: a cel from Aseprite, or a square of a Tiled map.
func (e *editor) picture(query url.Values) image.Image {
	e.mu.Lock()
	defer e.mu.Unlock()
	switch number := whole(query, "number"); {
	case e.level == nil:
	case !query.Has("number"):
		return e.level.Scenery(image.Rect(0, 0, scenerySide, scenerySide).Add(image.Pt(whole(query, "x"), whole(query, "y")).Mul(scenerySide)))
	case number >= 0 && number < len(e.outline.Pictures):
		return e.outline.Pictures[number].Still(whole(query, "palette") & (spr.Palettes - 1))
	}
	return image.NewNRGBA(image.Rect(0, 0, 1, 1)) // the page is about to hear that it is gone
}

// state is all that a page shows, but for the contents of files.
type state struct {
	Revision int                 `json:"revision"`
	First    string              `json:"first"`
	Files    []fileState         `json:"files"`
	Levels   []string            `json:"levels"`
	Current  string              `json:"current"`
	Outline  *platformer.Outline `json:"outline"`
	Mistakes []mistake           `json:"mistakes"`
	Undo     string              `json:"undo"`
	Redo     string              `json:"redo"`
	// Art is the revision at which a picture from the server may last have changed.
	Art int `json:"art"`
}

type fileState struct {
	Name     string `json:"name"`
	Kind     kind   `json:"kind"`
	Version  int    `json:"version"`
	Unsaved  bool   `json:"unsaved"`
	Conflict bool   `json:"conflict"`
	Gone     bool   `json:"gone"`
}

// mistake is one line of what retake check says.
type mistake struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Message string `json:"message"`
	Warning bool   `json:"warning"`
}

var placed = regexp.MustCompile(`(?s)^(.+?):(\d+):(\d+): (.*)`)

func (e *editor) mistake(text string, warning bool) mistake {
	m := mistake{Message: text, Warning: warning}
	if parts := placed.FindStringSubmatch(text); parts != nil {
		m.File, m.Message = e.name(parts[1]), parts[4]
		m.Line, _ = strconv.Atoi(parts[2])
		m.Column, _ = strconv.Atoi(parts[3])
	}
	return m
}

// sendState waits for a revision other than the one that the page has.
func (e *editor) sendState(w http.ResponseWriter, r *http.Request, after int) {
	e.mu.Lock()
	if changed := e.changed; e.revision == after {
		e.mu.Unlock()
		select {
		case <-changed:
		case <-r.Context().Done():
			return
		}
		e.mu.Lock()
	}
	if e.state == nil {
		e.state, _ = json.Marshal(e.describe()) // it has nothing that JSON lacks
	}
	data := e.state
	e.mu.Unlock()
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(data)
}

func (e *editor) describe() state {
	s := state{Revision: e.revision, First: e.first, Levels: e.levels(), Current: e.current, Outline: e.outline, Undo: nextOf(e.history.undo), Redo: nextOf(e.history.redo)}
	for _, name := range slices.Sorted(maps.Keys(e.files)) {
		file, k := e.files[name], kindOf(name)
		if k != "" && file.stamp != nil || file.draft != nil {
			s.Files = append(s.Files, fileState{name, k, file.version, file.draft != nil, file.conflict, !e.exists(name)})
		}
		if k != sheetKind && k != mapKind {
			s.Art = max(s.Art, file.version)
		}
	}
	if e.problem != nil {
		s.Mistakes = append(s.Mistakes, e.mistake(e.problem.Error(), false))
	} else if e.level != nil {
		for _, warning := range e.level.Warnings {
			s.Mistakes = append(s.Mistakes, e.mistake(warning, true))
		}
	}
	return s
}

// fileContents is a script's text, or all of a .spr or .map file.
type fileContents struct {
	Version int    `json:"version"`
	Text    string `json:"text"`
	// Colors is as in a platformer.BankOutline, and Lengths has how many each palette really holds.
	Colors  []byte            `json:"colors"`
	Lengths [spr.Palettes]int `json:"lengths"`
	Tiles   [spr.Sets][]byte  `json:"tiles"`
	Pages   []pageContents    `json:"pages"`
	Size    image.Point       `json:"size"`
	// Planes has two bytes for each cell, the lower first.
	Planes [][]byte `json:"planes"`
}

type pageContents struct {
	Set     int         `json:"set"`
	Size    image.Point `json:"size"`
	Columns int         `json:"columns"`
	Blocks  []int       `json:"blocks"`
}

func (e *editor) contents(name string) (_ *fileContents, err error) {
	if !e.exists(name) && !e.used[name] || kindOf(name) == "" {
		return nil, fmt.Errorf("there is no file %.80q", name)
	}
	out := &fileContents{}
	if file := e.files[name]; file != nil {
		out.Version = file.version
	}
	if kindOf(name) == scriptKind {
		out.Text, err = asset.Text(e.view(nil), name)
		return out, err
	}
	f, err := spr.Read(e.view(nil), name)
	if err != nil {
		return nil, err
	}
	for palette, colors := range f.Palettes {
		out.Lengths[palette] = len(colors)
		for index := range spr.PaletteColors {
			c := f.Color(0, index)
			if index < len(colors) {
				c = f.Color(palette, index)
			}
			out.Colors = append(out.Colors, c.R, c.G, c.B, c.A)
		}
	}
	for set, tiles := range f.Tiles {
		for _, tile := range tiles {
			out.Tiles[set] = append(out.Tiles[set], tile[:]...)
		}
	}
	for _, p := range e.pagesOf(name, f) {
		columns, _ := p.Layout()
		out.Pages = append(out.Pages, pageContents{p.Set, p.Size(), columns, p.Blocks})
	}
	if m := f.Map; m != nil {
		out.Size, out.Planes = image.Pt(m.Width, m.Height), make([][]byte, len(m.Planes))
		for i, plane := range m.Planes {
			for _, cell := range plane {
				out.Planes[i] = binary.LittleEndian.AppendUint16(out.Planes[i], uint16(cell))
			}
		}
	}
	return out, nil
}

// pagesOf returns a file's pages. If it lists none, they are those that the first script to load it sees.
func (f *folder) pagesOf(name string, sheet *spr.File) []spr.Page {
	if len(sheet.Pages) > 0 {
		return sheet.Pages
	}
	for _, script := range readers[*gobscript.Sprites](f, name) {
		for _, s := range f.statements(script) {
			if load, ok := s.(*gobscript.Sprites); ok && f.named(script, s) == name {
				return sheet.AllPages(load.Set)
			}
		}
	}
	return sheet.AllPages(spr.Sprites)
}
