package link

import (
	"iter"

	"github.com/glint/glint/internal/front/bind"
	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/front/syntax"
)

// A nameKey is a name in the module scope of one file.
type nameKey struct {
	file int32
	sym  syntax.Symbol
}

// A binding is what a name stands for in the module scope of a file.
type binding struct {
	kind   bindingKind
	global globalID // of a declared name, or one that a wildcard provides
	imp    uint32   // of an imported name: it indexes Tree.Imports
}

type bindingKind uint8

const (
	unbound bindingKind = iota
	declared
	importedByName
	// The rest remember a search of the file's wildcard imports.
	fromWildcard // or with noGlobal, a name that has had its error
	notInWildcards
)

// declareNames fills the module scope of a file.
func (l *Linker) declareNames(f *file) {
	t := l.tree
	for i := f.Imports.First; i < f.Imports.End; i++ {
		imp := &t.Imports[i]
		if imp.Wildcard() {
			continue
		}
		key := nameKey{f.index, imp.Name.Sym}
		earlier := l.names[key]
		if earlier.kind == unbound {
			l.names[key] = binding{kind: importedByName, imp: i}
			continue
		}
		first := &t.Imports[earlier.imp]
		name := t.Name(imp.Name.Sym)
		if !l.samePath(first.Path, imp.Path) {
			l.clash(key, diag.New(diag.Error, imp.Name.Span, "'%s' is imported twice, from different paths", name).
				Notef(first.Name.Span, "'%s' was first imported here", name).Helpf("give one another name with 'as'"))
		} else if imp.Public {
			l.names[key] = binding{kind: importedByName, imp: i}
		}
	}
	for id := globalID(f.Globals.First); id < globalID(f.Globals.End); id++ {
		d := l.decl(id)
		if d.Name == 0 { // an assertion, or a syntax error
			continue
		}
		key := nameKey{f.index, d.Name}
		switch earlier := l.names[key]; earlier.kind {
		case declared:
			var errs diag.List
			bind.Redeclared(t, &errs, l.globals[id].Decl, l.globals[earlier.global].Decl)
			for _, e := range errs.Items {
				// Libraries are written for sets of conditions that exclude each other, and
				// other linkers take the first declaration when such sets are mixed.
				if f.index > 0 {
					e.Severity = diag.Warning
					e.Helpf("the first is the one in use; to choose between them, use @if and @elif")
				}
				l.clash(key, e)
			}
			continue
		case importedByName:
			name := t.Name(d.Name)
			l.clash(key, diag.New(diag.Error, d.NameSpan, "'%s' is both imported and declared", name).
				Notef(t.Imports[earlier.imp].Name.Span, "'%s' is imported here", name).Helpf("give the import another name with 'as'"))
		}
		l.names[key] = binding{kind: declared, global: id}
	}
}

// samePath reports whether two paths are spelt alike. Two conditions that both
// hold often import the same name, and that is no conflict.
func (l *Linker) samePath(a, b syntax.SegmentID) bool {
	segments := l.tree.Segments
	for a != 0 && b != 0 && segments[a].Sym == segments[b].Sym {
		a, b = segments[a].Prefix, segments[b].Prefix
	}
	return a == 0 && b == 0
}

// clash takes the error of a name that is bound twice. All of the root is checked,
// but of another file only the names that are used.
func (l *Linker) clash(key nameKey, d *diag.Diagnostic) {
	if key.file == 0 {
		l.errs.Add(d)
	} else if l.clashes[key] == nil {
		l.clashes[key] = d
	}
}

// lookUp returns the binding of a name that is in use.
func (l *Linker) lookUp(f *file, sym syntax.Symbol) binding {
	key := nameKey{f.index, sym}
	if len(l.clashes) > 0 && l.clashes[key] != nil && !l.probing {
		l.errs.Add(l.clashes[key])
		delete(l.clashes, key)
	}
	return l.names[key]
}

// An export is a name that a file offers to others: one of its declarations, or
// a 'public import'.
type export struct {
	name syntax.Symbol
	binding
}

// exports yields what owner offers to the file from.
func (l *Linker) exports(owner, from *file) iter.Seq[export] {
	return func(yield func(export) bool) {
		for id := globalID(owner.Globals.First); id < globalID(owner.Globals.End); id++ {
			name := l.decl(id).Name
			if name != 0 && l.visible(id, from) && !yield(export{name, binding{kind: declared, global: id}}) {
				return
			}
		}
		for i := owner.Imports.First; i < owner.Imports.End; i++ {
			imp := &l.tree.Imports[i]
			if (imp.Public || owner == from) && !imp.Wildcard() && !yield(export{imp.Name.Sym, binding{kind: importedByName, imp: i}}) {
				return
			}
		}
	}
}

// exportedNames yields the names of exports.
func (l *Linker) exportedNames(owner, from *file) iter.Seq[string] {
	return func(yield func(string) bool) {
		for e := range l.exports(owner, from) {
			if !yield(l.tree.Name(e.name)) {
				return
			}
		}
	}
}

// moduleScope yields the names at the module scope of a file: its own, and then
// those of its wildcard imports, which its own may hide.
func (l *Linker) moduleScope(f *file) iter.Seq[export] {
	return func(yield func(export) bool) {
		owners := []*file{f}
		for _, w := range f.wildcards {
			owners = append(owners, w.file)
		}
		for _, owner := range owners {
			for e := range l.exports(owner, f) {
				if !yield(e) {
					return
				}
			}
		}
	}
}
