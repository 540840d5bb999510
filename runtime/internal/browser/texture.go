//go:build js && !glint_cpu

package browser

import (
	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/driver"
)

func (d *device) CreateTexture(desc *driver.TextureDescriptor) (driver.Texture, error) {
	viewFormats := list{}
	if desc.ViewFormat != gpu.FormatUndefined {
		viewFormats = append(viewFormats, desc.ViewFormat.String())
	}
	return d.plain("createTexture", dict{
		"label":         desc.Label,
		"size":          list{desc.Size.Width, desc.Size.Height, desc.Size.DepthOrArrayLayers},
		"dimension":     desc.Dimension.String(),
		"format":        desc.Format.String(),
		"viewFormats":   viewFormats,
		"usage":         uint32(desc.Usage),
		"mipLevelCount": desc.MipLevelCount,
		"sampleCount":   desc.SampleCount,
	})
}

// A view has what a render pass must know to describe it.
type view struct {
	*object
	format gpu.TextureFormat
	volume bool
}

// An idleView stands for a view that nothing could use.
type idleView struct{}

func (idleView) Destroy() {}

func (d *device) CreateTextureView(desc *driver.TextureViewDescriptor) (driver.TextureView, error) {
	usage := desc.Usage &^ (gpu.TextureCopySrc | gpu.TextureCopyDst | gpu.TextureTransientAttachment)
	if usage == 0 { // which the browser would take for all of the texture's
		return idleView{}, nil
	}
	converted := dict{
		"format":          desc.Format.String(),
		"dimension":       desc.Dimension.String(),
		"aspect":          desc.Aspect.String(),
		"usage":           uint32(usage),
		"baseMipLevel":    desc.BaseMipLevel,
		"mipLevelCount":   desc.MipLevelCount,
		"baseArrayLayer":  desc.BaseArrayLayer,
		"arrayLayerCount": desc.ArrayLayerCount,
	}
	if desc.Swizzle != "" {
		converted["swizzle"] = desc.Swizzle
	}
	o, err := d.create(handleOf(desc.Texture), "createView", converted)
	if err != nil {
		return nil, err
	}
	return &view{o, desc.Format, desc.Dimension == gpu.View3D}, nil
}

func (d *device) CreateSampler(s *gpu.SamplerState) (driver.Sampler, error) {
	converted := dict{
		"addressModeU":  s.AddressModeU.String(),
		"addressModeV":  s.AddressModeV.String(),
		"addressModeW":  s.AddressModeW.String(),
		"magFilter":     s.MagFilter.String(),
		"minFilter":     s.MinFilter.String(),
		"mipmapFilter":  s.MipmapFilter.String(),
		"lodMinClamp":   s.LODMinClamp,
		"lodMaxClamp":   s.LODMaxClamp,
		"maxAnisotropy": s.MaxAnisotropy,
	}
	if s.Compare != gpu.CompareUndefined {
		converted["compare"] = s.Compare.String()
	}
	return d.plain("createSampler", converted)
}
