package hidden_test

import (
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/corpus"
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/ir/hidden"
	"github.com/glint/glint/shader"
)

func specialize(t *testing.T, m *shader.Module, entry string) *ir.Stage {
	t.Helper()
	s, err := m.Specialize(entry, nil)
	if err != nil {
		t.Fatal(err)
	}
	return (*ir.StageHandle)(s).Stage()
}

func compile(t *testing.T, source string) *ir.Stage {
	t.Helper()
	m, err := shader.Compile("test.wgsl", source)
	if err != nil {
		t.Fatal(err)
	}
	return specialize(t, m, "")
}

// add returns a plan and its stages, once those have proved to be sound.
func add(t *testing.T, needs hidden.Needs, stages ...*ir.Stage) (plan *hidden.Plan, derived []*ir.Stage) {
	t.Helper()
	var before []string
	for _, s := range stages {
		before = append(before, s.String())
	}
	plan = hidden.Add(needs, stages...)
	for i, m := range plan.Modules {
		out := specialize(t, (*shader.Module)(ir.NewHandle(m, nil)), stages[i].Function().Name)
		if err := ir.Verify(out); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		if stages[i].String() != before[i] {
			t.Error("the original has changed")
		}
		derived = append(derived, out)
	}
	return plan, derived
}

const kernel = `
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
	}`

func TestLengthsAndGrid(t *testing.T) {
	plan, out := add(t, hidden.Grid|hidden.Lengths, compile(t, kernel))
	if want := []hidden.Place{{0, 0}, {0, 1}}; !slices.Equal(plan.Arrays, want) {
		t.Errorf("the arrays are %v, want %v", plan.Arrays, want)
	}
	if b := plan.Bindings; len(b) != 1 || b[0].Role != ir.HiddenExtents || b[0].Binding != 3 {
		t.Errorf("the hidden bindings are %v, want the extents at the free binding 3", b)
	}
	if n := strings.Count(out[0].String(), "arrayLength"); n != 1 {
		t.Errorf("arrayLength is taken %d times, want once, of the view:\n%s", n, out[0])
	}

	part := hidden.Part{First: [3]uint32{1, 2, 3}, Workgroups: [3]uint32{4, 5, 6}, WorkgroupSize: [3]uint32{10, 1, 1}}
	got := plan.AppendExtents(nil, part, []hidden.Range{{0, 7}, {8, 9}})
	want, _ := binary.Append(nil, binary.LittleEndian, [][4]uint32{{0, 7}, {8, 9}, {1, 2, 3}, {10, 2, 3}, {4, 5, 6}, {40, 5, 6}})
	if variable := out[0].Globals[len(out[0].Globals)-1]; !slices.Equal(got, want) || variable.Type.Size != uint64(len(want)) {
		t.Errorf("the extents, of type %s, are\n%v, want\n%v", variable.Type, got, want)
	}
}

func TestOffsetsTakeEveryArrayAndLeaveTheGrid(t *testing.T) {
	s := compile(t, kernel)
	plan, out := add(t, hidden.Offsets, s)
	if want := []hidden.Place{{0, 0}, {0, 1}, {0, 4}}; !slices.Equal(plan.Arrays, want) {
		t.Errorf("the arrays are %v, want %v", plan.Arrays, want)
	}
	if got, want := out[0].Function().Inputs(), s.Function().Inputs(); !slices.Equal(got, want) {
		t.Errorf("the inputs are %v, want %v", got, want)
	}
}

func TestStagesShareTheExtents(t *testing.T) {
	vertex := compile(t, `@group(0) @binding(0) var<storage> a: array<vec4f>;
		@vertex fn main() -> @builtin(position) vec4f { return a[arrayLength(&a) - 1]; }`)
	fragment := compile(t, `@group(0) @binding(1) var<storage> b: array<vec4f>;
		@fragment fn main() -> @location(0) vec4f { return b[0]; }`)

	plan, _ := add(t, hidden.Lengths, vertex, fragment)
	if plan.Modules[1] != fragment.Module || plan.Bindings[0].Binding != 2 {
		t.Errorf("got bindings %v, want one at 2, which the fragment stage does without", plan.Bindings)
	}
	_, out := add(t, hidden.Offsets, vertex, fragment)
	for _, s := range out {
		if g := s.Globals[len(s.Globals)-1]; g.Hidden != ir.HiddenExtents || g.Binding != 2 || g.Type.Count != 2 {
			t.Errorf("the %s stage has '%s' of type %s at binding %d, want two rows at 2", s.Entry.Stage, g.Name, g.Type, g.Binding)
		}
	}
	if plan, _ := add(t, hidden.Lengths, fragment); len(plan.Bindings) != 0 || len(plan.Arrays) != 0 {
		t.Errorf("a stage that measures nothing got %v", plan.Bindings)
	}
}

func TestTables(t *testing.T) {
	list := "array(7u" + strings.Repeat(", 1u", 99) + ")"
	s := compile(t, `
		const shared_ = `+list+`;
		const small = array(1u, 2u);
		var<private> constant = `+list+`;
		var<private> changed = `+list+`;
		@group(0) @binding(0) var<storage, read_write> i: u32;
		fn other() -> u32 { return shared_[i] + constant[i]; }
		@compute @workgroup_size(1) fn main() { changed[i] = small[i]; i = shared_[i] + other() + changed[i]; }`)
	plan, out := add(t, hidden.Tables, s)
	if b := plan.Bindings; len(b) != 1 || b[0].Role != ir.HiddenTables || len(b[0].Contents) != 800 || b[0].Contents[400] != 7 {
		t.Fatalf("got the bindings %v, want one with two tables", b)
	}
	if text := out[0].String(); strings.Count(text, "7u, 1u") != 1 || !strings.Contains(text, "changed") {
		t.Errorf("want only 'changed' to keep its initializer:\n%s", text)
	}
	if hidden.HasTables(compile(t, kernel)) {
		t.Error("a kernel without constants has tables")
	}
}

func TestRealShaders(t *testing.T) {
	for _, c := range corpus.Real(t) {
		m, err := shader.Compile("test.wgsl", c.WGSL)
		if err != nil {
			t.Fatal(err)
		}
		module := (*ir.Handle)(m).Module()
		for _, e := range module.EntryPoints {
			s, err := m.Specialize(module.Functions[e.Function].Name, nil)
			if err != nil {
				continue // it needs overrides
			}
			needs := hidden.Offsets | hidden.Tables
			if e.Stage == gpu.StageCompute {
				needs |= hidden.Grid
			}
			add(t, needs, (*ir.StageHandle)(s).Stage())
		}
	}
}
