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

// A stmtList is the statements of a block, or the clauses of a switch, so far.
type stmtList struct {
	kind        blockKind
	first, last StmtID
	continuing  StmtID
	ended       bool // by a continuing or break-if statement
}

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
	list := stmtList{kind: kind}
	p.statements(open, &list)
	p.closeBrace()
	p.applyControls(controls)
	return p.addStmt(Stmt{Kind: BlockStmt, Body: list.first}, open.Start), list.continuing
}

// statements adds to list those up to the brace that matches open.
func (p *Parser) statements(open ir.Span, list *stmtList) {
	var siblings chain
	for p.moreInBraces(open) {
		switch {
		case p.tok.kind == at:
			p.attributedStatement(list, &siblings)
		case p.tok.kind == semicolon && !list.ended:
			p.next()
		default:
			siblings = noChain
			p.listedStatement(list)
		}
	}
}

// listedStatement adds to list a statement whose attributes have been consumed.
func (p *Parser) listedStatement(list *stmtList) {
	switch {
	case list.ended:
		list.ended = false // one error is enough
		if list.kind == loopBlock {
			p.failf(p.tok.span, "expected '}': 'continuing' must be the last statement of its loop")
		} else {
			p.failf(p.tok.span, "expected '}': 'break if' must be the last statement of its continuing block")
		}
	case p.tok.kind == kwContinuing && list.kind == loopBlock:
		p.next()
		list.continuing, _ = p.block(continuingBlock, "after 'continuing'")
		list.ended = true
	case p.tok.kind == kwBreak && list.kind == continuingBlock && p.peek() == kwIf:
		p.link(list, p.breakIf())
		list.ended = true
	default:
		p.link(list, p.statement())
	}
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

// statement parses a statement that is not empty, and has no attributes.
func (p *Parser) statement() StmtID {
	var id StmtID
	switch p.tok.kind {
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

// attributedStatement adds to list a statement that starts with an attribute.
func (p *Parser) attributedStatement(list *stmtList, siblings *chain) {
	pre := p.attributes(siblings, false)
	if pre.off {
		list = &stmtList{kind: list.kind}
	}
	hasControls := len(p.controls) > pre.controls
	switch p.tok.kind {
	case kwFn, kwStruct:
		// The enclosing block reports that it was not closed.
	case lbrace, kwIf, kwSwitch, kwLoop, kwFor, kwWhile:
		p.rejectAttributes(pre.attrs, "a statement")
		// A block with @diagnostic keeps its braces, which are the filter's range.
		if p.tok.kind == lbrace && pre.conditional && p.options.FlattenBlocks && !hasControls {
			p.flattenedBlock(list)
		} else {
			p.listedStatement(list)
		}
	default:
		if pre.attrs.Len() > 0 || hasControls {
			p.faultf(p.from(pre.start), "this statement cannot have attributes").
				Helpf("only a block, 'if', 'switch', 'loop', 'for' or 'while' can, and then only @diagnostic")
		}
		p.listedStatement(list)
	}
	p.applyControls(pre.controls)
	p.finish(&pre)
}

// flattenedBlock adds the statements of a block to list, and to the current scope.
func (p *Parser) flattenedBlock(list *stmtList) {
	open := p.openBrace("")
	p.omit(open)
	p.statements(open, list)
	p.omit(p.tok.span)
	p.closeBrace()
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
		p.tree.Stmts[last].Else = clause
		last = clause
	}
	return first
}

func (p *Parser) ifClause() StmtID {
	start := p.keyword()
	condition := p.expression()
	body, _ := p.block(plainBlock, "after the condition")
	return p.addStmt(Stmt{Kind: IfStmt, X: condition, Body: body}, start)
}

// keyword consumes the current token, which is a keyword, and returns its start.
func (p *Parser) keyword() uint32 {
	start := p.tok.span.Start
	p.step()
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
	var siblings chain
	for p.moreInBraces(open) {
		pre := p.conditionOnly(&siblings, "a clause")
		clause := p.switchClause()
		if !pre.off {
			p.link(&cases, clause)
		}
		p.finish(&pre)
		p.resumeAtClause()
	}
	p.closeBrace()
	p.applyControls(controls)
	return p.addStmt(Stmt{Kind: SwitchStmt, X: selector, Body: cases.first}, start)
}

// switch_clause : ( 'case' case_selector ( ',' case_selector )* ','? | 'default' ) ':'? compound_statement
func (p *Parser) switchClause() StmtID {
	start := p.tok.span.Start
	base := len(p.exprStack)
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
	start := p.keyword()
	s := Stmt{Kind: ForStmt}
	outer := p.openScope()
	p.want(lparen, "after 'for'")
	if p.tok.kind != semicolon {
		s.Init = p.headerStatement(true)
	}
	p.want(semicolon, "after the loop's initializer")
	if p.tok.kind != semicolon {
		s.X = p.expression()
	}
	p.want(semicolon, "after the loop's condition")
	if p.tok.kind != rparen {
		s.Continuing = p.headerStatement(false)
	}
	p.want(rparen, "to end the loop's header")
	p.resumeAtBody()
	s.Body, _ = p.block(plainBlock, "after the loop's header")
	p.closeScope(outer)
	return p.addStmt(s, start)
}

// headerStatement parses the initializer or the update of a for statement, and
// returns 0 if a condition turns it off.
func (p *Parser) headerStatement(mayDeclare bool) StmtID {
	pre := p.conditionOnly(new(chain), "this statement")
	var id StmtID
	if kind := p.tok.kind; mayDeclare && (kind == kwVar || kind == kwLet || kind == kwConst) {
		id = p.declStatement()
	} else {
		id = p.simpleStatement()
	}
	p.finish(&pre)
	if pre.off {
		return 0
	}
	return id
}

// conditionOnly parses the attributes of a node that can have none but a condition.
func (p *Parser) conditionOnly(siblings *chain, target string) prefix {
	pre := p.attributes(siblings, false)
	p.rejectAttributes(pre.attrs, target)
	p.rejectControls(pre.controls)
	return pre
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
	d := &p.tree.Decls[id] // it stays in place, since no expression declares anything
	if p.tok.kind == kwConstAssert {
		*d = p.assertion()
	} else {
		p.valueDecl(d)
		p.declare(id)
	}
	d.Local = true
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
		s.Kind = CompoundStmt
		s.Op = op.op
		s.Y = p.expression()
	case p.got(plusPlus):
		s.Kind, s.Op = IncDecStmt, Plus
	case p.got(minusMinus):
		s.Kind, s.Op = IncDecStmt, Minus
	case p.tree.Exprs[s.X].Kind == CallExpr && first.kind != lparen && p.tok.kind != lbrace:
		s.Kind = CallStmt
	default:
		s.Kind = BadStmt
		p.bareExpression(s.X)
	}
	return p.addStmt(s, first.span.Start)
}
