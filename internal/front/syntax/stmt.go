package syntax

import "github.com/glint/glint/internal/ir"

// A blockKind says what may end a block.
type blockKind uint8

const (
	plainBlock      blockKind = iota
	loopBlock                 // a continuing statement
	continuingBlock           // a break-if statement
)

// addStmt appends s, which runs from start to the last token consumed.
func (p *Parser) addStmt(s Stmt, start uint32) StmtID {
	s.Span = p.from(start)
	p.tree.Stmts = append(p.tree.Stmts, s)
	return StmtID(len(p.tree.Stmts) - 1)
}

// A stmtList is a list of statements being linked.
type stmtList struct{ first, last StmtID }

func (p *Parser) link(list *stmtList, id StmtID) {
	if list.first == 0 {
		list.first = id
	} else {
		p.tree.Stmts[list.last].Next = id
	}
	list.last = id
}

// block parses a compound statement that is a scope of its own.
func (p *Parser) block(kind blockKind, context string) (block, continuing StmtID) {
	outer := p.openScope()
	block, continuing = p.body(kind, context)
	p.closeScope(outer)
	return block, continuing
}

// compound_statement : attribute* '{' statement* '}'
func (p *Parser) body(kind blockKind, context string) (block, continuing StmtID) {
	controls := p.statementAttributes()
	open := p.openBrace(context)
	var list stmtList
	for p.moreInBraces(open) {
		switch {
		case p.tok.kind == kwContinuing && kind == loopBlock:
			p.next()
			continuing, _ = p.block(continuingBlock, "after 'continuing'")
			p.mustBeLast("'continuing'", "loop")
		case p.tok.kind == kwBreak && kind == continuingBlock && p.peek() == kwIf:
			p.link(&list, p.breakIf())
			p.mustBeLast("'break if'", "continuing block")
		default:
			if id := p.statement(); id != 0 {
				p.link(&list, id)
			}
		}
	}
	p.closeBrace()
	p.applyControls(controls)
	return p.addStmt(Stmt{Kind: BlockStmt, Body: list.first}, open.Start), continuing
}

// openBrace consumes the '{' of a list of statements or cases, and returns its
// span, which is empty if the brace is missing.
func (p *Parser) openBrace(context string) ir.Span {
	open := p.tok.span
	p.stmtDepth++
	switch {
	case p.tok.kind != lbrace:
		p.expectedBrace(context)
	case p.stmtDepth > MaxStmtDepth:
		p.failf(open, "the block is nested deeper than the limit of %d", MaxStmtDepth).
			Helpf("move the inner blocks into a function")
	default:
		p.next()
		return open
	}
	return ir.Span{}
}

func (p *Parser) closeBrace() {
	p.stmtDepth--
	p.got(rbrace)
}

func (p *Parser) mustBeLast(what, container string) {
	if p.tok.kind != rbrace && p.tok.kind != eof {
		p.failf(p.tok.span, "expected '}': %s must be the last statement of its %s", what, container)
	}
}

// statement parses a statement, and returns 0 for an empty one.
func (p *Parser) statement() StmtID {
	var id StmtID
	switch p.tok.kind {
	case semicolon:
		p.next()
		return 0
	case at:
		return p.attributedStatement()
	case lbrace:
		id, _ = p.block(plainBlock, "")
		return id
	case kwIf:
		return p.ifStatement()
	case kwSwitch:
		return p.switchStatement()
	case kwLoop:
		return p.loopStatement()
	case kwFor:
		return p.forStatement()
	case kwWhile:
		return p.whileStatement()
	case kwReturn, kwBreak, kwContinue, kwDiscard:
		id = p.jump()
	case kwVar, kwLet, kwConst, kwConstAssert:
		id = p.declStatement()
	default:
		id = p.simpleStatement()
	}
	p.semicolon("after the statement")
	return id
}

