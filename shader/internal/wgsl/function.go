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
	ends     []ir.Value // by If, Loop and Switch: its End
	exprs    []expr     // by value
	pending  pendingValues
	blocks   []block
	depth    int  // of indentation
	owesElse bool // an Else has begun, and nothing of it is written yet
}

// function returns the text of a function.
func (w *writer) function(index uint32) string {
	source := w.stage.Functions[index]
	w.spareExprs = append(w.spareExprs[:0], make([]expr, len(source.Insts))...)
	f := &function{writer: w, Function: source, exprs: w.spareExprs, depth: 1}
	f.countUses()
	f.matchEnds()
	clear(w.suffix) // so that its temporaries count from 1
	signature := f.signature(w.functions[index], f.params())
	for v := ir.Value(len(f.Params)); int(v) < len(f.Insts); v++ {
		f.instruction(v)
	}
	w.release(0)
	if index == w.stage.Entry.Function {
		signature = w.stageAttributes() + signature + w.keepSamplings() + w.keepResources()
	}
	return signature + f.text.String() + "}\n"
}

func (f *function) params() []string {
	params := make([]string, len(f.Params))
	for i, p := range f.Params {
		params[i] = f.io(p.IO) + f.declare(ir.Value(i), p.Name) + ": " + f.typeName(p.Type)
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

// reopen writes a line that closes one block and opens the next.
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
	if f.isPlace(v) || f.uses[v] == 0 && !in.Op.HasEffect() {
		return // Its users spell it, or it has none.
	}
	switch {
	case in.Op.IsControl():
		f.control(v)
	case in.Op == ir.OpStore:
		f.store(v)
	case in.Op == ir.OpLet:
		value := f.operands(v)[0]
		f.flush()
		f.bind(v, f.Names[in.Aux], value)
	case in.Op == ir.OpVar:
		f.variable(v)
	default:
		f.define(v, f.expression(v, f.operands(v)))
	}
}

// declare gives v a name like want, as a let or a parameter, and returns it.
func (f *function) declare(v ir.Value, want string) string {
	name := f.local(want)
	if f.Type(v).Kind == ir.KindPointer {
		f.exprs[v] = pointee(name)
	} else {
		f.exprs[v] = named(name)
	}
	return name
}

// bind declares a let for v, with no regard for pending values.
func (f *function) bind(v ir.Value, want string, e expr) {
	f.line("let ", f.declare(v, want), " = ", e.text, ";")
}

func (f *function) variable(v ir.Value) {
	var rest string
	if len(f.Args(v)) > 0 {
		rest = " = " + f.operands(v)[0].text
	} else {
		rest = ": " + f.typeName(f.Type(v).Elem)
	}
	f.flush()
	name := f.local(f.Names[f.Insts[v].Aux])
	f.line("var ", name, rest, ";")
	f.exprs[v] = named(name)
}

// store writes x = x + y as x += y, unless evaluating x once would differ from twice.
func (f *function) store(v ir.Value) {
	operands := f.operands(v)
	target, value := operands[0], operands[1]
	if hasCompoundAssignment(value.op) && value.text[:value.left] == target.text && max(target.effect, value.effect) != pinned {
		f.statement(target.text, " ", value.op.String(), "= ", value.right, ";")
	} else {
		f.statement(target.text, " = ", value.text, ";")
	}
}
