package pipeline_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

// must returns a function that gives v, or ends a test if there was an error.
func must[T any](v T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		ok(t, err)
		return v
	}
}

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T any](t testing.TB, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// fails checks that err says each of the parts.
func fails(t testing.TB, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got %v, want an error with %q", err, part)
		}
	}
}

func module(t testing.TB, source string) *shader.Module {
	t.Helper()
	return must(shader.Compile("test.wgsl", source))(t)
}

func kernel(t testing.TB, dev *runtime.Device, source string) *pipeline.Compute {
	t.Helper()
	return must(pipeline.NewCompute(dev, module(t, source), pipeline.ComputeOptions{}))(t)
}

func cpu(t testing.TB) *runtime.Device { return golden.Open(t, runtime.Options{Driver: "cpu"}) }

var one = pipeline.Workgroups(1)

const increment = `
	@group(0) @binding(0) var<storage, read_write> data: array<u32>;
	@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) { data[id.x] += 1; }`
