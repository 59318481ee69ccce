package fight

import (
	"cmp"
	"math"
	"slices"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/arena"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/scene"
)

// Brawl tunes the mechanics from rules 2 on. Only the balls are physics bodies; walls, blades and shots
// are plain geometry, so that a blade may span the arena and a storm of arrows costs little.
type Brawl struct {
	// Radius is that of a ball of size 1 in a duel, in px.
	Radius float64
	// Crowding is how the balls shrink: by the square root of their total area to this power.
	Crowding float64
	// Seek is how far a bounce is turned toward the nearest enemy, in radians, and Pull draws a ball there, in px/s².
	Seek, Pull float64
	// ClosedAt is the share of the time to sudden death after which an arena has finished closing.
	ClosedAt    float64
	SpikeDamage int

	// In sudden death hits count SuddenDamage times, and that doubles every DoubleEvery seconds.
	SuddenDamage, DoubleEvery float64
	// The pull then grows by SuddenPull each second, and every cooldown is at most SuddenCooldown seconds.
	SuddenPull, SuddenCooldown float64
	// From RamAfter seconds into it, a bump is a hit too, so that a fight ends whatever the weapons.
	RamAfter float64
}

// Mechanics sets a fight up.
func (t Brawl) Mechanics(f *Fight) Mechanics {
	m := &brawl{Brawl: t, Fight: f, pressed: -1}
	f.crowd.living = len(f.Match.Entrants)
	f.scale = m.fitScale(func(int) bool { return true })
	scene.ExposeFunc(f.Run.Root(), "shots", func() int { return len(f.shots.flying) }, nil)
	m.places = m.startingPlaces()
	return m
}

type brawl struct {
	Brawl
	*Fight
	places  []fmath.Vec
	pressed float64 // seconds of sudden death, or -1 before it
	// fitted is the number of balls for which wanted was worked out.
	fitted int
	wanted float64
}

// fitScale returns the scale that suits the balls that are in the fight.
func (m *brawl) fitScale(in func(index int) bool) float64 {
	area := 0.0
	for i := range m.Match.Entrants {
		if size := m.Match.Entrants[i].Size; in(i) {
			area += mul(size, size)
		}
	}
	return mul(m.Radius/FullRadius, fmath.Pow(min(2/area, 1), m.Crowding/2))
}

// startingPlaces spreads the balls evenly: two teams side by side, and any others at random.
func (m *brawl) startingPlaces() []fmath.Vec {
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

func (m *brawl) Enter(b *Fighter) (inward float64) {
	b.Radius = mul(FullRadius*m.scale, b.Def.Size)
	b.At = m.Arena.Keep(m.places[b.Index], b.Radius)
	return arena.Center().Sub(b.At).Angle()
}

func (m *brawl) Meet() {
	const retargetEvery = 16 // ticks
	m.Arena.Advance(m.Seconds, fmath.Ramp(0, mul(m.ClosedAt, m.Match.SuddenDeath), m.Seconds))
	m.regrow()
	for _, b := range m.Fighters {
		if b.active() {
			m.meetWalls(b)
		}
	}
	m.crowd.list(m.Fighters)
	for _, b := range m.Fighters {
		lost := b.Target != nil && !b.Threatens(b.Target)
		if !b.Out && (lost || m.Run.Tick() == 0 || (m.Run.Tick()+b.Index)%retargetEvery == 0) {
			b.retarget()
		}
	}
	for _, c := range m.Run.World().Contacts() {
		if c.Begin && c.A.Valid() && c.B.Valid() {
			a, b := m.Fighters[c.A.Body().Owner()], m.Fighters[c.B.Body().Owner()]
			m.Bump(a, b, c.Point, c.Normal, c.Speed)
			m.ram(a, b, c.Point)
			m.ram(b, a, c.Point)
		}
	}
}

// regrow enlarges the balls step by step as the crowd thins, so that it ends as a duel at full size.
func (m *brawl) regrow() {
	const every, step = 10, 1.02 // ticks; the most that they grow at once
	if m.fitted != m.crowd.living {
		m.fitted, m.wanted = m.crowd.living, m.fitScale(func(i int) bool { return !m.Fighters[i].Out })
	}
	if m.scale >= m.wanted || !m.Every(every) || m.Winner != Nobody {
		return
	}
	m.scale = min(mul(m.scale, step), m.wanted)
	for _, b := range m.Fighters {
		if !b.Out {
			b.resize(mul(FullRadius*m.scale, b.Def.Size))
		}
	}
}

func (m *brawl) meetWalls(b *Fighter) {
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
		if speed := -v.Dot(t.Normal); speed > gentle && !b.Pinned() {
			m.rebound(b, t, speed)
		}
	}
	if moved {
		b.At = m.Arena.Keep(b.At, b.Radius)
		b.Body.SetPosition(b.At)
	}
}

