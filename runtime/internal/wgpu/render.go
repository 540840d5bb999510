//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpu

import (
	"cmp"
	"slices"

	"github.com/glint/glint/gpu"
	native "github.com/glint/glint/internal/wgpunative"
	"github.com/glint/glint/runtime/internal/driver"
)

// renderPass is the state that ends with a render pass.
type renderPass struct {
	render        native.RenderPass
	pipeline      *renderPipeline
	vertices      [driver.MaxVertexBuffers]bufferRange // by the caller's slot
	sent          [driver.MaxVertexBuffers]bufferRange // by the pipeline's packed slot
	viewport      driver.Viewport
	blendConstant native.Color // kept here, so that setting it allocates nothing
	hasIndices    bool
	deferred      []func()
}

type bufferRange struct {
	buffer       native.Buffer
	offset, size uint64
}

func (e *encoder) BeginRenderPass(p *driver.RenderPass) {
	colors := make([]native.RenderPassColorAttachment, len(p.Colors))
	for i, c := range p.Colors {
		colors[i] = e.colorAttachment(p, c)
	}
	e.viewport = driver.Viewport{Width: float32(p.Width), Height: float32(p.Height), MaxDepth: 1} // as wgpu starts
	e.markWritten(p.OcclusionQuerySet, p.OcclusionQueries...)
	e.render = e.handle.BeginRenderPass(&native.RenderPassDescriptor{
		ColorAttachments:       native.ArrayOf(colors),
		DepthStencilAttachment: e.depthStencilAttachment(p),
		OcclusionQuerySet:      handleOf[native.QuerySet](p.OcclusionQuerySet),
		TimestampWrites:        e.timestampWrites(&p.Timestamps),
	})
}

// deferToEnd has commands recorded after the pass. As with defer, the last come first.
func (e *encoder) deferToEnd(record func()) { e.deferred = append(e.deferred, record) }

func (e *encoder) EndRenderPass() {
	e.render.End()
	e.render.Release()
	for _, record := range slices.Backward(e.deferred) {
		record()
	}
	e.renderPass = renderPass{}
}

func (e *encoder) SetVertexBuffer(slot uint32, b driver.Buffer, offset, size uint64) {
	e.vertices[slot] = bufferRange{e.use(b), offset, size}
}

func (e *encoder) SetIndexBuffer(b driver.Buffer, format gpu.IndexFormat, offset, size uint64) {
	e.hasIndices = size > 0 // wgpu-native aborts over an empty range, and no draw could use it.
	if e.hasIndices {
		e.render.SetIndexBuffer(e.use(b), native.IndexFormat(format), offset, size)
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
	if v == e.viewport {
		return // Most passes keep the first, and a call with floats is slow.
	}
	e.viewport = v
	e.render.SetViewport(v.X, v.Y, v.Width, v.Height, v.MinDepth, v.MaxDepth)
	if e.pipeline != nil && e.pipeline.clamped != nil {
		e.bindPipeline()
	}
}

func (e *encoder) bindPipeline() {
	handle := e.pipeline.handle
	depthRange := [2]float32{e.viewport.MinDepth, e.viewport.MaxDepth}
	if e.pipeline.clamped != nil && depthRange != wholeDepthRange {
		handle = cmp.Or(e.pipeline.clamped.forRange(e, depthRange), handle)
	}
	e.render.SetPipeline(handle)
}

func (e *encoder) SetBlendConstant(c [4]float32) {
	e.blendConstant = native.Color{R: float64(c[0]), G: float64(c[1]), B: float64(c[2]), A: float64(c[3])}
	e.render.SetBlendConstant(&e.blendConstant)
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
		e.render.DrawIndirect(e.use(b), offset)
	}
}

func (e *encoder) DrawIndexedIndirect(b driver.Buffer, offset uint64) {
	if e.hasIndices && e.bindVertices() {
		e.render.DrawIndexedIndirect(e.use(b), offset)
	}
}
