//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import (
	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/vk"
	"github.com/glint/glint/runtime/internal/driver"
)

func (e *encoder) CopyBufferToBuffer(src driver.Buffer, srcOffset uint64, dst driver.Buffer, dstOffset, size uint64) {
	from, to := src.(*buffer), dst.(*buffer)
	e.access(from.read(), to.write())
	e.cmd.CopyBuffer(from.handle, to.handle, vk.BufferCopy{SrcOffset: srcOffset, DstOffset: dstOffset, Size: size})
}

func (e *encoder) ClearBuffer(dst driver.Buffer, offset, size uint64) {
	e.clearBuffer(dst.(*buffer), span{offset, size})
}

// A region is the part of a texture that a copy touches.
type region struct {
	*texture
	block  gpu.FormatInfo
	layers vk.ImageSubresourceLayers
	offset vk.Offset3D
	extent vk.Extent3D
}

func newRegion(at *driver.TextureLocation, size gpu.Extent3D) region {
	t := at.Texture.(*texture)
	mip := t.MipSize(at.MipLevel)
	r := region{
		texture: t,
		block:   t.Format.Aspect(at.Aspect).Info(),
		layers: vk.ImageSubresourceLayers{
			AspectMask: aspectsOf(t.Format, at.Aspect), MipLevel: at.MipLevel, BaseArrayLayer: at.Origin.Z, LayerCount: size.DepthOrArrayLayers,
		},
		offset: vk.Offset3D{X: int32(at.Origin.X), Y: int32(at.Origin.Y)},
		// WebGPU counts whole blocks at the edge of a mip level, and Vulkan counts texels.
		extent: vk.Extent3D{Width: min(size.Width, mip.Width-at.Origin.X), Height: min(size.Height, mip.Height-at.Origin.Y), Depth: 1},
	}
	if t.Dimension == gpu.Texture3D {
		// Vulkan has slices where WebGPU has layers.
		r.offset.Z = int32(at.Origin.Z)
		r.extent.Depth = size.DepthOrArrayLayers
		r.layers.BaseArrayLayer, r.layers.LayerCount = 0, 1
	}
	return r
}

// inBuffer describes a copy of the region to or from a buffer. Zero strides are tight.
func (r *region) inBuffer(offset uint64, bytesPerRow, rowsPerImage uint32) vk.BufferImageCopy {
	c := vk.BufferImageCopy{BufferOffset: offset, ImageSubresource: r.layers, ImageOffset: r.offset, ImageExtent: r.extent}
	// A stride that is never stepped may be too large for Vulkan.
	images := r.layers.LayerCount * r.extent.Depth
	if images > 1 {
		c.BufferImageHeight = rowsPerImage * r.block.BlockHeight
	}
	if images > 1 || r.extent.Height > r.block.BlockHeight {
		c.BufferRowLength = bytesPerRow / r.block.BlockSize * r.block.BlockWidth
	}
	return c
}

func (r *region) part() vk.ImageSubresourceRange {
	return vk.ImageSubresourceRange{
		BaseMipLevel: r.layers.MipLevel, LevelCount: 1, BaseArrayLayer: r.layers.BaseArrayLayer, LayerCount: r.layers.LayerCount,
	}
}

// enter takes the region from its home layout to the one for a use, which it returns.
func (r *region) enter(q *queue, best uint32) uint32 {
	layout := r.layout(best)
	q.transition(r.texture, r.part(), r.home, layout)
	return layout
}

// leave takes the region home again.
func (r *region) leave(q *queue, layout uint32) { q.transition(r.texture, r.part(), layout, r.home) }

func (e *encoder) CopyBufferToTexture(c *driver.TextureCopy) {
	b := c.Buffer.(*buffer)
	dst := newRegion(&c.Dst, c.Size)
	layout := dst.enter(e.main, vk.ImageLayoutTransferDstOptimal)
	e.access(b.read(), dst.write())
	e.cmd.CopyBufferToImage(b.handle, dst.handle, layout, dst.inBuffer(c.Offset, c.BytesPerRow, c.RowsPerImage))
	dst.leave(e.main, layout)
	e.finishTransitions()
}

func (e *encoder) CopyTextureToBuffer(c *driver.TextureCopy) {
	src := newRegion(&c.Src, c.Size)
	b := c.Buffer.(*buffer)
	q := e.routeImage(src.texture, b)
	if e.failed(q.begin()) {
		return
	}
	source := src.read()
	if q != e.main {
		source = src.write() // Nothing else may run while its layout is changed.
	}
	layout := src.enter(q, vk.ImageLayoutTransferSrcOptimal)
	q.access(source, b.write())
	q.cmd.CopyImageToBuffer(src.handle, layout, b.handle, src.inBuffer(c.Offset, c.BytesPerRow, c.RowsPerImage))
	src.leave(q, layout)
	q.finishTransitions()
	if q != e.main {
		e.failed(q.flush())
	}
}

func (e *encoder) CopyTextureToTexture(c *driver.TextureCopy) {
	src, dst := newRegion(&c.Src, c.Size), newRegion(&c.Dst, c.Size)
	if src.Dimension != dst.Dimension || src.extent != dst.extent {
		e.copyThroughBuffer(*c, src.block)
		return
	}
	srcLayout, dstLayout := src.enter(e.main, vk.ImageLayoutTransferSrcOptimal), dst.enter(e.main, vk.ImageLayoutTransferDstOptimal)
	e.access(src.read(), dst.write())
	e.cmd.CopyImage(src.handle, srcLayout, dst.handle, dstLayout, vk.ImageCopy{
		SrcSubresource: src.layers, SrcOffset: src.offset, DstSubresource: dst.layers, DstOffset: dst.offset, Extent: src.extent,
	})
	src.leave(e.main, srcLayout)
	dst.leave(e.main, dstLayout)
	e.finishTransitions()
}

// copyThroughBuffer makes the copies that vkCmdCopyImage cannot: between dimensions,
// and of compressed blocks that overhang a mip level on one side only.
func (e *encoder) copyThroughBuffer(c driver.TextureCopy, block gpu.FormatInfo) {
	c.Offset = 0
	c.BytesPerRow = c.Size.Width / block.BlockWidth * block.BlockSize
	c.RowsPerImage = c.Size.Height / block.BlockHeight
	b, err := e.newBuffer(uint64(c.BytesPerRow)*uint64(c.RowsPerImage)*uint64(c.Size.DepthOrArrayLayers), 0, forDevice)
	if e.failed(err) {
		return
	}
	defer b.Destroy()
	c.Buffer = b
	e.CopyTextureToBuffer(&c)
	e.CopyBufferToTexture(&c)
}
