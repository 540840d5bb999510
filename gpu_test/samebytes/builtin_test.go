package samebytes

import (
	"encoding/binary"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

func must[T any](v T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
}

// checksum takes every NaN as one: its sign and payload are the processor's own.
func checksum(values []float32) uint32 {
	var bytes []byte
	for _, x := range values {
		word := math.Float32bits(x)
		if math.IsNaN(float64(x)) {
			word = math.MaxUint32
		}
		bytes = binary.LittleEndian.AppendUint32(bytes, word)
	}
	return crc32.ChecksumIEEE(bytes)
}

// arguments returns floats of which half have any bits, and half a moderate size. It
// makes them without arithmetic, which could itself differ between platforms.
func arguments(n int) []float32 {
	random := rand.New(rand.NewPCG(1, 5))
	special := []float64{0, 1, 2, 0.5, 3, 8, 10, 1e-40, 88.5, 100, 128, 149, 8192, 1e30, math.Inf(1), math.NaN()}
	values := make([]float32, n)
	for i := range values {
		word := random.Uint32()
		switch random.IntN(8) {
		case 0:
			word = word&(1<<31) | math.Float32bits(float32(special[random.IntN(len(special))]))
		case 1, 2, 3, 4:
			word = word&^(0xff<<23) | (120+random.Uint32N(12))<<23
		}
		values[i] = math.Float32frombits(word)
	}
	return values
}

// expressions have the type vec4f, as x, y and z do.
var expressions = strings.Split(`x * y + z
x / y - z
x % y
fma(x, y, z)
mix(x, y, z)
smoothstep(x, y, z)
sqrt(x) + inverseSqrt(y)
fract(x) + round(y)
exp(x)
exp2(x)
log(x)
log2(x)
pow(x, y)
pow(x, round(y))
sin(x)
cos(x)
tan(x)
asin(x)
acos(x)
atan(x)
atan2(x, y)
sinh(x)
cosh(x)
tanh(x)
asinh(x)
acosh(x)
atanh(x)
ldexp(x, vec4i(y))
frexp(x).fract + vec4f(frexp(y).exp)
vec4f(vec4i(x)) + vec4f(vec4u(y))
vec4f(dot(x, y), length(x), distance(x, y), determinant(mat4x4(x, y, z, x.wzyx)))
normalize(x) + reflect(y, z)
refract(x, y, z.x) + vec4f(cross(x.xyz, y.xyz), 0)
mat4x4(x, y, z, x) * y
quantizeToF16(x)
vec4f(vec4h(x) * vec4h(y) + vec4h(z))
vec4f(tanh(vec4h(x)) + exp(vec4h(y)))
unpack4x8snorm(pack4x8snorm(x)) + unpack4x8unorm(pack4x8unorm(y))
vec4f(unpack2x16float(pack2x16float(x.xy)), unpack2x16unorm(pack2x16unorm(x.zw)))`, "\n")

func TestBuiltins(t *testing.T) {
	const invocations = 4096
	cpu := golden.Open(t, runtime.Options{Driver: "cpu"})
	inputs := arguments(3 * 4 * invocations)
	var sums []uint32
	for _, expression := range expressions {
		m := must(shader.Compile("builtin.wgsl", `enable f16;
			@group(0) @binding(0) var<storage> inputs: array<f32>;
			@group(0) @binding(1) var<storage, read_write> outputs: array<f32>;
			fn input(i: u32) -> vec4f { return vec4f(inputs[4 * i], inputs[4 * i + 1], inputs[4 * i + 2], inputs[4 * i + 3]); }
			@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
				let x = input(3 * id.x);
				let y = input(3 * id.x + 1);
				let z = input(3 * id.x + 2);
				let result = `+expression+`;
				for (var i = 0u; i < 4; i++) { outputs[4 * id.x + i] = result[i]; }
			}`))(t)
		outputs := make([]float32, 4*invocations)
		kernel := must(pipeline.NewCompute(cpu, m, pipeline.ComputeOptions{}))(t)
		if err := kernel.Run(t.Context(), pipeline.Threads(invocations), pipeline.Bindings{"inputs": inputs, "outputs": outputs}); err != nil {
			t.Fatal(err)
		}
		t.Logf("value %d is of %s", len(sums), expression)
		sums = append(sums, checksum(outputs))
	}
	golden.Values(t, "builtins", sums)
}
