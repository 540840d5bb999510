package runtime

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/driver"
)

// A drawer has the commands that render passes and bundles share.
type drawer struct{ pass }

// A drawTarget is what pipelines and bundles must fit.
type drawTarget struct {
	attachments                    attachmentLayout
	depthReadOnly, stencilReadOnly bool
}

// admits checks something that draws to the given attachments.
func (t *drawTarget) admits(n name, attachments *attachmentLayout, writesDepth, writesStencil bool) error {
	switch {
	case *attachments != t.attachments:
		return fmt.Errorf("%s is for the attachments %s, not %s", n, *attachments, t.attachments)
	case writesDepth && t.depthReadOnly:
		return fmt.Errorf("%s may write depth, which is read-only here", n)
	case writesStencil && t.stencilReadOnly:
		return fmt.Errorf("%s may write stencil, which is read-only here", n)
	}
	return nil
}

// drawState is what a render pass or bundle has beyond its boundState.
type drawState struct {
	active bool // the open pass draws
	hidden bool // the viewport is empty, which drivers are spared
	target drawTarget

	pipeline    *RenderPipeline
	vertex      [driver.MaxVertexBuffers]span
	staleVertex uint32 // a bit for each slot that the command list has not been told
	index       span
	indexFormat gpu.IndexFormat
	staleIndex  bool

	flushed  bool      // the pipeline and the vertex buffers have not changed since flushDraw
	elements [2]uint64 // by step mode: how many the vertex buffers can serve
	indices  uint64    // how many the index buffer has; 0 if it or the pipeline has changed since flushIndexedDraw
}

// SetPipeline sets the pipeline for the draws that follow.
func (p *drawer) SetPipeline(pipeline *RenderPipeline) {
	p.do("SetPipeline", func(r *recording) error {
		if err := r.use("render pipeline", pipeline.ref()); err != nil {
			return err
		}
		r.bound.setPipeline(&pipeline.pipeline)
		r.draw.pipeline = pipeline
		r.draw.flushed = false
		r.draw.indices = 0
		return r.draw.target.admits(pipeline.name, &pipeline.attachments, pipeline.writesDepth, pipeline.writesStencil)
	})
}

// SetVertexBuffer binds a range of a buffer to one of the pipeline's slots; nil unbinds.
// The offset is a multiple of 4, and the size may be [WholeSize].
func (p *drawer) SetVertexBuffer(slot uint32, b *Buffer, offset, size uint64) {
	p.do("SetVertexBuffer", func(r *recording) (err error) {
		if most := r.dev.limits.MaxVertexBuffers; slot >= most {
			return fmt.Errorf("the slot is %d, but MaxVertexBuffers is %d: %w", slot, most, ErrUnsupported)
		}
		if b == nil && (offset != 0 || size != 0 && size != WholeSize) {
			return fmt.Errorf("%d bytes at offset %d are given for a nil buffer", size, offset)
		}
		var bound span
		if b != nil {
			bound, err = r.useInput(b, gpu.BufferVertex, driver.AccessVertex, offset, size, 4)
		}
		if s := &r.draw; bound != s.vertex[slot] {
			s.vertex[slot] = bound
			s.staleVertex |= 1 << slot
			s.flushed = false
		}
		return err
	})
}

// SetIndexBuffer binds a range of a buffer for indexed draws. The offset is a multiple
// of the size of an index, and the size may be [WholeSize].
func (p *drawer) SetIndexBuffer(b *Buffer, format gpu.IndexFormat, offset, size uint64) {
	p.do("SetIndexBuffer", func(r *recording) error {
		if format.Size() == 0 {
			return fmt.Errorf("the index format is %s", format)
		}
		bound, err := r.useInput(b, gpu.BufferIndex, driver.AccessIndex, offset, size, uint64(format.Size()))
		if s := &r.draw; bound != s.index || format != s.indexFormat {
			s.index = bound
			s.indexFormat = format
			s.staleIndex = true
			s.indices = 0
		}
		return err
	})
}

