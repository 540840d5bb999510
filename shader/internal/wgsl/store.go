package wgsl

import (
	"slices"
	"strconv"
	"strings"

	"github.com/glint/glint/internal/ir"
)

// isGuarded reports whether v writes to a storage buffer at an index that may be
// out of range. Another compiler may clamp the index; glint drops the write.
func (f *function) isGuarded(v ir.Value) bool {
	op := f.Insts[v].Op
	return (op == ir.OpStore || op.IsAtomic() && op != ir.OpAtomicLoad) && len(f.doubtfulSteps(f.Arg(v, 0))) > 0
}

// doubtfulSteps returns the steps of a storage pointer that need a check, outermost first.
func (f *function) doubtfulSteps(pointer ir.Value) (steps []ir.Value) {
	if f.Type(pointer).Space != ir.SpaceStorage {
		return nil
	}
	for p := pointer; f.isPlace(p); p = f.Arg(p, 0) {
		if f.Insts[p].Op != ir.OpIndex {
			continue
		}
		// Even a runtime-sized array has an element 0.
		if index := f.stage.Const(&f.Body, f.Arg(p, 1)); !index.Valid() || index.Int() != 0 && f.Type(f.Arg(p, 0)).Elem.Count == 0 {
			steps = append(steps, p)
		}
	}
	slices.Reverse(steps)
	return steps
}

// guard returns the condition on which the write v is in range, or "" if it
// always is. It comes before the operands of v are taken, and names those
// that must run in either case.
func (f *function) guard(v ir.Value) string {
	if !f.isGuarded(v) {
		return ""
	}
	if f.pending.pinned > 0 {
		f.flush()
	}
	var tests []string
	for _, step := range f.doubtfulSteps(f.Arg(v, 0)) {
		base, index := f.Arg(step, 0), f.Arg(step, 1)
		bound := strconv.FormatUint(uint64(f.Type(base).Elem.Count), 10) + "u"
		if f.Type(base).Elem.Count == 0 {
			bound = f.apply(ir.OpArrayLength, address(f.take(base))).text
		}
		tests = append(tests, unsigned(f.take(index), f.Type(index)).text+" < "+bound)
	}
	return strings.Join(tests, " && ")
}

func (f *function) guarded(condition string, statement ...string) {
	if condition == "" {
		f.statement(statement...)
		return
	}
	f.open("if ", condition)
	f.line(statement...)
	f.close()
}

func (f *function) store(v ir.Value) {
	condition := f.guard(v)
	operands := f.operands(v)
	target, value := operands[0], operands[1]
	if value.op.IsBinary() && !value.op.IsComparison() && !value.op.IsShortCircuit() && value.text[:value.left] == target.text && max(target.effect, value.effect) != pinned {
		f.guarded(condition, target.text, " ", value.op.String(), "= ", value.right, ";")
	} else {
		f.guarded(condition, target.text, " = ", value.text, ";")
	}
}

// guardedAtomic writes an atomic builtin that gives zero when it is dropped.
func (f *function) guardedAtomic(v ir.Value) {
	condition, t := f.guard(v), f.Type(v)
	operands := f.operands(v)
	result := ""
	if f.flush(); f.uses[v] > 0 {
		result = f.local("")
		f.line("var ", result, " = ", f.constant(ir.Const{Type: t}), ";")
	}
	f.open("if ", condition)
	switch call := f.expression(v, operands).text; {
	case result != "":
		f.line(result, " = ", call, ";")
	case t != nil:
		f.line("_ = ", call, ";")
	default:
		f.line(call, ";")
	}
	f.close()
	// The variable is not written again, so its name serves as the value.
	f.exprs[v] = named(result)
}
