package pass_test

import (
	"strings"
	"testing"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/ir/pass"
	"github.com/glint/glint/shader"
)

func written(s *ir.Stage) string { return (*shader.Stage)(ir.NewStageHandle(s)).WGSL() }

// TestForNaga checks the text that naga gets. The tests of the wgpu driver run such shaders.
func TestForNaga(t *testing.T) {
	const (
		once      = "@compute @workgroup_size(1) fn main() "
		primitive = "enable primitive_index; @fragment fn main(@builtin(primitive_index) i: u32) {}"
		immediate = "var<immediate> x: u32;" + once + "{ _ = x; }"
	)
	for name, c := range map[string]struct {
		version            int
		source, gone, want string
	}{
		"external texture": {27, `
			@group(0) @binding(0) var video: texture_external;
			@fragment fn main() -> @location(0) vec4f { return textureLoad(video, vec2(0u)); }`,
			"texture_external", "texture_2d<f32>"},
		"subgroups in a square": {27, `
			enable subgroups;
			@group(0) @binding(0) var<storage, read_write> out: array<u32>;
			@compute @workgroup_size(4, 8)
			fn main(@builtin(global_invocation_index) at: u32, @builtin(subgroup_invocation_id) lane: u32) { out[at] = lane; }`,
			"@workgroup_size(4", "@workgroup_size(32"},
		"workgroup memory": {27, `
			var<workgroup> sum: atomic<u32>;
			@compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) { atomicAdd(&sum, i); }`,
			"u32) {\n  _ = atomicAdd", "atomicStore(&sum_, 0u)"},
		"unused second source": {27, `
			enable dual_source_blending;
			struct Outputs { @location(0) @blend_src(1) weight: vec4f, @location(0) @blend_src(0) color: vec4f }
			@fragment fn main() -> Outputs { return Outputs(); }`,
			"@blend_src", "@location(0) color"},
		"relaxed uniform": {27, `
			@group(0) @binding(0) var<uniform> weights: array<f32, 5>;
			@fragment fn main() -> @location(0) f32 { return weights[4]; }`,
			"array<f32, 5>", "array<vec4<u32>, 2>"},
		"reserved words":        {27, "struct S { signed: u32 } var<private> handle: S;" + once + "{ handle.signed = 1; }", "signed:", "handle_.signed_ ="},
		"subgroups":             {29, "enable subgroups;" + once + "{ if subgroupAny(true) {} }", "enable", "subgroupAny"},
		"primitive_index in 27": {27, primitive, "enable", "primitive_index"},
		"primitive_index in 29": {29, primitive, "fn main(", "enable primitive_index;"},
		"immediates in 27":      {27, immediate, "immediate", "var<push_constant>"},
		"immediates in 29":      {29, immediate, "requires", "var<immediate>"},
	} {
		s := stages(t, name, c.source)[0]
		ready, err := pass.ForNaga(s, c.version, pass.FixedFunction{})
		if err == nil {
			err = ir.Verify(ready)
		}
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if got := written(ready); strings.Contains(got, c.gone) || !strings.Contains(got, c.want) {
			t.Errorf("%s: want %s in place of %s; got\n%s", name, c.want, c.gone, got)
		}
		if !strings.Contains(written(s), c.gone) {
			t.Errorf("%s: the plain WGSL has changed too", name)
		}
	}
}
