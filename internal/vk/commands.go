//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vk

import (
	"unsafe"

	"github.com/glint/glint/internal/dl"
)

func hold[T any](c *dl.Caller, p *T) uintptr { return c.Hold(unsafe.Pointer(p)) }

// A Queue is a VkQueue. It belongs to one goroutine at a time.
type Queue struct {
	d      *Device
	handle uintptr
	c      dl.Caller
}

// Queue calls vkGetDeviceQueue.
func (d *Device) Queue(family, index uint32) *Queue {
	var handle uintptr
	call(d.fn.GetDeviceQueue, d.handle, uintptr(family), uintptr(index), uintptr(unsafe.Pointer(&handle)))
	return &Queue{d: d, handle: handle}
}

// Submit calls vkQueueSubmit for one batch, with no fence.
func (q *Queue) Submit(info *SubmitInfo) error {
	return check(q.c.Call(q.d.fn.QueueSubmit, q.handle, 1, hold(&q.c, info), 0))
}

// WaitIdle calls vkQueueWaitIdle.
func (q *Queue) WaitIdle() error { return check(q.c.Call(q.d.fn.QueueWaitIdle, q.handle)) }

// Commands is a command buffer in a pool of its own, and belongs to one goroutine
// at a time. Its methods are the vkCmd functions, and allocate nothing. They reach
// Vulkan in batches, by End at the latest, so what they name must last until then.
type Commands struct {
	Buffer CommandBuffer

	d     *Device
	pool  CommandPool
	c     dl.Caller
	begin CommandBufferBeginInfo
	batch dl.Batch
}

// CreateCommands makes a pool with one primary command buffer.
func (d *Device) CreateCommands(family uint32) (*Commands, error) {
	pool, err := create[CommandPool](d.fn.CreateCommandPool, d.handle, &CommandPoolCreateInfo{
		SType: STypeCommandPoolCreateInfo, Flags: CommandPoolCreateTransient, QueueFamilyIndex: family,
	})
	if err != nil {
		return nil, err
	}
	c := &Commands{d: d, pool: pool}
	c.begin = CommandBufferBeginInfo{SType: STypeCommandBufferBeginInfo, Flags: CommandBufferUsageOneTimeSubmit}
	info := CommandBufferAllocateInfo{SType: STypeCommandBufferAllocateInfo, CommandPool: pool, CommandBufferCount: 1}
	if err := check(c.c.Call(d.fn.AllocateCommandBuffers, d.handle, hold(&c.c, &info), hold(&c.c, &c.Buffer))); err != nil {
		c.Destroy()
		return nil, err
	}
	return c, nil
}

// Destroy destroys the pool.
func (c *Commands) Destroy() { c.c.Call(c.d.fn.DestroyCommandPool, c.d.handle, uintptr(c.pool), 0) }

// Reset drops what was recorded, and keeps the memory.
func (c *Commands) Reset() error {
	return check(c.c.Call(c.d.fn.ResetCommandPool, c.d.handle, uintptr(c.pool), 0))
}

// Begin starts recording for one submission.
func (c *Commands) Begin() error {
	return check(c.c.Call(c.d.fn.BeginCommandBuffer, uintptr(c.Buffer), hold(&c.c, &c.begin)))
}

// End finishes recording.
func (c *Commands) End() error {
	c.batch.Flush()
	return check(c.c.Call(c.d.fn.EndCommandBuffer, uintptr(c.Buffer)))
}

// PipelineBarrier records one global memory barrier and up to 24 image barriers.
func (c *Commands) PipelineBarrier(srcStages, srcAccess, dstStages, dstAccess uint32, images []ImageMemoryBarrier) {
	memory := MemoryBarrier{SType: STypeMemoryBarrier, SrcAccessMask: srcAccess, DstAccessMask: dstAccess}
	c.batch.Add(c.d.fn.CmdPipelineBarrier, uintptr(c.Buffer), uintptr(srcStages), uintptr(dstStages), 0,
		1, dl.Copy(&c.batch, memory), 0, 0, uintptr(len(images)), dl.Copy(&c.batch, images...))
}

// BindPipeline records vkCmdBindPipeline.
func (c *Commands) BindPipeline(point uint32, p Pipeline) {
	c.batch.Add(c.d.fn.CmdBindPipeline, uintptr(c.Buffer), uintptr(point), uintptr(p))
}

// BindDescriptorSet records vkCmdBindDescriptorSets.
func (c *Commands) BindDescriptorSet(point uint32, layout PipelineLayout, index uint32, set DescriptorSet, offsets []uint32) {
	c.batch.Add(c.d.fn.CmdBindDescriptorSets, uintptr(c.Buffer), uintptr(point), uintptr(layout),
		uintptr(index), 1, dl.Copy(&c.batch, set), uintptr(len(offsets)), dl.Copy(&c.batch, offsets...))
}

