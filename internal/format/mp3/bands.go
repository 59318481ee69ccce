package mp3

// A layout is how a granule is cut into windows.
type layout int

const (
	long  layout = iota // one window
	short               // three
	mixed               // one in the bass, and three above it
)

const (
	shortWindows = 3
	longWindow   = shortWindows // in place of a short window's number
	maxBands     = 13 * shortWindows
)

// A band is a range of lines that share a scale factor. Short bands come in threes, one for each window.
type band struct{ from, to, window int }

// widths returns the lines in each long band and in each short one.
func widths(rate int) (long [22]int, short [13]int) {
	switch rate {
	case 48000:
		return [...]int{4, 4, 4, 4, 4, 4, 6, 6, 6, 8, 10, 12, 16, 18, 22, 28, 34, 40, 46, 54, 54, 192}, [...]int{4, 4, 4, 4, 6, 6, 10, 12, 14, 16, 20, 26, 66}
	case 44100:
		return [...]int{4, 4, 4, 4, 4, 4, 6, 6, 8, 8, 10, 12, 16, 20, 24, 28, 34, 42, 50, 54, 76, 158}, [...]int{4, 4, 4, 4, 6, 8, 10, 12, 14, 18, 22, 30, 56}
	case 32000:
		return [...]int{4, 4, 4, 4, 4, 4, 6, 6, 8, 10, 12, 16, 20, 24, 30, 38, 46, 56, 68, 84, 102, 26}, [...]int{4, 4, 4, 4, 6, 8, 12, 16, 20, 26, 34, 42, 12}
	case 24000:
		return [...]int{6, 6, 6, 6, 6, 6, 8, 10, 12, 14, 16, 18, 22, 26, 32, 38, 46, 54, 62, 70, 76, 36}, [...]int{4, 4, 4, 6, 8, 10, 12, 14, 18, 24, 32, 44, 12}
	case 22050:
		return [...]int{6, 6, 6, 6, 6, 6, 8, 10, 12, 14, 16, 20, 24, 28, 32, 38, 46, 52, 60, 68, 58, 54}, [...]int{4, 4, 4, 6, 6, 8, 10, 14, 18, 26, 32, 42, 18}
	case 8000:
		return [...]int{12, 12, 12, 12, 12, 12, 16, 20, 24, 28, 32, 40, 48, 56, 64, 76, 90, 2, 2, 2, 2, 2}, [...]int{8, 8, 8, 12, 16, 20, 24, 28, 36, 2, 2, 2, 26}
	}
	return [...]int{6, 6, 6, 6, 6, 6, 8, 10, 12, 14, 16, 20, 24, 28, 32, 38, 46, 52, 60, 68, 58, 54}, [...]int{4, 4, 4, 6, 8, 10, 12, 14, 18, 24, 30, 40, 18}
}

// newBands lists the bands of each layout, in the order in which they are coded.
func newBands(rate int) (bands [3][]band) {
	longWidths, shortWidths := widths(rate)
	// A mixed granule has long bands in place of the first three short ones.
	bass := shortWindows * (shortWidths[0] + shortWidths[1] + shortWidths[2])
	for layout, firstShort := range [...]int{long: granuleFrames, short: 0, mixed: bass} {
		at := 0
		for _, width := range longWidths {
			if at < firstShort {
				bands[layout] = append(bands[layout], band{at, at + width, longWindow})
			}
			at += width
		}
		at = 0
		for _, width := range shortWidths {
			for window := range shortWindows {
				if at >= firstShort {
					bands[layout] = append(bands[layout], band{at, at + width, window})
				}
				at += width
			}
		}
	}
	return bands
}
