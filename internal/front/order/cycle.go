package order

import (
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// maxCycleNotes bounds the links of a cycle that get a note.
const maxCycleNotes = 16

// reportCycle reports that each step of cycle names the next, and the last the
// first. Cycles that share an end with one already reported are left out.
func (o *Order) reportCycle(cycle []step) {
	if cycle[0].inCycle || cycle[len(cycle)-1].inCycle {
		return
	}
	first := &o.tree.Decls[cycle[0].decl]
	d := o.errs.Errorf(first.NameSpan, "'%s' depends on itself", o.tree.Name(first.Name))
	if first.Kind == syntax.FuncDecl {
		d.Helpf("WGSL does not allow recursion; use a loop, with an array as its stack if need be")
	}
	for i := range cycle {
		s := &cycle[i]
		s.inCycle = true
		if i < maxCycleNotes-1 || i == len(cycle)-1 {
			e := &o.tree.Exprs[o.uses[s.next-1].Expr]
			d.Notef(e.Span, "'%s' uses '%s' here", o.tree.Name(o.tree.Decls[s.decl].Name), o.tree.Name(e.Sym))
		} else if i == maxCycleNotes-1 {
			d.Notef(ir.Span{}, "the cycle goes on through %d more declarations", len(cycle)-maxCycleNotes)
		}
	}
}
