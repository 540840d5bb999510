package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/bits"
	goreflect "reflect"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/pipeline/internal/memory"
	"github.com/glint/glint/runtime"
)

// A TextureSize gives a texture its shape. With only a Width it is 1D. With a Height too
// it is 2D, and with Layers an array of those, of which each six can be the faces of a
// cube: +x, −x, +y, −y, +z, −z. With a Depth in place of Layers it is a volume.
type TextureSize struct{ Width, Height, Layers, Depth int }

func (s TextureSize) describe(desc *runtime.TextureDescriptor) error {
	switch {
	case s.Width < 1 || min(s.Height, s.Layers, s.Depth) < 0 || max(s.Width, s.Height, s.Layers, s.Depth) > math.MaxInt32:
		return fmt.Errorf("a texture cannot have the size %+v", s)
	case s.Layers > 0 && s.Depth > 0:
		return errors.New("a texture has Layers or a Depth, not both")
	case s.Height == 0 && max(s.Layers, s.Depth) > 0:
		return errors.New("a texture with Layers or a Depth needs a Height")
	case s.Height == 0:
		desc.Dimension = gpu.Texture1D
	case s.Depth > 0:
		desc.Dimension = gpu.Texture3D
	}
	desc.Size = gpu.Extent3D{Width: uint32(s.Width), Height: uint32(max(s.Height, 1)), DepthOrArrayLayers: uint32(max(s.Layers, s.Depth, 1))}
	return nil
}

// NewTextureOf makes a texture from Go values, which are as for [WriteTexture]. If texels
// is nil, the texture is all zeros. Without a Format in the options, it gets the one that
// holds T as it is, such as rgba32float for [4]float32; bytes are then normalized.
func NewTextureOf[T any](d *runtime.Device, size TextureSize, texels []T, o TextureOptions) (*runtime.Texture, error) {
	if d == nil {
		return nil, errNoDevice
	}
	if o.Premultiply {
		return nil, errors.New("the option Premultiply is only for pictures: see NewTexture")
	}
	desc := o.descriptor()
	if err := size.describe(&desc); err != nil {
		return nil, err
	}
	if desc.Format == gpu.FormatUndefined {
		var err error
		desc.Format, err = formatHolding(goreflect.TypeFor[T]())
		if err != nil {
			return nil, err
		}
	}
	if isDepthOrStencil(desc.Format) { // which is written by drawing
		desc.Usage |= gpu.TextureRenderAttachment
	}
	if texels == nil {
		return newTexture(d, desc, o.Mipmaps, nil)
	}
	return withMipmaps(newTexture(d, desc, o.Mipmaps, func(t *runtime.Texture) error { return WriteTexture(t, 0, texels) }))
}

// descriptor describes a texture, but for its size.
func (o *TextureOptions) descriptor() runtime.TextureDescriptor {
	return runtime.TextureDescriptor{Label: o.Label, Format: o.Format, Usage: o.Usage | gpu.TextureBinding | gpu.TextureCopySrc | gpu.TextureCopyDst}
}

// newTexture makes a texture. If fill is not nil it writes the first level, from which
// withMipmaps can generate the others.
func newTexture(d *runtime.Device, desc runtime.TextureDescriptor, mipmaps bool, fill func(*runtime.Texture) error) (*runtime.Texture, error) {
	if mipmaps {
		longest := max(desc.Size.Width, desc.Size.Height)
		if desc.Dimension == gpu.Texture3D {
			longest = max(longest, desc.Size.DepthOrArrayLayers)
		}
		desc.MipLevelCount = uint32(bits.Len32(longest))
		if fill != nil || desc.Format.Capabilities(d.Features())&gpu.CanRender != 0 {
			desc.Usage |= gpu.TextureRenderAttachment
		}
	}
	t, err := d.CreateTexture(desc)
	if err != nil || fill == nil {
		return t, err
	}
	if err := fill(t); err != nil {
		t.Destroy()
		return nil, err
	}
	return t, nil
}

// withMipmaps takes the result of making a texture, and fills the levels after the first.
func withMipmaps(t *runtime.Texture, err error) (*runtime.Texture, error) {
	if err != nil {
		return nil, err
	}
	if err := GenerateMipmaps(t); err != nil {
		t.Destroy()
		return nil, err
	}
	return t, nil
}

