package pass

import (
	"slices"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir"
)

// When a fragment shader runs once for each sample, WGSL's position is still that
// of the pixel's center, depth and divisor included. Vulkan's is that of the sample.

func readsPositionPerSample(r *rewriter) bool {
	if r.stage.Entry.Stage != gpu.StageFragment {
		return false
	}
	ports := r.stage.Function().Inputs()
	return slices.ContainsFunc(ports, isPosition) && slices.ContainsFunc(ports, func(p ir.Port) bool {
		return p.Builtin == ir.BuiltinSampleIndex || p.Sampling == ir.SamplingSample
	})
}

func isPosition(p ir.Port) bool { return p.Builtin == ir.BuiltinPosition }

// centerPosition replaces the parameter that is, or holds, the position.
func centerPosition(r *rewriter) {
	ports := r.src.Inputs()
	port := ports[slices.IndexFunc(ports, isPosition)]
	param := r.values[port.Param]
	if port.Member < 0 {
		r.values[port.Param] = r.pixelCenter(param)
		return
	}
	r.values[port.Param] = r.assemble(r.typeOf(param), func(p part) ir.Value {
		member := r.access(param, p)
		if p == partAt(uint32(port.Member)) {
			return r.pixelCenter(member)
		}
		return member
	})
}

// pixelCenter moves a sample's position to the center of its pixel. Depth and divisor are
// linear on the screen, so their derivatives say exactly how much they change on the way.
func (r *rewriter) pixelCenter(position ir.Value) ir.Value {
	const xx, yy, xy, zw = 0 | 0<<2, 1 | 1<<2, 0 | 1<<2, 2 | 3<<2
	vec2 := ir.Vector(ir.ScalarF32, 2)
	swizzle := func(v ir.Value, components uint32) ir.Value { return r.emit(ir.OpSwizzle, vec2, components, v) }

	sample := swizzle(position, xy)
	center := r.op(ir.OpAdd, r.op(ir.OpFloor, sample), r.number(vec2, 0.5))
	step := r.op(ir.OpSub, center, sample)

	atSample := swizzle(position, zw)
	alongX := r.op(ir.OpMul, r.op(ir.OpDpdxFine, atSample), swizzle(step, xx))
	alongY := r.op(ir.OpMul, r.op(ir.OpDpdyFine, atSample), swizzle(step, yy))
	atCenter := r.op(ir.OpAdd, atSample, r.op(ir.OpAdd, alongX, alongY))
	if r.opts.CenteredDivisor {
		return r.emit(ir.OpConstruct, r.typeOf(position), 0, center, r.access(atCenter, partAt(0)), r.access(atSample, partAt(1)))
	}
	return r.emit(ir.OpConstruct, r.typeOf(position), 0, center, atCenter)
}
