package main

import (
	"fmt"
	"strings"

	"github.com/retake-engine/retake/examples/internal/painting"
)

// tag is an animation, whose frames follow those of the tag before.
type tag struct {
	name         string
	frames       int
	milliseconds int
}

func (out files) sprites() {
	out.sheet("hero", paintHero, tag{"idle", 2, 450}, tag{"run", 4, 100})
	out.sheet("slime", paintSlime, tag{"move", 4, 140})
	out.sheet("bat", paintBat, tag{"move", 4, 80})
}

func (out files) sheet(name string, paint func(painting.Pen, int), tags ...tag) {
	var frames, spans []string
	for _, t := range tags {
		spans = append(spans, fmt.Sprintf(`{"name": %q, "from": %d, "to": %d, "direction": "forward"}`, t.name, len(frames), len(frames)+t.frames-1))
		for range t.frames {
			frames = append(frames, fmt.Sprintf(`{"filename": "%s %d.aseprite", "frame": {"x": %d, "y": 0, "w": %d, "h": %[4]d}, "duration": %d}`,
				name, len(frames), len(frames)*cell, cell, t.milliseconds))
		}
	}
	out[name+".png"] = strip(len(frames), paint)
	out[name+".json"] = fmt.Appendf(nil, "{\"frames\": [\n  %s\n ],\n\"meta\": {\"image\": \"%s.png\", \"frameTags\": [\n  %s\n ]\n}}\n",
		strings.Join(frames, ",\n  "), name, strings.Join(spans, ",\n  "))
}

// paintHero draws a miner with a lamp on the helmet.
func paintHero(p painting.Pen, frame int) {
	bob := [...]int{0, 1, 1, 0, 1, 0}[frame]
	stride := [...]int{0, 0, 2, 0, -1, 0}[frame]
	lift := [...][2]int{{}, {}, {}, {1, 0}, {}, {0, 1}}[frame]
	p.Box(5-stride, 12, 2, 4-lift[0], 0x585078)
	p.Box(9+stride, 12, 2, 4-lift[1], 0x706898)
	p.Round(4, 8+bob, 8, 5, 1.5, 0x3878c0)
	p.Box(2, 8+bob, 2, 4, 0x905830)
	p.Box(5, 4+bob, 7, 4, 0xc8a080)
	p.Box(8, 5+bob, 1, 2, 0x201828)
	p.Box(10, 5+bob, 1, 2, 0x201828)
	p.Round(4, bob, 8, 5, 2.5, 0xc88828)
	p.Box(3, 4+bob, 10, 1, 0xa06018)
	p.Box(10, 1+bob, 2, 2, 0xfff8c0)
}

func paintSlime(p painting.Pen, frame int) {
	w, h, hop := [...]int{14, 12, 10, 12}[frame], [...]int{8, 10, 12, 10}[frame], [...]int{0, 0, 2, 1}[frame]
	x, y := (cell-w)/2, 15-h-hop
	p.Round(x, y, w, h, 4, 0x389050)
	p.Round(x, y, w, h-2, 4, 0x60c060)
	p.Box(x+2, y+2, 2, 1, 0xc0ffb0)
	p.Box(8, y+3, 1, 3, 0x183020)
	p.Box(11, y+3, 1, 3, 0x183020)
}

func paintBat(p painting.Pen, frame int) {
	slope := [...]int{-2, 0, 2, 0}[frame]
	for i := range 5 {
		y := 6 + i*slope/2
		p.Box(4-i, y, 1, 4-i/2, 0x7850a8)
		p.Box(11+i, y, 1, 4-i/2, 0x7850a8)
	}
	p.Round(5, 4, 6, 7, 2.5, 0xa070c8)
	p.Box(5, 2, 1, 3, 0xa070c8)
	p.Box(10, 2, 1, 3, 0xa070c8)
	p.Box(7, 6, 1, 2, 0xff5050)
	p.Box(9, 6, 1, 2, 0xff5050)
}
