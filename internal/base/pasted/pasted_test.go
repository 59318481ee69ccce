package pasted

import "testing"

func TestCode(t *testing.T) {
	for text, want := range map[string]string{
		"```toml\na = 1\n  ```\n":   "\na = 1\n  \n",
		"ｈｐ\u00a0＝\u3000−５\u200b":   "hp = -5",
		"# it's\u00a0so\na\u00a0=1": "# it's\u00a0so\na =1",
		"a = \"open\nb\u00a0= 1":    "a = \"open\nb = 1",
	} {
		if got := Code(text); got != want {
			t.Errorf("Code(%q) = %q, want %q", text, got, want)
		}
	}
	for _, text := range []string{
		"a = \"ｘ\\\"\u00a0\"", `a = ['\', 'ｘ']`, "a = '''\n```\nｘ'''", `a = ["""x"""", "ｘ"]`, `a = ["", "ｘ"]`, "```a = 1```",
	} {
		if got := Code(text); got != text {
			t.Errorf("Code(%q) = %q, want it unchanged", text, got)
		}
	}
}
