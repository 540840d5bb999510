package raster

import (
	"image"
	"math"

	"github.com/glint/glint/gpu"
)

// subpixels is the grid, per pixel, that vertices snap to. Coverage is exact on it.
const (
	subpixelBits = 8
	subpixels    = 1 << subpixelBits
)

// A shape is a convex piece of a primitive, in framebuffer coordinates.
type shape struct {
	edges  [4]edge // a triangle's last is zero, which excludes nothing
	bounds image.Rectangle

	// The planes are measured from origin, which keeps them precise. divisor is 1/w,
	// and second and third are the weights of those corners divided by w.
	originX, originY       float64
	depth                  plane
	divisor, second, third plane
	w                      [3]float64 // of the corners
	affine                 bool       // whether those are equal, so that perspective changes nothing

	varyings  [3][]uint32 // of the corners
	primitive uint32
	front     bool
}

// An edge excludes the subpixel positions where a×x + b×y + c is negative.
type edge struct{ a, b, c int64 }

// A plane is a value that is linear on the screen.
type plane struct{ at0, dx, dy float64 }

func (p plane) at(x, y float64) float64 { return p.at0 + float64(p.dx*x) + float64(p.dy*y) }

// rise returns the change over a step.
func (p plane) rise(x, y float64) float64 { return dot(p.dx, x, p.dy, y) }

// dot returns a×x + b×y, with each product rounded.
func dot(a, x, b, y float64) float64 { return float64(a*x) + float64(b*y) }

// A spot is a point of a primitive, projected to the framebuffer.
type spot struct {
	x, y, depth            float64
	divisor, second, third float64
}

// A subpixel is a position on the grid that vertices snap to.
type subpixel struct{ x, y int64 }

// inPixels converts a distance on that grid.
func inPixels(n int64) float64 { return float64(float64(n) / subpixels) }

func snap(x, y float64) subpixel {
	return subpixel{int64(math.RoundToEven(x * subpixels)), int64(math.RoundToEven(y * subpixels))}
}

// area returns twice the area of a triangle, which is positive if it is clockwise.
func area(a, b, c subpixel) int64 { return (b.x-a.x)*(c.y-a.y) - (c.x-a.x)*(b.y-a.y) }

// setUp clips and culls a chunk's primitives, and makes shapes of what remains.
func (r *Renderer) setUp(c *chunk, vertices []vertex, corners int) {
	c.shapes = c.shapes[:0]
	c.bounds = image.Rectangle{}
	c.pixels = 0
	stride := len(r.Pipeline.varyings)
	var clipped outline
	var spots [len(clipped.points)]spot
	for _, p := range c.primitives {
		v := [3]*vertex{&vertices[p.corners[0]], &vertices[p.corners[1]], &vertices[p.corners[2]]}
		clipped.clip(v, corners)
		if clipped.n < corners || !r.project(v, &clipped, spots[:clipped.n]) {
			continue
		}
		s := shape{primitive: p.index, front: true}
		for i, corner := range p.corners {
			s.w[i] = v[i].position[3]
			s.varyings[i] = c.varyings[int(corner)*stride:][:stride]
		}
		s.affine = s.w[0] == s.w[1] && s.w[0] == s.w[2]
		// Clipping leaves one point, one line, or a polygon that is drawn as a fan.
		for fan := range clipped.n - corners + 1 {
			var visible bool
			switch corners {
			case 1:
				visible = s.point(&spots[0])
			case 2:
				visible = s.line(&spots[0], &spots[1])
			default:
				visible = s.triangle(&spots[0], &spots[fan+1], &spots[fan+2], r.Pipeline)
			}
			s.bounds = s.bounds.Intersect(r.region)
			if visible && !s.bounds.Empty() {
				c.shapes = append(c.shapes, s)
				c.bounds = c.bounds.Union(s.bounds)
				c.pixels += int64(s.bounds.Dx()+1) * int64(s.bounds.Dy()+1)
			}
		}
	}
}

// project applies the perspective division and the viewport. It fails if a
// point is at the eye, or is not a number.
func (r *Renderer) project(v [3]*vertex, o *outline, spots []spot) bool {
	view := &r.Viewport
	for i := range spots {
		b := &o.points[i]
		at := func(c int) float64 { return b.of(v[0].position[c], v[1].position[c], v[2].position[c]) }
		w := at(3)
		x, y, z := at(0)/w, at(1)/w, at(2)/w
		if !(w > 0 && math.Abs(x) < 2*guardBand && math.Abs(y) < 2*guardBand) {
			return false
		}
		spots[i] = spot{
			x:       float64(view.X) + float64(0.5*(1+x)*float64(view.Width)),
			y:       float64(view.Y) + float64(0.5*(1-y)*float64(view.Height)),
			depth:   float64(view.MinDepth) + float64(z*(float64(view.MaxDepth)-float64(view.MinDepth))),
			divisor: 1 / w, second: b[1] / w, third: b[2] / w,
		}
	}
	return true
}

