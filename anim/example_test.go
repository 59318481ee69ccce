package anim_test

import (
	"fmt"
	"log"
	"os"

	"github.com/retake-engine/retake/anim"
)

func hero() *anim.Sheet {
	// In a game, read from the Setup's Files. The name could as well be hero.aseprite.
	sheet, err := anim.Load(os.DirFS("testdata"), "hero.json", "idle", "run", "swing")
	if err != nil {
		log.Fatal(err)
	}
	return sheet
}

// A hero swings its sword, and then goes back to running.
func Example() {
	player := hero().Play("swing")
	for range 6 { // in Update, where the step is r.Dt()
		if player.Done() {
			player.Play("run")
		}
		// Draw would call c.Sprite(player.Sprite(), position, gfx.SpriteOptions{}).
		fmt.Print(player.Tag(), player.Frame(), " ")
		player.Step(0.05)
	}
	// Output: swing2 swing3 swing3 run1 run1 run2
}

// Two cels of the run have user data, which tells the game when to play a footstep.
func ExamplePlayer_Step() {
	player := hero().Play("run")
	for tick := range 40 {
		for _, event := range player.Step(1.0 / 120) {
			fmt.Println(tick, event)
		}
	}
	// Output:
	// 0 left
	// 17 right
	// 29 left
}
