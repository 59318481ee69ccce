// Package trace is the recording host: it runs a scene without waiting, drawing
// or playing anything, and logs each call as a line of JSON.
//
// It imports vm and library.
package trace

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/color"

	"github.com/retake-engine/retake/internal/format/sys4"
	"github.com/retake-engine/retake/internal/kit/story/library"
	"github.com/retake-engine/retake/internal/kit/story/vm"
)

// Waits take no time here, so these limits are what stops a scene that never ends.
const (
	maxCalls = 1_000_000
	maxWork  = 20 * vm.MaxWork
)

// Call is one call to the host. It has only the fields that its instruction has.
type Call struct {
	Step   int    `json:"step"`
	Offset string `json:"offset"`
	Call   string `json:"call"`

	ID string `json:"id,omitempty"`
	// File is as the map spells it.
	File       string   `json:"file,omitempty"`
	Unresolved bool     `json:"unresolved,omitempty"`
	Window     *int     `json:"window,omitempty"`
	Text       *string  `json:"text,omitempty"`
	Millis     *int     `json:"ms,omitempty"`
	Handle     *int     `json:"handle,omitempty"`
	Slot       *int     `json:"slot,omitempty"`
	Key        string   `json:"key,omitempty"`
	From       []int    `json:"from,omitempty"`
	Size       []int    `json:"size,omitempty"`
	To         []int    `json:"to,omitempty"`
	Channel    *int     `json:"channel,omitempty"`
	Options    []string `json:"options,omitempty"`
	Chosen     int      `json:"chosen,omitempty"`
	Opcode     string   `json:"opcode,omitempty"`
	Operands   []string `json:"operands,omitempty"`
}

// Summary is the last line of a trace.
type Summary struct {
	Steps      int            `json:"steps"`
	Stubs      map[string]int `json:"stubs"`
	Unresolved []string       `json:"unresolved"`
	// Note is for the user, and no part of the trace.
	Note string `json:"-"`
}

// Reader stands for what a run would give a scene.
type Reader struct {
	Seed  uint64
	Picks vm.Picks
}

// Run plays a scene to its end, and passes each call to log.
func Run(ctx context.Context, l *library.Library, reader Reader, log func(Call) error) (Summary, error) {
	r := &recorder{files: l.Resolver(func(string) {}), log: log, picks: reader.Picks}
	r.machine = vm.New(l.Scene, l.Profile, r, reader.Seed)
	var err error
	for work := 0; err == nil && !r.machine.Done(); work += r.machine.Work() {
		if work > maxWork {
			err = fmt.Errorf("%s: the scene has not ended after the work of %d instructions", l.Scene.Name, maxWork)
		} else if err = ctx.Err(); err == nil {
			err = r.machine.Resume()
		}
	}
	return Summary{r.machine.Steps, r.machine.Stubs, r.files.Unresolved(), r.picks.Unused(r.choices)}, err
}

type recorder struct {
	machine *vm.Machine
	files   *library.Resolver
	log     func(Call) error
	calls   int
	picks   vm.Picks
	choices int
	sizes   [vm.Slots]image.Point
}

func (r *recorder) record(c Call) error {
	if r.calls++; r.calls > maxCalls {
		return fmt.Errorf("the scene has not ended after %d calls to the host", maxCalls)
	}
	c.Step, c.Offset = r.machine.Steps, r.machine.Current().String()
	return r.log(c)
}

func (r *recorder) recordFile(id vm.ID, c Call) error {
	if _, err := r.files.Resolve(id); err != nil {
		return err
	}
	c.ID, c.File = id.String(), r.files.Name(id)
	c.Unresolved = c.File == ""
	return r.record(c)
}

func pair(p image.Point) []int { return []int{p.X, p.Y} }

func (r *recorder) ShowText(window int, text string) error {
	return r.record(Call{Call: "show-text", Window: &window, Text: &text})
}