// point makes s the square of one pixel around p.
func (s *shape) point(p *spot) bool {
	const half = subpixels / 2
	c := snap(p.x, p.y)
	s.enclose(subpixel{c.x - half, c.y - half}, subpixel{c.x + half, c.y - half},
		subpixel{c.x + half, c.y + half}, subpixel{c.x - half, c.y + half})
	s.interpolate(p, p, p, plane{}, plane{})
	return true
}

// line makes s the rectangle, one pixel wide, from p to q.
func (s *shape) line(p, q *spot) bool {
	a, b := snap(p.x, p.y), snap(q.x, q.y)
	if a == b {
		return false
	}
	dx, dy := q.x-p.x, q.y-p.y
	squared := dot(dx, dx, dy, dy)
	half := 0.5 / math.Sqrt(squared)
	n := snap(-dy*half, dx*half) // half a pixel, across the line
	s.enclose(subpixel{a.x - n.x, a.y - n.y}, subpixel{b.x - n.x, b.y - n.y}, subpixel{b.x + n.x, b.y + n.y}, subpixel{a.x + n.x, a.y + n.y})
	s.interpolate(p, q, p, plane{dx: dx / squared, dy: dy / squared}, plane{})
	return true
}

// triangle reports false if the triangle is culled or has no area.
func (s *shape) triangle(p, q, r *spot, pipeline *Pipeline) bool {
	a, b, c := snap(p.x, p.y), snap(q.x, q.y), snap(r.x, r.y)
	snapped := area(a, b, c)
	s.front = (snapped > 0) == (pipeline.primitive.FrontFace == gpu.FrontCW)
	cull := pipeline.primitive.CullMode
	culled := cull == gpu.CullFront && s.front || cull == gpu.CullBack && !s.front
	if culled || snapped == 0 {
		return false
	}
	if snapped > 0 {
		s.enclose(a, b, c)
	} else {
		s.enclose(a, c, b)
	}

	qx, qy, rx, ry := q.x-p.x, q.y-p.y, r.x-p.x, r.y-p.y
	if math.Abs(dot(qx, ry, -rx, qy)) < 1.0/subpixels {
		// Snapping has made this sliver's area, so interpolate over what is covered.
		qx, qy = inPixels(b.x-a.x), inPixels(b.y-a.y)
		rx, ry = inPixels(c.x-a.x), inPixels(c.y-a.y)
	}
	det := dot(qx, ry, -rx, qy)
	s.interpolate(p, q, r, plane{dx: ry / det, dy: -rx / det}, plane{dx: -qy / det, dy: qx / det})
	s.depth.at0 += depthBias(&pipeline.depthStencil, s.depth, max(math.Abs(p.depth), math.Abs(q.depth), math.Abs(r.depth)))
	return true
}

// enclose sets the edges and bounds from the corners of a clockwise polygon.
func (s *shape) enclose(corners ...subpixel) {
	low, high := corners[0], corners[0]
	for i, p := range corners {
		q := corners[0]
		if i+1 < len(corners) {
			q = corners[i+1]
		}
		e := edge{a: p.y - q.y, b: q.x - p.x}
		e.c = -e.a*p.x - e.b*p.y
		// The top-left rule: a sample on an edge belongs to the shape below or to its right.
		if e.a < 0 || e.a == 0 && e.b < 0 {
			e.c--
		}
		s.edges[i] = e
		low, high = subpixel{min(low.x, p.x), min(low.y, p.y)}, subpixel{max(high.x, p.x), max(high.y, p.y)}
	}
	pixel := func(v int64) int { return int(v >> subpixelBits) }
	s.bounds = image.Rect(pixel(low.x), pixel(low.y), pixel(high.x)+1, pixel(high.y)+1)
}

// interpolate sets the planes, given those of q's and r's weights.
func (s *shape) interpolate(p, q, r *spot, toQ, toR plane) {
	through := func(a, b, c float64) plane {
		return plane{at0: a, dx: dot(b-a, toQ.dx, c-a, toR.dx), dy: dot(b-a, toQ.dy, c-a, toR.dy)}
	}
	s.originX, s.originY = p.x, p.y
	s.depth = through(p.depth, q.depth, r.depth)
	s.divisor = through(p.divisor, q.divisor, r.divisor)
	s.second, s.third = through(p.second, q.second, r.second), through(p.third, q.third, r.third)
}

// depthBias is WebGPU's "biased fragment depth", less the depth.
func depthBias(state *gpu.DepthStencilState, depth plane, deepest float64) float64 {
	if state.DepthBias == 0 && state.DepthBiasSlopeScale == 0 {
		return 0
	}
	step := 0x1p-24 // the least difference that the format can hold
	if state.Format == gpu.FormatDepth16Unorm {
		step = 1.0 / math.MaxUint16
	} else if state.Format.Info().Kind == gpu.KindFloat {
		step = math.Ldexp(1, max(math.Ilogb(deepest), -126)-23)
	}
	steepest := max(math.Abs(depth.dx), math.Abs(depth.dy))
	bias := dot(float64(state.DepthBias), step, float64(state.DepthBiasSlopeScale), steepest)
	switch limit := float64(state.DepthBiasClamp); {
	case limit > 0:
		return min(bias, limit)
	case limit < 0:
		return max(bias, limit)
	}
	return bias
}
