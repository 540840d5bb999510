package raster

import (
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/cpu/texture"
)

// test runs the stencil and depth tests on quads in order, and uncovers the samples
// that fail. written holds the shader's frag_depth for each fragment, if it has one.
func (w *worker) test(quads []quad, written []uint32) {
	var depth depthTest
	if w.Pipeline.usesDepth {
		depth.prepare(w.Renderer, written)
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
				depth.run(quads[:n+1], n)
			}
			w.updateStencil(q, &stencil, tested, stencilPassed)
		}
	case w.Pipeline.usesDepth:
		depth.run(quads, 0)
	}
	passed := 0
	for n := range quads {
		passed += bits.OnesCount16(uint16(quads[n].coverage))
	}
	w.passed += uint64(passed)
}

func (w *worker) face(q *quad) *gpu.StencilFaceState {
	if q.shape.front {
		return &w.Pipeline.depthStencil.StencilFront
	}
	return &w.Pipeline.depthStencil.StencilBack
}

// testStencil uncovers the samples that fail. Both sides of the comparison are masked.
func (w *worker) testStencil(q *quad, g *grid) {
	compare := w.face(q).Compare
	readMask := uint8(w.Pipeline.depthStencil.StencilReadMask)
	start := g.start(q)
	for left := q.coverage; left != 0; left = left.rest() {
		n := left.first()
		if !texture.Passes(compare, w.StencilReference&readMask, g.data[start+g.samples[n]]&readMask) {
			q.coverage &^= 1 << n
		}
	}
}

// updateStencil applies an operation to each sample that was tested. Those in passed
// passed the stencil test, and those that q still covers passed the depth test too.
func (w *worker) updateStencil(q *quad, g *grid, tested, passed mask) {
	writeMask := uint8(w.Pipeline.depthStencil.StencilWriteMask)
	if writeMask == 0 {
		return
	}
	face := w.face(q)
	start := g.start(q)
	for left := tested; left != 0; left = left.rest() {
		n := left.first()
		var op gpu.StencilOperation
		switch {
		case q.coverage.has(n):
			op = face.PassOp
		case passed.has(n):
			op = face.DepthFailOp
		default:
			op = face.FailOp
		}
		if op != gpu.StencilKeep {
			stored := &g.data[start+g.samples[n]]
			*stored = *stored&^writeMask | applyStencil(op, *stored, w.StencilReference)&writeMask
		}
	}
}

// A depthTest is the state of the depth test, laid out for a loop over samples.
type depthTest struct {
	grid
	places    [quadSamples]struct{ x, y float64 } // of the samples in their quad
	written   []uint32
	near, far float32

	plain                            bool // one sample of 32 bits, at the depth of the shape
	unorm16, writes                  bool
	passLess, passEqual, passGreater bool
}

func (t *depthTest) prepare(r *Renderer, written []uint32) {
	state := &r.Pipeline.depthStencil
	t.grid = gridOf(&r.Depth)
	t.written = written
	t.near, t.far = r.Viewport.MinDepth, r.Viewport.MaxDepth
	t.unorm16 = state.Format == gpu.FormatDepth16Unorm
	t.writes = state.DepthWrite
	t.plain = !t.unorm16 && written == nil && len(r.pattern) == 1
	passes := func(value, stored uint8) bool { return texture.Passes(state.DepthCompare, value, stored) }
	t.passLess, t.passEqual, t.passGreater = passes(0, 1), passes(0, 0), passes(1, 0)
	for i := range 4 {
		for n, within := range r.pattern {
			place := &t.places[maxSamples*i+n]
			place.x, place.y = float64(i&1)+inPixels(within.x), float64(i>>1)+inPixels(within.y)
		}
	}
}

// run tests and updates the quads from first on, at the precision that depth is stored in.
func (t *depthTest) run(quads []quad, first int) {
	for k := first; k < len(quads); k++ {
		q := &quads[k]
		slope := q.shape.depth
		start := t.start(q)
		coverage := q.coverage
		corner := slope.at(q.offset(0, subpixel{}))
		if t.plain && coverage == inEachFragment(1) {
			q.coverage = t.whole(start, corner, slope)
			continue
		}
		for left := coverage; left != 0; left = left.rest() {
			n := left.first()
			depth := float32(corner + slope.rise(t.places[n].x, t.places[n].y))
			if t.written != nil {
				depth = math.Float32frombits(t.written[4*k+n/maxSamples])
			}
			depth = t.clamp(depth)
			at := start + t.samples[n]
			var passes bool
			if t.unorm16 {
				stored := t.data[at : at+2]
				level := uint16(float64(float64(depth)*math.MaxUint16) + 0.5)
				passes = t.passes(float32(level), float32(binary.LittleEndian.Uint16(stored)))
				if passes && t.writes {
					binary.LittleEndian.PutUint16(stored, level)
				}
			} else {
				stored := t.data[at : at+4]
				passes = t.passes(depth, math.Float32frombits(binary.LittleEndian.Uint32(stored)))
				if passes && t.writes {
					binary.LittleEndian.PutUint32(stored, math.Float32bits(depth))
				}
			}
			if !passes {
				coverage &^= 1 << n
			}
		}
		q.coverage = coverage
	}
}

// whole is run for a plain test of a quad that is covered fully.
func (t *depthTest) whole(start int, corner float64, slope plane) (coverage mask) {
	one := func(stored []byte, x, y float64, bit mask) {
		depth := t.clamp(float32(corner + slope.rise(x, y)))
		if t.passes(depth, math.Float32frombits(binary.LittleEndian.Uint32(stored))) {
			coverage |= bit
			if t.writes {
				binary.LittleEndian.PutUint32(stored, math.Float32bits(depth))
			}
		}
	}
	top, bottom := (*[8]byte)(t.data[start:]), (*[8]byte)(t.data[start+t.row:])
	one(top[:4], 0.5, 0.5, 1)
	one(top[4:], 1.5, 0.5, 1<<maxSamples)
	one(bottom[:4], 0.5, 1.5, 1<<(2*maxSamples))
	one(bottom[4:], 1.5, 1.5, 1<<(3*maxSamples))
	return coverage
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

func (t *depthTest) passes(depth, stored float32) bool {
	switch {
	case depth < stored:
		return t.passLess
	case depth > stored:
		return t.passGreater
	}
	return t.passEqual
}

func applyStencil(op gpu.StencilOperation, stored, reference uint8) uint8 {
	switch op {
	case gpu.StencilZero:
		return 0
	case gpu.StencilReplace:
		return reference
	case gpu.StencilInvert:
		return ^stored
	case gpu.StencilIncrementClamp:
		return max(stored, stored+1) // the sum wraps to 0
	case gpu.StencilDecrementClamp:
		return min(stored, stored-1)
	case gpu.StencilIncrementWrap:
		return stored + 1
	}
	return stored - 1
}
