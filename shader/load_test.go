package shader_test

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/glint/glint/internal/front"
	"github.com/glint/glint/internal/front/link"
	"github.com/glint/glint/reflect"
	"github.com/glint/glint/shader"
)

var fileHeader = regexp.MustCompile(`(?m)^-- (?:(\w+):)?(\S+) --\n`)

// unpack makes a tree of a text. It starts with main.wesl, and a line such as
// "-- a/b.wesl --" or "-- lib:b.wesl --" starts another file, the latter in package
// lib. The conditions ON and ALSO hold, and a first line "// flatten" sets FlattenBlocks.
func unpack(text string) (fstest.MapFS, shader.LoadOptions) {
	o := shader.LoadOptions{
		Conditions:    map[string]bool{"ON": true, "ALSO": true},
		Constants:     map[string]float64{"TILE": 8, "HALF": 0.5, "LOW": -3, "HUGE": 1e30},
		Packages:      map[string]fs.FS{},
		FlattenBlocks: strings.HasPrefix(text, "// flatten"),
	}
	packages := map[string]fstest.MapFS{"": {}}
	headers := append([][]string{{"", "", "main.wesl"}}, fileHeader.FindAllStringSubmatch(text, -1)...)
	for i, body := range fileHeader.Split(text, -1) {
		pkg, name := headers[i][1], headers[i][2]
		if packages[pkg] == nil {
			packages[pkg] = fstest.MapFS{}
			o.Packages[pkg] = packages[pkg]
		}
		packages[pkg][name] = &fstest.MapFile{Data: []byte(body)}
	}
	return packages[""], o
}

func load(text string) (*shader.Module, error) {
	fsys, o := unpack(text)
	return shader.Load(fsys, "main.wesl", o)
}

func mustLoad(t *testing.T, text string) *shader.Module {
	t.Helper()
	m, err := load(text)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// linkCases returns the cases of testdata/links, by their titles. Each starts with
// a line "== title".
func linkCases(t testing.TB) map[string]string {
	cases := map[string]string{}
	for _, text := range readShaders(t, "testdata/links/*.txt") {
		for _, c := range strings.Split("\n"+text, "\n== ")[1:] {
			title, body, _ := strings.Cut(c, "\n")
			cases[title] = body + "\n"
		}
	}
	return cases
}

// expectation is a comment that says what is reported on its line: the severity,
// and parts of the text, with " ... " between them.
var expectation = regexp.MustCompile(`// (error|warning): (.*)`)

func TestLinks(t *testing.T) {
	for title, text := range linkCases(t) {
		t.Run(title, func(t *testing.T) {
			fsys, o := unpack(text)
			want := map[string][]string{} // by file and line
			files := maps.Clone(o.Packages)
			files[""] = fsys
			for pkg, files := range files {
				for name, file := range files.(fstest.MapFS) {
					for i, line := range strings.Split(string(file.Data), "\n") {
						if m := expectation.FindStringSubmatch(line); m != nil {
							want[fmt.Sprint(strings.TrimPrefix(pkg+"/"+name, "/"), ":", i+1)] = m[1:]
						}
					}
				}
			}
			m, err := shader.Load(fsys, "main.wesl", o)
			got := m.Warnings()
			if err != nil {
				got = asDiagnostics(t, err)
			}
			for _, d := range got {
				place := fmt.Sprint(d.File, ":", d.Line)
				said := d.Message + "; " + d.Help
				for _, note := range d.Notes {
					said += "; " + note.Message
				}
				w := want[place]
				if w == nil || w[0] != d.Severity.String() || slices.ContainsFunc(strings.Split(w[1], " ... "), func(part string) bool { return !strings.Contains(said, part) }) {
					t.Errorf("unexpected:\n%v", d)
				}
				delete(want, place)
			}
			for place, w := range want {
				t.Errorf("%s: missing %s: %s", place, w[0], w[1])
			}
			checkTools(t, fsys, o, m, got)
		})
	}
}

// checkTools holds that an analysis agrees with Load, answers questions about any
// place, and gives a text that compiles to the same interface.
func checkTools(t *testing.T, fsys fs.FS, o shader.LoadOptions, m *shader.Module, found shader.Diagnostics) {
	t.Helper()
	a, err := front.Analyze(fsys, "main.wesl", link.Options(o))
	if err != nil {
		t.Fatal(err)
	}
	defer a.Release()
	if (a.Module == nil) != (m == nil) || len(a.Diagnostics) != len(found) {
		t.Fatalf("the analysis has %d diagnostics, but Load gives:\n%v", len(a.Diagnostics), found)
	}
	for _, ref := range a.References() {
		if a.Source.Slice(ref.Span) == "" {
			t.Errorf("the reference %v has no text", ref)
		}
		a.ValueOf(ref.Expr)
	}
	for offset := 0; offset < len(a.Source.Text); offset += len(a.Source.Text)/8 + 1 {
		a.Scope(uint32(offset))
		a.TypeOf(a.ExprAt(uint32(offset)))
	}
	if m == nil {
		return
	}
	plain, err := shader.Compile("linked.wgsl", a.WGSL())
	if err != nil {
		t.Fatalf("the linked text:\n%s\n%v", a.WGSL(), err)
	}
	sizes := func(r *reflect.Module) [5]int {
		return [5]int{len(r.EntryPoints), len(r.Bindings), len(r.Overrides), len(r.Structs), len(r.Constants)}
	}
	if got, want := sizes(reflect.Of(plain)), sizes(reflect.Of(m)); got != want {
		t.Errorf("the linked text has %v declarations, want %v:\n%s", got, want, a.WGSL())
	}
}

// FuzzLoad holds for trees of files what FuzzCompile does for one, and checkTools too.
func FuzzLoad(f *testing.F) {
	for _, text := range linkCases(f) {
		f.Add(text)
	}
	for _, source := range readShaders(f, seedShaders) {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, text string) {
		fsys, o := unpack(text)
		m, err := shader.Load(fsys, "main.wesl", o)
		found, diagnosed := errors.AsType[shader.Diagnostics](err)
		switch {
		case err == nil:
			found = m.Warnings()
			for _, entry := range reflect.Of(m).EntryPoints {
				checkStage(t, m, entry.Name, nil)
			}
		case diagnosed:
			checkRejection(t, err)
		default: // a package whose name is no identifier
			return
		}
		checkTools(t, fsys, o, m, found)
	})
}

