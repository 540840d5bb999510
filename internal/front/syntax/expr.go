package syntax

import "github.com/glint/glint/internal/ir"

// newExpr appends a blank expression. Callers set its fields one by one, since
// copying a new Expr whole stalls the processor.
func (p *Parser) newExpr() (ExprID, *Expr) {
	id := len(p.tree.Exprs)
	p.tree.Exprs = append(p.tree.Exprs, Expr{})
	return ExprID(id), &p.tree.Exprs[id]
}

// add appends an expression whose tallest operand has the given height.
func (p *Parser) add(kind ExprKind, op Token, sym Symbol, x, y ExprID, span ir.Span, operands uint16) ExprID {
	id, e := p.newExpr()
	e.Kind = kind
	e.Op = op
	e.height = operands + 1
	e.Sym = sym
	e.X, e.Y = x, y
	e.Span = span
	if operands >= MaxExprDepth {
		p.tooDeep(e.Span)
	}
	return id
}

func (p *Parser) height(id ExprID) uint16 { return p.tree.Exprs[id].height }

func (p *Parser) tooDeep(span ir.Span) {
	p.failf(span, "the expression is nested deeper than the limit of %d", MaxExprDepth).
		Helpf("give some of its parts a name with 'let' or 'const'")
}

// expression : unary_expression ( binary_operator unary_expression )*
//
// The grammar's many rules for this come down to precedence and mayHold.
func (p *Parser) expression() ExprID {
	start := p.tok.span.Start
	x := p.unary()
	if precedence[p.tok.kind] != 0 {
		x = p.chain(x, start, logicalLevel)
	}
	return x
}

// Levels of precedence.
const (
	logicalLevel = iota + 1
	relationalLevel
	additiveLevel
	multiplicativeLevel
	bitLevel // the operands are unary expressions
)

var precedence = [256]uint8{
	AndAnd: logicalLevel, OrOr: logicalLevel,
	Less: relationalLevel, Greater: relationalLevel, LessEq: relationalLevel, GreaterEq: relationalLevel,
	Equal: relationalLevel, NotEqual: relationalLevel,
	Plus: additiveLevel, Minus: additiveLevel, minusMinus: additiveLevel,
	Star: multiplicativeLevel, Slash: multiplicativeLevel, Percent: multiplicativeLevel,
	And: bitLevel, Or: bitLevel, Xor: bitLevel, Shl: bitLevel, Shr: bitLevel,
}

// mayHold reports whether an operand of outer may be an inner operation without
// parentheses.
func mayHold(outer, inner Token) bool {
	out, in := precedence[outer], precedence[inner]
	switch {
	case inner == Shl || inner == Shr:
		return out <= relationalLevel
	case in == bitLevel || in == logicalLevel:
		return outer == inner
	case in == relationalLevel:
		return out == logicalLevel
	}
	return out <= in
}

// A link is a binary operation whose node is not made yet.
type link struct {
	op  Token
	y   ExprID
	end uint32
}

// chain parses the operators of the given level and above that follow x, which
// begins at start. It makes their nodes last, to give them consecutive ids.
func (p *Parser) chain(x ExprID, start uint32, level uint8) ExprID {
	base := len(p.links)
	left := eof
	for precedence[p.tok.kind] >= level {
		op, opSpan := p.tok.kind, p.tok.span
		if op == minusMinus {
			op = Minus
			p.operator()
		} else {
			p.step()
		}
		if left != eof && !mayHold(op, left) {
			p.needsParentheses(opSpan, left, op)
		}
		yStart := p.tok.span.Start
		y := p.unary()
		if above := precedence[op] + 1; precedence[p.tok.kind] >= above {
			y = p.chain(y, yStart, above)
			if right := p.tree.Exprs[y].Op; !mayHold(op, right) {
				p.needsParentheses(opSpan, op, right)
			}
		}
		p.links = append(p.links, link{op, y, p.prevEnd})
		left = op
	}
	operands := p.height(x)
	for _, l := range p.links[base:] {
		operands = max(operands, p.height(l.y))
		x = p.add(BinaryExpr, l.op, 0, x, l.y, ir.Span{Start: start, End: l.end}, operands)
	}
	p.links = p.links[:base]
	return x
}

// operator consumes an operator. Of "--" it takes half, for a--b means a - -b.
func (p *Parser) operator() {
	switch {
	case p.tok.kind != minusMinus:
		p.next()
	case startsExpression(p.peek()):
		p.tok.kind = Minus
		p.tok.span.Start++
	default:
		p.expected("an operand or the end of the expression")
	}
}

func startsExpression(t Token) bool {
	switch t {
	case name, reserved, lparen, minusMinus, Minus, Bang, Tilde, Star, And:
		return true
	}
	return AbstractInt <= t && t <= False
}

