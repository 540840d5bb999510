package pipeline_test

import (
	"image/color"
	"slices"
	"testing"

	"github.com/x448/float16"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
)

func textureOf[T any](t *testing.T, dev *runtime.Device, size pipeline.TextureSize, format gpu.TextureFormat, texels ...T) *runtime.Texture {
	t.Helper()
	return must(pipeline.NewTextureOf(dev, size, texels, pipeline.TextureOptions{Format: format}))(t)
}

func holds[T any](t *testing.T, texture *runtime.Texture, level int, want ...T) {
	t.Helper()
	same(t, must(pipeline.ReadTexture[T](t.Context(), texture, level))(t), want)
}

var (
	oneTexel  = pipeline.TextureSize{Width: 1, Height: 1}
	twoLayers = pipeline.TextureSize{Width: 1, Height: 1, Layers: 2}
)

func TestTexelsAreConverted(t *testing.T) {
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		h := float16.Fromfloat32
		hdr := textureOf(t, dev, oneTexel, gpu.FormatRGBA16Float, [4]float32{1000, -2, 0.25, 1})
		holds(t, hdr, 0, h(1000), h(-2), h(0.25), h(1))
		holds[float32](t, hdr, 0, 1000, -2, 0.25, 1)
		holds(t, textureOf(t, dev, oneTexel, gpu.FormatRG11B10Ufloat, [3]float32{64, 2, 0.5}), 0, [3]float32{64, 2, 0.5})
		holds(t, textureOf[uint32](t, dev, oneTexel, gpu.FormatRGB10A2Uint, 1000, 2, 3, 1), 0, [4]uint32{1000, 2, 3, 1})
		holds[int32](t, textureOf[int8](t, dev, twoLayers, gpu.FormatR8Sint, -5, 7), 0, -5, 7)

		blueFirst := textureOf(t, dev, oneTexel, gpu.FormatBGRA8Unorm, red)
		holds(t, blueFirst, 0, red)
		holds[float32](t, blueFirst, 0, 1, 0, 0, 1)
		same(t, topRow(t, blueFirst), []color.NRGBA{red})

		for want, texture := range map[gpu.TextureFormat]*runtime.Texture{
			gpu.FormatRGBA8Unorm: textureOf(t, dev, oneTexel, 0, red),
			gpu.FormatRG32Float:  textureOf(t, dev, oneTexel, 0, point{}),
			gpu.FormatR16Float:   textureOf(t, dev, oneTexel, 0, h(0)),
			gpu.FormatR16Uint:    textureOf[uint16](t, dev, oneTexel, 0),
		} {
			same(t, texture.Format(), want)
		}
	})
}

func TestDepthAndStencilAsSlices(t *testing.T) {
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		size, want := pipeline.TextureSize{Width: 3, Height: 1, Layers: 2}, []float32{0, 0.25, 0.5, 0.125, 0.75, 1}
		for _, format := range []gpu.TextureFormat{gpu.FormatDepth16Unorm, gpu.FormatDepth24Plus, gpu.FormatDepth32Float, gpu.FormatDepth24PlusStencil8} {
			texture := textureOf[float32](t, dev, size, format)
			if format.Info().Stencil {
				ok(t, pipeline.WriteTexture(texture, 0, []uint8{1, 2, 3, 4, 5, 6}))
			}
			ok(t, pipeline.WriteTexture(texture, 0, want))
			got := must(pipeline.ReadTexture[float32](t.Context(), texture, 0))(t)
			if !slices.EqualFunc(got, want, func(a, b float32) bool { return max(a-b, b-a) < 1e-4 }) {
				t.Errorf("%s: got %v, want %v", format, got, want)
			}
			if format.Info().Stencil {
				holds[uint32](t, texture, 0, 1, 2, 3, 4, 5, 6)
			}
		}
	})
}

func TestShadersSeeEachShape(t *testing.T) {
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		k := kernel(t, dev, `
			@group(0) @binding(0) var line: texture_1d<u32>;
			@group(0) @binding(1) var layers: texture_2d_array<u32>;
			@group(0) @binding(2) var volume: texture_3d<u32>;
			@group(0) @binding(3) var cube: texture_cube<f32>;
			@group(0) @binding(4) var nearest: sampler;
			@group(0) @binding(5) var<storage, read_write> seen: vec4u;
			@compute @workgroup_size(1) fn main() {
				seen = vec4(textureLoad(line, 5, 0).x, textureLoad(layers, vec2(1, 0), 2, 0).x, textureLoad(volume, vec3(0, 1, 1), 0).x,
					u32(textureSampleLevel(cube, nearest, vec3(0, -1, 0), 0).x));
			}`)
		var seen [4]uint32
		ok(t, k.Run(t.Context(), one, pipeline.Bindings{
			"line":    textureOf(t, dev, pipeline.TextureSize{Width: 12}, 0, count(12)...),
			"layers":  textureOf(t, dev, pipeline.TextureSize{Width: 2, Height: 2, Layers: 3}, 0, count(12)...),
			"volume":  textureOf(t, dev, pipeline.TextureSize{Width: 2, Height: 2, Depth: 3}, 0, count(12)...),
			"cube":    textureOf[float32](t, dev, pipeline.TextureSize{Width: 1, Height: 1, Layers: 6}, gpu.FormatR16Float, 10, 11, 12, 13, 14, 15),
			"nearest": gpu.SamplerState{}, "seen": &seen,
		}))
		same(t, seen, [4]uint32{5, 9, 6, 13})
	})
}

