//go:build !release

package studio

import (
	"cmp"
	"maps"
	"strings"

	"github.com/retake-engine/retake/internal/ebb/part/move"
)

// cards is the reader's table of moves, from which the page makes its own.
type cards struct {
	When   []clause  `json:"when"`
	Do     []clause  `json:"do"`
	Common []cardKey `json:"common"`
}

// clause is a trigger or an action.
type clause struct {
	choice
	// Words has a key in braces wherever a field stands.
	Words string    `json:"words"`
	Keys  []cardKey `json:"keys"`
	// Start has the keys without which the game would refuse it.
	Start move.Table `json:"start"`
}

type cardKey struct {
	choice
	Kind    move.Kind `json:"kind"`
	Usual   any       `json:"usual"`
	Choices []choice  `json:"choices"`
}

func allCards() (c cards) {
	for _, t := range move.Triggers() {
		c.When = append(c.When, newClause(choice{Name: t.Name, About: t.About}, t.Card, t.Keys, nil))
	}
	for _, a := range move.Actions() {
		c.Do = append(c.Do, newClause(choice{Name: a.Name, About: a.About}, a.Card, a.Keys, a.Start))
	}
	c.Common = newClause(choice{}, "", move.Common(), nil).Keys
	return c
}

func newClause(name choice, words string, uses []move.Use, start move.Table) clause {
	const usualNumber = 2
	c := clause{name, cmp.Or(words, name.Name), []cardKey{}, move.Table{}}
	for _, u := range uses {
		k := u.Key()
		key := cardKey{choice{Name: u.Name, About: strings.ReplaceAll(u.About, "`", "")}, k.Kind, u.Usual, []choice{}}
		for _, one := range k.Choices() {
			key.Choices = append(key.Choices, choice{Name: one.Name, About: one.About})
		}
		if u.Usual == (move.Needed{}) {
			if key.Usual, c.Start[u.Name] = nil, min(max(usualNumber, k.Least), k.Most); k.Kind == move.ChoiceKind {
				c.Start[u.Name] = key.Choices[0].Name
			}
			if field := "{" + u.Name + "}"; !strings.Contains(c.Words, field) {
				c.Words += " " + field
			}
		}
		c.Keys = append(c.Keys, key)
	}
	maps.Copy(c.Start, start)
	return c
}
