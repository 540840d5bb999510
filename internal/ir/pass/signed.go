package pass

import "github.com/glint/glint/internal/ir"

// Signed arithmetic wraps in WGSL, and in SPIR-V too. But the compilers of Intel,
// NVIDIA and Apple assume that it never overflows, and simplify x + 1 > x to true.
// They assume no such thing of unsigned arithmetic, which gives the same bits.
var signedPass = pass{
	name:    "signed",
	ops:     []ir.Op{ir.OpNeg, ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpShl, ir.OpAbs},
	scalars: ir.SignedIntegers,
	rule:    wrapInUnsigned,
}

func wrapInUnsigned(r *rewriter, in inst) ir.Value {
	t := in.typ.WithScalar(in.typ.Scalar.Unsigned())
	x := r.unsigned(in.args[0])
	if in.op != ir.OpNeg && in.op != ir.OpAbs {
		return r.convert(r.emit(in.op, t, 0, x, r.unsigned(in.args[1])), in.typ.Scalar)
	}
	negated := r.convert(r.op(ir.OpSub, r.number(t, 0), x), in.typ.Scalar)
	if in.op == ir.OpAbs {
		return r.op(ir.OpMax, in.args[0], negated)
	}
	return negated
}
