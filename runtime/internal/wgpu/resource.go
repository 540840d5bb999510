//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpu

import (
	"github.com/glint/glint/gpu"
	native "github.com/glint/glint/internal/wgpunative"
	"github.com/glint/glint/runtime/internal/driver"
)

func (d *device) CreateBuffer(desc *driver.BufferDescriptor) (driver.Buffer, error) {
	if d.faults.OutOfMemory() {
		return nil, driver.ErrOutOfMemory
	}
	return plain(d, func() native.Buffer {
		usage := desc.Usage &^ (gpu.BufferMapRead | gpu.BufferMapWrite)
		size := desc.Size
		if usage&gpu.BufferUniform != 0 {
			size = uniformSize(size)
		}
		b := d.handle.CreateBuffer(&native.BufferDescriptor{Label: native.StringOf(desc.Label), Usage: native.BufferUsage(usage), Size: size})
		words := len(desc.Contents) &^ 3
		if words > 0 {
			d.queue.WriteBuffer(b, 0, desc.Contents[:words])
		}
		if last := make([]byte, 4); copy(last, desc.Contents[words:]) > 0 {
			d.queue.WriteBuffer(b, uint64(words), last)
		}
		return b
	})
}

type texture struct {
	*object[native.Texture]
	volume   bool
	borrowed bool // from a surface
}

func (t *texture) Destroy() {
	if !t.borrowed {
		t.object.Destroy()
	}
}

func (d *device) CreateTexture(desc *driver.TextureDescriptor) (driver.Texture, error) {
	if d.faults.OutOfMemory() {
		return nil, driver.ErrOutOfMemory
	}
	t := &texture{volume: desc.Dimension == gpu.Texture3D}
	usage := desc.Usage
	if t.volume && usage&gpu.TextureRenderAttachment != 0 { // see sliceTarget
		usage = usage&^gpu.TextureRenderAttachment | gpu.TextureCopySrc | gpu.TextureCopyDst
	}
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
	return t, nil
}

// A view has no handle if nothing could use one.
type view struct {
	*object[native.TextureView]
	texture *texture
	format  gpu.TextureFormat
	level   uint32
}

func (d *device) CreateTextureView(desc *driver.TextureViewDescriptor) (driver.TextureView, error) {
	v := &view{texture: desc.Texture.(*texture), format: desc.Format, level: desc.BaseMipLevel}
	usage := desc.Usage &^ (gpu.TextureCopySrc | gpu.TextureCopyDst)
	if v.texture.volume {
		usage &^= gpu.TextureRenderAttachment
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
