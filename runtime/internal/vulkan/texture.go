//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import (
	"fmt"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/vk"
	"github.com/glint/glint/runtime/internal/driver"
)

// A texture rests in its home layout, which descriptors name. A copy or a render pass
// that wants another changes the part that it touches, and changes it back. So no
// layout is ever tracked.
type texture struct {
	resource
	driver.TextureDescriptor
	device  *device
	handle  vk.Image
	memory  allocation // none for a swapchain's image
	aspects uint32
	home    uint32
}

var imageUsages = map[gpu.TextureUsage]uint32{
	gpu.TextureCopySrc:        vk.ImageUsageTransferSrc,
	gpu.TextureCopyDst:        vk.ImageUsageTransferDst,
	gpu.TextureBinding:        vk.ImageUsageSampled,
	gpu.TextureStorageBinding: vk.ImageUsageStorage,
}

func imageUsage(usage gpu.TextureUsage, format gpu.TextureFormat) uint32 {
	flags := translateBits(usage, imageUsages)
	switch {
	case usage&gpu.TextureRenderAttachment == 0:
		return flags
	case isDepthOrStencil(format):
		return flags | vk.ImageUsageDepthStencilAttachment
	}
	return flags | vk.ImageUsageColorAttachment
}

func homeLayout(desc *driver.TextureDescriptor) uint32 {
	sampled, attached := desc.Usage&gpu.TextureBinding != 0, desc.Usage&gpu.TextureRenderAttachment != 0
	switch {
	case desc.Usage&gpu.TextureStorageBinding != 0,
		attached && sampled && isDepthOrStencil(desc.Format), // one pass may do both
		attached && desc.Dimension == gpu.Texture3D:          // slices have no layouts of their own
		return vk.ImageLayoutGeneral
	case sampled:
		return vk.ImageLayoutShaderReadOnlyOptimal
	case attached:
		return attachmentLayout(desc.Format)
	}
	return vk.ImageLayoutGeneral
}

func attachmentLayout(f gpu.TextureFormat) uint32 {
	if isDepthOrStencil(f) {
		return vk.ImageLayoutDepthStencilAttachmentOptimal
	}
	return vk.ImageLayoutColorAttachmentOptimal
}

// layout returns the layout for a use whose best one is given.
func (t *texture) layout(best uint32) uint32 {
	if t.home == vk.ImageLayoutGeneral {
		return t.home
	}
	return best
}

func (d *device) newTexture(desc *driver.TextureDescriptor, handle vk.Image) *texture {
	return &texture{
		TextureDescriptor: *desc, device: d, handle: handle,
		aspects: d.adapter.formats.aspects(desc.Format), home: homeLayout(desc),
	}
}

func (d *device) imageInfo(desc *driver.TextureDescriptor) *vk.ImageCreateInfo {
	info := &vk.ImageCreateInfo{
		SType: vk.STypeImageCreateInfo, ImageType: vk.ImageType2D, Format: d.adapter.formats[desc.Format].format,
		Extent:    vk.Extent3D{Width: desc.Size.Width, Height: desc.Size.Height, Depth: 1},
		MipLevels: desc.MipLevelCount, ArrayLayers: desc.Size.DepthOrArrayLayers, Samples: desc.SampleCount,
		Usage: imageUsage(desc.Usage|gpu.TextureCopyDst, desc.Format), // to clear it
	}
	switch {
	case desc.Dimension == gpu.Texture1D:
		info.ImageType = vk.ImageType1D
	case desc.Dimension == gpu.Texture3D:
		info.ImageType, info.Extent.Depth, info.ArrayLayers = vk.ImageType3D, info.ArrayLayers, 1
		if desc.Usage&gpu.TextureRenderAttachment != 0 {
			info.Flags |= vk.ImageCreate2DArrayCompatible
		}
	case info.ArrayLayers >= 6 && info.Extent.Width == info.Extent.Height:
		info.Flags |= vk.ImageCreateCubeCompatible
	}
	if desc.ViewFormat != gpu.FormatUndefined {
		info.Flags |= vk.ImageCreateMutableFormat
		formats := []uint32{info.Format, d.adapter.formats[desc.ViewFormat].format}
		vk.Link(&info.Next, &vk.ImageFormatListCreateInfo{ViewFormatCount: 2, ViewFormats: &formats[0]}, vk.STypeImageFormatListCreateInfo)
	}
	return info
}

