package uniformity

import (
	"github.com/glint/glint/internal/front/check"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// statement adds a statement to the graph, and moves a.flow past it, by "Uniformity
// Rules for Statements".
func (a *Analyzer) statement(id syntax.StmtID) {
	before := a.now()
	switch s := &a.tree.Stmts[id]; s.Kind {
	case syntax.BlockStmt:
		// What follows a statement that does not complete is left out.
		for inner := s.Body; inner != 0; inner = a.tree.Stmts[inner].Next {
			a.statement(inner)
			if !a.completes(inner) {
				break
			}
		}
	case syntax.DeclStmt:
		a.declaration(s.Decl)
	case syntax.AssignStmt, syntax.CompoundStmt, syntax.IncDecStmt:
		a.assignment(s)
	case syntax.CallStmt:
		a.value(s.X)
	case syntax.IfStmt:
		a.ifStatement(id)
		a.compact(before)
	case syntax.SwitchStmt:
		a.switchStatement(id)
		a.compact(before)
	case syntax.LoopStmt, syntax.ForStmt, syntax.WhileStmt:
		a.loop(id)
		a.compact(before)
	case syntax.BreakStmt:
		a.arrive(a.breakTarget)
	case syntax.BreakIfStmt:
		a.branchOn(s.X)
		a.arrive(a.breakTarget)
	case syntax.ContinueStmt:
		a.arrive(a.continueTarget)
	case syntax.ReturnStmt:
		if s.X != 0 {
			a.result = a.both(a.result, a.both(a.flow, a.value(s.X)))
		}
		a.leaveFunction()
	}
}

func (a *Analyzer) completes(id syntax.StmtID) bool { return a.info.Behaviors[id]&check.Next != 0 }

// reconverges reports whether all invocations that enter a statement come out
// at its end.
func (a *Analyzer) reconverges(id syntax.StmtID) bool { return a.info.Behaviors[id] == check.Next }

func (a *Analyzer) declaration(id syntax.DeclID) {
	switch d := &a.tree.Decls[id]; d.Kind {
	case syntax.LetDecl:
		o := a.operand(d.Init)
		if a.info.Exprs[d.Init].IsRef() {
			o = operand{node: a.load(o, d.Init)}
		}
		o.node = a.define(id, d.Init, o.node)
		a.decls[id].operand = o
	case syntax.VarDecl:
		value := a.flow
		if d.Init != 0 {
			value = a.define(id, d.Init, a.both(a.flow, a.value(d.Init)))
		} else if a.scope == tiles {
			a.tileVariable(id)
		}
		// No other path has a value for it, so the journal need not know.
		a.decls[id].operand = operand{root: id}
		a.decls[id].contents = value
	}
}

// define labels value as what expr gives to decl.
func (a *Analyzer) define(decl syntax.DeclID, expr syntax.ExprID, value node) node {
	if value == uniform {
		return uniform
	}
	return a.add(nodeData{kind: definition, expr: expr, decl: decl}, value)
}

func (a *Analyzer) assignment(s *syntax.Stmt) {
	if s.X == 0 {
		a.value(s.Y)
		return
	}
	target := a.target(s.X)
	value := a.both(a.flow, target.node)
	if s.Kind != syntax.AssignStmt {
		value = a.both(value, a.decls[target.root].contents)
	}
	if s.Y != 0 {
		value = a.both(value, a.value(s.Y))
	}
	if target.root != 0 {
		a.store(target, a.define(target.root, s.X, value))
	}
}

// target evaluates the left side of an assignment.
func (a *Analyzer) target(id syntax.ExprID) operand {
	if a.info.Exprs[id].IsRef() {
		return a.operand(id)
	}
	swizzle := a.info.SwizzleTarget(a.tree, id)
	o := a.operand(swizzle.Vector)
	vector := a.info.Exprs[swizzle.Vector].Type
	if vector.Kind == ir.KindPointer {
		vector = vector.Elem
	}
	o.partial = o.partial || swizzle.Index != 0 || len(swizzle.Lanes) < int(vector.Count)
	if swizzle.Index != 0 {
		o.node = a.both(o.node, a.value(swizzle.Index))
	}
	return o
}

func (a *Analyzer) store(target operand, value node) {
	if target.partial {
		value = a.both(a.decls[target.root].contents, value)
	}
	a.assign(target.root, value)
}

// branchOn evaluates a condition, and makes control flow depend on it.
func (a *Analyzer) branchOn(id syntax.ExprID) { a.dependOn(id, a.value(id)) }

func (a *Analyzer) dependOn(id syntax.ExprID, value node) {
	if value != uniform {
		a.flow = a.both(a.flow, a.add(nodeData{kind: condition, expr: id}, value))
	}
}

// arm analyzes one of the blocks that meet at a join, and returns the control
// flow at its end. It leaves the control flow and the variables as they were.
func (a *Analyzer) arm(body syntax.StmtID, join int) (end node) {
	flow := a.flow
	before := a.now()
	a.statement(body)
	if a.completes(body) {
		a.arrive(join)
	}
	a.rewind(before)
	end = a.flow
	a.flow = flow
	return end
}

// ifStatement takes a chain of else-if clauses in a loop, though each is by the
// rules an if statement nested in the else of the one before.
func (a *Analyzer) ifStatement(id syntax.StmtID) {
	join := a.openJoin()
	// The control flow after an if statement that reconverges is that before it. After
	// any other, it depends on the ends of both arms. So the first clause from which
	// the rest of the chain reconverges settles it.
	after := uniform
	settled := false
	for ; a.tree.Stmts[id].Kind == syntax.IfStmt; id = a.tree.Stmts[id].Else {
		if !settled && a.reconverges(id) {
			after = a.both(after, a.flow)
			settled = true
		}
		s := &a.tree.Stmts[id]
		a.branchOn(s.X)
		end := a.arm(s.Body, join)
		if !settled {
			after = a.both(after, end)
		}
	}
	if id == 0 {
		a.arrive(join)
	} else {
		end := a.arm(id, join)
		if !settled {
			after = a.both(after, end)
		}
	}
	a.closeJoin()
	a.flow = after
}

func (a *Analyzer) switchStatement(id syntax.StmtID) {
	s := &a.tree.Stmts[id]
	after := a.flow
	outer := a.breakTarget
	a.branchOn(s.X)
	a.breakTarget = a.openJoin()
	for c := s.Body; c != 0; c = a.tree.Stmts[c].Next {
		end := a.arm(a.tree.Stmts[c].Body, a.breakTarget)
		if !a.reconverges(id) {
			after = a.both(after, end)
		}
	}
	a.closeJoin()
	a.flow = after
	a.breakTarget = outer
}

// loop analyzes any of the three forms of loop.
func (a *Analyzer) loop(id syntax.StmtID) {
	s := &a.tree.Stmts[id]
	if s.Init != 0 {
		a.statement(s.Init)
	}
	before := a.flow
	outerBreak := a.breakTarget
	outerContinue := a.continueTarget
	iteration := a.add(nodeData{}, before)
	a.flow = iteration
	carried := a.enterLoop(s.Span, a.tree.Stmts[s.Body].Span.Start)
	a.breakTarget = a.openJoin()
	a.continueTarget = a.openJoin()

	if s.X != 0 {
		a.branchOn(s.X)
		a.arrive(a.breakTarget)
	}
	a.statement(s.Body)
	if a.completes(s.Body) {
		a.arrive(a.continueTarget)
	}
	repeats := a.closeJoin()
	if repeats {
		if s.Continuing != 0 {
			a.statement(s.Continuing)
		}
		a.connect(iteration, a.flow)
	}
	a.leaveLoop(carried, repeats)
	a.closeJoin()

	a.breakTarget, a.continueTarget = outerBreak, outerContinue
	// Unless some may return from within it, all invocations that enter a loop meet after it.
	if a.info.Behaviors[s.Body]&check.Return == 0 {
		a.flow = before
	}
}
