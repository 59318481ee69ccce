package story

import (
	"fmt"
	"strings"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/scene"
)

// The pace of the text, in ticks. A beat is one narrow letter, or half of a wide one.
const (
	revealTicksPerBeat = 3
	readTicksPerBeat   = 4 // after the reveal, under autoplay
	readTicksPerPage   = retake.TickRate
	pauseTicksPerVoice = retake.TickRate / 4 // after its end, under autoplay

	maxMessageBytes = 1 << 16
)

// dialogue is the message being told. One that overflows the box takes several pages.
type dialogue struct {
	run  *retake.Run
	node *scene.Node
	font *gfx.Font

	text    string
	unseen  bool // text was added in this tick
	closed  bool // the next text replaces it
	waiting bool // for the reader

	// These came with rules 2.
	paced    bool // the script waits for each text to appear
	hurried  bool // the reader has pressed, so the rest of this message appears at once
	kept     bool // the script has used message-boundary, so it empties the box itself
	finished bool // the reader is done with all that is in the box
	asking   bool // the message's last page stays until a choice is made

	speaker string
	lines   []string // wrapped
	first   int      // the top line in the box
	reveal  int      // ticks spent revealing the page
	held    int      // ticks that the whole page has waited
	pages   int      // that have been shown whole

	speaking int // ticks left of the voice, and the pause after it

	edited []editedText
}

func newDialogue(r *retake.Run, font *gfx.Font, rules int) *dialogue {
	d := &dialogue{run: r, font: font, paced: rules >= 2, node: r.Root().Add("dialogue", "dialogue")}
	d.node.Draw = d.draw
	scene.ExposeFunc(d.node, "text", func() string { return d.text }, func(text string) {
		d.noteEdit(text)
		d.text, d.unseen, d.first, d.finished = text, true, 0, false
		d.layOut()
	})
	d.node.Source = d.source
	scene.ExposeFunc(d.node, "waiting", func() bool { return d.waiting }, nil)
	scene.ExposeFunc(d.node, "pages", func() int { return d.pages }, nil)
	scene.ExposeFunc(d.node, "first_line", func() int { return d.first }, nil)
	scene.ExposeFunc(d.node, "reveal", func() int { return d.reveal }, nil)
	scene.ExposeFunc(d.node, "held", func() int { return d.held }, nil)
	scene.ExposeFunc(d.node, "speaking", func() int { return d.speaking }, nil)
	return d
}

func (d *dialogue) ShowText(_ int, text string) error {
	if d.closed {
		d.clear()
	}
	if len(d.text)+len(text) > maxMessageBytes {
		return fmt.Errorf("the message is longer than the limit of %d bytes; add a wait-for-input", maxMessageBytes)
	}
	d.text, d.unseen, d.finished = d.text+text, true, d.finished && text == "\n"
	return nil
}

func (d *dialogue) EndLine(window int) error {
	if d.text == "" || d.closed {
		return nil
	}
	return d.ShowText(window, "\n")
}

// BeginMessage never drops words that have not been on the screen: since rules 2 the script has waited for them.
func (d *dialogue) BeginMessage(window int) error {
	if d.paced {
		d.kept = true
		d.clear()
	} else if !d.unseen {
		d.closed = true
	} else if !strings.HasSuffix(d.text, "\n") {
		return d.EndLine(window)
	}
	return nil
}

func (d *dialogue) WaitForInput(int) error {
	d.waiting = true
	return nil
}

func (d *dialogue) ask() { d.waiting, d.asking = true, true }

// atQuestion reports whether the reader has come to the end of the words before a choice.
func (d *dialogue) atQuestion() bool { return d.asking && d.onLastPage() && d.isWhole() }

func (d *dialogue) onLastPage() bool { return d.first+boxLines >= len(d.lines) }

func (d *dialogue) isWhole() bool { return d.reveal >= countBeats(d.page())*revealTicksPerBeat }

// busy reports whether the script must wait.
func (d *dialogue) busy() bool { return d.waiting || d.paced && (!d.onLastPage() || !d.isWhole()) }

func (d *dialogue) clear() {
	d.text, d.speaker, d.lines, d.closed = "", "", nil, false
	d.first, d.reveal, d.held, d.hurried, d.finished = 0, 0, 0, false, false
}

// layOut wraps the text, if it has changed.
func (d *dialogue) layOut() {
	if !d.unseen {
		return
	}
	var words string
	d.speaker, words = d.cutSpeaker(d.text)
	d.lines, d.unseen = wrap(strings.TrimRight(words, "\n"), d.fitsBox), false
}

// cutSpeaker takes a name in 【】 from the start of a message.
func (d *dialogue) cutSpeaker(text string) (speaker, words string) {
	if rest, ok := strings.CutPrefix(text, "【"); ok {
		if speaker, words, ok = strings.Cut(rest, "】"); ok && !strings.Contains(speaker, "\n") && d.fitsPlate(speaker) {
			return speaker, strings.TrimLeft(words, " \n")
		}
	}
	return "", text
}

func (d *dialogue) page() []string { return d.lines[d.first:min(d.first+boxLines, len(d.lines))] }

func countBeats(lines []string) (n int) {
	for _, line := range lines {
		for _, r := range line {
			n += beats(r)
		}
	}
	return n
}

func beats(r rune) int {
	if isWide(r) {
		return 2
	}
	return 1
}

// read reveals the page, and then turns it when asked to. A press during the reveal completes it.
// Autoplay keeps a message's last page until its voice is over.
func (d *dialogue) read(pressed, autoplay bool) {
	d.speaking = max(d.speaking-1, 0)
	length := countBeats(d.page())
	if whole := length * revealTicksPerBeat; d.reveal < whole {
		if d.reveal++; pressed || d.hurried {
			d.reveal, d.hurried = whole, d.paced && !d.waiting
		}
		return
	}
	if overflows := d.paced && !d.onLastPage(); !d.waiting && !overflows {
		return
	}
	if d.hurried = false; d.atQuestion() {
		return
	}
	if d.held++; d.held == 1 {
		d.pages++
		d.run.Event("page", d.node)
	}
	heard := d.speaking == 0 || !d.onLastPage()
	if pressed || autoplay && heard && d.held >= readTicksPerPage+length*readTicksPerBeat {
		d.turn()
	}
}

func (d *dialogue) turn() {
	if d.held = 0; !d.onLastPage() {
		d.first, d.reveal = d.first+boxLines, 0
		return
	}
	if d.waiting, d.asking, d.finished = false, false, d.kept; !d.kept {
		d.clear()
	}
}
