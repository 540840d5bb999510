package raster

import (
	"math"
	"math/bits"

	"github.com/glint/glint/internal/ir"
)

// weights holds, for each fragment of a quad, those of the second and third corner.
type weights struct{ second, third [4]float64 }

// setVaryings fills the user-defined inputs that the shader reads.
func (w *worker) setVaryings(quads []quad) {
	weights := w.weights[:len(quads)]
	weighed := ir.IO{Interpolation: ir.Flat} // what the weights are for; flat needs none
	for k, v := range w.Pipeline.varyings {
		row := w.inputs[k]
		if row == nil {
			continue
		}
		if v.Interpolation == ir.Flat {
			for n := range quads {
				provoking := quads[n].shape.varyings[0][k]
				out := (*[4]uint32)(row[4*n:])
				out[0], out[1], out[2], out[3] = provoking, provoking, provoking, provoking
			}
			continue
		}
		if v.Interpolation != weighed.Interpolation || v.Sampling != weighed.Sampling {
			weighed = v.IO
			w.weigh(weights, quads, v.IO)
		}
		interpolate(row, quads, weights, k)
	}
}

// shadedAt returns where in its pixel a fragment's input is interpolated.
func (w *worker) shadedAt(q *quad, i int, sampling ir.Sampling) subpixel {
	if sampling == ir.SamplingCenter {
		return center
	}
	if w.Pipeline.perSample {
		return w.pattern[q.sample]
	}
	// A centroid is any point in both the pixel and the primitive. The center is one,
	// unless the pixel is only partly covered.
	covered := q.rasterized.of(i)
	if sampling == ir.SamplingCentroid && covered != 0 && bits.OnesCount8(covered) < len(w.pattern) {
		return w.pattern[bits.TrailingZeros8(covered)]
	}
	return center
}

// weigh finds each fragment's barycentric coordinates for one kind of interpolation.
func (w *worker) weigh(out []weights, quads []quad, how ir.IO) {
	linear := how.Interpolation == ir.Linear
	if how.Sampling == ir.SamplingCenter {
		weighCenters(out, quads, linear)
		return
	}
	for n := range quads {
		q := &quads[n]
		if how.Sampling != ir.SamplingCentroid {
			out[n].setQuad(q, w.shadedAt(q, 0, how.Sampling), linear)
			continue
		}
		s := q.shape
		for i := range 4 { // Each fragment has a place of its own.
			x, y := q.offset(i, w.shadedAt(q, i, how.Sampling))
			out[n].set(i, s, linear, s.second.at(x, y), s.third.at(x, y), s.divisor.at(x, y))
		}
	}
}

// set weighs fragment i, given the values of its shape's planes there. Linear
// interpolation undoes their division by w, and perspective correction divides by 1/w.
func (out *weights) set(i int, s *shape, linear bool, second, third, divisor float64) {
	if linear || s.affine {
		out.second[i], out.third[i] = second*s.w[1], third*s.w[2]
		return
	}
	scale := 1 / divisor
	out.second[i], out.third[i] = second*scale, third*scale
}

// setQuad weighs each fragment at the same place in its pixel.
func (out *weights) setQuad(q *quad, within subpixel, linear bool) {
	s := q.shape
	x, y := q.offset(0, within)
	b, c, d := s.second.at(x, y), s.third.at(x, y), s.divisor.at(x, y)
	out.set(0, s, linear, b, c, d)
	out.set(1, s, linear, b+s.second.dx, c+s.third.dx, d+s.divisor.dx)
	b, c, d = b+s.second.dy, c+s.third.dy, d+s.divisor.dy
	out.set(2, s, linear, b, c, d)
	out.set(3, s, linear, b+s.second.dx, c+s.third.dx, d+s.divisor.dx)
}

// weighCenters weighs each fragment at the center of its pixel.
func weighCenters(out []weights, quads []quad, linear bool) {
	if vectorized {
		weighCentersVector(&out[0], &quads[0], len(quads), linear)
		return
	}
	for n := range quads {
		out[n].setQuad(&quads[n], center, linear)
	}
}

// interpolate sets a row to varying k.
func interpolate(row []uint32, quads []quad, weights []weights, k int) {
	if vectorized {
		interpolateVector(&row[:4*len(quads)][0], &quads[0], len(quads), &weights[0], k)
		return
	}
	for n := range quads {
		corners := &quads[n].shape.varyings
		first, second, third := corners[0][k], corners[1][k], corners[2][k]
		out := (*[4]uint32)(row[4*n:])
		if first == second && first == third { // It is exact, even if it is infinite.
			out[0], out[1], out[2], out[3] = first, first, first, first
			continue
		}
		// The value is a plane over the two weights.
		value := plane{at0: widen(first), dx: widen(second) - widen(first), dy: widen(third) - widen(first)}
		u, v := &weights[n].second, &weights[n].third
		out[0], out[1] = word(value.at(u[0], v[0])), word(value.at(u[1], v[1]))
		out[2], out[3] = word(value.at(u[2], v[2])), word(value.at(u[3], v[3]))
	}
}

// widen reads a word as an f32, and word rounds a number to one.
func widen(word uint32) float64 { return float64(math.Float32frombits(word)) }
func word(x float64) uint32     { return math.Float32bits(float32(x)) }
