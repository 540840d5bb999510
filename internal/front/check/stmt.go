package check

import (
	"slices"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// flow says which jumps the enclosing statements allow.
type flow struct {
	allowed Behavior // Break and Continue, if they have a target
	barred  Behavior // the jumps that would leave a continuing block
	// firstContinue is the first continue so far that belongs to the innermost loop.
	firstContinue syntax.StmtID
}

// block checks a BlockStmt and returns its behavior, by "Statements Behavior
// Analysis": a sequence can end in any way that a statement of it can, and reaches
// its own end only if each does.
func (c *Checker) block(id syntax.StmtID) Behavior {
	b := Next
	for s := c.tree.Stmts[id].Body; s != 0; s = c.tree.Stmts[s].Next {
		// A statement that cannot be reached is checked, but adds nothing to the behavior.
		next := c.stmt(s)
		if b&Next != 0 {
			b = b&^Next | next
		}
	}
	c.Behaviors[id] = b
	return b
}

// stmt checks a statement, and records and returns its behavior.
func (c *Checker) stmt(id syntax.StmtID) Behavior {
	b := Next
	switch s := &c.tree.Stmts[id]; s.Kind {
	case syntax.BlockStmt:
		b = c.block(id)
	case syntax.DeclStmt:
		c.declaration(s.Decl)
	case syntax.AssignStmt:
		c.assignment(s)
	case syntax.CompoundStmt:
		c.compoundAssignment(s)
	case syntax.IncDecStmt:
		c.incDec(s)
	case syntax.CallStmt:
		c.callStatement(s.X)
	case syntax.BadStmt:
		c.expr(s.X)
	case syntax.IfStmt:
		b = c.ifChain(id)
	case syntax.SwitchStmt:
		b = c.switchStmt(s)
	case syntax.LoopStmt, syntax.ForStmt, syntax.WhileStmt:
		b = c.loop(s)
	case syntax.BreakIfStmt:
		c.condition(s.X, "the condition of 'break if'")
		b = Break | Next
	case syntax.BreakStmt:
		b = c.breakStmt(s)
	case syntax.ContinueStmt:
		b = c.continueStmt(id, s)
	case syntax.ReturnStmt:
		b = c.returnStmt(s)
	case syntax.DiscardStmt:
		c.fn.restrict(gpu.StageFragment, restriction{span: s.Span, op: ir.OpDiscard})
	}
	c.Behaviors[id] = b
	return b
}

// ifChain checks an if statement with all of its else clauses. Its behavior is the
// union of those of its arms, a missing else being an empty one.
func (c *Checker) ifChain(id syntax.StmtID) Behavior {
	mark := len(c.ifs)
	for ; c.tree.Stmts[id].Kind == syntax.IfStmt; id = c.tree.Stmts[id].Else {
		c.condition(c.tree.Stmts[id].X, "the condition of 'if'")
		c.block(c.tree.Stmts[id].Body)
		c.ifs = append(c.ifs, id)
	}
	b := Next
	if id != 0 {
		b = c.block(id)
	}
	for _, link := range slices.Backward(c.ifs[mark:]) {
		b |= c.Behaviors[c.tree.Stmts[link].Body]
		c.Behaviors[link] = b
	}
	c.ifs = c.ifs[:mark]
	return b
}

// switchStmt checks a switch statement, whose behavior is the union of those of
// its clauses. A break within it leaves the switch, even in a continuing block.
func (c *Checker) switchStmt(s *syntax.Stmt) Behavior {
	c.selectors(s)
	outer := c.flow
	c.flow.allowed |= Break
	c.flow.barred &^= Break
	var b Behavior
	for id := s.Body; id != 0; id = c.tree.Stmts[id].Next {
		c.Behaviors[id] = c.block(c.tree.Stmts[id].Body)
		b |= c.Behaviors[id]
	}
	c.flow.allowed, c.flow.barred = outer.allowed, outer.barred
	if b&Break != 0 { // a break ends here, and goes on with the next statement
		b = b&^Break | Next
	}
	return b
}

// selectors checks the selector of a switch statement and those of its cases, by
// "Switch Statement": all are integers, those of the cases are const-expressions,
// and there is just one default.
func (c *Checker) selectors(s *syntax.Stmt) {
	c.value(s.X)
	valid := c.requireInteger(s.X, "the selector of 'switch'")
	values := append(c.selected[:0], s.X)
	var firstDefault syntax.ExprID
	for id := s.Body; id != 0; id = c.tree.Stmts[id].Next {
		for _, selector := range c.tree.List(c.tree.Stmts[id].Selectors()) {
			switch {
			case c.tree.Exprs[selector].Kind != syntax.DefaultExpr:
				c.value(selector)
				valid = c.requireInteger(selector, "a case selector") && c.requireStage(selector, Const, "a case selector") && valid
				values = append(values, selector)
			case firstDefault != 0:
				c.errorf(selector, "'switch' has a second 'default'").Notef(c.span(firstDefault), "the first is here")
			default:
				firstDefault = selector
			}
		}
	}
	c.selected = values
	if firstDefault == 0 {
		c.errs.Errorf(keyword(s, "switch"), "'switch' needs a 'default' clause").Helpf("add 'default: {}'")
	}
	switch {
	case len(values) > maxSelectors:
		c.errs.Errorf(keyword(s, "switch"), "'switch' can have at most %d case selectors", maxSelectors)
	case valid:
		c.caseValues(values)
	}
}

// caseValues gives one type to the selector of a switch, which is first, and to
// the values of its cases, which must differ.
func (c *Checker) caseValues(values []syntax.ExprID) {
	t, misfit := c.commonType(values)
	if misfit != 0 {
		c.mismatch(misfit, t, "like the other selectors, this one")
		return
	}
	for i, id := range values {
		if c.materialize(id, c.types.Concrete(t)) && i > 0 {
			c.numbers = append(c.numbers, numbered{c.Value(&c.Exprs[id]).Int(), c.span(id)})
		}
	}
	c.repeats(func(first, again numbered) {
		c.errs.Errorf(again.span, "'switch' has a second case for %d", again.number).Notef(first.span, "the first is here")
	})
}

// keyword returns the span of the word that a statement begins with.
func keyword(s *syntax.Stmt, word string) ir.Span {
	return ir.Span{Start: s.Span.Start, End: s.Span.Start + uint32(len(word))}
}

// loop checks a loop, for or while statement.
func (c *Checker) loop(s *syntax.Stmt) Behavior {
	var b Behavior
	if s.Init != 0 {
		c.stmt(s.Init)
	}
	if s.X != 0 {
		c.condition(s.X, "the condition of a loop")
		b = Break // a condition counts as 'if !condition { break; }', whatever its value
	}
	outer := c.flow
	errors := c.errs.Errors()
	c.flow = flow{allowed: Break | Continue, barred: outer.barred & Return}
	b |= c.block(s.Body)
	if s.Continuing != 0 {
		if s.Kind == syntax.LoopStmt && c.flow.firstContinue != 0 {
			c.markBypassed(s.Body, c.flow.firstContinue)
		}
		c.flow.barred = Break | Continue | Return
		continuing := c.stmt(s.Continuing)
		if b != Return { // otherwise the body always returns, and never gets there
			b |= continuing
		}
	}
	c.flow = outer
	// Reaching the end of the body, or a continue, only starts the next iteration. The
	// one way on to the next statement is a break.
	b &^= Continue | Next
	if b&Break != 0 {
		b = b&^Break | Next
	}
	if b != 0 {
		return b
	}
	// An empty behavior is an error: a loop must have some way out.
	if c.errs.Errors() == errors {
		word := "loop"
		if s.Kind == syntax.ForStmt {
			word = "for"
		}
		c.errs.Errorf(keyword(s, word), "this loop never ends").Helpf("give it a 'break' or 'return' that can be reached")
	}
	return Return // so that no missing return is reported as well
}

// markBypassed marks the declarations in a loop's body that a continue skips. By
// "Continue Statement", the continuing block must not use them, and from here on
// only it could.
func (c *Checker) markBypassed(body, jump syntax.StmtID) {
	for id := c.tree.Stmts[body].Body; id != 0; id = c.tree.Stmts[id].Next {
		if s := &c.tree.Stmts[id]; s.Kind == syntax.DeclStmt && s.Span.Start > c.tree.Stmts[jump].Span.Start {
			c.Decls[s.Decl].bypassedBy = jump
		}
	}
}

func (c *Checker) reportBypass(use syntax.ExprID, decl syntax.DeclID) {
	name := c.declName(decl)
	d := c.errs.Errorf(c.tree.Stmts[c.Decls[decl].bypassedBy].Span, "'continue' skips the declaration of '%s', which the continuing block uses", name)
	c.noteDecl(d, decl).Notef(c.span(use), "'%s' is used here", name).Helpf("declare it before the 'continue'")
	c.Decls[decl].bypassedBy = 0
}

// breakStmt checks that a break is within a loop or a switch, and does not leave a
// continuing block.
func (c *Checker) breakStmt(s *syntax.Stmt) Behavior {
	switch {
	case c.flow.barred&Break != 0:
		c.errs.Errorf(s.Span, "'break' cannot leave a continuing block").Helpf("end the block with 'break if condition;'")
	case c.flow.allowed&Break == 0:
		c.errs.Errorf(s.Span, "'break' must be inside a loop or a switch")
	}
	return Break
}

// continueStmt checks that a continue is within a loop, and not in that loop's
// continuing block.
func (c *Checker) continueStmt(id syntax.StmtID, s *syntax.Stmt) Behavior {
	switch {
	case c.flow.barred&Continue != 0:
		c.errs.Errorf(s.Span, "'continue' cannot be used in a continuing block")
	case c.flow.allowed&Continue == 0:
		c.errs.Errorf(s.Span, "'continue' must be inside a loop")
	case c.flow.firstContinue == 0:
		c.flow.firstContinue = id
	}
	return Continue
}

// returnStmt checks that a return is not in a continuing block, and has a value
// just if the function has a return type, to which the value must convert.
func (c *Checker) returnStmt(s *syntax.Stmt) Behavior {
	if c.flow.barred&Return != 0 {
		c.errs.Errorf(s.Span, "'return' cannot be used in a continuing block")
	}
	fn := c.fn.decl
	result := c.Decls[fn].Type
	void := c.tree.Decls[fn].Type == 0
	switch {
	case s.X == 0:
		if result != nil {
			c.errs.Errorf(s.Span, "'%s' must return a value of type '%s'", c.declName(fn), result)
		}
	case c.value(s.X).Type == nil:
		// The value has had an error.
	case void:
		t := c.types.Concrete(c.Exprs[s.X].Type)
		c.errorf(s.X, "'%s' has no return type, so it cannot return a value", c.declName(fn)).Helpf("add '-> %s' after its parameters", t)
	case !c.coerce(s.X, result):
		c.mismatch(s.X, result, "the result of '%s'", c.declName(fn))
	}
	return Return
}
