//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import (
	"math"
	"slices"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/vk"
	"github.com/glint/glint/runtime/internal/driver"
)

// renderPass is the state of the render pass that is being replayed.
type renderPass struct {
	info           vk.RenderingInfo
	colors         [driver.MaxColorAttachments]vk.RenderingAttachmentInfo
	depth, stencil vk.RenderingAttachmentInfo

	attached []*view
	uses     []use

	queries    *querySet
	query      uint32
	indexCount uint32 // in the bound index buffer

	// prelude is a command buffer that is still open and runs just before the pass,
	// where its indirect draws are checked. It is nil if they need no check.
	prelude *vk.Commands
}

var (
	loadOps    = [...]uint32{gpu.LoadClear: vk.AttachmentLoadOpClear, gpu.LoadKeep: vk.AttachmentLoadOpLoad}
	storeOps   = [...]uint32{gpu.StoreKeep: vk.AttachmentStoreOpStore, gpu.StoreDiscard: vk.AttachmentStoreOpDontCare}
	indexTypes = [...]uint32{gpu.IndexUint16: vk.IndexTypeUint16, gpu.IndexUint32: vk.IndexTypeUint32}
)

func (e *encoder) BeginRenderPass(desc *driver.RenderPass) {
	p := &e.pass
	p.uses = appendUses(p.uses, desc.Uses)
	e.attachAll(desc)
	if desc.OcclusionQuerySet != nil {
		p.queries = desc.OcclusionQuerySet.(*querySet)
		for _, index := range desc.OcclusionQueries {
			p.queries.prepare(index)
		}
	}
	e.access(p.uses...)
	e.beginPass(&desc.Timestamps)
	indirect := slices.ContainsFunc(desc.Uses, func(u driver.Use) bool { return u.Access&driver.AccessIndirect != 0 })
	if indirect && e.drawsNeedGuard() {
		// No copy or dispatch can be inside a pass, so the pass gets a command buffer of its own.
		before := e.cmd
		if !e.failed(e.nextCommands()) {
			p.prelude = before
		}
	}
	e.cmd.BeginRendering(&p.info)
}

func (e *encoder) attachAll(desc *driver.RenderPass) {
	p := &e.pass
	p.info = vk.RenderingInfo{
		SType: vk.STypeRenderingInfo, LayerCount: 1, ColorAttachments: &p.colors[0],
		RenderArea: vk.Rect2D{Extent: vk.Extent2D{Width: desc.Width, Height: desc.Height}},
	}
	for i, c := range desc.Colors {
		a := &p.colors[i]
		*a = vk.RenderingAttachmentInfo{SType: vk.STypeRenderingAttachmentInfo}
		if c.View == nil {
			continue
		}
		p.info.ColorAttachmentCount = uint32(i + 1)
		a.ImageView, a.ImageLayout = e.attach(c.View, c.DepthSlice)
		a.LoadOp, a.StoreOp = loadOps[c.LoadOp], storeOps[c.StoreOp]
		a.ClearValue = clearColor(c.ClearValue, c.View.(*view).format)
		if c.ResolveTarget != nil {
			a.ResolveMode = vk.ResolveModeAverage
			a.ResolveImageView, a.ResolveImageLayout = e.attach(c.ResolveTarget, 0)
		}
	}

	ds := &desc.DepthStencil
	if ds.View == nil {
		return
	}
	handle, layout := e.attach(ds.View, 0)
	aspect := func(load gpu.LoadOp, store gpu.StoreOp, readOnly bool) vk.RenderingAttachmentInfo {
		a := vk.RenderingAttachmentInfo{
			SType: vk.STypeRenderingAttachmentInfo, ImageView: handle, ImageLayout: layout, LoadOp: loadOps[load], StoreOp: storeOps[store],
			ClearValue: vk.ClearValue{math.Float32bits(ds.DepthClearValue), ds.StencilClearValue},
		}
		if readOnly {
			a.StoreOp = vk.AttachmentStoreOpNone // A store would race with sampling.
		}
		return a
	}
	format := ds.View.(*view).format.Info()
	if format.Depth {
		p.depth = aspect(ds.DepthLoadOp, ds.DepthStoreOp, ds.DepthReadOnly)
		p.info.DepthAttachment = &p.depth
	}
	if format.Stencil {
		p.stencil = aspect(ds.StencilLoadOp, ds.StencilStoreOp, ds.StencilReadOnly)
		p.info.StencilAttachment = &p.stencil
	}
}

// attach adds a view to the pass, and returns what to render to and its layout.
func (e *encoder) attach(target driver.TextureView, slice uint32) (vk.ImageView, uint32) {
	p := &e.pass
	v := target.(*view)
	layout := v.attachmentLayout()
	e.transition(v.texture, v.part, v.texture.home, layout)
	p.attached = append(p.attached, v)
	p.uses = append(p.uses, v.texture.write())
	handle, err := v.target(slice)
	e.failed(err)
	return handle, layout
}

func (v *view) attachmentLayout() uint32 { return v.texture.layout(attachmentLayout(v.format)) }

func clearColor(c gpu.Color, format gpu.TextureFormat) (value vk.ClearValue) {
	kind := format.Info().Kind
	for i, channel := range [4]float64{c.R, c.G, c.B, c.A} {
		if kind == gpu.KindUint || kind == gpu.KindSint {
			value[i] = uint32(int64(channel))
		} else {
			value[i] = math.Float32bits(float32(channel))
		}
	}
	return value
}

