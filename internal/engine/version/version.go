// Package version says which version of the engine a physics world or a node
// tree follows. A run sets it from its take; a game never needs to, so it is kept
// out of the public packages. docs/takes.md lists what each version changed.
//
// It imports nothing.
package version

// Newest is the version that new runs follow. A new one corrects wrong results, and changes nothing else.
const Newest = 3

// Holder gives the type that embeds it a version, and no exported name. Its zero value is the newest.
type Holder struct{ behind int }

func (h *Holder) holder() *Holder { return h }

// Versioned is a *physics.World or a *scene.Node.
type Versioned interface{ holder() *Holder }

// Pin sets the version of a new world, or of the root of a new tree.
func Pin(v Versioned, version int) { v.holder().behind = Newest - version }

// Of returns the version that a world or a root follows.
func Of(v Versioned) int { return Newest - v.holder().behind }
