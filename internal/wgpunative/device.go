//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpunative

import (
	"errors"
	"unsafe"

	"github.com/glint/glint/internal/dl"
)

var (
	deviceCreateBuffer                = declare("DeviceCreateBuffer")
	deviceCreateTexture               = declare("DeviceCreateTexture")
	deviceCreateSampler               = declare("DeviceCreateSampler")
	deviceCreateQuerySet              = declare("DeviceCreateQuerySet")
	deviceCreateBindGroupLayout       = declare("DeviceCreateBindGroupLayout")
	deviceCreateBindGroup             = declare("DeviceCreateBindGroup")
	deviceCreateShaderModule          = declare("DeviceCreateShaderModule")
	deviceCreateComputePipeline       = declare("DeviceCreateComputePipeline")
	deviceCreateRenderPipeline        = declare("DeviceCreateRenderPipeline")
	deviceGetQueue                    = declare("DeviceGetQueue")
	queueWriteBuffer                  = declare("QueueWriteBuffer")
	queueSubmitForIndex               = declare("QueueSubmitForIndex")
	bufferUnmap                       = declare("BufferUnmap")
	bufferDestroy                     = declare("BufferDestroy")
	textureCreateView                 = declare("TextureCreateView")
	computePipelineGetBindGroupLayout = declare("ComputePipelineGetBindGroupLayout")
	renderPipelineGetBindGroupLayout  = declare("RenderPipelineGetBindGroupLayout")
	deviceRelease                     = declare("DeviceRelease")
	queueRelease                      = declare("QueueRelease")
	textureViewRelease                = declare("TextureViewRelease")
	bufferRelease                     = declare("BufferRelease")
	textureRelease                    = declare("TextureRelease")
	samplerRelease                    = declare("SamplerRelease")
	querySetRelease                   = declare("QuerySetRelease")
	bindGroupLayoutRelease            = declare("BindGroupLayoutRelease")
	bindGroupRelease                  = declare("BindGroupRelease")
	pipelineLayoutRelease             = declare("PipelineLayoutRelease")
	shaderModuleRelease               = declare("ShaderModuleRelease")
	computePipelineRelease            = declare("ComputePipelineRelease")
	renderPipelineRelease             = declare("RenderPipelineRelease")
	shaderModuleAddRef                = declare("ShaderModuleAddRef")
	devicePoll                        = declare("DevicePoll")
	bufferGetMappedRange              = declare("BufferGetMappedRange")

	bufferMapAsync           = declareTyped[func(Buffer, MapMode, uint64, uint64, BufferMapCallbackInfo) uint64]("BufferMapAsync")
	queueOnSubmittedWorkDone = declareTyped[func(Queue, QueueWorkDoneCallbackInfo) uint64]("QueueOnSubmittedWorkDone")
	queueGetTimestampPeriod  = declareTyped[func(Queue) float32]("QueueGetTimestampPeriod")
)

// CreateWGSLModule calls CreateShaderModule with WGSL source.
func (d Device) CreateWGSLModule(label, code string) ShaderModule {
	source := &ShaderSourceWGSL{Chain: Chain{Type: STypeShaderSourceWGSL}, Code: StringOf(code)}
	return d.CreateShaderModule(&ShaderModuleDescriptor{Next: &source.Chain, Label: StringOf(label)})
}

// Poll is wgpuDevicePoll over all submitted work. It runs the callbacks that
// are due, and reports whether the queue is empty.
func (d Device) Poll(wait bool) bool {
	return uint32(devicePoll.call(uintptr(d), uintptr(BoolOf(wait)), 0)) != 0
}

// AddRef is wgpuShaderModuleAddRef.
func (h ShaderModule) AddRef() { shaderModuleAddRef.call(uintptr(h)) }

// GetTimestampPeriod is wgpuQueueGetTimestampPeriod: nanoseconds per tick.
func (q Queue) GetTimestampPeriod() float32 { return (*queueGetTimestampPeriod)(q) }

// MapAsync is wgpuBufferMapAsync. done is called once, at the latest by the
// Poll that finds the buffer idle, and must not call into wgpu-native.
func (b Buffer) MapAsync(mode MapMode, offset, size uint64, done func(error)) {
	info := once(callback1, func(status, _ uintptr, message string) {
		if MapAsyncStatus(status) != MapAsyncStatusSuccess {
			done(errors.New("cannot map the buffer: " + message))
			return
		}
		done(nil)
	})
	(*bufferMapAsync)(b, mode, offset, size, BufferMapCallbackInfo(info))
}

// OnSubmittedWorkDone is wgpuQueueOnSubmittedWorkDone. done is called as MapAsync's is.
func (q Queue) OnSubmittedWorkDone(done func()) {
	callback := callback1
	if loaded == Release27 {
		callback = callback0 // It has no message.
	}
	info := once(callback, func(_, _ uintptr, _ string) { done() })
	(*queueOnSubmittedWorkDone)(q, QueueWorkDoneCallbackInfo(info))
}

// GetMappedRange is wgpuBufferGetMappedRange. The bytes are valid until Unmap.
func (b Buffer) GetMappedRange(offset, size uint64) []byte {
	return unsafe.Slice(dl.Pointer[byte](bufferGetMappedRange.call(uintptr(b), uintptr(offset), uintptr(size))), size)
}

// CreateBuffer is wgpuDeviceCreateBuffer.
func (d Device) CreateBuffer(desc *BufferDescriptor) Buffer {
	return Buffer(callWith(deviceCreateBuffer, d, desc))
}