func (m *brawl) rebound(b *Fighter, t arena.Touch, speed float64) {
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
	if !b.Stunned() && t.Post == arena.Wall {
		b.Weapon.Rebound(t)
	}
}

func (m *brawl) ram(b, victim *Fighter, at fmath.Vec) {
	if !b.Threatens(victim) {
		return
	}
	if !b.Stunned() {
		b.Weapon.Ram(victim, at)
	}
	if m.pressed >= m.RamAfter {
		m.Land(Blow{From: b, To: victim, Damage: 1, At: at, Sound: sound.Thud, Push: 1, Returned: true})
	}
}

func (m *brawl) Step(dt float64) {
	pull := mul(m.Pull+mul(m.SuddenPull, max(m.pressed, 0)), dt)
	for _, b := range m.Fighters {
		if !b.active() || b.Target == nil {
			continue
		}
		if !b.Pinned() {
			b.Body.SetVelocity(b.Body.Velocity().Add(b.Target.At.Sub(b.At).Unit().Scale(pull)))
		}
		m.swing(b)
	}
	m.flyShots(dt)
}

// blade returns where the fighter's blade is in the world. A radius of 0 means that it has none now.
func (b *Fighter) blade() (s arena.Stretch, radius float64) {
	if b.Stunned() || b.Arm.Blade.Radius == 0 {
		return s, 0
	}
	return arena.Stretch{A: b.Arm.Point(b.Arm.Blade.From), B: b.Arm.Point(b.Arm.Blade.To)}, mul(b.Arm.Blade.Radius, b.Scale)
}

// swing lets a blade meet its target's, and any enemy that it touches.
func (m *brawl) swing(b *Fighter) {
	blade, radius := b.blade()
	if radius == 0 {
		return
	}
	if other, otherRadius := b.Target.blade(); otherRadius > 0 && b.ParryWait <= 0 {
		if at, ok := meeting(blade, other, radius+otherRadius); ok {
			// Each blade is taken to have been driven into the other, so both turn back.
			m.Parry(b, b.Target, at)
			b.Turn, b.Target.Turn = -b.Turn, -b.Target.Turn
		}
	}
	if b.StrikeWait > 0 {
		return
	}
	var near [8]*Fighter
	for _, victim := range b.Enemies(near[:0], blade, radius) {
		b.StrikeWait = max(b.StrikeWait, m.Rules.StrikeGap)
		b.Weapon.Strike(victim, victim.Rim(blade.Nearest(victim.At)))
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

func (m *brawl) Press(ticks int) {
	m.pressed = float64(ticks) / float64(Ticks(1))
	for _, b := range m.Fighters {
		b.Arm.Wait = min(b.Arm.Wait, m.SuddenCooldown)
	}
}

func (m *brawl) Weigh(b *Blow) {
	if m.pressed >= 0 {
		b.Damage = mul(b.Damage*m.SuddenDamage, fmath.Pow(2, m.pressed/m.DoubleEvery))
	}
}

func (m *brawl) Draw(p Pen) { m.drawShots(p) }
