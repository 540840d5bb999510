package link

import (
	"slices"

	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// A wildcard is an import of all that a file offers.
type wildcard struct {
	file *file
	star ir.Span
}

// checkWildcards opens the modules that f imports by wildcard, and applies the
// rules of the specification's table "Import errors and warnings". It cannot wait
// for a use, because a wildcard may hide even a predeclared name.
func (l *Linker) checkWildcards(f *file) {
	count := 0
	for i := f.Imports.First; i < f.Imports.End; i++ {
		imp := l.tree.Imports[i]
		if !imp.Wildcard() {
			continue
		}
		count++
		if count > MaxWildcards {
			l.errorf(imp.Name.Span, "the file has more wildcard imports than the limit of %d", MaxWildcards)
			f.lacksWildcard = true
			break
		}
		owner := l.openWildcard(f, &imp)
		switch {
		case owner == nil:
			f.lacksWildcard = true
		case owner != f && !slices.ContainsFunc(f.wildcards, func(w wildcard) bool { return w.file == owner }):
			f.wildcards = append(f.wildcards, wildcard{owner, imp.Name.Span})
		}
	}
	if len(f.wildcards) > 0 || f.Wildcardable {
		l.checkShadows(f)
	}
}

// openWildcard returns the file that a wildcard import names, or nil.
func (l *Linker) openWildcard(f *file, imp *syntax.Import) *file {
	path := l.flatten(imp.Path)
	m := l.resolveModule(f, path)
	if m == nil {
		return nil
	}
	owner, err := l.open(m)
	if err != nil {
		l.noFile(m, append(path, imp.Name), err)
		return nil
	}
	l.use(owner)
	if m.pkg == f.module.pkg || m.pkg.fsys == nil {
		return owner
	}
	if !owner.Wildcardable {
		l.trigger(f, syntax.SymUnsupportedWildcard, diag.Error, imp.Statement, imp.Name.Span,
			"module '%s' of another package is not marked '@!wildcardable'", m)
	}
	if f.module.pkg != l.own {
		l.trigger(f, syntax.SymCrossPackageWildcard, diag.Error, imp.Statement, imp.Name.Span,
			"a library imports module '%s' of another package by wildcard", m)
	}
	return owner
}

// trigger reports the text under span by a rule that filters can suppress. The
// item is the import or declaration that holds it.
func (l *Linker) trigger(f *file, rule syntax.Symbol, byDefault diag.Severity, item, span ir.Span, format string, args ...any) *diag.Diagnostic {
	cure := "give it another name"
	if byDefault == diag.Error {
		cure = "import each name that is needed"
	}
	return l.errs.Addf(f.Severity(rule, item, byDefault), span, format, args...).
		Helpf("%s, or allow this with '@diagnostic(off, %s)'", cure, rule.FixedName())
}

// checkShadows warns of the names of f that hide a wildcard's, or that would hide
// a predeclared one from those who import f by wildcard.
func (l *Linker) checkShadows(f *file) {
	for e := range l.exports(f, f) {
		var item, span ir.Span
		var offered bool
		if e.kind == declared {
			item = l.globals[e.global].Extent
			span = l.decl(e.global).NameSpan
			offered = l.visibility(e.global) == syntax.Public
		} else {
			imp := &l.tree.Imports[e.imp]
			item = imp.Statement
			span = imp.Name.Span
			offered = imp.Public
		}
		name := l.tree.Name(e.name)
		inWGSL := e.name.Predeclared() && name != "i64" && name != "u64" && name != "f64" // Those are glint's own.
		if f.Wildcardable && offered && inWGSL && !e.name.IsTileName() {
			l.trigger(f, syntax.SymBuiltinShadow, diag.Warning, item, span, "'%s' hides the predeclared '%[1]s' wherever this module is imported by wildcard", name)
		}
		for _, w := range f.wildcards {
			if l.offers(w.file, f, e.name) && !l.importsFrom(f, e, w.file) {
				l.trigger(f, syntax.SymWildcardShadow, diag.Warning, item, span, "'%s' hides the one that a wildcard imports from '%s'", name, w.file.module).
					Notef(w.star, "the wildcard is here")
				break
			}
		}
	}
}

// importsFrom reports whether e imports the item of that very name from owner,
// and so hides nothing.
func (l *Linker) importsFrom(f *file, e export, owner *file) bool {
	if e.kind != importedByName {
		return false
	}
	path := l.flatten(l.tree.Imports[e.imp].Path)
	same := false
	l.quietly(func() {
		same = path[len(path)-1].Sym == e.name && l.resolveModule(f, path[:len(path)-1]) == owner.module
	})
	return same
}

// offers reports whether a wildcard import of owner brings a name into the file from.
func (l *Linker) offers(owner, from *file, name syntax.Symbol) bool {
	b := l.names[nameKey{owner.index, name}]
	return b.kind == declared && l.visible(b.global, from) || b.kind == importedByName && l.tree.Imports[b.imp].Public
}

// searchWildcards finds the name of use among the wildcard imports of f. That two
// of them offer different declarations is an error "only where the name is referenced".
func (l *Linker) searchWildcards(f *file, use syntax.Ident) binding {
	found := binding{kind: notInWildcards}
	var first wildcard
	for _, w := range f.wildcards {
		if !l.offers(w.file, f, use.Sym) {
			continue
		}
		b := l.lookUp(w.file, use.Sym)
		if b.kind == importedByName {
			b.global = l.resolveImport(w.file, b.imp, 1)
		}
		switch name := l.tree.Name(use.Sym); {
		case found.kind == notInWildcards:
			found = binding{kind: fromWildcard, global: b.global}
			first = w
		case b.global != found.global && b.global != noGlobal && found.global != noGlobal:
			d, _ := l.errorf(use.Span, "'%s' is ambiguous: both '%s' and '%s' have one", name, first.file.module, w.file.module)
			d.Notef(first.star, "one is imported here").Notef(w.star, "the other is imported here").
				Helpf("choose one with 'import %s::%s;'", first.file.module, name)
			return binding{kind: fromWildcard, global: noGlobal}
		}
	}
	return found
}
