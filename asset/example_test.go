package asset_test

import (
	"fmt"
	"testing/fstest"

	"github.com/retake-engine/retake/asset"
)

func ExampleTOML() {
	files := fstest.MapFS{"level.toml": {Data: []byte("name = 'Cave'\ngravty = 9.8\n")}} // in a game, Setup.Files
	var level struct {
		Name    string  `toml:"name"`
		Gravity float64 `toml:"gravity"`
	}
	_, err := asset.TOML(files, "level.toml", &level)
	fmt.Println(err)
	// Output: level.toml:2: unknown key "gravty"; did you mean "gravity"? (choose from: name, gravity)
}
