package sound

import "github.com/retake-engine/retake/audio"

func powerUp(int) audio.Clip {
	w := Silence(0.22)
	w.Strike(Glass, 1046.5, 0.7, 0.12)
	w.From(0.04).Strike(Glass, 1568, 1, 0.24)
	return w.Mono(0.42)
}

func suddenDeath(int) audio.Clip {
	w := Silence(1.4)
	for _, start := range []float64{0, 0.36, 0.72} {
		// Two horns a tritone apart whoop up to their pitch.
		for _, hz := range []float64{440, 443, 622} {
			w.From(start).Saw(Glide(0.66*hz, hz, 0.045), Held(0.012, 0.85, 0.23, 0.07))
		}
	}
	w.scale(0.4).Lowpass(Steady(2100), 1.4)
	w.Tone(Glide(170, 55, 0.04), Struck(0.9, 0.9))
	return w.Drive(1.2).Room(0.2, 0.42)
}

func heartbeat(int) audio.Clip {
	w := Silence(0.44)
	w.Tone(Glide(150, 58, 0.025), Swell(1, 0.006, 0.17))
	w.Noise(1, Steady(340), 1.5, Struck(0.6, 0.13))
	w.From(0.19).Tone(Glide(175, 68, 0.02), Swell(0.7, 0.006, 0.15))
	w.From(0.19).Noise(2, Steady(400), 1.5, Struck(0.45, 0.1))
	return w.Drive(2.6).Lowpass(Steady(750), 0.8).Mono(0.42)
}

// playerDeath is a pop, a boom and falling sparks.
func playerDeath(int) audio.Clip {
	w := Silence(1.15)
	w.Punch(1, 110, 0.3)
	w.Tone(Glide(190, 46, 0.07), Struck(1.1, 1.1))
	w.Noise(2, Glide(2200, 220, 0.13), 0.7, Struck(1.2, 1.1))
	w.Drive(2.2)
	w.Rustle(3, 26, 2200, 0.3, 0.7)
	start := 0.1
	for _, hz := range []float64{2093, 1568, 1245, 1047, 784} {
		w.From(start).Strike(Glass, hz, 0.16, 0.5)
		start += 0.075
	}
	return w.Lowpass(Glide(10000, 4000, 0.3), 0.7).Room(0.16, 0.72)
}

func finalBlow(int) audio.Clip {
	w := Silence(0.95)
	w.Punch(3, 42, 0.95)
	w.Strike(Steel, 420, 0.16, 1.1)
	return w.Drive(2.4).Lowpass(Glide(5000, 1800, 0.3), 0.7).Room(0.14, 0.43)
}

func sweep(int) audio.Clip { return Whoosh(5, 1300, 0.16, 0.42).Mono(0.3) }

func gong(int) audio.Clip {
	w := Silence(2)
	w.Strike(Bronze, 147, 1, 2.4)
	w.Strike(Steel, 311, 0.3, 2)
	w.Punch(2, 55, 0.7)
	return w.Drive(1.5).Room(0.2, 0.4)
}

func victory() []audio.Note {
	s := newScore(225)
	for _, voice := range []struct {
		notes      string
		level, pan float64
	}{
		{"G4 C5 E5 G5 . E5 G5 . C6 - - - - - - - - -", 0.2, 0},
		{"E4 G4 C5 E5 . C5 E5 . G5 - - - - - - - - -", 0.11, -0.5},
		{" .  .  . C5 . G4 B4 . E5 - - - - - - - - -", 0.1, 0.5},
		{"C3 -  - C4 .  . G3 . C3 - - - - - - - - -", 0.13, 0},
	} {
		s.line(&part{play: brass, level: voice.level, pan: voice.pan}, 0, 1, voice.notes)
	}
	s.line(&part{play: bell, level: 0.05, pan: 0.4, rings: true}, 8, 1, "C6 E6 G6 C7")
	s.beat(&part{play: snare, level: 0.11}, 0, 1, "xooX.oox........")
	s.beat(&part{play: kick, level: 0.19}, 0, 1, "x.......X.......")
	s.beat(&part{play: crash, level: 0.09}, 0, 1, "........X.......")
	return s.notes
}

func pop(v int) audio.Clip {
	w := Silence(0.12)
	w.Tone(Glide(820*Size(v), 240, 0.02), Struck(1, 0.12))
	w.Noise(v, Steady(2200), 1, Struck(0.5, 0.02))
	return w.Mono(0.34)
}

func pickupAppears(int) audio.Clip {
	w := Silence(0.35)
	w.Strike(Glass, 1568, 0.6, 0.2)
	w.From(0.07).Strike(Glass, 2093, 0.6, 0.28)
	return w.Mono(0.3)
}

func pickupTaken(int) audio.Clip {
	w := Silence(0.45)
	for i, hz := range [...]float64{784, 988, 1175, 1568} {
		w.From(0.045*float64(i)).Strike(Glass, hz, 0.6, 0.3)
	}
	return w.Mono(0.36)
}
