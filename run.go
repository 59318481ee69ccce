package retake

import (
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/physics"
	"github.com/retake-engine/retake/scene"
)

// Run is one instance of a game being stepped: all that Update may read and change.
type Run loop.Run

func (r *Run) loop() *loop.Run { return (*loop.Run)(r) }

// Tick returns the number of the current tick, from 0. Ticks go on during
// hit-stop and slow motion.
func (r *Run) Tick() int { return r.loop().Tick() }

// Seed returns the run's seed, for starting the same run again inside it. Take randomness from [Run.Rand].
func (r *Run) Seed() uint64 { return r.loop().Script().Seed }

// Dt returns this tick's time step in seconds: 1/120, less in slow motion, and 0 in a hit-stop.
func (r *Run) Dt() float64 { return r.loop().Dt() }

// HitStop freezes time from the next tick on, for the given seconds.
func (r *Run) HitStop(seconds float64) { r.loop().Slow(0, seconds) }

// SlowMotion scales time by 0 to 1 from the next tick on, for the given seconds
// of real time. Where slow motions and hit-stops overlap, the slowest rules, and
// each ends when it would have on its own.
func (r *Run) SlowMotion(scale, seconds float64) { r.loop().Slow(scale, seconds) }

// Rand returns the rules' random stream. Visuals and sound have their own.
func (r *Run) Rand() *fmath.Rand { return r.loop().Rand() }

// Root returns the root of the rule nodes.
func (r *Run) Root() *scene.Node { return r.loop().Root() }

// World returns the run's physics world, which is stepped before each Update.
func (r *Run) World() *physics.World { return r.loop().World() }

// Audio returns the run's sound. A cue made in tick t starts at sample 400t.
func (r *Run) Audio() *audio.Player { return (*audio.Player)(r.loop().Log()) }

// Cosmetics is the part of a run that is only for show.
type Cosmetics struct {
	// Root is the root of the cosmetic nodes, which have ids of their own.
	Root *scene.Node
	// Rand is the visuals' random stream.
	Rand *fmath.Rand
	// Camera adds its offset, zoom and shakes to [Run.Camera], for layers other than Screen layers.
	Camera *gfx.Camera
}

// Cosmetic calls f, unless nobody will see or hear this run. So f may read
// anything, but must change nothing that the rules read.
func (r *Run) Cosmetic(f func(fx *Cosmetics)) {
	if fx, wanted := r.loop().Cosmetics(); wanted {
		f((*Cosmetics)(fx))
	}
}

// Event logs something such as "hit" for the take, the inspector's timeline and
// its breakpoints. The node that it is about may be nil.
func (r *Run) Event(kind string, about *scene.Node) { r.loop().Event(kind, about) }

// Detail is a fact about an event, which the take lists under Key: a Node's id, or else a Text, or else a Number.
type Detail struct {
	Key    string
	Node   *scene.Node
	Text   string
	Number float64
}

// EventWith is [Run.Event] with details, such as who dealt a hit. The keys "tick", "type" and "node" are taken.
func (r *Run) EventWith(kind string, about *scene.Node, details ...Detail) {
	e := r.loop().Event(kind, about)
	for i := 0; i < len(details) && e != nil; i++ {
		d := details[i]
		if d.Node != nil {
			d.Text = d.Node.ID()
		}
		if err := e.Add(d.Key, d.Text, d.Number); err != nil {
			r.Fail(err)
		}
	}
}

// End makes this tick the game's last: the outcome is the state after it. Updates
// go on for as long as someone watches, such as during a video's tail.
func (r *Run) End() { r.loop().End() }

// Ended reports whether [Run.End] has been called.
func (r *Run) Ended() bool { return r.loop().Ended() }

// Quit is [Run.End], and in play it also closes the window. From an inner run that
// is being stepped, it quits the outer run too.
func (r *Run) Quit() { r.loop().Quit() }

// Fail stops the run with an error for the user, such as a mistake in a script.
func (r *Run) Fail(err error) { r.loop().Fail(err) }

// Held reports whether one of the Spec's actions is down. An unknown action fails the run.
func (r *Run) Held(action string) bool { return r.loop().Held(action) }

// Pressed reports whether an action went down in this tick.
func (r *Run) Pressed(action string) bool { return r.loop().Pressed(action) }

// Released reports whether an action came up in this tick.
func (r *Run) Released(action string) bool { return r.loop().Released(action) }

// Axis returns an action's value, from -1 to 1. A held button is 1.
func (r *Run) Axis(action string) float64 { return r.loop().Axis(action) }

// Pointer returns where the mouse is, in pixels of the picture.
func (r *Run) Pointer() fmath.Vec { return r.loop().Pointer() }

// Typed returns the text typed since the last tick, in order, with "\b" for Backspace
// and "\n" for Enter. Call it in every tick while the game wants text: only then is
// typing logged in the take, and kept from the engine's own keys, such as P for pause.
func (r *Run) Typed() string { return r.loop().Typed() }

// Saved decodes the value saved under a name into a pointer, as encoding/json does,
// and reports whether there is one. A run that a person plays starts with their
// saved data, the replay of a take with what that run started with, and any other with none.
func (r *Run) Saved(name string, into any) bool { return r.loop().Saved(name, into) }

// Save keeps a value under a name, through encoding/json. [Run.Saved] returns it from now
// on. It reaches the disk only in live play, so a replay or a render never changes the user's data.
func (r *Run) Save(name string, value any) { r.loop().Save(name, value) }
