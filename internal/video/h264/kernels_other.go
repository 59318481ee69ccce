//go:build !amd64 || purego

package h264

type kernels struct{ portable }

func newKernels() *kernels { return &kernels{} }

func (*kernels) prefetch(_, _ *plane, _, _ int) {}
