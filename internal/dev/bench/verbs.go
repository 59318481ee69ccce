package main

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/jpeg"
	"os"
	"strings"
)

// verbs times each other thing that a user asks for, on a small job and on a large one.
func (b *bench) verbs() {
	b.writePhotoMatch("small", 640, 480)
	b.writePhotoMatch("large", 8160, 6120)
	const cup = "--match examples/matches/cup.toml"
	table("Command", "Small", "Large", "Times", "Memory")
	for _, c := range []struct{ command, small, large string }{
		{"render --to 5 -o $a.mp4", "--arena box", cup},
		{"render -o $a.mp4", "--match $small.toml", "--match $large.toml"},
		{"sim --quiet", "--runs 10", "--runs 1000"},
		{"sim --quiet", "--match $small.toml", "--match $large.toml"},
		{"find --quiet --runs 20", "--arena box", "--cast countries"},
		{"verify", "--arena box", "--cast countries"},
		{"shots -o $batch", "--arena box", "--cast countries --smooth"},
		{"batch --count 3 -o $batch", "--match $small.toml", "--match $large.toml"},
		{"balance -o $batch/report.html", "--battles 1", "--battles 4"},
		{"invent -o $batch/new.toml", "--count 1", "--count 4"},
	} {
		run := func(flags string) cost {
			b.err = cmp.Or(b.err, os.RemoveAll(b.path("batch")), os.Mkdir(b.path("batch"), 0o777))
			args := strings.Fields(fmt.Sprint(c.command, " ", flags, " --seed ", b.seed))
			for i := range args {
				args[i] = strings.Replace(args[i], "$", b.dir+"/", 1)
			}
			return b.once(b.path("ebb"), args...)
		}
		small, large := run(c.small), run(c.large)
		command, _, _ := strings.Cut(c.command, " -o")
		fmt.Print(strings.ReplaceAll(fmt.Sprintf("| `%s` | `%s` | `%s` | %.2f s, %.2f s | %.0f MB, %.0f MB |\n",
			command, c.small, c.large, small.wall, large.wall, small.memory, large.memory), "$", ""))
	}
}

// writePhotoMatch writes a match whose first fighter has a JPEG of some size for a face.
func (b *bench) writePhotoMatch(name string, width, height int) {
	photo := image.NewYCbCr(image.Rect(0, 0, width, height), image.YCbCrSubsampleRatio420)
	for _, plane := range [][]byte{photo.Y, photo.Cb, photo.Cr} {
		for i := range plane {
			plane[i] = uint8(i%width/40 + i/width/30 + i*i>>9&15) // slopes, with a camera's grain
		}
	}
	var file bytes.Buffer
	match := fmt.Sprintf("[[fighter]]\nname = 'Photo'\nface = '%s.jpg'\nweapon = 'saw'\n\n[[fighter]]\nweapon = 'bow'\n", name)
	b.err = cmp.Or(b.err, jpeg.Encode(&file, photo, nil),
		os.WriteFile(b.path(name+".jpg"), file.Bytes(), 0o666), os.WriteFile(b.path(name+".toml"), []byte(match), 0o666))
}
