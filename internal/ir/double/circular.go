package double

import (
	"math"

	"github.com/glint/glint/internal/ir"
)

// π/2 in parts. The first three have at most 24 bits, so that 2^29 quarter turns are exact.
const (
	quarter1 = 0x1.921fbp0
	quarter2 = 0x54442dp-44
	quarter3 = 0x184698p-68
	quarter4 = math.Pi/2 - quarter1 - quarter2 - quarter3
)

// circular returns the sin, cos or tan of x, from those of what is left of it after
// the nearest whole number of quarter turns.
func (m formulas[V]) circular(op ir.Op, x V) V {
	turns := m.Unary(ir.OpRound, m.times(x, 2/math.Pi))
	// The clamp keeps a sine within its range even for an angle that is too large to reduce.
	r := m.clamp(m.reduce(x, turns, quarter1, quarter2, quarter3, quarter4), 0.8)
	square := m.Unary(ir.OpNeg, m.mul(r, r))
	sin, cos := m.mul(r, m.polynomial(square, sinhSeries)), m.polynomial(square, coshSeries)

	if op == ir.OpCos {
		turns = m.plus(turns, 1) // It is the sine of a quarter turn more.
	}
	odd := m.inSecondHalf(turns, 2)
	result := m.Select(odd, cos, sin)
	if op == ir.OpTan {
		result = m.div(result, m.Select(odd, m.Unary(ir.OpNeg, sin), cos))
	} else {
		result = m.negateIf(m.inSecondHalf(turns, 4), result)
	}
	infinite := m.above(m.abs(x), math.MaxFloat64)
	return m.keepNaN(x, m.Select(infinite, m.sub(x, x), result))
}

// inSecondHalf tells whether the integer n, modulo period, is at least half of that.
func (m formulas[V]) inSecondHalf(n V, period float64) V {
	periods := m.times(n, 1/period)
	return m.above(m.sub(periods, m.Unary(ir.OpFloor, periods)), 0.4)
}

// otherLeg returns √(1 - x²), without the cancellation.
func (m formulas[V]) otherLeg(x V) V { return m.sqrt(m.mul(m.sub(m.Number(1), x), m.plus(x, 1))) }

// angle is atan2. It finds the angle to the nearest axis, and mirrors that into place.
func (m formulas[V]) angle(y, x V) V {
	rise, run := m.abs(y), m.abs(x)
	longer := m.Binary(ir.OpMax, rise, run)
	tan := m.div(m.Binary(ir.OpMin, rise, run), m.Select(m.above(longer, 0), longer, m.Number(1)))
	// Halving the angle twice leaves a tangent below 0.2, for which the series is long
	// enough. A small one is left alone, so that it cannot underflow.
	quartered := tan
	for range 2 {
		quartered = m.div(quartered, m.plus(m.sqrt(m.plus(m.mul(quartered, quartered), 1)), 1))
	}
	small := m.below(tan, 0.2)
	tan = m.Select(small, tan, quartered)
	a := m.mul(tan, m.polynomial(m.Unary(ir.OpNeg, m.mul(tan, tan)), atanhSeries))
	a = m.Select(small, a, m.times(a, 4))

	a = m.Select(m.Binary(ir.OpLt, run, rise), m.sub(m.Number(math.Pi/2), a), a)
	a = m.Select(m.below(x, 0), m.sub(m.Number(math.Pi), a), a)
	return m.keepNaN(x, m.keepNaN(y, m.withSignOf(y, a)))
}
