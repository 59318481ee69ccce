package world

import (
	"cmp"
	"math"
	"slices"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
	"github.com/retake-engine/retake/scene"
)

// Standard tunes the usual mechanics. Only the balls are physics bodies; walls, blades and shots
// are plain geometry, so that a blade may span the arena and a storm of arrows costs little.
type Standard struct {
	// Radius is that of a ball of size 1 in a duel, in px.
	Radius float64 `toml:"radius"`
	// Crowding is how the balls shrink: by the square root of their total area to this power.
	Crowding float64 `toml:"crowding"`
	// Weight is the power of the ratio of two balls' sizes by which a hit between them is multiplied.
	Weight float64 `toml:"weight"`
	// Seek is how far a bounce is turned toward the nearest enemy, in radians, and Pull draws a ball there, in px/s².
	Seek float64 `toml:"seek"`
	Pull float64 `toml:"pull"`
	// ClosedAt is the share of the time to sudden death after which an arena has finished closing.
	ClosedAt    float64 `toml:"closed_at"`
	SpikeDamage int     `toml:"spike_damage"`
	// In sudden death hits count SuddenDamage times, and that doubles every DoubleEvery seconds.
	SuddenDamage float64 `toml:"sudden_damage"`
	DoubleEvery  float64 `toml:"double_every"`
	// The pull then grows by SuddenPull each second, and every cooldown is at most SuddenCooldown seconds.
	SuddenPull     float64 `toml:"sudden_pull"`
	SuddenCooldown float64 `toml:"sudden_cooldown"`
	// From RamAfter seconds into it, a bump is a hit too. Moves can keep balls apart, so
	// from DrainAfter, if that is set, each loses a twentieth of its full HP a second.
	RamAfter   float64 `toml:"ram_after"`
	DrainAfter float64 `toml:"drain_after"`
}

// Mechanics sets a fight up.
func (t Standard) Mechanics(f *Fight) Mechanics {
	m := &standard{Standard: t, Fight: f, pressed: -1}
	f.crowd.living = len(f.Match.Entrants)
	f.scale = m.fitScale(func(int) bool { return true })
	scene.ExposeFunc(f.Run.Root(), "shots", func() int { return len(f.shots.flying) }, nil)
	m.places = m.startingPlaces()
	return m
}

type standard struct {
	Standard
	*Fight
	places  []fmath.Vec
	pressed float64 // seconds of sudden death, or -1 before it
	// fitted is the number of balls for which wanted was worked out.
	fitted int
	wanted float64
}

// fitScale returns the scale that suits the balls that are in the fight.
func (m *standard) fitScale(in func(index int) bool) float64 {
	area := 0.0
	for i := range m.Match.Entrants {
		if size := m.Match.Entrants[i].Size; in(i) {
			area += mul(size, size)
		}
	}
	return mul(m.Radius/FullRadius, fmath.Pow(min(2/area, 1), m.Crowding/2))
}

// startingPlaces spreads the balls evenly: two teams side by side, and any others at random.
func (m *standard) startingPlaces() []fmath.Vec {
	const goldenAngle, few = 2.399963229728653, 6
	n, half := len(m.Match.Entrants), m.Arena.Half.X
	spots := make([]fmath.Vec, n)
	for i := range spots {
		if n <= few {
			spots[i] = fmath.Dir(math.Pi + mul(fmath.Tau, float64(i)/float64(n))).Scale(half * 0.55)
		} else {
			spots[i] = fmath.Dir(mul(goldenAngle, float64(i))).Scale(half * 0.8 * math.Sqrt((float64(i)+0.5)/float64(n)))
		}
	}
	slices.SortStableFunc(spots, func(a, b fmath.Vec) int { return cmp.Compare(a.X, b.X) })
	for i := n - 1; i > 0 && len(m.Match.Teams) > 2; i-- {
		j := m.Run.Rand().Int(i + 1)
		spots[i], spots[j] = spots[j], spots[i]
	}
	places := make([]fmath.Vec, n)
	for _, team := range m.Match.Teams {
		for _, i := range team.Members {
			places[i], spots = arena.Center().Add(spots[0]), spots[1:]
		}
	}
	return places
}

