//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpu

import (
	"github.com/glint/glint/gpu"
	native "github.com/glint/glint/internal/wgpunative"
)

// wgpu zeroes a resource lazily: it tracks which parts are still undefined, and clears
// those just before a use that reads them. That tracking has holes. It ignores dynamic
// offsets, takes a slice of a 3D texture for an array layer, and has one state for depth
// and stencil. Through each hole, a write is wiped by a late clear, or a read shows what
// an earlier resource left behind.
//
// So the driver leaves it nothing to track. A new resource is defined whole at the start
// of the next submission, and an attachment is never discarded, but stored and cleared.
// Only a transient texture is spared, since nothing can read what it holds.

// zeroNewResources defines all of each resource that was made since the last Submit.
func (e *encoder) zeroNewResources() {
	var padded []*buffer
	for _, b := range e.device.newBuffers {
		if b.destroyed {
			continue
		}
		if b.defined < b.size {
			e.handle.ClearBuffer(e.use(b), b.defined, b.size-b.defined)
		}
		if b.padded {
			padded = append(padded, b)
		}
	}
	e.zeroPadding(padded)
	for _, t := range e.device.newTextures {
		if t.destroyed {
			continue
		}
		if t.zeroedByDrawing() {
			e.zeroByDrawing(t)
		} else {
			e.zeroByReading(t)
		}
	}
}

// zeroPadding zeroes the word that wgpu adds to the end of a vertex buffer. On Vulkan a
// vertex that is out of range can read it, but no command can write it. So the buffer
// was made one byte longer, and that byte is read here: wgpu then zeroes its whole word.
func (e *encoder) zeroPadding(buffers []*buffer) {
	if len(buffers) == 0 {
		return
	}
	// Only a copy to a texture can read a single byte.
	texel := native.Extent3D{Width: 1, Height: 1, DepthOrArrayLayers: 1}
	sink := temporary(e, e.device.handle.CreateTexture(&native.TextureDescriptor{
		Usage: native.TextureUsageCopyDst, Dimension: native.TextureDimension2D, Size: texel,
		Format: formatOf(gpu.FormatR8Uint), MipLevelCount: 1, SampleCount: 1,
	}))
	for _, b := range buffers {
		lastByte := native.TexelCopyBufferLayout{Offset: b.size, BytesPerRow: native.Undefined, RowsPerImage: native.Undefined}
		e.handle.CopyBufferToTexture(&native.TexelCopyBufferInfo{Buffer: e.use(b), Layout: lastByte},
			&native.TexelCopyTextureInfo{Texture: sink, Aspect: native.TextureAspectAll}, &texel)
	}
}

// forgetNewResources follows a submission that has zeroed them.
func (d *device) forgetNewResources() {
	for _, b := range d.newBuffers {
		b.defined = b.size
	}
	d.newBuffers = nil
	d.newTextures = nil
}

// zeroedByDrawing reports whether the texture is of a kind from which no single block can be copied.
func (t *texture) zeroedByDrawing() bool {
	info := t.desc.Format.Info()
	return info.Depth || info.Stencil || t.desc.SampleCount > 1
}

// usageForZeroing returns what the texture needs, beyond the usage that it was asked for.
func (t *texture) usageForZeroing() gpu.TextureUsage {
	if t.zeroedByDrawing() {
		return gpu.TextureRenderAttachment
	}
	return gpu.TextureCopySrc
}

// zeroByReading copies a block out of each level and layer, so that wgpu clears each
// whole, and knows it. A 3D texture has one layer, and wgpu finds it at slice 0.
func (e *encoder) zeroByReading(t *texture) {
	const rowSize = 256
	info := t.desc.Format.Info()
	block := native.Extent3D{Width: info.BlockWidth, Height: info.BlockHeight, DepthOrArrayLayers: t.layers()}
	sink := &native.TexelCopyBufferInfo{
		Buffer: e.scratch(rowSize * uint64(t.layers())),
		Layout: native.TexelCopyBufferLayout{BytesPerRow: rowSize, RowsPerImage: 1},
	}
	for level := range t.desc.MipLevelCount {
		e.handle.CopyTextureToBuffer(t.corner(level, 0), sink, &block)
	}
}

func (e *encoder) zeroByDrawing(t *texture) {
	info := t.desc.Format.Info()
	for level := range t.desc.MipLevelCount {
		for layer := range t.layers() {
			target := temporary(e, t.handle.CreateView(&native.TextureViewDescriptor{
				Dimension: native.TextureViewDimension2D, Aspect: native.TextureAspectAll, Usage: native.TextureUsageRenderAttachment,
				BaseMipLevel: level, MipLevelCount: 1, BaseArrayLayer: layer, ArrayLayerCount: 1,
			}))
			if info.Depth || info.Stencil {
				e.zeroDepthStencil(target, t.desc.Format, true, true)
			} else {
				e.zeroColor(target)
			}
		}
	}
}

func (e *encoder) zeroColor(target native.TextureView) {
	e.emptyPass(&native.RenderPassDescriptor{ColorAttachments: native.ArrayOf([]native.RenderPassColorAttachment{{
		View: target, DepthSlice: native.Undefined, LoadOp: native.LoadOpClear, StoreOp: native.StoreOpStore,
	}})})
}

// zeroDepthStencil zeroes the chosen aspects, if the format has them, and keeps the other.
func (e *encoder) zeroDepthStencil(target native.TextureView, format gpu.TextureFormat, depth, stencil bool) {
	clearIf := func(chosen bool) native.LoadOp {
		if chosen {
			return native.LoadOpClear
		}
		return native.LoadOpLoad
	}
	attachment := native.RenderPassDepthStencilAttachment{View: target}
	if format.Info().Depth {
		attachment.DepthLoadOp = clearIf(depth)
		attachment.DepthStoreOp = native.StoreOpStore
	}
	if format.Info().Stencil {
		attachment.StencilLoadOp = clearIf(stencil)
		attachment.StencilStoreOp = native.StoreOpStore
	}
	e.emptyPass(&native.RenderPassDescriptor{DepthStencilAttachment: native.LayOutOne(attachment)})
}

func (e *encoder) emptyPass(desc *native.RenderPassDescriptor) {
	pass := e.handle.BeginRenderPass(desc)
	pass.End()
	pass.Release()
}
