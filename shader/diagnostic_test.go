package shader_test

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/glint/glint/internal/snapshot"
	"github.com/glint/glint/shader"
)

const faultyShaders = "testdata/diagnostics/*.wgsl"

// readShaders returns the text of the files that match a pattern, by path.
func readShaders(t testing.TB, pattern string) map[string]string {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		t.Fatalf("no file matches %s (%v)", pattern, err)
	}
	sources := map[string]string{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		sources[path] = string(data)
	}
	return sources
}

var specializeComment = regexp.MustCompile(`// Specialize: (.*)`)

// diagnose returns the errors and warnings of a source. If it has a comment
// "// Specialize: {overrides as JSON}", they are those of specializing it.
func diagnose(t testing.TB, name, source string) shader.Diagnostics {
	t.Helper()
	m, err := shader.Compile(name, source)
	if comment := specializeComment.FindStringSubmatch(source); comment != nil && err == nil {
		var overrides shader.Overrides
		if err := json.Unmarshal([]byte(comment[1]), &overrides); err != nil {
			t.Fatal(err)
		}
		_, err = m.Specialize("", overrides)
	}
	if err == nil {
		return m.Warnings()
	}
	return asDiagnostics(t, err)
}

func asDiagnostics(t testing.TB, err error) shader.Diagnostics {
	t.Helper()
	ds, ok := errors.AsType[shader.Diagnostics](err)
	if !ok || len(ds) == 0 {
		t.Fatalf("got the error %#v, want Diagnostics", err)
	}
	return ds
}

func TestGoldenDiagnostics(t *testing.T) {
	for path, source := range readShaders(t, faultyShaders) {
		name := filepath.Base(path)
		t.Run(name, func(t *testing.T) {
			ds := diagnose(t, name, source)
			if len(ds) == 0 {
				t.Fatal("there is nothing wrong with it")
			}
			snapshot.Check(t, strings.TrimSuffix(path, ".wgsl")+".txt", ds.Error()+"\n")
		})
	}
}

func TestByteOrderMarkAndCRLFChangeNothing(t *testing.T) {
	for path, source := range readShaders(t, faultyShaders) {
		want := diagnose(t, path, source).Error()
		got := diagnose(t, path, "\uFEFF"+strings.ReplaceAll(source, "\n", "\r\n")).Error()
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-plain +with a BOM and CRLF):\n%s", path, diff)
		}
	}
}

func TestEveryLineBreakCountsOnce(t *testing.T) {
	ds := diagnose(t, "a.wgsl", "\n\v\f\r\r\n\u0085\u2028\u2029const é = nothing;")
	if d := ds[0]; d.Line != 9 || d.Column != 11 || d.EndLine != 9 || d.EndColumn != 18 {
		t.Errorf("got %d:%d to %d:%d, want 9:11 to 9:18", d.Line, d.Column, d.EndLine, d.EndColumn)
	}
}

func TestDiagnosticsNameTheirFiles(t *testing.T) {
	_, err := shader.CompileFS(fstest.MapFS{
		"a.wgsl": {Data: []byte("const tile = 8;\nconst half = tile / zero;")},
		"b.wgsl": {Data: []byte("\uFEFFfn tile() {}\n")},
	}, "a.wgsl", "b.wgsl")
	want := `a.wgsl:2:21: error: 'zero' is not declared
  2 | const half = tile / zero;
    |                     ^^^^
b.wgsl:1:4: error: 'tile' is already declared at module scope
  1 | fn tile() {}
    |    ^^^^
a.wgsl:1:7: note: 'tile' was first declared here
  1 | const tile = 8;
    |       ^^^^`
	if diff := cmp.Diff(want, asDiagnostics(t, err).Error()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestMissingExtensionIsOneError(t *testing.T) {
	ds := diagnose(t, "a.wgsl", "fn f(v: vec2h) -> f16 { return g(); }\nfn g() -> f16 { return 1h; }\nconst c: u32 = f16();")
	if len(ds) != 2 || ds[0].Line != 1 || ds[0].Message != "'vec2h' needs the extension 'f16'" || !strings.Contains(ds[1].Message, "must be 'u32'") {
		t.Errorf("got\n%v\nwant the first use of f16, and the error that enabling it leaves", ds)
	}
}

func TestFileGivenTwice(t *testing.T) {
	_, err := shader.CompileFS(fstest.MapFS{"a.wgsl": {Data: []byte("const tile = 8;")}}, "a.wgsl", "a.wgsl")
	if ds, want := asDiagnostics(t, err), "the file 'a.wgsl' is given more than once"; len(ds) != 1 || ds[0].Help != want {
		t.Errorf("got %v, want the help %q", ds, want)
	}
}

func TestModuleThatWasNotCompiled(t *testing.T) {
	for _, m := range []*shader.Module{nil, {}} {
		if _, err := m.Specialize("", nil); err == nil || m.Warnings() != nil {
			t.Errorf("%#v: got the error %v and the warnings %v", m, err, m.Warnings())
		}
	}
}

func TestColorAddsOnlyEscapes(t *testing.T) {
	escape := regexp.MustCompile("\x1b\\[[0-9;]*m")
	for path, source := range readShaders(t, faultyShaders) {
		for _, d := range diagnose(t, path, source) {
			if colored := d.Render(true); colored == d.String() || escape.ReplaceAllString(colored, "") != d.String() {
				t.Errorf("in color:\n%q\nplain:\n%q", colored, d.String())
			}
		}
	}
}

func TestSourceCannotControlTheTerminal(t *testing.T) {
	text := diagnose(t, "a.wgsl", "const a: i32 = vec2(1, /* \x1b[2J \u202e \xff */ 2); fn f() { a /* \x1b[2J */ .x; }").Error()
	if strings.ContainsAny(text, "\x1b\u202e") || strings.ToValidUTF8(text, "") != text {
		t.Errorf("got %q", text)
	}
}

func TestDiagnosticsAsJSON(t *testing.T) {
	data, err := json.Marshal(diagnose(t, "a.wgsl", "diagnostic(off, derivative_uniformty);"))
	want := `[{"severity":"warning","message":"unknown diagnostic rule 'derivative_uniformty'","file":"a.wgsl",` +
		`"line":1,"column":17,"endLine":1,"endColumn":37,"help":"did you mean 'derivative_uniformity'?"}]`
	if err != nil || string(data) != want {
		t.Fatalf("got %s (%v), want %s", data, err, want)
	}
	var back shader.Diagnostics
	if err := json.Unmarshal(data, &back); err != nil || !strings.HasPrefix(back.Error(), "a.wgsl:1:17: warning: ") {
		t.Errorf("read back as %q (%v)", back, err)
	}
	if err := json.Unmarshal([]byte(`[{"severity":"fatal"}]`), &back); err == nil {
		t.Error("an unknown severity was accepted")
	}
}
