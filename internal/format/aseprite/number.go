package aseprite

import (
	"cmp"
	"slices"
	"strings"
)

// numberFrames returns the frame of each entry of each layer, as the tags count them.
func (s *Sheet) numberFrames(layers []entries, tags []frameTag) [][]int {
	if numbers := splitTags(layers, tags); numbers != nil {
		return numbers
	}
	numbers := frameNumbers(layers, len(tags) > 0)
	if len(layers) > 1 || len(tags) == 0 {
		return numbers
	}
	list := layers[0]
	if i := slices.IndexFunc(list, func(e entry) bool { return e.hasDefaultName() && e.title() != list[0].title() }); i >= 0 {
		s.warn("its tags may play the wrong frames, as it holds both %.40q and %.40q; export one sprite to a sheet", list[0].title(), list[i].title())
	}
	last := slices.MaxFunc(tags, func(a, b frameTag) int { return cmp.Compare(a.To, b.To) }).To
	// Some versions of Aseprite renumber the tags when they leave frames out, and nothing in the file says so.
	switch {
	case last < 0 || last >= len(list) || numbers[0][last] == last:
	case last == len(list)-1: // the tags end where the entries do, and short of the last frame
		s.warn("its tags seem renumbered, as older Aseprite does when it leaves empty frames out, so those are skipped; export with Ignore Empty unticked")
		return frameNumbers(layers, false)
	default:
		s.warn("its tags may play the wrong frames, as older Aseprite renumbers them when it leaves empty frames out; export with Ignore Empty unticked")
	}
	return numbers
}

// title returns what comes before the frame's number in a default name.
func (e entry) title() string { return strings.TrimSuffix(strings.TrimRight(e.stem(), digits), " ") }

// splitTags numbers the entries of a sheet that was exported with Split Tags, and returns nil for any other.
// Such a sheet has each tag's frames in turn, named like "hero #run 0.aseprite", and lacks those in no tag.
func splitTags(layers []entries, tags []frameTag) [][]int {
	// The names count either from the tag's first frame or from the sprite's.
	inTag, inSprite := make([][]int, len(layers)), make([][]int, len(layers))
	fitsTag, fitsSprite := true, true
	for l, list := range layers {
		for _, e := range list {
			title, number := e.title(), max(e.number(), 0)
			i := slices.IndexFunc(tags, func(t frameTag) bool { return strings.HasSuffix(title, "#"+t.Name) })
			if i < 0 || tags[i].From < 0 || max(tags[i].From, tags[i].To, number) >= maxCels {
				return nil
			}
			t := tags[i]
			fitsTag, fitsSprite = fitsTag && t.From+number <= t.To, fitsSprite && number >= t.From && number <= t.To
			inTag[l], inSprite[l] = append(inTag[l], t.From+number), append(inSprite[l], number)
		}
	}
	switch {
	case fitsTag:
		return inTag
	case fitsSprite:
		return inSprite
	}
	return nil
}

// frameNumbers returns the frame of each entry of each layer. They are
// consecutive, unless empty cels were left out: then each name ends in its number.
// Such gaps matter only to other layers and to tags.
func frameNumbers(layers []entries, tagged bool) [][]int {
	consecutive, named := make([][]int, len(layers)), make([][]int, len(layers))
	usable, first := true, 1
	for l, entries := range layers {
		previous := -1
		for i, e := range entries {
			number := e.number()
			usable, first, previous = usable && number > previous, min(first, number), number
			consecutive[l], named[l] = append(consecutive[l], i), append(named[l], number)
		}
	}
	switch split := len(layers) > 1; {
	case usable && (split || tagged) && layers[0][0].hasDefaultName():
		return named
	case !usable || !split:
		return consecutive
	}
	for _, numbers := range named {
		for i := range numbers {
			numbers[i] -= first
		}
	}
	return named
}
