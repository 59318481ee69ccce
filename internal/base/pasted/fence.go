package pasted

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// shells name the blocks in which a chat goes on to say how to run the file.
var shells = []string{"sh", "bash", "zsh", "shell", "console", "powershell", "bat"}

// Unfence turns into spaces what a chat puts round a file: Markdown fences, blocks of shell commands,
// and prose. Text outside a fence is prose only if isCode denies each of its lines, so a file into which
// a fenced piece was pasted loses nothing. Every character keeps its line and column.
func Unfence(text string, isCode func(line string) bool) string {
	lines := strings.Split(text, "\n")
	var fences []int
	for i, line := range lines {
		if _, ok := fenceLanguage(line); ok {
			fences = append(fences, i)
		}
	}
	return unfence(lines, fences, isCode)
}

// unfence is Unfence, given the lines that are fences.
func unfence(lines []string, fences []int, isCode func(line string) bool) string {
	from, inBlock, language := 0, false, ""
	for _, to := range append(fences, len(lines)) {
		part := lines[from:to]
		hasCode := slices.ContainsFunc(part, func(line string) bool { return isCode(strings.TrimSpace(line)) })
		// With a fence missing, which side of the others is the file is anyone's guess.
		isProse := !inBlock && len(fences) > 0 && len(fences)%2 == 0
		if !hasCode && (isProse || inBlock && slices.Contains(shells, language)) {
			blank(part)
		}
		if to < len(lines) {
			language, _ = fenceLanguage(lines[to])
			blank(lines[to : to+1])
		}
		from, inBlock = to+1, !inBlock
	}
	return strings.Join(lines, "\n")
}

func blank(lines []string) {
	for i, line := range lines {
		lines[i] = strings.Repeat(" ", utf8.RuneCountInString(line))
	}
}

// fenceLanguage reports whether a line opens or closes a Markdown block of code, with at most a language's name.
func fenceLanguage(line string) (language string, ok bool) {
	if line = strings.TrimSpace(line); !strings.HasPrefix(line, "```") {
		return "", false
	}
	language = strings.ToLower(strings.TrimSpace(strings.TrimLeft(line, "`")))
	return language, !strings.ContainsFunc(language, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
