package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime"
)

// TextureOptions configure [NewTexture] and [NewTextureOf].
type TextureOptions struct {
	Label string
	// Format, for a picture, is an uncompressed color format that shaders read as floats;
	// zero stands for rgba8unorm. The picture's numbers are stored as they are, so with
	// an sRGB format a shader sees linear light, and with any other the encoded values.
	Format gpu.TextureFormat
	// Premultiply stores colors times their alpha. Otherwise alpha is straight, as in
	// [image.NRGBA], whatever the type of the picture.
	Premultiply bool
	// Mipmaps gives the texture every mip level, filled by [GenerateMipmaps] unless
	// the texture is all zeros.
	Mipmaps bool
	// Usage is added to TextureBinding, TextureCopySrc and TextureCopyDst.
	Usage gpu.TextureUsage
}

// NewTexture makes a 2D texture from a picture of any size. The top left corner
// of its bounds becomes texel (0, 0).
func NewTexture(d *runtime.Device, img image.Image, o TextureOptions) (*runtime.Texture, error) {
	return withMipmaps(newPicture(d, img, o))
}

// newPicture fills only the first level. So a program that only computes, and may bind
// pictures, does not link the drawing of mipmaps, and with that all of rendering.
func newPicture(d *runtime.Device, img image.Image, o TextureOptions) (*runtime.Texture, error) {
	if d == nil {
		return nil, errNoDevice
	}
	if isNil(img) {
		return nil, errors.New("the picture is nil")
	}
	desc := o.descriptor()
	desc.Format = cmp.Or(o.Format, gpu.FormatRGBA8Unorm)
	var err error
	desc.Size, err = extentOf(img.Bounds().Dx(), img.Bounds().Dy())
	if err := cmp.Or(err, checkPictureFormat(desc.Format)); err != nil {
		return nil, err
	}
	return newTexture(d, desc, o.Mipmaps, func(t *runtime.Texture) error {
		return t.Write(runtime.TextureRegion{}, encodeImage(img, desc.Format, o.Premultiply))
	})
}

// LayerView returns one layer of one mip level of a 2D texture, such as a face of a
// cube. A [Pass] can draw to it while shaders read the rest of the texture through other views.
func LayerView(t *runtime.Texture, layer, level int) (*runtime.TextureView, error) {
	if t == nil {
		return nil, errNoTexture
	}
	if layer < 0 || layer >= int(t.Size().DepthOrArrayLayers) || level < 0 || level >= int(t.MipLevelCount()) {
		return nil, fmt.Errorf("%s has no layer %d at mip level %d", describeTexture(t), layer, level)
	}
	return t.CreateView(runtime.TextureViewDescriptor{Dimension: gpu.View2D, BaseArrayLayer: uint32(layer), BaseMipLevel: uint32(level), MipLevelCount: 1})
}

func extentOf(width, height int) (gpu.Extent3D, error) {
	if width <= 0 || height <= 0 || max(width, height) > math.MaxInt32 {
		return gpu.Extent3D{}, fmt.Errorf("a picture cannot be %d by %d pixels", width, height)
	}
	return gpu.Extent3D{Width: uint32(width), Height: uint32(height), DepthOrArrayLayers: 1}, nil
}

// ReadImage returns the first mip level and layer of a texture, as the work submitted
// so far leaves it. The texture has the usage TextureCopySrc, and a format as in
// [TextureOptions].
//
// It undoes NewTexture: the stored numbers are kept, clamped to 0 to 1, so those
// of an sRGB format stay encoded. Channels that the format lacks are 0, and alpha
// 1. Alpha is taken to be straight; for a premultiplied texture, convert the result
// with (*image.RGBA)(img). A NaN becomes 0, but package golden still fails the picture.
func ReadImage(ctx context.Context, t *runtime.Texture) (*image.NRGBA, error) {
	texels, err := readTexels(ctx, t)
	if err != nil {
		return nil, err
	}
	return decodeImage(texels, t.Format(), int(t.Size().Width), int(t.Size().Height)), nil
}

func readTexels(ctx context.Context, t *runtime.Texture) ([]byte, error) {
	if t == nil {
		return nil, errNoTexture
	}
	if err := checkPictureFormat(t.Format()); err != nil {
		return nil, err
	}
	size := t.Size()
	size.DepthOrArrayLayers = 1
	texels := make([]byte, int(size.Width)*int(size.Height)*int(t.Format().Info().BlockSize))
	return texels, t.Read(ctx, runtime.TextureRegion{Size: size}, texels)
}
