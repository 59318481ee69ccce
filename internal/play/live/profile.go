package live

import (
	"time"

	"github.com/retake-engine/retake/internal/engine/loop"
)

const (
	// paceFrames is how many frames the frame rate is taken over, and costFrames how many the profile is.
	paceFrames = 120
	costFrames = 30
)

// frameCost is where one frame's time went. Its length is the real time since the frame before.
type frameCost struct{ length, update, physics, draw time.Duration }

// profile times the latest frames.
type profile struct {
	frames   []frameCost // oldest first
	current  frameCost
	phaseEnd time.Time
	frameEnd time.Time
}

func (p *profile) observe(phase loop.Phase) {
	now := time.Now()
	switch phase {
	case loop.PhasePhysics:
		p.current.physics += now.Sub(p.phaseEnd)
	case loop.PhaseUpdate:
		p.current.update += now.Sub(p.phaseEnd)
	}
	p.phaseEnd = now
}

func (p *profile) endFrame(now time.Time, draw time.Duration) {
	if !p.frameEnd.IsZero() {
		p.current.length, p.current.draw = now.Sub(p.frameEnd), draw
		p.frames = append(latest(p.frames, paceFrames-1), p.current)
	}
	p.current, p.frameEnd = frameCost{}, now
}

func latest(frames []frameCost, n int) []frameCost { return frames[max(0, len(frames)-n):] }

func milliseconds(d time.Duration) hundredths { return hundredths(d) / hundredths(time.Millisecond) }

// summary returns the timings of a stats message.
func (p *profile) summary() (s statsMessage) {
	for _, f := range p.frames {
		s.Frame += milliseconds(f.length) / hundredths(len(p.frames))
		s.Worst = max(s.Worst, milliseconds(f.length))
	}
	if s.Frame > 0 {
		s.FPS = tenths(milliseconds(time.Second) / s.Frame)
	}
	recent := latest(p.frames, costFrames)
	count := hundredths(len(recent))
	for _, f := range recent {
		s.Update += milliseconds(f.update) / count
		s.Physics += milliseconds(f.physics) / count
		s.Draw += milliseconds(f.draw) / count
	}
	return s
}

// frameTimes sends the length, update, physics and draw time of each of the latest frames.
func (c call) frameTimes() error {
	frames := make([][4]hundredths, len(c.profile.frames))
	for i, f := range c.profile.frames {
		frames[i] = [...]hundredths{milliseconds(f.length), milliseconds(f.update), milliseconds(f.physics), milliseconds(f.draw)}
	}
	c.client.send(struct {
		Type   string          `json:"type"`
		Frames [][4]hundredths `json:"frames"`
	}{"profile", frames})
	return nil
}
