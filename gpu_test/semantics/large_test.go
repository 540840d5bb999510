package semantics

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
)

// squares returns an array of n elements, which format makes of each number squared.
func squares(n int, format string) string {
	elements := make([]string, n)
	for i := range elements {
		elements[i] = fmt.Sprintf(format, i*i)
	}
	return "array(" + strings.Join(elements, ", ") + ")"
}

// TestLargeConstants holds tables that a driver takes many seconds to compile if
// each invocation gets a copy.
func TestLargeConstants(t *testing.T) {
	table := squares(4096, "%du")
	at := []uint32{4095, 3}
	want := []uint32{4095*4095 + 9}
	runKernels(t, []kernel{
		{"const", in + out + "const table = " + table + ";" + once + `{ out[0] = table[in[0]] + table[in[1]]; }`, at, want},
		{"private", in + out + "var<private> table = " + table + ";" + once + `{ out[0] = table[in[0]] + table[in[1]]; }`, at, want},
		{"variable and parameter", in + out + "const table = " + table + `;
			fn pick(from_: array<u32, 4096>, i: u32) -> u32 { return from_[i]; }` + once + `{
			var copy = table;
			out[0] = copy[in[0]] + pick(copy, in[1]); }`, at, want},
		{"with padding", in + out + "struct Entry { tag: u32, at: vec3f } const table = " + squares(100, "Entry(1, vec3(0, %d, 0))") + ";" + once + `{
			out[0] = u32(table[in[0]].at.y) + table[in[0]].tag; }`, []uint32{99}, []uint32{99*99 + 1}},
		{"f16", "enable f16;" + in + out + "const table = " + squares(151, "%dh") + ";" + once + `{ out[0] = u32(table[in[0]]); }`,
			[]uint32{30}, []uint32{900}},
		{"written", in + out + "var<private> table = " + squares(70, "%du") + ";" + once + `{
			var copy = table;
			table[in[0]] = 1; copy[in[1]] = 2;
			out[0] = table[in[0]] + table[in[1]]; out[1] = copy[in[0]] + copy[in[1]]; }`, []uint32{69, 3}, []uint32{10, 69*69 + 2}},
		{"zero", in + out + `const zeros = array<array<u32, 1000>, 65000>();` + once + `{ out[0] = zeros[in[0]][in[1]]; }`, at, []uint32{0}},
	})
}

// A table takes a storage binding, so a shader that has them all does without.
func TestLargeConstantWithNoBindingToSpare(t *testing.T) {
	golden.Each(t, func(t *testing.T, device *runtime.Device) {
		limit := device.Limits().MaxStorageBuffersPerShaderStage
		if limit > 1024 {
			t.Skipf("the device has %d storage bindings", limit)
		}
		result := []uint32{69}
		bindings := pipeline.Bindings{"out": result}
		source := "@group(1) @binding(0) var<storage, read_write> out: array<u32>; const table = " + squares(70, "%du") + ";"
		body := "out[0] = table[out[0]];"
		for i := range limit - 1 {
			source += fmt.Sprintf("@group(0) @binding(%d) var<storage> b%[1]d: u32;", i)
			body += fmt.Sprintf("_ = b%d;", i)
			bindings[fmt.Sprint("b", i)] = uint32(0)
		}
		dispatch(t, device, source+once+"{"+body+"}", pipeline.Workgroups(1), bindings)
		equal(t, result, []uint32{69 * 69})
	})
}

func TestLargeValues(t *testing.T) {
	numbers := make([]uint32, 4096)
	for i := range numbers {
		numbers[i] = uint32(i)
	}
	copied := append(append([]uint32(nil), numbers...), make([]uint32, 4096)...)
	const table = "struct Table { rows: array<vec4u, 1024> }"
	runKernels(t, []kernel{
		{"a uniform by value", table + `@group(0) @binding(0) var<uniform> in: Table;` + out + `
			fn pick(t: Table, i: u32) -> u32 { let rows = t.rows; return rows[i].z; }` + once + `{
			out[0] = pick(in, in.rows[250].x); }`, numbers, []uint32{4002}},
		{"copied and zeroed", table + `@group(0) @binding(0) var<storage> in: Table;
			@group(0) @binding(1) var<storage, read_write> out: array<Table>;` + once + `{
			out[1] = in; out[0] = out[1]; out[1] = Table(); out[2] = in; }`, numbers, copied},
	})
}

