package arena

import (
	"embed"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/fmath"
)

//go:embed arenas.toml
var files embed.FS

var all = func() (defs []*Def) {
	var file struct {
		Arenas []struct {
			Name       string     `toml:"name"`
			About      string     `toml:"about"`
			Shape      string     `toml:"shape"`
			Half       []float64  `toml:"half"`
			Spin       float64    `toml:"spin"`
			Closing    float64    `toml:"closing"`
			Weightless bool       `toml:"weightless"`
			Obstacles  []Obstacle `toml:"obstacle"`
		} `toml:"arena"`
	}
	_, err := asset.TOML(files, "arenas.toml", &file)
	for _, a := range file.Arenas {
		d := &Def{
			Name: a.Name, About: a.About, Shape: map[string]Shape{"round": Round, "hexagon": SixSided}[a.Shape],
			Half: fmath.V(a.Half[0], a.Half[1]), Spin: a.Spin, Closing: a.Closing, Weightless: a.Weightless,
		}
		for i := 0; i < len(a.Obstacles) && err == nil; i++ {
			d, _, err = d.With(a.Obstacles[i])
		}
		defs = append(defs, d)
	}
	if err != nil {
		panic(err) // the file is built in
	}
	return defs
}()

// All returns the arenas, in order.
func All() []*Def { return all }

// Box returns the usual arena.
func Box() *Def { return all[0] }

// Names returns the arenas' names, in order.
func Names() (names []string) {
	for _, d := range all {
		names = append(names, d.Name)
	}
	return names
}

// Find returns the arena with a name, in any letter case.
func Find(name string) (*Def, error) {
	for _, d := range all {
		if asset.Fold(d.Name) == asset.Fold(name) {
			return d, nil
		}
	}
	return nil, asset.Unknown("arena", name, Names())
}
