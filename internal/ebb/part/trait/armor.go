package trait

import (
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world"
)

var armor = world.Trait{
	Name: "armor", About: "takes this share off each hit", Usual: 0.3, Most: 0.9,
	New: func(share float64) world.Hooks { return plated{share: share} },
}

type plated struct {
	world.Inert
	share float64
}

func (a plated) Taking(b *world.Blow) {
	b.Damage, b.Color = mul(b.Damage, 1-a.share), theme.Steel
	b.To.Fight.Play(armorClank, b.At)
}

// Mark bands the ball with riveted steel.
func (a plated) Mark(p world.Pen, _ *world.Ball) {
	const rivets = 8
	p.Ring(fmath.Vec{}, edge-0.5, 3.4, theme.Steel)
	for i := range rivets {
		p.Circle(fmath.Dir(mul(fmath.Tau/rivets, float64(i))).Scale(edge-0.5), 1, theme.White)
	}
}

var armorClank = sound.New("armor", 2, 0.6, func(v int) audio.Clip {
	w, k := sound.Silence(0.2), sound.Size(v)
	w.Strike(sound.Steel[:6], 640*k, 0.8, 0.18)
	w.Noise(v, sound.Steady(2800), 1, sound.Struck(0.5, 0.02))
	return w.Drive(1.3).Mono(0.36)
}).Every(0.1)
