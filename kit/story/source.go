package story

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/retake-engine/retake/internal/format/sys4"
	"github.com/retake-engine/retake/internal/kit/story/vm"
)

// editedText is a message that was edited. It is kept, for the inspector to copy after its page has turned.
type editedText struct{ was, now string }

func (d *dialogue) noteEdit(text string) {
	if n := len(d.edited); n > 0 && d.edited[n-1].now == d.text {
		d.edited[n-1].now = text
	} else {
		d.edited = append(d.edited, editedText{d.text, text})
	}
}

// source returns the instructions that show each edited message.
func (d *dialogue) source() string {
	var b strings.Builder
	for _, e := range d.edited {
		fmt.Fprintf(&b, "; in place of %s\n", quote(e.was))
		for line := range strings.Lines(e.now) {
			words, ends := strings.CutSuffix(line, "\n")
			if fmt.Fprintf(&b, "show-text 0 %s\n", quote(words)); ends {
				b.WriteString("end-text-line 0\n")
			}
		}
	}
	return b.String()
}

func (n *variableNode) noteEdit(v *vm.Variable, value string) {
	start := fmt.Sprintf("mov %v ", v.Name)
	if v.Value.Type == sys4.Float {
		start = fmt.Sprintf("mov-float %v ", v.Name)
	}
	n.edited = append(slices.DeleteFunc(n.edited, func(line string) bool { return strings.HasPrefix(line, start) }), start+value)
	n.node.Source = func() string { return strings.Join(n.edited, "\n") }
}

func quote(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`).Replace(text) + `"`
}

// floatText always has a point, or it would be read as a whole number.
func floatText(f float32) string {
	text := strconv.FormatFloat(float64(f), 'f', -1, 32)
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return text
}
