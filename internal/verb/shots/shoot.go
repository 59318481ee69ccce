package shots

import (
	"context"
	"fmt"
	"image"
	"image/draw"
	"slices"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/engine/raster"
	"github.com/retake-engine/retake/internal/session"
)

// photo is a shot that has been taken. Its Tick is the number of ticks that were run.
type photo struct {
	retake.Shot
	picture    *image.RGBA
	background []bool      // for each pixel, if the shot checks for pinholes
	density    int         // of the picture
	unshown    *image.RGBA // the picture as drawn, if it has been through the window since
}

// shoot takes every shot from one run, in the order of their ticks. Drawing
// changes nothing, so no shot depends on another.
func shoot(ctx context.Context, s *session.Session, shots []retake.Shot, o Options) ([]photo, error) {
	photos, byTick := make([]photo, len(shots)), make([]*photo, len(shots))
	mode, overlays := loop.Mode{Muted: true, Debug: o.Debug}, loop.Overlays(0)
	if o.Debug {
		overlays = loop.AllOverlays
	}
	for i, shot := range shots {
		if shot.Tick == 0 {
			shot.Tick = o.Warmup * loop.TicksPerFrame
		}
		shot.Tick = max(shot.Tick, 0)
		mode.Debug = mode.Debug || shot.Mode == loop.DebugMode
		photos[i].Shot, byTick[i] = shot, &photos[i]
	}
	slices.SortStableFunc(byTick, func(a, b *photo) int { return a.Tick - b.Tick })
	run, err := s.Start(mode)
	if err != nil {
		return nil, err
	}
	canvas := s.NewCanvas()
	for _, p := range byTick {
		if err := run.Reach(ctx, p.Tick); err != nil {
			return nil, err
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if err := p.expose(run, canvas, overlays); err != nil {
			return nil, err
		}
	}
	if o.Show != nil {
		if err := show(photos, o.Show); err != nil {
			return nil, err
		}
	}
	for i := range photos {
		photos[i].picture = cut(photos[i].picture, photos[i].Crop)
	}
	return photos, nil
}

// expose draws the whole picture.
func (p *photo) expose(run *loop.Run, canvas *gfx.Canvas, overlays loop.Overlays) error {
	view := loop.View{Zoom: p.Zoom, Camera: p.Camera, Mode: p.Mode}
	frame, err := run.Frame(canvas, view, overlays)
	if err != nil {
		return err
	}
	p.picture, p.density = cut(frame, frame.Rect), canvas.Density()
	if !p.NoPinholes {
		return nil
	}
	if _, err := run.Draw(canvas, view, overlays); err != nil {
		return err
	}
	plain := p.picture
	if raster.DropEffects(canvas) { // they would disguise the background
		frame = canvas.End()
		plain = cut(frame, frame.Rect)
	}
	canvas.Clear(screenColour())
	p.background = findBackground(plain, canvas.End(), p.Crop)
	return nil
}

// show replaces each picture with what comes back from the window.
func show(photos []photo, window func([]*image.RGBA) ([]*image.RGBA, error)) error {
	frames := make([]*image.RGBA, len(photos))
	for i, p := range photos {
		frames[i], photos[i].unshown = p.picture, cut(p.picture, p.Crop)
	}
	shown, err := window(frames)
	if err != nil {
		return err
	}
	if !slices.EqualFunc(frames, shown, func(a, b *image.RGBA) bool { return a.Rect == b.Rect }) {
		return fmt.Errorf("the window did not give back %d pictures of the game's size", len(frames))
	}
	for i := range photos {
		photos[i].picture = shown[i]
	}
	return nil
}

// cut copies part of a picture to one that starts at (0, 0).
func cut(src *image.RGBA, r image.Rectangle) *image.RGBA {
	dst := image.NewRGBA(image.Rectangle{Max: r.Size()})
	draw.Draw(dst, dst.Rect, src, r.Min, draw.Src)
	return dst
}
