package raster

import (
	"encoding/binary"
	"math"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/cpu/lane"
	"github.com/glint/glint/runtime/internal/cpu/texture"
)

// test runs the stencil and depth tests on quads in order, and uncovers the samples
// that fail. written holds the shader's frag_depth for each fragment, if it has one.
func (w *worker) test(quads []quad, written []uint32) {
	if w.Watcher != nil {
		w.testWatched(quads, written)
	} else {
		w.testQuads(quads, written)
	}
}

func (w *worker) testQuads(quads []quad, written []uint32) {
	depth := &w.depth
	if w.Pipeline.usesDepth && depth.data == nil {
		depth.prepare(w.Renderer)
	}
	switch {
	case w.Pipeline.usesStencil:
		stencil := gridOf(&w.Stencil)
		for n := range quads {
			q := &quads[n]
			tested := q.coverage
			w.testStencil(q, &stencil)
			stencilPassed := q.coverage
			if w.Pipeline.usesDepth {
				depth.test(q, written[min(4*n, len(written)):])
			}
			w.updateStencil(q, &stencil, tested, stencilPassed)
		}
	case w.Pipeline.usesDepth:
		depth.testAll(quads, written)
	}
	if w.CountsSamples {
		w.passed += uint64(samplesIn(quads))
	}
}

// A depthTest is the state of the depth test, laid out for a loop over samples.
type depthTest struct {
	grid
	width, height int32
	near, far     float32
	unorm16       bool

	// These are bools, as a vector holds them.
	writes, passLess, passEqual, passGreater uint32

	groups     [maxSamples]sampleGroup
	groupCount int
}

// A sampleGroup is four samples that are tested together: those of one pixel or, if each
// has one, those of a quad. They lie in two pairs.
type sampleGroup struct {
	x, y  [4]float64 // their places in the quad
	bits  [4]uint32  // what stands for each in a mask
	pairs [2]int     // how far the pairs are from the quad's first sample, in bytes
}

func (t *depthTest) prepare(r *Renderer) {
	state := &r.Pipeline.depthStencil
	passes := func(value, stored uint8) uint32 { return lane.Bool(texture.Passes(state.DepthCompare, value, stored)) }
	*t = depthTest{
		grid: gridOf(&r.Depth), width: int32(r.Depth.Width), height: int32(r.Depth.Height),
		near: r.Viewport.MinDepth, far: r.Viewport.MaxDepth, unorm16: state.Format == gpu.FormatDepth16Unorm,
		writes: lane.Bool(state.DepthWrite), passLess: passes(0, 1), passEqual: passes(0, 0), passGreater: passes(1, 0),
		groupCount: len(r.pattern),
	}
	for i := range 4 {
		for n, within := range r.pattern {
			order := len(r.pattern)*i + n
			group, k := &t.groups[order/4], order%4
			group.x[k], group.y[k] = float64(i&1)+inPixels(within.x), float64(i>>1)+inPixels(within.y)
			group.bits[k] = 1 << (maxSamples*i + n)
			if k%2 == 0 {
				group.pairs[k/2] = t.samples[maxSamples*i+n]
			}
		}
	}
}

// testAll tests and updates quads in order.
func (t *depthTest) testAll(quads []quad, written []uint32) {
	if !vectorized || t.unorm16 || written != nil {
		for n := range quads {
			t.test(&quads[n], written[min(4*n, len(written)):])
		}
		return
	}
	// The assembly takes only whole quads, and an odd size cuts those at the edge.
	first := 0
	if (t.width|t.height)&1 != 0 {
		for n := range quads {
			if q := &quads[n]; q.x+1 == t.width || q.y+1 == t.height {
				if first < n {
					testDepthVector(t, &quads[first], n-first)
				}
				t.test(q, nil)
				first = n + 1
			}
		}
	}
	if first < len(quads) {
		testDepthVector(t, &quads[first], len(quads)-first)
	}
}

// test tests and updates a quad, at the precision that depth is stored in. Unless written
// is empty, it starts with the depths of the quad's fragments.
func (t *depthTest) test(q *quad, written []uint32) {
	slope := q.shape.depth
	corner := slope.at(q.offset(0, subpixel{}))
	start := t.start(q)
	for g := range t.groupCount {
		group := &t.groups[g]
		for k, bit := range group.bits {
			if q.coverage&mask(bit) == 0 {
				continue
			}
			n := mask(bit).first()
			depth := float32(corner + slope.rise(group.x[k], group.y[k]))
			if len(written) > 0 {
				depth = math.Float32frombits(written[n/maxSamples])
			}
			if !t.testSample(t.data[start+t.samples[n]:], t.clamp(depth)) {
				q.coverage &^= mask(bit)
			}
		}
	}
}

// testSample reports whether a depth passes, and then writes it if the pipeline does.
func (t *depthTest) testSample(stored []byte, depth float32) bool {
	if t.unorm16 {
		level := uint16(float64(float64(depth)*math.MaxUint16) + 0.5)
		passes := t.passes(float32(level), float32(binary.LittleEndian.Uint16(stored)))
		if passes&t.writes != 0 {
			binary.LittleEndian.PutUint16(stored, level)
		}
		return passes != 0
	}
	passes := t.passes(depth, math.Float32frombits(binary.LittleEndian.Uint32(stored)))
	if passes&t.writes != 0 {
		binary.LittleEndian.PutUint32(stored, math.Float32bits(depth))
	}
	return passes != 0
}

// clamp limits a depth to the viewport's range, as WebGPU does before the test. NaN
// gives the near end.
func (t *depthTest) clamp(depth float32) float32 {
	switch {
	case depth > t.far:
		return t.far
	case depth > t.near:
		return depth
	}
	return t.near
}

func (t *depthTest) passes(depth, stored float32) uint32 {
	switch {
	case depth < stored:
		return t.passLess
	case depth > stored:
		return t.passGreater
	}
	return t.passEqual
}
