package runtime_test

import (
	"encoding/binary"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

func TestTransientsBelongToTheirCommands(t *testing.T) {
	module, err := shader.Compile("digits.wgsl", `
		@group(0) @binding(0) var<uniform> digit: u32;
		@group(0) @binding(1) var<storage, read_write> number: u32;
		@compute @workgroup_size(1) fn main() { number = 10 * number + digit; }`)
	check(err)
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		p, err := dev.CreateComputePipeline(runtime.ComputePipelineDescriptor{Compute: runtime.ProgrammableStage{Module: module}, DynamicOffsets: true})
		check(err)
		number, err := dev.CreateBuffer(runtime.BufferDescriptor{Size: 4, Usage: gpu.BufferStorage | gpu.BufferCopySrc})
		check(err)
		record := func(digits ...byte) *runtime.CommandBuffer {
			encoder := dev.CreateCommandEncoder("")
			pass := encoder.BeginComputePass(runtime.ComputePassDescriptor{})
			pass.SetPipeline(p)
			for _, digit := range digits {
				buffer, offset := pass.Transient([]byte{digit, 0, 0, 0})
				group, err := dev.CreateBindGroup(runtime.BindGroupDescriptor{
					Layout: p.BindGroupLayout(0), Entries: []runtime.BindGroupEntry{{Buffer: buffer, Size: 4}, {Binding: 1, Buffer: number}},
				})
				check(err)
				pass.SetBindGroup(0, group, offset)
				pass.DispatchWorkgroups(1, 1, 1)
			}
			pass.End()
			commands, err := encoder.Finish()
			check(err)
			return commands
		}
		late := record(6, 7)
		record(9) // and never submitted
		check(dev.Submit(record(1, 1, 2)))
		check(dev.Submit(record(3), record(4, 5)))
		check(dev.Submit(late))
		got := make([]byte, 4)
		check(number.Read(t.Context(), 0, got))
		if got := binary.LittleEndian.Uint32(got); got != 11234567 {
			t.Errorf("got %d, want 11234567", got)
		}
	})
}

func TestLocalIsPerDeviceAndType(t *testing.T) {
	type (
		first  int
		second int
	)
	a, b := golden.Open(t, runtime.Options{Driver: "cpu"}), golden.Open(t, runtime.Options{Driver: "cpu"})
	*runtime.Local[first](a) = 1
	got := [3]int{int(*runtime.Local[first](a)), int(*runtime.Local[second](a)), int(*runtime.Local[first](b))}
	if want := [3]int{1, 0, 0}; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
