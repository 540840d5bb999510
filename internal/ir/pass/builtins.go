package pass

import "github.com/glint/glint/internal/ir"

// polyfills holds the builtins that SPIR-V lacks, or defines on fewer arguments
// than WGSL does, in terms of simpler ones.
var polyfills = [ir.NumOps]func(*rewriter, inst) ir.Value{
	ir.OpClamp:                        clampInOrder,
	ir.OpSaturate:                     func(r *rewriter, in inst) ir.Value { return r.clamp(in.args[0], 0, 1) },
	ir.OpSmoothstep:                   smoothstep,
	ir.OpQuantizeToF16:                quantize,
	ir.OpDot:                          dot,
	ir.OpCountLeadingZeros:            countZeros,
	ir.OpCountTrailingZeros:           countZeros,
	ir.OpFirstLeadingBit:              firstLeadingBit,
	ir.OpExtractBits:                  clampBitField,
	ir.OpInsertBits:                   clampBitField,
	ir.OpDot4I8Packed:                 dotPacked,
	ir.OpDot4U8Packed:                 dotPacked,
	ir.OpPack4xI8:                     packBytes,
	ir.OpPack4xU8:                     packBytes,
	ir.OpPack4xI8Clamp:                packBytes,
	ir.OpPack4xU8Clamp:                packBytes,
	ir.OpUnpack4xI8:                   unpackBytes,
	ir.OpUnpack4xU8:                   unpackBytes,
	ir.OpTextureSampleBias:            clampBias,
	ir.OpTextureSampleBaseClampToEdge: sampleClampedToEdge,
	ir.OpWorkgroupUniformLoad:         workgroupUniformLoad,
}

var builtinsPass = pass{
	name:  "builtins",
	where: func(op ir.Op) bool { return polyfills[op] != nil },
	rule:  func(r *rewriter, in inst) ir.Value { return polyfills[in.op](r, in) },
}

// clampInOrder keeps a clamp only if its bounds are known to be in order.
func clampInOrder(r *rewriter, in inst) ir.Value {
	low, high := r.constOf(in.args[1]), r.constOf(in.args[2])
	// Number would round an integer of 64 bits.
	ordered := low.Valid() && high.Valid() && !wideIntegers.Has(in.typ.Scalar)
	for i := uint32(0); ordered && i < in.typ.Count; i++ {
		ordered = low.At(i).Number() <= high.At(i).Number()
	}
	if ordered {
		return r.keep(in)
	}
	return r.maxThenMin(in.args[0], in.args[1], in.args[2])
}

func (r *rewriter) maxThenMin(v, low, high ir.Value) ir.Value {
	return r.op(ir.OpMin, r.op(ir.OpMax, v, low), high)
}

// smoothstep may have its edges in either order.
func smoothstep(r *rewriter, in inst) ir.Value {
	edge0, edge1, x := in.args[0], in.args[1], in.args[2]
	t := r.clamp(r.op(ir.OpDiv, r.op(ir.OpSub, x, edge0), r.op(ir.OpSub, edge1, edge0)), 0, 1)
	return r.op(ir.OpMul, r.op(ir.OpMul, t, t), r.op(ir.OpSub, r.number(in.typ, 3), r.op(ir.OpMul, r.number(in.typ, 2), t)))
}

// quantize goes by component, as some drivers cannot compile the vector form.
func quantize(r *rewriter, in inst) ir.Value {
	if in.typ.Kind == ir.KindScalar {
		return r.keep(in)
	}
	return r.assemble(in.typ, func(p part) ir.Value { return r.op(in.op, r.access(in.args[0], p)) })
}

func dot(r *rewriter, in inst) ir.Value {
	if in.typ.Scalar.IsFloat() {
		return r.keep(in)
	}
	return r.reduce(ir.OpAdd, r.op(ir.OpMul, in.args[0], in.args[1]))
}

// reduce combines the components of a vector.
func (r *rewriter) reduce(op ir.Op, v ir.Value) ir.Value {
	result := r.access(v, partAt(0))
	for i := range r.typeOf(v).Count - 1 {
		result = r.op(op, result, r.access(v, partAt(i+1)))
	}
	return result
}

