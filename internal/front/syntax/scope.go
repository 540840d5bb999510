package syntax

// scopes finds where the scope of each local declaration begins and ends.
type scopes struct {
	inScope    []DeclID // the declarations whose scope has not ended, innermost last
	scopeFirst DeclID   // declarations from this one on are in the innermost scope
}

// openScope starts a scope with the next declaration. It returns the argument
// for closeScope.
func (p *Parser) openScope() (outer DeclID) {
	outer = p.scopeFirst
	p.scopeFirst = DeclID(len(p.tree.Decls))
	return outer
}

// closeScope ends the innermost scope at the last token consumed.
func (p *Parser) closeScope(outer DeclID) {
	n := len(p.inScope)
	for ; n > 0 && p.inScope[n-1] >= p.scopeFirst; n-- {
		d := &p.tree.Decls[p.inScope[n-1]]
		d.ScopeFirst, d.ScopeEnd = p.scopeFirst, p.prevEnd
	}
	p.inScope = p.inScope[:n]
	p.scopeFirst = outer
}

// declare puts id into the innermost scope.
func (p *Parser) declare(id DeclID) { p.inScope = append(p.inScope, id) }
