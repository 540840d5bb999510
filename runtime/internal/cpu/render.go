package cpu

import (
	"fmt"
	"image"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/cpu/raster"
	"github.com/glint/glint/runtime/internal/cpu/texture"
	"github.com/glint/glint/runtime/internal/driver"
)

// renderPass is the state of a render pass that the rasterizer does not hold.
type renderPass struct {
	colors       []driver.ColorAttachment
	depthStencil driver.DepthStencilAttachment
	indices      []byte
	indexFormat  gpu.IndexFormat
	occlusion    driver.QuerySet
	query        *uint64 // the open occlusion query, or nil
}

func (e *encoder) BeginRenderPass(p *driver.RenderPass) {
	e.beginPass(&p.Timestamps)
	e.colors = append(e.colors, p.Colors...)
	e.depthStencil = p.DepthStencil
	e.occlusion = p.OcclusionQuerySet
	r := &e.renderer
	for i, c := range p.Colors {
		if c.View != nil {
			r.Colors[i] = e.load(c.View.(*view).Attachment(int(c.DepthSlice)), c.LoadOp, c.ClearValue)
		}
	}
	ds := &p.DepthStencil
	if ds.View == nil {
		return
	}
	v := ds.View.(*view)
	if v.Format().Info().Depth {
		r.Depth = e.load(v.Attachment(0), ds.DepthLoadOp, gpu.Color{R: float64(ds.DepthClearValue)})
	}
	if v.Format().Info().Stencil {
		r.Stencil = e.load(v.StencilAttachment(), ds.StencilLoadOp, gpu.Color{R: float64(ds.StencilClearValue)})
	}
}

func (e *encoder) load(a texture.Attachment, op gpu.LoadOp, value gpu.Color) texture.Attachment {
	if op == gpu.LoadClear {
		e.renderer.Clear(a, value)
	}
	return a
}

func store(a texture.Attachment, op gpu.StoreOp) {
	if op == gpu.StoreDiscard {
		clear(a.Data)
	}
}

func (e *encoder) EndRenderPass() {
	r := &e.renderer
	for i, c := range e.colors {
		if c.ResolveTarget != nil {
			r.Resolve(c.ResolveTarget.(*view).Attachment(0), r.Colors[i])
		}
		store(r.Colors[i], c.StoreOp)
	}
	store(r.Depth, e.depthStencil.DepthStoreOp)
	store(r.Stencil, e.depthStencil.StencilStoreOp)
	var next raster.State
	next.VertexResources.Bindings = emptied(r.VertexResources.Bindings)
	next.FragmentResources.Bindings = emptied(r.FragmentResources.Bindings)
	r.State = next
	e.endPass()
}

func (e *encoder) SetVertexBuffer(slot uint32, b driver.Buffer, offset, size uint64) {
	e.renderer.VertexBuffers[slot] = bytesOf(b)[offset:][:size]
}

func (e *encoder) SetIndexBuffer(b driver.Buffer, format gpu.IndexFormat, offset, size uint64) {
	e.indices, e.indexFormat = bytesOf(b)[offset:][:size], format
}

func (e *encoder) SetViewport(v driver.Viewport) { e.renderer.Viewport = v }

func (e *encoder) SetScissorRect(x, y, width, height uint32) {
	e.renderer.Scissor = image.Rect(int(x), int(y), int(x+width), int(y+height))
}

func (e *encoder) SetBlendConstant(color [4]float32) { e.renderer.BlendConstant = color }
func (e *encoder) SetStencilReference(reference uint32) {
	e.renderer.StencilReference = uint8(reference)
}

func (e *encoder) BeginOcclusionQuery(index uint32) {
	e.query = &e.occlusion.(*querySet).results[index]
	*e.query = 0
}

func (e *encoder) EndOcclusionQuery() { e.query = nil }

func (e *encoder) Draw(vertexCount, instanceCount, firstVertex, firstInstance uint32) {
	e.draw(&raster.Draw{Count: vertexCount, Instances: instanceCount, BaseVertex: firstVertex, FirstInstance: firstInstance})
}

func (e *encoder) DrawIndexed(indexCount, instanceCount, firstIndex uint32, baseVertex int32, firstInstance uint32) {
	size := uint64(e.indexFormat.Size())
	if (uint64(firstIndex)+uint64(indexCount))*size > uint64(len(e.indices)) {
		// Only an indirect draw can reach past the indices, and WebGPU lets it be skipped.
		if e.sanitize && !e.skipsShaders() {
			e.err = fmt.Errorf("out-of-bounds read of the index buffer by an indirect draw with '%s': %d indices from %d on, with length %d",
				e.pipeline.name, indexCount, firstIndex, uint64(len(e.indices))/size)
		}
		return
	}
	e.draw(&raster.Draw{
		Count: indexCount, Instances: instanceCount, BaseVertex: uint32(baseVertex), FirstInstance: firstInstance,
		IndexFormat: e.indexFormat, Indices: e.indices[uint64(firstIndex)*size:],
	})
}

func (e *encoder) DrawIndirect(b driver.Buffer, offset uint64) {
	arg := arguments(b, offset)
	if e.allowsFirstInstance(arg(3)) {
		e.Draw(arg(0), arg(1), arg(2), arg(3))
	}
}

func (e *encoder) DrawIndexedIndirect(b driver.Buffer, offset uint64) {
	arg := arguments(b, offset)
	if e.allowsFirstInstance(arg(4)) {
		e.DrawIndexed(arg(0), arg(1), arg(2), int32(arg(3)), arg(4))
	}
}

// allowsFirstInstance reports whether an indirect draw takes place. WebGPU skips one
// whose first instance is not 0, unless the device has the feature.
func (e *encoder) allowsFirstInstance(first uint32) bool {
	return first == 0 || e.features.Has(gpu.FeatureIndirectFirstInstance)
}

func (e *encoder) draw(d *raster.Draw) {
	if !e.skipsShaders() {
		e.pipeline.rasterize(e, *d) // by value, or it would escape to the heap
	}
}

func (e *encoder) rasterize(d raster.Draw) {
	r := &e.renderer
	r.Pipeline = e.pipeline.fixed
	r.CountsSamples = e.query != nil
	e.bind(&e.pipeline.vertex, &r.VertexResources)
	e.bind(&e.pipeline.fragment, &r.FragmentResources)
	passed, err := r.Draw(e.ctx, &d)
	e.err = err
	if r.Watcher != nil {
		report := r.Report(&d)
		report.Pipeline = e.pipeline.name
		if err == nil { // The counts of a draw that was cut short would mislead.
			r.Watcher.Report(report)
		}
	}
	if e.query != nil {
		*e.query += passed
	}
}
