package wgsl

import (
	"math"
	"slices"
	"strings"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/ir/eval"
)

// An expr is the text of a value, or of the reference that a pointer is the address of.
type expr struct {
	text string
	// op is the outermost operator; any unary one counts as OpNeg, and a primary
	// expression has none. The operands of a binary one are text[:left] and right.
	op    ir.Op
	left  int
	right string

	depth    int
	effect   effect
	simple   bool // a name or literal, or a fixed part of one: it can be repeated
	constant bool // a const-expression
	pending  bool
}

func named(name string) expr { return expr{text: name, simple: true} }

// pointee returns the reference behind a named pointer.
func pointee(name string) expr { return expr{text: "*" + name, op: ir.OpNeg, simple: true} }

// address returns a pointer, given its reference.
func address(reference expr) string {
	if reference.op == ir.OpNeg {
		return reference.text[1:]
	}
	return "&" + reference.text
}

// primary returns e in a form that a postfix or unary operator can apply to.
func (e expr) primary() string { return e.wrap(e.op != ir.OpInvalid) }

func (e expr) wrap(parenthesize bool) string {
	if parenthesize {
		return "(" + e.text + ")"
	}
	return e.text
}

// tightness ranks the operators whose precedence WGSL defines for all others here.
func tightness(op ir.Op) int {
	switch op {
	case ir.OpInvalid, ir.OpNeg:
		return 4
	case ir.OpMul, ir.OpDiv, ir.OpMod:
		return 3
	case ir.OpAdd, ir.OpSub:
		return 2
	case ir.OpEq, ir.OpNe, ir.OpLt, ir.OpLe, ir.OpGt, ir.OpGe:
		return 1
	default:
		return 0
	}
}

func binary(op ir.Op, a, b expr) expr {
	// An operand needs no parentheses if it is tighter than this.
	floor, chains := tightness(op), !op.IsComparison()
	switch op {
	case ir.OpAnd, ir.OpOr, ir.OpXor:
		floor = 3
	case ir.OpShl, ir.OpShr:
		floor, chains = 3, false
	}
	chains = chains && (a.op == op || tightness(op) > 1 && tightness(a.op) == floor)
	left := a.wrap(tightness(a.op) <= floor && !chains)
	return expr{text: left + " " + op.String() + " " + b.wrap(tightness(b.op) <= floor), op: op, left: len(left), right: b.text}
}

// expression spells the instruction v.
func (f *function) expression(v ir.Value, operands []expr) expr {
	in := &f.Insts[v]
	f.hideConstants(v, operands)
	e := f.spell(v, operands)
	e.effect = effectOf(in.Op)
	for _, o := range operands {
		e.effect, e.depth = max(e.effect, o.effect), max(e.depth, o.depth+1)
	}
	return e
}

// hideConstants keeps the next compiler from finding an error in v that WGSL
// raises only for const-expressions.
func (f *function) hideConstants(v ir.Value, operands []expr) {
	in := &f.Insts[v]
	if in.Op.IsFoldable() && !slices.ContainsFunc(operands, func(e expr) bool { return !e.constant }) {
		operands[0] = f.temporary("let", operands[0])
	}
	// naga refuses some constant indexes past the greatest i32, even into a runtime-sized array.
	if in.Op == ir.OpIndex && f.stage.Const(&f.Body, f.Named(f.Arg(v, 1))).Int() > math.MaxInt32 {
		operands[1] = f.temporary("var", operands[1])
		return
	}
	if !eval.Checked(in.Op) {
		return
	}
	// naga looks through a let, but not through a var.
	known := make([]eval.Operand, len(operands))
	for i, arg := range f.Args(v) {
		for f.Insts[arg].Op == ir.OpLet {
			arg = f.Arg(arg, 0)
		}
		known[i] = eval.Operand{Type: f.Type(arg), Value: f.stage.Const(&f.Body, arg)}
	}
	if t := known[0].Type; t.Kind == ir.KindPointer && t.Elem.Override != 0 {
		sized := *t.Elem
		sized.Count = f.stage.Count(t.Elem)
		known[0].Type = &ir.Type{Kind: ir.KindPointer, Elem: &sized}
	}
	if i, err := eval.Check(in.Op, in.Type, known); err != nil {
		operands[i] = f.temporary("var", operands[i])
	}
}

