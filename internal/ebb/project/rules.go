package project

import (
	"fmt"

	"github.com/retake-engine/retake/internal/ebb/rules"
)

// under returns what build makes under a version of the rules, which 0 means the newest of.
// If only newer ones would do, its error says so.
func under(number int, build func(*rules.Version) (*Plan, error)) (*Plan, error) {
	asked := rules.Get(number)
	p, refusal := build(asked)
	err := refusal
	for later := asked.Number + 1; err != nil && later <= rules.Latest(); later++ {
		if _, err = build(rules.Get(later)); err == nil {
			return nil, fmt.Errorf("%w; that needs rules %d, and this run has rules %d", refusal, later, asked.Number)
		}
	}
	if err != nil {
		return nil, err
	}
	return p, nil
}
