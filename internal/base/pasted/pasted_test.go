package pasted

import (
	"strings"
	"testing"
	"unicode/utf8"
)

// trimLines drops the spaces that stand for what was removed.
func trimLines(text string) string {
	lines := strings.Split(text, "\n")
	for i := range lines {
		lines[i] = strings.TrimRight(lines[i], " ")
	}
	return strings.Join(lines, "\n")
}

func TestCode(t *testing.T) {
	for text, want := range map[string]string{
		"```toml\na = 1\n  ```\n":   "\na = 1\n\n",
		"ｈｐ\u00a0＝\u3000−５\u200b":   "hp = -5",
		"# it's\u00a0so\na\u00a0=1": "# it's\u00a0so\na =1",
		"a = \"open\nb\u00a0= 1":    "a = \"open\nb = 1",

		"Here's the file:\n```\na = 1\n```\nRun it:\n```sh\nebb --match=m\n```\n**Enjoy!**": "\n\na = 1\n\n\n\n\n\n",
		// What might be meant for the program stays, to be read or refused.
		"a = 1\ntypo\n```\nb = 2\n```\nc: 3": "a = 1\ntypo\n\nb = 2\n\nc: 3",
		"```toml\ntypo\n```":                 "\ntypo\n",
		"typo\n```\nb = 2":                   "typo\n\nb = 2",
	} {
		if got := trimLines(Code(text)); got != want {
			t.Errorf("Code(%q) = %q, want %q", text, got, want)
		}
	}
	for _, text := range []string{
		"a = \"ｘ\\\"\u00a0\"", `a = ['\', 'ｘ']`, "a = '''\n```\nｘ\n```\n'''", `a = ["""x"""", "ｘ"]`, `a = ["", "ｘ"]`, "```a = 1```",
	} {
		if got := Code(text); got != text {
			t.Errorf("Code(%q) = %q, want it unchanged", text, got)
		}
	}
}

func saysSomething(line string) bool { return strings.HasPrefix(line, "say") }

func TestScript(t *testing.T) {
	const text, want = "Like so:\n```\nｓａｙ　\"ｘ\\\"ｘ\"，“ｘ” ５ \"open\nｘ\n```", "\n\nsay \"ｘ\\\"ｘ\",“ｘ” 5 \"open\nx\n"
	if got := trimLines(Script(text, saysSomething)); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzScriptKeepsEveryPlace(f *testing.F) {
	f.Add("é\n```\nｓａｙ\u200b \"\\\n```\n")
	f.Fuzz(func(t *testing.T, text string) {
		before, after := strings.Split(text, "\n"), strings.Split(Script(text, saysSomething), "\n")
		for i, line := range before {
			if len(after) != len(before) || utf8.RuneCountInString(after[i]) != utf8.RuneCountInString(line) {
				t.Fatalf("%q became %q", before, after)
			}
		}
	})
}

func TestWhole(t *testing.T) {
	for text, want := range map[string]int64{"100": 100, " 100.0": 100, "−１００": -100, "1e2": 100, "0.000": 0, "1000.000": 1000, "９００７１９９２５４７４０９９３": 1<<53 + 1} {
		if got, ok := Whole(text); !ok || got != want {
			t.Errorf("Whole(%q) = %d, %v", text, got, ok)
		}
	}
	for _, text := range []string{"", "1.5", "2.000", "-２.０００", "1,000", "NaN", "Inf", "0x1p4", "9007199254740993.0"} {
		if got, ok := Whole(text); ok {
			t.Errorf("Whole(%q) = %d", text, got)
		}
	}
}
