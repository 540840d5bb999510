package raster

import (
	"image"
	"math"
)

// span returns the pixels of row y whose sample at the given position is covered.
func (s *shape) span(y int, within subpixel) (from, to int) {
	if y < s.bounds.Min.Y || y >= s.bounds.Max.Y {
		return 0, 0
	}
	low, high := float64(s.bounds.Min.X), float64(s.bounds.Max.X)
	for i := range s.edges {
		e := &s.edges[i]
		// The edge admits pixel x if a × subpixels × x + rest is not negative. Floats divide
		// faster than integers, and a quotient that lies in the attachment has the exact floor.
		rest := e.at(subpixel{within.x, int64(y)*subpixels + within.y})
		switch {
		case e.a > 0:
			if first := -math.Floor(float64(rest) / float64(e.a*subpixels)); first > low {
				low = first
			}
		case e.a < 0:
			if end := math.Floor(float64(rest)/float64(-e.a*subpixels)) + 1; end < high {
				high = end
			}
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
	if s.bounds.Dx() <= narrow {
		w.scanNarrow(s, rows)
		return
	}
	pattern := w.pattern
	all := inEachFragment(1<<len(pattern) - 1)
	enabled := inEachFragment(w.Pipeline.multisample.Mask)
	for y := max(s.bounds.Min.Y&^1, rows.Min.Y); y < min(s.bounds.Max.Y, rows.Max.Y) && w.err == nil; y += 2 {
		var from, to [2][maxSamples]int
		first, end := s.bounds.Max.X, 0      // where any sample is covered
		solid, solidEnd := 0, s.bounds.Max.X // where all are
		for row := range 2 {
			for n, within := range pattern {
				from[row][n], to[row][n] = s.span(y+row, within)
				if to[row][n] > 0 {
					first, end = min(first, from[row][n]), max(end, to[row][n])
				}
				solid, solidEnd = max(solid, from[row][n]), min(solidEnd, to[row][n])
			}
		}
		for x := first &^ 1; x < end; x += 2 {
			if x >= solid && x+2 <= solidEnd {
				quads := (solidEnd - x) / 2
				w.add(s, x, y, quads, all, enabled)
				x += 2 * (quads - 1)
				continue
			}
			inside := all
			for i := range 4 {
				column, row := x+i&1, i>>1
				for n := range pattern {
					if column < from[row][n] || column >= to[row][n] {
						inside &^= 1 << (maxSamples*i + n)
					}
				}
			}
			w.add(s, x, y, 1, inside, enabled)
		}
	}
}

// narrow is the width in pixels up to which testing each sample costs less than finding spans.
const narrow = 4

// scanNarrow is scan for such a shape.
func (w *worker) scanNarrow(s *shape, rows image.Rectangle) {
	pattern := w.pattern
	enabled := inEachFragment(w.Pipeline.multisample.Mask)
	e := &s.edges
	for y := max(s.bounds.Min.Y&^1, rows.Min.Y); y < min(s.bounds.Max.Y, rows.Max.Y) && w.err == nil; y += 2 {
		for x := s.bounds.Min.X &^ 1; x < s.bounds.Max.X; x += 2 {
			var inside mask
			for i := range 4 {
				pixel := image.Pt(x+i&1, y+i>>1)
				if !pixel.In(s.bounds) {
					continue
				}
				for n, within := range pattern {
					p := subpixel{int64(pixel.X)*subpixels + within.x, int64(pixel.Y)*subpixels + within.y}
					// The sign bit is set if any edge excludes the sample.
					excluded := uint64(e[0].at(p)|e[1].at(p)|e[2].at(p)|e[3].at(p)) >> 63
					inside |= mask(excluded^1) << (uint(maxSamples*i+n) % quadSamples)
				}
			}
			w.add(s, x, y, 1, inside, enabled)
		}
	}
}

// add notes n quads in a row, unless they cover none of the samples that the pipeline enables.
func (w *worker) add(s *shape, x, y, n int, inside, enabled mask) {
	for n > 0 && inside&enabled != 0 {
		room := w.scanned[w.nScanned:min(w.nScanned+n, len(w.scanned))]
		for i := range room {
			// Field by field: a whole quad would be built on the stack, and stall as it is copied.
			q := &room[i]
			q.shape = s
			q.x, q.y = int32(x+2*i), int32(y)
			q.rasterized, q.coverage = inside, inside&enabled
		}
		x += 2 * len(room)
		n -= len(room)
		w.nScanned += len(room)
		if w.nScanned == len(w.scanned) {
			w.admit()
		}
	}
}
