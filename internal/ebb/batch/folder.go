//go:build !release

package batch

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// unseen returns the records in the folder that no earlier call has returned, with those that have their video first.
func (b *Batch) unseen() (records []*record, err error) {
	var lines map[string]string
	for _, dir := range []string{recordFolder, "."} {
		files, _ := os.ReadDir(b.path(dir)) // it need not exist yet
		for _, f := range files {
			ending := filepath.Ext(f.Name())
			stem := strings.TrimSuffix(f.Name(), ending)
			number := numberOf(stem)
			if ending != ".json" && ending != ".mp4" || number == 0 || b.seen[stem] {
				continue
			}
			if b.seen[stem] = true; lines == nil {
				lines = b.listed()
			}
			if r, err := b.readRecord(number, stem, lines); err != nil {
				return nil, err
			} else if r != nil {
				records = append(records, r)
			}
		}
	}
	var first, rest []*record
	for _, r := range records {
		if b.hasVideo(r) && !r.stray {
			first = append(first, r)
		} else {
			rest = append(rest, r)
		}
	}
	return append(first, rest...), nil
}

// numberOf returns the number that a stem such as 007-saw-vs-bow starts with, or 0.
func numberOf(stem string) int {
	digits, _, _ := strings.Cut(stem, "-")
	if number, _ := strconv.Atoi(digits); number > 0 && number <= maxCount && digits == fmt.Sprintf("%03d", number) {
		return number
	}
	return 0
}

// withoutStrays drops the takes that are the user's own. Only in a folder with no records and no manifest does one with a thumbnail count as a batch's.
func (b *Batch) withoutStrays(records []*record) []*record {
	known := slices.ContainsFunc(records, func(r *record) bool { return !r.stray })
	return slices.DeleteFunc(slices.Clone(records), func(r *record) bool { return r.stray && (known || !exists(b.path(r.stem+".png"))) })
}

// adopt takes records for this batch's own, and refuses a video that it would not have made.
func (b *Batch) adopt(records []*record) error {
	binding := b.withoutStrays(records)
	var pieced []*record
	for _, r := range records {
		b.known[r.stem] = r
		it, err := b.item(r.number, nil)
		if err != nil {
			return err
		}
		switch what := b.disagreement(it, r); {
		case what != "" && b.hasVideo(r) && slices.Contains(binding, r):
			return fmt.Errorf("%s was made with another %s; use the same flags and files, or another folder", b.path(r.stem+".mp4"), what)
		case what == "" && b.held[r.number] == nil:
			if b.held[r.number] = r; r.released {
				pieced = append(pieced, r)
			}
		}
	}
	// Only now is it sure that the folder is this batch's to write in.
	for _, r := range pieced {
		if r.Line == "" {
			it, err := b.item(r.number, r)
			if err != nil {
				return err
			}
			r.Line = b.line(it, r.Take, it.Show.Describe())
		}
		if r.Keys = b.keys; r.Take.Options != nil {
			r.Flags = b.flags()
		}
		if err := b.writeRecord(r); err != nil {
			return err
		}
	}
	return nil
}

// follow has the batch go on as its folder began: by the same rules, and with or without the match file's keys.
func (b *Batch) follow(records []*record) {
	b.keys = true
	if records = b.withoutStrays(records); len(records) > 0 {
		r := records[0]
		b.keys = r.Keys || !b.hasStudioLine()
		b.rules = strconv.Itoa(r.Take.Rules)
	}
	b.rules = cmp.Or(b.Options["rules"], b.rules)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func (b *Batch) hasVideo(r *record) bool { return b.has(r.stem, ".mp4") }

// has reports whether one of a video's files is there, and not cut short.
func (b *Batch) has(stem, ending string) bool {
	var made written
	if r := b.known[stem]; r != nil {
		made = r.Wrote[ending]
	}
	return exists(b.path(stem+ending)) && !cutShort(b.path(stem+ending), made.Bytes)
}