func (p *Parser) attributedStatement() StmtID {
	start := p.tok.span.Start
	attrs, controls := p.attributes()
	var id StmtID
	switch p.tok.kind {
	case kwFn, kwStruct:
		// The enclosing block reports that it was not closed.
	case lbrace, kwIf, kwSwitch, kwLoop, kwFor, kwWhile:
		p.rejectAttributes(attrs, "a statement")
		id = p.statement()
	default:
		p.failf(p.from(start), "this statement cannot have attributes").
			Helpf("only a block, 'if', 'switch', 'loop', 'for' or 'while' can, and then only @diagnostic")
	}
	p.applyControls(controls)
	return id
}

// if_statement : 'if' expression compound_statement ( 'else' 'if' expression compound_statement )* ( 'else' compound_statement )?
func (p *Parser) ifStatement() StmtID {
	first := p.ifClause()
	for last := first; p.got(kwElse); {
		if p.tok.kind != kwIf {
			block, _ := p.block(plainBlock, "after 'else'")
			p.tree.Stmts[last].Else = block
			break
		}
		clause := p.ifClause()
		p.tree.Stmts[last].Else, last = clause, clause
	}
	return first
}

func (p *Parser) ifClause() StmtID {
	start := p.keyword()
	condition := p.expression()
	body, _ := p.block(plainBlock, "after the condition")
	return p.addStmt(Stmt{Kind: IfStmt, X: condition, Body: body}, start)
}

// keyword consumes the current token, and returns its start.
func (p *Parser) keyword() uint32 {
	start := p.tok.span.Start
	p.next()
	return start
}

// switch_statement : 'switch' expression attribute* '{' switch_clause+ '}'
func (p *Parser) switchStatement() StmtID {
	start := p.keyword()
	selector := p.expression()
	controls := p.statementAttributes()
	open := p.openBrace("after the selector")
	if p.tok.kind == rbrace {
		p.errorf(p.tok.span, "a switch statement must have a 'default' clause")
	}
	var cases stmtList
	for p.moreInBraces(open) {
		p.link(&cases, p.switchClause())
		p.resumeAtClause()
	}
	p.closeBrace()
	p.applyControls(controls)
	return p.addStmt(Stmt{Kind: SwitchStmt, X: selector, Body: cases.first}, start)
}

// switch_clause : ( 'case' case_selector ( ',' case_selector )* ','? | 'default' ) ':'? compound_statement
func (p *Parser) switchClause() StmtID {
	start, base := p.tok.span.Start, len(p.exprStack)
	switch {
	case p.tok.kind == kwDefault:
		p.caseSelector()
	case p.got(kwCase):
		p.caseSelector()
		for p.got(comma) && (p.tok.kind == kwDefault || startsExpression(p.tok.kind)) {
			p.caseSelector()
		}
	default:
		p.expected("'case' or 'default'")
	}
	selectors := p.endList(base)
	p.got(colon)
	body, _ := p.block(plainBlock, "to start the case")
	return p.addStmt(Stmt{Kind: CaseStmt, Y: ExprID(selectors), Body: body}, start)
}

// case_selector : 'default' | expression
func (p *Parser) caseSelector() {
	var x ExprID
	if span := p.tok.span; p.got(kwDefault) {
		x = p.add(DefaultExpr, 0, 0, 0, 0, span, 0)
	} else {
		x = p.expression()
	}
	p.exprStack = append(p.exprStack, x)
}

// loop_statement : 'loop' attribute* '{' statement* continuing_statement? '}'
func (p *Parser) loopStatement() StmtID {
	start := p.keyword()
	body, continuing := p.block(loopBlock, "after 'loop'")
	return p.addStmt(Stmt{Kind: LoopStmt, Body: body, Continuing: continuing}, start)
}

