package misuse

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime"
)

func computePipelines(u user) {
	const main = "@compute @workgroup_size(1) fn main() { _ = x; }"
	for rule, source := range map[string]string{
		"MaxComputeWorkgroupSizeX":          "@compute @workgroup_size(257) fn main() {}",
		"MaxComputeWorkgroupSizeY":          "@compute @workgroup_size(1, 257) fn main() {}",
		"MaxComputeWorkgroupSizeZ":          "@compute @workgroup_size(1, 1, 65) fn main() {}",
		"MaxComputeInvocationsPerWorkgroup": "@compute @workgroup_size(16, 16, 2) fn main() {}",
		"MaxComputeWorkgroupStorageSize":    "var<workgroup> x: array<u32, 4097>;" + main,
		"MaxImmediateSize":                  "struct S { m: mat4x4f, n: f32 } var<immediate> x: S;" + main,
		"MaxBindGroups":                     "@group(4) @binding(0) var<uniform> x: f32;" + main,
		"MaxBindingsPerBindGroup":           "@group(0) @binding(1000) var<uniform> x: f32;" + main,
		"feature shader-f16":                "enable f16; const x = 1h;" + main,
		"feature subgroups":                 "enable subgroups; const x = 1;" + main,
		"feature texture-formats-tier1":     "@group(0) @binding(0) var x: texture_storage_2d<r8unorm, write>;" + main,
		"override 'x'":                      "override x: u32;" + main,
		"no compute entry point":            "fn f() {}",
		"name one of 'main', 'other'":       "const x = 1;" + main + "@compute @workgroup_size(1) fn other() {}",
	} {
		u.refused(it, rule, u.tryCompute(source, nil))
	}
	fragment := u.Stage("@fragment fn main() {}")
	fragment.Entry = "main"
	u.refused(it, "is a fragment entry point", second(u.CreateComputePipeline(runtime.ComputePipelineDescriptor{Label: "it", Compute: fragment})))
	u.refused(it, "has no Module", second(u.CreateComputePipeline(runtime.ComputePipelineDescriptor{Label: "it"})))
}

type renderDesc = runtime.RenderPipelineDescriptor

const (
	plainVertex   = "@vertex fn vs() -> @builtin(position) vec4f { return vec4f(); }"
	plainFragment = "@fragment fn fs() -> @location(0) vec4f { return vec4f(); }"
)

// complete fills in what a case leaves out of a render pipeline.
func (u user) complete(d renderDesc) renderDesc {
	d.Label = "it"
	if d.Vertex.Module == nil {
		d.Vertex = u.Stage(plainVertex)
	}
	if d.Fragment.Module == nil {
		d.Fragment = u.Stage(plainFragment)
	}
	if d.Targets == nil {
		d.Targets = []gpu.ColorTargetState{{Format: gpu.FormatRGBA8Unorm}}
	}
	return d
}

func (u user) refusePipeline(rule string, d renderDesc) {
	u.T.Helper()
	u.refused(it, rule, second(u.CreateRenderPipeline(u.complete(d))))
}

