package runtime

import (
	"strings"
	"testing"

	"github.com/glint/glint/gpu"
)

// wantFinish checks the encoder's error, or that there is none if text is empty.
func wantFinish(t *testing.T, name string, e *CommandEncoder, text string) {
	t.Helper()
	_, err := e.Finish()
	if (err == nil) != (text == "") || err != nil && !strings.Contains(err.Error(), text) {
		t.Errorf("%s: got the error %v, want %q", name, err, text)
	}
}

// The second dispatch of each case could take the verdict of the first, and must not.
func TestASwappedGroupIsStillChecked(t *testing.T) {
	d := must(Open(Options{Driver: "cpu"}))
	defer d.Close()
	buffer := func() *Buffer {
		return must(d.CreateBuffer(BufferDescriptor{Size: 16, Usage: gpu.BufferStorage}))
	}
	a, b, c := buffer(), buffer(), buffer()
	layout := func(bindings uint32, least uint64) *BindGroupLayout {
		var entries []gpu.BindGroupLayoutEntry
		for i := range bindings {
			entries = append(entries, gpu.BindGroupLayoutEntry{Binding: i, Visibility: gpu.StageCompute, Type: gpu.BindingStorageBuffer, MinBindingSize: least})
		}
		return must(d.CreateBindGroupLayout(BindGroupLayoutDescriptor{Entries: entries}))
	}
	group := func(l *BindGroupLayout, size uint64, buffers ...*Buffer) *BindGroup {
		var entries []BindGroupEntry
		for i, buffer := range buffers {
			entries = append(entries, BindGroupEntry{Binding: uint32(i), Buffer: buffer, Size: size})
		}
		return must(d.CreateBindGroup(BindGroupDescriptor{Layout: l, Entries: entries}))
	}
	one, two, unsized := layout(1, 16), layout(2, 16), layout(1, 0)
	stage := stageOf(`@group(0) @binding(0) var<storage, read_write> v: vec4u;
		@compute @workgroup_size(1) fn main() { v.x++; }`)

	for _, test := range []struct {
		name    string
		first   []*BindGroup
		swapped *BindGroup // for the first of those
		want    string
	}{
		{"a fit one", []*BindGroup{group(one, 16, a)}, group(one, 16, b), ""},
		{"none", []*BindGroup{group(one, 16, a)}, nil, "no bind group is set"},
		{"another layout", []*BindGroup{group(one, 16, a)}, group(two, 16, b, c), "does not fit"},
		{"an overlap within it", []*BindGroup{group(two, 16, a, b)}, group(two, 16, c, c), "overlap"},
		{"an overlap with another", []*BindGroup{group(one, 16, a), group(one, 16, b)}, group(one, 16, b), "overlap"},
		{"a short buffer", []*BindGroup{group(unsized, 16, a)}, group(unsized, 4, b), "at least 16 bytes"},
	} {
		var layouts []*BindGroupLayout
		for _, g := range test.first {
			layouts = append(layouts, g.layout)
		}
		pipelineLayout := must(d.CreatePipelineLayout(PipelineLayoutDescriptor{BindGroupLayouts: layouts}))
		e := d.CreateCommandEncoder("")
		p := e.BeginComputePass(ComputePassDescriptor{})
		p.SetPipeline(must(d.CreateComputePipeline(ComputePipelineDescriptor{Layout: pipelineLayout, Compute: stage})))
		p.SetBindGroup(0, test.swapped) // so that the pass knows it
		for i, g := range test.first {
			p.SetBindGroup(uint32(i), g)
		}
		p.DispatchWorkgroups(1, 1, 1)
		p.SetBindGroup(0, test.swapped)
		p.DispatchWorkgroups(1, 1, 1)
		p.End()
		wantFinish(t, test.name, e, test.want)
	}
}

