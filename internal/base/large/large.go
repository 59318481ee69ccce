// Package large allocates memory for full-size pictures.
//
// Each row of such a picture is on another page of the usual 4 kB, so work on a
// small square of it misses the CPU's cache of addresses at nearly every row.
// Where the system gives huge pages on request, these slices are on them.
package large

import "unsafe"

const hugePage = 2 << 20

// Make is make([]T, n), for numbers.
func Make[T ~uint8 | ~uint32](n int) []T {
	size := int(unsafe.Sizeof(T(0)))
	if !hasHugePages || n*size < hugePage/2 {
		return make([]T, n)
	}
	// What lies round the whole pages is never touched, so it takes no memory.
	pages := (n*size + hugePage - 1) / hugePage
	all := make([]T, (pages+1)*hugePage/size)
	all = all[-uintptr(unsafe.Pointer(&all[0]))%hugePage/uintptr(size):]
	askForHugePages(unsafe.Slice((*byte)(unsafe.Pointer(&all[0])), pages*hugePage))
	return all[:n:n]
}
