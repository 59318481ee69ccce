package session_test

import (
	"image"
	"testing"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/internal/dev/testgame"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/session"
)

func TestTheLookComesFromTheFlagTheTakeOrTheSpec(t *testing.T) {
	t.Chdir(t.TempDir())
	plain := testgame.Spec(func(*testgame.Game, *retake.Run) {}, nil)
	smooth := plain
	smooth.Smooth = true
	for name, s := range map[string]*session.Session{
		"plain.json":  testgame.Open(t, plain, session.Config{}),
		"smooth.json": testgame.Open(t, smooth, session.Config{}),
	} {
		run := testgame.Start(t, s, loop.Mode{})
		testgame.Must(t, run.StepTo(4))
		save(t, s, run, name)
	}
	write(t, "script.json", `{"format": 1, "seed": 3}`)
	for _, c := range []struct {
		byDefault  bool
		take, flag string
		want       bool
	}{
		{false, "", "", false},
		{false, "", "true", true},
		{true, "", "", true},
		{true, "", "off", false},
		{true, "plain.json", "", false},
		{true, "script.json", "", true},
		{false, "smooth.json", "", true},
		{false, "plain.json", "true", true},
	} {
		spec, config := plain, session.Config{Take: c.take}
		if spec.Smooth = c.byDefault; c.flag != "" {
			config.Options = map[string]string{"smooth": c.flag}
		}
		if got := testgame.Open(t, spec, config).Smooth(); got != c.want {
			t.Errorf("%+v: Smooth is %v", c, got)
		}
	}
}

func TestTheUsualDensityStaysNearFullHD(t *testing.T) {
	for size, want := range map[image.Point]int{{480, 270}: 4, {270, 480}: 4, {64, 64}: 4, {640, 360}: 3, {800, 600}: 2, {1920, 1080}: 1, {4096, 4096}: 1} {
		spec := testgame.Spec(nil, nil)
		spec.Width, spec.Height, spec.Smooth = size.X, size.Y, true
		s := testgame.Open(t, spec, session.Config{})
		if c := s.NewCanvas(); c.Density() != want || c.Size() != size || s.PictureSize() != size.Mul(want) {
			t.Errorf("%v: a canvas of %v at density %d, want %d", size, c.Size(), c.Density(), want)
		}
	}
}
