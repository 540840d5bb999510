//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpunative

var (
	commandEncoderBeginComputePass        = declare("CommandEncoderBeginComputePass")
	commandEncoderBeginRenderPass         = declare("CommandEncoderBeginRenderPass")
	commandEncoderClearBuffer             = declare("CommandEncoderClearBuffer")
	commandEncoderCopyBufferToBuffer      = declare("CommandEncoderCopyBufferToBuffer")
	commandEncoderCopyBufferToTexture     = declare("CommandEncoderCopyBufferToTexture")
	commandEncoderCopyTextureToBuffer     = declare("CommandEncoderCopyTextureToBuffer")
	commandEncoderCopyTextureToTexture    = declare("CommandEncoderCopyTextureToTexture")
	commandEncoderResolveQuerySet         = declare("CommandEncoderResolveQuerySet")
	commandEncoderRelease                 = declare("CommandEncoderRelease")
	commandBufferRelease                  = declare("CommandBufferRelease")
	computePassSetPipeline                = declare("ComputePassEncoderSetPipeline")
	computePassSetBindGroup               = declare("ComputePassEncoderSetBindGroup")
	computePassDispatchWorkgroups         = declare("ComputePassEncoderDispatchWorkgroups")
	computePassDispatchWorkgroupsIndirect = declare("ComputePassEncoderDispatchWorkgroupsIndirect")
	computePassEnd                        = declare("ComputePassEncoderEnd")
	computePassRelease                    = declare("ComputePassEncoderRelease")
	renderPassSetPipeline                 = declare("RenderPassEncoderSetPipeline")
	renderPassSetBindGroup                = declare("RenderPassEncoderSetBindGroup")
	renderPassSetVertexBuffer             = declare("RenderPassEncoderSetVertexBuffer")
	renderPassSetIndexBuffer              = declare("RenderPassEncoderSetIndexBuffer")
	renderPassSetScissorRect              = declare("RenderPassEncoderSetScissorRect")
	renderPassSetBlendConstant            = declare("RenderPassEncoderSetBlendConstant")
	renderPassSetStencilReference         = declare("RenderPassEncoderSetStencilReference")
	renderPassBeginOcclusionQuery         = declare("RenderPassEncoderBeginOcclusionQuery")
	renderPassEndOcclusionQuery           = declare("RenderPassEncoderEndOcclusionQuery")
	renderPassDraw                        = declare("RenderPassEncoderDraw")
	renderPassDrawIndexed                 = declare("RenderPassEncoderDrawIndexed")
	renderPassDrawIndirect                = declare("RenderPassEncoderDrawIndirect")
	renderPassDrawIndexedIndirect         = declare("RenderPassEncoderDrawIndexedIndirect")
	renderPassEnd                         = declare("RenderPassEncoderEnd")
	renderPassRelease                     = declare("RenderPassEncoderRelease")
	deviceCreateCommandEncoder            = declare("DeviceCreateCommandEncoder")
	commandEncoderFinish                  = declare("CommandEncoderFinish")

	renderPassSetViewport = declareTyped[func(p RenderPass, x, y, width, height, minDepth, maxDepth float32)]("RenderPassEncoderSetViewport")
)

// CreateCommandEncoder is wgpuDeviceCreateCommandEncoder with no descriptor.
func (d Device) CreateCommandEncoder() CommandEncoder {
	return CommandEncoder(deviceCreateCommandEncoder.call(uintptr(d), 0))
}

// Finish is wgpuCommandEncoderFinish with no descriptor.
func (e CommandEncoder) Finish() CommandBuffer {
	return CommandBuffer(commandEncoderFinish.call(uintptr(e), 0))
}

// SetViewport is wgpuRenderPassEncoderSetViewport.
func (p RenderPass) SetViewport(x, y, width, height, minDepth, maxDepth float32) {
	(*renderPassSetViewport)(p, x, y, width, height, minDepth, maxDepth)
}

// BeginComputePass is wgpuCommandEncoderBeginComputePass.
func (e CommandEncoder) BeginComputePass(desc *ComputePassDescriptor) ComputePass {
	return ComputePass(callWith(commandEncoderBeginComputePass, e, desc))
}

