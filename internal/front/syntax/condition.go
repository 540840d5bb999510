package syntax

import "github.com/glint/glint/internal/ir"

// This file is WESL's "Conditional Translation". A node that its condition turns
// off is parsed like any other, and then all that it added to the tree is cut off.

// A condition is an @if, @elif or @else attribute. The zero value is none.
type condition struct {
	word  Symbol
	holds bool
	span  ir.Span
}

// A chain is the state of a run of siblings with @if, @elif and @else.
type chain uint8

const (
	noChain    chain = iota // the previous sibling has neither @if nor @elif
	chainOpen               // no branch has been taken so far
	chainTaken              // the rest are off
)

// A mark holds the lengths of the lists that parsing a node appends to.
type mark struct {
	start                             uint32 // the offset of the node
	exprs, stmts, decls, lists, attrs int
	globals, idents, filters, faults  int
	imports, segments, paths, parens  int
	inactive, omitted, inScope, holes int
}

func (p *Parser) mark() mark {
	t := &p.tree
	return mark{
		start: p.tok.span.Start,
		exprs: len(t.Exprs), stmts: len(t.Stmts), decls: len(t.Decls), lists: len(t.lists), attrs: len(t.attrs),
		globals: len(t.Globals), idents: len(t.Idents), filters: len(t.Filters), faults: len(t.faults),
		imports: len(t.Imports), segments: len(t.Segments), paths: len(t.paths), parens: len(t.Parens),
		inactive: len(t.Inactive), omitted: len(t.Omitted), inScope: len(p.inScope), holes: p.holes,
	}
}

// cutTo removes from the tree all that was added since m.
func (p *Parser) cutTo(m *mark) {
	t := &p.tree
	t.Exprs = t.Exprs[:m.exprs]
	t.Stmts = t.Stmts[:m.stmts]
	t.Decls = t.Decls[:m.decls]
	t.lists = t.lists[:m.lists]
	t.attrs = t.attrs[:m.attrs]
	t.Parens = t.Parens[:m.parens]
	t.Globals = t.Globals[:m.globals]
	t.Idents = t.Idents[:m.idents]
	t.Filters = t.Filters[:m.filters]
	t.Imports = t.Imports[:m.imports]
	t.Segments = t.Segments[:m.segments]
	t.paths = t.paths[:m.paths]
	t.faults = t.faults[:m.faults]
	t.Inactive = t.Inactive[:m.inactive]
	t.Omitted = t.Omitted[:m.omitted]
	p.inScope = p.inScope[:m.inScope]
}

// active reports whether the code being parsed will stay in the tree.
func (p *Parser) active() bool { return len(p.off) == 0 }

// finish ends the node that pre is the attributes of.
func (p *Parser) finish(pre *prefix) {
	if pre.off {
		p.drop()
	}
}

// drop removes the innermost inactive node, which ends with the last token consumed.
func (p *Parser) drop() {
	m := &p.off[len(p.off)-1]
	p.off = p.off[:len(p.off)-1]
	p.cutTo(m)
	if !p.halted { // otherwise recovery may yet skip code that is active
		p.holes = m.holes
	}
	clear(p.complained)
	p.tree.Inactive = append(p.tree.Inactive, p.from(m.start))
	p.omit(p.from(m.start))
}

// omit records text that plain WGSL does not have.
func (p *Parser) omit(span ir.Span) { p.tree.Omitted = append(p.tree.Omitted, span) }

// startsCondition reports whether the current token, which follows '@', names a condition.
func (p *Parser) startsCondition() bool {
	return p.options.WESL && (p.tok.sym == symIf || p.tok.sym == symElif || p.tok.sym == symElse)
}

// condition : '@' ( 'if' | 'elif' ) '(' expression ','? ')' | '@' 'else'
func (p *Parser) condition(start uint32) condition {
	c := condition{word: p.tok.sym, holds: true}
	p.next()
	if c.word != symElse {
		before := p.mark()
		p.want(lparen, "and a condition after '@"+p.tree.Name(c.word)+"'")
		x := p.expression()
		p.got(comma)
		p.want(rparen, "after the condition")
		c.holds = !p.halted && p.evaluate(x)
		before.faults = len(p.tree.faults) // only the expression goes
		p.cutTo(&before)
	}
	c.span = p.from(start)
	p.omit(c.span)
	return c
}

// evaluate returns the value of a translate-time expression. It looks at every
// operand, so that all the conditions that a file mentions are known.
func (p *Parser) evaluate(id ExprID) bool {
	t := &p.tree
	switch e := &t.Exprs[id]; {
	case e.Kind == LiteralExpr && (e.Op == True || e.Op == False):
		return e.Op == True
	case e.Kind == IdentExpr && e.Args() == 0 && !e.Qualified():
		t.Conditions = append(t.Conditions, Ident{e.Sym, e.Span})
		return p.options.Conditions[t.Name(e.Sym)]
	case e.Kind == UnaryExpr && e.Op == Bang:
		return !p.evaluate(e.X)
	case e.Kind == BinaryExpr:
		return p.evaluateChain(id)
	}
	p.notACondition(id)
	return false
}

func (p *Parser) evaluateChain(last ExprID) bool {
	first := p.tree.ChainStart(last)
	links := p.tree.Exprs[first : last+1]
	for i := range links {
		if op := links[i].Op; op != AndAnd && op != OrOr {
			p.notACondition(first + ExprID(i))
			return false
		}
	}
	value := p.evaluate(links[0].X)
	for _, link := range links {
		y := p.evaluate(link.Y)
		if link.Op == AndAnd {
			value = value && y
		} else {
			value = value || y
		}
	}
	return value
}

func (p *Parser) notACondition(id ExprID) {
	p.errorf(p.tree.Exprs[id].Span, "a condition can only have names, 'true', 'false', '!', '&&', '||' and parentheses").
		Helpf("to test a number, use an 'if' statement on a constant, such as 'constants::SIZE'")
}

// decide reports whether the node with the condition c stays, and takes the
// chain of its siblings past it.
func (p *Parser) decide(siblings *chain, c condition) (stays bool) {
	if c.word == 0 {
		*siblings = noChain
		return true
	}
	if c.word != symIf && *siblings == noChain {
		p.errorf(c.span, "@%s must follow a sibling that has @if or @elif", p.tree.Name(c.word))
		return false
	}
	taken := c.word != symIf && *siblings == chainTaken
	switch {
	case c.word == symElse:
		*siblings = noChain
	case taken || c.holds:
		*siblings = chainTaken
	default:
		*siblings = chainOpen
	}
	return c.holds && !taken
}
