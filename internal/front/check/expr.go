package check

import (
	"slices"

	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/ir/eval"
)

// expr checks an expression, which may be a reference, and returns its entry.
func (c *Checker) expr(id syntax.ExprID) *Expr {
	e := &c.Exprs[id]
	if c.errs.Full() { // some errors are costly to explain
		return e
	}
	switch node := &c.tree.Exprs[id]; node.Kind {
	case syntax.IdentExpr:
		c.ident(id, node)
	case syntax.LiteralExpr:
		t := literalTypes[node.Op]
		if extension := t.Scalar.Extension(); extension != 0 {
			c.need(extension, node.Span, c.tree.Source.Slice(node.Span))
		}
		c.setConst(id, len(c.consts), ir.Const{Type: t, Bits: node.Bits()})
	case syntax.CallExpr:
		if c.call(id, node) {
			c.errorf(id, "'%s' returns no value", c.tree.CalleeName(id))
		}
	case syntax.UnaryExpr:
		c.unary(id, node)
	case syntax.BinaryExpr:
		c.binaryChain(id)
	case syntax.IndexExpr:
		c.index(id, node)
	case syntax.MemberExpr:
		c.member(id, node)
	}
	return e
}

// value checks an expression and applies the load rule. The entry still tells
// whether it was a reference.
func (c *Checker) value(id syntax.ExprID) *Expr {
	e := c.expr(id)
	if e.IsRef() {
		c.load(id, e)
	}
	return e
}

// load applies the load rule of "Reference and Pointer Types": a reference stands
// for the value in its memory, if its store type is constructible.
func (c *Checker) load(id syntax.ExprID, e *Expr) {
	switch t := e.Type; {
	case t.Is(ir.Constructible):
		c.recordAccess(id, e.Space, e.Access, ir.Read)
	case t.Kind == ir.KindAtomic:
		c.errorf(id, "an '%s' cannot be used as a value", t).
			Helpf("pass its address to an atomic function, as in atomicLoad(&%s)", c.quote(id))
	default:
		c.errorf(id, "'%s' cannot be used as a value, because %s", t, whyNotConstructible(t)).
			Helpf("use a part of it, or take its address with &%s", c.quote(id))
	}
}

func whyNotConstructible(t *ir.Type) string {
	switch {
	case t.Kind == ir.KindPointer:
		return "it is a pointer"
	case t.IsHandle():
		return "it is a texture or sampler"
	case t.Kind == ir.KindBuffer:
		return "it is a buffer"
	case t.Is(ir.RuntimeSized):
		return "it has no fixed size"
	case t.Is(ir.OverrideSized):
		return "its size depends on an override"
	default:
		return "it holds an atomic"
	}
}

var literalTypes = [...]*ir.Type{
	syntax.AbstractInt: ir.AbstractInt, syntax.Int32: ir.I32, syntax.Uint32: ir.U32,
	syntax.AbstractFloat: ir.AbstractFloat, syntax.Float32: ir.F32, syntax.Float16: ir.F16,
	syntax.Int64: ir.I64, syntax.Uint64: ir.U64, syntax.Float64: ir.F64,
	syntax.True: ir.Bool, syntax.False: ir.Bool,
}

// ident checks an identifier that must name a value. The name of a variable is a
// reference to its memory, but that of a texture or sampler is a value.
func (c *Checker) ident(id syntax.ExprID, node *syntax.Expr) {
	decl := node.Decl()
	d := &c.Decls[decl]
	syn := &c.tree.Decls[decl]
	var op ir.Op
	stage := Runtime
	switch syn.Kind {
	case syntax.LetDecl:
		op = ir.OpLet
	case syntax.ParamDecl:
		op = ir.OpParam
	case syntax.ConstDecl:
		op = ir.OpConst
	case syntax.OverrideDecl:
		op = ir.OpOverride
		stage = Override
	case syntax.VarDecl:
		op = ir.OpGlobal
		if syn.Local {
			op = ir.OpVar
		}
	default:
		c.misused(id, aValue)
		return
	}
	switch {
	case d.Type == nil || node.Args() != 0 && !c.untemplated(id):
		// The declaration or this use has had an error.
	case d.bypassedBy != 0:
		c.reportBypass(id, decl)
	case op == ir.OpConst:
		c.setConst(id, len(c.consts), c.consts[d.Index])
	case op == ir.OpGlobal && c.fn == nil:
		c.noteDecl(c.errorf(id, "variable '%s' cannot be used outside a function's body", c.declName(decl)), decl)
	default:
		e := &c.Exprs[id]
		e.set(d.Type, op, d.Index, stage)
		if d.Space != ir.SpaceHandle { // only a variable has a space
			e.Space, e.Access = d.Space, d.Access
		}
	}
}

// setConst makes an expression a constant. The values of its operands, which
// begin at mark in c.consts, are dropped.
func (c *Checker) setConst(id syntax.ExprID, mark int, value ir.Const) {
	if c.Thorough {
		mark = len(c.consts)
	}
	if mark == cap(c.consts) {
		c.consts = slices.Grow(c.consts, 1)
	}
	c.consts = c.consts[:mark+1]
	slot := &c.consts[mark] // filled field by field, for the reason given at Expr.set
	slot.Type, slot.Bits, slot.Elems = value.Type, value.Bits, value.Elems
	c.Exprs[id].set(value.Type, ir.OpConst, uint32(mark), Const)
}

// setResult is setConst for the outcome of an evaluation.
func (c *Checker) setResult(id syntax.ExprID, mark int, value ir.Const, err error) {
	if err != nil {
		c.errorf(id, "%v", err)
		return
	}
	c.setConst(id, mark, value)
}

