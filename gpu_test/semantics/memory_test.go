package semantics

import (
	"math"
	"testing"

	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
)

// TestWorkgroupMemoryIsZero reads memory that earlier dispatches, and earlier
// workgroups of the same one, have filled.
func TestWorkgroupMemoryIsZero(t *testing.T) {
	const dirty = out + `
		var<workgroup> all_: array<u32, 4096>;
		@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) i: u32) {
			for (var n = i; n < 4096; n += 64) { all_[n] = ~n; }
			workgroupBarrier();
			if all_[i * 7] == 0 { out[0] = 1; }
		}`
	const read = `
		struct Bin { count: atomic<u32>, grid: array<array<vec3u, 3>, 5>, flag: bool }
		override bins = 7u;
		@group(0) @binding(0) var<storage, read_write> out: atomic<u32>;
		var<workgroup> histogram: array<Bin, bins>;
		var<workgroup> total: mat2x2f;
		var<workgroup> one: array<u32, 15>;
		var<workgroup> partly: array<u32, 16>;
		var<workgroup> mixed: array<atomic<u32>, 15>;
		@compute @workgroup_size(5, 3) fn main(@builtin(local_invocation_id) id: vec3u, @builtin(local_invocation_index) i: u32) {
			partly[i] = 0;
			if id.y == 0 { atomicStore(&mixed[id.x * 3 + id.y], 0); } else { atomicStore(&mixed[i], 0); }
			workgroupBarrier();
			var seen = one[14 - i] | partly[15] | bitcast<u32>(total[1].y) | atomicLoad(&mixed[i]);
			for (var n = 0u; n < bins; n++) {
				let bin = &histogram[n];
				seen |= atomicLoad(&bin.count) | bin.grid[id.x][id.y].z | u32(bin.flag);
			}
			atomicOr(&out, seen);
			workgroupBarrier();
			one[i] = 1;
			atomicAdd(&mixed[i], 8);
			if i == 0 { total[1].y = 1; partly[15] = 1; }
			for (var n = 0u; n < bins; n++) { histogram[n].grid[id.x][id.y] = vec3(2); atomicAdd(&histogram[n].count, 4); }
		}`
	golden.Each(t, func(t *testing.T, device *runtime.Device) {
		seen := make([]byte, 4)
		for _, source := range []string{dirty, read} {
			dispatch(t, device, source, pipeline.Workgroups(512), pipeline.Bindings{"out": seen})
		}
		equal(t, wordsOf(seen), []uint32{0})
	})
}

func TestLargeArraysAreZero(t *testing.T) {
	runKernels(t, []kernel{
		{"private", in + out + `var<private> grid: array<array<vec2u, 200>, 3>;` + once + `{
			grid[in[0]][in[1] - 1].x = 5;
			out[0] = grid[0][0].x; out[1] = grid[in[0]][in[1]].y; out[2] = grid[2][198].x; }`,
			[]uint32{2, 199}, []uint32{0, 0, 5}},
		{"in a branch", in + out + once + `{
			if in[0] == 0 { var a: array<vec4u, 99>; a[in[0]].x = 5; out[0] = a[0].x + a[in[1]].w; } }`,
			[]uint32{0, 98}, []uint32{5}},
		{"in each pass of a loop", in + out + once + `{
			out[0] = 0;
			for (var i = 0; i < 300; i++) { var a: array<u32, 300>; a[in[0]]++; a[in[1]]++; out[0] += a[0] + a[299]; } }`,
			[]uint32{0, 299}, []uint32{600}},
	})
}

func floats(values ...float32) []uint32 {
	words := make([]uint32, len(values))
	for i, v := range values {
		words[i] = math.Float32bits(v)
	}
	return words
}

