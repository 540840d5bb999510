package texel

import (
	"math"

	"github.com/x448/float16"

	"github.com/glint/glint/gpu"
)

// A channel converts between a field of a texel and one word of a Value.
type channel struct {
	bits           uint
	decode, encode func(uint32) uint32
}

// channelOf returns the conversions of a field narrower than 32 bits.
func channelOf(kind gpu.ComponentKind, bits uint) channel {
	mask := uint32(1)<<bits - 1
	top := int32(mask >> 1)
	signed := func(field uint32) int32 { return int32(field<<(32-bits)) >> (32 - bits) }
	ch := channel{bits: bits}
	switch kind {
	case gpu.KindUint:
		ch.decode = func(field uint32) uint32 { return field }
		ch.encode = func(word uint32) uint32 { return min(word, mask) }
	case gpu.KindSint:
		ch.decode = func(field uint32) uint32 { return uint32(signed(field)) }
		ch.encode = func(word uint32) uint32 { return uint32(min(max(int32(word), -top-1), top)) & mask }
	case gpu.KindUnorm:
		ch.decode = func(field uint32) uint32 { return math.Float32bits(float32(field) / float32(mask)) }
		ch.encode = func(word uint32) uint32 { return quantize(math.Float32frombits(word), mask) }
	case gpu.KindSnorm:
		ch.decode = func(field uint32) uint32 { return math.Float32bits(max(float32(signed(field))/float32(top), -1)) }
		ch.encode = func(word uint32) uint32 {
			magnitude := quantize(math.Float32frombits(word&^signBit), uint32(top))
			if word&signBit != 0 {
				return -magnitude & mask
			}
			return magnitude
		}
	default:
		ch.decode = decodeHalf
		ch.encode = func(word uint32) uint32 { return uint32(float16.Fromfloat32(math.Float32frombits(word))) }
	}
	return ch
}

const signBit = 1 << 31

// quantize maps x from [0, 1] to [0, top]. NaN gives 0.
func quantize(x float32, top uint32) uint32 {
	switch {
	case x >= 1:
		return top
	case x > 0:
		return uint32(float64(float64(x)*float64(top)) + 0.5) // not fused, on any platform
	}
	return 0
}

func decodeHalf(field uint32) uint32 { return math.Float32bits(float16.Float16(field).Float32()) }

// ufloat is a float with no sign, f16's exponent, and fewer mantissa bits.
func ufloat(mantissa uint) channel {
	infinity := uint32(31) << mantissa
	return channel{
		bits:   5 + mantissa,
		decode: func(field uint32) uint32 { return decodeHalf(field << (10 - mantissa)) },
		encode: func(word uint32) uint32 {
			x := float64(math.Float32frombits(word))
			switch {
			case math.IsNaN(x):
				return infinity | 1
			case math.IsInf(x, 1):
				return infinity
			case x <= 0:
				return 0
			}
			// The leading one of a normal number carries into the exponent field.
			exponent := max(math.Ilogb(x), -14)
			field := uint32(exponent+14)<<mantissa + uint32(math.RoundToEven(math.Ldexp(x, int(mantissa)-exponent)))
			return min(field, infinity-1)
		},
	}
}