// allows reports whether the device can make an image, given its limits for that kind.
func (c *capabilities) allows(info *vk.ImageCreateInfo, most vk.ImageFormatProperties) bool {
	if c.extensions["VK_KHR_portability_subset"] && c.features.portability.ImageView2DOn3DImage == 0 &&
		info.Flags&vk.ImageCreate2DArrayCompatible != 0 {
		return false
	}
	return most.SampleCounts&info.Samples != 0 && info.MipLevels <= most.MaxMipLevels && info.ArrayLayers <= most.MaxArrayLayers &&
		info.Extent.Width <= most.MaxExtent.Width && info.Extent.Height <= most.MaxExtent.Height && info.Extent.Depth <= most.MaxExtent.Depth
}

func (d *device) CreateTexture(desc *driver.TextureDescriptor) (driver.Texture, error) {
	info := d.imageInfo(desc)
	most, err := d.adapter.physical.ImageFormatProperties(info)
	if err == nil && !d.adapter.allows(info, most) {
		err = vk.ErrorFormatNotSupported
	}
	var handle vk.Image
	if err == nil {
		handle, err = d.vk.CreateImage(info)
	}
	if err != nil {
		return nil, failure(fmt.Sprintf("create a %v %v texture for %v with %d samples", desc.Dimension, desc.Format, desc.Usage, desc.SampleCount), err)
	}
	t := d.newTexture(desc, handle)
	if t.memory, err = d.allocate(d.vk.ImageMemoryRequirements(handle), forImage); err == nil {
		err = failure("bind memory", d.vk.BindImageMemory(handle, t.memory.block.handle, t.memory.offset))
	}
	if err == nil {
		err = d.clearTexture(t)
	}
	if err != nil {
		d.retire(t)
		return nil, err
	}
	return t, nil
}

func (t *texture) Destroy() {
	if t.memory.block != nil {
		t.device.retire(t)
	}
}

func (t *texture) free() {
	t.device.vk.DestroyImage(t.handle)
	t.device.memory.release(t.memory)
}

func (t *texture) whole() vk.ImageSubresourceRange {
	return vk.ImageSubresourceRange{AspectMask: t.aspects, LevelCount: t.MipLevelCount, LayerCount: vk.RemainingArrayLayers}
}

// clearTexture zeroes a new texture, and brings it into its home layout.
func (d *device) clearTexture(t *texture) error {
	const layout = vk.ImageLayoutTransferDstOptimal
	var zeros *buffer // Vulkan cannot clear compressed images.
	if info := t.Format.Info(); info.BlockWidth > 1 {
		size := uint64(t.Size.Width/info.BlockWidth) * uint64(t.Size.Height/info.BlockHeight) * uint64(info.BlockSize)
		var err error
		if zeros, err = d.newBuffer(size, 0, forDevice); err != nil {
			return err
		}
		defer zeros.Destroy()
	}
	if err := d.begin(); err != nil {
		return err
	}
	d.transition(t, t.whole(), vk.ImageLayoutUndefined, layout)
	d.access(t.write())
	switch {
	case zeros != nil:
		d.encoder.ClearBuffer(zeros, 0, zeros.size)
		d.access(zeros.read())
		for level := range t.MipLevelCount {
			size := t.MipSize(level)
			for z := range size.DepthOrArrayLayers {
				at := driver.TextureLocation{Texture: t, MipLevel: level, Origin: gpu.Origin3D{Z: z}}
				r := newRegion(&at, gpu.Extent3D{Width: size.Width, Height: size.Height, DepthOrArrayLayers: 1})
				d.cmd.CopyBufferToImage(zeros.handle, t.handle, layout, r.inBuffer(0, 0, 0))
			}
		}
	case t.aspects == vk.ImageAspectColor:
		d.cmd.ClearColorImage(t.handle, layout, t.whole())
	default:
		d.cmd.ClearDepthStencilImage(t.handle, layout, t.whole())
	}
	d.transition(t, t.whole(), layout, t.home)
	d.barrier()
	return d.addPending(t.memory.size)
}

