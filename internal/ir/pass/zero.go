package pass

import "github.com/glint/glint/internal/ir"

// The SPIR-V writer sets each variable to its initializer, or else to zero. But a
// driver unrolls a large zero as it does a copy. So this pass zeroes a large
// variable by loops, and the writer leaves it alone: see StartsUnset.
var zeroPass = pass{
	name:     "zero",
	ops:      []ir.Op{ir.OpVar},
	rule:     zeroVariable,
	prepare:  func(r *rewriter) bool { return r.stage.Types.Largest() > maxUnrolled },
	prologue: zeroPrivate,
}

// StartsUnset reports whether, after ForSPIRV, a function or private variable of
// type t that would start as zero is written before it is read.
func StartsUnset(t *ir.Type) bool { return isBulky(t) }

func zeroVariable(r *rewriter, in inst) ir.Value {
	variable := r.keep(in)
	if len(in.args) == 0 && StartsUnset(in.typ.Elem) {
		r.zeroParts(variable)
	}
	return variable
}

func zeroPrivate(r *rewriter) {
	for _, index := range r.stage.Reach.Globals {
		if g := &r.stage.Globals[index]; g.Space == ir.SpacePrivate && StartsUnset(g.Type) && r.stage.Initializer(g).IsZero() {
			r.zeroParts(r.global(index))
		}
	}
}
