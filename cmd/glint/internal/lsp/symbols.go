package lsp

import (
	"context"
	"strings"

	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// maxSymbols bounds the answer to a search of the workspace. A longer query narrows it.
const maxSymbols = 500

// symbolKinds has the declarations that are listed as symbols.
var symbolKinds = map[syntax.DeclKind]symbolKind{
	syntax.VarDecl:      symbolVariable,
	syntax.ConstDecl:    symbolConstant,
	syntax.OverrideDecl: symbolConstant,
	syntax.AliasDecl:    symbolType,
	syntax.StructDecl:   symbolStruct,
	syntax.MemberDecl:   symbolField,
	syntax.FuncDecl:     symbolFunction,
}

func (s *server) documentSymbols(_ context.Context, p documentParams) ([]documentSymbol, error) {
	doc, err := s.document(p.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	v, err := s.viewOf(doc)
	if err != nil {
		return nil, err
	}
	describe := func(id syntax.DeclID, extent ir.Span) documentSymbol {
		d := &v.Tree.Decls[id]
		return documentSymbol{
			Name: v.nameOf(id), Detail: v.detail(id), Kind: symbolKinds[d.Kind],
			Range: doc.rangeOf(extent), SelectionRange: doc.rangeOf(d.NameSpan),
		}
	}
	symbols := []documentSymbol{}
	for _, g := range v.Tree.Globals {
		d := &v.Tree.Decls[g.Decl]
		if !v.inRoot(g.Extent) || symbolKinds[d.Kind] == 0 {
			continue
		}
		symbol := describe(g.Decl, g.Extent)
		if d.Kind == syntax.StructDecl {
			for member := d.Fields.First; member < d.Fields.End; member++ {
				symbol.Children = append(symbol.Children, describe(member, v.Tree.Decls[member].Span))
			}
		}
		symbols = append(symbols, symbol)
	}
	return symbols, nil
}

// workspaceSymbols finds the module-scope declarations whose names hold the query, in any case.
func (s *server) workspaceSymbols(ctx context.Context, p workspaceSymbolParams) ([]workspaceSymbol, error) {
	paths, err := s.shaders(ctx)
	if err != nil {
		return nil, err
	}
	query := strings.ToLower(p.Query)
	symbols := []workspaceSymbol{}
	for _, path := range paths {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		t := newText(s.read(path))
		tree := syntax.ParseText(t.content, new(diag.List))
		for _, g := range tree.Globals {
			d := &tree.Decls[g.Decl]
			name := t.slice(d.NameSpan)
			if symbolKinds[d.Kind] == 0 || !strings.Contains(strings.ToLower(name), query) {
				continue
			}
			symbols = append(symbols, workspaceSymbol{name, symbolKinds[d.Kind], location{s.uriOf(path), t.rangeOf(d.NameSpan)}})
			if len(symbols) == maxSymbols {
				return symbols, nil
			}
		}
	}
	return symbols, nil
}

// inlayHints shows the type of each declaration that leaves it out.
func (s *server) inlayHints(_ context.Context, p rangeParams) ([]inlayHint, error) {
	doc, err := s.document(p.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	v, err := s.viewOf(doc)
	if err != nil {
		return nil, err
	}
	span := doc.span(p.Range)
	hints := []inlayHint{}
	for id := range v.Tree.Decls {
		d, t := &v.Tree.Decls[id], v.Info.Decls[id].Type
		if d.Type == 0 && d.Init != 0 && t != nil && touches(span, d.NameSpan.End) {
			hints = append(hints, inlayHint{doc.position(d.NameSpan.End), ": " + t.String(), hintType})
		}
	}
	return hints, nil
}
