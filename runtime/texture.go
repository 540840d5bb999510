package runtime

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/driver"
)

// TextureDescriptor describes a texture.
type TextureDescriptor struct {
	Label         string
	Size          gpu.Extent3D
	Dimension     gpu.TextureDimension
	Format        gpu.TextureFormat
	Usage         gpu.TextureUsage
	MipLevelCount uint32 // zero stands for 1
	SampleCount   uint32 // 1 or 4; zero stands for 1
	// ViewFormats are the other formats that views may have. They differ from Format
	// only in being sRGB or not.
	ViewFormats []gpu.TextureFormat
}

// A Texture is an image, or an array or volume of them, with its mip levels. Every
// texel starts as zero.
type Texture struct {
	*object
	desc  driver.TextureDescriptor
	frame *frame // if it came from a surface
}

// CreateTexture makes a texture.
func (d *Device) CreateTexture(desc TextureDescriptor) (*Texture, error) {
	return build(d, name{"texture", desc.Label}, func(n name) (*Texture, error) {
		t := &Texture{desc: driver.TextureDescriptor{
			Label: desc.Label, Size: fullExtent(desc.Size), Dimension: desc.Dimension, Format: desc.Format, Usage: desc.Usage,
			MipLevelCount: max(desc.MipLevelCount, 1), SampleCount: max(desc.SampleCount, 1),
		}}
		if err := d.checkTexture(&t.desc); err != nil {
			return nil, err
		}
		if desc.Usage&gpu.TextureTransientAttachment != 0 {
			if err := checkTransient(&t.desc, desc.ViewFormats); err != nil {
				return nil, err
			}
			t.desc.Transient = true
			t.desc.Usage = gpu.TextureRenderAttachment
		}
		for _, f := range desc.ViewFormats {
			if f.Linear() != desc.Format.Linear() {
				return nil, fmt.Errorf("view format %s differs from %s in more than sRGB", f, desc.Format)
			}
			if f != desc.Format {
				t.desc.ViewFormat = f
			}
		}
		var err error
		t.object, err = d.create(n, t.footprint(), func() (driver.Object, error) { return d.raw.CreateTexture(&t.desc) })
		return t, err
	})
}

// fullExtent fills in the height and depth that are left out.
func fullExtent(e gpu.Extent3D) gpu.Extent3D {
	return gpu.Extent3D{Width: e.Width, Height: max(e.Height, 1), DepthOrArrayLayers: max(e.DepthOrArrayLayers, 1)}
}

// footprint estimates the texture's memory in bytes.
func (t *Texture) footprint() uint64 {
	info := t.desc.Format.Info()
	size := t.desc.Size
	blocks := uint64(size.Width/info.BlockWidth) * uint64(size.Height/info.BlockHeight) * uint64(size.DepthOrArrayLayers)
	blockSize := cmp.Or(info.BlockSize, 4) // Some depth formats have no stated size.
	return blocks * uint64(blockSize*t.desc.SampleCount)
}

// checkTexture applies WebGPU's "validating GPUTextureDescriptor", but for view formats and transience.
func (d *Device) checkTexture(t *driver.TextureDescriptor) error {
	switch {
	case t.Usage == 0:
		return errors.New("it has no usage")
	case t.Usage >= gpu.TextureTransientAttachment<<1:
		return fmt.Errorf("usage %s has unknown bits", t.Usage)
	case t.Size.Width == 0:
		return errors.New("the width is 0")
	}
	if err := cmp.Or(checkEnum("Dimension", t.Dimension, gpu.Texture3D), d.checkFormatUsage(t.Format, t.Usage)); err != nil {
		return err
	}
	if err := cmp.Or(d.checkTextureSize(t), d.checkMultisampled(t)); err != nil {
		return err
	}
	if err := d.checkFormatDimension(t.Format, t.Dimension); err != nil {
		return err
	}
	if t.Dimension == gpu.Texture1D && t.Usage&gpu.TextureRenderAttachment != 0 {
		return errors.New("a 1d texture cannot have the usage RENDER_ATTACHMENT")
	}
	info := t.Format.Info()
	return cmp.Or(
		checkMultiple("the format's blocks are whole, but width", uint64(t.Size.Width), uint64(info.BlockWidth)),
		checkMultiple("the format's blocks are whole, but height", uint64(t.Size.Height), uint64(info.BlockHeight)))
}

// checkFormatDimension reports a shape that the format does not allow.
func (d *Device) checkFormatDimension(f gpu.TextureFormat, dimension gpu.TextureDimension) error {
	info := f.Info()
	compressed := info.BlockWidth > 1
	switch {
	case dimension == gpu.Texture2D:
		return nil
	case dimension == gpu.Texture3D && compressed:
		what := fmt.Sprintf("format %s is only for 2d textures, and a 3d one", f)
		return d.checkFeatures(what, gpu.FeatureTextureCompressionBCSliced3D)
	case compressed || info.Depth || info.Stencil:
		return fmt.Errorf("format %s is only for 2d textures, not %s", f, dimension)
	}
	return nil
}

// transientUsage is the only usage that has TextureTransientAttachment.
const transientUsage = gpu.TextureRenderAttachment | gpu.TextureTransientAttachment

func checkTransient(t *driver.TextureDescriptor, viewFormats []gpu.TextureFormat) error {
	switch {
	case t.Usage != transientUsage:
		return fmt.Errorf("a transient texture has the usage %s, not %s", transientUsage, t.Usage)
	case t.Dimension != gpu.Texture2D:
		return fmt.Errorf("a transient texture is 2d, not %s", t.Dimension)
	case t.MipLevelCount != 1 || t.Size.DepthOrArrayLayers != 1:
		return fmt.Errorf("a transient texture has one mip level and one layer, not %d and %d", t.MipLevelCount, t.Size.DepthOrArrayLayers)
	case len(viewFormats) > 0:
		return errors.New("a transient texture has no ViewFormats")
	}
	return nil
}

