package h264

// Quality trades time and bytes for a truer picture.
type Quality int

// The zero Quality is Good.
const (
	Good Quality = iota
	Draft
	Best
)

// An effort is how finely a quality quantizes, and how hard it tries.
type effort struct {
	// A key frame is finer, as most of it stays on the screen.
	keyQP, qp int

	// For the general coder. Distances are sums of absolute differences, as the bits that they are worth.
	skipDistance       int // below this, see whether a skip will do
	surelySkipBits     int // and take it if it costs less than this
	nearDistance       int // above this, search by small steps
	farDistance        int // above this, search by large ones
	fractionDistance   int // above this, search between samples
	fractionSteps      int
	surelyInterBits    int // above this, try intra
	intraDistanceRatio int // unless its prediction is this many times further off
	intra4Bits         int // above this, try Intra_4x4
	intra4Eighths      int // if Intra_16x16 cost less than so many eighths of inter

	// For the flat coder, by the cost of the best inter luma so far.
	nearSearchBits  int // above this, search for a closer match
	exactSearchBits int // above this, search further for an exact one
	flatInterBits   int // above this, try intra
	flatIntraBits   int
	keySearch       bool
	chromaSearch    bool
}

func newEffort(q Quality, flat bool) *effort {
	e := &effort{
		keyQP: 18, qp: 23,
		skipDistance: 150, surelySkipBits: 30, nearDistance: 20, farDistance: 400,
		fractionDistance: 80, fractionSteps: 1, surelyInterBits: 40, intraDistanceRatio: 3,
		intra4Bits: 60, intra4Eighths: 14,
		nearSearchBits: 20, exactSearchBits: 60, flatInterBits: 40, flatIntraBits: 10,
		keySearch: true, chromaSearch: false,
	}
	switch q {
	case Draft:
		e.keyQP, e.qp = e.keyQP+6, e.qp+6
	case Best:
		e.keyQP, e.qp = 13, 16
	case Good:
	}
	return e
}
