package check

import (
	"math"

	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// varDecl checks a variable at any scope: its address space must suit the scope,
// and its store type the address space.
func (c *Checker) varDecl(id syntax.DeclID, d *syntax.Decl) {
	// A module-scope variable is initialized before any code runs.
	latest := Override
	if d.Local {
		latest = Runtime
	}
	v := Decl{Type: c.effectiveType(d, latest)}
	v.Space, v.Access = c.varSpace(d, v.Type)
	if v.Space == 0 || v.Type != nil && v.Space != ir.SpaceHandle && !c.storableIn(v.Type, v.Space, v.Access, c.typeSpan(d)) {
		v.Type = nil
	}
	if v.Type != nil && v.Type.Is(ir.HasTile) {
		c.onlyInCompute(d.NameSpan, ir.OpTileFill)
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
		// The function address space is for the variables of functions, and only for those.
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
		// It has had an error.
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
	// A resource has both @group and @binding, and no other variable has any attribute.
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
