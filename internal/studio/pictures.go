//go:build !release

package studio

import (
	"image"
	"image/png"
	"net/http"
	"strconv"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/emoji"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/picture"
)

// forThisRun lets the browser keep what never changes. Each run has another address.
const forThisRun = "private, max-age=86400"

// Sides of pictures, in pixels.
const emojiSide, faceSide, photoSide = 96, 132, 900

func servePNG(w http.ResponseWriter, img image.Image) {
	w.Header().Set("Content-Type", "image/png")
	_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, img) // it fails only if the page has gone
}

// serveEmoji draws with the video's own font, since a system's may differ or lack flags.
func serveEmoji(w http.ResponseWriter, text string) {
	sprite, err := emoji.Sprite(text, emojiSide)
	if err != nil {
		sprite = emoji.Must("❓", emojiSide) // the field says what is wrong
	}
	w.Header().Set("Cache-Control", forThisRun)
	servePNG(w, sprite.Image())
}

// servePicture draws a file as the game reads it, which a browser may not: the whole of it, or framed as a face.
func (s *studio) servePicture(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	number := func(key string, least, most float64) float64 {
		if x, err := strconv.ParseFloat(query.Get(key), 64); err == nil && x >= least && x <= most {
			return x
		}
		return 0
	}
	name, _, err := s.folder.find(asset.Resolve(query.Get("from"), strings.TrimSpace(query.Get("path"))))
	var sprite *gfx.Sprite
	if err == nil && query.Has("whole") {
		sprite, err = picture.Whole(s.folder.root.FS(), name, photoSide)
	} else if err == nil {
		var face picture.Picture
		frame := picture.Frame{Zoom: number("zoom", 1, 10), Offset: fmath.V(number("x", -0.5, 0.5), number("y", -0.5, 0.5))}
		if face, err = (picture.Loader{}).Load(s.folder.root.FS(), "", "./"+name, frame); err == nil {
			sprite = face.Sprite(faceSide)
		}
	}
	if err != nil {
		sprite = emoji.Must("❓", emojiSide) // the field says what is wrong
	}
	servePNG(w, sprite.Image())
}
