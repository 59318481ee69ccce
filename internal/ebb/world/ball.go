package world

import (
	"cmp"
	"math"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/ebb/sound"
	"github.com/retake-engine/retake/internal/ebb/world/arena"
	"github.com/retake-engine/retake/physics"
	"github.com/retake-engine/retake/scene"
)

// FullRadius is the ball that weapons are measured and drawn for, in px.
const FullRadius = 15.0

// Ball is a fighter in a fight, or a helper that one has summoned.
type Ball struct {
	Def   *Entrant
	Fight *Fight
	Index int
	Team  int
	Node  *scene.Node
	Body  physics.Body
	// Arms has its weapon, or both of a fusion.
	Arms         []*Arm
	Size, Radius float64
	// Scale is Radius as a share of FullRadius. It multiplies every length of the weapon.
	Scale float64
	// At is the body's position in this tick.
	At fmath.Vec
	// Target is the nearest enemy, or nil. Rules 1 has none.
	Target *Ball
	HP     int
	// Hits is how far its weapon has grown.
	Hits int
	Out  bool
	// Leader is whom a helper fights for, and Made the move that summoned it.
	Leader *Ball
	Made   Cause
	// Power multiplies all the damage that it deals.
	Power float64
	// Tempo multiplies how fast it flies, spins and reloads, and Zest only the first.
	Tempo, Zest float64
	// SelfDriven leaves its speed to its weapon.
	SelfDriven bool
	// Fixed marks a block, which never moves. Only the side that it is For can hurt it, or any if that is Nobody.
	Fixed bool
	For   int
	// Lingers lets what it has let loose go on once it is out.
	Lingers bool

	shape      physics.Shape
	hooks      []Hooks // its weapons' first, and the last lasting of them outlast those
	lasting    int
	movers     []Mover
	basePower  float64   // before that of the weapon that it holds now
	earned     float64   // the fraction of a hit that has yet to grow its weapon
	owed       float64   // the fraction of an HP that it has yet to lose, or below zero to gain
	lastCause  string    // of the last HP that it lost
	hurtBy     *Ball     // who last hit it
	fellAt     int       // one more than the tick in which it last had no HP
	shots      int       // how many it has in flight
	guardAt    float64   // the fight's time from which its blade can stop a shot again
	spentUntil float64   // the fight's time up to which its moves have used their budget
	until      float64   // the fight's time at which a helper leaves
	grounded   float64   // seconds near the floor
	pinned     float64   // seconds left
	stunned    float64   // seconds left
	ghostly    float64   // seconds left
	rooted     bool      // it is pinned for good
	freed      fmath.Vec // its velocity once it is no longer pinned
}

func (f *Fight) newBall(index int, def *Entrant) *Ball {
	return &Ball{
		Def: def, Fight: f, Index: index, Team: def.Team, Size: def.Size, HP: def.HP - def.Wounds, Hits: def.Hits,
		Tempo: 1, Zest: 1, basePower: cmp.Or(def.Power, 1), owed: f.Rules.Rounding, spentUntil: -1,
	}
}

func (f *Fight) enter(index int) *Ball {
	b, rng := f.newBall(index, &f.Match.Entrants[index]), f.Run.Rand()
	turn := rng.Sign()
	inward := f.Mechanics.Enter(b)
	push := fmath.Dir(inward + rng.Range(-f.Rules.StartSpread, f.Rules.StartSpread)).Scale(f.Rules.StartSpeed)
	b.embody("ball", push, inward+math.Pi+rng.Range(-1, 1))
	for _, a := range b.Arms {
		a.Turn = turn
	}
	return b
}

