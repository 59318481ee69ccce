package h264

import (
	"math/bits"
	"strings"
	"sync"
)

const (
	// levelRange holds every level as a two's complement index. The largest is 1,020,
	// in a luma DC block, and the longest code that Baseline allows reaches 2,063.
	levelWidth   = 11
	levelRange   = 1 << levelWidth
	loneDCLevels = 512

	chromaDCTokens = 4 // its index in codeTables.tokens

	// absentCount stands for the count of a block outside the picture. It is above
	// any true sum, and one true count can still be read from a sum with it.
	absentCount = 64
)

// The levels of a block are written by a state machine, one table look-up each.
// States 0 to 6 are the standard's suffixLength (9.2.2).
const (
	maxSuffix = 6

	// The first level after fewer than three trailing ones cannot be ±1, and is coded
	// one smaller. In a dense block, of more than 10 levels, it has a suffix bit.
	firstSparse = 7
	firstDense  = 10

	// Trailing ones are bare signs. With n of them to go, the state is n above the
	// one that follows them, or above threeOnes if the block has all three.
	threeOnes   = 12
	levelStates = 16
)

// A levelStep is a level's code in some state, and the state that follows.
type levelStep struct {
	value        uint16
	length, next uint8
}

// A blockKind describes one kind of residual block. Such a block comes with masks
// that have a bit for each level. CAVLC lists levels backward, so bit 0 is the last.
type blockKind struct {
	size  int
	index [16]uint8    // where the level is kept, by bit
	zeros [17][16]code // total_zeros, by the count of levels and the lowest bit
}

// A tokenTable holds coeff_token at 4*levels + trailing ones.
type tokenTable [4 * 17]code

// codeTables holds the codes in the forms that are quick to write.
type codeTables struct {
	tokens                [5]tokenTable
	tokensFor             [256]uint8 // which of them, by the sum of the neighbours' counts
	firstState            [len(tokenTable{})]uint8
	steps                 [levelStates][levelRange]levelStep
	loneDC                [loneDCLevels]code // a whole luma block that has only this DC level
	levelCosts, loneCosts [levelRange]uint8  // estimate, for every level
	interPatterns         [len(interPatternOrder)]code

	lumaDC, chromaDC, chromaAC blockKind

	// runs holds every run_before of a block, by its mask moved up to fill 16 bits:
	// the codes, above their length in runLengthBits.
	runs [1 << 16]uint32
}

const runLengthBits = 5

var sharedCodeTables = sync.OnceValue(func() *codeTables {
	t := new(codeTables)
	t.fillTokens()
	t.fillRuns()
	t.lumaDC.fill(16, totalZeros, func(bit int) int { return lumaIndex(zigzag[15-bit]) })
	t.chromaAC.fill(15, totalZeros, func(bit int) int { return chromaIndex(0, 0, zigzag[15-bit]) })
	t.chromaDC.fill(4, totalZerosOfChromaDC, func(bit int) int { return chromaIndex(0, 3-bit, 0) })
	for state := range levelStates {
		for level := 1 - levelRange/2; level < levelRange/2; level++ {
			c, next := stepLevel(state, level)
			t.steps[state][uint(level)%levelRange] = levelStep{uint16(c >> 8), uint8(c), uint8(next)}
		}
	}
	for level := 1 - loneDCLevels/2; level < loneDCLevels/2; level++ {
		t.loneDC[uint(level)%loneDCLevels] = t.loneDCBlock(level)
	}
	for level := int32(1 - levelRange/2); level < levelRange/2; level++ {
		t.levelCosts[uint32(level)%levelRange] = uint8(estimate(&levelBits, level))
		t.loneCosts[uint32(level)%levelRange] = uint8(estimate(&loneBits, level))
	}
	for number, pattern := range interPatternOrder {
		t.interPatterns[pattern] = unsignedCode(number)
	}
	return t
})

func parseCodes(table string) (rows [][]code) {
	for line := range strings.Lines(strings.TrimSpace(table)) {
		var row []code
		for word := range strings.FieldsSeq(line) {
			var c code
			for _, digit := range word {
				c = c.then(newCode(int(digit-'0'), 1))
			}
			row = append(row, c)
		}
		rows = append(rows, row)
	}
	return rows
}

