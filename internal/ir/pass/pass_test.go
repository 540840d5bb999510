package pass_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/glint/glint/internal/corpus"
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/ir/pass"
	"github.com/glint/glint/internal/snapshot"
	"github.com/glint/glint/shader"
)

// stages returns the entry points of a module that need no override values.
func stages(t *testing.T, name, source string) []*ir.Stage {
	t.Helper()
	module, err := shader.Compile(name, source)
	if err != nil {
		t.Fatal(err)
	}
	var list []*ir.Stage
	m := (*ir.Handle)(module).Module()
	for _, entry := range m.EntryPoints {
		if stage, err := module.Specialize(m.Functions[entry.Function].Name, nil); err == nil {
			list = append(list, (*ir.StageHandle)(stage).Stage())
		}
	}
	return list
}

// verify checks a stage after the passes of each target, or with stepwise after
// each pass, and that the passes leave their input alone.
func verify(t *testing.T, name string, s *ir.Stage, stepwise bool) {
	t.Helper()
	before := s.String()
	everything := pass.Options{RobustBuffers: true, RobustImages: true, Demote: true, StandardLayout: true, ZeroedWorkgroup: true, PackedDot: true}
	for target, options := range map[string][]pass.Options{
		"spirv": {{}, everything, {NoBoundsChecks: true, NoLoopGuards: true}},
		"wgsl":  {{}},
		"naga":  {{PackedDot: true}},
	} {
		names := pass.Targets[target]
		for _, o := range options {
			for i, last := range names {
				if !stepwise && i < len(names)-1 {
					continue
				}
				result, err := pass.Run(s, o, names[:i+1]...)
				if err == nil {
					err = ir.Verify(result)
				}
				if err != nil {
					t.Fatalf("%s, for %s after %s with %+v: %v", name, target, last, o, err)
				}
			}
		}
	}
	if s.String() != before {
		t.Errorf("%s: the passes changed their input", name)
	}
}

var fixed = map[string]pass.FixedFunction{"bgra": {BGRA: []uint32{1, 2}}, "outputs": {DepthRange: &[2]float32{0.25, 0.5}}}

// TestSnapshots holds what each pass alone makes of the shader that is named after it.
func TestSnapshots(t *testing.T) {
	names := slices.Concat(slices.Collect(maps.Values(pass.Targets))...)
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join("testdata", name)
			source, err := os.ReadFile(path + ".wgsl")
			if err != nil {
				t.Fatal(err)
			}
			s := stages(t, name, string(source))[0].For(ir.Consumer{MiscompilesFloatSign: true, MisroundsDoubles: true})
			verify(t, name, s, true)
			result, err := pass.Run(s, pass.WithFixed(fixed[name]), name)
			if err != nil {
				t.Fatal(err)
			}
			snapshot.Check(t, path+".ir", result.String())
		})
	}
}

func TestCorpus(t *testing.T) {
	for _, file := range corpus.Benchmark(t) {
		for _, s := range stages(t, file.Name, file.WGSL) {
			verify(t, file.Name, s, true)
		}
	}
	programs := corpus.Programs(t)
	for i := 0; i < len(programs); i += 7 {
		for _, s := range stages(t, programs[i].ID, programs[i].WGSL) {
			verify(t, programs[i].ID, s, false)
		}
	}
}

func TestPointersAlone(t *testing.T) {
	s := stages(t, "case", `
		var<private> total: array<u32, 4>;
		fn add(to: ptr<private, u32>, from_: ptr<function, u32>) { *to += *from_; }
		@compute @workgroup_size(1) fn main() {
			var parts = array(1u, 2u);
			for (var i = 0; i < 2; i++) { add(&total[i], &parts[i]); add(&total[i + 1], &parts[0]); }
		}`)[0]
	result, err := pass.Run(s, pass.Options{}, "pointers")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, index := range result.Reach.Functions {
		for _, p := range result.Functions[index].Params {
			got = append(got, p.Type.String())
		}
	}
	// Both calls have one shape, so they share a copy.
	if got, want := strings.Join(got, "; "), "i32; ptr<function, array<u32, 2>>; i32"; got != want {
		t.Errorf("got parameters %q, want %q", got, want)
	}
}

func TestExponentialShadersAreRefused(t *testing.T) {
	var nested, calls strings.Builder
	nested.WriteString("struct S0 { a: vec3u }\n")
	for i := range 24 {
		fmt.Fprintf(&nested, "struct S%d { a: S%d, b: S%[2]d }\n", i+1, i)
	}
	nested.WriteString(`@group(0) @binding(0) var<storage, read_write> s: S24;
		@compute @workgroup_size(1) fn main() { s = S24(); }`)

	// Each function passes on its pointers and one more, to either of two variables.
	calls.WriteString("var<private> a: u32; var<private> b: u32;\n")
	params, args := "", ""
	for i := range 40 {
		fmt.Fprintf(&calls, "fn f%d(%s) { f%d(%s&a); f%[3]d(%s&b); }\n", i, params, i+1, args)
		params, args = params+fmt.Sprintf("p%d: ptr<private, u32>,", i), args+fmt.Sprintf("p%d,", i)
	}
	fmt.Fprintf(&calls, "fn f40(%s) {}\n@compute @workgroup_size(1) fn main() { f0(); }", params)

	for want, source := range map[string]string{"instructions": nested.String(), "different ways": calls.String()} {
		if _, err := new(pass.Runner).ForSPIRV(stages(t, want, source)[0], pass.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error about %s", err, want)
		}
	}
}
