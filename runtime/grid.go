package runtime

import (
	"fmt"
	"math"
	"math/bits"
	"sync/atomic"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/shader"
)

// A gridLimit belongs to a pipeline that reads a built-in value which numbers the whole
// grid. That value is a u32, so WebGPU refuses a direct dispatch that it could not
// count, and skips an indirect one.
type gridLimit struct {
	builtin        string
	mostWorkgroups uint64
	guard          atomic.Pointer[gridGuard] // made for the first indirect dispatch
}

// newGridLimit returns nil if the stage reads no such value.
func newGridLimit(s *stage) *gridLimit {
	invocations := uint64(s.Workgroup[0] * s.Workgroup[1] * s.Workgroup[2])
	switch {
	case builtin(s.Inputs, "global_invocation_index") != nil:
		return &gridLimit{builtin: "global_invocation_index", mostWorkgroups: math.MaxUint32 / invocations}
	case builtin(s.Inputs, "workgroup_index") != nil:
		return &gridLimit{builtin: "workgroup_index", mostWorkgroups: math.MaxUint32}
	}
	return nil
}

// check reports the grid of a direct dispatch that is too large.
func (l *gridLimit) check(pipeline name, x, y, z uint32) error {
	overflow, workgroups := bits.Mul64(uint64(x)*uint64(y), uint64(z))
	if overflow != 0 || workgroups > l.mostWorkgroups {
		return fmt.Errorf("%s reads %s, which cannot count %dx%dx%d workgroups in a u32", pipeline, l.builtin, x, y, z)
	}
	return nil
}

// A gridGuard checks indirect arguments, which lie in device memory, with a shader.
type gridGuard struct {
	pipeline *ComputePipeline
	checked  *Buffer // all dispatches share it, since each runs right after its check
}

const gridGuardSource = `
override most_workgroups: u32;

// A binding cannot start at any word, so the arguments are the last three of this one.
@group(0) @binding(0) var<storage> words: array<u32>;
@group(0) @binding(1) var<storage, read_write> checked: array<u32, 3>;

@compute @workgroup_size(1)
fn main() {
  let at = arrayLength(&words) - 3;
  let grid = array(words[at], words[at + 1], words[at + 2]);
  // This divides, because a product could overflow. An empty grid runs nothing either way.
  let fits = grid[2] <= most_workgroups / grid[0] / grid[1];
  checked = array(select(0, grid[0], fits), grid[1], grid[2]);
}`

// guardOn keeps no error, since memory may be short only for a while.
func (l *gridLimit) guardOn(d *Device) (*gridGuard, error) {
	if guard := l.guard.Load(); guard != nil {
		return guard, nil
	}
	const label = "grid guard"
	module, err := shader.Compile("grid.wgsl", gridGuardSource)
	if err != nil {
		return nil, err
	}
	stage := ProgrammableStage{Module: module, Overrides: shader.Overrides{"most_workgroups": float64(l.mostWorkgroups)}}
	pipeline, err := d.CreateComputePipeline(ComputePipelineDescriptor{Label: label, Compute: stage})
	if err != nil {
		return nil, err
	}
	checked, err := d.CreateBuffer(BufferDescriptor{Label: label, Size: dispatchArgumentsSize, Usage: gpu.BufferStorage | gpu.BufferIndirect})
	if err != nil {
		return nil, err
	}
	l.guard.CompareAndSwap(nil, &gridGuard{pipeline, checked})
	return l.guard.Load(), nil
}

// dispatchGuarded records the check of the arguments in b, and then a dispatch with
// what the check leaves: the same grid, or an empty one.
func (r *recording) dispatchGuarded(l *gridLimit, b *Buffer, offset uint64) error {
	d := r.dev
	guard, err := l.guardOn(d)
	if err != nil {
		return err
	}
	start := offset - offset%uint64(d.limits.MinStorageBufferOffsetAlignment)
	group, err := d.CreateBindGroup(BindGroupDescriptor{
		Layout: guard.pipeline.BindGroupLayout(0),
		Entries: []BindGroupEntry{
			{Binding: 0, Buffer: &Buffer{object: b.object, size: b.size, usage: gpu.BufferStorage}, Offset: start, Size: offset + dispatchArgumentsSize - start},
			{Binding: 1, Buffer: guard.checked},
		},
	})
	if err != nil {
		return err
	}
	r.used = append(r.used, guard.pipeline.object, group.object)
	r.list.SetPipeline(guard.pipeline.raw)
	r.list.SetBindGroup(0, group.raw, nil)
	r.list.Dispatch(1, 1, 1)

	r.bound.forgetSent()
	if err := r.bound.flush(r); err != nil {
		return err
	}
	r.list.DispatchIndirect(guard.checked.raw, 0)
	return nil
}
