package take

import (
	"bytes"
	"strings"
	"testing"
	"testing/fstest"
)

func read(text string) (*Take, error) {
	return Read(fstest.MapFS{"t.json": {Data: []byte(text)}}, "t.json")
}

const handWritten = "\ufeff{\"format\": 1, \"seed\": 18446744073709551615, \"new key\": {},\r\n" +
	`"options": {"portrait": true}, "edits": [{"tick": 3, "node": "2", "property": "hp", "value": 5}],
	"inputs": [{"tick": 9, "action": "b", "down": false}, {"tick": 2, "action": "a", "value": 0}]}`

func TestAHandWrittenTake(t *testing.T) {
	got, err := read(handWritten)
	if err != nil {
		t.Fatal(err)
	}
	if got.Seed != 1<<64-1 || got.Options["portrait"] != "true" || got.Edits[0].Value != "5" || got.Inputs[0].Action != "a" {
		t.Errorf("read %+v", got)
	}
}

func TestErrorsNameTheirCause(t *testing.T) {
	for text, want := range map[string]string{
		`{"format": 2, "seed": "new"}`:               `"format" is 2`,
		`{"format": 1, "engine": 9}`:                 `"engine" is 9`,
		`{"seed": 1}`:                                `lacks "format"`,
		"{\"format\": 1,\n\"seed\": -1}":             `t.json:2`,
		"{\"format\": 1,\n\n}":                       `t.json:3`,
		`{"format": 1, "options": {"a": "b\c.png"}}`: `write / or`,
		`[]`:                          `t.json`,
		`{"format": 1, "ticks": 1e9}`: `ticks`,
		`{"format": 1, "inputs": [{"action": "a"}]}`:      `input 1: it needs "down"`,
		`{"format": 1, "inputs": [{"action":"pointer"}]}`: `needs "x" and "y"`,
		`{"format": 1, "edits": [{"tick": -1}]}`:          `edit 1`,
		`{"format": 1, "options": {"a": []}}`:             `"options"`,
	} {
		if _, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(handWritten)
	f.Add(`{"format":1,"result":[1,{"a":null}],"files":[{"path":"<a>","text":""}],"sounds":[{"changes":[{"volume":0}]}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		first, err := read(text)
		if err != nil {
			return
		}
		written, err := first.Marshal()
		if err != nil {
			t.Fatal(err)
		}
		second, err := read(string(written))
		if err != nil {
			t.Fatalf("%v in\n%s", err, written)
		}
		if again, _ := second.Marshal(); !bytes.Equal(written, again) {
			t.Errorf("wrote\n%s\nthen\n%s", written, again)
		}
	})
}
