package graphics

import (
	"bytes"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/internal/rig"
	"github.com/glint/glint/runtime"
)

// counting returns n bytes that differ from their neighbors, and are not zero.
func counting(n int) []byte {
	b := make([]byte, n)
	for i := range b {
		b[i] = byte(1 + i%251)
	}
	return b
}

func TestTextureCopies(t *testing.T) {
	texture := func(r rig.Rig, dimension gpu.TextureDimension, w, h, d, levels uint32) *runtime.Texture {
		return r.Texture(runtime.TextureDescriptor{
			Size: gpu.Extent3D{Width: w, Height: h, DepthOrArrayLayers: d}, Dimension: dimension,
			Format: gpu.FormatR8Uint, MipLevelCount: levels, Usage: textureUses,
		})
	}
	all := runtime.TextureRegion{}
	tests := map[string]func(rig.Rig){
		"1d": func(r rig.Rig) {
			t := texture(r, gpu.Texture1D, 6, 1, 1, 1)
			r.OK(t.Write(runtime.TextureRegion{Origin: gpu.Origin3D{X: 3}}, []byte{7, 8, 9}))
			rig.Equal(r, r.Texels(t, all, 6), 0, 0, 0, 7, 8, 9)
		},
		"widths around the row alignment": func(r rig.Rig) {
			for _, width := range []int{1, 255, 256, 257} {
				t := texture(r, gpu.Texture2D, uint32(width), 3, 1, 1)
				r.OK(t.Write(all, counting(3*width)))
				rig.Equal(r, r.Texels(t, all, 3*width), counting(3*width)...)
			}
		},
		"between levels of one texture": func(r rig.Rig) {
			t := texture(r, gpu.Texture2D, 5, 4, 1, 3)
			r.OK(t.Write(all, counting(20)))
			r.Encode(func(e *runtime.CommandEncoder) {
				e.CopyTextureToTexture(runtime.TexelCopyTexture{Texture: t, Origin: gpu.Origin3D{X: 3, Y: 1}},
					runtime.TexelCopyTexture{Texture: t, MipLevel: 1, Origin: gpu.Origin3D{X: 1}}, gpu.Extent3D{Width: 1, Height: 2})
			})
			rig.Equal(r, r.Texels(t, runtime.TextureRegion{MipLevel: 1}, 4), 0, 9, 0, 14)
			rig.Equal(r, r.Texels(t, runtime.TextureRegion{MipLevel: 2}, 1), 0)
		},
		"layers to a volume and back": func(r rig.Rig) {
			layers, volume := texture(r, gpu.Texture2D, 2, 1, 3, 1), texture(r, gpu.Texture3D, 2, 1, 3, 1)
			r.OK(layers.Write(all, counting(6)))
			r.Encode(func(e *runtime.CommandEncoder) {
				two := gpu.Extent3D{Width: 2, DepthOrArrayLayers: 2}
				e.CopyTextureToTexture(runtime.TexelCopyTexture{Texture: layers, Origin: gpu.Origin3D{Z: 1}}, runtime.TexelCopyTexture{Texture: volume}, two)
				e.CopyTextureToTexture(runtime.TexelCopyTexture{Texture: volume, Origin: gpu.Origin3D{Z: 1}}, runtime.TexelCopyTexture{Texture: layers}, two)
			})
			rig.Equal(r, r.Texels(volume, all, 6), 3, 4, 5, 6, 0, 0)
			rig.Equal(r, r.Texels(layers, all, 6), 5, 6, 0, 0, 5, 6)
		},
		"a line to a plane, a volume and back": func(r rig.Rig) {
			line, plane, volume := texture(r, gpu.Texture1D, 4, 1, 1, 1), texture(r, gpu.Texture2D, 2, 2, 1, 1), texture(r, gpu.Texture3D, 2, 1, 2, 1)
			r.OK(line.Write(all, counting(4)))
			r.Encode(func(e *runtime.CommandEncoder) {
				stops := []runtime.TexelCopyTexture{
					{Texture: line, Origin: gpu.Origin3D{X: 2}}, {Texture: plane, Origin: gpu.Origin3D{Y: 1}},
					{Texture: volume, Origin: gpu.Origin3D{Z: 1}}, {Texture: line},
				}
				for i, to := range stops[1:] {
					e.CopyTextureToTexture(stops[i], to, gpu.Extent3D{Width: 2})
				}
			})
			rig.Equal(r, r.Texels(line, all, 4), 3, 4, 3, 4)
		},
		"layers of depth": func(r rig.Rig) {
			t := r.Texture(runtime.TextureDescriptor{
				Size: gpu.Extent3D{Width: 2, DepthOrArrayLayers: 3}, Format: gpu.FormatDepth16Unorm, Usage: textureUses,
			})
			r.OK(t.Write(runtime.TextureRegion{Origin: gpu.Origin3D{Z: 1}}, counting(8)))
			rig.Equal(r, r.Texels(t, all, 12), append(make([]byte, 4), counting(8)...)...)
		},
		"a small compressed level": func(r rig.Rig) {
			r.Need(gpu.FeatureTextureCompressionBC)
			compressed := func(width, levels uint32) *runtime.Texture {
				return r.Texture(runtime.TextureDescriptor{
					Size: gpu.Extent3D{Width: width, Height: 4}, Format: gpu.FormatBC1RGBAUnorm, MipLevelCount: levels, Usage: textureUses,
				})
			}
			from, to := compressed(12, 3), compressed(8, 1)
			level := runtime.TextureRegion{MipLevel: 1} // 6x2 texels, in two blocks
			r.OK(from.Write(level, counting(16)))
			rig.Equal(r, r.Texels(from, level, 16), counting(16)...)
			r.Encode(func(e *runtime.CommandEncoder) {
				e.CopyTextureToTexture(runtime.TexelCopyTexture{Texture: from, MipLevel: 1}, runtime.TexelCopyTexture{Texture: to}, to.Size())
			})
			rig.Equal(r, r.Texels(to, all, 16), counting(16)...)
		},
		"storage": func(r rig.Rig) {
			t := r.Texture(runtime.TextureDescriptor{Size: gpu.Extent3D{Width: 2}, Format: gpu.FormatR32Uint, Usage: textureUses | gpu.TextureStorageBinding})
			r.OK(t.Write(all, rig.Bytes[uint32](3, 4)))
			square := r.Compute(`@group(0) @binding(0) var t: texture_storage_2d<r32uint, read_write>;
				@compute @workgroup_size(2) fn main(@builtin(local_invocation_id) id: vec3u) {
				  let x = textureLoad(t, id.xy); textureStore(t, id.xy, x * x);
				}`, nil)
			r.Dispatch(square, 1, r.Whole(t))
			r.Dispatch(square, 1, r.Whole(t))
			rig.Equal(r, r.Texels(t, all, 8), rig.Bytes[uint32](81, 256)...)
		},
	}
	for _, dimension := range []gpu.TextureDimension{gpu.Texture2D, gpu.Texture3D} {
		tests["strides in "+dimension.String()] = func(r rig.Rig) {
			t := texture(r, dimension, 3, 2, 2, 1)
			source := counting(3 + 512*4 + 2)
			from, to := r.Buffer(0, source), r.Buffer(0, bytes.Repeat([]byte{255}, 1024))
			at, size := runtime.TexelCopyTexture{Texture: t, Origin: gpu.Origin3D{X: 1}}, gpu.Extent3D{Width: 2, Height: 2, DepthOrArrayLayers: 2}
			r.Encode(func(e *runtime.CommandEncoder) {
				e.CopyBufferToTexture(runtime.TexelCopyBuffer{Buffer: from, Offset: 3, BytesPerRow: 512, RowsPerImage: 3}, at, size)
				e.CopyTextureToBuffer(at, runtime.TexelCopyBuffer{Buffer: to, Offset: 5, BytesPerRow: 256, RowsPerImage: 2}, size)
			})
			var texels []byte
			padded := bytes.Repeat([]byte{255}, 1024)
			for i, row := range []int{0, 1, 3, 4} {
				pair := source[3+512*row:][:2]
				texels = append(texels, 0, pair[0], pair[1])
				copy(padded[5+256*i:], pair)
			}
			rig.Equal(r, r.Texels(t, all, 12), texels...)
			rig.Holds(r, to, padded...)
		}
	}
	cases(t, tests)
}