func (e *encoder) EndRenderPass() {
	p := &e.pass
	e.cmd.EndRendering()
	if p.prelude != nil && e.guard != nil {
		inside := e.cmd
		e.cmd = p.prelude
		e.guard.run()
		e.cmd = inside
		e.mark(p.uses) // The guard's barriers come before the pass.
	}
	e.zeroDiscarded()
	for _, v := range p.attached {
		e.transition(v.texture, v.part, v.attachmentLayout(), v.texture.home)
	}
	e.finishTransitions()
	e.endPass()
	clear(p.attached)
	clear(p.uses)
	*p = renderPass{attached: p.attached[:0], uses: p.uses[:0]}
}

// zeroDiscarded gives discarded attachments the zeros that WebGPU promises, with an
// empty pass that clears them and leaves the others out.
func (e *encoder) zeroDiscarded() {
	p := &e.pass
	found := false
	keepIfDiscarded := func(a *vk.RenderingAttachmentInfo) {
		next := vk.RenderingAttachmentInfo{SType: vk.STypeRenderingAttachmentInfo}
		if a.StoreOp == vk.AttachmentStoreOpDontCare && !p.isTransient(a.ImageView) {
			next.ImageView, next.ImageLayout = a.ImageView, a.ImageLayout
			next.LoadOp, next.StoreOp = vk.AttachmentLoadOpClear, vk.AttachmentStoreOpStore
			found = true
		}
		*a = next
	}
	for i := range p.info.ColorAttachmentCount {
		keepIfDiscarded(&p.colors[i])
	}
	keepIfDiscarded(&p.depth)
	keepIfDiscarded(&p.stencil)
	if found {
		e.access(p.uses...)
		e.cmd.BeginRendering(&p.info)
		e.cmd.EndRendering()
	}
}

// isTransient reports whether an attachment is of a texture whose texels nothing can see.
func (p *renderPass) isTransient(handle vk.ImageView) bool {
	return slices.ContainsFunc(p.attached, func(v *view) bool { return v.handle == handle && v.texture.Transient })
}

func (e *encoder) SetVertexBuffer(slot uint32, b driver.Buffer, offset, _ uint64) {
	e.cmd.BindVertexBuffer(slot, b.(*buffer).handle, offset)
}

func (e *encoder) SetIndexBuffer(b driver.Buffer, format gpu.IndexFormat, offset, size uint64) {
	e.pass.indexCount = uint32(min(size/uint64(format.Size()), math.MaxUint32))
	e.cmd.BindIndexBuffer(b.(*buffer).handle, offset, indexTypes[format])
}

func (e *encoder) SetViewport(v driver.Viewport) {
	// A negative height makes y point up in clip space, as it does in WebGPU.
	e.cmd.SetViewport(vk.Viewport{X: v.X, Y: v.Y + v.Height, Width: v.Width, Height: -v.Height, MinDepth: v.MinDepth, MaxDepth: v.MaxDepth})
}

func (e *encoder) SetScissorRect(x, y, width, height uint32) {
	e.cmd.SetScissor(vk.Rect2D{Offset: vk.Offset2D{X: int32(x), Y: int32(y)}, Extent: vk.Extent2D{Width: width, Height: height}})
}

func (e *encoder) SetBlendConstant(color [4]float32) { e.cmd.SetBlendConstants(color) }

func (e *encoder) SetStencilReference(reference uint32) {
	e.cmd.SetStencilReference(vk.StencilFaceFrontAndBack, reference)
}

func (e *encoder) Draw(vertexCount, instanceCount, firstVertex, firstInstance uint32) {
	e.cmd.Draw(vertexCount, instanceCount, firstVertex, firstInstance)
}

func (e *encoder) DrawIndexed(indexCount, instanceCount, firstIndex uint32, baseVertex int32, firstInstance uint32) {
	e.cmd.DrawIndexed(indexCount, instanceCount, firstIndex, baseVertex, firstInstance)
}

func (e *encoder) DrawIndirect(b driver.Buffer, offset uint64) {
	if args, at, ok := e.drawArguments(check{b.(*buffer), offset, drawCheck, 0}); ok {
		e.cmd.DrawIndirect(args.handle, at)
	}
}

func (e *encoder) DrawIndexedIndirect(b driver.Buffer, offset uint64) {
	if args, at, ok := e.drawArguments(check{b.(*buffer), offset, indexedCheck, e.pass.indexCount}); ok {
		e.cmd.DrawIndexedIndirect(args.handle, at)
	}
}

// drawsNeedGuard reports whether some indirect draws must be skipped, or are unsafe to run.
func (d *device) drawsNeedGuard() bool {
	return !d.features.Has(gpu.FeatureIndirectFirstInstance) || !d.spirv.RobustBufferAccess2
}

// drawArguments returns where an indirect draw finds arguments that are safe.
func (e *encoder) drawArguments(c check) (args *buffer, offset uint64, ok bool) {
	if e.pass.prelude == nil {
		// If a guard is needed, making the prelude has failed, and so will Submit.
		return c.source, c.offset, !e.drawsNeedGuard()
	}
	args, offset, err := e.guarded(c)
	return args, offset, !e.failed(err)
}
