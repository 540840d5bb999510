package pass

import "github.com/glint/glint/internal/ir"

// On an x86 processor without AVX-512, lavapipe truncates and rounds an f64 as if it had the
// precision of an f32. Its floor and ceil are right, so for it the rest are made of those.
var roundingPass = pass{
	name:    "rounding",
	ops:     []ir.Op{ir.OpTrunc, ir.OpRound, ir.OpMod, ir.OpConvert},
	rule:    roundByFloor,
	prepare: func(r *rewriter) bool { return r.stage.Consumer.MisroundsDoubles && enablesWide(r) },
}

func roundByFloor(r *rewriter, in inst) ir.Value {
	x := in.args[0]
	if r.typeOf(x).Scalar != ir.ScalarF64 {
		return r.keep(in)
	}
	switch {
	case in.op == ir.OpTrunc:
		return r.truncate(x)
	case in.op == ir.OpRound:
		return r.roundToEven(x)
	case in.op == ir.OpMod:
		x, y := r.widen(x, in.typ), r.widen(in.args[1], in.typ)
		return r.op(ir.OpSub, x, r.op(ir.OpMul, y, r.truncate(r.op(ir.OpDiv, x, y))))
	case in.typ.Scalar.IsInteger():
		// A conversion to an integer and back becomes the faulty trunc, which leaves a whole number alone.
		return r.convert(r.truncate(x), in.typ.Scalar)
	default:
		return r.keep(in)
	}
}

func (r *rewriter) truncate(x ir.Value) ir.Value {
	negative := r.compare(ir.OpLt, x, r.number(r.typeOf(x), 0))
	return r.op(ir.OpSelect, r.op(ir.OpFloor, x), r.op(ir.OpCeil, x), negative)
}

// roundToEven uses only exact operations. Adding a half to x would not be one.
func (r *rewriter) roundToEven(x ir.Value) ir.Value {
	half := r.number(r.typeOf(x), 0.5)
	whole := r.truncate(x)
	rest := r.op(ir.OpAbs, r.op(ir.OpSub, x, whole))
	halved := r.op(ir.OpMul, whole, half)
	odd := r.compare(ir.OpLt, r.op(ir.OpFloor, halved), halved)
	away := r.op(ir.OpSelect, r.compare(ir.OpGt, rest, half), r.compare(ir.OpGe, rest, half), odd)
	return r.op(ir.OpSelect, whole, r.op(ir.OpAdd, whole, r.op(ir.OpSign, x)), away)
}
