package pipeline

import (
	"fmt"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime"
)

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
	var steps []filtering
	for layer := range int(t.Size().DepthOrArrayLayers) {
		var above *runtime.TextureView
		for level := range int(t.MipLevelCount()) {
			view, err := LayerView(t, layer, level)
			if err != nil {
				return err
			}
			if above != nil {
				steps = append(steps, filtering{above, view})
			}
			above = view
		}
	}
	return filter{"mipmaps", t.Format()}.run(t.Device(), "above", steps)
}
