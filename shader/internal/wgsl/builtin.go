package wgsl

import (
	"strings"

	"github.com/glint/glint/internal/ir"
)

// builtin spells a call of a builtin function, by other means where naga lacks the overload.
func (f *function) builtin(v ir.Value, operands []expr) expr {
	in := &f.Insts[v]
	f.ops.Add(in.Op)
	name := in.Op.String()
	switch in.Op {
	case ir.OpBitcast:
		return f.bitcast(operands[0], f.Type(f.Arg(v, 0)), in.Type)
	case ir.OpBufferView, ir.OpBufferArrayView:
		return f.call(f.word(name)+"<"+f.typeName(in.Type.Elem)+">", v, operands)
	case ir.OpSubgroupElect:
		return binary(ir.OpEq, f.apply(ir.OpSubgroupExclusiveAdd, "1u"), named("0u"))
	case ir.OpSubgroupBroadcast, ir.OpSubgroupShuffle, ir.OpQuadBroadcast:
		operands[1] = unsigned(operands[1], f.Type(f.Arg(v, 1)))
	}
	e := f.call(f.word(name), v, operands)
	if !f.replaced[in.Type] || in.Op == ir.OpWorkgroupUniformLoad {
		return e
	}
	e.effect = pinned
	result := f.temporary(e).text + "."
	clear(operands)
	return expr{text: f.typeName(in.Type) + "(" + result + in.Type.Members[0].Name + ", " + result + in.Type.Members[1].Name + ")"}
}

func (f *function) apply(op ir.Op, args ...string) expr {
	return expr{text: f.word(op.String()) + "(" + strings.Join(args, ", ") + ")"}
}

// unsigned returns the integer e, of type t, as a u32.
func unsigned(e expr, t *ir.Type) expr {
	if t != ir.U32 {
		e.text, e.op = "u32("+e.text+")", ir.OpInvalid
	}
	return e
}

// bitcast goes through pack2x16float and unpack2x16float to change the width of components.
func (f *function) bitcast(e expr, from, to *ir.Type) expr {
	cast := func(e expr, from, to *ir.Type) expr {
		if from == to {
			return expr{text: e.text, op: e.op}
		}
		return expr{text: "bitcast<" + f.typeName(to) + ">(" + e.text + ")"}
	}
	if from.Count == to.Count {
		return cast(e, from, to)
	}
	words := ir.Vector(ir.ScalarU32, min(from.Count, to.Count))
	convert := func(halves string) string { return f.apply(ir.OpPack2x16float, "vec2<f32>("+halves+")").text }
	if to.Scalar == ir.ScalarF16 {
		e = expr{text: cast(e, from, words).text, effect: e.effect}
		convert = func(word string) string {
			return f.typeName(ir.Vector(ir.ScalarF16, 2)) + "(" + f.apply(ir.OpUnpack2x16float, word).text + ")"
		}
	}
	switch {
	case words.Count == 1:
		e = expr{text: convert(e.text)}
	case to.Scalar == ir.ScalarF16:
		pair := f.temporary(e).text
		e = expr{text: f.typeName(to) + "(" + convert(pair+".x") + ", " + convert(pair+".y") + ")"}
	default:
		four := f.temporary(e).text
		e = expr{text: f.typeName(words) + "(" + convert(four+".xy") + ", " + convert(four+".zw") + ")"}
	}
	if to.Scalar == ir.ScalarF16 {
		return e
	}
	return cast(e, words, to)
}
