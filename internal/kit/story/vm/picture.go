package vm

import (
	"image"
	"image/color"
	"math"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/format/sys4"
	"github.com/retake-engine/retake/internal/kit/story/compose"
)

// pictureHandlers are those of rules 2 for the compositor. The picture is flat, so each z is read and ignored.
func pictureHandlers() map[string]Handler {
	all := told(map[string]func(*Step){
		"erase":        func(s *Step) { s.stage().Erase(compose.Range{First: s.int(0), Count: max(s.int(1), 1)}) },
		"erase-all":    func(s *Step) { s.stage().Erase(compose.Everything()) },
		"copy-handle":  copyHandle,
		"swap-handles": swapHandles,

		"set-anchor":      func(s *Step) { s.handle().Anchor = s.vec(1) },
		"set-position":    func(s *Step) { h := s.handle(); h.To = h.To.Add(s.vec(1).Sub(h.To.Min)) },
		"set-offset":      setPart(compose.Offset),
		"set-scale":       setPart(compose.Scale),
		"set-rotation":    setPart(compose.Angle),
		"set-tint":        setTint,
		"reset-transform": resetTransform,

		"move-to":   aimPart(compose.Offset),
		"scale-to":  aimPart(compose.Scale),
		"rotate-to": aimPart(compose.Angle),
		"tint-to":   aimPart(compose.Tint),

		"loop-offset":   loopPart(compose.Offset),
		"loop-scale":    loopPart(compose.Scale),
		"loop-tint":     loopPart(compose.Tint),
		"loop-rotation": func(s *Step) { s.handle().Loops[compose.Angle] = s.loop(compose.Value{s.turn(2, 360)}) },
		"loop-frames":   func(s *Step) { s.handle().Frames = s.loop(compose.Value{float64(s.Int(2)), float64(s.Int(3))}) },
		"stop-loops":    func(s *Step) { h := s.handle(); h.Loops, h.Frames = [4]compose.Loop{}, compose.Loop{} },

		"get-slot":       getSlot,
		"get-texture-id": getTextureID,
		"get-anchor":     func(s *Step) { s.setPoint(1, s.found(0).Anchor, 0) },
		"get-position":   func(s *Step) { s.setPoint(1, s.found(0).To.Min, 0) },
		"get-offset":     getPart(compose.Offset, 1, 0),
		"get-scale":      getPart(compose.Scale, 100, 100),

		"set-camera":        setCamera,
		"set-camera-offset": func(s *Step) { s.set(&s.stage().Camera, compose.Offset, 0) },
		"set-camera-scale":  func(s *Step) { s.set(&s.stage().Camera, compose.Scale, 0) },
		"camera-move-to":    func(s *Step) { s.aim(&s.stage().Camera, compose.Offset, 0) },
		"camera-scale-to":   func(s *Step) { s.aim(&s.stage().Camera, compose.Scale, 0) },

		"cross-fade":        crossFade,
		"clear-cross-fades": func(s *Step) { s.stage().CrossFades = nil },
		"fade-from-black":   func(s *Step) { s.curtain(compose.Black, s.slot(0), s.int(1)) },
		"fade-from-white":   func(s *Step) { s.curtain(compose.White, s.slot(0), s.int(1)) },
		"fade-to-black":     func(s *Step) { s.curtain(s.slot(0), compose.Black, s.int(1)) },
		"fade-to-white":     func(s *Step) { s.curtain(s.slot(0), compose.White, s.int(1)) },
		"fade-between":      func(s *Step) { s.curtain(s.slot(0), s.slot(1), s.int(2)) },

		"wait-for-motion": waitForMotion,
		"finish-motion":   func(s *Step) { s.machine.work += len(s.stage().Handles); s.stage().Finish() },
		"hold-motion":     func(s *Step) { s.stage().Hold = compose.NewSpan(s.stage().Now, 0, s.int(0)) },
		"detach":          func(s *Step) { s.handle().Detached = s.Int(1)&1 != 0 },

		"fill-texture": fillTexture,
		"copy-texture": func(s *Step) { s.Fail(s.Host().Copy(s.slot(0), s.slot(1), s.area(2), s.point(6))) },
		"set-target":   setTarget,
		"clear-target": clearTarget,
		"present":      present,
	})
	all["set-large-texture"] = loading(setTexture)
	return all
}

