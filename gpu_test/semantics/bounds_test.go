package semantics

import (
	"image"
	"slices"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
)

func TestWritesOutOfRangeAreDropped(t *testing.T) {
	const u = untouched
	runKernels(t, []kernel{
		{"surplus invocations", out + `
			@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) { out[id.x] = id.x; }`,
			nil, []uint32{0, 1, 2}},
		{"byte offsets that wrap", in + out + once + `{
			for (var i = 0u; i < arrayLength(&in); i++) { out[in[i]] = 1; out[i32(in[i])] = 2; } }`,
			[]uint32{1 << 30, 1<<30 + 1, 1<<30 - 1, 1 << 31, 1<<32 - 1}, []uint32{u, u}},
		{"constant indexes past the greatest i32", out + once + `{ out[0x80000000u] = 1; out[0xffffffffu] = 2; }`,
			nil, []uint32{u, u}},
		{"atomics", in + `@group(0) @binding(1) var<storage, read_write> out: array<atomic<u32>>;` + once + `{
			atomicStore(&out[in[0]], 1); atomicAdd(&out[in[0]], 1); _ = atomicCompareExchangeWeak(&out[in[0]], 0xdddddddd, 1); }`,
			[]uint32{2}, []uint32{u, u}},
		{"each index has its own array", in + `
			struct Row { cells: array<u32, 2>, v: vec2u }
			@group(0) @binding(1) var<storage, read_write> out: array<Row>;
			fn put(p: ptr<storage, u32, read_write>) { *p = 3; }` + once + `{
			out[0].cells[in[0]] = 1; out[0].v[in[0]] = 2; put(&out[0].cells[in[0]]); out[in[0]] = Row(); put(&out[1].cells[in[0] - 1]); }`,
			[]uint32{2}, []uint32{u, u, u, u, u, 3, u, u}},
		{"the header before an array", in + `
			struct List { header: u32, items: array<u32> }
			@group(0) @binding(1) var<storage, read_write> out: List;` + once + `{ out.items[in[0]] = 1; out.items[in[1]] = 1; }`,
			[]uint32{1<<32 - 1, 1<<30 - 1}, []uint32{u, u}},
	})
}

// TestBoundRange binds the middle of a buffer, which is all that the shader may see.
func TestBoundRange(t *testing.T) {
	const source = out + `
		@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) i: u32) {
			let beyond = out[i + arrayLength(&out)] | out[-1 - i32(i)];
			storageBarrier();
			out[i] = arrayLength(&out) + select(0u, 100u, beyond > 1);
			out[-1 - i32(i)] = 0;
		}`
	golden.Each(t, func(t *testing.T, device *runtime.Device) {
		first := int(device.Limits().MinStorageBufferOffsetAlignment / 4)
		words := slices.Repeat([]uint32{untouched}, first+128)
		copy(words[first:], []uint32{1, 1, 1, 1, 1})
		buffer, err := device.CreateBuffer(runtime.BufferDescriptor{Usage: gpu.BufferStorage | gpu.BufferCopySrc, Contents: bytesOf(words)})
		ok(t, err)
		p, err := device.CreateComputePipeline(runtime.ComputePipelineDescriptor{Compute: runtime.ProgrammableStage{Module: compile(t, device, source)}})
		ok(t, err)
		group, err := device.CreateBindGroup(runtime.BindGroupDescriptor{
			Layout:  p.BindGroupLayout(0),
			Entries: []runtime.BindGroupEntry{{Binding: 1, Buffer: buffer, Offset: 4 * uint64(first), Size: 4 * 5}},
		})
		ok(t, err)
		ok(t, pipeline.Submit(device, func(pass *runtime.ComputePass) error {
			pass.SetPipeline(p)
			pass.SetBindGroup(0, group)
			pass.DispatchWorkgroups(1, 1, 1)
			return nil
		}))
		got := make([]byte, buffer.Size())
		ok(t, buffer.Read(t.Context(), 0, got))
		copy(words[first:], []uint32{5, 5, 5, 5, 5})
		equal(t, wordsOf(got), words)
	})
}

func TestTexelsOutOfRange(t *testing.T) {
	const source = `
		@group(0) @binding(0) var grey: texture_2d<f32>;
		@group(0) @binding(1) var canvas: texture_storage_2d<rgba8unorm, write>;
		@group(0) @binding(2) var<storage, read_write> out: array<u32>;
		@compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {
			let outside = array(vec2(-1, 0), vec2(2, 0), vec2(0, 1), vec2(0x10000, 0x7fffffff))[i];
			textureStore(canvas, outside, vec4f(1));
			out[i] = pack4x8unorm(max(textureLoad(grey, outside, 0), textureLoad(grey, vec2(0), 1 + 9 * i))) & 0xffffff;
		}`
	golden.Each(t, func(t *testing.T, device *runtime.Device) {
		grey, canvas := image.NewNRGBA(image.Rect(0, 0, 2, 1)), image.NewNRGBA(image.Rect(0, 0, 2, 1))
		copy(grey.Pix, slices.Repeat([]byte{0x80}, 8))
		got := make([]uint32, 4)
		dispatch(t, device, source, pipeline.Workgroups(1), pipeline.Bindings{"grey": grey, "canvas": canvas, "out": got})
		equal(t, canvas.Pix, make([]byte, 8))
		for i, texel := range got {
			if texel != 0 && texel != 0x808080 {
				t.Errorf("load %d: got %#x, want zero or a texel of the texture", i, texel)
			}
		}
	})
}
