// Package extent rewrites a compute entry point to take its extents from the
// host: the grid that it is part of, and the lengths of its runtime-sized
// arrays. That lets a grid too large for one dispatch run as several that read as
// one, and lets a buffer be padded to the size that WebGPU demands without
// changing what arrayLength says.
//
// The extents are in a uniform variable of type array<vec4<u32>, N>, whose rows
// are named below.
package extent

import (
	"slices"

	"github.com/glint/glint/internal/ir"
)

// Variable is the name of the uniform variable. WGSL source cannot declare it.
const Variable = "__extents"

// The rows of the variable.
const (
	FirstWorkgroup  = iota // the id, in the whole grid, of this dispatch's first workgroup
	FirstInvocation        // likewise of its first invocation
	Workgroups             // the size of the whole grid
	Invocations            // likewise in invocations
	Lengths                // and on: in x, the length of each of Arrays
)

// Rewrite returns a module whose only entry point is that of s, with the same
// name and overrides, and with Variable at a free binding of group 0.
func Rewrite(s *ir.Stage) *ir.Module {
	m := *s.Module
	m.Types = *s.Module.Types.Fork()
	m.Functions = slices.Clone(m.Functions)

	arrays := measured(s)
	r := rewriter{module: &m, variable: uint32(len(m.Globals)), arrays: arrays}
	m.Globals = append(slices.Clip(m.Globals), ir.Global{
		Name: Variable, Type: m.Types.Array(vec4u, Lengths+uint32(len(arrays))),
		Space: ir.SpaceUniform, Access: ir.Read, Binding: freeBinding(s), Init: ir.NoValue,
	})
	if len(arrays) > 0 {
		for _, index := range s.Reach.Functions {
			m.Functions[index] = r.withLengths(m.Functions[index])
		}
	}
	entry := *s.Entry
	entry.Function = r.wrap(entry.Function)
	m.EntryPoints = []ir.EntryPoint{entry}
	return &m
}

func freeBinding(s *ir.Stage) uint32 {
	taken := make(map[uint32]bool)
	for _, index := range s.Reach.Globals {
		if g := &s.Globals[index]; g.IsResource() && g.Group == 0 {
			taken[g.Binding] = true
		}
	}
	var binding uint32
	for taken[binding] {
		binding++
	}
	return binding
}

var (
	vec3u = ir.Vector(ir.ScalarU32, 3)
	vec4u = ir.Vector(ir.ScalarU32, 4)
)

type rewriter struct {
	module   *ir.Module
	variable uint32
	arrays   []uint32
}

// row loads a row of the variable.
func (r *rewriter) row(b *ir.Body, row int, span ir.Span) ir.Value {
	pointer := func(t *ir.Type) *ir.Type { return r.module.Types.Pointer(ir.SpaceUniform, t, ir.Read) }
	rows := b.Emit(ir.OpGlobal, pointer(r.module.Globals[r.variable].Type), r.variable, span)
	at := b.Emit(ir.OpIndex, pointer(vec4u), 0, span, rows, b.EmitConst(ir.IntConst(ir.U32, int64(row)), span))
	return b.Emit(ir.OpLoad, vec4u, 0, span, at)
}
