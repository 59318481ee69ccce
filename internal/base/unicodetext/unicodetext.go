// Package unicodetext turns a file's bytes into text. It imports only x/text.
package unicodetext

import (
	"fmt"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode reads UTF-8, or UTF-16 with a byte-order mark, and ends each line with "\n". Name is for its error.
func Decode(name string, data []byte) (string, error) {
	decoded, _, err := transform.Bytes(transform.Chain(unicode.BOMOverride(encoding.Nop.NewDecoder()), encoding.UTF8Validator), data)
	text := strings.ReplaceAll(strings.ReplaceAll(strings.TrimLeft(string(decoded), "\ufeff"), "\r\n", "\n"), "\r", "\n")
	if before, _, binary := strings.Cut(text, "\x00"); binary || err != nil {
		return "", fmt.Errorf("%s:%d: this is not Unicode text; save the file as UTF-8", name, 1+strings.Count(before, "\n"))
	}
	return text, nil
}
