// Package elementary computes WGSL's elementary functions with the same bits on every
// platform. Package math does not: it has assembly for some, and Go fuses its products
// and sums on others. That moves only the last bits of a float64, but now and then
// those decide how it rounds to an f32.
//
// Arguments must be values of float32. Each result is close enough, about 2**-46 at
// worst, to round to the nearest f32 nearly always; one that is outside the range of f32
// only rounds to the right infinity or zero. Special cases are those of package math.
//
// Every product that meets a sum is rounded by a conversion, which forbids fusing.
package elementary

// polynomial returns the sum of the coefficients times x to the powers 0, 1, 2 and so on.
func polynomial(x float64, coefficients []float64) float64 {
	sum := coefficients[len(coefficients)-1]
	for i := len(coefficients) - 2; i >= 0; i-- {
		sum = float64(sum*x) + coefficients[i]
	}
	return sum
}