// temporary declares a let or var for e, which must be pure or else the latest value computed.
func (f *function) temporary(keyword string, e expr) expr {
	if e.effect != pure {
		f.flush()
	}
	name := f.local("")
	f.line(keyword, " ", name, " = ", e.text, ";")
	return named(name)
}

func (f *function) spell(v ir.Value, operands []expr) expr {
	switch in := &f.Insts[v]; in.Op {
	case ir.OpConst, ir.OpOverride:
		return f.literal(f.stage.Const(&f.Body, v))
	case ir.OpGlobal:
		f.mentioned[in.Aux] = true
		return named(f.globals[in.Aux])
	case ir.OpLoad:
		return expr{text: operands[0].text, op: operands[0].op}
	case ir.OpIndex:
		base, index := operands[0], operands[1]
		text := index.text
		if index.constant {
			text = strings.TrimRight(text, "iu")
		}
		return expr{text: base.primary() + "[" + text + "]", simple: base.simple && index.constant}
	case ir.OpMember, ir.OpSwizzle:
		return expr{text: operands[0].primary() + "." + f.selector(v), simple: operands[0].simple}
	case ir.OpConvert:
		// naga converts between bool and f32, but not f16.
		if both := in.Type.Traits | f.Type(f.Arg(v, 0)).Traits; both&ir.HasBool != 0 && both&ir.HasF16 != 0 {
			operands = []expr{f.call(f.typeName(in.Type.WithScalar(ir.ScalarF32)), v, operands)}
		}
		fallthrough
	case ir.OpConstruct, ir.OpSplat:
		return f.call(f.typeName(in.Type), v, operands)
	case ir.OpCall:
		for i, arg := range f.Args(v) {
			if f.sampled[handle{f.stage.Functions[in.Aux], uint32(i)}] {
				f.markSampled(arg)
			}
		}
		return f.call(f.functions[in.Aux], v, operands)
	case ir.OpNeg, ir.OpNot, ir.OpComplement:
		return expr{text: in.Op.String() + operands[0].primary(), op: ir.OpNeg}
	default:
		if in.Op.IsBuiltin() {
			return f.builtin(v, operands)
		}
		return binary(operator(in, operands[1]), operands[0], operands[1])
	}
}

// operator prefers && and || where nobody can tell them from & and |.
func operator(in *ir.Inst, right expr) ir.Op {
	switch {
	case in.Type != ir.Bool || right.effect == pinned:
		return in.Op
	case in.Op == ir.OpAnd:
		return ir.OpLogicalAnd
	case in.Op == ir.OpOr:
		return ir.OpLogicalOr
	default:
		return in.Op
	}
}

func (f *function) literal(c ir.Const) expr {
	e := expr{simple: true, constant: true}
	if c.Type.Is(ir.HasArray) && len(c.Elems) > 0 {
		e.text = f.table(c)
	} else if e.text = f.constant(c); e.text[0] == '-' {
		e.op = ir.OpNeg
	}
	return e
}

func (f *function) selector(v ir.Value) string {
	const components = "xyzw"
	in, base := &f.Insts[v], f.Type(f.Arg(v, 0))
	if base.Kind == ir.KindPointer {
		base = base.Elem
	}
	switch {
	case base.Kind == ir.KindStruct:
		return base.Members[in.Aux].Name
	case in.Op == ir.OpMember:
		return components[in.Aux : in.Aux+1]
	}
	var letters []byte
	for i := range in.Type.Count {
		letters = append(letters, components[in.SwizzleAt(i)])
	}
	return string(letters)
}

// call spells a call with the operands of v.
func (f *function) call(callee string, v ir.Value, operands []expr) expr {
	args := make([]string, len(operands))
	for i, o := range operands {
		if f.Type(f.Arg(v, i)).Kind == ir.KindPointer {
			args[i] = address(o)
		} else {
			// Before a comma, a < could be read as the start of a template list.
			args[i] = o.wrap(i < len(operands)-1 && (o.op == ir.OpLt || o.op == ir.OpLogicalAnd || o.op == ir.OpLogicalOr))
		}
	}
	return expr{text: callee + "(" + strings.Join(args, ", ") + ")"}
}
