package conformance

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/glint/glint/internal/corpus"
	"github.com/glint/glint/shader"
)

// TestMatrixWGSL compiles again what the WGSL writer makes of each program with subgroup
// matrices. Writing that once more must change nothing.
func TestMatrixWGSL(t *testing.T) {
	for _, family := range corpus.Verdicts(t) {
		if !strings.HasPrefix(family.Name, "matrix/") {
			continue
		}
		valid := slices.DeleteFunc(family.Cases(t), func(c corpus.Verdict) bool { return c.Expect == corpus.Error })
		for i, err := range each(len(valid), func(i int) error { return checkRewritten(valid[i]) }) {
			if err != nil {
				t.Errorf("%s: %v", valid[i].ID, err)
			}
		}
	}
}

func checkRewritten(c corpus.Verdict) error {
	stages, err := stagesOf(c)
	if err != nil {
		return err
	}
	for _, stage := range stages {
		text := stage.WGSL()
		module, err := shader.Compile("written.wgsl", text)
		if err != nil {
			return fmt.Errorf("%w\nin\n%s", err, text)
		}
		again, err := module.Specialize("", nil)
		if err != nil {
			return err
		}
		if again.WGSL() != text {
			return fmt.Errorf("written as\n%s\nand then as\n%s", text, again.WGSL())
		}
	}
	return nil
}

// Subgroup matrices bring Vulkan's memory model, under which all that is shared is spelled otherwise.
func TestMatrixMemoryModel(t *testing.T) {
	validate(t, []corpus.Verdict{{ID: "matrix/memory-model", WGSL: `
		enable chromium_experimental_subgroup_matrix;
		struct Data { count: atomic<u32>, numbers: array<vec3f> }
		@group(0) @binding(0) var<storage, read_write> data: Data;
		@group(0) @binding(1) var image: texture_storage_2d<r32float, read_write>;
		var<workgroup> flag: f32;
		@compute @workgroup_size(64) fn main(@builtin(local_invocation_id) id: vec3u) {
			subgroupMatrixStore<row_major>(&data.numbers, 0, subgroup_matrix_result<f32, 8, 8>(workgroupUniformLoad(&flag)), 2);
			storageBarrier();
			textureStore(image, id.xy, data.numbers[atomicAdd(&data.count, 1)].xyzz);
			textureBarrier();
			data.numbers[id.x] = textureLoad(image, id.yx).xyz;
		}`}}, new(score))
}
