package fight

import (
	"math"

	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/sound"
)

// finalBlow cuts to as close a view as keeps the winner and the fallen in sight through the slow motion.
func (s *show) finalBlow() {
	const closest, view = 1.6, 215 // zoom; px of the arena that the usual view has room for
	f := s.fight
	var places []fmath.Vec
	for _, b := range f.fighters {
		if b.index == f.winner || b.hp == 0 && !b.out {
			travel := b.body.Velocity().Scale(f.rules.KnockoutSpeed * f.rules.KnockoutSeconds)
			places = append(places, b.at, b.at.Add(travel))
		}
	}
	box := fmath.Rect{Min: places[0], Max: places[0]}
	for _, p := range places {
		box = fmath.Rect{Min: fmath.V(min(box.Min.X, p.X), min(box.Min.Y, p.Y)), Max: fmath.V(max(box.Max.X, p.X), max(box.Max.Y, p.Y))}
	}
	box = box.Grow(2 * fullRadius)
	camera, size := s.fx.Camera, f.stage.Size
	middle := f.stage.camera.ToScreen(arena().Center(), size)
	if zoom := min(view/max(box.Size().X, box.Size().Y), closest); zoom > 1 {
		camera.Zoom *= zoom
		camera.Offset = camera.Offset.Add(box.Center().Sub(camera.ToWorld(middle, size)))
	}
	s.placeKnockout(middle, places)
	f.run.Audio().Duck(0.9, 2)
	f.run.Audio().Play(sound.SwordBall, audio.Options{Volume: 0.9, Pitch: 0.45})
}

// placeKnockout puts the "K.O." wherever it is furthest from some places in the world.
func (s *show) placeKnockout(middle fmath.Vec, avoid []fmath.Vec) {
	const halfWidth, halfHeight = 48, 20 // px
	stage, best := s.fight.stage, -1.0
	for _, offset := range [...]fmath.Vec{{Y: -84}, {Y: 84}, {X: -50, Y: -84}, {X: 50, Y: -84}, {X: -50, Y: 84}, {X: 50, Y: 84}} {
		place, room := middle.Add(offset), math.Inf(1)
		place = fmath.V(min(place.X, stage.safe.Max.X-halfWidth), min(place.Y, stage.safe.Max.Y-halfHeight))
		for _, p := range avoid {
			room = min(room, s.fx.Camera.ToScreen(p, stage.Size).Sub(place).Len())
		}
		const ample = 75 // px; with this much room, the first place will do
		if room = min(room, ample); room > best {
			best, s.knockoutAt = room, place
		}
	}
}
