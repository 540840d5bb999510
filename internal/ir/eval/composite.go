package eval

import (
	"slices"

	"github.com/glint/glint/internal/ir"
)

// Construct returns the value of type t made of args, which already have the
// types of its parts: nothing for the zero value, a value of type t itself, one
// scalar for a whole vector, any scalars and vectors that fill a vector, the
// columns or components of a matrix, or every element or member. It does not
// keep args.
func Construct(t *ir.Type, args []ir.Const) ir.Const {
	switch {
	case !slices.ContainsFunc(args, func(a ir.Const) bool { return !isZeroForm(a) }):
		return ir.Const{Type: t}
	case len(args) == 1 && (args[0].Type == t || t.Kind == ir.KindVector):
		return ir.Splat(t, args[0])
	case t.Kind == ir.KindVector:
		elems := make([]ir.Const, 0, t.Count)
		for _, a := range args {
			for i := range a.Type.Count {
				elems = append(elems, a.At(i))
			}
		}
		return ir.Const{Type: t, Elems: elems}
	case t.Kind == ir.KindMatrix && args[0].Type.Kind == ir.KindScalar:
		components, rows := slices.Clone(args), t.Rows()
		return build(t, false, func(i uint32) ir.Const {
			return ir.Const{Type: t.Elem, Elems: components[i*rows : (i+1)*rows]}
		})
	default:
		return ir.Const{Type: t, Elems: slices.Clone(args)}
	}
}

// Index returns the element of an array, matrix or vector at an integer index.
func Index(base, index ir.Const) (ir.Const, error) {
	if err := CheckIndex(base.Type, index); err != nil {
		return ir.Const{}, err
	}
	return base.At(uint32(index.Int())), nil
}

// Swizzle returns the scalar or vector of type t made of these components of v.
func Swizzle(v ir.Const, t *ir.Type, components ...uint32) ir.Const {
	return build(t, allAlike(v), func(i uint32) ir.Const { return v.At(components[i]) })
}
