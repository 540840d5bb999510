package runtime

import (
	goruntime "runtime"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/driver"
)

// discarding is a device that drops its work, which leaves the cost of the runtime alone.
type discarding struct{ driver.Device }

func (discarding) Submit([]*driver.CommandList, []driver.Read) (driver.Serial, error) { return 0, nil }

// workloads returns functions that record and submit n commands, with alternating bind groups.
func workloads(t testing.TB) map[string]func(n int) {
	d := openWrapped(t, func(d driver.Device) driver.Device { return discarding{d} })
	compute := must(d.CreateComputePipeline(ComputePipelineDescriptor{Compute: stageOf(incrementSource)}))
	stage := stageOf(`@group(0) @binding(0) var<uniform> tint: vec4f;
		@vertex fn vs(@location(0) at: vec4f) -> @builtin(position) vec4f { return at; }
		@fragment fn fs() -> @location(0) vec4f { return tint; }`)
	render := must(d.CreateRenderPipeline(RenderPipelineDescriptor{
		Vertex: stage, Fragment: stage, Targets: []gpu.ColorTargetState{{Format: gpu.FormatRGBA8Unorm}},
		Buffers: []gpu.VertexBufferLayout{{Attributes: []gpu.VertexAttribute{{Format: gpu.VertexFloat32x4}}}},
	}))
	target := must(d.CreateTexture(TextureDescriptor{Size: gpu.Extent3D{Width: 1}, Format: gpu.FormatRGBA8Unorm, Usage: gpu.TextureRenderAttachment}))
	pass := RenderPassDescriptor{ColorAttachments: []ColorAttachment{{View: must(target.CreateView(TextureViewDescriptor{}))}}}
	var computeGroups, renderGroups [2]*BindGroup
	var buffers [2]*Buffer
	for i := range 2 {
		computeGroups[i], _ = newGroup(compute)
		buffers[i] = must(d.CreateBuffer(BufferDescriptor{Size: 16, Usage: gpu.BufferUniform | gpu.BufferVertex}))
		renderGroups[i] = must(d.CreateBindGroup(BindGroupDescriptor{Layout: render.BindGroupLayout(0), Entries: []BindGroupEntry{{Buffer: buffers[i]}}}))
	}
	return map[string]func(int){
		"dispatch": func(n int) {
			e := d.CreateCommandEncoder("")
			p := e.BeginComputePass(ComputePassDescriptor{})
			p.SetPipeline(compute)
			for i := range n {
				p.SetBindGroup(0, computeGroups[i%2])
				p.DispatchWorkgroups(1, 1, 1)
			}
			p.End()
			ok(t, d.Submit(must(e.Finish())))
		},
		"draw": func(n int) {
			e := d.CreateCommandEncoder("")
			p := e.BeginRenderPass(pass)
			p.SetPipeline(render)
			for i := range n {
				p.SetBindGroup(0, renderGroups[i%2])
				p.SetVertexBuffer(0, buffers[i%2], 0, WholeSize)
				p.Draw(3, 1, 0, 0)
			}
			p.End()
			ok(t, d.Submit(must(e.Finish())))
		},
	}
}

func TestCommandsDoNotAllocate(t *testing.T) {
	for name, submit := range workloads(t) {
		allocations := testing.AllocsPerRun(10, func() {
			submit(1000)
			goruntime.GC() // twice, which would empty a sync.Pool
			goruntime.GC()
		})
		if allocations > 3 { // the encoder, the pass and the command buffer
			t.Errorf("%s: want 3 allocations for a submission of 1000 commands, got %g", name, allocations)
		}
	}
}

// BenchmarkRecord shows what validation and recording add to the cost of a driver.
func BenchmarkRecord(b *testing.B) {
	for name, submit := range workloads(b) {
		b.Run(name, func(b *testing.B) {
			const commands = 10_000
			b.ReportAllocs()
			for b.Loop() {
				submit(commands)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/commands, "ns/command")
		})
	}
}
