package project

import (
	"fmt"

	"github.com/retake-engine/retake/internal/ebb/rules"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
)

const maxObstacles = 64

// obstacles adds a file's own to each arena that the plan uses.
func (r *reader) obstacles(p *Plan, all []arena.Obstacle) {
	r.Needs(rules.Obstacles, "", "obstacle", all != nil)
	if len(all) > maxObstacles {
		r.Fail(fmt.Sprintf("obstacle[%d]", maxObstacles), fmt.Errorf("an arena has up to %d obstacles, and this has %d", maxObstacles, len(all)))
	}
	furnish := func(place **arena.Def) {
		for i := 0; i < len(all) && r.Err == nil; i++ {
			if with, key, err := (*place).With(all[i]); err != nil {
				r.Fail(fmt.Sprintf("obstacle[%d].%s", i, key), err)
			} else {
				*place = with
			}
		}
	}
	if len(p.Arenas) == 0 {
		furnish(&p.Arena)
	}
	for i := range p.Arenas {
		furnish(&p.Arenas[i])
	}
}