// TestLargeValuesAreCopies changes an array after it is loaded, in each way that
// must keep the value from being read where it was. Element 3 is 1 and then 2.
func TestLargeValuesAreCopies(t *testing.T) {
	const head = in + out + `
		alias A = array<u32, 65>;
		var<private> global: A;
		fn change() -> u32 { global[in[0]] = 2; return in[0]; }
		fn element(a: A) -> u32 { return a[in[0]]; }
		fn changeAndGet(a: A) -> u32 { _ = change(); return element(a); }
		fn changeThrough(p: ptr<function, A>, a: A) -> u32 { p[in[0]] = 2; return a[in[0]]; }
		fn pointed(p: ptr<function, A>) -> u32 { let a = *p; p[in[0]] = 2; return a[in[0]]; }` + once + `{
		var local: A;
		let i = in[0];
		local[i] = 1; global[i] = 1;`
	var kernels []kernel
	for name, body := range map[string]string{
		"not at all":            "let a = local; var b = global; out[0] = element(local) * a[i] * b[i];",
		"by a store":            "let a = local; local[i] = 2; out[0] = a[i];",
		"behind a variable":     "var a = local; let b = a; local[i] = 2; out[0] = b[i];",
		"later in a loop":       "let a = local; for (var n = 0; n < 2; n++) { out[0] = a[i]; local[i] = 2; }",
		"in the index":          "let a = global; out[0] = a[change()];",
		"in the callee":         "out[0] = changeAndGet(global);",
		"through a pointer":     "out[0] = changeThrough(&local, local);",
		"behind a parameter":    "out[0] = pointed(&local);",
		"in a continuing block": "var n = 0; loop { let a = global; continuing { _ = change(); out[0] = a[i]; break if n == 0; } }",
	} {
		kernels = append(kernels, kernel{name, head + body + "}", []uint32{3}, []uint32{1}})
	}
	runKernels(t, kernels)
}

// TestOverwhelmingShadersAreRefused holds shaders over which a driver would run out
// of memory or stack, and end the process.
func TestOverwhelmingShadersAreRefused(t *testing.T) {
	tree := func(depth int, leaf string) string {
		source := "fn f0(x: u32) -> u32 {" + leaf + "}"
		for i := range depth {
			source += fmt.Sprintf("fn f%d(x: u32) -> u32 { return f%d(x) + f%[2]d(x + 1); }", i+1, i)
		}
		return source + once + fmt.Sprintf("{ out[0] = f%d(out[0]); }", depth)
	}
	nested := "alias S0 = u32;"
	for i := range 22 {
		nested += fmt.Sprintf("struct S%d { a: S%d, b: S%[2]d }", i+1, i)
	}
	const huge = "array<array<u32, 2048>, 2048>"
	cases := []struct{ name, source, want string }{
		{"a tree of calls", tree(24, "return x + out[0];"), "inlined"},
		{"a tree too deep to count", tree(80, "return x + out[0];"), "inlined"},
		{"an array in each call", tree(8, "var a: array<u32, 1000>; a[x] = 1; return a[out[0]];"), "bytes"},
		{"a local array", once + "{ var a: " + huge + "; a[out[0]][0] = 1; out[0] = a[out[1]][0]; }", "bytes"},
		{"a private array", "var<private> a: " + huge + ";" + once + "{ a[out[0]][0] = 1; out[0] = a[out[1]][0]; }", "bytes"},
		{"nested structures", nested + once + "{ var s: S22; out[0] = s" + strings.Repeat(".b", 22) + "; }", "inlined"},
		{"a large argument", "fn f(a: " + huge + ") {}" + once + "{ f(" + huge + "()); }", "inlined"},
		{"a copy of a buffer", "@group(0) @binding(0) var<storage, read_write> b: " + huge + ";" + once +
			"{ let a = b; b[0][0] = 1; out[0] = a[out[0]][0]; }", "bytes"},
	}
	golden.Each(t, func(t *testing.T, device *runtime.Device) {
		if device.Adapter().Driver == "cpu" {
			t.Skip("the cpu driver has limits and tests of its own")
		}
		for _, c := range cases {
			_, err := pipeline.NewCompute(device, compile(t, device, out+c.source), pipeline.ComputeOptions{})
			if !errors.Is(err, runtime.ErrUnsupported) || !strings.Contains(err.Error(), c.want) {
				t.Errorf("%s: got %v, want ErrUnsupported and %q", c.name, err, c.want)
			}
		}
	})
}
