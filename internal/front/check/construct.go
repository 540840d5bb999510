package check

import (
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/ir/eval"
)

// construct checks a value constructor for the type t, by "Constructor Built-in
// Functions".
func (c *Checker) construct(k *call, t *ir.Type) {
	if !t.Is(ir.Constructible) {
		c.errorf(k.id, "cannot construct '%s', because %s", t, whyNotConstructible(t))
		return
	}
	if !c.shortArrays(t, c.span(k.id)) {
		return
	}
	switch {
	case t.Is(ir.HasTile):
		c.constructTile(k, t)
	case len(k.args) == 0: // the zero value
		c.setConst(k.id, k.mark, ir.Const{Type: t})
	case !t.IsAlgebraic():
		c.aggregate(k, t)
	// One argument of the same shape is converted, component by component.
	case len(k.args) == 1 && c.Exprs[k.args[0]].Type.Kind == t.Kind && c.Exprs[k.args[0]].Type.WithScalar(t.Scalar) == t:
		c.conversion(k, t)
	case t.Kind == ir.KindVector:
		c.vector(k, t)
	case t.Kind == ir.KindMatrix:
		c.matrix(k, t)
	case len(k.args) > 1:
		c.errorf(k.id, "'%s' takes at most 1 argument, found %d", t, len(k.args))
	default:
		c.reportConversion(k.args[0], t)
	}
}

func (c *Checker) reportConversion(arg syntax.ExprID, to *ir.Type) {
	from := c.Exprs[arg].Type
	d := c.errorf(arg, "cannot convert '%s' to '%s'", from, to)
	if to.Kind == ir.KindScalar && from.Kind == ir.KindVector {
		to = from.WithScalar(to.Scalar)
	}
	c.helpConvert(d, arg, from, to)
}

// inferredType returns the type that a constructor without template arguments
// makes, as vec3(x, y, z) or array(a, b) do, or nil.
func (c *Checker) inferredType(k *call, p *predeclared) *ir.Type {
	if p.rows == 0 {
		return c.inferredArray(k)
	}
	s := ir.ScalarAbstractInt
	if p.columns != 0 {
		s = ir.ScalarAbstractFloat
		if len(k.args) == 0 {
			c.errorf(k.id, "cannot infer the type of a matrix without arguments").Helpf("write it like mat%dx%df()", p.columns, p.rows)
			return nil
		}
	}
	for i, arg := range k.args {
		t := c.Exprs[arg].Type
		common := commonScalar(s, t.Scalar)
		if i == 0 && p.columns == 0 {
			common = t.Scalar
		}
		if common == 0 {
			break // the constructor will report it as a mismatch
		}
		s = common
	}
	if p.columns != 0 {
		return ir.Matrix(s, p.columns, p.rows)
	}
	return ir.Vector(s, p.rows)
}

// inferredArray returns the type of array(a, b, …), whose elements have the one
// type that all the arguments convert to, or nil.
func (c *Checker) inferredArray(k *call) *ir.Type {
	if len(k.args) == 0 {
		c.errorf(k.id, "cannot infer the type of an array without elements").Helpf("write it like array<f32, 4>()")
		return nil
	}
	elem, misfit := c.commonType(k.args)
	if misfit != 0 {
		c.mismatch(misfit, elem, "like those before it, this element")
		return nil
	}
	if !c.nestable(elem, c.span(k.args[0]), "an array element") {
		return nil
	}
	t := c.types.Array(elem, uint32(len(k.args)))
	if !c.withinLimits(t, c.span(k.id)) {
		return nil
	}
	return t
}

// conversion completes T(e), where e has the shape of T. Unlike an automatic
// conversion, it takes any scalar type to any other.
func (c *Checker) conversion(k *call, t *ir.Type) {
	switch {
	case k.stage != Const:
		c.Exprs[k.id].set(t, ir.OpConvert, 0, k.stage)
	case c.materialize(k.args[0], t):
		c.setConst(k.id, k.mark, c.Value(&c.Exprs[k.args[0]]))
	}
}

// vector checks the constructor of a vector. It takes one scalar for all
// components, or scalars and vectors that have just its number of components
// between them.
func (c *Checker) vector(k *call, t *ir.Type) {
	var components uint32
	for _, arg := range k.args {
		part := c.Exprs[arg].Type
		if !part.IsScalarOrVector() {
			c.helpConvert(c.errorf(arg, "a vector is made of scalars and vectors, not '%s'", part), arg, part, t.Elem)
			return
		}
		components += part.Count
	}
	if components != t.Count && components != 1 {
		d := c.errorf(k.id, "'%s' has %d components, but the arguments give %d", t, t.Count, components)
		if components < t.Count {
			d.Helpf("add %s after the last argument", counted(int(t.Count-components), "more component"))
		} else if len(k.args) == 1 {
			c.helpConvert(d, k.args[0], c.Exprs[k.args[0]].Type, t)
		}
		return
	}
	op := ir.OpConstruct
	if components == 1 {
		op = ir.OpSplat
	}
	c.fromParts(k, t, op, func(i int) *ir.Type { return ir.Vector(t.Scalar, c.Exprs[k.args[i]].Type.Count) })
}

// matrix checks the constructor of a matrix, which takes all of its columns, or
// all of its scalars in column-major order.
func (c *Checker) matrix(k *call, t *ir.Type) {
	part := t.Elem
	switch n := uint32(len(k.args)); {
	case n == t.Count*t.Rows():
		part = part.Elem
	case n == 1 && c.Exprs[k.args[0]].Type.Kind == ir.KindMatrix:
		c.reportConversion(k.args[0], t)
		return
	case n != t.Count:
		c.errorf(k.id, "'%s' is made of %d columns or %d scalars, found %s", t, t.Count, t.Count*t.Rows(), counted(len(k.args), "argument"))
		return
	}
	c.fromParts(k, t, ir.OpConstruct, func(int) *ir.Type { return part })
}

// aggregate checks the constructor of an array or structure.
func (c *Checker) aggregate(k *call, t *ir.Type) {
	switch {
	case len(k.args) != int(t.Count):
		noun := "element"
		if t.Kind == ir.KindStruct {
			noun = "member"
		}
		c.errorf(k.id, "'%s' has %s, found %s", t, counted(int(t.Count), noun), counted(len(k.args), "argument"))
	case len(k.args) > maxArrayArgs:
		c.errorf(k.id, "an array constructor can have at most %d arguments", maxArrayArgs)
	case k.stage != Runtime && t.Size > maxConstantScalars && c.extentOf(t).scalars > maxConstantScalars:
		c.errorf(k.id, "constant is too large: it can hold at most %d scalars", maxConstantScalars)
	default:
		c.fromParts(k, t, ir.OpConstruct, func(i int) *ir.Type { return t.At(uint32(i)) })
	}
}

// fromParts completes a constructor whose argument i must convert to part(i).
func (c *Checker) fromParts(k *call, t *ir.Type, op ir.Op, part func(i int) *ir.Type) {
	for i, arg := range k.args {
		want := part(i)
		converts := c.coerce(arg, want)
		if !converts && t.Kind == ir.KindStruct {
			c.mismatch(arg, want, "member '%s' of '%s'", t.Members[i].Name, t)
		} else if !converts {
			c.mismatch(arg, want, "argument %d of '%s'", i+1, c.tree.CalleeName(k.id))
		}
		if c.Exprs[arg].Type == nil {
			return
		}
	}
	if k.stage == Const {
		c.setConst(k.id, k.mark, eval.Construct(t, c.valuesOf(k.args)))
	} else {
		c.Exprs[k.id].set(t, op, 0, k.stage)
	}
}
