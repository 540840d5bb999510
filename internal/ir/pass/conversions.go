package pass

import "github.com/glint/glint/internal/ir"

var conversionsPass = pass{name: "conversions", ops: []ir.Op{ir.OpConvert}, scalars: ir.Integers, rule: saturateConversion}

// saturateConversion clamps a float before it becomes an integer.
func saturateConversion(r *rewriter, in inst) ir.Value {
	if from := r.typeOf(in.args[0]); from.Scalar.IsFloat() {
		low, high := from.Scalar.Saturation(in.typ.Scalar)
		in.args[0] = r.clamp(in.args[0], low, high)
	}
	return r.keep(in)
}
