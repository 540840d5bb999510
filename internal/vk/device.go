//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vk

import (
	"sync"
	"unsafe"

	"github.com/glint/glint/internal/dl"
)

// A Device is a VkDevice with its functions.
type Device struct {
	handle uintptr
	fn     struct {
		DestroyDevice, GetDeviceQueue, QueueSubmit, QueueWaitIdle, QueuePresent,
		AllocateMemory, FreeMemory, MapMemory, FlushMappedMemoryRanges, InvalidateMappedMemoryRanges,
		CreateBuffer, DestroyBuffer, GetBufferMemoryRequirements, BindBufferMemory,
		CreateImage, DestroyImage, GetImageMemoryRequirements, BindImageMemory,
		CreateImageView, DestroyImageView, CreateSampler, DestroySampler,
		CreateShaderModule, DestroyShaderModule, CreatePipelineLayout, DestroyPipelineLayout,
		CreateComputePipelines, CreateGraphicsPipelines, DestroyPipeline,
		CreatePipelineCache, GetPipelineCacheData, DestroyPipelineCache,
		CreateDescriptorSetLayout, DestroyDescriptorSetLayout, CreateDescriptorPool, DestroyDescriptorPool,
		AllocateDescriptorSets, UpdateDescriptorSets, CreateQueryPool, DestroyQueryPool,
		CreateSemaphore, DestroySemaphore, WaitSemaphores, GetSemaphoreCounterValue,
		CreateSwapchain, DestroySwapchain, GetSwapchainImages, AcquireNextImage,
		CreateCommandPool, DestroyCommandPool, ResetCommandPool,
		AllocateCommandBuffers, BeginCommandBuffer, EndCommandBuffer,
		CmdPipelineBarrier, CmdBindPipeline, CmdBindDescriptorSets, CmdPushConstants, CmdDispatch, CmdDispatchIndirect,
		CmdCopyBuffer, CmdFillBuffer, CmdCopyImage, CmdCopyBufferToImage, CmdCopyImageToBuffer,
		CmdClearColorImage, CmdClearDepthStencilImage,
		CmdBeginRendering, CmdEndRendering, CmdBindVertexBuffers, CmdBindIndexBuffer,
		CmdSetViewport, CmdSetScissor, CmdSetBlendConstants, CmdSetStencilReference,
		CmdDraw, CmdDrawIndexed, CmdDrawIndirect, CmdDrawIndexedIndirect,
		CmdResetQueryPool, CmdBeginQuery, CmdEndQuery, CmdWriteTimestamp, CmdCopyQueryPoolResults,
		SetDebugUtilsObjectName, CmdBeginDebugUtilsLabel, CmdEndDebugUtilsLabel, CmdInsertDebugUtilsLabel uintptr
	}
}

// CreateDevice calls vkCreateDevice.
func (p PhysicalDevice) CreateDevice(info *DeviceCreateInfo) (*Device, error) {
	handle, err := create[uintptr](p.in.fn.CreateDevice, p.handle, info)
	if err != nil {
		return nil, err
	}
	d := &Device{handle: handle}
	bind(&d.fn, p.in.fn.GetDeviceProcAddr, handle)
	return d, nil
}

// Destroy calls vkDestroyDevice.
func (d *Device) Destroy() { call(d.fn.DestroyDevice, d.handle, 0) }

// AllocateMemory calls vkAllocateMemory.
func (d *Device) AllocateMemory(size uint64, memoryType uint32) (DeviceMemory, error) {
	return create[DeviceMemory](d.fn.AllocateMemory, d.handle, &MemoryAllocateInfo{
		SType: STypeMemoryAllocateInfo, AllocationSize: size, MemoryTypeIndex: memoryType,
	})
}

// FreeMemory calls vkFreeMemory, which also unmaps.
func (d *Device) FreeMemory(h DeviceMemory) { call(d.fn.FreeMemory, d.handle, uintptr(h), 0) }

