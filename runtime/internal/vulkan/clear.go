//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import (
	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/vk"
	"github.com/glint/glint/runtime/internal/driver"
	"github.com/glint/glint/runtime/internal/quirk"
)

// This file gives buffers and textures their zeros.

// zerosSize is the size of the buffer that textures are zeroed from. It holds a row of any.
const zerosSize = 1 << 20

// clearBuffer records the zeroing of part of a buffer.
func (q *queue) clearBuffer(b *buffer, part span) {
	q.access(b.write())
	q.fillWithZeros(b, part)
}

// fillWithZeros is clearBuffer for a caller that has declared the access.
func (q *queue) fillWithZeros(b *buffer, part span) {
	for _, fill := range splitFill(part, b.device.adapter.workarounds) {
		if fill.size > 0 {
			q.cmd.FillBuffer(b.handle, fill.offset, fill.size, 0)
		}
	}
}

// splitFill returns two fills that cover a part, of which the first may be empty.
func splitFill(part span, workarounds quirk.Set) [2]span {
	head := span{offset: part.offset}
	if workarounds.Has(quirk.AlignFills) && part.size >= 4096 {
		head.size = alignUp(part.offset, 16) - part.offset
	}
	return [2]span{head, {head.end(), part.size - head.size}}
}

// clearedByCopy reports whether a texture must be zeroed from a buffer. Vulkan cannot
// clear a compressed image, and MoltenVK cannot clear one that it could not draw to.
func (t *texture) clearedByCopy() bool {
	return t.aspects == vk.ImageAspectColor && t.device.adapter.formats[t.Format].features&vk.FormatFeatureColorAttachment == 0
}

// clearLater has a new texture zeroed before the next commands. One that is destroyed
// first then costs the GPU nothing, and its memory need not wait for it.
func (d *device) clearLater(t *texture) error {
	if t.clearedByCopy() && d.zeros == nil {
		zeros, err := d.newBuffer(zerosSize, 0, forDevice)
		if err != nil {
			return err
		}
		if err := d.main.begin(); err != nil {
			zeros.free()
			return err
		}
		d.main.clearBuffer(zeros, span{0, zerosSize})
		d.zeros = zeros
	}
	d.uncleared[t] = struct{}{}
	return nil
}

// clearNewTextures records what clearLater has put off.
func (e *encoder) clearNewTextures() {
	if len(e.uncleared) == 0 {
		return
	}
	for t := range e.uncleared {
		e.clearTexture(t)
	}
	clear(e.uncleared)
}

// clearTexture zeroes a new texture, and brings it into its home layout.
func (e *encoder) clearTexture(t *texture) {
	if t.Transient {
		// Each pass clears it, and nothing else can read it.
		e.transition(t, t.whole(), vk.ImageLayoutUndefined, t.home)
		e.access(t.write())
		return
	}
	const layout = vk.ImageLayoutTransferDstOptimal
	e.transition(t, t.whole(), vk.ImageLayoutUndefined, layout)
	e.access(t.write())
	switch {
	case t.clearedByCopy():
		e.access(e.zeros.read())
		for level := range t.MipLevelCount {
			e.copyZeros(t, level, layout)
		}
	case t.aspects == vk.ImageAspectColor:
		e.cmd.ClearColorImage(t.handle, layout, t.whole())
	default:
		e.cmd.ClearDepthStencilImage(t.handle, layout, t.whole())
	}
	e.transition(t, t.whole(), layout, t.home)
	e.barrier()
}

// copyZeros zeroes one mip level, in bands of as many rows as the buffer of zeros holds.
func (e *encoder) copyZeros(t *texture, level, layout uint32) {
	block, size := t.Format.Info(), t.MipSize(level)
	rowBytes := (size.Width + block.BlockWidth - 1) / block.BlockWidth * block.BlockSize
	band := gpu.Extent3D{Width: size.Width, Height: zerosSize / rowBytes * block.BlockHeight, DepthOrArrayLayers: 1}
	for z := range size.DepthOrArrayLayers {
		for y := uint32(0); y < size.Height; y += band.Height {
			r := newRegion(&driver.TextureLocation{Texture: t, MipLevel: level, Origin: gpu.Origin3D{Y: y, Z: z}}, band)
			e.cmd.CopyBufferToImage(e.zeros.handle, t.handle, layout, r.inBuffer(0, 0, 0))
		}
	}
}
