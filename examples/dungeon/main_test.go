package main

import (
	"bytes"
	"errors"
	"image"
	"testing"

	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/dev/testenv"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/engine/property"
	"github.com/retake-engine/retake/internal/session"
	"github.com/retake-engine/retake/retaketest"
)

func TestShots(t *testing.T) { retaketest.Shots(t, game, retaketest.Options{}) }

func start(t testing.TB) (*loop.Run, *gfx.Canvas) {
	t.Helper()
	s, err := session.Open(game, session.Config{})
	if err != nil {
		t.Fatal(err)
	}
	run, err := s.Start(loop.Mode{Muted: true})
	if err != nil {
		t.Fatal(err)
	}
	return run, s.NewCanvas()
}

func frameAt(t testing.TB, run *loop.Run, c *gfx.Canvas, tick int) *image.RGBA {
	if err := run.StepTo(tick); err != nil {
		t.Fatal(err)
	}
	picture, err := run.Frame(c, loop.View{}, 0)
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func TestAFrameDoesNotDependOnEarlierOnes(t *testing.T) {
	testenv.Heavy(t)
	watched, c := start(t)
	for tick := 0; !watched.Ended(); tick += 10 {
		got := frameAt(t, watched, c, tick)
		if tick%500 != 0 {
			continue
		}
		fresh, other := start(t)
		if want := frameAt(t, fresh, other, tick); !bytes.Equal(got.Pix, want.Pix) || watched.Hash() != fresh.Hash() {
			t.Fatalf("at tick %d, a run that was drawn all along differs from one that was not", tick)
		}
	}
}

func TestAnEditMovesTheHeroForGood(t *testing.T) {
	run, _ := start(t)
	for node := range run.Root().All() {
		if node.Name != "hero" {
			continue
		}
		if err := errors.Join(run.Edit(node.ID(), "x", "12.5"), run.StepTo(10)); err != nil {
			t.Fatal(err)
		}
		if x := property.Of(node).Describe()[0]; x.Value != "12.5" {
			t.Errorf("ten ticks later, %s is %s", x.Name, x.Value)
		}
		return
	}
	t.Error("there is no hero")
}

// BenchmarkDungeonFrame is the mean over the whole walk of two ticks and a fully lit picture.
func BenchmarkDungeonFrame(b *testing.B) {
	run, c := start(b)
	for b.Loop() {
		if run.Ended() {
			run, c = start(b)
		}
		frameAt(b, run, c, run.Tick()+loop.TicksPerFrame)
	}
}
