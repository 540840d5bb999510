// Package check applies WGSL's type rules and static rules, other than
// uniformity, to a parsed module whose names are bound.
//
// One pass over the declarations in dependency order gives each expression a
// type, a stage and, if it is constant, a value. The result is an Info: tables
// indexed by the ids of the tree, and an ir.Module that lacks only its
// instructions and uses. Whatever fails to check has a nil type, which silences
// the errors that would follow from it.
//
// A title in quotes, such as "Switch Statement", is that of the section of the
// WGSL specification whose rules the code applies.
package check

import (
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// Info is what the checker has learnt. It is complete only if there was no
// error, and all of it but Module is overwritten by the next Check.
type Info struct {
	// Module has everything but Init, Counts, and the bodies, uses and samples of
	// declarations. Every ir.Value in it is ir.NoValue.
	Module *ir.Module

	Exprs     []Expr     // by syntax.ExprID; blank for those that name types and functions
	Decls     []Decl     // by syntax.DeclID
	Behaviors []Behavior // by syntax.StmtID; that of an if statement includes its else

	// Named has, by syntax.ExprID, the type that an expression names. It is empty
	// unless the checker is Thorough.
	Named []*ir.Type

	Counts  []syntax.ExprID // the expressions that Module.Counts is to hold
	Entries []Entry         // parallel to Module.EntryPoints

	// BodyConsts counts the constants in functions' bodies, without those that have been
	// folded into others.
	BodyConsts int
	// HasUnevaluated reports that the left operand of some && or || is a constant that
	// decides it. Only then can a Const expression have an operand that is not.
	HasUnevaluated bool

	consts []ir.Const
}

// A Stage says when an expression is evaluated.
type Stage uint8

// The stages, earliest first.
const (
	Const Stage = iota
	Override
	Runtime
)

// An Expr describes an expression.
//
// A Const expression has its Value, converted to the type that its context
// needs. Its operands keep their entries, but their values only if the checker is
// Thorough. As in browsers,
// false && e and true || e are Const whatever the stage of e. No expression of a
// later stage, nor any operand of one, is abstract.
type Expr struct {
	// Type is the type of a value or the store type of a reference. It is nil for
	// a call that returns nothing.
	Type *ir.Type
	// Aux is the index in the module's list for an OpGlobal, OpOverride or OpCall,
	// and is as in an ir.Inst for an OpMember, OpSwizzle, OpTileLoad or OpTileStore.
	Aux uint32
	// Op says what the expression does:
	//
	//	any constant  OpConst
	//	IdentExpr     OpGlobal, OpOverride, OpParam, OpLet or OpVar
	//	UnaryExpr     the operator; OpInvalid for & and *
	//	BinaryExpr    the operator
	//	IndexExpr     OpIndex
	//	MemberExpr    OpMember or OpSwizzle
	//	CallExpr      OpCall, a builtin, an operation on tiles, OpSplat, OpConvert or OpConstruct
	//
	// An OpConvert may be to the type that it is from. The operands of a matrix's
	// OpConstruct are all columns or all scalars. The base of an OpIndex, OpMember
	// or OpSwizzle is a value, a reference or a pointer.
	Op    ir.Op
	Stage Stage
	// Space and Access are set for a reference, and only then. The load rule applies
	// wherever its context needs a value. Textures, samplers and OpSwizzle are
	// always values.
	Space  ir.Space
	Access ir.Access
}

// IsRef reports whether e is a reference.
func (e *Expr) IsRef() bool { return e.Space != 0 }

// set describes an expression that is no reference. It goes field by field: while the
// collector is marking, the assignment of a whole Expr costs a search of it for pointers.
func (e *Expr) set(t *ir.Type, op ir.Op, aux uint32, stage Stage) {
	e.Type = t
	e.Aux = aux
	e.Op = op
	e.Stage = stage
	e.Space, e.Access = 0, 0
}

// Value returns the value of a Const expression.
func (in *Info) Value(e *Expr) ir.Const { return in.consts[e.Aux] }

// A Decl describes a declaration.
type Decl struct {
	// Type is the store type of a variable, the type of a value, the type that an
	// alias or structure declares, or the result of a function.
	Type *ir.Type
	// Index is the place in the module's list of a module-scope variable, override,
	// function or alias, and that of a constant's value in the checker's own.
	Index uint32
	// Root is the variable or parameter that a let of pointer type points into.
	Root   syntax.DeclID
	Space  ir.Space // of a variable
	Access ir.Access

	callable   bool          // of a function: it has been checked, and its signature is valid
	accessed   ir.Access     // how the function being checked uses the memory under this root
	views      viewNeed      // of a buffer variable, or a parameter that points to one
	bypassedBy syntax.StmtID // of a local, in a continuing block: a continue that skips it
}

// An Entry holds the attributes of an entry point that may depend on overrides.
// Each is an i32 or u32 expression, or 0 if the source gives none.
type Entry struct {
	Workgroup    [3]syntax.ExprID
	SubgroupSize syntax.ExprID
}

// A Behavior is the set of ways in which a statement can end.
type Behavior uint8

// The elements of a Behavior.
const (
	Next Behavior = 1 << iota
	Return
	Break
	Continue
)

// A SwizzleTarget is the left side of an assignment that is not a reference:
// components of a vector in memory, as in v.zyx.xy or v.xy[i].
type SwizzleTarget struct {
	Vector syntax.ExprID // a reference or a pointer
	Lanes  []uint32      // the components of Vector that are selected, in order
	Index  syntax.ExprID // if not 0, it picks the one of Lanes that is assigned to
}

// SwizzleTarget resolves the left side of an assignment that is not a reference.
func (in *Info) SwizzleTarget(tree *syntax.Tree, id syntax.ExprID) SwizzleTarget {
	e, node := &in.Exprs[id], &tree.Exprs[id]
	if e.IsRef() || e.Type.Kind == ir.KindPointer {
		return SwizzleTarget{Vector: id, Lanes: []uint32{0, 1, 2, 3}}
	}
	target := in.SwizzleTarget(tree, node.X)
	if e.Op == ir.OpIndex {
		target.Index = node.Y
		return target
	}
	lanes := make([]uint32, e.Type.Count)
	for i := range lanes {
		lanes[i] = target.Lanes[e.Aux>>(2*i)&3]
	}
	target.Lanes = lanes
	return target
}

// BinaryOp returns the operation of a binary operator.
func BinaryOp(t syntax.Token) ir.Op { return binaryOps[t] }

var binaryOps = [syntax.OrOr + 1]ir.Op{
	syntax.Plus: ir.OpAdd, syntax.Minus: ir.OpSub, syntax.Star: ir.OpMul, syntax.Slash: ir.OpDiv,
	syntax.Percent: ir.OpMod, syntax.And: ir.OpAnd, syntax.Or: ir.OpOr, syntax.Xor: ir.OpXor,
	syntax.Shl: ir.OpShl, syntax.Shr: ir.OpShr, syntax.Less: ir.OpLt, syntax.Greater: ir.OpGt,
	syntax.LessEq: ir.OpLe, syntax.GreaterEq: ir.OpGe, syntax.Equal: ir.OpEq, syntax.NotEqual: ir.OpNe,
	syntax.AndAnd: ir.OpLogicalAnd, syntax.OrOr: ir.OpLogicalOr,
}
