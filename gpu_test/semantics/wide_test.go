package semantics

import (
	"errors"
	"fmt"
	"math"
	"math/bits"
	"strings"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

// A formula is an expression of a and b, and what Go makes of it.
type formula[T any] struct {
	wgsl string
	want func(a, b T) T
}

// checkFormulas evaluates each formula for each pair of values, in one kernel.
func checkFormulas[T any](t *testing.T, scalar string, values []T, formulas []formula[T], near func(got, want T) bool) {
	var body strings.Builder
	for i, f := range formulas {
		fmt.Fprintf(&body, "out[id.x * %d + %d] = %s;\n", len(formulas), i, f.wgsl)
	}
	source := fmt.Sprintf(`enable glint_i64, glint_f64;
		alias T = %s;
		@group(0) @binding(0) var<storage> in: array<T>;
		@group(0) @binding(1) var<storage, read_write> out: array<T>;
		@compute @workgroup_size(%d) fn main(@builtin(global_invocation_id) id: vec3u) {
			let a = in[id.x / %[2]d]; let b = in[id.x %% %[2]d];
			%s }`, scalar, len(values), &body)
	golden.Each(t, func(t *testing.T, device *runtime.Device) {
		got := make([]T, len(values)*len(values)*len(formulas))
		dispatch(t, device, source, pipeline.Workgroups(len(values)), pipeline.Bindings{"in": values, "out": got})
		for i, f := range formulas {
			for pair := range len(values) * len(values) {
				a, b := values[pair/len(values)], values[pair%len(values)]
				if x, want := got[pair*len(formulas)+i], f.want(a, b); !near(x, want) {
					t.Errorf("%s for a = %v and b = %v: got %v, want %v", f.wgsl, a, b, x, want)
					break
				}
			}
		}
	})
}

func same[T comparable](got, want T) bool { return got == want }

func choose[T any](condition bool, then, otherwise T) T {
	if condition {
		return then
	}
	return otherwise
}

// fieldOf returns the offset and count that the formulas for bit fields take from b, cut to fit.
func fieldOf(b uint64) (offset, count uint64) {
	offset = min(b%128, 64)
	return offset, min(b>>7%128, 64-offset)
}

func integerFormulas[T int64 | uint64]() []formula[T] {
	return []formula[T]{
		{"a + b", func(a, b T) T { return a + b }},
		{"a - b", func(a, b T) T { return a - b }},
		{"a * b", func(a, b T) T { return a * b }},
		{"a / b", func(a, b T) T { return a / choose(b == 0, 1, b) }},
		{"a % b", func(a, b T) T { return a % choose(b == 0, 1, b) }},
		{"(vec3(a) / b).z", func(a, b T) T { return a / choose(b == 0, 1, b) }},
		{"a << u32(b)", func(a, b T) T { return a << (b & 63) }},
		{"a >> u32(b)", func(a, b T) T { return a >> (b & 63) }},
		{"a >> 40", func(a, _ T) T { return a >> 40 }},
		{"(~a & b) ^ (a | 0x100000000)", func(a, b T) T { return ^a&b ^ (a | 1<<32) }},
		{"T(a < b) + 2 * T(a >= b) + 4 * T(a == b)", func(a, b T) T { return choose[T](a < b, 1, 2) + choose[T](a == b, 4, 0) }},
		{"T(bool(a))", func(a, _ T) T { return choose[T](a != 0, 1, 0) }},
		{"abs(a)", func(a, _ T) T { return choose(a < 0, -a, a) }},
		{"clamp(a, b, 77)", func(a, b T) T { return min(max(a, b), 77) }},
		{"dot(vec2(a, b), vec2(b, 3))", func(a, b T) T { return a*b + b*3 }},
		{"select(vec2(a, b), vec2(b, a), vec2(true, a > b)).yx[0]", func(a, b T) T { return max(a, b) }},
		{"array(a, b, 3, 4, a + 1)[u32(b) % 5]", func(a, b T) T { return []T{a, b, 3, 4, a + 1}[uint32(b)%5] }},
		{"T(i32(a))", func(a, _ T) T { return T(int32(a)) }},
		{"T(u32(a))", func(a, _ T) T { return T(uint32(a)) }},
		{"T(bitcast<u32>(f32(a)))", func(a, _ T) T { return T(math.Float32bits(float32(a))) }},
		{"bitcast<T>(f64(a))", func(a, _ T) T { return T(math.Float64bits(float64(a))) }},
		{"bitcast<T>(bitcast<vec2u>(a).yx)", func(a, _ T) T { return T(bits.RotateLeft64(uint64(a), 32)) }},
		{"bitcast<vec2<T>>(bitcast<vec4i>(vec2(a, b)).yzwx).x", func(a, b T) T { return T(uint64(a)>>32) | b<<32 }},
		{"countOneBits(vec2(b, a)).y", func(a, _ T) T { return T(bits.OnesCount64(uint64(a))) }},
		{"countLeadingZeros(a)", func(a, _ T) T { return T(bits.LeadingZeros64(uint64(a))) }},
		{"countTrailingZeros(a)", func(a, _ T) T { return T(bits.TrailingZeros64(uint64(a))) }},
		{"reverseBits(a)", func(a, _ T) T { return T(bits.Reverse64(uint64(a))) }},
		{"firstLeadingBit(a)", func(a, _ T) T { return T(bits.Len64(uint64(choose(a < 0, ^a, a))) - 1) }},
		{"firstTrailingBit(a)", func(a, _ T) T { return T(choose(a == 0, -1, bits.TrailingZeros64(uint64(a)))) }},
		{"extractBits(vec2(a), u32(b) % 128, (u32(b) >> 7) % 128).y", func(a, b T) T {
			offset, count := fieldOf(uint64(b))
			return choose(count == 0, 0, a<<(64-offset-count)>>(64-count))
		}},
		{"insertBits(a, ~a, u32(b) % 128, (u32(b) >> 7) % 128)", func(a, b T) T {
			offset, count := fieldOf(uint64(b))
			mask := (T(1)<<count - 1) << offset
			return a&^mask | ^a<<offset&mask
		}},
		{"insertBits(a, ~T(0), 60, 4)", func(a, _ T) T { return a | ^T(1<<60-1) }},
	}
}

var edges = []int64{
	0, 1, -1, 2, 63, 64, 64 << 7, 20<<7 | 25, 60<<7 | 33, -7, 1 << 31, 1<<32 - 1, 1 << 32, 1<<53 + 1,
	0x123456789abcdef0, math.MaxInt64, math.MinInt64,
}

func TestI64(t *testing.T) {
	formulas := append(integerFormulas[int64](),
		formula[int64]{"-a", func(a, _ int64) int64 { return -a }},
		formula[int64]{"sign(a)", func(a, _ int64) int64 { return min(max(a, -1), 1) }},
		formula[int64]{"a ^ i64(-9223372036854775807 - 1)", func(a, _ int64) int64 { return a ^ math.MinInt64 }},
		formula[int64]{"i64(f64(a) * 4)", func(a, _ int64) int64 { return int64(min(max(float64(a)*4, -0x1p63), 0x1p63-0x1p10)) }},
		formula[int64]{"i64(f32(a >> 50) * 0x1p51)", func(a, _ int64) int64 { return int64(min(max(float64(a>>50)*0x1p51, -0x1p63), 0x1p63-0x1p39)) }},
		formula[int64]{"i64(i32(f64(a)))", func(a, _ int64) int64 { return min(max(a, math.MinInt32), math.MaxInt32) }},
		formula[int64]{"i64(u32(f64(a)))", func(a, _ int64) int64 { return min(max(a, 0), math.MaxUint32) }},
	)
	checkFormulas(t, "i64", edges, formulas, same)
}

func TestU64(t *testing.T) {
	var values []uint64
	for _, x := range edges {
		values = append(values, uint64(x))
	}
	formulas := append(integerFormulas[uint64](),
		formula[uint64]{"a % 0xfffffffffffffff0lu", func(a, _ uint64) uint64 { return a % 0xfffffffffffffff0 }},
		formula[uint64]{"u64(f64(a) * 2 - 3)", func(a, _ uint64) uint64 { return uint64(min(max(float64(a)*2-3, 0), 0x1p64-0x1p11)) }},
	)
	checkFormulas(t, "u64", values, formulas, same)
}

// Each operation that is one rounding at most gives Go's very bits. No value here is an f32.
func TestF64Exact(t *testing.T) {
	values := []float64{0.1, -0.7, 1.0 / 3, 1<<40 + 0.5, -(1<<30 + 1.5), 3e100, -7e-100}
	checkFormulas(t, "f64", values, []formula[float64]{
		{"a + b", func(a, b float64) float64 { return a + b }},
		{"a - 0.1", func(a, _ float64) float64 { return a - 0.1 }},
		{"(vec4(a) * b).w", func(a, b float64) float64 { return a * b }},
		{"-a", func(a, _ float64) float64 { return -a }},
		{"abs(a)", func(a, _ float64) float64 { return math.Abs(a) }},
		{"sign(a)", func(a, _ float64) float64 { return math.Copysign(1, a) }},
		{"floor(a)", func(a, _ float64) float64 { return math.Floor(a) }},
		{"ceil(a)", func(a, _ float64) float64 { return math.Ceil(a) }},
		{"trunc(a)", func(a, _ float64) float64 { return math.Trunc(a) }},
		{"round(a)", func(a, _ float64) float64 { return math.RoundToEven(a) }},
		{"fract(abs(a))", func(a, _ float64) float64 { return math.Abs(a) - math.Floor(math.Abs(a)) }},
		{"min(a, b)", math.Min},
		{"max(a, b)", math.Max},
		{"clamp(a, b, 0.3)", func(a, b float64) float64 { return min(max(a, b), 0.3) }},
		{"saturate(a)", func(a, _ float64) float64 { return min(max(a, 0), 1) }},
		{"step(a, b)", func(a, b float64) float64 { return choose(a <= b, 1.0, 0) }},
		{"f64(a > b) + 2 * f64(bool(a))", func(a, b float64) float64 { return choose(a > b, 3.0, 2) }},
		{"degrees(a)", func(a, _ float64) float64 { return a * (180 / math.Pi) }},
		{"radians(a)", func(a, _ float64) float64 { return a * (math.Pi / 180) }},
		{"ldexp(a, 300)", func(a, _ float64) float64 { return math.Ldexp(a, 300) }},
		{"frexp(vec2(b, a)).fract.y", func(a, _ float64) float64 { return math.Ldexp(a, -math.Ilogb(a)-1) }},
		{"f64(frexp(a).exp)", func(a, _ float64) float64 { return math.Logb(a) + 1 }},
		{"modf(a).fract", func(a, _ float64) float64 { return a - math.Trunc(a) }},
		{"modf(vec2(b, a)).whole.y", func(a, _ float64) float64 { return math.Trunc(a) }},
		{"transpose(mat2x3(a, 1, 2, b, 3, 4))[0][1]", func(_, b float64) float64 { return b }},
		{"bitcast<f64>(bitcast<vec2u>(a) ^ vec2(1, 0))", func(a, _ float64) float64 { return math.Float64frombits(math.Float64bits(a) ^ 1) }},
		{"f64(bitcast<u32>(f32(saturate(abs(a) + 0.01))))", func(a, _ float64) float64 {
			return float64(math.Float32bits(float32(min(math.Abs(a)+0.01, 1))))
		}},
	}, same)
}

// TestF64WholeNumbers has fractions beside magnitudes at which an f32, an i32 or an i64 has none.
func TestF64WholeNumbers(t *testing.T) {
	values := []float64{0, math.Nextafter(0.5, 0), 0.5, 1.5, 2.5, 1<<24 + 0.5, 1<<24 + 1.5, 1<<31 + 0.75, 1<<40 + 0.25, 1<<52 - 0.5, 1<<52 + 1, 1 << 64, 1e300}
	var formulas []formula[float64]
	for _, sign := range []float64{1, -1} {
		add := func(wgsl string, want func(x float64) float64) {
			wgsl = strings.ReplaceAll(wgsl, "X", choose(sign < 0, "-a", "a"))
			formulas = append(formulas, formula[float64]{wgsl, func(a, _ float64) float64 { return want(sign * a) }})
		}
		add("floor(X)", math.Floor)
		add("ceil(X)", math.Ceil)
		add("trunc(X)", math.Trunc)
		add("round(X)", math.RoundToEven)
		add("trunc(vec3(b, X, b)).y", math.Trunc)
		add("round(vec2(b, X)).y", math.RoundToEven)
		add("fract(X)", func(x float64) float64 { return x - math.Floor(x) })
		add("modf(X).whole", math.Trunc)
		add("modf(X).fract", func(x float64) float64 { return x - math.Trunc(x) })
		add("X % 4", func(x float64) float64 { return math.Mod(x, 4) })
		add("(vec2(b, X) % -0.5).y", func(x float64) float64 { return math.Mod(x, 0.5) })
		add("f64(i64(X))", func(x float64) float64 { return min(max(math.Trunc(x), -0x1p63), 0x1p63-0x1p10) })
	}
	checkFormulas(t, "f64", values, formulas, same)
}

// TestConversionsToF32Round holds round trips that a driver may take for no operation.
func TestConversionsToF32Round(t *testing.T) {
	single := func(a, _ float64) float64 { return float64(float32(a)) }
	whole := func(a, _ float64) float64 { return float64(float32(int32(a))) }
	checkFormulas(t, "f64", []float64{0.1, -1e-9, 1<<24 + 0.5, 1<<30 + 1, -(1<<30 + 1)}, []formula[float64]{
		{"f64(f32(a))", single},
		{"a - f64(f32(a))", func(a, _ float64) float64 { return a - float64(float32(a)) }},
		{"vec2<f64>(vec2f(vec2(b, a))).y", single},
		{"mat2x2<f64>(mat2x2f(mat2x2(b, b, a, b)))[1].x", single},
		{"f64(f32(i32(a)))", whole},
		{"f64(f32(i64(a)))", whole},
		{"f64(i64(f32(i64(a))))", whole},
		{"f64(f32(0.1lf))", func(_, _ float64) float64 { return float64(float32(0.1)) }},
	}, same)
}

// The rest are within a few roundings, of which f32 arithmetic would be 2^29 times short.
func TestF64Rounded(t *testing.T) {
	const tolerance = 0x1p-48
	near := func(got, want float64) bool { return math.Abs(got-want) <= tolerance*max(math.Abs(want), 1) }
	checkFormulas(t, "f64", []float64{0.1, 0.7, 1.0 / 3, 1.9, math.E}, []formula[float64]{
		{"a / b", func(a, b float64) float64 { return a / b }},
		{"-a % (b + 0.013)", func(a, b float64) float64 { return math.Mod(-a, b+0.013) }},
		{"sqrt(a)", func(a, _ float64) float64 { return math.Sqrt(a) }},
		{"inverseSqrt(a)", func(a, _ float64) float64 { return 1 / math.Sqrt(a) }},
		{"fma(a, b, 0.3)", func(a, b float64) float64 { return math.FMA(a, b, 0.3) }},
		{"mix(vec2(a), vec2(b), 0.3).y", func(a, b float64) float64 { return a*0.7 + b*0.3 }},
		{"smoothstep(0, a + b, a)", func(a, b float64) float64 { return a / (a + b) * a / (a + b) * (3 - 2*a/(a+b)) }},
		{"dot(vec3(a, b, 2), vec3(b, b, a))", func(a, b float64) float64 { return a*b + b*b + 2*a }},
		{"length(vec2(a, b))", math.Hypot},
		{"length(-a)", func(a, _ float64) float64 { return a }},
		{"distance(vec2(a, 1), vec2(0, b))", func(a, b float64) float64 { return math.Hypot(a, 1-b) }},
		{"normalize(vec2(a, b)).y", func(a, b float64) float64 { return b / math.Hypot(a, b) }},
		{"cross(vec3(a, b, 1), vec3(3, a, b)).y", func(a, b float64) float64 { return 3 - a*b }},
		{"faceForward(vec2(a), vec2(a, -b), vec2<f64>(1)).x", func(a, b float64) float64 { return choose(a < b, a, -a) }},
		{"reflect(vec2(a, b), vec2(0.6, 0.8)).x", func(a, b float64) float64 { return a - 1.2*(0.6*a+0.8*b) }},
		{"refract(vec2(0.6, -0.8), vec2<f64>(0, 1), a).y", func(a, _ float64) float64 { return -math.Sqrt(max(1-0.36*a*a, 0)) }},
		{"determinant(mat3x3(a, 1, 0, 0, b, 1, 2, 0, a))", func(a, b float64) float64 { return a*a*b + 2 }},
		{"(mat2x3(a, b, 1, 2, 3, a) * vec2(b, 5)).z", func(a, b float64) float64 { return b + 5*a }},
		{"(vec3(a, b, 1) * mat2x3(a, b, 1, 2, 3, a)).y", func(a, b float64) float64 { return 3*a + 3*b }},
		{"(mat2x3(a, b, 1, 2, 3, a) * mat2x2(1, 2, a, b) * b)[1].y", func(a, b float64) float64 { return (a*b + 3*b) * b }},
	}, near)
}

// Wide values in each address space, with the layouts that Vulkan has only as words.
func TestWideMemory(t *testing.T) {
	const source = `enable glint_i64, glint_f64;
		struct Params { small: u32, list: array<i64, 3>, m: mat2x3<f64>, last: u64 }
		@group(0) @binding(0) var<uniform> params: Params;
		@group(0) @binding(1) var<storage, read_write> out: array<vec3<i64>>;
		@group(0) @binding(2) var<storage> words: array<vec2u>;
		var<immediate> bias: i64;
		override scale: f64 = 0.5;
		var<workgroup> staged: array<i64, 4>;
		var<private> table = array<u64, 40>();
		fn bump(p: ptr<function, i64>) { (*p)++; }
		@compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {
			if i < 3 { staged[i] = params.list[i]; }
			workgroupBarrier();
			table[i] = params.last;
			var n = staged[3 - i] + bias;
			for (var k = 0x100000000li; k < 0x100000000li + i64(i); k++) { bump(&n); }
			out[i] = vec3(n, i64(params.m[1][i % 3] * scale), i64(table[i] + table[i + 1]) + bitcast<i64>(words[i]));
		}`
	params := struct {
		Small uint32
		List  [3]int
		M     [2][3]float64
		Last  uint
	}{1, [3]int{1 << 40, -2, 3}, [2][3]float64{1: {1 << 41, -6, 1<<50 + 2}}, 1 << 62}
	golden.Each(t, func(t *testing.T, device *runtime.Device) {
		got := make([][3]int64, 4)
		bindings := pipeline.Bindings{"params": params, "out": got, "words": []int64{1 << 33, -1, 2, 3}, "bias": int64(1 << 35)}
		dispatch(t, device, source, pipeline.Workgroups(1), bindings)
		equal(t, got, [][3]int64{
			{1 << 35, 1 << 40, 1<<62 + 1<<33}, {1<<35 + 4, -3, 1<<62 - 1}, {1 << 35, 1<<49 + 1, 1<<62 + 2}, {1<<35 + 1<<40 + 3, 1 << 40, 1<<62 + 3},
		})
	})
}

func TestWideAtomics(t *testing.T) {
	const source = `enable glint_i64;
		struct Totals { sum: atomic<u64>, least: atomic<i64>, most: atomic<u64>, bits: atomic<u64>, swapped: atomic<i64> }
		@group(0) @binding(0) var<storage, read_write> totals: Totals;
		var<workgroup> partial: atomic<u64>;
		@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
			let n = u64(id.x);
			atomicAdd(&partial, 0xffffffff + n);
			atomicSub(&partial, n);
			atomicMin(&totals.least, -i64(n << 33));
			atomicMax(&totals.most, n << 56);
			atomicOr(&totals.bits, 1lu << id.x);
			let sum = workgroupUniformLoad(&partial);
			if id.x % 64 == 0 {
				atomicAdd(&totals.sum, sum);
				loop {
					let old = atomicLoad(&totals.swapped);
					if atomicCompareExchangeWeak(&totals.swapped, old, old - 0x100000000).exchanged { break; }
				}
			}
		}`
	type totals struct {
		Sum        uint64
		Least      int64
		Most, Bits uint64
		Swapped    int64
	}
	golden.Each(t, func(t *testing.T, device *runtime.Device) {
		var got totals
		dispatch(t, device, source, pipeline.Workgroups(4), pipeline.Bindings{"totals": &got})
		equal(t, got, totals{256 * 0xffffffff, -255 << 33, 255 << 56, math.MaxUint64, -4 << 32})
	})
}

// There are too many calls here for the cpu driver to inline them all.
func TestWideParameters(t *testing.T) {
	const depth = 9
	source := `enable glint_i64;
		@group(0) @binding(0) var<storage, read_write> out: array<u64>;
		var<private> calls: i64;
		fn f0(v: vec2<u64>, p: ptr<function, u64>) -> vec2<u64> { calls--; *p += v.y; return vec2(v.y, v.x * 3 + v.y); }`
	for i := range depth {
		source += fmt.Sprintf("fn f%d(v: vec2<u64>, p: ptr<function, u64>) -> vec2<u64> { return f%d(f%[2]d(v, p), p); }", i+1, i)
	}
	source += once + fmt.Sprintf("{ var sum: u64; out[0] = f%d(vec2(out[0], 1), &sum).x; out[1] = sum; out[2] = u64(calls); }", depth)
	x, y, sum := uint64(1<<40), uint64(1), uint64(0)
	for range 1 << depth {
		sum += y
		x, y = y, 3*x+y
	}
	got := []uint64{1 << 40, 0, 0}
	dispatch(t, golden.Open(t, runtime.Options{Driver: "cpu"}), source, pipeline.Workgroups(1), pipeline.Bindings{"out": got})
	equal(t, got, []uint64{x, sum, 1<<64 - 1<<depth})
}

func TestMissingNumericFeatureIsNamed(t *testing.T) {
	device := golden.Open(t, runtime.Options{Driver: "cpu", Portable: true, Features: gpu.FeatureShaderI64})
	for source, feature := range map[string]string{
		"enable glint_f64;" + once + "{}":                                                   "shader-f64",
		"enable glint_atomic_f32;" + once + "{}":                                            "shader-atomic-f32",
		"enable glint_strict_float;" + once + "{}":                                          "shader-strict-float",
		"enable glint_i64; var<workgroup> n: atomic<i64>;" + once + "{ atomicAdd(&n, 1); }": "shader-atomic-i64",
	} {
		module, err := shader.Compile("test.wgsl", source)
		ok(t, err)
		_, err = pipeline.NewCompute(device, module, pipeline.ComputeOptions{})
		if !errors.Is(err, runtime.ErrUnsupported) || !strings.Contains(err.Error(), feature) {
			t.Errorf("%s: got %v, want ErrUnsupported for %s", source, err, feature)
		}
	}
}
