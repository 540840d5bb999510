package graphics

import (
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/internal/rig"
	"github.com/glint/glint/runtime"
)

// An indirect dispatch is skipped if global_invocation_index could not number its invocations.
func TestIndirectGridThatOverflowsItsIndex(t *testing.T) {
	rig.Each(t, func(r rig.Rig) {
		kernel := r.Compute(`
			var<immediate> slot: u32;
			@group(0) @binding(0) var<storage, read_write> counts: array<atomic<u32>>;
			@compute @workgroup_size(2) fn main(@builtin(global_invocation_index) i: u32) { atomicMax(&counts[slot], i + 1); }`, nil)
		grids := [][3]uint32{{3, 2, 5}, {65535, 65535, 1}, {1, 1, 1}, {2048, 1024, 1024}, {0, 7, 7}, {4096, 4096, 4096}, {4, 1, 2}}
		arguments := r.Buffer(gpu.BufferIndirect, rig.Bytes(grids...))
		counts := r.Buffer(gpu.BufferStorage, make([]byte, 4*len(grids)))
		r.Encode(rig.InCompute(func(p *runtime.ComputePass) {
			p.SetPipeline(kernel)
			p.SetBindGroup(0, r.Group(kernel.BindGroupLayout(0), counts))
			for i := range grids {
				p.SetImmediates(0, rig.Bytes(uint32(i)))
				p.DispatchWorkgroupsIndirect(arguments, uint64(12*i))
			}
		}))
		rig.Holds[uint32](r, counts, 60, 0, 2, 0, 0, 0, 16)
	})
}
