package runtime

import (
	"errors"
	"fmt"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/driver"
)

// RenderPassDescriptor describes a render pass. Its attachments have the same
// size and sample count.
type RenderPassDescriptor struct {
	Label                  string
	ColorAttachments       []ColorAttachment // by location
	DepthStencilAttachment DepthStencilAttachment
	OcclusionQuerySet      *QuerySet
	TimestampWrites        TimestampWrites
}

// A ColorAttachment is a target of a render pass. With no View, its location is unused.
// By default the pass clears it to ClearValue, and keeps what it draws.
type ColorAttachment struct {
	View          *TextureView
	DepthSlice    uint32       // of a 3D view
	ResolveTarget *TextureView // gets the average of the samples of a multisampled View
	ClearValue    gpu.Color
	LoadOp        gpu.LoadOp
	StoreOp       gpu.StoreOp
}

// A DepthStencilAttachment holds the depth and stencil values of a render pass, if it
// has a View. The operations of an aspect are left zero if it is read-only or absent.
type DepthStencilAttachment struct {
	View *TextureView

	DepthClearValue float32 // from 0 to 1; CompareLess usually wants 1
	DepthLoadOp     gpu.LoadOp
	DepthStoreOp    gpu.StoreOp
	DepthReadOnly   bool // so that shaders may also read it

	StencilClearValue uint32
	StencilLoadOp     gpu.LoadOp
	StencilStoreOp    gpu.StoreOp
	StencilReadOnly   bool
}

// A RenderPass records draws into a set of attachments.
type RenderPass struct {
	drawer
	width, height uint32
	occlusion     *QuerySet
	querying      bool            // an occlusion query is open
	queried       map[uint32]bool // the queries that have been begun
}

// BeginRenderPass starts a pass. The encoder takes no other command until it ends.
func (e *CommandEncoder) BeginRenderPass(desc RenderPassDescriptor) *RenderPass {
	p := &RenderPass{drawer: drawer{pass{encoder: e, name: name{"render pass", desc.Label}}}, occlusion: desc.OcclusionQuerySet}
	p.begin("BeginRenderPass", func(r *recording) error {
		b := passBuilder{rec: r}
		if err := b.begin(&desc); err != nil {
			return err
		}
		p.width, p.height = b.raw.Width, b.raw.Height
		// Drivers have no initial state of their own.
		r.list.SetViewport(driver.Viewport{Width: float32(p.width), Height: float32(p.height), MaxDepth: 1})
		r.list.SetScissorRect(0, 0, p.width, p.height)
		r.list.SetBlendConstant([4]float32{})
		r.list.SetStencilReference(0)
		return nil
	})
	return p
}

// SetViewport maps clip space to a rectangle of pixels and a range of depth within 0
// to 1. It starts as the whole attachment and the whole range.
func (p *RenderPass) SetViewport(x, y, width, height, minDepth, maxDepth float32) {
	p.do("SetViewport", func(r *recording) error {
		most := float32(r.dev.limits.MaxTextureDimension2D)
		switch {
		case !finite(x, y, width, height, minDepth, maxDepth):
			return errors.New("the values must be finite")
		case min(width, height) < 0 || max(width, height) > most:
			return fmt.Errorf("the size %gx%g is outside 0 to MaxTextureDimension2D, %g", width, height, most)
		case min(x, y) < -2*most || max(x+width, y+height) > 2*most-1:
			return fmt.Errorf("the rectangle reaches outside %g to %g", -2*most, 2*most-1)
		case minDepth < 0 || maxDepth > 1 || minDepth > maxDepth:
			return fmt.Errorf("the depths %g and %g must be in order, within 0 to 1", minDepth, maxDepth)
		}
		r.draw.hidden = width == 0 || height == 0
		if !r.draw.hidden {
			r.list.SetViewport(driver.Viewport{X: x, Y: y, Width: width, Height: height, MinDepth: minDepth, MaxDepth: maxDepth})
		}
		return nil
	})
}

// SetScissorRect drops the fragments outside a rectangle, which lies within the attachments.
func (p *RenderPass) SetScissorRect(x, y, width, height uint32) {
	p.do("SetScissorRect", func(r *recording) error {
		if !fits(x, width, p.width) || !fits(y, height, p.height) {
			return fmt.Errorf("%dx%d pixels at (%d, %d) do not fit in the attachments, which are %dx%d", width, height, x, y, p.width, p.height)
		}
		r.list.SetScissorRect(x, y, width, height)
		return nil
	})
}

// SetBlendConstant sets the color of the factors BlendConstant and BlendOneMinusConstant.
func (p *RenderPass) SetBlendConstant(c gpu.Color) {
	p.do("SetBlendConstant", func(r *recording) error {
		channels := [4]float32{float32(c.R), float32(c.G), float32(c.B), float32(c.A)}
		if !finite(channels[:]...) {
			return errors.New("the color must be finite")
		}
		r.list.SetBlendConstant(channels)
		return nil
	})
}

// SetStencilReference sets the value that the stencil test compares, and StencilReplace stores.
func (p *RenderPass) SetStencilReference(reference uint32) {
	p.do("SetStencilReference", func(r *recording) error {
		r.list.SetStencilReference(reference & stencilBits)
		return nil
	})
}

// BeginOcclusionQuery starts to look for samples that pass all tests. A pass writes
// each query of its OcclusionQuerySet at most once, and one at a time.
func (p *RenderPass) BeginOcclusionQuery(index uint32) {
	p.do("BeginOcclusionQuery", func(r *recording) error {
		switch {
		case p.occlusion == nil:
			return errors.New("the pass has no OcclusionQuerySet")
		case p.querying:
			return errQuerying
		case p.queried[index]:
			return fmt.Errorf("the pass has already written query %d of %s", index, p.occlusion.name)
		}
		if err := p.occlusion.checkIndex(index); err != nil {
			return err
		}
		if p.queried == nil {
			p.queried = map[uint32]bool{}
		}
		p.queried[index] = true
		p.querying = true
		raw := r.list.LastRenderPass()
		raw.OcclusionQueries = append(raw.OcclusionQueries, index)
		r.list.BeginOcclusionQuery(index)
		return nil
	})
}

var errQuerying = errors.New("an occlusion query has not ended")

// EndOcclusionQuery ends the query that was begun last.
func (p *RenderPass) EndOcclusionQuery() {
	p.do("EndOcclusionQuery", func(r *recording) error {
		if !p.querying {
			return errors.New("no occlusion query has begun")
		}
		p.querying = false
		r.list.EndOcclusionQuery()
		return nil
	})
}

// End ends the pass, and gives the encoder back.
func (p *RenderPass) End() {
	p.end(func(r *recording) error {
		if p.querying {
			return errQuerying
		}
		raw := r.list.LastRenderPass()
		raw.Uses = r.scope.appendRaw(raw.Uses)
		r.list.EndRenderPass()
		return nil
	})
}
