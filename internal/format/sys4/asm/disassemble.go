package asm

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/retake-engine/retake/internal/format/sys4"
)

const (
	// maxInlineBytes limits the strings and arrays that one text spells out. A
	// script could otherwise refer to one long string a million times.
	maxInlineBytes = sys4.MaxBytes

	placesPerLine = 8
	bytesPerLine  = 32
)

type disassembler struct {
	script *sys4.Script
	out    bytes.Buffer
	labels map[sys4.Offset]bool
	known  sys4.Offset // where the instructions that can be decoded end
	data   []piece     // what has been spelled out
	room   int         // for more of that, in bytes
}

// Disassemble returns text that assembles to exactly the script's bytes. If
// some code could only be kept as bytes, opaque says where and why.
func Disassemble(script *sys4.Script, table *sys4.Table) (text []byte, opaque string) {
	d := &disassembler{script: script, labels: map[sys4.Offset]bool{}, room: maxInlineBytes}
	d.code()
	if d.known < script.End() {
		_, err := script.At(d.known)
		opaque = fmt.Sprintf("%s: %v", script.Where(d.known), err)
		fmt.Fprintf(&d.out, "; %v: %v\n", d.known, err)
	}
	// Directives are added only if the assembler would not get there by itself.
	again, err := Assemble("", d.out.String(), table)
	if err != nil || !bytes.Equal(again.Bytes()[localsEnd:], script.Bytes()[localsEnd:]) {
		d.layout()
	}
	if err != nil || again.Locals != script.Locals {
		text = fmt.Appendf(nil, ".locals %s\n", strings.Trim(fmt.Sprint(script.Locals), "[]"))
	}
	if script.Version != sys4.UsualVersion {
		text = fmt.Appendf(text, ".version %d\n", script.Version)
	}
	return append(text, d.out.Bytes()...), opaque
}

const localsEnd = sys4.SignatureBytes + 4*len(sys4.Header{}.Locals)

func label(at sys4.Offset) string { return fmt.Sprintf("label_%x", at.Address()) }

func (d *disassembler) code() {
	for in := range d.script.Instructions() {
		d.known = in.Next()
	}
	for in := range d.script.Instructions() {
		for i := range in.Op.Operands {
			if to := sys4.Offset(in.Operand(i).Value); in.IsTarget(i) && to <= d.known && d.script.CheckTarget(to) == nil {
				d.labels[to] = true
			}
		}
	}
	for in := range d.script.Instructions() {
		d.label(in.Offset)
		fmt.Fprintf(&d.out, "%v:  %s", in.Offset, in.Op.Name)
		for i := range in.Op.Operands {
			d.out.WriteString(" " + d.operand(in, i))
		}
		d.out.WriteByte('\n')
	}
	d.label(d.known)
}

func (d *disassembler) label(at sys4.Offset) {
	if d.labels[at] {
		d.out.WriteString(label(at) + ":\n")
	}
}

func (d *disassembler) operand(in sys4.Instruction, i int) string {
	o := in.Operand(i)
	at := sys4.Offset(o.Value)
	switch {
	case in.IsTarget(i) && d.labels[at]:
		return label(at)
	case o.Kind == sys4.Float:
		if f := math.Float32frombits(o.Value); !math.IsNaN(float64(f)) {
			return fmt.Sprintf("(float %v)", f)
		}
	case o.Kind == sys4.String && d.room > 0:
		if text, err := d.script.String(at); err == nil && d.spell(at, len(text)+1) {
			return quote(text)
		}
	case in.IsArray(i) && d.room > 0:
		if words, err := d.script.Array(at); err == nil && d.spell(at, 4+4*len(words)) {
			return fmt.Sprintf("%#x", words)
		}
	}
	return o.String()
}

// spell records that the text holds some data, if there is room for it.
func (d *disassembler) spell(at sys4.Offset, size int) bool {
	if d.room -= size; d.room < 0 {
		return false
	}
	d.data = append(d.data, piece{at.Address(), d.script.Bytes()[at.Address():][:size]})
	return true
}

// layout writes where each string and array lies, and every byte that nothing else accounts for.
func (d *disassembler) layout() {
	d.out.WriteString("\n; The rest keeps the file's own layout. Delete it to change the size of anything above.\n.layout")
	for _, t := range d.script.Tables {
		fmt.Fprintf(&d.out, " %d %#x", t.Count, uint32(t.Offset))
	}
	for line := range slices.Chunk(d.data, placesPerLine) {
		d.out.WriteString("\n.place")
		for _, p := range line {
			fmt.Fprintf(&d.out, " 0x%05x", p.address)
		}
	}
	file, done := d.script.Bytes(), d.known.Address()
	for _, p := range append(inOrder(d.data), piece{address: int64(len(file))}) {
		for done < p.address {
			gap := file[done:min(done+bytesPerLine, p.address)]
			fmt.Fprintf(&d.out, "\n.bytes 0x%05x", done)
			for word := range slices.Chunk(gap, 4) {
				fmt.Fprintf(&d.out, " %x", word)
			}
			done += int64(len(gap))
		}
		done = max(done, p.address+int64(len(p.data)))
	}
	d.out.WriteByte('\n')
}
