package modules

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

func kernel(t *testing.T, dev *runtime.Device, files map[string]string, overrides shader.Overrides) *pipeline.Compute {
	t.Helper()
	fsys := fstest.MapFS{}
	for name, text := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	m, err := shader.Load(fsys, "main.wesl", shader.LoadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	k, err := pipeline.NewCompute(dev, m, pipeline.ComputeOptions{Overrides: overrides})
	if err != nil {
		t.Fatal(err)
	}
	return k
}

// Each sort of declaration comes twice under one name, and one hides a builtin that
// the other file calls.
var twins = map[string]string{
	"main.wesl": `
		import package::{a, lib::b, io::out as result};
		@compute @workgroup_size(1) fn main() {
			result[0] = a::value();
			result[1] = b::value();
		}`,
	"io.wesl": "@group(0) @binding(0) var<storage, read_write> out: array<u32>;",
	"a.wesl": `
		struct Params { n: u32 }
		@group(0) @binding(1) var<uniform> params: Params;
		override scale = 1u;
		fn min(x: u32, y: u32) -> u32 { return x + y; }
		fn value() -> u32 { return min(params.n, 100) * scale; }`,
	"lib/b.wgsl": `
		struct Params { first: u32, n: u32 }
		@group(0) @binding(2) var<uniform> params: Params;
		override scale = 1u;
		fn value() -> u32 { return min(params.n, 100) * scale; }`,
}

func TestPathsTellTwinsApart(t *testing.T) {
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		k := kernel(t, dev, twins, shader.Overrides{"package::a::scale": 2, "package::lib::b::scale": 3})
		a, b := struct{ N uint32 }{5}, struct{ First, N uint32 }{1, 7}
		for _, names := range [][3]string{
			{"out", "package::a::params", "package::lib::b::params"},
			{"package::io::out", "a::params", "b::params"},
		} {
			out := make([]uint32, 2)
			if err := k.Run(t.Context(), pipeline.Workgroups(1), pipeline.Bindings{names[0]: out, names[1]: a, names[2]: b}); err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff([]uint32{210, 21}, out); diff != "" {
				t.Errorf("by %v (-want +got):\n%s", names, diff)
			}
		}
		for want, bindings := range map[string]pipeline.Bindings{
			"2 variables named 'params': tell them apart as 'package::a::params'": {"out": []uint32{0}, "params": a},
			"'out' is bound twice":       {"out": []uint32{0}, "io::out": []uint32{0}, "a::params": a, "b::params": b},
			"no variable named 'result'": {"result": []uint32{0}, "a::params": a, "b::params": b},
		} {
			if err := k.Run(t.Context(), pipeline.Workgroups(1), bindings); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want an error with %q", err, want)
			}
		}
	})
}

func TestSanitizerNamesTheImportedFile(t *testing.T) {
	dev := golden.Open(t, runtime.Options{Driver: "cpu", Sanitize: true})
	k := kernel(t, dev, map[string]string{
		"main.wesl":   "@compute @workgroup_size(1) fn main() { package::lib::io::put(4); }",
		"lib/io.wesl": "@group(0) @binding(0) var<storage, read_write> out: array<u32>;\r\n@if(DEBUG) const unused = 1;\r\nfn put(i: u32) {\r\n  out[i] = 1;\r\n}",
	}, nil)
	err := k.Run(t.Context(), pipeline.Workgroups(1), pipeline.Bindings{"out": make([]uint32, 2)})
	if err == nil || !strings.Contains(err.Error(), "lib/io.wesl:4:3") || !strings.Contains(err.Error(), "out") {
		t.Errorf("got %v, want a report on 'out' at lib/io.wesl:4:3", err)
	}
}
