package raster

import (
	"encoding/binary"
	"math"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/cpu/texture"
)

// test runs the stencil and depth tests on fragment i of a quad, and uncovers
// the samples that fail. written is the shader's frag_depth, if it has one.
func (w *worker) test(q *quad, i int, written *uint32) {
	state := &w.Pipeline.depthStencil
	face := &state.StencilBack
	if q.shape.front {
		face = &state.StencilFront
	}
	x, y := q.pixel(i)
	for n, within := range w.pattern {
		if q.coverage[i]>>n&1 == 0 {
			continue
		}
		passes, op := true, face.FailOp
		var stencil *uint8
		if w.Pipeline.usesStencil {
			stencil = &w.Stencil.At(x, y, 0)[n]
			mask := uint8(state.StencilReadMask)
			passes = texture.Passes(face.Compare, w.StencilReference&mask, *stencil&mask)
		}
		if passes && w.Pipeline.usesDepth {
			depth := float32(q.shape.depth.at(q.offset(i, within)))
			if written != nil {
				depth = math.Float32frombits(*written)
			}
			passes, op = w.testDepth(w.Depth.At(x, y, 0), n, w.clampDepth(depth)), face.DepthFailOp
		}
		if passes {
			op = face.PassOp
			w.passed++
		} else {
			q.coverage[i] &^= 1 << n
		}
		if stencil != nil && op != gpu.StencilKeep {
			mask := uint8(state.StencilWriteMask)
			*stencil = *stencil&^mask | applyStencil(op, *stencil, w.StencilReference)&mask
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

// testDepth compares with a sample of a pixel, at the precision that it is stored in.
func (w *worker) testDepth(pixel []byte, sample int, depth float32) bool {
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
