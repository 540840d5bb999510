package matrix

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got the error %v, want one with %q", err, part)
		}
	}
}

func TestUnsupported(t *testing.T) {
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		_, err := compile(t, dev, "@compute @workgroup_size(128) fn main() { var m: array<subgroup_matrix_left<f32, 3, 5>, 2>; }")
		if !errors.Is(err, runtime.ErrUnsupported) {
			t.Errorf("got %v, want ErrUnsupported", err)
		}
		info := dev.Adapter()
		if info.Features.Has(gpu.FeatureSubgroupMatrix) {
			wantError(t, err, "subgroup_matrix_left<f32, 3, 5>", info.SubgroupMatrixShapes()[0].String())
		} else {
			wantError(t, err, "subgroup-matrix")
			equal(t, info.SubgroupMatrixShapes(), nil)
		}
		if !slices.Contains(runtime.Adapters(), info) {
			t.Errorf("%+v equals none of runtime.Adapters()", info)
		}
	})
}

func TestNamesWithoutTheDirective(t *testing.T) {
	for _, use := range []string{
		"alias M = subgroup_matrix_left<f32, 8, 8>;",
		"fn f() { _ = subgroupMatrixScalarAdd(1, 2); }",
		"var<private> x: u8;",
	} {
		_, err := shader.Compile("plain.wgsl", use)
		wantError(t, err, "chromium_experimental_subgroup_matrix")
	}
	const ordinary = `alias u8 = u32; const row_major = 1; struct subgroup_matrix_left { i8: u8 }
		fn subgroupMatrixLoad(col_major: u8) -> subgroup_matrix_left { return subgroup_matrix_left(col_major + row_major); }`
	if _, err := shader.Compile("plain.wgsl", ordinary); err != nil {
		t.Error(err)
	}
}

// A subgroup matrix is a plain type, but nothing else in WGSL takes one.
func TestMisuse(t *testing.T) {
	const prelude = "enable glint_debug;\n" + enables + `
		alias M = subgroup_matrix_result<f32, 8, 8>;
		struct S { m: M }
		@group(0) @binding(0) var<storage, read_write> data: array<f32>;
		var<workgroup> raw: buffer<256>;
	`
	for source, want := range map[string]string{
		"fn f() { print(S()); }":                  "cannot show a subgroup matrix",
		"fn f() { _ = select(M(), M(), true); }":  "no overload",
		"fn f() { _ = bitcast<M>(1u); }":          "bitcast",
		"fn f() { _ = bitcast<u32>(M()); }":       "bitcast",
		"fn f() { _ = -M(); }":                    "subgroup_matrix_result",
		"fn f() { _ = M() == M(); }":              "subgroup_matrix_result",
		"fn f() { var m: M; m *= 2; }":            "subgroup_matrix_result",
		"fn f() { var m: M; m++; }":               "subgroup_matrix_result",
		"fn f() { _ = M().x; }":                   "subgroup_matrix_result",
		"fn f() { _ = f32(M()); }":                "cannot convert",
		"fn f() { _ = vec2(M()); }":               "subgroup_matrix_result",
		"fn f() { _ = mat2x2(M()); }":             "mat2x2",
		"fn f() { _ = M(M()); }":                  "subgroup_matrix_result",
		"fn f() { _ = bufferView<M>(&raw, 0); }":  "host-shareable",
		"fn f() { const s = S(); }":               "const-expression",
		"fn f() { _ = row_major; }":               "is a majorness",
		"fn f() { subgroupMatrixStore(); }":       "template argument",
		"fn f() { _ = subgroupMatrixLoad<M>(); }": "template argument",
		"override o: M;":                          "subgroup_matrix_result",
		"@fragment fn f() { var s: S; }":          "fragment shader",

		"@fragment fn f(@location(0) m: M) {}":                                      "subgroup_matrix_result",
		"fn f() { _ = subgroupMatrixLoad<M, read>(&data, 0, 8); }":                  "not a majorness",
		"fn f() { _ = subgroupMatrixLoad<M, row_major>(&data, 0.5, 8); }":           "offset",
		"fn f(b: bool) { _ = subgroupMatrixLoad<M>(&data, 0, b, 8); }":              "const-expression",
		"fn g() { var s: S; } fn f() { if data[0] > 0 { g(); } }":                   "subgroup-uniform",
		"fn f(m: array<M, 2>) { _ = subgroupMatrixScalarAdd(m[u32(data[0])], 1); }": "subgroup-uniform",
	} {
		t.Run(source, func(t *testing.T) {
			_, err := shader.Compile("misuse.wgsl", prelude+source)
			wantError(t, err, want)
		})
	}
}

func TestOverridesThatCannotFit(t *testing.T) {
	module, err := shader.Compile("matrix.wgsl", enables+`
		override count = 64; override offset = 0; override stride = 8;
		var<workgroup> w: array<f32, count>;
		@compute @workgroup_size(32) fn main() { subgroupMatrixStore<row_major>(&w, offset, subgroup_matrix_result<f32, 8, 8>(), stride); }`)
	if err != nil {
		t.Fatal(err)
	}
	for want, overrides := range map[string]shader.Overrides{
		"at least 64 elements, but it has 63": {"count": 63},
		"at least 65 elements, but it has 64": {"offset": 1},
		"must not be negative":                {"offset": -1},
		"at least 8 elements of the array":    {"stride": 7},
	} {
		_, err := module.Specialize("main", overrides)
		wantError(t, err, want)
	}
}

func TestSanitizer(t *testing.T) {
	const store = "subgroupMatrixStore<row_major>(&w, 0, Matrix(1), S);"
	for _, c := range []struct{ name, body, want string }{
		{"past the end", "let at = 4u; subgroupMatrixStore<row_major>(&w, at, Matrix(), S);", "out-of-bounds write to 'w'"},
		{"unused load", "let stride = 4u; _ = subgroupMatrixLoad<Matrix, col_major>(&w, 0, stride);", "out-of-bounds read of 'w'"},
		{"two subgroups", store, "data race"},
		{"no barrier", "if subgroup == 0 { " + store + " } dst[i] = w[i];", "data race"},
		{"barrier", "if subgroup == 0 { " + store + " } workgroupBarrier(); dst[i] = w[i];", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			dev := openCPU(t, true)
			prelude, _ := square(t, dev)
			kernel, err := compile(t, dev, prelude+`
				var<workgroup> w: array<f32, S * S>;
				@group(0) @binding(0) var<storage, read_write> dst: array<f32>;
				@compute @workgroup_size(64) fn main(@builtin(subgroup_id) subgroup: u32, @builtin(local_invocation_index) i: u32) {
					dst[i] = 0;
					`+c.body+"}")
			if err != nil {
				t.Fatal(err)
			}
			err = kernel.Run(t.Context(), pipeline.Workgroups(1), pipeline.Bindings{"dst": make([]float32, 64)})
			if c.want != "" {
				wantError(t, err, c.want)
			} else if err != nil {
				t.Error(err)
			}
		})
	}
}
