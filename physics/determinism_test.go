package physics

import (
	"encoding/binary"
	"hash/fnv"
	"math"
	"sync"
	"testing"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/engine/version"
)

// tumble stirs a heap of mixed shapes with a paddle, and hashes its history.
func tumble(engine int) uint64 {
	w, rand := newSolidWorld(384), fmath.NewRand(7, 0)
	version.Pin(w.World, engine)
	w.room(240, 0.3)
	w.put(BodyDef{Kind: Kinematic, Position: v(120, 200), Spin: 4}, Capsule(v(-30, 0), v(30, 0), 4), 0, 0.5)
	gate := w.Tag("gate")
	w.Sense(gate, w.solid)
	w.Add(BodyDef{Kind: Static}).AddShape(ShapeDef{Geometry: Box(fmath.R(0, 150, 240, 2)), Tag: gate})
	for i := range 60 {
		def := BodyDef{
			Position: v(float64(20+i%10*22), float64(20+i/10*22)), Velocity: v(rand.Range(-300, 300), rand.Range(-300, 300)),
			Spin: rand.Range(-9, 9), Bullet: i%9 == 0,
		}
		w.put(def, randomGeometry(rand, origin, 7), rand.Range(0, 0.8), rand.Float())
	}
	return history(w.World, 400, func() { w.Step(tick) })
}

// history hashes all that can be seen after each of so many steps.
func history(w *World, steps int, step func()) uint64 {
	sum := fnv.New64a()
	write := func(xs ...float64) {
		for _, x := range xs {
			sum.Write(binary.LittleEndian.AppendUint64(nil, math.Float64bits(x)))
		}
	}
	for range steps {
		step()
		for b := range w.Bodies() {
			write(b.Position().X, b.Position().Y, b.Angle(), b.Velocity().X, b.Velocity().Y, b.Spin())
		}
		for _, c := range w.Contacts() {
			write(c.Point.X, c.Point.Y, c.Normal.X, c.Normal.Y, c.Speed)
		}
	}
	return sum.Sum64()
}

// TestGoldenHash must pass on every CPU. A change that moves the hash changes
// the outcome of every saved run.
func TestGoldenHash(t *testing.T) {
	var group sync.WaitGroup
	for engine, want := range map[int]uint64{1: 0x5cb7f5f77316e2c7, 2: 0xc4b3b07e578696b4} {
		group.Go(func() {
			if got := tumble(engine); got != want {
				t.Errorf("engine %d: hash is %#x, want %#x", engine, got, want)
			}
		})
	}
	group.Wait()
}

// TestGoldenSwarm holds the short cuts for crowds of circles to the bits of the general way.
func TestGoldenSwarm(t *testing.T) {
	w, next := swarmTicks(128)
	if got, want := history(w.World, 600, next), uint64(0xa3b71f6f7e3526a0); got != want {
		t.Errorf("hash is %#x, want %#x", got, want)
	}
}

// whirl has balls among chains that turn, fall, sense and sleep, and hashes its history with what queries see.
func whirl(seed uint64) uint64 {
	w, rand := newSolidWorld(300), fmath.NewRand(seed, 0)
	version.Pin(w.World, 2)
	w.Sleep = seed%2 == 0
	w.room(400, 0.3)
	gate := w.Tag("gate")
	w.Sense(gate, w.solid)
	w.put(BodyDef{Kind: Static}, Chain(2, v(0, 330), v(90, 380), v(200, 395), v(400, 360)), 0, 0.4)
	for i := range 3 {
		w.put(BodyDef{Kind: Kinematic, Position: v(200, 150), Spin: rand.Range(-3, 3)}, Arc(origin, float64(50+25*i), 0, 5, 3), 0.5, 0.2)
	}
	w.Add(BodyDef{Kind: Kinematic, Position: v(150, 300), Spin: 2}).AddShape(ShapeDef{Geometry: Arc(v(20, 0), 70, 0, 4, 1), Tag: gate})
	for i := range []int{4, 20, 60}[seed%3] {
		def := BodyDef{Position: v(rand.Range(20, 380), rand.Range(20, 300)), Velocity: v(rand.Range(-500, 500), 0), Bullet: i%7 == 3}
		g := randomGeometry(rand, origin, 6)
		if i%10 == 0 {
			g = Arc(origin, 14, 0, rand.Range(3, 7), 3)
		}
		w.put(def, g, rand.Range(0, 0.6), rand.Float())
	}
	var seen float64
	hash := history(w.World, 500, func() {
		w.Step(tick)
		hit, _ := w.RayCast(v(rand.Range(0, 400), 5), v(rand.Range(0, 400), 395))
		seen += hit.Fraction + hit.Shape.Bounds().Max.X + float64(len(w.Overlap(Circle(hit.Point, 20))))
	})
	return hash ^ math.Float64bits(seen)
}

// TestGoldenChains holds the short cuts for moving chains to the bits that placing and pairing every piece gives.
func TestGoldenChains(t *testing.T) {
	var got uint64
	for seed := range uint64(6) {
		got ^= whirl(seed)
	}
	if want := uint64(0x982db96ead8fc960); got != want {
		t.Errorf("hash is %#x, want %#x", got, want)
	}
}
