package move

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// Sentence says in a few words what the moves from an index on do, for a weapon whose file does not.
func (s *Set) Sentence(from int) string {
	const most = 2 // of each kind
	var deeds, growths []string
	for _, m := range s.Moves[from:] {
		list := &deeds
		if m.Do.Name == "grow" {
			list = &growths
		}
		if text := m.sentence(); m.Do.Name != "say" && len(*list) < most && !slices.Contains(*list, text) {
			*list = append(*list, text)
		}
	}
	return strings.Join(append(deeds, growths[:min(len(growths), 1)]...), "; ")
}

func (m *Move) sentence() string {
	whom := map[string]string{"self": "itself", "other": "that ball", "nearest": "its enemy", "enemies": "every enemy", "allies": "its side", "weakest": "the weakest on its side"}
	gap, shots, status := "so many", m.Name+"s", ""
	if v := m.values[seconds]; v.of == constant {
		gap = strconv.FormatFloat(v.times, 'f', -1, 64)
	}
	if m.path != nil && m.path.Name == "homing" {
		shots = "homing " + shots
	}
	if m.status != nil {
		status = m.status.Name
	}
	fill := strings.NewReplacer("{number}", m.number.Name, "{target}", whom[m.target.Name], "{seconds}", gap, "{shots}", shots, "{helpers}", shots, "{status}", status)
	return strings.TrimSpace(fill.Replace(m.Do.phrase + " " + m.When.phrase))
}

// Caption returns what a video calls the move, or "" for one that is not worth naming.
func (m *Move) Caption() string {
	switch {
	case m.caption != "":
		return m.caption
	case slices.Contains([]string{"grow", "roll", "say"}, m.Do.Name):
		return ""
	case m.Do.Name == "become": // its Name is the ball's new one
		return "transform"
	case m.Name == "" && m.status != nil:
		return m.status.Name
	}
	return cmp.Or(m.Name, m.Do.Name)
}
