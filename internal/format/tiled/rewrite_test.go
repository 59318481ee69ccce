package tiled_test

import (
	"cmp"
	"image"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/retake-engine/retake/internal/format/rewrite"
	"github.com/retake-engine/retake/internal/format/tiled"
)

func TestEditsChangeOnlyTheirObject(t *testing.T) {
	// The tile set's object has the same id.
	const xml = `<?xml version="1.0" encoding="latin1"?><map><tileset><tile><objectgroup><object id="2" x="1"/></objectgroup></tile></tileset><objectgroup>` + "\n%\n</objectgroup></map>"
	const json = `{"tilesets":[{"objects":[{"id":2}]}], "layers":[{"data":[1,2], "objects":[%]}]}`
	change := func(e tiled.Editor) error {
		return cmp.Or(e.Move(image.Pt(2, -3)), e.SetProperty("state", "4"), e.SetProperty("init", "1 2 < :0"))
	}
	for _, c := range []struct {
		edit             func(tiled.Editor) error
		frame, old, want string
	}{
		{change, xml, `<object name=' x="9"' id="2" x='0.1' />`,
			`<object name=' x="9"' id="2" x='2.1' y="-3" ><properties><property name="state" value="4"/><property name="init" value="1 2 &lt; :0"/></properties></object>`},
		{change, xml, "<object id=\"2\" x=\"1\" y=\"1\"><properties>\n  <property name=\"Init\">1\n:0</property>\n</properties></object>",
			"<object id=\"2\" x=\"3\" y=\"-2\"><properties>\n  <property name=\"Init\">1 2 &lt; :0</property>\n  <property name=\"state\" value=\"4\"/>\n</properties></object>"},
		{tiled.Editor.Remove, xml, " <object id=\"2\">\n </object>\n <object id=\"3\"/>", ` <object id="3"/>`},
		{change, json, `{"id":2, "x":1.25, "properties":[ {"name":"state", "value":1} ]}`,
			`{"id":2, "x":3.25, "properties":[ {"name":"state", "value":4}, {"name":"init", "type":"string", "value":"1 2 < :0"} ], "y":-3}`},
		{tiled.Editor.Remove, json, `{"id":1}, {"id":2}`, `{"id":1}`},
		{tiled.Editor.Remove, json, `{"id":2}, {"id":3}`, `{"id":3}`},
		{tiled.Editor.Remove, json, `{"id":2}`, ``},
	} {
		file, err := rewrite.Open(fstest.MapFS{"m": {Data: []byte(strings.Replace(c.frame, "%", c.old, 1))}}, "m")
		if err == nil {
			err = c.edit(tiled.Editor{File: file, ID: 2})
		}
		if want := strings.Replace(c.frame, "%", c.want, 1); err != nil || file.Text() != want {
			t.Errorf("got (%v)\n%s\nwant\n%s", err, file.Text(), want)
		}
		if err := (tiled.Editor{File: file, ID: 7}).Remove(); err == nil {
			t.Error("an object that is not there was removed")
		}
	}
}
