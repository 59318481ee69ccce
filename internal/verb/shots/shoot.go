package shots

import (
	"cmp"
	"context"
	"errors"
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

// shoot takes every shot. Drawing changes nothing, so no shot depends on another.
func shoot(ctx context.Context, s *session.Session, t table, o Options) ([]photo, error) {
	photos, done := make([]photo, len(t.shots)), map[string]bool{}
	for i, shot := range t.shots {
		if done[shot.Take] {
			continue
		}
		done[shot.Take] = true
		replay, err := s.Replaying(ctx, shot.Take)
		if err == nil && (replay.Size() != s.Size() || replay.Density() != s.Density()) {
			err = fmt.Errorf("%s has pictures of another size or look than the game's usual ones; give it with --take", shot.Take)
		}
		if err != nil {
			return nil, t.blame(i, "take", err)
		}
		if err := shootRun(ctx, replay, t, shot.Take, photos, o); err != nil {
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

// shootRun takes the shots that name one take, from one run, in the order of their ticks.
func shootRun(ctx context.Context, s *session.Session, t table, take string, photos []photo, o Options) error {
	mode, overlays := loop.Mode{Muted: true, Debug: o.Debug}, loop.Overlays(0)
	if o.Debug {
		overlays = loop.AllOverlays
	}
	var byTick []*photo
	marks := landmarks{session: s}
	for i, shot := range t.shots {
		switch {
		case shot.Take != take:
			continue
		case isPlaced(shot):
			tick, err := marks.tickOf(ctx, shot)
			if m, ok := errors.AsType[*mistake](err); ok {
				return t.blame(i, m.key, m.err)
			} else if err != nil {
				return err
			}
			shot.Tick = tick
		case shot.Tick == 0:
			shot.Tick = o.Warmup * loop.TicksPerFrame
		}
		shot.Tick = max(shot.Tick, 0)
		mode.Debug = mode.Debug || shot.Mode == loop.DebugMode
		photos[i].Shot, byTick = shot, append(byTick, &photos[i])
	}
	slices.SortStableFunc(byTick, func(a, b *photo) int { return a.Tick - b.Tick })
	run, err := s.Start(mode)
	if err != nil {
		return err
	}
	canvas := s.NewCanvas()
	for _, p := range byTick {
		if err := cmp.Or(run.Reach(ctx, p.Tick), ctx.Err()); err != nil {
			return err
		}
		if !t.usual {
			noteIfLate(s, run, p)
		}
		if err := p.expose(run, canvas, overlays); err != nil {
			return err
		}
	}
	return nil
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
