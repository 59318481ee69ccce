package vm

import "fmt"

// soundHandlers are those of rules 2 for effects and music.
func soundHandlers() map[string]Handler {
	all := told(map[string]func(*Step){
		"play-sound":       func(s *Step) { s.Host().PlaySound(s.channel(0), false, 0) },
		"loop-sound":       func(s *Step) { s.Host().PlaySound(s.channel(0), true, 0) },
		"play-sound-later": func(s *Step) { s.Host().PlaySound(s.channel(0), s.Int(1) != 0, s.int(2)) },
		"stop-sound":       func(s *Step) { s.Host().StopSound(s.channel(0)) },
		"stop-voice":       func(s *Step) { s.Host().StopVoice() },
		"stop-bgm":         func(s *Step) { s.fadeMusic(0, 0) },
		"fade-bgm":         func(s *Step) { s.fadeMusic(s.int(0), s.int(1)) },
		"get-bgm":          func(s *Step) { s.Set(0, Int(int32(s.machine.track))) },
	})
	all["load-sound"] = loading(func(s *Step) error { return s.Host().LoadSound(s.id(), s.channel(1)) })
	all["play-bgm"] = loading(func(s *Step) error { return s.playMusic(false) })
	all["restart-bgm"] = loading(func(s *Step) error { return s.playMusic(true) })
	return all
}

func (s *Step) channel(i int) int {
	channel := s.int(i)
	if channel < 0 || channel >= Channels {
		s.Fail(fmt.Errorf("there is no channel %d; they run from 0 to %d", channel, Channels-1))
		return 0
	}
	return channel
}

func (s *Step) fadeMusic(level, milliseconds int) {
	const full = 10000
	if level <= 0 {
		s.machine.track = 0
	}
	s.Host().FadeMusic(float64(min(max(level, 0), full))/full, milliseconds)
}

// playMusic takes track 0 for the last one, from its start.
func (s *Step) playMusic(restart bool) error {
	m := s.machine
	if s.id() == 0 || restart {
		s.Host().FadeMusic(0, 0)
	}
	if s.id() != 0 {
		m.track = s.id()
	}
	if m.track == 0 {
		return nil
	}
	return s.Host().PlayMusic(m.track)
}

// told makes handlers that tell the host what they did.
func told(actions map[string]func(*Step)) map[string]Handler {
	all := map[string]Handler{}
	for name, act := range actions {
		all[name] = func(s *Step) error {
			if act(s); s.err != nil {
				return nil
			}
			return s.Host().Did(s.in.Op, s.values)
		}
	}
	return all
}

func (s *Step) values() []Value {
	all := make([]Value, s.in.Op.Operands)
	for i := range all {
		all[i] = s.Get(i)
	}
	return all
}