// CreateTexture is wgpuDeviceCreateTexture.
func (d Device) CreateTexture(desc *TextureDescriptor) Texture {
	return Texture(callWith(deviceCreateTexture, d, desc))
}

// CreateSampler is wgpuDeviceCreateSampler.
func (d Device) CreateSampler(desc *SamplerDescriptor) Sampler {
	return Sampler(callWith(deviceCreateSampler, d, desc))
}

// CreateQuerySet is wgpuDeviceCreateQuerySet.
func (d Device) CreateQuerySet(desc *QuerySetDescriptor) QuerySet {
	return QuerySet(callWith(deviceCreateQuerySet, d, desc))
}

// CreateBindGroupLayout is wgpuDeviceCreateBindGroupLayout.
func (d Device) CreateBindGroupLayout(desc *BindGroupLayoutDescriptor) BindGroupLayout {
	return BindGroupLayout(callWith(deviceCreateBindGroupLayout, d, desc))
}

// CreateBindGroup is wgpuDeviceCreateBindGroup.
func (d Device) CreateBindGroup(desc *BindGroupDescriptor) BindGroup {
	return BindGroup(callWith(deviceCreateBindGroup, d, desc))
}

// CreateShaderModule is wgpuDeviceCreateShaderModule.
func (d Device) CreateShaderModule(desc *ShaderModuleDescriptor) ShaderModule {
	return ShaderModule(callWith(deviceCreateShaderModule, d, desc))
}

// CreateComputePipeline is wgpuDeviceCreateComputePipeline.
func (d Device) CreateComputePipeline(desc *ComputePipelineDescriptor) ComputePipeline {
	return ComputePipeline(callWith(deviceCreateComputePipeline, d, desc))
}

// CreateRenderPipeline is wgpuDeviceCreateRenderPipeline.
func (d Device) CreateRenderPipeline(desc *RenderPipelineDescriptor) RenderPipeline {
	return RenderPipeline(callWith(deviceCreateRenderPipeline, d, desc))
}

// GetQueue is wgpuDeviceGetQueue.
func (d Device) GetQueue() Queue { return Queue(deviceGetQueue.call(uintptr(d))) }

// WriteBuffer is wgpuQueueWriteBuffer.
func (q Queue) WriteBuffer(b Buffer, offset uint64, data []byte) {
	c := begin()
	c.call(queueWriteBuffer, uintptr(q), uintptr(b), uintptr(offset), holdSlice(c, data), uintptr(len(data)))
}

// SubmitForIndex is wgpuQueueSubmitForIndex.
func (q Queue) SubmitForIndex(commands []CommandBuffer) uint64 {
	c := begin()
	return uint64(c.call(queueSubmitForIndex, uintptr(q), uintptr(len(commands)), holdSlice(c, commands)))
}

// Unmap is wgpuBufferUnmap.
func (b Buffer) Unmap() { bufferUnmap.call(uintptr(b)) }

// Destroy is wgpuBufferDestroy.
func (b Buffer) Destroy() { bufferDestroy.call(uintptr(b)) }

// CreateView is wgpuTextureCreateView.
func (t Texture) CreateView(desc *TextureViewDescriptor) TextureView {
	return TextureView(callWith(textureCreateView, t, desc))
}

// GetBindGroupLayout is wgpuComputePipelineGetBindGroupLayout.
func (h ComputePipeline) GetBindGroupLayout(group uint32) BindGroupLayout {
	return BindGroupLayout(computePipelineGetBindGroupLayout.call(uintptr(h), uintptr(group)))
}

// GetBindGroupLayout is wgpuRenderPipelineGetBindGroupLayout.
func (h RenderPipeline) GetBindGroupLayout(group uint32) BindGroupLayout {
	return BindGroupLayout(renderPipelineGetBindGroupLayout.call(uintptr(h), uintptr(group)))
}

// Release is wgpuDeviceRelease.
func (d Device) Release() { deviceRelease.call(uintptr(d)) }

// Release is wgpuQueueRelease.
func (q Queue) Release() { queueRelease.call(uintptr(q)) }

// Release is wgpuTextureViewRelease.
func (h TextureView) Release() { textureViewRelease.call(uintptr(h)) }

// Release is wgpuBufferRelease.
func (b Buffer) Release() { bufferRelease.call(uintptr(b)) }

// Release is wgpuTextureRelease.
func (t Texture) Release() { textureRelease.call(uintptr(t)) }

// Release is wgpuSamplerRelease.
func (h Sampler) Release() { samplerRelease.call(uintptr(h)) }

// Release is wgpuQuerySetRelease.
func (h QuerySet) Release() { querySetRelease.call(uintptr(h)) }

// Release is wgpuBindGroupLayoutRelease.
func (h BindGroupLayout) Release() { bindGroupLayoutRelease.call(uintptr(h)) }

// Release is wgpuBindGroupRelease.
func (h BindGroup) Release() { bindGroupRelease.call(uintptr(h)) }

// Release is wgpuPipelineLayoutRelease.
func (h PipelineLayout) Release() { pipelineLayoutRelease.call(uintptr(h)) }

// Release is wgpuShaderModuleRelease.
func (h ShaderModule) Release() { shaderModuleRelease.call(uintptr(h)) }

// Release is wgpuComputePipelineRelease.
func (h ComputePipeline) Release() { computePipelineRelease.call(uintptr(h)) }

// Release is wgpuRenderPipelineRelease.
func (h RenderPipeline) Release() { renderPipelineRelease.call(uintptr(h)) }
