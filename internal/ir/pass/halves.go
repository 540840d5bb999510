package pass

import "github.com/glint/glint/internal/ir"

// A driver may take a conversion to f16 and back for no operation, and so lose the
// rounding. SPIR-V has a decoration against that, but naga never writes it. So for
// naga a number is rounded first, by means that are not dropped.
var halvesPass = pass{
	name:    "halves",
	ops:     []ir.Op{ir.OpConvert, ir.OpPack2x16float},
	rule:    roundBeforeNarrowing,
	prepare: widensHalves,
}

// widensHalves reports whether the stage has the second half of a round trip.
func widensHalves(r *rewriter) bool {
	ofHalves := func(f *ir.Function, v ir.Value) bool { return f.Type(f.Arg(v, 0)).Is(ir.HasF16) }
	return r.stage.Reach.Ops.Has(ir.OpUnpack2x16float) || r.anyInst(ir.OpConvert, ofHalves) ||
		r.anyInst(ir.OpBitcast, ofHalves) || r.anyInst(ir.OpFrexp, ofHalves) // the portable pass widens for these
}

func roundBeforeNarrowing(r *rewriter, in inst) ir.Value {
	narrows := in.op == ir.OpPack2x16float || in.typ.Scalar == ir.ScalarF16
	if narrows && r.typeOf(in.args[0]).Scalar != ir.ScalarBool {
		// Each integer within the range of f16 is exactly an f32.
		in.args[0] = r.roundToHalf(r.convert(in.args[0], ir.ScalarF32))
	}
	return r.keep(in)
}

// roundToHalf returns the f16 values nearest to those of v, still as f32.
func (r *rewriter) roundToHalf(v ir.Value) ir.Value {
	const leastNormal, leastSubnormal = 0x1p-14, 0x1p-24
	t := r.typeOf(v)
	if t.Kind == ir.KindMatrix {
		return r.assemble(t, func(column part) ir.Value { return r.roundToHalf(r.access(v, column)) })
	}
	// quantizeToF16 may flush to zero what a conversion keeps as a subnormal.
	steps := r.op(ir.OpRound, r.op(ir.OpMul, v, r.number(t, 1/leastSubnormal)))
	subnormal := r.op(ir.OpMul, steps, r.number(t, leastSubnormal))
	small := r.compare(ir.OpLt, r.op(ir.OpAbs, v), r.number(t, leastNormal))
	return r.op(ir.OpSelect, r.op(ir.OpQuantizeToF16, v), subnormal, small)
}
