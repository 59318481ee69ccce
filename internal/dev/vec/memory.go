package vec

import (
	"fmt"
	"math/bits"
	"reflect"
	"strings"
)

// Mem is an address, and the kind of number that is there. It costs nothing until it is used.
type Mem struct {
	base, index   Int
	scale, offset int
	typ           reflect.Type
	kind          Kind
}

var kinds = map[reflect.Kind]Kind{
	reflect.Uint8: U8, reflect.Int8: S8, reflect.Bool: U8, reflect.Uint16: U16, reflect.Int16: S16, reflect.Uint32: U32, reflect.Int32: S32,
	reflect.Float32: F32, reflect.Float64: F64,
}

// of gives it a type. An array stands for its first element.
func (m Mem) of(t reflect.Type) Mem {
	for t.Kind() == reflect.Array {
		t = t.Elem()
	}
	if m.typ, m.kind = t, kinds[t.Kind()]; m.kind == 0 {
		m.kind = U64
	}
	return m
}

// Field returns one of a struct, by a path such as "ac.scale".
func (m Mem) Field(path string) Mem {
	for name := range strings.SplitSeq(path, ".") {
		f, ok := m.typ.FieldByName(name)
		if !ok || len(f.Index) > 1 {
			panic(fmt.Sprintf("vec: %v has no field %s", m.typ, name))
		}
		m = m.Bytes(int(f.Offset)).of(f.Type)
	}
	return m
}

// As says that another kind of number is there.
func (m Mem) As(kind Kind) Mem {
	m.kind, m.typ = kind, nil
	return m
}

// Bytes goes on by some bytes.
func (m Mem) Bytes(n Number) Mem { return m.Scaled(n, 1) }

// At goes on by some elements.
func (m Mem) At(n Number) Mem {
	if m.typ != nil {
		return m.Scaled(n, int(m.typ.Size()))
	}
	return m.Scaled(n, m.kind.size())
}

// Scaled goes on by n*scale bytes.
func (m Mem) Scaled(n Number, scale int) Mem {
	x, ok := n.(Int)
	switch {
	case !ok:
		m.offset += n.(int) * scale
		return m
	case scale == 0:
		return m
	case m.index.r != nil:
		m.base = Mem{base: m.base, index: m.index, scale: m.scale}.Address()
	}
	if m.index, m.scale = x, scale; bits.OnesCount(uint(scale)) != 1 {
		m.index, m.scale = x.Mul(scale), 1
	} else if scale > 8 && !x.k.arm {
		m.index, m.scale = x.Shl(bits.TrailingZeros(uint(scale))), 1
	}
	return m
}

// Address works it out.
func (m Mem) Address() Int {
	k, x := m.base.k, m.base
	if !k.arm {
		return k.scalar("LEAQ %s, %s", m.operand())
	}
	if m.index.r != nil {
		x = k.scalar(fmt.Sprintf("ADD %%s<<%d, %%s, %%s", bits.TrailingZeros(uint(m.scale))), in(m.index.r), in(x.r))
	}
	if m.offset != 0 || m.index.r == nil {
		x = x.binary("", "ADD", m.offset)
	}
	return x
}

// Now returns the address as it is now, worked out once.
func (m Mem) Now() Mem { return Mem{base: m.Address(), typ: m.typ, kind: m.kind} }

// Shared is for an address that is about to be used more than once. It works it out where that saves instructions.
func (m Mem) Shared() Mem {
	if m.base.k.arm {
		return m.Now()
	}
	return m
}

// Var returns a pointer that can be moved.
func (m Mem) Var() Mem { return Mem{base: m.base.k.Var(m.Address()), typ: m.typ, kind: m.kind} }

// Pointer returns the register of one that is an argument or a variable.
func (m Mem) Pointer() Int { return m.base }

// Set moves a pointer that is an argument or a variable.
func (m Mem) Set(to Mem) { m.base.Set(to.Address()) }

// Advance moves it by some bytes.
func (m Mem) Advance(bytes Number) { m.base.Set(m.base.Add(bytes)) }

// Follow returns where the pointer or the slice that is there points.
func (m Mem) Follow() Mem { return Mem{base: m.As(U64).Get()}.of(m.typ.Elem()) }