func TestLayouts(t *testing.T) {
	const u = untouched
	runKernels(t, []kernel{
		{"stores keep padding", `
			struct Slot { tag: u32, @align(8) span: u32, dirs: array<vec3u, 5> }
			@group(0) @binding(1) var<storage, read_write> out: Slot;
			var<workgroup> copy: Slot;` + once + `{ copy.dirs[4].y = 7; copy.span = 2; out = copy; }`,
			nil, []uint32{0, u, 2, u, 0, 0, 0, u, 0, 0, 0, u, 0, 0, 0, u, 0, 0, 0, u, 0, 7, 0, u}},
		{"tight uniforms", `
			struct Tight { warp: mat3x2f, steps: array<f32, 5>, column: f32 }
			@group(0) @binding(0) var<uniform> in: Tight;` + out + once + `{
			let i = u32(in.column); let whole = in;
			out[0] = u32(in.warp[i].y); out[1] = u32(in.steps[i + 1]); out[2] = u32(whole.steps[4] + (whole.warp * vec3(1, 0, 1)).x); }`,
			floats(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 2), []uint32{6, 10, 17}},
		{"immediates", `
			struct Pushed { scale: u32, offset: vec3u }
			var<immediate> in: Pushed;` + out + once + `{ out[0] = in.scale * in.offset[in.scale]; out[1] = in.offset.x; }`,
			[]uint32{2, 0, 0, 0, 5, 6, 7, 0}, []uint32{14, 5}},
		{"immediates with f16", `enable f16;
			struct Pushed { a: f16, b: f16, v: vec2h }
			var<immediate> in: Pushed;` + out + once + `{ out[0] = u32(in.b); out[1] = u32(in.v[u32(in.a)]); }`,
			[]uint32{0x4000_3c00, 0x4400_4200}, []uint32{2, 4}},
		{"immediates at an index that varies", `var<immediate> in: mat4x2f;` + out + `
			@compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) { out[i] = u32(in[i][i % 2]); }`,
			floats(1, 2, 3, 4, 5, 6, 7, 8), []uint32{1, 4, 5, 8}},
		{"f16 immediates at an index that varies", `enable f16; var<immediate> in: vec4h;` + out + `
			@compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) { out[i] = u32(in[i]); }`,
			[]uint32{0x4000_3c00, 0x4400_4200}, []uint32{1, 2, 3, 4}},
	})
}

func TestBufferViews(t *testing.T) {
	const u = untouched
	const (
		bytesIn  = "@group(0) @binding(0) var<storage> in: buffer;\n"
		bytesOut = "@group(0) @binding(1) var<storage, read_write> out: buffer;\n"
	)
	runKernels(t, []kernel{
		{"types and offsets", `struct Pair { a: i32, b: vec2u }` + bytesIn + bytesOut + once + `{
			let offset = *bufferView<u32>(&in, 0);
			*bufferView<Pair>(&out, offset) = *bufferView<Pair>(&in, offset); // rounded down to 8
			*bufferView<u32>(&out, 4) = u32(*bufferView<f32>(&in, 4)); }`,
			[]uint32{11, math.Float32bits(9), 3, 4, 5, 6}, []uint32{u, 9, 3, u, 5, 6}},
		{"lengths", `struct Tail { head: u32, rest: array<vec2u> }` + bytesIn + out + once + `{
			let size = *bufferView<u32>(&in, 0);
			out[0] = bufferLength(&in);
			out[1] = arrayLength(bufferView<array<u32>>(&in, 8));
			out[2] = arrayLength(&bufferView<Tail>(&in, 8).rest);
			out[3] = arrayLength(bufferArrayView<array<vec2u>>(&in, 8, size)); }`,
			[]uint32{20, 0, 0, 0, 0, 0, 0, 0, 0}, []uint32{36, 7, 2, 2}},
		{"parameters narrow a buffer", `@group(0) @binding(0) var<storage> in: buffer<32>;` + out + `
			fn size(b: ptr<storage, buffer>) -> u32 { return bufferLength(b) + 100 * arrayLength(bufferView<array<u32>>(b, 4)); }
			fn half(b: ptr<storage, buffer<16>>) -> u32 { return size(b); }
			fn second(words: ptr<storage, array<u32>>) -> u32 { return words[1]; }` + once + `{
			out[0] = size(&in); out[1] = half(&in); out[2] = second(bufferView<array<u32>>(&in, 8)); }`,
			[]uint32{0, 1, 2, 3, 4, 5, 6, 7}, []uint32{732, 316, 3}},
		{"writes outside a view are dropped", in + bytesOut + once + `{
			*bufferView<vec2u>(&out, in[0]) = vec2(1);
			*bufferView<u32>(&out, i32(in[1])) = 2;
			bufferArrayView<array<u32>>(&out, 0, in[0])[2] = 3;
			bufferArrayView<array<u32>>(&out, 8, in[0])[0] = 4; }`,
			[]uint32{8, 1<<32 - 4}, []uint32{u, u, u}},
		{"uniform and workgroup", `@group(0) @binding(0) var<uniform> in: buffer<32>; var<workgroup> scratch: buffer<16>;` + out + once + `{
			*bufferView<vec2u>(&scratch, 8) = *bufferView<vec2u>(&in, *bufferView<u32>(&in, 0));
			let all_ = workgroupUniformLoad(bufferView<vec4u>(&scratch, 0));
			out[0] = all_.x; out[1] = all_.z; out[2] = all_.w; }`,
			[]uint32{24, 1, 2, 3, 4, 5, 6, 7}, []uint32{0, 6, 7}},
		{"invocations share a word", "enable f16;" + bytesIn + bytesOut + `
			@compute @workgroup_size(3) fn main(@builtin(local_invocation_index) i: u32) {
				bufferView<array<f16>>(&out, 0)[i] = 2 * *bufferView<f16>(&in, 2 * i + 2);
			}`,
			[]uint32{0x3c00_0000, 0x4400_4000}, []uint32{0x4400_4000, 0xdddd_4800}},
	})
}
