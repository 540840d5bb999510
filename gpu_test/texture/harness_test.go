package texture

import (
	"math"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/internal/rig"
	"github.com/glint/glint/runtime"
)

// A result is the vec4<u32> in which a shader returns a texel's bits.
type result = [4]uint32

// newResults returns a buffer for n results.
func newResults(r rig.Rig, n int) *runtime.Buffer {
	r.T.Helper()
	return r.Buffer(gpu.BufferStorage, rig.Bytes(make([]result, n)...))
}

// dispatch runs a grid of workgroups with one bind group.
func dispatch(r rig.Rig, p *runtime.ComputePipeline, grid [3]uint32, resources ...any) {
	r.T.Helper()
	r.Encode(rig.InCompute(func(pass *runtime.ComputePass) {
		pass.SetPipeline(p)
		pass.SetBindGroup(0, r.Group(p.BindGroupLayout(0), resources...))
		pass.DispatchWorkgroups(grid[0], grid[1], grid[2])
	}))
}

const fullScreen = `
@vertex fn vertex(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
	return vec4f(f32(i & 1) * 4 - 1, f32(i >> 1) * 4 - 1, 0, 1);
}
`

// draw covers the attachments with a pipeline whose vertex stage is fullScreen.
func draw(r rig.Rig, desc runtime.RenderPassDescriptor, p *runtime.RenderPipeline, g *runtime.BindGroup) {
	r.T.Helper()
	r.Encode(rig.InRender(desc, func(pass *runtime.RenderPass) {
		pass.SetPipeline(p)
		pass.SetBindGroup(0, g)
		pass.Draw(3, 1, 0, 0)
	}))
}

// scalars holds the WGSL type that a format of each kind reads as.
var scalars = map[gpu.ComponentKind]string{
	gpu.KindUnorm: "f32", gpu.KindSnorm: "f32", gpu.KindFloat: "f32", gpu.KindUint: "u32", gpu.KindSint: "i32",
}

type vec4 = [4]float64

// numbers reads the words of a result as a WGSL scalar type.
func numbers(words result, scalar string) (v vec4) {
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
