package graphics

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/internal/rig"
	"github.com/glint/glint/runtime"
)

// cases runs each test on every adapter.
func cases(t *testing.T, tests map[string]func(rig.Rig)) {
	rig.Each(t, func(r rig.Rig) {
		for _, name := range slices.Sorted(maps.Keys(tests)) {
			r.Run(name, tests[name])
		}
	})
}

func words(r rig.Rig, values ...uint32) *runtime.Buffer {
	return r.Buffer(gpu.BufferStorage|gpu.BufferUniform|gpu.BufferIndirect, rig.Bytes(values...))
}

const doubleSource = `@group(0) @binding(0) var<storage, read_write> data: array<u32>;
@compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) { data[id.x] *= 2; }`

func TestBuffers(t *testing.T) {
	create := func(r rig.Rig, size uint64, usage gpu.BufferUsage, contents ...byte) *runtime.Buffer {
		b, err := r.CreateBuffer(runtime.BufferDescriptor{Size: size, Usage: usage, Contents: contents})
		r.OK(err)
		return b
	}
	cases(t, map[string]func(rig.Rig){
		"zero after their contents, in reused memory": func(r rig.Rig) {
			for range 3 {
				b := create(r, 4096, gpu.BufferCopySrc|gpu.BufferCopyDst, 1, 2, 3)
				rig.Holds(r, b, append([]byte{1, 2, 3}, make([]byte, 4093)...)...)
				r.OK(b.Write(0, bytes.Repeat([]byte{0xee}, 4096)))
				r.OK(r.Wait(r.T.Context()))
				b.Destroy()
			}
		},
		"odd sizes and offsets": func(r rig.Rig) {
			b := create(r, 11, gpu.BufferCopySrc|gpu.BufferCopyDst)
			r.OK(b.Write(4, []byte{4, 5, 6, 7, 8, 9, 10}))
			got := make([]byte, 7)
			r.OK(b.Read(r.T.Context(), 3, got))
			rig.Equal(r, got, 0, 4, 5, 6, 7, 8, 9)
			rig.Holds[byte](r, create(r, 0, gpu.BufferCopySrc))
		},
		"copy and clear": func(r rig.Rig) {
			from, to := words(r, 1, 2, 3, 4), words(r, 9, 9, 9, 9, 9)
			r.Encode(func(e *runtime.CommandEncoder) {
				e.CopyBufferToBuffer(from, 4, to, 8, runtime.WholeSize)
				e.ClearBuffer(to, 12, 4)
				e.ClearBuffer(from, 8, runtime.WholeSize)
				e.ClearBuffer(to, 0, 0)
			})
			rig.Holds[uint32](r, from, 1, 2, 0, 0)
			rig.Holds[uint32](r, to, 9, 9, 2, 0, 4)
		},
		"writes keep their place among submissions": func(r rig.Rig) {
			b, log, double := words(r, 0), words(r, 0, 0, 0, 0), r.Compute(doubleSource, nil)
			for i := range uint32(4) {
				r.OK(b.Write(0, rig.Bytes(i+1)))
				r.Dispatch(double, 1, b)
				r.Encode(func(e *runtime.CommandEncoder) { e.CopyBufferToBuffer(b, 0, log, 4*uint64(i), 4) })
			}
			rig.Holds[uint32](r, log, 2, 4, 6, 8)
		},
		"mapping": func(r rig.Rig) {
			up := create(r, 16, gpu.BufferMapWrite|gpu.BufferCopySrc, rig.Bytes[uint32](1, 2, 3, 4)...)
			down := create(r, 16, gpu.BufferMapRead|gpu.BufferCopyDst)
			r.OK(up.MapWrite(r.T.Context(), 8, 4, func(memory []byte) { memory[0] += 10 }))
			r.Encode(func(e *runtime.CommandEncoder) { e.CopyBufferToBuffer(up, 0, down, 0, 16) })
			var got []byte
			r.OK(down.MapRead(r.T.Context(), 0, runtime.WholeSize, func(memory []byte) { got = slices.Clone(memory) }))
			rig.Equal(r, got, rig.Bytes[uint32](1, 2, 13, 4)...)
			r.OK(down.MapRead(r.T.Context(), 16, 0, func(memory []byte) { got = slices.Clone(memory) }))
			rig.Equal(r, got)
		},
		"submit and read": func(r rig.Rig) {
			a, b := words(r, 1, 2), words(r, 3, 4)
			e := r.CreateCommandEncoder("")
			e.CopyBufferToBuffer(a, 0, b, 4, 4)
			commands, err := e.Finish()
			r.OK(err)
			got := make([]byte, 12)
			r.OK(r.SubmitAndRead(r.T.Context(), commands,
				runtime.BufferRead{Buffer: b, Into: got[:8]}, runtime.BufferRead{Buffer: b}, runtime.BufferRead{Buffer: a, Offset: 4, Into: got[8:]}))
			rig.Equal(r, got, rig.Bytes[uint32](3, 1, 2)...)
		},
		"destroyed in flight": func(r rig.Rig) {
			from, to := words(r, 1, 2), words(r, 0, 0)
			r.Encode(func(e *runtime.CommandEncoder) { e.CopyBufferToBuffer(from, 0, to, 0, 8) })
			from.Destroy()
			words(r, 7, 7)
			rig.Holds[uint32](r, to, 1, 2)
		},
	})
}

