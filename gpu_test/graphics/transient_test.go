package graphics

import (
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime"
)

func (s *scene) transient(format gpu.TextureFormat, samples uint32) *runtime.TextureView {
	s.T.Helper()
	const usage = gpu.TextureRenderAttachment | gpu.TextureTransientAttachment
	t := s.Texture(runtime.TextureDescriptor{Size: gpu.Extent3D{Width: side, Height: side}, Format: format, SampleCount: samples, Usage: usage})
	if t.Usage() != usage {
		s.T.Errorf("want the usage %s, got %s", usage, t.Usage())
	}
	return s.Whole(t)
}

func TestTransientAttachments(t *testing.T) {
	withDepth := func(s *scene, samples uint32) {
		const format = gpu.FormatDepth24PlusStencil8
		s.desc.DepthStencil = gpu.DepthStencilState{Format: format, DepthWrite: true, DepthCompare: gpu.CompareLess}
		s.pass.DepthStencilAttachment = runtime.DepthStencilAttachment{
			View: s.transient(format, samples), DepthClearValue: 1, DepthStoreOp: gpu.StoreDiscard, StencilStoreOp: gpu.StoreDiscard,
		}
	}
	scenes(t, map[string]func(*scene){
		"samples and depth, in two passes": func(s *scene) {
			withDepth(s, 4)
			s.desc.Multisample.Count = 4
			s.pass.ColorAttachments[0] = runtime.ColorAttachment{
				View: s.transient(gpu.FormatRGBA8Unorm, 4), ResolveTarget: s.Whole(s.target), StoreOp: gpu.StoreDiscard,
			}
			s.draw(column(0, 4, 0.25, red), column(2, 6, 0.5, green))
			s.want("RRRRGG..")
			s.draw(column(3, 8, 0.75, blue))
			s.want("...BBBBB")
		},
		"beside a discarded target, which still gets its zeros": func(s *scene) {
			withDepth(s, 1)
			s.pass.ColorAttachments[0].StoreOp = gpu.StoreDiscard
			s.draw(column(0, 4, 0.25, red))
			s.want("........")
		},
	})
}
