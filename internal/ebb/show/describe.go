package show

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/internal/ebb/project"
	"github.com/retake-engine/retake/internal/ebb/words"
)

// Describe returns the words to upload with the video, apart from its chapters. They name no winner.
func (s *Show) Describe() retake.Description {
	all := make([]int, len(s.sides))
	for i := range all {
		all[i] = i
	}
	return s.describe(all)
}

// Headline returns the title with more words after it, and leaves out what YouTube has no room for.
func (s *Show) Headline(more string) string {
	for _, title := range []string{s.joined(s.field.Title, more), s.field.Title} {
		if utf8.RuneCountInString(title) <= retake.LongestTitle || title == s.field.Title && len(s.sides) != 2 {
			return title
		}
	}
	return s.shortBilling(0, 1, 0)
}

// shortBilling names two sides in a title of which some characters are used.
func (s *Show) shortBilling(a, b, used int) string {
	const shortest = 8 // characters of a name
	first, second := []rune(s.side(a).Name), []rune(s.side(b).Name)
	for {
		billing, longer := s.Plan.Words.Against(string(first), string(second)), &first
		if len(second) > len(first) {
			longer = &second
		}
		if used+utf8.RuneCountInString(billing) <= retake.LongestTitle || len(*longer) <= shortest {
			return billing
		}
		*longer = append((*longer)[:len(*longer)-2], '…')
	}
}

// describe lists some of the sides.
func (s *Show) describe(listed []int) retake.Description {
	say := s.Plan.Words.Say
	// A title of the user's stands as it is.
	d := retake.Description{Title: cmp.Or(s.Plan.Title, s.Headline(say(words.WhoWins)))}
	const most = 16 // fighters to list
	list := func(names []string) string {
		if len(names) > most {
			names = append(names[:most], "…")
		}
		return words.Join(", ", names...)
	}
	var lineUp, tags []string
	for _, tag := range words.Tags() {
		tags = append(tags, say(tag))
	}
	for _, side := range listed {
		var names []string
		for _, i := range s.sides[side] {
			e := s.Plan.Entries[i]
			name, weapon := project.Counted(e.Name, e.Count), e.Gear.Say(say)
			if tags = append(tags, e.Name); !e.Gear.Bare() && !strings.EqualFold(e.Name, weapon) {
				tags, name = append(tags, weapon), words.Join(" ", name, "("+weapon+")")
			}
			names = append(names, name)
		}
		if len(names) > 1 {
			names = []string{words.Join(" ", s.side(side).Name, "["+list(names)+"]")}
		}
		lineUp = append(lineUp, names[0])
	}
	field := list(lineUp)
	if len(lineUp) == 2 {
		field = s.Plan.Words.Against(lineUp[0], lineUp[1])
	}
	paragraphs := []string{cmp.Or(s.Channel.Hook, say(s.Plan.Goal.About().Pitch)), field, strings.TrimSpace(s.Channel.Outro + " " + s.Channel.Handle)}
	d.Text = strings.TrimSpace(strings.Join(paragraphs, "\n\n"))
	// YouTube takes 500 characters of tags.
	room := 450
	for _, tag := range tags {
		if tag = s.Plan.Words.Lower(strings.ReplaceAll(tag, ",", "")); !slices.Contains(d.Tags, tag) && len(tag) < room {
			d.Tags, room = append(d.Tags, tag), room-len(tag)-3
		}
	}
	return d
}

// Describe implements retake.Describer.
func (d *director) Describe() retake.Description {
	if d.episode != nil {
		return d.show.DescribeEpisode(d.episode.fighters)
	}
	description := d.show.Describe()
	description.Chapters = d.chapters
	return description
}

// chapter starts one for the next fight. It names the fighters only where the file alone decides who they are.
func (d *director) chapter() {
	name, p := d.tie.name, d.show.Plan
	if p.Format == project.League || p.Format == project.Knockout && d.tie.round == 0 {
		name = d.show.joined(name, p.Words.Against(d.show.side(d.tie.fighters[0]).Name, d.show.side(d.tie.fighters[1]).Name))
	} else if k, ok := d.schedule.(*knockout); ok && !d.tie.final {
		name += fmt.Sprint(" ", k.place+1)
	}
	// A tie of several fights is one chapter.
	if n := len(d.chapters); n == 0 || d.chapters[n-1].Name != name {
		d.chapters = append(d.chapters, retake.Chapter{Tick: d.run.Tick(), Name: name})
	}
}
