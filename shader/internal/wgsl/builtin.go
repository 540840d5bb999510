package wgsl

import (
	"strings"

	"github.com/glint/glint/internal/ir"
)

// builtin spells a call of a builtin function, by other means where naga lacks the overload.
func (f *function) builtin(v ir.Value, operands []expr) expr {
	in := &f.Insts[v]
	f.ops.Add(in.Op)
	if in.Op.IsSampling() {
		f.markSampled(f.TextureArgs(v).Texture)
	}
	name := in.Op.String()
	switch in.Op {
	case ir.OpBitcast:
		return f.bitcast(operands[0], f.Type(f.Arg(v, 0)), in.Type)
	case ir.OpBufferView, ir.OpBufferArrayView:
		return f.call(f.word(name)+"<"+f.typeName(in.Type.Elem)+">", v, operands)
	case ir.OpSubgroupElect:
		return binary(ir.OpEq, f.apply(ir.OpSubgroupExclusiveAdd, "1u"), named("0u"))
	case ir.OpWorkgroupUniformLoad:
		if f.Type(f.Arg(v, 0)).Elem.Kind == ir.KindAtomic {
			return f.uniformAtomic(operands[0], in.Type)
		}
	case ir.OpFrexp:
		if fract := in.Type.At(0); fract.Scalar == ir.ScalarF16 {
			wide := f.apply(in.Op, f.typeName(fract.WithScalar(ir.ScalarF32))+"("+operands[0].text+")")
			return f.repack(wide, in.Type, f.typeName(fract))
		}
	case ir.OpSubgroupBroadcast, ir.OpSubgroupShuffle, ir.OpQuadBroadcast:
		operands[1] = unsigned(operands[1], f.Type(f.Arg(v, 1)))
	}
	e := f.call(f.word(name), v, operands)
	if f.replaced[in.Type] && in.Op != ir.OpWorkgroupUniformLoad {
		return f.repack(e, in.Type, "")
	}
	return e
}

// repack turns the result of a builtin into the structure that replaces t,
// converting its first member if a type is given.
func (f *function) repack(result expr, t *ir.Type, firstType string) expr {
	f.flush()
	name := f.temporary("let", result).text
	first := name + "." + t.Members[0].Name
	if firstType != "" {
		first = firstType + "(" + first + ")"
	}
	return expr{text: f.typeName(t) + "(" + first + ", " + name + "." + t.Members[1].Name + ")"}
}

// uniformAtomic loads an atomic by way of a plain variable, to which every
// invocation writes the same value.
func (f *function) uniformAtomic(atomic expr, t *ir.Type) expr {
	scratch := &f.scratch[t.Scalar]
	if *scratch == "" {
		*scratch = f.claim("uniform_" + t.String())
		f.scratchText.WriteString("var<" + f.word("workgroup") + "> " + *scratch + ": " + t.String() + ";\n")
	}
	f.flush()
	pointer := f.temporary("let", expr{text: address(atomic)}).text
	f.line(f.apply(ir.OpWorkgroupBarrier).text, ";")
	f.line(*scratch, " = ", f.apply(ir.OpAtomicLoad, pointer).text, ";")
	return f.apply(ir.OpWorkgroupUniformLoad, "&"+*scratch)
}

func (w *writer) apply(op ir.Op, args ...string) expr {
	w.ops.Add(op)
	return expr{text: w.word(op.String()) + "(" + strings.Join(args, ", ") + ")"}
}

// unsigned returns the integer e, of type t, as a u32.
func unsigned(e expr, t *ir.Type) expr {
	switch {
	case t == ir.U32:
	case e.constant: // an index or lane, so not negative
		e.text = strings.TrimSuffix(e.text, "i") + "u"
	default:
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
		pair := f.temporary("let", e).text
		e = expr{text: f.typeName(to) + "(" + convert(pair+".x") + ", " + convert(pair+".y") + ")"}
	default:
		four := f.temporary("let", e).text
		e = expr{text: f.typeName(words) + "(" + convert(four+".xy") + ", " + convert(four+".zw") + ")"}
	}
	if to.Scalar == ir.ScalarF16 {
		return e
	}
	return cast(e, words, to)
}
