package cpu

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/driver"
)

// An auditor is an encoder that also follows damage: from a shader that fails to what
// it should have written, and from there through copies and later shaders.
type auditor struct {
	*encoder
	job     *job
	suspect bool // some resource of the job is damaged, so each shader's input needs a look

	dispatches, draws int // so far in the job

	// What the open pass has bound.
	bound    [driver.MaxBindGroups]boundGroup
	vertices [driver.MaxVertexBuffers]extent
	index    extent
	counter  extent // the open occlusion query
}

type boundGroup struct {
	*bindGroup
	offsets []uint32
}

// run carries out the list of a job that has a pass, and sets the job's fault.
func (a *auditor) run(ctx context.Context, j *job, list *driver.CommandList) {
	a.job = j
	a.suspect = slices.ContainsFunc(j.uses, func(u use) bool { return len(u.damage) > 0 })
	a.ctx, a.err = ctx, nil
	list.Replay(a)
	a.ctx, a.err = nil, nil
	*a = auditor{encoder: a.encoder}
}

// shade runs a dispatch or draw, whose indirect arguments, if it has any, are in arguments.
func (a *auditor) shade(arguments extent, command func()) {
	if a.pipeline.fixed == nil {
		a.dispatches++
	} else {
		a.draws++
	}
	if a.suspect && a.err == nil {
		if f := a.faultInInput(arguments); f != nil {
			a.job.fault = worse(a.job.fault, f)
			a.spoilOutput(f)
			if f.stopped {
				return // On partial data it might fail in any way, or never end.
			}
		}
	}
	failedBefore := a.err != nil
	command()
	if a.err == nil {
		return
	}
	if !failedBefore {
		a.job.fault = a.newFault()
	}
	a.spoilOutput(a.job.fault)
}

// newFault describes the error of the command that was last run.
func (a *auditor) newFault() *fault {
	command := fmt.Sprint("dispatch ", a.dispatches)
	if a.pipeline.fixed != nil {
		command = fmt.Sprint("draw ", a.draws)
	}
	return &fault{
		err:     fmt.Errorf("pipeline %q, %s of its submission: %w", a.pipeline.name, command, a.err),
		job:     a.job.serial,
		stopped: a.ctx.Err() != nil && errors.Is(a.err, context.Cause(a.ctx)),
		owned:   a.job.owner != nil,
	}
}

// faultInInput returns what damaged anything that the next dispatch or draw uses, or nil.
func (a *auditor) faultInInput(arguments extent) *fault {
	found := worse(arguments.fault(), a.index.fault())
	found = worse(found, faultIn(a.vertices[:]))
	a.eachOperand(func(x extent, _ bool) { found = worse(found, x.fault()) })
	return found
}

func (a *auditor) spoilOutput(f *fault) {
	a.counter.spoil(f)
	a.eachOperand(func(x extent, written bool) {
		if written {
			x.spoil(f)
		}
	})
}

// eachOperand visits the attachments, and the bindings that the pipeline's shaders use.
func (a *auditor) eachOperand(visit func(x extent, written bool)) {
	visitAll := func(extents []extent, written bool) {
		for _, x := range extents {
			visit(x, written)
		}
	}
	for _, c := range a.colors {
		visitAll(imagesOf(c.View), true)
	}
	depth, stencil := depthAndStencil(a.depthStencil.View)
	visit(depth, !a.depthStencil.DepthReadOnly)
	visit(stencil, !a.depthStencil.StencilReadOnly)

	for _, s := range [...]*stage{&a.pipeline.compute, &a.pipeline.vertex, &a.pipeline.fragment} {
		for _, l := range s.links {
			if l.group != immediates {
				visitAll(a.bound[l.group].extents(l.entry), l.written)
			}
		}
	}
}

// extents returns what an entry of the group holds.
func (g boundGroup) extents(entry int) []extent {
	e := &g.entries[entry]
	if e.Buffer == nil {
		return imagesOf(e.View)
	}
	offset := e.Offset
	if i := slices.Index(g.dynamic, entry); i >= 0 {
		offset += uint64(g.offsets[i])
	}
	return []extent{e.Buffer.(*buffer).extent(offset, e.Size)}
}

// imagesOf returns the extents of a view, which may be nil.
func imagesOf(v driver.TextureView) []extent {
	if v == nil {
		return nil
	}
	return v.(*view).images
}

// depthAndStencil returns the aspects of an attachment, which may be nil or lack one.
func depthAndStencil(v driver.TextureView) (depth, stencil extent) {
	images := imagesOf(v)
	switch {
	case len(images) == 0:
		return extent{}, extent{}
	case len(images) == 2:
		return images[0], images[1]
	case v.(*view).Format().Info().Depth:
		return images[0], extent{}
	}
	return extent{}, images[0]
}

