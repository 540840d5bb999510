package check

import (
	"fmt"
	"math"
	"strings"

	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// structDecl checks a structure, by "Structure Types". One whose members have
// types can be used even if their attributes are at fault.
func (c *Checker) structDecl(id syntax.DeclID, d *syntax.Decl) {
	name := c.declName(id)
	if d.Fields.Len() > maxMembers {
		c.errs.Errorf(d.NameSpan, "'%s' has %d members, but a structure can have at most %d", name, d.Fields.Len(), maxMembers)
		return
	}
	errors := c.errs.Errors()
	typed := true
	members := take(&c.members, d.Fields.Len())
	for i := range members {
		c.memberDecl(&members[i], d.Fields.First+syntax.DeclID(i), i == len(members)-1)
		typed = typed && members[i].Type != nil
	}
	if !typed {
		return
	}
	t := c.types.Struct(name, members)
	if !c.withinLimits(t, d.NameSpan) {
		return
	}
	c.memberAlignments(t, d.Fields.First)
	if c.errs.Errors() == errors {
		c.memberLocations(t)
	}
	if c.errs.Errors() != errors {
		put(&c.faultyStructs, t, true)
	}
	if len(members) > manyMembers {
		for i := range members {
			put(&c.memberIndexes, memberKey{t, members[i].Name}, uint32(i))
		}
	}
	c.Decls[id].Type = t
	c.Module.Structs = append(c.Module.Structs, ir.Named{Name: name, Span: d.NameSpan, Type: t})
}

// memberDecl checks a member. Its type is a plain one with a creation-fixed
// footprint, but the last may be a runtime-sized array.
func (c *Checker) memberDecl(m *ir.Member, id syntax.DeclID, last bool) {
	d := &c.tree.Decls[id]
	t := c.typeSpec(d.Type)
	switch {
	case t == nil:
		// It has had an error.
	case t.Kind == ir.KindArray && t.Is(ir.RuntimeSized):
		if !last {
			c.errorf(d.Type, "only the last member of a structure can be a runtime-sized array").
				Helpf("move '%s' to the end, or give it an element count", c.declName(id))
			t = nil
		}
	case !c.nestable(t, c.span(d.Type), "a structure member"):
		t = nil
	}
	m.Name = c.declName(id)
	m.Span = d.NameSpan
	m.Type = t
	c.Decls[id].Type = t
	if d.Attrs.Len() == 0 {
		return
	}
	attrs := c.attributes(d.Attrs, onMember, "a structure member")
	m.IO = c.portAttributes(&attrs, t)
	// @align is a power of two, and @size is no less than the size of the type.
	align := attrs.get(syntax.SymAlign)
	if n, ok := c.number(align, 1, math.MaxUint32); ok && c.powerOfTwo(align, int64(n)) {
		m.Align = uint64(n)
	}
	size := attrs.get(syntax.SymSize)
	switch n, ok := c.number(size, 1, math.MaxUint32); {
	case !ok || t == nil:
		// There is no @size, or it or the type has had an error.
	case t.Is(ir.RuntimeSized):
		c.errs.Errorf(size.Span, "@size cannot be applied to a runtime-sized array")
	case uint64(n) < t.Size:
		c.errs.Errorf(size.Span, "@size(%d) is less than the %d bytes of '%s'", n, t.Size, t)
	default:
		m.Size = uint64(n)
	}
}

// memberAlignments checks that no @align asks for less than its member's type
// needs. With uniform_buffer_standard_layout, that is the only way in which a
// layout can break the constraints of an address space.
func (c *Checker) memberAlignments(t *ir.Type, first syntax.DeclID) {
	for i := range t.Members {
		m := &t.Members[i]
		if m.Align >= m.Type.Align {
			continue
		}
		attrs := attrs{list: c.tree.Attrs(c.tree.Decls[first+syntax.DeclID(i)].Attrs), set: setOf(syntax.SymAlign)}
		c.errs.Errorf(attrs.get(syntax.SymAlign).Span, "@align(%d) is less than the %d bytes that '%s' must be aligned to", m.Align, m.Type.Align, m.Type).
			Notef(ir.Span{}, "%s", layoutTable(t, i)).
			Helpf("remove it, or use a multiple of %d", m.Type.Align)
	}
}

// layoutTable lists the members of a structure that lie around member i.
func layoutTable(t *ir.Type, i int) string {
	const around = 8
	var b strings.Builder
	fmt.Fprintf(&b, "the layout of '%s' would be:\noffset  align   size  member", t)
	for _, m := range t.Members[max(i-around, 0):min(i+around, len(t.Members))] {
		fmt.Fprintf(&b, "\n%6d %6d %6d  %s: %s", m.Offset, m.Align, m.Size, m.Name, m.Type)
	}
	return b.String()
}
