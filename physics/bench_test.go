package physics

import (
	"strconv"
	"testing"

	"github.com/ByteArena/box2d"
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
