package extent

import (
	"slices"

	"github.com/glint/glint/internal/ir"
)

// wrap adds an entry point that calls the old one with the built-in values of the
// whole grid, and returns its index.
func (r *rewriter) wrap(index uint32) uint32 {
	inner := *r.module.Functions[index]
	w := wrapper{rewriter: r, f: &ir.Function{
		Name: inner.Name, Span: inner.Span,
		Uses: ir.Uses{{Kind: ir.UseFunction, Index: index}, {Kind: ir.UseGlobal, Index: r.variable}},
	}}
	w.declare("global_id", vec3u, ir.BuiltinGlobalInvocationID)
	w.declare("group_id", vec3u, ir.BuiltinWorkgroupID)
	inputs := inner.Inputs()
	for _, in := range inputs {
		if !dependsOnGrid(in.Builtin) {
			w.declare(in.Builtin.String(), in.Type, in.Builtin)
		}
	}

	args, members := make([]ir.Value, len(inner.Params)), make([][]ir.Value, len(inner.Params))
	for _, in := range inputs {
		args[in.Param] = w.input(in.Builtin)
		members[in.Param] = append(members[in.Param], args[in.Param])
	}
	inner.Name += "_part"
	inner.Params = slices.Clone(inner.Params)
	for i := range inner.Params {
		inner.Params[i].IO = ir.IO{}
		if t := inner.Params[i].Type; t.Kind == ir.KindStruct {
			args[i] = w.emit(ir.OpConstruct, t, 0, members[i]...)
		}
	}
	w.emit(ir.OpCall, nil, index, args...)
	w.emit(ir.OpReturn, nil, 0)

	r.module.Functions[index] = &inner
	r.module.Functions = append(r.module.Functions, w.f)
	return uint32(len(r.module.Functions) - 1)
}

func dependsOnGrid(b ir.Builtin) bool {
	return ir.BuiltinGlobalInvocationID <= b && b <= ir.BuiltinNumWorkgroups
}

type wrapper struct {
	*rewriter
	f      *ir.Function
	params [ir.NumBuiltins]ir.Value
}

func (w *wrapper) emit(op ir.Op, t *ir.Type, aux uint32, args ...ir.Value) ir.Value {
	return w.f.Emit(op, t, aux, w.f.Span, args...)
}

func (w *wrapper) declare(name string, t *ir.Type, b ir.Builtin) {
	w.params[b] = w.emit(ir.OpParam, t, uint32(len(w.f.Params)))
	w.f.Params = append(w.f.Params, ir.Param{Name: name, Type: t, IO: ir.IO{Builtin: b}, Span: w.f.Span})
}

func (w *wrapper) input(b ir.Builtin) ir.Value {
	switch b {
	case ir.BuiltinGlobalInvocationID:
		return w.emit(ir.OpAdd, vec3u, 0, w.params[b], w.xyz(FirstInvocation))
	case ir.BuiltinWorkgroupID:
		return w.emit(ir.OpAdd, vec3u, 0, w.params[b], w.xyz(FirstWorkgroup))
	case ir.BuiltinNumWorkgroups:
		return w.xyz(Workgroups)
	case ir.BuiltinGlobalInvocationIndex:
		return w.linear(w.input(ir.BuiltinGlobalInvocationID), w.xyz(Invocations))
	case ir.BuiltinWorkgroupIndex:
		return w.linear(w.input(ir.BuiltinWorkgroupID), w.xyz(Workgroups))
	default:
		return w.params[b]
	}
}

func (w *wrapper) xyz(row int) ir.Value {
	const xyz = 0 | 1<<2 | 2<<4
	return w.emit(ir.OpSwizzle, vec3u, xyz, w.row(&w.f.Body, row, w.f.Span))
}

// linear returns id.x + size.x*(id.y + size.y*id.z).
func (w *wrapper) linear(id, size ir.Value) ir.Value {
	index := w.emit(ir.OpMember, ir.U32, 2, id)
	for _, axis := range []uint32{1, 0} {
		index = w.emit(ir.OpMul, ir.U32, 0, index, w.emit(ir.OpMember, ir.U32, axis, size))
		index = w.emit(ir.OpAdd, ir.U32, 0, index, w.emit(ir.OpMember, ir.U32, axis, id))
	}
	return index
}
