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
	// cheerFrames pass between a win and the next level.
	cheerFrames = 90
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
	frame   int // of this level
	outcome string
	// leaveAt is the frame at which the next level starts, or 0.
	leaveAt int
	// created counts the gobs that others have made, and left those that were still in the levels that are over.
	created, left int
	boxSets       map[*state]events

	// held and pressed are button bits. A button that went down since the last frame counts as held.
	held, pressed, tapped int16

	contacts     contacts
	spareTouches []touch

	// What the inspector has changed, for this run only.
	boxEdits   map[boxKey]gobscript.Box
	solidEdits map[*anim]image.Rectangle
	movedBoxes []*movedBox
	everyGob   []*Gob // those that are gone too, but none that another created

	// Only for show.
	camera  image.Point
	painter art.Painter
}

// Start sets the level up in a run.
func (l *Level) Start(r *retake.Run) *Stage {
	s := &Stage{level: l, run: r, actions: Actions(), boxSets: map[*state]events{}}
	scene.ExposeFunc(r.Root(), "outcome", func() string { return s.outcome }, nil)
	s.makeEditable()
	s.enter(l)
	return s
}

// enter puts a level in place of the one before.
func (s *Stage) enter(l *Level) {
	s.left += s.placedLeft()
	for _, g := range s.gobs {
		g.node.Remove()
	}
	s.level, s.camera, s.gobs, s.focus, s.frame, s.leaveAt = l, l.view(l.scroll), nil, nil, 0, 0
	for _, p := range l.placements {
		if g := s.add(p); p == l.focus {
			s.focus = g
		}
	}
	s.findHero()
	s.follow(image.Point{})
}

func (s *Stage) placedLeft() (count int) {
	for _, g := range s.gobs {
		if !g.isCreated() {
			count++
		}
	}
	return count
}

func (s *Stage) add(p *placement) *Gob {
	boxes, known := s.boxSets[p.state]
	if !known {
		boxes = boxesFrom(p.state)
		s.boxSets[p.state] = boxes
	}
	g := &Gob{stage: s, start: p, node: s.run.Root().Add("", "gob"), at: p.Position, size: s.solid(p.state.anim).Size(), palette: p.palette}
	g.enter(p.state)
	g.env.Vars = p.env.Vars
	g.expose(boxes)
	g.node.Draw = g.draw
	if s.gobs = append(s.gobs, g); !g.isCreated() {
		s.everyGob = append(s.everyGob, g)
	}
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
	if s.frame++; s.frame == s.leaveAt {
		s.enter(s.level.next)
		s.run.Event("level", nil)
	} else if s.frame == s.level.timeout {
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
	switch {
	case s.outcome != "" || s.leaveAt != 0:
	case outcome == won && s.level.next != nil:
		s.leaveAt = s.frame + cheerFrames
	default:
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
	gone := len(s.everyGob) - s.left - s.placedLeft()
	return retake.Report{
		Score:  float64(gone + winScore*int(gobscript.Truth(s.outcome == won))),
		Result: result{s.outcome, len(s.gobs)}, Verdict: s.outcome, Why: fmt.Sprintf("%d of %d gobs are gone", gone, len(s.everyGob)),
	}
}

func vec(p image.Point) fmath.Vec { return fmath.V(float64(p.X), float64(p.Y)) }
