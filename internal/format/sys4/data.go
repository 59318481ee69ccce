package sys4

import (
	"bytes"
	"fmt"
	"unicode/utf8"

	"golang.org/x/text/encoding/japanese"
)

// stringMask is XORed with each byte of a stored string, so it is also their NUL.
const stringMask = 0xFF

// String returns the CP932 bytes of the string at an offset.
func (s *Script) String(at Offset) ([]byte, error) {
	rest := s.data[min(at.Address(), int64(len(s.data))):]
	n := bytes.IndexByte(rest[:min(len(rest), MaxStringBytes+1)], stringMask)
	switch {
	case n < 0 && len(rest) > MaxStringBytes:
		return nil, fmt.Errorf("the string at %v is longer than the limit of %d bytes", at, MaxStringBytes)
	case n < 0:
		return nil, fmt.Errorf("the string at %v runs past the end of the file", at)
	}
	text := make([]byte, n)
	for i := range text {
		text[i] = rest[i] ^ stringMask
	}
	return text, nil
}

// AppendString appends CP932 bytes as a script stores them, with their NUL but no padding.
func AppendString(b, text []byte) []byte {
	for _, c := range text {
		b = append(b, c^stringMask)
	}
	return append(b, stringMask)
}

// Pad appends NULs up to a whole word.
func Pad(b []byte) []byte {
	for len(b)%4 != 0 {
		b = append(b, stringMask)
	}
	return b
}

// Array returns the words of the array at an offset.
func (s *Script) Array(at Offset) ([]uint32, error) {
	room := (int64(len(s.data)) - at.Address()) / 4
	if room < 1 || int64(s.Word(at)) >= room {
		return nil, fmt.Errorf("the array at %v runs past the end of the file", at)
	}
	words := make([]uint32, s.Word(at))
	for i := range words {
		words[i] = s.Word(at + 1 + Offset(i))
	}
	return words, nil
}

// DecodeText converts CP932. What is not valid becomes U+FFFD.
func DecodeText(cp932 []byte) string {
	text, _ := japanese.ShiftJIS.NewDecoder().Bytes(cp932) // the decoder replaces, and never fails
	return string(text)
}

// EncodeRune returns a character in CP932, or nil if that lacks it.
func EncodeRune(r rune) []byte {
	// Systems other than Windows type the first of each pair for the same key.
	switch r {
	case '〜':
		r = '～'
	case '—':
		r = '―'
	case '−':
		r = '－'
	case '\u00a0': // pasted text brings these along
		r = ' '
	}
	if r < utf8.RuneSelf {
		return []byte{byte(r)}
	}
	encoded, err := japanese.ShiftJIS.NewEncoder().Bytes(utf8.AppendRune(nil, r))
	if err != nil {
		return nil
	}
	return encoded
}
