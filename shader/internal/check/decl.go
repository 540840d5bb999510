package check

import (
	"cmp"
	"math"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/shader/internal/diag"
	"github.com/glint/glint/shader/internal/syntax"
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
		c.Decls[id].Type = t
		c.Module.Aliases = append(c.Module.Aliases, ir.Named{Name: c.declName(id), Span: d.NameSpan, Type: t})
	case syntax.StructDecl:
		c.structDecl(id, d)
	case syntax.FuncDecl:
		c.funcDecl(id, d)
	case syntax.AssertDecl:
		c.constAssert(d.Init)
	}
}

// effectiveType checks the type and initializer of a declaration against each
// other, and returns its effective-value-type, or nil.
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
	case init.Type != nil && d.Kind != syntax.ConstDecl:
		c.concretize(d.Init)
	}
	return init.Type
}

// typeSpan returns where a declaration's type comes from.
func (c *Checker) typeSpan(d *syntax.Decl) ir.Span { return c.span(cmp.Or(d.Type, d.Init)) }

func (c *Checker) letDecl(id syntax.DeclID, d *syntax.Decl) {
	t := c.effectiveType(d, Runtime)
	switch {
	case t == nil || c.Exprs[d.Init].Type == nil && !t.Is(ir.Constructible):
	case t.Kind == ir.KindPointer:
		c.Decls[id] = Decl{Type: t, Root: c.root(d.Init)}
	case c.shortArrays(t, c.typeSpan(d)):
		c.Decls[id].Type = t
	}
}

func (c *Checker) constDecl(id syntax.DeclID, d *syntax.Decl) {
	t, init := c.effectiveType(d, Const), &c.Exprs[d.Init]
	if t == nil || init.Type == nil {
		return
	}
	c.Decls[id] = Decl{Type: t, Index: init.Aux}
	if !d.Local {
		c.Module.Constants = append(c.Module.Constants, ir.Constant{Name: c.declName(id), Span: d.NameSpan, Value: c.Value(init)})
	}
}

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

func (c *Checker) overrideDecl(id syntax.DeclID, d *syntax.Decl) {
	o := ir.Override{Name: c.declName(id), Span: d.NameSpan, Type: c.effectiveType(d, Override), Init: ir.NoValue}
	if o.Type != nil && o.Type.Kind != ir.KindScalar {
		c.errs.Errorf(c.typeSpan(d), "an override must be of a scalar type, not '%s'", o.Type)
		o.Type = nil
	}
	attrs := c.attributes(d.Attrs, onOverride, "an override")
	if n, ok := c.number(attrs.get(syntax.SymID), 0, math.MaxUint16); ok {
		o.ID, o.HasID = uint16(n), true
	}
	c.Decls[id] = Decl{Type: o.Type, Index: uint32(len(c.Module.Overrides))}
	c.Module.Overrides = append(c.Module.Overrides, o)
}

// allocateOverrideIDs gives the overrides that have no @id the lowest free ones,
// in source order.
func (c *Checker) allocateOverrideIDs() {
	overrides := c.Module.Overrides
	if len(overrides) == 0 {
		return
	}
	for _, o := range overrides {
		if o.HasID {
			c.numbers = append(c.numbers, numbered{int64(o.ID), o.Span})
		}
	}
	taken := c.numbers // repeats sorts it
	c.repeats(func(first, again numbered) {
		c.errs.Errorf(again.span, "two overrides have @id(%d)", again.number).Notef(first.span, "the first is here")
	})
	var next int64
	for _, g := range c.tree.Globals {
		if c.tree.Decls[g.Decl].Kind != syntax.OverrideDecl || overrides[c.Decls[g.Decl].Index].HasID {
			continue
		}
		for ; len(taken) > 0 && taken[0].number <= next; taken = taken[1:] {
			next = max(next, taken[0].number+1)
		}
		o := &overrides[c.Decls[g.Decl].Index]
		if next > math.MaxUint16 {
			c.errs.Errorf(o.Span, "a module can have at most %d overrides", math.MaxUint16+1)
			return
		}
		o.ID = uint16(next)
		next++
	}
}

