package heif

import (
	"slices"

	"github.com/retake-engine/retake/internal/format/box"
)

// mostEntries bounds the items, and each one's extents, that an index may list: they can take up no bytes.
const mostEntries = 1 << 12

// An item is one thing in a file: a picture, a tile, a grid of tiles, or notes.
type item struct {
	id          int64
	kind        string
	properties  []box.Box
	refs        map[string][]int64 // to other items, by kind
	auxiliaries []int64            // items that go with this one, such as its transparency
	inIndex     bool               // its bytes are in the index's own box of data
	extents     []extent
}

type extent struct{ at, size int64 }

func (it *item) property(kind string) []byte {
	for _, p := range it.properties {
		if p.Type == kind {
			return p.Body
		}
	}
	return nil
}

// file is the index of a file.
type file struct {
	data, meta []byte
	primary    int64
	items      map[int64]*item
}

func newFile(data []byte) *file {
	meta, _, _ := box.Full(box.Find(data, "meta"))
	f := &file{data: data, meta: meta.Rest, items: map[int64]*item{}}
	r, version, _ := box.Full(box.Find(f.meta, "pitm"))
	f.primary = r.Int(idBytes(version >= 1))
	f.readKinds()
	f.readProperties()
	f.readReferences()
	f.readLocations()
	return f
}

func idBytes(wide bool) int {
	if wide {
		return 4
	}
	return 2
}

// item returns an item with no kind if the file has none with that id.
func (f *file) item(id int64) *item {
	it := f.items[id]
	if it == nil {
		if it = (&item{id: id, refs: map[string][]int64{}}); len(f.items) < mostEntries {
			f.items[id] = it
		}
	}
	return it
}

func (f *file) readKinds() {
	r, version, _ := box.Full(box.Find(f.meta, "iinf"))
	for entry := range box.All(r.Skip(idBytes(version >= 1)).Rest) {
		r, version, _ := box.Full(entry.Body)
		if it := f.item(r.Int(idBytes(version >= 3))); len(r.Skip(2).Rest) >= 4 {
			it.kind = string(r.Rest[:4])
		}
	}
}

func (f *file) readProperties() {
	all := slices.Collect(box.All(box.Find(f.meta, "iprp", "ipco")))
	r, version, flags := box.Full(box.Find(f.meta, "iprp", "ipma"))
	indexBytes := 1 + flags&1
	for range min(r.Int(4), mostEntries) {
		it := f.item(r.Int(idBytes(version >= 1)))
		it.properties = nil
		for range r.Int(1) {
			// The top bit says whether the property is essential.
			if index := int(r.Int(indexBytes)) & (1<<(8*indexBytes-1) - 1); index > 0 && index <= len(all) {
				it.properties = append(it.properties, all[index-1])
			}
		}
	}
}

func (f *file) readReferences() {
	all, version, _ := box.Full(box.Find(f.meta, "iref"))
	for ref := range box.All(all.Rest) {
		r := &box.Fields{Rest: ref.Body}
		from := f.item(r.Int(idBytes(version >= 1)))
		for n := r.Int(2); n > 0 && !r.Short; n-- {
			to := f.item(r.Int(idBytes(version >= 1)))
			if from.refs[ref.Type] = append(from.refs[ref.Type], to.id); ref.Type == "auxl" {
				to.auxiliaries = append(to.auxiliaries, from.id)
			}
		}
	}
}

func (f *file) readLocations() {
	r, version, _ := box.Full(box.Find(f.meta, "iloc"))
	widths := int(r.Int(2))
	atBytes, sizeBytes, baseBytes, indexBytes := widths>>12, widths>>8&15, widths>>4&15, widths&15*min(version, 1)
	for range min(r.Int(idBytes(version >= 2)), mostEntries) {
		it := f.item(r.Int(idBytes(version >= 2)))
		it.inIndex, it.extents = version > 0 && r.Int(2)&15 == 1, nil
		base := r.Skip(2).Int(baseBytes)
		for range min(r.Int(2), mostEntries/16) {
			it.extents = append(it.extents, extent{base + r.Skip(indexBytes).Int(atBytes), r.Int(sizeBytes)})
		}
	}
}

// body returns an item's bytes.
func (f *file) body(it *item) (body []byte, err error) {
	from := f.data
	if it.inIndex {
		from = box.Find(f.meta, "idat")
	}
	for _, e := range it.extents {
		if e.size == 0 { // all the rest
			e.size = int64(len(from)) - e.at
		}
		if e.at < 0 || e.size < 0 || e.at > int64(len(from))-e.size {
			return nil, ErrCutShort
		}
		if body = append(body, from[e.at:e.at+e.size]...); len(body) > len(f.data) {
			return nil, ErrRare
		}
	}
	if body == nil {
		return nil, ErrRare
	}
	return body, nil
}