func (m *standard) Enter(b *Ball) (inward float64) {
	b.Radius = m.radius(b.Size)
	b.At = m.Arena.Keep(m.places[b.Index], b.Radius)
	return arena.Center().Sub(b.At).Angle()
}

func (m *standard) Meet() {
	const retargetEvery = 16 // ticks
	m.Arena.Advance(m.Seconds, fmath.Ramp(0, mul(m.ClosedAt, m.Match.SuddenDeath), m.Seconds))
	m.regrow()
	for _, b := range m.Balls {
		if b.active() && !b.Fixed {
			m.meetWalls(b)
		}
	}
	m.crowd.list(m.Balls)
	for _, b := range m.Balls {
		lost := b.Target != nil && !b.Threatens(b.Target)
		if !b.Out && !b.Fixed && (lost || m.Run.Tick() == 0 || (m.Run.Tick()+b.Index)%retargetEvery == 0) {
			b.retarget()
		}
	}
	for _, c := range m.Run.World().Contacts() {
		if c.Begin && c.A.Valid() && c.B.Valid() {
			a, b := m.Balls[c.A.Body().Owner()], m.Balls[c.B.Body().Owner()]
			m.Bump(a, b, c.Point, c.Normal, c.Speed)
			m.ram(a, b, c.Point)
			m.ram(b, a, c.Point)
		}
	}
}

// regrow enlarges the balls step by step as the crowd thins, so that it ends as a duel at full size.
func (m *standard) regrow() {
	const every, step = 10, 1.02 // ticks; the most that they grow at once
	if m.fitted != m.crowd.living {
		m.fitted, m.wanted = m.crowd.living, m.fitScale(func(i int) bool { return !m.Balls[i].Out })
	}
	if m.scale >= m.wanted || !m.Every(every) || m.Winner != Nobody {
		return
	}
	m.scale = min(mul(m.scale, step), m.wanted)
	for _, b := range m.Balls {
		if !b.Out && !b.Fixed {
			b.resize(m.radius(b.Size))
		}
	}
}

func (m *standard) meetWalls(b *Ball) {
	const gentle = 40 // px/s; a slower touch is a ball that is only pressed against the wall
	moved := false
	for range 3 {
		t, ok := m.Arena.Touch(b.At, b.Radius)
		if !ok {
			break
		}
		v := b.Body.Velocity()
		b.At, moved = b.At.Add(t.Normal.Scale(t.Depth+1e-6)), true
		b.Body.SetVelocity(t.Reflect(v))
		if speed := -v.Sub(t.Carry).Dot(t.Normal); speed > gentle && !b.Pinned() {
			m.rebound(b, t, speed)
		}
	}
	if moved {
		b.At = m.Arena.Keep(b.At, b.Radius)
		b.Body.SetPosition(b.At)
	}
}

func (m *standard) rebound(b *Ball, t arena.Touch, speed float64) {
	b.Bounce(t, speed)
	v := b.Body.Velocity()
	if b.Target != nil {
		heading, to := v.Unit(), b.Target.At.Sub(b.At).Unit()
		turned := heading.Turn(fmath.Dir(fmath.Clamp(fmath.Atan2(heading.Cross(to), heading.Dot(to)), -m.Seek, m.Seek)))
		if leaves := turned.Dot(t.Normal) > 0.5; leaves {
			v = turned.Scale(v.Len())
		}
	}
	if t.Post != arena.Wall && m.Arena.Posts[t.Post].Kick > 0 {
		post := &m.Arena.Posts[t.Post]
		v = v.Add(t.Normal.Scale(max(post.Kick-v.Dot(t.Normal), 0)))
		m.PlayAt(sound.Bumper, t.Point, [...]float64{1, 1.26, 1.5}[t.Post%3])
		m.FX.Wave(arena.Center().Add(post.A), post.Radius+16, theme.Yellow, 0.25)
	}
	b.Body.SetVelocity(v)
	if m.Arena.Spiked(t) {
		b.Wear(m.SpikeDamage, "spikes", theme.Pink)
		m.Play(sound.Spikes, t.Point)
		m.FX.Crumbs(t.Point, theme.Red, 2.5*b.Scale, 5)
	}
	if t.Post == arena.Wall {
		b.tellRebound(t)
	}
}

// Rebound follows a bounce off something of a goal's own, which counts as a wall.
func (b *Ball) Rebound(t arena.Touch, speed float64) {
	b.Bounce(t, speed)
	b.tellRebound(t)
}

