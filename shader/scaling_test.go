package shader_test

import (
	"fmt"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/glint/glint/shader"
)

// repeat writes text n times, with the count from 1 for each '#' and the count
// before it for each '^'.
func repeat(text string, n int) string {
	var b strings.Builder
	for i := range n {
		b.WriteString(strings.ReplaceAll(strings.ReplaceAll(text, "#", strconv.Itoa(i+1)), "^", strconv.Itoa(i)))
	}
	return b.String()
}

// kernel makes an entry point of a body. It ends in a barrier, so that it needs
// the uniformity analysis.
func kernel(body string) string {
	return "@compute @workgroup_size(1)\nfn main(@builtin(workgroup_id) id: vec3u) {\nvar x = id.x;\n" +
		body + "\nif x > 0 { workgroupBarrier(); }\n}\n"
}

// shapes are valid modules that grow in one way each.
var shapes = []struct {
	name   string
	source func(n int) string
}{
	{"statements", func(n int) string { return kernel(repeat("x = x * 3 + #;\n", n)) }},
	{"variables", func(n int) string { return kernel("var v0 = x;" + repeat("var v# = v^ + 1;\n", n)) }},
	{"variables_and_branches", func(n int) string {
		return kernel(repeat("var v# = x;\n", n) + repeat("if x > # { v# = x; } else { x = v#; }\n", n))
	}},
	{"variables_and_breaks", func(n int) string {
		return kernel(repeat("var v# = x;\n", n) + "loop {" + repeat("v#++; if v# > x { break; } if x > # { continue; }\n", n) + "}")
	}},
	{"variables_and_loops", func(n int) string {
		return kernel(repeat("var v# = x;\n", n) + repeat("while v# < x { v#++; }\n", n))
	}},
	{"else_if_chain", func(n int) string {
		return kernel(repeat("var v# = x;\n", n) + repeat("if x == # { v# = 1; } else\n", n) + "{}")
	}},
	{"operator_chain", func(n int) string { return kernel("x = x" + repeat(" + x * #", n) + ";") }},
	{"logical_chain", func(n int) string { return kernel("x = u32(x == 0" + repeat(" || x == #", n) + ");") }},
	{"filters", func(n int) string {
		return "@fragment fn main() {" + repeat("@diagnostic(info, derivative_uniformity) { _ = dpdx(#.0); }\n", n) + "}"
	}},
	{"functions", func(n int) string {
		return "fn f0(x: u32) -> u32 { workgroupBarrier(); return x; }\n" +
			repeat("fn f#(x: u32) -> u32 { return f^(x) + 1; }\n", n) + kernel(fmt.Sprintf("x = f%d(x);", n))
	}},
	{"functions_and_globals", func(n int) string {
		return "fn f0() {}\n" + repeat("var<private> g#: u32;\nfn f#() { g#++; f^(); }\n", n) + kernel(fmt.Sprintf("f%d();", n))
	}},
	{"entry_points", func(n int) string {
		return repeat("@group(0) @binding(0) var<uniform> g#: f32;\n@fragment fn e#() { _ = g#; }\n", n) + kernel("")
	}},
	{"pointers_to_globals", func(n int) string {
		return repeat("var<private> g#: u32;\nfn set#(p: ptr<private, u32>) { *p = 1; }\nfn call#() { set#(&g#); }\n", n) + kernel("")
	}},
	{"uses_of_an_alias", func(n int) string {
		return repeat("override o# = 1;\n", n) + "alias A = array<u32, 1" + repeat(" + o#", n) + ">;\n" +
			repeat("var<workgroup> w#: A;\n", n) + kernel(repeat("w#[0] = x;\n", n))
	}},
	{"constants", func(n int) string {
		return repeat("const c^ = c# + 1;\n", n) + fmt.Sprintf("const c%d = 0;\n", n) + kernel("x += c0;")
	}},
	{"overrides", func(n int) string {
		return "override o0 = 1u;\n" + repeat("override o# = o^ + 1;\n", n) + kernel(fmt.Sprintf("x += o%d;", n))
	}},
}

// coldBytesPerByte returns what compiling allocates for each byte of source, when
// no scratch memory is left from before.
func coldBytesPerByte(t testing.TB, source string) float64 {
	t.Helper()
	runtime.GC() // two collections empty a sync.Pool
	runtime.GC()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	if _, err := shader.Compile("shape.wgsl", source); err != nil {
		t.Fatal(err)
	}
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc-before.TotalAlloc) / float64(len(source))
}

func TestMemoryGrowsLinearly(t *testing.T) {
	for _, shape := range shapes {
		small, large := coldBytesPerByte(t, shape.source(500)), coldBytesPerByte(t, shape.source(5000))
		if large > 2*small {
			t.Errorf("%s: a byte of source costs %.0f bytes at 500, and %.0f at 5,000", shape.name, small, large)
		}
	}
}

// These shapes grow in a way that has a limit, and must be linear up to it.
func TestMemoryGrowsLinearlyUpToLimits(t *testing.T) {
	pointers := func(body func(n int) string, calls int) func(int) string {
		return func(n int) string {
			return "fn f(" + repeat("p#: ptr<function, u32>, ", n) + ") {" + body(n) + "}" +
				kernel(repeat("var v# = x;", n)+strings.Repeat("f("+repeat("&v#, ", n)+");", calls))
		}
	}
	for name, source := range map[string]func(n int) string{
		"each pointer depends on all": pointers(func(n int) string { return repeat("*p1 += *p#;", n) + repeat("*p# += *p1;", n) }, 50),
		"pointers and returns": pointers(func(n int) string {
			return "if *p1 > 0 { return; }" + repeat("*p# += 1;", n) + repeat("if *p1 > # { return; }", 4*n)
		}, 1),
	} {
		if small, large := coldBytesPerByte(t, source(25)), coldBytesPerByte(t, source(255)); large > 2*small {
			t.Errorf("%s: a byte of source costs %.0f bytes at 25, and %.0f at 255", name, small, large)
		}
	}
}

func TestSmallShadersDoNotKeepTheMemoryOfAHugeOne(t *testing.T) {
	live := func() int64 {
		runtime.GC()
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	runtime.GC()
	before := live()
	coldBytesPerByte(t, kernel(strings.Repeat("x = x * 3 + 1;\n", 100_000)))
	var kept int64
	for range 4 {
		if _, err := shader.Compile("small.wgsl", kernel("")); err != nil {
			t.Fatal(err)
		}
		kept = live() - before
	}
	if kept > 1<<20 {
		t.Errorf("%d bytes are still in use", kept)
	}
}

// BenchmarkScaling compiles each shape at two sizes, one ten times the other.
// The cost is linear where the two have about the same MB/s and cold-B/srcB.
func BenchmarkScaling(b *testing.B) {
	for _, shape := range shapes {
		for _, n := range []int{3_000, 30_000} {
			b.Run(fmt.Sprintf("%s/%d", shape.name, n), func(b *testing.B) {
				source := shape.source(n)
				cold := coldBytesPerByte(b, source)
				b.SetBytes(int64(len(source)))
				for b.Loop() {
					if _, err := shader.Compile("shape.wgsl", source); err != nil {
						b.Fatal(err)
					}
				}
				b.ReportMetric(cold, "cold-B/srcB")
			})
		}
	}
}
