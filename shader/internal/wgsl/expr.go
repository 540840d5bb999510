package wgsl

import (
	"slices"
	"strings"

	"github.com/glint/glint/internal/ir"
)

// An expr is the text of a value, or of the reference that a pointer is the address of.
type expr struct {
	text string
	// op is the outermost operator; any unary one counts as OpNeg, and a primary
	// expression has none. The operands of a binary one are text[:left] and right.
	op    ir.Op
	left  int
	right string

	depth    int    // of its tree
	effect   effect // the strongest among its parts
	simple   bool   // a name or literal, or a fixed part of one: it can be repeated
	constant bool   // a const-expression
	pending  bool   // it waits for its only user: see schedule.go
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

// expression spells the instruction v.
func (f *function) expression(v ir.Value, operands []expr) expr {
	in := &f.Insts[v]
	f.keepAtRunTime(v, operands)
	e := f.spell(v, operands)
	e.effect = effectOf(in.Op)
	for _, o := range operands {
		e.effect = max(e.effect, o.effect)
		e.depth = max(e.depth, o.depth+1)
	}
	return e
}

// keepAtRunTime keeps v from becoming a const-expression, as it would if all of
// its operands were. WGSL would then raise an error where it overflows.
func (f *function) keepAtRunTime(v ir.Value, operands []expr) {
	if f.Insts[v].Op.IsFoldable() && !slices.ContainsFunc(operands, func(e expr) bool { return !e.constant }) {
		operands[0] = f.temporary(operands[0])
	}
}

// temporary declares a let for e, which must be pure or else the latest value computed.
func (f *function) temporary(e expr) expr {
	if e.effect != pure {
		f.flush()
	}
	name := f.local("")
	f.line("let ", name, " = ", e.text, ";")
	return named(name)
}

// spell returns the text of v, and leaves its effect and depth to the caller.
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
		if index.constant { // which reads better without its suffix
			text = strings.TrimRight(text, "iu")
		}
		return expr{text: base.primary() + "[" + text + "]", simple: base.simple && index.constant}
	case ir.OpMember, ir.OpSwizzle:
		return expr{text: operands[0].primary() + "." + f.selector(v), simple: operands[0].simple}
	case ir.OpConstruct, ir.OpSplat, ir.OpConvert:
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
		if in.Op.IsTile() {
			return f.tile(v, operands)
		}
		if in.Op.IsBuiltin() {
			return f.builtin(v, operands)
		}
		return binary(operator(in, operands[1]), operands[0], operands[1])
	}
}

func (f *function) literal(c ir.Const) expr {
	e := expr{simple: true, constant: true}
	if c.Type.Is(ir.HasArray) && len(c.Elems) > 0 {
		e.text = f.table(c)
		return e
	}
	e.text = f.constant(c)
	if e.text[0] == '-' {
		e.op = ir.OpNeg
	}
	return e
}

// selector returns what follows the dot of a Member or Swizzle.
func (f *function) selector(v ir.Value) string {
	const components = "xyzw"
	in := &f.Insts[v]
	switch base := f.Type(f.Arg(v, 0)).StoreType(); {
	case base.Kind == ir.KindStruct:
		return f.memberName(base, in.Aux)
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
