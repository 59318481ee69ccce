package vec

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
)

// registers yields each that an instruction names, with what it does to it.
func (i *instruction) registers() iter.Seq2[**register, role] {
	return func(yield func(**register, role) bool) {
		for n := range i.operands {
			o := &i.operands[n]
			if o.register != nil && !yield(&o.register, o.role) || o.index != nil && !yield(&o.index, reads) {
				return
			}
		}
	}
}

// does returns all that an instruction does to a register.
func (i *instruction) does(r *register) (all role) {
	for other, role := range i.registers() {
		if *other == r {
			all |= role
		}
	}
	return all
}

func (i *instruction) rename(from, to *register) {
	for r := range i.registers() {
		if *r == from {
			*r = to
		}
	}
}

func (i *instruction) endsBlock() bool { return i.label != "" || i.jump != "" }

// prune drops the instructions whose results nothing needs.
func prune(code []*instruction) []*instruction {
	needed, kept := map[*register]bool{}, map[*instruction]bool{}
	for more := true; more; {
		more = false
		for _, i := range slices.Backward(code) {
			keep := i.effect
			for r, role := range i.registers() {
				keep = keep || role&writes != 0 && needed[*r]
			}
			if keep && !kept[i] {
				kept[i], more = true, true
				for r, role := range i.registers() {
					needed[*r] = needed[*r] || role&reads != 0
				}
			}
		}
	}
	return slices.DeleteFunc(code, func(i *instruction) bool { return !kept[i] })
}

// span notes the first and the last instruction that name each register, and returns them all in the order of the first.
func span(code []*instruction) (all []*register) {
	seen := map[*register]bool{}
	for n, i := range code {
		for r := range i.registers() {
			if !seen[*r] {
				seen[*r], (*r).from, all = true, n, append(all, *r)
			}
			(*r).to = n
		}
	}
	return all
}

// coalesce has a value that is only made to be moved be made where it is going.
func coalesce(code []*instruction) {
	span(code)
	for n, i := range slices.Backward(code) {
		if !i.move {
			continue
		}
		from, to := i.operands[0].register, i.operands[1].register
		if from.to != n || from.from == n || from.home != "" || from.variable {
			continue
		}
		if !slices.ContainsFunc(code[from.from+1:n], func(other *instruction) bool { return other.endsBlock() || other.does(to) != 0 }) {
			for _, other := range code[from.from : n+1] {
				other.rename(from, to)
			}
			to.from = min(to.from, from.from)
		}
	}
}

// fold has an instruction of amd64 take from memory what was loaded only for it.
func fold(code []*instruction) []*instruction {
	span(code)
	for n, load := range code {
		if !load.load {
			continue
		}
		at, value := load.operands[0], load.operands[1]
		user := code[value.to]
		if value.from != n || !user.folds || user.operands[0].memory || slices.ContainsFunc(code[n+1:value.to], func(i *instruction) bool {
			return i.effect || i.does(value.register) != 0 || (i.does(at.register)|i.does(at.index))&writes != 0
		}) {
			continue
		}
		if o := user.operands; user.commutes && o[1].register == value.register {
			o[0], o[1] = o[1], o[0]
		}
		if first := user.operands[0]; first.register == value.register && first.view == value.view {
			if user.operands[0] = at; user.does(value.register) != 0 {
				user.operands[0] = first
			}
		}
	}
	return prune(code)
}

func (k *Kernel) transfer(r *register, home string, role role) *instruction {
	text := k.choose("MOVQ", "MOVD")
	if r.vector {
		text = k.choose("VMOVDQU", "FMOVQ")
	}
	o, at := operand{register: r, role: role, view: k.choose("Y", "F")}, operand{memory: true, name: home}
	if role == writes {
		return &instruction{text: text + " %s, %s", operands: []operand{at, o}, load: true}
	}
	return &instruction{text: text + " %s, %s", operands: []operand{o, at}, effect: true}
}

// withSpills returns a copy of the code, in which what is spilled is loaded and stored at each use, and the rest at the start.
func (k *Kernel) withSpills() (code []*instruction) {
	for _, r := range k.homed {
		if !r.spilled {
			code = append(code, k.transfer(r, r.home, writes))
		}
	}
	for _, old := range k.code {
		i, after := new(*old), []*instruction(nil)
		i.operands = slices.Clone(i.operands)
		for r := range i.registers() {
			if spilled := *r; spilled.spilled {
				role, brief := i.does(spilled), &register{vector: spilled.vector, brief: true}
				if i.rename(spilled, brief); role&reads != 0 {
					code = append(code, k.transfer(brief, spilled.home, writes))
				}
				if role&writes != 0 {
					after = append(after, k.transfer(brief, spilled.home, reads))
				}
			}
		}
		code = append(append(code, i), after...)
	}
	if k.arm {
		return prune(code)
	}
	return fold(code)
}

// assign gives each register one of the CPU's. If they run out, it returns those that wanted one at that point.
func (k *Kernel) assign(code []*instruction) (crowd []*register) {
	all := span(code)
	for end, i := range code {
		// What is made before a loop and used in it must last all through it.
		if top := slices.IndexFunc(code[:end], func(other *instruction) bool { return i.jump != "" && other.label == i.jump }); top >= 0 {
			for _, r := range all {
				if r.from < top && r.to > top {
					r.to = max(r.to, end+1)
				}
			}
		}
	}
	var live []*register
	for _, r := range all {
		live = slices.DeleteFunc(live, func(other *register) bool { return other.to <= r.from && other.from < r.from })
		free := k.numbers(r.vector)
		if i := code[r.from]; i.move {
			free = append([]int{i.operands[0].number}, free...)
		}
		n := slices.IndexFunc(free, func(n int) bool {
			return !slices.ContainsFunc(live, func(other *register) bool { return other.vector == r.vector && other.number == n })
		})
		if live = append(live, r); n < 0 {
			return slices.DeleteFunc(live, func(other *register) bool { return other.vector != r.vector || other.brief })
		}
		r.number = free[n]
	}
	return nil
}

// allocate returns the finished code. It spills what is used least, until the rest fits.
func (k *Kernel) allocate() []*instruction {
	k.code = prune(k.code)
	coalesce(k.code)
	k.code = slices.DeleteFunc(k.code, func(i *instruction) bool { return i.move && i.operands[0].register == i.operands[1].register })
	uses := map[*register]int{}
	for _, i := range k.code {
		for r, role := range i.registers() {
			uses[*r] += int(role) << (3 * i.depth)
		}
	}
	for _, r := range k.homed {
		r.spilled = uses[r] <= 1
	}
	for {
		code := k.withSpills()
		crowd := k.assign(code)
		if crowd == nil {
			return code
		}
		r := slices.MinFunc(crowd, func(a, b *register) int {
			return cmp.Compare(a.price(uses[a]), b.price(uses[b]))
		})
		if r.spilled = true; r.home == "" {
			r.home = fmt.Sprintf("%d(%s)", k.file.reserve(32), k.choose("SP", "RSP"))
		}
	}
}

// price is what spilling it would cost, for the room that it would make.
func (r *register) price(uses int) float64 {
	if r.home == "" {
		uses *= 4
	}
	return float64(uses) / float64(r.to-r.from+1)
}
