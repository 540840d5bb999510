package wgsl

import (
	"strings"

	"github.com/glint/glint/internal/ir"
)

const (
	indent    = "  "
	maxIndent = 24 // levels, so that deep nesting does not multiply the size of the text
)

// A function is the state of writing one function.
type function struct {
	*writer
	*ir.Function
	text strings.Builder

	uses     []int32    // by value; see countUses
	ends     []ir.Value // by If: its End
	exprs    []expr     // by value
	pending  pendingValues
	blocks   []block
	depth    int  // of indentation
	loops    int  // around the current instruction
	owesElse bool // an Else has begun, and nothing of it is written yet
}

// A block is an open If, Loop or Switch.
type block struct {
	start   ir.Value
	locals  int  // how many local names there were at its start
	chained bool // an else-if: the If around it closes the brace
	inner   bool // a case or continuing block is open inside it
}

func (w *writer) function(index uint32) string {
	source := w.stage.Functions[index]
	f := &function{writer: w, Function: source, exprs: make([]expr, len(source.Insts)), depth: 1}
	f.countUses()
	f.matchEnds()
	clear(w.suffix)
	signature := f.signature(w.functions[index], f.params(index == w.stage.Entry.Function))
	for v := ir.Value(len(f.Params)); int(v) < len(f.Insts); v++ {
		f.instruction(v)
	}
	w.release(0)
	if index == w.stage.Entry.Function {
		signature = w.stageAttributes() + signature + w.keepSamplings() + w.keepResources()
	}
	return signature + f.text.String() + "}\n"
}

func (f *function) params(isEntry bool) []string {
	if isEntry && f.derivesInputs {
		return f.derivedParams()
	}
	params := make([]string, len(f.Params))
	for i, p := range f.Params {
		local := f.local(p.Name)
		if f.exprs[i] = named(local); p.Type.Kind == ir.KindPointer {
			f.exprs[i] = pointee(local)
		}
		params[i] = f.io(p.IO) + local + ": " + f.typeName(p.Type)
	}
	return params
}

func (f *function) signature(name string, params []string) string {
	text := "fn " + name + "(" + strings.Join(params, ", ") + ")"
	if f.Result != nil {
		text += " -> " + f.io(f.ResultIO) + f.typeName(f.Result)
	}
	return text + " {\n"
}

func (f *function) matchEnds() {
	f.ends = make([]ir.Value, len(f.Insts))
	var open []int
	for v := range f.Insts {
		switch f.Insts[v].Op {
		case ir.OpIf, ir.OpLoop, ir.OpSwitch:
			open = append(open, v)
		case ir.OpEnd:
			f.ends[open[len(open)-1]], open = ir.Value(v), open[:len(open)-1]
		}
	}
}

// line writes a line, with no regard for pending values.
func (f *function) line(parts ...string) {
	if f.owesElse {
		f.owesElse = false
		f.reopen("} else {")
	}
	for range min(f.depth, maxIndent) {
		f.text.WriteString(indent)
	}
	for _, part := range parts {
		f.text.WriteString(part)
	}
	f.text.WriteByte('\n')
}

// statement writes a statement after everything that was computed before it.
func (f *function) statement(parts ...string) {
	f.flush()
	f.line(parts...)
}

func (f *function) open(parts ...string) {
	f.statement(append(parts, " {")...)
	f.depth++
}

func (f *function) reopen(parts ...string) {
	f.depth--
	f.line(parts...)
	f.depth++
}

func (f *function) close() {
	f.depth--
	f.line("}")
}

func (f *function) instruction(v ir.Value) {
	in := &f.Insts[v]
	switch op := in.Op; {
	case op.IsControl():
		f.control(v)
	case op == ir.OpStore:
		f.store(v)
	case f.uses[v] == 0 && !op.HasEffect(), f.isPlace(v):
	case op == ir.OpLet:
		f.let(v, f.Names[in.Aux], f.operands(v)[0])
	case op == ir.OpVar:
		f.variable(v)
	case f.isGuarded(v):
		f.guardedAtomic(v)
	default:
		f.define(v, f.expression(v, f.operands(v)))
	}
}

func (f *function) let(v ir.Value, name string, e expr) {
	f.flush()
	f.bind(v, name, e)
}

// bind declares a let for v, with no regard for pending values.
func (f *function) bind(v ir.Value, name string, e expr) {
	name = f.local(name)
	f.line("let ", name, " = ", e.text, ";")
	if f.exprs[v] = named(name); f.Type(v).Kind == ir.KindPointer {
		f.exprs[v] = pointee(name)
	}
}

func (f *function) variable(v ir.Value) {
	var rest string
	switch t := f.Type(v).Elem; {
	case len(f.Args(v)) > 0:
		rest = " = " + f.operands(v)[0].text
	case f.loops > 0: // naga zeroes a variable without an initializer only once
		rest = " = " + f.constant(ir.Const{Type: t})
	default:
		rest = ": " + f.typeName(t)
	}
	f.flush()
	name := f.local(f.Names[f.Insts[v].Aux])
	f.line("var ", name, rest, ";")
	f.exprs[v] = named(name)
}

func (f *function) control(v ir.Value) {
	switch op := f.Insts[v].Op; op {
	case ir.OpIf:
		f.ifStatement(v)
	case ir.OpLoop:
		f.loops++
		f.begin(v, "loop")
	case ir.OpSwitch:
		f.begin(v, "switch ", f.operands(v)[0].text)
	case ir.OpElse:
		f.flush()
		f.release(f.top().locals)
		f.owesElse = true
	case ir.OpContinuing:
		if f.top().inner = f.Insts[v+1].Op != ir.OpEnd; f.top().inner {
			f.open("continuing")
		}
	case ir.OpCase:
		f.caseClause(v)
	case ir.OpEnd:
		f.end()
	case ir.OpBreakIf:
		f.statement("break if ", f.operands(v)[0].text, ";")
	case ir.OpReturn:
		if len(f.Args(v)) > 0 {
			f.statement("return ", f.operands(v)[0].text, ";")
		} else if f.flush(); len(f.blocks) > 0 {
			f.line("return;")
		}
	case ir.OpUnreachable:
		// naga wants a return even after a loop that is left only by returning.
		if f.flush(); f.Result != nil && len(f.blocks) == 0 {
			f.line("return ", f.constant(ir.Const{Type: f.Result}), ";")
		}
	default:
		f.statement(op.String(), ";")
	}
}

func (f *function) top() *block { return &f.blocks[len(f.blocks)-1] }

func (f *function) begin(v ir.Value, head ...string) {
	f.open(head...)
	f.blocks = append(f.blocks, block{start: v, locals: len(f.locals)})
}

func (f *function) ifStatement(v ir.Value) {
	condition := f.operands(v)[0].text
	if f.flush(); !f.owesElse || f.ends[v]+1 != f.ends[f.top().start] {
		f.begin(v, "if ", condition)
		return
	}
	f.owesElse = false
	f.reopen("} else if ", condition, " {")
	f.blocks = append(f.blocks, block{start: v, locals: len(f.locals), chained: true})
}

func (f *function) caseClause(v ir.Value) {
	b := f.top()
	if f.flush(); b.inner {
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
	if f.Insts[b.start].Op == ir.OpLoop {
		f.loops--
	}
	if b.inner {
		f.close()
	}
	if !b.chained {
		f.close()
	}
}
