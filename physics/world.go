package physics

import (
	"cmp"
	"iter"
	"slices"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/engine/version"
)

type versioned = version.Holder //nolint:unused // embedded in World for an unexported method, which the linter cannot follow

// World is a set of bodies that move together. Make one with [NewWorld].
type World struct {
	// Gravity accelerates dynamic bodies, in pixels per second squared.
	Gravity fmath.Vec
	// Sleep lets bodies that have come to rest drop out of the steps, until something
	// touches, moves or changes them. It saves time, and changes results slightly.
	Sleep bool

	versioned //nolint:unused // version.Of reads it

	tags  []tagInfo // by Tag
	rules []rule

	bodies    []*body // in order of creation
	moving    []*body // those that are neither static nor asleep, in the same order
	serial    uint64  // how many bodies were ever made
	bodyPool  pool[body]
	shapePool pool[shape]

	senses   bool    // some pair of tags does
	damped   bool    // some body has damping
	forced   bool    // some body has a force for the next step
	lastStep float64 // seconds

	broad           broadPhase
	sweeper         sweeper
	solver          solver
	solids, sensors ledger
	events          []Contact
	spareEvents     []Contact // room for sortEvents
	eventKeys       []eventKey

	walkers []*walker

	joints linkage
	chains chainTouches
	sleep  sleep
}

// NewWorld returns an empty world without gravity.
func NewWorld() *World {
	return &World{
		tags:   make([]tagInfo, 1, poolBatch),
		rules:  make([]rule, 1, poolBatch*poolBatch),
		bodies: make([]*body, 0, 2*poolBatch),
		moving: make([]*body, 0, 2*poolBatch),
	}
}

// Len returns the number of bodies, disabled ones included.
func (w *World) Len() int { return len(w.bodies) }

// Bodies yields every body in order of creation. The loop may remove bodies and
// add them; it does not reach the added ones.
func (w *World) Bodies() iter.Seq[Body] {
	return func(yield func(Body) bool) {
		last := w.serial
		for i := 0; i < len(w.bodies) && w.bodies[i].serial <= last; i++ {
			b := w.bodies[i].handle()
			if !yield(b) {
				return
			}
			if i >= len(w.bodies) || w.bodies[i].serial != b.serial {
				i = searchBodies(w.bodies, b.serial+1) - 1
			}
		}
	}
}

// searchBodies returns the index of the first body whose serial is at least the given one.
func searchBodies(list []*body, serial uint64) int {
	i, _ := slices.BinarySearchFunc(list, serial, func(b *body, serial uint64) int { return cmp.Compare(b.serial, serial) })
	return i
}

func withoutBody(list []*body, b *body) []*body {
	i := searchBodies(list, b.serial)
	return slices.Delete(list, i, i+1)
}

// poolBatch is how many values a pool allocates at once.
const poolBatch = 8

// pool recycles values, so that making and removing bodies allocates nothing once warm.
type pool[T any] struct {
	fresh []T
	used  []*T
}

// get returns a value that the caller must overwrite.
func (p *pool[T]) get() *T {
	if n := len(p.used); n > 0 {
		v := p.used[n-1]
		p.used = p.used[:n-1]
		return v
	}
	if len(p.fresh) == 0 {
		p.fresh = make([]T, poolBatch)
	}
	v := &p.fresh[0]
	p.fresh = p.fresh[1:]
	return v
}

func (p *pool[T]) put(v *T) { p.used = append(p.used, v) }
