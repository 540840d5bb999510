package semantics

import (
	"bytes"
	"encoding/binary"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/reflect"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// compile skips the test if the module enables something that the device lacks.
func compile(t *testing.T, device *runtime.Device, source string) *shader.Module {
	t.Helper()
	module, err := shader.Compile("test.wgsl", source)
	ok(t, err)
	if lacks := reflect.Of(module).EntryPoints[0].Features &^ device.Features(); lacks != 0 {
		t.Skipf("the device lacks %v", lacks)
	}
	return module
}

func dispatch(t *testing.T, device *runtime.Device, source string, grid pipeline.Grid, bindings pipeline.Bindings) {
	t.Helper()
	kernel, err := pipeline.NewCompute(device, compile(t, device, source), pipeline.ComputeOptions{})
	ok(t, err)
	ok(t, kernel.Run(t.Context(), grid, bindings))
}

func bytesOf(words []uint32) []byte {
	b, _ := binary.Append(nil, binary.LittleEndian, words) // words always encode
	return b
}

func wordsOf(b []byte) []uint32 {
	words := make([]uint32, len(b)/4)
	for i := range words {
		words[i] = binary.LittleEndian.Uint32(b[4*i:])
	}
	return words
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// untouched is what a word of "out" holds until the shader writes it.
const untouched = 0xdddddddd

// A kernel is one workgroup that reads the variable "in", if it has one, and
// leaves want in "out".
type kernel struct {
	name, source string
	in, want     []uint32
}

func runKernels(t *testing.T, kernels []kernel) {
	golden.Each(t, func(t *testing.T, device *runtime.Device) {
		for _, k := range kernels {
			t.Run(k.name, func(t *testing.T) {
				out := bytes.Repeat(bytesOf([]uint32{untouched}), len(k.want))
				bindings := pipeline.Bindings{"out": out}
				if k.in != nil {
					bindings["in"] = bytesOf(k.in)
				}
				dispatch(t, device, k.source, pipeline.Workgroups(1), bindings)
				equal(t, wordsOf(out), k.want)
			})
		}
	})
}

// Declarations that most kernels start with.
const (
	in   = "@group(0) @binding(0) var<storage> in: array<u32>;\n"
	out  = "@group(0) @binding(1) var<storage, read_write> out: array<u32>;\n"
	once = "@compute @workgroup_size(1) fn main() "
)
