// Paint makes the school's pictures, map and sounds, in the forms that Aseprite,
// Tiled and the GEDS editors save. Run it with go generate.
package main

import (
	"log"

	"github.com/retake-engine/retake/examples/internal/painting"
)

func main() { painting.Save("level", paintAll()) }

// files holds what is made, by name.
type files map[string][]byte

func paintAll() files {
	out := files{}
	out.apple()
	out.sprites()
	out.desk()
	out.sounds()
	return out
}

// The colours that several things share.
const (
	line  = 0x38203c
	white = 0xfffcf0
	gold  = 0xffd040
	amber = 0xe09020
)

func must(data []byte, err error) []byte {
	if err != nil {
		log.Fatal(err)
	}
	return data
}
