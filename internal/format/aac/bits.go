package aac

import (
	"sync"

	"github.com/retake-engine/retake/internal/base/aaccode"
)

// A reader gives the bits of a packet, and zeros after them.
type reader struct {
	data []byte
	at   int // bits
}

func (r *reader) overrun() bool { return r.at > 8*len(r.data) }

func (r *reader) bit() (b int) {
	if i := r.at >> 3; i < len(r.data) {
		b = int(r.data[i]>>(7-r.at&7)) & 1
	}
	r.at++
	return b
}

func (r *reader) bits(n int) (value int) {
	for range n {
		value = value<<1 | r.bit()
	}
	return value
}

// A tree has two branches for each node. A leaf is the complement of its index in the code.
type tree [][2]int16

func newTree(codes []aaccode.Code) tree {
	t := tree{{}}
	for index, code := range codes {
		word, length := code.Split()
		node := int16(0)
		for ; length > 1; length-- {
			branch := word >> (length - 1) & 1
			if t[node][branch] == 0 {
				t[node][branch] = int16(len(t))
				t = append(t, [2]int16{})
			}
			node = t[node][branch]
		}
		t[node][word&1] = ^int16(index)
	}
	return t
}

// symbol always ends, since the codes are complete.
func (r *reader) symbol(t tree) int {
	node := t[0][r.bit()]
	for node >= 0 {
		node = t[node][r.bit()]
	}
	return int(^node)
}

// trees has each book under its number, and the scale factors' code under 0.
var trees = sync.OnceValue(func() []tree {
	all := []tree{newTree(aaccode.Scales[:])}
	for _, codes := range aaccode.Books[1:] {
		all = append(all, newTree(codes))
	}
	return all
})