// BeginRenderPass is wgpuCommandEncoderBeginRenderPass.
func (e CommandEncoder) BeginRenderPass(desc *RenderPassDescriptor) RenderPass {
	return RenderPass(callWith(commandEncoderBeginRenderPass, e, desc))
}

// ClearBuffer is wgpuCommandEncoderClearBuffer.
func (e CommandEncoder) ClearBuffer(b Buffer, offset, size uint64) {
	commandEncoderClearBuffer.call(uintptr(e), uintptr(b), uintptr(offset), uintptr(size))
}

// CopyBufferToBuffer is wgpuCommandEncoderCopyBufferToBuffer.
func (e CommandEncoder) CopyBufferToBuffer(src Buffer, srcOffset uint64, dst Buffer, dstOffset, size uint64) {
	commandEncoderCopyBufferToBuffer.call(uintptr(e), uintptr(src), uintptr(srcOffset), uintptr(dst), uintptr(dstOffset), uintptr(size))
}

// CopyBufferToTexture is wgpuCommandEncoderCopyBufferToTexture.
func (e CommandEncoder) CopyBufferToTexture(src *TexelCopyBufferInfo, dst *TexelCopyTextureInfo, size *Extent3D) {
	c := begin()
	c.call(commandEncoderCopyBufferToTexture, uintptr(e), hold(c, src), hold(c, dst), hold(c, size))
}

// CopyTextureToBuffer is wgpuCommandEncoderCopyTextureToBuffer.
func (e CommandEncoder) CopyTextureToBuffer(src *TexelCopyTextureInfo, dst *TexelCopyBufferInfo, size *Extent3D) {
	c := begin()
	c.call(commandEncoderCopyTextureToBuffer, uintptr(e), hold(c, src), hold(c, dst), hold(c, size))
}

// CopyTextureToTexture is wgpuCommandEncoderCopyTextureToTexture.
func (e CommandEncoder) CopyTextureToTexture(src, dst *TexelCopyTextureInfo, size *Extent3D) {
	c := begin()
	c.call(commandEncoderCopyTextureToTexture, uintptr(e), hold(c, src), hold(c, dst), hold(c, size))
}

// ResolveQuerySet is wgpuCommandEncoderResolveQuerySet.
func (e CommandEncoder) ResolveQuerySet(set QuerySet, first, count uint32, dst Buffer, offset uint64) {
	commandEncoderResolveQuerySet.call(uintptr(e), uintptr(set), uintptr(first), uintptr(count), uintptr(dst), uintptr(offset))
}

// Release is wgpuCommandEncoderRelease.
func (e CommandEncoder) Release() { commandEncoderRelease.call(uintptr(e)) }

// Release is wgpuCommandBufferRelease.
func (h CommandBuffer) Release() { commandBufferRelease.call(uintptr(h)) }

// SetPipeline is wgpuComputePassEncoderSetPipeline.
func (p ComputePass) SetPipeline(pipeline ComputePipeline) {
	computePassSetPipeline.call(uintptr(p), uintptr(pipeline))
}

// SetBindGroup is wgpuComputePassEncoderSetBindGroup.
func (p ComputePass) SetBindGroup(index uint32, group BindGroup, offsets []uint32) {
	c := begin()
	c.call(computePassSetBindGroup, uintptr(p), uintptr(index), uintptr(group), uintptr(len(offsets)), holdSlice(c, offsets))
}

// DispatchWorkgroups is wgpuComputePassEncoderDispatchWorkgroups.
func (p ComputePass) DispatchWorkgroups(x, y, z uint32) {
	computePassDispatchWorkgroups.call(uintptr(p), uintptr(x), uintptr(y), uintptr(z))
}

// DispatchWorkgroupsIndirect is wgpuComputePassEncoderDispatchWorkgroupsIndirect.
func (p ComputePass) DispatchWorkgroupsIndirect(b Buffer, offset uint64) {
	computePassDispatchWorkgroupsIndirect.call(uintptr(p), uintptr(b), uintptr(offset))
}

// End is wgpuComputePassEncoderEnd.
func (p ComputePass) End() { computePassEnd.call(uintptr(p)) }

