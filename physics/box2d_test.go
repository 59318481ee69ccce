package physics

import (
	"testing"

	"github.com/ByteArena/box2d"

	"github.com/retake-engine/retake/fmath"
)

// pixelsPerMetre brings our scenes to the sizes that Box2D is tuned for.
const pixelsPerMetre = 32

func metres(p fmath.Vec) box2d.B2Vec2 {
	return box2d.MakeB2Vec2(p.X/pixelsPerMetre, p.Y/pixelsPerMetre)
}

func pixels(p box2d.B2Vec2) fmath.Vec { return v(p.X, p.Y).Scale(pixelsPerMetre) }

func peerBody(w *box2d.B2World, def BodyDef) *box2d.B2Body {
	d := box2d.MakeB2BodyDef()
	d.Type = map[Kind]uint8{Dynamic: box2d.B2BodyType.B2_dynamicBody, Static: box2d.B2BodyType.B2_staticBody}[def.Kind]
	d.Position, d.LinearVelocity, d.Angle, d.AngularVelocity = metres(def.Position), metres(def.Velocity), def.Angle, def.Spin
	d.Bullet, d.FixedRotation, d.AllowSleep = def.Bullet, def.FixedSpin, false
	if def.NoGravity {
		d.GravityScale = 0
	}
	return w.CreateBody(&d)
}

// peerFixture converts a circle or a polygon; Box2D 2.3 has no capsules.
func peerFixture(def ShapeDef) *box2d.B2FixtureDef {
	f := box2d.MakeB2FixtureDef()
	f.Density, f.Friction, f.Restitution = 1, def.Friction, def.Restitution
	var points []box2d.B2Vec2
	for _, p := range def.Geometry.points() {
		points = append(points, metres(p))
	}
	if len(points) == 1 {
		circle := box2d.NewB2CircleShape()
		circle.M_p, circle.M_radius = points[0], def.Geometry.radius/pixelsPerMetre
		f.Shape = circle
	} else {
		polygon := box2d.NewB2PolygonShape()
		polygon.Set(points, len(points))
		f.Shape = polygon
	}
	return &f
}

func TestAgreesWithBox2D(t *testing.T) {
	type part struct {
		body  BodyDef
		shape ShapeDef
	}
	ground := func(angle float64) part {
		return part{BodyDef{Kind: Static, Angle: angle}, ShapeDef{Geometry: Box(fmath.R(-1000, 0, 2000, 50)), Friction: 0.4}}
	}
	disc := func(at, velocity fmath.Vec, radius, restitution float64) part {
		return part{BodyDef{Position: at, Velocity: velocity}, ShapeDef{Geometry: Circle(origin, radius), Restitution: restitution, Friction: 0.4}}
	}
	block := func(def BodyDef, g Geometry) part { return part{def, ShapeDef{Geometry: g, Friction: 0.4}} }
	for name, c := range map[string]struct {
		gravity float64
		steps   int
		parts   []part
	}{
		"a disc bounces":             {384, 130, []part{ground(0), disc(v(0, -100), v(60, 0), 16, 0.7)}},
		"a disc skids, then rolls":   {384, 240, []part{ground(0), disc(v(0, -16), v(150, 0), 16, 0)}},
		"a disc rolls downhill":      {384, 180, []part{ground(0.2), disc(v(0, -16.4), origin, 16, 0)}},
		"a box slides downhill":      {384, 180, []part{ground(0.5), block(BodyDef{Position: v(0, -18.6), Angle: 0.5}, square(32))}},
		"a tilted box falls flat":    {384, 240, []part{ground(0), block(BodyDef{Position: v(0, -60), Angle: 0.3}, square(32))}},
		"a plank topples":            {384, 300, []part{ground(0), block(BodyDef{Position: v(0, -34), Angle: 0.5}, Box(fmath.R(-8, -32, 16, 64)))}},
		"unequal discs glance":       {0, 100, []part{disc(origin, v(120, 0), 16, 0.9), disc(v(70, 12), origin, 24, 0.9)}},
		"a disc spins a wedge round": {0, 90, []part{disc(v(-60, 20), v(100, 0), 12, 0.5), block(BodyDef{}, Polygon(v(0, -40), v(40, 0), v(0, 40)))}},
	} {
		t.Run(name, func(t *testing.T) {
			w, peer := newSolidWorld(c.gravity), box2d.MakeB2World(metres(v(0, c.gravity)))
			twins := map[Body]*box2d.B2Body{}
			for _, p := range c.parts {
				b := w.put(p.body, p.shape.Geometry, p.shape.Restitution, p.shape.Friction)
				twins[b] = peerBody(&peer, p.body)
				twins[b].CreateFixtureFromDef(peerFixture(p.shape))
			}
			for range c.steps {
				w.Step(tick)
				peer.Step(tick, 8, 3)
			}
			// Box2D wraps polygons in a third of a pixel, and each engine may time a bounce a step wrong.
			for b, twin := range twins {
				nearVec(t, "position", b.Position(), pixels(twin.GetPosition()), 2)
				nearVec(t, "velocity", b.Velocity(), pixels(twin.GetLinearVelocity()), 1+2*c.gravity*tick)
				near(t, "angle", b.Angle(), twin.GetAngle(), 0.05)
				near(t, "spin", b.Spin(), twin.GetAngularVelocity(), 0.1)
			}
		})
	}
}

// peerBattle is battle, in Box2D.
type peerBattle struct {
	world box2d.B2World
	balls []*box2d.B2Body
	twin  *battle // lends its random numbers
}

// Box2D's categories for a battle.
const (
	peerWall = 1 << iota
	peerBall
	peerWeapon
	peerShot
	peerHitbox
)

func attach(b *box2d.B2Body, g Geometry, category, mask uint16, group int) {
	f := peerFixture(ShapeDef{Geometry: g, Restitution: 1})
	f.Filter = box2d.B2Filter{CategoryBits: category, MaskBits: mask, GroupIndex: int16(-group)}
	f.IsSensor = category == peerHitbox
	b.CreateFixtureFromDef(f)
}

func newPeerBattle() *peerBattle {
	w := &peerBattle{world: box2d.MakeB2World(metres(v(0, arenaGravity))), twin: newBattle(1, 2, 40)}
	w.world.SetContactFilter(&box2d.B2ContactFilter{})
	for _, r := range walls(arenaSize, 40) {
		attach(peerBody(&w.world, BodyDef{Kind: Static}), Box(r), peerWall, peerBall|peerShot, 0)
	}
	blade := Box(fmath.R(ballRadius, -weaponRadius, weaponReach-ballRadius, 2*weaponRadius))
	for i, ball := range w.twin.balls {
		b := peerBody(&w.world, BodyDef{Position: ball.Position(), Velocity: ball.Velocity(), Spin: ball.Spin(), FixedSpin: true})
		attach(b, Circle(origin, ballRadius), peerBall, peerWall|peerBall|peerHitbox, i+1)
		attach(b, blade, peerWeapon, peerWeapon|peerShot, i+1)
		attach(b, blade, peerHitbox, peerBall, i+1)
		w.balls = append(w.balls, b)
	}
	return w
}

func (w *peerBattle) fire(ball int) *box2d.B2Body {
	b := peerBody(&w.world, BodyDef{
		Position: pixels(w.balls[ball].GetPosition()), Velocity: w.twin.heading(shotSpeed),
		FixedSpin: true, NoGravity: true, Bullet: true,
	})
	attach(b, Circle(origin, shotRadius), peerShot, peerWall|peerWeapon, ball+1)
	attach(b, Circle(origin, shotRadius), peerHitbox, peerBall, ball+1)
	return b
}
