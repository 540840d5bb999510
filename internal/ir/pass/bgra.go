package pass

import (
	"slices"

	"github.com/glint/glint/internal/ir"
)

// wgpu-native has no vertex format with red and blue swapped.
var bgraPass = pass{
	name:    "bgra",
	prepare: func(r *rewriter) bool { return len(r.opts.fixed.BGRA) > 0 },
	walk:    swapRedAndBlue,
}

// swapRedAndBlue has a vertex shader take whole vectors at some locations, and reorder them.
func swapRedAndBlue(r *rewriter) {
	ports := r.stage.Function().Inputs()
	var swapped []ir.Port // as they were declared
	for i, p := range ports {
		if p.HasLocation && slices.Contains(r.opts.fixed.BGRA, p.Location) {
			swapped = append(swapped, p)
			ports[i].Type = ir.Vector(p.Type.Scalar, 4)
		}
	}
	r.redeclareInputs(ports, func(in inputs) {
		bgra := []uint32{2, 1, 0, 3}
		for _, p := range swapped {
			in[slotOf(p.IO)] = r.swizzle(in[slotOf(p.IO)], bgra[:p.Type.Count]...)
		}
	})
}
