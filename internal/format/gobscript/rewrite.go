package gobscript

import (
	"fmt"
	"image"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/retake-engine/retake/internal/format/rewrite"
)

// Editor changes statements of a script, and leaves its comments and layout alone.
type Editor struct{ File *rewrite.File }

// text returns the script as it is parsed. The editor's offsets are in that.
func (e Editor) text() string { return tidy(e.File.Text()) }

// inFile turns a stretch of the text into the same characters of the file, where they may be wider.
func (e Editor) inFile(from, to int) (start, end int) {
	text, file := e.text(), []rune(e.File.Text())
	offset := func(at int) int { return len(string(file[:utf8.RuneCountInString(text[:at])])) }
	return offset(from), offset(to)
}

func (e Editor) replace(from, to int, text string) {
	from, to = e.inFile(from, to)
	e.File.Replace(from, to, text)
}

// cut takes the spaces before the stretch too, unless they are its line's indent.
func (e Editor) cut(from, to int) {
	if before := strings.TrimRight(e.text()[:from], " \t"); before != "" && !strings.HasSuffix(before, "\n") {
		e.replace(len(before), to, "")
	} else {
		e.File.Cut(e.inFile(from, to))
	}
}

// located is a statement with its place in the text, in bytes.
type located struct {
	Statement
	from, to int
}

// cursor scans a file from some offset, and says where it is.
type cursor struct {
	scanner
	size int
}

func (e Editor) cursor(from int) *cursor {
	text := e.text()
	return &cursor{scanner{rest: text[from:], left: len(text) - from}, len(text)}
}

// next returns where the next piece starts, and last where the one before it ended.
func (c *cursor) next() int { c.here(); return c.size - len(c.rest) }
func (c *cursor) last() int { return c.size - c.left }

// statements also returns where they end: at the word "end", or with the file.
func (e Editor) statements() (all []located, end int) {
	c, forms := e.cursor(0), forms()
	for !c.atEnd() && c.peekWord() != "end" {
		from := c.next()
		statement := c.statement(forms)
		all = append(all, located{statement, from, c.last()})
	}
	return all, c.next()
}

// find returns the last statement of a type that is about a number.
func find[T interface{ numbered() int }](e Editor, number int) (located, bool) {
	all, _ := e.statements()
	for _, l := range slices.Backward(all) {
		if s, ok := l.Statement.(T); ok && s.numbered() == number {
			return l, true
		}
	}
	return located{}, false
}

func (r Ref) numbered() int { return r.Number }

// gobOf returns the number of the gob that a statement is about.
func gobOf(statement Statement) (number int, ok bool) {
	switch s := statement.(type) {
	case *Gob:
		return s.Number, true
	case *Init:
		return s.Number, true
	case *Swap:
		return s.Number, true
	case *Focus:
		return s.Number, true
	}
	return 0, false
}

// SetBox changes a box of a state, or gives the state that box. An empty one is taken out.
func (e Editor) SetBox(state int, box Box) error {
	l, ok := find[*State](e, state)
	if !ok {
		return fmt.Errorf("%s defines no state %d", e.File.Name, state)
	}
	c := e.cursor(l.from)
	c.stateRef()
	c.expect(":")
	if c.ref("anim", maxNumber); !c.accept("{") {
		e.replace(l.to, l.to, fmt.Sprintf(" { %v }", box))
		return nil
	}
	for !c.atEnd() && !c.sees("}") {
		item := *c
		var parsed State
		if c.stateItem(&parsed); len(parsed.Boxes) == 0 || parsed.Boxes[0].Event() != box.Event() {
			continue
		} else if box.Rect.Empty() {
			e.cut(item.next(), c.last())
			return nil
		}
		item.accept(box.Kind())
		item.number("", 0, MaxBoxes)
		from := item.next()
		item.point(MaxReach)
		item.expect("-")
		item.point(MaxReach)
		if parsed.Boxes[0].Mask != box.Mask {
			e.replace(item.next(), c.last(), fmt.Sprintf("%04X", box.Mask))
		}
		if parsed.Boxes[0].Rect != box.Rect {
			e.replace(from, item.last(), box.Rect.String())
		}
		return nil
	}
	e.replace(c.last(), c.last(), " "+box.String())
	return nil
}

