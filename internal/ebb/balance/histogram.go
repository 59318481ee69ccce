package balance

// Histogram counts how often each whole number occurred.
type Histogram []int

func (h *Histogram) add(value, times int) {
	for len(*h) <= value {
		*h = append(*h, 0)
	}
	(*h)[value] += times
}

func (h *Histogram) merge(other Histogram) {
	for value, times := range other {
		h.add(value, times)
	}
}

func (h Histogram) total() (n int) {
	for _, times := range h {
		n += times
	}
	return n
}

// locate returns the entry that holds a rank, counted from 0, and how far into the entry that is, from 0 to 1.
func (h Histogram) locate(rank float64) (value int, into float64) {
	for value, times := range h {
		if rank < float64(times) {
			return value, rank / float64(times)
		}
		rank -= float64(times)
	}
	return 0, 0
}

// Median returns the middle of whole numbers, or the mean of the middle two.
func (h Histogram) Median() float64 {
	low, _ := h.locate(float64((h.total() - 1) / 2))
	high, _ := h.locate(float64(h.total() / 2))
	return float64(low+high) / 2
}

// FineMedian returns the middle of values that were rounded down to be counted. It takes them to be spread evenly in each entry.
func (h Histogram) FineMedian() float64 {
	value, into := h.locate(float64(h.total()) / 2)
	return float64(value) + into
}
