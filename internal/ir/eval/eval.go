// Package eval evaluates const-expressions and override-expressions.
//
// Operands are well typed and already converted to the types of the overload
// that was chosen. Errors are those that WGSL raises when a shader or pipeline
// is created: overflow, and arguments outside a function's domain. Their text
// is for the user, and is reported at the expression.
//
// Every floating point step is rounded to its type, so results do not depend on
// the host. Operations on scalars do not allocate, and the compact forms of
// [ir.Const] survive conversions and component-wise operations.
package eval

import (
	"fmt"

	"github.com/glint/glint/internal/ir"
)

// Apply returns the value, of type result, of an operator or const builtin. It
// also takes OpConstruct, OpSplat, OpConvert and OpIndex. It evaluates both
// sides of && and ||: a short circuit is the caller's to take.
func Apply(op ir.Op, result *ir.Type, args ...ir.Const) (ir.Const, error) {
	switch op {
	case ir.OpConstruct, ir.OpSplat:
		return Construct(result, args), nil
	case ir.OpConvert:
		return Convert(args[0], result)
	case ir.OpIndex:
		return Index(args[0], args[1])
	}
	var c calc
	v := c.apply(op, result, args)
	if c.err != nil {
		return ir.Const{}, c.err
	}
	return v, nil
}

// A calc carries the first error through a calculation. After one, steps still
// give a value of the right type, so formulas need no checks between steps.
type calc struct{ err error }

func (c *calc) failf(format string, args ...any) {
	if c.err == nil {
		c.err = fmt.Errorf(format, args...)
	}
}

// maxArgs is the most operands that a component-wise operation has.
const maxArgs = 4

func (c *calc) apply(op ir.Op, t *ir.Type, args []ir.Const) ir.Const {
	if op.IsBinary() {
		return c.binary(op, t, args[0], args[1])
	}
	if !op.IsUnary() && !op.IsConstBuiltin() {
		c.failf("'%s' cannot be evaluated before the shader runs", op)
		return ir.Const{}
	}
	if Checked(op) {
		var operands [maxArgs]Operand
		for i, a := range args {
			operands[i] = Operand{a.Type, a}
		}
		_, c.err = Check(op, t, operands[:len(args)])
		if c.err != nil {
			return ir.Const{}
		}
	}
	if v := c.linear(op, t, args); v.Valid() {
		return v
	}
	if v := c.packed(op, t, args); v.Valid() {
		return v
	}
	if op == ir.OpFrexp || op == ir.OpModf {
		return split(op, t, args[0])
	}
	return build(t, allAlike(args...), func(i uint32) ir.Const {
		var lane [maxArgs]ir.Const
		for k, a := range args {
			lane[k] = a.At(i)
		}
		return c.scalar(op, &lane)
	})
}

// build returns the value of type t whose element i is at(i); a scalar is its
// own element 0. If all elements are alike it asks for the first only.
func build(t *ir.Type, alike bool, at func(i uint32) ir.Const) ir.Const {
	if t.Kind == ir.KindScalar {
		return at(0)
	}
	if alike {
		return splat(t, at(0))
	}
	elems := make([]ir.Const, t.Count)
	for i := range elems {
		elems[i] = at(uint32(i))
	}
	return ir.Const{Type: t, Elems: elems}
}

func splat(t *ir.Type, elem ir.Const) ir.Const {
	if isZeroForm(elem) {
		return ir.Const{Type: t}
	}
	return ir.Splat(t, elem)
}

func isZeroForm(v ir.Const) bool { return v.Bits == 0 && len(v.Elems) == 0 }

// allAlike reports whether each value is a scalar or in a compact form.
func allAlike(values ...ir.Const) bool {
	for i := range values {
		if len(values[i].Elems) > 1 {
			return false
		}
	}
	return true
}
