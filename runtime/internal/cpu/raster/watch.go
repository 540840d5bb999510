package raster

import (
	"image"
	"math"
	"math/bits"
	"strconv"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/runtime/internal/driver"
)

// A tally is what one worker has seen of a draw that is watched.
type tally struct {
	driver.DrawCounts
	noArea     int64
	notFinite  int64 // the clipped primitives that have a NaN or an infinity in a position
	behind     int64 // the others that have no positive w
	outOfDepth int64 // the others that lie before the near plane or past the far one
	scissored  int64 // the others that are in the viewport

	tested      bool
	firstTested image.Point // the first in reading order of some pixels that reached the tests
}

func samplesIn(quads []quad) (n int64) {
	for i := range quads {
		n += int64(bits.OnesCount16(uint16(quads[i].coverage)))
	}
	return n
}

// countPrimitives goes over a chunk again after setUp, which so pays nothing for the counts.
func (w *worker) countPrimitives(c *chunk, corners int) {
	t := &w.tally
	var spots [maxCorners]spot
	for _, p := range c.primitives {
		t.Primitives++
		v := [3]*vertex{&w.vertices[p.corners[0]], &w.vertices[p.corners[1]], &w.vertices[p.corners[2]]}
		n := w.outline(v, corners, &spots)
		if n < corners {
			t.countClipped(v)
			continue
		}
		var bounds image.Rectangle
		var signedArea int64
		for i, s := range spots[:n] {
			pixel := pixelOf(s.snapped)
			bounds = bounds.Union(image.Rectangle{Min: pixel, Max: pixel.Add(image.Pt(1, 1))})
			if i >= 2 {
				signedArea += area(spots[0].snapped, spots[i-1].snapped, s.snapped)
			}
		}
		if corners < 3 {
			bounds = bounds.Inset(-1) // A point or line has a width.
		}
		switch state := &w.Pipeline.primitive; {
		case !bounds.Overlaps(w.region):
			t.Clipped++
			if bounds.Overlaps(pixelsOf(w.Viewport)) {
				t.scissored++
			}
		case corners < 3:
			// It has no face.
		case signedArea == 0:
			t.noArea++
		case culls(state, (signedArea > 0) == (state.FrontFace == gpu.FrontCW)):
			t.Culled++
		}
	}
}

func culls(state *gpu.PrimitiveState, front bool) bool {
	return state.CullMode == gpu.CullFront && front || state.CullMode == gpu.CullBack && !front
}

func (t *tally) countClipped(v [3]*vertex) {
	t.Clipped++
	var sum float64
	for _, corner := range v {
		for _, x := range corner.position {
			sum += x
		}
	}
	const depthPlanes = 1<<4 | 1<<5
	switch {
	case math.IsNaN(sum) || math.IsInf(sum, 0):
		t.notFinite++
	case max(v[0].position[3], v[1].position[3], v[2].position[3]) <= 0:
		t.behind++
	case v[0].outside&v[1].outside&v[2].outside&depthPlanes != 0:
		t.outOfDepth++
	}
}

// testWatched is test with counts. If a pixel is watched it takes one quad at a time, to
// see what each finds in the attachment.
func (w *worker) testWatched(quads []quad, written []uint32) {
	t := &w.tally
	if !w.Pipeline.lateTests {
		t.Fragments += samplesIn(quads) // otherwise flush has counted them, before the shader
	}
	if q := &quads[0]; q.coverage != 0 {
		t.noteTested(q.pixel(q.coverage.first() / maxSamples))
	}
	if w.Watcher.Pixel == nil {
		w.testCounted(quads, written)
		return
	}
	for n := range quads {
		q := &quads[n]
		depths := written[min(4*n, len(written)):]
		within := w.Watcher.Pixel.Sub(q.pixel(0))
		i := within.X + 2*within.Y
		if !within.In(image.Rect(0, 0, 2, 2)) || q.rasterized.of(i)&uint8(w.Pipeline.multisample.Mask) == 0 {
			w.testCounted(quads[n:n+1], depths)
			continue
		}
		f := w.describeFragment(q, 4*n+i, depths)
		shaded := q.coverage
		stencilPassed := w.stencilPasses(*q)
		w.testCounted(quads[n:n+1], depths)
		switch {
		case shaded.of(i) == 0:
			f.Fate = driver.Discarded
			f.Outputs = nil
		case stencilPassed.of(i) == 0:
			f.Fate = driver.FailedStencil
		case q.coverage.of(i) == 0:
			f.Fate = driver.FailedDepth
		}
		w.pixelFragments = append(w.pixelFragments, f) // The pixel is in one band, which one worker draws.
	}
}

