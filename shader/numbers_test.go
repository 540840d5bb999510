package shader_test

import (
	"strings"
	"testing"

	"github.com/glint/glint/internal/testenv"
	"github.com/glint/glint/shader"
)

// numbers uses each of glint's numeric extensions, and each pass that serves them.
const numbers = `enable f16, glint_i64, glint_f64, glint_atomic_f32, glint_strict_float;
	struct Totals { sum: atomic<f32>, count: atomic<u64> }
	@group(0) @binding(0) var<storage, read_write> totals: Totals;
	@group(0) @binding(1) var<uniform> list: array<i64, 3>;
	@group(0) @binding(2) var<storage, read_write> raw: buffer;
	var<workgroup> partial: array<atomic<f32>, 70>;
	override least = -0x7fffffffffffffffli - 1;
	@compute @workgroup_size(8) fn main(@builtin(local_invocation_index) i: u32) {
		let n = vec2(list[i] % least, i64(i));
		let m = mat2x2(vec2<f64>(n), radians(vec2<f64>(bitcast<vec4h>(n.x).xy)));
		*bufferView<vec2<f64>>(&raw, 16) = m * m[1] + dot(m[0], m[1]);
		atomicAdd(&totals.count, u64(countLeadingZeros(insertBits(n, -n, i, 7)).y) + u64(i32(m[0].x)) + u64(f16(n.y)));
		atomicSub(&partial[i], f32(n.x));
		atomicAdd(&totals.sum, workgroupUniformLoad(&partial[0]));
	}`

func numbersStage(t *testing.T, source string, overrides shader.Overrides) (*shader.Stage, error) {
	t.Helper()
	module, err := shader.Compile("numbers.wgsl", source)
	if err != nil {
		t.Fatalf("%v\n%s", err, source)
	}
	return module.Specialize("main", overrides)
}

func TestNumericExtensionsInBothWriters(t *testing.T) {
	stage, err := numbersStage(t, numbers, nil)
	if err != nil {
		t.Fatal(err)
	}
	text := stage.WGSL()
	if strings.Contains(text, "atomic<f32>") || !strings.Contains(text, "enable glint_strict_float;") {
		t.Errorf("want strict floats and no float atomics in\n%s", text)
	}
	rewritten, err := numbersStage(t, text, nil)
	if err != nil {
		t.Fatal(err)
	}
	var modules [][]byte
	for _, s := range []*shader.Stage{stage, rewritten} {
		for _, native := range []bool{false, true} {
			module, err := s.SPIRV(shader.SPIRVOptions{Float32AtomicAdd: native})
			if err != nil {
				t.Fatal(err)
			}
			modules = append(modules, module)
		}
	}
	for i, err := range testenv.ValidateSPIRV(t, modules) {
		if err != nil {
			t.Errorf("module %d: %v", i, err)
		}
	}
}

func TestWideOverrideIsNeverRounded(t *testing.T) {
	if _, err := numbersStage(t, numbers, shader.Overrides{"least": 1<<53 - 1}); err != nil {
		t.Error(err)
	}
	_, err := numbersStage(t, numbers, shader.Overrides{"least": 1<<53 + 1})
	if err == nil || !strings.Contains(err.Error(), "2^53") {
		t.Errorf("got %v, want an error that gives the limit", err)
	}
}
