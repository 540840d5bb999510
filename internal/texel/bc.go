package texel

import (
	"encoding/binary"
	"math"

	"github.com/glint/glint/gpu"
)

// A Block is the 4×4 texels of a compressed block, row by row. The channels are
// the fields of the uncompressed format that [Decompressed] names.
type Block [16][4]uint16

// Decompressed returns the uncompressed format that holds the texels of a
// compressed one without loss. It always has four channels, of 8 or 16 bits.
func Decompressed(f gpu.TextureFormat) gpu.TextureFormat {
	switch info := f.Info(); {
	case info.Kind == gpu.KindFloat:
		return gpu.FormatRGBA16Float
	case info.Kind == gpu.KindSnorm:
		return gpu.FormatRGBA16Snorm
	case info.Channels < 3:
		return gpu.FormatRGBA16Unorm
	case info.SRGB:
		return gpu.FormatRGBA8UnormSRGB
	}
	return gpu.FormatRGBA8Unorm
}

// Decompress decodes the block at the start of src, as the Khronos Data Format
// Specification describes it.
func (b *Block) Decompress(f gpu.TextureFormat, src []byte) {
	*b = Block{}
	switch f.Linear() {
	case gpu.FormatBC1RGBAUnorm:
		b.colors(src, true)
	case gpu.FormatBC2RGBAUnorm:
		b.colors(src[8:], false)
		for i := range b {
			b[i][3] = uint16(src[i/2]>>(4*(i%2))&15) * 17
		}
	case gpu.FormatBC3RGBAUnorm:
		b.colors(src[8:], false)
		b.ramp(3, src, false, math.MaxUint8)
	case gpu.FormatBC6HRGBUfloat, gpu.FormatBC6HRGBFloat:
		b.bc6h(newBitReader(src), f == gpu.FormatBC6HRGBFloat)
	case gpu.FormatBC7RGBAUnorm:
		b.bc7(newBitReader(src))
	default: // BC4 and BC5
		info := f.Info()
		signed := info.Kind == gpu.KindSnorm
		one := uint16(math.MaxUint16)
		if signed {
			one = math.MaxInt16
		}
		for c := range int(info.Channels) {
			b.ramp(c, src[8*c:], signed, one)
		}
		for i := range b {
			b[i][3] = one
		}
	}
}

// colors decodes two RGB565 colors and a choice of four per texel. Only BC1 has
// the cutout mode, with three colors and transparent black.
func (b *Block) colors(src []byte, cutout bool) {
	first, second := binary.LittleEndian.Uint16(src), binary.LittleEndian.Uint16(src[2:])
	var palette [4][4]uint16
	for i, c := range [2]uint16{first, second} {
		palette[i] = [4]uint16{widen(c>>11, 5), widen(c>>5&63, 6), widen(c&31, 5), 255}
	}
	for c := range 4 {
		x, y := palette[0][c], palette[1][c]
		if cutout && first <= second {
			palette[2][c] = (x + y + 1) / 2
		} else {
			palette[2][c], palette[3][c] = (2*x+y+1)/3, (x+2*y+1)/3
		}
	}
	choices := binary.LittleEndian.Uint32(src[4:])
	for i := range b {
		b[i] = palette[choices>>(2*i)&3]
	}
}

// widen stretches a field to 8 bits by repeating its top bits.
func widen(x uint16, bits int) uint16 { return x<<(8-bits) | x>>(2*bits-8) }

// ramp decodes channel c from two ends and a choice of eight steps per texel.
// The channel is scaled so that a value of 1 is stored as one.
func (b *Block) ramp(c int, src []byte, signed bool, one uint16) {
	// If the first end is the greater, six steps lie between them. Otherwise four do, and
	// the last two choices are the least value and the greatest.
	steps := [8]float64{float64(src[0]) / 255, float64(src[1]) / 255, 7: 1}
	long := src[0] > src[1]
	if signed {
		x, y := int8(src[0]), int8(src[1])
		steps[0], steps[1] = max(float64(x)/127, -1), max(float64(y)/127, -1)
		steps[6] = -1
		long = x > y
	}
	n := 5 // intervals between the ends
	if long {
		n = 7
	}
	for i := 1; i < n; i++ {
		// Each product is rounded, so that no platform fuses it with the sum.
		steps[i+1] = (float64(float64(n-i)*steps[0]) + float64(float64(i)*steps[1])) / float64(n)
	}
	choices := binary.LittleEndian.Uint64(src) >> 16
	for i := range b {
		b[i][c] = uint16(int32(math.Round(steps[choices>>(3*i)&7] * float64(one))))
	}
}
