package stage

import (
	"image"
	"math"

	"github.com/retake-engine/retake/fmath"
)

// Layout gives everything on the screen a place of its own, in px of the game.
type Layout struct {
	Size image.Point
	// Safe is where text may go, except for Covered, which a phone's buttons hide.
	Safe, Covered fmath.Rect
	// SmallText is the least height of capitals, and smallHandle that of the handle's.
	SmallText, smallHandle int

	// Logo is empty if that stands beside the handle.
	Handle, Logo fmath.Rect
	// A fight has these. The Heading has the title, or the hook or the outro in its stead. The Arena includes its walls.
	Heading, News, Arena fmath.Rect
	Panels               []fmath.Rect
	// A show's other scenes have these. Billing says who fights next, over a Board. A Bill is a poster in the place of both.
	BoardHeading, Billing, Board, Bill fmath.Rect
	// A thumbnail has its title at the top of Poster, and the fighters below that.
	Poster fmath.Rect
}

// needs are what the rows of an upright picture make room for.
type needs struct {
	handle       bool
	headingLines int
}

const (
	// A row of an upright picture is so high that its capitals are a fortieth of the picture.
	rowHeight, phoneText = 16, 12
	// uprightWidth leaves 65 px of a 1080x1920 video at each side.
	uprightLeft, uprightWidth = 17, 236
)

// upright stacks its rows. Phone apps cover the top 250, bottom 400 and, in the lower half, the right 200 px of the video.
func upright(n needs) Layout {
	const top, bottom, arenaHeight = 63, 380, 270
	y := float64(top)
	row := func(height int) fmath.Rect {
		r := fmath.R(uprightLeft, y, uprightWidth, float64(height))
		y = r.Max.Y
		return r
	}
	l := Layout{
		Size: image.Pt(270, 480), SmallText: phoneText, smallHandle: phoneText,
		Safe: fmath.R(uprightLeft, top, uprightWidth, bottom-top), Covered: fmath.R(220, 240, 50, 240),
		Poster: fmath.R(uprightLeft, top, uprightWidth, 390),
	}
	if n.handle {
		l.Handle = row(rowHeight)
	}
	l.Heading = row(pitch(phoneText)*n.headingLines + 7)
	y += 2 // for its tails
	l.BoardHeading, l.Billing = l.Heading, fmath.R(uprightLeft, y, uprightWidth, 20)
	l.Board = fmath.Rect{Min: fmath.V(uprightLeft, y+22), Max: l.Safe.Max}
	l.Bill = fmath.Rect{Min: l.Billing.Min, Max: l.Safe.Max}
	l.Panels = []fmath.Rect{row(4 * rowHeight)}
	l.News = row(rowHeight + 2)
	// A tall arena may reach further down.
	l.Arena = fmath.R(0, y, 270, max(arenaHeight, 476-y))
	return l
}

// wide has the arena at full height, between two columns.
func wide() Layout {
	column := func(side int, y, height float64) fmath.Rect {
		return fmath.R(float64(3+374*side), y, 100, height)
	}
	return Layout{
		Size: image.Pt(480, 270), SmallText: 9, smallHandle: 7, Safe: fmath.R(3, 3, 474, 264),
		Heading: column(0, 3, 68), News: column(1, 3, 68),
		Panels: []fmath.Rect{column(0, 73, 176), column(1, 73, 176)},
		Logo:   column(0, 250, 17), Handle: column(1, 250, 17),
		Arena:        fmath.R(105, 0, 270, 270),
		BoardHeading: fmath.R(10, 3, 460, 30), Billing: fmath.R(10, 33, 460, 18), Board: fmath.R(10, 54, 460, 194),
		Bill: fmath.R(10, 36, 460, 212), Poster: fmath.R(10, 5, 460, 260),
	}
}

// Allows reports whether text may fill a box.
func (l *Layout) Allows(box fmath.Rect) bool {
	return box.Min.X >= l.Safe.Min.X && box.Min.Y >= l.Safe.Min.Y && box.Max.X <= l.Safe.Max.X && box.Max.Y <= l.Safe.Max.Y && !box.Overlaps(l.Covered)
}

// Right returns how far right text may go in a box.
func (l *Layout) Right(box fmath.Rect) float64 {
	if box.Overlaps(l.Covered) {
		return l.Covered.Min.X
	}
	return min(box.Max.X, l.Safe.Max.X)
}

// keep moves a box into another, and then to where text may go.
func (l *Layout) keep(box, room fmath.Rect) fmath.Rect {
	box = within(within(box, room), l.Safe)
	return box.Add(fmath.V(l.Right(box)-box.Max.X, 0))
}

// within moves a box into another.
func within(box, r fmath.Rect) fmath.Rect {
	return box.Add(fmath.V(max(r.Min.X-box.Min.X, 0)+min(r.Max.X-box.Max.X, 0), max(r.Min.Y-box.Min.Y, 0)+min(r.Max.Y-box.Max.Y, 0)))
}

// slotsFor cuts the panels into boxes for some teams, column by column. There may be too few.
func (l *Layout) slotsFor(teams int) (boxes []fmath.Rect) {
	const tallest, gap = 44, 2 // px
	columns := l.Panels
	if all := columns[0]; len(columns) == 1 && float64(teams*rowHeight) > all.Size().Y {
		half := fmath.Rect{Min: all.Min, Max: fmath.V(all.Center().X-1, all.Max.Y)}
		columns = []fmath.Rect{half, half.Add(fmath.V(half.Size().X+gap, 0))}
	}
	height := columns[0].Size().Y
	rows := min((teams+len(columns)-1)/len(columns), int(height)/rowHeight)
	if height = math.Floor(height / float64(rows)); rows > 1 {
		height = min(height, tallest)
	} else if height < cardFrom {
		height = 2 * rowHeight
	}
	for _, column := range columns {
		for row := range rows {
			boxes = append(boxes, fmath.R(column.Min.X, column.Min.Y+mul(height, float64(row)), column.Size().X, height-gap))
		}
	}
	return boxes[:min(len(boxes), teams)]
}

// around returns the box of some size about a point.
func around(at, size fmath.Vec) fmath.Rect {
	return fmath.Rect{Min: at.Sub(size.Scale(0.5)), Max: at.Add(size.Scale(0.5))}
}
