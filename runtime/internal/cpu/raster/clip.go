package raster

import "math/bits"

// The planes that bound the clip volume: four sides, near and far, and those of
// clip_distances.
const (
	fixedPlanes = 6
	maxPlanes   = fixedPlanes + 8
	maxCorners  = 3 + maxPlanes // Each plane adds at most one.

	// guardBand is how many times wider than the viewport the sides are. Little
	// is cut by them, and what lies outside the viewport is scissored away.
	guardBand = 16
)

// A vertex is the geometric output of the vertex shader.
type vertex struct {
	position  [4]float64
	distances [maxPlanes]float64 // negative outside each plane
	outside   uint16             // a bit for each negative distance

	// Most vertices are inside, and are projected once for all the primitives that share them.
	spot      spot
	projected bool
}

// classify completes a vertex that has its position and n clip distances.
func (v *vertex) classify(n int, clipDepth bool) {
	x, y, z, w := v.position[0], v.position[1], v.position[2], v.position[3]
	d := v.distances[:fixedPlanes+n]
	side := float64(guardBand * w)
	d[0], d[1], d[2], d[3] = side+x, side-x, side+y, side-y
	// WebGPU's clip volume has 0 ≤ z ≤ w, unless the pipeline has unclippedDepth.
	d[4], d[5] = 0, 0
	if clipDepth {
		d[4], d[5] = z, w-z
	}
	v.outside = 0
	for plane, distance := range d {
		if !(distance >= 0) { // NaN is outside too
			v.outside |= 1 << plane
		}
	}
}

// A blend is a point of a primitive, as weights of its corners in clip space.
// Clipping makes only these, so that no varying is interpolated twice.
type blend [3]float64

// of returns a value at the point, given the value at each corner.
func (b *blend) of(x, y, z float64) float64 { return dot(b[0], x, b[1], y) + float64(b[2]*z) }

// An outline is a convex polygon, a line or a point.
type outline struct {
	points [maxCorners]blend
	n      int
}

func (o *outline) add(b blend) {
	if o.n < len(o.points) { // rounding can make a sliver look concave
		o.points[o.n] = b
		o.n++
	}
}

// clip sets o to the part of a primitive with n corners that lies in the clip volume.
func (o *outline) clip(corners [3]*vertex, n int) {
	a, b, c := corners[0], corners[1], corners[2]
	o.points[0], o.points[1], o.points[2] = blend{0: 1}, blend{1: 1}, blend{2: 1}
	o.n = n
	for cutting := a.outside | b.outside | c.outside; cutting != 0; cutting &= cutting - 1 {
		plane := bits.TrailingZeros16(cutting)
		o.cut(a.distances[plane], b.distances[plane], c.distances[plane], n == 3)
	}
}

// cut drops what is outside a plane, given its distance from each corner. This is a
// step of Sutherland and Hodgman's method. A line is not closed: no edge leads back.
func (o *outline) cut(d0, d1, d2 float64, closed bool) {
	old := *o
	o.n = 0
	for i, p := range old.points[:old.n] {
		q := old.points[(i+1)%old.n]
		dp, dq := p.of(d0, d1, d2), q.of(d0, d1, d2)
		if dp >= 0 {
			o.add(p)
		}
		crosses := (dp >= 0) != (dq >= 0)
		isEdge := closed || i < old.n-1
		if !crosses || !isEdge {
			continue
		}
		// Going from the inside out, both triangles at an edge find the same point.
		if dq >= 0 {
			p, q = q, p
			dp, dq = dq, dp
		}
		t := dp / (dp - dq)
		var crossing blend
		for corner := range crossing {
			crossing[corner] = p[corner] + float64(t*(q[corner]-p[corner]))
		}
		o.add(crossing)
	}
}
