package check

import (
	"slices"

	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/ir/eval"
)

// assignment checks e1 = e2 by "Simple Assignment": the value must convert to the
// store type of the left side.
func (c *Checker) assignment(s *syntax.Stmt) {
	if s.X == 0 { // a phony assignment takes any value
		c.value(s.Y)
		return
	}
	t := c.target(s.X, ir.Write)
	c.value(s.Y)
	if !c.coerce(s.Y, t) {
		from := c.Exprs[s.Y].Type
		c.helpConvert(c.errorf(s.Y, "cannot assign '%s' to '%s'", from, t), s.Y, from, t)
	}
}

// compoundAssignment checks e1 op= e2, which by "Compound Assignment" has the type
// rules of e1 = e1 op (e2).
func (c *Checker) compoundAssignment(s *syntax.Stmt) {
	t := c.target(s.X, ir.ReadWrite)
	op := binaryOps[s.Op]
	c.value(s.Y)
	switch result := c.binaryOperands(op, s.Span, s.X, s.Y); {
	case result == nil:
		// An operand has had an error, or the operator does not take them.
	case result != t:
		c.errs.Errorf(s.Span, "'%s=' gives '%s', which cannot be assigned to '%s'", s.Op, result, t)
	case eval.Checked(op):
		c.checkOperands(op, result, []syntax.ExprID{s.X, s.Y})
	}
}

// incDec checks e++ and e--, which take a reference to a concrete integer scalar.
func (c *Checker) incDec(s *syntax.Stmt) {
	switch t := c.target(s.X, ir.ReadWrite); {
	case t == nil:
		// It has had an error.
	case t.Kind != ir.KindScalar || !t.Scalar.IsInteger():
		d := c.errorf(s.X, "'%s%[1]s' needs 'i32' or 'u32', not '%s'", s.Op, t)
		if t.IsScalarOrVector() && ir.Numbers.Has(t.Scalar) {
			d.Helpf("write %s %s= 1", c.quote(s.X), s.Op)
		}
	case !c.Exprs[s.X].IsRef():
		c.errorf(s.X, "'%s%[1]s' cannot be applied to part of a swizzle", s.Op).Helpf("write %s %s= 1", c.quote(s.X), s.Op)
	}
}

// target checks the left side of an assignment, and returns its store type, or nil.
func (c *Checker) target(id syntax.ExprID, how ir.Access) *ir.Type {
	view := *c.expr(id)
	t := view.Type
	if t == nil {
		return nil
	}
	// The left side is a reference, or a swizzle of one that names no component twice.
	if !view.IsRef() {
		view = c.swizzledMemory(id)
		if !view.IsRef() {
			c.reportValueTarget(id, t)
			return nil
		}
		if target := c.SwizzleTarget(c.tree, id); target.Index == 0 && hasRepeats(target.Lanes) {
			c.errorf(id, "cannot assign to a swizzle that repeats a component")
			return nil
		}
	}
	// Its memory must be writable, and its store type constructible.
	switch {
	case view.Access&ir.Write == 0:
		d := c.errorf(id, "cannot assign to read-only memory in the '%s' address space", view.Space)
		if view.Space == ir.SpaceStorage {
			d.Helpf("declare it with the access mode 'read_write'")
		}
		c.noteDecl(d, c.root(id))
	case t.Kind == ir.KindAtomic:
		c.errorf(id, "cannot assign to an '%s'", t).Helpf("use an atomic function, as in atomicStore(&%s, 0)", c.quote(id))
	case !t.Is(ir.Constructible):
		c.errorf(id, "cannot assign to '%s' as a whole, because %s", t, whyNotConstructible(t))
	default:
		c.recordAccess(id, view.Space, view.Access, how)
		return t
	}
	return nil
}

func hasRepeats(lanes []uint32) bool {
	for i, lane := range lanes {
		if slices.Contains(lanes[:i], lane) {
			return true
		}
	}
	return false
}

// swizzledMemory returns the reference to the vector that a value selects
// components of, or the zero Expr if it is no such value.
func (c *Checker) swizzledMemory(id syntax.ExprID) Expr {
	for c.Exprs[id].Op == ir.OpSwizzle || c.isComponent(id) {
		id = c.tree.Exprs[id].X
		switch e := c.Exprs[id]; {
		case e.IsRef():
			return e
		case e.Type.Kind == ir.KindPointer:
			return pointee(e.Type)
		}
	}
	return Expr{}
}

func (c *Checker) reportValueTarget(id syntax.ExprID, t *ir.Type) {
	switch {
	case t.Kind == ir.KindPointer:
		c.errorf(id, "cannot assign to a pointer").Helpf("write through it with *%s", c.quote(id))
	case t.IsHandle():
		c.errorf(id, "cannot assign to a texture or sampler")
	default:
		c.explainValue(c.errorf(id, "cannot assign to '%s', which is not a variable", c.quote(id)), id)
	}
}

// explainValue adds to d why an expression is a value where a reference is needed.
func (c *Checker) explainValue(d *diag.Diagnostic, id syntax.ExprID) {
	node := &c.tree.Exprs[id]
	for node.Kind == syntax.IndexExpr || node.Kind == syntax.MemberExpr {
		node = &c.tree.Exprs[node.X]
	}
	if node.Kind != syntax.IdentExpr || c.Decls[node.Decl()].Type.Kind == ir.KindPointer {
		return
	}
	decl := &c.tree.Decls[node.Decl()]
	name := c.tree.Name(decl.Name)
	d.Notef(decl.NameSpan, "'%s' is %s, which cannot change", name, declKinds[decl.Kind])
	if decl.Local && decl.Kind != syntax.ParamDecl {
		// What comes before the name is the keyword.
		d.Helpf("declare it with 'var'").Fix = diag.Fix{Span: ir.Span{Start: decl.Span.Start, End: decl.NameSpan.Start}, Text: "var "}
	} else {
		d.Helpf("copy it to a variable, as in var my_%s = %[1]s;", name)
	}
}
