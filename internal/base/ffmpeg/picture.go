package ffmpeg

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/retake-engine/retake/internal/base/heif"
)

const unspecifiedMatrix = 2

// usualMatrices are those that ffmpeg converts to RGB. For the rest, some versions give wrong colours and no error.
var usualMatrices = []int{1, 4, 5, 6, 7, 9}

// Picture turns a JPEG or BMP file into a PNG file, without turning it upright.
func Picture(data []byte, maxPixels int) (png []byte, err error) {
	return picture(data, maxPixels, "format=rgba", "-format_whitelist", "jpeg_pipe,bmp_pipe")
}

// Tiles decodes a plane's tiles, and lays them out in one PNG file. Of an alpha plane it makes a grey picture.
func Tiles(p heif.Plane, alpha bool, maxPixels int) (png []byte, err error) {
	format, filters := "hevc", ""
	if p.AV1 {
		format = "obu"
	}
	switch {
	case alpha:
		filters = "extractplanes=y,setparams=range=full,"
	case p.Matrix == 0, p.Matrix == unspecifiedMatrix: // the stream says
	case !slices.Contains(usualMatrices, p.Matrix):
		return nil, heif.ErrRare
	case p.FullRange:
		filters = fmt.Sprintf("setparams=colorspace=%d:range=full,", p.Matrix)
	default:
		filters = fmt.Sprintf("setparams=colorspace=%d:range=limited,", p.Matrix)
	}
	filters += fmt.Sprintf("format=rgba,tile=%dx%d", p.Grid.X, p.Grid.Y)
	// Without -xerror, a tile that does not decode would be left black.
	return picture(p.Stream, maxPixels/(p.Grid.X*p.Grid.Y), filters, "-xerror", "-f", format)
}

func picture(data []byte, maxPixels int, filters string, inputOptions ...string) (png []byte, err error) {
	return convert(data, func(ctx context.Context, c conversion) error {
		p := c.process(ctx, append(inputOptions, "-max_pixels", strconv.Itoa(maxPixels), "-noautorotate", "-i", input,
			"-vf", filters, "-frames:v", "1", "-c:v", "png", "-compression_level", "1", "-f", "image2pipe", output)...)
		if p.Run() != nil {
			return errors.New("this ffmpeg cannot read it")
		}
		return nil
	})
}
