package check

import (
	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// operandScalars holds the scalars that each operator takes, alone or in vectors.
var operandScalars = [ir.NumOps]ir.ScalarSet{
	ir.OpNeg: ir.Numbers &^ ir.UnsignedIntegers, ir.OpNot: ir.Bools, ir.OpComplement: ir.Integers,
	ir.OpAdd: ir.Numbers, ir.OpSub: ir.Numbers, ir.OpMul: ir.Numbers, ir.OpDiv: ir.Numbers, ir.OpMod: ir.Numbers,
	ir.OpAnd: ir.Integers | ir.Bools, ir.OpOr: ir.Integers | ir.Bools, ir.OpXor: ir.Integers,
	ir.OpShl: ir.Integers, ir.OpShr: ir.Integers,
	ir.OpEq: ir.Numbers | ir.Bools, ir.OpNe: ir.Numbers | ir.Bools,
	ir.OpLt: ir.Numbers, ir.OpLe: ir.Numbers, ir.OpGt: ir.Numbers, ir.OpGe: ir.Numbers,
}

// unary checks a unary operator. Negation takes signed numbers, ! takes bools and
// ~ integers, each alone or in a vector.
func (c *Checker) unary(id syntax.ExprID, node *syntax.Expr) {
	op := ir.OpNeg
	switch node.Op {
	case syntax.And:
		c.addressOf(id, node.X)
		return
	case syntax.Star:
		c.indirection(id, node.X)
		return
	case syntax.Bang:
		op = ir.OpNot
	case syntax.Tilde:
		op = ir.OpComplement
	}
	mark := len(c.consts)
	switch x := c.value(node.X); {
	case x.Type == nil:
		// The operand has had an error.
	case op == ir.OpNeg && x.Type == ir.AbstractFloat && !c.unevaluated:
		// Half of a table of weights is such as -0.25, which needs none of package eval's checks.
		c.setConst(id, mark, ir.FloatConst(x.Type, -c.Value(x).Float()))
	case x.Type.IsScalarOrVector() && operandScalars[op].Has(x.Type.Scalar):
		c.operation(id, mark, op, x.Type, x.Stage, node.X)
	default:
		d := c.errorf(id, "cannot apply unary '%s' to '%s'", node.Op, x.Type)
		switch {
		case op == ir.OpNeg && x.Type.Kind == ir.KindMatrix:
			d.Helpf("multiply it by -1")
		case op == ir.OpNeg && x.Type.IsScalarOrVector() && ir.UnsignedIntegers.Has(x.Type.Scalar):
			c.helpConvert(d, node.X, x.Type, x.Type.WithScalar(x.Type.Scalar.Signed()))
		case op == ir.OpNot && ir.Integers.Has(x.Type.Scalar):
			d.Helpf("compare it with 0, or flip its bits with '~'")
		}
	}
}

// binaryChain checks the chain of operators that ends with last.
func (c *Checker) binaryChain(last syntax.ExprID) {
	mark := len(c.consts)
	first := c.tree.ChainStart(last)
	c.value(c.tree.Exprs[first].X)
	for id := first; id <= last; id++ {
		node := &c.tree.Exprs[id]
		op := binaryOps[node.Op]
		if op.IsShortCircuit() {
			c.shortCircuit(id, mark, op, node)
			continue
		}
		x, y := &c.Exprs[node.X], c.value(node.Y)
		if result := c.binaryOperands(op, node.Span, node.X, node.Y); result != nil {
			c.operation(id, mark, op, result, max(x.Stage, y.Stage), node.X, node.Y)
		}
	}
}

// shortCircuit checks && and ||, which take two scalar bools. If a constant left
// operand decides the result, the right one is checked but not evaluated, so that
// false && 1 / 0 == 0 is no error.
func (c *Checker) shortCircuit(id syntax.ExprID, mark int, op ir.Op, node *syntax.Expr) {
	x := &c.Exprs[node.X]
	decided := x.Type == ir.Bool && x.Stage == Const && c.Value(x).Bool() == (op == ir.OpLogicalOr)
	c.HasUnevaluated = c.HasUnevaluated || decided
	outer := c.unevaluated
	c.unevaluated = outer || decided
	y := c.value(node.Y)
	c.unevaluated = outer
	switch {
	case x.Type == nil || y.Type == nil:
		// An operand has had an error.
	case x.Type != ir.Bool || y.Type != ir.Bool:
		d := c.errorf(id, "'%s' needs two 'bool' operands, not '%s' and '%s'", node.Op, x.Type, y.Type)
		if x.Type == y.Type && x.Type.Scalar == ir.ScalarBool {
			d.Helpf("use '%s' for vectors", node.Op.String()[:1])
		}
	// As in browsers, false && e is constant even if e is not.
	case decided && (!outer || y.Stage == Const):
		c.setConst(id, mark, c.Value(x))
	case x.Stage == Const && y.Stage == Const:
		c.setConst(id, mark, c.Value(y))
	default:
		c.Exprs[id] = Expr{Type: ir.Bool, Op: op, Stage: max(x.Stage, y.Stage)}
	}
}

// binaryOperands converts the operands of a binary operator to the types that it
// takes, and returns the type of its result, or nil.
func (c *Checker) binaryOperands(op ir.Op, span ir.Span, left, right syntax.ExprID) *ir.Type {
	x, y := c.Exprs[left].Type, c.Exprs[right].Type
	if x == nil || y == nil {
		return nil
	}
	xs, ys := x.Scalar, y.Scalar
	switch {
	case op == ir.OpShl || op == ir.OpShr:
		// The operands of a shift have types of their own: the count is always u32. An
		// abstract value cannot wait for a count that is only known later.
		if xs == ir.ScalarAbstractInt && c.Exprs[right].Stage != Const {
			xs = ir.ScalarI32
		}
		ys = commonScalar(ys, ir.ScalarU32)
		if ys == 0 {
			xs = 0
		}
	case xs != ys: // at most one is concrete, and the other converts to it
		xs = commonScalar(xs, ys)
		ys = xs
	}
	var result *ir.Type
	if operandScalars[op].Has(xs) {
		result = binaryResult(op, x, y, xs)
	}
	if result == nil {
		c.reportBinary(op, span, left, right)
		return nil
	}
	if xs != x.Scalar && !c.convertConst(left, x.WithScalar(xs)) || ys != y.Scalar && !c.convertConst(right, y.WithScalar(ys)) {
		return nil
	}
	return result
}

// binaryResult returns the type that op gives for operands of the shapes of x
// and y, with s as the left one's scalar; or nil if the shapes do not fit.
func binaryResult(op ir.Op, x, y *ir.Type, s ir.Scalar) *ir.Type {
	switch {
	case !x.IsAlgebraic() || !y.IsAlgebraic():
		return nil
	case x.Kind == ir.KindMatrix || y.Kind == ir.KindMatrix:
		return matrixResult(op, x, y, s)
	case x.Count == y.Count && op.IsComparison():
		return ir.Vector(ir.ScalarBool, x.Count)
	// Arithmetic alone may mix a vector with a scalar, which stands for each component.
	case x.Count == y.Count || op.IsArithmetic() && min(x.Count, y.Count) == 1:
		return ir.Vector(s, max(x.Count, y.Count))
	default:
		return nil
	}
}

// matrixResult is binaryResult where an operand is a matrix. By "Arithmetic
// Expressions", matrices of one shape add and subtract, and a matrix multiplies
// with a scalar, or as in linear algebra. The Count of a matrix is its columns.
func matrixResult(op ir.Op, x, y *ir.Type, s ir.Scalar) *ir.Type {
	if (op == ir.OpAdd || op == ir.OpSub) && x.WithScalar(s) == y.WithScalar(s) {
		return x.WithScalar(s)
	}
	if op != ir.OpMul {
		return nil
	}
	switch {
	case x.Kind == ir.KindScalar:
		return y.WithScalar(s)
	case y.Kind == ir.KindScalar:
		return x.WithScalar(s)
	case y.Kind == ir.KindVector: // a column, with a component for each column of x
		if x.Count != y.Count {
			return nil
		}
		return ir.Vector(s, x.Rows())
	case x.Count != y.Rows():
		return nil
	case x.Kind == ir.KindVector: // a row
		return ir.Vector(s, y.Count)
	default:
		return ir.Matrix(s, y.Count, x.Rows())
	}
}

var binaryVerbs = [ir.NumOps]string{
	ir.OpAdd: "add '%s' and '%s'", ir.OpSub: "subtract '%[2]s' from '%[1]s'", ir.OpMul: "multiply '%s' by '%s'",
	ir.OpDiv: "divide '%s' by '%s'", ir.OpMod: "take the remainder of '%s' by '%s'",
	ir.OpShl: "shift '%s' by '%s'", ir.OpShr: "shift '%s' by '%s'",
}

func (c *Checker) reportBinary(op ir.Op, span ir.Span, left, right syntax.ExprID) {
	x, y := c.Exprs[left].Type, c.Exprs[right].Type
	var d *diag.Diagnostic
	switch {
	case binaryVerbs[op] != "":
		d = c.errs.Errorf(span, "cannot "+binaryVerbs[op], x, y)
	case op.IsComparison():
		d = c.errs.Errorf(span, "cannot compare '%s' and '%s' with '%s'", x, y, op)
	default:
		d = c.errs.Errorf(span, "cannot apply '%s' to '%s' and '%s'", op, x, y)
	}
	switch common := commonScalar(x.Scalar, y.Scalar); {
	case x.Kind == ir.KindPointer:
		c.helpConvert(d, left, x, x.Elem)
	case y.Kind == ir.KindPointer:
		c.helpConvert(d, right, y, y.Elem)
	case !x.IsAlgebraic() || !y.IsAlgebraic():
		// No conversion would help.
	case op == ir.OpXor && common == ir.ScalarBool:
		d.Helpf("use '!=' for the exclusive or of booleans")
	case op == ir.OpShl || op == ir.OpShr:
		if ir.Integers.Has(x.Scalar) {
			c.helpConvert(d, right, y, x.WithScalar(ir.ScalarU32))
		}
	case common == 0:
		c.helpOneScalar(d, op, left, right)
	case !operandScalars[op].Has(common):
		// The operator takes no such scalars, whatever the shapes.
	case x.Kind == ir.KindVector && y.Kind == ir.KindScalar:
		c.helpConvert(d, right, y, c.types.Concrete(x.WithScalar(common)))
	case x.Kind == ir.KindScalar && y.Kind == ir.KindVector:
		c.helpConvert(d, left, x, c.types.Concrete(y.WithScalar(common)))
	}
}

// helpOneScalar suggests converting one operand to the other's scalar type. It
// prefers to make floats of integers, and numbers of bools.
func (c *Checker) helpOneScalar(d *diag.Diagnostic, op ir.Op, left, right syntax.ExprID) {
	id := right
	from, to := c.Exprs[right].Type, c.Exprs[left].Type
	if to.Scalar == ir.ScalarBool || from.Scalar.IsFloat() && !to.Scalar.IsFloat() {
		id = left
		from, to = to, from
	}
	if s := c.types.Concrete(to).Scalar; operandScalars[op].Has(s) && from.WithScalar(s) != nil {
		c.helpConvert(d, id, from, from.WithScalar(s))
	}
}
