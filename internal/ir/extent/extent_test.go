package extent_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/corpus"
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/ir/extent"
	"github.com/glint/glint/shader"
)

// rewrite returns the rewritten form of a stage, once that has proved to be sound.
func rewrite(t *testing.T, s *shader.Stage) *shader.Stage {
	t.Helper()
	before := stageOf(s).String()
	out, err := (*shader.Module)(ir.NewHandle(extent.Rewrite(stageOf(s)), nil)).Specialize("", nil)
	if err != nil {
		t.Fatal(err)
	}
	if err := ir.Verify(stageOf(out)); err != nil {
		t.Fatalf("%v\n%s", err, stageOf(out))
	}
	if stageOf(s).String() != before {
		t.Error("the original has changed")
	}
	return out
}

func stageOf(s *shader.Stage) *ir.Stage { return (*ir.StageHandle)(s).Stage() }

func TestRewrite(t *testing.T) {
	m, err := shader.Compile("test.wgsl", `
		struct List { count: u32, items: array<u32> }
		struct Ids { @builtin(workgroup_index) group: u32, @builtin(local_invocation_index) local: u32 }
		@group(0) @binding(0) var<storage> direct: array<u32>;
		@group(0) @binding(1) var<storage> passed: List;
		@group(0) @binding(2) var<storage> bytes: buffer;
		@group(0) @binding(4) var<storage, read_write> unmeasured: array<u32>;
		fn count(list: ptr<storage, List>) -> u32 { return arrayLength(&list.items); }
		@compute @workgroup_size(1)
		fn main(ids: Ids, @builtin(global_invocation_index) i: u32, @builtin(num_workgroups) groups: vec3u) {
			unmeasured[i] = arrayLength(&direct) + count(&passed) + count(bufferView<List>(&bytes, 0)) + ids.group + groups.x;
		}`)
	if err != nil {
		t.Fatal(err)
	}
	s, err := m.Specialize("", nil)
	if err != nil {
		t.Fatal(err)
	}
	got := extent.Arrays(stageOf(s))
	if slices.Sort(got); !slices.Equal(got, []string{"direct", "passed"}) {
		t.Errorf("the measured arrays are %v, want direct and passed", got)
	}

	out := stageOf(rewrite(t, s))
	if g := out.Globals[len(out.Globals)-1]; g.Name != extent.Variable || g.Binding != 3 || g.Type.Count != extent.Lengths+2 {
		t.Errorf("got '%s' of type %s at binding %d, want a row for each array at the free binding 3", g.Name, g.Type, g.Binding)
	}
	if n := strings.Count(out.String(), "arrayLength"); n != 1 {
		t.Errorf("arrayLength is taken %d times, want once, of the view:\n%s", n, out)
	}
}

func TestRewriteRealShaders(t *testing.T) {
	for _, c := range corpus.Real(t) {
		m, err := shader.Compile("test.wgsl", c.WGSL)
		if err != nil {
			t.Fatal(err)
		}
		module := (*ir.Handle)(m).Module()
		for _, e := range module.EntryPoints {
			// Specialize fails for those that need overrides.
			if s, err := m.Specialize(module.Functions[e.Function].Name, nil); err == nil && e.Stage == gpu.StageCompute {
				rewrite(t, s)
			}
		}
	}
}
