package misuse

import (
	"cmp"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/internal/rig"
	"github.com/glint/glint/runtime"
)

const compute = gpu.StageCompute

// repeated returns n entries like e, at bindings from 0.
func repeated(n int, e entry) (entries []entry) {
	for e.Binding = range uint32(n) {
		entries = append(entries, e)
	}
	return entries
}

func layouts(u user) {
	const uniform, storage, texture, image = gpu.BindingUniformBuffer, gpu.BindingStorageBuffer, gpu.BindingTexture, gpu.BindingStorageTexture
	for rule, entries := range map[string][]entry{
		"has two entries":                  {{Type: uniform}, {Type: storage}},
		"no Type":                          {{}},
		"Type has the unknown value":       {{Type: 30}},
		"unknown bits":                     {{Type: uniform, Visibility: 8}},
		"MaxBindingsPerBindGroup":          {{Type: uniform, Binding: 1000}},
		"cannot be visible to the vertex":  {{Type: storage, Visibility: gpu.StageVertex}},
		"writable storage cannot":          {{Type: image, Format: gpu.FormatR32Float, Visibility: gpu.StageVertex}},
		"do not apply to the type uniform": {{Type: uniform, Multisampled: true}},
		"do not apply to the type texture": {{Type: texture, HasDynamicOffset: true}},
		"this is 2d and float":             {{Type: texture, Multisampled: true}},
		"this is 3d and uint":              {{Type: texture, Multisampled: true, SampleType: gpu.SampleUint, ViewDimension: gpu.View3D}},
		"cannot be a cube":                 {{Type: image, Format: gpu.FormatR32Float, ViewDimension: gpu.ViewCube}},
		"format is undefined":              {{Type: image}},
		"lacks the read-write capability":  {{Type: image, Format: gpu.FormatRG32Float, Access: gpu.AccessReadWrite}},
		"feature texture-formats-tier2":    {{Type: image, Format: gpu.FormatRGBA8Unorm, Access: gpu.AccessReadWrite}},

		"MaxUniformBuffersPerShaderStage":           repeated(13, entry{Type: uniform, Visibility: compute}),
		"MaxStorageBuffersPerShaderStage":           repeated(9, entry{Type: gpu.BindingReadOnlyStorageBuffer, Visibility: gpu.StageVertex}),
		"MaxSamplersPerShaderStage":                 repeated(17, entry{Type: gpu.BindingComparisonSampler, Visibility: gpu.StageFragment}),
		"MaxSampledTexturesPerShaderStage":          repeated(17, entry{Type: texture, Visibility: compute}),
		"MaxSampledTexturesPerShaderStage is 16":    repeated(5, entry{Type: gpu.BindingExternalTexture, Visibility: compute}),
		"MaxStorageTexturesPerShaderStage":          repeated(5, entry{Type: image, Format: gpu.FormatR32Float, Visibility: compute}),
		"MaxDynamicUniformBuffersPerPipelineLayout": repeated(9, entry{Type: uniform, HasDynamicOffset: true}),
		"MaxDynamicStorageBuffersPerPipelineLayout": repeated(5, entry{Type: storage, HasDynamicOffset: true}),
	} {
		u.refused(it, rule, second(u.CreateBindGroupLayout(runtime.BindGroupLayoutDescriptor{Label: "it", Entries: entries})))
	}

	create := func(immediates uint32, groups ...*runtime.BindGroupLayout) error {
		return second(u.CreatePipelineLayout(runtime.PipelineLayoutDescriptor{Label: "it", BindGroupLayouts: groups, ImmediateSize: immediates}))
	}
	five := u.GroupLayout(repeated(5, entry{Type: storage, Visibility: compute})...)
	u.refused(it, "MaxBindGroups", create(0, nil, nil, nil, nil, nil))
	u.refused(it, "MaxStorageBuffersPerShaderStage", create(0, five, five))
	u.refused(it, "MaxImmediateSize", create(68))
	u.refused(it, "ImmediateSize 6 is not a multiple of 4", create(6))
	u.refused(`"slots"`, "another device", create(0, u.other.GroupLayout()))
}

