package ebb

import (
	"image"
	"image/png"
	"os"
	"testing"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/dev/testgame"
	"github.com/retake-engine/retake/internal/ebb/rules"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/session"
)

// The sheet in docs/weapons.md shows each weapon early, midway and late in a fight that it wins.
func TestWeaponSheet(t *testing.T) {
	if os.Getenv("RETAKE_UPDATE") != "1" {
		t.Skip("RETAKE_UPDATE=1 draws docs/images/weapons.png again")
	}
	const tile, gap, across = 190, 8, 3 // px; px; weapons in a row
	kinds, arena := rules.Newest().Weapons(), image.Rect(1, 172, 269, 440)
	sheet := gfx.NewCanvas(across*(3*tile+gap)-gap, len(kinds)/across*(tile+gap)-gap)
	sheet.Clear(theme.White)
	for i, kind := range kinds {
		weapons, seed := kind.Name+",wrench", uint64(1)
		if kind.Name != "shield" {
			weapons = kind.Name + ",sword"
		}
		f := play(t, matchup(t, 0, weapons), seed, nil)
		for ; f.Winner != 0; f = play(t, matchup(t, 0, weapons), seed, nil) {
			seed++
		}
		s := testgame.Open(t, Spec(), session.Config{Seed: &seed, Options: map[string]string{"matchup": weapons, "portrait": "true", "smooth": "true"}}).WithDensity(2)
		run := testgame.Start(t, s, loop.Mode{})
		for moment, share := range [...]float64{0.12, 0.55, 0.92} {
			// It waits for the weapon's next hit, and a little longer, so that the picture shows it at work.
			testgame.Must(t, run.StepTo(int(share*float64(f.Decided()))))
			for seen := len(run.Events()); run.Tick() < f.Decided()-20 && !hitsSecond(run, seen); {
				testgame.Must(t, run.Step())
			}
			testgame.Must(t, run.StepTo(run.Tick()+world.Ticks(0.11)))
			picture, err := run.Frame(s.NewCanvas(), loop.View{}, 0)
			testgame.Must(t, err)
			at := fmath.V(float64(i%across*(3*tile+gap)+moment*tile), float64(i/across*(tile+gap)))
			sheet.Use(gfx.Layer{})
			sheet.Sprite(gfx.NewSprite(picture).Sub(image.Rectangle{arena.Min.Mul(2), arena.Max.Mul(2)}).Shrink(tile, tile), at, gfx.SpriteOptions{})
			if sheet.Use(theme.Outlined(1, 2)); moment == 0 {
				sheet.Text(kind.Name, at.Add(fmath.V(10, 10)), gfx.TextOptions{Size: 14})
			}
		}
	}
	file, err := os.Create("../../docs/images/weapons.png")
	testgame.Must(t, err)
	testgame.Must(t, (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(file, sheet.End()))
	testgame.Must(t, file.Close())
}

// hitsSecond reports whether the second fighter has been hit since so many events.
func hitsSecond(run *loop.Run, seen int) bool {
	for _, e := range run.Events()[seen:] {
		if e.Type == "hit" && e.Node == "3" {
			return true
		}
	}
	return false
}
