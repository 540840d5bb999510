package pass

import "github.com/glint/glint/internal/ir"

// A driver unrolls the copy of a value into a load and a store for each scalar,
// and can take minutes to optimize some thousands of those. So a large value that
// goes straight from one variable to another is copied by loops, as is a large zero.
var copiesPass = pass{
	name:    "copies",
	ops:     []ir.Op{ir.OpLoad, ir.OpStore, ir.OpVar},
	rule:    copyByLoops,
	prepare: copiesLargeValue,
	walk:    (*rewriter).walk,
}

// maxUnrolled is the size, in bytes, of the largest value that a driver is left to copy or zero.
const maxUnrolled = 1024

func isBulky(t *ir.Type) bool { return t.Is(ir.HasArray) && t.Size > maxUnrolled }

// stored returns the value that a Store or a Var writes, or NoValue.
func stored(f *ir.Function, v ir.Value) ir.Value {
	op, args := f.Insts[v].Op, f.Args(v)
	if op == ir.OpStore || op == ir.OpVar && len(args) > 0 {
		return args[len(args)-1]
	}
	return ir.NoValue
}

func copiesLargeValue(r *rewriter) bool {
	r.uses.f = nil // That function's memory may since have been reused.
	storesOne := func(f *ir.Function, v ir.Value) bool {
		value := stored(f, v)
		return value != ir.NoValue && isBulky(f.Type(value))
	}
	return r.stage.Types.Largest() > maxUnrolled && (r.anyInst(ir.OpStore, storesOne) || r.anyInst(ir.OpVar, storesOne))
}

// useCounts holds how often each value of a function is an operand.
type useCounts struct {
	f      *ir.Function
	counts []int32
}

func (u *useCounts) of(f *ir.Function, v ir.Value) int32 {
	if u.f != f {
		u.f = f
		u.counts = resize(u.counts, len(f.Insts))
		clear(u.counts)
		for _, arg := range f.Operands {
			u.counts[arg]++
		}
	}
	return u.counts[v]
}

// isCopied reports whether v loads a large value only for the next instruction to store it.
func (r *rewriter) isCopied(v ir.Value) bool {
	f := r.src
	return f.Insts[v].Op == ir.OpLoad && isBulky(f.Type(v)) && stored(f, v+1) == v && r.uses.of(f, v) == 1
}

func copyByLoops(r *rewriter, in inst) ir.Value {
	if in.op == ir.OpLoad {
		if r.isCopied(r.at) {
			return in.args[0] // The store takes the pointer in place of the value.
		}
		return r.keep(in)
	}
	v := stored(r.src, r.at)
	if v == ir.NoValue || !isBulky(r.src.Type(v)) {
		return r.keep(in)
	}
	from := r.values[v]
	c := r.constOf(from)
	isZero := c.Valid() && c.IsZero()
	if !isZero && !r.isCopied(v) {
		return r.keep(in)
	}
	if in.op == ir.OpVar {
		variable := r.emit(in.op, in.typ, in.aux)
		if !isZero {
			r.copyParts(variable, from)
		}
		return variable
	}
	if isZero {
		r.zeroParts(in.args[0])
	} else {
		r.copyParts(in.args[0], from)
	}
	return ir.NoValue
}

// copyParts copies between two pointers to one type, which cannot partly overlap.
func (r *rewriter) copyParts(to, from ir.Value) {
	if t := r.typeOf(to).Elem; isLarge(t) {
		r.eachPart(t, func(p part) { r.copyParts(r.access(to, p), r.access(from, p)) })
	} else {
		r.store(to, r.load(from))
	}
}

// zeroParts zeroes what a pointer points to.
func (r *rewriter) zeroParts(to ir.Value) {
	if t := r.typeOf(to).Elem; isLarge(t) {
		r.eachPart(t, func(p part) { r.zeroParts(r.access(to, p)) })
	} else {
		r.store(to, r.constant(ir.Const{Type: t}))
	}
}
