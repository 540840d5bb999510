package golden_test

import (
	"testing"

	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

const rootsWGSL = `
@group(0) @binding(0) var<storage, read_write> data: array<f32>;

@compute @workgroup_size(4)
fn main(@builtin(global_invocation_id) id: vec3u) {
	data[id.x] = sqrt(data[id.x]);
}`

// t stands for the parameter of a test function.
var t *testing.T

// The first run needs the flag -update, which writes testdata/roots.txt.
func Example() {
	mod, err := shader.Compile("roots.wgsl", rootsWGSL)
	if err != nil {
		t.Fatal(err)
	}
	golden.EachWith(t, runtime.Options{Sanitize: true}, func(t *testing.T, dev *runtime.Device) {
		k, err := pipeline.NewCompute(dev, mod, pipeline.ComputeOptions{})
		if err != nil {
			t.Fatal(err)
		}
		data := []float32{1, 2, 3, 4}
		if err := k.Run(t.Context(), pipeline.Threads(len(data)), pipeline.Bindings{"data": data}); err != nil {
			t.Fatal(err)
		}
		golden.Values(t, "roots", data, golden.ULP(4))
	})
}
