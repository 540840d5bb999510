package scalar

import (
	"math"
	"testing"
)

func TestValues(t *testing.T) {
	nan := float32(math.NaN())
	for _, c := range []struct {
		name      string
		got, want float64
	}{
		{"i32(1e20)", float64(F32ToI32(1e20)), 2147483520},
		{"i32(-1e20)", float64(F32ToI32(-1e20)), math.MinInt32},
		{"i32(-3.9)", float64(F32ToI32(-3.9)), -3},
		{"i32(NaN)", float64(F32ToI32(nan)), 0},
		{"u32(1e20)", float64(F32ToU32(1e20)), 4294967040},
		{"u32(-1)", float64(F32ToU32(-1)), 0},
		{"firstLeadingBit(0u)", float64(FirstLeadingBit(0)), math.MaxUint32},
		{"firstLeadingBit(-1)", float64(FirstLeadingBitSigned(-1)), -1},
		{"firstLeadingBit(-5)", float64(FirstLeadingBitSigned(-5)), 2},
		{"firstTrailingBit(24)", float64(FirstTrailingBit(24)), 3},
		{"signed field", float64(ExtractBits[int32](0xe0, 4, 4)), -2},
		{"field past the end", float64(ExtractBits[uint32](0xf0000000, 28, 9)), 15},
		{"empty field", float64(ExtractBits[int32](-1, 40, 4)), 0},
		{"insert", float64(InsertBits(0xffff, 0x12, 4, 4)), 0xff2f},
		{"insert all", float64(InsertBits(1, 6, 0, 32)), 6},
		{"snorm", float64(PackSnorm(-2, 8)), 0x81},
		{"snorm NaN", float64(PackSnorm(nan, 8)), 0},
		{"unorm", float64(PackUnorm(0.5, 16)), 0x8000},
		{"unpack snorm", float64(UnpackSnorm(0x8000, 1, 8)), -1},
		{"unpack unorm", float64(UnpackUnorm(0xffff0000, 1, 16)), 1},
		{"signed dot", float64(Dot4I8(0xff02, 0x0304)), 5},
		{"unsigned dot", float64(Dot4U8(0xff02, 0x0304)), 773},
		{"round to f16", float64(RoundF16(2049)), 2048},
		{"f16 overflow", float64(F16Value(F16Bits(1e300))), math.Inf(1)},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %v, want %v", c.name, c.got, c.want)
		}
	}
}

func TestF16RoundsOnce(t *testing.T) {
	for b := uint16(0); b < 0x7bff; b++ {
		tie := (float64(F16Value(b)) + float64(F16Value(b+1))) / 2
		got := [3]uint16{F16Bits(math.Nextafter(tie, 0)), F16Bits(tie), F16Bits(math.Nextafter(tie, MaxF16))}
		if want := [3]uint16{b, b + b&1, b + 1}; got != want {
			t.Fatalf("around %v: got %#x, want %#x", tie, got, want)
		}
	}
}
