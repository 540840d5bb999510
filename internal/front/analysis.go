package front

import (
	"cmp"
	"io/fs"
	"slices"
	"sort"

	"github.com/glint/glint/internal/front/bind"
	"github.com/glint/glint/internal/front/check"
	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/front/link"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// An Analysis is all that the front end has learnt of a WESL or WGSL file and
// those that it imports, with or without errors. It covers the whole of the root,
// and of the other files what the root reaches. Offsets and spans are those of
// Source.Text, which starts with the root, less any byte order mark.
type Analysis struct {
	Source      *ir.Source
	Files       []link.File // those that were read; parallel to Source.Files
	Tree        *syntax.Tree
	Info        *check.Info
	Module      *ir.Module         // nil if there is an error
	Diagnostics []*diag.Diagnostic // those that Load gives, in source order

	stages  *stages
	fsys    fs.FS
	options link.Options
}

// Analyze is Load for tools. To analyze text that is not saved, give it a file
// system that has that text.
func Analyze(fsys fs.FS, root string, o link.Options) (*Analysis, error) {
	s := idle.Get().(*stages)
	s.found.Reset()
	s.checker.Thorough = true
	tree, ok, err := s.linker.Link(&s.parser, &s.binder, fsys, root, o, &s.found)
	if err != nil {
		return nil, err
	}
	a := &Analysis{Source: tree.Source, Files: s.linker.Files(), Tree: tree, Info: &s.checker.Info, stages: s, fsys: fsys, options: o}
	if ok {
		a.Module = s.translate(tree)
	} else {
		// More errors would be noise, but the types are still of use.
		s.order.Sort(tree, new(diag.List))
		s.checker.Check(tree, &s.order, new(diag.List))
	}
	s.found.Sort()
	a.Diagnostics = s.found.Items
	return a, nil
}

// Release lets a later call use the memory of Tree and Info, which makes it faster.
// The other fields stay valid, but no method may be called afterwards.
func (a *Analysis) Release() {
	s := a.stages
	a.stages = nil
	a.Tree = nil
	a.Info = nil
	s.checker.Thorough = false
	s.release(a.Source)
}

// WGSL returns the module as one file of plain WGSL, or "" if it has an error.
func (a *Analysis) WGSL() string {
	if a.Module == nil {
		return ""
	}
	return a.stages.linker.WGSL()
}

// Conditions returns the names of the conditions in the files that were read,
// sorted. Other values for them may lead to more files.
func (a *Analysis) Conditions() []string { return a.stages.linker.Conditions() }

// Contents returns what may follow a path and '::' in the root; see link.Contents.
func (a *Analysis) Contents(path []string) []link.Name {
	return link.Contents(a.fsys, a.Files[0].Path, a.options, path)
}

// A Reference is a name in the source, and the declaration that it stands for. The
// name differs from the declaration's where an import has 'as'.
type Reference struct {
	Span ir.Span       // of the name alone
	Decl syntax.DeclID // 0 for a predeclared name, print and assert among them
	Expr syntax.ExprID // an IdentExpr or MemberExpr; 0 in a declaration or an import
}

// References returns every name that has a meaning, in source order: those of
// declarations, their uses, members of structures, and the items of imports.
func (a *Analysis) References() []Reference {
	t := a.Tree
	var refs []Reference
	members := a.members()
	for _, g := range t.Globals {
		for id := g.Decl; id < g.Locals.End; id++ {
			if t.Decls[id].Name != 0 {
				refs = append(refs, Reference{Span: t.Decls[id].NameSpan, Decl: id})
			}
		}
		for _, id := range t.Idents[g.Idents.First:g.Idents.End] {
			e := &t.Exprs[id]
			if t.Decls[e.Decl()].Name != 0 || e.Decl() == 0 && (e.Sym.Predeclared() || t.Debugs(t.Enables, e.Sym)) {
				refs = append(refs, Reference{t.NameSpan(id), e.Decl(), id})
			}
		}
	}
	for id := range t.Exprs {
		e := &t.Exprs[id]
		if e.Kind != syntax.MemberExpr {
			continue
		}
		base := a.TypeOf(e.X)
		if base != nil && base.Kind == ir.KindPointer {
			base = base.Elem
		}
		if member := members[memberKey{base, e.Sym}]; member != 0 {
			refs = append(refs, Reference{t.MemberSpan(e), member, syntax.ExprID(id)})
		}
	}
	for i, imp := range t.Imports {
		target := a.stages.linker.Imported(i)
		if target == 0 {
			continue
		}
		item := t.Segments[imp.Path].Span
		refs = append(refs, Reference{Span: item, Decl: target})
		if imp.Name.Span != item {
			refs = append(refs, Reference{Span: imp.Name.Span, Decl: target})
		}
	}
	slices.SortFunc(refs, func(a, b Reference) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return refs
}

type memberKey struct {
	owner *ir.Type
	name  syntax.Symbol
}

// members returns the declarations of the members of the valid structures.
func (a *Analysis) members() map[memberKey]syntax.DeclID {
	members := map[memberKey]syntax.DeclID{}
	for _, g := range a.Tree.Globals {
		d := &a.Tree.Decls[g.Decl]
		owner := a.Info.Decls[g.Decl].Type
		if d.Kind != syntax.StructDecl || owner == nil {
			continue
		}
		for id := d.Fields.First; id < d.Fields.End; id++ {
			members[memberKey{owner, a.Tree.Decls[id].Name}] = id
		}
	}
	return members
}

// ExprAt returns the innermost expression whose text holds the byte at offset, or 0.
func (a *Analysis) ExprAt(offset uint32) syntax.ExprID {
	// Operands have lower ids, so the first that holds it is the innermost.
	for id := range a.Tree.Exprs {
		if span := a.Tree.Exprs[id].Span; span.Start <= offset && offset < span.End {
			return syntax.ExprID(id)
		}
	}
	return 0
}

// TypeOf returns the type of an expression, the store type of a reference, or the
// type that the expression names. It is nil if there is none, or it is not known.
func (a *Analysis) TypeOf(id syntax.ExprID) *ir.Type {
	return cmp.Or(a.Info.Exprs[id].Type, a.Info.Named[id])
}

// ValueOf returns the value of a const-expression, converted as its context needs.
func (a *Analysis) ValueOf(id syntax.ExprID) (value ir.Const, ok bool) {
	e := &a.Info.Exprs[id]
	if e.Type == nil || e.Stage != check.Const {
		return ir.Const{}, false
	}
	return a.Info.Value(e), true
}

// Scope returns the declared and imported names that mean something at an offset,
// the innermost first. It leaves out those that are hidden, and the predeclared ones.
func (a *Analysis) Scope(offset uint32) []link.Name {
	t := a.Tree
	var names []link.Name
	seen := map[string]bool{}
	add := func(name link.Name) {
		if !seen[name.Name] {
			seen[name.Name] = true
			names = append(names, name)
		}
	}
	after := sort.Search(len(t.Globals), func(i int) bool { return t.Globals[i].Extent.Start > offset })
	if after > 0 {
		for id := range bind.LocalsAt(t, &t.Globals[after-1], offset) {
			add(link.Name{Name: t.Name(t.Decls[id].Name), Kind: t.Decls[id].Kind, Decl: id})
		}
	}
	for name := range a.stages.linker.ModuleScope(a.Source.FileIndex(offset)) {
		add(name)
	}
	return names
}
