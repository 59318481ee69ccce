package h264

// Quality trades time and bytes for a truer picture.
type Quality int

// The zero Quality is Good.
const (
	Good Quality = iota
	Draft
	Best
)

// qps is how finely a quality quantizes. A key frame is finer, as most of it stays on the screen.
type qps struct{ key, other int }

// MaxCoarser takes every quality to the coarsest that H.264 has.
const MaxCoarser = 56

// coarsen raises the QPs by some steps. For the same reason, key frames go at half the pace while the others can still rise.
func (q qps) coarsen(steps int) qps {
	shared := min(steps, coarsestQP-q.other)
	return qps{min(q.key+shared/2+steps-shared, coarsestQP), q.other + shared}
}

// A generalEffort is how hard the general coder tries. Its distances are sums of absolute
// differences, given as the bits that they are worth.
type generalEffort struct {
	qps
	searchDistance   int  // above this, a skip's vector is not taken without a search
	nearDistance     int  // above this, search by small steps, and in the key frame
	farDistance      int  // above this, search by large steps
	fractionDistance int  // above this, search between samples
	fractionSteps    int  // of each size
	thorough         bool // search even where that has not been paying

	intraBits     int // above this cost, try intra
	intraEighths  int // unless its distance is more than so many eighths of inter's
	intra4Bits    int // above this cost, try Intra_4x4
	intra4Eighths int // unless Intra_16x16 costs more than so many eighths of inter
}

var generalEfforts = [...]generalEffort{
	Draft: {
		qps: qps{23, 28}, searchDistance: 60, nearDistance: 100, farDistance: 600,
		intraBits: 60, intraEighths: 12, intra4Bits: 150, intra4Eighths: 4,
	},
	Good: {
		qps: qps{14, 24}, searchDistance: 45, nearDistance: 110, farDistance: 900, fractionDistance: 150, fractionSteps: 1,
		intraBits: 50, intraEighths: 15, intra4Bits: 100, intra4Eighths: 8,
	},
	Best: {
		qps: qps{13, 17}, searchDistance: 8, nearDistance: 20, farDistance: 200, fractionDistance: 50, fractionSteps: 3, thorough: true,
		intraBits: 20, intraEighths: 32, intra4Bits: 50, intra4Eighths: 12,
	},
}

// A flatEffort is how hard the flat coder tries. Its distances are those of probePixels.
type flatEffort struct {
	qps
	lumaSearchDistance  int // above this, search for the closest luma
	steps               int // and then move by one game pixel, up to so many times
	exactSearchDistance int // above this, search further for an exact match
	intraBits           int // above this cost of luma, try intra
}

var flatEfforts = [...]flatEffort{
	Draft: {qps: qps{24, 31}, lumaSearchDistance: 400, exactSearchDistance: 900, intraBits: 40},
	Good:  {qps: qps{17, 26}, lumaSearchDistance: 250, exactSearchDistance: 600, intraBits: 25},
	Best:  {qps: qps{13, 16}, steps: 3, exactSearchDistance: 300, intraBits: 15}, // at 16, a lone level is exactly its pixel's change
}
