package pass

import (
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/ir/double"
)

// Vulkan has no exponential or trigonometric function of f64, so each is spelled out.
var doublesPass = pass{
	name:    "doubles",
	where:   func(op ir.Op) bool { return double.Functions.Has(op) },
	scalars: 1 << ir.ScalarF64,
	rule:    spellOutFunction,
	prepare: enablesWide,
}

func spellOutFunction(r *rewriter, in inst) ir.Value {
	// A formula computes all of its cases. From a constant, naga would compute them
	// itself and refuse one that overflows, but it does not look through a variable.
	var args [2]ir.Value
	for i, arg := range in.args {
		args[i] = r.load(r.variable(in.typ, arg))
	}
	return double.Apply[ir.Value](doubleEmitter{r, in.typ}, in.op, args[0], args[1])
}

// A doubleEmitter is the double.Machine that emits instructions on one type.
type doubleEmitter struct {
	r   *rewriter
	typ *ir.Type
}

func (e doubleEmitter) Number(x float64) ir.Value           { return e.r.number(e.typ, x) }
func (e doubleEmitter) Unary(op ir.Op, x ir.Value) ir.Value { return e.r.op(op, x) }

func (e doubleEmitter) Binary(op ir.Op, x, y ir.Value) ir.Value {
	if op.IsComparison() {
		return e.r.compare(op, x, y)
	}
	return e.r.op(op, x, y)
}

func (e doubleEmitter) Select(condition, then, otherwise ir.Value) ir.Value {
	return e.r.op(ir.OpSelect, otherwise, then, condition)
}

func (e doubleEmitter) Frexp(x ir.Value) (fraction, exponent ir.Value) {
	parts := e.r.emit(ir.OpFrexp, ir.FrexpResult(e.typ), 0, x)
	return e.r.access(parts, partAt(0)), e.r.convert(e.r.access(parts, partAt(1)), ir.ScalarF64)
}

func (e doubleEmitter) Ldexp(x, exponent ir.Value) ir.Value {
	return e.r.op(ir.OpLdexp, x, e.r.convert(exponent, ir.ScalarI32))
}
