//go:build !release

package studio

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/internal/ebb"
	"github.com/retake-engine/retake/internal/ebb/match"
	"github.com/retake-engine/retake/internal/studio/tomledit"
)

// project is a match file with its flags and its channel, as the folder has them now.
type project struct {
	Name     string   `json:"name"`
	Settings settings `json:"settings"`
	Match    document `json:"match"`
	Channel  document `json:"channel"`
	// Revision changes whenever any of those does.
	Revision string `json:"revision"`

	// The rest is filled in by open.
	Language string   `json:"language"`
	Command  string   `json:"command"`
	Problem  *problem `json:"problem"`
	// Colors has each fighter's, whether the file gives it or the game does.
	Colors []string `json:"colors"`
}

type document struct {
	Text string `json:"text"`
	// Values is nil if the text is not TOML.
	Values map[string]any `json:"values"`
}

type problem struct {
	// Field is a key such as "fighter[0].hp" or "channel.logo", or empty.
	Field   string `json:"field"`
	Message string `json:"message"`
	// Whole has the file and line too.
	Whole string `json:"whole"`
}

// ref is a project as a page last saw it.
type ref struct {
	Name     string `json:"name"`
	Revision string `json:"revision"`
}

func isTOML(name string) bool { return strings.EqualFold(path.Ext(name), ".toml") }

func (s *studio) read(name string) (p *project, err error) {
	if !isTOML(name) {
		return nil, fmt.Errorf("%q is not a match file", name)
	}
	p = &project{Name: name, Settings: settings{Seed: 1}}
	if p.Match.Text, err = s.folder.text(name); err != nil {
		return nil, err
	}
	if err := readJSON(s.folder, settingsName(name), &p.Settings); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	p.Settings.Flags = only(p.Settings.Flags, pageFlags)
	if channel := p.Settings.Flags["channel"]; isTOML(channel) {
		p.Channel.Text, _ = s.folder.text(channel) // loading it reports why it cannot be read
	}
	p.Revision = fmt.Sprintf("%.8x", sha256.Sum256(fmt.Append(nil, p.Settings, p.Match.Text, p.Channel.Text)))
	return p, nil
}

// current refuses a project that has changed since the page saw it.
func (s *studio) current(r ref) (*project, error) {
	p, err := s.read(r.Name)
	if err == nil && p.Revision != r.Revision {
		return nil, errors.New("this match was changed in another tab or program; look at the newer one, and try again")
	}
	return p, err
}

func (p *project) flags() map[string]string {
	flags := maps.Clone(p.Settings.Flags)
	flags["match"] = p.Name
	return flags
}

// game is a project, ready to run.
type game struct {
	source *capture.Source
	plan   *match.Plan
	notes  chan string
}

// load opens the game as the command line does, but lets it read only the folder.
func (s *studio) load(flags map[string]string, seed uint64, measured bool) (*game, error) {
	const maxNotes = 256
	g, spec := &game{notes: make(chan string, maxNotes)}, ebb.Spec()
	spec.Load = func(spec *retake.Spec, in retake.Setup) error {
		in.Files = confined{in.Files, s.folder}
		video, err := ebb.LoadShow(in)
		if err != nil {
			return err
		}
		g.plan, video.Measured = video.Plan, measured
		return video.Complete(spec)
	}
	source, err := capture.Open(spec, capture.Config{Options: s.folder.options(flags), Note: func(note string) {
		select {
		case g.notes <- s.folder.shorten(note):
		default: // a render must not wait for a reader, and nobody reads so many
		}
	}})
	if err != nil {
		return nil, err
	}
	g.source = source.WithSeed(seed)
	return g, nil
}

func (s *studio) loadCurrent(r ref, measured bool) (*game, error) {
	p, err := s.current(r)
	if err != nil {
		return nil, err
	}
	return s.load(p.flags(), p.Settings.Seed, measured)
}

func (s *studio) open(_ context.Context, r ref) (*project, error) {
	p, err := s.read(r.Name)
	if err != nil {
		return nil, err
	}
	p.Match.parse()
	p.Channel.parse()
	p.Language, p.Command = languageOf(p.Channel), p.command(s.videoStem(p))
	g, err := s.load(p.flags(), p.Settings.Seed, false)
	if err != nil {
		p.Problem = p.locate(s.folder.shorten(err.Error()))
		return p, nil
	}
	for _, e := range g.plan.Match(g.plan.Entries, g.plan.Arena).Entrants {
		if e.Copy == 0 {
			p.Colors = append(p.Colors, hex(e.Color))
		}
	}
	return p, nil
}

