package scalar

import (
	"math"

	"github.com/x448/float16"
)

// MaxF16 is the largest finite f16.
const MaxF16 = 65504

// F16Bits returns the encoding of the f16 nearest to x, ties to even.
func F16Bits(x float64) uint16 {
	// Rounding to odd on the way through float32 keeps the second rounding
	// from seeing a tie that x is not.
	f := float32(x)
	if back := float64(f); back != x && x == x {
		b := math.Float32bits(f)
		if math.Abs(back) > math.Abs(x) {
			b--
		}
		f = math.Float32frombits(b | 1)
	}
	return float16.Fromfloat32(f).Bits()
}

// F16Value returns the number that b encodes.
func F16Value(b uint16) float32 { return float16.Frombits(b).Float32() }

// RoundF16 returns the f16 nearest to x, ties to even.
func RoundF16(x float32) float32 { return float16.Fromfloat32(x).Float32() }
