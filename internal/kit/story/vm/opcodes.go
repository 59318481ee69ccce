package vm

import (
	"cmp"
	"errors"
	"image"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/format/sys4"
	"github.com/retake-engine/retake/internal/kit/story/compose"
)

// firstHandlers are those of rules 1, which never change. Later rules replace some.
func firstHandlers() map[string]Handler {
	all := map[string]Handler{
		"exit":        exit,
		"exit-script": exit,
		"ret":         ret,
		"call-script": callScript,
		"call":        call,
		"jmp":         func(s *Step) error { return s.jump(s.Int(0)) },
		"jcc":         func(s *Step) error { return s.branch(s.Float(0) != 0) },

		"mov": func(s *Step) error { s.Set(0, s.Get(1)); return nil },
		"add": arithmetic(add[int32], add[float32]),
		"sub": arithmetic(sub[int32], sub[float32]),
		"mul": arithmetic(mul[int32], mul[float32]),
		"div": arithmetic(div[int32], div[float32]),
		"mod": arithmetic(mod, nil),
		"and": arithmetic(func(a, b int32) int32 { return a & b }, nil),
		"or":  arithmetic(func(a, b int32) int32 { return a | b }, nil),
		"sar": arithmetic(func(a, b int32) int32 { return a >> (b & 31) }, nil),
		"shl": arithmetic(func(a, b int32) int32 { return a << (b & 31) }, nil),

		"bit-set":          func(s *Step) error { s.Set(0, Int(s.Int(0)|1<<(s.Int(1)&31))); return nil },
		"bit-reset":        func(s *Step) error { s.Set(0, Int(s.Int(0)&^(1<<(s.Int(1)&31)))); return nil },
		"lookup-array":     func(s *Step) error { return lookup(s, s.Int(2)) },
		"lookup-array-2d":  func(s *Step) error { return lookup(s, s.Int(2)*s.Int(3)+s.Int(4)) },
		"copy-local-array": copyArray,

		"show-text":        func(s *Step) error { return s.Host().ShowText(s.int(0), s.Get(1).String()) },
		"end-text-line":    func(s *Step) error { return s.Host().EndLine(s.int(0)) },
		"message-boundary": func(s *Step) error { return s.Host().BeginMessage(s.int(0)) },
		"wait-for-input":   untilRead(func(s *Step) error { return s.Host().WaitForInput(s.int(0)) }),
		"sleep":            sleep,
		"play-bgm":         loading(func(s *Step) error { return s.Host().PlayMusic(s.id()) }),
		"play-voice":       loading(func(s *Step) error { return s.Host().PlayVoice(s.id()) }),

		"create-texture":   createTexture,
		"set-texture":      loading(setTexture),
		"draw-texture":     drawTexture,
		"get-texture-size": textureSize,
		"release-texture":  releaseTexture,
	}
	for name, holds := range orders() {
		all[name] = comparison(holds)
	}
	return all
}

func untilRead(handle Handler) Handler {
	return func(s *Step) error {
		s.Yield()
		return handle(s)
	}
}

func sleep(s *Step) error {
	s.machine.pause(max(compose.Ticks(s.int(0)), 1))
	return s.Host().Sleep(s.int(0))
}

func loading(handle Handler) Handler {
	return func(s *Step) error {
		s.machine.work += loadWork
		return handle(s)
	}
}

func exit(s *Step) error {
	s.machine.leave()
	return nil
}

func ret(s *Step) error {
	f := s.frame
	last := len(f.returns) - 1
	if last < 0 {
		return exit(s)
	}
	f.Offset, f.returns = f.returns[last], f.returns[:last]
	s.machine.depth--
	return nil
}

func callScript(s *Step) error {
	script, err := s.Host().LoadScript(s.id())
	if script == nil {
		return err
	}
	s.machine.Frames = append(s.machine.Frames, &Frame{Script: script})
	return s.machine.deepen()
}

func call(s *Step) error {
	s.frame.returns = append(s.frame.returns, s.frame.Offset)
	return cmp.Or(s.machine.deepen(), s.jump(s.Int(0)))
}

func (s *Step) branch(holds bool) error {
	target := 1
	if !holds {
		target = 2
	}
	if to := s.Int(target); uint32(to) != sys4.NoTarget {
		return s.jump(to)
	}
	return nil
}

func (s *Step) jump(to int32) error {
	s.frame.Offset = sys4.Offset(to)
	return s.frame.Script.CheckTarget(s.frame.Offset)
}