// checkFormatUsage reports a usage that the format does not allow.
func (d *Device) checkFormatUsage(f gpu.TextureFormat, usage gpu.TextureUsage) error {
	if usage&gpu.TextureRenderAttachment != 0 {
		if err := d.checkFormat(f, gpu.CanRender); err != nil {
			return fmt.Errorf("usage RENDER_ATTACHMENT: %w", err)
		}
	}
	if usage&gpu.TextureStorageBinding != 0 {
		if err := d.checkFormat(f, gpu.CanStorageWrite); err != nil {
			return fmt.Errorf("usage STORAGE_BINDING: %w", err)
		}
	}
	return d.checkFormat(f, 0)
}

func (d *Device) checkTextureSize(t *driver.TextureDescriptor) error {
	w, h, z := uint64(t.Size.Width), uint64(t.Size.Height), uint64(t.Size.DepthOrArrayLayers)
	var err error
	var longest uint64 // of the sides that mip levels halve
	switch t.Dimension {
	case gpu.Texture1D:
		if h != 1 || z != 1 {
			return fmt.Errorf("a 1d texture has a height and depth of 1, not %d and %d", h, z)
		}
		longest = 1 // It has no mip levels.
		err = checkLimit("the width", w, "MaxTextureDimension1D", d.limits.MaxTextureDimension1D)
	case gpu.Texture2D:
		longest = max(w, h)
		err = cmp.Or(
			checkLimit("the longest side", longest, "MaxTextureDimension2D", d.limits.MaxTextureDimension2D),
			checkLimit("the number of layers", z, "MaxTextureArrayLayers", d.limits.MaxTextureArrayLayers))
	case gpu.Texture3D:
		longest = max(w, h, z)
		err = checkLimit("the longest side", longest, "MaxTextureDimension3D", d.limits.MaxTextureDimension3D)
	}
	if err != nil {
		return err
	}
	if most := uint32(bits.Len64(longest)); t.MipLevelCount > most {
		return fmt.Errorf("it has %d mip levels, but a %s texture of this size has at most %d", t.MipLevelCount, t.Dimension, most)
	}
	return nil
}

func checkSampleCount(n uint32) error {
	if n != 1 && n != 4 {
		return fmt.Errorf("the sample count is %d, and must be 1 or 4", n)
	}
	return nil
}

func (d *Device) checkMultisampled(t *driver.TextureDescriptor) error {
	if err := checkSampleCount(t.SampleCount); err != nil || t.SampleCount == 1 {
		return err
	}
	switch {
	case t.Dimension != gpu.Texture2D:
		return fmt.Errorf("a multisampled texture is 2d, not %s", t.Dimension)
	case t.MipLevelCount != 1:
		return fmt.Errorf("a multisampled texture has one mip level, not %d", t.MipLevelCount)
	case t.Size.DepthOrArrayLayers != 1:
		return fmt.Errorf("a multisampled texture has one layer, not %d", t.Size.DepthOrArrayLayers)
	case t.Usage&gpu.TextureStorageBinding != 0:
		return errors.New("a multisampled texture cannot have the usage STORAGE_BINDING")
	case t.Usage&gpu.TextureRenderAttachment == 0:
		return errors.New("a multisampled texture needs the usage RENDER_ATTACHMENT")
	}
	return d.checkFormat(t.Format, gpu.CanMultisample)
}

func (t *Texture) ref() *object {
	if t == nil {
		return nil
	}
	return t.object
}

// Size returns the size of the first mip level.
func (t *Texture) Size() gpu.Extent3D { return t.desc.Size }

// Dimension returns the shape of the texture.
func (t *Texture) Dimension() gpu.TextureDimension { return t.desc.Dimension }

// Format returns the format of the texels.
func (t *Texture) Format() gpu.TextureFormat { return t.desc.Format }

// Usage returns what the texture may be used for.
func (t *Texture) Usage() gpu.TextureUsage {
	if t.desc.Transient {
		return transientUsage
	}
	return t.desc.Usage
}

// MipLevelCount returns the number of mip levels.
func (t *Texture) MipLevelCount() uint32 { return t.desc.MipLevelCount }

// SampleCount returns the number of samples in a texel.
func (t *Texture) SampleCount() uint32 { return t.desc.SampleCount }

// Destroy frees the texture once the work already submitted is done with it. Any
// later use of it or of its views is an error.
func (t *Texture) Destroy() { t.ref().destroy() }

// layers returns the number of array layers.
func (t *Texture) layers() uint32 {
	if t.desc.Dimension == gpu.Texture3D {
		return 1
	}
	return t.desc.Size.DepthOrArrayLayers
}

// physicalSize returns the size of a mip level, rounded up to whole blocks.
func (t *Texture) physicalSize(level uint32) gpu.Extent3D {
	size := t.desc.MipSize(level)
	info := t.desc.Format.Info()
	size.Width, size.Height = roundUp(size.Width, info.BlockWidth), roundUp(size.Height, info.BlockHeight)
	return size
}

// aspectFormat returns the format of one of the texture's aspects.
func (t *Texture) aspectFormat(a gpu.TextureAspect) (gpu.TextureFormat, error) {
	f := t.desc.Format.Aspect(a)
	if f == gpu.FormatUndefined {
		return f, fmt.Errorf("%s of format %s has no aspect %s", t.name, t.desc.Format, a)
	}
	return f, nil
}

func checkTextureUsage(of name, have, want gpu.TextureUsage) error {
	if have&want != want {
		return fmt.Errorf("%s needs the usage %s, but has %s", of, want, have)
	}
	return nil
}
