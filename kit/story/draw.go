package story

import (
	"image"
	"slices"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/kit/story/compose"
)

// step draws one thing over those before it.
type step func(*gfx.Canvas)

// draw composites the handles in rising order, from what their slots hold now.
func (st *stage) draw(c *gfx.Canvas) {
	if curtain := st.model.Curtain; curtain != nil {
		st.drawWhole(c, curtain.From, 1)
		st.drawWhole(c, curtain.To, curtain.Share(compose.Picture, st.model.Now))
		return
	}
	for _, draw := range st.steps(c.Density()) {
		draw(c)
	}
}

func (st *stage) drawWhole(c *gfx.Canvas, slot int, opacity float64) {
	switch screen := fmath.R(0, 0, screenWidth, screenHeight); slot {
	case compose.Black:
		c.Rect(screen, gfx.Fade(gfx.RGB(0, 0, 0), opacity))
	case compose.White:
		c.Rect(screen, gfx.Fade(gfx.RGB(255, 255, 255), opacity))
	default:
		c.Sprite(st.sprite(slot), fmath.Vec{}, gfx.SpriteOptions{Fade: 1 - opacity})
	}
}

func (st *stage) steps(density int) (all []step) {
	fades := st.model.CrossFades
	for _, h := range st.model.Handles {
		for ; len(fades) > 0 && fades[0].Key <= h.Number; fades = fades[1:] {
			all = st.crossFade(all, &fades[0], density)
		}
		if !slices.ContainsFunc(st.model.CrossFades, func(f compose.CrossFade) bool { return f.Old.Has(h.Number) || f.New.Has(h.Number) }) {
			all = st.withHandles(all, h)
		}
	}
	for i := range fades {
		all = st.crossFade(all, &fades[i], density)
	}
	return all
}

func (st *stage) withHandles(below []step, handles ...*compose.Handle) []step {
	for _, h := range handles {
		below = append(below, func(c *gfx.Canvas) { st.drawHandle(c, h) })
	}
	return below
}

// crossFade mixes two whole pictures. Fading the handles themselves would let the background show through a figure that is in both.
func (st *stage) crossFade(below []step, f *compose.CrossFade, density int) []step {
	share := f.Share(compose.Picture, st.model.Now)
	if share == 1 {
		return st.withHandles(below, st.model.Within(f.New)...)
	}
	var after *gfx.Sprite
	if share > 0 {
		after = gfx.NewSprite(st.drawAside(density, st.withHandles(slices.Clip(below), st.model.Within(f.New)...)))
	}
	return append(st.withHandles(below, st.model.Within(f.Old)...), func(c *gfx.Canvas) {
		c.Sprite(after, fmath.Vec{}, gfx.SpriteOptions{Scale: gfx.ScaleBy(1 / float64(density)), Fade: 1 - share})
	})
}

// drawAside returns a picture that lasts until the next call.
func (st *stage) drawAside(density int, steps []step) *image.RGBA {
	c := st.spare[density]
	if c == nil {
		if c = gfx.NewCanvas(screenWidth, screenHeight); density > 1 {
			c = gfx.NewSmoothCanvas(screenWidth, screenHeight, density)
		}
		st.spare[density] = c
	}
	c.Begin(gfx.Camera{})
	for _, draw := range steps {
		draw(c)
	}
	return c.End()
}

func (st *stage) drawHandle(c *gfx.Canvas, h *compose.Handle) {
	now, sprite, size := st.model.Now, st.sprite(h.Slot), h.To.Size()
	if sprite == nil || min(size.X, size.Y) <= 0 || !loop.Visible(st.nodeOf[h]) || !loop.Visible(st.slots[h.Slot].node) {
		return
	}
	c.Push()
	defer c.Pop()
	warped := st.model.Filmed.Has(h.Number) && transform(c, &st.model.Camera, now)
	warped = transform(c, h, now) || warped
	from := h.From
	if frames, columns := int64(h.Frames.To[0]), int64(h.Frames.To[1]); frames > 0 && columns > 0 {
		frame, _ := h.Frames.Turns(now)
		from = from.Add(fmath.V(fmath.Mul(float64(frame%frames%columns), size.X), fmath.Mul(float64(frame%frames/columns), size.Y)))
	}
	switch {
	case !warped:
		c.Clip(h.To)
	case from != fmath.Vec{} || size != vec(sprite.Size()):
		c.ClipRoundRect(h.To, 0)
	}
	if h.Additive {
		c.SetBlend(gfx.Add)
	}
	tint := colorOf(h.Loops[compose.Tint].Swing(now, h.Tracks[compose.Tint].At(compose.Picture, now)))
	if tint.A > 0 {
		c.Sprite(sprite, h.To.Min.Sub(from), gfx.SpriteOptions{Tint: tint, Smooth: warped})
	}
}

// transform applies a handle's motions, and reports whether they do more than move it.
func transform(c *gfx.Canvas, h *compose.Handle, now compose.Time) (warped bool) {
	at := func(p compose.Part) compose.Value { return h.Tracks[p].At(compose.Picture, now) }
	looped := func(p compose.Part) fmath.Vec { return h.Loops[p].Swing(now, p.Usual()).Vec() }
	apply := func(offset fmath.Vec, angle float64, scale fmath.Vec) {
		c.Translate(offset)
		c.Rotate(angle)
		c.Scale(scale)
		warped = warped || angle != 0 || scale != fmath.V(1, 1)
	}
	spin := &h.Loops[compose.Angle]
	_, share := spin.Turns(now)
	apply(h.Anchor.Add(looped(compose.Offset)), share*spin.To[0], looped(compose.Scale))
	apply(at(compose.Offset).Vec(), at(compose.Angle)[0], at(compose.Scale).Vec())
	c.Translate(h.Anchor.Scale(-1))
	return warped
}