// embody gives a ball its body, node and weapon.
func (b *Ball) embody(kind string, velocity fmath.Vec, angle float64) {
	f := b.Fight
	def := physics.BodyDef{Position: b.At, Velocity: velocity, Angle: angle, Mass: b.Size * b.Size, FixedSpin: true, Group: b.Index + 1, Owner: b.Index}
	if b.Fixed {
		def = physics.BodyDef{Kind: physics.Static, Position: b.At, Owner: b.Index}
	}
	b.Body = f.Run.World().Add(def)
	b.resize(b.Radius)
	b.Node = f.Run.Root().Add(b.Def.Name, kind)
	b.Node.Attach(b.Body)
	scene.ExposeFunc(b.Node, "hp", func() int { return b.HP }, b.setHP)
	scene.ExposeFunc(b.Node, "hits", func() int { return b.Hits }, func(n int) { b.setHits(min(max(n, 0), f.Rules.MaxHP)) })
	b.arm()
	b.addOwnHooks()
	scene.ExposeFunc(b.Node, "cooldown", func() float64 { return b.Arms[0].Wait }, func(wait float64) { b.Arms[0].Wait = wait })
	// A weapon that it becomes later is as strong, beside this one, as it is by itself.
	b.basePower = b.Power
}

// Model returns a ball that is in no fight, only to be drawn, with its weapon as some hits would leave it.
func Model(def *Entrant, hits int) *Ball {
	b := &Ball{Def: def, HP: def.HP, Hits: hits, Size: def.Size, Radius: FullRadius, Scale: 1, Tempo: 1, Zest: 1, basePower: cmp.Or(def.Power, 1)}
	b.arm()
	b.addOwnHooks()
	return b
}

// arm gives it the weapon of its Def. The first Arm stays the same value, so that its own moves still have it.
func (b *Ball) arm() {
	gear, first := b.Def.Gear, new(Arm)
	if b.Fight != nil {
		gear = gear.In(b.Fight.Arena.Def)
	}
	if b.Arms != nil {
		first = b.Arms[0]
	}
	b.Power, b.Arms = mul(b.basePower, gear.Power), []*Arm{first}
	if first.take(b, &gear); gear.Second != nil {
		b.Arms = append(b.Arms, &Arm{second: true})
		b.Arms[1].take(b, gear.Second)
	}
	var hooks []Hooks
	for _, a := range b.Arms {
		if hooks = append(hooks, a.Weapon); a.Gear.Moves != nil {
			hooks = append(hooks, a.Gear.Moves.Attach(a))
		}
		hooks = withTraits(hooks, a.Gear.Traits)
	}
	b.setHooks(append(hooks, b.hooks[len(b.hooks)-b.lasting:]...))
}

func (b *Ball) addOwnHooks() {
	var own []Hooks
	if b.Def.Moves != nil {
		own = append(own, b.Def.Moves.Attach(b.Arms[0]))
	}
	own = withTraits(own, b.Def.Traits)
	b.lasting = len(own)
	b.setHooks(append(b.hooks, own...))
}

func withTraits(hooks []Hooks, traits []TraitLevel) []Hooks {
	for _, t := range traits {
		hooks = append(hooks, t.Trait.New(t.Strength))
	}
	return hooks
}

func (b *Ball) setHooks(hooks []Hooks) {
	b.hooks, b.movers = hooks, nil
	for _, h := range hooks {
		if mover, ok := h.(Mover); ok {
			b.movers = append(b.movers, mover)
		}
	}
}

// disarm ends what its weapons are doing, and takes away the shots that would stay for good.
func (b *Ball) disarm() {
	b.SelfDriven, b.Zest = false, 1
	for _, a := range b.Arms {
		a.Weapon.Drop()
	}
	for _, s := range b.Fight.shots.flying {
		if s.Owner == b && s.Life == 0 {
			s.End()
		}
	}
}

func (b *Ball) resize(radius float64) {
	b.Radius, b.Scale = radius, radius/FullRadius
	if b.shape.Remove(); !b.Ghostly() {
		geometry := physics.Circle(fmath.Vec{}, radius)
		if b.Fixed {
			geometry = physics.Box(b.Square().Add(b.At.Scale(-1)))
		}
		b.shape = b.Body.AddShape(physics.ShapeDef{Geometry: geometry, Tag: b.Fight.BallTag, Restitution: 1})
	}
}

func (b *Ball) setHP(hp int) {
	if !b.Out {
		b.HP = min(max(hp, 0), b.Fight.Rules.MaxHP)
	}
}

func (b *Ball) setHits(hits int) {
	b.Hits = hits
	for _, a := range b.Arms {
		a.grow()
	}
}