// BBox returns the words that give an animation a solid box.
func BBox(r image.Rectangle) string {
	return fmt.Sprintf("bbox %d %d %d %d", r.Min.X, r.Min.Y, r.Dx(), r.Dy())
}

// SetSolid changes an animation's bbox, or gives it one.
func (e Editor) SetSolid(anim int, r image.Rectangle) error {
	l, ok := find[*Anim](e, anim)
	if !ok {
		return fmt.Errorf("%s defines no animation %d", e.File.Name, anim)
	}
	from, to, gap := l.to, l.to, " "
	for c := e.cursor(l.from); c.next() < l.to; {
		switch at := c.next(); {
		case c.accept(":") && !c.seesQuote(): // a tag may have any name
			c.word()
		case c.seesQuote():
			c.quoted("")
		case c.accept("{"):
			from, to = c.last(), c.last()
		case c.acceptWord("bbox"):
			c.bbox()
			from, to, gap = at, c.last(), ""
		case c.word() == "":
			_, size := utf8.DecodeRuneInString(c.rest)
			c.take(size)
		}
	}
	e.replace(from, to, gap+BBox(r))
	return nil
}

// String returns the gob as a statement.
func (g Gob) String() string {
	return fmt.Sprintf("%s :state%d (%d, %d)%s", g.Text, g.State.Number, g.Position.X, g.Position.Y, g.cast())
}

func (g Gob) cast() string {
	if g.Hero {
		return " h"
	} else if g.Evil {
		return " e"
	}
	return ""
}

// Place changes the state, position and cast of the gob with that number, or adds it.
func (e Editor) Place(g Gob) {
	l, ok := find[*Gob](e, g.Number)
	if !ok {
		e.add(g.Number, g.String())
		return
	}
	e.change(l, g)
}

// Shift moves every gob that the script places.
func (e Editor) Shift(by image.Point) {
	all, _ := e.statements()
	for _, l := range slices.Backward(all) {
		if g, ok := l.Statement.(*Gob); ok {
			moved := *g
			moved.Position = g.Position.Add(by)
			e.change(l, moved)
		}
	}
}

func (e Editor) change(l located, g Gob) {
	old, c := l.Statement.(*Gob), e.cursor(l.from)
	c.ref("gob", MaxGobs)
	_ = c.accept(":") || c.accept("=")
	state := c.next()
	c.stateRef()
	stateEnd, point := c.last(), c.next()
	if c.point(maxCoordinate); old.cast() != g.cast() {
		e.replace(c.last(), l.to, g.cast())
	}
	if old.Position != g.Position {
		e.replace(point, c.last(), fmt.Sprintf("(%d, %d)", g.Position.X, g.Position.Y))
	}
	if old.State.Number != g.State.Number {
		e.replace(state, stateEnd, fmt.Sprint("state", g.State.Number))
	}
}

// add puts a statement after the last one about a gob, or else at the end.
func (e Editor) add(gob int, statement string) {
	e.Add(statement, func(s Statement) bool { number, ok := gobOf(s); return ok && number == gob })
}

// Add puts some lines after the last statement that passes a test, or else at the end.
func (e Editor) Add(statement string, after func(Statement) bool) {
	all, at := e.statements()
	text := e.text()
	if last := len(strings.TrimRight(text, " \n")); at == len(text) && strings.Contains(text[last:], "\n") { // inside any fence
		at = last + strings.IndexByte(text[last:], '\n') + 1
	}
	for _, l := range all {
		if after(l.Statement) {
			// Past the line's comment, unless another statement starts on that line.
			at = e.cursor(l.to).next()
			if i := strings.IndexByte(text[l.to:at], '\n'); i >= 0 {
				at = l.to + i + 1
			}
		}
	}
	if at > 0 && text[at-1] != '\n' {
		statement = "\n" + statement
	}
	e.replace(at, at, statement+"\n")
}

