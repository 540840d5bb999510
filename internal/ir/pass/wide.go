package pass

import (
	"math"

	"github.com/glint/glint/internal/ir"
)

const wideIntegers = ir.Wide & ir.Integers

var vec2u = ir.Vector(ir.ScalarU32, 2)

// widePolyfills holds what Vulkan has only for 32 bits, in terms of what it has for 64.
var widePolyfills = [ir.NumOps]func(*rewriter, inst) ir.Value{
	ir.OpDegrees:            func(r *rewriter, in inst) ir.Value { return r.scale(in.args[0], 180/math.Pi) },
	ir.OpRadians:            func(r *rewriter, in inst) ir.Value { return r.scale(in.args[0], math.Pi/180) },
	ir.OpCountOneBits:       countByHalves,
	ir.OpCountLeadingZeros:  countByHalves,
	ir.OpCountTrailingZeros: countByHalves,
	ir.OpFirstLeadingBit:    findWideBit,
	ir.OpFirstTrailingBit:   findWideBit,
	ir.OpReverseBits:        reverseHalves,
	ir.OpExtractBits:        extractByShifts,
	ir.OpInsertBits:         insertByShifts,
}

var widePass = pass{
	name:  "wide",
	where: func(op ir.Op) bool { return op == ir.OpConvert || widePolyfills[op] != nil },
	rule: func(r *rewriter, in inst) ir.Value {
		switch {
		case in.op == ir.OpConvert && in.typ.Scalar == ir.ScalarF32:
			return keepRounding(r, in)
		case in.op == ir.OpConvert:
			return resizeThenSign(r, in)
		case in.typ.Scalar.IsWide():
			return widePolyfills[in.op](r, in)
		default:
			return r.keep(in)
		}
	},
	prepare: enablesWide,
}

func enablesWide(r *rewriter) bool { return r.stage.Module.Enables&(ir.EnableI64|ir.EnableF64) != 0 }

// keepRounding stops a driver from taking a conversion to f32 and on to 64 bits for a direct
// one, which would make x - f64(f32(x)) zero. SPIR-V has a decoration against that, but naga
// never writes it.
func keepRounding(r *rewriter, in inst) ir.Value {
	from := r.typeOf(in.args[0]).Scalar
	mayWiden := from.IsWide() || r.stage.Module.Enables&ir.EnableF64 != 0
	if !mayWiden || from == ir.ScalarBool || from == ir.ScalarF16 { // those two are exact
		return r.keep(in)
	}
	return r.throughBits(r.keep(in))
}

// throughBits returns the f32 values of v by way of an operation on their bits. That changes
// only the payloads of some NaNs, which is enough that it cannot be dropped.
func (r *rewriter) throughBits(v ir.Value) ir.Value {
	const negativeNaN = 0xffc00000
	t := r.typeOf(v)
	if t.Kind == ir.KindMatrix {
		return r.assemble(t, func(column part) ir.Value { return r.throughBits(r.access(v, column)) })
	}
	words := t.WithScalar(ir.ScalarU32)
	return r.bitcast(r.op(ir.OpMin, r.bitcast(v, words), r.number(words, negativeNaN)), t)
}

// resizeThenSign leaves no conversion that changes both the width of an integer and
// its signedness. It is the source that says whether to extend the sign, as in Go.
func resizeThenSign(r *rewriter, in inst) ir.Value {
	from, to := r.typeOf(in.args[0]).Scalar, in.typ.Scalar
	if !from.IsInteger() || !to.IsInteger() || from.Width() == to.Width() {
		return r.keep(in)
	}
	resized := to.Unsigned()
	if ir.SignedIntegers.Has(from) {
		resized = to.Signed()
	}
	return r.convert(r.convert(in.args[0], resized), to)
}

func (r *rewriter) scale(v ir.Value, factor float64) ir.Value {
	return r.op(ir.OpMul, v, r.number(r.typeOf(v), factor))
}

// shiftBy shifts each component of v by one u32.
func (r *rewriter) shiftBy(op ir.Op, v, count ir.Value) ir.Value {
	return r.op(op, v, r.widen(count, r.typeOf(v).WithScalar(ir.ScalarU32)))
}

// splitWide returns the halves of each 64-bit integer in v, as u32.
func (r *rewriter) splitWide(v ir.Value) (low, high ir.Value) {
	v = r.unsigned(v)
	return r.convert(v, ir.ScalarU32), r.convert(r.shiftBy(ir.OpShr, v, r.u32(32)), ir.ScalarU32)
}

// joinWide undoes splitWide, and gives u64.
func (r *rewriter) joinWide(low, high ir.Value) ir.Value {
	return r.op(ir.OpOr, r.convert(low, ir.ScalarU64), r.shiftBy(ir.OpShl, r.convert(high, ir.ScalarU64), r.u32(32)))
}

