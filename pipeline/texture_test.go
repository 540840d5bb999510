package pipeline_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
)

func noise(width, height int) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range img.Pix {
		img.Pix[i] = byte(uint32(i) * 2654435761 >> 24)
	}
	return img
}

func strip(colors ...color.NRGBA) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, len(colors), 1))
	for x, c := range colors {
		img.SetNRGBA(x, 0, c)
	}
	return img
}

func TestPicturesSurviveARoundTrip(t *testing.T) {
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		part := noise(80, 9).SubImage(image.Rect(3, 2, 70, 7)).(*image.NRGBA)
		for _, img := range []*image.NRGBA{noise(1, 1), noise(65, 3), part} {
			for _, format := range []gpu.TextureFormat{0, gpu.FormatRGBA8UnormSRGB, gpu.FormatBGRA8UnormSRGB, gpu.FormatRGBA16Float, gpu.FormatRGBA32Float} {
				got := must(pipeline.ReadImage(t.Context(), must(pipeline.NewTexture(dev, img, pipeline.TextureOptions{Format: format}))(t)))(t)
				same(t, got.Rect.Size(), img.Rect.Size())
				for y := range got.Rect.Dy() {
					same(t, got.Pix[y*got.Stride:][:got.Stride], img.Pix[y*img.Stride:][:got.Stride])
				}
			}
		}
	})
}

func TestAlphaIsAsStated(t *testing.T) {
	dev := cpu(t)
	premultiplied, gray := image.NewRGBA(image.Rect(0, 0, 1, 1)), image.NewGray(image.Rect(0, 0, 1, 1))
	premultiplied.SetRGBA(0, 0, color.RGBA{R: 51, A: 51})
	gray.Pix[0] = 7
	for _, format := range []gpu.TextureFormat{gpu.FormatRGBA8Unorm, gpu.FormatRGBA32Float} {
		stored := func(img image.Image, premultiply bool) []byte {
			texture := must(pipeline.NewTexture(dev, img, pipeline.TextureOptions{Format: format, Premultiply: premultiply}))(t)
			return must(pipeline.ReadImage(t.Context(), texture))(t).Pix
		}
		for _, img := range []image.Image{premultiplied, strip(color.NRGBA{R: 255, A: 51})} {
			same(t, stored(img, false), []byte{255, 0, 0, 51})
			same(t, stored(img, true), []byte{51, 0, 0, 51})
		}
		same(t, stored(gray, false), []byte{7, 7, 7, 255})
	}
}

func TestMipmapsAverageInLinearLight(t *testing.T) {
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		black := color.NRGBA{A: 255}
		for _, c := range []struct {
			img    *image.NRGBA
			format gpu.TextureFormat
			want   int // the red of the last level
		}{
			{strip(red, black, black, black), gpu.FormatRGBA8Unorm, 64},
			{strip(black, black, black, black, red), gpu.FormatRGBA8Unorm, 51},
			{strip(red, black), gpu.FormatRGBA8UnormSRGB, 188},
		} {
			texture := must(pipeline.NewTexture(dev, c.img, pipeline.TextureOptions{Format: c.format, Mipmaps: true}))(t)
			last := make([]byte, 4)
			ok(t, texture.Read(t.Context(), runtime.TextureRegion{MipLevel: texture.MipLevelCount() - 1}, last))
			if off := int(last[0]) - c.want; off < -1 || off > 1 || last[3] != 255 {
				t.Errorf("%d texels of %s: got %v, want red %d", c.img.Rect.Dx(), c.format, last, c.want)
			}
		}
	})
}

const mirror = `
	@group(0) @binding(0) var source: texture_2d<f32>;
	@group(0) @binding(1) var wrapping: sampler;
	@group(0) @binding(2) var result: texture_storage_2d<rgba8unorm, write>;
	@compute @workgroup_size(3) fn main(@builtin(local_invocation_id) id: vec3u) {
		textureStore(result, id.xy, textureSampleLevel(source, wrapping, -(vec2f(id.xy) + 0.5) / 3, 0));
	}`

