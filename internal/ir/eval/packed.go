package eval

import (
	"encoding/binary"
	"math"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/ir/eval/scalar"
)

// packed applies a builtin that moves between numbers and their encodings. For
// any other op it returns no value.
func (c *calc) packed(op ir.Op, t *ir.Type, args []ir.Const) ir.Const {
	switch a := args[0]; {
	case op == ir.OpBitcast:
		return c.bitcast(a, t)
	case op == ir.OpDot4U8Packed:
		return ir.WordConst(t, scalar.Dot4U8(a.Word(), args[1].Word()))
	case op == ir.OpDot4I8Packed:
		return whole(t, int(scalar.Dot4I8(a.Word(), args[1].Word())))
	case op == ir.OpPack2x16float:
		return c.bitcast(c.convert(a, ir.Vector(ir.ScalarF16, 2)), t)
	case op == ir.OpUnpack2x16float:
		return c.convert(c.bitcast(a, ir.Vector(ir.ScalarF16, 2)), t)
	case op.IsPacking() && t.Kind == ir.KindScalar: // a pack
		var word uint32
		width := 32 / a.Type.Count
		for i := range a.Type.Count {
			word = scalar.InsertBits(word, packField(op, a.At(i), uint(width)), i*width, width)
		}
		return ir.WordConst(t, word)
	case op.IsPacking(): // an unpack
		return build(t, false, func(i uint32) ir.Const { return unpackField(op, a.Word(), i, 32/t.Count) })
	default:
		return ir.Const{}
	}
}

func packField(op ir.Op, v ir.Const, width uint) uint32 {
	switch op {
	case ir.OpPack4x8snorm, ir.OpPack2x16snorm:
		return scalar.PackSnorm(float32(v.Float()), width)
	case ir.OpPack4x8unorm, ir.OpPack2x16unorm:
		return scalar.PackUnorm(float32(v.Float()), width)
	case ir.OpPack4xI8Clamp:
		return uint32(min(max(v.Int(), -128), 127))
	case ir.OpPack4xU8Clamp:
		return min(v.Word(), 255)
	default:
		return v.Word()
	}
}

func unpackField(op ir.Op, word, i, width uint32) ir.Const {
	switch op {
	case ir.OpUnpack4xI8:
		return whole(ir.I32, int(scalar.ExtractBits(int32(word), i*width, width)))
	case ir.OpUnpack4xU8:
		return ir.WordConst(ir.U32, scalar.ExtractBits(word, i*width, width))
	case ir.OpUnpack4x8snorm, ir.OpUnpack2x16snorm:
		return ir.FloatConst(ir.F32, float64(scalar.UnpackSnorm(word, uint(i), uint(width))))
	default:
		return ir.FloatConst(ir.F32, float64(scalar.UnpackUnorm(word, uint(i), uint(width))))
	}
}

func (c *calc) bitcast(v ir.Const, to *ir.Type) ir.Const {
	if v.Type.Scalar == ir.ScalarAbstractInt {
		// As in browsers, it may be any value of i32 or u32.
		if n, bad := outside(v, math.MinInt32, math.MaxUint32); bad {
			c.unrepresentable(ir.IntConst(ir.AbstractInt, n), ir.U32)
		}
		return build(to, allAlike(v), func(i uint32) ir.Const { return wrap(ir.U32, v.At(i).Int()) })
	}
	var memory [32]byte // of the largest vector
	v.Store(memory[:])
	elem := to.Scalar.Type()
	return build(to, false, func(i uint32) ir.Const {
		// A component is read with those after it, which its type then ignores.
		e := ir.Const{Type: elem, Bits: binary.LittleEndian.Uint64(memory[to.OffsetAt(i):])}
		if elem.InWord() {
			e = ir.WordConst(elem, uint32(e.Bits))
		}
		if !finite(e.Number()) {
			c.failf("the bits of %s encode an infinity or NaN as '%s'", v, to)
			return ir.Const{Type: elem}
		}
		return e
	})
}
