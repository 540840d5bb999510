package ir

import (
	"math"
	"strings"
	"testing"

	"github.com/glint/glint/gpu"
)

func TestLayoutAndTraits(t *testing.T) {
	var ts Types
	const plain = Constructible | HostShareable
	vec3 := Vector(ScalarF32, 3)
	huge := ts.Array(ts.Array(vec3, math.MaxUint32), math.MaxUint32)
	for _, c := range []struct {
		t           *Type
		name        string
		size, align uint64
		traits      Traits
	}{
		{Bool, "bool", 4, 4, Constructible | HasBool},
		{Vector(ScalarF16, 3), "vec3<f16>", 6, 8, plain | HasF16},
		{Matrix(ScalarF32, 3, 2), "mat3x2<f32>", 24, 8, plain | HasMatCx2},
		{Matrix(ScalarF32, 2, 3), "mat2x3<f32>", 32, 16, plain | HasPadding},
		{ts.Array(vec3, 2), "array<vec3<f32>, 2>", 32, 16, plain | HasArray | HasPadding},
		{ts.Array(Atomic(ScalarU32), 0), "array<atomic<u32>>", 4, 4, HostShareable | HasArray | HasAtomic | RuntimeSized},
		{ts.OverrideSized(U32, 0, "n"), "array<u32, n>", 4, 4, HasArray | OverrideSized},
		{ts.Buffer(0), "buffer", 4, 4, HostShareable | RuntimeSized},
		{ts.Buffer(64), "buffer<64>", 64, 4, HostShareable},
		{ts.Struct("Full", []Member{{Type: vec3}, {Type: F32}}), "Full", 16, 16, plain},
		{ts.Struct("Gap", []Member{{Type: Bool}, {Type: U32, Align: 8, Size: 12}}), "Gap", 24, 8, Constructible | HasBool | HasPadding},
		{huge, "array<array<vec3<f32>, 4294967295>, 4294967295>", MaxSize, 16, plain | HasArray | HasPadding},
		{ts.Pointer(SpaceStorage, I32, Read), "ptr<storage, i32, read>", 0, 0, 0},
		{ts.Texture(Texture{Class: TextureDepth, Dim: gpu.ViewCubeArray}), "texture_depth_cube_array", 0, 0, 0},
		{ts.Texture(Texture{Class: TextureSampled, Dim: gpu.View2D, Multisampled: true, Sampled: ScalarI32}), "texture_multisampled_2d<i32>", 0, 0, 0},
		{ts.Texture(Texture{Class: TextureStorage, Dim: gpu.View3D, Format: gpu.FormatR32Float, Access: Write}), "texture_storage_3d<r32float, write>", 0, 0, 0},
		{ts.Concrete(ts.Array(Vector(ScalarAbstractInt, 2), 3)), "array<vec2<i32>, 3>", 24, 8, plain | HasArray},
		{ts.Concrete(FrexpResult(AbstractFloat)), "__frexp_result_f32", 8, 4, plain},
		{ts.WithLeaf(ModfResult(Vector(ScalarAbstractFloat, 2)), ScalarF16), "__modf_result_vec2_f16", 8, 4, plain | HasF16},
	} {
		if got := c.t; got.String() != c.name || got.Size != c.size || got.Align != c.align || got.Traits != c.traits {
			t.Errorf("got %s with size %d, alignment %d and traits %b; want %s with %d, %d and %b", got, got.Size, got.Align, got.Traits, c.name, c.size, c.align, c.traits)
		}
	}
}

func TestForkSharesTypesAndLeavesItsParentAlone(t *testing.T) {
	var parent Types
	array := parent.Array(F32, 4)
	pointer := parent.Pointer(SpaceFunction, array, ReadWrite)
	before := parent.Len()

	fork := parent.Fork()
	if fork.Array(F32, 4) != array || fork.Pointer(SpaceFunction, array, ReadWrite) != pointer {
		t.Error("the fork made its parent's types again")
	}
	added := fork.Pointer(SpacePrivate, array, ReadWrite)
	if int(added.ID) != before || parent.Len() != before || parent.Pointer(SpacePrivate, array, ReadWrite) == added {
		t.Errorf("the new type has id %d and the parent %d types; want %d for both, and not to share it", added.ID, parent.Len(), before)
	}
}

func TestConstForms(t *testing.T) {
	vec2 := Vector(ScalarF32, 2)
	negativeZero := FloatConst(F32, math.Copysign(0, -1))
	for _, c := range []struct {
		c          Const
		text, last string
		zero       bool
	}{
		{Const{Type: vec2}, "vec2<f32>()", "0.0f", true},
		{Splat(vec2, negativeZero), "vec2<f32>(-0.0f)", "-0.0f", false},
		{Const{Type: vec2, Elems: []Const{FloatConst(F32, 0), FloatConst(F32, 2.5)}}, "vec2<f32>(0.0f, 2.5f)", "2.5f", false},
		{WordConst(I32, 0xffffffff), "-1i", "-1i", false},
		{WordConst(F16, FloatConst(F16, 1.5).Word()), "1.5h", "1.5h", false},
		{FloatConst(AbstractFloat, 1e300), "1e+300", "1e+300", false},
		{BoolConst(false), "false", "false", true},
	} {
		if c.c.String() != c.text || c.c.At(1).String() != c.last || c.c.IsZero() != c.zero {
			t.Errorf("got %s ending in %s, zero %t; want %s, %s, %t", c.c, c.c.At(1), c.c.IsZero(), c.text, c.last, c.zero)
		}
	}
}

func TestPositions(t *testing.T) {
	src := &Source{Text: "a\r\nπ x\u2028y\r\nz", Files: []File{{Name: "one", Span: Span{0, 12}}, {Name: "two", Span: Span{13, 14}}}}
	for offset, want := range map[uint32]struct {
		at   Position
		line string
	}{
		0:  {Position{"one", 1, 1}, "a"},
		6:  {Position{"one", 2, 3}, "π x"},
		10: {Position{"one", 3, 1}, "y"},
		13: {Position{"two", 1, 1}, "z"},
		14: {Position{"two", 1, 2}, "z"},
	} {
		if at, line := src.Position(offset), strings.TrimRight(src.Slice(src.Line(offset)), "\r\n\u2028"); at != want.at || line != want.line {
			t.Errorf("offset %d: got %v in %q, want %v in %q", offset, at, line, want.at, want.line)
		}
	}
}

func TestColumnsOfALongLine(t *testing.T) {
	text := "\n" + strings.Repeat("aé\xff世", 2000)
	src := &Source{Text: text, Files: []File{{Span: Span{End: uint32(len(text))}}}}
	column := 0
	for i := range text[1:] {
		column++
		if src.Position(uint32(i+1)) != (Position{Line: 2, Column: column}) {
			t.Fatalf("offset %d: got %v, want column %d of line 2", i+1, src.Position(uint32(i+1)), column)
		}
	}
}