func (c *Checker) varDecl(id syntax.DeclID, d *syntax.Decl) {
	latest := Override
	if d.Local {
		latest = Runtime
	}
	v := Decl{Type: c.effectiveType(d, latest)}
	v.Space, v.Access = c.varSpace(d, v.Type)
	if v.Space == 0 || v.Type != nil && v.Space != ir.SpaceHandle && !c.storableIn(v.Type, v.Space, v.Access, c.typeSpan(d)) {
		v.Type = nil
	}
	if !d.Local {
		v.Index = uint32(len(c.Module.Globals))
		c.Module.Globals = append(c.Module.Globals, c.global(id, &v))
	}
	c.Decls[id] = v
}

// varSpace returns the address space and access mode of a variable of type t, or 0.
func (c *Checker) varSpace(d *syntax.Decl, t *ir.Type) (ir.Space, ir.Access) {
	args := c.tree.List(d.Template)
	switch {
	case len(args) > 2:
		c.errorf(args[2], "'var' takes an address space and an access mode, and nothing more")
	case len(args) > 0:
		space, access := c.spaceAndAccess(args[0], args[1:])
		switch {
		case space == 0 || d.Local == (space == ir.SpaceFunction):
			return space, access
		case d.Local:
			c.errorf(args[0], "a variable in the '%s' address space must be declared at module scope", space)
		default:
			c.errorf(args[0], "a variable in the 'function' address space must be declared in a function").Helpf("use var<private>")
		}
	case d.Local:
		return ir.SpaceFunction, ir.ReadWrite
	case t == nil:
	case t.IsHandle():
		return ir.SpaceHandle, ir.Read
	default:
		likely := "var<private> or var<workgroup>"
		if d.Attrs.Len() > 0 {
			likely = "var<uniform> or var<storage>"
		}
		c.errs.Errorf(d.NameSpan, "'%s' needs an address space", c.tree.Name(d.Name)).Helpf("use %s", likely)
	}
	return 0, 0
}

// global checks what is particular to a module-scope variable.
func (c *Checker) global(id syntax.DeclID, v *Decl) ir.Global {
	d := &c.tree.Decls[id]
	g := ir.Global{Name: c.tree.Name(d.Name), Span: d.NameSpan, Type: v.Type, Space: v.Space, Access: v.Access, Init: ir.NoValue}
	if v.Space == 0 {
		return g
	}
	if d.Init != 0 && v.Space != ir.SpacePrivate && c.Exprs[d.Init].Type != nil {
		c.errorf(d.Init, "a variable in the '%s' address space cannot have an initializer", v.Space)
	}
	if v.Space == ir.SpaceImmediate {
		c.claims = append(c.claims, claim{decl: id, immediate: true})
	}
	if !g.IsResource() {
		if d.Attrs.Len() > 0 {
			c.attributes(d.Attrs, 0, "a variable in the '"+v.Space.String()+"' address space")
		}
		return g
	}
	attrs := c.attributes(d.Attrs, onResource, "a variable")
	var hasGroup, hasBinding bool
	g.Group, hasGroup = c.number(attrs.get(syntax.SymGroup), 0, math.MaxUint32)
	g.Binding, hasBinding = c.number(attrs.get(syntax.SymBinding), 0, math.MaxUint32)
	if attrs.set&onResource != onResource {
		c.errs.Errorf(d.NameSpan, "resource '%s' needs both @group and @binding", g.Name).Helpf("write @group(0) @binding(0) before 'var'")
	}
	if hasGroup && hasBinding {
		c.claims = append(c.claims, claim{decl: id, group: g.Group, binding: g.Binding})
	}
	return g
}
