//go:build !release

package invent

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/retake-engine/retake/internal/dev/testgame"
	"github.com/retake-engine/retake/internal/ebb/project"
)

func TestEveryIdeaReadsAndHasMovesOfItsOwn(t *testing.T) {
	list, err := brainstorm(1)
	if testgame.Must(t, err); len(list) < 3*MaxCount {
		t.Errorf("there are only %d ideas", len(list))
	}
	seen := map[string]string{}
	for _, it := range list {
		if _, err := project.Parse(it.name()+",saw", project.Request{Files: fstest.MapFS{"c": {Data: []byte(it.text(1))}}, Weapons: "c"}); err != nil {
			t.Errorf("%v in\n%s", err, it.text(1))
		}
		// Another thing in the same hands would be a reskin.
		name := it.name()
		it.thing = thing{}
		_, moves, _ := strings.Cut(it.text(1), "[[weapon.move]]")
		for _, key := range []string{name, moves} {
			if seen[key] != "" {
				t.Errorf("%s and %s share %s", seen[key], name, key)
			}
			seen[key] = name
		}
	}
}
