package jsonfile

import (
	"encoding/json"
	"strings"
	"testing"
)

type sample struct {
	Name  string
	Raw   json.RawMessage
	Items []struct {
		Tick int      `json:"at"`
		X    *float64 `json:"x"`
	}
}

func TestNumbersAsPeopleTypeThem(t *testing.T) {
	var s sample
	text := "```json\n" + `{"name": "1.0", "raw": {"at": 1.0}, "other": [{}], "items": [{"at": 100.0, "x": "0.5"}, {"AT": "7"}]}` + "\n```"
	err := Decode("f", text, "a sample", &s)
	if err != nil || s.Name != "1.0" || string(s.Raw) != `{"at": 1.0}` || s.Items[0].Tick != 100 || *s.Items[0].X != 0.5 || s.Items[1].Tick != 7 {
		t.Errorf("read %+v, %v", s, err)
	}
	for _, bad := range []string{`1.5`, `1.000`, `"1,000"`, `"NaN"`, `"9007199254740993.0"`} {
		err := Decode("f", "{\"items\": [{\"at\": 1.0},\n{\"at\": "+bad+"}]}", "a sample", new(sample))
		if err == nil || !strings.HasPrefix(err.Error(), `f:2: this is not a sample: "at" cannot be`) {
			t.Errorf("%s: got %v", bad, err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(`{"items": [{"at": "1", "x": "\u0031"}, 2.0], "name": 3}`)
	f.Fuzz(func(t *testing.T, text string) {
		if err := Decode("f", text, "a sample", new(sample)); err != nil && !strings.HasPrefix(err.Error(), "f:") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}
