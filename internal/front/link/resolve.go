package link

import (
	"slices"

	"github.com/glint/glint/internal/front/bind"
	"github.com/glint/glint/internal/front/syntax"
)

// imported is what the linker has learnt of an import.
type imported struct {
	asItem   bool     // it has been resolved as a declaration path, with the result target
	asModule bool     // a path has started with its name
	target   globalID // noGlobal if that failed
}

// resolveIdent returns the declaration that an identifier in g names, by the
// specification's "Scope precedence". If there is none, the name is predeclared,
// or else an error has been reported.
func (l *Linker) resolveIdent(g *global, id syntax.ExprID) (target globalID, predeclared bool) {
	f := g.file
	e := l.tree.Exprs[id]
	if e.Sym == 0 { // a syntax error
		return noGlobal, false
	}
	if e.Qualified() {
		return l.resolvePath(f, l.expand(f, l.tree.Path(id)), 0), false
	}
	b := l.lookUp(f, e.Sym)
	if b.kind == unbound && len(f.wildcards) > 0 {
		b = l.searchWildcards(f, syntax.Ident{Sym: e.Sym, Span: l.tree.NameSpan(id)})
		l.names[nameKey{f.index, e.Sym}] = b
	}
	switch {
	case b.kind == declared || b.kind == fromWildcard:
		return b.global, false
	case b.kind == importedByName:
		return l.resolveImport(f, b.imp, 0), false
	case e.Sym.Predeclared() || l.tree.Debugs(f.Enables|l.root().Enables, e.Sym):
		return noGlobal, true
	case bind.Trusted(l.tree, &g.Global) && !f.lacksWildcard && !f.Foreign:
		l.undeclared(g, id)
	}
	return noGlobal, false
}

// resolveImport returns the declaration that an import of the file f names. The
// depth counts the public imports that have led here.
func (l *Linker) resolveImport(f *file, index uint32, depth int) globalID {
	if l.imports[index].asItem {
		return l.imports[index].target
	}
	imp := l.tree.Imports[index]
	target := noGlobal
	if depth > MaxReexports {
		l.errorf(imp.Name.Span, "'%s' leads to no declaration: its public imports form a cycle, or a chain of more than %d",
			l.tree.Name(imp.Name.Sym), MaxReexports)
	} else {
		target = l.resolvePath(f, l.flatten(imp.Path), depth)
	}
	if imp.Public && target != noGlobal {
		l.checkReexport(f, &imp, target)
	}
	l.imports[index].asItem = true
	l.imports[index].target = target
	return target
}

// flatten returns the segments of a path, from the first.
func (l *Linker) flatten(last syntax.SegmentID) []syntax.Ident {
	path := make([]syntax.Ident, 0, 8)
	for id := last; id != 0; id = l.tree.Segments[id].Prefix {
		path = append(path, l.tree.Segments[id].Ident)
	}
	slices.Reverse(path)
	return path
}

// expand is flatten for a path in the code of f, whose "first segment may also be
// a name bound by an import, which expands to its import path".
func (l *Linker) expand(f *file, last syntax.SegmentID) []syntax.Ident {
	return l.expandFirst(f, l.flatten(last))
}

func (l *Linker) expandFirst(f *file, path []syntax.Ident) []syntax.Ident {
	// A declaration is never a module, so it hides no package.
	if l.names[nameKey{f.index, path[0].Sym}].kind != importedByName {
		return path
	}
	index := l.lookUp(f, path[0].Sym).imp
	l.imports[index].asModule = true
	return append(l.flatten(l.tree.Imports[index].Path), path[1:]...)
}

// resolvePath returns the declaration that a path in the file f names. All but its
// last segment are the module path.
func (l *Linker) resolvePath(f *file, path []syntax.Ident, depth int) globalID {
	item := path[len(path)-1]
	if slices.ContainsFunc(path, func(segment syntax.Ident) bool { return segment.Sym == 0 }) { // a syntax error
		return noGlobal
	}
	if len(path) == 1 {
		if m := l.resolveModule(f, path); m != nil {
			l.notADeclaration(m, item)
		}
		return noGlobal
	}
	m := l.resolveModule(f, path[:len(path)-1])
	if m == nil {
		return noGlobal
	}
	owner, err := l.open(m)
	if err != nil {
		l.noFile(m, path, err)
		return noGlobal
	}
	l.use(owner)
	switch b := l.lookUp(owner, item.Sym); {
	case b.kind == declared:
		if !l.visible(b.global, f) {
			l.notVisible(b.global, item)
		}
		return b.global
	case b.kind == importedByName && l.tree.Imports[b.imp].Public:
		return l.resolveImport(owner, b.imp, depth+1)
	}
	l.noItem(f, owner, item)
	return noGlobal
}

// resolveModule returns the module that a module path in the file f names, or nil.
// It reads no file.
func (l *Linker) resolveModule(f *file, path []syntax.Ident) *module {
	m := f.module
	for i, segment := range path {
		name := l.tree.Name(segment.Sym)
		switch {
		case segment.Sym == syntax.SymPackage:
			m = m.pkg.top
		case segment.Sym == syntax.SymSuper && m.parent == nil:
			d, _ := l.errorf(segment.Span, "'super' leads out of the package")
			d.Helpf("this module is '%s', and each 'super' takes one name off that; another package is imported by its name", f.module)
			return nil
		case segment.Sym == syntax.SymSuper:
			m = m.parent
		case i > 0:
			m = m.child(name)
		case l.packageNamed(name) == nil:
			l.noPackage(f, segment)
			return nil
		default:
			m = l.packageNamed(name).top
		}
	}
	return m
}
