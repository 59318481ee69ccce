package live

import (
	"bytes"
	"context"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/retake-engine/retake/internal/session"
)

// converse runs a windowless game on some commands, and returns all that it wrote.
func converse(t *testing.T, commands io.Reader) string {
	h := newHost(t, trackGame(), session.Config{}, Options{})
	var out bytes.Buffer
	flush := Link(h, commands, &out, true)
	h.Run(t.Context())
	h.Close()
	flush()
	return out.String()
}

func TestCommandsAsPeoplePipeThem(t *testing.T) {
	const clean = "step 3\nset 1 title déjà vu 🦊\npress jump\nstep\nselect 1\n"
	want := converse(t, strings.NewReader(clean))
	if lines := strings.Split(want, "\n"); len(lines) != 5 || !matches(lines[3], `@@live {"type":"node",*"jumps","value":"1"*"déjà vu 🦊"*`) {
		t.Fatalf("the clean commands gave\n%s", want)
	}
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	utf16 := func(order unicode.Endianness, bom unicode.BOMPolicy) string {
		text, _ := unicode.UTF16(order, bom).NewEncoder().String(crlf)
		return text
	}
	for name, text := range map[string]string{
		"CRLF":              crlf,
		"CR":                strings.ReplaceAll(clean, "\n", "\r"),
		"BOM":               "\ufeff" + clean,
		"no final newline":  strings.TrimSuffix(clean, "\n"),
		"blank lines":       "\n \n" + strings.ReplaceAll(clean, "\n", " \t\n\n  "),
		"tabs":              strings.NewReplacer("step 3", "step\t3", "set 1 title ", "set\t1\t\ttitle\t").Replace(clean),
		"upper case":        strings.NewReplacer("step", "STEP", "set", "Set", "press jump", "PRESS JUMP", "select", "SELECT").Replace(clean),
		"UTF-16":            utf16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16, no mark":   utf16(unicode.LittleEndian, unicode.IgnoreBOM),
		"big-endian UTF-16": utf16(unicode.BigEndian, unicode.UseBOM),
	} {
		if got := converse(t, iotest.OneByteReader(strings.NewReader(text))); got != want {
			t.Errorf("%s gave\n%s", name, got)
		}
	}
}

func TestALongLineIsRefusedAndTheNextIsRead(t *testing.T) {
	longest := "set 1 title " + strings.Repeat("x", MaxLine-len("set 1 title "))
	got := converse(t, strings.NewReader(longest+"\n"+strings.Repeat("x", 10<<20)+"\n\x00\xff\xfe garbage\nstep\n"))
	trackRig(t).expect(strings.Split(strings.TrimSpace(got), "\n"), `@@live {"type":"set","ok":true,*`,
		`@@live {"type":"error","command":"`+strings.Repeat("x", maxEcho)+`","message":"the line is longer than the limit of 64 KB"}`,
		`@@live {"type":"error",*unknown command*`, `@@live {"type":"at","tick":2,*`)
}

func TestAReaderThatStopsOrLeavesHoldsNothingUp(t *testing.T) {
	for _, leaves := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			h := newHost(t, trackGame(), session.Config{}, Options{})
			var note string
			h.options.Note = func(message string) { note = message }
			reader, replies := io.Pipe()
			if leaves {
				_ = reader.Close()
			}
			flush := Link(h, strings.NewReader("watch\nresume\n"+strings.Repeat("select 1\n", 2000)), replies, false)
			ctx, stop := context.WithTimeout(t.Context(), 2*time.Second)
			defer stop()
			h.Run(ctx)
			h.Close()
			flush()
			if tick := h.player.Run().Tick(); tick < 236 {
				t.Errorf("2 s ran %d ticks", tick)
			}
			if strings.Contains(note, "replies are lost") == leaves {
				t.Errorf("the reader left: %v; the note is %q", leaves, note)
			}
			_ = reader.Close()
		})
	}
}

func TestUnreadRepliesAreBounded(t *testing.T) {
	r := trackRig(t)
	r.do("watch")
	megabyte := Reply{Data: []byte(`{"type":"x","x":"` + strings.Repeat("x", 1<<20) + `"}`)}
	for range 40 {
		r.client.queue(megabyte)
	}
	for range 120 { // periodic reports are skipped, not counted as lost
		r.now = r.now.Add(frameTime)
		r.Frame(t.Context(), r.now)
	}
	for range maxUnread >> 20 {
		r.client.take()
	}
	r.expect(r.replies(), `{"type":"error","command":"","message":"8 replies were dropped,*`)
	r.expect(r.do("step"), `{"type":"at",*`)
}

func FuzzCommands(f *testing.F) {
	for _, seed := range []string{
		"watch\nselect 2\nset 2 position 1e9, -1e9\nbreak overlap 2\nstep 60\nframe\n", "press jump\r\nback 3\r\nseek 77\r\ntimeline\nprofile\ngame\nsource",
		"\xff\xfes\x00t\x00e\x00p\x00\n\x00", "set 1 panic_at 3\nstep 9\nback\nrestart\nspeed 8\nresume", "show test\nshow overlay\nkey Space 1\npointer 3, 4\npick 1 101\ndisable c1",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		r := newRig(t, newHost(t, trackGame(), session.Config{}, Options{Inspecting: true}))
		each := func(line string) {
			lower := strings.ToLower(line)
			if strings.Contains(lower, "ave") || strings.Contains(lower, "hot") { // save and shot would write anywhere
				return
			}
			for _, reply := range slices.Concat(r.do(line), r.wait(1)) {
				if strings.Contains(reply, "the game panicked: ") {
					t.Fatalf("%q: %s", line, reply)
				}
			}
		}
		readLines(bytes.NewReader(data), each, func(string) {})
	})
}
