package double

import (
	"math"

	"github.com/glint/glint/internal/ir"
)

// exp returns e^x * 2^shift, as e^r * 2^(n+shift) with r at most ln(2)/2 in size.
func (m formulas[V]) exp(x V, shift float64) V {
	const ln2High = 0x0.b17217f7p0
	bounded := m.clamp(x, 760) // Past that, the result is zero or infinite.
	n := m.Unary(ir.OpRound, m.times(bounded, math.Log2E))
	r := m.reduce(bounded, n, ln2High, math.Ln2-ln2High)
	return m.keepNaN(x, m.scale(m.polynomial(r, expSeries), m.plus(n, shift)))
}

func (m formulas[V]) exp2(x V) V {
	bounded := m.clamp(x, 1100)
	n := m.Unary(ir.OpRound, bounded)
	r := m.times(m.reduce(bounded, n, 1), math.Ln2)
	return m.keepNaN(x, m.scale(m.polynomial(r, expSeries), n))
}

// scale returns x * 2^n in two steps, since ldexp need not overflow or underflow properly.
func (m formulas[V]) scale(x, n V) V {
	half := m.Unary(ir.OpFloor, m.times(n, 0.5))
	return m.mul(m.Ldexp(x, half), m.Ldexp(m.Number(1), m.sub(n, half)))
}

// log returns a logarithm of x, in the base in which 2 and e have those given. With x as
// f * 2^n, and f from √½ to √2, ln(f) is twice the atanh of (f-1)/(f+1).
func (m formulas[V]) log(x V, ofTwo, ofE float64) V {
	tiny := m.below(x, 0x1p-1000) // A device's frexp may not take subnormal numbers.
	f, n := m.Frexp(m.Select(tiny, m.times(x, 0x1p100), x))
	n = m.Select(tiny, m.plus(n, -100), n)
	low := m.below(f, math.Sqrt2/2)
	f = m.Select(low, m.add(f, f), f)
	n = m.Select(low, m.plus(n, -1), n)
	ofFraction := m.times(m.smallAtanh(m.div(m.plus(f, -1), m.plus(f, 1))), 2*ofE)
	result := m.add(m.times(n, ofTwo), ofFraction)

	// No constant can be infinite or NaN. This is the logarithm of zero, of infinity,
	// and of what has none.
	root := m.abs(m.sqrt(x))
	special := m.sub(root, m.div(m.Number(1), root))
	return m.Select(m.above(x, math.MaxFloat64), special, m.Select(m.above(x, 0), result, special))
}

// smallAtanh is for x up to 0.18 in size.
func (m formulas[V]) smallAtanh(x V) V { return m.mul(x, m.polynomial(m.mul(x, x), atanhSeries)) }

func (m formulas[V]) atanh(x V) V {
	ratio := m.div(m.plus(x, 1), m.sub(m.Number(1), x))
	return m.Select(m.below(m.abs(x), 0.18), m.smallAtanh(x), m.log(ratio, math.Ln2/2, 0.5))
}

func (m formulas[V]) sinh(x V) V {
	half := m.exp(m.abs(x), -1)
	large := m.withSignOf(x, m.sub(half, m.div(m.Number(0.25), half)))
	return m.Select(m.below(m.abs(x), 1), m.mul(x, m.polynomial(m.mul(x, x), sinhSeries)), large)
}

func (m formulas[V]) cosh(x V) V {
	half := m.exp(m.abs(x), -1)
	return m.add(half, m.div(m.Number(0.25), half))
}

// area returns the number, at least 0, that has this sinh and cosh: the logarithm of
// their sum. The one that was found from the other's square may have overflowed.
func (m formulas[V]) area(sinh, cosh V) V {
	lesser := m.Binary(ir.OpMin, sinh, cosh)
	huge := m.above(lesser, 0x1p30) // The two are then equal.
	sum := m.add(sinh, cosh)
	large := m.log(m.Select(huge, lesser, sum), math.Ln2, 1)
	large = m.Select(huge, m.plus(large, math.Ln2), large)
	return m.Select(m.below(m.abs(m.plus(sum, -1)), 0.19), m.smallAtanh(m.div(sinh, cosh)), large)
}