func (s *Step) stage() *compose.Stage { return s.machine.Stage }

// handle returns the one that the first operand names, and makes it if it must.
func (s *Step) handle() *compose.Handle {
	h, err := s.stage().Make(s.int(0))
	s.Fail(err)
	return h
}

// found returns the handle that an operand names, or else one that is as new.
func (s *Step) found(i int) *compose.Handle {
	if h := s.stage().Find(s.int(i)); h != nil {
		return h
	}
	return new(compose.NewHandle(0))
}

// number returns an operand that is whole in the first versions, and may be a float in later ones.
func (s *Step) number(i int) float64 {
	if v := s.Get(i); v.Type == sys4.Float {
		return fmath.Clamp(float64(v.Float), math.MinInt32, math.MaxInt32)
	}
	return float64(s.Int(i))
}

func (s *Step) vec(i int) fmath.Vec { return fmath.V(s.number(i), s.number(i+1)) }

func (s *Step) setPoint(i int, p fmath.Vec, z float64) {
	for j, x := range [...]float64{p.X, p.Y, z} {
		s.Set(i+j, Float(float32(x)))
	}
}

// turn returns so many degrees about the axis that three operands give, as far as that shows on a flat picture.
func (s *Step) turn(axis int, degrees float64) float64 {
	if z := s.number(axis + 2); z != 0 {
		return fmath.Mul(degrees, math.Copysign(math.Pi/180, z))
	}
	return 0
}

// value reads a part from the operands that start at i.
func (s *Step) value(h *compose.Handle, p compose.Part, i int) compose.Value {
	switch p {
	case compose.Offset:
		return compose.Value{s.number(i), s.number(i + 1)}
	case compose.Scale:
		return compose.Value{s.number(i) / 100, s.number(i+1) / 100}
	case compose.Angle:
		return compose.Value{s.turn(i, s.number(i+3))}
	}
	tint := h.Tracks[p].At(compose.Script, s.stage().Now)
	if alpha := s.Int(i); alpha >= 0 {
		tint[3] = float64(min(alpha, 255))
	}
	if rgb := s.Int(i + 1); rgb >= 0 {
		tint[0], tint[1], tint[2] = float64(rgb>>16&255), float64(rgb>>8&255), float64(rgb&255)
	}
	return tint
}

func (s *Step) set(h *compose.Handle, p compose.Part, i int) {
	h.Tracks[p].Set(s.stage().Now, s.value(h, p, i))
}

// aim reads a delay, a length and a value.
func (s *Step) aim(h *compose.Handle, p compose.Part, i int) {
	now := s.stage().Now
	h.Tracks[p].Aim(now, s.value(h, p, i+2), compose.NewSpan(now, s.int(i), s.int(i+1)))
}

func (s *Step) loop(to compose.Value) compose.Loop {
	return compose.Loop{Period: s.int(1), To: to, Start: s.stage().Now[compose.Picture]}
}

func setPart(p compose.Part) func(*Step) { return func(s *Step) { s.set(s.handle(), p, 1) } }
func aimPart(p compose.Part) func(*Step) { return func(s *Step) { s.aim(s.handle(), p, 1) } }

func loopPart(p compose.Part) func(*Step) {
	return func(s *Step) {
		h := s.handle()
		h.Loops[p] = s.loop(s.value(h, p, 2))
	}
}

func getPart(p compose.Part, unit, z float64) func(*Step) {
	return func(s *Step) {
		h := s.stage().Find(s.int(1))
		if s.Set(0, truth(h == nil)); h != nil {
			s.setPoint(2, h.Tracks[p].At(compose.Script, s.stage().Now).Vec().Scale(unit), z)
		}
	}
}

func setTint(s *Step) {
	h := s.handle()
	h.Additive = s.Int(1) == 1
	s.set(h, compose.Tint, 2)
}

func resetTransform(s *Step) {
	for _, p := range [...]compose.Part{compose.Offset, compose.Scale, compose.Angle} {
		s.handle().Tracks[p].Set(s.stage().Now, p.Usual())
	}
}

