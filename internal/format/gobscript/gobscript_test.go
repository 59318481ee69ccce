package gobscript

import (
	"fmt"
	"image"
	"image/color"
	"reflect"
	"regexp"
	"strings"
	"testing"
)

func TestExpressions(t *testing.T) {
	for text, want := range map[string]int16{
		"100 ~": -100, "-100": -100, "$ff": 255, "$FFFF": -1, "va": 7, "VA": 7, "5 6 @0": 5, "3 :b vb": 3,
		"7 2 +": 9, "7 2 -": 5, "7 2*": 14, "7 ~ 2 /": -3, "7 ~ 2 %": -1, "7 0 /": 0, "7 0 %": 0,
		"32767 ++": -32768, "0 --": -1, "300 300 *": 24464, "$8000 1 ~ /": -32768, "5 !": -6,
		"7 2 m": 2, "7 2 M": 7, "6 3 &": 2, "6 3 |": 7, "6 3 ^": 5, "6 3 !&": 4,
		"1 1 =": 1, "1 1 !=": 0, "1 2 <": 1, "1 2 >": 0, "2 2 <=": 1, "1 2 >=": 0,
		"7 5 ?": 1, "6 5 ?": 0, "6 5 !?": 1, "t": 1, "f": 0, "4 B": 4, "floor": 1, "wall": 0, "va 9mva+": 14,
	} {
		e, err := ParseAction(text+" :0", Pos{})
		env := Env{Vars: [Variables]int16{0: 99, 0xa: 7}}
		env.Senses[Floor] = 1
		if e.Run(&env); err != nil || env.Vars[0] != want || env.Marked != (text == "4 B") {
			t.Errorf("(%s) = %d, %v; want %d", text, env.Vars[0], err, want)
		}
	}
}

func TestSetsKnowsConstants(t *testing.T) {
	for text, want := range map[string]int16{"100 ~ :0": -100, "5 :8 v8 2 * :0": 10, "v0 ~ :0": 0, "1 :1": 0, "wall 1 + :0": 0} {
		e, _ := ParseAction(text, Pos{})
		if got, constant := e.Sets(0); constant != (want != 0) || constant && got != want {
			t.Errorf("(%s) sets v0 to %d, constant %v", text, got, constant)
		}
	}
}

const everything = `# both dialects
anim1 = spr:3  anim2 = spr:"run fast" flip once bbox 1 2 3 4  anim4 = anim1 flip
anim3 a { spr0 4 spr11 cc05 at -1 2 delay 3 move 2 0 spra off bbox 0 0 8 8 loop }
statL0 :anim1 { using walker selfmove test 0 (2,4)-(8,14) 0001 area 0 (0,0)-(8,4) 000A }
STATE1:anim2{using momentum(x to 512) palette 2}
state0..1->nil on hit0 [v1 0 >] (0 :0) :anim3 sound "a.wav" win
stat<0 -> self on event1 sound thud
input "blador.cmd" import state 4..7
gob0 :state0 (128, 100) h gob1 = state0 (1,$10) e gob1 := (100 ~ :0) gob1.palette = 3 focus=gob0
spr.load "..\f.spr":1 bg0.load "f.spr" bg0.map "f.map" 8 16 bg1.map = bg0.map:1 0 0
color 3 #ff8000 spr.cycle 16..19 every 4 cycle (000000, ffffff) spr.palette 1 (ff0000->00ff00)
print "a # b" screen 320 240 timeout 9
end
anything at all`

func TestParse(t *testing.T) {
	list, err := Parse("f.cmd", everything)
	if err != nil || len(list) != 26 {
		t.Fatalf("%d statements, %v", len(list), err)
	}
	show := *list[3].(*Anim).Ops[1].(*Show)
	if want := (Show{Pos{"f.cmd", 3, 18}, 11, Look{true, true, true, 5, 3, image.Pt(-1, 2)}}); show != want {
		t.Errorf("limb: %+v", show)
	}
	if got := list[4].(*State).Boxes[1].String(); got != "area 0 (0,0)-(8,4) 000A" {
		t.Errorf("box: %s", got)
	}
	if tr := list[6].(*Transition); tr.Last != 1 || tr.To.Number != Nil || tr.On != Hit || tr.Anim.Number != 3 || !tr.Sound.IsFile || !tr.Win {
		t.Errorf("transition: %+v", tr)
	}
	if g := list[11].(*Gob); g.Position != image.Pt(1, 16) || !g.Evil {
		t.Errorf("gob: %+v", g)
	}
	if c := list[19].(*Color); c.Index != 3 || c.Color != (color.NRGBA{255, 128, 0, 255}) {
		t.Errorf("color: %+v", c)
	}
}

