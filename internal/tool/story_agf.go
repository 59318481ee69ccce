package tool

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/png"
	"io"
	"path/filepath"
	"strings"

	"golang.org/x/image/bmp"

	"github.com/retake-engine/retake/internal/format/agf"
	"github.com/retake-engine/retake/internal/kit/story/library"
	"github.com/retake-engine/retake/internal/verb/command"
)

func defineAGF(flags *flag.FlagSet) command.Action {
	files := newStoryFiles(flags, "write to `FILE`, which ends in .agf, .png or .bmp")
	var o agf.Options
	command.IntFlag(flags, &o.Bits, "bits", 4, 32, "store an AGF at `N` bits a pixel: 4, 8, 24 or 32 (default: the fewest that hold its colours)")
	flags.BoolVar(&o.Raw, "raw", false, "store an AGF without compression")
	return func(_ context.Context, c *command.Call) error {
		in, err := files.input(c)
		if err != nil {
			return err
		}
		ext := strings.ToLower(filepath.Ext(files.output))
		encode := map[string]func(io.Writer, image.Image) error{".png": png.Encode, ".bmp": bmp.Encode}[ext]
		switch {
		case encode == nil && ext != ".agf":
			return errors.New("agf needs -o and a file that ends in .agf, .png or .bmp")
		case encode != nil && o != agf.Options{}:
			return errors.New("--bits and --raw are for writing an .agf file")
		}
		img, err := library.ReadPicture(in)
		if err != nil {
			return err
		}
		if ext == ".bmp" && !img.Opaque() {
			c.Note("most programs, this one too, ignore the alpha in such a BMP; write a PNG to keep it")
		}
		var data []byte
		if encode == nil {
			data, err = agf.Encode(img, o)
		} else {
			var out bytes.Buffer
			err = encode(&out, img)
			data = out.Bytes()
		}
		if err != nil {
			return fmt.Errorf("%s: %w", in.Name, err)
		}
		return files.write(c, data)
	}
}
