package pass

import (
	"slices"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir"
)

// When a fragment shader runs once for each sample, WGSL's position is still that
// of the pixel's center, depth and divisor included. Vulkan's is that of the sample.

var positionPass = pass{name: "position", prologue: centerPosition, prepare: readsPositionPerSample}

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
	sample := r.swizzle(position, 0, 1)
	center := r.op(ir.OpAdd, r.op(ir.OpFloor, sample), r.number(r.typeOf(sample), 0.5))
	step := r.op(ir.OpSub, center, sample)

	atSample := r.swizzle(position, 2, 3)
	alongX := r.op(ir.OpMul, r.op(ir.OpDpdxFine, atSample), r.swizzle(step, 0, 0))
	alongY := r.op(ir.OpMul, r.op(ir.OpDpdyFine, atSample), r.swizzle(step, 1, 1))
	atCenter := r.op(ir.OpAdd, atSample, r.op(ir.OpAdd, alongX, alongY))
	if r.stage.Consumer.CentersDivisor {
		return r.emit(ir.OpConstruct, r.typeOf(position), 0, center, r.swizzle(atCenter, 0), r.swizzle(atSample, 1))
	}
	return r.emit(ir.OpConstruct, r.typeOf(position), 0, center, atCenter)
}
