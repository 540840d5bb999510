package pass

import "github.com/glint/glint/internal/ir"

// RADV before 25.3 miscompiles the negation and abs of floats, and with abs the
// length and distance of scalars. For it they are done to the sign bit.
var floatSignPass = pass{
	name:    "floatsign",
	ops:     []ir.Op{ir.OpNeg, ir.OpAbs, ir.OpLength, ir.OpDistance},
	scalars: ir.Floats,
	rule:    changeSignBit,
	prepare: func(r *rewriter) bool { return r.stage.Consumer.MiscompilesFloatSign },
}

func changeSignBit(r *rewriter, in inst) ir.Value {
	v := in.args[0]
	if r.typeOf(v) != in.typ {
		return r.keep(in) // It measures a vector.
	}
	if in.op == ir.OpDistance {
		v = r.op(ir.OpSub, v, in.args[1])
	}
	sign := float64(uint64(1) << (8*min(in.typ.Scalar.Width(), 4) - 1)) // in the word that has it
	op, mask := ir.OpAnd, sign-1
	if in.op == ir.OpNeg {
		op, mask = ir.OpXor, sign
	}
	change := func(bits ir.Value) ir.Value { return r.op(op, bits, r.number(r.typeOf(bits), mask)) }
	changeHalf := func(half ir.Value) ir.Value { return r.halfFromBits(change(r.halfBits(half))) }
	changeDouble := func(double ir.Value) ir.Value {
		words := r.bitcast(double, vec2u)
		return r.bitcast(r.emit(ir.OpConstruct, vec2u, 0, r.swizzle(words, 0), change(r.swizzle(words, 1))), ir.F64)
	}
	switch {
	case in.typ == ir.F64:
		return changeDouble(v)
	case in.typ.Scalar == ir.ScalarF64:
		return r.assemble(in.typ, func(p part) ir.Value { return changeDouble(r.access(v, p)) })
	case in.typ == ir.F16:
		return changeHalf(v)
	case in.typ.Scalar == ir.ScalarF16:
		return r.assemble(in.typ, func(p part) ir.Value { return changeHalf(r.access(v, p)) })
	default:
		return r.bitcast(change(r.bitcast(v, in.typ.WithScalar(ir.ScalarU32))), in.typ)
	}
}
