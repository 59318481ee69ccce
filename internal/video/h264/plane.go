package h264

// A plane is rows of bytes. A stride of zero repeats one row.
type plane struct {
	pix    []byte
	stride int
}

func newPlane(stride, rows int) plane { return plane{make([]byte, stride*rows), stride} }

// at returns the bytes from byte x of row y onward.
func (p plane) at(x, y int) []byte { return p.pix[y*p.stride+x:] }

// row returns the first bytes of row y.
func (p plane) row(y, width int) []byte {
	at := y * p.stride
	return p.pix[at : at+width : at+width]
}

// from returns the plane whose corner is byte x of row y.
func (p plane) from(x, y int) plane { return plane{p.at(x, y), p.stride} }

// A macroblock's chroma has Cb and Cr in turns, so its rows are as many bytes as its luma's.
const (
	mbSize     = 16
	chromaRows = 8
)

// A lumaBlock is the luma of one macroblock, and a chromaBlock its chroma.
type (
	lumaBlock   [mbSize * mbSize]byte
	chromaBlock [chromaRows * mbSize]byte
)

func (b *lumaBlock) plane() plane   { return plane{b[:], mbSize} }
func (b *chromaBlock) plane() plane { return plane{b[:], mbSize} }

// isPlain reports whether each row is of one shade.
func (b *lumaBlock) isPlain() bool {
	for i := 0; i < len(b); i += mbSize {
		if want := uint64(b[i]) * eachByte; load64(b[i:]) != want || load64(b[i+8:]) != want {
			return false
		}
	}
	return true
}

// A span is the macroblocks of a row from one up to another.
type span struct{ from, to int }

func bit(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}

func abs(v int32) int32 { return v ^ v>>31 - v>>31 }

func clampByte(v int32) uint8 { return uint8(min(max(v, 0), 255)) }

func ceilDiv(a, b int) int { return (a + b - 1) / b }
