package lsp

import (
	"context"
	"fmt"
	"strings"

	"github.com/glint/glint/internal/front"
	"github.com/glint/glint/internal/front/builtin"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

const (
	maxShownScalars = 64  // of a constant
	maxShownRows    = 100 // of a layout, or of overloads
)

func (s *server) hover(_ context.Context, p positionParams) (*hover, error) {
	c, err := s.cursorAt(p)
	if err != nil {
		return nil, err
	}
	var span ir.Span
	var parts []string
	if name, ok := c.referenceAt(c.offset); ok {
		span, parts = name.Span, c.describeName(name)
	} else if id := c.ExprAt(c.offset); id != 0 && c.TypeOf(id) != nil && !c.inComment() {
		span, parts = c.Tree.Exprs[id].Span, []string{codeBlock(c.TypeOf(id).String() + c.valueOf(id))}
	}
	if len(parts) == 0 {
		return nil, nil
	}
	return &hover{markupContent{"markdown", strings.Join(parts, "\n\n")}, c.doc.rangeOf(span)}, nil
}

func codeBlock(code string) string { return "```wgsl\n" + code + "\n```" }

// describeName returns paragraphs of Markdown.
func (c cursor) describeName(name front.Reference) []string {
	if name.Decl == 0 {
		return c.describePredeclared(name)
	}
	parts := []string{codeBlock(c.declaration(name.Decl))}
	if doc := c.docComment(name.Decl); doc != "" {
		parts = append(parts, doc)
	}
	t := c.Info.Decls[name.Decl].Type
	switch kind := c.Tree.Decls[name.Decl].Kind; {
	case t == nil:
		return parts
	case kind == syntax.MemberDecl:
		return append(parts, c.memberLayout(name.Decl)...)
	case kind == syntax.StructDecl || kind == syntax.AliasDecl:
		return append(parts, typeLayout(t)...)
	default:
		return parts
	}
}

func (c cursor) describePredeclared(name front.Reference) []string {
	if s, ok := c.debugSignature(c.Source.Slice(name.Span)); ok {
		return []string{codeBlock("fn " + s.Label)}
	}
	if f := builtin.Lookup(c.Source.Slice(name.Span)); f != nil {
		overloads := f.Candidates(c.callOf(name.Expr))
		return []string{codeBlock("fn " + strings.Join(overloads[:min(len(overloads), maxShownRows)], "\nfn "))}
	}
	t := c.TypeOf(name.Expr)
	if call := c.callWith(name.Expr); t == nil && call != 0 {
		t = c.TypeOf(call) // as vec3(…), whose components are inferred
	}
	if t == nil {
		return nil
	}
	return append([]string{codeBlock(t.String())}, typeLayout(t)...)
}

// declaration spells a declaration with its type and value, and without its body.
func (v *view) declaration(id syntax.DeclID) string {
	d := &v.Tree.Decls[id]
	var text string
	for _, attr := range v.Tree.Attrs(d.Attrs) {
		text += v.Source.Slice(attr.Span) + " "
	}
	if d.Kind == syntax.BadDecl {
		return v.nameOf(id)
	}
	t := v.Info.Decls[id].Type
	throughName := v.Source.Slice(ir.Span{Start: d.Span.Start, End: d.NameSpan.End})
	switch {
	case d.Kind == syntax.StructDecl:
		return throughName
	case d.Kind == syntax.FuncDecl, t == nil:
		return text + v.Source.Slice(d.Span)
	case d.Kind == syntax.AliasDecl:
		return throughName + " = " + t.String()
	case d.Kind == syntax.VarDecl:
		return text + throughName + ": " + t.String() // its first value may not last
	default:
		return text + throughName + ": " + t.String() + v.valueOf(d.Init)
	}
}

// valueOf returns " = " and the value of a const-expression, or "" if it is none or is long.
func (v *view) valueOf(id syntax.ExprID) string {
	value, ok := v.ValueOf(id)
	if !ok || !value.Valid() || roomAfter(value, maxShownScalars) < 0 {
		return ""
	}
	return " = " + value.String()
}

// roomAfter takes the scalars of a value from room, and stops once that is negative.
func roomAfter(value ir.Const, room int) int {
	if len(value.Elems) == 0 {
		return room - 1
	}
	for i := 0; i < len(value.Elems) && room >= 0; i++ {
		room = roomAfter(value.Elems[i], room)
	}
	return room
}

// paddingAfter returns the bytes between the value of member i and what follows it.
func paddingAfter(t *ir.Type, i int) uint64 {
	m := &t.Members[i]
	next := t.Size
	if i+1 < len(t.Members) {
		next = t.Members[i+1].Offset
	}
	if m.Type.Is(ir.RuntimeSized) {
		return 0
	}
	return next - min(m.Offset+m.Type.Size, next)
}

func (v *view) memberLayout(member syntax.DeclID) []string {
	owner := v.ownerOf(member)
	t := v.Info.Decls[owner].Type
	if t == nil {
		return nil
	}
	i := int(member - v.Tree.Decls[owner].Fields.First)
	m := &t.Members[i]
	text := fmt.Sprintf("offset %d, %s", m.Offset, sizeText(m.Type, m.Align))
	if padding := paddingAfter(t, i); padding > 0 {
		text += fmt.Sprintf(", then %d bytes of padding", padding)
	}
	return []string{text}
}

func sizeText(t *ir.Type, align uint64) string {
	text := fmt.Sprintf("size %d, align %d", t.Size, align)
	if t.Kind == ir.KindArray || t.Kind == ir.KindMatrix {
		text += fmt.Sprintf(", stride %d", t.Stride)
	}
	if t.Is(ir.RuntimeSized | ir.OverrideSized) {
		text += " (one element counted)"
	}
	return text
}

// typeLayout describes a type in memory. For a structure, it accounts for every byte.
func typeLayout(t *ir.Type) []string {
	if !t.IsPlain() || t.Is(ir.Abstract) {
		return nil
	}
	parts := []string{sizeText(t, t.Align)}
	if t.Kind != ir.KindStruct {
		return parts
	}
	table := "offset  size  member"
	for i, m := range t.Members[:min(len(t.Members), maxShownRows)] {
		table += fmt.Sprintf("\n%6d  %4d  %s: %s", m.Offset, m.Type.Size, m.Name, m.Type)
		if padding := paddingAfter(t, i); padding > 0 {
			table += fmt.Sprintf("\n%6d  %4d  (padding)", m.Offset+m.Type.Size, padding)
		}
	}
	if more := len(t.Members) - maxShownRows; more > 0 {
		table += fmt.Sprintf("\n(and %d more)", more)
	}
	return append(parts, "```\n"+table+"\n```")
}
