package lower

import (
	"github.com/glint/glint/internal/front/order"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// reserve allocates the blocks that declarations share. The sizes of those for
// instructions are estimates: append makes up for one that falls short.
func (l *Lowerer) reserve(o *order.Order) {
	var uses, names, insts int
	for i := range l.tree.Globals {
		g := &l.tree.Globals[i]
		uses += len(o.Uses(g.Decl))
		if decl := &l.tree.Decls[g.Decl]; decl.Kind == syntax.FuncDecl {
			names += g.Locals.Len() - decl.Fields.Len()
			insts += decl.Fields.Len() + 1 // its parameters, and a return
		}
	}
	l.uses = make(ir.Uses, 0, uses)
	l.body.Names = make([]string, 0, names+names/16)

	// Instructions are half of a module's memory, and the collector's work grows with
	// what is allocated, so a close estimate is worth a pass.
	insts += l.info.BodyConsts
	for i := range l.info.Exprs {
		insts += int(exprInsts[l.info.Exprs[i].Op])
	}
	for i := range l.tree.Stmts {
		insts += int(stmtInsts[l.tree.Stmts[i].Kind])
	}
	insts += max(insts/32, 6) // for what is not counted, such as a load through a pointer
	l.body.Insts = make([]ir.Inst, 0, insts)
	l.body.Operands = make([]ir.Value, 0, insts+insts/4)
}

// exprInsts has the number of instructions that an expression usually adds to those of
// its operands, by its operation. A load or a store counts with the variable's name.
var exprInsts = func() (counts [256]uint8) {
	for op := range ir.NumOps {
		counts[op] = 1
	}
	for _, op := range []ir.Op{ir.OpInvalid, ir.OpLet, ir.OpParam, ir.OpConst} { // BodyConsts has the constants
		counts[op] = 0
	}
	counts[ir.OpGlobal] = 2
	counts[ir.OpLogicalAnd] = 3 // between the two forms of Lowerer.shortCircuit
	counts[ir.OpLogicalOr] = 3
	return counts
}()

// stmtInsts is exprInsts for the kinds of statement.
var stmtInsts = [syntax.BadStmt + 1]uint8{
	syntax.DeclStmt: 1, syntax.CompoundStmt: 2, syntax.IncDecStmt: 3,
	syntax.IfStmt: 3, syntax.SwitchStmt: 2, syntax.CaseStmt: 1,
	syntax.LoopStmt: 3, syntax.ForStmt: 7, syntax.WhileStmt: 7,
	syntax.BreakStmt: 1, syntax.BreakIfStmt: 1, syntax.ContinueStmt: 1, syntax.ReturnStmt: 1, syntax.DiscardStmt: 1,
}
