package elementary

import (
	"math"
	"math/bits"
)

// twoOverPi holds the bits of 2/π: a word before the point, and four after it.
var twoOverPi = [...]uint64{0, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561}

// reduce takes a finite x that is not negative as so many quarter turns, modulo 4, and
// a rest of at most π/4 either way. It follows Payne and Hanek: x is a whole number times
// a power of two, so only a window of the bits of 2/π bears on their product modulo 4.
func reduce(x float64) (quarters uint64, rest float64) {
	if x <= math.Pi/4 {
		return 0, x
	}
	word := math.Float32bits(float32(x))
	mantissa := uint64(word&(1<<23-1) | 1<<23)
	exponent := int(word>>23) - 127 - 23

	// The product has two bits before the point, and 126 after it.
	start := uint(64 + exponent - 2)
	words, shift := twoOverPi[start/64:], start%64
	high, low := bits.Mul64(mantissa, words[1]<<shift|words[2]>>(64-shift))
	high += mantissa * (words[0]<<shift | words[1]>>(64-shift))

	// Read as signed, the fraction is the distance from the nearest quarter turn.
	fraction := float64(int64(high<<2|low>>62)) + float64(float64(int64(low<<2>>11))*0x1p-53)
	return (high + 1<<61) >> 62, fraction * (0x1p-64 * math.Pi / 2)
}

// These are the series of sin(r) / r and of cos(r), in powers of r².
var (
	sinSeries = []float64{
		1, -1. / 6, 1. / 120, -1. / 5040, 1. / 362880, -1. / 39916800, 1. / 6227020800, -1. / 1307674368000, 1. / 355687428096000,
	}
	cosSeries = []float64{
		1, -1. / 2, 1. / 24, -1. / 720, 1. / 40320, -1. / 3628800, 1. / 479001600, -1. / 87178291200, 1. / 20922789888000,
	}
)

// sine returns the sine of |x| plus so many quarter turns.
func sine(x float64, more uint64) float64 {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return math.NaN()
	}
	quarters, r := reduce(math.Abs(x))
	quarters += more
	var y float64
	if quarters%2 == 0 {
		y = r * polynomial(r*r, sinSeries)
	} else {
		y = polynomial(r*r, cosSeries)
	}
	if quarters%4 >= 2 {
		return -y
	}
	return y
}

// Sin returns the sine of x.
func Sin(x float64) float64 { return math.Copysign(1, x) * sine(x, 0) }

// Cos returns the cosine of x.
func Cos(x float64) float64 { return sine(x, 1) }

// Tan returns the tangent of x.
func Tan(x float64) float64 { return Sin(x) / Cos(x) }

// atanOfEighths holds atan(0), atan(1/8), and so on to atan(1).
var atanOfEighths = [...]float64{
	0, 0.12435499454676144, 0.24497866312686414, 0.35877067027057225, 0.4636476090008061,
	0.5585993153435624, 0.6435011087932844, 0.7188299996216245, math.Pi / 4,
}

// atanSeries is that of atan(t) / t, in powers of t².
var atanSeries = []float64{1, -1. / 3, 1. / 5, -1. / 7, 1. / 9, -1. / 11, 1. / 13}

// Atan returns the arctangent of x, which may be any float64.
func Atan(x float64) float64 {
	a := math.Abs(x)
	switch {
	case math.IsNaN(x):
		return x
	case a > 1:
		return math.Copysign(math.Pi/2-Atan(1/a), x)
	}
	// atan(a) = atan(c) + atan((a-c) / (1+ac)), where c is the nearest eighth.
	eighths := math.RoundToEven(8 * a)
	c := float64(eighths / 8)
	t := (a - c) / (1 + float64(a*c))
	return math.Copysign(atanOfEighths[int(eighths)]+float64(t*polynomial(t*t, atanSeries)), x)
}

// Atan2 returns the angle of the point (x, y).
func Atan2(y, x float64) float64 {
	if x == 0 || y == 0 || math.IsInf(x, 0) || math.IsInf(y, 0) {
		return math.Atan2(y, x) // which computes nothing for these
	}
	if x < 0 {
		return Atan(y/x) + math.Copysign(math.Pi, y)
	}
	return Atan(y / x)
}

// Asin returns the arcsine of x.
func Asin(x float64) float64 { return Atan2(x, math.Sqrt((1-x)*(1+x))) }

// Acos returns the arccosine of x.
func Acos(x float64) float64 { return Atan2(math.Sqrt((1-x)*(1+x)), x) }
