package gobscript

import (
	"image"
	"testing"
	"testing/fstest"

	"github.com/retake-engine/retake/internal/format/rewrite"
)

func TestEditsChangeOnlyTheirWords(t *testing.T) {
	box := func(e Editor) error { return e.SetBox(1, Box{Number: 2, Rect: image.Rect(-1, 2, 3, 4), Mask: 10}) }
	solid := func(e Editor) error { return e.SetSolid(1, image.Rect(1, 2, 4, 6)) }
	place := func(e Editor) error {
		e.Place(Gob{Ref: Ref{Number: 1, Text: "gob1"}, State: Ref{Number: 2}, Position: image.Pt(5, 6), Evil: true})
		return nil
	}
	variable := func(e Editor) error { e.SetVar(1, 10, -7); return nil }
	palette := func(e Editor) error { e.SetPalette(1, 3); return nil }
	remove := func(e Editor) error { e.Remove(1); return nil }
	for _, c := range []struct {
		edit       func(Editor) error
		text, want string
	}{
		{box, "statL1 :anim0 { test 2 (0,0)-(1,1) 1 AREA 2 ( 0 0 ) - (1,1) a # é\n}", "statL1 :anim0 { test 2 (0,0)-(1,1) 1 AREA 2 (-1,2)-(3,4) a # é\n}"},
		{box, "state1 :anim0 { selfmove # }\n}", "state1 :anim0 { selfmove area 2 (-1,2)-(3,4) 000A # }\n}"},
		{box, "state1 :anim0 # bare\nstate1->nil on fail", "state1 :anim0 { area 2 (-1,2)-(3,4) 000A } # bare\nstate1->nil on fail"},
		{solid, "anim1 0 { # bbox\n bbox 0,0,8,8 spr0 0 }", "anim1 0 { # bbox\n bbox 1 2 3 4 spr0 0 }"},
		{solid, "anim1 { spr0 0 loop }", "anim1 { bbox 1 2 3 4 spr0 0 loop }"},
		{solid, "anim1 = spr:bbox once # x\nanim2 = anim1", "anim1 = spr:bbox once bbox 1 2 3 4 # x\nanim2 = anim1"},
		{place, "GOB1 = statR2 ($10 3) evil # x", "GOB1 = statR2 (5, 6) evil # x"},
		{place, "gob1 :state0 (5,6)", "gob1 :state2 (5,6) e"},
		{place, "timeout 3\nend\nnotes", "timeout 3\ngob1 :state2 (5, 6) e\nend\nnotes"},
		{place, "timeout 3 # x", "timeout 3 # x\ngob1 :state2 (5, 6) e\n"},
		{place, "Voilà:\n```\nｇｏｂ１ ：state0　(５,０) # ｘ\n```", "Voilà:\n```\nｇｏｂ１ ：state2　(5, 6) e # ｘ\n```"},
		{place, "```\ntimeout ３\n```\nEnjoy!\n", "```\ntimeout ３\ngob1 :state2 (5, 6) e\n```\nEnjoy!\n"},
		{remove, "timeout ３\nｇｏｂ１ :state0 (0,0)\ntimeout ４", "timeout ３\ntimeout ４"},
		{variable, "gob1 :state0 (0,0) # x\ntimeout 3", "gob1 :state0 (0,0) # x\ngob1 := (7 ~ :a)\ntimeout 3"},
		{variable, "gob1 := (1 :A $20 :a 2 :0 # 3 :a\n)", "gob1 := (1 :A 7 ~ :a 2 :0 # 3 :a\n)"},
		{variable, "gob1 := (4 :a 1 v0 :a)", "gob1 := (4 :a 1 v0 :a 7 ~ :a)"},
		{palette, "gob1.palette = 12 # x", "gob1.palette = 3 # x"},
		{remove, "gob1 :state0 (0,0) h\n gob1 := (1 :0)\ngob2 :state0 (0,0) focus = gob1\n", "gob2 :state0 (0,0)\n"},
	} {
		file, err := rewrite.Open(fstest.MapFS{"f": {Data: []byte(c.text)}}, "f")
		if err == nil {
			err = c.edit(Editor{file})
		}
		if err == nil {
			_, err = Parse("f", file.Text())
		}
		if err != nil || file.Text() != c.want {
			t.Errorf("%q became %q (%v), want %q", c.text, file.Text(), err, c.want)
		}
	}
}

func FuzzEditsKeepAScriptValid(f *testing.F) {
	f.Add("anim1 = spr:a state1 :anim1 gob1 :state1 (0,0) gob1 := (1 :0 # x\n) end")
	f.Add("anim1{spr0 0}state1:anim1{area0(0,0)-(1,1)1}gob1=state1(0 0)gob1.palette 2#")
	f.Fuzz(func(t *testing.T, text string) {
		file, err := rewrite.Open(fstest.MapFS{"f": {Data: []byte(text)}}, "f")
		if err != nil {
			return
		}
		if _, err := Parse("f", file.Text()); err != nil {
			return
		}
		e := Editor{file}
		_ = e.SetBox(1, Box{Rect: image.Rect(0, 0, 2, 2)}) // the script may lack the state
		_ = e.SetSolid(1, image.Rect(0, 0, 2, 2))
		e.Place(Gob{Ref: Ref{Number: 1, Text: "gob1"}, Position: image.Pt(5, 6)})
		e.SetVar(1, 0, 3)
		e.SetPalette(1, 3)
		e.Remove(2)
		if _, err := Parse("f", file.Text()); err != nil {
			t.Errorf("%q became %q: %v", text, file.Text(), err)
		}
	})
}
