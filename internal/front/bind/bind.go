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

// A hiding records what a name was bound to before a local took it.
type hiding struct {
	name  syntax.Symbol
	outer syntax.DeclID
	end   uint32 // of the local's scope
}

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
	b.makeRoom()
	// A module-scope declaration is in scope throughout the module.
	for i := range tree.Globals {
		id := tree.Globals[i].Decl
		name := tree.Decls[id].Name
		switch {
		case name == 0: // an assertion, or a syntax error
			continue
		case b.bound[name] != 0:
			Redeclared(tree, errs, id, b.bound[name])
		default:
			b.bound[name] = id
		}
	}
	var reported map[syntax.Symbol]bool // each unknown name is, once
	for i := range tree.Globals {
		g := &tree.Globals[i]
		allKnown := b.Locals(g)
		if allKnown || !Trusted(tree, g) {
			continue
		}
		if reported == nil {
			reported = map[syntax.Symbol]bool{}
		}
		for _, id := range tree.Free[g.Free.First:g.Free.End] {
			if e := &tree.Exprs[id]; e.Decl() == 0 && !e.Sym.Predeclared() && !reported[e.Sym] && !tree.Debugs(tree.Enables, e.Sym) {
				reported[e.Sym] = true
				Undeclared(tree, errs, g, id, b.globalNames)
			}
		}
	}
}

// makeRoom extends b.bound to the symbols of the files that have been parsed since the last call.
func (b *Binder) makeRoom() {
	if more := b.tree.NumSymbols() - len(b.bound); more > 0 {
		b.bound = append(b.bound, make([]syntax.DeclID, more)...)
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
// declarations, and lists the others as g.Free. Called by Module, it binds those
// too. It reports whether all have a meaning now.
func (b *Binder) Locals(g *syntax.Global) (allKnown bool) {
	t := b.tree
	b.makeRoom()
	b.owner = &t.Decls[g.Decl]
	b.pending = g.Locals
	g.Free.First = uint32(len(t.Free))
	allKnown = true
	// Identifiers and declarations both lie in source order, so one pass over the
	// two keeps the scope right, with no walk of the tree.
	nextChange := b.advance(0)
	for _, id := range t.Idents[g.Idents.First:g.Idents.End] {
		e := &t.Exprs[id]
		if e.Span.Start >= nextChange {
			nextChange = b.advance(e.Span.Start)
		}
		decl := b.bound[e.Sym]
		if e.Qualified() {
			decl = 0
		}
		e.Bind(decl)
		if decl < g.Locals.First || decl >= g.Locals.End {
			t.Free = append(t.Free, id)
			allKnown = allKnown && (decl != 0 || e.Sym.Predeclared())
		}
	}
	if nextChange != math.MaxUint32 {
		b.advance(math.MaxUint32 - 1)
	}
	g.Free.End = uint32(len(t.Free))
	return allKnown
}

// advance makes the scope that of an offset, and returns the offset at which it next changes.
func (b *Binder) advance(offset uint32) uint32 {
	decls := b.tree.Decls
	for {
		begins := uint32(math.MaxUint32)
		if b.pending.Len() > 0 {
			begins = ScopeStart(b.owner, &decls[b.pending.First])
		}
		// First go the locals whose scope ends before the next begins.
		for n := len(b.inScope); n > 0; n-- {
			last := &b.inScope[n-1]
			if last.end > begins {
				break
			}
			if last.end > offset {
				return last.end
			}
			b.bound[last.name] = last.outer
			b.inScope = b.inScope[:n-1]
		}
		if begins > offset {
			return begins
		}
		id := b.pending.First
		b.pending.First++
		d := &decls[id]
		if d.Name == 0 { // an assertion, or a syntax error
			continue
		}
		outer := b.bound[d.Name]
		if d.ScopeFirst <= outer && outer < id && !b.owner.Damaged && b.owner.Kind != syntax.BadDecl {
			Redeclared(b.tree, b.errs, id, outer)
		}
		b.inScope = append(b.inScope, hiding{d.Name, outer, d.ScopeEnd})
		b.bound[d.Name] = id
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