// Each case follows a valid draw, after which the shortcuts are open.
func TestALaterDrawIsStillChecked(t *testing.T) {
	d := must(Open(Options{Driver: "cpu"}))
	defer d.Close()
	stage := stageOf(`@vertex fn vs(@location(0) x: f32, @location(1) y: f32) -> @builtin(position) vec4f { return vec4(x, y, 0, 1); }
		@fragment fn fs() -> @location(0) vec4f { return vec4f(); }`)
	render := func(primitive gpu.PrimitiveState) *RenderPipeline {
		return must(d.CreateRenderPipeline(RenderPipelineDescriptor{
			Vertex: stage, Fragment: stage, Primitive: primitive, Targets: []gpu.ColorTargetState{{Format: gpu.FormatRGBA8Unorm}},
			Buffers: []gpu.VertexBufferLayout{
				{ArrayStride: 4, Attributes: []gpu.VertexAttribute{{Format: gpu.VertexFloat32}}},
				{ArrayStride: 4, StepMode: gpu.StepInstance, Attributes: []gpu.VertexAttribute{{Format: gpu.VertexFloat32, ShaderLocation: 1}}},
			},
		}))
	}
	list := render(gpu.PrimitiveState{})
	strip := render(gpu.PrimitiveState{Topology: gpu.TriangleStrip, StripIndexFormat: gpu.IndexUint16})
	three := must(d.CreateBuffer(BufferDescriptor{Size: 12, Usage: gpu.BufferVertex | gpu.BufferIndex}))
	target := must(d.CreateTexture(TextureDescriptor{Size: gpu.Extent3D{Width: 1}, Format: gpu.FormatRGBA8Unorm, Usage: gpu.TextureRenderAttachment}))
	view := must(target.CreateView(TextureViewDescriptor{}))

	for _, test := range []struct {
		name string
		draw func(p *RenderPass)
		want string
	}{
		{"the same again", func(p *RenderPass) { p.Draw(3, 3, 0, 0); p.DrawIndexed(3, 3, 0, 0, 0) }, ""},
		{"too many vertices", func(p *RenderPass) { p.Draw(3, 1, 1, 0) }, "reaches vertex 3"},
		{"too many instances", func(p *RenderPass) { p.Draw(3, 1, 0, 3) }, "reaches instance 3"},
		{"too many indexed instances", func(p *RenderPass) { p.DrawIndexed(3, 4, 0, 0, 0) }, "reaches instance 3"},
		{"too many indices", func(p *RenderPass) { p.DrawIndexed(3, 1, 1, 0, 0) }, "do not fit in the 3"},
		{"fewer vertices bound", func(p *RenderPass) { p.SetVertexBuffer(0, three, 4, 8); p.Draw(3, 1, 0, 0) }, "reaches vertex 2"},
		{"fewer indices bound", func(p *RenderPass) {
			p.SetIndexBuffer(three, gpu.IndexUint32, 4, 8)
			p.DrawIndexed(3, 1, 0, 0, 0)
		}, "do not fit in the 2"},
		{"a strip of other indices", func(p *RenderPass) {
			p.SetPipeline(strip)
			p.Draw(3, 1, 0, 0)
			p.DrawIndexed(3, 1, 0, 0, 0)
		}, "StripIndexFormat"},
		{"after the end", func(p *RenderPass) { p.End(); p.Draw(3, 1, 0, 0) }, "Draw: it has already ended"},
		{"after an error", func(p *RenderPass) { p.SetScissorRect(0, 0, 2, 2); p.Draw(3, 1, 0, 0) }, "SetScissorRect"},
	} {
		e := d.CreateCommandEncoder("")
		p := e.BeginRenderPass(RenderPassDescriptor{ColorAttachments: []ColorAttachment{{View: view}}})
		p.SetPipeline(list)
		p.SetVertexBuffer(0, three, 0, WholeSize)
		p.SetVertexBuffer(1, three, 0, WholeSize)
		p.SetIndexBuffer(three, gpu.IndexUint32, 0, WholeSize)
		p.DrawIndexed(3, 1, 0, 0, 0)
		test.draw(p)
		p.End()
		wantFinish(t, test.name, e, test.want)
	}
}
