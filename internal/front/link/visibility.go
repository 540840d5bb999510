package link

import (
	"cmp"
	"slices"
	"sort"

	"github.com/glint/glint/internal/front/syntax"
)

// This file is the specification's "Visibility". Most WESL is older than those
// rules, and names what it likes across packages. So they bind only the files that
// take them up, by saying 'public' or 'private' anywhere.

// visibility returns the one that a declaration has in effect.
func (l *Linker) visibility(id globalID) syntax.Visibility {
	g := &l.globals[id]
	if !g.file.UsesVisibility {
		return syntax.Public
	}
	return g.Visibility
}

// visible reports whether the file from may name a declaration.
func (l *Linker) visible(id globalID, from *file) bool {
	switch owner := l.globals[id].file; l.visibility(id) {
	case syntax.Private:
		return from == owner
	case syntax.Unmarked:
		return from.module.pkg == owner.module.pkg
	default:
		return true
	}
}

func (l *Linker) notVisible(id globalID, use syntax.Ident) {
	g := &l.globals[id]
	name := l.tree.Name(use.Sym)
	limit, cure := "is visible only within its package", "declare it 'public'"
	if g.Visibility == syntax.Private {
		limit, cure = "is private to its module", "remove 'private' from its declaration"
	}
	d, _ := l.errorf(use.Span, "'%s' of '%s' %s", name, g.file.module, limit)
	d.Notef(l.decl(id).NameSpan, "'%s' is declared here", name).Helpf("to use it here, %s", cure)
}

// checkReexport applies "A re-export cannot widen visibility". A file that
// re-exports has taken up the rules for its own package.
func (l *Linker) checkReexport(f *file, imp *syntax.Import, target globalID) {
	g := &l.globals[target]
	if g.Visibility == syntax.Public || g.file.module.pkg != f.module.pkg && !g.file.UsesVisibility {
		return
	}
	declared := l.decl(target)
	name := l.tree.Name(declared.Name)
	d, _ := l.errorf(l.tree.Segments[imp.Path].Span, "'%s' cannot be imported publicly, because it is not declared 'public'", name)
	d.Notef(declared.NameSpan, "'%s' is declared here", name)
}

// checkInterface applies the rules on what a module shows to the host, and to
// other modules through its aliases.
func (l *Linker) checkInterface() {
	root := l.root()
	// A root with a public import has chosen its interface. In any other, all that
	// is reached belongs to it.
	chosen := false
	for _, imp := range l.tree.Imports[root.Imports.First:root.Imports.End] {
		chosen = chosen || imp.Public
	}
	structures := map[globalID]globalID{}
	for _, id := range l.reached {
		g := &l.globals[id]
		d := l.decl(id)
		if !g.file.UsesVisibility {
			continue
		}
		name := l.tree.Name(d.Name)
		private := g.Visibility == syntax.Private
		leftOut := chosen && g.file != root && g.exposed == 0
		switch {
		case d.Kind == syntax.AliasDecl:
			l.checkAlias(id, structures)
		case private && (l.isResource(d) || l.hasAttribute(d, syntax.SymVertex, syntax.SymFragment, syntax.SymCompute)):
			e, _ := l.errorf(d.NameSpan, "'%s' cannot be private, because the host must be able to name it", name)
			e.Helpf("remove 'private'")
		case d.Kind == syntax.OverrideDecl && d.Init != 0:
			g.hidden = private || leftOut
		case d.Kind == syntax.OverrideDecl && private:
			l.errorf(d.NameSpan, "private override '%s' needs a default, because the host cannot set it", name)
		case leftOut && (d.Kind == syntax.OverrideDecl || l.isResource(d)):
			e, _ := l.errorf(d.NameSpan, "'%s' is used, but is not among the root's public imports, so the host cannot give it a value", name)
			e.Helpf("add 'public import %s::%s;' to %s", g.file.module, name, root.path)
		}
	}
}

func (l *Linker) isResource(d *syntax.Decl) bool {
	return d.Kind == syntax.VarDecl && l.hasAttribute(d, syntax.SymGroup, syntax.SymBinding)
}

func (l *Linker) hasAttribute(d *syntax.Decl, names ...syntax.Symbol) bool {
	return slices.ContainsFunc(l.tree.Attrs(d.Attrs), func(a syntax.Attr) bool { return slices.Contains(names, a.Name) })
}

// checkAlias applies the rule that an alias "must not be more visible than the
// structure" that it names.
func (l *Linker) checkAlias(id globalID, structures map[globalID]globalID) {
	structure := l.structureOf(id, structures)
	if structure == noGlobal || l.visibility(id) <= l.visibility(structure) {
		return
	}
	alias := l.decl(id)
	target := l.decl(structure)
	d, _ := l.errorf(alias.NameSpan, "alias '%s' is more visible than the structure '%s' that it names", l.tree.Name(alias.Name), l.tree.Name(target.Name))
	d.Notef(target.NameSpan, "'%s' is declared here", l.tree.Name(target.Name))
}

// structureOf returns the structure at the end of a chain of aliases, or noGlobal.
// It remembers each alias in known, so that no chain is walked twice.
func (l *Linker) structureOf(id globalID, known map[globalID]globalID) globalID {
	var chain []globalID
	for id != noGlobal && l.decl(id).Kind == syntax.AliasDecl {
		if end, seen := known[id]; seen {
			id = end
			break
		}
		known[id] = noGlobal // which ends a cycle
		chain = append(chain, id)
		id = l.globalOf(l.tree.Exprs[l.decl(id).Type].Decl())
	}
	if id != noGlobal && l.decl(id).Kind != syntax.StructDecl {
		id = noGlobal
	}
	for _, alias := range chain {
		known[alias] = id
	}
	return id
}

// globalOf returns the global whose declaration is d, or noGlobal.
func (l *Linker) globalOf(d syntax.DeclID) globalID {
	i, found := sort.Find(len(l.globals), func(i int) int { return cmp.Compare(d, l.globals[i].Decl) })
	if !found {
		return noGlobal
	}
	return globalID(i)
}
