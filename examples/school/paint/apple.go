package main

import (
	"fmt"
	"image"
	"strings"

	"github.com/retake-engine/retake/examples/internal/painting"
)

const appleSide = 24

// pose is one frame of the apple: how far its body sinks, where its feet are, and its face.
type pose struct {
	sink         int
	far, near    image.Point
	face         func(p painting.Pen)
	milliseconds int
}

type tag struct {
	name  string
	once  bool
	poses []pose
}

func appleTags() []tag {
	pt := image.Pt
	return []tag{
		{"stand", false, []pose{
			{0, pt(3, 0), pt(-3, 0), looking, 600}, {1, pt(3, 0), pt(-3, 0), looking, 500},
			{0, pt(3, 0), pt(-3, 0), looking, 600}, {1, pt(3, 0), pt(-3, 0), beaming, 150},
		}},
		{"run", false, []pose{
			{1, pt(5, -1), pt(-5, -1), looking, 83}, {0, pt(1, 0), pt(-1, -2), looking, 83},
			{1, pt(-5, -1), pt(5, -1), looking, 83}, {0, pt(-1, -2), pt(1, 0), looking, 83},
		}},
		{"jump", true, []pose{{-1, pt(4, -3), pt(-4, 0), looking, 350}}},
		{"fall", false, []pose{{-1, pt(5, -1), pt(-5, -2), gasping, 100}, {-1, pt(5, -2), pt(-5, -1), gasping, 100}}},
		{"cheer", false, []pose{{0, pt(5, -2), pt(-4, 0), beaming, 200}, {0, pt(4, 0), pt(-5, -2), beaming, 200}}},
		{"hurt", false, []pose{{3, pt(7, 0), pt(-7, 0), dazed, 100}}},
	}
}

func looking(p painting.Pen) {
	for _, x := range []int{11, 16} {
		p.Round(x-1, 10, 4, 5, 1.2, white)
		p.Box(x+1, 11, 2, 3, line)
	}
	p.Box(13, 16, 3, 1, line)
}

func gasping(p painting.Pen) {
	looking(p)
	p.Box(13, 17, 3, 1, line)
}

func beaming(p painting.Pen) {
	for _, x := range []int{10, 15} {
		p.Box(x+1, 11, 2, 1, line)
		p.Box(x, 12, 1, 1, line)
		p.Box(x+3, 12, 1, 1, line)
	}
	p.Round(12, 14, 5, 3, 1.2, line)
	p.Box(13, 14, 3, 1, white)
}

func dazed(p painting.Pen) {
	for i := range 3 {
		for _, x := range []int{9, 15} {
			p.Box(x+i, 10+i, 1, 1, white)
			p.Box(x+2-i, 10+i, 1, 1, white)
		}
	}
	p.Box(12, 15, 3, 2, line)
}

func (o pose) body(p painting.Pen) {
	p.Translate(painting.At(0, o.sink))
	p.Outlined(line)
	p.Box(11, 3, 2, 4, 0x805030)
	p.Round(6, 2, 5, 3, 1.5, 0x60c050)
	p.Round(4, 6, 16, 14, 6.5, 0xb02838)
	p.Round(5, 6, 15, 12, 6, 0xe8403c)
	p.Round(6, 8, 3, 4, 1.2, 0xff9080)
	o.face(p)
}

func shoe(p painting.Pen, offset image.Point, rgb uint32) {
	p.Outlined(line)
	p.Round(10+offset.X, 20+offset.Y, 5, 3, 1, rgb)
}

// apple writes the hero as Aseprite does with Split Layers, Tags and Slices ticked.
func (out files) apple() {
	layers := []struct {
		name  string
		paint func(pose, painting.Pen)
	}{
		{"far foot", func(o pose, p painting.Pen) { shoe(p, o.far, 0xc8c0d0) }},
		{"body", pose.body},
		{"near foot", func(o pose, p painting.Pen) { shoe(p, o.near, white) }},
	}
	var poses []pose
	var tags, frames, names []string
	for _, t := range appleTags() {
		repeat := ""
		if t.once {
			repeat = `, "repeat": "1"`
		}
		tags = append(tags, fmt.Sprintf(`{"name": %q, "from": %d, "to": %d, "direction": "forward"%s}`, t.name, len(poses), len(poses)+len(t.poses)-1, repeat))
		poses = append(poses, t.poses...)
	}
	var pictures []*image.NRGBA
	for row, layer := range layers {
		names = append(names, fmt.Sprintf(`{"name": %q}`, layer.name))
		for column, o := range poses {
			pictures = append(pictures, painting.Picture(appleSide, appleSide, func(p painting.Pen) { layer.paint(o, p) }))
			frames = append(frames, fmt.Sprintf(`{"filename": "apple (%s) %d.aseprite", "frame": {"x": %d, "y": %d, "w": %d, "h": %[5]d}, "duration": %d}`,
				layer.name, column, column*appleSide, row*appleSide, appleSide, o.milliseconds))
		}
	}
	slice := func(name, mask string, x, y, w, h int) string {
		return fmt.Sprintf(`{"name": %q, "data": %q, "keys": [{"frame": 0, "bounds": {"x": %d, "y": %d, "w": %d, "h": %d}}]}`, name, mask, x, y, w, h)
	}
	slices := []string{
		slice("solid", "", 8, 8, 8, 16), slice("area0", "0001", 6, 9, 12, 11),
		slice("area1", "0008", 9, 9, 6, 11), slice("test1", "0004", 4, 5, 16, 19),
	}
	list := func(items []string) string { return "[\n  " + strings.Join(items, ",\n  ") + "\n ]" }
	out["apple.png"] = painting.Sheet(pictures, len(poses))
	out["apple.json"] = fmt.Appendf(nil, "{\"frames\": %s,\n\"meta\": {\n \"image\": \"apple.png\",\n \"frameTags\": %s,\n \"layers\": %s,\n \"slices\": %s\n}}\n",
		list(frames), list(tags), list(names), list(slices))
}