func TestPicturesAndSamplersBindDirectly(t *testing.T) {
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		k, faint := kernel(t, dev, mirror), color.NRGBA{R: 201, G: 77, A: 1}
		source, state := strip(red, green, faint), gpu.SamplerState{AddressModeU: gpu.AddressRepeat}
		texture := must(pipeline.NewTexture(dev, source, pipeline.TextureOptions{}))(t)
		for _, b := range []pipeline.Bindings{
			{"source": source, "wrapping": state},
			{"source": texture, "wrapping": state},
			{"source": must(texture.CreateView(runtime.TextureViewDescriptor{}))(t), "wrapping": must(dev.CreateSampler(runtime.SamplerDescriptor{SamplerState: state}))(t)},
		} {
			result := strip(blue, blue, blue, blue, blue)
			b["result"] = result.SubImage(image.Rect(1, 0, 5, 1))
			ok(t, k.Run(t.Context(), one, b))
			same(t, row(result, 0), []color.NRGBA{blue, faint, green, red, blue})
		}
	})
}

func TestWrittenPicturesKeepTheirGrayAndPrecision(t *testing.T) {
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		write := func(format, value string, img image.Image) {
			ok(t, kernel(t, dev, `@group(0) @binding(0) var result: texture_storage_2d<`+format+`, write>;
				@compute @workgroup_size(1) fn main() { textureStore(result, vec2(0), `+value+`); }`,
			).Run(t.Context(), one, pipeline.Bindings{"result": img}))
		}
		gray, deep := image.NewGray(image.Rect(0, 0, 2, 1)), image.NewNRGBA64(image.Rect(3, 4, 4, 5))
		gray.Pix[1] = 200
		write("r32float", "vec4(0.2)", gray)
		same(t, gray.Pix, []byte{51, 200})
		write("rgba32float", "vec4(1000.0 / 65535, -1, 2, 1)", deep)
		same(t, deep.NRGBA64At(3, 4), color.NRGBA64{R: 1000, B: 0xffff, A: 0xffff})
	})
}

func TestTextureErrors(t *testing.T) {
	dev := cpu(t)
	k, img := kernel(t, dev, mirror), noise(3, 1)
	run := func(source, wrapping, result any) error {
		return k.Run(t.Context(), one, pipeline.Bindings{"source": source, "wrapping": wrapping, "result": result})
	}
	fails(t, run([]byte{1}, gpu.SamplerState{}, img), "'source'", "takes an image.Image")
	fails(t, run(img, 1, noise(3, 1)), "'wrapping'", "gpu.SamplerState")
	r := img.Rect
	for _, twice := range []image.Image{
		img, image.NewRGBA(r), image.NewNRGBA64(r), image.NewRGBA64(r), image.NewGray(r), image.NewGray16(r),
		image.NewAlpha(r), image.NewAlpha16(r), image.NewCMYK(r), image.NewPaletted(r, color.Palette{red}),
	} {
		fails(t, run(twice, gpu.SamplerState{}, twice), "overlap")
	}
	fails(t, run(img, gpu.SamplerState{}, image.NewYCbCr(img.Rect, image.YCbCrSubsampleRatio444)), "'result'", "cannot be changed")
	fails(t, run(image.NewUniform(red), gpu.SamplerState{}, img), "'source'", "2000000000")

	second := func(_ *runtime.Texture, err error) error { return err }
	fails(t, second(pipeline.NewTexture(dev, noise(0, 4), pipeline.TextureOptions{})), "0 by 4")
	fails(t, second(pipeline.NewTexture(dev, (*image.RGBA)(nil), pipeline.TextureOptions{})), "nil")
	fails(t, second(pipeline.NewTexture(dev, nil, pipeline.TextureOptions{})), "nil")
	fails(t, second(pipeline.NewTexture(dev, img, pipeline.TextureOptions{Format: gpu.FormatR32Uint})), "r32uint")
	fails(t, pipeline.GenerateMipmaps(nil), "nil")
}
