package raster

import (
	"image"
)

// dirty is the cells that a smooth frame repaints. Its pictures are large, and
// so are the boxes round many small changes, which damage would have to join.
type dirty struct {
	cells  image.Rectangle // all of the picture's
	marked []bool
	sums   []int32 // of the marks above and to the left of each corner of a cell
}

func (d *dirty) reset(picture image.Rectangle) {
	if d.cells = cellsOf(picture); d.marked == nil {
		d.marked, d.sums = make([]bool, area(d.cells)), make([]int32, (d.cells.Dx()+1)*(d.cells.Dy()+1))
	}
	clear(d.marked)
}

func (d *dirty) add(box image.Rectangle) {
	r := cellsOf(box).Intersect(d.cells)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := d.marked[y*d.cells.Max.X:][r.Min.X:r.Max.X]
		for x := range row {
			row[x] = true
		}
	}
}

// fills reports whether so much of a box is marked that marking the rest costs little.
func (d *dirty) fills(box image.Rectangle) bool {
	r, clean := cellsOf(box).Intersect(d.cells), 0
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for _, marked := range d.marked[y*d.cells.Max.X:][r.Min.X:r.Max.X] {
			if !marked {
				clean++
			}
		}
	}
	return clean*cellPixels < minTracedDamage/2
}

// finish readies touches.
func (d *dirty) finish() {
	across := d.cells.Max.X
	for y := range d.cells.Max.Y {
		above, sums, count := d.sums[y*(across+1)+1:], d.sums[(y+1)*(across+1)+1:], int32(0)
		for x, marked := range d.marked[y*across:][:across] {
			if marked {
				count++
			}
			sums[x] = above[x] + count
		}
	}
}

func (d *dirty) has(cell image.Point) bool {
	return cell.In(d.cells) && d.marked[cell.Y*d.cells.Max.X+cell.X]
}

func (d *dirty) touches(box image.Rectangle) bool {
	x0, x1 := max(box.Min.X>>cellBitsX, 0), min((box.Max.X+cellWidth-1)>>cellBitsX, d.cells.Max.X)
	y0, y1 := max(box.Min.Y>>cellBitsY, 0), min((box.Max.Y+cellHeight-1)>>cellBitsY, d.cells.Max.Y)
	if x0 >= x1 || y0 >= y1 {
		return false
	}
	top, bottom := d.sums[y0*(d.cells.Max.X+1):], d.sums[y1*(d.cells.Max.X+1):]
	return bottom[x1]-bottom[x0] != top[x1]-top[x0]
}

// appendBoxes adds the runs of marked cells in each row to an empty list, within the picture.
func (d *dirty) appendBoxes(boxes []image.Rectangle, picture image.Rectangle) []image.Rectangle {
	for y := range d.cells.Max.Y {
		row, first := d.marked[y*d.cells.Max.X:][:d.cells.Max.X], 0
		for x, marked := range row {
			if !marked {
				first = x + 1
			} else if x+1 == len(row) || !row[x+1] {
				boxes = append(boxes, cellBox(image.Pt(first, y)).Union(cellBox(image.Pt(x, y))).Intersect(picture))
			}
		}
	}
	return boxes
}
