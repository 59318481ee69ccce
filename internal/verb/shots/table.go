package shots

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/engine/take"
	"github.com/retake-engine/retake/internal/session"
)

// The limits of a table.
const (
	maxShots       = 1000
	maxTablePixels = 256_000_000
	maxLabelBytes  = 120
	maxZoom        = 256
	maxOffset      = 1_000_000 // pixels, for any coordinate
)

// beforeStart is the Tick of a shot that is taken before the first one.
const beforeStart = -1

// table is a list of shots, and a way to say where a mistake in it stands.
type table struct {
	shots []retake.Shot
	usual bool // it suits any game, and nobody chose its ticks
	blame func(shot int, key string, err error) error
}

// row is a [[shot]] as it is written.
type row struct {
	Label      string    `toml:"label"`
	Tick       *int64    `toml:"tick"`
	Event      string    `toml:"event"`
	AtEnd      bool      `toml:"at_end"`
	Take       string    `toml:"take"`
	Zoom       *float64  `toml:"zoom"`
	Camera     []float64 `toml:"camera"`
	Mode       string    `toml:"mode"`
	Crop       []int64   `toml:"crop"`
	NotBlank   bool      `toml:"not_blank"`
	NoPinholes bool      `toml:"no_pinholes"`
	SameAs     string    `toml:"same_as"`
	Shift      []int64   `toml:"shift"`
	Region     []int64   `toml:"region"`
}

// mistake is an error in one key of a shot.
type mistake struct {
	key string
	err error
}

func (m *mistake) Error() string { return m.err.Error() }

func wrong(key, format string, args ...any) *mistake {
	return &mistake{key, fmt.Errorf(format, args...)}
}

func wrongTick() *mistake {
	return wrong("tick", "tick must be from 0 to %d, and is negative only to count back from event or at_end", take.MaxTicks)
}

func wrongZoom() *mistake { return wrong("zoom", "zoom must be from 1/%d to %d", maxZoom, maxZoom) }

func readTable(fsys fs.FS, name string) (table, error) {
	var file struct {
		Rows []row `toml:"shot"`
	}
	lines, err := asset.TOML(fsys, name, &file)
	if err != nil {
		return table{}, err
	}
	if len(file.Rows) == 0 {
		return table{}, fmt.Errorf("%s: there are no shots; start each with a line [[shot]]", name)
	}
	t := table{blame: func(i int, key string, err error) error { return lines.Wrap(fmt.Sprintf("shot[%d].%s", i, key), err) }}
	for i, r := range file.Rows {
		shot, m := r.shot()
		if m != nil {
			return table{}, t.blame(i, m.key, m.err)
		}
		if r.Take != "" {
			shot.Take = asset.Resolve(name, r.Take)
		}
		t.shots = append(t.shots, shot)
	}
	return t, nil
}

func (r row) shot() (s retake.Shot, m *mistake) {
	s = retake.Shot{Label: r.Label, Event: r.Event, AtEnd: r.AtEnd, Mode: r.Mode, NotBlank: r.NotBlank, NoPinholes: r.NoPinholes, SameAs: r.SameAs}
	if r.Tick != nil {
		if *r.Tick < 0 && !isPlaced(s) || *r.Tick < -take.MaxTicks || *r.Tick > take.MaxTicks {
			return s, wrongTick()
		}
		if s.Tick = int(*r.Tick); s.Tick == 0 && !isPlaced(s) {
			s.Tick = beforeStart
		}
	}
	if r.Zoom != nil {
		if s.Zoom = *r.Zoom; s.Zoom == 0 {
			return s, wrongZoom()
		}
	}
	if r.Camera != nil {
		if len(r.Camera) != 2 {
			return s, wrong("camera", "camera must be [x, y]")
		}
		s.Camera = fmath.V(r.Camera[0], r.Camera[1])
	}
	if r.Shift != nil {
		if len(r.Shift) != 2 || slices.ContainsFunc(r.Shift, tooFar) {
			return s, wrong("shift", "shift must be [dx, dy], within %d pixels", maxOffset)
		}
		s.Shift = image.Pt(int(r.Shift[0]), int(r.Shift[1]))
	}
	if s.Crop, m = rectangle("crop", r.Crop); m != nil {
		return s, m
	}
	s.Region, m = rectangle("region", r.Region)
	return s, m
}

func tooFar(n int64) bool { return n < -maxOffset || n > maxOffset }

func rectangle(key string, v []int64) (image.Rectangle, *mistake) {
	if v == nil {
		return image.Rectangle{}, nil
	}
	if len(v) != 4 || v[2] < 1 || v[3] < 1 || slices.ContainsFunc(v, tooFar) {
		return image.Rectangle{}, wrong(key, "%s must be [x, y, width, height], inside the picture and at least 1 pixel each way", key)
	}
	return image.Rect(int(v[0]), int(v[1]), int(v[0]+v[2]), int(v[1]+v[3])), nil
}

// gameTable returns the game's own table, or else one that suits any game.
func gameTable(ctx context.Context, s *session.Session) table {
	shots := slices.Clone(s.Shots(ctx))
	for i, shot := range shots {
		if shot.Take != "" {
			shots[i].Take = s.InSource(shot.Take)
		}
	}
	usual := len(shots) == 0
	if usual {
		const second = loop.TickRate
		shots = []retake.Shot{
			{Label: "start"}, {Label: "1s", Tick: second}, {Label: "3s", Tick: 3 * second},
			{Label: "zoom2", Tick: second, Zoom: 2}, {Label: "debug", Tick: second, Mode: loop.DebugMode},
		}
		for _, mode := range s.Spec().Modes {
			shots = append(shots, retake.Shot{Label: "mode-" + strings.Map(safeRune, mode), Tick: second, Mode: mode})
		}
	}
	return table{shots, usual, func(i int, _ string, err error) error { return fmt.Errorf("the game's Shots[%d]: %w", i, err) }}
}

