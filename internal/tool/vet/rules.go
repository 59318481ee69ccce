package vet

import "strings"

// rule forbids some names of a standard package.
type rule struct {
	kind   string
	names  string // separated by spaces
	advice string // follows the name in a message
}

const (
	differs  = "gives different bits on different CPUs; "
	unseeded = "is outside the run's seed; draw from one of the run's streams, or from fmath.NewRand"
)

// rules returns those for an import path, and the name by which it is imported.
func rules(importPath string) (name string, list []rule) {
	switch importPath {
	case "math":
		return "math", []rule{
			{Math, "Sin", differs + "write fmath.Sin"},
			{Math, "Cos", differs + "write fmath.Cos"},
			{Math, "Sincos", differs + "write fmath.Dir, whose X is the cosine and Y the sine"},
			{Math, "Tan", differs + "write fmath.Sin(x)/fmath.Cos(x)"},
			{Math, "Atan2", differs + "write fmath.Atan2"},
			{Math, "Atan", differs + "write fmath.Atan2(x, 1)"},
			{Math, "Asin", differs + "write fmath.Atan2(x, math.Sqrt(1-fmath.Mul(x, x)))"},
			{Math, "Acos", differs + "write fmath.Atan2(math.Sqrt(1-fmath.Mul(x, x)), x)"},
			{Math, "Hypot", differs + "write fmath.V(x, y).Len()"},
			{Math, "Exp", differs + "write fmath.Exp"},
			{Math, "Log", differs + "write fmath.Log"},
			{Math, "Log2", differs + "write fmath.Log(x)/math.Ln2"},
			{Math, "Log10", differs + "write fmath.Log(x)/math.Ln10"},
			{Math, "Pow Exp2 Cbrt", differs + "write fmath.Pow"},
			{Math, "Expm1 Log1p Sinh Cosh Tanh Asinh Acosh Atanh", differs + "build it from fmath.Exp and fmath.Log"},
			{Math, "Erf Erfc Erfinv Erfcinv Gamma Lgamma J0 J1 Jn Y0 Y1 Yn", differs + "use a table, or a series with fmath.Mul"},
		}
	case "math/cmplx":
		return "cmplx", []rule{{
			Math, "Abs Phase Polar Rect Sqrt Pow Exp Log Log10 Sin Cos Tan Cot Asin Acos Atan Sinh Cosh Tanh Asinh Acosh Atanh",
			differs + "use fmath.Vec, with Len, Angle, Turn and fmath.Dir",
		}}
	case "time":
		return "time", []rule{{
			Clock, "Now Since Until After AfterFunc Tick NewTimer NewTicker",
			"reads the clock, which differs from run to run; count the run's ticks",
		}}
	case "math/rand", "math/rand/v2":
		return "rand", []rule{{
			Random, `New NewSource NewZipf NewPCG NewChaCha8 Rand Source Source64 Zipf PCG ChaCha8 Seed Read Perm Shuffle N
				Float32 Float64 ExpFloat64 NormFloat64 Int Intn IntN Int31 Int31n Int32 Int32N Int63 Int63n Int64 Int64N
				Uint UintN Uint32 Uint32N Uint64 Uint64N`,
			unseeded,
		}}
	}
	return "", nil
}

func (r rule) forbids(name string) bool {
	for forbidden := range strings.FieldsSeq(r.names) {
		if forbidden == name {
			return true
		}
	}
	return false
}