// MapMemory maps all of an allocation of the given size.
func (d *Device) MapMemory(h DeviceMemory, size uint64) ([]byte, error) {
	var addr uintptr
	if err := check(call(d.fn.MapMemory, d.handle, uintptr(h), 0, uintptr(size), 0, uintptr(unsafe.Pointer(&addr)))); err != nil {
		return nil, err
	}
	return unsafe.Slice(dl.Pointer[byte](addr), size), nil
}

// FlushMemory makes the host's writes to a mapped range available to the device.
func (d *Device) FlushMemory(h DeviceMemory, offset, size uint64) error {
	return d.syncMemory(d.fn.FlushMappedMemoryRanges, h, offset, size)
}

// InvalidateMemory makes the device's writes to a mapped range visible to the host.
func (d *Device) InvalidateMemory(h DeviceMemory, offset, size uint64) error {
	return d.syncMemory(d.fn.InvalidateMappedMemoryRanges, h, offset, size)
}

func (d *Device) syncMemory(fn uintptr, h DeviceMemory, offset, size uint64) error {
	f := frames.Get().(*frame)
	defer frames.Put(f)
	f.memory = MappedMemoryRange{SType: STypeMappedMemoryRange, Memory: h, Offset: offset, Size: size}
	return check(f.Call(fn, d.handle, 1, hold(&f.Caller, &f.memory)))
}

// A frame holds the arguments of a frequent call that any goroutine may make.
type frame struct {
	dl.Caller
	memory    MappedMemoryRange
	wait      SemaphoreWaitInfo
	semaphore Semaphore
	value     uint64
}

var frames = sync.Pool{New: func() any { return new(frame) }}

// WaitSemaphore waits until a timeline semaphore reaches a value, or returns
// [Timeout] after so many nanoseconds.
func (d *Device) WaitSemaphore(s Semaphore, value, timeout uint64) error {
	f := frames.Get().(*frame)
	defer frames.Put(f)
	f.semaphore = s
	f.value = value
	f.wait = SemaphoreWaitInfo{SType: STypeSemaphoreWaitInfo, SemaphoreCount: 1, Semaphores: &f.semaphore, Values: &f.value}
	return check(f.Call(d.fn.WaitSemaphores, d.handle, hold(&f.Caller, &f.wait), uintptr(timeout)))
}

// SemaphoreValue calls vkGetSemaphoreCounterValue.
func (d *Device) SemaphoreValue(s Semaphore) (uint64, error) {
	f := frames.Get().(*frame)
	defer frames.Put(f)
	err := check(f.Call(d.fn.GetSemaphoreCounterValue, d.handle, uintptr(s), hold(&f.Caller, &f.value)))
	return f.value, err
}

// BufferMemoryRequirements calls vkGetBufferMemoryRequirements.
func (d *Device) BufferMemoryRequirements(h Buffer) (out MemoryRequirements) {
	call(d.fn.GetBufferMemoryRequirements, d.handle, uintptr(h), uintptr(unsafe.Pointer(&out)))
	return out
}

// BindBufferMemory calls vkBindBufferMemory.
func (d *Device) BindBufferMemory(h Buffer, memory DeviceMemory, offset uint64) error {
	return check(call(d.fn.BindBufferMemory, d.handle, uintptr(h), uintptr(memory), uintptr(offset)))
}

// ImageMemoryRequirements calls vkGetImageMemoryRequirements.
func (d *Device) ImageMemoryRequirements(h Image) (out MemoryRequirements) {
	call(d.fn.GetImageMemoryRequirements, d.handle, uintptr(h), uintptr(unsafe.Pointer(&out)))
	return out
}

// BindImageMemory calls vkBindImageMemory.
func (d *Device) BindImageMemory(h Image, memory DeviceMemory, offset uint64) error {
	return check(call(d.fn.BindImageMemory, d.handle, uintptr(h), uintptr(memory), uintptr(offset)))
}

// CreateBuffer calls vkCreateBuffer.
func (d *Device) CreateBuffer(info *BufferCreateInfo) (Buffer, error) {
	return create[Buffer](d.fn.CreateBuffer, d.handle, info)
}

