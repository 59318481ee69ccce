// Package iso draws isometric scenes of voxels and shapes, with lamps, shadows
// and a fog of war, and reads MagicaVoxel models.
//
// Make a [Scene] when a run starts, add entities, move them in Update, and call
// [Scene.Draw] from the game's Draw. On screen +x points up and left, +y up and
// right, and +z down. Lengths are in voxels.
//
// Each stage of the renderer is a package below this one; docs/iso.md has the
// map. It imports package retake and what is below it.
package iso
