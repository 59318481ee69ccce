package platformer

import (
	"fmt"
	"image"
	"slices"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/format/gobscript"
	"github.com/retake-engine/retake/internal/kit/gob/art"
	"github.com/retake-engine/retake/scene"
)

const (
	ticksPerFrame = retake.TickRate / art.FrameRate
	// The camera lets its gob stray from the middle by this part of the screen, each way.
	slackX, slackY = 16, 6
)

// The ways in which a level ends.
const (
	won    = "won"
	lost   = "lost"
	timeUp = "time up"
)

// Actions returns the buttons, in the order of their bits.
func Actions() []retake.Action {
	return []retake.Action{
		{Name: "a", Keys: []string{"Space", "KeyX", "PadA"}},
		{Name: "b", Keys: []string{"KeyZ", "PadB"}},
		{Name: "select", Keys: []string{"ShiftRight", "PadSelect"}},
		{Name: "start", Keys: []string{"Enter", "PadStart"}},
		{Name: "right", Keys: []string{"ArrowRight", "KeyD", "PadRight"}},
		{Name: "left", Keys: []string{"ArrowLeft", "KeyA", "PadLeft"}},
		{Name: "up", Keys: []string{"ArrowUp", "KeyW", "PadUp"}},
		{Name: "down", Keys: []string{"ArrowDown", "KeyS", "PadDown"}},
		{Name: "r", Keys: []string{"KeyE", "PadR"}},
		{Name: "l", Keys: []string{"KeyQ", "PadL"}},
		{Name: "x", Keys: []string{"KeyC", "PadX"}},
		{Name: "y", Keys: []string{"KeyV", "PadY"}},
	}
}

// Stage is a level being played. It is a retake.Game.
type Stage struct {
	level   *Level
	run     *retake.Run
	actions []retake.Action
	gobs    []*Gob // by number
	hero    *Gob
	focus   *Gob
	frame   int
	outcome string

	// held and pressed are button bits. A button that went down since the last frame counts as held.
	held, pressed, tapped int16

	contacts     contacts
	spareTouches []touch

	// What the inspector has changed, for this run only.
	boxEdits   map[boxKey]gobscript.Box
	solidEdits map[*anim]image.Rectangle
	movedBoxes []*movedBox
	everyGob   []*Gob // those that are gone too

	// Only for show.
	camera  image.Point
	painter art.Painter
}

// Start sets the level up in a run.
func (l *Level) Start(r *retake.Run) *Stage {
	s := &Stage{level: l, run: r, actions: Actions(), camera: l.view(l.scroll)}
	scene.ExposeFunc(r.Root(), "outcome", func() string { return s.outcome }, nil)
	boxes := map[*state]events{}
	for _, p := range l.placements {
		if _, known := boxes[p.state]; !known {
			boxes[p.state] = boxesFrom(p.state)
		}
		if g := s.add(p, boxes[p.state]); p == l.focus {
			s.focus = g
		}
	}
	s.makeEditable()
	s.findHero()
	s.follow(image.Point{})
	return s
}

// add starts a gob, which may come to have some boxes.
func (s *Stage) add(p *placement, boxes events) *Gob {
	g := &Gob{stage: s, start: p, node: s.run.Root().Add("", "gob"), at: p.Position, size: s.solid(p.state.anim).Size(), palette: p.palette}
	g.enter(p.state)
	g.env.Vars = p.env.Vars
	g.expose(boxes)
	g.node.Draw = g.draw
	s.gobs, s.everyGob = append(s.gobs, g), append(s.everyGob, g)
	return g
}

// Update advances the gobs on every second tick: the last of each picture at 60 frames a second.
func (s *Stage) Update(r *retake.Run) {
	for bit, action := range s.actions {
		if r.Pressed(action.Name) {
			s.tapped |= 1 << bit
		}
	}
	if r.Tick()%ticksPerFrame == ticksPerFrame-1 {
		s.readButtons()
		s.step()
	}
	s.follow(image.Pt(s.level.Screen.X/slackX, s.level.Screen.Y/slackY))
}

func (s *Stage) readButtons() {
	s.held, s.pressed, s.tapped = s.tapped, s.tapped, 0
	for bit, action := range s.actions {
		if s.run.Held(action.Name) {
			s.held |= 1 << bit
		}
	}
}

func (g *Gob) active() bool { return g.node.Alive() && g.node.Enabled() }

func (s *Stage) step() {
	for _, g := range s.gobs {
		if g.active() {
			g.think()
		}
	}
	s.collide()
	s.gobs = slices.DeleteFunc(s.gobs, func(g *Gob) bool { return !g.node.Alive() })
	if s.hero != nil && !s.hero.node.Alive() {
		if s.findHero(); s.hero == nil {
			s.end(lost)
		}
	}
	if s.frame++; s.frame == s.level.timeout {
		s.end(timeUp)
	}
}

func (s *Stage) findHero() {
	s.hero = nil
	if i := slices.IndexFunc(s.gobs, func(g *Gob) bool { return g.start.Hero }); i >= 0 {
		s.hero = s.gobs[i]
	}
}

func (s *Stage) end(outcome string) {
	if s.outcome == "" {
		s.outcome = outcome
		s.run.Event("end", nil)
		s.run.End()
	}
}

// follow moves the camera until its gob is within slack of the middle.
func (s *Stage) follow(slack image.Point) {
	s.run.Cosmetic(func(fx *retake.Cosmetics) {
		if g := s.focus; g != nil {
			centred := g.at.Add(g.size.Div(2)).Sub(s.level.Screen.Div(2))
			lo, hi := centred.Sub(slack), centred.Add(slack)
			s.camera = s.level.view(image.Pt(min(max(s.camera.X, lo.X), hi.X), min(max(s.camera.Y, lo.Y), hi.Y)))
		}
		fx.Camera.Offset = vec(s.camera)
	})
}

// result is how a run of a level went, as its take stores it.
type result struct {
	// Outcome is "won", "lost" or "time up", and empty if the level has not ended.
	Outcome string `json:"outcome"`
	// Gobs is how many are left.
	Gobs int `json:"gobs"`
}

// Report scores a win as 100, and each gob that is gone as 1.
func (s *Stage) Report() retake.Report {
	const winScore = 100
	gone := len(s.everyGob) - len(s.gobs)
	return retake.Report{
		Score:  float64(gone + winScore*int(gobscript.Truth(s.outcome == won))),
		Result: result{s.outcome, len(s.gobs)}, Verdict: s.outcome, Why: fmt.Sprintf("%d of %d gobs are gone", gone, len(s.everyGob)),
	}
}

func vec(p image.Point) fmath.Vec { return fmath.V(float64(p.X), float64(p.Y)) }
