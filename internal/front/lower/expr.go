package lower

import (
	"github.com/glint/glint/internal/front/check"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// value lowers an expression and applies the load rule.
func (l *Lowerer) value(id syntax.ExprID) ir.Value {
	v := l.expr(id)
	if e := &l.info.Exprs[id]; e.IsRef() {
		return l.b.Emit(ir.OpLoad, e.Type, 0, l.tree.Exprs[id].Span, v)
	}
	return v
}

// expr lowers an expression. A reference gives a pointer.
func (l *Lowerer) expr(id syntax.ExprID) ir.Value {
	e, node := &l.info.Exprs[id], &l.tree.Exprs[id]
	if e.Stage != check.Runtime {
		if e.Stage == check.Const {
			return l.b.EmitConst(l.info.Value(e), node.Span)
		}
		if l.b == &l.body {
			return l.hoist(id)
		}
	}
	switch node.Kind {
	case syntax.IdentExpr:
		if e.Op == ir.OpGlobal || e.Op == ir.OpOverride {
			return l.b.Emit(e.Op, l.typeOf(e), e.Aux, node.Span)
		}
		return l.locals[node.Decl()]
	case syntax.UnaryExpr:
		if e.Op == ir.OpInvalid { // & and * turn references and pointers into each other
			return l.expr(node.X)
		}
		return l.b.Emit(e.Op, e.Type, 0, node.Span, l.value(node.X))
	case syntax.BinaryExpr:
		return l.chain(id)
	case syntax.IndexExpr:
		return l.index(e, node)
	case syntax.MemberExpr:
		base := l.expr(node.X)
		if t := l.b.Type(base); e.Op == ir.OpSwizzle && t.Kind == ir.KindPointer {
			base = l.b.Emit(ir.OpLoad, t.Elem, 0, node.Span, base)
		}
		return l.b.Emit(e.Op, l.typeOf(e), e.Aux, node.Span, base)
	default:
		return l.call(e, node)
	}
}

func (l *Lowerer) typeOf(e *check.Expr) *ir.Type {
	if e.IsRef() {
		return l.module.Types.Pointer(e.Space, e.Type, e.Access)
	}
	return e.Type
}

// hoist moves an override-expression out of the function, to be evaluated at
// pipeline creation.
func (l *Lowerer) hoist(id syntax.ExprID) ir.Value {
	l.b = &l.module.Init
	v := l.expr(id)
	l.b = &l.body
	return l.b.Emit(ir.OpOverride, l.info.Exprs[id].Type, uint32(v), l.tree.Exprs[id].Span)
}

func (l *Lowerer) index(e *check.Expr, node *syntax.Expr) ir.Value {
	base := l.expr(node.X)
	if i := &l.info.Exprs[node.Y]; i.Stage == check.Const && l.info.Exprs[node.X].Type.Kind == ir.KindVector {
		return l.b.Emit(ir.OpMember, l.typeOf(e), uint32(l.info.Value(i).Int()), node.Span, base)
	}
	return l.b.Emit(ir.OpIndex, l.typeOf(e), 0, node.Span, base, l.value(node.Y))
}

// chain lowers the operator chain that ends with last, in a loop because it has
// no limit on its length.
func (l *Lowerer) chain(last syntax.ExprID) ir.Value {
	// Links of an earlier stage are one operand to those after them.
	exprs := l.tree.Exprs
	stage := l.info.Exprs[last].Stage
	first := last
	for exprs[first].X == first-1 && exprs[first-1].Kind == syntax.BinaryExpr && l.info.Exprs[first-1].Stage == stage {
		first--
	}
	x := l.value(exprs[first].X)
	for id := first; id <= last; id++ {
		e, node := &l.info.Exprs[id], &exprs[id]
		if e.Op.IsShortCircuit() && l.b == &l.body {
			x = l.shortCircuit(e.Op, x, node)
		} else {
			x = l.b.Emit(e.Op, e.Type, 0, node.Span, x, l.value(node.Y))
		}
	}
	return x
}

// shortCircuit lowers x && y or x || y, whose right operand is evaluated only if the
// left does not decide.
func (l *Lowerer) shortCircuit(op ir.Op, x ir.Value, node *syntax.Expr) ir.Value {
	b := l.b
	span := node.Span
	budget := eagerBudget
	if l.harmless(node.Y, &budget) {
		eager := ir.OpAnd
		if op == ir.OpLogicalOr {
			eager = ir.OpOr
		}
		return b.Emit(eager, ir.Bool, 0, span, x, l.value(node.Y))
	}
	result := l.temporary(x, span)
	if op == ir.OpLogicalOr {
		x = b.Emit(ir.OpNot, ir.Bool, 0, span, x)
	}
	b.Emit(ir.OpIf, nil, 0, span, x)
	b.Emit(ir.OpStore, nil, 0, span, result, l.value(node.Y))
	b.Emit(ir.OpEnd, nil, 0, span)
	return b.Emit(ir.OpLoad, ir.Bool, 0, span, result)
}

func (l *Lowerer) temporary(initial ir.Value, span ir.Span) ir.Value {
	t := l.module.Types.Pointer(ir.SpaceFunction, l.b.Type(initial), ir.ReadWrite)
	return l.b.Emit(ir.OpVar, t, l.b.AddName(""), span, initial)
}

// eagerBudget is the size, in nodes, up to which evaluating the right operand of
// && or || costs less than a branch around it.
const eagerBudget = 12

// harmless reports whether nobody could tell that an expression was evaluated:
// it calls nothing, has no index that may be out of range, and reads no memory
// that another invocation may write.
func (l *Lowerer) harmless(id syntax.ExprID, budget *int) bool {
	e, node := &l.info.Exprs[id], &l.tree.Exprs[id]
	*budget--
	if *budget < 0 {
		return false
	}
	if e.Stage != check.Runtime {
		return true
	}
	if t := e.Type; shared(e.Space) || t.Kind == ir.KindPointer && shared(t.Space) {
		return false
	}
	switch node.Kind {
	case syntax.IdentExpr:
		return true
	case syntax.UnaryExpr, syntax.MemberExpr:
		return l.harmless(node.X, budget)
	case syntax.BinaryExpr:
		return l.harmless(node.X, budget) && l.harmless(node.Y, budget)
	case syntax.IndexExpr:
		return l.info.Exprs[node.Y].Stage == check.Const && l.harmless(node.X, budget)
	default:
		return false
	}
}

func shared(space ir.Space) bool { return space == ir.SpaceStorage || space == ir.SpaceWorkgroup }

func (l *Lowerer) call(e *check.Expr, node *syntax.Expr) ir.Value {
	mark := len(l.args)
	for _, arg := range l.tree.List(node.Args()) {
		v := l.value(arg)
		l.args = append(l.args, v)
	}
	args := l.args[mark:]
	l.args = l.args[:mark]

	var aux uint32
	switch {
	case e.Op == ir.OpCall:
		aux = e.Aux
	case e.Op == ir.OpPrint || e.Op == ir.OpAssert:
		aux = uint32(len(l.b.Names))
		for _, arg := range l.tree.List(node.Args()) {
			l.b.AddName(l.tree.Source.Slice(l.tree.Exprs[arg].Span))
		}
	case e.Op.IsTileAccess():
		aux = e.Aux
		if last := len(args) - 1; l.b.Type(args[last-1]) == ir.Bool { // the majorness of an older form
			args = append(args[:last-1], args[last])
		}
	case e.Op == ir.OpConstruct && len(args) == 0: // a zero that holds a subgroup matrix
		return l.b.EmitConst(ir.Const{Type: e.Type}, node.Span)
	case e.Op == ir.OpConvert && l.b.Type(args[0]) == e.Type:
		return args[0]
	case e.Op == ir.OpConstruct && e.Type.Kind == ir.KindMatrix && len(args) > int(e.Type.Count):
		args = l.columns(e.Type, args, node.Span)
	}
	v := l.b.Emit(e.Op, e.Type, aux, node.Span, args...)
	if e.Op == ir.OpCall {
		l.noteCall(v)
	} else if e.Op.IsSampling() {
		l.noteSampling(v)
	}
	return v
}

// columns gathers the scalars of a matrix into its columns, in place.
func (l *Lowerer) columns(matrix *ir.Type, scalars []ir.Value, span ir.Span) []ir.Value {
	rows := matrix.Rows()
	for c := range matrix.Count {
		scalars[c] = l.b.Emit(ir.OpConstruct, matrix.Elem, 0, span, scalars[c*rows:][:rows]...)
	}
	return scalars[:matrix.Count]
}
