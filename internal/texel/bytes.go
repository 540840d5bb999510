package texel

import (
	"encoding/binary"
	"math"
	"sync"
)

// Bytes describes a format of four normalized bytes, with alpha last. Most texels
// are of this kind, so it converts them by table, in methods that a loop can inline.
// They take a texel as a little-endian word, and leave its channels in that order.
type Bytes struct {
	BGR bool

	srgb         bool
	color, alpha *[256]float32
	encoding     *srgbEncoding
}

// srgbEncoding finds the byte for a linear value.
type srgbEncoding struct {
	// ceiling[i] is the smallest value that rounds to a byte above i.
	ceiling [256]float32
	// guess holds the byte at the start of each of srgbSteps equal steps. They
	// are so fine that the byte grows by at most one within each.
	guess [srgbSteps + 1]uint8
}

const srgbSteps = 4096

type byteTables struct {
	unorm, srgb [256]float32
	encoding    srgbEncoding
}

var tables = sync.OnceValue(func() *byteTables {
	linear := func(level float64) float32 {
		x := level / 255
		if x <= 0.04045 {
			return float32(x / 12.92)
		}
		return float32(math.Pow((x+0.055)/1.055, 2.4))
	}
	t := new(byteTables)
	e := &t.encoding
	for i := range 256 {
		t.unorm[i], t.srgb[i], e.ceiling[i] = float32(i)/255, linear(float64(i)), linear(float64(i)+0.5)
	}
	var level uint8
	for i := range e.guess {
		if float32(i)/srgbSteps >= e.ceiling[level] {
			level++
		}
		e.guess[i] = level
	}
	return t
})

func bytesCodec(bgr, srgb bool) *Codec {
	t := tables()
	b := &Bytes{BGR: bgr, srgb: srgb, color: &t.unorm, alpha: &t.unorm, encoding: &t.encoding}
	if srgb {
		b.color = &t.srgb
	}
	decode := func(src []byte) Color { return b.Reorder(b.Unpack(binary.LittleEndian.Uint32(src))) }
	encode := func(dst []byte, c Color) {
		binary.LittleEndian.PutUint32(dst, b.Pack(b.Reorder(c)))
	}
	return &Codec{
		Size: 4, Bytes: b, DecodeColor: decode, EncodeColor: encode,
		Decode: func(src []byte) Value { return decode(src).Value() },
		Encode: func(dst []byte, v Value) { encode(dst, ColorOf(v)) },
	}
}

// Reorder converts between the order of channels in memory and that in a shader.
func (b *Bytes) Reorder(c Color) Color {
	if b.BGR {
		c.R, c.B = c.B, c.R
	}
	return c
}

// Unpack decodes a texel.
func (b *Bytes) Unpack(word uint32) Color {
	return Color{b.color[byte(word)], b.color[byte(word>>8)], b.color[byte(word>>16)], b.alpha[word>>24]}
}

// Pack encodes a texel. It saturates, and NaN gives 0.
func (b *Bytes) Pack(c Color) uint32 {
	if e := b.encoding; b.srgb {
		return e.level(c.R) | e.level(c.G)<<8 | e.level(c.B)<<16 | unormLevel(c.A)<<24
	}
	return unormLevel(c.R) | unormLevel(c.G)<<8 | unormLevel(c.B)<<16 | unormLevel(c.A)<<24
}

// PackRows is Pack for each word of dst, from a row of f32 for each channel.
func (b *Bytes) PackRows(dst []uint32, rows *[4][]uint32) {
	first, second, third, alpha := rows[0][:len(dst)], rows[1][:len(dst)], rows[2][:len(dst)], rows[3][:len(dst)]
	f := math.Float32frombits
	if b.srgb {
		for i := range dst {
			dst[i] = b.Pack(Color{f(first[i]), f(second[i]), f(third[i]), f(alpha[i])})
		}
		return
	}
	for i := range dst {
		dst[i] = unormLevel(f(first[i])) | unormLevel(f(second[i]))<<8 | unormLevel(f(third[i]))<<16 | unormLevel(f(alpha[i]))<<24
	}
}

// unormLevel rounds x×255 in fixed point, where the product is exact.
func unormLevel(x float32) uint32 { return uint32((int64(Saturate(x)*(1<<32))*255 + 1<<31) >> 32) }

func (e *srgbEncoding) level(x float32) uint32 {
	x = Saturate(x)
	level := e.guess[int(x*srgbSteps)]
	if x >= e.ceiling[level] {
		level++
	}
	return uint32(level)
}

// Saturate clamps x to [0, 1]. NaN gives 0.
func Saturate(x float32) float32 {
	if math.Float32bits(x) <= 0x3f800000 { // as integers, negative numbers and NaNs lie above 1
		return x
	}
	if x > 1 {
		return 1
	}
	return 0
}
