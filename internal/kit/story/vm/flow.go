package vm

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/retake-engine/retake/internal/format/sys4"
)

// MaxOptions is the limit on one choice.
const MaxOptions = 8

// flowHandlers are those of rules 2 for text, choices and where a script goes next.
func flowHandlers() map[string]Handler {
	showText := untilRead(func(s *Step) error { return s.Host().ShowText(s.int(0), s.Get(1).String()) })
	all := map[string]Handler{
		"quit":         func(s *Step) error { s.machine.leaveAll(); return nil },
		"exit-script":  startAgain,
		"is-first-run": func(s *Step) error { s.Set(0, truth(s.machine.Restarts == 0)); return nil },
		"jcc":          func(s *Step) error { return s.branch(s.Int(0) != 0) },
		"begin-switch": func(s *Step) error { s.machine.cases = nil; return nil },
		"case":         addCase,
		"switch":       takeCase,

		"show-text": showText,
		"show-ruby": showText,
		"option":    addOption,
		"choose":    untilRead(choose),
	}
	// A scene here has no fast-forward, and its autoplay is not the script's business.
	for name := range strings.FieldsSeq("is-skip-on is-auto-on is-skipping is-skipping-read") {
		all[name] = func(s *Step) error { s.Set(0, Int(0)); return nil }
	}
	// These mark places for the original's redrawing and saved games. Here the picture changes only at a wait anyway.
	for name := range strings.FieldsSeq("nop comment marker begin-block end-block begin-scene allow-drawing sample-time keep-texture save-mark restore-mark clear-mark") {
		all[name] = func(*Step) error { return nil }
	}
	return all
}

func (m *Machine) leaveAll() {
	for !m.Done() {
		m.leave()
	}
}

func startAgain(s *Step) error {
	m := s.machine
	m.work += len(m.Stage.Handles)
	m.leaveAll()
	m.Stage.Reset()
	clear(m.loaded)
	m.Frames, m.Restarts = append(m.Frames, &Frame{Script: m.root}), m.Restarts+1
	m.depth, m.target, m.track, m.options = 0, -1, 0, nil
	return nil
}

func addCase(s *Step) error {
	const most = 4096
	m := s.machine
	if m.cases == nil {
		m.cases = map[string]int32{}
	}
	if m.cases[s.Get(0).String()] = s.Int(1); len(m.cases) > most {
		return fmt.Errorf("a switch has more than %d cases; start each with begin-switch", most)
	}
	return nil
}

func takeCase(s *Step) error {
	to, ok := s.machine.cases[s.Get(0).String()]
	if !ok {
		to = s.Int(1)
	}
	if uint32(to) == sys4.NoTarget {
		return nil
	}
	return s.jump(to)
}

func addOption(s *Step) error {
	m := s.machine
	if m.options = append(m.options, s.Get(0).String()); len(m.options) > MaxOptions {
		return fmt.Errorf("a choice has more than %d options", MaxOptions)
	}
	return nil
}

func choose(s *Step) error {
	m := s.machine
	if m.answer, _ = s.place(0); s.err != nil {
		return nil
	}
	if len(m.options) == 0 {
		return errors.New(`there is nothing to choose from; put lines such as option "Stay" before it`)
	}
	return s.Host().Choose(m.options)
}

// Answer settles the choice that is being made. Options count from 1.
func (m *Machine) Answer(option int) error {
	m.options = nil
	return m.store(m.answer, Int(int32(option)))
}

// Picks are the answers that an unattended reader gives, in order. After them it takes the first option.
type Picks []int

// ParsePicks reads a list such as "2,1".
func ParsePicks(text string) (picks Picks, err error) {
	for _, word := range strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ' ' }) {
		n, err := strconv.Atoi(word)
		if err != nil || n < 1 || n > MaxOptions {
			return nil, fmt.Errorf("--choose %.60q: give a number from 1 to %d for each choice, as in 2,1", text, MaxOptions)
		}
		picks = append(picks, n)
	}
	return picks, nil
}

// For returns the answer to a choice, after so many have been made.
func (p Picks) For(made int, options []string) (int, error) {
	switch {
	case made >= len(p):
		return 1, nil
	case p[made] > len(options):
		return 0, fmt.Errorf("--choose gives %d for choice %d, which has only %d options: %.80q", p[made], made+1, len(options), options)
	}
	return p[made], nil
}

// Unused words a note if a scene has ended with some left over, and is otherwise "".
func (p Picks) Unused(made int) string {
	if made >= len(p) {
		return ""
	}
	return fmt.Sprintf("--choose gives %d answers, and the scene asked for only %d", len(p), made)
}
