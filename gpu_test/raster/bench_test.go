package raster

import (
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

const tiles = `
override across: u32;
@group(0) @binding(0) var t: texture_2d<f32>;
@group(0) @binding(1) var s: sampler;
struct Varyings { @builtin(position) position: vec4f, @location(0) uv: vec2f }

@vertex fn vertex(@builtin(vertex_index) corner: u32, @builtin(instance_index) tile: u32) -> Varyings {
	let uv = vec2f(vec2(tile % across + corner % 2, tile / across + corner / 2)) / f32(across);
	return Varyings(vec4f(2 * uv - 1, 0.5, 1), uv);
}
@fragment fn plain(in: Varyings) -> @location(0) vec4f { return vec4f(in.uv, 0, 0.5); }
@fragment fn textured(in: Varyings) -> @location(0) vec4f { return textureSample(t, s, in.uv * 3); }`

// BenchmarkFrame covers 1024×1024 pixels once, with a depth test.
func BenchmarkFrame(b *testing.B) {
	for _, a := range runtime.Adapters() {
		dev := must(runtime.Open(runtime.Options{Driver: a.Driver, Adapter: a.Name}))(b)
		for _, f := range []frame{
			{"plain", "plain", 1, 1, gpu.BlendState{}},
			{"blended", "plain", 1, 1, gpu.AlphaBlending()},
			{"trilinear", "textured", 1, 1, gpu.BlendState{}},
			{"multisampled", "plain", 1, 4, gpu.BlendState{}},
			{"small-triangles", "plain", 256, 1, gpu.BlendState{}},
		} {
			b.Run(a.Driver+"/"+f.name, func(b *testing.B) { f.run(b, dev) })
		}
		dev.Close()
	}
}

type frame struct {
	name, entry     string
	across, samples uint32
	blend           gpu.BlendState
}

func (f frame) run(b *testing.B, dev *runtime.Device) {
	view := func(format gpu.TextureFormat, samples, levels uint32) *runtime.TextureView {
		return must(must(dev.CreateTexture(runtime.TextureDescriptor{
			Size: gpu.Extent3D{Width: 1024, Height: 1024}, Format: format, SampleCount: samples, MipLevelCount: levels,
			Usage: gpu.TextureRenderAttachment | gpu.TextureBinding,
		}))(b).CreateView(runtime.TextureViewDescriptor{}))(b)
	}
	m := must(shader.Compile("tiles.wgsl", tiles))(b)
	p := must(dev.CreateRenderPipeline(runtime.RenderPipelineDescriptor{
		Vertex:       runtime.ProgrammableStage{Module: m, Overrides: shader.Overrides{"across": float64(f.across)}},
		Fragment:     runtime.ProgrammableStage{Module: m, Entry: f.entry},
		Targets:      []gpu.ColorTargetState{{Format: gpu.FormatRGBA8Unorm, Blend: f.blend}},
		Primitive:    gpu.PrimitiveState{Topology: gpu.TriangleStrip},
		DepthStencil: gpu.DepthStencilState{Format: gpu.FormatDepth24Plus, DepthWrite: true, DepthCompare: gpu.CompareLess},
		Multisample:  gpu.MultisampleState{Count: f.samples},
	}))(b)
	var group *runtime.BindGroup
	if layout := p.BindGroupLayout(0); layout != nil {
		smooth := gpu.SamplerState{MagFilter: gpu.FilterLinear, MinFilter: gpu.FilterLinear, MipmapFilter: gpu.FilterLinear}
		group = must(dev.CreateBindGroup(runtime.BindGroupDescriptor{Layout: layout, Entries: []runtime.BindGroupEntry{
			{TextureView: view(gpu.FormatRGBA8Unorm, 1, 8)},
			{Binding: 1, Sampler: must(dev.CreateSampler(runtime.SamplerDescriptor{SamplerState: smooth}))(b)},
		}}))(b)
	}
	desc := runtime.RenderPassDescriptor{
		ColorAttachments:       []runtime.ColorAttachment{{View: view(gpu.FormatRGBA8Unorm, f.samples, 1)}},
		DepthStencilAttachment: runtime.DepthStencilAttachment{View: view(gpu.FormatDepth24Plus, f.samples, 1), DepthClearValue: 1},
	}
	if f.samples > 1 {
		desc.ColorAttachments[0].ResolveTarget = view(gpu.FormatRGBA8Unorm, 1, 1)
	}
	for b.Loop() {
		e := dev.CreateCommandEncoder("")
		pass := e.BeginRenderPass(desc)
		pass.SetPipeline(p)
		pass.SetBindGroup(0, group)
		pass.Draw(4, f.across*f.across, 0, 0)
		pass.End()
		if err := dev.SubmitAndRead(b.Context(), must(e.Finish())(b)); err != nil {
			b.Fatal(err)
		}
	}
}
