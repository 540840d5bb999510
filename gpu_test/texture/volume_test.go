package texture

import (
	"slices"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/internal/rig"
	"github.com/glint/glint/runtime"
)

// Each slice of a compressed volume is made of flat blocks, and is filtered with its neighbors.
func TestCompressedVolume(t *testing.T) {
	// A block of BC4 whose indices are all zero has the value of its first byte throughout.
	blocks := func(values ...byte) (data []byte) {
		for _, v := range values {
			data = append(data, v, 0, 0, 0, 0, 0, 0, 0)
		}
		return data
	}
	rig.Each(t, func(r rig.Rig) {
		r.Need(gpu.FeatureTextureCompressionBCSliced3D)
		desc := runtime.TextureDescriptor{
			Size: gpu.Extent3D{Width: 8, Height: 4, DepthOrArrayLayers: 5}, Dimension: gpu.Texture3D, MipLevelCount: 3,
			Format: gpu.FormatBC4RUnorm, Usage: gpu.TextureBinding | gpu.TextureCopySrc | gpu.TextureCopyDst,
		}
		source, volume := r.Texture(desc), r.Texture(desc)
		middle := gpu.Extent3D{Width: 8, Height: 4, DepthOrArrayLayers: 3}
		r.OK(source.Write(runtime.TextureRegion{Size: middle}, blocks(10, 20, 30, 40, 50, 60)))
		r.Encode(func(e *runtime.CommandEncoder) {
			e.CopyTextureToTexture(runtime.TexelCopyTexture{Texture: source}, runtime.TexelCopyTexture{Texture: volume, Origin: gpu.Origin3D{Z: 1}}, middle)
		})
		r.OK(volume.Write(runtime.TextureRegion{MipLevel: 1}, blocks(70, 80))) // 4x2x2 texels, which their blocks overhang

		if got, want := r.Texels(volume, runtime.TextureRegion{}, 10*8), blocks(0, 0, 10, 20, 30, 40, 50, 60, 0, 0); !slices.Equal(got, want) {
			r.T.Errorf("want the blocks %v, got %v", want, got)
		}
		kernel := r.Compute(`
			@group(0) @binding(0) var t: texture_3d<f32>;
			@group(0) @binding(1) var s: sampler;
			@group(0) @binding(2) var<storage, read_write> out: array<u32>;
			@compute @workgroup_size(1) fn main() {
				let reds = array(
					textureLoad(t, vec3(0, 0, 0), 0).r, textureLoad(t, vec3(3, 3, 1), 0).r, textureLoad(t, vec3(4, 0, 3), 0).r,
					textureLoad(t, vec3(3, 1, 1), 1).r, textureLoad(t, vec3(1, 0, 0), 2).r,
					textureSampleLevel(t, s, vec3(0.25, 0.5, 0.4), 0).r, // halfway between the slices 1 and 2
				);
				for (var i = 0; i < 6; i++) { out[i] = u32(round(255 * reds[i])); }
			}`, nil)
		out := r.Buffer(gpu.BufferStorage, make([]byte, 6*4))
		r.Dispatch(kernel, 1, r.Whole(volume), r.Sampler(gpu.SamplerState{MagFilter: gpu.FilterLinear, MinFilter: gpu.FilterLinear}), out)
		rig.Holds[uint32](r, out, 0, 10, 60, 80, 0, 20)
	})
}
