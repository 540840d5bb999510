package wgsl

import "github.com/glint/glint/internal/ir"

// This file decides which values get a let. A value that is used once stays
// pending until its user takes it as a subexpression, unless a statement comes
// between them or that would change the order of effects.

// An effect says how freely an expression can move.
type effect uint8

const (
	pure   effect = iota
	reads         // it must not cross a pinned expression
	pinned        // it writes, or depends on which invocations run it
)

func effectOf(op ir.Op) effect {
	switch {
	case op.HasEffect(), op.IsSubgroup(), op.IsTile(), op.TakesDerivatives():
		return pinned
	case op == ir.OpLoad, op == ir.OpTextureLoad:
		return reads
	default:
		return pure
	}
}

// maxDepth bounds the nesting of an expression, well below what parsers accept.
const maxDepth = 32

// isPlace reports whether v is a step of a pointer. It has no expression of its
// own: each user spells the whole path, and so uses the indexes in it.
func (f *function) isPlace(v ir.Value) bool {
	in := &f.Insts[v]
	return (in.Op == ir.OpIndex || in.Op == ir.OpMember) && in.Type.Kind == ir.KindPointer
}

// leaves calls visit with each value that spelling v needs, in evaluation order.
func (f *function) leaves(v ir.Value, visit func(ir.Value)) {
	if !f.isPlace(v) {
		visit(v)
		return
	}
	for _, arg := range f.Args(v) {
		f.leaves(arg, visit)
	}
}

// countUses counts how often the text will spell each value. What is not used,
// and has no effect, uses nothing.
func (f *function) countUses() {
	f.uses = make([]int32, len(f.Insts))
	use := func(v ir.Value) { f.uses[v]++ }
	for v := ir.Value(len(f.Insts) - 1); v >= 0; v-- {
		if f.uses[v] == 0 && !f.Insts[v].Op.HasEffect() {
			continue
		}
		for _, arg := range f.Args(v) {
			f.leaves(arg, use)
		}
	}
}

// pendingValues are those that have been computed, and wait for their only user.
type pendingValues struct {
	values []ir.Value // in order; those that were taken since are no longer marked
	impure []ir.Value // likewise, for those with an effect
	pinned int        // how many are pinned
}

// define gives v its expression, which becomes a statement, a let, or a pending value.
func (f *function) define(v ir.Value, e expr) {
	switch t := f.Type(v); {
	case t == nil:
		f.statement(e.text, ";")
	case f.uses[v] == 0:
		f.statement("_ = ", e.text, ";")
	case e.simple:
		f.exprs[v] = e
	case f.uses[v] > 1 || e.depth >= maxDepth || t.Kind == ir.KindPointer:
		if e.effect != pure {
			f.flush()
		}
		f.bind(v, "", e)
	default:
		e.pending = true
		f.exprs[v] = e
		p := &f.pending
		p.values = append(p.values, v)
		if e.effect != pure {
			p.impure = append(p.impure, v)
		}
		if e.effect == pinned {
			p.pinned++
		}
	}
}

// flush gives every pending value a let.
func (f *function) flush() {
	p := &f.pending
	for _, v := range p.values {
		if e := f.exprs[v]; e.pending {
			f.bind(v, "", e)
		}
	}
	*p = pendingValues{values: p.values[:0], impure: p.impure[:0]}
}

// operands takes the operands of v as subexpressions. A pointer comes as the
// reference that it is the address of.
func (f *function) operands(v ir.Value) []expr {
	args := f.Args(v)
	if f.pending.pinned > 0 && !f.inOrder(args) {
		f.flush()
	}
	operands := make([]expr, len(args))
	for i, arg := range args {
		operands[i] = f.take(arg)
	}
	return operands
}

// inOrder reports whether the pending values with effects that args need are
// the latest ones, in the order in which they were computed.
func (f *function) inOrder(args []ir.Value) bool {
	var needed []ir.Value
	for _, arg := range args {
		f.leaves(arg, func(v ir.Value) {
			if e := &f.exprs[v]; e.pending && e.effect != pure {
				needed = append(needed, v)
			}
		})
	}
	// Match them, last first, with the end of the list. Those taken since do not count.
	rest := f.pending.impure
	for n := len(needed); n > 0; rest = rest[:len(rest)-1] {
		if last := rest[len(rest)-1]; last == needed[n-1] {
			n--
		} else if f.exprs[last].pending {
			return false
		}
	}
	f.pending.impure = rest
	return true
}

// take returns the expression of an operand, which is then no longer pending.
func (f *function) take(v ir.Value) expr {
	if f.isPlace(v) {
		var operands []expr
		for _, arg := range f.Args(v) {
			operands = append(operands, f.take(arg))
		}
		return f.expression(v, operands)
	}
	e := &f.exprs[v]
	if e.pending && e.effect == pinned {
		f.pending.pinned--
	}
	e.pending = false
	return *e
}