// HitWorth returns how much of a step of growth a hit is. In a crowd hits come so easily that a whole one would end it in ten seconds.
func (f *Fight) HitWorth() float64 {
	return mul(cmp.Or(f.Match.Haste, 1), fmath.Pow(float64(max(f.Living()-1, 1)), -f.Rules.EasyHits))
}

// Grow counts one more hit toward its weapon's growth.
func (b *Ball) Grow() {
	b.earned += b.Fight.HitWorth()
	if steps := Whole(&b.earned); steps > 0 {
		b.setHits(b.Hits + steps)
	}
}

// GrowBy is Grow for a hit that was blocked. Its moves that grow a number count it too.
func (b *Ball) GrowBy(blow *Blow) {
	b.Grow()
	b.notice(Moment{Kind: Hit, At: blow.At, Other: blow.To, Shot: blow.Shot, Blocked: true})
}

func (b *Ball) active() bool { return !b.Out && b.Node.Enabled() }

// gone reports whether it is out, with all that it let loose.
func (b *Ball) gone() bool { return b.Out && !b.Lingers }

// Health returns the share of its full HP that it has, up to 1.
func (b *Ball) Health() float64 { return min(float64(b.HP)/float64(b.Def.HP), 1) }

// Threatens reports whether b's weapon can hurt another ball.
func (b *Ball) Threatens(other *Ball) bool {
	return b.Opposes(other) && other.HP > 0 && !b.gone() && b.Fight.Winner == Nobody
}

// locate follows the physics step.
func (b *Ball) locate(dt float64) {
	b.At = b.Body.Position()
	for _, a := range b.Arms {
		if a.second && b.Node.Enabled() {
			a.angle += mul(a.spin, dt)
		}
		a.Facing = fmath.Dir(a.Angle())
	}
}

func (b *Ball) update(dt float64) {
	if b.Fixed { // it has only its statuses
		for _, h := range b.hooks[1:] {
			h.Tick(b, dt)
		}
		return
	}
	for _, a := range b.Arms {
		a.StrikeWait -= dt
		a.ParryWait -= dt
		turns := min(a.Weapon.Turns(), b.Fight.Rules.MaxSpin)
		a.SetSpinning(mul(a.Turn*fmath.Tau, turns*b.Tempo))
	}
	switch {
	case b.pinned > 0:
		b.stayPinned(dt)
	case b.rooted:
		b.holdStill(dt)
	case !b.SelfDriven:
		b.keepLively(dt)
	}
	if b.Ghostly() {
		if b.ghostly -= dt; !b.Ghostly() {
			b.resize(b.Radius)
		}
	}
	if b.stunned -= dt; !b.Stunned() {
		for _, a := range b.Arms {
			a.Wait = max(a.Wait-mul(dt, b.Tempo), 0)
			a.Weapon.Update(dt)
		}
	}
	for _, h := range b.hooks[1:] {
		h.Tick(b, dt)
	}
}

// keepLively holds the ball's energy in a band, so that bouncing neither dies down nor runs wild.
func (b *Ball) keepLively(dt float64) {
	const usualHalf, weightlessHeight = 100, 70 // px
	rules, place, v := b.Fight.Rules, b.Fight.Arena, b.Body.Velocity()
	height := place.Floor() - b.Radius - b.At.Y
	if place.Weightless {
		height = weightlessHeight
	}
	zest := mul(b.Tempo, b.Zest)
	speed2, tall, most := v.Dot(v), mul(place.Half.Y, place.Size)/usualHalf*zest*zest, mul(rules.MaxSpeed, zest)
	switch fall := height + speed2/(2*rules.Gravity); {
	case speed2 > most*most:
		b.Body.SetVelocity(v.Unit().Scale(most))
	case fall < rules.LowEnergy*tall:
		b.Body.SetVelocity(v.Scale(1 + mul(rules.EnergyPull, dt)))
	case fall > rules.HighEnergy*tall:
		b.Body.SetVelocity(v.Scale(1 - mul(rules.EnergyPull, dt)))
	}
	if height > b.Radius {
		b.grounded = 0
	} else if b.grounded += dt; b.grounded > rules.HopAfter {
		b.grounded = 0
		b.Body.SetVelocity(fmath.V(v.X/2, -rules.HopSpeed))
		b.Fight.Play(sound.Hop, b.At)
	}
}

