package texture

import (
	"fmt"
	"strings"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/internal/rig"
	"github.com/glint/glint/runtime"
)

// swizzled applies a swizzle to a texel.
func swizzled(swizzle string, texel [4]float32) (out [4]float32) {
	sources := append(texel[:], 0, 1)
	for i := range out {
		out[i] = sources[strings.IndexByte("rgba01", swizzle[i])]
	}
	return out
}

func TestSwizzles(t *testing.T) {
	const (
		sample = "textureSampleLevel(t, s, vec2(0.5), 0)"
		load   = "textureLoad(t, vec2(0), 0)"
		gather = "vec4(textureGather(0, t, s, vec2(0.5)).x, textureGather(1, t, s, vec2(0.5)).y, textureGather(2, t, s, vec2(0.5)).z, textureGather(3, t, s, vec2(0.5)).w)"
	)
	tests := []struct {
		format gpu.TextureFormat
		scalar string
		bytes  []byte
		texel  [4]float32
		reads  []string
	}{
		{gpu.FormatRGBA8Unorm, "f32", []byte{51, 102, 153, 204}, [4]float32{0.2, 0.4, 0.6, 0.8}, []string{sample, load, gather}},
		{gpu.FormatBGRA8Unorm, "f32", []byte{51, 102, 153, 204}, [4]float32{0.6, 0.4, 0.2, 0.8}, []string{sample, load}},
		{gpu.FormatR8Unorm, "f32", []byte{51}, [4]float32{0.2, 0, 0, 1}, []string{sample}},
		{gpu.FormatRG8Sint, "i32", []byte{0xfb, 7}, [4]float32{-5, 7, 0, 1}, []string{load, gather}},
		{gpu.FormatDepth16Unorm, "f32", []byte{0x33, 0x33}, [4]float32{0.2, 0, 0, 1}, []string{load}},
		{gpu.FormatStencil8, "u32", []byte{9}, [4]float32{9, 0, 0, 1}, []string{load}},
	}
	rig.Each(t, func(r rig.Rig) {
		r.Need(gpu.FeatureTextureComponentSwizzle)
		sampler, out := r.Sampler(gpu.SamplerState{}), r.Buffer(gpu.BufferStorage, make([]byte, 16))
		for _, test := range tests {
			texture := r.Texture(runtime.TextureDescriptor{Size: gpu.Extent3D{Width: 1}, Format: test.format, Usage: gpu.TextureBinding | gpu.TextureCopyDst})
			r.OK(texture.Write(runtime.TextureRegion{}, test.bytes))
			for _, read := range test.reads {
				kernel := r.Compute(fmt.Sprintf(`
					@group(0) @binding(0) var t: texture_2d<%s>;
					@group(0) @binding(1) var s: sampler;
					@group(0) @binding(2) var<storage, read_write> out: vec4f;
					@compute @workgroup_size(1) fn main() { _ = s; out = vec4f(%s); }`, test.scalar, read), nil)
				for _, swizzle := range []string{"abgr", "rrr1", "10gr"} {
					r.Dispatch(kernel, 1, r.View(texture, runtime.TextureViewDescriptor{Swizzle: swizzle}), sampler, out)
					got, want := rig.Read[[4]float32](r, out)[0], swizzled(swizzle, test.texel)
					for i := range got {
						if max(got[i]-want[i], want[i]-got[i]) > 1e-3 {
							r.T.Errorf("%s as %s, %s: want %v, got %v", test.format, swizzle, read, want, got)
							break
						}
					}
				}
			}
		}
	})
}
