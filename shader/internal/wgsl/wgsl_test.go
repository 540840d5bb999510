package wgsl_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/corpus"
	"github.com/glint/glint/internal/snapshot"
	"github.com/glint/glint/reflect"
	"github.com/glint/glint/shader"
)

// stages specializes each entry point, with 1 for every required override.
func stages(t *testing.T, name, source string) (all []*shader.Stage) {
	t.Helper()
	m, err := shader.Compile(name, source)
	if err != nil {
		t.Error(err)
		return nil
	}
	for _, e := range reflect.Of(m).EntryPoints {
		overrides := shader.Overrides{}
		for _, o := range e.Overrides {
			if o.Required && o.HasID {
				overrides[fmt.Sprint(o.ID)] = 1
			} else if o.Required {
				overrides[o.Name] = 1
			}
		}
		// Some programs are valid only as modules, or only for other values.
		if stage, err := m.Specialize(e.Name, overrides); err == nil {
			all = append(all, stage)
		}
	}
	return all
}

// roundTrip checks that the text of a stage compiles to the same interface, and returns it.
func roundTrip(t *testing.T, name string, stage *shader.Stage, sameNames bool) string {
	t.Helper()
	text := stage.WGSL()
	again := stages(t, name+" as written", text)
	if len(again) != 1 {
		t.Errorf("%s: the text has %d entry points, want 1:\n%s", name, len(again), text)
		return text
	}
	if want, got := describe(stage, sameNames), describe(again[0], sameNames); want != got {
		t.Errorf("%s: the interface changed (-want +got):\n%s", name, cmp.Diff(want, got))
	}
	return text
}

func describe(stage *shader.Stage, withNames bool) string {
	var text strings.Builder
	name := func(s string) {
		if withNames {
			text.WriteString(s + " ")
		}
	}
	var layout func(t *reflect.Type)
	layout = func(t *reflect.Type) {
		name(t.Name)
		fmt.Fprintln(&text, t.Kind, t.Size, t.Align, t.Count, t.Stride)
		if t.Elem != nil {
			layout(t.Elem)
		}
		for _, m := range t.Members {
			fmt.Fprintln(&text, m.Name, m.Offset, m.Size)
			layout(m.Type)
		}
	}
	e := reflect.OfStage(stage)
	name(e.Name)
	fmt.Fprintln(&text, e.Stage, e.Workgroup, e.SubgroupSize, e.Immediate != nil)
	for _, b := range e.Bindings {
		name(b.Name)
		fmt.Fprintln(&text, b.Group, b.Layout)
		layout(b.Type)
	}
	for _, v := range append(e.Inputs, e.Outputs...) {
		if e.Stage != gpu.StageCompute { // whose inputs may be derived from others
			fmt.Fprintln(&text, v.Type, v.Builtin, v.Location, v.BlendSrc, v.Interpolation, v.Sampling)
		}
	}
	return text.String()
}

func TestSnapshots(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.wgsl")
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			source, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			var texts []string
			for _, stage := range stages(t, file, string(source)) {
				texts = append(texts, roundTrip(t, file, stage, false))
			}
			snapshot.Check(t, strings.TrimSuffix(file, ".wgsl")+".golden", strings.Join(texts, "\n// ----\n\n"))
		})
	}
}

func TestLongChains(t *testing.T) {
	const head = "@group(0) @binding(0) var<storage, read_write> x: i32;\n@compute @workgroup_size(1) fn main() {\n"
	for name, body := range map[string]string{
		"operators": "x = x" + strings.Repeat(" * 3 - x", 1000) + ";",
		"else if":   "if x == 0 {}" + strings.Repeat(" else if x > 1 && x < 9 { x++; }", 1000),
	} {
		all := stages(t, name, head+body+"}")
		if len(all) != 1 {
			t.Fatalf("%s: got %d stages, want 1", name, len(all))
		}
		if text := roundTrip(t, name, all[0], true); len(text) > 20*len(body) {
			t.Errorf("%s: %d bytes became %d", name, len(body), len(text))
		}
	}
}

// Each of these stores needs a check of every index, which is past the budget of the passes.
func TestManyChecksAreStillWritten(t *testing.T) {
	const depth, stores = 200, 700
	source := "@group(0) @binding(0) var<storage, read_write> a: " + strings.Repeat("array<", depth) + "u32" + strings.Repeat(", 1>", depth) + ";" +
		"@compute @workgroup_size(1) fn main(@builtin(workgroup_id) id: vec3u) { let i = id.x; let p = &a" + strings.Repeat("[i]", depth) + ";" +
		strings.Repeat("*p = 1;", stores) + "}"
	if got := strings.Count(stages(t, "deep.wgsl", source)[0].WGSL(), "] = 1u;"); got != stores {
		t.Errorf("the text has %d stores, want %d", got, stores)
	}
}

func TestFiltersComeFromTheModule(t *testing.T) {
	const source = "@fragment fn main(@location(0) x: f32) { _ = dpdx(x); textureStore(t, 0, vec4(dpdy(x))); }" +
		"@group(0) @binding(0) var t: texture_storage_1d<r32float, write>;"
	for before, want := range map[string]bool{
		"// derivative_uniformity\n":                   false,
		"diagnostic(error, derivative_uniformity);":    false,
		"diagnostic(off, subgroup_uniformity);":        false,
		"diagnostic(off, derivative_uniformity);":      true,
		"@diagnostic(warning, derivative_uniformity) ": true,
	} {
		text := stages(t, before, before+source)[0].WGSL()
		if got := strings.Contains(text, "diagnostic("); got != want {
			t.Errorf("after %q, the text has a filter: got %v, want %v\n%s", before, got, want, text)
		}
	}
}

func TestPathsBecomeWords(t *testing.T) {
	const library = "struct Item { x: u32 } @group(0) @binding(%d) var<storage, read_write> data: Item; fn bump() { data.x++; }"
	m, err := shader.Load(fstest.MapFS{
		"a.wesl":    {Data: fmt.Appendf(nil, library, 0)},
		"b.wesl":    {Data: fmt.Appendf(nil, library, 1)},
		"main.wesl": {Data: []byte("@compute @workgroup_size(1) fn main() { package::a::bump(); package::b::bump(); }")},
	}, "main.wesl", shader.LoadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	stage, err := m.Specialize("", nil)
	if err != nil {
		t.Fatal(err)
	}
	roundTrip(t, "main.wesl", stage, false)
}

func TestRealShaders(t *testing.T) {
	count := 0
	for _, s := range corpus.Real(t) {
		all := stages(t, s.Name, s.WGSL)
		for _, stage := range all {
			roundTrip(t, s.Name, stage, true)
		}
		count += len(all)
		if len(all) != len(s.Entries) {
			t.Errorf("%s: specialized %d entry points, want %d", s.Name, len(all), len(s.Entries))
		}
	}
	t.Logf("%d entry points", count)
}

func TestPrograms(t *testing.T) {
	count := 0
	for _, p := range corpus.Programs(t) {
		for _, stage := range stages(t, p.ID, p.WGSL) {
			roundTrip(t, p.ID, stage, true)
			count++
		}
	}
	t.Logf("%d entry points", count)
}
