package wgsl

import "github.com/glint/glint/internal/ir"

// A precedence ranks operators by how tightly they bind.
type precedence uint8

const (
	// WGSL gives the bitwise, shift and short-circuit operators no rank among
	// themselves: mixing them takes parentheses.
	unranked precedence = iota
	relational
	additive
	multiplicative
	unaryOrPrimary
)

func precedenceOf(op ir.Op) precedence {
	switch {
	case op == ir.OpInvalid || op == ir.OpNeg:
		return unaryOrPrimary
	case op == ir.OpAdd || op == ir.OpSub:
		return additive
	case op.IsArithmetic():
		return multiplicative
	case op.IsComparison():
		return relational
	default:
		return unranked
	}
}

// binary spells a op b, with the parentheses that WGSL's grammar asks for.
func binary(op ir.Op, a, b expr) expr {
	// An operand needs none if it binds more tightly than floor.
	floor := precedenceOf(op)
	if floor == unranked && !op.IsShortCircuit() {
		floor = multiplicative // Bitwise operators and shifts take unary expressions.
	}
	left := a.wrap(precedenceOf(a.op) <= floor && !associates(a.op, op))
	right := b.wrap(precedenceOf(b.op) <= floor)
	return expr{text: left + " " + op.String() + " " + right, op: op, left: len(left), right: b.text}
}

// associates reports whether x first y second z is valid, and means (x first y) second z.
func associates(first, second ir.Op) bool {
	switch {
	case second.IsArithmetic():
		return precedenceOf(first) == precedenceOf(second)
	case second.IsComparison() || second == ir.OpShl || second == ir.OpShr:
		return false
	default:
		return first == second
	}
}

// hasCompoundAssignment reports whether WGSL has op=.
func hasCompoundAssignment(op ir.Op) bool {
	return op.IsBinary() && !op.IsComparison() && !op.IsShortCircuit()
}

// operator prefers && and || where nobody can tell them from & and |.
func operator(in *ir.Inst, right expr) ir.Op {
	switch {
	case in.Type != ir.Bool || right.effect == pinned:
		return in.Op
	case in.Op == ir.OpAnd:
		return ir.OpLogicalAnd
	case in.Op == ir.OpOr:
		return ir.OpLogicalOr
	default:
		return in.Op
	}
}
