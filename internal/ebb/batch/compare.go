//go:build !release

package batch

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/fmath"
)

// pathOptions name files, which are compared by their contents.
var pathOptions = []string{"match", "cast", "weapons", "channel", "music", "sounds", "font"}

// otherFlag returns a flag that both lists have, with other values.
func otherFlag(then, now map[string]string) string {
	for _, flag := range slices.Backward(slices.Sorted(maps.Keys(now))) {
		if old, known := then[flag]; known && old != now[flag] {
			return flag
		}
	}
	return ""
}

// disagreement names what a video was not made with.
func (b *Batch) disagreement(it item, r *record) string {
	t, bestOf, fps := r.Take, uint64(b.BestOf), cmp.Or(b.Render.FPS, 60)
	// The first batches under rules 1 counted seeds up from --seed, and had an order of their own.
	counted := t.Rules == 1 && t.Seed-b.Seed-uint64(r.number-1)*bestOf < bestOf
	switch flag := otherFlag(r.Flags, b.flags()); {
	case flag != "":
		return flag
	case t.Rules != it.Show.Plan.Rules.Number:
		return "--rules"
	case t.Seed-it.firstSeed >= bestOf && !counted:
		return "--seed or --best-of"
	case t.Options == nil: // only its line of the manifest is left
		return ""
	}
	for _, name := range slices.Sorted(maps.Keys(it.Options)) {
		then, now := strings.TrimSuffix(t.Options[name], "false"), strings.TrimSuffix(it.Options[name], "false")
		switch {
		case counted && slices.Contains(it.varied, name):
		case !slices.Contains(pathOptions, name) || now == "" || then == "":
			if then != now {
				return "--" + name
			}
		case !b.sameFiles(it, t, then, now) && (name != "match" || !b.stillHappens(r)):
			return "--" + name + ", or before that file was changed"
		}
	}
	for _, f := range t.Files {
		if f.Text != nil || f.SystemFont {
			continue
		}
		if now := b.digest(it, asset.Resolve(filepath.ToSlash(b.path("take")), f.Path)); now != nil && !slices.Contains(now, f.SHA256) {
			return "version of " + f.Path
		}
	}
	switch {
	case t.Video.FPS != fps:
		return "--fps"
	case t.Video.FirstFrame != fmath.Round(b.Render.From*float64(fps)):
		return "--from"
	case b.Render.To == 0 && !t.Ended:
		return "--to"
	}
	return ""
}

// sameFiles reports whether the take was made from the files that an option names now, one on each line.
func (b *Batch) sameFiles(it item, t *savedTake, then, now string) bool {
	for _, name := range strings.Split(now, "\n") {
		digests := b.digest(it, name)
		if digests == nil { // a folder, or a word such as none
			return path.Base(then) == path.Base(now)
		}
		found := false
		for _, f := range t.Files {
			found = found || slices.Contains(digests, f.SHA256)
		}
		if !found {
			return false
		}
	}
	return true
}

// digest returns what a take would list for a file: the SHA-256 of its bytes, or of its text. It is nil for no file.
func (b *Batch) digest(it item, name string) []string {
	if _, known := b.digests[name]; !known {
		b.digests[name] = nil
		if data, err := fs.ReadFile(it.Files, name); err == nil && len(data) > 0 {
			text, _ := asset.Text(it.Files, name)
			b.digests[name] = []string{fmt.Sprintf("%x", sha256.Sum256(data)), fmt.Sprintf("%x", sha256.Sum256([]byte(text)))}
		}
	}
	return b.digests[name]
}
