// Generate paints the example's pictures and plays its music into a folder.
package main

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"log"
	"os"
	"path/filepath"

	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/format/agf"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: generate FOLDER")
	}
	save := func(name string) func([]byte, error) error {
		return func(data []byte, err error) error {
			if err != nil {
				return err
			}
			return os.WriteFile(filepath.Join(os.Args[1], name), data, 0o644)
		}
	}
	smiling := paint(keeperSize, smooth, func(c *gfx.Canvas) { keeper(c, true) })
	err := errors.Join(
		save("dusk.png")(encodePNG(paint(screenSize, smooth, dusk))),
		save("night.png")(encodePNG(paint(screenSize, smooth, night))),
		save("keeper.agf")(agf.Encode(paint(keeperSize, smooth, func(c *gfx.Canvas) { keeper(c, false) }), agf.Options{})),
		save("smile.png")(encodePNG(smiling.SubImage(faceArea))),
		save("boat.agf")(agf.Encode(paint(boatSize, 1, boat), agf.Options{})),
		save("lullaby.flac")(encodeFLAC(lullaby())),
		save("bell.flac")(encodeFLAC(bell())),
	)
	if err != nil {
		log.Fatal(err)
	}
}

func encodePNG(img image.Image) ([]byte, error) {
	var out bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&out, img)
	return out.Bytes(), err
}
