package lane

import "math"

// The greatest magnitudes that Exp, Exp2 and Sine take. With the first two, the power of 2
// that is nearest to the result is 2**±125, which stays normal when it is scaled by up to √2.
const (
	MaxExp   = 0x1.5bf5bap+6 // about 87
	MaxExp2  = 0x1.f5fffep+6 // the last f32 before 125.5
	MaxAngle = 8192
)

// series holds the constants of those operations, for Go and for the assembly. Each
// Taylor series starts with its highest power, and is exact to an f32 on its interval.
var series = seriesTable{
	ln2:       math.Ln2,
	log2E:     math.Log2E,
	ln2Parts:  [3]float32{0x1.62c000p-1, 0x1.214000p-12, 0x1.fbe8e8p-23},
	exp:       [8]float32{1. / 5040, 1. / 720, 1. / 120, 1. / 24, 1. / 6, 1. / 2, 1, 1},
	twoOverPi: 2 / math.Pi,
	halfPi:    [3]float32{0x1.920000p+0, 0x1.fb4000p-12, 0x1.4442d2p-24},
	sin:       [5]float32{1. / 362880, -1. / 5040, 1. / 120, -1. / 6, 1},
	cos:       [6]float32{-1. / 3628800, 1. / 40320, -1. / 720, 1. / 24, -1. / 2, 1},
}

// NEON loads four constants at a time, so the parts of a period follow its inverse.
type seriesTable struct {
	ln2       float32
	log2E     float32
	ln2Parts  [3]float32
	exp       [8]float32
	twoOverPi float32
	halfPi    [3]float32
	sin       [5]float32 // of sin(r) / r, in powers of r²
	cos       [6]float32 // in powers of r²
}

func horner(x float32, coefficients []float32) float32 {
	sum := coefficients[0]
	for _, c := range coefficients[1:] {
		sum = float32(sum*x) + c
	}
	return sum
}

// reduce writes x as n periods and a rest r. The period is the sum of its parts. The first
// two are so short that their products with a whole number up to 8192 are exact.
func reduce(x, inverse float32, parts *[3]float32) (r, n float32) {
	n = float32(math.RoundToEven(float64(x * inverse)))
	r = x
	for _, part := range parts {
		r -= float32(n * part)
	}
	return r, n
}

// scaledExp returns e**r × 2**n, for |r| up to ln(2)/2 and a whole n.
func scaledExp(r, n float32) uint32 {
	// Adding n to the exponent's field multiplies by 2**n.
	return word(horner(r, series.exp[:])) + uint32(int32(n))<<23
}

func exp(x float32) uint32 { return scaledExp(reduce(x, series.log2E, &series.ln2Parts)) }

func exp2(x float32) uint32 {
	n := float32(math.RoundToEven(float64(x)))
	return scaledExp((x-n)*series.ln2, n)
}

func sine(x float32, quarters uint32) uint32 {
	r, n := reduce(x, series.twoOverPi, &series.halfPi)
	// The low bit of the quadrant chooses the series, and the next one the sign.
	quadrant := uint32(int32(n)) + quarters
	result := horner(r*r, series.cos[:])
	if quadrant&1 == 0 {
		result = r * horner(r*r, series.sin[:])
	}
	return word(result) ^ quadrant>>1<<31
}
