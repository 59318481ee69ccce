//go:build !release

package studio

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"

	"github.com/retake-engine/retake/internal/ebb/project"
	"github.com/retake-engine/retake/internal/ebb/rules"
	"github.com/retake-engine/retake/internal/studio/tomledit"
)

// change is what one action on the page does to a project.
type change struct {
	// A page that is closing cannot wait to learn the revision, and gives none.
	ref
	// MatchText and ChannelText replace a whole file.
	MatchText   *string         `json:"matchText"`
	ChannelText *string         `json:"channelText"`
	Match       []tomledit.Edit `json:"match"`
	Channel     []tomledit.Edit `json:"channel"`
	Language    *string         `json:"language"`
}

// edit stores a change even if the game refuses the result, so that half-done work survives.
func (s *studio) edit(ctx context.Context, c change) (opened, error) {
	if err := s.store(c); err != nil {
		return opened{}, err
	}
	return s.open(ctx, c.ref)
}

func (s *studio) store(c change) (err error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	if c.Revision == "" {
		c.Revision = s.read(c.Name).Revision
	}
	p, err := s.current(c.ref)
	if err != nil {
		return err
	}
	channel, err := s.changedChannel(p.Channel, c)
	if channel.Name != p.Channel.Name {
		defer func() {
			if err != nil {
				s.folder.unclaim(channel.Name)
			}
		}()
	}
	if err != nil {
		return err
	}
	if channel.Name != p.Channel.Name {
		c.Match = append(c.Match, options{"channel": channel.Name}.keys(path.Dir(p.Match.Name), "channel")...)
	}
	text, err := changedMatch(p.Match.Text, c)
	if err == nil && (channel.Text != p.Channel.Text || channel.Name != p.Channel.Name) {
		err = s.folder.write(channel.Name, channel.Text)
	}
	if err == nil && text != p.Match.Text {
		err = s.folder.write(p.Match.Name, text)
	}
	return err
}

func changedMatch(text string, c change) (string, error) {
	if c.MatchText != nil {
		text = *c.MatchText
	}
	// A seed means a fight only under its rules.
	picksSeed := slices.ContainsFunc(c.Match, func(e tomledit.Edit) bool { return e.Key == "seed" && e.Value != nil })
	if picksSeed && newDocument("", text).Values["rules"] == nil && !project.StudioLine.MatchString(text) {
		c.Match = slices.Insert(c.Match, 0, tomledit.Edit{Key: "rules", Value: rules.Latest()})
	}
	return tomledit.Apply(text, c.Match...)
}

// changedChannel gives a project that has no channel file a new one, if the change needs it.
func (s *studio) changedChannel(d document, c change) (_ document, err error) {
	if c.ChannelText == nil && c.Channel == nil && c.Language == nil {
		return d, nil
	}
	if d.Name == "" {
		if d.Name, err = s.folder.claim("channel", ".toml"); err != nil {
			return d, err
		}
	} else if !isTOML(d.Name) {
		return d, fmt.Errorf("%q is not a channel file", d.Name)
	} else if _, err := s.folder.text(d.Name); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return d, err
	}
	if c.ChannelText != nil {
		d.Text = *c.ChannelText
	}
	if d.Text, err = tomledit.Apply(d.Text, c.Channel...); err == nil && c.Language != nil {
		d.Text, err = withLanguage(d.Text, *c.Language)
	}
	return d, err
}
