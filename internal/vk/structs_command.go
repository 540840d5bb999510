//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vk

// BufferCopy is VkBufferCopy.
type BufferCopy struct {
	SrcOffset, DstOffset, Size uint64
}

// BufferImageCopy is VkBufferImageCopy.
type BufferImageCopy struct {
	BufferOffset                       uint64
	BufferRowLength, BufferImageHeight uint32
	ImageSubresource                   ImageSubresourceLayers
	ImageOffset                        Offset3D
	ImageExtent                        Extent3D
}

// CommandBufferAllocateInfo is VkCommandBufferAllocateInfo.
type CommandBufferAllocateInfo struct {
	SType                     uint32
	Next                      Chain
	CommandPool               CommandPool
	Level, CommandBufferCount uint32
}

// CommandBufferBeginInfo is VkCommandBufferBeginInfo.
type CommandBufferBeginInfo struct {
	SType           uint32
	Next            Chain
	Flags           uint32
	InheritanceInfo uintptr
}

// CommandPoolCreateInfo is VkCommandPoolCreateInfo.
type CommandPoolCreateInfo struct {
	SType                   uint32
	Next                    Chain
	Flags, QueueFamilyIndex uint32
}

// Extent2D is VkExtent2D.
type Extent2D struct {
	Width, Height uint32
}

// Extent3D is VkExtent3D.
type Extent3D struct {
	Width, Height, Depth uint32
}

// ImageCopy is VkImageCopy.
type ImageCopy struct {
	SrcSubresource ImageSubresourceLayers
	SrcOffset      Offset3D
	DstSubresource ImageSubresourceLayers
	DstOffset      Offset3D
	Extent         Extent3D
}

// ImageMemoryBarrier is VkImageMemoryBarrier.
type ImageMemoryBarrier struct {
	SType                                              uint32
	Next                                               Chain
	SrcAccessMask, DstAccessMask, OldLayout, NewLayout uint32
	SrcQueueFamilyIndex, DstQueueFamilyIndex           uint32
	Image                                              Image
	SubresourceRange                                   ImageSubresourceRange
}

// ImageSubresourceLayers is VkImageSubresourceLayers.
type ImageSubresourceLayers struct {
	AspectMask, MipLevel, BaseArrayLayer, LayerCount uint32
}

// ImageSubresourceRange is VkImageSubresourceRange.
type ImageSubresourceRange struct {
	AspectMask, BaseMipLevel, LevelCount, BaseArrayLayer uint32
	LayerCount                                           uint32
}

// MemoryBarrier is VkMemoryBarrier.
type MemoryBarrier struct {
	SType                        uint32
	Next                         Chain
	SrcAccessMask, DstAccessMask uint32
}

// Offset2D is VkOffset2D.
type Offset2D struct {
	X, Y int32
}

// Offset3D is VkOffset3D.
type Offset3D struct {
	X, Y, Z int32
}

// PresentInfo is VkPresentInfo.
type PresentInfo struct {
	SType                 uint32
	Next                  Chain
	WaitSemaphoreCount    uint32
	WaitSemaphores        *Semaphore
	SwapchainCount        uint32
	Swapchains            *Swapchain
	ImageIndices, Results *uint32
}

// Rect2D is VkRect2D.
type Rect2D struct {
	Offset Offset2D
	Extent Extent2D
}

// RenderingAttachmentInfo is VkRenderingAttachmentInfo.
type RenderingAttachmentInfo struct {
	SType                               uint32
	Next                                Chain
	ImageView                           ImageView
	ImageLayout, ResolveMode            uint32
	ResolveImageView                    ImageView
	ResolveImageLayout, LoadOp, StoreOp uint32
	ClearValue                          ClearValue
}

// RenderingInfo is VkRenderingInfo.
type RenderingInfo struct {
	SType                                                uint32
	Next                                                 Chain
	Flags                                                uint32
	RenderArea                                           Rect2D
	LayerCount, ViewMask, ColorAttachmentCount           uint32
	ColorAttachments, DepthAttachment, StencilAttachment *RenderingAttachmentInfo
}

// SemaphoreCreateInfo is VkSemaphoreCreateInfo.
type SemaphoreCreateInfo struct {
	SType uint32
	Next  Chain
	Flags uint32
}

// SemaphoreTypeCreateInfo is VkSemaphoreTypeCreateInfo.
type SemaphoreTypeCreateInfo struct {
	SType         uint32
	Next          Chain
	SemaphoreType uint32
	InitialValue  uint64
}

// SemaphoreWaitInfo is VkSemaphoreWaitInfo.
type SemaphoreWaitInfo struct {
	SType                 uint32
	Next                  Chain
	Flags, SemaphoreCount uint32
	Semaphores            *Semaphore
	Values                *uint64
}

// SubmitInfo is VkSubmitInfo.
type SubmitInfo struct {
	SType                uint32
	Next                 Chain
	WaitSemaphoreCount   uint32
	WaitSemaphores       *Semaphore
	WaitDstStageMask     *uint32
	CommandBufferCount   uint32
	CommandBuffers       *CommandBuffer
	SignalSemaphoreCount uint32
	SignalSemaphores     *Semaphore
}

// TimelineSemaphoreSubmitInfo is VkTimelineSemaphoreSubmitInfo.
type TimelineSemaphoreSubmitInfo struct {
	SType                     uint32
	Next                      Chain
	WaitSemaphoreValueCount   uint32
	WaitSemaphoreValues       *uint64
	SignalSemaphoreValueCount uint32
	SignalSemaphoreValues     *uint64
}

// Viewport is VkViewport.
type Viewport struct {
	X, Y, Width, Height, MinDepth, MaxDepth float32
}
