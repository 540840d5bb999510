//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vk

// BufferCreateInfo is VkBufferCreateInfo.
type BufferCreateInfo struct {
	SType                                     uint32
	Next                                      Chain
	Flags                                     uint32
	Size                                      uint64
	Usage, SharingMode, QueueFamilyIndexCount uint32
	QueueFamilyIndices                        *uint32
}

// ComponentMapping is VkComponentMapping.
type ComponentMapping struct {
	R, G, B, A uint32
}

// ImageCreateInfo is VkImageCreateInfo.
type ImageCreateInfo struct {
	SType                                                       uint32
	Next                                                        Chain
	Flags, ImageType, Format                                    uint32
	Extent                                                      Extent3D
	MipLevels, ArrayLayers, Samples, Tiling, Usage, SharingMode uint32
	QueueFamilyIndexCount                                       uint32
	QueueFamilyIndices                                          *uint32
	InitialLayout                                               uint32
}

// ImageFormatListCreateInfo is VkImageFormatListCreateInfo.
type ImageFormatListCreateInfo struct {
	SType           uint32
	Next            Chain
	ViewFormatCount uint32
	ViewFormats     *uint32
}

// ImageViewCreateInfo is VkImageViewCreateInfo.
type ImageViewCreateInfo struct {
	SType            uint32
	Next             Chain
	Flags            uint32
	Image            Image
	ViewType, Format uint32
	Components       ComponentMapping
	SubresourceRange ImageSubresourceRange
}

// ImageViewUsageCreateInfo is VkImageViewUsageCreateInfo.
type ImageViewUsageCreateInfo struct {
	SType uint32
	Next  Chain
	Usage uint32
}

// MappedMemoryRange is VkMappedMemoryRange.
type MappedMemoryRange struct {
	SType        uint32
	Next         Chain
	Memory       DeviceMemory
	Offset, Size uint64
}

// MemoryAllocateInfo is VkMemoryAllocateInfo.
type MemoryAllocateInfo struct {
	SType           uint32
	Next            Chain
	AllocationSize  uint64
	MemoryTypeIndex uint32
}

// MemoryRequirements is VkMemoryRequirements.
type MemoryRequirements struct {
	Size, Alignment uint64
	MemoryTypeBits  uint32
}

// QueryPoolCreateInfo is VkQueryPoolCreateInfo.
type QueryPoolCreateInfo struct {
	SType                                            uint32
	Next                                             Chain
	Flags, QueryType, QueryCount, PipelineStatistics uint32
}

// SamplerCreateInfo is VkSamplerCreateInfo.
type SamplerCreateInfo struct {
	SType                                                 uint32
	Next                                                  Chain
	Flags, MagFilter, MinFilter, MipmapMode, AddressModeU uint32
	AddressModeV, AddressModeW                            uint32
	MipLodBias                                            float32
	AnisotropyEnable                                      Bool32
	MaxAnisotropy                                         float32
	CompareEnable                                         Bool32
	CompareOp                                             uint32
	MinLod, MaxLod                                        float32
	BorderColor                                           uint32
	UnnormalizedCoordinates                               Bool32
}

// SurfaceCapabilities is VkSurfaceCapabilities.
type SurfaceCapabilities struct {
	MinImageCount, MaxImageCount                               uint32
	CurrentExtent, MinImageExtent, MaxImageExtent              Extent2D
	MaxImageArrayLayers, SupportedTransforms, CurrentTransform uint32
	SupportedCompositeAlpha, SupportedUsageFlags               uint32
}

// SurfaceFormat is VkSurfaceFormat.
type SurfaceFormat struct {
	Format, ColorSpace uint32
}

// SwapchainCreateInfo is VkSwapchainCreateInfo.
type SwapchainCreateInfo struct {
	SType                                          uint32
	Next                                           Chain
	Flags                                          uint32
	Surface                                        Surface
	MinImageCount, ImageFormat, ImageColorSpace    uint32
	ImageExtent                                    Extent2D
	ImageArrayLayers, ImageUsage, ImageSharingMode uint32
	QueueFamilyIndexCount                          uint32
	QueueFamilyIndices                             *uint32
	PreTransform, CompositeAlpha, PresentMode      uint32
	Clipped                                        Bool32
	OldSwapchain                                   Swapchain
}

// WaylandSurfaceCreateInfo is VkWaylandSurfaceCreateInfo.
type WaylandSurfaceCreateInfo struct {
	SType            uint32
	Next             Chain
	Flags            uint32
	Display, Surface uintptr
}