// countZeros relies on the position of a missing bit being all ones.
func countZeros(r *rewriter, in inst) ir.Value {
	bits := r.unsigned(in.args[0])
	t := r.typeOf(bits)
	if in.op == ir.OpCountLeadingZeros {
		return r.convert(r.op(ir.OpSub, r.number(t, 31), r.op(ir.OpFirstLeadingBit, bits)), in.typ.Scalar)
	}
	return r.convert(r.op(ir.OpMin, r.op(ir.OpFirstTrailingBit, bits), r.number(t, 32)), in.typ.Scalar)
}

// firstLeadingBit avoids the signed instruction, which lavapipe gets wrong for
// some negative numbers.
func firstLeadingBit(r *rewriter, in inst) ir.Value {
	x := in.args[0]
	if in.typ.Scalar == ir.ScalarI32 {
		x = r.unsigned(r.op(ir.OpXor, x, r.op(ir.OpShr, x, r.number(in.typ.WithScalar(ir.ScalarU32), 31))))
	}
	return r.convert(r.op(ir.OpFirstLeadingBit, x), in.typ.Scalar)
}

// clampBitField keeps a field within its word.
func clampBitField(r *rewriter, in inst) ir.Value {
	offset, count := &in.args[len(in.args)-2], &in.args[len(in.args)-1]
	if o, c := r.constOf(*offset), r.constOf(*count); !o.Valid() || !c.Valid() || o.Int()+c.Int() > 32 {
		*offset = r.op(ir.OpMin, *offset, r.u32(32))
		*count = r.op(ir.OpMin, *count, r.op(ir.OpSub, r.u32(32), *offset))
	}
	return r.keep(in)
}

func dotPacked(r *rewriter, in inst) ir.Value {
	if r.opts.PackedDot {
		return r.keep(in)
	}
	return r.reduce(ir.OpAdd, r.op(ir.OpMul, r.bytesOf(in.args[0], in.typ.Scalar), r.bytesOf(in.args[1], in.typ.Scalar)))
}

func unpackBytes(r *rewriter, in inst) ir.Value { return r.bytesOf(in.args[0], in.typ.Scalar) }

var vec4u = ir.Vector(ir.ScalarU32, 4)

func byteShifts(a, b, c, d int64) ir.Const {
	return ir.Const{Type: vec4u, Elems: []ir.Const{ir.IntConst(ir.U32, a), ir.IntConst(ir.U32, b), ir.IntConst(ir.U32, c), ir.IntConst(ir.U32, d)}}
}

var byteToTop, byteToPlace = byteShifts(24, 16, 8, 0), byteShifts(0, 8, 16, 24)

// bytesOf extends each byte of a word to an i32 or u32.
func (r *rewriter) bytesOf(word ir.Value, s ir.Scalar) ir.Value {
	top := r.op(ir.OpShl, r.widen(word, vec4u), r.constant(byteToTop))
	return r.op(ir.OpShr, r.convert(top, s), r.number(vec4u, 24))
}

func packBytes(r *rewriter, in inst) ir.Value {
	v := in.args[0]
	switch in.op {
	case ir.OpPack4xI8Clamp:
		v = r.clamp(v, -128, 127)
	case ir.OpPack4xU8Clamp:
		v = r.clamp(v, 0, 255)
	}
	return r.reduce(ir.OpOr, r.op(ir.OpShl, r.op(ir.OpAnd, r.unsigned(v), r.number(vec4u, 255)), r.constant(byteToPlace)))
}

// clampBias keeps to WGSL's range, which a device's own may exceed.
func clampBias(r *rewriter, in inst) ir.Value {
	bias := &in.args[3]
	if r.typeOf(in.args[0]).Texture.Arrayed() {
		bias = &in.args[4]
	}
	*bias = r.clamp(*bias, -16, float64(float32(15.99)))
	return r.keep(in)
}

func sampleClampedToEdge(r *rewriter, in inst) ir.Value {
	texture, sampler, coords := in.args[0], in.args[1], in.args[2]
	t := r.typeOf(coords)
	size := r.emit(ir.OpTextureDimensions, t.WithScalar(ir.ScalarU32), 0, texture)
	half := r.op(ir.OpDiv, r.number(t, 0.5), r.convert(size, ir.ScalarF32))
	coords = r.maxThenMin(coords, half, r.op(ir.OpSub, r.number(t, 1), half)) // at size 1, rounding may cross the bounds
	return r.emit(ir.OpTextureSampleLevel, in.typ, 0, texture, sampler, coords, r.number(ir.F32, 0))
}

func workgroupUniformLoad(r *rewriter, in inst) ir.Value {
	return r.betweenBarriers(func() ir.Value { return r.loadAny(in.args[0]) })
}