func TestDispatches(t *testing.T) {
	const addSource = `@group(0) @binding(0) var<storage> a: u32; @group(0) @binding(1) var<storage, read_write> b: u32;
		@compute @workgroup_size(1) fn main() { b += a; }`
	cases(t, map[string]func(rig.Rig){
		"each sees the one before": func(r rig.Rig) {
			x, y, add := words(r, 1), words(r, 0), r.Compute(addSource, nil)
			groups := []*runtime.BindGroup{r.Group(add.BindGroupLayout(0), x, y), r.Group(add.BindGroupLayout(0), y, x)}
			r.Encode(rig.InCompute(func(p *runtime.ComputePass) {
				p.SetPipeline(add)
				for i := range 20 {
					p.SetBindGroup(0, groups[i%2])
					p.DispatchWorkgroups(1, 1, 1)
					p.DispatchWorkgroups(1, 0, 1)
				}
			}))
			rig.Holds[uint32](r, x, 10946) // the 21st Fibonacci number
		},
		"one group serves equal layouts": func(r rig.Rig) {
			b, double := words(r, 3), r.Compute(doubleSource, nil)
			increment := r.Compute(strings.Replace(doubleSource, "*= 2", "+= 1", 1), nil)
			square := r.Compute(strings.Replace(doubleSource, "*= 2", "*= data[id.x]", 1), r.Layout(r.GroupLayout(double.BindGroupLayout(0).Entries()...), nil))
			r.Encode(rig.InCompute(func(p *runtime.ComputePass) {
				p.SetBindGroup(0, r.Group(double.BindGroupLayout(0), b))
				for _, pipeline := range []*runtime.ComputePipeline{double, increment, square, double} {
					p.SetPipeline(pipeline)
					p.DispatchWorkgroups(1, 1, 1)
				}
			}))
			rig.Holds[uint32](r, b, 98)
		},
		"dynamic offsets in one buffer": func(r rig.Rig) {
			entry := gpu.BindGroupLayoutEntry{Visibility: gpu.StageCompute, Type: gpu.BindingStorageBuffer, HasDynamicOffset: true}
			second := entry
			second.Binding = 1
			slots := r.GroupLayout(second, entry)
			add := r.Compute(strings.Replace(addSource, "<storage>", "<storage, read_write>", 1), r.Layout(slots))
			b := r.Buffer(gpu.BufferStorage, rig.Bytes([64]uint32{1}, [64]uint32{10}, [64]uint32{100}))
			group := r.Group(slots, runtime.BindGroupEntry{Buffer: b, Size: 4}, runtime.BindGroupEntry{Buffer: b, Offset: 256, Size: 4})
			r.Encode(rig.InCompute(func(p *runtime.ComputePass) {
				p.SetPipeline(add)
				for _, offset := range []uint32{0, 256} {
					p.SetBindGroup(0, group, offset, offset)
					p.DispatchWorkgroups(1, 1, 1)
				}
			}))
			rig.Holds(r, b, [64]uint32{1}, [64]uint32{11}, [64]uint32{111})
		},
		"immediates": func(r rig.Rig) {
			if r.Limits().MaxImmediateSize == 0 {
				r.T.Skip("the device has no immediates")
			}
			b := words(r, 0, 0, 0)
			store := r.Compute(`struct Item { at: u32, value: vec2u } var<immediate> item: Item;
				@group(0) @binding(0) var<storage, read_write> data: array<u32>;
				@compute @workgroup_size(1) fn main() { data[item.at] = item.value.x + item.value.y; }`, nil)
			r.Encode(rig.InCompute(func(p *runtime.ComputePass) {
				p.SetImmediates(8, rig.Bytes[uint32](30, 4)) // the padding before it need not be set
				p.SetPipeline(store)
				p.SetBindGroup(0, r.Group(store.BindGroupLayout(0), b))
				for _, at := range []uint32{0, 2} {
					p.SetImmediates(0, rig.Bytes(at))
					p.DispatchWorkgroups(1, 1, 1)
				}
			}))
			rig.Holds[uint32](r, b, 34, 0, 34)
		},
		"indirect": func(r rig.Rig) {
			b, double := words(r, 1, 1, 1, 1), r.Compute(doubleSource, nil)
			grid := words(r, 0, 1, 1, 1, r.Limits().MaxComputeWorkgroupsPerDimension+1, 1, 1)
			r.Encode(rig.InCompute(func(p *runtime.ComputePass) {
				p.SetPipeline(double)
				p.SetBindGroup(0, r.Group(double.BindGroupLayout(0), grid))
				p.DispatchWorkgroups(2, 1, 1)
				p.SetBindGroup(0, r.Group(double.BindGroupLayout(0), b))
				p.DispatchWorkgroupsIndirect(grid, 4)
				p.DispatchWorkgroupsIndirect(grid, 16) // too large, so it does nothing
				p.DispatchWorkgroups(1, 1, 1)
			}))
			rig.Holds[uint32](r, b, 4, 2, 1, 1)
		},
	})
}
