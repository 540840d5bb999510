package shader_test

import (
	"bytes"
	"runtime/debug"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf8"

	"github.com/glint/glint/shader"
)

func nest(open, inner, end string, depth int) string {
	return strings.Repeat(open, depth) + inner + strings.Repeat(end, depth)
}

func TestLimits(t *testing.T) {
	for _, test := range []struct {
		name    string
		limit   int
		source  func(n int) string
		message string
	}{
		{"source size", 16 << 20, func(n int) string { return "\uFEFF" + strings.Repeat(" ", n) }, "16 MiB"},
		{"blocks", 127, func(n int) string { return "fn f()" + nest("{", "", "}", n) }, "127"},
		{"loops", 127, func(n int) string { return kernel(nest("while x > 1 {", "x--;", "}", n-1)) }, "127"},
		{"parentheses", 512, func(n int) string { return "const a = " + nest("(", "1", ")", n-1) + ";" }, "512"},
		{"negations", 512, func(n int) string { return kernel("x = " + nest("~", "x", "", n-1) + ";") }, "512"},
		{"calls", 512, func(n int) string { return kernel("x = " + nest("abs(", "x", ")", n-1) + ";") }, "512"},
		{"swizzles", 512, func(n int) string { return kernel("_ = " + nest("", "id", ".zyx", n-1) + ";") }, "512"},
		{"arrays", 255, func(n int) string { return "alias A = " + nest("array<", "f32", ", 1>", n) + ";" }, "nested"},
		{"structures", 255, func(n int) string { return "alias S0 = f32;" + repeat("struct S# { m: S^ }", n) }, "255"},
		{"constants", 20, func(n int) string { return "const c0 = 1;" + repeat("const c# = array(c^, c^);", n) }, "constant"},
	} {
		t.Run(test.name, func(t *testing.T) {
			if _, err := shader.Compile("at.wgsl", test.source(test.limit)); err != nil {
				t.Errorf("at the limit: %v", err)
			}
			for _, n := range []int{test.limit + 1, test.limit + 20_000} {
				_, err := shader.Compile("past.wgsl", test.source(n))
				if ds := asDiagnostics(t, err); len(ds) != 1 || !strings.Contains(ds[0].Message, test.message) || ds[0].Line == 0 {
					t.Errorf("at %d, want one error about %q, got:\n%v", n, test.message, ds)
				}
			}
		})
	}
}

func TestFilesShareTheLimitOnSize(t *testing.T) {
	files := fstest.MapFS{"full": {Data: bytes.Repeat([]byte(" "), 16<<20)}, "empty": {}, "more": {Data: []byte(";")}}
	if _, err := shader.CompileFS(files, "full", "empty", "empty"); err != nil {
		t.Errorf("at the limit: %v", err)
	}
	_, err := shader.CompileFS(files, "full", "empty", "more")
	if ds := asDiagnostics(t, err); len(ds) != 1 || ds[0].File != "more" || !strings.Contains(ds[0].Message, "16 MiB") {
		t.Errorf("past the limit: got %v", ds)
	}
}

func TestPairsPassedThroughCallsAreBounded(t *testing.T) {
	source := func(n int) string {
		return repeat("@group(0) @binding(#) var s#: sampler;\n", n) +
			"fn g0(t: texture_2d<f32>) {" + repeat("_ = textureSample(t, s#, vec2f());\n", n) + "}" +
			repeat("fn g#(t: texture_2d<f32>) { g^(t); }\n", n)
	}
	if _, err := shader.Compile("few.wgsl", source(200)); err != nil {
		t.Error(err)
	}
	_, err := shader.Compile("many.wgsl", source(1200))
	if ds := asDiagnostics(t, err); len(ds) != 1 || !strings.Contains(ds[0].Message, "too many pairs") {
		t.Errorf("got %v, want one error about pairs", ds)
	}
}

func TestMessagesStayShort(t *testing.T) {
	name := strings.Repeat("é", 50_000)
	for _, use := range []string{"_ = v + 1;", "_ = array(v) + 1;", "_ = max(" + strings.Repeat("v, ", 1000) + ");", "let x: f32 = v;", "_ = " + name + "2;"} {
		_, err := shader.Compile("long.wgsl", "struct "+name+" { m: f32 } fn f(v: "+name+") {"+use+"}")
		if text := asDiagnostics(t, err).Error(); len(text) > 5000 || strings.ContainsRune(text, utf8.RuneError) {
			t.Errorf("%.20s: got %d bytes: %.100s", use, len(text), text)
		}
	}
}

func TestErrorsStopAtOneHundred(t *testing.T) {
	for _, line := range []string{"x = ;\n", "x = unknown#;\n", "x = 1.5;\n", "x = 1 2;\n", "x = 4294967296u;\n"} {
		_, err := shader.Compile("many.wgsl", kernel(repeat(line, 1000)))
		if ds := asDiagnostics(t, err); len(ds) != 100 || !strings.HasSuffix(ds.Error(), "stopped after 100 errors") {
			t.Errorf("%q: got %d errors, the last:\n%v", line, len(ds), ds[len(ds)-1])
		}
	}
}

// A stage that recursed along a chain would pass the small stack allowed here,
// and crash the test.
func TestLongChainsNeedNoStack(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(256 << 10))
	for _, shape := range shapes {
		m, err := shader.Compile(shape.name, shape.source(5000))
		if err == nil {
			_, err = m.Specialize("main", nil)
		}
		if err != nil {
			t.Error(err)
		}
	}
}
