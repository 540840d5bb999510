package check

import (
	"math"

	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// overrideDecl checks an override-declaration: its type is a concrete scalar, any
// default is an override-expression, and any @id is from 0 to 65535.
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
