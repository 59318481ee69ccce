package tilemap_test

import (
	"fmt"
	"log"
	"os"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/physics"
	"github.com/retake-engine/retake/tilemap"
)

func cave() *tilemap.Map {
	level, err := tilemap.Load(os.DirFS("testdata"), "cave.tmx") // in a game, from the Setup's Files
	if err != nil {
		log.Fatal(err)
	}
	return level
}

// A hero falls, walks right until a wall stops it, and takes the coins that it passes.
func Example() {
	level := cave().Clone() // as this run will change it
	hero, ground := level.Object("hero").Bounds, level.Layer("ground")
	for hit := (tilemap.Hit{}); !hit.Right; {
		hero, hit = level.Move(hero, fmath.V(1, 2))
		cell := level.CellAt(hero.Center())
		if tile := ground.At(cell); tile != nil && tile.Class == "coin" {
			ground.Set(cell, nil)
			fmt.Println("a coin in", cell)
		}
	}
	fmt.Println("stopped at", hero.Min)
	// Output:
	// a coin in (3,2)
	// stopped at {70 34}
}

func ExampleMap_Objects() {
	for _, bat := range cave().Objects("bat") {
		fmt.Println(bat.Bounds.Center(), bat.Properties.Float("speed", 30))
	}
	// Output:
	// {60 8} 45
	// {40 12} 30
}

func ExampleMap_Draw() {
	level := cave()
	draw := func(c *gfx.Canvas, v retake.View) { // the game's Draw
		c.Clear(level.Background)
		level.Draw(c, float64(v.Tick)/retake.TickRate)
	}

	c := gfx.NewCanvas(96, 64)
	draw(c, retake.View{})
	fmt.Println("the coin is", c.End().At(56, 40))
	// Output: the coin is {250 200 40 255}
}

func ExampleMap_AddBody() {
	world := physics.NewWorld() // in a game, the Run's
	cave().AddBody(world, physics.ShapeDef{Tag: world.Tag("wall"), Friction: 0.5})

	hit, _ := world.RayCast(fmath.V(40, 8), fmath.V(40, 200))
	fmt.Println("the floor is at", hit.Point.Y)
	// Output: the floor is at 48
}
