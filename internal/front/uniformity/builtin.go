package uniformity

import (
	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// requiredScope returns the scope at which a call of op must be in uniform
// control flow, or 0.
func requiredScope(op ir.Op) scope {
	switch {
	case op.IsBarrier() || op.TakesDerivatives():
		return wholeGroup
	case op.IsSubgroup():
		return subgroup
	}
	return 0
}

// scopeBySymbol is requiredScope by the function's name.
var scopeBySymbol = func() (table [syntax.NumFixed]scope) {
	for _, op := range ir.BuiltinFuncs {
		table[syntax.Fixed(op.String())] = requiredScope(op)
	}
	return table
}()

// sameAcrossSubgroup has the functions that give each invocation of a subgroup
// the same result.
var sameAcrossSubgroup = ir.Ops(
	ir.OpSubgroupAdd, ir.OpSubgroupAll, ir.OpSubgroupAnd, ir.OpSubgroupAny, ir.OpSubgroupBallot,
	ir.OpSubgroupBroadcast, ir.OpSubgroupBroadcastFirst, ir.OpSubgroupMax, ir.OpSubgroupMin,
	ir.OpSubgroupMul, ir.OpSubgroupOr, ir.OpSubgroupXor,
)

// builtinCall evaluates a call of a built-in function or a value constructor.
func (a *Analyzer) builtinCall(id syntax.ExprID, args []syntax.ExprID) operand {
	if a.scope == tiles && a.isTileCall(id) {
		return a.tileCall(id, args)
	}
	op := a.info.Exprs[id].Op
	severity := diag.Off
	if requiredScope(op) == a.scope {
		severity = diag.Error // no filter can excuse a barrier
		if !op.IsBarrier() {
			severity = a.filters.severityAt(a.tree.Exprs[id].Span.Start)
		}
	}
	a.require(demand{severity, id, uniform}, uniformCall, id, a.flow)

	result := uniform
	for i, arg := range args {
		value := a.value(arg)
		if i == uniformParameter(op) {
			a.require(demand{severity, id, uniform}, uniformArgument, arg, a.both(a.flow, value))
		}
		result = a.both(result, value)
	}
	if a.varies(op, args) {
		result = a.add(nodeData{kind: builtinValue, expr: id}, uniform)
	}
	return operand{node: result}
}

// uniformParameter returns the index of the parameter of op that must be given a
// uniform value, or -1.
func uniformParameter(op ir.Op) int {
	switch op {
	case ir.OpWorkgroupUniformLoad:
		return 0
	case ir.OpSubgroupShuffleUp, ir.OpSubgroupShuffleDown, ir.OpSubgroupShuffleXor:
		return 1
	}
	return -1
}

// varies reports whether op may give different results for uniform arguments.
func (a *Analyzer) varies(op ir.Op, args []syntax.ExprID) bool {
	switch {
	case op == ir.OpTextureLoad:
		return a.info.Exprs[args[0]].Type.Texture.Access == ir.ReadWrite
	case op.IsSubgroup():
		return a.scope == wholeGroup || !sameAcrossSubgroup.Has(op)
	}
	return op.IsAtomic() || op.TakesDerivatives()
}

// uniformInput reports whether an input of an entry point is uniform.
func (a *Analyzer) uniformInput(io ir.IO, compute bool) bool {
	switch io.Builtin {
	case ir.BuiltinWorkgroupID, ir.BuiltinNumWorkgroups, ir.BuiltinNumSubgroups:
		return true
	case ir.BuiltinSubgroupSize:
		return compute
	case ir.BuiltinSubgroupID:
		return a.scope != wholeGroup
	}
	return false
}
