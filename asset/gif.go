package asset

import "encoding/binary"

// prepareGIF enlarges, in place, a screen that is too small for the first frame, as browsers do.
func prepareGIF(data []byte) prepared {
	const screenAt, flagsAt, headerBytes, hasPalette, extension, frame = 6, 10, 13, 0x80, '!', ','
	at, le := headerBytes, binary.LittleEndian
	if len(data) > at && data[flagsAt]&hasPalette != 0 {
		at += 6 << (data[flagsAt] & 7)
	}
	for at < len(data) && data[at] == extension {
		for at += 2; at < len(data) && data[at] != 0; {
			at += 1 + int(data[at])
		}
		at++
	}
	if at+9 <= len(data) && data[at] == frame {
		for _, axis := range [...]int{0, 2} {
			screen, far := data[screenAt+axis:], le.Uint16(data[at+1+axis:])+le.Uint16(data[at+5+axis:])
			le.PutUint16(screen, max(le.Uint16(screen), far))
		}
	}
	return prepared{data: data}
}