func (k *blockKind) fill(size int, zeros string, index func(bit int) int) {
	k.size = size
	for bit := range size {
		k.index[bit] = uint8(index(bit))
	}
	for i, row := range parseCodes(zeros)[:size-1] {
		for total, bit := i+1, 0; bit+total <= size; bit++ {
			k.zeros[total][bit] = row[size-total-bit]
		}
	}
}

// fillRuns builds each entry on that of the same block less its last level.
func (t *codeTables) fillRuns() {
	table := parseCodes(runsBefore)
	for mask := range uint(len(t.runs)) {
		rest, last := mask&(mask-1), bits.TrailingZeros(mask)
		if zeros := 16 - last - bits.OnesCount(mask); rest != 0 && zeros > 0 {
			c := table[min(zeros, len(table))-1][bits.TrailingZeros(rest)-last-1].then(t.runCodes(uint32(rest)))
			t.runs[mask] = uint32(c>>8)<<runLengthBits | uint32(c.length())
		}
	}
}

func (t *codeTables) runCodes(mask uint32) code {
	runs := t.runs[uint16(mask)]
	return newCode(int(runs>>runLengthBits), int(runs%(1<<runLengthBits)))
}

func (t *codeTables) fillTokens() {
	const fixedTokens = 3 // from nC = 8 on, all are six bits
	for i, table := range [...]string{tokensBelow2, tokensBelow4, tokensBelow8, chromaDCTokens: tokensOfChromaDC} {
		for total, row := range parseCodes(table) {
			copy(t.tokens[i][4*total:], row)
		}
	}
	t.tokens[fixedTokens][0] = newCode(3, 6)
	for i := 4; i < len(tokenTable{}); i++ {
		t.tokens[fixedTokens][i] = newCode(i-4, 6)
		switch total, ones := i/4, uint8(i%4); {
		case ones == 3:
			t.firstState[i] = threeOnes + ones
		case total > 10:
			t.firstState[i] = firstDense + ones
		default:
			t.firstState[i] = firstSparse + ones
		}
	}
	for sum := range t.tokensFor {
		nC := sum % absentCount
		if sum < absentCount {
			nC = (sum + 1) / 2
		}
		t.tokensFor[sum] = [...]uint8{0, 0, 1, 1, 2, 2, 2, 2, fixedTokens}[min(nC, 8)]
	}
}

// stepLevel returns the code of a level in a state, and the state that follows.
func stepLevel(state, level int) (code, int) {
	size, sign := max(level, -level), level>>31&1
	suffix, number := state, max(0, 2*size-2)+sign
	switch {
	case state == firstSparse:
		suffix, number = 0, max(0, number-2)
	case state == firstDense:
		suffix, number = 1, max(0, number-2)
	case state == threeOnes+1:
		return newCode(sign, 1), 0
	case state > maxSuffix:
		return newCode(sign, 1), state - 1
	}
	next := max(suffix, 1)
	if size > 3<<(next-1) && next < maxSuffix {
		next++
	}
	return levelCode(number, suffix), next
}

// levelCode is a unary prefix and a suffix, which widens after the longest prefixes (9.2.2.1).
func levelCode(number, suffix int) code {
	join := func(prefix, rest, restBits int) code { return newCode(1<<restBits|rest, prefix+1+restBits) }
	switch {
	case suffix == 0 && number >= 30:
		return join(15, number-30, 12)
	case suffix == 0 && number >= 14:
		return join(14, number-14, 4)
	case number>>suffix >= 15:
		return join(15, number-15<<suffix, 12)
	}
	return join(number>>suffix, number&(1<<suffix-1), suffix)
}

func (t *codeTables) loneDCBlock(level int) code {
	if level == 0 {
		return t.tokens[0][0]
	}
	token := 4
	if level*level == 1 {
		token++
	}
	c, _ := stepLevel(int(t.firstState[token]), level)
	return t.tokens[0][token].then(c).then(t.lumaDC.zeros[1][15])
}
