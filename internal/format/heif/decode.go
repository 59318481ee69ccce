package heif

import (
	"fmt"
	"slices"

	"github.com/retake-engine/retake/internal/base/ffmpeg"
)

const unspecifiedMatrix = 2

// usualMatrices are those that ffmpeg converts to RGB. For the rest, some versions give wrong colours and no error.
var usualMatrices = []int{1, 4, 5, 6, 7, 9}

// Decode has ffmpeg decode the plane's tiles, and lays them out in one PNG file. Of an alpha plane it makes a grey picture.
func (p Plane) Decode(alpha bool, maxPixels int) (png []byte, err error) {
	format, filters := "hevc", ""
	if p.AV1 {
		format = "obu"
	}
	switch {
	case alpha:
		filters = "extractplanes=y,setparams=range=full,"
	case p.Matrix == 0, p.Matrix == unspecifiedMatrix: // the stream says
	case !slices.Contains(usualMatrices, p.Matrix):
		return nil, ErrRare
	case p.FullRange:
		filters = fmt.Sprintf("setparams=colorspace=%d:range=full,", p.Matrix)
	default:
		filters = fmt.Sprintf("setparams=colorspace=%d:range=limited,", p.Matrix)
	}
	filters += fmt.Sprintf("format=rgba,tile=%dx%d", p.Grid.X, p.Grid.Y)
	// Without -xerror, a tile that does not decode would be left black.
	return ffmpeg.Frame(p.Stream, maxPixels/(p.Grid.X*p.Grid.Y), filters, "-xerror", "-f", format)
}
