package texel

import (
	"encoding/binary"
	"math"

	"github.com/glint/glint/gpu"
)

// blank returns what the channels that a format lacks read as.
func blank(kind gpu.ComponentKind) Value {
	if kind == gpu.KindUint || kind == gpu.KindSint {
		return Value{3: 1}
	}
	return Value{3: math.Float32bits(1)}
}

// array makes the codec of n equal channels in size bytes.
func array(kind gpu.ComponentKind, n, size int) *Codec {
	width := size / n
	ch := channelOf(kind, 8*uint(width)) // not used for 4 bytes, which are the word itself
	rest := blank(kind)
	decode := func(src []byte) Value {
		v := rest
		for i := range n {
			switch width {
			case 1:
				v[i] = ch.decode(uint32(src[i]))
			case 2:
				v[i] = ch.decode(uint32(binary.LittleEndian.Uint16(src[2*i:])))
			default:
				v[i] = binary.LittleEndian.Uint32(src[4*i:])
			}
		}
		return v
	}
	encode := func(dst []byte, v Value) {
		for i := range n {
			switch width {
			case 1:
				dst[i] = byte(ch.encode(v[i]))
			case 2:
				binary.LittleEndian.PutUint16(dst[2*i:], uint16(ch.encode(v[i])))
			default:
				binary.LittleEndian.PutUint32(dst[4*i:], v[i])
			}
		}
	}
	return newCodec(size, decode, encode)
}

// packed makes the codec of channels that share a word, red in the lowest bits.
func packed(channels ...channel) *Codec {
	decode := func(src []byte) Value {
		v := blank(gpu.KindFloat) // The one integer format of this kind has all four channels.
		word := binary.LittleEndian.Uint32(src)
		for i, ch := range channels {
			v[i] = ch.decode(word & (1<<ch.bits - 1))
			word >>= ch.bits
		}
		return v
	}
	encode := func(dst []byte, v Value) {
		var word uint32
		var shift uint
		for i, ch := range channels {
			word |= ch.encode(v[i]) << shift
			shift += ch.bits
		}
		binary.LittleEndian.PutUint32(dst, word)
	}
	return newCodec(4, decode, encode)
}

func rgb10a2(kind gpu.ComponentKind) *Codec {
	wide := channelOf(kind, 10)
	return packed(wide, wide, wide, channelOf(kind, 2))
}

// The mantissas of rgb9e5ufloat have 9 bits, and its exponent a bias of 15.
const sharedBits, sharedBias = 9, 15

func decodeSharedExponent(src []byte) Value {
	word := binary.LittleEndian.Uint32(src)
	scale := float32(math.Ldexp(1, int(word>>27)-sharedBias-sharedBits))
	return Color{float32(word&511) * scale, float32(word>>9&511) * scale, float32(word>>18&511) * scale, 1}.Value()
}

func encodeSharedExponent(dst []byte, v Value) {
	const largest = 511 << (31 - sharedBias - sharedBits)
	var rgb [3]float64
	for i := range rgb {
		if x := math.Float32frombits(v[i]); x > 0 {
			rgb[i] = min(float64(x), largest)
		}
	}
	mantissa := func(x float64, exponent int) uint32 {
		return uint32(math.Ldexp(x, sharedBias+sharedBits-exponent) + 0.5)
	}
	brightest := max(rgb[0], rgb[1], rgb[2])
	exponent := max(math.Ilogb(brightest), -sharedBias-1) + 1 + sharedBias
	if mantissa(brightest, exponent) == 1<<sharedBits {
		exponent++ // Rounding has carried out of the mantissa.
	}
	word := uint32(exponent) << 27
	for i, x := range rgb {
		word |= mantissa(x, exponent) << (sharedBits * i)
	}
	binary.LittleEndian.PutUint32(dst, word)
}