func vertexState(u user) {
	one := func(stride uint64, attributes ...gpu.VertexAttribute) []gpu.VertexBufferLayout {
		return []gpu.VertexBufferLayout{{ArrayStride: stride, Attributes: attributes}}
	}
	type attribute = gpu.VertexAttribute
	const float = gpu.VertexFloat32
	for rule, buffers := range map[string][]gpu.VertexBufferLayout{
		"MaxVertexBuffers":                        make([]gpu.VertexBufferLayout, 9),
		"MaxVertexBufferArrayStride":              one(2052),
		"MaxVertexAttributes":                     one(4, attribute{Format: float, ShaderLocation: 16}),
		"ArrayStride 6 is not a multiple":         one(6),
		"StepMode has the unknown value":          {{StepMode: 2}},
		"format is undefined":                     one(4, attribute{}),
		"fit in an element of 8 bytes":            one(8, attribute{Format: gpu.VertexFloat32x2, Offset: 4}),
		"fit in an element of 2048 bytes":         one(0, attribute{Format: float, Offset: 2048}),
		"offset 2 is not a multiple of 4":         one(8, attribute{Format: float, Offset: 2}),
		"offset 1 is not a multiple of 2":         one(8, attribute{Format: gpu.VertexUint8x2, Offset: 1}),
		"another attribute has the same location": slices.Concat(one(4, attribute{Format: float}), one(4, attribute{Format: float})),
	} {
		u.refusePipeline(rule, renderDesc{Buffers: buffers})
	}
	reads := u.Stage("@vertex fn vs(@location(0) id: u32) -> @builtin(position) vec4f { return vec4f(); }")
	u.refusePipeline("id: u32', which no vertex buffer has", renderDesc{Vertex: reads})
	u.refusePipeline("id: u32', but its attribute has the format sint32", renderDesc{Vertex: reads, Buffers: one(4, attribute{Format: gpu.VertexSint32})})
	u.refused(it, "vertex stage has no Module", second(u.CreateRenderPipeline(renderDesc{Label: "it"})))
	for rule, primitive := range map[string]gpu.PrimitiveState{
		"only for strips":            {StripIndexFormat: gpu.IndexUint16},
		"feature depth-clip-control": {UnclippedDepth: true},
		"Topology has the unknown":   {Topology: 5},
		"CullMode has the unknown":   {CullMode: 3},
	} {
		u.refusePipeline(rule, renderDesc{Primitive: primitive})
	}
}

func fragmentState(u user) {
	type targets = []gpu.ColorTargetState
	const rgba = gpu.FormatRGBA8Unorm
	blend := func(c gpu.BlendComponent) targets { return targets{{Format: rgba, Blend: gpu.BlendState{Color: c}}} }
	for rule, targets := range map[string]targets{
		"neither a color nor a depth":      {{}},
		"MaxColorAttachments":              make(targets, 9),
		"MaxColorAttachmentBytesPerSample": {{Format: gpu.FormatR8Unorm}, {Format: gpu.FormatRGBA32Float}, {Format: gpu.FormatRGBA16Float}, {Format: gpu.FormatR32Float}, {Format: gpu.FormatR8Unorm}},
		"is not a color format":            {{Format: gpu.FormatDepth32Float}},
		"lacks the renderable":             {{Format: gpu.FormatRGB9E5Ufloat}},
		"unknown bits":                     {{Format: rgba, WriteMask: 16}},
		"takes 4 uint components":          {{Format: gpu.FormatRGBA8Uint}},
		"does not write @location(1)":      {{Format: rgba}, {Format: rgba}},
		"lacks the blendable":              {{Format: gpu.FormatRGBA8Uint, Blend: gpu.AlphaBlending()}},
		"feature float32-blendable":        {{Format: gpu.FormatR32Float, Blend: gpu.AlphaBlending()}},
		"feature dual-source-blending":     blend(gpu.BlendComponent{DstFactor: gpu.BlendSrc1}),
		"min must be one":                  blend(gpu.BlendComponent{Operation: gpu.BlendMin, DstFactor: gpu.BlendZero}),
		"blend factor has the unknown":     blend(gpu.BlendComponent{SrcFactor: 40}),
	} {
		u.refusePipeline(rule, renderDesc{Targets: targets})
	}
	narrow := u.Stage("@fragment fn fs() -> @location(0) vec2f { return vec2f(); }")
	u.refusePipeline("takes 4 unorm components", renderDesc{Fragment: narrow})
	u.refusePipeline("source's alpha", renderDesc{Fragment: narrow, Targets: targets{{Format: gpu.FormatRG8Unorm, Blend: gpu.AlphaBlending()}}})
	u.refusePipeline("MaxColorAttachments", renderDesc{Fragment: u.Stage("@fragment fn fs() -> @location(8) f32 { return 0; }")})
	if u.other.Features().Has(gpu.FeatureDualSourceBlending) {
		dual := blend(gpu.BlendComponent{DstFactor: gpu.BlendSrc1})
		u.foreign().refusePipeline("no @blend_src(1) output", renderDesc{Targets: dual})
		u.foreign().refusePipeline("needs one target", renderDesc{Targets: append(dual, gpu.ColorTargetState{})})
	}
}

