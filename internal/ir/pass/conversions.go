package pass

import "github.com/glint/glint/internal/ir"

var conversionsPass = &pass{name: "conversions", ops: ir.Ops(ir.OpConvert), scalars: ir.Integers, rule: saturateConversion}

// saturation holds the least and greatest value that a float type and an
// integer type have in common.
var saturation = [ir.NumScalars][ir.NumScalars][2]float64{
	ir.ScalarF32: {ir.ScalarI32: {-1 << 31, 1<<31 - 1<<7}, ir.ScalarU32: {0, 1<<32 - 1<<8}},
	ir.ScalarF16: {ir.ScalarI32: {-65504, 65504}, ir.ScalarU32: {0, 65504}},
}

// saturateConversion clamps a float before it becomes an integer.
func saturateConversion(r *rewriter, in inst) ir.Value {
	if from := r.typeOf(in.args[0]); from.Scalar.IsFloat() {
		bounds := saturation[from.Scalar][in.typ.Scalar]
		in.args[0] = r.clamp(in.args[0], bounds[0], bounds[1])
	}
	return r.keep(in)
}
