package pipeline

import (
	_ "embed"
	"fmt"
	"sync"
	"weak"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

//go:embed mipmap.wgsl
var mipmapSource string

// lastMipmapper spares a program that loads many textures a pipeline for each.
// It is weak so as not to keep a device alive.
var lastMipmapper struct {
	sync.Mutex
	weak.Pointer[Render]
}

func mipmapper(d *runtime.Device, format gpu.TextureFormat) (*Render, error) {
	lastMipmapper.Lock()
	defer lastMipmapper.Unlock()
	if r := lastMipmapper.Value(); r != nil && r.binder.dev == d && r.desc.Targets[0].Format == format {
		return r, nil
	}
	m, err := shader.Compile("mipmap.wgsl", mipmapSource)
	if err != nil {
		return nil, err
	}
	r, err := NewRender(d, m, RenderOptions{Label: "mipmaps", Format: format})
	lastMipmapper.Pointer = weak.Make(r)
	return r, err
}

// GenerateMipmaps fills each mip level of a 2D texture from the one above it, in
// every layer, and does not wait. The texture has a format as in [TextureOptions],
// and the usages TextureBinding and TextureRenderAttachment.
//
// Texels are averaged as a shader sees them, so in linear light if the format is
// sRGB. Premultiply a picture whose clear pixels should not lend their color.
func GenerateMipmaps(t *runtime.Texture) error {
	switch {
	case t == nil:
		return errNoTexture
	case t.MipLevelCount() == 1:
		return nil
	case t.Dimension() != gpu.Texture2D:
		return fmt.Errorf("texture %q is %s, but mipmaps are generated only for 2d", t.Label(), t.Dimension())
	}
	if err := checkPictureFormat(t.Format()); err != nil {
		return err
	}
	r, err := mipmapper(t.Device(), t.Format())
	if err != nil {
		return err
	}
	for layer := range t.Size().DepthOrArrayLayers {
		var above *runtime.TextureView
		for level := range t.MipLevelCount() {
			view, err := t.CreateView(runtime.TextureViewDescriptor{Dimension: gpu.View2D, BaseArrayLayer: layer, BaseMipLevel: level, MipLevelCount: 1})
			if err == nil && above != nil {
				err = r.Draw(view, Draw{Count: 3}, Bindings{"above": above})
			}
			if err != nil {
				return err
			}
			above = view
		}
	}
	return nil
}
