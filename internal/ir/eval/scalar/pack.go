package scalar

import "math"

// The functions here work on one field of a packed word. A field is width
// bits wide, 8 or 16, and field i starts at bit i*width.

// PackSnorm returns the field that encodes x, clamped to [-1, 1].
func PackSnorm(x float32, width uint) uint32 {
	return uint32(quantize(x, -1, 1<<(width-1)-1)) & (1<<width - 1)
}

// PackUnorm returns the field that encodes x, clamped to [0, 1].
func PackUnorm(x float32, width uint) uint32 {
	return uint32(quantize(x, 0, 1<<width-1))
}

func quantize(x, low float32, scale int32) int32 {
	if x != x {
		return 0
	}
	scaled := float64(float64(scale) * float64(min(max(x, low), 1))) // not fused, on any platform
	return int32(math.Floor(0.5 + scaled))
}

// UnpackSnorm returns the value in [-1, 1] of field i of word.
func UnpackSnorm(word uint32, i, width uint) float32 {
	field := ExtractBits(int32(word), uint32(i*width), uint32(width))
	return max(float32(field)/float32(int32(1)<<(width-1)-1), -1)
}

// UnpackUnorm returns the value in [0, 1] of field i of word.
func UnpackUnorm(word uint32, i, width uint) float32 {
	top := uint32(1)<<width - 1
	return float32(word>>(i*width)&top) / float32(top)
}

// Dot4I8 returns the dot product of two words of four signed bytes.
func Dot4I8(a, b uint32) (sum int32) {
	for shift := 0; shift < 32; shift += 8 {
		sum += int32(int8(a>>shift)) * int32(int8(b>>shift))
	}
	return sum
}

// Dot4U8 returns the dot product of two words of four unsigned bytes.
func Dot4U8(a, b uint32) (sum uint32) {
	for shift := 0; shift < 32; shift += 8 {
		sum += (a >> shift & 0xff) * (b >> shift & 0xff)
	}
	return sum
}
