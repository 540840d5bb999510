// Package bind gives each identifier of a tree the declaration that it names, by
// the specification's section "Declaration and Scope". It reports names that are
// declared twice in one scope, and names that are not declared.
//
// For WESL it binds only the local names, and package link does the rest.
package bind

import (
	"math"

	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/front/syntax"
)

// A Binder binds the names of one tree at a time, and keeps its memory for the
// next. The zero value is ready to use.
type Binder struct {
	tree *syntax.Tree
	errs *diag.List

	bound   []syntax.DeclID // by symbol: its innermost declaration, or 0
	inScope []hiding        // the locals, innermost last
	// The declaration whose names are being bound, and its locals that are not yet in scope.
	owner   *syntax.Decl
	pending syntax.Range[syntax.DeclID]
}

// A hiding records what a name was bound to before decl.
type hiding struct{ decl, outer syntax.DeclID }

// Reset starts on a tree.
func (b *Binder) Reset(tree *syntax.Tree, errs *diag.List) {
	b.tree = tree
	b.errs = errs
	b.bound = b.bound[:0]
}

// Module binds all the names of a tree of plain WGSL, whose files share one
// module scope. The tree is usable even if it reports errors.
func (b *Binder) Module(tree *syntax.Tree, errs *diag.List) {
	b.Reset(tree, errs)
	for i := range tree.Globals {
		b.Locals(&tree.Globals[i])
	}
	// A module-scope declaration is in scope throughout the module.
	for _, g := range tree.Globals {
		name := tree.Decls[g.Decl].Name
		switch {
		case name == 0: // an assertion, or a syntax error
			continue
		case b.bound[name] != 0:
			Redeclared(tree, errs, g.Decl, b.bound[name])
		default:
			b.bound[name] = g.Decl
		}
	}
	var reported map[syntax.Symbol]bool // each unknown name is, once
	for i := range tree.Globals {
		g := &tree.Globals[i]
		for _, id := range tree.Free[g.Free.First:g.Free.End] {
			e := &tree.Exprs[id]
			e.Bind(b.bound[e.Sym])
			if e.Decl() != 0 || e.Sym.Predeclared() || reported[e.Sym] || !Trusted(tree, g) {
				continue
			}
			if reported == nil {
				reported = map[syntax.Symbol]bool{}
			}
			reported[e.Sym] = true
			Undeclared(tree, errs, g, id, b.globalNames)
		}
	}
}

func (b *Binder) globalNames(yield func(string) bool) {
	for _, g := range b.tree.Globals {
		if !yield(b.tree.Name(b.tree.Decls[g.Decl].Name)) {
			return
		}
	}
}

// Locals binds the identifiers in g that name its parameters and local
// declarations, and lists the others as g.Free.
func (b *Binder) Locals(g *syntax.Global) {
	t := b.tree
	b.bound = append(b.bound, make([]syntax.DeclID, t.NumSymbols()-len(b.bound))...)
	b.owner = &t.Decls[g.Decl]
	b.pending = g.Locals
	g.Free.First = uint32(len(t.Free))
	// Identifiers and declarations both lie in source order, so one pass over the
	// two keeps the scope right, with no walk of the tree.
	var nextChange uint32
	for _, id := range t.Idents[g.Idents.First:g.Idents.End] {
		e := &t.Exprs[id]
		if e.Span.Start >= nextChange {
			nextChange = b.advance(e.Span.Start)
		}
		if local := b.bound[e.Sym]; local != 0 && !e.Qualified() {
			e.Bind(local)
		} else {
			t.Free = append(t.Free, id)
		}
	}
	b.advance(math.MaxUint32 - 1)
	g.Free.End = uint32(len(t.Free))
}

// advance makes the scope that of an offset, and returns the offset at which it next changes.
func (b *Binder) advance(offset uint32) uint32 {
	for {
		begins, ends := uint32(math.MaxUint32), uint32(math.MaxUint32)
		if b.pending.Len() > 0 {
			begins = ScopeStart(b.owner, &b.tree.Decls[b.pending.First])
		}
		if n := len(b.inScope); n > 0 {
			ends = b.tree.Decls[b.inScope[n-1].decl].ScopeEnd
		}
		switch next := min(begins, ends); {
		case next > offset:
			return next
		case ends <= begins:
			b.leave()
		default:
			b.enter()
		}
	}
}

// ScopeStart returns the offset from which a declaration within owner is in scope.
func ScopeStart(owner, d *syntax.Decl) uint32 {
	switch d.Kind {
	case syntax.ParamDecl:
		// A parameter is in scope in the body, and not in the type of another.
		return owner.Span.End
	case syntax.MemberDecl:
		// No identifier names a member. They meet at the closing brace, only to be told apart.
		return d.ScopeEnd - 1
	default:
		// A local is in scope from just after the end of its declaration.
		return d.Span.End
	}
}

// enter brings the next local into scope.
func (b *Binder) enter() {
	id := b.pending.First
	b.pending.First++
	d := &b.tree.Decls[id]
	if d.Name == 0 { // an assertion, or a syntax error
		return
	}
	outer := b.bound[d.Name]
	if outer >= d.ScopeFirst && b.owner.Kind != syntax.BadDecl && !b.owner.Damaged {
		Redeclared(b.tree, b.errs, id, outer)
	}
	b.inScope = append(b.inScope, hiding{id, outer})
	b.bound[d.Name] = id
}

// leave takes the innermost local out of scope.
func (b *Binder) leave() {
	last := b.inScope[len(b.inScope)-1]
	b.inScope = b.inScope[:len(b.inScope)-1]
	b.bound[b.tree.Decls[last.decl].Name] = last.outer
}
