package specialize

import (
	"slices"

	"github.com/glint/glint/internal/ir"
)

// leaveOutDebugging gives the stage functions without print and assert, so that no
// pass, writer or driver meets them. A device that wants them derives another module
// first: see package hidden. Static use is left as it is, and so are the bindings.
func leaveOutDebugging(s *ir.Stage) {
	s.Functions = slices.Clone(s.Functions)
	acts := make([]bool, len(s.Functions)) // a call of it does more than return a value
	for _, index := range s.Reach.Functions {
		f := s.Functions[index]
		if f.Ops.Meets(ir.DebugOps) {
			f = withoutDebugging(f, acts)
			s.Functions[index] = f
		}
		acts[index] = hasEffect(f, 0, ir.Value(len(f.Insts)), acts)
	}
}

// withoutDebugging copies a function. The arguments of each print and assert go with
// it, unless one has an effect, which the rest of the shader may count on.
func withoutDebugging(f *ir.Function, acts []bool) *ir.Function {
	dropped := make([]bool, len(f.Insts))
	for v := range ir.Value(len(f.Insts)) {
		if !ir.DebugOps.Has(f.Insts[v].Op) {
			continue
		}
		first := firstArgument(f, v)
		if hasEffect(f, first, v, acts) {
			first = v
		}
		for i := first; i <= v; i++ {
			dropped[i] = true
		}
	}
	out := *f
	out.Body = ir.Body{Consts: f.Consts, Names: f.Names, Cases: f.Cases}
	moved := make([]ir.Value, len(f.Insts))
	for v := range ir.Value(len(f.Insts)) {
		if !dropped[v] {
			moved[v] = out.EmitCopy(&f.Body, v, moved)
		}
	}
	return &out
}

// firstArgument returns where the instructions of a call's arguments begin. They come
// just before it, and they alone have spans within its own.
func firstArgument(f *ir.Function, call ir.Value) ir.Value {
	whole := f.Insts[call].Span
	first := call
	for first > 0 && whole.Start <= f.Insts[first-1].Span.Start && f.Insts[first-1].Span.End <= whole.End {
		first--
	}
	return first
}

// hasEffect reports whether the instructions from first up to end can be noticed
// other than by their values.
func hasEffect(f *ir.Function, first, end ir.Value, acts []bool) bool {
	for v := first; v < end; v++ {
		switch in := &f.Insts[v]; {
		case in.Op == ir.OpDiscard, in.Op.IsBarrier(), in.Op == ir.OpCall && acts[in.Aux]:
			return true
		case in.Op.Writes():
			if root := f.Root(f.Arg(v, 0)); root < first || f.Insts[root].Op != ir.OpVar {
				return true
			}
		}
	}
	return false
}