func (b *Ball) tellRebound(t arena.Touch) {
	if !b.Stunned() {
		for _, a := range b.Arms {
			a.Weapon.Rebound(t)
		}
		b.notice(Moment{Kind: Bounced, At: b.At})
	}
}

func (m *standard) ram(b, victim *Ball, at fmath.Vec) {
	if !b.Threatens(victim) {
		return
	}
	for i := 0; i < len(b.Arms) && !b.Stunned(); i++ {
		b.Arms[i].Weapon.Ram(victim, at)
	}
	if m.pressed >= m.RamAfter {
		m.Land(Blow{From: b, To: victim, Damage: 1, At: at, Sound: sound.Thud, Push: 1, Returned: true})
	}
}

func (m *standard) Step(dt float64) {
	pull := mul(m.Pull+mul(m.SuddenPull, max(m.pressed, 0)), dt)
	for _, b := range m.Balls {
		if !b.active() || b.Target == nil {
			continue
		}
		if !b.Pinned() {
			b.Body.SetVelocity(b.Body.Velocity().Add(b.Target.At.Sub(b.At).Unit().Scale(pull)))
		}
		for _, a := range b.Arms {
			m.swing(a)
		}
	}
	m.flyShots(dt)
}

// swing lets a blade meet its target's, and any enemy that it touches.
func (m *standard) swing(a *Arm) {
	b := a.Owner
	blade, radius := a.Edge()
	if radius == 0 {
		return
	}
	for i := 0; i < len(b.Target.Arms) && a.ParryWait <= 0 && !b.Ghostly() && !b.Target.Ghostly(); i++ {
		theirs := b.Target.Arms[i]
		if other, otherRadius := theirs.Edge(); otherRadius > 0 {
			if at, ok := meeting(blade, other, radius+otherRadius); ok {
				// Each blade is taken to have been driven into the other, so both turn back.
				m.Parry(a, theirs, at)
				a.Turn, theirs.Turn = -a.Turn, -theirs.Turn
			}
		}
	}
	if a.StrikeWait > 0 {
		return
	}
	var near [8]*Ball
	for _, victim := range b.Enemies(near[:0], blade, radius) {
		a.StrikeWait = max(a.StrikeWait, m.Rules.StrikeGap)
		a.Weapon.Strike(victim, victim.Rim(blade.Nearest(victim.At)))
	}
}

// meeting returns a place where two stretches cross or come within a distance of each other.
func meeting(s, t arena.Stretch, within float64) (at fmath.Vec, ok bool) {
	along, other, between := s.B.Sub(s.A), t.B.Sub(t.A), t.A.Sub(s.A)
	if cross := along.Cross(other); cross != 0 {
		if u, v := between.Cross(other)/cross, between.Cross(along)/cross; u >= 0 && u <= 1 && v >= 0 && v <= 1 {
			return s.A.Add(along.Scale(u)), true
		}
	}
	for _, pair := range [...][2]fmath.Vec{{s.B, t.Nearest(s.B)}, {t.B, s.Nearest(t.B)}} {
		if gap := pair[0].Sub(pair[1]); gap.Dot(gap) < within*within {
			return pair[0].Lerp(pair[1], 0.5), true
		}
	}
	return at, false
}

func (m *standard) Press(ticks int) {
	m.pressed = float64(ticks) / float64(Ticks(1))
	for _, b := range m.Balls {
		for _, a := range b.Arms {
			a.Wait = min(a.Wait, m.SuddenCooldown)
		}
		if m.DrainAfter > 0 && m.pressed >= m.DrainAfter && m.Every(Ticks(1)) {
			b.Wear(b.Def.HP/20+1, "time", theme.Red)
		}
	}
}

func (m *standard) Weigh(b *Blow) {
	if b.From.Size != b.To.Size && m.Weight != 0 && !b.Returned {
		b.Damage = mul(b.Damage, fmath.Pow(b.From.Size/b.To.Size, m.Weight))
	}
	if m.pressed >= 0 {
		b.Damage = mul(b.Damage*m.SuddenDamage, fmath.Pow(2, m.pressed/m.DoubleEvery))
	}
}

func (m *standard) Draw(p Pen) { m.drawShots(p) }