func (d *document) parse() {
	d.Values, _ = tomledit.Parse(d.Text) // the game explains it better
	if _, err := json.Marshal(d.Values); err != nil {
		d.Values = nil // TOML has nan, and JSON has not
	}
}

var placed = regexp.MustCompile(`(?s)^(.*?):(\d+): (.*)`)

// locate finds the field that an error of the game's is about.
func (p *project) locate(message string) *problem {
	found := &problem{Message: message, Whole: message}
	if parts := placed.FindStringSubmatch(message); parts != nil {
		line, _ := strconv.Atoi(parts[2])
		switch parts[1] {
		case p.Name:
			found.Field, found.Message = tomledit.KeyAt(p.Match.Text, line), parts[3]
		case p.Settings.Flags["channel"]:
			found.Field, found.Message = "channel."+tomledit.KeyAt(p.Channel.Text, line), parts[3]
		}
	}
	return found
}

// change is what one action on the page does to a project.
type change struct {
	ref
	Match   []tomledit.Edit `json:"match"`
	Channel []tomledit.Edit `json:"channel"`
	// Text replaces the whole match file.
	Text     *string           `json:"text"`
	Language *string           `json:"language"`
	Seed     *uint64           `json:"seed,string"`
	Flags    map[string]string `json:"flags"`
}

// edit stores a change even if the game refuses the result, so that half-done work survives.
func (s *studio) edit(ctx context.Context, c change) (*project, error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	p, err := s.current(c.ref)
	if err != nil {
		return nil, err
	}
	if channel := c.Flags["channel"]; channel != "" && (!isTOML(channel) || !fs.ValidPath(channel)) {
		return nil, fmt.Errorf("%q is not a channel file in the studio's folder", channel)
	}
	text := p.Match.Text
	if c.Text != nil {
		text = *c.Text
	}
	if text, err = applyAll(text, c.Match); err != nil {
		return nil, err
	}
	if c.Channel != nil || c.Language != nil {
		if err := s.editChannel(p, c); err != nil {
			return nil, err
		}
	}
	if text != p.Match.Text {
		if err := s.folder.write(p.Name, []byte(text)); err != nil {
			return nil, err
		}
	}
	if maps.Copy(p.Settings.Flags, c.Flags); c.Seed != nil {
		p.Settings.Seed = *c.Seed
	}
	if err := writeJSON(s.folder, settingsName(p.Name), p.Settings); err != nil {
		return nil, err
	}
	return s.open(ctx, c.ref)
}

func applyAll(text string, edits []tomledit.Edit) (_ string, err error) {
	for _, e := range edits {
		if text, err = tomledit.Apply(text, e); err != nil {
			return "", err
		}
	}
	return text, nil
}

// editChannel gives the project a channel file if it has none.
func (s *studio) editChannel(p *project, c change) error {
	name := p.Settings.Flags["channel"]
	if !isTOML(name) {
		name = s.folder.freeStem("channel", ".toml") + ".toml"
	} else if _, err := s.folder.text(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	text, err := applyAll(p.Channel.Text, c.Channel)
	if err == nil && c.Language != nil {
		text, err = withLanguage(text, *c.Language)
	}
	if err != nil {
		return err
	}
	p.Settings.Flags["channel"] = name
	return s.folder.write(name, []byte(text))
}

var languages = []string{"spanish", "portuguese", "japanese"}

func wordsOf(language string) string {
	text, _ := builtIn.ReadFile("languages/" + language + ".toml") // English has none
	return string(text)
}

// languageOf returns "english", one of languages, or "own".
func languageOf(channel document) string {
	for _, language := range append([]string{"english"}, languages...) {
		if values, _ := tomledit.Parse(wordsOf(language)); reflect.DeepEqual(values["words"], channel.Values["words"]) {
			return language
		}
	}
	return "own"
}

func withLanguage(text, language string) (_ string, err error) {
	if values, _ := tomledit.Parse(text); values["words"] != nil {
		if text, err = tomledit.Apply(text, tomledit.Edit{Table: "words"}); err != nil {
			return "", err
		}
	}
	return strings.TrimRight(text, "\r\n") + "\n\n" + wordsOf(language), nil
}
