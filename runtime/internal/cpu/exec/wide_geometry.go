package exec

import (
	"slices"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/runtime/internal/cpu/lane"
)

// doubles applies a component-wise operation to vectors or scalars of f64.
func (c *compiler) doubles(op ir.Op, operands ...[]pair) []pair {
	return c.mapWide(doubleOperation(op), operands...)
}

// wideGeometry is geometry and matrixProduct for 64-bit scalars, with the same formulas.
func (c *compiler) wideGeometry(a application, args [][]pair) []pair {
	x := args[0]
	t := a.types[0]
	switch a.op {
	case ir.OpDot:
		return c.wideDot(x, args[1], t.Scalar)
	case ir.OpLength:
		return c.doubleMagnitude(x)
	case ir.OpDistance:
		return c.doubleMagnitude(c.doubles(ir.OpSub, x, args[1]))
	case ir.OpNormalize:
		return c.doubles(ir.OpDiv, x, c.doubleMagnitude(x))
	case ir.OpCross:
		rotate := func(v []pair, n int) []pair { return slices.Concat(v[n:], v[:n]) }
		forward := c.doubles(ir.OpMul, rotate(x, 1), rotate(args[1], 2))
		return c.doubles(ir.OpSub, forward, c.doubles(ir.OpMul, rotate(x, 2), rotate(args[1], 1)))
	case ir.OpFaceForward:
		return c.whereNegative(c.wideDot(args[1], args[2], t.Scalar), x, c.doubles(ir.OpNeg, x))
	case ir.OpReflect:
		cosine := c.wideDot(args[1], x, t.Scalar)
		return c.doubles(ir.OpSub, x, c.doubles(ir.OpMul, args[1], c.doubles(ir.OpAdd, cosine, cosine)))
	case ir.OpRefract:
		return c.refractDoubles(x, args[1], args[2])
	case ir.OpTranspose:
		return transposed(x, t.Rows())
	case ir.OpDeterminant:
		return c.doubleDeterminant(slices.Collect(slices.Chunk(x, int(t.Count))))
	}
	if a.op != ir.OpMul || t.Depth+a.types[1].Depth <= 2 {
		return nil
	}
	if t.Kind == ir.KindMatrix {
		x = transposed(x, t.Rows())
	}
	var product []pair
	for column := range slices.Chunk(args[1], int(t.Count)) {
		for row := range slices.Chunk(x, int(t.Count)) {
			product = append(product, c.wideDot(row, column, t.Scalar)...)
		}
	}
	return product
}

// transposed returns the scalars of a matrix row after row.
func transposed(matrix []pair, rows uint32) []pair {
	var result []pair
	for row := range rows {
		for column := range slices.Chunk(matrix, int(rows)) {
			result = append(result, column[row])
		}
	}
	return result
}

func (c *compiler) wideDot(x, y []pair, s ir.Scalar) []pair {
	products := c.mapWide(wideOperation(ir.OpMul, s), x, y)
	sum := products[0]
	for _, product := range products[1:] {
		sum = c.callWide(wideOperation(ir.OpAdd, s), sum, product)
	}
	return []pair{sum}
}

func (c *compiler) doubleMagnitude(x []pair) []pair {
	if len(x) == 1 {
		return c.doubles(ir.OpAbs, x)
	}
	return c.doubles(ir.OpSqrt, c.wideDot(x, x, ir.ScalarF64))
}

// whereNegative returns then if the scalar test is below zero, and else otherwise.
func (c *compiler) whereNegative(test, then, otherwise []pair) []pair {
	negative := c.doubles(ir.OpLt, test, []pair{c.double(0)})[0].low
	result := make([]pair, len(then))
	for i := range result {
		result[i].low = c.op(lane.Select, otherwise[i].low, then[i].low, negative)
		result[i].high = c.op(lane.Select, otherwise[i].high, then[i].high, negative)
	}
	return result
}

func (c *compiler) refractDoubles(incident, normal, ratio []pair) []pair {
	one := []pair{c.double(1)}
	cosine := c.wideDot(normal, incident, ir.ScalarF64)
	sineSquared := c.doubles(ir.OpSub, one, c.doubles(ir.OpMul, cosine, cosine))
	k := c.doubles(ir.OpSub, one, c.doubles(ir.OpMul, c.doubles(ir.OpMul, ratio, ratio), sineSquared))
	scale := c.doubles(ir.OpFma, ratio, cosine, c.doubles(ir.OpSqrt, k))
	refracted := c.doubles(ir.OpSub, c.doubles(ir.OpMul, ratio, incident), c.doubles(ir.OpMul, scale, normal))
	return c.whereNegative(k, slices.Repeat([]pair{c.double(0)}, len(normal)), refracted)
}

func (c *compiler) doubleDeterminant(columns [][]pair) []pair {
	if len(columns) == 1 {
		return columns[0]
	}
	total := []pair{c.double(0)}
	for i, column := range columns {
		var minor [][]pair
		for _, other := range slices.Concat(columns[:i], columns[i+1:]) {
			minor = append(minor, other[1:])
		}
		sign := [...]ir.Op{ir.OpAdd, ir.OpSub}[i%2]
		total = c.doubles(sign, total, c.doubles(ir.OpMul, column[:1], c.doubleDeterminant(minor)))
	}
	return total
}
