package golden

import (
	"image"
	"math"
	"os"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func floatTexture(dev *runtime.Device, values ...float32) *runtime.Texture {
	return must(pipeline.NewTextureOf(dev, pipeline.TextureSize{Width: 2, Height: len(values) / 2}, values,
		pipeline.TextureOptions{Format: gpu.FormatR32Float}))
}

func TestTexture(t *testing.T) {
	t.Chdir(t.TempDir())
	dev := Open(t, runtime.Options{Driver: cpuDriver})
	compare := func(texture *runtime.Texture, options ...Option) func(testing.TB) {
		return func(t testing.TB) { Texture(t, "hdr", texture, options...) }
	}
	nan := floatTexture(dev, -3, 0, float32(math.NaN()), 1000)
	brighter := floatTexture(dev, -3, 0, 2, 1001)
	withUpdate(t, true, func() {
		expect(t, compare(floatTexture(dev, -3, 0, 2, 1000)))
		expect(t, compare(nan), "NaN at (0, 1)")
	})
	withUpdate(t, false, func() {
		expect(t, compare(brighter), "1 of 4 pixels", "at (1, 1): got [1001], want [1000]")
		expect(t, compare(brighter, Tolerance(1)))
		expect(t, compare(nan, Tolerance(math.Inf(1)), Outliers(1)), "NaN at (0, 1)")
		expect(t, compare(floatTexture(dev, 1, 2)), "2×1 with 1 channels, want 2×2")
		expect(t, compare(nil), "nil")
		if err := os.Truncate("testdata/hdr.npy", npyHeaderSize+4); err != nil {
			t.Fatal(err)
		}
		expect(t, compare(brighter), "do not fit the shape (2, 2, 1)")
	})
}

func TestNaNIsNeverAccepted(t *testing.T) {
	t.Chdir(t.TempDir())
	dev := Open(t, runtime.Options{Driver: cpuDriver})
	nan := float32(math.NaN())
	black := must(pipeline.ReadImage(t.Context(), floatTexture(dev, 0, 0, 0, 0)))
	spoilt := must(pipeline.ReadImage(t.Context(), floatTexture(dev, 0, 0, 0, nan)))
	top := image.Rect(0, 0, 2, 1)
	withUpdate(t, true, func() {
		Image(t, "whole", black)
		Image(t, "top", black.SubImage(top))
	})
	withUpdate(t, false, func() {
		expect(t, func(t testing.TB) { Image(t, "whole", spoilt, Tolerance(255), Outliers(1)) }, "NaN at (1, 1)")
		expect(t, func(t testing.TB) { Image(t, "top", spoilt.SubImage(top)) })
	})
	expect(t, compareValues(t, []float32{1, 2}, "", []float32{1, nan}, Outliers(1)), "[1]: got NaN")
}

func TestDepthClearedToZero(t *testing.T) {
	t.Chdir(t.TempDir())
	module := must(shader.Compile("wall.wgsl", `
		@vertex fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
			return vec4f(array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i], 0.25, 1);
		}
		@fragment fn fs() -> @location(0) vec4f { return vec4f(1); }`))
	dev := Open(t, runtime.Options{Driver: cpuDriver})
	render := must(pipeline.NewRender(dev, module, pipeline.RenderOptions{DepthTest: true}))
	draw := func(clear float32) (picture image.Image, depth *runtime.Texture) {
		attachment := func(format gpu.TextureFormat) *runtime.Texture {
			return must(dev.CreateTexture(runtime.TextureDescriptor{
				Size: gpu.Extent3D{Width: 2, Height: 2, DepthOrArrayLayers: 1}, Format: format, Usage: gpu.TextureRenderAttachment | gpu.TextureCopySrc,
			}))
		}
		color := attachment(gpu.FormatRGBA8Unorm)
		depth = attachment(gpu.FormatDepth32Float)
		batch := pipeline.NewBatch(dev)
		pass := batch.Raw().BeginRenderPass(runtime.RenderPassDescriptor{
			ColorAttachments: []runtime.ColorAttachment{{View: must(color.CreateView(runtime.TextureViewDescriptor{})), LoadOp: gpu.LoadClear}},
			DepthStencilAttachment: runtime.DepthStencilAttachment{
				View: must(depth.CreateView(runtime.TextureViewDescriptor{})), DepthLoadOp: gpu.LoadClear, DepthClearValue: clear,
			},
		})
		if err := render.Encode(pass, pipeline.Draw{Count: 3}, nil); err != nil {
			t.Fatal(err)
		}
		pass.End()
		if err := batch.Submit(); err != nil {
			t.Fatal(err)
		}
		return must(pipeline.ReadImage(t.Context(), color)), depth
	}
	withUpdate(t, true, func() {
		picture, depth := draw(1)
		Image(t, "wall", picture)
		Texture(t, "depth", depth)
	})
	withUpdate(t, false, func() {
		picture, depth := draw(0)
		expect(t, func(t testing.TB) { Image(t, "wall", picture) }, "1 of 1 draws left no mark", "holds 0 at (0, 0), so clear depth to 1")
		expect(t, func(t testing.TB) { Texture(t, "depth", depth) }, "at (0, 0): got [0], want [0.25]")
	})
}
