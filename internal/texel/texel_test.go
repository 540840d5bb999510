package texel

import (
	"bytes"
	"encoding/hex"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/glint/glint/gpu"
)

func floats(r, g, b, a float32) Value { return Color{r, g, b, a}.Value() }

func ints(r, g, b, a int32) Value { return Value{uint32(r), uint32(g), uint32(b), uint32(a)} }

func isNaN(word uint32) bool { return math.IsNaN(float64(math.Float32frombits(word))) }

func unhex(t *testing.T, s string) []byte {
	t.Helper()
	b, err := hex.DecodeString(s)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestDecode(t *testing.T) {
	for _, c := range []struct {
		format gpu.TextureFormat
		bytes  string
		want   Value
	}{
		{gpu.FormatR8Unorm, "33", floats(0.2, 0, 0, 1)},
		{gpu.FormatRG8Snorm, "807f", floats(-1, 1, 0, 1)},
		{gpu.FormatRG8Sint, "80ff", ints(-128, -1, 0, 1)},
		{gpu.FormatBGRA8Unorm, "ff330066", floats(0, 0.2, 1, 0.4)},
		{gpu.FormatRGBA8UnormSRGB, "00ff0a33", floats(0, 1, 10.0/255/12.92, 0.2)},
		{gpu.FormatRG16Float, "003c00c1", floats(1, -2.5, 0, 1)},
		{gpu.FormatR16Uint, "3412", ints(0x1234, 0, 0, 1)},
		{gpu.FormatRG32Sint, "feffffff02000000", ints(-2, 2, 0, 1)},
		{gpu.FormatRGB10A2Uint, "010830c0", ints(1, 2, 3, 3)},
		{gpu.FormatRGB10A2Unorm, "ff03f03f", floats(1, 0, 1, 0)},
		{gpu.FormatRG11B10Ufloat, "c0032070", floats(1, 2, 0.5, 1)},
		{gpu.FormatRGB9E5Ufloat, "00010181", floats(1, 0.5, 0.25, 1)},
		{gpu.FormatDepth16Unorm, "3333", floats(0.2, 0, 0, 1)},
		{gpu.FormatStencil8, "07", ints(7, 0, 0, 1)},
	} {
		if got := For(c.format).Decode(unhex(t, c.bytes)); got != c.want {
			t.Errorf("%v %s: got %x, want %x", c.format, c.bytes, got, c.want)
		}
	}
}

func TestEncodeRoundsAndSaturates(t *testing.T) {
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	for _, c := range []struct {
		format gpu.TextureFormat
		value  Value
		want   string
	}{
		{gpu.FormatRGBA8Unorm, floats(-1, 0.5, 2, nan), "0080ff00"},
		{gpu.FormatBGRA8UnormSRGB, floats(0.5, nan, 9, 0.5), "ff00bc80"},
		{gpu.FormatRGBA8Snorm, floats(-2, -0.5, 0.5, 2), "81c0407f"},
		{gpu.FormatRG8Uint, ClearValue(gpu.Color{R: 300, G: 7}, gpu.KindUint), "ff07"},
		{gpu.FormatRG8Sint, ClearValue(gpu.Color{R: -300, G: 300}, gpu.KindSint), "807f"},
		{gpu.FormatRG16Float, ClearValue(gpu.Color{R: 1.0 / 3, G: -2}, gpu.KindFloat), "553500c0"},
		{gpu.FormatRG11B10Ufloat, floats(-1, 1e9, inf, 0), "00f83df8"},
		{gpu.FormatRG11B10Ufloat, floats(nan, 0x1p-20, 0, 0), "c10f0000"},
		{gpu.FormatRGB9E5Ufloat, floats(0.9999, -1, nan, 0), "00010080"},
		{gpu.FormatRGB9E5Ufloat, floats(inf, 0, 0, 0), "ff0100f8"},
	} {
		codec := For(c.format)
		got := make([]byte, codec.Size)
		if codec.Encode(got, c.value); hex.EncodeToString(got) != c.want {
			t.Errorf("%v %x: got %x, want %s", c.format, c.value, got, c.want)
		}
	}
}

// A format can have two encodings of a value, so the round trip starts from a value.
func TestEveryFormatKeepsItsValues(t *testing.T) {
	codecs := map[string]*Codec{}
	for _, f := range gpu.TextureFormats() {
		info, codec := f.Info(), For(f)
		if plain := info.BlockSize > 0 && info.BlockWidth == 1; plain != (codec != nil) {
			t.Fatalf("%v: has a codec: %v, want %v", f, !plain, plain)
		} else if plain {
			codecs["texture "+f.String()] = codec
		}
	}
	for f := gpu.VertexUint8; f.Info().Size > 0; f++ {
		codecs["vertex "+f.String()] = ForVertex(f)
	}
	for name, codec := range codecs {
		random := rand.NewChaCha8([32]byte{})
		src, dst := make([]byte, codec.Size), make([]byte, codec.Size)
		for range 500 {
			_, _ = random.Read(src)
			want := codec.Decode(src)
			codec.EncodeColor(dst, codec.DecodeColor(src))
			got := codec.Decode(dst)
			for c := range want {
				if got[c] != want[c] && (!isNaN(got[c]) || !isNaN(want[c])) {
					t.Fatalf("%s: %x is %x, which encodes as %x", name, src, want, dst)
				}
			}
		}
	}
}

// The tests in gpu_test/texture compare random blocks of every mode with what
// other drivers decode.
func TestDecompress(t *testing.T) {
	for _, c := range []struct {
		format gpu.TextureFormat
		block  string
		want   [4][4]uint16 // the first row
	}{
		{gpu.FormatBC1RGBAUnorm, "00f81f00e4000000", [4][4]uint16{{255, 0, 0, 255}, {0, 0, 255, 255}, {170, 0, 85, 255}, {85, 0, 170, 255}}},
		{gpu.FormatBC1RGBAUnormSRGB, "1f0000f8e4000000", [4][4]uint16{{0, 0, 255, 255}, {255, 0, 0, 255}, {128, 0, 128, 255}, {}}},
		{gpu.FormatBC2RGBAUnorm, "10f2000000000000" + "1f0000f8ff000000", [4][4]uint16{{170, 0, 85, 0}, {170, 0, 85, 17}, {170, 0, 85, 34}, {170, 0, 85, 255}}},
		{gpu.FormatBC3RGBAUnorm, "00c8910f00000000" + "0000000000000000", [4][4]uint16{{3: 200}, {3: 40}, {3: 0}, {3: 255}}},
		{gpu.FormatBC4RUnorm, "ff00880e00000000", [4][4]uint16{{65535, 3: 65535}, {0, 3: 65535}, {56173, 3: 65535}, {9362, 3: 65535}}},
		{gpu.FormatBC5RGSnorm, "807f080000000000" + "7f00000000000000", [4][4]uint16{{0x8001, 32767, 0, 32767}, {32767, 32767, 0, 32767}, {0x8001, 32767, 0, 32767}, {0x8001, 32767, 0, 32767}}},
		// One subset and ten bits: from black to the brightest red.
		{gpu.FormatBC6HRGBUfloat, "03000000f81f0000f000000000000000", [4][4]uint16{{3: 0x3c00}, {0x7bff, 3: 0x3c00}, {3: 0x3c00}, {3: 0x3c00}}},
		{gpu.FormatBC6HRGBFloat, "0300000008100000f000000000000000", [4][4]uint16{{3: 0x3c00}, {0xfbff, 3: 0x3c00}, {3: 0x3c00}, {3: 0x3c00}}},
		{gpu.FormatBC6HRGBFloat, "1fffffffffffffffffffffffffffffff", [4][4]uint16{{3: 0x3c00}, {3: 0x3c00}, {3: 0x3c00}, {3: 0x3c00}}},
		// Mode 6: from transparent black to red.
		{gpu.FormatBC7RGBAUnorm, "40c01f000000007ff108000000000000", [4][4]uint16{{}, {255, 1, 1, 255}, {135, 1, 1, 135}, {}}},
		{gpu.FormatBC7RGBAUnorm, "00ffffffffffffffffffffffffffffff", [4][4]uint16{}},
	} {
		var b Block
		if b.Decompress(c.format, unhex(t, c.block)); [4][4]uint16(b[:4]) != c.want {
			t.Errorf("%v %s: got %v, want %v", c.format, c.block, b[:4], c.want)
		}
	}
}

func TestBC6HHeadersHoldEachBitOnce(t *testing.T) {
	for number, mode := range bc6hModes {
		var got, want [4][3]int
		for _, b := range bc6hHeaders()[number] {
			got[b.endpoint][b.channel] += 1 << b.bit
		}
		for e := range 2 * mode.subsets {
			for c, bits := range mode.deltas {
				if e == 0 || bits == 0 {
					bits = mode.bits
				}
				want[e][c] = 1<<bits - 1
			}
		}
		if got != want {
			t.Errorf("mode %d: got bits %x, want %x", number, got, want)
		}
	}
}

func TestEachSubsetHasOneAnchor(t *testing.T) {
	for subsets := 2; subsets <= 3; subsets++ {
		for number := range 64 {
			s, anchors := shape{subsets, number}, make([]byte, subsets)
			for texel := range 16 {
				if s.isAnchor(texel) {
					anchors[s.subset(texel)]++
				}
			}
			if want := bytes.Repeat([]byte{1}, subsets); !bytes.Equal(anchors, want) {
				t.Errorf("%v: got %v anchors by subset, want %v", s, anchors, want)
			}
		}
	}
}

func TestBytesRoundToTheNearestLevel(t *testing.T) {
	pack := func(f gpu.TextureFormat, c Color) uint32 {
		var texel [4]byte
		For(f).EncodeColor(texel[:], c)
		return uint32(texel[0]) | uint32(texel[1])<<8
	}
	for level, ceiling := range SRGBTables().Ceiling[:255] {
		below := math.Nextafter32(ceiling, 0)
		if got, want := pack(gpu.FormatRGBA8UnormSRGB, Color{R: below, G: ceiling}), uint32(level+(level+1)<<8); got != want {
			t.Errorf("sRGB around %v: got %04x, want %04x", ceiling, got, want)
		}
		tie := (float32(level) + 0.5) / 255
		for _, x := range []float32{math.Nextafter32(tie, 0), tie, math.Nextafter32(tie, 1)} {
			if got, want := pack(gpu.FormatRGBA8Unorm, Color{R: x}), uint32(math.Round(float64(x)*255)); got != want {
				t.Errorf("%v: got %d, want %d", x, got, want)
			}
		}
	}
}
