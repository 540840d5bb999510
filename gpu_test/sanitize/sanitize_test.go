package sanitize

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

// A kernel runs as workgroups of 8. In its body, g is the global index, l the
// local one and w that of the workgroup; src and dst hold 16 numbers.
type kernel struct {
	name, decls, body string
	want              string // part of the report
	groups            int    // 2 by default
}

const declarations = `enable f16, subgroups, glint_i64, glint_f64;
@group(0) @binding(0) var<storage> src: array<u32>;
@group(0) @binding(1) var<storage, read_write> dst: array<u32>;
var<workgroup> tile: array<u32, 8>;
var<workgroup> total: u32;
var<workgroup> bins: array<atomic<u32>, 4>;
`

func (k kernel) source() string {
	return declarations + k.decls + `
@compute @workgroup_size(8)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) l: u32) {
let g = id.x; let w = group.x;
` + k.body + "\n}\n"
}

func (k kernel) run(ctx context.Context, t *testing.T, dev *runtime.Device) error {
	t.Helper()
	module, err := shader.Compile("kernel.wgsl", k.source())
	if err != nil {
		t.Fatal(err)
	}
	compute, err := pipeline.NewCompute(dev, module, pipeline.ComputeOptions{})
	if err != nil {
		t.Fatal(err)
	}
	src := []uint32{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}
	return compute.Run(ctx, pipeline.Workgroups(cmp.Or(k.groups, 2)), pipeline.Bindings{"src": src, "dst": make([]uint32, 16)})
}

// check requires the report to have k.want, and to name each line that ends in "// !".
func (k kernel) check(t *testing.T, err error) {
	t.Helper()
	if !strings.Contains(k.source(), "// !") {
		t.Error("no line is marked")
	}
	checkReport(t, err, "kernel.wgsl", k.source(), k.want)
}

func TestPlantedBugs(t *testing.T) {
	dev := golden.Open(t, runtime.Options{Sanitize: true})
	for _, k := range slices.Concat(boundsBugs, workgroupRaces, storageRaces) {
		t.Run(k.name, func(t *testing.T) { k.check(t, k.run(t.Context(), t, dev)) })
	}
}

func TestBugsPassWithoutSanitizer(t *testing.T) {
	dev := golden.Open(t, runtime.Options{Driver: "cpu"})
	for _, k := range slices.Concat(boundsBugs, workgroupRaces) {
		if err := k.run(t.Context(), t, dev); err != nil {
			t.Errorf("%s: %v", k.name, err)
		}
	}
}

func TestSoundKernels(t *testing.T) {
	dev := golden.Open(t, runtime.Options{Sanitize: true})
	for _, k := range soundKernels {
		t.Run(k.name, func(t *testing.T) {
			// Nothing is remembered from one dispatch to the next.
			if err := errors.Join(k.run(t.Context(), t, dev), k.run(t.Context(), t, dev)); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestEndlessLoop(t *testing.T) {
	k := kernel{want: "stopped in this loop", body: `
		for (var i = 0u; i != src[g] + 1; i += 2) { // !
			for (var j = 0u; j < 3; j++) { tile[l]++; }
		}`}
	for _, sanitize := range []bool{false, true} {
		dev := golden.Open(t, runtime.Options{Driver: "cpu", Sanitize: sanitize})
		ctx, cancel := context.WithTimeout(t.Context(), 500*time.Millisecond)
		err := k.run(ctx, t, dev)
		cancel()
		if k.check(t, err); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("the error %v does not wrap the context's", err)
		}
		if err := soundKernels[0].run(t.Context(), t, dev); err != nil {
			t.Errorf("the next run on the device: %v", err)
		}
	}
}
