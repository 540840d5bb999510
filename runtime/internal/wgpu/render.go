//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpu

import (
	"cmp"

	"github.com/glint/glint/gpu"
	native "github.com/glint/glint/internal/wgpunative"
	"github.com/glint/glint/runtime/internal/driver"
)

// renderPass is the state that ends with a render pass.
type renderPass struct {
	render   native.RenderPass
	pipeline *renderPipeline
	// vertices is by the caller's slot, and sent by the pipeline's packed one.
	vertices, sent [driver.MaxVertexBuffers]bufferRange
	depthRange     [2]float32
	hasIndices     bool
	afterwards     []func()
}

type bufferRange struct {
	buffer       native.Buffer
	offset, size uint64
}

func (e *encoder) BeginRenderPass(p *driver.RenderPass) {
	colors := make([]native.RenderPassColorAttachment, len(p.Colors))
	for i, c := range p.Colors {
		colors[i] = native.RenderPassColorAttachment{
			View: handleOf[native.TextureView](c.View), DepthSlice: native.Undefined,
			ResolveTarget: handleOf[native.TextureView](c.ResolveTarget),
			LoadOp:        loadOps[c.LoadOp], StoreOp: from(native.StoreOpStore, c.StoreOp), ClearValue: native.Color(c.ClearValue),
		}
		if v, ok := c.View.(*view); ok && v.texture.volume {
			colors[i].View = e.sliceTarget(v, c, gpu.Extent3D{Width: p.Width, Height: p.Height, DepthOrArrayLayers: 1})
		}
	}
	e.depthRange = wholeDepthRange
	e.markWritten(p.OcclusionQuerySet, p.OcclusionQueries...)
	e.render = e.handle.BeginRenderPass(&native.RenderPassDescriptor{
		ColorAttachments:       native.ArrayOf(colors),
		DepthStencilAttachment: depthStencilAttachment(&p.DepthStencil),
		OcclusionQuerySet:      handleOf[native.QuerySet](p.OcclusionQuerySet),
		TimestampWrites:        e.timestampWrites(&p.Timestamps),
	})
}

// sliceTarget returns a 2D stand-in for a slice of a 3D texture, which wgpu-native
// cannot draw in. The slice is copied there before the pass, and back after it.
func (e *encoder) sliceTarget(v *view, c driver.ColorAttachment, size gpu.Extent3D) native.TextureView {
	flat := temporary(e, e.device.handle.CreateTexture(&native.TextureDescriptor{
		Usage:     native.TextureUsageRenderAttachment | native.TextureUsageCopySrc | native.TextureUsageCopyDst,
		Dimension: native.TextureDimension2D, Size: *extentOf(size), Format: formatOf(v.format), MipLevelCount: 1, SampleCount: 1,
	}))
	standIn := &native.TexelCopyTextureInfo{Texture: flat, Aspect: native.TextureAspectAll}
	slice := textureSide(driver.TextureLocation{Texture: v.texture, MipLevel: v.level, Origin: gpu.Origin3D{Z: c.DepthSlice}})
	if c.LoadOp == gpu.LoadKeep {
		e.handle.CopyTextureToTexture(slice, standIn, extentOf(size))
	}
	e.afterwards = append(e.afterwards, func() { e.handle.CopyTextureToTexture(standIn, slice, extentOf(size)) })
	return temporary(e, flat.CreateView(nil))
}

// depthStencilAttachment leaves out the operations of an aspect that is absent or read-only.
func depthStencilAttachment(a *driver.DepthStencilAttachment) *native.LaidOut[native.RenderPassDepthStencilAttachment] {
	if a.View == nil {
		return nil
	}
	v := a.View.(*view)
	converted := native.RenderPassDepthStencilAttachment{
		View:            v.handle,
		DepthClearValue: a.DepthClearValue, DepthReadOnly: native.BoolOf(a.DepthReadOnly),
		StencilClearValue: a.StencilClearValue, StencilReadOnly: native.BoolOf(a.StencilReadOnly),
	}
	if v.format.Info().Depth && !a.DepthReadOnly {
		converted.DepthLoadOp, converted.DepthStoreOp = loadOps[a.DepthLoadOp], from(native.StoreOpStore, a.DepthStoreOp)
	}
	if v.format.Info().Stencil && !a.StencilReadOnly {
		converted.StencilLoadOp, converted.StencilStoreOp = loadOps[a.StencilLoadOp], from(native.StoreOpStore, a.StencilStoreOp)
	}
	return native.LayOutOne(converted)
}

