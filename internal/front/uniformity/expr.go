package uniformity

import (
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// An operand is an evaluated expression, before the load rule.
//
// The specification makes every value depend on the current control flow. Here
// that is added only where a value is stored, returned or required, so that most
// expressions need no node.
type operand struct {
	node    node          // its value; of a reference or a pointer, the address
	root    syntax.DeclID // the function-scope variable or parameter that it points into, if any
	partial bool          // it points to only a part of root
}

// value evaluates an expression, and applies the load rule.
func (a *Analyzer) value(id syntax.ExprID) node {
	x := &a.info.Exprs[id]
	if x.Op == ir.OpConst && !a.info.HasUnevaluated {
		return uniform // it is made of constants alone, so no call in it has a requirement
	}
	o := a.operand(id)
	if x.IsRef() {
		return a.load(o, id)
	}
	return o.node
}

// load reads through o, which is the reference or pointer id.
func (a *Analyzer) load(o operand, id syntax.ExprID) node {
	x := &a.info.Exprs[id]
	access := x.Access
	if !x.IsRef() {
		access = x.Type.Access
	}
	switch {
	case o.root != 0: // a variable of this function holds what was last stored
		return a.both(o.node, a.decls[o.root].contents)
	case access&ir.Write != 0: // other memory that can be written may hold anything
		return a.add(nodeData{kind: memory, expr: id}, uniform)
	}
	return o.node
}

func (a *Analyzer) isPointer(id syntax.ExprID) bool {
	t := a.info.Exprs[id].Type
	return t != nil && t.Kind == ir.KindPointer
}

// operand evaluates an expression. It looks into constant ones too, for the
// calls in the likes of false && f() have their requirements all the same.
func (a *Analyzer) operand(id syntax.ExprID) operand {
	switch e := &a.tree.Exprs[id]; e.Kind {
	case syntax.IdentExpr:
		return a.decls[e.Decl()].operand
	case syntax.CallExpr:
		return a.call(id)
	case syntax.BinaryExpr:
		return operand{node: a.chain(id)}
	case syntax.UnaryExpr:
		if e.Op == syntax.And || e.Op == syntax.Star {
			return a.operand(e.X)
		}
		return operand{node: a.value(e.X)}
	case syntax.IndexExpr:
		o := a.operand(e.X)
		return operand{a.both(o.node, a.value(e.Y)), o.root, true}
	case syntax.MemberExpr:
		o := a.operand(e.X)
		if !a.info.Exprs[id].IsRef() && (a.info.Exprs[e.X].IsRef() || a.isPointer(e.X)) {
			return operand{node: a.load(o, e.X)}
		}
		return operand{o.node, o.root, true}
	}
	return operand{}
}

// chain evaluates the chain of binary operators that ends with last.
func (a *Analyzer) chain(last syntax.ExprID) node {
	flow := a.flow
	first := a.tree.ChainStart(last)
	x := a.value(a.tree.Exprs[first].X)
	for id := first; id <= last; id++ {
		e := &a.tree.Exprs[id]
		if e.Op == syntax.AndAnd || e.Op == syntax.OrOr {
			a.dependOn(e.X, x) // the right operand runs only for some values of the left
		}
		x = a.both(x, a.value(e.Y))
		a.flow = flow
	}
	return x
}
