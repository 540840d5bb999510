package replay

import (
	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime"
)

// This file carries out commands. Their errors show at finish, in a trace as in glint.

func (m *machine) commandEncoder(e *runtime.CommandEncoder) error {
	switch m.call.Op {
	case "finish":
		b, err := e.Finish()
		return keep(m, b, err)
	case "beginComputePass":
		return keep(m, e.BeginComputePass(m.computePassDescriptor()), nil)
	case "beginRenderPass":
		return keep(m, e.BeginRenderPass(m.renderPassDescriptor()), nil)
	case "clearBuffer":
		e.ClearBuffer(m.bufferArg(0), m.u64(1), m.size(2))
	case "copyBufferToBuffer":
		e.CopyBufferToBuffer(m.bufferArg(0), m.u64(1), m.bufferArg(2), m.u64(3), m.size(4))
	case "copyBufferToTexture":
		e.CopyBufferToTexture(m.copyBuffer(0), m.copyTexture(1), m.extentArg(2))
	case "copyTextureToBuffer":
		e.CopyTextureToBuffer(m.copyTexture(0), m.copyBuffer(1), m.extentArg(2))
	case "copyTextureToTexture":
		e.CopyTextureToTexture(m.copyTexture(0), m.copyTexture(1), m.extentArg(2))
	case "resolveQuerySet":
		e.ResolveQuerySet(handleArg[runtime.QuerySet](m, 0), m.u32(1), m.u32(2), m.bufferArg(3), m.u64(4))
	default:
		return m.mark(e)
	}
	return nil
}

func (m *machine) computePass(p *runtime.ComputePass) error {
	switch m.call.Op {
	case "end":
		p.End()
	case "setPipeline":
		p.SetPipeline(handleArg[runtime.ComputePipeline](m, 0))
	case "dispatchWorkgroups":
		p.DispatchWorkgroups(m.u32(0), m.count(1), m.count(2))
	case "dispatchWorkgroupsIndirect":
		p.DispatchWorkgroupsIndirect(m.bufferArg(0), m.u64(1))
	default:
		return m.bind(p)
	}
	return nil
}

func (m *machine) renderPass(p *runtime.RenderPass) error {
	switch m.call.Op {
	case "end":
		p.End()
	case "setViewport":
		p.SetViewport(m.f32(0), m.f32(1), m.f32(2), m.f32(3), m.f32(4), m.f32(5))
	case "setScissorRect":
		p.SetScissorRect(m.u32(0), m.u32(1), m.u32(2), m.u32(3))
	case "setBlendConstant":
		p.SetBlendConstant(gpu.Color(arg[color](m, 0)))
	case "setStencilReference":
		p.SetStencilReference(m.u32(0))
	case "beginOcclusionQuery":
		p.BeginOcclusionQuery(m.u32(0))
	case "endOcclusionQuery":
		p.EndOcclusionQuery()
	case "executeBundles":
		p.ExecuteBundles(getAll[runtime.RenderBundle](m, arg[[]int](m, 0))...)
	default:
		return m.draw(p)
	}
	return nil
}

func (m *machine) bundleEncoder(e *runtime.RenderBundleEncoder) error {
	if m.call.Op == "finish" {
		b, err := e.Finish()
		return keep(m, b, err)
	}
	return m.draw(e)
}

// A drawer is a render pass or a bundle's encoder.
type drawer interface {
	binder
	SetPipeline(*runtime.RenderPipeline)
	SetVertexBuffer(slot uint32, b *runtime.Buffer, offset, size uint64)
	SetIndexBuffer(b *runtime.Buffer, format gpu.IndexFormat, offset, size uint64)
	Draw(vertexCount, instanceCount, firstVertex, firstInstance uint32)
	DrawIndexed(indexCount, instanceCount, firstIndex uint32, baseVertex int32, firstInstance uint32)
	DrawIndirect(b *runtime.Buffer, offset uint64)
	DrawIndexedIndirect(b *runtime.Buffer, offset uint64)
}

func (m *machine) draw(p drawer) error {
	switch m.call.Op {
	case "setPipeline":
		p.SetPipeline(handleArg[runtime.RenderPipeline](m, 0))
	case "setVertexBuffer":
		p.SetVertexBuffer(m.u32(0), m.bufferArg(1), m.u64(2), m.size(3))
	case "setIndexBuffer":
		p.SetIndexBuffer(m.bufferArg(0), arg[enum[gpu.IndexFormat]](m, 1).value, m.u64(2), m.size(3))
	case "draw":
		p.Draw(m.u32(0), m.count(1), m.u32(2), m.u32(3))
	case "drawIndexed":
		p.DrawIndexed(m.u32(0), m.count(1), m.u32(2), arg[int32](m, 3), m.u32(4))
	case "drawIndirect":
		p.DrawIndirect(m.bufferArg(0), m.u64(1))
	case "drawIndexedIndirect":
		p.DrawIndexedIndirect(m.bufferArg(0), m.u64(1))
	default:
		return m.bind(p)
	}
	return nil
}

// A binder is any pass, or a bundle's encoder.
type binder interface {
	marker
	SetBindGroup(index uint32, g *runtime.BindGroup, dynamicOffsets ...uint32)
	SetImmediates(offset uint32, data []byte)
}

func (m *machine) bind(p binder) error {
	switch m.call.Op {
	case "setBindGroup":
		p.SetBindGroup(m.u32(0), handleArg[runtime.BindGroup](m, 1), arg[[]uint32](m, 2)...)
	case "setImmediates":
		p.SetImmediates(m.u32(0), arg[[]byte](m, 1))
	default:
		return m.mark(p)
	}
	return nil
}

// A marker is any encoder or pass.
type marker interface {
	PushDebugGroup(label string)
	PopDebugGroup()
	InsertDebugMarker(label string)
}

func (m *machine) mark(e marker) error {
	switch m.call.Op {
	case "pushDebugGroup":
		e.PushDebugGroup(arg[string](m, 0))
	case "popDebugGroup":
		e.PopDebugGroup()
	case "insertDebugMarker":
		e.InsertDebugMarker(arg[string](m, 0))
	default:
		return m.unknownMethod()
	}
	return nil
}
