package lane

import "math"

// series holds the constants of ScaledExp and Sine, for Go and for the assembly. Each
// Taylor series starts with its highest power, and is exact to an f32 on its interval.
var series = seriesTable{
	exp:       [8]float32{1. / 5040, 1. / 720, 1. / 120, 1. / 24, 1. / 6, 1. / 2, 1, 1},
	twoOverPi: 2 / math.Pi,
	halfPi:    [3]float32{0x1.920000p+0, 0x1.fb4000p-12, 0x1.4442d2p-24},
	sin:       [5]float32{1. / 362880, -1. / 5040, 1. / 120, -1. / 6, 1},
	cos:       [6]float32{-1. / 3628800, 1. / 40320, -1. / 720, 1. / 24, -1. / 2, 1},
}

type seriesTable struct {
	exp       [8]float32
	twoOverPi float32
	// The sum of these is π/2. The first two are so short that their products with a
	// whole number up to 8192 are exact.
	halfPi [3]float32
	sin    [5]float32 // of sin(r) / r, in powers of r²
	cos    [6]float32 // in powers of r²
}

func horner(x float32, coefficients []float32) float32 {
	sum := coefficients[0]
	for _, c := range coefficients[1:] {
		sum = float32(sum*x) + c
	}
	return sum
}

func scaledExp(r, n float32) uint32 {
	// Adding n to the exponent's field multiplies by 2**n.
	return word(horner(r, series.exp[:])) + uint32(int32(n))<<23
}

func sine(x float32, quarters uint32) uint32 {
	n := float32(math.RoundToEven(float64(x * series.twoOverPi)))
	r := x
	for _, part := range series.halfPi {
		r -= float32(n * part)
	}
	// The low bit of the quadrant chooses the series, and the next one the sign.
	quadrant := uint32(int32(n)) + quarters
	result := horner(r*r, series.cos[:])
	if quadrant&1 == 0 {
		result = r * horner(r*r, series.sin[:])
	}
	return word(result) ^ quadrant>>1<<31
}