func (r *recorder) EndLine(window int) error {
	return r.record(Call{Call: "end-text-line", Window: &window})
}

func (r *recorder) BeginMessage(window int) error {
	return r.record(Call{Call: "message-boundary", Window: &window})
}

func (r *recorder) WaitForInput(window int) error {
	return r.record(Call{Call: "wait-for-input", Window: &window})
}

func (r *recorder) Sleep(milliseconds int) error {
	return r.record(Call{Call: "sleep", Millis: &milliseconds})
}

func (r *recorder) LoadScript(id vm.ID) (*sys4.Script, error) {
	if err := r.recordFile(id, Call{Call: "call-script"}); err != nil {
		return nil, err
	}
	return r.files.Script(id)
}

func (r *recorder) PlayMusic(id vm.ID) error {
	return r.recordFile(r.files.Track(id), Call{Call: "play-bgm"})
}

func (r *recorder) PlayVoice(id vm.ID) error { return r.recordFile(id, Call{Call: "play-voice"}) }

func (r *recorder) CreateTexture(slot int, size image.Point) error {
	r.sizes[slot] = size
	return r.record(Call{Call: "create-texture", Slot: &slot, Size: pair(size)})
}

// SetTexture reads the picture, because the script may branch on its size.
func (r *recorder) SetTexture(id vm.ID, slot, key int) error {
	c := Call{Call: "set-texture", Slot: &slot}
	if key >= 0 {
		c.Key = fmt.Sprintf("0x%06x", key)
	}
	if err := r.recordFile(id, c); err != nil {
		return err
	}
	sprite, err := r.files.Texture(id, key)
	if r.sizes[slot] = (image.Point{}); sprite != nil {
		r.sizes[slot] = sprite.Size()
	}
	return err
}

func (r *recorder) DrawTexture(d vm.Draw) error {
	return r.record(Call{Call: "draw-texture", Handle: &d.Handle, Slot: &d.Slot, From: pair(d.From), Size: pair(d.Size), To: pair(d.To)})
}

func (r *recorder) TextureSize(slot int) (image.Point, error) {
	return r.sizes[slot], r.record(Call{Call: "get-texture-size", Slot: &slot, Size: pair(r.sizes[slot])})
}

func (r *recorder) ReleaseTexture(slot int) error {
	r.sizes[slot] = image.Point{}
	return r.record(Call{Call: "release-texture", Slot: &slot})
}

func (r *recorder) Choose(options []string) error {
	chosen, err := r.picks.For(r.choices, options)
	if r.choices++; err != nil {
		return err
	}
	return cmp.Or(r.record(Call{Call: "choose", Options: options, Chosen: chosen}), r.machine.Answer(chosen))
}

func (r *recorder) LoadSound(id vm.ID, channel int) error {
	return r.recordFile(id, Call{Call: "load-sound", Channel: &channel})
}

func (r *recorder) Did(op *sys4.Opcode, values func() []vm.Value) error {
	c := Call{Call: op.Name}
	for _, v := range values() {
		c.Operands = append(c.Operands, v.String())
	}
	return r.record(c)
}

// Did records these.

func (*recorder) Await(func() bool, func())                         {}
func (*recorder) PlaySound(int, bool, int)                          {}
func (*recorder) StopSound(int)                                     {}
func (*recorder) StopVoice()                                        {}
func (*recorder) FadeMusic(float64, int)                            {}
func (*recorder) Fill(int, image.Rectangle, color.NRGBA) error      { return nil }
func (*recorder) Copy(int, int, image.Rectangle, image.Point) error { return nil }
func (*recorder) Capture(int) error                                 { return nil }

func (r *recorder) Stub(in sys4.Instruction) error {
	c := Call{Call: "stub", Opcode: in.Op.Name}
	for i := range in.Op.Operands {
		c.Operands = append(c.Operands, in.Operand(i).String())
	}
	return r.record(c)
}
