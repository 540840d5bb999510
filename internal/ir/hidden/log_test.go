package hidden_test

import (
	"testing"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/ir/hidden"
	"github.com/glint/glint/shader"
)

func TestProbesAreSound(t *testing.T) {
	m, err := shader.Compile("test.wgsl", `enable glint_debug, f16;
		struct In { @builtin(instance_index) i: u32, @location(0) x: f32 }
		struct Pair { on: bool, m: array<mat2x3h, 2> }
		fn show(x: f32) { print(x, Pair(), modf(x)); assert(x > 0 && x < 9, -1); }
		@vertex fn vs(in: In) -> @builtin(position) vec4f { show(in.x); return vec4f(); }
		@fragment fn fs() { loop { continuing { show(1); print(); break if true; } } }
		@compute @workgroup_size(2) fn cs(@builtin(num_workgroups) n: vec3u) { show(f32(n.x)); }
		@compute @workgroup_size(2) fn quiet() {}`)
	if err != nil {
		t.Fatal(err)
	}
	_, parts := add(t, hidden.Grid, specialize(t, m, "cs"))
	for _, s := range []*ir.Stage{specialize(t, m, "vs"), specialize(t, m, "fs"), specialize(t, m, "cs"), parts[0]} {
		before := s.Module.String()
		derived := hidden.AddProbes(1, s).Modules[0]
		out := specialize(t, (*shader.Module)(ir.NewHandle(derived, nil)), s.Function().Name)
		for _, stage := range []*ir.Stage{s, out} {
			if err := ir.Verify(stage); err != nil {
				t.Fatalf("%v\n%s", err, stage)
			}
		}
		if hidden.Debugs(out) || !out.Reach.Ops.Has(ir.OpAtomicAdd) {
			t.Errorf("the prints have not been written out:\n%s", out)
		}
		if s.Module.String() != before {
			t.Error("the original has changed")
		}
	}
	if quiet := specialize(t, m, "quiet"); hidden.AddProbes(1, quiet).Modules[0] != quiet.Module {
		t.Error("a stage that does not print has got another module")
	}
}
