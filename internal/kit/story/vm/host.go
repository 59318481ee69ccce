package vm

import (
	"fmt"
	"image"
	"image/color"

	"github.com/retake-engine/retake/internal/format/sys4"
)

// Slots is the number of texture slots.
const Slots = 1000

// ID names a resource: a picture, a sound or a script. Only a host knows its file.
type ID uint64

// Track marks the ID of a piece of music. Real games number those apart from their other files.
const Track ID = 1 << 32

func (id ID) String() string {
	if id&Track != 0 {
		return fmt.Sprintf("bgm %#x", uint32(id))
	}
	return fmt.Sprintf("%#x", uint32(id))
}

// Draw binds a handle to part of a slot.
type Draw struct {
	Handle, Slot   int
	From, Size, To image.Point
}

// Host is all that a script can do to the world. No method blocks, and an error
// stops the machine. Slots are always from 0 to Slots-1.
type Host interface {
	ShowText(window int, text string) error
	EndLine(window int) error
	BeginMessage(window int) error
	// WaitForInput and Sleep are followed by a return from [Machine.Resume]. The
	// host's owner resumes once the wait is over.
	WaitForInput(window int) error
	Sleep(milliseconds int) error

	// LoadScript returns nil for an id that it cannot resolve, and the call is skipped.
	LoadScript(id ID) (*sys4.Script, error)
	PlayMusic(id ID) error
	PlayVoice(id ID) error

	CreateTexture(slot int, size image.Point) error
	// SetTexture loads a picture. Its colour key is 0xRRGGBB, or negative for none.
	SetTexture(id ID, slot, key int) error
	DrawTexture(d Draw) error
	// TextureSize returns zeros for an empty slot.
	TextureSize(slot int) (image.Point, error)
	ReleaseTexture(slot int) error

	// Choose is a wait too. The host's owner answers it with [Machine.Answer].
	Choose(options []string) error
	// Await is followed by a return from Resume, until done says so. A reader who is in a hurry may call skip first.
	Await(done func() bool, skip func())

	Speakers
	Painter

	// Did hears of each instruction that changed or read the picture or the sound, and that no method above tells of, with its operands' values.
	Did(op *sys4.Opcode, values func() []Value) error
	// Stub hears of an instruction whose length is known, but which has no handler.
	Stub(in sys4.Instruction) error
}

// Channels is the number of effects that can be loaded at once.
const Channels = 15

// Speakers is the sound that came with rules 2. Channels are always from 0 to Channels-1.
type Speakers interface {
	LoadSound(id ID, channel int) error
	PlaySound(channel int, loop bool, afterMilliseconds int)
	StopSound(channel int)
	StopVoice()
	// FadeMusic takes the music's amplitude to a share of its full one. At 0 it stops.
	FadeMusic(level float64, milliseconds int)
}

// Painter changes the pixels of slots.
type Painter interface {
	Fill(slot int, area image.Rectangle, c color.NRGBA) error
	Copy(from, to int, area image.Rectangle, at image.Point) error
	// Capture draws the handles over what the slot holds, on black.
	Capture(slot int) error
}
