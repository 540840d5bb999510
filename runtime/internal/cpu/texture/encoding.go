package texture

import (
	"encoding/binary"
	"math"
	"sync"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/texel"
	"github.com/glint/glint/runtime/internal/cpu/lane"
)

// An Encoding is a format that a kernel can convert, in many texels at once and with
// the results of its [texel.Codec]. To a kernel, a texel is one or more little-endian words.
type Encoding struct {
	field    field
	channels uint8
	bgr      bool
	integer  bool
}

// A field is how each channel is stored.
type field uint8

const (
	wholeWord field = iota
	unorm8
	srgb8 // but for alpha, which is unorm8
	half
	depth16 // which can only be decoded
)

var fieldBits = [...]uint32{wholeWord: 32, unorm8: 8, srgb8: 8, half: 16, depth16: 16}

// Unpacked is the encoding of a [texel.Value] itself.
var Unpacked = Encoding{field: wholeWord, channels: 4}

// EncodingOf reports false for the formats that have only a codec.
func EncodingOf(f gpu.TextureFormat) (Encoding, bool) {
	info := f.Info()
	e := Encoding{
		channels: uint8(info.Channels),
		bgr:      f == gpu.FormatBGRA8Unorm || f == gpu.FormatBGRA8UnormSRGB,
		integer:  info.Kind == gpu.KindUint || info.Kind == gpu.KindSint,
	}
	// The formats that pack unequal channels in a word have 32 bits of 3 or 4 channels.
	bytes := info.BlockSize
	channels := uint32(e.channels)
	switch {
	case f == gpu.FormatDepth16Unorm:
		e.field = depth16
	case bytes == 4*channels:
		e.field = wholeWord
	case bytes == 2*channels && info.Kind == gpu.KindFloat:
		e.field = half
	case info.SRGB:
		e.field = srgb8
	case bytes == channels && info.Kind == gpu.KindUnorm && f != gpu.FormatRGB10A2Unorm:
		e.field = unorm8
	default:
		return Encoding{}, false
	}
	return e, true
}

// Size returns the bytes of a texel.
func (e Encoding) Size() uint32 { return uint32(e.channels) * fieldBits[e.field] / 8 }

// Words returns how many words hold a texel.
func (e Encoding) Words() int { return int(e.Size()+3) / 4 }

// finite reports whether no texel can hold an infinity or a NaN.
func (e Encoding) finite() bool { return e.field != wholeWord && e.field != half }

// place returns the word and the bit where a channel starts.
func (e Encoding) place(channel int) (word int, shift uint32) {
	if e.bgr && channel != 3 {
		channel = 2 - channel
	}
	bit := uint32(channel) * fieldBits[e.field]
	return int(bit / 32), bit % 32
}

// Decode returns the channels of the texel in some words.
func (e Encoding) Decode(b *lane.Builder, words []lane.Value) [4]lane.Value {
	color := [4]lane.Value{b.Word(0), b.Word(0), b.Word(0), b.Float(1)}
	if e.integer {
		color[3] = b.Word(1)
	}
	for c := range int(e.channels) {
		i, shift := e.place(c)
		switch word := words[i]; {
		case e.field == wholeWord:
			color[c] = word
		case e.field == half && shift == 0:
			color[c] = b.Op(lane.WidenF16, word)
		case e.field == half:
			color[c] = b.Op(lane.WidenF16, b.Op(lane.ShrU, word, b.Word(shift)))
		case e.field == depth16:
			color[c] = b.Op(lane.DivF, b.Op(lane.SToF, b.Op(lane.And, word, b.Word(math.MaxUint16))), b.Float(math.MaxUint16))
		case e.field == srgb8 && c != 3:
			color[c] = b.Load(SRGBMemory, byteTimes4(b, word, shift), srgbLinear)
		default:
			color[c] = b.Op(lane.Unorm8, word, b.Word(shift))
		}
	}
	return color
}

// byteTimes4 returns the address, in a table of words, for the byte of a word at a bit.
func byteTimes4(b *lane.Builder, word lane.Value, shift uint32) lane.Value {
	moved := b.Op(lane.Shl, word, b.Word(2))
	if shift > 0 {
		moved = b.Op(lane.ShrU, word, b.Word(shift-2))
	}
	return b.Op(lane.And, moved, b.Word(0xff<<2))
}

// Encode returns the words of a texel of a color format.
func (e Encoding) Encode(b *lane.Builder, color [4]lane.Value) []lane.Value {
	words := make([]lane.Value, e.Words())
	for i := range words {
		words[i] = b.Word(0)
	}
	for c, x := range color[:e.channels] {
		i, shift := e.place(c)
		switch {
		case e.field == wholeWord:
			words[i] = x
		case e.field == half && shift == 0:
			words[i] = b.Op(lane.NarrowF16, x)
		case e.field == half:
			words[i] = b.Op(lane.MulAddI, b.Op(lane.NarrowF16, x), b.Word(1<<shift), words[i])
		case e.field == srgb8 && c != 3:
			words[i] = b.Op(lane.MulAddI, srgbLevel(b, x), b.Word(1<<shift), words[i])
		default:
			words[i] = b.Op(lane.PackUnorm8, x, b.Word(shift), words[i])
		}
	}
	return words
}

// srgbLevel returns the byte that encodes x, as [texel.SRGB] describes.
func srgbLevel(b *lane.Builder, x lane.Value) lane.Value {
	x = b.Op(lane.Limit, x, b.Float(0), b.Float(1))
	step := b.Op(lane.FToS, b.Op(lane.MulF, x, b.Float(texel.SRGBSteps)))
	address := b.Op(lane.Shl, step, b.Word(2))
	past := b.Op(lane.LeF, b.Load(SRGBMemory, address, srgbCeilings), x)
	return b.Op(lane.SubI, b.Load(SRGBMemory, address, srgbGuesses), past) // True is -1.
}

// SRGBMemory is the memory of a kernel in which an Encoding expects [SRGBTables].
const SRGBMemory = 0

// The tables start at these bytes.
const (
	srgbLinear   = 0                                   // the value of each byte
	srgbGuesses  = srgbLinear + 4*256                  // for each step, the byte at its start
	srgbCeilings = srgbGuesses + 4*(texel.SRGBSteps+1) // and the value at which that byte ends
)

// SRGBTables returns the memory that an Encoding needs.
func (e Encoding) SRGBTables() []byte {
	if e.field != srgb8 {
		return nil
	}
	return srgbTables()
}

var srgbTables = sync.OnceValue(func() (memory []byte) {
	t := texel.SRGBTables()
	for _, x := range t.Linear {
		memory = binary.LittleEndian.AppendUint32(memory, math.Float32bits(x))
	}
	for _, level := range t.Guess {
		memory = binary.LittleEndian.AppendUint32(memory, uint32(level))
	}
	for _, level := range t.Guess {
		memory = binary.LittleEndian.AppendUint32(memory, math.Float32bits(t.Ceiling[level]))
	}
	return memory
})
