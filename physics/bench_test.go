package physics

import (
	"math"
	"strconv"
	"testing"

	"github.com/ByteArena/box2d"

	"github.com/retake-engine/retake/fmath"
)

// Each ball of a benchmark's battle has one shot in flight, replaced after so many ticks.
const shotLife = 60

// battleTicks returns a function that plays the next tick of a battle between two balls.
func battleTicks(w *battle) func() {
	shots, ticks := [2]Body{}, 0
	return func() {
		for i, b := range w.balls {
			b.SetVelocity(capped(b.Velocity()))
			if ticks%shotLife == i*shotLife/2 {
				shots[i].Remove()
				shots[i] = w.fire(i)
			}
		}
		w.Step(tick)
		ticks++
	}
}

func peerBattleTicks() func() {
	w, shots, ticks := newPeerBattle(), [2]*box2d.B2Body{}, 0
	return func() {
		for i, b := range w.balls {
			b.SetLinearVelocity(metres(capped(pixels(b.GetLinearVelocity()))))
			if ticks%shotLife == i*shotLife/2 {
				if shots[i] != nil {
					w.world.DestroyBody(shots[i])
				}
				shots[i] = w.fire(i)
			}
		}
		w.world.Step(tick, 8, 3)
		ticks++
	}
}

func benchmarkWarm(b *testing.B, step func()) {
	for range 600 {
		step()
	}
	b.ReportAllocs()
	for b.Loop() {
		step()
	}
}

// BenchmarkBattle times one step of two armed balls and two shots in a box.
func BenchmarkBattle(b *testing.B) {
	b.Run("retake", func(b *testing.B) { benchmarkWarm(b, battleTicks(newBattle(1, 2, 40))) })
	b.Run("box2d", func(b *testing.B) { benchmarkWarm(b, peerBattleTicks()) })
}

// BenchmarkCrowd times one step of so many bouncing discs, at equal density.
func BenchmarkCrowd(b *testing.B) {
	for _, n := range []int{100, 1000} {
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			w := newCrowd(n)
			benchmarkWarm(b, func() { w.Step(tick) })
		})
	}
}

// BenchmarkNewBattle times building the scene and taking its first step.
func BenchmarkNewBattle(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		newBattle(1, 2, 40).Step(tick)
	}
}

func TestWarmStepsAllocateNothing(t *testing.T) {
	// Lists grow to fit the busiest step so far, so both scenes open with a volley.
	duel, crowd := newBattle(1, 2, 40), newCrowd(100)
	var volley []Body
	for i := range 30 {
		volley = append(volley, duel.fire(i%2), crowd.put(BodyDef{Position: v(120, 120)}, Circle(origin, 5), 0, 0))
	}
	for range 300 {
		duel.Step(tick)
		crowd.Step(tick)
	}
	for _, b := range volley {
		b.Remove()
	}
	turning := newArena(2, 0, BodyDef{Kind: Kinematic, Spin: 0.1}, ring(6), 2)
	turning.fill(128, 3, 200, 0)
	turning.run(1000)
	for name, step := range map[string]func(){
		"battle": battleTicks(duel), "crowd": func() { crowd.Step(tick) }, "arena": func() { turning.Step(tick) },
	} {
		n := testing.AllocsPerRun(1, func() {
			for range 1000 {
				step()
			}
		})
		if n != 0 {
			t.Errorf("%s: %g allocations in 1000 steps", name, n)
		}
	}
}

// swarmTicks returns a function that plays a tick of n elastic balls that cover a quarter of
// a box. The game itself turns them back at the box's sides, and caps their speed.
func swarmTicks(n int) (w solidWorld, next func()) {
	const topSpeed = 480
	w, rand := newSolidWorld(arenaGravity), fmath.NewRand(1, 0)
	radius, side := arenaSize/2/math.Sqrt(math.Pi*float64(n)), int(math.Ceil(math.Sqrt(float64(n))))
	balls := make([]Body, n)
	for i := range balls {
		at := v(float64(i%side)+0.5, float64(i/side)+0.5).Scale(arenaSize / float64(side))
		def := BodyDef{Position: at, Velocity: fmath.Dir(rand.Range(0, fmath.Tau)).Scale(300), Mass: 1, FixedSpin: true}
		balls[i] = w.put(def, Circle(origin, radius), 1, 0)
	}
	inward := func(at, speed float64) float64 {
		if at < radius && speed < 0 || at > arenaSize-radius && speed > 0 {
			return -speed
		}
		return speed
	}
	return w, func() {
		for _, b := range balls {
			at, u := b.Position(), b.Velocity()
			if speed := u.Len(); speed > topSpeed {
				u = u.Scale(topSpeed / speed)
			} else if speed < topSpeed/2 {
				u = u.Scale(1.02)
			}
			b.SetVelocity(v(inward(at.X, u.X), inward(at.Y, u.Y)))
			b.SetSpin(5)
		}
		w.Step(tick)
	}
}

// BenchmarkSwarm times one step of so many fast balls in the same box.
func BenchmarkSwarm(b *testing.B) {
	for _, n := range []int{16, 32, 128} {
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			_, next := swarmTicks(n)
			benchmarkWarm(b, next)
		})
	}
}

func BenchmarkRings(b *testing.B) {
	for name, kind := range map[string]Kind{"still": Static, "turning": Kinematic} {
		b.Run(name, func(b *testing.B) {
			w := newGallery()
			w.Gravity = v(0, 260)
			for i := range 40 {
				w.put(BodyDef{Kind: kind, Spin: 1}, Arc(origin, float64(50+7*i), 0, fmath.Tau, 2), w.wall)
			}
			w.put(BodyDef{Velocity: v(190, 0)}, Circle(origin, 6), w.shot)
			for b.Loop() {
				w.Step(tick)
			}
		})
	}
}
