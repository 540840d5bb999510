// Package link makes one module of a WESL file and the files that it imports, by
// the WESL specification's "Imports" and "Visibility".
//
// No text is pasted together. Each file is parsed into the same tree when a name
// first leads to it, and identifiers are bound to declarations across files. What
// is left in Tree.Globals is the root's declarations and all that they reach, so
// the later stages see an ordinary module, and never look at the rest.
package link

import (
	"bytes"
	"io/fs"
	"slices"
	"strings"

	"github.com/glint/glint/internal/front/bind"
	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// Limits on a link, beside syntax.MaxSourceSize for all of its files together.
const (
	MaxFiles     = 4096
	MaxWildcards = 256 // in one file
	MaxReexports = 64  // public imports that a name passes through
)

// Options are those of shader.Load.
type Options struct {
	Conditions    map[string]bool
	Constants     map[string]float64
	Packages      map[string]fs.FS
	FlattenBlocks bool
}

// A Linker links one module at a time, and keeps its memory for the next. Its
// other methods describe the last link. The zero value is ready to use.
type Linker struct {
	parser  *syntax.Parser
	binder  *bind.Binder
	names   map[nameKey]binding // the module scope of each file
	globals []global            // by globalID
	imports []imported          // parallel to Tree.Imports
	reached []globalID          // in the order of discovery
	scratch bytes.Buffer
	run
}

// run is the part of a Linker that starts afresh with each link.
type run struct {
	tree    *syntax.Tree
	errs    *diag.List
	options Options

	text     strings.Builder // of the source, which grows file by file
	size     int             // of the files alone
	files    []*file         // parallel to Source.Files; the first is the root
	own      *pkg            // the root's package
	packages map[string]*pkg // those that have been named
	distinct []*pkg          // one for each file system

	unknown syntax.DeclID                // a BadDecl, for the names that do not resolve
	clashes map[nameKey]*diag.Diagnostic // of names that a file binds twice, until they are used
	blamed  map[ir.Span]bool             // the places of the errors so far
	probing bool                         // see probeImports
	foreign bool                         // a file in use is syntax.File.Foreign

	hiddenIDs []ir.Span // the @id attributes that have been taken off hidden overrides
}

// A globalID indexes the tree's Globals as they were parsed.
type globalID int32

const noGlobal globalID = -1

// A global is a module-scope declaration or assertion of any file that was read.
type global struct {
	syntax.Global
	file    *file
	reached bool
	exposed syntax.Symbol // its name in the root's 'public import' of it, if there is one
	hidden  bool          // an override that the host is not meant to set
}

// Link links the file root of fsys, and reports what is wrong with the module to
// errs. The error is for a root that cannot be read, or options that make no
// sense. If ok is true, the later stages can work on the tree whether or not there
// were errors. The tree belongs to the parser.
func (l *Linker) Link(p *syntax.Parser, b *bind.Binder, fsys fs.FS, root string, o Options, errs *diag.List) (tree *syntax.Tree, ok bool, err error) {
	if err := l.start(p, fsys, root, o, errs); err != nil {
		return nil, false, err
	}
	l.binder = b
	b.Reset(l.tree, errs)
	l.reachRoot()
	for i := 0; i < len(l.reached); i++ { // the list grows
		l.bindNames(l.reached[i])
	}
	l.checkInterface()
	l.probeImports()
	l.keepReached()
	l.nameDeclarations()
	return l.tree, !l.foreign && !errs.Full(), nil
}

// start reads the root into a new tree.
func (l *Linker) start(p *syntax.Parser, fsys fs.FS, root string, o Options, errs *diag.List) error {
	if err := checkOptions(fsys, o); err != nil {
		return err
	}
	clear(l.names)
	if l.names == nil {
		l.names = map[nameKey]binding{}
	}
	l.parser = p
	l.globals = l.globals[:0]
	l.imports = l.imports[:0]
	l.reached = l.reached[:0]
	l.run = run{
		errs: errs, options: o,
		packages: map[string]*pkg{}, clashes: map[nameKey]*diag.Diagnostic{}, blamed: map[ir.Span]bool{},
	}
	l.tree = p.Begin(new(ir.Source), syntax.Options{WESL: true, Conditions: o.Conditions, FlattenBlocks: o.FlattenBlocks})
	l.unknown = syntax.DeclID(len(l.tree.Decls))
	l.tree.Decls = append(l.tree.Decls, syntax.Decl{Kind: syntax.BadDecl})
	l.own = l.newPackage("", fsys)
	return l.openRoot(root)
}

func (l *Linker) root() *file { return l.files[0] }

func (l *Linker) decl(id globalID) *syntax.Decl { return &l.tree.Decls[l.globals[id].Decl] }

// reachRoot starts from all that the root declares or exports.
func (l *Linker) reachRoot() {
	root := l.root()
	l.use(root)
	l.contribute(root)
	for id := root.Globals.First; id < root.Globals.End; id++ {
		l.reach(globalID(id))
	}
	for i := root.Imports.First; i < root.Imports.End; i++ {
		imp := l.tree.Imports[i]
		if !imp.Public || imp.Wildcard() {
			continue
		}
		if id := l.resolveImport(root, i, 0); id != noGlobal && l.globals[id].exposed == 0 {
			l.globals[id].exposed = imp.Name.Sym
			l.reach(id)
		}
	}
}

// reach makes a declaration part of the module.
func (l *Linker) reach(id globalID) {
	g := &l.globals[id]
	if g.reached {
		return
	}
	g.reached = true
	l.reached = append(l.reached, id)
	l.errs.Add(l.tree.Faults(&g.Global)...)
	l.contribute(g.file)
}

// use reports the syntax errors of a file in which a name is looked up.
func (l *Linker) use(f *file) {
	if f.used || l.probing {
		return
	}
	f.used = true
	l.errs.Add(f.syntaxErrors...)
	l.foreign = l.foreign || f.Foreign
}

// contribute brings in what comes with any declaration of a file: its
// directives, and its assertions, which are "included if they are in the same
// module as a used element".
func (l *Linker) contribute(f *file) {
	if f.contributes {
		return
	}
	f.contributes = true
	l.errs.Add(f.Faults...)
	l.tree.Enables |= f.Enables
	for id := globalID(f.Globals.First); id < globalID(f.Globals.End); id++ {
		if l.decl(id).Kind == syntax.AssertDecl {
			l.reach(id)
		}
	}
	l.checkWildcards(f)
}

// bindNames binds the identifiers of a declaration, and reaches what they name.
func (l *Linker) bindNames(id globalID) {
	l.binder.Locals(&l.globals[id].Global)
	g := l.globals[id] // a copy, since each file that is read moves the lists
	for _, expr := range l.tree.Free[g.Free.First:g.Free.End] {
		target, predeclared := l.resolveIdent(&g, expr)
		switch {
		case target != noGlobal:
			l.tree.Exprs[expr].Bind(l.globals[target].Decl)
			l.reach(target)
		case !predeclared:
			l.tree.Exprs[expr].Bind(l.unknown)
		}
	}
}

// keepReached leaves in the tree only the declarations of the module.
func (l *Linker) keepReached() {
	t := l.tree
	t.Globals = t.Globals[:0]
	for i := range l.globals {
		if g := &l.globals[i]; g.reached {
			t.Globals = append(t.Globals, g.Global)
		}
	}
}

// errorf reports an error, unless its place has one: many uses of a name may lead
// to one faulty import.
func (l *Linker) errorf(span ir.Span, format string, args ...any) (d *diag.Diagnostic, reported bool) {
	if l.blamed[span] || l.errs.Full() {
		return &diag.Diagnostic{}, false
	}
	l.blamed[span] = true
	return l.errs.Errorf(span, format, args...), true
}

// Conditions returns the names of the conditions that the files mention, sorted.
func (l *Linker) Conditions() []string {
	var names []string
	for _, mention := range l.tree.Conditions {
		names = append(names, l.tree.Name(mention.Sym))
	}
	slices.Sort(names)
	return slices.Compact(names)
}