func (q *quad) pixel(i int) image.Point { return image.Pt(int(q.x)+i&1, int(q.y)+i>>1) }

func (t *tally) noteTested(p image.Point) {
	if !t.tested || p.Y < t.firstTested.Y || p.Y == t.firstTested.Y && p.X < t.firstTested.X {
		t.tested = true
		t.firstTested = p
	}
}

// stencilPasses returns the samples of q that would pass the stencil test now.
func (w *worker) stencilPasses(q quad) mask {
	if w.Pipeline.usesStencil {
		stencil := gridOf(&w.Stencil)
		w.testStencil(&q, &stencil)
	}
	return q.coverage
}

func (w *worker) testCounted(quads []quad, written []uint32) {
	t := &w.tally
	step := len(quads)
	if w.Pipeline.usesStencil {
		step = 1 // Each quad may change what the next one finds.
	}
	for n := 0; n < len(quads); n += step {
		run := quads[n : n+step]
		tested := samplesIn(run)
		failedStencil := int64(bits.OnesCount16(uint16(run[0].coverage &^ w.stencilPasses(run[0]))))
		w.testQuads(run, written[min(4*n, len(written)):])
		passed := samplesIn(run)
		t.FailedStencil += failedStencil
		t.FailedDepth += tested - failedStencil - passed
		t.Passed += passed
	}
}

// describeFragment returns all but the fate of the fragment in a lane, before its tests.
func (w *worker) describeFragment(q *quad, lane int, depths []uint32) driver.Fragment {
	i := lane & 3
	sample := bits.TrailingZeros8(q.rasterized.of(i))
	f := driver.Fragment{
		Primitive: int(q.shape.primitive), FrontFacing: q.shape.front,
		Depth:       float32(q.shape.depth.at(q.offset(i, w.pattern[sample]))),
		StoredDepth: w.storedDepth(q.pixel(i), sample),
	}
	if len(depths) > 0 {
		f.Depth = math.Float32frombits(depths[i])
	}
	entry := w.Pipeline.fragmentEntry
	if entry == nil {
		return f
	}
	r := w.runner
	f.Inputs = portValues(entry.Inputs(), lane, func(p ir.Port, c int) []uint32 { return r.Input(p.Location, c) })
	f.Outputs = portValues(entry.Outputs(), lane, func(p ir.Port, c int) []uint32 { return r.Output(p.Location, p.BlendSrc, c) })
	return f
}

// portValues returns a lane's values at the ports that have a location.
func portValues(ports []ir.Port, lane int, row func(p ir.Port, component int) []uint32) map[string][]float64 {
	values := map[string][]float64{}
	for _, p := range ports {
		if !p.HasLocation {
			continue
		}
		name := p.Name
		if name == "" {
			name = "result"
		}
		for c := range int(p.Type.Count) {
			values[name] = append(values[name], number(row(p, c)[lane], p.Type.Scalar))
		}
	}
	return values
}

// number returns the value of a word. An f32 becomes its shortest decimal, so 0.1 prints as that.
func number(word uint32, s ir.Scalar) float64 {
	switch s {
	case ir.ScalarI32:
		return float64(int32(word))
	case ir.ScalarU32:
		return float64(word)
	}
	x, _ := strconv.ParseFloat(strconv.FormatFloat(widen(word), 'g', -1, 32), 64)
	return x
}

// storedDepth returns a sample of the depth attachment, or 0 if there is none.
func (r *Renderer) storedDepth(p image.Point, sample int) float32 {
	if r.Depth.Data == nil {
		return 0
	}
	return r.Depth.Codec.DecodeColor(r.Depth.At(p.X, p.Y, 0)[sample*r.Depth.Codec.Size:]).R
}
