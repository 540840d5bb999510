package specialize

import (
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/ir/eval"
)

// evaluate returns the value of an instruction of Module.Init, or no value if
// that fails. It runs only what the result depends on, and keeps its own stack
// because chains of operators and of overrides have no limit.
func (s *specializer) evaluate(root ir.Value) ir.Const {
	for stack := append(make([]ir.Value, 0, 16), root); len(stack) > 0; {
		height := len(stack)
		v := stack[height-1]
		if !s.done[v] {
			stack = s.pushNeeded(stack, v)
			if len(stack) > height {
				continue // v waits for its operands
			}
			s.Values[v] = s.run(v)
			s.done[v] = true
		}
		stack = stack[:height-1]
	}
	return s.Values[root]
}

// pushNeeded pushes what v waits for.
func (s *specializer) pushNeeded(stack []ir.Value, v ir.Value) []ir.Value {
	in, needs := &s.Module.Init.Insts[v], s.Module.Init.Args(v)
	switch in.Op {
	case ir.OpOverride:
		if _, ok := s.given[in.Aux]; !ok {
			needs = []ir.Value{s.Module.Overrides[in.Aux].Init}
		}
	case ir.OpLogicalAnd, ir.OpLogicalOr:
		if left := s.Values[needs[0]]; !left.Valid() || decides(in.Op, left) {
			needs = needs[:1]
		}
	}
	for _, need := range needs {
		if !s.done[need] {
			stack = append(stack, need)
		}
	}
	return stack
}

// decides reports whether left is the result of && or || whatever follows it.
func decides(op ir.Op, left ir.Const) bool { return left.Bool() == (op == ir.OpLogicalOr) }

// run computes v from its operands.
func (s *specializer) run(v ir.Value) ir.Const {
	body := &s.Module.Init
	in := &body.Insts[v]
	switch in.Op {
	case ir.OpConst:
		return body.Const(v)
	case ir.OpOverride:
		if c, ok := s.given[in.Aux]; ok {
			return c
		}
		return s.Values[s.Module.Overrides[in.Aux].Init]
	case ir.OpLogicalAnd, ir.OpLogicalOr:
		if left := s.Values[body.Arg(v, 0)]; !left.Valid() || decides(in.Op, left) {
			return left
		}
		return s.Values[body.Arg(v, 1)]
	}
	args := make([]ir.Const, len(body.Args(v)))
	for i, arg := range body.Args(v) {
		args[i] = s.Values[arg]
		if !args[i].Valid() {
			return ir.Const{} // that has been reported
		}
	}
	c, err := apply(in, args)
	if err != nil {
		s.errs.Errorf(in.Span, "%v", err)
		return ir.Const{}
	}
	return c
}

func apply(in *ir.Inst, args []ir.Const) (ir.Const, error) {
	switch in.Op {
	case ir.OpMember:
		return args[0].At(in.Aux), nil
	case ir.OpSwizzle:
		return eval.Swizzle(args[0], in.Type, in.SwizzleAt(0), in.SwizzleAt(1), in.SwizzleAt(2), in.SwizzleAt(3)), nil
	default:
		return eval.Apply(in.Op, in.Type, args...)
	}
}
