package render

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/internal/base/atomicfile"
	"github.com/retake-engine/retake/internal/engine/loop"
)

// YouTube reads chapters only if there are so many, the first at 0:00, and none shorter than so many seconds.
const fewestChapters, shortestChapter = 3, 10

func (j *job) prepareDescription() (err error) {
	if j.Description == "" {
		return nil
	}
	if !strings.EqualFold(filepath.Ext(j.Description), ".txt") {
		return fmt.Errorf("--description %s: the name must end in .txt", j.Description)
	}
	if _, err := j.session.Describe(context.Background(), 0); err != nil {
		return err
	}
	j.descriptionFile, err = j.session.Create(j.Description)
	return err
}

// writeDescription writes the title, the text, the chapters and the tags, with an empty line between.
func (j *job) writeDescription(ctx context.Context) error {
	if j.descriptionFile == nil {
		return nil
	}
	d, err := j.session.Describe(ctx, j.plan.lastTick())
	if err != nil {
		return err
	}
	d = d.ForUpload(j.session.Note)
	room := retake.LongestDescription - len(d.Text) - len("\n\n")
	parts := []string{d.Title, d.Text, chaptersWithin(room, d.Chapters, j.plan.first*j.plan.span, j.plan.lastTick()), strings.Join(d.Tags, ", ")}
	_, err = fmt.Fprintln(j.descriptionFile, strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n\n"))
	return atomicfile.Explain(j.Description, err)
}

// chaptersWithin makes the chapters longer until their lines take no more than so many bytes.
func chaptersWithin(room int, chapters []retake.Chapter, from, to int) string {
	for apart := shortestChapter; ; apart += apart / 4 {
		if lines := chapterLines(chapters, from, to, apart); len(lines) <= room || lines == "" {
			return lines
		}
	}
}

// chapterLines lists the chapters of a video that shows the ticks between two. One that is too short joins its neighbour.
func chapterLines(chapters []retake.Chapter, from, to, apart int) string {
	var lines []string
	last := 0
	for i, c := range chapters {
		start, end := (c.Tick-from)/loop.TickRate, (to-from)/loop.TickRate
		if i+1 < len(chapters) {
			end = min(end, (chapters[i+1].Tick-from)/loop.TickRate)
		}
		if lines == nil {
			start = 0
		} else if start-last < apart {
			continue
		}
		if end-start < shortestChapter {
			continue
		}
		stamp := fmt.Sprintf("%d:%02d", start/60, start%60)
		if start >= 3600 {
			stamp = fmt.Sprintf("%d:%02d:%02d", start/3600, start/60%60, start%60)
		}
		lines, last = append(lines, stamp+" "+c.Name), start
	}
	if len(lines) < fewestChapters {
		return ""
	}
	return strings.Join(lines, "\n")
}
