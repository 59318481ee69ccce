package session

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/retake-engine/retake/internal/engine/version"
)

// versions are the rules and the engine that a take or a flag asks for. Zero leaves one to the game.
type versions struct {
	rules, engine int
	// fromTake says that the run is a take's, whether or not that names its engine.
	fromTake bool
}

// askRules applies --rules.
func (s *Session) askRules(text string) error {
	newest := s.blank.Rules
	rules, err := strconv.Atoi(strings.TrimSpace(text))
	switch {
	case err == nil && rules >= 1 && rules <= newest:
	case newest == 1:
		return fmt.Errorf("--rules %.20q: this game has only rules 1", text)
	default:
		return fmt.Errorf("--rules %.20q: give a whole number from 1 to %d", text, newest)
	}
	if s.asked.rules != 0 && s.asked.rules != rules {
		s.dropCheck("--rules")
		s.asked = versions{} // the take's engine went with its rules
	}
	s.asked.rules = rules
	return nil
}

// settleVersions fixes the rules and the engine, once Load has had its say.
func (s *Session) settleVersions() error {
	spec := &s.spec
	if spec.Rules = cmp.Or(s.asked.rules, spec.Rules, s.blank.Rules); spec.Rules < 1 || spec.Rules > s.blank.Rules {
		return fmt.Errorf("the game's Load set Spec.Rules to %d; it can choose from 1 to %d", spec.Rules, s.blank.Rules)
	}
	if spec.Engine < 0 || spec.Engine > version.Newest {
		return fmt.Errorf("the game's Spec.Engine is %d; this build has engines 1 to %d", spec.Engine, version.Newest)
	}
	unnamed := version.Newest
	if s.asked.fromTake {
		unnamed = 1 // a take written by hand must not change when a new engine comes
	}
	spec.Engine = cmp.Or(s.asked.engine, spec.Engine, unnamed)
	return nil
}

// RulesHint returns words to follow a seed that was picked for the user, since a later release may give it another run.
func (s *Session) RulesHint() string {
	if s.blank.Rules == 1 || s.asked.rules != 0 {
		return ""
	}
	return fmt.Sprintf("with --rules %d, a seed gives the same run in every release", s.spec.Rules)
}
