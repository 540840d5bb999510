package shader_test

import (
	"slices"
	"testing"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/reflect"
	"github.com/glint/glint/shader"
)

// seedShaders are valid, and give the fuzzer a start in every stage.
const seedShaders = "testdata/seeds/*.wgsl"

func TestSeedsAreValid(t *testing.T) {
	for path, source := range readShaders(t, seedShaders) {
		m, err := shader.Compile(path, source)
		if err == nil {
			_, err = m.Specialize("", nil)
		}
		if err != nil {
			t.Error(err)
		}
	}
}

// FuzzCompile holds that no source makes the compiler panic or hang, that a
// rejection has well-formed diagnostics, and that whatever is accepted gives valid
// IR, SPIR-V, and WGSL that compiles again.
func FuzzCompile(f *testing.F) {
	for _, pattern := range []string{faultyShaders, seedShaders} {
		for _, source := range readShaders(f, pattern) {
			f.Add(source)
		}
	}
	f.Fuzz(func(t *testing.T, source string) {
		m, err := shader.Compile("fuzz.wgsl", source)
		if err != nil {
			checkRejection(t, err)
			return
		}
		module := reflect.Of(m)
		ones := shader.Overrides{}
		for _, o := range module.Overrides {
			ones[o.Name] = 1
		}
		for _, entry := range module.EntryPoints {
			checkStage(t, m, entry.Name, nil)
			if len(ones) > 0 {
				checkStage(t, m, entry.Name, ones)
			}
		}
	})
}

func checkRejection(t *testing.T, err error) {
	t.Helper()
	ds := asDiagnostics(t, err)
	if !slices.ContainsFunc(ds, func(d shader.Diagnostic) bool { return d.Severity == shader.Error }) {
		t.Errorf("rejected without an error:\n%v", ds)
	}
	for _, d := range ds {
		if d.String() == "" || d.Message == "" || d.EndLine < d.Line || d.EndLine == d.Line && d.EndColumn < d.Column {
			t.Errorf("malformed: %#v", d)
		}
	}
}

func checkStage(t *testing.T, m *shader.Module, entry string, overrides shader.Overrides) {
	t.Helper()
	stage, err := m.Specialize(entry, overrides)
	if err != nil {
		checkRejection(t, err)
		return
	}
	if err := ir.Verify((*ir.StageHandle)(stage).Stage()); err != nil {
		t.Fatalf("the IR of %s: %v", entry, err)
	}
	if _, err := stage.SPIRV(shader.SPIRVOptions{}); err != nil {
		t.Errorf("the SPIR-V of %s: %v", entry, err)
	}
	written := stage.WGSL()
	if _, err := shader.Compile("written.wgsl", written); err != nil {
		t.Errorf("the WGSL of %s:\n%s\n%v", entry, written, err)
	}
}
