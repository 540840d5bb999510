package builtin

import (
	"fmt"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir"
)

var (
	types          ir.Types
	aInt, aFloat   = ir.AbstractInt, ir.AbstractFloat
	aVec2          = ir.Vector(ir.ScalarAbstractInt, 2)
	vec2f, vec3f   = ir.Vector(ir.ScalarF32, 2), ir.Vector(ir.ScalarF32, 3)
	counter        = types.Pointer(ir.SpaceWorkgroup, ir.Atomic(ir.ScalarU32), ir.ReadWrite)
	bytes          = types.Pointer(ir.SpaceUniform, types.Buffer(16), ir.Read)
	layers         = types.Texture(ir.Texture{Class: ir.TextureSampled, Dim: gpu.View2DArray, Sampled: ir.ScalarF32})
	cube           = types.Texture(ir.Texture{Class: ir.TextureDepth, Dim: gpu.ViewCube, Sampled: ir.ScalarF32})
	writeOnlyWords = types.Texture(ir.Texture{
		Class: ir.TextureStorage, Dim: gpu.View1D, Sampled: ir.ScalarU32, Format: gpu.FormatR32Uint, Access: ir.Write,
	})
)

func args(list ...*ir.Type) Call             { return Call{Args: list} }
func constants(list ...*ir.Type) Call        { return Call{Args: list, Const: true} }
func with(t *ir.Type, list ...*ir.Type) Call { return Call{Template: t, Args: list, Const: true} }

func TestResolve(t *testing.T) {
	for _, c := range []struct {
		name string
		call Call
		want string // "" if no overload fits
	}{
		{"max", constants(aInt, aInt), "[abstract-int abstract-int] abstract-int"},
		{"max", constants(aInt, aFloat), "[abstract-float abstract-float] abstract-float"},
		{"max", args(aInt, ir.F16), "[f16 f16] f16"},
		{"max", args(ir.I32, aFloat), ""},
		{"max", args(vec2f, ir.F32), ""},
		{"max", args(ir.F32), ""},
		{"select", args(aInt, aInt, ir.Bool), "[i32 i32 bool] i32"},
		{"mix", args(vec2f, aVec2, aInt), "[vec2<f32> vec2<f32> f32] vec2<f32>"},
		{"dot", args(ir.F32, ir.F32), ""},
		{"ldexp", constants(aInt, aInt), "[abstract-float abstract-int] abstract-float"},
		{"ldexp", args(ir.F16, aInt), "[f16 i32] f16"},
		{"frexp", constants(aFloat), "[abstract-float] __frexp_result_abstract"},
		{"modf", args(vec2f), "[vec2<f32>] __modf_result_vec2_f32"},
		{"transpose", args(ir.Matrix(ir.ScalarF32, 2, 3)), "[mat2x3<f32>] mat3x2<f32>"},
		{"determinant", args(ir.Matrix(ir.ScalarF32, 2, 3)), ""},
		{"bitcast", with(ir.F32, aInt), "[i32] f32"},
		{"bitcast", with(ir.U32, aInt), "[abstract-int] u32"},
		{"bitcast", with(ir.U32, aVec2), "[vec2<f16>] u32"},
		{"bitcast", with(ir.U32, ir.F16), ""},
		{"bitcast", with(ir.Bool, ir.U32), ""},
		{"bitcast", args(ir.U32), ""},
		{"atomicCompareExchangeWeak", args(counter, aInt, ir.U32), "[ptr<workgroup, atomic<u32>> u32 u32] __atomic_compare_exchange_result_u32"},
		{"atomicAdd", args(counter, ir.I32), ""},
		{"workgroupUniformLoad", args(counter), "[ptr<workgroup, atomic<u32>>] u32"},
		{"arrayLength", args(bytes), ""},
		{"bufferView", with(vec2f, bytes, aInt), "[ptr<uniform, buffer<16>> i32] ptr<uniform, vec2<f32>>"},
		{"textureDimensions", args(cube), "[texture_depth_cube] vec2<u32>"},
		{"textureSample", args(layers, ir.Sampler, aVec2, ir.U32, aVec2), "[texture_2d_array<f32> sampler vec2<f32> u32 vec2<i32>] vec4<f32>, const offset"},
		{"textureSample", args(layers, ir.Sampler, vec2f), ""},
		{"textureSampleCompare", args(cube, ir.SamplerComparison, vec3f, aInt), "[texture_depth_cube sampler_comparison vec3<f32> f32] f32"},
		{"textureSample", args(cube, ir.Sampler, vec3f, ir.Vector(ir.ScalarI32, 3)), ""},
		{"textureStore", args(writeOnlyWords, aInt, ir.Vector(ir.ScalarAbstractInt, 4)), "[texture_storage_1d<r32uint, write> i32 vec4<u32>] void"},
		{"textureLoad", args(writeOnlyWords, aInt), ""},
		{"subgroupBroadcast", constants(aFloat, aInt), "[f32 i32] f32, const id"},
	} {
		got := ""
		if m, ok := Lookup(c.name).Resolve(&types, c.call); ok {
			got = fmt.Sprint(m.Params[:len(c.call.Args)], m.Result)
			for i := range c.call.Args {
				if m.Const&(1<<i) != 0 {
					got += ", const " + m.Name(i)
				}
			}
		}
		if got != c.want {
			t.Errorf("%s%v: got %q, want %q", c.name, c.call.Args, got, c.want)
		}
	}
}

func TestResolveDoesNotAllocate(t *testing.T) {
	f, call := Of(ir.OpTextureSampleLevel), args(layers, ir.Sampler, vec2f, aInt, aInt)
	if n := testing.AllocsPerRun(10, func() { f.Resolve(&types, call) }); n != 0 {
		t.Errorf("got %v allocations, want none", n)
	}
}

func TestClosestCandidate(t *testing.T) {
	for _, c := range []struct {
		name string
		call Call
		want string
	}{
		{"mix", args(vec2f, vec3f, ir.F32), "mix(e1: vecN<T>, e2: vecN<T>, e3: T) -> vecN<T> where T is f32 or f16"},
		{"sign", args(ir.U32), "sign(e: T | vecN<T>) -> T | vecN<T> where T is i32, f32 or f16"},
		{"textureSample", args(layers, ir.Sampler, vec2f),
			"textureSample(t: texture_2d_array<f32>, s: sampler, coords: vec2<f32>, array_index: I[, offset: vec2<i32>]) -> vec4<f32> where I is i32 or u32"},
		{"textureLoad", args(writeOnlyWords, ir.I32), "textureLoad(t: texture_storage_1d<F, AM>, coords: I) -> vec4<T> " +
			"where AM is read or read_write; F has channels of type T; I is i32 or u32; T is i32, u32 or f32"},
		{"bitcast", args(ir.F16), "bitcast<T>(e: S) -> T where S and T are numeric scalars or vectors of the same size"},
	} {
		if got := Lookup(c.name).Candidates(c.call)[0]; got != c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
}

func TestEveryFunction(t *testing.T) {
	for _, op := range ir.BuiltinFuncs {
		if f := Lookup(op.String()); f != Of(op) || f.Stages == 0 || len(f.Candidates(args(ir.Bool, cube))) == 0 {
			t.Errorf("%s is not described: %+v", op, f)
		}
	}
	if load, sample := Of(ir.OpAtomicLoad), Of(ir.OpTextureSample); load.MustUse || !sample.MustUse || sample.Stages != gpu.StageFragment {
		t.Errorf("got %+v and %+v", load, sample)
	}
}
