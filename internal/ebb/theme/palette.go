package theme

import (
	"encoding/hex"
	"fmt"
	"image"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/gfx"
)

// The game's palette.
var (
	Yellow   = gfx.Color{R: 253, G: 205, B: 86, A: 255}
	Star     = gfx.Color{R: 255, G: 172, B: 51, A: 255}
	Orange   = gfx.Color{R: 244, G: 146, B: 0, A: 255}
	Blue     = gfx.Color{R: 83, G: 175, B: 239, A: 255}
	Green    = gfx.Color{R: 122, G: 179, B: 87, A: 255}
	Red      = gfx.Color{R: 223, G: 37, B: 64, A: 255}
	Purple   = gfx.Color{R: 172, G: 144, B: 216, A: 255}
	Brown    = gfx.Color{R: 193, G: 105, B: 79, A: 255}
	Pink     = gfx.Color{R: 244, G: 143, B: 177, A: 255}
	OffWhite = gfx.Color{R: 231, G: 232, B: 233, A: 255}
	White    = gfx.Color{R: 255, G: 255, B: 255, A: 255}
	Steel    = gfx.Color{R: 154, G: 170, B: 185, A: 255}
	Slate    = gfx.Color{R: 72, G: 80, B: 104, A: 255}
	Ink      = gfx.Color{R: 34, G: 37, B: 56, A: 255}
	Fire     = gfx.Color{R: 255, G: 96, B: 48, A: 255}
	Ice      = gfx.Color{R: 150, G: 226, B: 255, A: 255}
	Venom    = gfx.Color{R: 132, G: 230, B: 60, A: 255}
	Black    = gfx.Color{A: 255}
)

// TeamColors returns the colours that teams get, in order.
func TeamColors() []gfx.Color {
	return []gfx.Color{Blue, Yellow, Red, Green, Purple, Orange, Pink, Brown, OffWhite, Slate}
}

// ColorNames returns the names of the first TeamColors.
func ColorNames() []string {
	return []string{"blue", "yellow", "red", "green", "purple", "orange", "pink", "brown", "white", "black"}
}

// ParseColor reads the name of a team colour, or one such as "#ff8000".
func ParseColor(text string) (gfx.Color, error) {
	names := ColorNames()
	text = asset.Fold(text)
	for i, name := range names {
		if name == text {
			return TeamColors()[i], nil
		}
	}
	digits, marked := strings.CutPrefix(text, "#")
	if marked && len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	if b, err := hex.DecodeString(digits); err == nil && len(b) == 3 {
		return gfx.RGB(b[0], b[1], b[2]), nil
	}
	return gfx.Color{}, fmt.Errorf(`%w, or write it as "#ff8000"`, asset.Unknown("color", text, names))
}

// The order of the layers, from the bottom up.
const (
	OrderSky = iota
	OrderGround
	OrderBackdrop
	OrderTrails
	OrderShadow
	OrderBackPlants
	OrderBalls
	OrderShots
	OrderWeapons
	OrderGlow
	OrderCover
	OrderEffects
	OrderNumbers
	OrderPanels
	OrderVeil
	OrderCard
	OrderCardText
)

// Outlined returns a world layer with a black outline of some width.
func Outlined(order, width int) gfx.Layer {
	return gfx.Layer{Order: order, Outline: gfx.Outline{Width: width, Color: Black}}
}

// Solid returns an outlined world layer that casts the one shadow.
func Solid(order, width int) gfx.Layer {
	l := Outlined(order, width)
	l.Shadow = gfx.Shadow{Offset: image.Pt(3, 3), Color: gfx.Color{A: 70}, Order: OrderShadow}
	return l
}

// Interface returns an outlined layer that ignores the camera.
func Interface(order int) gfx.Layer {
	l := Outlined(order, 2)
	l.Screen = true
	return l
}

// InkOn returns a text colour that can be read on a background.
func InkOn(background gfx.Color) gfx.Color {
	if 299*int(background.R)+587*int(background.G)+114*int(background.B) > 135_000 {
		return Ink
	}
	return White
}
