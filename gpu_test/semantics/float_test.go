package semantics

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
)

// Every sum here is exact, so the order of the additions does not show.
func TestFloatAtomics(t *testing.T) {
	const source = `enable glint_atomic_f32;
		struct Totals { sum: atomic<f32>, count: atomic<f32>, swapped: atomic<f32>, nan: atomic<f32>, bins: array<atomic<f32>, 2> }
		@group(0) @binding(0) var<storage, read_write> totals: Totals;
		@group(0) @binding(1) var<storage, read_write> tickets: array<f32>;
		var<workgroup> partial: atomic<f32>;
		fn add(p: ptr<workgroup, atomic<f32>>, x: f32) { atomicAdd(p, x); }
		@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
			add(&partial, 0.75);
			atomicSub(&partial, 0.25);
			tickets[id.x] = atomicAdd(&totals.count, 1);
			atomicAdd(&totals.nan, 1);
			atomicSub(&totals.bins[id.x % 4], 0.5);
			let sum = workgroupUniformLoad(&partial);
			if id.x % 64 == 0 { atomicAdd(&totals.sum, sum); }
			if id.x == 0 { atomicStore(&totals.swapped, atomicExchange(&totals.swapped, 2) * atomicLoad(&totals.swapped)); }
		}`
	golden.Each(t, func(t *testing.T, device *runtime.Device) {
		got := struct {
			Sum, Count, Swapped, NaN float32
			Bins                     [2]float32
		}{Swapped: 1.5, NaN: float32(math.NaN())}
		tickets := make([]float32, 256)
		dispatch(t, device, source, pipeline.Workgroups(4), pipeline.Bindings{"totals": &got, "tickets": tickets})
		equal(t, []float32{got.Sum, got.Count, got.Swapped, got.Bins[0], got.Bins[1]}, []float32{128, 256, 3, -32, -32})
		equal(t, math.IsNaN(float64(got.NaN)), true)
		slices.Sort(tickets)
		for i, ticket := range tickets {
			equal(t, ticket, float32(i))
		}
	})
}

func TestStrictFloat(t *testing.T) {
	t.Run("f32", func(t *testing.T) { checkStrict[float32](t, "; alias T = f32; const splitter = 4097;", 4097) })
	t.Run("f64", func(t *testing.T) {
		checkStrict[float64](t, ", glint_f64; alias T = f64; const splitter = 134217729;", 134217729)
	})
}

// product is rounded before any sum takes it. Two f32 have an exact product in a float64.
func product[T float32 | float64](a, b T) T { return T(float64(float64(a) * float64(b))) }

// checkStrict runs the error-free transformations, each of which algebra would make zero.
func checkStrict[T float32 | float64](t *testing.T, declarations string, splitter T) {
	source := "enable glint_strict_float" + declarations + `
		@group(0) @binding(0) var<storage> in: array<T>;
		@group(0) @binding(1) var<storage, read_write> out: array<array<T, 8>>;
		@compute @workgroup_size(32) fn main(@builtin(local_invocation_index) i: u32) {
			let a = in[i]; let b = in[i + 32];
			let sum = a + b;
			let ofB = sum - a;
			let scaled = a * splitter;
			var total = T(); var lost = T();
			for (var k = i; k < 64; k++) {
				let term = in[k] - lost;
				let next = total + term;
				lost = (next - total) - term;
				total = next;
			}
			out[i] = array((a - (sum - ofB)) + (b - ofB), scaled - (scaled - a), total, lost, fma(a, b, -(a * b)),
				dot(vec3(a, b, a), vec3(b, b, a)), (mat3x2(a, a, b, b, a, a) * vec3(b, b, a)).y, mix(a, b, a));
		}`
	random := rand.New(rand.NewPCG(1, 2))
	values := make([]T, 64)
	for i := range values {
		values[i] = T(math.Ldexp(random.NormFloat64(), random.IntN(16)))
	}
	want := make([][8]T, 32)
	for i := range want {
		a, b := values[i], values[i+32]
		sum := a + b
		ofB := sum - a
		scaled := product(a, splitter)
		var total, lost T
		for _, x := range values[i:] {
			term := x - lost
			next := total + term
			lost = (next - total) - term
			total = next
		}
		dot := product(a, b) + product(b, b) + product(a, a)
		want[i] = [8]T{(a - (sum - ofB)) + (b - ofB), scaled - (scaled - a), total, lost, 0, dot, dot, product(a, 1-a) + product(b, a)}
	}
	golden.Each(t, func(t *testing.T, device *runtime.Device) {
		got := make([][8]T, 32)
		dispatch(t, device, source, pipeline.Workgroups(1), pipeline.Bindings{"in": values, "out": got})
		equal(t, got, want)
	})
}

// Neither a helper invocation nor a discarded one adds anything, or waits forever for its turn.
func TestFloatAtomicsInFragments(t *testing.T) {
	const source = `enable glint_atomic_f32;
		@group(0) @binding(0) var<storage, read_write> total: atomic<f32>;
		@vertex fn corner(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
			return vec4f(f32(i & 1) * 4 - 1, f32(i >> 1) * 4 - 1, 0, 1);
		}
		@fragment fn paint(@builtin(position) at: vec4f) -> @location(0) vec4f {
			if at.x < 1 { discard; }
			atomicAdd(&total, 0.5);
			return dpdx(at);
		}`
	golden.Each(t, func(t *testing.T, device *runtime.Device) {
		render, err := pipeline.NewRender(device, compile(t, device, source), pipeline.RenderOptions{})
		ok(t, err)
		total, err := pipeline.NewBuffer(device, []float32{1})
		ok(t, err)
		_, err = render.Image(t.Context(), 5, 3, pipeline.Draw{Count: 3}, pipeline.Bindings{"total": total})
		ok(t, err)
		got, err := total.Read(t.Context())
		ok(t, err)
		equal(t, got, []float32{7})
	})
}
