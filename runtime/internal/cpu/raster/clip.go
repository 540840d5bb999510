package raster

// The planes that bound the clip volume: four sides, near and far, and those of
// clip_distances.
const (
	fixedPlanes = 6
	maxPlanes   = fixedPlanes + 8

	// guardBand is how many times wider than the viewport the sides are. Little
	// is cut by them, and what lies outside the viewport is scissored away.
	guardBand = 16
)

// A vertex is the geometric output of the vertex shader.
type vertex struct {
	position  [4]float64
	distances [maxPlanes]float64 // negative outside each plane
	outside   uint16             // a bit for each negative distance
}

// classify completes a vertex that has its position and n clip distances.
func (v *vertex) classify(n int, clipDepth bool) {
	x, y, z, w := v.position[0], v.position[1], v.position[2], v.position[3]
	d := v.distances[:fixedPlanes+n]
	d[0], d[1], d[2], d[3] = guardBand*w+x, guardBand*w-x, guardBand*w+y, guardBand*w-y
	if d[4], d[5] = 0, 0; clipDepth {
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

func (b *blend) of(x, y, z float64) float64 { return b[0]*x + b[1]*y + b[2]*z }

// An outline is a convex polygon, a line or a point. A plane adds at most one vertex.
type outline struct {
	points [3 + maxPlanes]blend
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
	if o.n = 0; a.outside&b.outside&c.outside != 0 {
		return
	}
	o.points[0], o.points[1], o.points[2], o.n = blend{0: 1}, blend{1: 1}, blend{2: 1}, n
	for plane, cutting := 0, a.outside|b.outside|c.outside; cutting != 0; plane, cutting = plane+1, cutting>>1 {
		if cutting&1 != 0 {
			o.cut(a.distances[plane], b.distances[plane], c.distances[plane], n == 3)
		}
	}
}

// cut drops what is outside a plane, given its distance from each corner.
func (o *outline) cut(d0, d1, d2 float64, closed bool) {
	old := *o
	o.n = 0
	for i, p := range old.points[:old.n] {
		q := old.points[(i+1)%old.n]
		dp, dq := p.of(d0, d1, d2), q.of(d0, d1, d2)
		if dp >= 0 {
			o.add(p)
		}
		if (dp >= 0) == (dq >= 0) || !closed && i == old.n-1 {
			continue
		}
		// Going from the inside out, both triangles at an edge find the same point.
		if dq >= 0 {
			p, q, dp, dq = q, p, dq, dp
		}
		t := dp / (dp - dq)
		o.add(blend{p[0] + t*(q[0]-p[0]), p[1] + t*(q[1]-p[1]), p[2] + t*(q[2]-p[2])})
	}
}
