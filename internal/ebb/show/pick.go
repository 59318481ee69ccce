package show

import (
	"runtime"
	"slices"
	"sync"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/internal/ebb/contest"
	"github.com/retake-engine/retake/internal/ebb/rules"
	"github.com/retake-engine/retake/internal/ebb/stage"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// pick is a seed that was chosen for a fight, with what a cold open and a replay need to know in advance.
type pick struct {
	seed uint64
	// highlight is the tick at which its cold open starts.
	highlight int
	// ends reports that it does so in time.
	ends bool
}

// picks remembers what was picked, since every worker of a render plays the same show.
type picks struct {
	mu   sync.Mutex
	made map[pickKey]func() pick
}

// pickKey is all that decides a pick.
type pickKey struct {
	first        uint64
	fighters     string
	wounds, hits int
	// A fight that must fit has so many ticks, and that haste.
	ticks int
	haste float64
}

// once returns what choose gives for a key, and calls it only once for as long as that is remembered.
func (p *picks) once(key pickKey, choose func() pick) pick {
	const most = 4096 // several of the longest shows
	p.mu.Lock()
	if p.made == nil || len(p.made) >= most {
		p.made = map[pickKey]func() pick{}
	}
	if p.made[key] == nil {
		p.made[key] = sync.OnceValue(choose)
	}
	get := p.made[key]
	p.mu.Unlock()
	return get()
}

// best tries some seeds of a match, counting up from first, and returns the one with the highest score.
// Ticks, unless it is 0, is how long one may take.
// Comebacks score well and some weapons always make them, so the first seed that ends decides who wins.
func (s *Show) best(r *retake.Run, m *contest.Match, first uint64, tries, ticks int) pick {
	picks, scores, winners := make([]pick, tries), make([]float64, tries), make([]int, tries)
	var workers sync.WaitGroup
	lanes := min(tries, runtime.GOMAXPROCS(0))
	for lane := range lanes {
		workers.Go(func() {
			for i := lane; i < tries && !s.isAbandoned(); i += lanes {
				var game *stage.Game
				picks[i].seed = first + uint64(i)
				outcome := r.Try(retake.InnerOptions{Name: m.Title, Seed: picks[i].seed, New: func(r *retake.Run) retake.Game {
					game = stage.Unseen(r, m)
					return game
				}}, ticks)
				if scores[i], picks[i].ends = -1, outcome.Ended; outcome.Ended {
					scores[i], picks[i].highlight = outcome.Report.Score, game.Highlight(world.Ticks(coldOpenSeconds-coldOpenAfter))
					winners[i] = contest.Winner(game.Contest)
				}
			}
		})
	}
	workers.Wait()
	if first := slices.IndexFunc(picks, func(p pick) bool { return p.ends }); first >= 0 && s.Plan.Rules.Has(rules.FairPicks) {
		for i, winner := range winners {
			if winner != winners[first] {
				scores[i] = -1
			}
		}
	}
	return picks[slices.Index(scores, slices.Max(scores))]
}

func (s *Show) isAbandoned() bool {
	select {
	case <-s.Abandoned:
		return true
	default:
		return false
	}
}
