package runtime

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/driver"
)

// TextureViewDescriptor describes a view. The zero value is the whole texture.
type TextureViewDescriptor struct {
	Label     string            // if empty, the texture's
	Format    gpu.TextureFormat // zero stands for the format of the aspect
	Dimension gpu.ViewDimension // zero stands for the texture's, as an array if it has several layers
	Aspect    gpu.TextureAspect
	Usage     gpu.TextureUsage // zero stands for those of the texture's that Format allows

	// A count of zero stands for the rest, or for as many layers as Dimension must have.
	BaseMipLevel, MipLevelCount     uint32
	BaseArrayLayer, ArrayLayerCount uint32

	// Swizzle says what a shader reads as red, green, blue and alpha, each as one of the
	// letters r, g, b, a, 0 and 1: "rrr1" shows a texture of one channel as opaque gray. Empty
	// stands for "rgba". Any other needs FeatureTextureComponentSwizzle, and cannot be written to.
	Swizzle string
}

// A TextureView is a part of a texture, as a shader or a render pass sees it.
type TextureView struct {
	*object
	texture *Texture
	desc    driver.TextureViewDescriptor
}

// CreateView makes a view of the texture.
func (t *Texture) CreateView(desc TextureViewDescriptor) (*TextureView, error) {
	if t.ref() == nil {
		return nil, errors.New("CreateView: the texture is nil")
	}
	if t.frame != nil { // Present must find every view of its frame.
		t.frame.turn.Lock()
		defer t.frame.turn.Unlock()
	}
	d := t.dev
	return build(d, name{"texture view", cmp.Or(desc.Label, t.name.label)}, func(n name) (*TextureView, error) {
		v := &TextureView{texture: t}
		if err := cmp.Or(t.checkAlive(), v.setFormat(desc), v.setRange(desc), v.setSwizzle(desc.Swizzle)); err != nil {
			return nil, err
		}
		v.desc.Texture = t.raw
		t.pins++ // The driver needs it while d.mu is dropped.
		defer t.unpin()
		var err error
		v.object, err = d.createUnlocked(n, func() (driver.Object, error) { return d.raw.CreateTextureView(&v.desc) })
		if err != nil {
			return nil, err
		}
		v.parts = []*object{t.object}
		if t.frame != nil {
			t.frame.views = append(t.frame.views, v.object)
		}
		return v, nil
	})
}

func (v *TextureView) setFormat(desc TextureViewDescriptor) error {
	t := v.texture
	own, err := t.aspectFormat(desc.Aspect)
	if err != nil {
		return err
	}
	format := cmp.Or(desc.Format, own)
	if format != own && format != t.desc.ViewFormat {
		return fmt.Errorf("format %s is neither %s nor one of the ViewFormats of %s", format, own, t.name)
	}
	v.desc.Format = format
	v.desc.Aspect = desc.Aspect
	return v.setUsage(desc.Usage)
}

// setUsage needs the format to be set.
func (v *TextureView) setUsage(usage gpu.TextureUsage) error {
	t := v.texture
	if t.desc.Transient {
		if usage != 0 && usage != transientUsage {
			return fmt.Errorf("a view of the transient %s has the usage %s, not %s", t.name, transientUsage, usage)
		}
		usage = t.desc.Usage
	}
	if usage == 0 {
		usage = t.desc.Usage
		if v.desc.Format.Info().SRGB {
			usage &^= gpu.TextureStorageBinding // WebGPU would keep it, and then refuse the view.
		}
	}
	v.desc.Usage = usage
	return cmp.Or(checkTextureUsage(t.name, t.desc.Usage, usage), t.dev.checkFormatUsage(v.desc.Format, usage))
}

func (v *TextureView) setSwizzle(swizzle string) error {
	if swizzle == "" || swizzle == "rgba" {
		return nil
	}
	if len(swizzle) != 4 || strings.Trim(swizzle, "rgba01") != "" {
		return fmt.Errorf("the swizzle %q is not four of the letters r, g, b, a, 0 and 1", swizzle)
	}
	v.desc.Swizzle = swizzle
	return v.texture.dev.checkFeatures("a swizzle", gpu.FeatureTextureComponentSwizzle)
}

