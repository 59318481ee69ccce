package move

import (
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/internal/ebb/sound"
)

// Each action has a sound of its own, so that a weapon with no art is still heard.

var crackle = sound.New("zap", 2, 0.75, func(v int) audio.Clip {
	w, k := sound.Silence(0.22), sound.Size(v)
	w.Saw(sound.Glide(1900*k, 220*k, 0.035).Wobble(0.2, 130), sound.Struck(0.9, 0.24))
	w.Punch(v, 140*k, 0.12)
	return w.Drive(1.8).Lowpass(sound.Steady(7000), 0.7).Mono(0.38)
}).Every(0.06)

var rattle = sound.New("roll", 2, 0.65, func(v int) audio.Clip {
	w, k := sound.Silence(0.28), sound.Size(v)
	for i, at := range [...]float64{0, 0.06, 0.105, 0.14, 0.165} {
		w.From(at).Strike(sound.Wood, k*float64(900+140*(i*2%5)), 0.8, 0.05)
	}
	return w.Mono(0.42)
}).Every(0.15)

var callOut = sound.New("say", 1, 0.55, func(int) audio.Clip {
	w := sound.Silence(0.2)
	w.Tone(sound.Glide(520, 700, 0.03), sound.Swell(1, 0.01, 0.08))
	w.From(0.08).Tone(sound.Glide(780, 1050, 0.03), sound.Swell(1, 0.01, 0.11))
	return w.Drive(1.4).Mono(0.28)
}).Every(0.25)

var rebirth = sound.New("revive", 1, 0.8, func(int) audio.Clip {
	w := sound.Silence(1)
	w.Noise(1, sound.Glide(400, 3200, 0.3), 1.5, sound.Swell(0.5, 0.25, 0.8))
	for i, hz := range [...]float64{392, 523, 659, 784, 1047} {
		w.From(0.07*float64(i)).Strike(sound.Bronze, hz, 0.5, 0.8)
	}
	return w.Room(0.18, 0.4)
}).Every(0.3)

var evolve = sound.New("become", 1, 0.75, func(int) audio.Clip {
	w := sound.Silence(0.8)
	w.Saw(sound.Glide(180, 900, 0.14).Wobble(0.04, 28), sound.Swell(0.5, 0.2, 0.32))
	w.Lowpass(sound.Steady(3500), 1)
	w.From(0.22).Punch(2, 90, 0.3)
	for _, hz := range [...]float64{523, 784, 1319} {
		w.From(0.22).Strike(sound.Glass, hz, 0.4, 0.55)
	}
	return w.Room(0.14, 0.42)
}).Every(0.4)

var conjure = sound.New("summon", 2, 0.65, func(v int) audio.Clip {
	w, k := sound.Silence(0.36), sound.Size(v)
	w.Tone(sound.Glide(160*k, 640*k, 0.12).Wobble(0.1, 22), sound.Swell(0.8, 0.14, 0.3))
	w.From(0.15).Strike(sound.Bronze, 880*k, 0.5, 0.22)
	return w.Mono(0.3)
}).Every(0.2)

var ward = sound.New("shield_up", 1, 0.6, func(int) audio.Clip {
	w := sound.Silence(0.4)
	w.Tone(sound.Glide(300, 620, 0.06), sound.Swell(0.6, 0.05, 0.3))
	w.From(0.04).Strike(sound.Bronze, 1240, 0.5, 0.36)
	return w.Mono(0.3)
}).Every(0.2)

var daze = sound.New("stun", 2, 0.6, func(v int) audio.Clip {
	w, k := sound.Silence(0.45), sound.Size(v)
	w.Strike(sound.Bronze, 660*k, 0.7, 0.3)
	w.Tone(sound.Steady(1900*k).Wobble(0.12, 11), sound.Swell(0.3, 0.08, 0.45))
	return w.Mono(0.3)
}).Every(0.2)

var windDown = sound.New("slow", 1, 0.6, func(int) audio.Clip {
	w := sound.Silence(0.45)
	w.Saw(sound.Glide(620, 110, 0.16), sound.Swell(1, 0.02, 0.45))
	return w.Lowpass(sound.Glide(3000, 600, 0.2), 1.4).Mono(0.32)
}).Every(0.4)

var windUp = sound.New("haste", 1, 0.55, func(int) audio.Clip {
	w := sound.Silence(0.3)
	w.Saw(sound.Glide(220, 1300, 0.14), sound.Swell(1, 0.18, 0.3))
	return w.Lowpass(sound.Steady(3600), 1.2).Mono(0.3)
}).Every(0.4)

var wail = sound.New("ghost", 2, 0.55, func(v int) audio.Clip {
	w, k := sound.Silence(0.6), sound.Size(v)
	w.Tone(sound.Arch(380*k, 620*k, 330*k, 0.22, 0.6).Wobble(0.025, 7), sound.Swell(1, 0.2, 0.6))
	return w.Mono(0.22)
}).Every(0.4)

var rush = sound.New("dash", 2, 0.7, func(v int) audio.Clip {
	return sound.Whoosh(v+7, 1100*sound.Size(v), 0.07, 0.26).Mono(0.36)
}).Every(0.12)

var blink = sound.New("teleport", 2, 0.6, func(v int) audio.Clip {
	w, k := sound.Silence(0.26), sound.Size(v)
	w.Tone(sound.Glide(1800*k, 300*k, 0.03), sound.Swell(1, 0.005, 0.1))
	w.From(0.09).Tone(sound.Glide(300*k, 2200*k, 0.06).Wobble(0.08, 60), sound.Swell(0.9, 0.08, 0.16))
	return w.Mono(0.3)
}).Every(0.15)

var suck = sound.New("pull", 2, 0.6, func(v int) audio.Clip {
	w, k := sound.Silence(0.34), sound.Size(v)
	w.Saw(sound.Glide(90*k, 260*k, 0.2), sound.Swell(1, 0.24, 0.34).Wobble(0.5, 32))
	return w.Lowpass(sound.Glide(500, 2600, 0.2), 2).Mono(0.38)
}).Every(0.25)

var gust = sound.New("push", 2, 0.65, func(v int) audio.Clip {
	w, k := sound.Silence(0.34), sound.Size(v)
	w.Noise(v, sound.Glide(1900*k, 400, 0.12), 1.2, sound.Swell(1, 0.03, 0.34))
	w.Tone(sound.Glide(190*k, 70, 0.06), sound.Struck(0.5, 0.25))
	return w.Mono(0.38)
}).Every(0.2)

var hum = sound.New("zone", 2, 0.55, func(v int) audio.Clip {
	w, k := sound.Silence(0.5), sound.Size(v)
	w.Saw(sound.Steady(147*k).Wobble(0.02, 6), sound.Swell(0.7, 0.08, 0.5))
	w.Tone(sound.Steady(441*k), sound.Swell(0.4, 0.12, 0.5).Wobble(0.6, 14))
	return w.Lowpass(sound.Steady(1500), 1.5).Mono(0.3)
}).Every(0.3)

var sizzle = sound.New("zone_hit", 2, 0.7, func(v int) audio.Clip {
	w, k := sound.Silence(0.2), sound.Size(v)
	w.Punch(v, 130*k, 0.1)
	w.Noise(v, sound.Steady(3200*k), 1.5, sound.Swell(0.5, 0.02, 0.2).Wobble(0.6, 70))
	return w.Drive(1.4).Lowpass(sound.Steady(8000), 0.7).Mono(0.36)
}).Every(0.07)
