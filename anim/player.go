package anim

import (
	"math"
	"slices"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
)

// early is how many milliseconds before its time a frame may start, so
// that twelve steps of 1/120 s end one of 100 ms however their sum rounds.
const early = 1e-6

// Player is one actor's place in an animation. Make one with [Sheet.Play].
type Player struct {
	sheet *Sheet
	clip  *clip
	loops bool
	// time is in milliseconds, since the clip last began.
	time float64
	// key is the place in the clip's frames.
	key int
	// stepped reports whether Step has been called since the start.
	stepped bool
}

// Play changes to a tag, or to all the frames for "". It follows the tag's direction, and
// loops unless the tag has a repeat count. If the tag is playing already it carries on,
// so Play may be called in every tick. It panics if there is no such tag, which [Load] can rule out.
func (p *Player) Play(tag string) { p.change(tag, true) }

// PlayOnce is like Play, but stops on the last frame even if the tag would loop.
func (p *Player) PlayOnce(tag string) { p.change(tag, false) }

func (p *Player) change(tag string, mayLoop bool) {
	c, err := p.sheet.clip(tag)
	if err != nil {
		panic(err)
	}
	if c != p.clip {
		p.clip = c
		p.Restart()
	}
	p.loops = mayLoop && c.Loops
}

// Restart goes back to the start of the tag.
func (p *Player) Restart() { p.time, p.key, p.stepped = 0, 0, false }

// Step advances by dt seconds; scale that to play faster or slower. It returns the user data
// of the cels in each frame that it reaches, such as "footstep", with that of a tag's first
// frame in its first step. A step of several whole loops reports only the last of them.
func (p *Player) Step(dt float64) (events []string) {
	if !p.stepped {
		p.stepped, events = true, slices.Clone(p.sheet.frames[p.Frame()].Data)
	}
	const longest = 1e9
	p.time += fmath.Mul(fmath.Clamp(dt, 0, longest), 1000)
	length := p.length()
	if p.loops && p.time >= length+length {
		p.time = length + math.Mod(p.time, length)
	}
	for p.time+early >= float64(p.clip.ends[p.key]) {
		switch {
		case p.key < len(p.clip.ends)-1:
			p.key++
		case p.loops:
			p.key, p.time = 0, p.time-length
		default:
			p.time = length
			return events
		}
		events = append(events, p.sheet.frames[p.Frame()].Data...)
	}
	return events
}

func (p *Player) length() float64 { return float64(p.clip.ends[len(p.clip.ends)-1]) }

// Done reports whether a tag that does not loop has shown its last frame for its whole time.
func (p *Player) Done() bool { return !p.loops && p.time >= p.length() }

// Tag returns the name of the tag that is playing, as the editor has it.
func (p *Player) Tag() string { return p.clip.Name }

// Frame returns the current frame's index in the sheet's Frames.
func (p *Player) Frame() int { return p.clip.Frames[p.key] }

// Sprite returns the current frame, for [gfx.Canvas.Sprite].
func (p *Player) Sprite() *gfx.Sprite { return p.sheet.Frames[p.Frame()] }

// Slice returns where a slice is in the current frame, from the sprite's top left corner, or false if the frame lacks it.
func (p *Player) Slice(name string) (fmath.Rect, bool) {
	for _, slice := range p.sheet.slices {
		if r := slice.Bounds(p.Frame()); asset.Fold(slice.Name) == asset.Fold(name) && !r.Empty() {
			return fmath.R(float64(r.Min.X), float64(r.Min.Y), float64(r.Dx()), float64(r.Dy())), true
		}
	}
	return fmath.Rect{}, false
}
