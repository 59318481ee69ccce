package vm

import (
	"fmt"
	"image"

	"github.com/retake-engine/retake/internal/format/sys4"
)

// Slots is the number of texture slots.
const Slots = 1000

// ID names a resource: a picture, a sound or a script. Only a host knows its file.
type ID uint32

func (id ID) String() string { return fmt.Sprintf("%#x", uint32(id)) }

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

	// Stub hears of an instruction whose length is known, but which has no handler.
	Stub(in sys4.Instruction) error
}
