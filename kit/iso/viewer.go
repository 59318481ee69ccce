package iso

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"path"
	"strconv"
	"strings"
	"sync"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/kit/iso/solid"
)

const (
	usualWidth, usualHeight = 480, 270 // pixels
	viewerMargin            = 4        // pixels
	mostEnlarged            = 4        // times the usual picture
	shortestLap, longestLap = 0.1, 590 // seconds
	// sunRest is the pause between laps, in ticks. It is as long as a video's
	// usual tail, so the video loops with that tail or without it.
	sunRest    = 2 * retake.TickRate
	sunBearing = 0.55 * fmath.Tau // from +x toward +y, at the start of a lap
	sunHeight  = 1.1              // voxels up for each one along
)

// Viewer returns the game that shows the MagicaVoxel model in its option "file",
// while the sun circles it once in its option "duration".
func Viewer() retake.Spec {
	return retake.Spec{
		Name: "iso", About: "Shows a MagicaVoxel model under a circling sun.",
		Width: usualWidth, Height: usualHeight,
		Options: []retake.Option{
			{Name: "file", Kind: retake.Path, Help: "the MagicaVoxel `FILE` to show"},
			{Name: "duration", Default: "6", Help: "the `SECONDS` in which the sun circles a .vox model"},
		},
		Modes: Modes(), Shots: Shots(), Load: loadViewer,
	}
}

func loadViewer(spec *retake.Spec, in retake.Setup) error {
	text, name := in.Options["duration"], in.Options["file"]
	seconds, err := strconv.ParseFloat(strings.TrimSpace(strings.TrimSuffix(strings.ToLower(strings.TrimSpace(text)), "s")), 64)
	if err != nil || !(seconds >= shortestLap && seconds <= longestLap) {
		return fmt.Errorf("--duration %.40q: give a number of seconds from %v to %v", text, shortestLap, longestLap)
	}
	if name == "" {
		return errors.New("there is no model to show; name a .vox file")
	}
	file, err := readVox(in.Files, name)
	if err != nil {
		return err
	}
	e := newExhibit(file)
	spec.Width, spec.Height = e.enlarged*usualWidth, e.enlarged*usualHeight
	if merge := e.mergeAt(e.enlarged); merge > 1 {
		size := file.box.Size()
		in.Note(fmt.Sprintf("%s is %dx%dx%d voxels, so it is shown at 1/%d of its size; a shot with a higher zoom brings back the detail", name, size.Y, size.X, size.Z, merge))
	}
	in.Options["duration"] = strconv.FormatFloat(seconds, 'f', -1, 64)
	spec.Label = strings.TrimSuffix(path.Base(name), path.Ext(name))
	label, lap := spec.Label, fmath.Round(seconds*retake.TickRate)
	spec.New = func(r *retake.Run) retake.Game {
		v := &viewer{exhibit: e, lap: lap, scene: NewScene(r.Root()), Background: gfx.RGB(84, 92, 112)}
		v.model = v.scene.Add(label, Entity{Model: e.model(e.merge)})
		v.scene.Zoom, v.scene.Camera = e.zoom, centring(v.model.Model)
		v.moveSun(0)
		return v
	}
	return nil
}

// exhibit is a file at the size that fits the usual picture, and at the finer ones that zooming in calls for.
type exhibit struct {
	file        *voxFile
	merge, zoom int
	// enlarged is how many times the usual size the picture is, to undo the merging, which
	// fills the gaps between thin walls. It is no part of the state, which takes have hashed.
	enlarged int

	mu     sync.Mutex
	models map[int]*Model // by merge
}

func newExhibit(f *voxFile) *exhibit {
	e := &exhibit{file: f, zoom: 1, enlarged: 1, models: map[int]*Model{}}
	room := image.Pt(usualWidth/2-viewerMargin, usualHeight-2*viewerMargin) // in cells at zoom 1
	fits := func(cells image.Point) bool { return cells.X <= room.X && cells.Y <= room.Y }
	e.merge = e.possible(max((f.cells.X+room.X-1)/room.X, (f.cells.Y+room.Y-1)/room.Y))
	// Merged voxels stick out a little further than those that they stand for.
	for !fits(outline(e.model(e.merge)).Size()) {
		delete(e.models, e.merge)
		e.merge += 1 + e.merge/64
	}
	for e.zoom < maxZoom && fits(outline(e.model(e.merge)).Size().Mul(2*e.zoom)) {
		e.zoom *= 2
	}
	for e.enlarged < min(e.merge, mostEnlarged) {
		e.enlarged *= 2
	}
	return e
}

// mergeAt returns the merge that is left at a zoom.
func (e *exhibit) mergeAt(zoom int) int { return e.possible((e.merge + zoom - 1) / zoom) }

// outline returns the cells that a model's picture spans. The last row's triangles reach into one more.
func outline(m *Model) image.Rectangle {
	r := m.currentSprite().Ink
	r.Max.Y++
	return r
}

// centring returns the camera that puts a model's outline in the middle of the picture.
func centring(m *Model) fmath.Vec {
	box := outline(m)
	return fmath.V(1, 2).Sub(vecOf(box.Min.Add(box.Max)).Scale(0.5))
}

// possible returns the first merge, from the one given on, that leaves a model within the limits.
func (e *exhibit) possible(merge int) int {
	for solid.CheckSize(e.file.size(merge)) != nil {
		merge++
	}
	return merge
}

func (e *exhibit) model(merge int) *Model {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.models[merge] == nil {
		e.models[merge] = e.file.model(merge)
	}
	return e.models[merge]
}

type viewer struct {
	Background gfx.Color

	exhibit *exhibit
	lap     int // ticks
	scene   *Scene
	model   *Entity
}

func (v *viewer) Update(r *retake.Run) {
	done := r.Tick() + 1
	if v.scene.group.Enabled() { // or else someone may be placing the sun in the inspector
		v.moveSun(done % (v.lap + sunRest))
	}
	if done == v.lap {
		r.End()
	}
}

func (v *viewer) moveSun(ticks int) {
	turn := float64(min(ticks, v.lap)%v.lap) / float64(v.lap)
	toward := fmath.Dir(sunBearing + fmath.Mul(turn, fmath.Tau))
	v.scene.Sun = V(toward.X, toward.Y, -sunHeight)
}

func (v *viewer) Draw(c *gfx.Canvas, view retake.View) {
	c.Clear(v.Background)
	// Zooming in on a merged model first undoes the merging.
	e := v.exhibit
	view.Zoom = fmath.Mul(cmp.Or(view.Zoom, 1), float64(e.enlarged))
	merge := e.mergeAt(snapZoom(view.Zoom))
	m := e.model(merge)
	finer := float64(e.merge) / float64(merge)
	own := v.model.Model
	v.model.Model = m // only for this picture
	defer func() { v.model.Model = own }()
	v.scene.draw(c, view, view.Zoom/finer, view.Camera.Scale(finer).Add(centring(m).Sub(centring(own))))
}