func TestMipLevelsAsSlices(t *testing.T) {
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		o := pipeline.TextureOptions{Format: gpu.FormatR16Float, Mipmaps: true}
		layers := must(pipeline.NewTextureOf(dev, pipeline.TextureSize{Width: 2, Height: 1, Layers: 2}, []float32{10, 20, 300, 500}, o))(t)
		holds[float32](t, layers, 1, 15, 400)
		volume := must(pipeline.NewTextureOf[float32](dev, pipeline.TextureSize{Width: 1, Height: 1, Depth: 4}, nil, o))(t)
		ok(t, pipeline.WriteTexture(volume, 1, []float32{1, 2}))
		holds[float32](t, volume, 1, 1, 2)
	})
}

func TestCopiesBetweenBuffersAndTextures(t *testing.T) {
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		batch := pipeline.NewBatch(dev)
		for _, width := range []int{3, 64} { // The wider needs no padding.
			n := width * 2 * 2
			texture := textureOf[uint32](t, dev, pipeline.TextureSize{Width: width, Height: 2, Layers: 2}, 0)
			from, to := must(pipeline.NewBuffer(dev, count(n+1)))(t), must(pipeline.NewEmptyBuffer[uint32](dev, n+1))(t)
			batch.CopyToTexture(texture, from.Slice(1, n+1))
			batch.CopyFromTexture(to.Slice(1, n+1), texture)
			ok(t, batch.Submit())
			holds(t, texture, 0, count(n + 1)[1:]...)
			same(t, read(t, to), count(n+1))

			batch.CopyToTexture(texture, from)
			fails(t, batch.Submit(), "CopyToTexture", "elements, but a Buffer[uint32]")
			batch.CopyFromTexture(to, textureOf[uint32](t, dev, oneTexel, gpu.FormatR8Uint))
			fails(t, batch.Submit(), "cannot convert")
		}
	})
}

func TestReadingsSeeTheirOwnMoment(t *testing.T) {
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		buffer, texture := must(pipeline.NewBuffer(dev, count(4)))(t), textureOf(t, dev, oneTexel, gpu.FormatBGRA8Unorm, red)
		ofBuffer, ofTexture := must(buffer.Slice(1, 3).StartRead())(t), must(pipeline.StartReadTexture[color.NRGBA](texture, 0))(t)
		ok(t, buffer.Set(make([]uint32, 4)))
		ok(t, pipeline.WriteTexture(texture, 0, []color.NRGBA{green}))
		for range 2 {
			same(t, must(ofBuffer.Wait(t.Context()))(t), []uint32{1, 2})
			same(t, must(ofTexture.Wait(t.Context()))(t), []color.NRGBA{red})
		}
		same(t, ofBuffer.Done() && ofTexture.Done(), true)
	})
}

func TestTexelErrors(t *testing.T) {
	dev := cpu(t)
	picture, depth := textureOf(t, dev, oneTexel, 0, red), textureOf[float32](t, dev, oneTexel, gpu.FormatDepth32Float)
	fails(t, pipeline.WriteTexture(picture, 0, []float32{1}), "takes 4 of float32", "not 1")
	fails(t, pipeline.WriteTexture(picture, 0, []point{{}, {}}), "4 channels", "has 2")
	fails(t, pipeline.WriteTexture(picture, 0, []uint32{1}), "uint32: use float32")
	fails(t, pipeline.WriteTexture(picture, 0, []bar{{}}), "is no texel")
	fails(t, pipeline.WriteTexture(picture, 0, []float64{1}), "float64")
	fails(t, pipeline.WriteTexture(picture, 1, []byte{}), "no mip level 1")
	fails(t, pipeline.WriteTexture(depth, 0, []uint32{1}), "depth is a float32")
	fails(t, pipeline.WriteTexture(nil, 0, []byte{}), "texture is nil")
	blocks := textureOf(t, dev, pipeline.TextureSize{Width: 4, Height: 4}, gpu.FormatBC1RGBAUnorm, []byte("8 bytes!")...)
	holds(t, blocks, 0, []byte("8 bytes!")...)
	fails(t, pipeline.WriteTexture(blocks, 0, []float32{}), "blocks as bytes")
	_, err := pipeline.LayerView(picture, 1, 0)
	fails(t, err, "no layer 1")

	for want, size := range map[string]pipeline.TextureSize{
		"cannot have the size": {}, "not both": {Width: 1, Height: 1, Layers: 1, Depth: 1}, "needs a Height": {Width: 1, Layers: 2}, "four channels": oneTexel,
	} {
		_, err := pipeline.NewTextureOf[[3]float32](dev, size, nil, pipeline.TextureOptions{})
		fails(t, err, want)
	}
}
