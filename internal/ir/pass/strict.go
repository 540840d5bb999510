package pass

import "github.com/glint/glint/internal/ir"

// Under glint_strict_float no operation is fused or reordered. SPIR-V can forbid that
// between instructions, but not within one. So this pass spells out those that are
// sums of products, in the order that the cpu driver uses.
var strictPass = pass{
	name:    "strict",
	ops:     []ir.Op{ir.OpFma, ir.OpMix, ir.OpDot, ir.OpCross, ir.OpMul},
	scalars: ir.Floats,
	rule:    spellOutProducts,
	prepare: func(r *rewriter) bool { return r.stage.Module.Enables&ir.EnableStrictFloat != 0 },
}

func spellOutProducts(r *rewriter, in inst) ir.Value {
	x, y := in.args[0], in.args[1]
	switch in.op {
	case ir.OpFma:
		return r.op(ir.OpAdd, r.op(ir.OpMul, x, y), in.args[2])
	case ir.OpMix:
		weight := in.args[2]
		rest := r.op(ir.OpSub, r.number(r.typeOf(weight), 1), weight)
		return r.op(ir.OpAdd, r.op(ir.OpMul, x, rest), r.op(ir.OpMul, y, weight))
	case ir.OpDot:
		return r.reduce(ir.OpAdd, r.op(ir.OpMul, x, y))
	case ir.OpCross:
		forward := r.op(ir.OpMul, r.swizzle(x, 1, 2, 0), r.swizzle(y, 2, 0, 1))
		return r.op(ir.OpSub, forward, r.op(ir.OpMul, r.swizzle(x, 2, 0, 1), r.swizzle(y, 1, 2, 0)))
	}
	switch left, right := r.typeOf(x).Kind, r.typeOf(y).Kind; {
	case left == ir.KindMatrix && right == ir.KindVector:
		return r.weighColumns(x, y)
	case left == ir.KindMatrix && right == ir.KindMatrix:
		return r.assemble(in.typ, func(p part) ir.Value { return r.weighColumns(x, r.access(y, p)) })
	case left == ir.KindVector && right == ir.KindMatrix:
		return r.assemble(in.typ, func(p part) ir.Value { return r.reduce(ir.OpAdd, r.op(ir.OpMul, x, r.access(y, p))) })
	default:
		return r.keep(in)
	}
}

// weighColumns returns matrix * weights, as a sum from the first column to the last.
func (r *rewriter) weighColumns(matrix, weights ir.Value) ir.Value {
	term := func(i uint32) ir.Value {
		return r.op(ir.OpMul, r.access(matrix, partAt(i)), r.access(weights, partAt(i)))
	}
	sum := term(0)
	for i := uint32(1); i < r.typeOf(weights).Count; i++ {
		sum = r.op(ir.OpAdd, sum, term(i))
	}
	return sum
}
