package main

import (
	"github.com/retake-engine/retake/anim"
	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/scene"
	"github.com/retake-engine/retake/tilemap"
)

// Pixels, and pixels a second.
const (
	bodyRadius  = 5
	barrel      = 9
	knockBack   = 4
	sight       = 130
	heroSpeed   = 85
	bulletSpeed = 280
)

// Seconds.
const (
	reload       = 0.16
	mercy        = 1.2 // after a bite, in which the hero cannot be bitten
	flashSeconds = 0.15
)

const killPoints = 100

// actor is what the hero and the monsters have in common.
type actor struct {
	level  *level
	node   *scene.Node
	sprite *anim.Player
	at     fmath.Vec
	facing fmath.Vec
	flash  float64
}

func (a *actor) place(l *level, o *tilemap.Object, sprite *anim.Player) {
	*a = actor{level: l, node: l.run.Root().Add(o.Name, o.Class), sprite: sprite, at: o.Bounds.Center(), facing: fmath.V(1, 0)}
	scene.Expose(a.node, "position", &a.at)
	a.node.Boxes = func() []scene.Box { return []scene.Box{{Rect: a.box(), Kind: "solid"}} }
	a.node.Draw = a.draw
}

func (a *actor) box() fmath.Rect { return fmath.Rect{Min: a.at, Max: a.at}.Grow(bodyRadius) }

func (a *actor) walk(by fmath.Vec) {
	box, _ := a.level.room.Move(a.box(), by)
	a.at = box.Center()
}

func (a *actor) flinch(seconds float64) {
	a.flash = 1
	a.node.Tween(&a.flash, 0, seconds, nil)
}

func (a *actor) draw(c *gfx.Canvas) {
	c.Capsule(a.at.Add(fmath.V(-3, 7)), a.at.Add(fmath.V(3, 7)), 2, gfx.Fade(ink, 0.5))
	c.Use(gfx.Layer{Order: 1, Outline: gfx.Outline{Width: 1, Color: ink}})
	c.Sprite(a.sprite.Sprite(), a.at, gfx.SpriteOptions{Anchor: gfx.Center(), FlipX: a.facing.X < 0, Flash: a.flash})
}

type hero struct {
	actor
	reloading float64 // seconds left
}

func newHero(l *level, sheet *anim.Sheet, o *tilemap.Object) *hero {
	h := &hero{}
	h.place(l, o, sheet.Play("idle"))
	h.node.Update = h.update
	h.node.Draw = func(c *gfx.Canvas) {
		h.draw(c)
		c.Line(h.muzzle(3), h.muzzle(barrel), 2, chalk)
	}
	return h
}

func (h *hero) muzzle(length float64) fmath.Vec {
	return h.at.Add(fmath.V(0, 2)).Add(h.facing.Scale(length))
}

func (h *hero) update(dt float64) {
	r := h.level.run
	if way := fmath.V(r.Axis("across"), r.Axis("down")); way != (fmath.Vec{}) {
		h.walk(way.Unit().Scale(heroSpeed * dt))
		h.sprite.Play("run")
	} else {
		h.sprite.Play("idle")
	}
	h.sprite.Step(dt)
	h.facing = fmath.Dir(r.Camera().ToWorld(r.Pointer()).Sub(h.muzzle(0)).Angle())
	if h.reloading -= dt; h.reloading <= 0 && r.Held("fire") {
		h.reloading = reload
		h.fire()
	}
}

func (h *hero) fire() {
	l, at, way := h.level, h.muzzle(barrel), h.facing
	l.run.Audio().Play(zap, audio.Options{Volume: 0.6, Vary: 0.06})
	node := l.run.Root().Add("bullet", "bullet")
	scene.Expose(node, "position", &at)
	node.Draw = func(c *gfx.Canvas) {
		c.Use(gfx.Layer{Order: 2})
		c.Capsule(at.Sub(way.Scale(4)), at, 1.5, gfx.RGB(255, 240, 150))
	}
	node.Update = func(dt float64) {
		at = at.Add(way.Scale(bulletSpeed * dt))
		box := fmath.Rect{Min: at, Max: at}.Grow(2)
		for _, m := range l.monsters {
			if m.node.Alive() && m.box().Overlaps(box) {
				m.hit(way)
				node.Remove()
				return
			}
		}
		if l.room.Blocked(box) {
			l.burst(at, 4, gold, 0)
			node.Remove()
		}
	}
}

func (h *hero) bite() {
	l := h.level
	if h.flash > 0 || l.over {
		return
	}
	h.flinch(mercy)
	l.run.Event("bitten", h.node)
	l.run.HitStop(0.08)
	l.run.Audio().Play(audio.Thud(), audio.Options{Pitch: 0.7})
	l.burst(h.at, 16, gfx.RGB(255, 80, 90), 4)
	if l.tally.Hearts--; l.tally.Hearts <= 0 {
		h.node.Remove()
	}
}

type monster struct {
	actor
	health int
	speed  float64
	awake  bool
	blood  gfx.Color
}

func newMonster(l *level, sheet *anim.Sheet, o *tilemap.Object) *monster {
	p := o.Properties
	m := &monster{health: p.Int("health", 1), speed: p.Float("speed", 30), blood: p.Color("blood", gold)}
	m.place(l, o, sheet.Play("move"))
	m.sprite.Step(l.run.Rand().Float()) // so that they do not move in step
	scene.Expose(m.node, "health", &m.health)
	scene.Expose(m.node, "speed", &m.speed)
	m.node.Update = m.update
	return m
}

func (m *monster) update(dt float64) {
	m.sprite.Step(dt)
	hero := m.level.hero
	toHero := hero.at.Sub(m.at)
	if m.awake = m.awake || toHero.Len() < sight; m.awake {
		m.facing = toHero.Unit()
		m.walk(m.facing.Scale(m.speed * dt))
	}
	if m.box().Overlaps(hero.box()) {
		hero.bite()
	}
}

func (m *monster) hit(way fmath.Vec) {
	l := m.level
	m.awake = true
	m.walk(way.Scale(knockBack))
	m.flinch(flashSeconds)
	l.run.Audio().Play(audio.Thud(), audio.Options{Pitch: 1.6, Vary: 0.1})
	if m.health--; m.health > 0 {
		l.burst(m.at, 5, m.blood, 0)
		return
	}
	l.tally.Score += killPoints
	l.run.Event("kill", m.node)
	l.burst(m.at, 28, m.blood, 2)
	m.node.Remove()
}