func bindGroups(u user) {
	create := func(layout *runtime.BindGroupLayout, entries ...runtime.BindGroupEntry) error {
		return second(u.CreateBindGroup(runtime.BindGroupDescriptor{Label: "it", Layout: layout, Entries: entries}))
	}
	// Each layout comes from a declaration of x, so that the error can name it.
	layoutOf := func(declaration, use string) *runtime.BindGroupLayout {
		return u.Compute("@group(0) @binding(0) "+declaration+"; @compute @workgroup_size(1) fn main() { "+use+"; }", nil).BindGroupLayout(0)
	}
	refuse := func(layout *runtime.BindGroupLayout, rule string, resource any) {
		u.T.Helper()
		u.refused(it+": 'x'", rule, create(layout, rig.Entries(resource)...))
	}
	type part = runtime.BindGroupEntry
	b := u.buffer(1024, anyBuffer)
	uniform, storage := layoutOf("var<uniform> x: vec4f", "_ = x"), layoutOf("var<storage> x: array<u32>", "_ = x[0]")
	u.refused(it, "layout is nil", create(nil))
	u.refused(it, "another device", create(u.other.GroupLayout()))
	u.refused("'x'", "has no entry", create(uniform))
	u.refused(it, "has no binding 1", create(uniform, rig.Entries(b, b)...))
	u.refused("'x'", "has two entries", create(uniform, part{Buffer: b}, part{Buffer: b}))
	refuse(uniform, "it takes a uniform buffer", part{})
	refuse(uniform, "and nothing else", part{Buffer: b, Sampler: u.Sampler(gpu.SamplerState{})})
	refuse(uniform, "needs the usage UNIFORM", u.buffer(16, gpu.BufferStorage))
	refuse(uniform, "needs at least 16", u.buffer(12, anyBuffer))
	refuse(uniform, "MinUniformBufferOffsetAlignment", part{Buffer: b, Offset: 128})
	refuse(uniform, "MaxUniformBufferBindingSize", u.buffer(64<<10+16, anyBuffer))
	refuse(uniform, "another device", u.foreign().buffer(16, anyBuffer))
	refuse(uniform, "destroyed", destroyed(u.buffer(16, anyBuffer)))
	refuse(storage, "needs the usage STORAGE", u.buffer(16, gpu.BufferUniform))
	refuse(storage, "MinStorageBufferOffsetAlignment", part{Buffer: b, Offset: 4})
	refuse(storage, "size 6 is not a multiple of 4", part{Buffer: b, Size: 6})
	refuse(storage, "do not fit", part{Buffer: b, Offset: 768, Size: 260})
	refuse(storage, "do not fit", part{Buffer: b, Offset: 1280})
	refuse(storage, "0 bytes", part{Buffer: b, Offset: 1024})

	linear, comparing := u.Sampler(gpu.SamplerState{MipmapFilter: gpu.FilterLinear}), u.Sampler(gpu.SamplerState{Compare: gpu.CompareLess})
	refuse(layoutOf("var x: sampler", "_ = x"), "is a comparison sampler", comparing)
	refuse(layoutOf("var x: sampler", "_ = x"), "it takes a filtering sampler", b)
	refuse(layoutOf("var x: sampler_comparison", "_ = x"), "has no Compare", linear)
	u.refused(`"smp"`, "has a linear filter", create(u.GroupLayout(entry{Type: gpu.BindingNonFilteringSampler}), part{Sampler: linear}))

	plain, floats := u.view(textureDesc{}), layoutOf("var x: texture_2d<f32>", "_ = x")
	refuse(floats, "it takes a 2d view", u.view(textureDesc{Size: size(8, 8, 2)}))
	refuse(floats, "sample count", u.view(textureDesc{SampleCount: 4}))
	refuse(floats, "needs the usage TEXTURE_BINDING", u.view(textureDesc{Usage: gpu.TextureRenderAttachment}))
	refuse(floats, "needs the usage TEXTURE_BINDING", u.View(plain.Texture(), viewDesc{Usage: gpu.TextureRenderAttachment}))
	refuse(floats, "has the format r8uint", u.view(textureDesc{Format: gpu.FormatR8Uint}))
	refuse(floats, "both depth and stencil", u.view(textureDesc{Format: gpu.FormatDepth24PlusStencil8}))
	refuse(layoutOf("var x: texture_multisampled_2d<f32>", "_ = x"), "sample count", plain)
	refuse(layoutOf("var x: texture_2d<i32>", "_ = x"), "texture of sint", plain)
	refuse(layoutOf("var x: texture_depth_2d", "_ = x"), "texture of depth", plain)
	refuse(layoutOf("var x: texture_external", "_ = x"), "one of the formats", u.view(textureDesc{Format: gpu.FormatR8Unorm}))
	filtered := u.GroupLayout(entry{Type: gpu.BindingTexture})
	u.refused(it, "feature float32-filterable", create(filtered, part{TextureView: u.view(textureDesc{Format: gpu.FormatR32Float})}))
	u.refused(it, "lacks the filterable", create(filtered, part{TextureView: u.view(textureDesc{Format: gpu.FormatDepth32Float})}))
	image := layoutOf("var x: texture_storage_2d<rgba8unorm, write>", "_ = x")
	refuse(image, "needs the usage STORAGE_BINDING", plain)
	refuse(image, "takes the format rgba8unorm", u.view(textureDesc{Format: gpu.FormatR32Float, Usage: gpu.TextureStorageBinding}))
	refuse(image, "one mip level", u.view(textureDesc{MipLevelCount: 2, Usage: gpu.TextureStorageBinding}))
	plain.Texture().Destroy()
	refuse(floats, "destroyed", plain)
}

