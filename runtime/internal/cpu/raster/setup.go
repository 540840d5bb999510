package raster

import (
	"image"
	"math"
	"slices"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/driver"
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

func (e *edge) at(p subpixel) int64 { return e.a*p.x + e.b*p.y + e.c }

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
	snapped                subpixel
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
	var spots [maxCorners]spot
	for _, p := range c.primitives {
		v := [3]*vertex{&vertices[p.corners[0]], &vertices[p.corners[1]], &vertices[p.corners[2]]}
		n := r.outline(v, corners, &spots)

		// Clipping leaves one point, one line, or a polygon that is drawn as a fan.
		for fan := 0; fan+corners <= n; fan++ {
			c.shapes = slices.Grow(c.shapes, 1)
			s := &c.shapes[:len(c.shapes)+1][len(c.shapes)]
			var visible bool
			switch corners {
			case 1:
				visible = s.point(&spots[0], r.region)
			case 2:
				visible = s.line(&spots[0], &spots[1], r.region)
			default:
				visible = s.triangle(&spots[0], &spots[fan+1], &spots[fan+2], r.region, r.Pipeline)
			}
			if !visible {
				continue
			}
			s.primitive = p.index
			for i, corner := range p.corners {
				s.w[i] = v[i].position[3]
				s.varyings[i] = c.varyings[int(corner)*stride:][:stride]
			}
			s.affine = s.w[0] == s.w[1] && s.w[0] == s.w[2]
			c.shapes = c.shapes[:len(c.shapes)+1]
			c.bounds = c.bounds.Union(s.bounds)
			c.pixels += int64(s.bounds.Dx()+1) * int64(s.bounds.Dy()+1)
		}
	}
}

// outline finds the corners, on the screen, of what is left of a primitive after
// clipping. It returns their number.
func (r *Renderer) outline(v [3]*vertex, corners int, spots *[maxCorners]spot) int {
	if v[0].projected && v[1].projected && v[2].projected {
		spots[0], spots[1], spots[2] = v[0].spot, v[1].spot, v[2].spot
		spots[1].second, spots[2].third = spots[1].divisor, spots[2].divisor
		return corners
	}
	if v[0].outside&v[1].outside&v[2].outside != 0 {
		return 0 // One plane has every corner outside it.
	}
	var clipped outline
	clipped.clip(v, corners)
	for i := range clipped.n {
		b := &clipped.points[i]
		var position [4]float64
		for c := range position {
			position[c] = b.of(v[0].position[c], v[1].position[c], v[2].position[c])
		}
		if !spots[i].project(&position, &r.Viewport) {
			return 0
		}
		spots[i].second, spots[i].third = b[1]/position[3], b[2]/position[3]
	}
	return clipped.n
}

// project applies the perspective division and the viewport, and leaves the weights
// zero. It fails if the position is at the eye, or is not a number.
func (s *spot) project(position *[4]float64, view *driver.Viewport) bool {
	w := position[3]
	x, y, z := position[0]/w, position[1]/w, position[2]/w
	if !(w > 0 && math.Abs(x) < 2*guardBand && math.Abs(y) < 2*guardBand) {
		return false
	}
	s.x = float64(view.X) + float64(0.5*(1+x)*float64(view.Width))
	s.y = float64(view.Y) + float64(0.5*(1-y)*float64(view.Height))
	s.depth = float64(view.MinDepth) + float64(z*(float64(view.MaxDepth)-float64(view.MinDepth)))
	s.divisor = 1 / w
	s.second, s.third = 0, 0
	s.snapped = snap(s.x, s.y)
	return true
}

// point makes s the square of one pixel around p. Like line and triangle, it reports
// whether any of it lies in a region.
func (s *shape) point(p *spot, region image.Rectangle) bool {
	const half = subpixels / 2
	c := p.snapped
	s.enclose(subpixel{c.x - half, c.y - half}, subpixel{c.x + half, c.y - half},
		subpixel{c.x + half, c.y + half}, subpixel{c.x - half, c.y + half})
	s.interpolate(p, p, p, plane{}, plane{})
	s.front = true
	return s.confine(region)
}

// line makes s the rectangle, one pixel wide, from p to q.
func (s *shape) line(p, q *spot, region image.Rectangle) bool {
	a, b := p.snapped, q.snapped
	if a == b {
		return false
	}
	dx, dy := q.x-p.x, q.y-p.y
	squared := dot(dx, dx, dy, dy)
	half := 0.5 / math.Sqrt(squared)
	n := snap(-dy*half, dx*half) // half a pixel, across the line
	s.enclose(subpixel{a.x - n.x, a.y - n.y}, subpixel{b.x - n.x, b.y - n.y}, subpixel{b.x + n.x, b.y + n.y}, subpixel{a.x + n.x, a.y + n.y})
	s.interpolate(p, q, p, plane{dx: dx / squared, dy: dy / squared}, plane{})
	s.front = true
	return s.confine(region)
}

// triangle also reports false if the triangle is culled or has no area.
func (s *shape) triangle(p, q, r *spot, region image.Rectangle, pipeline *Pipeline) bool {
	a, b, c := p.snapped, q.snapped, r.snapped
	snapped := area(a, b, c)
	s.front = (snapped > 0) == (pipeline.primitive.FrontFace == gpu.FrontCW)
	if culls(&pipeline.primitive, s.front) || snapped == 0 {
		return false
	}
	if snapped > 0 {
		s.enclose(a, b, c)
	} else {
		s.enclose(a, c, b)
	}
	if pipeline.multisample.Count == 1 {
		// Only a pixel's center can be covered, and many small triangles are around none.
		low, high := subpixel{min(a.x, b.x, c.x), min(a.y, b.y, c.y)}, subpixel{max(a.x, b.x, c.x), max(a.y, b.y, c.y)}
		s.bounds.Min = pixelOf(subpixel{low.x + center.x - 1, low.y + center.y - 1})
		s.bounds.Max = pixelOf(subpixel{high.x + center.x, high.y + center.y})
	}
	if !s.confine(region) {
		return false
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
	s.edges[3] = edge{}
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
	s.bounds = image.Rectangle{Min: pixelOf(low), Max: pixelOf(high).Add(image.Pt(1, 1))}
}

func pixelOf(p subpixel) image.Point { return image.Pt(int(p.x>>subpixelBits), int(p.y>>subpixelBits)) }

// confine cuts the bounds to a region, and reports whether anything is left.
func (s *shape) confine(region image.Rectangle) bool {
	s.bounds = s.bounds.Intersect(region)
	return !s.bounds.Empty()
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