// Says reports whether the script sets a gob's variables, and its palette.
func (e Editor) Says(gob int) (variables, palette bool) {
	_, variables = find[*Init](e, gob)
	_, palette = find[*Swap](e, gob)
	return variables, palette
}

// SetVar changes the value that one of a gob's variables starts with.
func (e Editor) SetVar(gob, variable int, value int16) {
	l, ok := find[*Init](e, gob)
	if !ok {
		e.add(gob, fmt.Sprintf("gob%d := (%s)", gob, Assign("", variable, value)))
		return
	}
	c := e.cursor(l.from)
	c.ref("gob", MaxGobs)
	c.expect(":=")
	e.replace(c.next(), l.to, Assign(e.text()[c.next():l.to], variable, value))
}

// store matches a comment, or a pop into a variable with any plain number that comes before it.
var store = regexp.MustCompile(`(?i)#.*|((?:^|[\s(])(?:-?\d+|\$[0-9a-f]+)(?:\s*~)?)?\s*:([0-9a-f])`)

// Assign returns an action, with or without its brackets, that ends with a value in a variable.
// It changes the number that the action stores there last, or else adds one.
func Assign(action string, variable int, value int16) string {
	number := fmt.Sprint(value)
	if value < 0 && -value > 0 {
		number = fmt.Sprint(-value, " ~")
	}
	for _, m := range slices.Backward(store.FindAllStringSubmatchIndex(action, -1)) {
		if m[4] < 0 || !strings.EqualFold(action[m[4]:m[5]], fmt.Sprintf("%x", variable)) {
			continue
		}
		if m[2] < 0 {
			break
		}
		return action[:m[3]-len(strings.TrimLeft(action[m[2]:m[3]], " \t\n("))] + number + action[m[3]:]
	}
	body, closer := action, ""
	if strings.HasPrefix(action, "(") {
		body, closer = strings.TrimSuffix(action, ")"), ")"
	}
	if strings.Contains(body[strings.LastIndex(body, "\n")+1:], "#") {
		body += "\n"
	} else if strings.TrimRight(body, " \t\n(") == body && body != "" {
		body += " "
	}
	return fmt.Sprintf("%s%s :%x%s", body, number, variable, closer)
}

// SetPalette changes the palette that a gob starts with.
func (e Editor) SetPalette(gob, palette int) {
	l, ok := find[*Swap](e, gob)
	if !ok {
		e.add(gob, fmt.Sprintf("gob%d.palette = %d", gob, palette))
		return
	}
	c := e.cursor(l.from)
	c.ref("gob", MaxGobs)
	c.expect(".palette")
	c.accept("=")
	e.replace(c.next(), l.to, fmt.Sprint(palette))
}

// Remove takes out every statement about a gob.
func (e Editor) Remove(gob int) {
	e.Replace("", func(s Statement) bool { number, ok := gobOf(s); return ok && number == gob })
}

// Replace puts text in place of each statement that passes a test, and reports whether there was one.
func (e Editor) Replace(text string, test func(Statement) bool) (found bool) {
	all, _ := e.statements()
	for _, l := range slices.Backward(all) {
		if !test(l.Statement) {
			continue
		} else if found = true; text == "" {
			e.File.Cut(e.inFile(l.from, l.to))
		} else {
			e.replace(l.from, l.to, text)
		}
	}
	return found
}

// Copy returns the statements that pass a test, each on a line of its own.
func (e Editor) Copy(test func(Statement) bool) string {
	all, _ := e.statements()
	var lines strings.Builder
	text := e.text()
	for _, l := range all {
		if test(l.Statement) {
			lines.WriteString(text[l.from:l.to] + "\n")
		}
	}
	return lines.String()
}

// Gobs returns the numbers of the gobs that the script mentions.
func (e Editor) Gobs() (numbers []int) {
	all, _ := e.statements()
	for _, l := range all {
		if number, ok := gobOf(l.Statement); ok {
			numbers = append(numbers, number)
		}
	}
	return numbers
}
