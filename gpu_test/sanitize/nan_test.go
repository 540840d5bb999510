package sanitize

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/runtime"
)

// floats starts a kernel's body: x is 0 to 15.
const floats = "let x = f32(src[g]);\n"

const out = "fn put(i: u32, v: f32) { dst[i] = bitcast<u32>(v); }\n"

// deepCalls declares deep39, whose calls nest too deeply for all of them to be inlined.
func deepCalls() string {
	var text strings.Builder
	text.WriteString("fn deep0(v: f32) -> f32 { return v + 1; }\n")
	for i := 1; i < 40; i++ {
		fmt.Fprintf(&text, "fn deep%d(v: f32) -> f32 { return deep%d(v); }\n", i, i-1)
	}
	return text.String()
}

var nanBugs = []kernel{
	{name: "softmax", want: "'exp(x * 10)' gives +Inf for (90) in invocation (9, 0, 0)", body: `
		let e = exp(x * 10); // !
		put(g, e / (e + 1));`},
	{name: "zero by zero", want: "gives NaN for (0, 0) in invocation (0, 0, 0)", body: `
		let q = x / x; // !
		put(g, 2 * q + 1);`},
	{name: "root", want: "gives NaN for (-3)", body: "put(g, sqrt(x - 3)); // !"},
	{name: "logarithm", want: "gives -Inf for (0)", body: "put(g, log(x)); // !"},
	{name: "arc cosine", want: "gives NaN for (2) in invocation (2, 0, 0)", body: "put(g, acos(x)); // !"},
	{name: "normalize", want: "for (0, 0, 0)", body: `
		let n = normalize(vec3f(x)); // !
		put(g, dot(n.zyx, vec3f(1)));`},
	{name: "f16 overflow", want: "gives +Inf", body: `
		let h = f16(x * 5000); // !
		put(g, f32(h));`},
	{name: "f64 overflow", want: "gives +Inf for (1e+300, 1e+300)", body: `
		let big = vec2<f64>(1, f64(x) * 1e300);
		let square = big * big; // !
		put(g, f32(square.y));`},
	{name: "matrix product", want: "gives +Inf", body: `
		let m = mat2x2f(x * 1e30, 0, 0, 1);
		let square = m * m; // !
		put(g, transpose(square)[l % 2].x);`},
	{name: "the second of two equal divisions", want: "gives +Inf", body: `
		let guarded = select(0, 1 / x, x > 0);
		let bare = 1 / x; // !
		put(g, guarded + bare);`},
	{name: "a guard on the wrong side", want: "gives +Inf", body: "put(g, select(0, 1 / x, x < 1)); // !"},
	{name: "through a loop and an array", want: "for (1, 0) in invocation (2, 0, 0)", body: `
		var terms: array<f32, 100>;
		for (var i = 2; i < 5; i++) {
			terms[i] = 1 / (x - f32(i)); // !
		}
		let copy = terms;
		put(g, copy[2] + copy[3]);`},
	{name: "through a structure and a pointer", want: "gives +Inf", decls: `
		struct S { a: f32, b: vec2f }
		fn invert(p: ptr<function, S>) {
			p.b.y = 1 / p.a; // !
		}`, body: "var s = S(x, vec2f()); invert(&s); put(g, s.b.y);"},
	{name: "through calls that are not inlined", want: "gives +Inf", decls: deepCalls(), body: `
		let q = 1 / x; // !
		put(g, deep39(q));`},
	{name: "from another invocation", want: "in invocation (0, 0, 0)", body: `
		let q = 1 / x; // !
		put(g, select(0, subgroupAdd(subgroupShuffleXor(q, 1)), g == 5));`},
	{name: "into workgroup memory", want: "stored in 'tile'", body: "tile[l] = bitcast<u32>(1 / x); // !"},
	{name: "into an atomic", want: "stored in 'bins'", body: "atomicMax(&bins[0], bitcast<u32>(1 / x)); // !"},
	{name: "converted to an integer", want: "gives NaN", body: `
		let q = x / x; // !
		dst[g] = u32(q) + 1;`},
	{name: "negative base", want: "as the base is negative, for (-3, 2)", body: `
		let square = pow(x - 3, 2); // !
		put(g, max(square, 0));`},
	{name: "zero to the zero", want: "the base is zero", body: "put(g, pow(x, x)); // !"},
	{name: "angle of the origin", want: "the origin has no angle", body: "put(g, atan2(x, x)); // !"},
	{name: "crossed bounds", want: "the low bound is above", body: "put(g, clamp(1, x, 4)); // !"},
	{name: "equal edges", want: "the edges are equal", body: "put(g, smoothstep(x, 4, 1)); // !"},
	{name: "too large to pack", want: "an f16 cannot hold it", body: "dst[g] = pack2x16float(vec2f(0, x * 5000)); // !"},
}

var guardedKernels = []kernel{
	{name: "select", body: "put(g, select(0, 1 / x, x > 0));"},
	{name: "select of vectors", body: "let v = vec2f(x, 1); put(g, dot(select(vec2f(), 1 / v, v > vec2f()), v));"},
	{name: "select of an open result", body: "put(g, select(0, pow(x - 3, 2), x > 3));"},
	{name: "select in a subgroup", body: "put(g, select(0, subgroupShuffleXor(1 / x, 1), g != 1));"},
	{name: "overwritten", body: "var q = 1 / x; if x == 0 { q = 0; } put(g, q);"},
	{name: "another component", body: "put(g, (1 / vec2f(x, x + 1)).y);"},
	{name: "finite again", body: "put(g, 1 / (1 + exp(x * 100)));"},
	{name: "an infinity on purpose", body: "put(g, bitcast<f32>(0x7f800000 | (src[g] >> 8)) + x);"},
	{name: "a variable of an earlier pass", body: "for (var i = 0; i < 2; i++) { var q: f32; put(g, q); q = 1 / x; }"},
	{name: "more incidents than are kept", body: "var s = 0.0; for (var i = 0; i < 9000; i++) { s += select(0, 1 / (x - x), x < 0); } put(g, s);"},
}

func withFloats(k kernel) kernel {
	k.decls = out + k.decls
	k.body = floats + k.body
	return k
}

func TestNaNTrap(t *testing.T) {
	trapping := golden.Open(t, runtime.Options{TrapNaN: true})
	plain := golden.Open(t, runtime.Options{Driver: "cpu"})
	for _, k := range nanBugs {
		t.Run(k.name, func(t *testing.T) {
			k := withFloats(k)
			err := k.run(t.Context(), t, trapping)
			k.check(t, err)
			// The marked line must be the culprit's, and not only that of the note.
			line := 1 + slices.IndexFunc(strings.Split(k.source(), "\n"), func(s string) bool { return strings.HasSuffix(s, "// !") })
			if first, _, _ := strings.Cut(fmt.Sprint(err), "\n"); !strings.Contains(first, fmt.Sprintf("kernel.wgsl:%d:", line)) {
				t.Errorf("the report %q does not start at line %d", first, line)
			}
			if err := k.run(t.Context(), t, plain); err != nil {
				t.Errorf("without the trap: %v", err)
			}
		})
	}
}

func TestNaNTrapIsQuiet(t *testing.T) {
	dev := golden.Open(t, runtime.Options{TrapNaN: true, Sanitize: true})
	kernels := slices.Clone(soundKernels)
	for _, k := range guardedKernels {
		kernels = append(kernels, withFloats(k))
	}
	for _, k := range kernels {
		if err := k.run(t.Context(), t, dev); err != nil {
			t.Errorf("%s: %v", k.name, err)
		}
	}
}