func (e *encoder) EndRenderPass() {
	e.render.End()
	e.render.Release()
	for _, step := range e.afterwards {
		step()
	}
	e.renderPass = renderPass{}
}

func (e *encoder) SetVertexBuffer(slot uint32, b driver.Buffer, offset, size uint64) {
	e.vertices[slot] = bufferRange{handleOf[native.Buffer](b), offset, size}
}

func (e *encoder) SetIndexBuffer(b driver.Buffer, format gpu.IndexFormat, offset, size uint64) {
	if e.hasIndices = size > 0; e.hasIndices {
		e.render.SetIndexBuffer(handleOf[native.Buffer](b), native.IndexFormat(format), offset, size)
	}
}

// bindVertices reports false if a buffer is empty: then every vertex is out of
// range, and the draw is skipped.
func (e *encoder) bindVertices() bool {
	for packed, slot := range e.pipeline.slots {
		r := e.vertices[slot]
		if r.size == 0 {
			return false
		}
		if e.sent[packed] != r {
			e.sent[packed] = r
			e.render.SetVertexBuffer(uint32(packed), r.buffer, r.offset, r.size)
		}
	}
	return true
}

func (e *encoder) SetViewport(v driver.Viewport) {
	e.render.SetViewport(v.X, v.Y, v.Width, v.Height, v.MinDepth, v.MaxDepth)
	if e.depthRange = [2]float32{v.MinDepth, v.MaxDepth}; e.pipeline != nil && e.pipeline.clamped != nil {
		e.bindPipeline()
	}
}

func (e *encoder) bindPipeline() {
	handle := e.pipeline.handle
	if e.pipeline.clamped != nil && e.depthRange != wholeDepthRange {
		handle = cmp.Or(e.pipeline.clamped.forRange(e, e.depthRange), handle)
	}
	e.render.SetPipeline(handle)
}

func (e *encoder) SetBlendConstant(c [4]float32) {
	e.render.SetBlendConstant(&native.Color{R: float64(c[0]), G: float64(c[1]), B: float64(c[2]), A: float64(c[3])})
}

func (e *encoder) SetScissorRect(x, y, width, height uint32) {
	e.render.SetScissorRect(x, y, width, height)
}
func (e *encoder) SetStencilReference(reference uint32) { e.render.SetStencilReference(reference) }
func (e *encoder) BeginOcclusionQuery(index uint32)     { e.render.BeginOcclusionQuery(index) }
func (e *encoder) EndOcclusionQuery()                   { e.render.EndOcclusionQuery() }

func (e *encoder) Draw(vertexCount, instanceCount, firstVertex, firstInstance uint32) {
	if e.bindVertices() {
		e.render.Draw(vertexCount, instanceCount, firstVertex, firstInstance)
	}
}

func (e *encoder) DrawIndexed(indexCount, instanceCount, firstIndex uint32, baseVertex int32, firstInstance uint32) {
	if e.hasIndices && e.bindVertices() {
		e.render.DrawIndexed(indexCount, instanceCount, firstIndex, baseVertex, firstInstance)
	}
}

func (e *encoder) DrawIndirect(b driver.Buffer, offset uint64) {
	if e.bindVertices() {
		e.render.DrawIndirect(handleOf[native.Buffer](b), offset)
	}
}

func (e *encoder) DrawIndexedIndirect(b driver.Buffer, offset uint64) {
	if e.hasIndices && e.bindVertices() {
		e.render.DrawIndexedIndirect(handleOf[native.Buffer](b), offset)
	}
}
