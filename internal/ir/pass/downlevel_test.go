package pass_test

import (
	"strings"
	"testing"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/ir/pass"
	"github.com/glint/glint/shader"
)

// The tests of the wgpu driver run such shaders.
func TestDownlevel(t *testing.T) {
	for name, c := range map[string]struct{ source, gone, want string }{
		"external texture": {`
			@group(0) @binding(0) var video: texture_external;
			fn corner(t: texture_external) -> vec4f { return textureLoad(t, vec2(0u)); }
			@fragment fn main() -> @location(0) vec4f { return corner(video); }`,
			"texture_external", "texture_2d<f32>"},
		"subgroups in a square": {`
			enable subgroups;
			struct In { @builtin(global_invocation_index) at: u32, @builtin(subgroup_invocation_id) lane: u32 }
			@group(0) @binding(0) var<storage, read_write> out: array<u32>;
			@compute @workgroup_size(4, 8) fn main(in: In, @builtin(local_invocation_id) id: vec3u) { out[in.at] = in.lane + id.y; }`,
			"@workgroup_size(4", "@workgroup_size(32"},
		"workgroup memory": {`
			var<workgroup> sum: atomic<u32>;
			@compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) { atomicAdd(&sum, i); }`,
			"i: u32) {\n  _ = atomicAdd", "atomicStore(&sum, 0u)"},
		"depth": {`
			struct Out { @location(0) color: f32, @builtin(frag_depth) depth: f32 }
			@fragment fn main(@location(0) x: f32) -> Out { return Out(x, x); }`,
			"return Out(x, x)", "0.25f, 0.5f)"},
		"half output": {`
			enable f16;
			@fragment fn main() -> @location(0) vec2h { return vec2h(1); }`,
			"-> @location(0) vec2<f16>", "value: vec2<f32>"},
		"unused second source": {`
			enable dual_source_blending;
			struct Outputs { @location(0) @blend_src(1) weight: vec4f, @location(0) @blend_src(0) color: vec4f }
			@fragment fn main() -> Outputs { return Outputs(); }`,
			"@blend_src", "@location(0) color"},
		"blue first": {`
			struct In { @location(0) position: vec2f, @location(1) red: f32 }
			@vertex fn main(in: In, @location(2) color: vec3f) -> @builtin(position) vec4f { return vec4f(in.position, in.red, color.g); }`,
			"color: vec3", "color.zyx"},
		"relaxed uniform": {`
			@group(0) @binding(0) var<uniform> weights: array<f32, 5>;
			@fragment fn main() -> @location(0) f32 { return weights[4]; }`,
			"array<f32, 5>", "array<vec4<u32>, 2>"},
	} {
		m, err := shader.Compile(name, c.source)
		if err != nil {
			t.Fatal(err)
		}
		stage, err := m.Specialize("", nil)
		if err != nil {
			t.Fatal(err)
		}
		fixed := map[string]pass.FixedFunction{"blue first": {BGRA: []uint32{1, 2}}, "depth": {DepthRange: &[2]float32{0.25, 0.5}}}[name]
		lowered, err := pass.Downlevel((*ir.StageHandle)(stage).Stage(), fixed)
		if err == nil {
			err = ir.Verify(lowered)
		}
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		got := (*shader.Stage)(ir.NewStageHandle(lowered)).WGSL()
		if _, err := shader.Compile(name, got); err != nil || strings.Contains(got, c.gone) || !strings.Contains(got, c.want) {
			t.Errorf("%s: want %s in place of %s; got %v in\n%s", name, c.want, c.gone, err, got)
		}
		if !strings.Contains(stage.WGSL(), c.gone) {
			t.Errorf("%s: the original stage has changed", name)
		}
	}
}
