package link

import (
	"io/fs"
	"iter"

	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/front/syntax"
)

// This file answers the questions of an editor.

// A Name is a name that can be written somewhere, with its meaning.
type Name struct {
	Name string
	Kind syntax.DeclKind // 0 for a module or a package, or an import that was not followed
	Decl syntax.DeclID   // 0 where Kind is, and in the results of Contents
}

func (l *Linker) nameOf(e export) Name {
	name := Name{Name: l.tree.Name(e.name)}
	target := e.global
	if e.kind == importedByName {
		target = l.importTarget(e.imp)
	}
	if target != noGlobal {
		name.Kind = l.decl(target).Kind
		name.Decl = l.globals[target].Decl
	}
	return name
}

func (l *Linker) importTarget(index uint32) globalID {
	if !l.imports[index].asItem {
		return noGlobal
	}
	return l.imports[index].target
}

// Imported returns the declaration that Tree.Imports[index] names. It is 0 for a
// module, and outside the root for an import that nothing reached uses.
func (l *Linker) Imported(index int) syntax.DeclID {
	if target := l.importTarget(uint32(index)); target != noGlobal {
		return l.globals[target].Decl
	}
	return 0
}

// ModuleScope yields the names at the module scope of Source.Files[index]. Of
// two that are equal, the first hides the second.
func (l *Linker) ModuleScope(index int) iter.Seq[Name] {
	return func(yield func(Name) bool) {
		for e := range l.moduleScope(l.files[index]) {
			// A declaration may have been renamed for the host.
			name := l.nameOf(e)
			if e.kind == declared {
				name.Name = l.tree.Source.Slice(l.decl(e.global).NameSpan)
			}
			if !yield(name) {
				return
			}
		}
	}
}

// Contents returns what may follow a path and '::' in the file root: declarations,
// and then modules. For the empty path, it returns what a path may start with.
func Contents(fsys fs.FS, root string, o Options, path []string) []Name {
	var l Linker
	if l.start(new(syntax.Parser), fsys, root, o, new(diag.List)) != nil {
		return nil
	}
	var names []Name
	modules := l.packageNames()
	if len(path) > 0 {
		m := l.moduleNamed(path)
		if m == nil {
			return nil
		}
		modules = m.submodules()
		if owner, err := l.open(m); err == nil {
			for e := range l.exports(owner, l.root()) {
				name := l.nameOf(e)
				names = append(names, Name{Name: name.Name, Kind: name.Kind})
			}
		}
	}
	for _, module := range modules {
		names = append(names, Name{Name: module})
	}
	return names
}

// moduleNamed returns the module that a path in the root's code names, or nil.
func (l *Linker) moduleNamed(words []string) *module {
	var path []syntax.Ident
	for _, word := range words {
		if !syntax.IsSegment(word) && word != "package" && word != "super" {
			return nil
		}
		path = append(path, syntax.Ident{Sym: l.tree.Intern(word)})
	}
	return l.resolveModule(l.root(), l.expandFirst(l.root(), path))
}