// DestroyBuffer calls vkDestroyBuffer.
func (d *Device) DestroyBuffer(h Buffer) {
	call(d.fn.DestroyBuffer, d.handle, uintptr(h), 0)
}

// CreateImage calls vkCreateImage.
func (d *Device) CreateImage(info *ImageCreateInfo) (Image, error) {
	return create[Image](d.fn.CreateImage, d.handle, info)
}

// DestroyImage calls vkDestroyImage.
func (d *Device) DestroyImage(h Image) {
	call(d.fn.DestroyImage, d.handle, uintptr(h), 0)
}

// CreateImageView calls vkCreateImageView.
func (d *Device) CreateImageView(info *ImageViewCreateInfo) (ImageView, error) {
	return create[ImageView](d.fn.CreateImageView, d.handle, info)
}

// DestroyImageView calls vkDestroyImageView.
func (d *Device) DestroyImageView(h ImageView) {
	call(d.fn.DestroyImageView, d.handle, uintptr(h), 0)
}

// CreateSampler calls vkCreateSampler.
func (d *Device) CreateSampler(info *SamplerCreateInfo) (Sampler, error) {
	return create[Sampler](d.fn.CreateSampler, d.handle, info)
}

// DestroySampler calls vkDestroySampler.
func (d *Device) DestroySampler(h Sampler) {
	call(d.fn.DestroySampler, d.handle, uintptr(h), 0)
}

// CreateShaderModule calls vkCreateShaderModule. The code must be aligned to 4 bytes.
func (d *Device) CreateShaderModule(code []byte) (ShaderModule, error) {
	return create[ShaderModule](d.fn.CreateShaderModule, d.handle, &ShaderModuleCreateInfo{
		SType: STypeShaderModuleCreateInfo, CodeSize: uintptr(len(code)), Code: (*uint32)(unsafe.Pointer(First(code))),
	})
}

// DestroyShaderModule calls vkDestroyShaderModule.
func (d *Device) DestroyShaderModule(h ShaderModule) {
	call(d.fn.DestroyShaderModule, d.handle, uintptr(h), 0)
}

// CreatePipelineLayout calls vkCreatePipelineLayout.
func (d *Device) CreatePipelineLayout(info *PipelineLayoutCreateInfo) (PipelineLayout, error) {
	return create[PipelineLayout](d.fn.CreatePipelineLayout, d.handle, info)
}

// DestroyPipelineLayout calls vkDestroyPipelineLayout.
func (d *Device) DestroyPipelineLayout(h PipelineLayout) {
	call(d.fn.DestroyPipelineLayout, d.handle, uintptr(h), 0)
}

// CreateDescriptorSetLayout calls vkCreateDescriptorSetLayout.
func (d *Device) CreateDescriptorSetLayout(info *DescriptorSetLayoutCreateInfo) (DescriptorSetLayout, error) {
	return create[DescriptorSetLayout](d.fn.CreateDescriptorSetLayout, d.handle, info)
}

// DestroyDescriptorSetLayout calls vkDestroyDescriptorSetLayout.
func (d *Device) DestroyDescriptorSetLayout(h DescriptorSetLayout) {
	call(d.fn.DestroyDescriptorSetLayout, d.handle, uintptr(h), 0)
}

// CreateDescriptorPool calls vkCreateDescriptorPool.
func (d *Device) CreateDescriptorPool(info *DescriptorPoolCreateInfo) (DescriptorPool, error) {
	return create[DescriptorPool](d.fn.CreateDescriptorPool, d.handle, info)
}

// DestroyDescriptorPool calls vkDestroyDescriptorPool.
func (d *Device) DestroyDescriptorPool(h DescriptorPool) {
	call(d.fn.DestroyDescriptorPool, d.handle, uintptr(h), 0)
}

// CreateQueryPool calls vkCreateQueryPool.
func (d *Device) CreateQueryPool(info *QueryPoolCreateInfo) (QueryPool, error) {
	return create[QueryPool](d.fn.CreateQueryPool, d.handle, info)
}