// operand returns it in a form that a load or a store takes. On arm64 that has no index.
func (m Mem) operand() operand {
	if m.base.k.arm && m.index.r != nil {
		sum := Mem{base: m.base, index: m.index, scale: m.scale}.Address()
		return operand{register: sum.r, role: reads, memory: true, scale: m.scale, offset: m.offset}
	}
	return operand{register: m.base.r, role: reads, memory: true, index: m.index.r, scale: m.scale, offset: m.offset}
}

// scalarOperand is operand, but keeps an index that arm64 takes for a number of its kind.
func (m Mem) scalarOperand() operand {
	if m.index.r != nil && m.offset == 0 && (m.scale == 1 || m.scale == m.kind.size()) {
		return operand{register: m.base.r, role: reads, memory: true, index: m.index.r, scale: m.scale}
	}
	return m.operand()
}

// bare returns a register that holds it.
func (m Mem) bare() *register {
	if m.index.r == nil && m.offset == 0 {
		return m.base.r
	}
	return m.Address().r
}

// Get loads a number, by its sign.
func (m Mem) Get() Int {
	k := m.base.k
	names := map[Kind][2]string{
		U8: {"MOVBQZX", "MOVBU"}, U16: {"MOVWQZX", "MOVHU"}, S16: {"MOVWQSX", "MOVH"}, U32: {"MOVL", "MOVWU"}, S32: {"MOVLQSX", "MOVW"}, U64: {"MOVQ", "MOVD"},
	}[m.kind]
	x := k.scalar(k.choose(names[0], names[1])+" %s, %s", m.scalarOperand())
	k.code[len(k.code)-1].load = m.kind == U64
	return x
}

// Put stores one.
func (m Mem) Put(n Number) {
	k, i := m.base.k, m.kind.order()
	k.emit("MOV"+k.choose("BWLQ", "BHWD")[i:i+1]+" %s, %s", in(k.Int64(n).r), m.scalarOperand()).effect = true
}

// Prefetch asks for its line of the cache.
func (m Mem) Prefetch() {
	if k := m.base.k; k.arm {
		k.emit("PRFM (%s), PLDL1KEEP", in(m.bare())).effect = true
	} else {
		k.emit("PREFETCHT0 %s", m.operand()).effect = true
	}
}

// Scratch returns some bytes on the stack.
func (k *Kernel) Scratch(kind Kind, bytes int) Mem {
	at := k.file.reserve(bytes)
	return Mem{base: k.scalar(k.choose(fmt.Sprintf("LEAQ %d(SP), %%s", at), fmt.Sprintf("ADD $%d, RSP, %%s", at))), kind: kind}
}

// transfer loads or stores the low 4, 8 or 16 bytes of a register, or all of an AVX2 one.
func (m Mem) transfer(r operand, bytes int) {
	k := m.base.k
	if k.arm && bytes == 16 && m.index.r != nil && m.scale == 1 && m.offset == 0 {
		code := map[role]word{writes: {0x3ce06800, "ldr"}, reads: {0x3ca06800, "str"}}[r.role]
		k.emitWord(code, r, in(m.base.r), in(m.index.r)).effect = r.role == reads
		return
	}
	form := map[int][3]string{4: {"VMOVD", "FMOVS", "X"}, 8: {"VMOVQ", "FMOVD", "X"}, 16: {"VMOVDQU", "FMOVQ", "X"}, 32: {"VMOVDQU", "", "Y"}}[bytes]
	text, r := k.choose(form[0], form[1])+" %s, %s", r.as(k.choose(form[2], "F"))
	if r.role == writes {
		k.emit(text, m.operand(), r).load = bytes >= 16
	} else {
		k.emit(text, r, m.operand()).effect = true
	}
}

// transferBoth is transfer for the two halves on NEON.
func (m Mem) transferBoth(low, high operand) {
	k, at := m.base.k, m.operand()
	switch {
	case at.offset%16 != 0 || at.offset < -1024 || at.offset >= 1024:
		m = Mem{base: Int{k, at.register}, offset: at.offset}
		m.transfer(low, 16)
		m.Bytes(16).transfer(high, 16)
	case low.role == writes:
		k.emit("FLDPQ %s, (%s, %s)", at, low.as("F"), high.as("F"))
	default:
		k.emit("FSTPQ (%s, %s), %s", low.as("F"), high.as("F"), at).effect = true
	}
}