// Bounce follows a bounce off a wall, which the ball closed on at some speed. It keeps
// a ball that leaves the floor from skimming along it, or from hopping on one spot.
func (b *Ball) Bounce(t arena.Touch, speed float64) {
	f := b.Fight
	if v := b.Body.Velocity(); t.Normal.Y < -0.5 && v.Y < 0 && !f.Arena.Weightless {
		lean := fmath.Atan2(math.Abs(v.X), -v.Y)
		if kept := fmath.Clamp(lean, f.Rules.SteepestBounce, f.Rules.FlattestBounce); kept != lean {
			b.Body.SetVelocity(fmath.Dir(math.Copysign(kept, v.X) - math.Pi/2).Scale(v.Len()))
		}
	}
	const hard = 200 // px/s; a softer bounce has no thud
	var thud *sound.Effect
	if speed > hard {
		thud = sound.BallWall
		f.FX.Dust(t.Point, t.Normal)
	}
	if f.PlayBounce(thud, t.Point); f.audience != nil {
		f.audience.Bounced(b, t.Point, t.Normal, speed)
	}
}

// Push changes its velocity. A large ball gives way less.
func (b *Ball) Push(change fmath.Vec) {
	if change = change.Scale(1 / b.Size); b.pinned > 0 || b.Fixed {
		b.freed = b.limited(b.freed.Add(change))
	} else {
		b.Body.SetVelocity(b.limited(b.Body.Velocity().Add(change)))
	}
}

func (b *Ball) limited(v fmath.Vec) fmath.Vec {
	if most := b.Fight.Rules.MaxPushed; most > 0 && v.Dot(v) > most*most {
		return v.Unit().Scale(most)
	}
	return v
}

// Pin holds the ball still for some seconds, after which it goes on as it was going.
func (b *Ball) Pin(seconds float64) {
	if b.pinned <= 0 {
		b.freed = b.Body.Velocity()
	}
	b.pinned = max(b.pinned, seconds)
}

// Pinned reports whether it is being held still.
func (b *Ball) Pinned() bool { return b.pinned > 0 }

// Stun pins it, and stops its weapon too.
func (b *Ball) Stun(seconds float64) {
	b.Pin(seconds)
	b.stunned = max(b.stunned, seconds)
}

// Stunned reports whether its weapon is stopped.
func (b *Ball) Stunned() bool { return b.stunned > 0 }

func (b *Ball) stayPinned(dt float64) {
	if b.pinned -= dt; b.pinned <= 0 {
		b.Body.SetVelocity(b.freed)
		return
	}
	b.holdStill(dt)
	for _, a := range b.Arms {
		a.SetSpinning(0)
	}
}

func (b *Ball) holdStill(dt float64) {
	b.Body.SetVelocity(fmath.V(0, -b.Fight.Run.World().Gravity.Y*dt))
}

// Ghost lets balls, blades and shots pass through it for some seconds. Nothing does in sudden death.
func (b *Ball) Ghost(seconds float64) {
	if seconds > 0 && !b.Fight.SuddenDeath() && !b.Fixed {
		b.ghostly = max(b.ghostly, seconds)
		b.shape.Remove()
	}
}

// Ghostly reports whether things pass through it.
func (b *Ball) Ghostly() bool { return b.ghostly > 0 }

// MoveTo puts it at the nearest place to p that is inside the walls.
func (b *Ball) MoveTo(p fmath.Vec) {
	if !b.Fixed {
		b.At = b.Fight.Arena.Keep(p, b.Radius)
		b.Body.SetPosition(b.At)
	}
}

// LastCause names what took the last HP that it lost: "hit", "poison" and so on.
func (b *Ball) LastCause() string { return b.lastCause }

// Burst takes the ball and its shots out of the fight.
func (b *Ball) Burst() {
	f := b.Fight
	b.Out, b.Node.Hidden = true, true
	b.Body.SetEnabled(false)
	for _, a := range b.Arms {
		a.Weapon.Drop()
	}
	f.Play(sound.PlayerDeath, b.At)
	if f.audience != nil {
		f.audience.Burst(b)
	}
}
