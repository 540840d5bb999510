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

// Arrays returns the variables that the stage takes the arrayLength of, in the
// order of their rows. It is not complete if the stage takes that of a pointer
// parameter, which Rewrite leaves alone.
func Arrays(s *ir.Stage) (names []string, complete bool) {
	globals, complete := measured(s)
	for _, g := range globals {
		names = append(names, s.Globals[g].Name)
	}
	return names, complete
}

func measured(s *ir.Stage) (globals []uint32, complete bool) {
	complete = true
	for _, index := range s.Reach.Functions {
		f := s.Functions[index]
		if !f.Ops.Has(ir.OpArrayLength) {
			continue
		}
		for v := range ir.Value(len(f.Insts)) {
			if g, ok := measures(f, v, s.Globals); ok {
				globals = append(globals, g)
			} else if f.Insts[v].Op == ir.OpArrayLength && f.Insts[f.Root(v)].Op == ir.OpParam {
				complete = false
			}
		}
	}
	slices.Sort(globals)
	return slices.Compact(globals), complete
}

// measures returns the variable whose own array v takes the length of, if it does.
func measures(f *ir.Function, v ir.Value, globals []ir.Global) (uint32, bool) {
	if f.Insts[v].Op != ir.OpArrayLength {
		return 0, false
	}
	root := &f.Insts[f.Root(v)]
	return root.Aux, root.Op == ir.OpGlobal && globals[root.Aux].Type.Kind != ir.KindBuffer
}

// Rewrite returns a module whose only entry point is that of s, with the same
// name and overrides, and with Variable at a free binding of group 0.
func Rewrite(s *ir.Stage) *ir.Module {
	m := *s.Module
	m.Types = *s.Module.Types.Fork()
	m.Functions = slices.Clone(m.Functions)

	arrays, _ := measured(s)
	r := rewriter{module: &m, variable: uint32(len(m.Globals)), arrays: arrays}
	m.Globals = append(slices.Clip(m.Globals), ir.Global{
		Name: Variable, Type: m.Types.Array(vec4u, Lengths+uint32(len(arrays))),
		Space: ir.SpaceUniform, Access: ir.Read, Binding: freeBinding(s), Init: ir.NoValue,
	})
	for _, index := range s.Reach.Functions {
		if f := m.Functions[index]; f.Ops.Has(ir.OpArrayLength) {
			m.Functions[index] = r.withLengths(f)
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

// withLengths returns a copy of f that reads array lengths from the variable.
func (r *rewriter) withLengths(f *ir.Function) *ir.Function {
	clone := *f
	clone.Body = ir.Body{Consts: f.Consts, Names: f.Names, Cases: f.Cases, Ops: f.Ops}
	moved := make([]ir.Value, len(f.Insts))
	var args []ir.Value
	for v := range ir.Value(len(f.Insts)) {
		in := &f.Insts[v]
		if g, ok := measures(f, v, r.module.Globals); ok {
			position, _ := slices.BinarySearch(r.arrays, g)
			moved[v] = clone.Emit(ir.OpMember, ir.U32, 0, in.Span, r.row(&clone.Body, Lengths+position, in.Span))
			continue
		}
		args = args[:0]
		for _, arg := range f.Args(v) {
			args = append(args, moved[arg])
		}
		moved[v] = clone.Emit(in.Op, in.Type, in.Aux, in.Span, args...)
	}
	return &clone
}
