package texture

import (
	"encoding/binary"
	"math"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

// A rig makes objects on a device, and ends the test at the first error.
type rig struct {
	*testing.T
	dev *runtime.Device
}

func (r rig) check(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r rig) stage(source string) runtime.ProgrammableStage {
	r.Helper()
	m, err := shader.Compile("test.wgsl", source)
	r.check(err)
	return runtime.ProgrammableStage{Module: m}
}

func (r rig) texture(desc runtime.TextureDescriptor) *runtime.Texture {
	r.Helper()
	t, err := r.dev.CreateTexture(desc)
	r.check(err)
	return t
}

func (r rig) view(t *runtime.Texture, desc runtime.TextureViewDescriptor) *runtime.TextureView {
	r.Helper()
	v, err := t.CreateView(desc)
	r.check(err)
	return v
}

func (r rig) sampler(state gpu.SamplerState) *runtime.Sampler {
	r.Helper()
	s, err := r.dev.CreateSampler(runtime.SamplerDescriptor{SamplerState: state})
	r.check(err)
	return s
}

// results returns a buffer for n of the shaders' vec4<u32> results.
func (r rig) results(n int) *runtime.Buffer {
	r.Helper()
	b, err := r.dev.CreateBuffer(runtime.BufferDescriptor{Size: 16 * uint64(n), Usage: gpu.BufferStorage | gpu.BufferCopySrc})
	r.check(err)
	return b
}

func (r rig) read(b *runtime.Buffer) [][4]uint32 {
	r.Helper()
	data, values := make([]byte, b.Size()), make([][4]uint32, b.Size()/16)
	r.check(b.Read(r.Context(), 0, data))
	_, err := binary.Decode(data, binary.LittleEndian, values)
	r.check(err)
	return values
}

// group binds the entries in order, from binding 0.
func (r rig) group(layout *runtime.BindGroupLayout, entries ...runtime.BindGroupEntry) *runtime.BindGroup {
	r.Helper()
	for i := range entries {
		entries[i].Binding = uint32(i)
	}
	g, err := r.dev.CreateBindGroup(runtime.BindGroupDescriptor{Layout: layout, Entries: entries})
	r.check(err)
	return g
}

func (r rig) submit(e *runtime.CommandEncoder) {
	r.Helper()
	commands, err := e.Finish()
	r.check(err)
	r.check(r.dev.Submit(commands))
}

func (r rig) compute(source string) *runtime.ComputePipeline {
	r.Helper()
	p, err := r.dev.CreateComputePipeline(runtime.ComputePipelineDescriptor{Compute: r.stage(source)})
	r.check(err)
	return p
}

func (r rig) dispatch(p *runtime.ComputePipeline, groups [3]uint32, entries ...runtime.BindGroupEntry) {
	r.Helper()
	e := r.dev.CreateCommandEncoder("")
	pass := e.BeginComputePass(runtime.ComputePassDescriptor{})
	pass.SetPipeline(p)
	pass.SetBindGroup(0, r.group(p.BindGroupLayout(0), entries...))
	pass.DispatchWorkgroups(groups[0], groups[1], groups[2])
	pass.End()
	r.submit(e)
}

const fullScreen = `
@vertex fn vertex(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
	return vec4f(f32(i & 1) * 4 - 1, f32(i >> 1) * 4 - 1, 0, 1);
}
`

// draw covers the attachments with a pipeline whose vertex stage is fullScreen.
func (r rig) draw(desc runtime.RenderPassDescriptor, p *runtime.RenderPipeline, g *runtime.BindGroup) {
	r.Helper()
	e := r.dev.CreateCommandEncoder("")
	pass := e.BeginRenderPass(desc)
	pass.SetPipeline(p)
	pass.SetBindGroup(0, g)
	pass.Draw(3, 1, 0, 0)
	pass.End()
	r.submit(e)
}

// scalars holds the WGSL type that a format of each kind reads as.
var scalars = map[gpu.ComponentKind]string{
	gpu.KindUnorm: "f32", gpu.KindSnorm: "f32", gpu.KindFloat: "f32", gpu.KindUint: "u32", gpu.KindSint: "i32",
}

type vec4 = [4]float64

// numbers reads the words of a result as a WGSL scalar type.
func numbers(words [4]uint32, scalar string) (v vec4) {
	for c, word := range words {
		switch scalar {
		case "f32":
			v[c] = float64(math.Float32frombits(word))
		case "i32":
			v[c] = float64(int32(word))
		default:
			v[c] = float64(word)
		}
	}
	return v
}

// near takes any result for an expected NaN or infinity, which WGSL need not keep.
func near(got, want vec4, tolerance float64) bool {
	for c, w := range want {
		if !math.IsNaN(w) && !math.IsInf(w, 0) && !(math.Abs(got[c]-w) <= tolerance) {
			return false
		}
	}
	return true
}
