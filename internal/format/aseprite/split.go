package aseprite

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// splitLayers sorts the entries by layer, from the bottom up, and gives each
// layer's place in the document's list. Only their names tell that layers were
// split: "hero (arm) 3.aseprite" unless the artist chose another pattern. A
// sheet that was not split has one layer, and no places.
func (d *document) splitLayers() (layers []entries, listed []int) {
	names := d.layerNames()
	// A name that every entry holds is more likely the sprite's than the layer's.
	common := make([]bool, len(names))
	for i, name := range names {
		common[i] = !slices.ContainsFunc(d.Frames, func(e entry) bool { return !strings.Contains(e.Filename, name) })
	}
	all := make([]entries, len(names))
	for _, e := range d.Frames {
		layer := layerOf(e.Filename, names, common)
		if layer < 0 {
			return []entries{d.Frames}, nil
		}
		// Layers in different groups may share a name. The next begins where the frames start again.
		for next := layer + 1; next < len(names); next++ {
			if names[next] == names[layer] && (len(all[next]) > 0 || all[layer].reaches(e.number())) {
				layer = next
			}
		}
		all[layer] = append(all[layer], e)
	}
	for i, layer := range all {
		if len(layer) > 0 {
			layers, listed = append(layers, layer), append(listed, i)
		}
	}
	return layers, listed
}

// seemsSplit reports whether a sheet of several layers has an entry that names one, or numbered entries that share a name.
func (d *document) seemsSplit() bool {
	seen, names := map[string]bool{}, d.layerNames()
	return len(d.Meta.Layers) > 1 && slices.ContainsFunc(d.Frames, func(e entry) bool {
		again := seen[e.Filename] && e.number() >= 0
		seen[e.Filename] = true
		return again || slices.ContainsFunc(names, func(name string) bool { return strings.Contains(e.Filename, "("+name+")") })
	})
}

// layerNames returns the layers that the document lists, or else those that its entries name in brackets.
func (d *document) layerNames() (names []string) {
	for _, layer := range d.Meta.Layers {
		names = append(names, layer.Name)
	}
	if len(names) > 0 {
		return names
	}
	bracketed := regexp.MustCompile(`\(([^()]+)\)[^()]*$`)
	for _, e := range d.Frames {
		if m := bracketed.FindStringSubmatch(e.Filename); m != nil && len(names) < maxLayers && !slices.Contains(names, m[1]) {
			names = append(names, m[1])
		}
	}
	return names
}

// layerOf returns the layer that an entry's name holds in brackets, or else the
// longest that it holds at all, with the common ones last, or -1.
func layerOf(filename string, names []string, common []bool) int {
	best := -1
	for i, name := range names {
		switch {
		case strings.Contains(filename, "("+name+")"):
			return i
		case !strings.Contains(filename, name):
		case best < 0, common[best] && !common[i], common[best] == common[i] && len(name) > len(names[best]):
			best = i
		}
	}
	return best
}

func (list entries) reaches(frame int) bool {
	return len(list) > 0 && list[len(list)-1].number() >= frame
}

// stem returns the entry's name without any extension.
func (e entry) stem() string {
	if dot := strings.LastIndex(e.Filename, "."); dot >= 0 && !strings.ContainsAny(e.Filename[dot:], digits) {
		return e.Filename[:dot]
	}
	return e.Filename
}

// number returns the number that the entry's stem ends in, or -1.
func (e entry) number() int {
	stem := e.stem()
	number, err := strconv.Atoi(stem[len(strings.TrimRight(stem, digits)):])
	if err != nil {
		return -1
	}
	return number
}

const digits = "0123456789"

// hasDefaultName reports whether Aseprite's own pattern named the entry, which counts frames from 0.
func (e entry) hasDefaultName() bool {
	return strings.HasSuffix(e.Filename, ".aseprite") || strings.HasSuffix(e.Filename, ".ase")
}
