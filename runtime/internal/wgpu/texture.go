//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpu

import (
	"github.com/glint/glint/gpu"
	native "github.com/glint/glint/internal/wgpunative"
	"github.com/glint/glint/runtime/internal/driver"
)

type texture struct {
	*object[native.Texture]
	desc      driver.TextureDescriptor // zero, which says 2D, if it is borrowed
	borrowed  bool                     // from a surface
	destroyed bool
}

func (t *texture) Destroy() {
	t.destroyed = true
	if !t.borrowed {
		t.object.Destroy()
	}
}

func (t *texture) isVolume() bool { return t.desc.Dimension == gpu.Texture3D }

func (t *texture) layers() uint32 {
	if t.isVolume() {
		return 1
	}
	return t.desc.Size.DepthOrArrayLayers
}

// corner returns the start of a layer or slice, for a copy of all its aspects.
func (t *texture) corner(level, z uint32) *native.TexelCopyTextureInfo {
	return textureSide(driver.TextureLocation{Texture: t, MipLevel: level, Origin: gpu.Origin3D{Z: z}})
}

func (d *device) CreateTexture(desc *driver.TextureDescriptor) (driver.Texture, error) {
	if d.faults.OutOfMemory() {
		return nil, driver.ErrOutOfMemory
	}
	t := &texture{desc: *desc}
	usage := t.usageWithStandIns() | t.usageForZeroing()
	var viewFormats []native.TextureFormat
	if desc.ViewFormat != gpu.FormatUndefined {
		viewFormats = append(viewFormats, formatOf(desc.ViewFormat))
	}
	var err error
	t.object, err = create(d, func() native.Texture {
		return d.handle.CreateTexture(&native.TextureDescriptor{
			Label: native.StringOf(desc.Label), Usage: native.TextureUsage(usage),
			Dimension: dimensions[desc.Dimension], Size: *extentOf(desc.Size),
			Format: formatOf(desc.Format), ViewFormats: native.ArrayOf(viewFormats),
			MipLevelCount: desc.MipLevelCount, SampleCount: desc.SampleCount,
		})
	})
	if err != nil {
		return nil, err
	}
	if !desc.Transient {
		d.newTextures = append(d.newTextures, t)
	}
	return t, nil
}

// A view has no handle if nothing could use one.
type view struct {
	*object[native.TextureView]
	texture      *texture
	format       gpu.TextureFormat
	level, layer uint32 // the first that it shows
}

func (d *device) CreateTextureView(desc *driver.TextureViewDescriptor) (driver.TextureView, error) {
	v := &view{texture: desc.Texture.(*texture), format: desc.Format, level: desc.BaseMipLevel, layer: desc.BaseArrayLayer}
	usage := desc.Usage &^ (gpu.TextureCopySrc | gpu.TextureCopyDst)
	if v.texture.isVolume() {
		usage &^= gpu.TextureRenderAttachment // Passes draw in a stand-in.
	}
	var err error
	v.object, err = create(d, func() native.TextureView {
		if usage == 0 {
			return 0
		}
		if usage&gpu.TextureStorageBinding != 0 {
			usage = 0 // wgpu-native drops that flag here, so take all of the texture's
		}
		return v.texture.handle.CreateView(&native.TextureViewDescriptor{
			Format: formatOf(desc.Format), Dimension: native.TextureViewDimension(desc.Dimension),
			Aspect: aspects[desc.Aspect], Usage: native.TextureUsage(usage),
			BaseMipLevel: desc.BaseMipLevel, MipLevelCount: desc.MipLevelCount,
			BaseArrayLayer: desc.BaseArrayLayer, ArrayLayerCount: desc.ArrayLayerCount,
		})
	})
	if err != nil {
		return nil, err
	}
	return v, nil
}

func (d *device) CreateSampler(s *gpu.SamplerState) (driver.Sampler, error) {
	return plain(d, func() native.Sampler {
		return d.handle.CreateSampler(&native.SamplerDescriptor{
			AddressModeU:  from(native.AddressModeClampToEdge, s.AddressModeU),
			AddressModeV:  from(native.AddressModeClampToEdge, s.AddressModeV),
			AddressModeW:  from(native.AddressModeClampToEdge, s.AddressModeW),
			MagFilter:     from(native.FilterModeNearest, s.MagFilter),
			MinFilter:     from(native.FilterModeNearest, s.MinFilter),
			MipmapFilter:  from(native.MipmapFilterModeNearest, s.MipmapFilter),
			LodMinClamp:   s.LODMinClamp,
			LodMaxClamp:   s.LODMaxClamp,
			Compare:       native.CompareFunction(s.Compare),
			MaxAnisotropy: s.MaxAnisotropy,
		})
	})
}
