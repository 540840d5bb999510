package raster

import (
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/cpu/texture"
)

// test runs the stencil and depth tests on a quad, and uncovers the samples that
// fail. written holds the shader's frag_depth for each fragment, if it has one.
func (w *worker) test(q *quad, written []uint32) {
	p := w.Pipeline
	var stencilPassed [4]uint8
	tested := q.coverage
	if p.usesStencil {
		w.testStencil(q)
		stencilPassed = q.coverage
	}
	if p.usesDepth {
		w.testDepth(q, written)
	}
	if p.usesStencil {
		w.updateStencil(q, tested, stencilPassed)
	}
	w.passed += uint64(bits.OnesCount32(binary.LittleEndian.Uint32(q.coverage[:])))
}

func (w *worker) face(q *quad) *gpu.StencilFaceState {
	if q.shape.front {
		return &w.Pipeline.depthStencil.StencilFront
	}
	return &w.Pipeline.depthStencil.StencilBack
}

func (w *worker) testStencil(q *quad) {
	compare, mask := w.face(q).Compare, uint8(w.Pipeline.depthStencil.StencilReadMask)
	for i, covered := range q.coverage {
		for x, y := q.pixel(i); covered != 0; covered &= covered - 1 {
			if n := bits.TrailingZeros8(covered); !texture.Passes(compare, w.StencilReference&mask, w.Stencil.At(x, y, 0)[n]&mask) {
				q.coverage[i] &^= 1 << n
			}
		}
	}
}

func (w *worker) updateStencil(q *quad, tested, passed [4]uint8) {
	face, mask := w.face(q), uint8(w.Pipeline.depthStencil.StencilWriteMask)
	for i, covered := range tested {
		for x, y := q.pixel(i); covered != 0; covered &= covered - 1 {
			n, op := bits.TrailingZeros8(covered), face.FailOp
			if q.coverage[i]>>n&1 != 0 {
				op = face.PassOp
			} else if passed[i]>>n&1 != 0 {
				op = face.DepthFailOp
			}
			if op != gpu.StencilKeep && mask != 0 {
				stored := &w.Stencil.At(x, y, 0)[n]
				*stored = *stored&^mask | applyStencil(op, *stored, w.StencilReference)&mask
			}
		}
	}
}

func (w *worker) testDepth(q *quad, written []uint32) {
	slope := &q.shape.depth
	for i, covered := range q.coverage {
		if covered == 0 {
			continue
		}
		x, y := q.pixel(i)
		pixel, corner := w.Depth.At(x, y, 0), slope.at(q.offset(i, subpixel{}))
		for ; covered != 0; covered &= covered - 1 {
			n := bits.TrailingZeros8(covered)
			depth := float32(corner + (slope.dx*float64(w.pattern[n].x)+slope.dy*float64(w.pattern[n].y))/subpixels)
			if written != nil {
				depth = math.Float32frombits(written[i])
			}
			if !w.compareDepth(pixel, n, w.clampDepth(depth)) {
				q.coverage[i] &^= 1 << n
			}
		}
	}
}

// clampDepth gives the near end of the viewport for NaN.
func (r *Renderer) clampDepth(depth float32) float32 {
	switch {
	case depth > r.Viewport.MaxDepth:
		return r.Viewport.MaxDepth
	case depth > r.Viewport.MinDepth:
		return depth
	}
	return r.Viewport.MinDepth
}

// compareDepth tests and updates a sample of a pixel, at the precision that it is stored in.
func (w *worker) compareDepth(pixel []byte, sample int, depth float32) bool {
	state := &w.Pipeline.depthStencil
	if state.Format == gpu.FormatDepth16Unorm {
		stored, level := pixel[2*sample:], uint16(float64(depth)*math.MaxUint16+0.5)
		passes := texture.Passes(state.DepthCompare, float32(level), float32(binary.LittleEndian.Uint16(stored)))
		if passes && state.DepthWrite {
			binary.LittleEndian.PutUint16(stored, level)
		}
		return passes
	}
	stored := pixel[4*sample:]
	passes := texture.Passes(state.DepthCompare, depth, math.Float32frombits(binary.LittleEndian.Uint32(stored)))
	if passes && state.DepthWrite {
		binary.LittleEndian.PutUint32(stored, math.Float32bits(depth))
	}
	return passes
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
		return max(stored, stored+1)
	case gpu.StencilDecrementClamp:
		return min(stored, stored-1)
	case gpu.StencilIncrementWrap:
		return stored + 1
	}
	return stored - 1
}
