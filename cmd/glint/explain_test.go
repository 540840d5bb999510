package main

import "testing"

func TestRunDiagnoses(t *testing.T) {
	workspace(t, map[string]string{
		"invert.wgsl": `@group(0) @binding(0) var<storage, read_write> x: array<f32>;
			@compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) { x[id.x] = 1 / x[id.x]; }`,
		"wall.wgsl": `override z = 0.5;
			@vertex fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
				return vec4f(array(vec2f(-1, -1), vec2f(1, -1), vec2f(-1, 1))[i], z, 1);
			}
			@fragment fn fs() -> @location(0) vec4f { return vec4f(0.1, 0, 0, 1); }`,
	})
	checkAll(t, []call{
		{"run invert.wgsl --bind x=[2,4] --trap-nan", 0, "0.25"},
		{"run invert.wgsl --bind x=[2,0] --trap-nan", 1, "'1 / x[id.x]' gives +Inf for (1, 0) in invocation (1, 0, 0)"},
		{"run invert.wgsl --bind x=[2] --trap-nan --driver vulkan", 2, "need the cpu driver"},
		{"run invert.wgsl --bind x=[2] --explain", 2, "is a compute shader"},
		{"run wall.wgsl --size 4x4 --explain --set z=2", 0, "nothing was drawn: every primitive was clipped: 1 with z outside 0 to w"},
		{"run wall.wgsl --size 4x4 --pixel 0,3", 0, "out result = [0.1 0 0 1]"},
		{"run wall.wgsl --size 4x4 --pixel 3,0", 0, "no primitive covers the pixel"},
		{"run wall.wgsl --size 4x4 --pixel 4,0", 2, "outside the picture"},
		{"run wall.wgsl --pixel 4", 2, "a column and a row"},
	})
}
