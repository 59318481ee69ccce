// Package simd says whether this CPU runs the generated kernels. Without them, their plain twins give the same results.
//
// It imports nothing of Retake's.
package simd

import (
	"runtime"

	"golang.org/x/sys/cpu"
)

// Available reports whether there is NEON, or AVX2 with the bit instructions that came with it.
func Available() bool { return built && (runtime.GOARCH == "arm64" || hasAVX2) }

var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2
