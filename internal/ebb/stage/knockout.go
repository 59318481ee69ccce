package stage

import (
	"cmp"
	"math"
	"slices"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/world"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
)

// Decided implements world.Audience. It cuts to as close a view as keeps the winner and the fallen in sight through the slow motion.
func (v *view) Decided() {
	const closest = 1.6 // zoom
	f := v.fight
	var places []fmath.Vec
	widest := 0.0
	for _, b := range f.Entrants() {
		if b.Index == f.Winner || b.HP == 0 && !b.Out {
			travel := b.Body.Velocity().Scale(f.Rules.KnockoutSpeed * f.Rules.KnockoutSeconds)
			places, widest = append(places, b.At, b.At.Add(travel)), max(widest, b.Radius)
		}
	}
	box := fmath.Rect{Min: places[0], Max: places[0]}
	for _, p := range places {
		box = fmath.Rect{Min: fmath.V(min(box.Min.X, p.X), min(box.Min.Y, p.Y)), Max: fmath.V(max(box.Max.X, p.X), max(box.Max.Y, p.Y))}
	}
	box = box.Grow(2 * widest)
	inside := f.Arena.Bounds().Size()
	if zoom := min(inside.X/box.Size().X, inside.Y/box.Size().Y, closest); zoom > 1 && v.followed == nil {
		v.lookAt(box.Center(), zoom)
	}
	v.placeKnockout(places)
	f.Run.Audio().Duck(0.9, 2)
	f.Play(sound.FinalBlow, arena.Center())
}

// placeKnockout puts the "K.O." wherever it is furthest from some places in the world.
func (v *view) placeKnockout(avoid []fmath.Vec) {
	const halfWidth, halfHeight = 48, 20 // px
	safe, best := v.Safe(), -1.0
	for _, offset := range [...]fmath.Vec{{Y: -84}, {Y: 84}, {X: -50, Y: -84}, {X: 50, Y: -84}, {X: -50, Y: 84}, {X: 50, Y: 84}} {
		place, room := v.frame.Center().Add(offset), math.Inf(1)
		place = fmath.V(min(place.X, safe.Max.X-halfWidth), min(place.Y, safe.Max.Y-halfHeight))
		for _, p := range avoid {
			room = min(room, v.fx.Camera.ToScreen(p, v.Size()).Sub(place).Len())
		}
		const ample = 75 // px; with this much room, the first place will do
		if room = min(room, ample); room > best {
			best, v.knockoutAt = room, place
		}
	}
}

// lookAt zooms in on a place. The view stays inside the walls, so that the arena still fills its frame.
func (v *view) lookAt(at fmath.Vec, zoom float64) {
	camera, inside := v.fx.Camera, v.fight.Arena.Bounds()
	half := inside.Size().Scale(0.5 / zoom)
	at = fmath.V(fmath.Clamp(at.X, inside.Min.X+half.X, inside.Max.X-half.X), fmath.Clamp(at.Y, inside.Min.Y+half.Y, inside.Max.Y-half.Y))
	steady := gfx.Camera{Zoom: v.camera.Zoom * zoom, Offset: v.camera.Offset}
	camera.Zoom, camera.Offset = steady.Zoom, steady.Offset.Add(at.Sub(steady.ToWorld(v.frame.Center(), v.Size())))
}

// follow keeps a replay's camera on its fighter, and leans it toward that one's nearest enemy.
func (v *view) follow(dt float64) {
	const zoom, lean, ease = 1.7, 35, 14 // times; px at most; per second
	b := v.followed
	if b == nil {
		return
	}
	want := b.At
	if i := slices.IndexFunc(v.fight.Balls, func(e *world.Ball) bool { return e.Team != b.Team && !e.Out }); i >= 0 {
		to := cmp.Or(b.Target, v.fight.Balls[i]).At.Sub(b.At)
		want = want.Add(to.Unit().Scale(min(to.Len()/2, lean)))
	}
	v.focus = cmp.Or(v.focus, want).Lerp(want, ease*dt)
	v.lookAt(v.focus, zoom)
}
