package reflect_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/reflect"
	"github.com/glint/glint/shader"
)

func describe(t *testing.T, source string) *reflect.Module {
	t.Helper()
	m, err := shader.Compile("test.wgsl", source)
	if err != nil {
		t.Fatal(err)
	}
	return reflect.Of(m)
}

// typesByName compares types as their names.
var typesByName = cmp.Comparer(func(a, b *reflect.Type) bool { return fmt.Sprint(a) == fmt.Sprint(b) })

func named(name string) *reflect.Type { return &reflect.Type{Name: name} }

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, typesByName); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestDeclarationsComeInSourceOrder(t *testing.T) {
	r := describe(t, `
		override late = early * 2;
		@id(0) override early = 3u;
		override needed: f32;
		struct Outer { inner: Inner }
		struct Inner { x: f32 }
		alias Pair = array<Outer, 2>;
		const big = 9007199254740993;
		const half = 0.5f;
		const on = true;
		const axis = vec2(1, 0);`)
	same(t, "overrides", r.Overrides, []reflect.Override{
		{Name: "late", Type: named("u32"), ID: 1},
		{Name: "early", Type: named("u32"), HasID: true, Default: 3, HasDefault: true},
		{Name: "needed", Type: named("f32"), ID: 2, Required: true},
	})
	same(t, "structs", r.Structs, []*reflect.Type{named("Outer"), named("Inner")})
	same(t, "aliases", r.Aliases, []reflect.Alias{{Name: "Pair", Type: named("array<Outer, 2>")}})
	same(t, "constants", r.Constants, []reflect.Constant{
		{Name: "big", Literal: "9007199254740993"},
		{Name: "half", Type: named("f32"), Literal: "0.5"},
		{Name: "on", Type: named("bool"), Literal: "true"},
	})
	if r.Aliases[0].Type.Elem != r.Structs[0] {
		t.Error("equal types are different pointers")
	}
}

func TestTypeLayouts(t *testing.T) {
	r := describe(t, `enable f16;
		struct S { a: f16, b: vec3f, @size(12) c: atomic<u32>, @align(32) d: mat3x3h, e: array<vec3i, 2>, f: array<vec2f> }`)
	var got []string
	for _, m := range r.Structs[0].Members {
		got = append(got, fmt.Sprint(m.Offset, m.Size, m.Type.Kind, m.Type.Scalar(), m.Type.Count, m.Type.Stride))
	}
	same(t, "offset, size, kind, scalar, count and stride", got, []string{
		"0 2 f16 f16 1 0", "16 12 vector f32 3 4", "28 12 atomic u32 0 0", "64 24 matrix f16 3 8", "96 32 array i32 2 16", "128 8 array f32 0 8",
	})
	same(t, "size and alignment", [2]uint64{r.Structs[0].Size, r.Structs[0].Align}, [2]uint64{160, 32})
}

func TestUseIsStaticAndFollowsCalls(t *testing.T) {
	e := describe(t, `enable f16;
		@group(1) @binding(0) var color: texture_2d<f32>;
		@group(0) @binding(1) var smooth_: sampler;
		@group(0) @binding(0) var<uniform> folded: u32;
		@group(0) @binding(2) var<uniform> unused: u32;
		var<immediate> tint: vec3f;
		override gain = 1f;
		override other = 1f;
		fn inner(t: texture_2d<f32>, s: sampler) -> vec4f { return vec4f(); return textureSampleLevel(t, s, vec2f(), 0); }
		fn outer(t: texture_2d<f32>) -> vec4f { let same = t; return inner(same, smooth_) * gain; }
		struct In { @builtin(position) at: vec4f, @location(2) @interpolate(flat) id: u32 }
		@fragment fn main(in: In, @location(0) uv: vec2f) -> @location(1) vec4f {
			if false && folded > 0 { discard; }
			return outer(color) + tint.x;
		}`).EntryPoints[0]
	var names []string
	for _, b := range e.Bindings {
		names = append(names, b.Name)
	}
	same(t, "bindings", names, []string{"folded", "smooth_", "color"})
	e.Bindings = nil
	same(t, "entry point", e, reflect.EntryPoint{
		Name: "main", Stage: gpu.StageFragment, Discards: true, Features: gpu.FeatureShaderF16,
		Inputs: []reflect.Variable{
			{Name: "at", Type: named("vec4<f32>"), Builtin: "position"},
			{Name: "id", Type: named("u32"), Location: 2, Interpolation: "flat", Sampling: "first"},
			{Name: "uv", Type: named("vec2<f32>"), Interpolation: "perspective", Sampling: "center"},
		},
		Outputs:   []reflect.Variable{{Type: named("vec4<f32>"), Location: 1, Interpolation: "perspective", Sampling: "center"}},
		Overrides: []reflect.Override{{Name: "gain", Type: named("f32"), Default: 1, HasDefault: true}},
		Immediate: &reflect.Immediate{Name: "tint", Type: named("vec3<f32>")},
		Samplings: []reflect.Sampling{{Texture: "color", Sampler: "smooth_"}},
	})
}

