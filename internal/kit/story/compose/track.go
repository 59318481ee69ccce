package compose

import "github.com/retake-engine/retake/fmath"

// TickRate is the number of ticks in a second.
const TickRate = 120

// Ticks rounds milliseconds up to whole ticks.
func Ticks(milliseconds int) int64 { return max((int64(milliseconds)*TickRate+999)/1000, 0) }

// Clock is a way to tell the time.
type Clock int

// A script's queries go by a clock on which a wait for the reader outlasts every motion. So no reader, and no host, changes their answers.
const (
	Picture Clock = iota
	Script
)

// Time is the tick on each Clock.
type Time [2]int64

// Value is an offset or a scale (x, y), an angle, or a tint (red, green, blue and alpha, from 0 to 255).
type Value [4]float64

// Vec returns an offset or a scale.
func (v Value) Vec() fmath.Vec { return fmath.V(v[0], v[1]) }

func (v Value) toward(to Value, share float64) Value {
	for i := range v {
		v[i] = fmath.Lerp(v[i], to[i], share)
	}
	return v
}

// Span is a stretch of time. Its zero value is over.
type Span struct {
	start  Time
	length int64
}

// NewSpan starts after a delay, and lasts for a length. Both are in milliseconds.
func NewSpan(now Time, delay, length int) Span {
	return Span{Time{now[Picture] + Ticks(delay), now[Script] + Ticks(delay)}, Ticks(length)}
}

// Left returns how many ticks it has yet to last.
func (s Span) Left(c Clock, now Time) int64 { return max(s.start[c]+s.length-now[c], 0) }

// Share returns how much of it is over, from 0 to 1.
func (s Span) Share(c Clock, now Time) float64 {
	switch {
	case s.Left(c, now) == 0:
		return 1
	case now[c] <= s.start[c]:
		return 0
	}
	return float64(now[c]-s.start[c]) / float64(s.length)
}

// Track is a value that may be on its way, in a straight line, to another.
type Track struct {
	from [2]Value // by Clock
	to   Value
	span Span
}

// At returns the value now.
func (t *Track) At(c Clock, now Time) Value {
	if share := t.span.Share(c, now); share < 1 {
		return t.from[c].toward(t.to, share)
	}
	return t.to
}

// Set changes the value. One that is on its way goes on from there to the same end.
func (t *Track) Set(now Time, v Value) {
	if t.from = [2]Value{v, v}; t.span.Left(Script, now) == 0 {
		t.to, t.span = v, Span{}
	}
}

// Aim sends the value to another.
func (t *Track) Aim(now Time, to Value, span Span) {
	*t = Track{[2]Value{t.At(Picture, now), t.At(Script, now)}, to, span}
}

// Loop is a motion that repeats. With no Period there is none.
type Loop struct {
	Period int // milliseconds
	To     Value
	Start  int64 // on the Picture clock
}

// Turns returns how many whole periods are over, and the share of the next.
func (l *Loop) Turns(now Time) (whole int64, share float64) {
	if l.Period <= 0 {
		return 0, 0
	}
	passed, period := (now[Picture]-l.Start)*1000, int64(l.Period)*TickRate
	return passed / period, float64(passed%period) / float64(period)
}

// Swing returns a value that goes to the loop's and back in each period.
func (l *Loop) Swing(now Time, from Value) Value {
	_, share := l.Turns(now)
	return from.toward(l.To, min(share, 1-share)*2)
}
