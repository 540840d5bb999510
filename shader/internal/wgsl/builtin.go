package wgsl

import "github.com/glint/glint/internal/ir"

// builtin spells a call of a builtin function.
func (f *function) builtin(v ir.Value, operands []expr) expr {
	in := &f.Insts[v]
	f.ops.Add(in.Op)
	if in.Op.IsSampling() {
		f.markSampled(f.TextureArgs(v).Texture)
	}
	name := f.word(in.Op.String())
	switch in.Op {
	case ir.OpBitcast:
		name += "<" + f.typeName(in.Type) + ">"
	case ir.OpBufferView, ir.OpBufferArrayView:
		name += "<" + f.typeName(in.Type.Elem) + ">"
	}
	e := f.call(name, v, operands)
	// workgroupUniformLoad gives what a variable holds, which has the new type already.
	if f.replaced[in.Type] && in.Op != ir.OpWorkgroupUniformLoad {
		return f.repack(e, in.Type)
	}
	return e
}

// repack turns the result of a builtin, of a predeclared structure type t, into
// the structure that the text declares in place of t.
func (f *function) repack(result expr, t *ir.Type) expr {
	f.flush()
	name := f.temporary(result).text
	return expr{text: f.typeName(t) + "(" + name + "." + t.Members[0].Name + ", " + name + "." + t.Members[1].Name + ")"}
}
