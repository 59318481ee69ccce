package retake

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// What YouTube takes.
const (
	LongestTitle       = 100  // characters
	LongestDescription = 5000 // bytes, with the chapters
)

// Description is the words to upload with a video.
type Description struct {
	Title, Text string
	// Chapters are in order. They are listed if they suit YouTube: three or more, each of 10 s or more. If they are too many for it, some are joined.
	Chapters []Chapter
	Tags     []string
}

// Chapter is a part of a video.
type Chapter struct {
	// Tick is where it starts. The first is taken to start with the video.
	Tick int
	Name string
}

// ForUpload returns the words as YouTube accepts them, and tells note of each change. render calls it for --description.
func (d Description) ForUpload(note func(string)) Description {
	const longestTags = 500 // characters, with a comma after each, and quotes round any that has a space
	hadBrackets := false
	clean := func(text string) string {
		hadBrackets = hadBrackets || strings.ContainsAny(text, "<>")
		return strings.NewReplacer("<", "‹", ">", "›").Replace(text)
	}
	d.Title, d.Text, d.Tags, d.Chapters = clean(d.Title), clean(d.Text), slices.Clone(d.Tags), slices.Clone(d.Chapters)
	for i := range d.Chapters {
		d.Chapters[i].Name = clean(d.Chapters[i].Name)
	}
	for i, used := 0, 0; i < len(d.Tags); i++ {
		d.Tags[i] = clean(d.Tags[i])
		if used += utf8.RuneCountInString(d.Tags[i]) + 1 + 2*min(strings.Count(d.Tags[i], " "), 1); used > longestTags {
			note(fmt.Sprintf("YouTube takes %d characters of tags, so those from %q on are left out", longestTags, d.Tags[i]))
			d.Tags = d.Tags[:i]
		}
	}
	if hadBrackets {
		note("YouTube refuses < and >, so the words to upload have ‹ and › in their place")
	}
	if title := []rune(d.Title); len(title) > LongestTitle {
		note(fmt.Sprintf("the title has %d characters and YouTube takes %d, so the one to upload is cut", len(title), LongestTitle))
		d.Title = string(title[:LongestTitle-1]) + "…"
	}
	if len(d.Text) > LongestDescription {
		note(fmt.Sprintf("the description has %d bytes and YouTube takes %d, so the one to upload is cut", len(d.Text), LongestDescription))
		d.Text = strings.ToValidUTF8(d.Text[:LongestDescription-len("…")], "") + "…"
	}
	return d
}
