package eval

import (
	"math"
	"math/bits"

	"github.com/glint/glint/internal/ir"
)

// linear applies a builtin that combines the components of vectors or matrices,
// by the formula that WGSL gives for it. For any other op it returns no value.
func (c *calc) linear(op ir.Op, t *ir.Type, args []ir.Const) ir.Const {
	switch a := args[0]; op {
	case ir.OpAll:
		return ir.BoolConst(!anyComponent(a, func(e ir.Const) bool { return !e.Bool() }))
	case ir.OpAny:
		return ir.BoolConst(anyComponent(a, ir.Const.Bool))
	case ir.OpDot:
		return c.dot(a, args[1])
	case ir.OpCross:
		return build(t, false, func(i uint32) ir.Const {
			j, k := (i+1)%3, (i+2)%3
			return c.sub(c.mul(a.At(j), args[1].At(k)), c.mul(a.At(k), args[1].At(j)))
		})
	case ir.OpLength:
		return c.length(a)
	case ir.OpDistance:
		return c.length(c.sub(a, args[1]))
	case ir.OpNormalize:
		length := c.length(a)
		if length.Float() == 0 {
			c.failf("cannot normalize %s, whose length is zero", a)
		}
		return c.div(a, length)
	case ir.OpFaceForward:
		if c.dot(args[1], args[2]).Float() < 0 {
			return a
		}
		return negate(a)
	case ir.OpReflect:
		return c.sub(a, c.mul(c.mul(whole(t.Elem, 2), c.dot(args[1], a)), args[1]))
	case ir.OpRefract:
		return c.refract(a, args[1], args[2])
	case ir.OpDeterminant:
		return c.minor(a, 1<<a.Type.Count-1)
	case ir.OpTranspose:
		return transpose(a)
	default:
		return ir.Const{}
	}
}

// anyComponent reports whether is holds of a component of the scalar or vector v.
func anyComponent(v ir.Const, is func(ir.Const) bool) bool {
	for i := range v.Type.Count {
		if is(v.At(i)) {
			return true
		}
	}
	return false
}

func (c *calc) dot(a, b ir.Const) ir.Const {
	sum := c.mul(a.At(0), b.At(0))
	for i := uint32(1); i < a.Type.Count; i++ {
		sum = c.add(sum, c.mul(a.At(i), b.At(i)))
	}
	return sum
}

func (c *calc) length(v ir.Const) ir.Const {
	if v.Type.Kind == ir.KindScalar {
		return ir.FloatConst(v.Type, math.Abs(v.Float()))
	}
	return sqrt(c.dot(v, v))
}

func sqrt(v ir.Const) ir.Const { return ir.FloatConst(v.Type, round(v.Type, math.Sqrt(v.Float()))) }

func (c *calc) refract(incident, normal, ratio ir.Const) ir.Const {
	one, cosine := whole(ratio.Type, 1), c.dot(normal, incident)
	k := c.sub(one, c.mul(c.mul(ratio, ratio), c.sub(one, c.mul(cosine, cosine))))
	if k.Float() < 0 {
		return ir.Const{Type: incident.Type}
	}
	return c.sub(c.mul(ratio, incident), c.mul(c.add(c.mul(ratio, cosine), sqrt(k)), normal))
}

// minor returns the determinant of a set of n columns of m, in its last n rows.
func (c *calc) minor(m ir.Const, columns uint32) ir.Const {
	row := m.Type.Count - uint32(bits.OnesCount32(columns))
	sum := ir.Const{Type: m.Type.Scalar.Type()}
	odd := false // the terms alternate in sign
	for column := range m.Type.Count {
		if columns&(1<<column) == 0 {
			continue
		}
		term := m.At(column).At(row)
		if rest := columns &^ (1 << column); rest != 0 {
			term = c.mul(term, c.minor(m, rest))
		}
		if odd {
			term = negate(term)
		}
		sum = c.add(sum, term)
		odd = !odd
	}
	return sum
}

func transpose(m ir.Const) ir.Const {
	t := ir.Matrix(m.Type.Scalar, m.Type.Rows(), m.Type.Count)
	return build(t, false, func(row uint32) ir.Const {
		return build(t.Elem, allAlike(m), func(column uint32) ir.Const { return m.At(column).At(row) })
	})
}

// product multiplies a matrix by a vector or matrix, or a vector by a matrix.
func (c *calc) product(t *ir.Type, a, b ir.Const) ir.Const {
	switch {
	case a.Type.Kind == ir.KindVector:
		return build(t, false, func(i uint32) ir.Const { return c.dot(a, b.At(i)) })
	case b.Type.Kind == ir.KindVector:
		return c.product(t, b, transpose(a))
	default:
		rows := transpose(a)
		return build(t, false, func(i uint32) ir.Const { return c.product(t.Elem, b.At(i), rows) })
	}
}