// PushConstants records vkCmdPushConstants.
func (c *Commands) PushConstants(layout PipelineLayout, stages, offset uint32, data []byte) {
	c.batch.Add(c.d.fn.CmdPushConstants, uintptr(c.Buffer), uintptr(layout), uintptr(stages),
		uintptr(offset), uintptr(len(data)), dl.Copy(&c.batch, data...))
}

// Dispatch records vkCmdDispatch.
func (c *Commands) Dispatch(x, y, z uint32) {
	c.batch.Add(c.d.fn.CmdDispatch, uintptr(c.Buffer), uintptr(x), uintptr(y), uintptr(z))
}

// DispatchIndirect records vkCmdDispatchIndirect.
func (c *Commands) DispatchIndirect(b Buffer, offset uint64) {
	c.batch.Add(c.d.fn.CmdDispatchIndirect, uintptr(c.Buffer), uintptr(b), uintptr(offset))
}

// CopyBuffer records vkCmdCopyBuffer.
func (c *Commands) CopyBuffer(src, dst Buffer, region BufferCopy) {
	c.batch.Add(c.d.fn.CmdCopyBuffer, uintptr(c.Buffer), uintptr(src), uintptr(dst), 1, dl.Copy(&c.batch, region))
}

// FillBuffer records vkCmdFillBuffer.
func (c *Commands) FillBuffer(b Buffer, offset, size uint64, word uint32) {
	c.batch.Add(c.d.fn.CmdFillBuffer, uintptr(c.Buffer), uintptr(b), uintptr(offset), uintptr(size), uintptr(word))
}

// CopyImage records vkCmdCopyImage.
func (c *Commands) CopyImage(src Image, srcLayout uint32, dst Image, dstLayout uint32, region ImageCopy) {
	c.batch.Add(c.d.fn.CmdCopyImage, uintptr(c.Buffer), uintptr(src), uintptr(srcLayout),
		uintptr(dst), uintptr(dstLayout), 1, dl.Copy(&c.batch, region))
}

// CopyBufferToImage records vkCmdCopyBufferToImage.
func (c *Commands) CopyBufferToImage(src Buffer, dst Image, layout uint32, region BufferImageCopy) {
	c.batch.Add(c.d.fn.CmdCopyBufferToImage, uintptr(c.Buffer), uintptr(src), uintptr(dst), uintptr(layout), 1, dl.Copy(&c.batch, region))
}

// CopyImageToBuffer records vkCmdCopyImageToBuffer.
func (c *Commands) CopyImageToBuffer(src Image, layout uint32, dst Buffer, region BufferImageCopy) {
	c.batch.Add(c.d.fn.CmdCopyImageToBuffer, uintptr(c.Buffer), uintptr(src), uintptr(layout), uintptr(dst), 1, dl.Copy(&c.batch, region))
}

// ClearColorImage clears a colour image to zero.
func (c *Commands) ClearColorImage(image Image, layout uint32, r ImageSubresourceRange) {
	c.batch.Add(c.d.fn.CmdClearColorImage, uintptr(c.Buffer), uintptr(image), uintptr(layout),
		dl.Copy(&c.batch, ClearValue{}), 1, dl.Copy(&c.batch, r))
}

// ClearDepthStencilImage clears a depth or stencil image to zero.
func (c *Commands) ClearDepthStencilImage(image Image, layout uint32, r ImageSubresourceRange) {
	c.batch.Add(c.d.fn.CmdClearDepthStencilImage, uintptr(c.Buffer), uintptr(image), uintptr(layout),
		dl.Copy(&c.batch, ClearValue{}), 1, dl.Copy(&c.batch, r))
}

// BeginRendering records vkCmdBeginRendering.
func (c *Commands) BeginRendering(info *RenderingInfo) {
	c.batch.Flush() // The info holds pointers, so it cannot be copied.
	c.c.Call(c.d.fn.CmdBeginRendering, uintptr(c.Buffer), hold(&c.c, info))
}

// EndRendering records vkCmdEndRendering.
func (c *Commands) EndRendering() {
	c.batch.Add(c.d.fn.CmdEndRendering, uintptr(c.Buffer))
}

// BindVertexBuffer records vkCmdBindVertexBuffers.
func (c *Commands) BindVertexBuffer(slot uint32, b Buffer, offset uint64) {
	c.batch.Add(c.d.fn.CmdBindVertexBuffers, uintptr(c.Buffer), uintptr(slot), 1, dl.Copy(&c.batch, b), dl.Copy(&c.batch, offset))
}