func (u user) tryCompute(source string, layout *runtime.PipelineLayout) error {
	return second(u.CreateComputePipeline(runtime.ComputePipelineDescriptor{Label: "it", Layout: layout, Compute: u.Stage(source)}))
}

func shadersAgainstLayouts(u user) {
	const image = "var x: texture_storage_2d<r32float, read>"
	for _, c := range []struct {
		declaration, rule string
		entry             entry
	}{
		{"var<uniform> x: f32", "has no entry", entry{Binding: 1, Type: gpu.BindingUniformBuffer}},
		{"var<uniform> x: f32", "not visible to the compute stage", entry{Type: gpu.BindingUniformBuffer, Visibility: gpu.StageVertex}},
		{"var<uniform> x: f32", "needs a uniform buffer", entry{Type: gpu.BindingStorageBuffer}},
		{"var<uniform> x: vec4f", "at least 16 bytes", entry{Type: gpu.BindingUniformBuffer, MinBindingSize: 8}},
		{"var<storage> x: f32", "needs a read-only-storage buffer", entry{Type: gpu.BindingStorageBuffer}},
		{"var<storage, read_write> x: f32", "needs a storage buffer", entry{Type: gpu.BindingReadOnlyStorageBuffer}},
		{"var x: sampler", "has a comparison sampler", entry{Type: gpu.BindingComparisonSampler}},
		{"var x: sampler_comparison", "needs a comparison sampler", entry{Type: gpu.BindingFilteringSampler}},
		{"var x: texture_3d<f32>", "needs a 3d texture", entry{Type: gpu.BindingTexture}},
		{"var x: texture_2d<u32>", "texture of uint", entry{Type: gpu.BindingTexture}},
		{"var x: texture_2d<u32>", "texture of depth", entry{Type: gpu.BindingTexture, SampleType: gpu.SampleDepth}},
		{"var x: texture_2d<f32>", "texture of depth", entry{Type: gpu.BindingTexture, SampleType: gpu.SampleDepth}},
		{"var x: texture_multisampled_2d<u32>", "needs a multisampled", entry{Type: gpu.BindingTexture, SampleType: gpu.SampleUint}},
		{"var x: texture_external", "needs an external texture", entry{Type: gpu.BindingTexture}},
		{image, "has a write-only", entry{Type: gpu.BindingStorageTexture, Format: gpu.FormatR32Float}},
		{image, "storage texture of r32uint", entry{Type: gpu.BindingStorageTexture, Format: gpu.FormatR32Uint, Access: gpu.AccessReadOnly}},
	} {
		c.entry.Visibility = cmp.Or(c.entry.Visibility, compute)
		source := "@group(0) @binding(0) " + c.declaration + "; @compute @workgroup_size(1) fn main() { _ = x; }"
		u.refused("'x'", c.rule, u.tryCompute(source, u.Layout(u.GroupLayout(c.entry))))
	}
	u.refused("'x'", "the filtering sampler 's' meets", u.tryCompute(`@group(0) @binding(0) var x: texture_2d<f32>; @group(0) @binding(1) var s: sampler;
		@compute @workgroup_size(1) fn main() { _ = textureSampleLevel(x, s, vec2f(), 0); }`, u.Layout(u.GroupLayout(
		entry{Visibility: compute, Type: gpu.BindingTexture, SampleType: gpu.SampleUnfilterableFloat},
		entry{Visibility: compute, Type: gpu.BindingFilteringSampler, Binding: 1}))))
	u.refused("'x'", "the ImmediateSize", u.tryCompute("var<immediate> x: u32; @compute @workgroup_size(1) fn main() { _ = x; }", u.Layout()))
	u.refused(`"plan"`, "another device", u.tryCompute("@compute @workgroup_size(1) fn main() {}", u.other.Layout()))
}
