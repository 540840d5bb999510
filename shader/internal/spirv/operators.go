package spirv

import "github.com/glint/glint/internal/ir"

func (w *writer) splat(scalar id, t *ir.Type) id {
	copies := [...]id{scalar, scalar, scalar, scalar}
	return w.emit(opCompositeConstruct, t, copies[:t.Count]...)
}

// widened returns v, repeated if it is a scalar, with as many components as shape.
func (w *writer) widened(v ir.Value, shape *ir.Type) id {
	if t := w.f.Type(v); t.Count != shape.Count {
		return w.splat(w.values[v], shape.WithScalar(t.Scalar))
	}
	return w.values[v]
}

// byColumn builds a matrix from what column emits.
func (w *writer) byColumn(t *ir.Type, column func(i uint32) id) id {
	var columns [4]id
	for i := range t.Count {
		columns[i] = column(i)
	}
	return w.emit(opCompositeConstruct, t, columns[:t.Count]...)
}

// products holds the instruction that multiplies floats of different kinds.
var products = [ir.NumKinds][ir.NumKinds]opcode{
	ir.KindVector: {ir.KindScalar: opVectorTimesScalar, ir.KindMatrix: opVectorTimesMatrix},
	ir.KindMatrix: {ir.KindScalar: opMatrixTimesScalar, ir.KindVector: opMatrixTimesVector, ir.KindMatrix: opMatrixTimesMatrix},
}

// arithmetic writes + - * / or %. SPIR-V mixes shapes only in products of floats,
// with a scalar last, and has no other operation on a whole matrix.
func (w *writer) arithmetic(in *ir.Inst, args []ir.Value) id {
	t := in.Type
	x, y := args[0], args[1]
	op := spellings[in.Op][t.Scalar]
	if op == opFMul {
		if w.f.Type(x).Kind == ir.KindScalar && t.Kind != ir.KindScalar {
			x, y = y, x
		}
		if product := products[w.f.Type(x).Kind][w.f.Type(y).Kind]; product != 0 {
			return w.compute(product, t, w.values[x], w.values[y])
		}
	}
	if t.Kind == ir.KindMatrix {
		return w.byColumn(t, func(i uint32) id {
			return w.compute(op, t.Elem, w.emit(opCompositeExtract, t.Elem, w.values[x], i), w.emit(opCompositeExtract, t.Elem, w.values[y], i))
		})
	}
	return w.compute(op, t, w.widened(x, t), w.widened(y, t))
}

var (
	toFloat   = spell(opFConvert, opConvertSToF, opConvertUToF, 0)
	resize    = spell(0, opSConvert, opUConvert, 0) // which keeps the signedness
	fromFloat = spell(0, opConvertFToS, opConvertFToU, 0)
)

func (w *writer) convert(value id, from, to *ir.Type) id {
	switch {
	case from == to:
		return value
	case to.Kind == ir.KindMatrix:
		return w.byColumn(to, func(i uint32) id {
			return w.convert(w.emit(opCompositeExtract, from.Elem, value, i), from.Elem, to.Elem)
		})
	case from.Scalar == ir.ScalarBool:
		return w.emit(opSelect, to, value, w.number(to, 1), w.zero(to))
	case to.Scalar == ir.ScalarBool:
		return w.emit(spellings[ir.OpNe][from.Scalar], to, value, w.zero(from))
	case to.Scalar == ir.ScalarF16:
		return w.asWritten(w.emit(toFloat[from.Scalar], to, value))
	case to.Scalar.IsFloat():
		return w.compute(toFloat[from.Scalar], to, value)
	case from.Scalar.IsFloat():
		return w.emit(fromFloat[to.Scalar], to, value)
	case from.Scalar.Width() != to.Scalar.Width():
		return w.emit(resize[from.Scalar], to, value)
	default:
		return w.emit(opBitcast, to, value)
	}
}

// asWritten forbids a driver to merge an instruction with its neighbors. It might
// otherwise take a conversion to f16 and back for no operation.
func (w *writer) asWritten(result id) id {
	w.decorate(result, decorationNoContraction)
	return result
}

// converted returns v with components of the scalar type s.
func (w *writer) converted(v ir.Value, s ir.Scalar) id {
	t := w.f.Type(v)
	return w.convert(w.values[v], t, t.WithScalar(s))
}

// builtin writes a builtin function, or an operator that is spelt as one is.
func (w *writer) builtin(v ir.Value, in *ir.Inst, args []ir.Value) id {
	switch op := in.Op; {
	case op.IsTexture():
		return w.texture(v, in)
	case op.IsAtomic():
		return w.atomic(in, args)
	case op.IsSubgroup():
		return w.subgroup(in, args)
	case op.IsBarrier():
		w.barrier(barrierMemory[op])
		return 0
	case op.IsDerivative() && op != ir.OpDpdx && op != ir.OpDpdy && op != ir.OpFwidth:
		w.require(capabilityDerivativeControl)
	}
	t := in.Type
	first := w.f.Type(args[0])
	switch in.Op {
	case ir.OpArrayLength:
		return w.arrayLength(args[0])
	case ir.OpSelect:
		return w.emit(opSelect, t, w.widened(args[2], t), w.values[args[1]], w.values[args[0]])
	case ir.OpMix:
		return w.emit(opExtInst, t, glsl, uint32(glslFMix&^extended), w.values[args[0]], w.values[args[1]], w.widened(args[2], t))
	case ir.OpDot4I8Packed, ir.OpDot4U8Packed:
		w.require(capabilityDotProduct)
		w.require(capabilityDotProductInput4x8BitPacked)
		return w.emit(spellings[in.Op][ir.ScalarU32], t, w.values[args[0]], w.values[args[1]], packedVectorFormat4x8Bit)
	case ir.OpPack2x16float:
		return w.asWritten(w.emitOn(opExtInst, w.typeID(t), args, glsl, uint32(glslPackHalf2x16&^extended)))
	case ir.OpAll, ir.OpAny, ir.OpBitcast:
		if first == t {
			return w.values[args[0]]
		}
	case ir.OpAbs:
		if ir.UnsignedIntegers.Has(t.Scalar) {
			return w.values[args[0]]
		}
	}
	op := spellings[in.Op][first.Scalar]
	if op&extended != 0 {
		return w.emitOn(opExtInst, w.typeID(t), args, glsl, uint32(op&^extended))
	}
	return w.emitOn(op, w.typeID(t), args)
}

var barrierMemory = [ir.NumOps]uint32{
	ir.OpStorageBarrier:   semanticsUniformMemory,
	ir.OpTextureBarrier:   semanticsImageMemory,
	ir.OpWorkgroupBarrier: semanticsWorkgroupMemory,
}
