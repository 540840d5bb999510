package specialize

import (
	"math"
	"math/bits"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/ir/eval"
)

func (s *specializer) spanOf(v ir.Value) ir.Span { return s.Module.Init.Insts[v].Span }

// global evaluates the initializer and the size of g.
func (s *specializer) global(g *ir.Global) {
	if g.Init != ir.NoValue {
		s.evaluate(g.Init)
	}
	if !g.Type.Is(ir.OverrideSized) {
		return
	}
	v := s.Module.Counts[g.Type.Override-1]
	count := s.evaluate(v)
	if !count.Valid() {
		return // that has been reported
	}
	unit := s.Module.Enables.BufferUnit()
	switch n := count.Int(); {
	case n <= 0:
		s.errs.Errorf(s.spanOf(v), "the size of '%s' is %d, but must be greater than 0", g.Name, n)
	case g.Type.Kind == ir.KindBuffer && n%unit != 0:
		s.errs.Errorf(s.spanOf(v), "the size of '%s' is %d, but must be a multiple of %d", g.Name, n, unit)
	case s.Size(g.Type) > math.MaxUint32:
		s.errs.Errorf(s.spanOf(v), "'%s' takes %d bytes, but the limit is %d", g.Name, s.Size(g.Type), uint32(math.MaxUint32))
	}
}

// function evaluates the override-expressions of f, and applies the rules for
// operations of which only some operands are known.
func (s *specializer) function(f *ir.Function) {
	if !f.Ops.Has(ir.OpOverride) && len(s.Module.Counts) == 0 {
		return
	}
	for i := range f.Insts {
		switch in := &f.Insts[i]; {
		case in.Op == ir.OpOverride:
			s.evaluate(ir.Value(in.Aux))
		case in.Op == ir.OpParam:
			s.resolve(in.Type)
		case in.Op.IsTileAccess():
			s.tileAccess(f, ir.Value(i))
		case eval.Checked(in.Op):
			s.partlyKnown(f, ir.Value(i))
		}
	}
}

// partlyKnown raises the errors that WGSL ties to an operand of v that is an
// override-expression, such as a divisor that has come to zero.
func (s *specializer) partlyKnown(f *ir.Function, v ir.Value) {
	in, args := &f.Insts[v], f.Args(v)
	operands := make([]eval.Operand, 0, 8)
	news := false // whether an override tells of some operand
	for _, arg := range args {
		t := s.resolve(f.Type(arg))
		operands = append(operands, eval.Operand{Type: t, Value: s.Const(&f.Body, arg)})
		news = news || t != f.Type(arg) || f.Insts[arg].Op == ir.OpOverride
	}
	if !news { // the checker has seen all that there is to see
		return
	}
	guilty, err := eval.Check(in.Op, in.Type, operands)
	if err != nil {
		span := in.Span
		if guilty >= 0 && operands[guilty].Value.Valid() {
			span = f.Insts[args[guilty]].Span
		}
		s.errs.Errorf(span, "%v", err)
	}
}

// resolve is Stage.Resolved, for a count that may not have been evaluated yet.
func (s *specializer) resolve(t *ir.Type) *ir.Type {
	if t.Kind != ir.KindPointer || !t.Elem.Is(ir.OverrideSized) {
		return t
	}
	if count := s.evaluate(s.Module.Counts[t.Elem.Override-1]); count.Int() <= 0 {
		return t // that is reported with the variable
	}
	if s.fork == nil {
		s.fork = s.Fork()
	}
	return s.fork.Resolved(t)
}

// workgroup evaluates @workgroup_size and @subgroup_size.
func (s *specializer) workgroup() {
	for axis, v := range s.Entry.Workgroup {
		s.Workgroup[axis] = 1
		if v == ir.NoValue {
			continue
		}
		size := s.evaluate(v)
		if size.Valid() && size.Int() <= 0 {
			s.errs.Errorf(s.spanOf(v), "the workgroup size in %c is %d, but must be at least 1", "xyz"[axis], size.Int())
		}
		s.Workgroup[axis] = uint32(max(size.Int(), 0))
	}
	if high, total := bits.Mul64(uint64(s.Workgroup[0])*uint64(s.Workgroup[1]), uint64(s.Workgroup[2])); high != 0 || total > math.MaxUint32 {
		s.errs.Errorf(s.spanOf(s.Entry.Workgroup[0]), "a workgroup of size %v has more than %d invocations", s.Workgroup, uint32(math.MaxUint32))
	}
	if v := s.Entry.SubgroupSize; v != ir.NoValue {
		size := s.evaluate(v)
		if !size.Valid() {
			return // that has been reported
		}
		switch n := size.Int(); {
		case n <= 0 || n&(n-1) != 0:
			s.errs.Errorf(s.spanOf(v), "the subgroup size is %d, but must be a power of two", n)
		case int64(s.Workgroup[0])%n != 0:
			s.errs.Errorf(s.spanOf(v), "the workgroup size in x is %d, which is not a multiple of the subgroup size %d", s.Workgroup[0], n)
		}
		s.SubgroupSize = uint32(size.Int())
	}
}
