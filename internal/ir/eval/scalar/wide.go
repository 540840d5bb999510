package scalar

import "math/bits"

// Truncate returns the integer part of x, once that is clamped between low and
// high, as the bits of an i64 or u64. NaN gives 0.
func Truncate(x, low, high float64) uint64 {
	x = min(max(x, low), high)
	switch {
	case x < 0:
		return uint64(int64(x))
	case x > 0:
		return uint64(x)
	default:
		return 0
	}
}

// FirstLeadingBit64 returns the position of the highest bit that is set or, for a
// signed x, that differs from the sign bit. It returns all ones if there is none.
func FirstLeadingBit64[T int64 | uint64](x T) T {
	if x < 0 {
		x = ^x
	}
	return T(bits.Len64(uint64(x)) - 1)
}

// FirstTrailingBit64 returns the position of the lowest set bit, or all ones for 0.
func FirstTrailingBit64(x uint64) uint64 { return FirstLeadingBit64(x & -x) }

// ExtractBits64 is ExtractBits for 64 bits.
func ExtractBits64[T int64 | uint64](x T, offset, count uint64) T {
	offset = min(offset, 64)
	count = min(count, 64-offset)
	if count == 0 {
		return 0
	}
	return x << (64 - offset - count) >> (64 - count)
}

// InsertBits64 is InsertBits for 64 bits.
func InsertBits64(x, field, offset, count uint64) uint64 {
	mask := (uint64(1)<<count - 1) << offset // Go's shifts cut the field to fit.
	return x&^mask | field<<offset&mask
}
