package extent

import (
	"slices"

	"github.com/glint/glint/internal/ir"
)

// Arrays returns the variables that the stage may take the arrayLength of, in the
// order of their rows.
func Arrays(s *ir.Stage) (names []string) {
	for _, g := range measured(s) {
		names = append(names, s.Globals[g].Name)
	}
	return names
}

func measured(s *ir.Stage) (globals []uint32) {
	if !s.Reach.Ops.Has(ir.OpArrayLength) {
		return nil
	}
	for _, index := range s.Reach.Functions {
		f := s.Functions[index]
		for v := range ir.Value(len(f.Insts)) {
			if op := f.Insts[v].Op; op != ir.OpArrayLength && op != ir.OpCall {
				continue
			}
			for _, arg := range f.Args(v) {
				if !hasLength(f.Type(arg)) {
					continue
				}
				if root := &f.Insts[f.Root(arg)]; root.Op == ir.OpGlobal && hasLength(root.Type) {
					globals = append(globals, root.Aux)
				}
			}
		}
	}
	slices.Sort(globals)
	return slices.Compact(globals)
}

// hasLength reports whether t points to a runtime-sized array, or to a structure that ends in one.
func hasLength(t *ir.Type) bool {
	return t.Kind == ir.KindPointer && t.Elem.Is(ir.RuntimeSized) && t.Elem.Kind != ir.KindBuffer
}

// A measurer copies one function.
type measurer struct {
	*rewriter
	from, to *ir.Function
	moved    []ir.Value // where each value of from is in to
	passed   []ir.Value // for each parameter that has a length, the one that brings it
}

// withLengths returns a copy of f that reads array lengths from the variable. For
// each pointer parameter with a length, it takes that as one more parameter.
func (r *rewriter) withLengths(f *ir.Function) *ir.Function {
	to := *f
	to.Params = slices.Clone(f.Params)
	to.Body = ir.Body{Consts: f.Consts, Names: f.Names, Cases: f.Cases}
	m := measurer{r, f, &to, make([]ir.Value, len(f.Insts)), make([]ir.Value, len(f.Params))}

	params := ir.Value(len(f.Params))
	for v := range params {
		m.move(v)
	}
	for i, p := range f.Params {
		if hasLength(p.Type) {
			m.passed[i] = to.Emit(ir.OpParam, ir.U32, uint32(len(to.Params)), p.Span)
			to.Params = append(to.Params, ir.Param{Name: p.Name + "_length", Type: ir.U32, Span: p.Span})
		}
	}
	for v := params; int(v) < len(f.Insts); v++ {
		m.move(v)
	}
	return &to
}

func (m *measurer) move(v ir.Value) {
	in := &m.from.Insts[v]
	if in.Op == ir.OpArrayLength {
		m.moved[v] = m.length(m.from.Arg(v, 0), in.Span)
		return
	}
	var args, lengths []ir.Value
	for _, arg := range m.from.Args(v) {
		args = append(args, m.moved[arg])
		if in.Op == ir.OpCall && hasLength(m.from.Type(arg)) {
			lengths = append(lengths, m.length(arg, in.Span))
		}
	}
	m.moved[v] = m.to.Emit(in.Op, in.Type, in.Aux, in.Span, append(args, lengths...)...)
}

// length emits the length of the array that p, a value of the original, points to or ends in.
func (m *measurer) length(p ir.Value, span ir.Span) ir.Value {
	root := &m.from.Insts[m.from.Root(p)]
	switch {
	case hasLength(root.Type) && root.Op == ir.OpParam:
		return m.passed[root.Aux]
	case hasLength(root.Type):
		position, _ := slices.BinarySearch(m.arrays, root.Aux)
		return m.to.Emit(ir.OpMember, ir.U32, 0, span, m.row(&m.to.Body, Lengths+position, span))
	}
	// A view of a buffer has no Go slice whose length it must keep.
	array := m.moved[p]
	if t := m.from.Type(p); t.Elem.Kind == ir.KindStruct {
		last := len(t.Elem.Members) - 1
		array = m.to.Emit(ir.OpMember, m.module.Types.Pointer(t.Space, t.Elem.Members[last].Type, t.Access), uint32(last), span, array)
	}
	return m.to.Emit(ir.OpArrayLength, ir.U32, 0, span, array)
}
