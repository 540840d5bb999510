package link

import (
	"errors"
	"io/fs"
	"maps"
	"slices"
	"sort"
	"strings"

	"github.com/glint/glint/internal/front/bind"
	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// This file explains the names and paths that lead nowhere.

// undeclared reports a bare name, once for each file.
func (l *Linker) undeclared(g *global, id syntax.ExprID) {
	f := g.file
	sym := l.tree.Exprs[id].Sym
	d := bind.Undeclared(l.tree, l.errs, &g.Global, id, func(yield func(string) bool) {
		for e := range l.moduleScope(f) {
			if !yield(l.tree.Name(e.name)) {
				return
			}
		}
	})
	l.names[nameKey{f.index, sym}] = binding{kind: fromWildcard, global: noGlobal}
	if d.Message == "" || len(d.Notes) > 0 || l.noteDisabled(d, f, sym) {
		return
	}
	// The commonest cause is a missing import.
	for _, other := range l.files {
		if l.offers(other, f, sym) {
			statement := "import " + l.pathFrom(f, other.module) + "::" + l.tree.Name(sym) + ";"
			top := ir.Span{Start: f.Span.Start, End: f.Span.Start}
			d.Helpf("add '%s'", statement).Fix = diag.Fix{Span: top, Text: statement + "\n"}
			return
		}
	}
}

// pathFrom returns the path of a module as the file f would write it.
func (l *Linker) pathFrom(f *file, m *module) string {
	if m.pkg == f.module.pkg {
		return "package" + strings.TrimPrefix(m.String(), m.pkg.top.name)
	}
	return m.String()
}

// noteDisabled adds to d the place in f where a name would be declared or imported
// under other conditions, and reports whether there is one.
func (l *Linker) noteDisabled(d *diag.Diagnostic, f *file, sym syntax.Symbol) bool {
	i := slices.IndexFunc(f.Disabled, func(name syntax.Ident) bool { return name.Sym == sym })
	if i >= 0 {
		d.Notef(f.Disabled[i].Span, "the conditions turn this '%s' off", l.tree.Name(sym))
		d.Help = ""
		d.Fix = diag.Fix{}
	}
	return i >= 0
}

// noPackage reports the first segment of a path in the file f.
func (l *Linker) noPackage(f *file, first syntax.Ident) {
	name := l.tree.Name(first.Sym)
	d, reported := l.errorf(first.Span, "there is no package '%s'", name)
	if !reported || l.noteDisabled(d, f, first.Sym) {
		return
	}
	starts := slices.AppendSeq(l.packageNames(), l.exportedNames(f, f))
	switch {
	case f.module.pkg.top.child(name).exists():
		d.Helpf("a path within this package starts with 'package::', as in 'package::%s'", name)
		d.Fix = diag.Fix{Span: first.Span, Text: "package::" + name}
	case f.module.parent != nil && f.module.parent.child(name).exists():
		d.Helpf("a path to a file beside this one starts with 'super::', as in 'super::%s'", name)
		d.Fix = diag.Fix{Span: first.Span, Text: "super::" + name}
	case d.Respell(name, slices.Values(starts)).Help == "":
		d.Helpf("a path starts with 'package', 'super', or the name of one of the Packages that the file is loaded with")
	}
}

// noFile reports that the module m cannot be opened. The path is m's, and one more segment.
func (l *Linker) noFile(m *module, path []syntax.Ident, err error) {
	item := path[len(path)-1]
	last := len(path) - 2
	if l.errs.Full() {
		return
	}
	if !errors.Is(err, fs.ErrNotExist) {
		l.errorf(path[last].Span, "cannot read module '%s': %v", m, err)
		return
	}
	if item.Sym != 0 && m.child(l.tree.Name(item.Sym)).exists() {
		l.notADeclaration(m.child(l.tree.Name(item.Sym)), item)
		return
	}
	// The fault is in the first segment for which there is nothing.
	wrong := m
	for last > 0 && path[last].Sym != syntax.SymSuper && !wrong.parent.exists() {
		wrong = wrong.parent
		last--
	}
	d, reported := l.errorf(path[last].Span, "there is no module '%s'", m)
	if !reported {
		return
	}
	d.Notef(ir.Span{}, "its file would be %s.wesl or %[1]s.wgsl", m.pkg.fileName(m.stem()))
	switch {
	case !wrong.exists():
		d.Respell(wrong.name, slices.Values(wrong.parent.submodules()))
	case item.Sym != 0: // the module is only a folder, so the item was likely meant for a file in it
		d.Suggest(l.tree.Name(item.Sym), slices.Values(m.submodules()))
	}
}

// notADeclaration reports a path that is used for a declaration, but names the module m.
func (l *Linker) notADeclaration(m *module, last syntax.Ident) {
	d, _ := l.errorf(last.Span, "'%s' is a module, but is used as a declaration", m)
	d.Helpf("name something in it, as in '%s::name'", l.tree.Name(last.Sym))
}

// noItem reports that owner offers the file from no item of the given name.
func (l *Linker) noItem(from, owner *file, item syntax.Ident) {
	name := l.tree.Name(item.Sym)
	m := owner.module
	switch {
	case l.errs.Full() || len(owner.syntaxErrors) > 0 && (owner.Foreign || l.tree.MayBeLost(name)):
		return
	case m.child(name).exists():
		l.notADeclaration(m.child(name), item)
		return
	}
	d, reported := l.errorf(item.Span, "module '%s' has no '%s'", m, name)
	switch b := l.names[nameKey{owner.index, item.Sym}]; {
	case !reported || l.noteDisabled(d, owner, item.Sym):
		return
	case m.pkg.fsys == nil:
		if d.Respell(name, slices.Values(slices.Sorted(maps.Keys(l.options.Constants)))).Help == "" {
			d.Helpf("give it a value among the Constants that the file is loaded with")
		}
	case b.kind == importedByName:
		d.Notef(l.tree.Imports[b.imp].Name.Span, "it imports '%s' here, for its own use", name).
			Helpf("import it from where it is declared, or make that a 'public import'")
	case d.Respell(name, l.exportedNames(owner, from)).Help == "":
		d.Respell(name, slices.Values(m.submodules()))
	}
}

// probeImports resolves the imports of the root that nothing uses. One that leads
// nowhere is allowed, but is most likely a mistake, and so earns a warning.
func (l *Linker) probeImports() {
	root := l.root()
	failed := 0
	for i := root.Imports.First; i < root.Imports.End && failed < diag.MaxErrors; i++ {
		imp := l.tree.Imports[i]
		state := l.imports[i]
		if imp.Wildcard() || state.asItem || state.asModule {
			continue
		}
		found := l.quietly(func() {
			if m := l.resolveModule(root, l.flatten(imp.Path)); m != nil && !m.exists() {
				l.resolveImport(root, i, 0)
			}
		})
		failed += len(found)
		for _, d := range found {
			if !l.needsOtherConditions(d) {
				d.Severity = diag.Warning
				l.errs.Add(d)
			}
		}
	}
}

// needsOtherConditions reports whether d is about a name that is only turned off.
func (l *Linker) needsOtherConditions(d *diag.Diagnostic) bool {
	if len(d.Notes) == 0 {
		return false
	}
	inactive := l.tree.Inactive
	at := d.Notes[0].Span
	i := sort.Search(len(inactive), func(i int) bool { return inactive[i].End > at.Start })
	return i < len(inactive) && at != ir.Span{} && inactive[i].Start <= at.Start
}

// quietly returns what resolve reports, and keeps it from the module's diagnostics.
// The files that it reads do not count as used.
func (l *Linker) quietly(resolve func()) []*diag.Diagnostic {
	errs := l.errs
	blamed := l.blamed
	probing := l.probing
	var found diag.List
	l.errs = &found
	l.blamed = map[ir.Span]bool{}
	l.probing = true
	resolve()
	l.errs = errs
	l.blamed = blamed
	l.probing = probing
	return found.Items
}