type view struct {
	texture *texture
	handle  vk.ImageView // 0 if the view has no usage that needs one
	format  gpu.TextureFormat
	part    vk.ImageSubresourceRange
	slices  map[uint32]vk.ImageView // of a 3D view, made when they are rendered to
}

var viewTypes = [...]uint32{
	gpu.View1D: vk.ImageViewType1D, gpu.View2D: vk.ImageViewType2D, gpu.View2DArray: vk.ImageViewType2DArray,
	gpu.ViewCube: vk.ImageViewTypeCube, gpu.ViewCubeArray: vk.ImageViewTypeCubeArray, gpu.View3D: vk.ImageViewType3D,
}

func (d *device) CreateTextureView(desc *driver.TextureViewDescriptor) (driver.TextureView, error) {
	t := desc.Texture.(*texture)
	v := &view{texture: t, format: desc.Format, part: vk.ImageSubresourceRange{
		AspectMask: aspectsOf(t.Format, desc.Aspect), BaseMipLevel: desc.BaseMipLevel, LevelCount: desc.MipLevelCount,
		BaseArrayLayer: desc.BaseArrayLayer, LayerCount: desc.ArrayLayerCount,
	}}
	if isDepthOrStencil(t.Format) {
		v.format = t.Format // The aspect mask selects.
	}
	if usage := desc.Usage &^ (gpu.TextureCopySrc | gpu.TextureCopyDst); usage != 0 {
		var err error
		if v.handle, err = v.create(viewTypes[desc.Dimension], v.part, usage); err != nil {
			return nil, err
		}
	}
	return v, nil
}

func (v *view) create(viewType uint32, part vk.ImageSubresourceRange, usage gpu.TextureUsage) (vk.ImageView, error) {
	d := v.texture.device
	info := vk.ImageViewCreateInfo{
		SType: vk.STypeImageViewCreateInfo, Image: v.texture.handle, ViewType: viewType,
		Format: d.adapter.formats[v.format].format, SubresourceRange: part,
	}
	vk.Link(&info.Next, &vk.ImageViewUsageCreateInfo{Usage: imageUsage(usage, v.format)}, vk.STypeImageViewUsageCreateInfo)
	handle, err := d.vk.CreateImageView(&info)
	return handle, failure("create a texture view", err)
}

// target returns the view to render to; of a 3D texture, that is one slice.
func (v *view) target(slice uint32) (vk.ImageView, error) {
	if v.texture.Dimension != gpu.Texture3D {
		return v.handle, nil
	}
	if handle, ok := v.slices[slice]; ok {
		return handle, nil
	}
	part := v.part
	part.BaseArrayLayer = slice
	handle, err := v.create(vk.ImageViewType2D, part, gpu.TextureRenderAttachment)
	if err != nil {
		return 0, err
	}
	if v.slices == nil {
		v.slices = map[uint32]vk.ImageView{}
	}
	v.slices[slice] = handle
	return handle, nil
}

func (v *view) Destroy() { v.texture.device.retire(v) }

func (v *view) free() {
	device := v.texture.device.vk
	device.DestroyImageView(v.handle)
	for _, handle := range v.slices {
		device.DestroyImageView(handle)
	}
}
