package check

import (
	"cmp"

	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// declaration checks a declaration at any scope.
func (c *Checker) declaration(id syntax.DeclID) {
	switch d := &c.tree.Decls[id]; d.Kind {
	case syntax.LetDecl:
		c.letDecl(id, d)
	case syntax.VarDecl:
		c.varDecl(id, d)
	case syntax.ConstDecl:
		c.constDecl(id, d)
	case syntax.OverrideDecl:
		c.overrideDecl(id, d)
	case syntax.AliasDecl:
		t := c.typeSpec(d.Type)
		c.Decls[id] = Decl{Type: t, Index: uint32(len(c.Module.Aliases))}
		c.Module.Aliases = append(c.Module.Aliases, ir.Named{Name: c.declName(id), Span: d.NameSpan, Type: t})
	case syntax.StructDecl:
		c.structDecl(id, d)
	case syntax.FuncDecl:
		c.funcDecl(id, d)
	case syntax.AssertDecl:
		c.constAssert(d.Init)
	case syntax.BadDecl:
		if c.Thorough {
			c.tentatively(func() { c.value(d.Init) })
		}
	}
}

// effectiveType returns the effective-value-type of a declaration, or nil. By
// "Variable and Value Declarations", that is its type, to which any initializer
// must convert, or else the type of its initializer. The initializer must be
// evaluated no later than the given stage.
func (c *Checker) effectiveType(d *syntax.Decl, latest Stage) *ir.Type {
	var t *ir.Type
	if d.Type != 0 {
		t = c.typeSpec(d.Type)
	}
	if d.Init == 0 {
		if d.Type == 0 {
			c.errs.Errorf(d.NameSpan, "'%s' needs a type or an initializer", c.tree.Name(d.Name))
		}
		return t
	}
	init := c.value(d.Init)
	if init.Stage > latest {
		c.requireStage(d.Init, latest, "the initializer of '"+c.tree.Name(d.Name)+"'")
	}
	switch {
	case d.Type != 0:
		if !c.coerce(d.Init, t) {
			c.mismatch(d.Init, t, "the initializer of '%s'", c.tree.Name(d.Name))
		}
		return t
	case init.Type != nil && d.Kind != syntax.ConstDecl: // only a const can be abstract
		c.concretize(d.Init)
	}
	return init.Type
}

// typeSpan returns where a declaration's type comes from.
func (c *Checker) typeSpan(d *syntax.Decl) ir.Span { return c.span(cmp.Or(d.Type, d.Init)) }

// letDecl checks a let-declaration, which names a constructible value, a pointer,
// a texture or a sampler. For alias analysis, a pointer keeps the root identifier
// of its initializer.
func (c *Checker) letDecl(id syntax.DeclID, d *syntax.Decl) {
	t := c.effectiveType(d, Runtime)
	switch {
	case t == nil || c.Exprs[d.Init].Type == nil && !t.Is(ir.Constructible):
		// It has had an error. A pointer or texture with no origin must not be used.
	case t.Kind == ir.KindPointer:
		c.Decls[id] = Decl{Type: t, Root: c.root(d.Init)}
	case c.shortArrays(t, c.typeSpan(d)):
		c.Decls[id].Type = t
	}
}

// constDecl checks a const-declaration, whose initializer is a const-expression
// and may be abstract.
func (c *Checker) constDecl(id syntax.DeclID, d *syntax.Decl) {
	t := c.effectiveType(d, Const)
	init := &c.Exprs[d.Init]
	if t == nil || init.Type == nil {
		return
	}
	c.Decls[id] = Decl{Type: t, Index: init.Aux}
	if !d.Local {
		c.Module.Constants = append(c.Module.Constants, ir.Constant{Name: c.declName(id), Span: d.NameSpan, Value: c.Value(init)})
	}
}

// constAssert checks an assertion: a const-expression of type bool, which must be
// true.
func (c *Checker) constAssert(id syntax.ExprID) {
	const what = "the condition of 'const_assert'"
	if e := c.condition(id, what); e.Type != nil && c.requireStage(id, Const, what) && !c.Value(e).Bool() {
		c.explainAssertion(c.errorf(id, "const assertion failed"), &c.tree.Exprs[id])
	}
}

// explainAssertion notes the operands of a comparison that failed. Folding has
// dropped their values, so they are checked again.
func (c *Checker) explainAssertion(d *diag.Diagnostic, node *syntax.Expr) {
	if node.Kind != syntax.BinaryExpr || !binaryOps[node.Op].IsComparison() || c.errs.Full() {
		return
	}
	for _, operand := range []syntax.ExprID{node.X, node.Y} {
		if e := c.value(operand); e.Type != nil && c.tree.Exprs[operand].Kind != syntax.LiteralExpr {
			d.Notef(c.span(operand), "this is %s", c.Value(e))
		}
	}
}