func TestLoadedNames(t *testing.T) {
	r := reflect.Of(mustLoad(t, `
		import package::a::{params as renamed, alone as other};
		public import lib::pass::blur as soften;
		struct Params { n: u32 }
		@group(0) @binding(0) var<uniform> params: Params;
		@compute @workgroup_size(constants::TILE) fn main() { _ = renamed.n + other + package::a::scale + lib::params.n; }
		fn alone() {}
-- a.wesl --
		struct Params { n: u32 }
		@group(0) @binding(1) var<uniform> params: Params;
		@group(0) @binding(2) var<uniform> alone: u32;
		@group(0) @binding(9) var<uniform> unused: u32;
		override scale = 1u;
		@fragment fn notAnEntryPoint() {}
-- lib:package.wesl --
		struct Settings { n: u32 }
		@group(0) @binding(3) var<uniform> params: Settings;
-- lib:pass.wesl --
		@id(7) public override radius = 2u;
		@compute @workgroup_size(radius) public fn blur() {}`))
	var got []string
	for _, e := range r.EntryPoints {
		got = append(got, e.Name)
	}
	for _, b := range r.Bindings {
		got = append(got, b.Name+": "+b.Type.String())
	}
	for _, o := range r.Overrides {
		got = append(got, fmt.Sprint(o.Name, " ", o.HasID))
	}
	want := []string{
		"main", "soften",
		"params: Params", "package::a::params: package::a::Params", "alone: u32", "lib::params: Settings",
		"lib::pass::radius false", "scale false",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// A library's root is loaded from its own file system, which the libraries that it
// uses know by name.
func TestOneFileSystemIsOnePackage(t *testing.T) {
	files := fstest.MapFS{
		"app/main.wesl":  {Data: []byte("fn f() -> package::types::T { return other::make(); }")},
		"app/types.wesl": {Data: []byte("struct T { n: u32 }")},
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	other := fstest.MapFS{"package.wesl": {Data: []byte("fn make() -> app::types::T { return app::types::T(); }")}}
	for _, app := range []func() (fs.FS, error){
		func() (fs.FS, error) { return fs.Sub(files, "app") },
		func() (fs.FS, error) { return os.DirFS(filepath.Join(dir, "app")), nil },
	} {
		first, _ := app()
		second, _ := app()
		if _, err := shader.Load(first, "main.wesl", shader.LoadOptions{Packages: map[string]fs.FS{"app": second, "other": other}}); err != nil {
			t.Errorf("%T: %v", first, err)
		}
	}
}

func TestRootInAFolder(t *testing.T) {
	fsys := fstest.MapFS{
		"post/my-blur.v2.wgsl": {Data: []byte("\uFEFFimport super::größe::n;\r\nconst_assert n + super::super::top::n == 3;\r\n")},
		"post/größe.wesl":      {Data: []byte("\uFEFFconst n = 1;")},
		"top.wgsl":             {Data: []byte("const n = 2; // no line break")},
	}
	if _, err := shader.Load(fsys, "post/my-blur.v2.wgsl", shader.LoadOptions{}); err != nil {
		t.Error(err)
	}
}

func TestLoadRefusesBadArguments(t *testing.T) {
	fsys := fstest.MapFS{"main.wesl": {}, "dir/a.wesl": {}}
	for _, test := range []struct {
		fsys fs.FS
		root string
		o    shader.LoadOptions
		want string
	}{
		{nil, "main.wesl", shader.LoadOptions{}, "is nil"},
		{fsys, "../main.wesl", shader.LoadOptions{}, "within the file system"},
		{fsys, "/main.wesl", shader.LoadOptions{}, "within the file system"},
		{fsys, "dir", shader.LoadOptions{}, "dir"},
		{fsys, "main.wesl", shader.LoadOptions{Packages: map[string]fs.FS{"lib": nil}}, `"lib" is nil`},
		{fsys, "main.wesl", shader.LoadOptions{Packages: map[string]fs.FS{"my-lib": fsys}}, "must be an identifier"},
		{fsys, "main.wesl", shader.LoadOptions{Packages: map[string]fs.FS{"super": fsys}}, "no keyword"},
		{fsys, "main.wesl", shader.LoadOptions{Packages: map[string]fs.FS{"constants": fsys}, Constants: map[string]float64{"A": 1}}, "take that name"},
		{fsys, "main.wesl", shader.LoadOptions{Constants: map[string]float64{"a = 1; const b": 1}}, "must be an identifier"},
		{fsys, "main.wesl", shader.LoadOptions{Constants: map[string]float64{"A": math.NaN()}}, "NaN"},
	} {
		if _, err := shader.Load(test.fsys, test.root, test.o); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s with %v: got %v, want an error with %q", test.root, test.o, err, test.want)
		}
	}
	if _, err := shader.Load(fsys, "gone.wesl", shader.LoadOptions{}); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v, want fs.ErrNotExist", err)
	}
}

// A madeFS makes up each file when it is opened, and counts them.
type madeFS struct {
	text   func(name string) string
	opened int
}

func (m *madeFS) Open(name string) (fs.File, error) {
	m.opened++
	return fstest.MapFS{name: {Data: []byte(m.text(name))}}.Open(name)
}

func TestLimitsOfALink(t *testing.T) {
	chain := func(length int, padding string) *madeFS {
		return &madeFS{text: func(name string) string {
			var i int
			if _, err := fmt.Sscanf(name, "m%d", &i); err != nil || i == length {
				return "const n = 0;"
			}
			return fmt.Sprintf("const n = package::m%d::n;%s", i+1, padding)
		}}
	}
	if _, err := shader.Load(chain(link.MaxFiles, ""), "m1.wesl", shader.LoadOptions{}); err != nil {
		t.Errorf("at the limit: %v", err)
	}
	for want, test := range map[string]struct {
		fsys     *madeFS
		mostRead int
	}{
		"more files than the limit of 4096": {chain(math.MaxInt, ""), link.MaxFiles + 1},
		"larger than the limit of 16 MiB":   {chain(math.MaxInt, strings.Repeat(" ", 3<<20)), 6},
		"limit of 16 MiB":                   {chain(math.MaxInt, strings.Repeat(" ", 17<<20)), 1},
		"longer than the limit of 64":       {&madeFS{text: func(string) string { return "import " + strings.Repeat("a::{", 100_000) }}, 1},
		"wildcard imports than the limit":   {&madeFS{text: func(string) string { return strings.Repeat("import package::m1::*;", 300) }}, 1},
		"nested deeper":                     {&madeFS{text: func(string) string { return strings.Repeat("@if(a) {", 100_000) }}, 1},
	} {
		_, err := shader.Load(test.fsys, "m1.wesl", shader.LoadOptions{FlattenBlocks: true})
		if err == nil || !strings.Contains(err.Error(), want) || test.fsys.opened > test.mostRead {
			t.Errorf("got %.300v after %d files, want an error with %q after %d", err, test.fsys.opened, want, test.mostRead)
		}
	}
}

// linkShapes are valid trees that grow in one way each.
var linkShapes = map[string]func(n int) string{
	"imports": func(n int) string {
		return "import package::a::{" + repeat("c#, ", n) + "};" + repeat("const d# = c#;", n) + "\n-- a.wesl --\n" + repeat("const c# = #;", n)
	},
	"unused_imports": func(n int) string {
		return repeat("import package::a::c#;", n) + "\n-- a.wesl --\n" + repeat("@if(OFF) const c# = #;", n)
	},
	"wildcard": func(n int) string {
		return "import package::a::*;" + repeat("const d# = c#;", n) + "\n-- a.wesl --\n" + repeat("const c# = #;", n)
	},
	"conditions": func(n int) string { return "@if(C0) const a = 0;" + repeat("@elif(C# && !ON) const a = #;", n) },
	"aliases":    func(n int) string { return "public struct A0 { n: u32 }" + repeat("public alias A# = A^;", n) },
	"hidden_names": func(n int) string {
		return "fn f() { let n = 0;" + repeat("let n^ = package::a::n;", n) + "}\n-- a.wesl --\nconst n = 1;"
	},
}

// BenchmarkLinkScaling links each shape, and writes its text, at two sizes. The cost
// is linear where the two have about the same MB/s.
func BenchmarkLinkScaling(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(linkShapes)) {
		for _, n := range []int{3_000, 30_000} {
			b.Run(fmt.Sprintf("%s/%d", name, n), func(b *testing.B) {
				text := linkShapes[name](n)
				fsys, o := unpack(text)
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					a, err := front.Analyze(fsys, "main.wesl", link.Options(o))
					if err != nil || a.WGSL() == "" {
						b.Fatal("the shape is not valid", err)
					}
					a.Release()
				}
			})
		}
	}
}
