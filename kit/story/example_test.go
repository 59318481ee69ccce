package story_test

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/retake-engine/retake/capture"
	"github.com/retake-engine/retake/kit/story"
)

// A profile adds one opcode that does something, and one that is only skipped.
// A program would hand the Spec to cli.Main.
func Example() {
	scene := `
		roll (local-int 0) 6
		fade 500
		show-text 0 "You rolled "
		show-text 0 (local-int 0)
		wait-for-input 0`
	game := story.Spec(story.Profile{
		Files: fstest.MapFS{"dice.asm": {Data: []byte(scene)}},
		Scene: "dice.asm",
		Opcodes: []story.Opcode{
			{Code: 0x800, Name: "roll", Operands: 2, Run: func(c *story.Call) error {
				c.SetInt(0, 1+int32(c.Run().Rand().Range(0, float64(c.Int(1)))))
				return nil
			}},
			{Code: 0x801, Name: "fade", Operands: 1},
		},
	})

	source, err := capture.Open(game, capture.Config{})
	if err != nil {
		log.Fatal(err)
	}
	err = capture.Simulate(context.Background(), source, capture.SimOptions{}, func(run capture.Outcome) error {
		fmt.Println(string(run.Result))
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output: {"steps":5,"pages":1,"stubs":{"fade":1},"unresolved":[]}
}
