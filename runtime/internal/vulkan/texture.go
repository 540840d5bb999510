//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import (
	"fmt"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/vk"
	"github.com/glint/glint/runtime/internal/driver"
	"github.com/glint/glint/runtime/internal/quirk"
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

	leavesMain bool // the queues for transfers may read it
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
	sampled := desc.Usage&gpu.TextureBinding != 0
	attached := desc.Usage&gpu.TextureRenderAttachment != 0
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
	if desc.Transient {
		info.Usage = imageUsage(desc.Usage, desc.Format) | vk.ImageUsageTransientAttachment
	}
	switch {
	case desc.Dimension == gpu.Texture1D:
		info.ImageType = vk.ImageType1D
	case desc.Dimension == gpu.Texture3D:
		info.ImageType = vk.ImageType3D
		info.Extent.Depth = desc.Size.DepthOrArrayLayers
		info.ArrayLayers = 1
		if desc.Usage&gpu.TextureRenderAttachment != 0 {
			info.Flags |= vk.ImageCreate2DArrayCompatible
		}
	case info.ArrayLayers >= 6 && info.Extent.Width == info.Extent.Height:
		info.Flags |= vk.ImageCreateCubeCompatible
	}
	if d.mayLeaveMain(desc) {
		info.SharingMode, info.QueueFamilyIndexCount, info.QueueFamilyIndices = d.sharing()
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
	t.leavesMain = d.mayLeaveMain(desc)
	place := forImage
	if desc.Transient {
		place = forTransient
	}
	place.alone = d.adapter.workarounds.Has(quirk.FreshImageMemory) && info.ImageType == vk.ImageType2D
	t.memory, err = d.allocate(d.vk.ImageMemoryRequirements(handle), place)
	if err == nil {
		err = failure("bind memory", d.vk.BindImageMemory(handle, t.memory.block.handle, t.memory.offset))
	}
	if err == nil {
		err = d.clearLater(t)
	}
	if err != nil {
		t.free()
		return nil, err
	}
	return t, nil
}

func (t *texture) Destroy() {
	if t.memory.block == nil {
		return // Its swapchain frees it.
	}
	delete(t.device.uncleared, t)
	t.device.retireResource(t, &t.resource, t.memory)
}

func (t *texture) free() {
	t.device.vk.DestroyImage(t.handle)
	t.device.memory.release(t.memory)
}

func (t *texture) whole() vk.ImageSubresourceRange {
	return vk.ImageSubresourceRange{AspectMask: t.aspects, LevelCount: t.MipLevelCount, LayerCount: vk.RemainingArrayLayers}
}

type view struct {
	texture *texture
	handle  vk.ImageView // 0 if the view has no usage that needs one
	format  gpu.TextureFormat
	part    vk.ImageSubresourceRange
	swizzle vk.ComponentMapping
	slices  map[uint32]vk.ImageView // of a 3D view, made when they are rendered to
}

var viewTypes = [...]uint32{
	gpu.View1D: vk.ImageViewType1D, gpu.View2D: vk.ImageViewType2D, gpu.View2DArray: vk.ImageViewType2DArray,
	gpu.ViewCube: vk.ImageViewTypeCube, gpu.ViewCubeArray: vk.ImageViewTypeCubeArray, gpu.View3D: vk.ImageViewType3D,
}

var swizzles = map[byte]uint32{
	'r': vk.ComponentSwizzleR, 'g': vk.ComponentSwizzleG, 'b': vk.ComponentSwizzleB, 'a': vk.ComponentSwizzleA,
	'0': vk.ComponentSwizzleZero, '1': vk.ComponentSwizzleOne,
}

func (d *device) CreateTextureView(desc *driver.TextureViewDescriptor) (driver.TextureView, error) {
	t := desc.Texture.(*texture)
	v := &view{texture: t, format: desc.Format, part: vk.ImageSubresourceRange{
		AspectMask: aspectsOf(t.Format, desc.Aspect), BaseMipLevel: desc.BaseMipLevel, LevelCount: desc.MipLevelCount,
		BaseArrayLayer: desc.BaseArrayLayer, LayerCount: desc.ArrayLayerCount,
	}}
	if s := desc.Swizzle; s != "" {
		v.swizzle = vk.ComponentMapping{R: swizzles[s[0]], G: swizzles[s[1]], B: swizzles[s[2]], A: swizzles[s[3]]}
	}
	if isDepthOrStencil(t.Format) {
		v.format = t.Format // The aspect mask selects.
	}
	if usage := desc.Usage &^ (gpu.TextureCopySrc | gpu.TextureCopyDst); usage != 0 {
		var err error
		v.handle, err = v.create(viewTypes[desc.Dimension], v.part, usage)
		if err != nil {
			return nil, err
		}
	}
	return v, nil
}

func (v *view) create(viewType uint32, part vk.ImageSubresourceRange, usage gpu.TextureUsage) (vk.ImageView, error) {
	d := v.texture.device
	info := vk.ImageViewCreateInfo{
		SType: vk.STypeImageViewCreateInfo, Image: v.texture.handle, ViewType: viewType,
		Format: d.adapter.formats[v.format].format, Components: v.swizzle, SubresourceRange: part,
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

func (v *view) free() { v.texture.device.disposer.add(v) }

func (v *view) dispose() {
	device := v.texture.device.vk
	device.DestroyImageView(v.handle)
	for _, handle := range v.slices {
		device.DestroyImageView(handle)
	}
}
