package weapons

import (
	"cmp"
	"maps"
	"strings"

	"github.com/retake-engine/retake/internal/ebb/part/move"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// Cards is the reader's table of moves, as a form that builds them needs it.
type Cards struct {
	When   []Clause  `json:"when"`
	Do     []Clause  `json:"do"`
	Common []CardKey `json:"common"`
}

// Named is a name that a file can give, and what it means.
type Named struct {
	Name  string `json:"name"`
	About string `json:"about,omitempty"`
}

// Clause is a trigger or an action.
type Clause struct {
	Named
	// Words has a key in braces wherever a field stands.
	Words string    `json:"words"`
	Keys  []CardKey `json:"keys"`
	// Start has the keys without which the reader would refuse it.
	Start move.Table `json:"start"`
}

// CardKey is one key of a move.
type CardKey struct {
	Named
	Kind    move.Kind `json:"kind"`
	Usual   any       `json:"usual"`
	Choices []Named   `json:"choices"`
}

// AllCards lists every trigger and action.
func AllCards() (c Cards) {
	for _, t := range move.Triggers() {
		c.When = append(c.When, newClause(Named{t.Name, t.About}, t.Card, t.Keys, nil))
	}
	for _, a := range move.Actions() {
		c.Do = append(c.Do, newClause(Named{a.Name, a.About}, a.Card, a.Keys, a.Start))
	}
	c.Common = newClause(Named{}, "", move.Common(), nil).Keys
	return c
}

func newClause(name Named, words string, uses []move.Use, start move.Table) Clause {
	const usualNumber = 2
	c := Clause{name, cmp.Or(words, name.Name), []CardKey{}, move.Table{}}
	for _, u := range uses {
		k := u.Key()
		key := CardKey{Named{u.Name, strings.ReplaceAll(u.About, "`", "")}, k.Kind, u.Usual, []Named{}}
		for _, one := range k.Choices() {
			key.Choices = append(key.Choices, Named{one.Name, one.About})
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

// NumberNames lists the numbers that a weapon's moves can name, and those of them that can grow.
func NumberNames(k *world.Gear) (readable, changeable []string) {
	scope := move.Scope{Set: &move.Set{}, Gear: k}
	if own, ok := k.Moves.(*move.Set); ok {
		scope.Set = own
	}
	return scope.NumberNames(false), scope.NumberNames(true)
}
