package elementary

import "math"

const (
	// ln2High has so few bits that its product with a small whole number is exact.
	ln2High = 0x1.62e42feep-1
	ln2Low  = math.Ln2 - ln2High

	// Two to the power of ±farExponent is far outside f32, and far inside float64.
	farExponent = 300
)

// expSeries is that of (e**r - 1) / r.
var expSeries = []float64{
	1, 1. / 2, 1. / 6, 1. / 24, 1. / 120, 1. / 720, 1. / 5040, 1. / 40320, 1. / 362880,
	1. / 3628800, 1. / 39916800, 1. / 479001600, 1. / 6227020800,
}

// smallExpm1 returns e**r - 1, for |r| up to ln(2)/2.
func smallExpm1(r float64) float64 { return float64(r * polynomial(r, expSeries)) }

// scaledExp returns e**r * 2**n, for such an r and a whole number n.
func scaledExp(r, n float64) float64 {
	if math.IsNaN(n) {
		return n
	}
	return float64((1 + smallExpm1(r)) * math.Float64frombits(uint64(1023+int64(n))<<52))
}

// Exp returns e**x.
func Exp(x float64) float64 {
	x = min(max(x, -farExponent*math.Ln2), farExponent*math.Ln2)
	n := math.RoundToEven(x * math.Log2E)
	return scaledExp(x-float64(n*ln2High)-float64(n*ln2Low), n)
}

// Exp2 returns 2**x.
func Exp2(x float64) float64 {
	x = min(max(x, -farExponent), farExponent)
	n := math.RoundToEven(x)
	return scaledExp((x-n)*math.Ln2, n)
}

// expm1 returns e**x - 1, which keeps its precision for a small x.
func expm1(x float64) float64 {
	if math.Abs(x) <= math.Ln2/2 {
		return smallExpm1(x)
	}
	return Exp(x) - 1
}

// atanhSeries is that of atanh(s) / s, in powers of s².
var atanhSeries = []float64{1, 1. / 3, 1. / 5, 1. / 7, 1. / 9, 1. / 11, 1. / 13, 1. / 15, 1. / 17, 1. / 19, 1. / 21}

// splitLog takes x as m * 2**exponent with m between √½ and √2, and returns the
// exponent and ln(m), which is 2 atanh((m-1)/(m+1)).
func splitLog(x float64) (exponent, rest float64) {
	if !(x > 0) || math.IsInf(x, 1) {
		return 0, math.Log(x) // an infinity or a NaN
	}
	m, e := math.Frexp(x)
	if m < math.Sqrt2/2 {
		m += m
		e--
	}
	s := (m - 1) / (m + 1)
	return float64(e), float64(2 * s * polynomial(s*s, atanhSeries))
}

// Log returns the natural logarithm of x.
func Log(x float64) float64 {
	exponent, rest := splitLog(x)
	return float64(exponent*math.Ln2) + rest
}

// Log2 returns the binary logarithm of x.
func Log2(x float64) float64 {
	exponent, rest := splitLog(x)
	return exponent + float64(rest*math.Log2E)
}

// log1p returns ln(1+x). The quotient makes up for what rounding 1+x has lost.
func log1p(x float64) float64 {
	sum := 1 + x
	if sum == 1 || math.IsInf(x, 1) {
		return x
	}
	return Log(sum) * (x / (sum - 1))
}

// Pow returns x**y.
func Pow(x, y float64) float64 {
	whole := y == math.Trunc(y)
	switch {
	case x == 0 || math.IsInf(x, 0) || math.IsInf(y, 0) || math.IsNaN(x+y):
		return math.Pow(x, y) // which computes nothing for these
	case whole && math.Abs(y) <= 64:
		return wholePow(x, int(y))
	case x < 0 && !whole:
		return math.NaN()
	}
	magnitude := Exp2(float64(y * Log2(math.Abs(x))))
	if x < 0 && math.Mod(y, 2) != 0 {
		return -magnitude
	}
	return magnitude
}

// wholePow multiplies, so that a result which float64 can hold is exact.
func wholePow(x float64, n int) float64 {
	if n < 0 {
		return 1 / wholePow(x, -n)
	}
	product := 1.0
	for ; n > 0; n /= 2 {
		if n%2 == 1 {
			product *= x
		}
		x *= x
	}
	return product
}

// Sinh returns the hyperbolic sine of x.
func Sinh(x float64) float64 {
	t := expm1(math.Abs(x))
	return math.Copysign((t+t/(t+1))/2, x)
}

// Cosh returns the hyperbolic cosine of x.
func Cosh(x float64) float64 {
	e := Exp(math.Abs(x))
	return (e + 1/e) / 2
}

// Tanh returns the hyperbolic tangent of x.
func Tanh(x float64) float64 {
	t := expm1(2 * math.Abs(x))
	return math.Copysign(t/(t+2), x)
}

// Asinh returns the inverse hyperbolic sine of x.
func Asinh(x float64) float64 {
	if math.IsInf(x, 0) {
		return x
	}
	square := float64(x * x)
	return math.Copysign(log1p(math.Abs(x)+square/(1+math.Sqrt(1+square))), x)
}

// Acosh returns the inverse hyperbolic cosine of x.
func Acosh(x float64) float64 {
	if x < 1 {
		return math.NaN()
	}
	return log1p(x - 1 + math.Sqrt((x-1)*(x+1)))
}

// Atanh returns the inverse hyperbolic tangent of x.
func Atanh(x float64) float64 {
	a := math.Abs(x)
	return math.Copysign(log1p(2*a/(1-a))/2, x)
}