func TestMistakes(t *testing.T) {
	for text, want := range map[string]string{
		"\n  inptu \"a\"":                            `2:3: unknown statement "inptu"; did you mean "input"?`,
		"state0->state1 on fial":                     `1:19: unknown event "fial"; did you mean "fail"?`,
		"state0->state1 on fail (1 + :0)":            `1:27: stack underflow: "+" needs 2`,
		"state0->state1 on fail (1 @1)":              `1:27: stack underflow: "@1"`,
		"state0->state1 on fail [1 :0]":              "1:24: the predicate leaves nothing",
		"state0->state1 on fail (1 :0) [t]":          "1:31: the parts of a transition go in this order",
		"state0->state1 on fail (1 :0\nstate1->self": "1:24: this expression lacks its closing )",
		"state0->state1 on fail [flor]":              `1:25: unknown word "flor"; did you mean "floor"?`,
		"gob0 := (v10 :0)":                           "1:10: v takes one hex digit",
		"gob0 := (70000 :0)":                         "1:10: a number must be from -32768 to 65535",
		"gob0 := (" + strings.Repeat("1 ", 17) + ")": "1:42: stack overflow",
		"state0 :anim0 { selfmvoe }":                 `1:17: unknown word "selfmvoe"; did you mean "selfmove"?`,
		"state0 :anim0 { using dpad\nstate1 :anim0":  "1:15: this { lacks its closing }",
		"state0 :anim0 { test 0 (1,1)-(1,5) 1 }":     "1:24: the box (1,1)-(1,5) has no area",
		"anim0 0 { spr0 delay 3 }":                   `1:16: expected a frame in hex, found "delay"`,
		"anim0 0 { spr12 0 }":                        "1:14: a limb must be from 0 to 11",
		"anim0 0 { delay 3 }":                        "1:1: anim0 shows nothing",
		"input \"a.cmd\nend":                         `1:7: this line lacks a closing "`,
		"color 1 red":                                "1:9: expected a colour as RRGGBB",
		"import state 5..2":                          "1:17: the end of the range must be from 5",
	} {
		if _, err := Parse("f.cmd", text); err == nil || !strings.HasPrefix(err.Error(), "f.cmd:"+want) {
			t.Errorf("%q:\n got %v\nwant %s", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for line := range strings.Lines(everything) {
		f.Add(line)
	}
	placed := regexp.MustCompile(`^f:\d+:\d+: [^\n]+$`)
	f.Fuzz(func(t *testing.T, text string) {
		list, err := Parse("f", text)
		if err != nil && !placed.MatchString(err.Error()) {
			t.Fatalf("the error is not one line with a place: %q", err)
		}
		for _, statement := range list {
			if tr, ok := statement.(*Transition); ok {
				tr.Predicate.Run(&Env{})
				tr.Action.Sets(0)
			}
		}
	})
}

func TestAScriptAsPeoplePasteAndTypeIt(t *testing.T) {
	want, _ := Parse("f.cmd", "\n\nanim1 = spr:3\nprint \"ｘ！\"\ntimeout 5")
	got, err := Parse("f.cmd", "Here's a level:\n```text\nａｎｉｍ１ ＝ spr：３\nｐｒｉｎｔ　\"ｘ！\"\ntimeout ５\n```\nHave fun.")
	if err != nil || len(want) != 3 || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := Parse("f.cmd", "timeout 5\nprnt 1\n```\ntimeout 5\n```"); !strings.HasPrefix(fmt.Sprint(err), `f.cmd:2:1: unknown statement "prnt"`) {
		t.Errorf("a mistake outside the fence gave %v", err)
	}
}