// useInput checks a range that draws read, and adds it to the scope.
func (r *recording) useInput(b *Buffer, usage gpu.BufferUsage, access driver.Access, offset, size, alignment uint64) (span, error) {
	if err := r.useBuffer(b, usage); err != nil {
		return span{}, err
	}
	if offset&(alignment-1) != 0 {
		return span{}, fmt.Errorf("%s: %w", b.name, checkMultiple("offset", offset, alignment))
	}
	bound := span{b.object, offset, b.rest(offset, size)}
	if err := b.checkRange(offset, bound.size); err != nil {
		return span{}, err
	}
	if bound.size == 0 {
		bound.offset = 0 // which is inside the buffer, as drivers are promised
	}
	return bound, r.scope.addBuffer(b, access)
}

// Draw draws instances of a range of vertices.
func (p *drawer) Draw(vertexCount, instanceCount, firstVertex, firstInstance uint32) {
	// The shortcut is for a draw in a state that has been checked. See do.
	if p.isOpen() && vertexCount > 0 && instanceCount > 0 {
		r := p.encoder.rec
		if s := &r.draw; r.readyToDraw() && s.serves(gpu.StepVertex, firstVertex, vertexCount) && s.serves(gpu.StepInstance, firstInstance, instanceCount) {
			if r.bound.staleGroups != 0 {
				r.bound.flushSwapped(&r.list)
			}
			r.list.Draw(vertexCount, instanceCount, firstVertex, firstInstance)
			return
		}
	}
	p.do("Draw", func(r *recording) error {
		if err := r.flushDraw(); err != nil {
			return err
		}
		switch s := &r.draw; {
		case !s.serves(gpu.StepVertex, firstVertex, vertexCount):
			return s.shortBuffer(gpu.StepVertex, firstVertex, vertexCount)
		case !s.serves(gpu.StepInstance, firstInstance, instanceCount):
			return s.shortBuffer(gpu.StepInstance, firstInstance, instanceCount)
		case vertexCount > 0 && instanceCount > 0 && !s.hidden:
			r.list.Draw(vertexCount, instanceCount, firstVertex, firstInstance)
		}
		return nil
	})
}

// DrawIndexed draws instances of the vertices that a range of the index buffer names,
// with baseVertex added to each index.
func (p *drawer) DrawIndexed(indexCount, instanceCount, firstIndex uint32, baseVertex int32, firstInstance uint32) {
	// The shortcut is that of Draw.
	if p.isOpen() && indexCount > 0 && instanceCount > 0 {
		r := p.encoder.rec
		if s := &r.draw; r.readyToDraw() && s.servesIndices(firstIndex, indexCount) && s.serves(gpu.StepInstance, firstInstance, instanceCount) {
			if r.bound.staleGroups != 0 {
				r.bound.flushSwapped(&r.list)
			}
			r.list.DrawIndexed(indexCount, instanceCount, firstIndex, baseVertex, firstInstance)
			return
		}
	}
	p.do("DrawIndexed", func(r *recording) error {
		if err := r.flushIndexedDraw(); err != nil {
			return err
		}
		// The indices lie in device memory, so the vertices cannot be checked.
		switch s := &r.draw; {
		case !s.servesIndices(firstIndex, indexCount):
			return fmt.Errorf("%d indices from index %d do not fit in the %d that are bound of %s", indexCount, firstIndex, s.indices, s.index.buffer.name)
		case !s.serves(gpu.StepInstance, firstInstance, instanceCount):
			return s.shortBuffer(gpu.StepInstance, firstInstance, instanceCount)
		case indexCount > 0 && instanceCount > 0 && !s.hidden:
			r.list.DrawIndexed(indexCount, instanceCount, firstIndex, baseVertex, firstInstance)
		}
		return nil
	})
}

// DrawIndirect takes the four arguments of Draw from a buffer. Unless the device has
// FeatureIndirectFirstInstance, nothing is drawn if the last of them is not zero.
func (p *drawer) DrawIndirect(b *Buffer, offset uint64) {
	p.do("DrawIndirect", func(r *recording) error {
		err := cmp.Or(r.useDrawArguments(b, offset, 4), r.flushDraw())
		if err == nil && !r.draw.hidden {
			r.list.DrawIndirect(b.raw, offset)
		}
		return err
	})
}

