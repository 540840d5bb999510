package check

import (
	"errors"
	"fmt"
	"math"

	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/ir/eval"
)

// scalarConverts reports whether there is an automatic conversion between scalars.
func scalarConverts(from, to ir.Scalar) bool { return from.ConvertsTo().Has(to) }

// commonScalar returns the one of a and b that the other converts to, or 0.
func commonScalar(a, b ir.Scalar) ir.Scalar {
	switch {
	case scalarConverts(b, a):
		return a
	case scalarConverts(a, b):
		return b
	default:
		return 0
	}
}

// converts reports whether there is a feasible automatic conversion between types.
func (c *Checker) converts(from, to *ir.Type) bool {
	switch {
	case from == to:
		return true
	case !from.Is(ir.Abstract) || from.Kind != to.Kind || from.Count != to.Count:
		return false
	case from.Kind == ir.KindScalar || from.Kind == ir.KindVector:
		return scalarConverts(from.Scalar, to.Scalar)
	case from.Kind == ir.KindStruct:
		return to == c.types.WithLeaf(from, to.Members[0].Type.Scalar)
	default:
		return c.converts(from.Elem, to.Elem)
	}
}

// commonType returns the type that all of some valid expressions convert to. If
// there is none, it returns that of those before the first misfit, and the misfit.
func (c *Checker) commonType(ids []syntax.ExprID) (common *ir.Type, misfit syntax.ExprID) {
	common = c.Exprs[ids[0]].Type
	for _, id := range ids[1:] {
		switch t := c.Exprs[id].Type; {
		case c.converts(t, common):
			// It fits those before it.
		case c.converts(common, t):
			common = t
		default:
			return common, id
		}
	}
	return common, 0
}

// materialize converts a valid expression to a type that it converts to, and
// reports whether its value fits.
func (c *Checker) materialize(id syntax.ExprID, to *ir.Type) bool {
	return c.Exprs[id].Type == to || c.convertConst(id, to)
}

// concretize gives a valid expression its concrete type, and reports whether its
// value fits.
func (c *Checker) concretize(id syntax.ExprID) bool {
	t := c.Exprs[id].Type
	return !t.Is(ir.Abstract) || c.convertConst(id, c.types.Concrete(t))
}

// coerce converts an expression to a type, and returns false if there is no such
// conversion. Any other fault has been reported, and leaves the expression invalid.
func (c *Checker) coerce(id syntax.ExprID, to *ir.Type) bool {
	t := c.Exprs[id].Type
	if t == to || t == nil || to == nil {
		return true
	}
	if !c.converts(t, to) {
		return false
	}
	c.convertConst(id, to)
	return true
}

// convertConst converts a constant in place, and reports whether the new type can
// hold its value.
func (c *Checker) convertConst(id syntax.ExprID, to *ir.Type) bool {
	e := &c.Exprs[id]
	value := &c.consts[e.Aux]
	var err error
	switch {
	case c.unevaluated:
		*value = ir.Const{Type: to}
	case e.Type == ir.AbstractInt && (to == ir.I32 || to == ir.U32) && value.Bits <= math.MaxInt32: // most literals
		value.Type = to
	case e.Type == ir.AbstractFloat && to == ir.F32 && math.Abs(value.Float()) <= math.MaxFloat32: // and most others
		value.Bits = math.Float64bits(float64(float32(value.Float())))
		value.Type = to
	case to.Kind == ir.KindArray && len(value.Elems) > 0:
		*value, err = c.convertArray(*value, to)
	default:
		*value, err = eval.Convert(*value, to)
	}
	if err != nil {
		c.errorf(id, "%v", err)
		return false
	}
	e.Type = to
	return true
}

// A conversion identifies an abstract array by its elements' memory.
type conversion struct {
	elems *ir.Const
	to    *ir.Type
}

var errTooManyConversions = errors.New("the module converts too many large abstract arrays: give them a concrete element type")

// convertArray converts a table once however often it is used. Distinct tables
// draw on a budget, which keeps the work linear in the size of the source.
func (c *Checker) convertArray(array ir.Const, to *ir.Type) (ir.Const, error) {
	key := conversion{&array.Elems[0], to}
	if value, ok := c.converted[key]; ok {
		return value, nil
	}
	c.convertBudget -= c.extentOf(to).scalars
	if c.convertBudget < 0 {
		return ir.Const{}, errTooManyConversions
	}
	value, err := eval.Convert(array, to)
	if err == nil {
		put(&c.converted, key, value)
	}
	return value, err
}

// mismatch reports that an expression which does not convert to want stands in
// a place that the format describes.
func (c *Checker) mismatch(id syntax.ExprID, want *ir.Type, format string, args ...any) *diag.Diagnostic {
	e := c.Exprs[id]
	d := c.errorf(id, "%s must be '%s', not '%s'", fmt.Sprintf(format, args...), want, e.Type)
	if e.IsRef() && want.Kind == ir.KindPointer && want.Elem == e.Type {
		d.Helpf("take its address with &%s", c.quote(id)).Fix = c.wrap(id, "&", "")
		return d
	}
	return c.helpConvert(d, id, e.Type, want)
}

// wrap returns the fix that puts text on each side of an expression.
func (c *Checker) wrap(id syntax.ExprID, before, after string) diag.Fix {
	if c.errs.Full() {
		return diag.Fix{} // the diagnostic is dropped, and the expression may be long
	}
	span := c.span(id)
	return diag.Fix{Span: span, Text: before + c.tree.Source.Slice(span) + after}
}

// helpConvert adds to d how to turn an expression of one type into another, if
// there is a plain way.
func (c *Checker) helpConvert(d *diag.Diagnostic, id syntax.ExprID, from, to *ir.Type) *diag.Diagnostic {
	switch text := c.quote(id); {
	case from.Kind == ir.KindPointer && from.Elem == to:
		d.Helpf("read through the pointer with *%s", text).Fix = c.wrap(id, "*", "")
	case from.Is(ir.OverrideSized) || from.Kind == ir.KindPointer && from.Elem.Is(ir.OverrideSized):
		d.Helpf("arrays sized by overrides are one type only if each count is just the name of the same override")
	case !from.IsAlgebraic() || !to.IsAlgebraic() || to.Is(ir.Abstract):
		// No constructor makes the one of the other.
	case from.WithScalar(to.Scalar) == to:
		d.Helpf("convert with %s(%s)", to, text).Fix = c.wrap(id, to.String()+"(", ")")
	case to.Kind == ir.KindVector && c.converts(from, to.Elem):
		d.Helpf("make a vector with %s(%s)", to, text).Fix = c.wrap(id, to.String()+"(", ")")
	case from.Kind == ir.KindVector && to.Kind != ir.KindMatrix && to.Scalar == from.Scalar && to.Count < from.Count:
		d.Helpf("select components, as with .%s", "xyzw"[:to.Count])
	}
	return d
}
