package gen

import (
	"flag"
	"fmt"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/glint/glint/internal/corpus"
	"github.com/glint/glint/internal/snapshot"
	"github.com/glint/glint/reflect"
	"github.com/glint/glint/shader"
)

func compile(t *testing.T, name, text string) Module {
	t.Helper()
	m, err := shader.Compile(name, text)
	if err != nil {
		t.Fatal(err)
	}
	return Module{Files: []File{{name, text}}, Variants: []Variant{{Reflection: reflect.Of(m)}}}
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func load(t *testing.T, names ...string) (modules []Module) {
	t.Helper()
	for _, name := range names {
		modules = append(modules, compile(t, name, read(t, filepath.Join("testdata", name))))
	}
	return modules
}

// variantsOf returns every variant of a file of testdata/tree.
func variantsOf(t *testing.T, root string, conditions ...string) Module {
	t.Helper()
	own := Package{Folder: "tree", Files: map[string]string{}}
	for _, name := range []string{root, "lights.wesl"} {
		own.Files[name] = read(t, filepath.Join("testdata", "tree", name))
	}
	m := Module{Linking: &Linking{Root: root, Own: own}, Conditions: conditions}
	for on := range Setting(1) << len(conditions) {
		o := shader.LoadOptions{Conditions: map[string]bool{}}
		for i, name := range conditions {
			o.Conditions[name] = on&(1<<i) != 0
		}
		variant, err := shader.Load(os.DirFS("testdata/tree"), root, o)
		if err != nil {
			t.Fatal(err)
		}
		m.Variants = append(m.Variants, Variant{on, reflect.Of(variant)})
	}
	return m
}

func tree(t *testing.T) []Module {
	t.Helper()
	return []Module{variantsOf(t, "mesh.wesl", "FOG", "HAZE", "SKINNED", "SPOT"), variantsOf(t, "dim.wesl")}
}

func generate(t *testing.T, o Options, modules ...Module) string {
	t.Helper()
	code, err := Generate(modules, o)
	if err != nil {
		t.Fatal(err)
	}
	return string(code)
}

// goTool runs the go command on a package made of files, which may import this module.
func goTool(t *testing.T, files map[string]string, args ...string) {
	t.Helper()
	if testing.Short() {
		t.Skip("it runs the go command")
	}
	dir, overlay := t.TempDir(), []string{}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		overlay = append(overlay, filepath.Join(dir, name))
	}
	if out, err := exec.CommandContext(t.Context(), "go", append(args, overlay...)...).CombinedOutput(); err != nil {
		t.Fatalf("go %s: %v\n%s", args[0], err, out)
	}
}

func TestSnapshots(t *testing.T) {
	birds := load(t, "flock.wgsl", "draw.wgsl")
	snapshot.Check(t, "testdata/glint.golden", generate(t, Options{Target: Glint, Package: "birds"}, birds...))
	snapshot.Check(t, "testdata/cogentcore.golden", generate(t, Options{Target: Cogentcore, Package: "birds"}, birds...))
	snapshot.Check(t, "testdata/tree.golden", generate(t, Options{Target: Glint, Package: "birds"}, tree(t)...))
	snapshot.Check(t, "testdata/names.golden", generate(t, Options{Target: Glint, Package: "birds"}, load(t, "names.wgsl")...))
}

