package raster

import "image"

const maxSamples = 4

var (
	center = subpixel{subpixels / 2, subpixels / 2}

	// patterns holds WebGPU's standard sample positions, by sample count.
	patterns = [maxSamples + 1][]subpixel{
		1: {center},
		4: {{96, 32}, {224, 96}, {32, 160}, {160, 224}},
	}
)

// A quad is 2×2 fragments of one shape, row by row from an even x and y.
type quad struct {
	shape  *shape
	x, y   int
	sample int // the one being shaded, at sample frequency

	// A bit for each sample: those inside the shape, and those still to be written.
	rasterized, coverage [4]uint8
}

// pixel returns the position of fragment i.
func (q *quad) pixel(i int) (x, y int) { return q.x + i&1, q.y + i>>1 }

// offset returns a position within fragment i, measured as the shape's planes are.
func (q *quad) offset(i int, within subpixel) (x, y float64) {
	px, py := q.pixel(i)
	return float64(px) + float64(within.x)/subpixels - q.shape.originX, float64(py) + float64(within.y)/subpixels - q.shape.originY
}

// span returns the pixels of row y whose sample at the given position is covered.
func (s *shape) span(y int, within subpixel) (from, to int) {
	if y < s.bounds.Min.Y || y >= s.bounds.Max.Y {
		return 0, 0
	}
	low, high := int64(s.bounds.Min.X), int64(s.bounds.Max.X)
	for _, e := range s.edges {
		switch rest := e.a*within.x + e.b*(int64(y)*subpixels+within.y) + e.c; {
		case e.a > 0:
			low = max(low, -floorDiv(rest, e.a*subpixels))
		case e.a < 0:
			high = min(high, floorDiv(rest, -e.a*subpixels)+1)
		case rest < 0:
			return 0, 0
		}
	}
	if low >= high {
		return 0, 0
	}
	return int(low), int(high)
}

// scan finds the quads that a shape touches in some rows, which start at an even one.
func (w *worker) scan(s *shape, rows image.Rectangle) {
	pattern, mask := w.pattern, uint8(w.Pipeline.multisample.Mask)
	all := uint8(1)<<len(pattern) - 1
	for y := max(s.bounds.Min.Y&^1, rows.Min.Y); y < min(s.bounds.Max.Y, rows.Max.Y) && w.err == nil; y += 2 {
		var from, to [2][maxSamples]int
		first, end := s.bounds.Max.X, 0      // where any sample is covered
		solid, solidEnd := 0, s.bounds.Max.X // where all are
		for row := range 2 {
			for n, within := range pattern {
				if from[row][n], to[row][n] = s.span(y+row, within); to[row][n] > 0 {
					first, end = min(first, from[row][n]), max(end, to[row][n])
				}
				solid, solidEnd = max(solid, from[row][n]), min(solidEnd, to[row][n])
			}
		}
		for x := first &^ 1; x < end; x += 2 {
			q := quad{shape: s, x: x, y: y, rasterized: [4]uint8{all, all, all, all}}
			for i := 0; i < 4 && (x < solid || x+2 > solidEnd); i++ {
				for n := range pattern {
					if px := x + i&1; px < from[i>>1][n] || px >= to[i>>1][n] {
						q.rasterized[i] &^= 1 << n
					}
				}
			}
			q.coverage = [4]uint8{q.rasterized[0] & mask, q.rasterized[1] & mask, q.rasterized[2] & mask, q.rasterized[3] & mask}
			w.add(&q)
		}
	}
}