// BindIndexBuffer records vkCmdBindIndexBuffer.
func (c *Commands) BindIndexBuffer(b Buffer, offset uint64, indexType uint32) {
	c.batch.Add(c.d.fn.CmdBindIndexBuffer, uintptr(c.Buffer), uintptr(b), uintptr(offset), uintptr(indexType))
}

// SetViewport records vkCmdSetViewport.
func (c *Commands) SetViewport(v Viewport) {
	c.batch.Add(c.d.fn.CmdSetViewport, uintptr(c.Buffer), 0, 1, dl.Copy(&c.batch, v))
}

// SetScissor records vkCmdSetScissor.
func (c *Commands) SetScissor(r Rect2D) {
	c.batch.Add(c.d.fn.CmdSetScissor, uintptr(c.Buffer), 0, 1, dl.Copy(&c.batch, r))
}

// SetBlendConstants records vkCmdSetBlendConstants.
func (c *Commands) SetBlendConstants(color [4]float32) {
	c.batch.Add(c.d.fn.CmdSetBlendConstants, uintptr(c.Buffer), dl.Copy(&c.batch, color))
}

// SetStencilReference records vkCmdSetStencilReference.
func (c *Commands) SetStencilReference(faces, reference uint32) {
	c.batch.Add(c.d.fn.CmdSetStencilReference, uintptr(c.Buffer), uintptr(faces), uintptr(reference))
}

// Draw records vkCmdDraw.
func (c *Commands) Draw(vertices, instances, firstVertex, firstInstance uint32) {
	c.batch.Add(c.d.fn.CmdDraw, uintptr(c.Buffer), uintptr(vertices), uintptr(instances), uintptr(firstVertex), uintptr(firstInstance))
}

// DrawIndexed records vkCmdDrawIndexed.
func (c *Commands) DrawIndexed(indices, instances, firstIndex uint32, baseVertex int32, firstInstance uint32) {
	c.batch.Add(c.d.fn.CmdDrawIndexed, uintptr(c.Buffer), uintptr(indices), uintptr(instances),
		uintptr(firstIndex), uintptr(baseVertex), uintptr(firstInstance))
}

// DrawIndirect records vkCmdDrawIndirect.
func (c *Commands) DrawIndirect(b Buffer, offset uint64) {
	c.batch.Add(c.d.fn.CmdDrawIndirect, uintptr(c.Buffer), uintptr(b), uintptr(offset), 1, 0)
}

// DrawIndexedIndirect records vkCmdDrawIndexedIndirect.
func (c *Commands) DrawIndexedIndirect(b Buffer, offset uint64) {
	c.batch.Add(c.d.fn.CmdDrawIndexedIndirect, uintptr(c.Buffer), uintptr(b), uintptr(offset), 1, 0)
}

// ResetQueryPool records vkCmdResetQueryPool.
func (c *Commands) ResetQueryPool(pool QueryPool, first, count uint32) {
	c.batch.Add(c.d.fn.CmdResetQueryPool, uintptr(c.Buffer), uintptr(pool), uintptr(first), uintptr(count))
}

// BeginQuery records vkCmdBeginQuery.
func (c *Commands) BeginQuery(pool QueryPool, index, flags uint32) {
	c.batch.Add(c.d.fn.CmdBeginQuery, uintptr(c.Buffer), uintptr(pool), uintptr(index), uintptr(flags))
}

// EndQuery records vkCmdEndQuery.
func (c *Commands) EndQuery(pool QueryPool, index uint32) {
	c.batch.Add(c.d.fn.CmdEndQuery, uintptr(c.Buffer), uintptr(pool), uintptr(index))
}

// WriteTimestamp records vkCmdWriteTimestamp.
func (c *Commands) WriteTimestamp(stage uint32, pool QueryPool, index uint32) {
	c.batch.Add(c.d.fn.CmdWriteTimestamp, uintptr(c.Buffer), uintptr(stage), uintptr(pool), uintptr(index))
}

// CopyQueryPoolResults records vkCmdCopyQueryPoolResults.
func (c *Commands) CopyQueryPoolResults(pool QueryPool, first, count uint32, dst Buffer, offset, stride uint64, flags uint32) {
	c.batch.Add(c.d.fn.CmdCopyQueryPoolResults, uintptr(c.Buffer), uintptr(pool), uintptr(first),
		uintptr(count), uintptr(dst), uintptr(offset), uintptr(stride), uintptr(flags))
}