func TestSizesThatDependOnOverridesAreZero(t *testing.T) {
	r := describe(t, `override n = 8u;
		var<workgroup> fixed: vec3f;
		var<workgroup> sized: array<u32, n>;
		@compute @workgroup_size(n, 2) fn both() { fixed.x = f32(sized[0]); }
		@compute @workgroup_size(4) fn one() { fixed.x = 1; }`)
	got := fmt.Sprint(r.EntryPoints[0].Workgroup, r.EntryPoints[0].WorkgroupMemory, r.EntryPoints[1].Workgroup, r.EntryPoints[1].WorkgroupMemory)
	same(t, "workgroups and their memory", got, "[0 2 1] 0 [4 1 1] 16")
}

func TestDefaultLayoutEntries(t *testing.T) {
	type entry = gpu.BindGroupLayoutEntry
	for decl, want := range map[string]entry{
		"var<uniform> v: mat3x3f":                  {Type: gpu.BindingUniformBuffer, MinBindingSize: 48},
		"var<storage> v: array<vec3f>":             {Type: gpu.BindingReadOnlyStorageBuffer, MinBindingSize: 16},
		"var<storage, read_write> v: u32":          {Type: gpu.BindingStorageBuffer, MinBindingSize: 4},
		"var v: sampler":                           {Type: gpu.BindingFilteringSampler},
		"var v: sampler_comparison":                {Type: gpu.BindingComparisonSampler},
		"var v: texture_external":                  {Type: gpu.BindingExternalTexture},
		"var v: texture_3d<f32>":                   {Type: gpu.BindingTexture, ViewDimension: gpu.View3D, SampleType: gpu.SampleUnfilterableFloat},
		"var v: texture_cube_array<i32>":           {Type: gpu.BindingTexture, ViewDimension: gpu.ViewCubeArray, SampleType: gpu.SampleSint},
		"var v: texture_multisampled_2d<u32>":      {Type: gpu.BindingTexture, ViewDimension: gpu.View2D, SampleType: gpu.SampleUint, Multisampled: true},
		"var v: texture_depth_2d_array":            {Type: gpu.BindingTexture, ViewDimension: gpu.View2DArray, SampleType: gpu.SampleDepth},
		"var v: texture_storage_1d<r32uint, read>": {Type: gpu.BindingStorageTexture, ViewDimension: gpu.View1D, Format: gpu.FormatR32Uint, Access: gpu.AccessReadOnly},
	} {
		same(t, decl, describe(t, "@group(0) @binding(0) "+decl+";").Bindings[0].Layout, want)
	}
}

func TestViewsSetTheLeastSizeOfABuffer(t *testing.T) {
	r := describe(t, `@group(0) @binding(0) var<storage> raw: buffer;
		fn wide(p: ptr<storage, buffer>) -> mat4x4f { return *bufferView<mat4x4f>(p, 0); }
		@compute @workgroup_size(1) fn main() { _ = *bufferView<u32>(&raw, 0); _ = wide(&raw); }`)
	same(t, "MinSize", r.Bindings[0].MinSize, 64)
}

func TestLayoutOfMergesStages(t *testing.T) {
	r := describe(t, `
		@group(2) @binding(0) var<uniform> small: f32;
		@group(2) @binding(0) var<uniform> large: vec4f;
		@group(0) @binding(3) var t: texture_2d<f32>;
		@group(0) @binding(1) var s: sampler;
		@group(0) @binding(3) var<uniform> clash: vec4f;
		@group(900) @binding(0) var<uniform> far: vec4f;
		var<immediate> shift: vec2f;
		@vertex fn vs() -> @builtin(position) vec4f { return large + textureLoad(t, vec2(0), 0) + shift.x; }
		@fragment fn fs() -> @location(0) vec4f { return small * textureSample(t, s, vec2f()); }
		@fragment fn clashing() -> @location(0) vec4f { return clash + far; }`)
	const both = gpu.StageVertex | gpu.StageFragment
	got, err := reflect.LayoutOf(r.EntryPoints[0], r.EntryPoints[1])
	if err != nil {
		t.Fatal(err)
	}
	same(t, "layout", got, reflect.Layout{ImmediateSize: 8, Groups: [][]gpu.BindGroupLayoutEntry{
		{
			{Binding: 1, Visibility: gpu.StageFragment, Type: gpu.BindingFilteringSampler},
			{Binding: 3, Visibility: both, Type: gpu.BindingTexture, ViewDimension: gpu.View2D, SampleType: gpu.SampleFloat},
		},
		nil,
		{{Visibility: both, Type: gpu.BindingUniformBuffer, MinBindingSize: 16}},
	}})

	for want, stages := range map[string][]reflect.EntryPoint{
		"'t' (texture_2d<f32>) and 'clash'": {r.EntryPoints[0], r.EntryPoints[2]},
		"'far' is in @group(900)":           {r.EntryPoints[2]},
	} {
		if _, err := reflect.LayoutOf(stages...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestNilAndZeroValuesHaveNothingInThem(t *testing.T) {
	for _, m := range []*shader.Module{nil, {}} {
		if got := reflect.Of(m); len(got.EntryPoints)+len(got.Bindings) != 0 {
			t.Errorf("got %v, want an empty module", got)
		}
	}
	for _, s := range []*shader.Stage{nil, {}} {
		if got := reflect.OfStage(s); got.Name != "" {
			t.Errorf("got %v, want no entry point", got)
		}
	}
}
