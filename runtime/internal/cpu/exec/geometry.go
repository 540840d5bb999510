package exec

import (
	"slices"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/runtime/internal/cpu/lane"
)

// geometry returns the result of a builtin on whole vectors or matrices, or nil if a
// is not one.
func (c *compiler) geometry(a application) []reg {
	x := a.args[0]
	t := a.types[0]
	switch a.op {
	case ir.OpDot:
		return []reg{c.fold(addOps.of(t.Scalar), c.zip(mulOps.of(t.Scalar), x, a.args[1]))}
	case ir.OpLength:
		return []reg{c.magnitude(x)}
	case ir.OpDistance:
		return []reg{c.magnitude(c.zip(lane.SubF, x, a.args[1]))}
	case ir.OpNormalize:
		return c.zip(lane.DivF, x, []reg{c.magnitude(x)})
	case ir.OpCross:
		y := a.args[1]
		return generate(3, func(i uint32) reg {
			j, k := (i+1)%3, (i+2)%3
			return c.op(lane.MulSubF, x[j], y[k], c.op(lane.MulF, x[k], y[j]))
		})
	case ir.OpFaceForward: // x if dot(e2, e3) is negative, else -x
		facing := c.op(lane.LtF, c.dot(a.args[1], a.args[2]), c.float(0))
		return each(t.Count, func(x, _, _ reg) reg { return c.op(lane.Select, c.negate(x, t.Scalar), x, facing) }, x)
	case ir.OpReflect: // x - 2 * dot(normal, x) * normal
		normal := a.args[1]
		return c.zip(lane.SubF, x, c.zip(lane.MulF, normal, []reg{c.op(lane.MulF, c.float(2), c.dot(normal, x))}))
	case ir.OpRefract:
		return c.refract(x, a.args[1], a.args[2][0])
	case ir.OpTranspose:
		return generate(uint32(len(x)), func(i uint32) reg { return x[i%t.Count*t.Rows()+i/t.Count] })
	case ir.OpDeterminant:
		return []reg{c.determinant(slices.Collect(slices.Chunk(x, int(t.Count))))}
	default:
		return nil
	}
}

func (c *compiler) dot(x, y []reg) reg { return c.fold(lane.AddF, c.zip(lane.MulF, x, y)) }

func (c *compiler) magnitude(x []reg) reg {
	if len(x) == 1 {
		return c.abs(x[0], ir.ScalarF32)
	}
	return c.op(lane.Sqrt, c.dot(x, x))
}

// refract is zero if k is negative, and else ratio * incident - scale * normal, where
//
//	k = 1 - ratio² * (1 - cosine²)
//	scale = ratio * cosine + sqrt(k)
func (c *compiler) refract(incident, normal []reg, ratio reg) []reg {
	one := c.float(1)
	cosine := c.dot(normal, incident)
	k := c.op(lane.SubMulF, c.op(lane.MulF, ratio, ratio), c.op(lane.SubMulF, cosine, cosine, one), one)
	scale := c.op(lane.MulAddF, ratio, cosine, c.op(lane.Sqrt, k))
	reflected := c.op(lane.LtF, k, c.float(0))
	return each(uint32(len(normal)), func(i, n, _ reg) reg {
		return c.op(lane.Select, c.op(lane.MulSubF, ratio, i, c.op(lane.MulF, scale, n)), c.float(0), reflected)
	}, incident, normal)
}

// determinant expands along the first row. The builder shares the equal minors.
func (c *compiler) determinant(columns [][]reg) reg {
	if len(columns) == 1 {
		return columns[0][0]
	}
	total := none
	for i, column := range columns {
		var minor [][]reg
		for j, other := range columns {
			if j != i {
				minor = append(minor, other[1:])
			}
		}
		term := c.op(lane.MulF, column[0], c.determinant(minor))
		switch {
		case i == 0:
			total = term
		case i%2 == 0:
			total = c.op(lane.AddF, total, term)
		default:
			total = c.op(lane.SubF, total, term)
		}
	}
	return total
}
