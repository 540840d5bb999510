package lower

import (
	"github.com/glint/glint/internal/front/check"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// block lowers the statements of a block, and drops those that cannot be reached.
func (l *Lowerer) block(id syntax.StmtID) {
	l.b.Truncate(l.statements(id))
}

// statements lowers a block and returns where its dead code begins. Dead code is
// lowered because it counts as static use.
func (l *Lowerer) statements(block syntax.StmtID) (dead ir.Value) {
	dead = ir.NoValue
	l.depth++
	for id := l.tree.Stmts[block].Body; id != 0; id = l.tree.Stmts[id].Next {
		s := &l.tree.Stmts[id]
		if s.Kind == syntax.BlockStmt {
			l.block(id)
		} else {
			l.statement(s)
		}
		if dead == ir.NoValue && l.info.Behaviors[id]&check.Next == 0 {
			if !l.terminated() {
				l.b.Emit(ir.OpUnreachable, nil, 0, s.Span)
			}
			dead = l.next()
		}
	}
	l.depth--
	if dead == ir.NoValue {
		return l.next()
	}
	return dead
}

func (l *Lowerer) next() ir.Value { return ir.Value(len(l.b.Insts)) }

func (l *Lowerer) terminated() bool { return l.next() > 0 && l.b.Insts[l.next()-1].Op.IsTerminator() }

func (l *Lowerer) mark(op ir.Op, span ir.Span) { l.b.Emit(op, nil, 0, span) }

func (l *Lowerer) statement(s *syntax.Stmt) {
	switch s.Kind {
	case syntax.DeclStmt:
		l.declare(s.Decl)
	case syntax.AssignStmt, syntax.CompoundStmt, syntax.IncDecStmt:
		l.assign(s)
	case syntax.CallStmt:
		l.expr(s.X)
	case syntax.IfStmt:
		l.ifChain(s)
	case syntax.SwitchStmt:
		l.switchStmt(s)
	case syntax.LoopStmt, syntax.ForStmt, syntax.WhileStmt:
		l.loop(s)
	case syntax.BreakIfStmt:
		l.b.Emit(ir.OpBreakIf, nil, 0, s.Span, l.value(s.X))
	case syntax.BreakStmt:
		l.mark(ir.OpBreak, s.Span)
	case syntax.ContinueStmt:
		l.mark(ir.OpContinue, s.Span)
	case syntax.DiscardStmt:
		l.mark(ir.OpDiscard, s.Span)
	case syntax.ReturnStmt:
		if s.X == 0 {
			l.mark(ir.OpReturn, s.Span)
		} else {
			l.b.Emit(ir.OpReturn, nil, 0, s.Span, l.value(s.X))
		}
	}
}

func (l *Lowerer) declare(id syntax.DeclID) {
	decl := &l.tree.Decls[id]
	t := l.info.Decls[id].Type
	switch decl.Kind {
	case syntax.LetDecl:
		v := l.value(decl.Init)
		if t.Is(ir.Constructible) { // a pointer or a texture is only another name for its value
			v = l.b.Emit(ir.OpLet, t, l.b.AddName(l.tree.Name(decl.Name)), decl.NameSpan, v)
		}
		l.locals[id] = v
	case syntax.VarDecl:
		var initial []ir.Value
		if decl.Init != 0 {
			initial = []ir.Value{l.value(decl.Init)}
		}
		pointer := l.module.Types.Pointer(ir.SpaceFunction, t, ir.ReadWrite)
		l.locals[id] = l.b.Emit(ir.OpVar, pointer, l.b.AddName(l.tree.Name(decl.Name)), decl.NameSpan, initial...)
	}
}

// Each else-if clause nests inside the one before, and back ends limit nesting.
// So a chain that would go past easyDepth is cut into runs that follow each other.
const (
	easyDepth = 64
	easyRun   = 16
)

// ifChain lowers an if statement and its else-if clauses. A long chain becomes
//
//	var more = false
//	if a {…} else { if b {…} else { more = true } }
//	if more { more = false; if c {…} else {…} }
func (l *Lowerer) ifChain(s *syntax.Stmt) {
	stmts := l.tree.Stmts
	span := s.Span
	outside := l.depth
	run := 1
	for clause := s; stmts[clause.Else].Kind == syntax.IfStmt; clause = &stmts[clause.Else] {
		run++
	}
	more := ir.NoValue
	if outside+run > easyDepth && run > 1 {
		more = l.temporary(l.b.EmitConst(ir.BoolConst(false), span), span)
		run = min(max(easyDepth-outside, 1), easyRun)
	}
	setMore := func(b bool) { l.b.Emit(ir.OpStore, nil, 0, span, more, l.b.EmitConst(ir.BoolConst(b), span)) }
	endAll := func() {
		for ; l.depth > outside; l.depth-- {
			l.mark(ir.OpEnd, span)
		}
	}
	for n := 1; ; n++ {
		l.b.Emit(ir.OpIf, nil, 0, s.Span, l.value(s.X))
		l.block(s.Body)
		l.depth++
		if s.Else == 0 {
			break
		}
		l.mark(ir.OpElse, s.Span)
		if stmts[s.Else].Kind == syntax.BlockStmt {
			l.block(s.Else)
			break
		}
		s = &stmts[s.Else]
		if n%run == 0 {
			setMore(true)
			endAll()
			l.b.Emit(ir.OpIf, nil, 0, span, l.b.Emit(ir.OpLoad, ir.Bool, 0, span, more))
			l.depth++
			setMore(false)
		}
	}
	endAll()
}

func (l *Lowerer) switchStmt(s *syntax.Stmt) {
	l.b.Emit(ir.OpSwitch, nil, 0, s.Span, l.value(s.X))
	for id := s.Body; id != 0; id = l.tree.Stmts[id].Next {
		clause := &l.tree.Stmts[id]
		var c ir.Case
		for _, selector := range l.tree.List(clause.Selectors()) {
			if l.tree.Exprs[selector].Kind == syntax.DefaultExpr {
				c.Default = true
			} else {
				c.Values = append(c.Values, l.info.Value(&l.info.Exprs[selector]).Word())
			}
		}
		l.b.Emit(ir.OpCase, nil, uint32(len(l.b.Cases)), clause.Span)
		l.b.Cases = append(l.b.Cases, c)
		l.block(clause.Body)
	}
	l.mark(ir.OpEnd, s.Span)
}

// loop lowers loop, for and while.
func (l *Lowerer) loop(s *syntax.Stmt) {
	if s.Init != 0 {
		l.statement(&l.tree.Stmts[s.Init])
	}
	l.mark(ir.OpLoop, s.Span)
	if s.X != 0 {
		span := l.tree.Exprs[s.X].Span
		l.b.Emit(ir.OpIf, nil, 0, span, l.b.Emit(ir.OpNot, ir.Bool, 0, span, l.value(s.X)))
		l.mark(ir.OpBreak, span)
		l.mark(ir.OpEnd, span)
	}
	dead := l.statements(s.Body)
	if l.info.Behaviors[s.Body]&(check.Next|check.Continue) == 0 {
		// The continuing block is dead too, and may name what the dead code declares.
		l.continuing(s)
		l.b.Truncate(dead)
		l.mark(ir.OpContinuing, s.Span)
	} else {
		l.b.Truncate(dead)
		l.mark(ir.OpContinuing, s.Span)
		l.continuing(s)
	}
	l.mark(ir.OpEnd, s.Span)
}

func (l *Lowerer) continuing(loop *syntax.Stmt) {
	if loop.Continuing == 0 {
		return
	}
	if loop.Kind == syntax.ForStmt { // its update is one statement, with no block
		l.statement(&l.tree.Stmts[loop.Continuing])
	} else {
		l.block(loop.Continuing)
	}
}
