package uniformity

import (
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// A subgroup holds one subgroup matrix between its invocations. So they must all be
// there to make or use one, and must agree on every argument.

// tileCall evaluates a call that makes or takes a subgroup matrix.
func (a *Analyzer) tileCall(id syntax.ExprID, args []syntax.ExprID) operand {
	need := a.tileDemand(id)
	a.require(need, uniformCall, id, a.flow)
	result := uniform
	for _, arg := range args {
		value := a.value(arg)
		// The other members of a structure that holds a matrix are free to differ.
		if a.info.Exprs[id].Op != ir.OpConstruct {
			a.require(need, uniformArgument, arg, a.both(a.flow, value))
		}
		result = a.both(result, value)
	}
	return operand{node: result}
}

func (a *Analyzer) isTileCall(id syntax.ExprID) bool {
	e := &a.info.Exprs[id]
	return e.Op.IsTile() || e.Op == ir.OpConstruct && e.Type.Is(ir.HasTile)
}

// tileVariable looks at a variable that has no initializer, and so makes the zero
// value of its type. The type stands for the call in messages.
func (a *Analyzer) tileVariable(id syntax.DeclID) {
	if a.info.Decls[id].Type.Is(ir.HasTile) {
		typ := a.tree.Decls[id].Type
		a.require(a.tileDemand(typ), uniformCall, typ, a.flow)
	}
}

func (a *Analyzer) tileDemand(id syntax.ExprID) demand {
	return demand{a.filters.severityAt(a.tree.Exprs[id].Span.Start), id, uniform}
}
