package raster

import (
	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/cpu/texture"
)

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