// Load returns 32 bytes.
func (m Mem) Load() Vec {
	v := m.base.k.newVec(m.kind)
	if v.k.arm {
		m.transferBoth(out(v.r[0]), out(v.r[1]))
	} else {
		m.transfer(out(v.r[0]), 32)
	}
	return v
}

// Store writes 32 bytes.
func (m Mem) Store(v Vec) {
	if v.k.arm {
		m.transferBoth(in(v.r[0]), in(v.r[1]))
	} else {
		m.transfer(in(v.r[0]), 32)
	}
}

// LoadLow returns a low half of 4, 8 or 16 bytes, and then zeros. The high half is anything.
func (m Mem) LoadLow(bytes int) Vec {
	r := &register{vector: true}
	m.transfer(out(r), bytes)
	return Vec{m.base.k, m.kind, halves{r, r}}
}

// StoreLow writes the first 4, 8 or 16 bytes.
func (m Mem) StoreLow(v Vec, bytes int) { m.transfer(in(v.r[0]), bytes) }

// StoreHigh writes the high half.
func (m Mem) StoreHigh(v Vec) {
	if v.k.arm {
		m.transfer(in(v.r[1]), 16)
	} else {
		v.k.emit("VEXTRACTI128 $1, %s, %s", in(v.r[0]), m.operand()).effect = true
	}
}

// LoadHalves returns 16 bytes from here, and 16 from another place.
func (m Mem) LoadHalves(high Mem) Vec { return m.LoadLow(16).Join(high.LoadLow(16)) }

// Twice returns 16 bytes in both halves.
func (m Mem) Twice() Vec {
	if k := m.base.k; !k.arm {
		return k.avx(m.kind, "VBROADCASTI128 %s, %s", m.operand())
	}
	return m.LoadLow(16)
}

// Each returns one number in every lane.
func (m Mem) Each() Vec {
	k := m.base.k
	if !k.arm {
		return k.avx(m.kind, "VPBROADCAST"+m.kind.letter()+" %s, %s", m.operand())
	}
	r := k.neon(word{0x4d40c000 | m.kind.order()<<10, "ld1r"}, m.bare())
	return Vec{k, m.kind, halves{r, r}}
}

// laneWord returns the NEON that loads a lane of the low half. Without bit 22 it stores it.
func (m Mem) laneWord(lane int) uint32 {
	at := uint32(lane * m.kind.size())
	return [...]uint32{0x0d400000, 0x0d404000, 0x0d408000, 0x0d408400}[m.kind.order()] | at>>3<<30 | at&7<<10
}

// Insert returns v with a lane of its low half loaded. The high half is anything.
func (m Mem) Insert(v Vec, lane int) Vec {
	k := v.k
	if !k.arm {
		r := &register{vector: true}
		k.emit(fmt.Sprintf("VPINSR%s $%d, %%s, %%s, %%s", m.kind.letter(), lane), m.operand(), in(v.r[0]).as("X"), out(r).as("X"))
		return Vec{k, v.kind, halves{r, r}}
	}
	at := m.bare()
	r := k.copyOf(v.r[0])
	k.emitWord(word{m.laneWord(lane), "ld1"}, both(r), in(at))
	return Vec{k, v.kind, halves{r, r}}
}

// StoreLane writes a lane of the low half.
func (m Mem) StoreLane(v Vec, lane int) {
	switch k := v.k; {
	case lane == 0 && m.kind.size() >= 4:
		m.StoreLow(v, m.kind.size())
	case k.arm:
		k.emitWord(word{m.laneWord(lane) &^ (1 << 22), "st1"}, in(v.r[0]), in(m.bare())).effect = true
	default:
		k.emit(fmt.Sprintf("VPEXTR%s $%d, %%s, %%s", m.kind.letter(), lane), in(v.r[0]).as("X"), m.operand()).effect = true
	}
}
