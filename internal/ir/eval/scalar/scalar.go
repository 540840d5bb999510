// Package scalar holds the operations on single numbers that WGSL defines and
// Go does not: half precision, saturating conversion, bit fields and packing.
// The constant evaluator and the CPU driver share them, so that a value is the
// same whenever it is computed. Every function is total.
package scalar

import (
	"math"
	"math/bits"
)

// F32ToI32 truncates x, saturating at the ends of i32 that are also f32 values.
// NaN gives 0.
func F32ToI32(x float32) int32 {
	if x != x {
		return 0
	}
	return int32(min(max(x, math.MinInt32), 0x7fffff80))
}

// F32ToU32 truncates x, saturating at the ends of u32 that are also f32 values.
// NaN gives 0.
func F32ToU32(x float32) uint32 {
	if x > 0 {
		return uint32(min(x, 0xffffff00))
	}
	return 0
}

// FirstLeadingBit returns the position of the highest set bit, or all ones for 0.
func FirstLeadingBit(x uint32) uint32 { return uint32(bits.Len32(x) - 1) }

// FirstLeadingBitSigned returns the position of the highest bit that differs
// from the sign bit, or -1 if there is none.
func FirstLeadingBitSigned(x int32) int32 { return int32(FirstLeadingBit(uint32(x ^ x>>31))) }

// FirstTrailingBit returns the position of the lowest set bit, or all ones for 0.
func FirstTrailingBit(x uint32) uint32 { return FirstLeadingBit(x & -x) }

// ExtractBits returns count bits of x from offset, sign-extended if T is signed.
// The field is cut to fit in 32 bits.
func ExtractBits[T int32 | uint32](x T, offset, count uint32) T {
	offset, count = clampField(offset, count)
	if count == 0 {
		return 0
	}
	return x << (32 - offset - count) >> (32 - count)
}

// InsertBits returns x with count bits from offset replaced by the low bits of
// field. The field is cut to fit in 32 bits.
func InsertBits(x, field, offset, count uint32) uint32 {
	offset, count = clampField(offset, count)
	mask := (uint32(1)<<count - 1) << offset
	return x&^mask | field<<offset&mask
}

func clampField(offset, count uint32) (uint32, uint32) {
	offset = min(offset, 32)
	return offset, min(count, 32-offset)
}
