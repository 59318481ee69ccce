package ffmpeg

import (
	"context"
	"errors"
	"strconv"
)

// Picture turns a JPEG or BMP file into a PNG file, without turning it upright.
func Picture(data []byte, maxPixels int) (png []byte, err error) {
	return Frame(data, maxPixels, "format=rgba", "-format_whitelist", "jpeg_pipe,bmp_pipe")
}

// Frame decodes the first frame of an input, passes it through filters, and returns it as a PNG file.
func Frame(data []byte, maxPixels int, filters string, inputOptions ...string) (png []byte, err error) {
	return convert(data, func(ctx context.Context, c conversion) error {
		p := c.process(ctx, append(inputOptions, "-max_pixels", strconv.Itoa(maxPixels), "-noautorotate", "-i", input,
			"-vf", filters, "-frames:v", "1", "-c:v", "png", "-compression_level", "1", "-f", "image2pipe", output)...)
		if p.Run() != nil {
			return errors.New("this ffmpeg cannot read it")
		}
		return nil
	})
}