// TestGeneratedCodeRuns builds the output beside a test that uses it on the CPU driver.
func TestGeneratedCodeRuns(t *testing.T) {
	const library = "struct Shared { a: vec3u, b: array<vec3i, 2> }\nstruct Private { flag: bool }"
	const odd = "/* \r \uFEFF \"` */ @compute @workgroup_size(1) fn main() {}"
	joined := compile(t, "kernel.wgsl", library+odd)
	joined.Files = []File{{"a/kernel.wgsl", library}, {"b/kernel.wgsl", odd}}
	goTool(t, map[string]string{
		"birds.go":  generate(t, Options{Target: Glint, Package: "birds"}, load(t, "flock.wgsl", "draw.wgsl", "names.wgsl", "scene.wgsl", "screen.wgsl", "post.wgsl")...),
		"odd.go":    generate(t, Options{Target: Glint, Package: "birds", Prefix: "odd"}, compile(t, "1\nvar x.wgsl", odd), compile(t, "library.wgsl", library), joined),
		"tree.go":   generate(t, Options{Target: Glint, Package: "birds", Prefix: "tree"}, tree(t)...),
		"b_test.go": read(t, "testdata/tree_test.go"),
		"a_test.go": read(t, "testdata/birds_test.go"),
	}, "test", "-vet=all", "-count=1")
}

// Users keep what gen wrote. This output is from the first release, and is never written again.
func TestReleasedOutputStillRuns(t *testing.T) {
	goTool(t, map[string]string{
		"birds.go":      read(t, "testdata/released/birds.go.txt"),
		"birds_test.go": read(t, "testdata/released/birds_test.go"),
	}, "test", "-vet=all", "-count=1")
}

var all = flag.Bool("all", false, "vet the output for every real shader, not a sample")

func TestRealShadersPassVet(t *testing.T) {
	files := map[string]string{}
	for i, s := range corpus.Real(t) {
		if !*all && i%8 != 0 {
			continue
		}
		files[fmt.Sprintf("s%d.go", i)] = generate(t, Options{Target: Glint, Package: "real", Prefix: fmt.Sprintf("s%dx", i)}, compile(t, s.Name, s.WGSL))
	}
	goTool(t, files, "vet")
}

func TestCogentcoreRefusals(t *testing.T) {
	for decl, want := range map[string]string{
		"var<immediate> v: u32;":                                            "no immediates, which 'v' needs",
		"@group(0) @binding(0) var v: texture_external;":                    "cannot bind 'v', which is a texture_external",
		"@group(0) @binding(0) var v: texture_storage_2d<r16unorm, write>;": "cannot bind 'v'",
		"@group(999) @binding(0) var v: sampler;":                           "'v' is in @group(999)",
	} {
		m := compile(t, "a.wgsl", decl+"@compute @workgroup_size(1) fn main() { _ = v; }")
		if _, err := Generate([]Module{m}, Options{Target: Cogentcore, Package: "p"}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", decl, err, want)
		}
	}
}

func TestPairing(t *testing.T) {
	m := compile(t, "a.wgsl", `
		struct Out { @builtin(position) p: vec4f, @location(0) shade: f32 }
		@vertex fn vs_sky() -> Out { return Out(); }
		@vertex fn vs_sea() -> Out { return Out(); }
		@vertex fn vs_shadow() -> @builtin(position) vec4f { return vec4f(); }
		@fragment fn fs_sea(@location(0) shade: f32) {}
		@fragment fn fs_flat(@location(0) @interpolate(flat) shade: f32) {}`)
	var got []string
	for _, group := range groupEntries(m.Variants[0].Reflection.EntryPoints) {
		got = append(got, (&program{Module: &module{Title: "a"}, Entries: group}).Title())
	}
	if want := "vs_sea and fs_sea in a; fs_flat in a; vs_sky and fs_sea in a; vs_shadow in a"; strings.Join(got, "; ") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestShaderTextIsNoDirective(t *testing.T) {
	const text = "// `a`\n//go:generate echo hello\n"
	code := generate(t, Options{Target: Glint, Package: "p"}, compile(t, "a.wgsl", text))
	if strings.Contains(code, "\n//go:generate") {
		t.Errorf("go generate would run a comment of the shader:\n%s", code)
	}
	value, err := types.Eval(token.NewFileSet(), nil, token.NoPos, literal(text))
	if err != nil || value.Value.ExactString() != strconv.Quote(text) {
		t.Errorf("got %v, %v; want %q", value.Value, err, text)
	}
}
