package hidden

import (
	"slices"

	"github.com/glint/glint/internal/ir"
)

// dependsOnGrid holds the built-in values that differ between a part of a grid and the whole.
var dependsOnGrid = [ir.NumBuiltins]bool{
	ir.BuiltinGlobalInvocationID:    true,
	ir.BuiltinGlobalInvocationIndex: true,
	ir.BuiltinWorkgroupID:           true,
	ir.BuiltinWorkgroupIndex:        true,
	ir.BuiltinNumWorkgroups:         true,
}

// A wrapper builds the entry point of a part of a grid.
type wrapper struct {
	builder
	extents extents
	params  [ir.NumBuiltins]ir.Value
}

// wrapEntryPoint adds an entry point that calls the old one with the built-in
// values of the whole grid.
func (e extents) wrapEntryPoint(d *deriver) {
	index := d.entry().Function
	inner := *d.module.Functions[index]
	outer := &ir.Function{Name: inner.Name, Span: inner.Span, Uses: ir.Uses{{Kind: ir.UseFunction, Index: index}}}
	w := wrapper{builder: builder{d, outer, inner.Span}, extents: e}

	w.declareInput(ir.BuiltinGlobalInvocationID, vec3u)
	w.declareInput(ir.BuiltinWorkgroupID, vec3u)
	inputs := inner.Inputs()
	for _, in := range inputs {
		if !dependsOnGrid[in.Builtin] {
			w.declareInput(in.Builtin, in.Type)
		}
	}
	parts := make([][]ir.Value, len(inner.Params)) // the members of each parameter, or itself alone
	for _, in := range inputs {
		parts[in.Param] = append(parts[in.Param], w.input(in.Builtin))
	}
	args := make([]ir.Value, len(inner.Params))
	for i, p := range inner.Params {
		args[i] = parts[i][0]
		if p.Type.Kind == ir.KindStruct {
			args[i] = w.emit(ir.OpConstruct, p.Type, 0, parts[i]...)
		}
	}
	w.emit(ir.OpCall, nil, index, args...)
	w.emit(ir.OpReturn, nil, 0)

	// The old entry point becomes an ordinary function.
	inner.Name += "_part"
	inner.Params = slices.Clone(inner.Params)
	for i := range inner.Params {
		inner.Params[i].IO = ir.IO{}
	}
	d.module.Functions[index] = &inner
	d.entry().InParts = true
	d.entry().Function = uint32(len(d.module.Functions))
	d.module.Functions = append(d.module.Functions, outer)
}

func (w *wrapper) declareInput(b ir.Builtin, t *ir.Type) {
	w.params[b] = w.param(ir.Param{Name: b.String(), Type: t, IO: ir.IO{Builtin: b}, Span: w.span})
}

// input emits a built-in value as it is in the whole grid.
func (w *wrapper) input(b ir.Builtin) ir.Value {
	switch b {
	case ir.BuiltinGlobalInvocationID:
		return w.emit(ir.OpAdd, vec3u, 0, w.params[b], w.row(firstInvocation))
	case ir.BuiltinWorkgroupID:
		return w.emit(ir.OpAdd, vec3u, 0, w.params[b], w.row(firstWorkgroup))
	case ir.BuiltinNumWorkgroups:
		return w.row(workgroups)
	case ir.BuiltinGlobalInvocationIndex:
		return w.out.EmitLinearIndex(w.input(ir.BuiltinGlobalInvocationID), w.row(invocations), w.span)
	case ir.BuiltinWorkgroupIndex:
		return w.out.EmitLinearIndex(w.input(ir.BuiltinWorkgroupID), w.row(workgroups), w.span)
	default:
		return w.params[b]
	}
}

// row loads one of the grid's rows.
func (w *wrapper) row(row int) ir.Value {
	return w.extents.row(&w.builder, len(w.extents.Arrays)+row, vec3u)
}
