package emoji_test

import (
	"fmt"

	"github.com/retake-engine/retake/emoji"
)

func ExampleSprite() {
	for _, face := range []string{"👩🏽‍🚀", "frog"} {
		if sprite, err := emoji.Sprite(face, 24); err != nil {
			fmt.Println(err)
		} else {
			fmt.Println(sprite.Size())
		}
	}
	// Output:
	// (24,24)
	// "frog" is not an emoji that the font has; give exactly one, from Unicode 15.0 or earlier
}
