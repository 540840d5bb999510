package syntax

import "github.com/glint/glint/internal/front/diag"

// scopes binds names to the local declarations that are in scope.
type scopes struct {
	bound  []DeclID // by symbol: its innermost declaration, or 0
	hidden []hiding // one for each declaration in scope, innermost last
	first  DeclID   // declarations from this one on are in the innermost scope
}

// A hiding records what a name was bound to before decl.
type hiding struct{ decl, outer DeclID }

// openScope starts a scope with the next declaration. It returns the argument
// for closeScope.
func (p *Parser) openScope() (outer DeclID) {
	outer, p.first = p.first, DeclID(len(p.tree.Decls))
	return outer
}

// closeScope ends the innermost scope at the last token consumed.
func (p *Parser) closeScope(outer DeclID) {
	n := len(p.hidden)
	for ; n > 0 && p.hidden[n-1].decl >= p.first; n-- {
		h := p.hidden[n-1]
		d := &p.tree.Decls[h.decl]
		p.bound[d.Name], d.ScopeEnd = h.outer, p.prevEnd
	}
	p.hidden, p.first = p.hidden[:n], outer
}

// declare brings id into the innermost scope.
func (p *Parser) declare(id DeclID) {
	d := &p.tree.Decls[id]
	earlier := p.bound[d.Name]
	if earlier >= p.first && d.Name != 0 {
		p.tree.Redeclared(p.errs, id, earlier)
	}
	p.hidden = append(p.hidden, hiding{id, earlier})
	p.bound[d.Name] = id
}

// declareAll brings parameters or members into scope. They come in together,
// because none is in scope in the type of another.
func (p *Parser) declareAll(fields Range[DeclID]) {
	for id := fields.First; id < fields.End; id++ {
		p.declare(id)
	}
}

// Redeclared reports that id has the name of an earlier declaration in the same
// scope.
func (t *Tree) Redeclared(errs *diag.List, id, earlier DeclID) {
	d, where := &t.Decls[id], "in this scope"
	if d.Kind == MemberDecl {
		where = "in this structure"
	} else if !d.Local {
		where = "at module scope"
	}
	name := t.Name(d.Name)
	e := errs.Errorf(d.NameSpan, "'%s' is already declared %s", name, where).
		Notef(t.Decls[earlier].NameSpan, "'%s' was first declared here", name)
	if here := t.Source.Position(d.NameSpan.Start); here == t.Source.Position(t.Decls[earlier].NameSpan.Start) {
		e.Helpf("the file '%s' is given more than once", here.File)
	}
}