// DrawIndexedIndirect is like DrawIndirect, with the five arguments of DrawIndexed.
func (p *drawer) DrawIndexedIndirect(b *Buffer, offset uint64) {
	p.do("DrawIndexedIndirect", func(r *recording) error {
		err := cmp.Or(r.useDrawArguments(b, offset, 5), r.flushIndexedDraw())
		if err == nil && !r.draw.hidden {
			r.list.DrawIndexedIndirect(b.raw, offset)
		}
		return err
	})
}

// useDrawArguments is useInput for so many uint32 arguments of an indirect draw.
func (r *recording) useDrawArguments(b *Buffer, offset, count uint64) error {
	_, err := r.useInput(b, gpu.BufferIndirect, driver.AccessIndirect, offset, 4*count, 4)
	return err
}

// readyToDraw reports whether a draw would show, and needs no flush but of swapped groups.
func (r *recording) readyToDraw() bool { return r.bound.checked && r.draw.flushed && !r.draw.hidden }

// flushDraw checks the state for a draw, and records what has changed.
func (r *recording) flushDraw() error {
	s := &r.draw
	if err := r.bound.flush(r); err != nil {
		return err
	}
	if s.flushed {
		return nil
	}
	s.elements = [2]uint64{math.MaxUint64, math.MaxUint64}
	for i := range s.pipeline.slots {
		slot := &s.pipeline.slots[i]
		bound := &s.vertex[slot.index]
		if bound.buffer == nil {
			return fmt.Errorf("%s needs a vertex buffer in slot %d", s.pipeline.name, slot.index)
		}
		s.elements[slot.step] = min(s.elements[slot.step], slot.elements(bound.size))
		if bit := uint32(1) << slot.index; s.staleVertex&bit != 0 {
			r.list.SetVertexBuffer(slot.index, bound.buffer.raw, bound.offset, bound.size)
			s.staleVertex &^= bit
		}
	}
	s.flushed = true
	return nil
}

// flushIndexedDraw is flushDraw with the index buffer.
func (r *recording) flushIndexedDraw() error {
	if err := r.flushDraw(); err != nil {
		return err
	}
	s := &r.draw
	switch {
	case s.index.buffer == nil:
		return errors.New("no index buffer is set")
	case s.pipeline.strip && s.pipeline.stripIndexFormat != s.indexFormat:
		return fmt.Errorf("the indices are %s, but the StripIndexFormat of %s is %s", s.indexFormat, s.pipeline.name, s.pipeline.stripIndexFormat)
	case s.staleIndex:
		r.list.SetIndexBuffer(s.index.buffer.raw, s.indexFormat, s.index.offset, s.index.size)
		s.staleIndex = false
	}
	s.indices = s.index.size >> bits.TrailingZeros32(s.indexFormat.Size()) // A division would slow each draw.
	return nil
}

// serves reports whether the vertex buffers hold a range of vertices or instances.
func (s *drawState) serves(step gpu.VertexStepMode, first, count uint32) bool {
	return uint64(first)+uint64(count) <= s.elements[step]
}

// servesIndices is serves for the index buffer.
func (s *drawState) servesIndices(first, count uint32) bool {
	return uint64(first)+uint64(count) <= s.indices
}

// shortBuffer finds the buffer to blame.
func (s *drawState) shortBuffer(step gpu.VertexStepMode, first, count uint32) error {
	need := uint64(first) + uint64(count)
	at := slices.IndexFunc(s.pipeline.slots, func(slot vertexSlot) bool {
		return slot.step == step && slot.elements(s.vertex[slot.index].size) < need
	})
	slot := &s.pipeline.slots[at]
	bound := s.vertex[slot.index]
	return fmt.Errorf("the draw reaches %s %d, but the %d bytes of %s in slot %d hold %d elements",
		step, need-1, bound.size, bound.buffer.name, slot.index, slot.elements(bound.size))
}
