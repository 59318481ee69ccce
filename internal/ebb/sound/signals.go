package sound

import "github.com/retake-engine/retake/audio"

func powerUp(int) audio.Clip {
	w := silence(0.22)
	w.strike(glass, 1046.5, 0.7, 0.12)
	w.from(0.04).strike(glass, 1568, 1, 0.24)
	return w.mono(0.42)
}

func suddenDeath(int) audio.Clip {
	w := silence(1.4)
	for _, start := range []float64{0, 0.36, 0.72} {
		// Two horns a tritone apart whoop up to their pitch.
		for _, hz := range []float64{440, 443, 622} {
			w.from(start).saw(glide(0.66*hz, hz, 0.045), held(0.012, 0.85, 0.23, 0.07))
		}
	}
	w.scale(0.4).lowpass(steady(2100), 1.4)
	w.tone(glide(170, 55, 0.04), struck(0.9, 0.9))
	return w.drive(1.2).room(0.2, 0.42)
}

func heartbeat(int) audio.Clip {
	w := silence(0.44)
	w.tone(glide(150, 58, 0.025), swell(1, 0.006, 0.17))
	w.noise(1, steady(340), 1.5, struck(0.6, 0.13))
	w.from(0.19).tone(glide(175, 68, 0.02), swell(0.7, 0.006, 0.15))
	w.from(0.19).noise(2, steady(400), 1.5, struck(0.45, 0.1))
	return w.drive(2.6).lowpass(steady(750), 0.8).mono(0.42)
}

// playerDeath is a pop, a boom and falling sparks.
func playerDeath(int) audio.Clip {
	w := silence(1.15)
	w.punch(1, 110, 0.3)
	w.tone(glide(190, 46, 0.07), struck(1.1, 1.1))
	w.noise(2, glide(2200, 220, 0.13), 0.7, struck(1.2, 1.1))
	w.drive(2.2)
	w.rustle(3, 26, 2200, 0.3, 0.7)
	start := 0.1
	for _, hz := range []float64{2093, 1568, 1245, 1047, 784} {
		w.from(start).strike(glass, hz, 0.16, 0.5)
		start += 0.075
	}
	return w.lowpass(glide(10000, 4000, 0.3), 0.7).room(0.16, 0.72)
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
