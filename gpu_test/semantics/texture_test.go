package semantics

import (
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
)

func TestSizesOfLevels(t *testing.T) {
	const source = out + `
		@group(0) @binding(0) var layers: texture_2d_array<f32>;
		@compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {
			let size = textureDimensions(layers, i32(i));
			out[i] = 100 * size.x + 10 * size.y + textureNumLayers(layers);
		}`
	golden.Each(t, func(t *testing.T, device *runtime.Device) {
		layers, err := device.CreateTexture(runtime.TextureDescriptor{
			Size: gpu.Extent3D{Width: 11, Height: 3, DepthOrArrayLayers: 6}, MipLevelCount: 4,
			Format: gpu.FormatR8Unorm, Usage: gpu.TextureBinding,
		})
		ok(t, err)
		got := make([]uint32, 4)
		dispatch(t, device, source, pipeline.Workgroups(1), pipeline.Bindings{"layers": layers, "out": got})
		equal(t, got, []uint32{1136, 516, 216, 116})
	})
}
