package semantics

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
)

// A doubleFunction is a builtin of x, or of x and y, and its reference.
type doubleFunction struct {
	call  string
	want  func(x, y float64) float64
	bound float64 // on the size of x
}

func ofOne(f func(float64) float64) func(x, y float64) float64 {
	return func(x, _ float64) float64 { return f(x) }
}

// Where package math loses digits, by cancellation, the
// reference is made of other functions of it.
var doubleFunctions = []doubleFunction{
	{"exp(x)", ofOne(math.Exp), 700},
	{"exp2(x)", ofOne(math.Exp2), 1000},
	{"log(x)", ofOne(math.Log), 1e300},
	{"log2(x)", func(x, _ float64) float64 { return math.Log(x) * math.Log2E }, 1e300},
	{"pow(abs(x), y)", func(x, y float64) float64 { return math.Pow(math.Abs(x), y) }, 1e6},
	{"sinh(x)", ofOne(math.Sinh), 700},
	{"cosh(x)", ofOne(math.Cosh), 700},
	{"tanh(x)", ofOne(math.Tanh), 1e300},
	{"asinh(x)", ofOne(math.Asinh), 1e300},
	{"acosh(x)", ofOne(math.Acosh), 1e300},
	{"atanh(x)", ofOne(math.Atanh), 1},
	{"sin(x)", ofOne(math.Sin), 1 << 29},
	{"cos(x)", ofOne(math.Cos), 1 << 29},
	{"tan(x)", func(x, _ float64) float64 { return math.Sin(x) / math.Cos(x) }, 1 << 29},
	{"asin(x)", func(x, _ float64) float64 { return math.Atan2(x, math.Sqrt((1-x)*(1+x))) }, 1},
	{"acos(x)", func(x, _ float64) float64 { return 2 * math.Atan(math.Sqrt((1-x)/(1+x))) }, 1},
	{"atan(x)", ofOne(math.Atan), 1e300},
	{"atan2(x, y)", math.Atan2, 1e300},
}

// arguments returns pairs whose x is of each size up to bound, often small, and often near 1.
func arguments(bound float64) [][2]float64 {
	random := rand.New(rand.NewPCG(3, 4))
	pairs := [][2]float64{{1, 3}, {-1, -3}, {0.5, 0}, {bound, 1}, {1e-300, 1}}
	for len(pairs) < 4096 {
		u := random.Float64()
		anySize := math.Pow(bound, u) * math.Pow(1e-9, 1-u)
		nearOne := 1 + (u-0.5)*math.Pow(1e-9, random.Float64())
		x := []float64{u * min(bound, 4), u * bound, anySize, nearOne}[len(pairs)%4]
		pairs = append(pairs, [2]float64{math.Copysign(min(x, bound), random.NormFloat64()), 2 * random.NormFloat64()})
	}
	return pairs
}

func applyToDoubles(t *testing.T, device *runtime.Device, call string, pairs [][2]float64) []float64 {
	got := make([]float64, len(pairs))
	dispatch(t, device, fmt.Sprintf(`enable glint_f64;
		@group(0) @binding(0) var<storage> in: array<vec2<f64>>;
		@group(0) @binding(1) var<storage, read_write> out: array<f64>;
		@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
			let x = in[id.x].yx; let y = in[id.x];
			out[id.x] = %s.y;
		}`, call), pipeline.Threads(len(pairs)), pipeline.Bindings{"in": pairs, "out": got})
	return got
}

func TestF64Functions(t *testing.T) {
	golden.Each(t, func(t *testing.T, device *runtime.Device) {
		for _, f := range doubleFunctions {
			pairs := arguments(f.bound)
			worst := 0.0
			for i, got := range applyToDoubles(t, device, f.call, pairs) {
				want := f.want(pairs[i][0], pairs[i][1])
				if got == want || math.IsNaN(want) || math.IsInf(want, 0) {
					continue // Outside the domain, WGSL allows any result.
				}
				relative := math.Abs(got/want - 1)
				if f.call == "pow(abs(x), y)" {
					relative /= 1 + math.Abs(math.Log2(want))
				}
				worst = max(worst, relative)
				if !(relative <= 0x1p-48) {
					t.Errorf("%s of %v: got %v, want %v", f.call, pairs[i], got, want)
					break
				}
			}
			t.Logf("%s: worst error 2^%.1f", f.call, math.Log2(worst))
		}
	})
}

// The cpu driver promises more than WGSL: IEEE's results outside the domain, and at the ends of f64.
func TestF64FunctionsAtTheEdges(t *testing.T) {
	device := golden.Open(t, runtime.Options{Driver: "cpu"})
	var pairs [][2]float64
	for _, x := range []float64{0, -2, 2000, -2000, math.Inf(1), math.Inf(-1), math.NaN()} {
		pairs = append(pairs, [2]float64{x, 3})
	}
	check := func(call string, pairs [][2]float64, want func(x, y float64) float64) {
		for i, got := range applyToDoubles(t, device, call, pairs) {
			want := want(pairs[i][0], pairs[i][1])
			if got != want && !(math.IsNaN(got) && math.IsNaN(want)) && !(math.Abs(got/want-1) < 1e-14) {
				t.Errorf("%s of %v: got %v, want %v", call, pairs[i], got, want)
			}
		}
	}
	for _, f := range doubleFunctions {
		check(f.call, pairs, f.want)
	}
	check("log2(x)", [][2]float64{{0x1p-1074}, {0x1p1023}}, ofOne(math.Logb))
	check("exp2(x)", [][2]float64{{-1074}, {1023.5}}, ofOne(math.Exp2))
}
