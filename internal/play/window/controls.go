//go:build !nowindow

package window

import (
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

const (
	// deadZone is how far a stick may drift and still be at rest.
	deadZone = 0.2
	// axisSteps is how finely a stick is read. Each step is an entry in the take.
	axisSteps = 32
	// A held Backspace repeats after a delay, which the system does only for characters.
	repeatDelay, repeatEvery = 400 * time.Millisecond, 40 * time.Millisecond
)

// control is one key, button or axis.
type control struct {
	name string
	read func() float64
	// tapped, if set, catches a press that began and ended between two frames.
	tapped func() bool
	value  float64
}

type devices struct {
	controls []control
	pads     []ebiten.GamepadID
	repeat   time.Time // when a held Backspace next counts
}

// Controls returns the name of every control.
func Controls() (names []string) {
	for _, c := range newDevices().controls {
		names = append(names, c.name)
	}
	return names
}

func newDevices() *devices {
	d := &devices{}
	for key := range ebiten.KeyMax + 1 {
		name := key.String()
		if len(name) == 1 {
			name = "Key" + name
		}
		// Ebitengine's Alt, Control, Shift and Meta each stand for two real keys.
		if name != "" && key != ebiten.KeyAlt && key != ebiten.KeyControl && key != ebiten.KeyShift && key != ebiten.KeyMeta {
			d.controls = append(d.controls, button(name, key, ebiten.IsKeyPressed, inpututil.IsKeyJustPressed))
		}
	}
	mouse := func(name string, b ebiten.MouseButton) control {
		return button(name, b, ebiten.IsMouseButtonPressed, inpututil.IsMouseButtonJustPressed)
	}
	const leftX, leftY = ebiten.StandardGamepadAxisLeftStickHorizontal, ebiten.StandardGamepadAxisLeftStickVertical
	d.controls = append(d.controls,
		mouse("MouseLeft", ebiten.MouseButtonLeft),
		mouse("MouseMiddle", ebiten.MouseButtonMiddle),
		mouse("MouseRight", ebiten.MouseButtonRight),
		d.padButton("PadA", ebiten.StandardGamepadButtonRightBottom),
		d.padButton("PadB", ebiten.StandardGamepadButtonRightRight),
		d.padButton("PadX", ebiten.StandardGamepadButtonRightLeft),
		d.padButton("PadY", ebiten.StandardGamepadButtonRightTop),
		d.padButton("PadL", ebiten.StandardGamepadButtonFrontTopLeft),
		d.padButton("PadR", ebiten.StandardGamepadButtonFrontTopRight),
		d.padButton("PadLeftTrigger", ebiten.StandardGamepadButtonFrontBottomLeft),
		d.padButton("PadRightTrigger", ebiten.StandardGamepadButtonFrontBottomRight),
		d.padButton("PadSelect", ebiten.StandardGamepadButtonCenterLeft),
		d.padButton("PadStart", ebiten.StandardGamepadButtonCenterRight),
		d.padDirection("PadLeft", ebiten.StandardGamepadButtonLeftLeft, leftX, -1),
		d.padDirection("PadRight", ebiten.StandardGamepadButtonLeftRight, leftX, 1),
		d.padDirection("PadUp", ebiten.StandardGamepadButtonLeftTop, leftY, -1),
		d.padDirection("PadDown", ebiten.StandardGamepadButtonLeftBottom, leftY, 1),
		d.padAxis("PadLeftX", leftX),
		d.padAxis("PadLeftY", leftY),
		d.padAxis("PadRightX", ebiten.StandardGamepadAxisRightStickHorizontal),
		d.padAxis("PadRightY", ebiten.StandardGamepadAxisRightStickVertical))
	return d
}

func button[T any](name string, id T, down, tapped func(T) bool) control {
	return control{name: name, read: func() float64 { return level(down(id)) }, tapped: func() bool { return tapped(id) }}
}

func level(down bool) float64 {
	if down {
		return 1
	}
	return 0
}

// padControl is the strongest reading of any gamepad.
func (d *devices) padControl(name string, read func(ebiten.GamepadID) float64) control {
	return control{name: name, read: func() (strongest float64) {
		for _, pad := range d.pads {
			if value := read(pad); math.Abs(value) > math.Abs(strongest) {
				strongest = value
			}
		}
		return strongest
	}}
}

func (d *devices) padButton(name string, b ebiten.StandardGamepadButton) control {
	return d.padControl(name, func(pad ebiten.GamepadID) float64 { return level(ebiten.IsStandardGamepadButtonPressed(pad, b)) })
}

// padDirection is an arm of the cross, or the left stick pushed halfway in the same direction.
func (d *devices) padDirection(name string, b ebiten.StandardGamepadButton, axis ebiten.StandardGamepadAxis, sign float64) control {
	return d.padControl(name, func(pad ebiten.GamepadID) float64 {
		return level(ebiten.IsStandardGamepadButtonPressed(pad, b) || sign*ebiten.StandardGamepadAxisValue(pad, axis) >= 0.5)
	})
}

func (d *devices) padAxis(name string, axis ebiten.StandardGamepadAxis) control {
	return d.padControl(name, func(pad ebiten.GamepadID) float64 { return steady(ebiten.StandardGamepadAxisValue(pad, axis)) })
}

// steady takes the drift and the tremor out of a stick's reading.
func steady(value float64) float64 {
	push := max(0, math.Abs(value)-deadZone) / (1 - deadZone)
	return math.Copysign(math.Round(push*axisSteps)/axisSteps, value)
}

// poll returns what changed since it was last called.
func (d *devices) poll() (changes []Change) {
	d.pads = ebiten.AppendGamepadIDs(d.pads[:0])
	for i := range d.controls {
		c := &d.controls[i]
		value := c.read()
		switch {
		case value != c.value:
			c.value = value
			changes = append(changes, Change{c.name, value})
		case c.tapped != nil && c.tapped():
			changes = append(changes, Change{c.name, 1 - value}, Change{c.name, value})
		}
	}
	return changes
}

// typed returns the text typed since the last frame.
func (d *devices) typed(now time.Time) string {
	text := ebiten.AppendInputChars(nil)
	if inpututil.IsKeyJustPressed(ebiten.KeyBackspace) {
		text, d.repeat = append(text, '\b'), now.Add(repeatDelay)
	} else if ebiten.IsKeyPressed(ebiten.KeyBackspace) && now.After(d.repeat) {
		text, d.repeat = append(text, '\b'), now.Add(repeatEvery)
	}
	if inpututil.IsKeyJustPressed(ebiten.KeyEnter) || inpututil.IsKeyJustPressed(ebiten.KeyNumpadEnter) {
		text = append(text, '\n')
	}
	return string(text)
}
