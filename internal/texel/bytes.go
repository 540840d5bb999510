package texel

import (
	"math"
	"sync"
)

// SRGB holds the tables by which sRGB bytes are converted. To encode x, take the guess for
// its step, and add one if x has reached that byte's ceiling.
type SRGB struct {
	// Linear holds the value of each byte.
	Linear [256]float32
	// Ceiling[i] is the smallest value that rounds to a byte above i.
	Ceiling [256]float32
	// Guess holds the byte at the start of each of SRGBSteps equal steps. They
	// are so fine that the byte grows by at most one within each.
	Guess [SRGBSteps + 1]uint8
}

// SRGBSteps divides the values from 0 to 1.
const SRGBSteps = 4096

// SRGBTables returns the tables, which must not be changed.
var SRGBTables = sync.OnceValue(func() *SRGB {
	linear := func(level float64) float32 {
		x := level / 255
		if x <= 0.04045 {
			return float32(x / 12.92)
		}
		return float32(math.Pow((x+0.055)/1.055, 2.4))
	}
	t := new(SRGB)
	for i := range 256 {
		t.Linear[i] = linear(float64(i))
		t.Ceiling[i] = linear(float64(i) + 0.5)
	}
	var level uint8
	for i := range t.Guess {
		if float32(i)/SRGBSteps >= t.Ceiling[level] {
			level++
		}
		t.Guess[i] = level
	}
	return t
})

func (t *SRGB) value(level byte) float32 { return t.Linear[level] }

func (t *SRGB) level(x float32) byte {
	x = saturate(x)
	level := t.Guess[int(x*SRGBSteps)]
	if x >= t.Ceiling[level] {
		level++
	}
	return level
}

func unormValue(level byte) float32 { return float32(level) / 255 }

// unormLevel rounds x×255 in fixed point, where the product is exact.
func unormLevel(x float32) byte { return byte((int64(saturate(x)*(1<<32))*255 + 1<<31) >> 32) }

// saturate clamps x to [0, 1]. NaN gives 0.
func saturate(x float32) float32 {
	if math.Float32bits(x) <= 0x3f800000 { // as integers, negative numbers and NaNs lie above 1
		return x
	}
	if x > 1 {
		return 1
	}
	return 0
}

// bytesCodec makes the codec of four normalized bytes, with alpha last.
func bytesCodec(bgr, srgb bool) *Codec {
	value, level := unormValue, unormLevel
	if srgb {
		value, level = SRGBTables().value, SRGBTables().level
	}
	red, blue := 0, 2
	if bgr {
		red, blue = blue, red
	}
	decode := func(src []byte) Color {
		return Color{value(src[red]), value(src[1]), value(src[blue]), unormValue(src[3])}
	}
	encode := func(dst []byte, c Color) {
		dst[red], dst[1], dst[blue], dst[3] = level(c.R), level(c.G), level(c.B), unormLevel(c.A)
	}
	return &Codec{
		Size: 4, DecodeColor: decode, EncodeColor: encode,
		Decode: func(src []byte) Value { return decode(src).Value() },
		Encode: func(dst []byte, v Value) { encode(dst, ColorOf(v)) },
	}
}