// Release is wgpuComputePassEncoderRelease.
func (p ComputePass) Release() { computePassRelease.call(uintptr(p)) }

// SetPipeline is wgpuRenderPassEncoderSetPipeline.
func (p RenderPass) SetPipeline(pipeline RenderPipeline) {
	renderPassSetPipeline.call(uintptr(p), uintptr(pipeline))
}

// SetBindGroup is wgpuRenderPassEncoderSetBindGroup.
func (p RenderPass) SetBindGroup(index uint32, group BindGroup, offsets []uint32) {
	c := begin()
	c.call(renderPassSetBindGroup, uintptr(p), uintptr(index), uintptr(group), uintptr(len(offsets)), holdSlice(c, offsets))
}

// SetVertexBuffer is wgpuRenderPassEncoderSetVertexBuffer.
func (p RenderPass) SetVertexBuffer(slot uint32, b Buffer, offset, size uint64) {
	renderPassSetVertexBuffer.call(uintptr(p), uintptr(slot), uintptr(b), uintptr(offset), uintptr(size))
}

// SetIndexBuffer is wgpuRenderPassEncoderSetIndexBuffer.
func (p RenderPass) SetIndexBuffer(b Buffer, format IndexFormat, offset, size uint64) {
	renderPassSetIndexBuffer.call(uintptr(p), uintptr(b), uintptr(format), uintptr(offset), uintptr(size))
}

// SetScissorRect is wgpuRenderPassEncoderSetScissorRect.
func (p RenderPass) SetScissorRect(x, y, width, height uint32) {
	renderPassSetScissorRect.call(uintptr(p), uintptr(x), uintptr(y), uintptr(width), uintptr(height))
}

// SetBlendConstant is wgpuRenderPassEncoderSetBlendConstant.
func (p RenderPass) SetBlendConstant(color *Color) { callWith(renderPassSetBlendConstant, p, color) }

// SetStencilReference is wgpuRenderPassEncoderSetStencilReference.
func (p RenderPass) SetStencilReference(reference uint32) {
	renderPassSetStencilReference.call(uintptr(p), uintptr(reference))
}

// BeginOcclusionQuery is wgpuRenderPassEncoderBeginOcclusionQuery.
func (p RenderPass) BeginOcclusionQuery(index uint32) {
	renderPassBeginOcclusionQuery.call(uintptr(p), uintptr(index))
}

// EndOcclusionQuery is wgpuRenderPassEncoderEndOcclusionQuery.
func (p RenderPass) EndOcclusionQuery() { renderPassEndOcclusionQuery.call(uintptr(p)) }

// Draw is wgpuRenderPassEncoderDraw.
func (p RenderPass) Draw(vertices, instances, firstVertex, firstInstance uint32) {
	renderPassDraw.call(uintptr(p), uintptr(vertices), uintptr(instances), uintptr(firstVertex), uintptr(firstInstance))
}

// DrawIndexed is wgpuRenderPassEncoderDrawIndexed.
func (p RenderPass) DrawIndexed(indices, instances, firstIndex uint32, baseVertex int32, firstInstance uint32) {
	renderPassDrawIndexed.call(uintptr(p), uintptr(indices), uintptr(instances), uintptr(firstIndex), uintptr(baseVertex), uintptr(firstInstance))
}

// DrawIndirect is wgpuRenderPassEncoderDrawIndirect.
func (p RenderPass) DrawIndirect(b Buffer, offset uint64) {
	renderPassDrawIndirect.call(uintptr(p), uintptr(b), uintptr(offset))
}

// DrawIndexedIndirect is wgpuRenderPassEncoderDrawIndexedIndirect.
func (p RenderPass) DrawIndexedIndirect(b Buffer, offset uint64) {
	renderPassDrawIndexedIndirect.call(uintptr(p), uintptr(b), uintptr(offset))
}

// End is wgpuRenderPassEncoderEnd.
func (p RenderPass) End() { renderPassEnd.call(uintptr(p)) }

// Release is wgpuRenderPassEncoderRelease.
func (p RenderPass) Release() { renderPassRelease.call(uintptr(p)) }
