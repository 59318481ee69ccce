package agf

const (
	ringBytes = 4096
	ringStart = 0xFEE
	minMatch  = 3
	maxMatch  = 18
	// densest bounds the bytes that one stored byte can become.
	densest = maxMatch / 2
)

// expand decodes LZSS into size bytes, and reports whether src held that many.
func expand(src []byte, size int) ([]byte, bool) {
	var ring [ringBytes]byte
	dst := make([]byte, 0, size+maxMatch)
	put := func(c byte) {
		ring[(ringStart+len(dst))%ringBytes] = c
		dst = append(dst, c)
	}
	// The 1 above a byte's flags tells when they are used up.
	for flags := 1; len(dst) < size; {
		switch {
		case flags == 1 && len(src) >= 1:
			flags, src = 0x100|int(src[0]), src[1:]
		case flags&1 == 1 && len(src) >= 1:
			put(src[0])
			flags, src = flags>>1, src[1:]
		case flags&1 == 0 && len(src) >= 2:
			from := int(src[0]) | int(src[1]&0xF0)<<4
			for i := range int(src[1]&0x0F) + minMatch {
				put(ring[(from+i)%ringBytes])
			}
			flags, src = flags>>1, src[2:]
		default:
			return nil, false
		}
	}
	return dst[:size], true
}

// compress encodes greedily, taking the longest of a few recent matches.
func compress(src []byte) []byte {
	var dst []byte
	finder := matchFinder{src: src}
	flagsAt := 0
	for at, item := 0, 0; at < len(src); item++ {
		if item%8 == 0 {
			flagsAt, dst = len(dst), append(dst, 0)
		}
		from, length := finder.longest(at)
		if length < minMatch {
			dst[flagsAt] |= 1 << (item % 8)
			dst, length = append(dst, src[at]), 1
		} else {
			position := (ringStart + from) % ringBytes
			dst = append(dst, byte(position), byte(position>>8<<4|(length-minMatch)))
		}
		for range length {
			finder.add(at)
			at++
		}
	}
	return dst
}

const hashBits = 14

// matchFinder chains the places that start with the same three bytes. It stores
// each plus 1, so that 0 means none.
type matchFinder struct {
	src     []byte
	newest  [1 << hashBits]int
	earlier [ringBytes]int
}

func (f *matchFinder) chain(at int) *int {
	const golden = 0x9E3779B1
	key := uint32(f.src[at]) | uint32(f.src[at+1])<<8 | uint32(f.src[at+2])<<16
	return &f.newest[key*golden>>(32-hashBits)]
}

func (f *matchFinder) add(at int) {
	if at+minMatch <= len(f.src) {
		chain := f.chain(at)
		f.earlier[at%ringBytes], *chain = *chain, at+1
	}
}

func (f *matchFinder) longest(at int) (from, length int) {
	const tries = 32
	most := min(maxMatch, len(f.src)-at)
	if most < minMatch {
		return 0, 0
	}
	candidate := *f.chain(at) - 1
	for try := 0; try < tries && length < most && candidate >= max(at-ringBytes+maxMatch, 0); try++ {
		n := 0
		for n < most && f.src[candidate+n] == f.src[at+n] {
			n++
		}
		if n > length {
			from, length = candidate, n
		}
		candidate = f.earlier[candidate%ringBytes] - 1
	}
	return from, length
}
