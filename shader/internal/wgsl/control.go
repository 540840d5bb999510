package wgsl

import (
	"strings"

	"github.com/glint/glint/internal/ir"
)

// A block is an open If, Loop or Switch.
type block struct {
	start   ir.Value
	locals  int  // how many local names there were at its start
	chained bool // an else-if: the If around it closes the brace
	inner   bool // a case or continuing block is open inside it
}

// matchEnds finds the End of each If, Loop and Switch.
func (f *function) matchEnds() {
	f.ends = make([]ir.Value, len(f.Insts))
	var open []int
	for v := range f.Insts {
		switch op := f.Insts[v].Op; {
		case op.Opens():
			open = append(open, v)
		case op == ir.OpEnd:
			f.ends[open[len(open)-1]] = ir.Value(v)
			open = open[:len(open)-1]
		}
	}
}

// control writes a marker, a terminator or a discard.
func (f *function) control(v ir.Value) {
	switch op := f.Insts[v].Op; op {
	case ir.OpIf:
		f.ifStatement(v)
	case ir.OpLoop:
		f.begin(v, "loop")
	case ir.OpSwitch:
		f.begin(v, "switch ", f.operands(v)[0].text)
	case ir.OpElse:
		f.flush()
		f.release(f.top().locals)
		f.owesElse = true
	case ir.OpContinuing:
		if f.Insts[v+1].Op != ir.OpEnd {
			f.top().inner = true
			f.open("continuing")
		}
	case ir.OpCase:
		f.caseClause(v)
	case ir.OpEnd:
		f.end()
	case ir.OpBreakIf:
		f.statement("break if ", f.operands(v)[0].text, ";")
	case ir.OpReturn:
		f.returnStatement(v)
	case ir.OpUnreachable:
		f.flush() // WGSL has no statement for it.
	default: // break, continue and discard
		f.statement(op.String(), ";")
	}
}

func (f *function) returnStatement(v ir.Value) {
	switch {
	case len(f.Args(v)) > 0:
		f.statement("return ", f.operands(v)[0].text, ";")
	case len(f.blocks) > 0:
		f.statement("return;")
	default:
		f.flush() // The function ends here anyway.
	}
}

func (f *function) top() *block { return &f.blocks[len(f.blocks)-1] }

func (f *function) begin(v ir.Value, head ...string) {
	f.open(head...)
	f.blocks = append(f.blocks, block{start: v, locals: len(f.locals)})
}

// ifStatement writes an if that is all of an else block as "else if", so that a
// long chain does not nest past what parsers accept.
func (f *function) ifStatement(v ir.Value) {
	condition := f.operands(v)[0].text
	f.flush()
	fillsElse := f.owesElse && f.ends[v]+1 == f.ends[f.top().start]
	if !fillsElse {
		f.begin(v, "if ", condition)
		return
	}
	f.owesElse = false
	f.reopen("} else if ", condition, " {")
	f.blocks = append(f.blocks, block{start: v, locals: len(f.locals), chained: true})
}

func (f *function) caseClause(v ir.Value) {
	b := f.top()
	f.flush()
	if b.inner {
		f.close()
		f.release(b.locals)
	}
	b.inner = true
	c := f.Cases[f.Insts[v].Aux]
	var selectors []string
	for _, word := range c.Values {
		selectors = append(selectors, literal(ir.WordConst(f.Type(f.Arg(b.start, 0)), word)))
	}
	if c.Default {
		f.open("default") // it takes its other selectors too
	} else {
		f.open("case ", strings.Join(selectors, ", "))
	}
}

func (f *function) end() {
	f.flush()
	f.owesElse = false
	b := *f.top()
	f.blocks = f.blocks[:len(f.blocks)-1]
	f.release(b.locals)
	if b.inner {
		f.close()
	}
	if !b.chained {
		f.close()
	}
}