func copyHandle(s *Step) {
	if h := s.stage().Find(s.int(0)); h != nil {
		s.Fail(s.stage().Put(s.int(1), *h))
	}
}

func swapHandles(s *Step) {
	var were []compose.Handle
	for _, number := range [...]int{s.int(0), s.int(1)} {
		if h := s.stage().Find(number); h != nil {
			were = append(were, *h)
			s.stage().Erase(compose.Range{First: number, Count: 1})
		}
	}
	for _, h := range were {
		s.Fail(s.stage().Put(s.int(0)+s.int(1)-h.Number, h))
	}
}

// getSlot follows the versions, which disagree about a handle that was never drawn.
func getSlot(s *Step) {
	slot := -1
	if h := s.stage().Find(s.int(1)); h != nil && (h.Bound || s.frame.Script.Version < 4433) {
		slot = h.Slot
	}
	s.Set(0, Int(int32(slot)))
}

func getTextureID(s *Step) {
	id, ok := s.machine.loaded[s.int(1)]
	if !ok && s.Int(1) != -1 {
		id = math.MaxUint32
	}
	s.Set(0, Int(int32(id)))
}

func setCamera(s *Step) {
	st := s.stage()
	st.Camera, st.Filmed = compose.NewHandle(0), s.handles(0)
	st.Camera.Anchor = s.vec(2)
}

func (s *Step) handles(i int) compose.Range {
	return compose.Range{First: s.int(i), Count: s.int(i + 1)}
}

// crossFade draws straight on the screen, so it has no use for the slot in its second operand.
func crossFade(s *Step) {
	span := compose.NewSpan(s.stage().Now, s.int(6), s.int(7))
	s.Fail(s.stage().AddCrossFade(compose.CrossFade{Key: s.int(0), Old: s.handles(2), New: s.handles(4), Span: span}))
}

// curtain waits for a fade of the whole screen, whose operand is the length of a sixteenth of it.
func (s *Step) curtain(from, to, sixteenth int) {
	st := s.stage()
	c := &compose.Curtain{From: from, To: to, Span: compose.NewSpan(st.Now, 0, min(16*sixteenth, math.MaxInt32))}
	s.machine.pause(max(c.Left(compose.Script, st.Now), 1))
	st.Curtain = c
	s.Host().Await(func() bool { return c.Left(compose.Picture, st.Now) == 0 }, func() { c.Span = compose.Span{} })
}

func waitForMotion(s *Step) {
	st := s.stage()
	s.machine.work += len(st.Handles)
	s.machine.pause(max(st.Left(compose.Script), 1))
	s.Host().Await(func() bool { return st.Left(compose.Picture) == 0 }, st.Finish)
}

// area reads a corner and a size, and counts the work of painting there.
func (s *Step) area(i int) image.Rectangle {
	size := s.point(i + 2)
	if min(size.X, size.Y) <= 0 {
		return image.Rectangle{}
	}
	s.machine.work += loadWork + min(size.X*size.Y, 1<<24)/pixelsPerWork
	return image.Rectangle{Max: size}.Add(s.point(i))
}

const pixelsPerWork = 64

func fillTexture(s *Step) {
	rgb := s.Int(6)
	c := color.NRGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: uint8(min(uint32(s.Int(5)), 255))}
	s.Fail(s.Host().Fill(s.slot(0), s.area(1), c))
}

func setTarget(s *Step) {
	if s.machine.target = s.int(0); uint32(s.machine.target) >= Slots {
		s.machine.target = -1
	}
}

const screenWork = 800 * 600 / pixelsPerWork

func clearTarget(s *Step) {
	if m := s.machine; m.target >= 0 {
		m.work += screenWork
		s.Fail(s.Host().Fill(m.target, image.Rect(0, 0, math.MaxInt32, math.MaxInt32), color.NRGBA{}))
	}
}

func present(s *Step) {
	if m := s.machine; m.target >= 0 {
		m.work += screenWork + loadWork*len(m.Stage.Handles)/10
		s.Fail(s.Host().Capture(m.target))
	} else {
		m.Stage.Curtain = nil
	}
}
