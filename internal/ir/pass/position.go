package pass

import (
	"slices"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir"
)

// When a fragment shader runs once for each sample, WGSL's position is still the
// center of the pixel, and Vulkan's is that of the sample.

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

func (r *rewriter) pixelCenter(position ir.Value) ir.Value {
	const xy, zw = 0 | 1<<2, 2 | 3<<2
	vec2 := ir.Vector(ir.ScalarF32, 2)
	center := r.op(ir.OpAdd, r.op(ir.OpFloor, r.emit(ir.OpSwizzle, vec2, xy, position)), r.number(vec2, 0.5))
	return r.emit(ir.OpConstruct, r.typeOf(position), 0, center, r.emit(ir.OpSwizzle, vec2, zw, position))
}
