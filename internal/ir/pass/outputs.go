package pass

import (
	"cmp"
	"slices"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir"
)

// The outputs pass has a fragment shader give f32 in place of f16, drop a second
// blend source that is not used, and clamp its depth.
var outputsPass = pass{name: "outputs", ops: []ir.Op{ir.OpReturn}, rule: returnOutputs, prepare: outputsChange, walk: retypeOutputs}

func outputsChange(r *rewriter) bool {
	fixed := &r.opts.fixed
	return r.stage.Entry.Stage == gpu.StageFragment && slices.ContainsFunc(r.stage.Function().Outputs(), func(p ir.Port) bool {
		return p.Type.Is(ir.HasF16) || p.HasBlendSrc && !fixed.DualSource || p.Builtin == ir.BuiltinFragDepth && fixed.DepthRange != nil
	})
}

// retypeOutputs gives the entry point a new structure as its result.
func retypeOutputs(r *rewriter) {
	entry := r.stage.Function()
	dualSource := r.opts.fixed.DualSource
	r.outputs = slices.DeleteFunc(entry.Outputs(), func(p ir.Port) bool { return p.BlendSrc == 1 && !dualSource })
	members := make([]ir.Member, len(r.outputs))
	for i, p := range r.outputs {
		members[i] = ir.Member{Name: cmp.Or(p.Name, "value"), Type: p.Type, IO: p.IO}
		members[i].IO.HasBlendSrc = p.HasBlendSrc && dualSource
		if p.Type.Is(ir.HasF16) {
			members[i].Type = p.Type.WithScalar(ir.ScalarF32)
		}
	}
	// The old result may be the type of a parameter too, so the inputs lose their structures.
	r.redeclareInputs(entry.Inputs(), func(inputs) {
		r.out.Result = r.stage.Types.Struct("Outputs", members)
		r.out.ResultIO = ir.IO{}
	})
}

func returnOutputs(r *rewriter, in inst) ir.Value {
	result := r.out.Result
	parts := make([]ir.Value, len(r.outputs))
	for i, p := range r.outputs {
		v := in.args[0]
		if p.Member >= 0 {
			v = r.access(v, partAt(uint32(p.Member)))
		}
		if bounds := r.opts.fixed.DepthRange; bounds != nil && p.Builtin == ir.BuiltinFragDepth {
			v = r.clamp(v, float64(bounds[0]), float64(bounds[1]))
		}
		parts[i] = r.convert(v, result.Members[i].Type.Scalar)
	}
	r.statement(ir.OpReturn, r.emit(ir.OpConstruct, result, 0, parts...))
	return ir.NoValue
}