// for_statement : 'for' '(' for_init? ';' expression? ';' for_update? ')' compound_statement
func (p *Parser) forStatement() StmtID {
	start, s := p.keyword(), Stmt{Kind: ForStmt}
	outer := p.openScope()
	p.want(lparen, "after 'for'")
	switch p.tok.kind {
	case semicolon:
	case kwVar, kwLet, kwConst:
		s.Init = p.declStatement()
	default:
		s.Init = p.simpleStatement()
	}
	p.want(semicolon, "after the loop's initializer")
	if p.tok.kind != semicolon {
		s.X = p.expression()
	}
	p.want(semicolon, "after the loop's condition")
	if p.tok.kind != rparen {
		s.Continuing = p.simpleStatement()
	}
	p.want(rparen, "to end the loop's header")
	p.resumeAtBody()
	s.Body, _ = p.block(plainBlock, "after the loop's header")
	p.closeScope(outer)
	return p.addStmt(s, start)
}

// while_statement : 'while' expression compound_statement
func (p *Parser) whileStatement() StmtID {
	start := p.keyword()
	condition := p.expression()
	body, _ := p.block(plainBlock, "after the condition")
	return p.addStmt(Stmt{Kind: WhileStmt, X: condition, Body: body}, start)
}

// jump : 'return' expression? | 'break' | 'continue' | 'discard'
func (p *Parser) jump() StmtID {
	kind := p.tok.kind
	start := p.keyword()
	var s Stmt
	switch kind {
	case kwReturn:
		s.Kind = ReturnStmt
		if p.tok.kind != semicolon && p.tok.kind != rbrace {
			s.X = p.expression()
		}
	case kwBreak:
		s.Kind = BreakStmt
		if p.tok.kind == kwIf {
			p.failf(ir.Span{Start: start, End: p.tok.span.End}, "'break if' must be the last statement of a continuing block").
				Helpf("elsewhere, write 'if condition { break; }'")
		}
	case kwContinue:
		s.Kind = ContinueStmt
	default:
		s.Kind = DiscardStmt
	}
	return p.addStmt(s, start)
}

// break_if_statement : 'break' 'if' expression ';'
func (p *Parser) breakIf() StmtID {
	start := p.keyword()
	p.next()
	id := p.addStmt(Stmt{Kind: BreakIfStmt, X: p.expression()}, start)
	p.semicolon("after the condition")
	return id
}

func (p *Parser) declStatement() StmtID {
	start := p.tok.span.Start
	id := p.newDecl()
	var d Decl
	if p.tok.kind == kwConstAssert {
		d = p.assertion()
	} else {
		d = p.valueDecl()
	}
	d.Local = true
	p.tree.Decls[id] = d
	if d.Kind != AssertDecl {
		p.declare(id)
	}
	return p.addStmt(Stmt{Kind: DeclStmt, Decl: id}, start)
}

// simple_statement : lhs_expression ( ( '=' | compound_assignment_operator ) expression | '++' | '--' ) | '_' '=' expression | call_phrase
//
// Any unary expression passes for a left-hand side here. Those that the grammar
// excludes are not references, so they fail in the checker, with a better
// message.
func (p *Parser) simpleStatement() StmtID {
	first := p.tok
	var s Stmt
	switch first.kind {
	case underscore:
		p.next()
		p.want(assign, "after '_'")
		return p.addStmt(Stmt{Kind: AssignStmt, Y: p.expression()}, first.span.Start)
	case name, lparen, Star, And:
		s.X = p.unary()
	case reserved:
		if next := p.peek(); next == name || next == lbrace || next == semicolon {
			p.notAStatement()
		} else {
			s.X = p.unary()
		}
	default:
		p.notAStatement()
	}
	switch op := p.tok; {
	case p.got(assign):
		s.Kind, s.Y = AssignStmt, p.expression()
	case p.got(compoundAssign):
		s.Kind, s.Op, s.Y = CompoundStmt, op.op, p.expression()
	case p.got(plusPlus):
		s.Kind, s.Op = IncDecStmt, Plus
	case p.got(minusMinus):
		s.Kind, s.Op = IncDecStmt, Minus
	case p.tree.Exprs[s.X].Kind == CallExpr && first.kind != lparen && p.tok.kind != lbrace:
		s.Kind = CallStmt
	default:
		p.bareExpression(s.X)
	}
	return p.addStmt(s, first.span.Start)
}