// WriteTexture sets all of one mip level, in order with submitted work, and does not wait.
// The texels go row after row from the top, and then layer after layer.
//
// T is a texel, as an array or a struct with a number for each channel in the order
// red, green, blue, alpha. Or T is one number, and a texel takes several. The numbers are
//   - float32, for any format that shaders read as floats, depth too: the values that they see;
//   - uint32 or int32, for any format that they read as those;
//   - those that the format stores, such as uint8 for rgba8unorm and for stencil, and
//     float16.Float16 for rgba16float; or
//   - bytes, for the blocks of a compressed format.
//
// Depth is written by drawing, so it needs the usage TextureRenderAttachment.
func WriteTexture[T any](t *runtime.Texture, level int, texels []T) error {
	x, err := newTransfer(t, level, goreflect.TypeFor[T]())
	if err != nil {
		return err
	}
	if len(texels) != x.length {
		return fmt.Errorf("%s takes %d of %s at mip level %d, not %d", describeTexture(t), x.length, goreflect.TypeFor[T](), level, len(texels))
	}
	if x.region.Aspect == gpu.AspectDepthOnly {
		return x.writeDepth(memory.Bytes(texels))
	}
	return t.Write(x.region, x.encode(memory.Bytes(texels)))
}

// ReadTexture waits for the work that has been submitted for a texture, and returns all
// of one mip level, as [WriteTexture] takes it. Unlike [ReadImage] it keeps the range and
// precision of floats.
func ReadTexture[T any](ctx context.Context, t *runtime.Texture, level int) ([]T, error) {
	if err := checkContext(ctx); err != nil {
		return nil, err
	}
	r, err := StartReadTexture[T](t, level)
	if err != nil {
		return nil, err
	}
	return r.Wait(ctx)
}

// A transfer moves one mip level to or from a slice.
type transfer struct {
	conversion
	texture *runtime.Texture
	region  runtime.TextureRegion
	length  int // of the slice
	blocks  int // texels, or blocks of them
}

func newTransfer(t *runtime.Texture, level int, element goreflect.Type) (*transfer, error) {
	if t == nil || t.Device() == nil {
		return nil, errNoTexture
	}
	if level < 0 || level >= int(t.MipLevelCount()) {
		return nil, fmt.Errorf("%s has no mip level %d", describeTexture(t), level)
	}
	if t.SampleCount() > 1 {
		return nil, fmt.Errorf("%s is multisampled, so only shaders can read and write it", describeTexture(t))
	}
	c, err := newConversion(element, t.Format())
	if err != nil {
		return nil, fmt.Errorf("%s: %w", describeTexture(t), err)
	}
	size, info := levelSize(t, uint32(level)), t.Format().Info()
	x := &transfer{conversion: c, texture: t, region: runtime.TextureRegion{MipLevel: uint32(level), Size: size, Aspect: c.aspect}}
	x.blocks = int(size.Width/info.BlockWidth) * int(size.Height/info.BlockHeight) * int(size.DepthOrArrayLayers)
	x.length = x.blocks * c.elements
	return x, nil
}

// writeDepth draws float32 values into the depth of each layer. WebGPU cannot copy them there.
func (x *transfer) writeDepth(values []byte) error {
	floats, err := x.floatTexture(gpu.TextureBinding | gpu.TextureCopyDst)
	if err != nil {
		return err
	}
	defer floats.Destroy()
	if err := floats.Write(runtime.TextureRegion{}, values); err != nil {
		return err
	}
	steps := make([]filtering, x.region.Size.DepthOrArrayLayers)
	for layer := range steps {
		from, errFrom := LayerView(floats, layer, 0)
		to, errTo := LayerView(x.texture, layer, int(x.region.MipLevel))
		if err := cmp.Or(errFrom, errTo); err != nil {
			return err
		}
		steps[layer] = filtering{from, to}
	}
	return filter{"to_depth", x.texture.Format()}.run(floats.Device(), "colors", steps)
}

// depthAsFloats draws the depth of each layer into a new r32float texture, for the
// formats that WebGPU cannot copy from.
func (x *transfer) depthAsFloats() (*runtime.Texture, error) {
	floats, err := x.floatTexture(gpu.TextureRenderAttachment | gpu.TextureCopySrc)
	if err != nil {
		return nil, err
	}
	steps := make([]filtering, x.region.Size.DepthOrArrayLayers)
	for layer := range steps {
		from, errFrom := x.texture.CreateView(runtime.TextureViewDescriptor{
			Dimension: gpu.View2D, Aspect: gpu.AspectDepthOnly, BaseArrayLayer: uint32(layer), BaseMipLevel: x.region.MipLevel, MipLevelCount: 1,
		})
		to, errTo := LayerView(floats, layer, 0)
		if err := cmp.Or(errFrom, errTo); err != nil {
			return nil, err
		}
		steps[layer] = filtering{from, to}
	}
	return floats, filter{"from_depth", gpu.FormatR32Float}.run(floats.Device(), "depths", steps)
}

func (x *transfer) floatTexture(usage gpu.TextureUsage) (*runtime.Texture, error) {
	return x.texture.Device().CreateTexture(runtime.TextureDescriptor{Label: x.texture.Label(), Size: x.region.Size, Format: gpu.FormatR32Float, Usage: usage})
}
