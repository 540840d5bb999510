package check

import (
	"slices"

	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// spaceAndAccess reads the address space of a variable or pointer type, and the
// access mode if mode holds one. The space is 0 if either is at fault.
func (c *Checker) spaceAndAccess(id syntax.ExprID, mode []syntax.ExprID) (ir.Space, ir.Access) {
	p := c.enumerant(id, anAddressSpace)
	switch {
	case p == nil:
		return 0, 0
	case len(mode) == 0:
		return p.space, p.space.DefaultAccess()
	}
	switch given := c.enumerant(mode[0], anAccessMode); {
	case given == nil:
		// It is no access mode, which has been reported.
	case p.space != ir.SpaceStorage:
		c.errorf(mode[0], "the '%s' address space takes no access mode; only 'storage' does", p.space)
	case given.access == ir.Write:
		c.errorf(mode[0], "the 'storage' address space cannot be write-only").Helpf("use 'read_write'").
			Fix = diag.Fix{Span: c.span(mode[0]), Text: ir.ReadWrite.String()}
	default:
		return p.space, given.access
	}
	return 0, 0
}

// storableIn reports whether a variable in an address space can be of type t.
func (c *Checker) storableIn(t *ir.Type, space ir.Space, access ir.Access, span ir.Span) bool {
	if t.Is(ir.RuntimeSized) && space != ir.SpaceStorage {
		c.errs.Errorf(span, "'%s' has no fixed size, so it cannot be in the '%s' address space", t, space).
			Helpf("give it a size, or use the 'storage' address space")
		return false
	}
	return c.viewableIn(t, space, access, span)
}

// viewableIn reports whether a pointer into an address space can have the store
// type t. That allows more than storableIn, since a view of a buffer in the
// uniform or workgroup address space can be runtime-sized.
func (c *Checker) viewableIn(t *ir.Type, space ir.Space, access ir.Access, span ir.Span) bool {
	hasBuffers := space == ir.SpaceWorkgroup || space == ir.SpaceUniform || space == ir.SpaceStorage
	var reason, help string
	switch {
	case t.Kind == ir.KindPointer:
		reason, help = "pointers cannot be stored", "a 'let' can hold a pointer"
	case t.IsHandle():
		reason, help = "it is a texture or sampler", "declare it at module scope as 'var' with no address space, and pass it by value"
	case t.Kind == ir.KindBuffer && !hasBuffers:
		reason = "buffers exist only in 'storage', 'uniform' and 'workgroup'"
	case t.Is(ir.RuntimeSized) && !hasBuffers:
		reason = "it has no fixed size"
	case t.Is(ir.OverrideSized) && space != ir.SpaceWorkgroup:
		reason, help = "its size depends on an override, which only 'workgroup' allows", "size it with a 'const'"
	case t.Is(ir.HasAtomic) && space == ir.SpaceStorage && access != ir.ReadWrite:
		reason, help = "atomics need the access mode 'read_write'", "add the access mode, as in var<storage, read_write>"
	case t.Is(ir.HasAtomic) && space != ir.SpaceStorage && space != ir.SpaceWorkgroup:
		reason = "atomics exist only in 'storage' and 'workgroup'"
	case t.Is(ir.HasTile) && space != ir.SpaceFunction:
		reason, help = "subgroup matrices exist only in functions", "keep an array of numbers there, and use subgroupMatrixLoad and subgroupMatrixStore"
	case t.Is(ir.HasBool) && space.FromHost():
		reason, help = "'bool' is not host-shareable", "use 'u32', with 0 for false"
	case t.Is(ir.HasArray) && space == ir.SpaceImmediate:
		reason = "immediate data cannot hold arrays"
	default:
		return space == ir.SpaceStorage || c.shortArrays(t, span)
	}
	d := c.errs.Errorf(span, "'%s' cannot be in the '%s' address space: %s", t, space, reason)
	d.Help = help
	if t.Is(ir.HasBool) && space.FromHost() {
		noteMember(d, t, ir.HasBool)
	}
	return false
}

// noteMember adds to d the innermost member of t that gives it a trait.
func noteMember(d *diag.Diagnostic, t *ir.Type, trait ir.Traits) {
	var owner *ir.Type
	var member *ir.Member
	for t.Kind == ir.KindArray || t.Kind == ir.KindStruct {
		if t.Kind == ir.KindArray {
			t = t.Elem
			continue
		}
		owner = t
		member = &t.Members[slices.IndexFunc(t.Members, func(m ir.Member) bool { return m.Type.Is(trait) })]
		t = member.Type
	}
	if member != nil {
		d.Notef(member.Span, "member '%s' of '%s' is of type '%s'", member.Name, owner, member.Type)
	}
}
