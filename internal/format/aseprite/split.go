package aseprite

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// splitLayers sorts the entries by layer, from the bottom up. Only their names
// tell that layers were split: "hero (arm) 3.aseprite" unless the artist chose
// another pattern. A sheet that was not split has one layer.
func (d *document) splitLayers() []entries {
	var names []string
	for _, layer := range d.Meta.Layers {
		names = append(names, layer.Name)
	}
	listed := len(names) > 0
	layers := make([]entries, len(names))
	bracketed := regexp.MustCompile(`\(([^()]+)\)[^()]*$`)
	for _, e := range d.Frames {
		if m := bracketed.FindStringSubmatch(e.Filename); !listed && m != nil && len(names) < maxLayers && !slices.Contains(names, m[1]) {
			names, layers = append(names, m[1]), append(layers, nil)
		}
		layer := layerOf(e.Filename, names)
		if layer < 0 {
			return []entries{d.Frames}
		}
		layers[layer] = append(layers[layer], e)
	}
	return slices.DeleteFunc(layers, func(l entries) bool { return len(l) == 0 })
}

// layerOf returns the layer that an entry's name holds in brackets, or else the longest that it holds at all, or -1.
func layerOf(filename string, names []string) int {
	best := -1
	for i, name := range names {
		if strings.Contains(filename, "("+name+")") {
			return i
		}
		if strings.Contains(filename, name) && (best < 0 || len(name) > len(names[best])) {
			best = i
		}
	}
	return best
}

// frameNumbers returns the frame of each entry of each layer. They are
// consecutive, unless empty cels were left out: then each name ends in its number.
func frameNumbers(layers []entries) [][]int {
	consecutive, named := make([][]int, len(layers)), make([][]int, len(layers))
	lastNumber := regexp.MustCompile(`(\d{1,9})(\.[A-Za-z]+)?$`)
	usable, first := len(layers) > 1, 1
	for l, entries := range layers {
		previous := -1
		for i, e := range entries {
			number := -1
			if m := lastNumber.FindStringSubmatch(e.Filename); m != nil {
				number, _ = strconv.Atoi(m[1])
			}
			usable, first, previous = usable && number > previous, min(first, number), number
			consecutive[l], named[l] = append(consecutive[l], i), append(named[l], number)
		}
	}
	if !usable {
		return consecutive
	}
	for _, numbers := range named {
		for i := range numbers {
			numbers[i] -= first
		}
	}
	return named
}
