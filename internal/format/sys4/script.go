// Package sys4 reads the SYS4 bytecode container: its header, instructions,
// strings and arrays. Package asm writes it, and package vm runs it.
//
// It opens no file, and imports nothing of the engine.
package sys4

import (
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"regexp"
	"strconv"
)

const (
	// UsualVersion is that of a script whose text names none.
	UsualVersion = 4422
	// SignatureBytes is the size of "SYS4422 ", or the like, with which every script starts.
	SignatureBytes = 8
	// HeaderBytes is the size of the header, from whose end offsets count.
	HeaderBytes = 60
	// MaxBytes is the limit on a script's size.
	MaxBytes = 16 << 20
	// MaxStringBytes is the limit on one string, in CP932.
	MaxStringBytes = 1 << 16
	// NoTarget is the target of a branch that falls through.
	NoTarget = 0xFFFFFFFF

	tablesMark = 0x1C
)

// Offset is a place in a script, in words from the end of the header.
type Offset uint32

// Address returns the place in bytes from the start of the file.
func (o Offset) Address() int64 { return HeaderBytes + 4*int64(o) }

// String returns the address as the disassembly shows it.
func (o Offset) String() string { return fmt.Sprintf("0x%05x", o.Address()) }

// Header is the start of a script.
type Header struct {
	// Version is the number in the signature, from 4000 to 4999.
	Version int
	// Locals counts the variables of each kind, from LocalInt on.
	Locals [6]uint32
	// Tables locates the lists of the instructions that [Listed] names.
	Tables [3]Span
}

// Span is a run of words.
type Span struct {
	Count  uint32
	Offset Offset
}

// Listed returns the opcode whose instructions each of the header's tables lists.
func Listed() [3]uint32 { return [3]uint32{0x71, 0x03, 0x8F} }

// Append appends the whole header.
func (h Header) Append(b []byte) []byte {
	b = AppendWords(AppendWords(fmt.Appendf(b, "SYS%d ", h.Version), h.Locals[:]...), tablesMark)
	for _, t := range h.Tables {
		b = AppendWords(b, t.Count, uint32(t.Offset))
	}
	return b
}

// AppendWords appends words as a script stores them.
func AppendWords(b []byte, words ...uint32) []byte {
	for _, w := range words {
		b = binary.LittleEndian.AppendUint32(b, w)
	}
	return b
}

// Script is a parsed file. It never changes, so runs may share it.
type Script struct {
	Header
	// Name and Lines, which gives each instruction's line of assembly text, are
	// for messages. Whoever loads the script may set them.
	Name  string
	Lines map[Offset]int
	// Wide holds the strings of assembly text that CP932 cannot. The bytes have a stand-in for each, so they are no file to keep.
	Wide map[Offset]string

	data   []byte
	table  *Table
	end    Offset // of the code
	starts []bool // where instructions start, as far as their lengths are known
}

// Parse reads a script, which keeps data. An opcode that the table lacks is no
// error here, because it may never be reached.
func Parse(data []byte, table *Table) (*Script, error) {
	s := &Script{data: data, table: table}
	if err := s.readHeader(); err != nil {
		return nil, err
	}
	// Only the instructions themselves tell where the strings and arrays begin.
	s.starts = make([]bool, s.end)
	at := Offset(0)
	for at < s.end {
		in, err := s.At(at)
		if err != nil {
			break
		}
		s.starts[at], at = true, in.Next()
		for i := range in.Op.Operands {
			if o := in.Operand(i); (o.Kind == String || in.IsArray(i)) && Offset(o.Value) >= at {
				s.end = min(s.end, Offset(o.Value))
			}
		}
	}
	s.starts = s.starts[:at]
	return s, nil
}

var signature = regexp.MustCompile(`^SYS4\d\d\d $`)

func (s *Script) readHeader() error {
	cutShort := errors.New("the script is cut short; copy it again")
	start := s.data[:min(len(s.data), SignatureBytes)]
	switch {
	case len(s.data) > MaxBytes:
		return fmt.Errorf("the script is larger than the limit of %d MB", MaxBytes>>20)
	case !signature.MatchString(string(start) + "SYS4422 "[len(start):]):
		return fmt.Errorf(`this is not a SYS4 script: it starts with %q, not "SYS4422 " or the like`, start)
	case len(s.data) < HeaderBytes:
		return cutShort
	}
	s.Version, _ = strconv.Atoi(string(start[3:7]))
	field := func(i int) uint32 { return binary.LittleEndian.Uint32(s.data[SignatureBytes+4*i:]) }
	for i := range s.Locals {
		s.Locals[i] = field(i)
	}
	if mark := field(len(s.Locals)); mark != tablesMark {
		return fmt.Errorf("the header is damaged: it has %#x at 0x20, not %#x", mark, tablesMark)
	}
	s.end = Offset((len(s.data) - HeaderBytes) / 4)
	for i := range s.Tables {
		t := Span{field(7 + 2*i), Offset(field(8 + 2*i))}
		if t.Offset.Address()+4*int64(t.Count) > int64(len(s.data)) {
			return cutShort
		}
		if s.Tables[i] = t; t.Count > 0 {
			s.end = min(s.end, t.Offset)
		}
	}
	return nil
}

// Bytes returns the file. It must not be changed.
func (s *Script) Bytes() []byte { return s.data }

// End returns where the code ends.
func (s *Script) End() Offset { return s.end }

// Word returns one word of the body, which must hold it.
func (s *Script) Word(at Offset) uint32 { return binary.LittleEndian.Uint32(s.data[at.Address():]) }

// At decodes the instruction at an offset before [Script.End].
func (s *Script) At(at Offset) (Instruction, error) {
	op := s.table.byCode[s.Word(at)]
	if op == nil {
		return Instruction{}, fmt.Errorf("opcode %#x has an unknown length; give its number of operands in opcodes.json or the game's profile", s.Word(at))
	}
	in := Instruction{Op: op, Offset: at}
	if in.Next() > s.end {
		return Instruction{}, fmt.Errorf("the code ends in the middle of %s", op.Name)
	}
	in.operands = s.data[(at + 1).Address():in.Next().Address()]
	return in, nil
}

// Instructions yields the code in order, up to any instruction that cannot be decoded.
func (s *Script) Instructions() iter.Seq[Instruction] {
	return func(yield func(Instruction) bool) {
		for at := Offset(0); at < s.end; {
			in, err := s.At(at)
			if err != nil || !yield(in) {
				return
			}
			at = in.Next()
		}
	}
}

// CheckTarget says why a jump cannot go to an offset, if it cannot.
func (s *Script) CheckTarget(to Offset) error {
	switch {
	case to > s.end:
		return fmt.Errorf("bad jump: %v is outside the code, which ends at %v", to, s.end)
	case int(to) < len(s.starts) && !s.starts[to]:
		return fmt.Errorf("bad jump: %v is in the middle of an instruction", to)
	}
	return nil
}

// Where names a place for a message: the file, the line if it is known, and the address.
func (s *Script) Where(at Offset) string {
	if line, ok := s.Lines[at]; ok {
		return fmt.Sprintf("%s:%d: at %v", s.Name, line, at)
	}
	return fmt.Sprintf("%s: at %v", s.Name, at)
}