// operation completes an operator or a call of a builtin, whose operands have
// the types that it takes: it is evaluated if all are constants, and checked if
// some are.
func (c *Checker) operation(id syntax.ExprID, mark int, op ir.Op, result *ir.Type, stage Stage, args ...syntax.ExprID) {
	switch {
	case stage != Const:
		if !eval.Checked(op) || c.checkOperands(op, result, args) {
			c.Exprs[id].set(result, op, 0, stage)
		}
	case c.unevaluated:
		c.setConst(id, mark, ir.Const{Type: result})
	default:
		value, err := eval.Apply(op, result, c.valuesOf(args)...)
		c.setResult(id, mark, value, err)
	}
}

// checkOperands reports whether those operands that are constants are valid
// whatever the others may be, as the divisor is not in x / 0.
func (c *Checker) checkOperands(op ir.Op, result *ir.Type, args []syntax.ExprID) bool {
	if c.unevaluated {
		return true
	}
	operands := c.operands[:len(args)]
	for i, arg := range args {
		e := &c.Exprs[arg]
		operands[i] = eval.Operand{Type: e.Type}
		if e.Stage == Const {
			operands[i].Value = c.Value(e)
		}
	}
	guilty, err := eval.Check(op, result, operands)
	if err != nil {
		c.errorf(args[guilty], "%v", err)
	}
	return err == nil
}

// valuesOf returns the values of a call's or an operator's constant operands. The
// result is valid until the next constant is made.
func (c *Checker) valuesOf(args []syntax.ExprID) []ir.Const {
	// They were checked in order, so unless other constants are kept between them,
	// their values lie side by side already.
	first, last := c.Exprs[args[0]].Aux, c.Exprs[args[len(args)-1]].Aux
	if int(last-first) == len(args)-1 {
		return c.consts[first : last+1]
	}
	c.values = c.values[:0]
	for _, arg := range args {
		c.values = append(c.values, c.Value(&c.Exprs[arg]))
	}
	return c.values
}

// requireStage reports whether a valid expression is evaluated no later than a
// stage. If it is not, the error is at the operand that makes it late.
func (c *Checker) requireStage(id syntax.ExprID, latest Stage, what string) bool {
	stage := c.Exprs[id].Stage
	if stage <= latest {
		return true
	}
	want := "a const-expression"
	if latest == Override {
		want = "a const-expression or an override-expression"
	}
	guilty := id
	for next := id; next != 0; next = c.operandAt(guilty, stage) {
		guilty = next
	}
	c.Exprs[id] = Expr{}
	node := &c.tree.Exprs[guilty]
	if node.Kind == syntax.CallExpr {
		c.errorf(guilty, "%s must be %s, but '%s' is only called at run time", what, want, c.tree.CalleeName(guilty))
		return false
	}
	decl := node.Decl()
	d := c.errorf(guilty, "%s must be %s, but '%s' is %s", what, want, c.declName(decl), declKinds[c.tree.Decls[decl].Kind])
	if init := c.tree.Decls[decl].Init; c.tree.Decls[decl].Kind == syntax.LetDecl && c.Exprs[init].Stage == Const {
		d.Helpf("declare '%s' with 'const'", c.declName(decl))
	}
	c.noteDecl(d, decl)
	return false
}

// operandAt returns the first operand of an expression that has the given
// stage, or 0.
func (c *Checker) operandAt(id syntax.ExprID, stage Stage) syntax.ExprID {
	var operands []syntax.ExprID
	switch node := &c.tree.Exprs[id]; node.Kind {
	case syntax.UnaryExpr, syntax.MemberExpr:
		return node.X
	case syntax.BinaryExpr, syntax.IndexExpr:
		operands = []syntax.ExprID{node.X, node.Y}
	case syntax.CallExpr:
		operands = c.tree.List(node.Args())
	}
	for _, operand := range operands {
		if c.Exprs[operand].Stage == stage {
			return operand
		}
	}
	return 0
}

// integer checks an expression that must be an i32 or a u32, no later than a stage.
func (c *Checker) integer(id syntax.ExprID, latest Stage, what string) *Expr {
	e := c.value(id)
	if c.requireInteger(id, what) && c.requireStage(id, latest, what) {
		c.concretize(id)
	}
	return e
}

// requireInteger reports whether a checked expression is an integer scalar, and not one of 64 bits.
func (c *Checker) requireInteger(id syntax.ExprID, what string) bool {
	t := c.Exprs[id].Type
	if t != nil && (t.Kind != ir.KindScalar || !t.Scalar.IsInteger() || t.Scalar.IsWide()) {
		c.helpConvert(c.errorf(id, "%s must be 'i32' or 'u32', not '%s'", what, t), id, t, ir.U32)
		return false
	}
	return t != nil
}

// positive makes an integer invalid if it is a constant below 1.
func (c *Checker) positive(id syntax.ExprID, what string) {
	if e := &c.Exprs[id]; e.Type != nil && e.Stage == Const && c.Value(e).Int() < 1 {
		c.errorf(id, "%s must be greater than 0, not %d", what, c.Value(e).Int())
	}
}

// condition checks an expression that must be a bool.
func (c *Checker) condition(id syntax.ExprID, what string) *Expr {
	e := c.value(id)
	if t := e.Type; t != nil && t != ir.Bool {
		d := c.errorf(id, "%s must be 'bool', not '%s'", what, t)
		switch {
		case t.Kind == ir.KindScalar:
			d.Helpf("compare it, as in %s != 0", c.quote(id))
		case t.Scalar == ir.ScalarBool:
			d.Helpf("reduce it with all(%s) or any(%[1]s)", c.quote(id))
		}
	}
	return e
}