func depthAndSamples(u user) {
	const depth, stencil = gpu.FormatDepth32Float, gpu.FormatStencil8
	for rule, state := range map[string]gpu.DepthStencilState{
		"is not a depth or stencil format":                                 {Format: gpu.FormatR32Float},
		"depth is tested or written, but the DepthStencil format is stenc": {Format: stencil, DepthCompare: gpu.CompareLess},
		"depth is tested or written, but the DepthStencil format is undef": {DepthWrite: true},
		"stencil is tested or written":                                     {Format: depth, StencilBack: gpu.StencilFaceState{PassOp: gpu.StencilZero}},
		"DepthWrite needs a DepthCompare":                                  {Format: depth, DepthWrite: true},
		"bias must be finite":                                              {Format: depth, DepthBiasClamp: float32(math.Inf(1))},
		"stencil operation has the unknown":                                {Format: stencil, StencilFront: gpu.StencilFaceState{FailOp: 8}},
	} {
		u.refusePipeline(rule, renderDesc{DepthStencil: state})
	}
	u.refusePipeline("only for triangles", renderDesc{DepthStencil: gpu.DepthStencilState{Format: depth, DepthBias: 1}, Primitive: gpu.PrimitiveState{Topology: gpu.LineList}})
	writing := func(builtin string) runtime.ProgrammableStage {
		return u.Stage("struct Out { @location(0) c: vec4f, " + builtin + " } @fragment fn fs() -> Out { return Out(); }")
	}
	covering := gpu.MultisampleState{Count: 4, AlphaToCoverage: true}
	u.refusePipeline("writes frag_depth", renderDesc{Fragment: writing("@builtin(frag_depth) z: f32")})
	u.refusePipeline("must be 1 or 4", renderDesc{Multisample: gpu.MultisampleState{Count: 8}})
	u.refusePipeline("needs a sample count of 4", renderDesc{Multisample: gpu.MultisampleState{AlphaToCoverage: true}})
	u.refusePipeline("have alpha", renderDesc{Multisample: covering, Targets: []gpu.ColorTargetState{{Format: gpu.FormatRG8Unorm}}})
	u.refusePipeline("writes sample_mask", renderDesc{Multisample: covering, Fragment: writing("@builtin(sample_mask) m: u32")})
}

func betweenStages(u user) {
	vertex := func(outputs string) runtime.ProgrammableStage {
		return u.Stage("struct Out { @builtin(position) p: vec4f, " + outputs + " } @vertex fn vs() -> Out { return Out(); }")
	}
	fragment := func(inputs string) runtime.ProgrammableStage {
		return u.Stage(strings.Replace(plainFragment, "fs()", "fs("+inputs+")", 1))
	}
	const uv = "@location(1) uv: vec2f"
	u.refusePipeline("uv: vec2<f32>', which 'vs' does not write", renderDesc{Fragment: fragment(uv)})
	u.refusePipeline("but 'vs' writes '@location(1) uv: vec3<f32>'", renderDesc{Vertex: vertex("@location(1) uv: vec3f"), Fragment: fragment(uv)})
	u.refusePipeline("@interpolate(linear, center)", renderDesc{Vertex: vertex(uv), Fragment: fragment("@interpolate(linear) " + uv)})
	u.refusePipeline("@interpolate(perspective, centroid)", renderDesc{Vertex: vertex("@interpolate(perspective, centroid) " + uv), Fragment: fragment(uv)})
	var sixteen string
	for i := range 16 {
		sixteen += fmt.Sprintf("@location(%d) v%[1]d: f32,", i)
	}
	const limit = "MaxInterStageShaderVariables"
	u.refusePipeline(limit, renderDesc{Vertex: vertex("@location(16) far: f32")})
	u.refusePipeline(limit, renderDesc{Vertex: vertex(sixteen), Primitive: gpu.PrimitiveState{Topology: gpu.PointList}})
	u.refusePipeline(limit, renderDesc{Vertex: vertex(sixteen), Fragment: fragment(sixteen + "@builtin(front_facing) front: bool")})
	u.refusePipeline("need different kinds of resource", renderDesc{
		Vertex:   u.Stage("@group(0) @binding(0) var<uniform> a: vec4f; @vertex fn vs() -> @builtin(position) vec4f { return a; }"),
		Fragment: u.Stage("@group(0) @binding(0) var<storage> b: vec4f; @fragment fn fs() -> @location(0) vec4f { return b; }"),
	})
}