// viewShapes gives the texture that each kind of view needs, and its number of layers if that is fixed.
var viewShapes = [...]struct {
	texture gpu.TextureDimension
	layers  uint32
}{
	gpu.View1D:        {gpu.Texture1D, 1},
	gpu.View2D:        {gpu.Texture2D, 1},
	gpu.View2DArray:   {gpu.Texture2D, 0},
	gpu.ViewCube:      {gpu.Texture2D, 6},
	gpu.ViewCubeArray: {gpu.Texture2D, 0},
	gpu.View3D:        {gpu.Texture3D, 1},
}

func (t *Texture) defaultViewDimension() gpu.ViewDimension {
	switch {
	case t.desc.Dimension == gpu.Texture1D:
		return gpu.View1D
	case t.desc.Dimension == gpu.Texture3D:
		return gpu.View3D
	case t.layers() > 1:
		return gpu.View2DArray
	}
	return gpu.View2D
}

func (v *TextureView) setRange(desc TextureViewDescriptor) error {
	t := v.texture
	if err := checkEnum("Dimension", desc.Dimension, gpu.View3D); err != nil {
		return err
	}
	dimension := cmp.Or(desc.Dimension, t.defaultViewDimension())
	shape := viewShapes[dimension]
	// Where the rest is empty, the count is 1, so that the range is reported as not fitting.
	levels := cmp.Or(desc.MipLevelCount, t.desc.MipLevelCount-min(desc.BaseMipLevel, t.desc.MipLevelCount), 1)
	layers := cmp.Or(desc.ArrayLayerCount, shape.layers, t.layers()-min(desc.BaseArrayLayer, t.layers()), 1)
	cube := dimension == gpu.ViewCube || dimension == gpu.ViewCubeArray
	switch {
	case shape.texture != t.desc.Dimension:
		return fmt.Errorf("a %s view needs a %s texture, but %s is %s", dimension, shape.texture, t.name, t.desc.Dimension)
	case t.desc.SampleCount > 1 && dimension != gpu.View2D:
		return fmt.Errorf("a view of the multisampled %s is 2d, not %s", t.name, dimension)
	case !fits(desc.BaseMipLevel, levels, t.desc.MipLevelCount):
		return fmt.Errorf("%d mip levels from level %d do not fit in the %d of %s", levels, desc.BaseMipLevel, t.desc.MipLevelCount, t.name)
	case !fits(desc.BaseArrayLayer, layers, t.layers()):
		return fmt.Errorf("%d layers from layer %d do not fit in the %d of %s", layers, desc.BaseArrayLayer, t.layers(), t.name)
	case shape.layers != 0 && layers != shape.layers:
		return fmt.Errorf("the layer count of a %s view is %d, not %d", dimension, shape.layers, layers)
	case cube && layers%6 != 0:
		return fmt.Errorf("the layer count of a %s view is a multiple of 6, not %d", dimension, layers)
	case cube && t.desc.Size.Width != t.desc.Size.Height:
		return fmt.Errorf("a %s view needs square faces, but %s is %s", dimension, t.name, extentString(t.desc.Size))
	}
	v.desc.Dimension = dimension
	v.desc.BaseMipLevel, v.desc.MipLevelCount = desc.BaseMipLevel, levels
	v.desc.BaseArrayLayer, v.desc.ArrayLayerCount = desc.BaseArrayLayer, layers
	return nil
}

func (v *TextureView) ref() *object {
	if v == nil {
		return nil
	}
	return v.object
}

// Texture returns the texture that this is a view of.
func (v *TextureView) Texture() *Texture { return v.texture }

// Format returns the format in which the view shows its texels.
func (v *TextureView) Format() gpu.TextureFormat { return v.desc.Format }

// Dimension returns the shape of the view.
func (v *TextureView) Dimension() gpu.ViewDimension { return v.desc.Dimension }

// Size returns the size of the view's first mip level.
func (v *TextureView) Size() gpu.Extent3D {
	if v.ref() == nil {
		return gpu.Extent3D{}
	}
	size := v.texture.desc.MipSize(v.desc.BaseMipLevel)
	if v.desc.Dimension != gpu.View3D {
		size.DepthOrArrayLayers = v.desc.ArrayLayerCount
	}
	return size
}

// use describes an access to the view's subresources.
func (v *TextureView) use(access driver.Access) use {
	return use{resource: v.texture.object, view: v.object, access: access, subresources: subresources{
		aspect: v.desc.Aspect,
		levels: interval{uint64(v.desc.BaseMipLevel), uint64(v.desc.MipLevelCount)},
		layers: interval{uint64(v.desc.BaseArrayLayer), uint64(v.desc.ArrayLayerCount)},
	}}
}
