package lsp

import (
	"context"
	"slices"
	"strings"

	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

func (s *server) definition(_ context.Context, p positionParams) ([]location, error) {
	c, err := s.cursorAt(p)
	if err != nil {
		return nil, err
	}
	targets := c.modulesAt()
	if name, ok := c.referenceAt(c.offset); ok && name.Decl != 0 {
		targets = []ir.Span{c.Tree.Decls[name.Decl].NameSpan}
	}
	var locations []location
	for _, span := range targets {
		if where, ok := s.location(c.view, span); ok {
			locations = append(locations, where)
		}
	}
	return locations, nil
}

// modulesAt returns the start of each file that the part of a path at the cursor may name.
func (c cursor) modulesAt() (starts []ir.Span) {
	i := slices.IndexFunc(c.Tree.Segments, func(s syntax.Segment) bool { return s.Sym != 0 && touches(s.Span, c.offset) })
	if i < 0 {
		return nil
	}
	name := c.Tree.Name(c.Tree.Segments[i].Sym)
	for _, file := range c.Source.Files {
		if file.Module == name || strings.HasSuffix(file.Module, "::"+name) {
			starts = append(starts, ir.Span{Start: file.Span.Start, End: file.Span.Start})
		}
	}
	return starts
}

func (s *server) highlights(_ context.Context, p positionParams) ([]highlight, error) {
	c, err := s.cursorAt(p)
	if err != nil {
		return nil, err
	}
	target, ok := c.referenceAt(c.offset)
	if !ok || target.Decl == 0 {
		return nil, nil
	}
	var highlights []highlight
	for _, name := range c.references() {
		if name.Decl == target.Decl && c.inRoot(name.Span) {
			highlights = append(highlights, highlight{c.doc.rangeOf(name.Span)})
		}
	}
	return highlights, nil
}

func (s *server) references(ctx context.Context, p referenceParams) ([]location, error) {
	c, err := s.cursorAt(p.positionParams)
	if err != nil {
		return nil, err
	}
	target, ok := c.referenceAt(c.offset)
	if !ok || target.Decl == 0 {
		return nil, nil
	}
	found, err := s.search(ctx, c, target, c.nameOf(target.Decl))
	if err != nil {
		return nil, err
	}
	locations := []location{}
	for _, file := range found.files {
		for _, span := range found.spansIn(file) {
			if p.Context.IncludeDeclaration || !file.declares[span] {
				locations = append(locations, location{s.uriOf(file.path), file.rangeOf(span)})
			}
		}
	}
	return locations, nil
}