// safeRune replaces a character that some system does not allow in a file's name.
func safeRune(r rune) rune {
	visible := unicode.IsGraphic(r) || unicode.Is(unicode.Join_Control, r) // joiners are part of emoji and of Persian
	if !visible || r == utf8.RuneError || strings.ContainsRune(`/\:*?"<>|`, r) {
		return '_'
	}
	return r
}

func checkLabel(label string) error {
	switch {
	case strings.TrimSpace(label) == "":
		return errors.New(`a shot needs a label, such as label = "title"`)
	case len(label) > maxLabelBytes:
		return fmt.Errorf("the label is longer than the limit of %d bytes", maxLabelBytes)
	case strings.Map(safeRune, label) != label:
		return fmt.Errorf(`the label %q cannot be part of a file's name; leave out / \ : * ? " < > | and control characters`, label)
	}
	return nil
}

// check finds the first mistake. It also fills in each shot's Crop and Region,
// and spells its Mode and SameAs as the game and the table do. Crop, Region and
// Shift are given in the game's pixels, and left in the picture's.
func (t table) check(size image.Point, density int, modes []string) error {
	if len(t.shots) > maxShots {
		return t.blame(maxShots, "label", fmt.Errorf("there are more shots than the limit of %d; split the table", maxShots))
	}
	if pixels := size.X * size.Y * density * density; int64(len(t.shots))*int64(pixels) > maxTablePixels {
		return t.blame(maxTablePixels/pixels, "label", fmt.Errorf("the shots have more pixels than the limit of %d million; split the table", maxTablePixels/1_000_000))
	}
	modes = append(slices.Clip(modes), loop.DebugMode)
	for i := range t.shots {
		if m := t.checkView(i, size, modes); m != nil {
			return t.blame(i, m.key, m.err)
		}
	}
	for i := range t.shots {
		if m := t.checkChecks(i); m != nil {
			return t.blame(i, m.key, m.err)
		}
	}
	enlarge := func(r image.Rectangle) image.Rectangle {
		return image.Rectangle{Min: r.Min.Mul(density), Max: r.Max.Mul(density)}
	}
	for i := range t.shots {
		s := &t.shots[i]
		s.Crop, s.Region, s.Shift = enlarge(s.Crop), enlarge(s.Region), s.Shift.Mul(density)
	}
	return nil
}

func (t table) find(label string) int {
	return slices.IndexFunc(t.shots, func(s retake.Shot) bool { return strings.EqualFold(s.Label, label) })
}

func (t table) checkView(i int, size image.Point, modes []string) *mistake {
	s := &t.shots[i]
	if err := checkLabel(s.Label); err != nil {
		return &mistake{"label", err}
	}
	mode := slices.IndexFunc(modes, func(m string) bool { return asset.Fold(m) == asset.Fold(s.Mode) })
	switch first := t.find(s.Label); {
	case first < i && t.shots[first].Label == s.Label:
		return wrong("label", "the label %q is used twice", s.Label)
	case first < i:
		return wrong("label", "the labels %q and %q differ only in case, so on Windows and macOS they would be one file", t.shots[first].Label, s.Label)
	case s.Event != "" && s.AtEnd:
		return wrong("at_end", "a shot is at an event or at the end, and not at both")
	case s.Tick > take.MaxTicks:
		return wrongTick()
	case s.Zoom != 0 && !(s.Zoom >= 1.0/maxZoom && s.Zoom <= maxZoom):
		return wrongZoom()
	case !(math.Abs(s.Camera.X) <= maxOffset && math.Abs(s.Camera.Y) <= maxOffset):
		return wrong("camera", "camera must be within %d pixels", maxOffset)
	case mode >= 0:
		s.Mode = modes[mode]
	case s.Mode != "":
		return &mistake{"mode", asset.Unknown("mode", s.Mode, modes)}
	}
	return fit("crop", &s.Crop, size)
}

// fit makes an empty rectangle the whole picture, and refuses one that leaves it.
func fit(key string, r *image.Rectangle, size image.Point) *mistake {
	whole := image.Rectangle{Max: size}
	if r.Empty() {
		*r = whole
	} else if !r.In(whole) {
		return wrong(key, "%s [%d, %d, %d, %d] reaches outside the %dx%d picture; it is [x, y, width, height]",
			key, r.Min.X, r.Min.Y, r.Dx(), r.Dy(), size.X, size.Y)
	}
	return nil
}

func (t table) checkChecks(i int) *mistake {
	s := &t.shots[i]
	switch {
	case s.SameAs == "" && s.Shift != image.Point{}:
		return wrong("shift", "shift needs same_as, the label of the shot to move")
	case s.SameAs == "" && !s.NotBlank && !s.NoPinholes && !s.Region.Empty():
		return wrong("region", "region needs a check: same_as, not_blank or no_pinholes; crop cuts the picture itself")
	}
	if m := fit("region", &s.Region, s.Crop.Size()); m != nil || s.SameAs == "" {
		return m
	}
	switch other := t.find(s.SameAs); {
	case other < 0:
		labels := make([]string, len(t.shots))
		for i, s := range t.shots {
			labels[i] = s.Label
		}
		return &mistake{"same_as", asset.Unknown("shot", s.SameAs, labels)}
	case other == i:
		return wrong("same_as", "same_as must name another shot")
	case !s.Region.Overlaps(image.Rectangle{Max: t.shots[other].Crop.Size()}.Add(s.Shift)):
		return wrong("same_as", "%q, moved by %d,%d, does not overlap this shot's region, so there is nothing to compare", s.SameAs, s.Shift.X, s.Shift.Y)
	}
	return nil
}