type number interface{ int32 | float32 }

func add[T number](a, b T) T { return a + b }
func sub[T number](a, b T) T { return a - b }
func mul[T number](a, b T) T { return a * b }

func div[T number](a, b T) T {
	if b == 0 {
		return 0
	}
	return a / b
}

func mod(a, b int32) int32 {
	if b == 0 {
		return 0
	}
	return a % b
}

// arithmetic works in floats if it can and either source is one, and otherwise in wrapping 32-bit integers.
func arithmetic(ints func(a, b int32) int32, floats func(a, b float32) float32) Handler {
	return func(s *Step) error {
		a, b := s.Get(1), s.Get(2)
		if floats != nil && (a.Type == sys4.Float || b.Type == sys4.Float) {
			s.Set(0, Float(floats(s.convert(a, sys4.Float).Float, s.convert(b, sys4.Float).Float)))
		} else {
			s.Set(0, Int(ints(s.convert(a, sys4.Immediate).Int, s.convert(b, sys4.Immediate).Int)))
		}
		return nil
	}
}

func comparison(holds func(order int) bool) Handler {
	return func(s *Step) error {
		a, b := s.Get(1), s.Get(2)
		order := cmp.Compare(a.Int, b.Int)
		if a.Type == sys4.String && b.Type == sys4.String {
			order = cmp.Compare(a.Text, b.Text)
		} else if a.Type != sys4.Immediate || b.Type != sys4.Immediate {
			order = cmp.Compare(s.convert(a, sys4.Float).Float, s.convert(b, sys4.Float).Float)
		}
		s.Set(0, truth(holds(order)))
		return nil
	}
}

func truth(holds bool) Value {
	if holds {
		return Int(1)
	}
	return Int(0)
}

// orders has, for each comparison, whether it holds for the result of cmp.Compare.
func orders() map[string]func(int) bool {
	return map[string]func(int) bool{
		"eq": func(order int) bool { return order == 0 }, "ne": func(order int) bool { return order != 0 },
		"lt": func(order int) bool { return order < 0 }, "lte": func(order int) bool { return order <= 0 },
		"gr": func(order int) bool { return order > 0 }, "gre": func(order int) bool { return order >= 0 },
	}
}

func lookup(s *Step, index int32) error {
	pointer, _ := s.named(0)
	base, ok := s.place(1)
	if !ok || !pointer.name.Kind.IsPointer() {
		return errors.New("operand 1 must be a pointer, such as (local-ptr 0)")
	}
	v, err := s.machine.variable(pointer)
	if err == nil {
		v.target = base.add(index)
	}
	return err
}

func copyArray(s *Step) error {
	first, ok := s.place(0)
	if !ok || !s.in.IsArray(1) {
		return errors.New("operand 2 must be an array, such as [1 2 3]")
	}
	words, err := s.frame.Script.Array(sys4.Offset(s.in.Operand(1).Value))
	s.machine.work += len(words)
	for i := 0; i < len(words) && err == nil; i++ {
		err = s.machine.store(first.add(int32(i)), Int(int32(words[i])))
	}
	return err
}

func createTexture(s *Step) error {
	delete(s.machine.loaded, s.slot(0))
	return s.Host().CreateTexture(s.slot(0), s.point(1))
}

func setTexture(s *Step) error {
	s.machine.loaded[s.slot(1)] = s.id()
	return s.Host().SetTexture(s.id(), s.slot(1), s.int(2))
}

func releaseTexture(s *Step) error {
	delete(s.machine.loaded, s.slot(0))
	return s.Host().ReleaseTexture(s.slot(0))
}

func drawTexture(s *Step) error {
	d := Draw{Handle: s.int(0), Slot: s.slot(1), From: s.point(2), Size: s.point(4), To: s.point(6)}
	h := s.handle()
	h.Bound, h.Slot, h.From, h.To = true, d.Slot, vec(d.From), fmath.Rect{Min: vec(d.To), Max: vec(d.To).Add(vec(d.Size))}
	return s.Host().DrawTexture(d)
}

func vec(p image.Point) fmath.Vec { return fmath.V(float64(p.X), float64(p.Y)) }

func textureSize(s *Step) error {
	size, err := s.Host().TextureSize(s.slot(0))
	s.Set(1, Int(int32(size.X)))
	s.Set(2, Int(int32(size.Y)))
	return err
}
