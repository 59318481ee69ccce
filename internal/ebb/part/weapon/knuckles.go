package weapon

import (
	"github.com/retake-engine/retake/internal/ebb/world"
)

var knucklesPart = world.Part{
	Name: "knuckles", Idle: true,
	New: func(a *world.Arm) world.Weapon { return &knuckles{fists: fists{Arm: a}} },
}

// knuckles are fists that also punch whoever is pressed against a larger ball. A giant in a crowd has no room for a run-up.
type knuckles struct {
	fists
	punchAt float64 // the fight's time
}

func (k *knuckles) Update(dt float64) {
	const between = 0.25 // seconds
	k.fists.Update(dt)
	b := k.Owner
	if b.Target == nil || b.Size <= b.Target.Size || k.Fight.Seconds < k.punchAt {
		return
	}
	var near [8]*world.Ball
	for _, victim := range b.Enemies(near[:0], world.Spot(k.Point(edge)), mul(k.Reach, b.Scale)) {
		if b.Size >= 1.25*victim.Size {
			k.punchAt = k.Fight.Seconds + between
			k.Hurt(victim, victim.Rim(b.At), fistsHit)
		}
	}
}
