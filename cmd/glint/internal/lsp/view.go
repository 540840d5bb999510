package lsp

import (
	"sort"

	"github.com/glint/glint/cmd/glint/internal/project"
	"github.com/glint/glint/internal/front"
	"github.com/glint/glint/internal/front/link"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// A view is the analysis of a file, its root, under some conditions. The root
// comes first in the source, so its offsets are the same there as in the file.
type view struct {
	*front.Analysis
	tree   *project.Tree
	opened map[string]bool // the files that it asked for, whether or not there were any

	// These are made on demand.
	texts []*text // parallel to Files
	names []front.Reference
}

// analyze returns a new view. The texts take the place of files on disk.
func (w *workspace) analyze(path string, conditions map[string]bool, texts map[string]string) (*view, error) {
	tree, err := w.treeOf(path)
	if err != nil {
		return nil, err
	}
	name, err := tree.Name(path)
	if err != nil {
		return nil, err
	}
	overlay := &project.Overlay{Texts: texts, Opened: map[string]bool{}}
	own, packages := tree.FS(overlay)
	a, err := front.Analyze(own, name, link.Options{
		Conditions: conditions, Constants: w.settings.Constants, Packages: packages, FlattenBlocks: w.settings.FlattenBlocks,
	})
	if err != nil {
		return nil, err
	}
	return &view{Analysis: a, tree: tree, opened: overlay.Opened, texts: make([]*text, len(a.Files))}, nil
}

// viewOf returns the view of a document under the settings' conditions.
func (w *workspace) viewOf(d *document) (*view, error) {
	if d.view != nil {
		return d.view, nil
	}
	v, err := w.analyze(d.path, w.settings.Conditions, w.unsaved())
	d.view = v
	return v, err
}

// A cursor is a place in a document, and a view in which the code there is on.
type cursor struct {
	*view
	doc    *document
	offset uint32
}

func (w *workspace) cursorAt(p positionParams) (cursor, error) {
	d, err := w.document(p.TextDocument.URI)
	if err != nil {
		return cursor{}, err
	}
	c := cursor{doc: d, offset: d.offset(p.Position)}
	c.view, err = w.viewOf(d)
	if err != nil {
		return cursor{}, err
	}
	offset, off := c.inactiveCode()
	if !off {
		return c, nil
	}
	if conditions, ok := w.activate(d.content, offset, w.settings.Conditions); ok {
		c.view, err = w.analyze(d.path, conditions, w.unsaved())
	}
	return c, err
}

// inactiveCode returns an offset in the code at the cursor, if conditions turn that off.
func (c cursor) inactiveCode() (offset uint32, off bool) {
	if _, off := inactiveAt(c.Tree, c.offset); off || len(c.Tree.Inactive) == 0 {
		return c.offset, off
	}
	// A statement that is not finished ends before the cursor.
	last := c.statementSoFar().back(0)
	_, off = inactiveAt(c.Tree, last.Span.Start)
	return last.Span.Start, off && last.text != "" && last.text != "}"
}

// scope returns the declared and imported names at the cursor, the innermost first.
func (c cursor) scope() []link.Name {
	// A function that lacks its closing brace ends at its last token, which may be before the cursor.
	globals := c.Tree.Globals
	after := sort.Search(len(globals), func(i int) bool { return globals[i].Extent.Start > c.offset })
	if after > 0 && c.Tree.Decls[globals[after-1].Decl].Damaged {
		return c.Scope(min(c.offset, globals[after-1].Extent.End-1))
	}
	return c.Scope(c.offset)
}

// inRoot reports whether a span lies in the root.
func (v *view) inRoot(span ir.Span) bool { return span.Start <= v.Files[0].Span.End }

// A place is a span within one file. The module of the host's constants has the path "".
type place struct {
	path string
	span ir.Span
}

// locate returns where a span of the source lies, and the text of that file.
func (v *view) locate(span ir.Span) (place, *text) {
	i := v.Source.FileIndex(span.Start)
	file := v.Files[i]
	if v.texts[i] == nil {
		v.texts[i] = newText(v.Source.Slice(file.Span))
	}
	p := place{span: ir.Span{Start: span.Start - file.Span.Start, End: min(span.End, file.Span.End) - file.Span.Start}}
	if file.Path != "" {
		p.path = v.tree.Path(file.Package, file.Path)
	}
	return p, v.texts[i]
}

// location returns a span as the client knows it, unless it is in no file.
func (w *workspace) location(v *view, span ir.Span) (location, bool) {
	p, t := v.locate(span)
	return location{w.uriOf(p.path), t.rangeOf(p.span)}, p.path != ""
}

// references returns every name that has a meaning, in source order.
func (v *view) references() []front.Reference {
	if v.names == nil {
		v.names = v.References()
	}
	return v.names
}

// referenceAt returns the name that an offset is in or just after.
func (v *view) referenceAt(offset uint32) (front.Reference, bool) {
	names := v.references()
	i := sort.Search(len(names), func(i int) bool { return names[i].Span.End >= offset })
	if i == len(names) || !touches(names[i].Span, offset) {
		return front.Reference{}, false
	}
	return names[i], true
}

// nameOf returns a declaration's name as it is written. In the tree, the linker may have changed it.
func (v *view) nameOf(id syntax.DeclID) string { return v.Source.Slice(v.Tree.Decls[id].NameSpan) }

// ownerOf returns the structure of a member. Its id is just before that of the first.
func (v *view) ownerOf(member syntax.DeclID) syntax.DeclID {
	for v.Tree.Decls[member].Kind == syntax.MemberDecl {
		member--
	}
	return member
}