// unary_expression : ( '-' | '!' | '~' | '*' | '&' )* primary_expression specifier*
//
// primary_expression : template_elaborated_ident argument_expression_list? | literal | '(' expression ')'
//
// Every operand passes through both rules, so one switch serves them.
func (p *Parser) unary() ExprID {
	if p.exprDepth == MaxExprDepth {
		p.tooDeep(p.tok.span)
		return 0
	}
	p.exprDepth++
	start := p.tok.span.Start
	var x ExprID
	switch p.tok.kind {
	case name, reserved:
		x = p.ident("a name")
		if p.tok.kind == lparen {
			x = p.call(x, start)
		}
	case AbstractInt, Int32, Uint32, Int64, Uint64, AbstractFloat, Float32, Float16, Float64:
		x = p.literal(p.numberBits())
	case True:
		x = p.literal(1)
	case False:
		x = p.literal(0)
	case lparen:
		x = p.parenthesized()
	case Minus, minusMinus, Bang, Tilde, Star, And:
		x = p.prefixed() // its operand takes all the specifiers
	default:
		p.expected("an expression")
	}
	for p.tok.kind == dot || p.tok.kind == lbracket {
		x = p.specifier(x, start)
	}
	p.exprDepth--
	return x
}

// prefixed parses a unary operator and its operand.
func (p *Parser) prefixed() ExprID {
	op, start := p.tok.kind, p.tok.span.Start
	if op == minusMinus {
		op = Minus
	}
	p.noteUnary(start)
	p.operator()
	x := p.unary()
	return p.add(UnaryExpr, op, 0, x, 0, p.from(start), p.height(x))
}

// call parses the arguments that follow callee, which begins at start.
func (p *Parser) call(callee ExprID, start uint32) ExprID {
	p.step()
	args, height := p.expressionList(rparen)
	return p.add(CallExpr, 0, 0, callee, ExprID(args), p.from(start), max(height, p.height(callee)))
}

// literal consumes a literal, whose value is bits.
func (p *Parser) literal(bits uint64) ExprID {
	id, e := p.newExpr()
	e.Kind = LiteralExpr
	e.Op = p.tok.kind
	e.height = 1
	e.X, e.Y = ExprID(bits), ExprID(bits>>32)
	e.Span = p.tok.span
	p.step()
	return id
}

func (p *Parser) parenthesized() ExprID {
	start := p.tok.span.Start
	p.step()
	x := p.expression()
	p.want(rparen, "to close the parenthesis")
	if p.options.KeepLexemes {
		p.tree.Parens = append(p.tree.Parens, Paren{x, p.from(start)})
	}
	return x
}

// specifier : '[' expression ']' | '.' member_ident
func (p *Parser) specifier(x ExprID, start uint32) ExprID {
	opening := p.tok.kind
	p.step()
	if opening == dot {
		member := p.name("the name of a member or component")
		return p.add(MemberExpr, 0, member.sym, x, 0, p.from(start), p.height(x))
	}
	y := p.expression()
	p.want(rbracket, "after the index")
	return p.add(IndexExpr, 0, 0, x, y, p.from(start), max(p.height(x), p.height(y)))
}

// template_elaborated_ident : full_ident template_list?
func (p *Parser) ident(what string) ExprID {
	if p.tok.kind != name {
		return p.uncommonIdent(what)
	}
	if next := p.lexer.batch[p.unread].kind; next == colonColon || next == templateStart {
		return p.uncommonIdent(what)
	}
	// A plain name is the commonest node by far.
	id, e := p.newExpr()
	e.Kind = IdentExpr
	e.height = 1
	e.Sym = p.tok.sym
	e.Span = p.tok.span
	p.tree.Idents = append(p.tree.Idents, id)
	p.step()
	return id
}

// uncommonIdent is ident for a path, a name with a template list, or what is no name.
func (p *Parser) uncommonIdent(what string) ExprID {
	tok := p.tok
	switch {
	case (tok.kind == name || tok.kind == reserved) && p.peek() == colonColon:
		return p.qualifiedIdent()
	case tok.kind == reserved && p.options.WESL && !isWESLKeyword(tok.sym): // an import may bind it
		p.step()
	default:
		tok = p.name(what)
	}
	return p.addIdent(0, tok.sym, tok.span.Start)
}

// addIdent parses the template list, if any, of the name just consumed.
func (p *Parser) addIdent(op Token, sym Symbol, start uint32) ExprID {
	args := List(0)
	height := uint16(0)
	if p.tok.kind == templateStart {
		args, height = p.templateList()
	}
	id := p.add(IdentExpr, op, sym, 0, ExprID(args), p.from(start), height)
	p.tree.Idents = append(p.tree.Idents, id)
	return id
}

// template_list : '<' expression ( ',' expression )* ','? '>'
func (p *Parser) templateList() (list List, height uint16) {
	p.step()
	if p.tok.kind == templateEnd {
		p.expected("a template argument")
	}
	return p.expressionList(templateEnd)
}

// expressionList parses expressions and commas up to and including end.
func (p *Parser) expressionList(end Token) (list List, height uint16) {
	base := len(p.exprStack)
	for p.tok.kind != end {
		x := p.expression()
		p.exprStack = append(p.exprStack, x)
		height = max(height, p.height(x))
		if p.tok.kind != comma {
			break
		}
		p.next()
	}
	if p.tok.kind == end {
		p.step()
	} else {
		p.expected("',' or '" + end.String() + "' after the argument")
	}
	return p.endList(base), height
}
