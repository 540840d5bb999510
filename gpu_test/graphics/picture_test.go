package graphics

import (
	"image"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/runtime"
)

// These show features working together, at a size where a person can judge them.
func TestPictures(t *testing.T) {
	const size = 96
	enlarge := func(s *scene, samples uint32) {
		texture := func(format gpu.TextureFormat, samples uint32) *runtime.TextureView {
			return s.Whole(s.Texture(runtime.TextureDescriptor{
				Size: gpu.Extent3D{Width: size, Height: size}, Format: format, SampleCount: samples, Usage: textureUses | gpu.TextureRenderAttachment,
			}))
		}
		a := runtime.ColorAttachment{View: texture(gpu.FormatRGBA8Unorm, 1), ClearValue: gpu.Color{R: 0.2, G: 0.2, B: 0.2, A: 1}}
		s.target = a.View.Texture()
		if samples > 1 {
			a.ResolveTarget = a.View
			a.View = texture(gpu.FormatRGBA8Unorm, samples)
		}
		s.pass.ColorAttachments[0] = a
		s.pass.DepthStencilAttachment = runtime.DepthStencilAttachment{View: texture(gpu.FormatDepth24Plus, samples), DepthClearValue: 1}
		s.desc.DepthStencil = gpu.DepthStencilState{Format: gpu.FormatDepth24Plus, DepthWrite: true, DepthCompare: gpu.CompareLessEqual}
		s.desc.Multisample.Count = samples
	}
	compare := func(s *scene, name string) {
		picture := image.NewNRGBA(image.Rect(0, 0, size, size))
		s.OK(s.target.Read(s.T.Context(), runtime.TextureRegion{}, picture.Pix))
		golden.Image(s.T, name, picture, golden.Tolerance(3), golden.Outliers(0.01))
	}
	scenes(t, map[string]func(*scene){
		"crossing": func(s *scene) {
			enlarge(s, 4)
			s.draw([]vertex{
				{0.5, 1, 0.1, red}, {0.5, 7, 0.1, red}, {7.5, 4.25, 0.9, white},
				{7.5, 0.5, 0.1, blue}, {0.75, 3.5, 0.9, green}, {7, 7.5, 0.1, blue},
			})
			compare(s, "crossing")
		},
		"layers": func(s *scene) {
			enlarge(s, 1)
			s.desc.Targets[0].Blend = gpu.AlphaBlending()
			s.draw(box(1, 1, 5, 5, 0, red), box(3, 2, 7, 6, 0, rgba{0, 255, 0, 128}), box(2, 3, 6, 7, 0, rgba{0, 0, 255, 128}))
			compare(s, "layers")
		},
	})
}
