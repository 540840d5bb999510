//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpu

import (
	"slices"

	"github.com/glint/glint/gpu"
	native "github.com/glint/glint/internal/wgpunative"
	"github.com/glint/glint/runtime/internal/driver"
)

// colorAttachment converts an attachment of p, and plans what must follow the pass.
func (e *encoder) colorAttachment(p *driver.RenderPass, c driver.ColorAttachment) native.RenderPassColorAttachment {
	converted := native.RenderPassColorAttachment{
		View: handleOf[native.TextureView](c.View), DepthSlice: native.Undefined,
		ResolveTarget: handleOf[native.TextureView](c.ResolveTarget),
		LoadOp:        loadOps[c.LoadOp], StoreOp: native.StoreOpStore, ClearValue: native.Color(c.ClearValue),
	}
	if c.View == nil {
		return converted
	}
	v := c.View.(*view)
	if v.texture.desc.Transient {
		converted.StoreOp = native.StoreOpDiscard
		return converted
	}
	// wgpu-native 27 cannot draw in a slice of a 3D texture.
	if v.texture.isVolume() {
		converted.View = e.standIn(p, v, c.DepthSlice, c.LoadOp == gpu.LoadKeep)
	}
	if c.StoreOp == gpu.StoreDiscard {
		target := converted.View
		e.deferToEnd(func() { e.zeroColor(target) })
	}
	return converted
}

// depthStencilAttachment converts that of p, if any, and plans what must follow the pass.
func (e *encoder) depthStencilAttachment(p *driver.RenderPass) *native.LaidOut[native.RenderPassDepthStencilAttachment] {
	a := &p.DepthStencil
	if a.View == nil {
		return nil
	}
	v := a.View.(*view)
	target := v.handle
	if samplesWhileWriting(p) {
		target = e.standIn(p, v, v.layer, true)
	}
	converted := native.RenderPassDepthStencilAttachment{
		View:            target,
		DepthClearValue: a.DepthClearValue, DepthReadOnly: native.BoolOf(a.DepthReadOnly),
		StencilClearValue: a.StencilClearValue, StencilReadOnly: native.BoolOf(a.StencilReadOnly),
	}
	store := native.StoreOpStore
	if v.texture.desc.Transient {
		store = native.StoreOpDiscard
	}
	// An aspect that is absent or read-only must have no operations.
	if v.format.Info().Depth && !a.DepthReadOnly {
		converted.DepthLoadOp = loadOps[a.DepthLoadOp]
		converted.DepthStoreOp = store
	}
	if v.format.Info().Stencil && !a.StencilReadOnly {
		converted.StencilLoadOp = loadOps[a.StencilLoadOp]
		converted.StencilStoreOp = store
	}
	discardsDepth := a.DepthStoreOp == gpu.StoreDiscard
	discardsStencil := a.StencilStoreOp == gpu.StoreDiscard
	if store == native.StoreOpStore && (discardsDepth || discardsStencil) {
		e.deferToEnd(func() { e.zeroDepthStencil(target, v.format, discardsDepth, discardsStencil) })
	}
	return native.LayOutOne(converted)
}

// samplesWhileWriting reports whether a pass may sample the read-only aspect of its
// depth-stencil texture while it writes the other. wgpu refuses that, as it tracks the two as one.
func samplesWhileWriting(p *driver.RenderPass) bool {
	a := &p.DepthStencil
	target := a.View.(*view).texture
	return target.hasBothAspects() && a.DepthReadOnly != a.StencilReadOnly && slices.ContainsFunc(p.Uses, func(u driver.Use) bool {
		return u.View != nil && u.View.(*view).texture == target
	})
}

func (t *texture) hasBothAspects() bool {
	info := t.desc.Format.Info()
	return info.Depth && info.Stencil
}

// usageWithStandIns returns the usage that was asked for, changed so that passes can draw in stand-ins.
func (t *texture) usageWithStandIns() gpu.TextureUsage {
	const copies = gpu.TextureCopySrc | gpu.TextureCopyDst
	usage := t.desc.Usage
	switch {
	case usage&gpu.TextureRenderAttachment == 0:
		return usage
	case t.isVolume():
		return usage&^gpu.TextureRenderAttachment | copies
	case t.hasBothAspects() && usage&gpu.TextureBinding != 0:
		return usage | copies
	}
	return usage
}

// standIn returns a new 2D texture for a pass to draw in, in place of layer or slice z of v.
// That is copied there first if keep is set, and always copied back after the pass.
func (e *encoder) standIn(p *driver.RenderPass, v *view, z uint32, keep bool) native.TextureView {
	size := &native.Extent3D{Width: p.Width, Height: p.Height, DepthOrArrayLayers: 1}
	flat := temporary(e, e.device.handle.CreateTexture(&native.TextureDescriptor{
		Usage:     native.TextureUsageRenderAttachment | native.TextureUsageCopySrc | native.TextureUsageCopyDst,
		Dimension: native.TextureDimension2D, Size: *size, Format: formatOf(v.format), MipLevelCount: 1, SampleCount: p.SampleCount,
	}))
	original := v.texture.corner(v.level, z)
	standIn := &native.TexelCopyTextureInfo{Texture: flat, Aspect: native.TextureAspectAll}
	if keep {
		e.handle.CopyTextureToTexture(original, standIn, size)
	}
	e.deferToEnd(func() { e.handle.CopyTextureToTexture(standIn, original, size) })
	return temporary(e, flat.CreateView(nil))
}