func (a *auditor) SetBindGroup(index uint32, g driver.BindGroup, offsets []uint32) {
	a.bound[index] = boundGroup{g.(*bindGroup), offsets} // which stay in the list while it runs
	a.encoder.SetBindGroup(index, g, offsets)
}

func (a *auditor) SetVertexBuffer(slot uint32, b driver.Buffer, offset, size uint64) {
	a.vertices[slot] = b.(*buffer).extent(offset, size)
	a.encoder.SetVertexBuffer(slot, b, offset, size)
}

func (a *auditor) SetIndexBuffer(b driver.Buffer, format gpu.IndexFormat, offset, size uint64) {
	a.index = b.(*buffer).extent(offset, size)
	a.encoder.SetIndexBuffer(b, format, offset, size)
}

func (a *auditor) Dispatch(x, y, z uint32) {
	a.shade(extent{}, func() { a.encoder.Dispatch(x, y, z) })
}

func (a *auditor) DispatchIndirect(b driver.Buffer, offset uint64) {
	a.shade(b.(*buffer).extent(offset, 3*4), func() { a.encoder.DispatchIndirect(b, offset) })
}

func (a *auditor) Draw(vertices, instances, firstVertex, firstInstance uint32) {
	a.shade(extent{}, func() { a.encoder.Draw(vertices, instances, firstVertex, firstInstance) })
}

func (a *auditor) DrawIndexed(indices, instances, firstIndex uint32, baseVertex int32, firstInstance uint32) {
	a.shade(extent{}, func() { a.encoder.DrawIndexed(indices, instances, firstIndex, baseVertex, firstInstance) })
}

func (a *auditor) DrawIndirect(b driver.Buffer, offset uint64) {
	a.shade(b.(*buffer).extent(offset, 4*4), func() { a.encoder.DrawIndirect(b, offset) })
}

func (a *auditor) DrawIndexedIndirect(b driver.Buffer, offset uint64) {
	a.shade(b.(*buffer).extent(offset, 5*4), func() { a.encoder.DrawIndexedIndirect(b, offset) })
}

func (a *auditor) BeginOcclusionQuery(index uint32) {
	a.counter = a.occlusion.(*querySet).extent(uint64(index), 1)
	a.counter.heal()
	a.encoder.BeginOcclusionQuery(index)
}

func (a *auditor) EndOcclusionQuery() {
	a.counter = extent{}
	a.encoder.EndOcclusionQuery()
}

func (a *auditor) BeginRenderPass(p *driver.RenderPass) {
	for _, c := range p.Colors {
		if c.LoadOp == gpu.LoadClear {
			healColor(c.View)
		}
	}
	depth, stencil := depthAndStencil(p.DepthStencil.View)
	if p.DepthStencil.DepthLoadOp == gpu.LoadClear {
		depth.heal()
	}
	if p.DepthStencil.StencilLoadOp == gpu.LoadClear {
		stencil.heal()
	}
	a.encoder.BeginRenderPass(p)
}

func (a *auditor) EndRenderPass() {
	for _, c := range a.colors {
		for _, x := range imagesOf(c.ResolveTarget) {
			x.overwrite(faultIn(imagesOf(c.View)))
		}
		if c.StoreOp == gpu.StoreDiscard {
			healColor(c.View)
		}
	}
	depth, stencil := depthAndStencil(a.depthStencil.View)
	if a.depthStencil.DepthStoreOp == gpu.StoreDiscard {
		depth.heal()
	}
	if a.depthStencil.StencilStoreOp == gpu.StoreDiscard {
		stencil.heal()
	}
	a.auditEndOfPass()
	a.encoder.EndRenderPass()
}

// healColor notes that a color attachment, which may be nil, is cleared. One slice of
// a volume is only a part of its image.
func healColor(v driver.TextureView) {
	if v != nil && !v.(*view).volume {
		v.(*view).images[0].heal()
	}
}

func (a *auditor) EndComputePass() {
	a.auditEndOfPass()
	a.encoder.EndComputePass()
}

// auditEndOfPass forgets what was bound. The times of a pass that was cut short are not
// those of its work, so they count as damaged.
func (a *auditor) auditEndOfPass() {
	if t := a.timestamps; t.QuerySet != nil {
		for _, index := range [...]uint32{t.Begin, t.End} {
			if index != driver.NoQuery {
				t.QuerySet.(*querySet).extent(uint64(index), 1).overwrite(a.job.fault)
			}
		}
	}
	a.index = extent{}
	clear(a.vertices[:])
}
