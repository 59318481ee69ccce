package asset

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/retake-engine/retake/internal/base/signature"
)

// otherPictures are what people take for a picture, and Image does not read. They are known so that an error can name them.
var otherPictures = []struct{ name, signature string }{
	{"a Photoshop document", "8BPS"},
	{"a GIMP document", "gimp xcf"},
	{"an Aseprite document", "????\xe0\xa5"},
	{"a PDF document", "%PDF"},
	{"a JPEG XL picture", "\xff\x0a"},
	{"a JPEG XL picture", "\x00\x00\x00\x0cJXL "},
	{"a JPEG 2000 picture", "\x00\x00\x00\x0cjP  "},
	{"a Windows icon", "\x00\x00\x01\x00"},
	{cameraRaw, "????ftypcrx "},
	{cameraRaw, "FUJIFILM"},
	{"a video", "????ftyp"},
	{"a video", "\x1a\x45\xdf\xa3"},
}

const cameraRaw = "a camera's raw file"

func errOtherPicture(name string) error {
	return fmt.Errorf("this is %s, which cannot be read as a picture; export it as PNG or JPEG", name)
}

// errNoPicture says what a file is that is in none of the formats.
func errNoPicture(data []byte) error {
	for _, other := range otherPictures {
		if signature.Starts(data, other.signature) {
			return errOtherPicture(other.name)
		}
	}
	switch start := bytes.ToLower(data[:min(len(data), 1024)]); {
	case bytes.Contains(start, []byte("<html")), bytes.Contains(start, []byte("<!doctype html")):
		return errors.New("this is a web page, not a picture; open it in a browser, and save the picture itself")
	case bytes.Contains(start, []byte("<svg")):
		return errOtherPicture("an SVG drawing")
	}
	return errors.New("this is not a PNG, JPEG, WebP, GIF, BMP or TIFF picture; save it as one of those")
}