// countByHalves counts ones in both halves. A run of zeros goes on into the second
// half only if it fills the first.
func countByHalves(r *rewriter, in inst) ir.Value {
	first, second := r.splitWide(in.args[0])
	if in.op == ir.OpCountLeadingZeros {
		first, second = second, first
	}
	inFirst := r.op(in.op, first)
	total := r.op(ir.OpAdd, inFirst, r.op(in.op, second))
	if in.op != ir.OpCountOneBits {
		total = r.op(ir.OpSelect, inFirst, total, r.compare(ir.OpEq, first, r.number(r.typeOf(first), 0)))
	}
	return r.convert(r.convert(total, ir.ScalarU64), in.typ.Scalar)
}

// findWideBit makes the bit in question the highest that is set. If there is none,
// 63 less the 64 leading zeros is all ones, as WGSL wants.
func findWideBit(r *rewriter, in inst) ir.Value {
	x := in.args[0]
	switch {
	case in.op == ir.OpFirstTrailingBit:
		x = r.unsigned(x)
		x = r.op(ir.OpAnd, x, r.op(ir.OpSub, r.number(r.typeOf(x), 0), x))
	case in.typ.Scalar == ir.ScalarI64:
		x = r.op(ir.OpXor, x, r.shiftBy(ir.OpShr, x, r.u32(63)))
	}
	signed := in.typ.WithScalar(ir.ScalarI64)
	zeros := countByHalves(r, inst{op: ir.OpCountLeadingZeros, typ: signed, args: []ir.Value{x}})
	return r.convert(r.op(ir.OpSub, r.number(signed, 63), zeros), in.typ.Scalar)
}

func reverseHalves(r *rewriter, in inst) ir.Value {
	low, high := r.splitWide(in.args[0])
	return r.convert(r.joinWide(r.op(ir.OpReverseBits, high), r.op(ir.OpReverseBits, low)), in.typ.Scalar)
}

// wideField cuts a field to fit in 64 bits. It returns the counts of the bits below
// it, above it and outside it, which are fit to shift by unless the field is empty.
func (r *rewriter) wideField(offset, count ir.Value) (below, above, outside, empty ir.Value) {
	offset = r.op(ir.OpMin, offset, r.u32(64))
	room := r.op(ir.OpSub, r.u32(64), offset)
	count = r.op(ir.OpMin, count, room)
	modulo := func(n ir.Value) ir.Value { return r.op(ir.OpAnd, n, r.u32(63)) }
	below = modulo(offset)
	above = modulo(r.op(ir.OpSub, room, count))
	outside = modulo(r.op(ir.OpSub, r.u32(64), count))
	return below, above, outside, r.compare(ir.OpEq, count, r.u32(0))
}

func extractByShifts(r *rewriter, in inst) ir.Value {
	_, above, outside, empty := r.wideField(in.args[1], in.args[2])
	atTop := r.convert(r.shiftBy(ir.OpShl, r.unsigned(in.args[0]), above), in.typ.Scalar)
	return r.op(ir.OpSelect, r.shiftBy(ir.OpShr, atTop, outside), r.number(in.typ, 0), empty)
}

func insertByShifts(r *rewriter, in inst) ir.Value {
	below, _, outside, empty := r.wideField(in.args[2], in.args[3])
	x, field := r.unsigned(in.args[0]), r.unsigned(in.args[1])
	t := r.typeOf(x)
	ones := r.op(ir.OpSelect, r.shiftBy(ir.OpShr, r.number(t, -1), outside), r.number(t, 0), empty)
	kept := r.op(ir.OpAnd, x, r.op(ir.OpComplement, r.shiftBy(ir.OpShl, ones, below)))
	return r.convert(r.op(ir.OpOr, kept, r.shiftBy(ir.OpShl, r.op(ir.OpAnd, field, ones), below)), in.typ.Scalar)
}

// naga's bitcast cannot change the width of components. So one between 64 bits and
// fewer goes by way of u64 and pairs of u32.
var wideBitcastsPass = pass{name: "widebitcasts", ops: []ir.Op{ir.OpBitcast}, rule: bitcastByPairs, prepare: enablesWide}

func bitcastByPairs(r *rewriter, in inst) ir.Value {
	v := in.args[0]
	from, to := r.typeOf(v), in.typ
	switch {
	case from.Scalar.IsWide() == to.Scalar.IsWide():
		return r.keep(in)
	case from.Scalar.IsWide():
		low, high := r.splitWide(r.bitcast(v, from.WithScalar(ir.ScalarU64)))
		words := r.emit(ir.OpConstruct, ir.Vector(ir.ScalarU32, 2*from.Count), 0, low, high)
		if from.Count == 2 {
			words = r.swizzle(words, 0, 2, 1, 3)
		}
		return r.bitcast(words, to)
	case to.Count == 2:
		words := r.bitcast(v, vec4u)
		return r.bitcast(r.joinWide(r.swizzle(words, 0, 2), r.swizzle(words, 1, 3)), to)
	default:
		words := r.bitcast(v, vec2u)
		return r.bitcast(r.joinWide(r.swizzle(words, 0), r.swizzle(words, 1)), to)
	}
}
