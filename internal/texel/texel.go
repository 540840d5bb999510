// Package texel converts between the values that shaders see and the bytes of
// WebGPU's texture and vertex formats. Memory is little-endian.
package texel

import (
	"math"

	"github.com/glint/glint/gpu"
)

// A Value is red, green, blue and alpha as a shader sees them: u32 or i32 for
// the integer formats, and the bits of an f32 for the rest. Channels that a
// format lacks read as 0, and alpha as 1.
type Value = [4]uint32

// ClearValue converts a clear value for a format of the given kind.
func ClearValue(c gpu.Color, kind gpu.ComponentKind) (v Value) {
	for i, x := range [4]float64{c.R, c.G, c.B, c.A} {
		switch kind {
		case gpu.KindUint:
			v[i] = uint32(min(max(x, 0), math.MaxUint32))
		case gpu.KindSint:
			v[i] = uint32(int32(min(max(x, math.MinInt32), math.MaxInt32)))
		default:
			v[i] = math.Float32bits(float32(x))
		}
	}
	return v
}

// A Codec reads and writes the texels of one format. Its functions use the
// first Size bytes of their slice.
type Codec struct {
	Size   int
	Decode func(src []byte) Value
	// Encode rounds to the nearest value, and saturates at the ends of an
	// integer or normalized format's range.
	Encode func(dst []byte, v Value)

	// These do the same for a Color, and faster for the commonest formats.
	DecodeColor func(src []byte) Color
	EncodeColor func(dst []byte, c Color)
}

func newCodec(size int, decode func([]byte) Value, encode func([]byte, Value)) *Codec {
	return &Codec{
		Size: size, Decode: decode, Encode: encode,
		DecodeColor: func(src []byte) Color { return ColorOf(decode(src)) },
		EncodeColor: func(dst []byte, c Color) { encode(dst, c.Value()) },
	}
}

// For returns the codec of a format; an sRGB format's values are linear. It is
// nil for the formats whose texels have no bytes of their own: compressed ones,
// depth24plus, and depth combined with stencil.
func For(f gpu.TextureFormat) *Codec {
	switch f {
	case gpu.FormatRGBA8Unorm, gpu.FormatRGBA8UnormSRGB:
		return bytesCodec(false, f.Info().SRGB)
	case gpu.FormatBGRA8Unorm, gpu.FormatBGRA8UnormSRGB:
		return bytesCodec(true, f.Info().SRGB)
	case gpu.FormatRGB10A2Uint, gpu.FormatRGB10A2Unorm:
		return rgb10a2(f.Info().Kind)
	case gpu.FormatRG11B10Ufloat:
		return packed(ufloat(6), ufloat(6), ufloat(5))
	case gpu.FormatRGB9E5Ufloat:
		return newCodec(4, decodeSharedExponent, encodeSharedExponent)
	}
	info := f.Info()
	if info.BlockSize == 0 || info.BlockWidth > 1 {
		return nil
	}
	return array(info.Kind, int(info.Channels), int(info.BlockSize))
}

// ForVertex returns the codec of a vertex format.
func ForVertex(f gpu.VertexFormat) *Codec {
	switch f {
	case gpu.VertexUnorm1010102:
		return For(gpu.FormatRGB10A2Unorm)
	case gpu.VertexUnorm8x4BGRA:
		return For(gpu.FormatBGRA8Unorm)
	}
	info := f.Info()
	return array(info.Kind, int(info.Components), int(info.Size))
}
