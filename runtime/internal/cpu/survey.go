package cpu

import (
	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/driver"
)

// A survey is an Encoder that copies commands to a list, and notes which resources
// they use. The queue orders jobs by that.
type survey struct {
	*driver.CommandList
	id      uint64
	uses    []use // each resource once
	hasPass bool
}

// copyLists appends lists to dst, and returns what they use and whether they have a pass.
func (s *survey) copyLists(dst *driver.CommandList, lists []*driver.CommandList) (uses []use, hasPass bool) {
	s.CommandList = dst
	s.id++
	for _, list := range lists {
		list.Replay(s)
	}
	uses, hasPass = s.uses, s.hasPass
	*s = survey{id: s.id}
	return uses, hasPass
}

// A holder is an object that is a resource, or a view of one.
type holder interface{ held() *resource }

func (r *resource) held() *resource { return r }

// reads notes an object that may be nil, as does writes.
func (s *survey) reads(o driver.Object) {
	if o != nil {
		s.note(use{o.(holder).held(), false})
	}
}

func (s *survey) writes(o driver.Object) {
	if o != nil {
		s.note(use{o.(holder).held(), true})
	}
}

func (s *survey) note(u use) {
	if u.surveyedIn != s.id {
		u.surveyedIn = s.id
		u.listedAt = len(s.uses)
		s.uses = append(s.uses, u)
	} else if u.writes {
		s.uses[u.listedAt].writes = true
	}
}

func (s *survey) CopyBufferToBuffer(src driver.Buffer, srcOffset uint64, dst driver.Buffer, dstOffset, size uint64) {
	s.reads(src)
	s.writes(dst)
	s.CommandList.CopyBufferToBuffer(src, srcOffset, dst, dstOffset, size)
}

func (s *survey) ClearBuffer(b driver.Buffer, offset, size uint64) {
	s.writes(b)
	s.CommandList.ClearBuffer(b, offset, size)
}

func (s *survey) CopyBufferToTexture(c *driver.TextureCopy) {
	s.reads(c.Buffer)
	s.writes(c.Dst.Texture)
	s.CommandList.CopyBufferToTexture(c)
}

func (s *survey) CopyTextureToBuffer(c *driver.TextureCopy) {
	s.reads(c.Src.Texture)
	s.writes(c.Buffer)
	s.CommandList.CopyTextureToBuffer(c)
}

func (s *survey) CopyTextureToTexture(c *driver.TextureCopy) {
	s.reads(c.Src.Texture)
	s.writes(c.Dst.Texture)
	s.CommandList.CopyTextureToTexture(c)
}

func (s *survey) ResolveQuerySet(q driver.QuerySet, first, count uint32, dst driver.Buffer, offset uint64) {
	s.reads(q)
	s.writes(dst)
	s.CommandList.ResolveQuerySet(q, first, count, dst, offset)
}

func (s *survey) BeginComputePass(t *driver.Timestamps) {
	s.hasPass = true
	s.writes(t.QuerySet)
	s.CommandList.BeginComputePass(t)
}

func (s *survey) BeginRenderPass(p *driver.RenderPass) {
	s.hasPass = true
	s.writes(p.Timestamps.QuerySet)
	s.writes(p.OcclusionQuerySet)
	s.writes(p.DepthStencil.View)
	for _, c := range p.Colors {
		s.writes(c.View)
		s.writes(c.ResolveTarget)
	}
	s.CommandList.BeginRenderPass(p)
}

func (s *survey) SetBindGroup(index uint32, g driver.BindGroup, dynamicOffsets []uint32) {
	for _, u := range g.(*bindGroup).uses {
		s.note(u)
	}
	s.CommandList.SetBindGroup(index, g, dynamicOffsets)
}

func (s *survey) DispatchIndirect(b driver.Buffer, offset uint64) {
	s.reads(b)
	s.CommandList.DispatchIndirect(b, offset)
}

func (s *survey) SetVertexBuffer(slot uint32, b driver.Buffer, offset, size uint64) {
	s.reads(b)
	s.CommandList.SetVertexBuffer(slot, b, offset, size)
}

func (s *survey) SetIndexBuffer(b driver.Buffer, format gpu.IndexFormat, offset, size uint64) {
	s.reads(b)
	s.CommandList.SetIndexBuffer(b, format, offset, size)
}

func (s *survey) DrawIndirect(b driver.Buffer, offset uint64) {
	s.reads(b)
	s.CommandList.DrawIndirect(b, offset)
}

func (s *survey) DrawIndexedIndirect(b driver.Buffer, offset uint64) {
	s.reads(b)
	s.CommandList.DrawIndexedIndirect(b, offset)
}