// DestroyQueryPool calls vkDestroyQueryPool.
func (d *Device) DestroyQueryPool(h QueryPool) {
	call(d.fn.DestroyQueryPool, d.handle, uintptr(h), 0)
}

// CreateSemaphore calls vkCreateSemaphore.
func (d *Device) CreateSemaphore(info *SemaphoreCreateInfo) (Semaphore, error) {
	return create[Semaphore](d.fn.CreateSemaphore, d.handle, info)
}

// DestroySemaphore calls vkDestroySemaphore.
func (d *Device) DestroySemaphore(h Semaphore) {
	call(d.fn.DestroySemaphore, d.handle, uintptr(h), 0)
}

// CreateComputePipeline calls vkCreateComputePipelines for one pipeline.
func (d *Device) CreateComputePipeline(cache PipelineCache, info *ComputePipelineCreateInfo) (Pipeline, error) {
	return d.createPipeline(d.fn.CreateComputePipelines, cache, unsafe.Pointer(info))
}

// CreateGraphicsPipeline calls vkCreateGraphicsPipelines for one pipeline.
func (d *Device) CreateGraphicsPipeline(cache PipelineCache, info *GraphicsPipelineCreateInfo) (Pipeline, error) {
	return d.createPipeline(d.fn.CreateGraphicsPipelines, cache, unsafe.Pointer(info))
}

func (d *Device) createPipeline(fn uintptr, cache PipelineCache, info unsafe.Pointer) (h Pipeline, err error) {
	err = check(call(fn, d.handle, uintptr(cache), 1, uintptr(info), 0, uintptr(unsafe.Pointer(&h))))
	return h, err
}

// DestroyPipeline calls vkDestroyPipeline.
func (d *Device) DestroyPipeline(h Pipeline) { call(d.fn.DestroyPipeline, d.handle, uintptr(h), 0) }

// CreatePipelineCache calls vkCreatePipelineCache. The data may be empty.
func (d *Device) CreatePipelineCache(data []byte) (PipelineCache, error) {
	return create[PipelineCache](d.fn.CreatePipelineCache, d.handle, &PipelineCacheCreateInfo{
		SType: STypePipelineCacheCreateInfo, InitialDataSize: uintptr(len(data)), InitialData: First(data),
	})
}

// PipelineCacheData calls vkGetPipelineCacheData, for a cache that nothing else is using.
func (d *Device) PipelineCacheData(h PipelineCache) ([]byte, error) {
	var size uintptr
	if err := check(call(d.fn.GetPipelineCacheData, d.handle, uintptr(h), uintptr(unsafe.Pointer(&size)), 0)); err != nil {
		return nil, err
	}
	data := make([]byte, size)
	err := check(call(d.fn.GetPipelineCacheData, d.handle, uintptr(h), uintptr(unsafe.Pointer(&size)), uintptr(unsafe.Pointer(First(data)))))
	return data[:size], err
}

// DestroyPipelineCache calls vkDestroyPipelineCache.
func (d *Device) DestroyPipelineCache(h PipelineCache) {
	call(d.fn.DestroyPipelineCache, d.handle, uintptr(h), 0)
}

// AllocateDescriptorSets allocates one set for each layout.
func (d *Device) AllocateDescriptorSets(pool DescriptorPool, layouts []DescriptorSetLayout) ([]DescriptorSet, error) {
	info := DescriptorSetAllocateInfo{
		SType: STypeDescriptorSetAllocateInfo, DescriptorPool: pool, DescriptorSetCount: Len(layouts), SetLayouts: First(layouts),
	}
	sets := make([]DescriptorSet, len(layouts))
	return sets, check(call(d.fn.AllocateDescriptorSets, d.handle, uintptr(unsafe.Pointer(&info)), uintptr(unsafe.Pointer(First(sets)))))
}

// UpdateDescriptorSets calls vkUpdateDescriptorSets.
func (d *Device) UpdateDescriptorSets(writes []WriteDescriptorSet) {
	call(d.fn.UpdateDescriptorSets, d.handle, uintptr(len(writes)), uintptr(unsafe.Pointer(First(writes))), 0, 0)
}
