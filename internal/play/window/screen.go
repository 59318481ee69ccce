//go:build !nowindow

package window

import (
	"errors"
	"fmt"
	"image"
	"math"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

// shortestFrame keeps a screen without vertical sync from spinning a core.
const shortestFrame = 4 * time.Millisecond

// monitorShare is how much of the monitor a new window may fill.
const monitorShare = 0.8

// Run opens the window and returns when it closes. F11 switches to fullscreen
// and back. Run and Show must be called on the main goroutine, once in a process.
func Run(o Options, frame Frame) error {
	if err := checkDisplay(); err != nil {
		return err
	}
	room, density := image.Point{}, 1.0
	if monitor := ebiten.Monitor(); monitor != nil {
		room, density = image.Pt(monitor.Size()), monitor.DeviceScaleFactor()
	}
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetFullscreen(o.Fullscreen)
	return open(o.Title, o.firstSize(room, density), &viewer{frame: frame, devices: newDevices(), texture: texture{smooth: o.Smooth}})
}

// firstSize returns a window size that holds the game at a whole scale in device pixels.
// Like the monitor's size, it is in the desktop's units, each of density pixels.
func (o Options) firstSize(monitor image.Point, density float64) image.Point {
	scale := math.Round(float64(o.Scale) * density)
	if o.Scale == 0 {
		scale = math.Floor(monitorShare * density * min(float64(monitor.X)/float64(o.Size.X), float64(monitor.Y)/float64(o.Size.Y)))
	}
	units := func(pixels int) int { return int(math.Ceil(float64(pixels) * max(scale, 1) / density)) }
	return image.Pt(units(o.Size.X), units(o.Size.Y))
}

func checkDisplay() error {
	usesX := !slices.Contains([]string{"windows", "darwin", "js"}, runtime.GOOS)
	if usesX && os.Getenv("DISPLAY") == "" {
		return errors.New("cannot open a window: there is no display (DISPLAY is not set)")
	}
	return nil
}

func open(title string, size image.Point, game ebiten.Game) error {
	ebiten.SetWindowTitle(title)
	ebiten.SetWindowSize(size.X, size.Y)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	if err := ebiten.RunGame(game); err != nil {
		reason, _, _ := strings.Cut(err.Error(), "\n")
		return fmt.Errorf("cannot open a window on this display: %s", reason)
	}
	return nil
}

// texture carries a picture to the screen.
type texture struct {
	image  *ebiten.Image
	smooth bool
}

// present draws a picture and returns where it went.
func (t *texture) present(screen *ebiten.Image, picture *image.RGBA) image.Rectangle {
	size := picture.Rect.Size()
	if t.image == nil || t.image.Bounds().Size() != size {
		t.image = ebiten.NewImage(size.X, size.Y)
	}
	t.image.WritePixels(picture.Pix)
	at := place(size, screen.Bounds().Size())
	if t.smooth {
		at = fit(size, screen.Bounds().Size())
	}
	var o ebiten.DrawImageOptions
	o.GeoM.Scale(float64(at.Dx())/float64(size.X), float64(at.Dy())/float64(size.Y))
	o.GeoM.Translate(float64(at.Min.X), float64(at.Min.Y))
	if t.smooth || at.Dx() < size.X {
		o.Filter = ebiten.FilterLinear
	}
	screen.DrawImage(t.image, &o)
	return at
}

// viewer is the Ebitengine game behind Run.
type viewer struct {
	frame   Frame
	devices *devices
	texture texture
	picture *image.RGBA
	shownAt image.Rectangle
	last    time.Time
}

func (v *viewer) Update() error {
	if runtime.GOOS != "js" {
		time.Sleep(shortestFrame - time.Since(v.last))
		v.last = time.Now()
	}
	in := Input{Changes: v.devices.poll(), Text: v.devices.typed(time.Now())}
	if slices.Contains(in.Changes, Change{"F11", 1}) {
		ebiten.SetFullscreen(!ebiten.IsFullscreen())
	}
	if cursor := image.Pt(ebiten.CursorPosition()); cursor.In(v.shownAt) {
		in.Pointer, in.Pointing = cursor.Sub(v.shownAt.Min).Mul(v.picture.Rect.Dx()).Div(v.shownAt.Dx()), true
	}
	if v.picture = v.frame(in); v.picture == nil {
		return ebiten.Termination
	}
	return nil
}

func (v *viewer) Draw(screen *ebiten.Image) {
	if v.picture != nil {
		v.shownAt = v.texture.present(screen, v.picture)
	}
}

func (v *viewer) Layout(width, height int) (int, int) { return width, height }

// LayoutF takes Layout's place. It asks for a screen of the monitor's own
// pixels, so that nothing is scaled a second time.
func (v *viewer) LayoutF(width, height float64) (float64, float64) {
	density := ebiten.Monitor().DeviceScaleFactor()
	return max(1, width*density), max(1, height*density)
}
