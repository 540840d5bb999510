//go:build js && !glint_cpu

package browser

import (
	"math"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/driver"
)

func (e *encoder) BeginRenderPass(p *driver.RenderPass) {
	e.put(opBeginRenderPass, uint32(len(p.Colors)))
	for i := range p.Colors {
		e.putColor(&p.Colors[i])
	}
	e.putDepthStencil(&p.DepthStencil)
	e.put(idOf(p.OcclusionQuerySet))
	e.putTimestamps(&p.Timestamps)
}

func (e *encoder) putColor(c *driver.ColorAttachment) {
	e.put(idOf(c.View))
	if c.View == nil {
		return
	}
	slice, store := none, c.StoreOp
	if c.View.(*view).volume {
		slice = c.DepthSlice
		// Chromium discards all of a volume's slices with one, so a later pass clears it instead.
		if store == gpu.StoreDiscard {
			store = gpu.StoreKeep
			e.discarded = append(e.discarded, driver.ColorAttachment{View: c.View, DepthSlice: slice})
		}
	}
	e.put(slice, idOf(c.ResolveTarget), uint32(c.LoadOp), uint32(store))
	clear := c.ClearValue
	e.putWide(math.Float64bits(clear.R), math.Float64bits(clear.G), math.Float64bits(clear.B), math.Float64bits(clear.A))
}

func (e *encoder) putDepthStencil(a *driver.DepthStencilAttachment) {
	e.put(idOf(a.View))
	if a.View == nil {
		return
	}
	format := a.View.(*view).format
	e.put(math.Float32bits(a.DepthClearValue), a.StencilClearValue)
	e.putAspect(format.Aspect(gpu.AspectDepthOnly), a.DepthReadOnly, a.DepthLoadOp, a.DepthStoreOp)
	e.putAspect(format.Aspect(gpu.AspectStencilOnly), a.StencilReadOnly, a.StencilLoadOp, a.StencilStoreOp)
}

// putAspect leaves out the ops of an aspect that is read-only or absent, as WebGPU requires.
func (e *encoder) putAspect(format gpu.TextureFormat, readOnly bool, load gpu.LoadOp, store gpu.StoreOp) {
	switch {
	case readOnly:
		e.put(1, none, none)
	case format == gpu.FormatUndefined:
		e.put(0, none, none)
	default:
		e.put(0, uint32(load), uint32(store))
	}
}

func (e *encoder) EndRenderPass() {
	e.put(opEndPass)
	for _, slice := range e.discarded {
		e.BeginRenderPass(&driver.RenderPass{Colors: []driver.ColorAttachment{slice}})
		e.put(opEndPass)
	}
	e.discarded = nil
}

func (e *encoder) SetVertexBuffer(slot uint32, b driver.Buffer, offset, size uint64) {
	e.words = append(e.words, opSetVertexBuffer, slot, idOf(b))
	e.putWide(offset, size)
}

func (e *encoder) SetIndexBuffer(b driver.Buffer, format gpu.IndexFormat, offset, size uint64) {
	e.words = append(e.words, opSetIndexBuffer, idOf(b), uint32(format))
	e.putWide(offset, size)
}

func (e *encoder) SetViewport(v driver.Viewport) {
	e.put(opSetViewport)
	e.putFloats(v.X, v.Y, v.Width, v.Height, v.MinDepth, v.MaxDepth)
}

func (e *encoder) SetScissorRect(x, y, width, height uint32) {
	e.put(opSetScissorRect, x, y, width, height)
}

func (e *encoder) SetBlendConstant(color [4]float32) {
	e.put(opSetBlendConstant)
	e.putFloats(color[:]...)
}

func (e *encoder) SetStencilReference(reference uint32) { e.put(opSetStencilReference, reference) }
func (e *encoder) BeginOcclusionQuery(index uint32)     { e.put(opBeginOcclusionQuery, index) }
func (e *encoder) EndOcclusionQuery()                   { e.put(opEndOcclusionQuery) }

func (e *encoder) Draw(vertexCount, instanceCount, firstVertex, firstInstance uint32) {
	e.words = append(e.words, opDraw, vertexCount, instanceCount, firstVertex, firstInstance)
}

func (e *encoder) DrawIndexed(indexCount, instanceCount, firstIndex uint32, baseVertex int32, firstInstance uint32) {
	e.words = append(e.words, opDrawIndexed, indexCount, instanceCount, firstIndex, uint32(baseVertex), firstInstance)
}

func (e *encoder) DrawIndirect(b driver.Buffer, offset uint64) {
	e.put(opDrawIndirect)
	e.putPlace(b, offset)
}

func (e *encoder) DrawIndexedIndirect(b driver.Buffer, offset uint64) {
	e.put(opDrawIndexedIndirect)
	e.putPlace(b, offset)
}
