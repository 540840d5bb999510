//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vk

// Bool32 is VkBool32.
type Bool32 uint32

// ClearValue is the union VkClearValue: four channels, or a depth and a stencil.
type ClearValue [4]uint32

// The handles that need no functions of their own. Zero is VK_NULL_HANDLE.
type (
	Buffer              uint64
	CommandBuffer       uint64
	CommandPool         uint64
	DebugUtilsMessenger uint64
	DescriptorPool      uint64
	DescriptorSet       uint64
	DescriptorSetLayout uint64
	DeviceMemory        uint64
	Display             uint64
	Image               uint64
	ImageView           uint64
	Pipeline            uint64
	PipelineCache       uint64
	PipelineLayout      uint64
	QueryPool           uint64
	Sampler             uint64
	Semaphore           uint64
	ShaderModule        uint64
	Surface             uint64
	Swapchain           uint64
)

// Special values.
const (
	QueueFamilyIgnored   = 0xffffffff
	RemainingArrayLayers = 0xffffffff
)

// Values of VkAccessFlagBits.
const (
	AccessHostRead    = 0x2000
	AccessHostWrite   = 0x4000
	AccessMemoryRead  = 0x8000
	AccessMemoryWrite = 0x10000
)

// Values of VkAttachmentLoadOp.
const (
	AttachmentLoadOpLoad  = 0
	AttachmentLoadOpClear = 1
)

// Values of VkAttachmentStoreOp.
const (
	AttachmentStoreOpStore    = 0
	AttachmentStoreOpDontCare = 1
	AttachmentStoreOpNone     = 1000301000
)

// Values of VkBlendFactor.
const (
	BlendFactorZero                  = 0
	BlendFactorOne                   = 1
	BlendFactorSrcColor              = 2
	BlendFactorOneMinusSrcColor      = 3
	BlendFactorDstColor              = 4
	BlendFactorOneMinusDstColor      = 5
	BlendFactorSrcAlpha              = 6
	BlendFactorOneMinusSrcAlpha      = 7
	BlendFactorDstAlpha              = 8
	BlendFactorOneMinusDstAlpha      = 9
	BlendFactorConstantColor         = 10
	BlendFactorOneMinusConstantColor = 11
	BlendFactorSrcAlphaSaturate      = 14
	BlendFactorSrc1Color             = 15
	BlendFactorOneMinusSrc1Color     = 16
	BlendFactorSrc1Alpha             = 17
	BlendFactorOneMinusSrc1Alpha     = 18
)

// Values of VkBlendOp.
const (
	BlendOpAdd             = 0
	BlendOpSubtract        = 1
	BlendOpReverseSubtract = 2
	BlendOpMin             = 3
	BlendOpMax             = 4
)

// Values of VkBufferUsageFlagBits.
const (
	BufferUsageTransferSrc    = 0x1
	BufferUsageTransferDst    = 0x2
	BufferUsageUniformBuffer  = 0x10
	BufferUsageStorageBuffer  = 0x20
	BufferUsageIndexBuffer    = 0x40
	BufferUsageVertexBuffer   = 0x80
	BufferUsageIndirectBuffer = 0x100
)

// Values of VkColorSpaceKHR.
const (
	ColorSpaceSrgbNonlinear = 0
)

// Values of VkCommandBufferUsageFlagBits.
const (
	CommandBufferUsageOneTimeSubmit = 0x1
)

// Values of VkCommandPoolCreateFlagBits.
const (
	CommandPoolCreateTransient = 0x1
)

// Values of VkCompareOp.
const (
	CompareOpNever          = 0
	CompareOpLess           = 1
	CompareOpEqual          = 2
	CompareOpLessOrEqual    = 3
	CompareOpGreater        = 4
	CompareOpNotEqual       = 5
	CompareOpGreaterOrEqual = 6
	CompareOpAlways         = 7
)

// Values of VkCullModeFlagBits.
const (
	CullModeNone  = 0
	CullModeFront = 0x1
	CullModeBack  = 0x2
)

// Values of VkComponentSwizzle.
const (
	ComponentSwizzleZero = 1
	ComponentSwizzleOne  = 2
	ComponentSwizzleR    = 3
	ComponentSwizzleG    = 4
	ComponentSwizzleB    = 5
	ComponentSwizzleA    = 6
)

// Values of VkDebugUtilsMessageSeverityFlagBitsEXT.
const (
	DebugUtilsMessageSeverityWarning = 0x100
	DebugUtilsMessageSeverityError   = 0x1000
)

// Values of VkDebugUtilsMessageTypeFlagBitsEXT.
const (
	DebugUtilsMessageTypeValidation = 0x2
)

// Values of VkDescriptorType.
const (
	DescriptorTypeSampler              = 0
	DescriptorTypeSampledImage         = 2
	DescriptorTypeStorageImage         = 3
	DescriptorTypeUniformBuffer        = 6
	DescriptorTypeStorageBuffer        = 7
	DescriptorTypeUniformBufferDynamic = 8
	DescriptorTypeStorageBufferDynamic = 9
)

// Values of VkDynamicState.
const (
	DynamicStateViewport         = 0
	DynamicStateScissor          = 1
	DynamicStateBlendConstants   = 4
	DynamicStateStencilReference = 8
)

// Values of VkFilter.
const (
	FilterNearest = 0
	FilterLinear  = 1
)

// Values of VkFormat.
const (
	FormatR8Unorm                = 9
	FormatR8Snorm                = 10
	FormatR8Uint                 = 13
	FormatR8Sint                 = 14
	FormatR8G8Unorm              = 16
	FormatR8G8Snorm              = 17
	FormatR8G8Uint               = 20
	FormatR8G8Sint               = 21
	FormatR8G8B8A8Unorm          = 37
	FormatR8G8B8A8Snorm          = 38
	FormatR8G8B8A8Uint           = 41
	FormatR8G8B8A8Sint           = 42
	FormatR8G8B8A8Srgb           = 43
	FormatB8G8R8A8Unorm          = 44
	FormatB8G8R8A8Srgb           = 50
	FormatA2B10G10R10UnormPack32 = 64
	FormatA2B10G10R10UintPack32  = 68
	FormatR16Unorm               = 70
	FormatR16Snorm               = 71
	FormatR16Uint                = 74
	FormatR16Sint                = 75
	FormatR16Sfloat              = 76
	FormatR16G16Unorm            = 77
	FormatR16G16Snorm            = 78
	FormatR16G16Uint             = 81
	FormatR16G16Sint             = 82
	FormatR16G16Sfloat           = 83
	FormatR16G16B16A16Unorm      = 91
	FormatR16G16B16A16Snorm      = 92
	FormatR16G16B16A16Uint       = 95
	FormatR16G16B16A16Sint       = 96
	FormatR16G16B16A16Sfloat     = 97
	FormatR32Uint                = 98
	FormatR32Sint                = 99
	FormatR32Sfloat              = 100
	FormatR32G32Uint             = 101
	FormatR32G32Sint             = 102
	FormatR32G32Sfloat           = 103
	FormatR32G32B32Uint          = 104
	FormatR32G32B32Sint          = 105
	FormatR32G32B32Sfloat        = 106
	FormatR32G32B32A32Uint       = 107
	FormatR32G32B32A32Sint       = 108
	FormatR32G32B32A32Sfloat     = 109
	FormatB10G11R11UfloatPack32  = 122
	FormatE5B9G9R9UfloatPack32   = 123
	FormatD16Unorm               = 124
	FormatX8D24UnormPack32       = 125
	FormatD32Sfloat              = 126
	FormatS8Uint                 = 127
	FormatD24UnormS8Uint         = 129
	FormatD32SfloatS8Uint        = 130
	FormatBC1RGBAUnormBlock      = 133
	FormatBC1RGBASrgbBlock       = 134
	FormatBC2UnormBlock          = 135
	FormatBC2SrgbBlock           = 136
	FormatBC3UnormBlock          = 137
	FormatBC3SrgbBlock           = 138
	FormatBC4UnormBlock          = 139
	FormatBC4SnormBlock          = 140
	FormatBC5UnormBlock          = 141
	FormatBC5SnormBlock          = 142
	FormatBC6HUfloatBlock        = 143
	FormatBC6HSfloatBlock        = 144
	FormatBC7UnormBlock          = 145
	FormatBC7SrgbBlock           = 146
)

// Values of VkFormatFeatureFlagBits.
const (
	FormatFeatureSampledImage             = 0x1
	FormatFeatureStorageImage             = 0x2
	FormatFeatureColorAttachment          = 0x80
	FormatFeatureColorAttachmentBlend     = 0x100
	FormatFeatureDepthStencilAttachment   = 0x200
	FormatFeatureSampledImageFilterLinear = 0x1000
)

// Values of VkFrontFace.
const (
	FrontFaceCounterClockwise = 0
	FrontFaceClockwise        = 1
)

// Values of VkImageAspectFlagBits.
const (
	ImageAspectColor   = 0x1
	ImageAspectDepth   = 0x2
	ImageAspectStencil = 0x4
)

// Values of VkImageCreateFlagBits.
const (
	ImageCreateMutableFormat     = 0x8
	ImageCreateCubeCompatible    = 0x10
	ImageCreate2DArrayCompatible = 0x20
)

// Values of VkImageLayout.
const (
	ImageLayoutUndefined                     = 0
	ImageLayoutGeneral                       = 1
	ImageLayoutColorAttachmentOptimal        = 2
	ImageLayoutDepthStencilAttachmentOptimal = 3
	ImageLayoutShaderReadOnlyOptimal         = 5
	ImageLayoutTransferSrcOptimal            = 6
	ImageLayoutTransferDstOptimal            = 7
	ImageLayoutPresentSrc                    = 1000001002
)

// Values of VkImageType.
const (
	ImageType1D = 0
	ImageType2D = 1
	ImageType3D = 2
)

// Values of VkImageUsageFlagBits.
const (
	ImageUsageTransferSrc            = 0x1
	ImageUsageTransferDst            = 0x2
	ImageUsageSampled                = 0x4
	ImageUsageStorage                = 0x8
	ImageUsageColorAttachment        = 0x10
	ImageUsageDepthStencilAttachment = 0x20
	ImageUsageTransientAttachment    = 0x40
)

// Values of VkImageViewType.
const (
	ImageViewType1D        = 0
	ImageViewType2D        = 1
	ImageViewType3D        = 2
	ImageViewTypeCube      = 3
	ImageViewType2DArray   = 5
	ImageViewTypeCubeArray = 6
)

// Values of VkIndexType.
const (
	IndexTypeUint16 = 0
	IndexTypeUint32 = 1
)

// Values of VkInstanceCreateFlagBits.
const (
	InstanceCreateEnumeratePortability = 0x1
)

// Values of VkLayerSettingTypeEXT.
const (
	LayerSettingTypeBool32 = 0
)

// Values of VkMemoryPropertyFlagBits.
const (
	MemoryPropertyDeviceLocal     = 0x1
	MemoryPropertyHostVisible     = 0x2
	MemoryPropertyHostCoherent    = 0x4
	MemoryPropertyHostCached      = 0x8
	MemoryPropertyLazilyAllocated = 0x10
)

// Values of VkPhysicalDeviceType.
const (
	PhysicalDeviceTypeDiscreteGPU = 2
	PhysicalDeviceTypeCPU         = 4
)

// Values of VkPipelineBindPoint.
const (
	PipelineBindPointGraphics = 0
	PipelineBindPointCompute  = 1
)

// Values of VkPipelineShaderStageCreateFlagBits.
const (
	PipelineShaderStageCreateAllowVaryingSubgroupSize = 0x1
	PipelineShaderStageCreateRequireFullSubgroups     = 0x2
)

// Values of VkPipelineStageFlagBits.
const (
	PipelineStageBottomOfPipe = 0x2000
	PipelineStageHost         = 0x4000
	PipelineStageAllCommands  = 0x10000
)

// Values of VkPresentModeKHR.
const (
	PresentModeImmediate = 0
	PresentModeMailbox   = 1
	PresentModeFIFO      = 2
)

// Values of VkPrimitiveTopology.
const (
	PrimitiveTopologyPointList     = 0
	PrimitiveTopologyLineList      = 1
	PrimitiveTopologyLineStrip     = 2
	PrimitiveTopologyTriangleList  = 3
	PrimitiveTopologyTriangleStrip = 4
)

// Values of VkQueryResultFlagBits.
const (
	QueryResult64   = 0x1
	QueryResultWait = 0x2
)

// Values of VkQueryType.
const (
	QueryTypeOcclusion = 0
	QueryTypeTimestamp = 2
)

// Values of VkQueueFlagBits.
const (
	QueueGraphics      = 0x1
	QueueCompute       = 0x2
	QueueTransfer      = 0x4
	QueueSparseBinding = 0x8
	QueueProtected     = 0x10
)

// Values of VkResolveModeFlagBits.
const (
	ResolveModeAverage = 0x2
)

// Values of VkSamplerAddressMode.
const (
	SamplerAddressModeRepeat         = 0
	SamplerAddressModeMirroredRepeat = 1
	SamplerAddressModeClampToEdge    = 2
)

// Values of VkSamplerMipmapMode.
const (
	SamplerMipmapModeNearest = 0
	SamplerMipmapModeLinear  = 1
)

// Values of VkSemaphoreType.
const (
	SemaphoreTypeTimeline = 1
)

// Values of VkShaderStageFlagBits.
const (
	ShaderStageVertex   = 0x1
	ShaderStageFragment = 0x10
	ShaderStageCompute  = 0x20
)

// Values of VkSharingMode.
const (
	SharingModeConcurrent = 1
)

// Values of VkStencilFaceFlagBits.
const (
	StencilFaceFrontAndBack = 0x3
)

// Values of VkStencilOp.
const (
	StencilOpKeep              = 0
	StencilOpZero              = 1
	StencilOpReplace           = 2
	StencilOpIncrementAndClamp = 3
	StencilOpDecrementAndClamp = 4
	StencilOpInvert            = 5
	StencilOpIncrementAndWrap  = 6
	StencilOpDecrementAndWrap  = 7
)

// Values of VkStructureType.
const (
	STypeApplicationInfo                                      = 0
	STypeInstanceCreateInfo                                   = 1
	STypeDeviceQueueCreateInfo                                = 2
	STypeDeviceCreateInfo                                     = 3
	STypeSubmitInfo                                           = 4
	STypeMemoryAllocateInfo                                   = 5
	STypeMappedMemoryRange                                    = 6
	STypeSemaphoreCreateInfo                                  = 9
	STypeQueryPoolCreateInfo                                  = 11
	STypeBufferCreateInfo                                     = 12
	STypeImageCreateInfo                                      = 14
	STypeImageViewCreateInfo                                  = 15
	STypeShaderModuleCreateInfo                               = 16
	STypePipelineCacheCreateInfo                              = 17
	STypePipelineShaderStageCreateInfo                        = 18
	STypePipelineVertexInputStateCreateInfo                   = 19
	STypePipelineInputAssemblyStateCreateInfo                 = 20
	STypePipelineViewportStateCreateInfo                      = 22
	STypePipelineRasterizationStateCreateInfo                 = 23
	STypePipelineMultisampleStateCreateInfo                   = 24
	STypePipelineDepthStencilStateCreateInfo                  = 25
	STypePipelineColorBlendStateCreateInfo                    = 26
	STypePipelineDynamicStateCreateInfo                       = 27
	STypeGraphicsPipelineCreateInfo                           = 28
	STypeComputePipelineCreateInfo                            = 29
	STypePipelineLayoutCreateInfo                             = 30
	STypeSamplerCreateInfo                                    = 31
	STypeDescriptorSetLayoutCreateInfo                        = 32
	STypeDescriptorPoolCreateInfo                             = 33
	STypeDescriptorSetAllocateInfo                            = 34
	STypeWriteDescriptorSet                                   = 35
	STypeCommandPoolCreateInfo                                = 39
	STypeCommandBufferAllocateInfo                            = 40
	STypeCommandBufferBeginInfo                               = 42
	STypeImageMemoryBarrier                                   = 45
	STypeMemoryBarrier                                        = 46
	STypePhysicalDeviceFeatures2                              = 1000059000
	STypePhysicalDeviceProperties2                            = 1000059001
	STypeImageViewUsageCreateInfo                             = 1000117002
	STypePhysicalDeviceSubgroupProperties                     = 1000094000
	STypePhysicalDevice16BitStorageFeatures                   = 1000083000
	STypePhysicalDeviceMaintenance3Properties                 = 1000168000
	STypeImageFormatListCreateInfo                            = 1000147000
	STypePhysicalDeviceDriverProperties                       = 1000196000
	STypePhysicalDeviceTimelineSemaphoreFeatures              = 1000207000
	STypeSemaphoreTypeCreateInfo                              = 1000207002
	STypeTimelineSemaphoreSubmitInfo                          = 1000207003
	STypeSemaphoreWaitInfo                                    = 1000207004
	STypePhysicalDeviceShaderAtomicInt64Features              = 1000180000
	STypePhysicalDeviceShaderAtomicFloatFeatures              = 1000260000
	STypePhysicalDeviceFloatControlsProperties                = 1000197000
	STypePhysicalDeviceShaderFloat16Int8Features              = 1000082000
	STypePhysicalDeviceUniformBufferStandardLayoutFeatures    = 1000253000
	STypePhysicalDeviceShaderSubgroupExtendedTypesFeatures    = 1000175000
	STypePhysicalDeviceMaintenance4Properties                 = 1000413001
	STypePhysicalDeviceShaderDemoteToHelperInvocationFeatures = 1000276000
	STypePhysicalDeviceZeroInitializeWorkgroupMemoryFeatures  = 1000325000
	STypePhysicalDeviceSubgroupSizeControlProperties          = 1000225000
	STypePipelineShaderStageRequiredSubgroupSizeCreateInfo    = 1000225001
	STypePhysicalDeviceSubgroupSizeControlFeatures            = 1000225002
	STypePhysicalDeviceShaderIntegerDotProductFeatures        = 1000280000
	STypeRenderingInfo                                        = 1000044000
	STypeRenderingAttachmentInfo                              = 1000044001
	STypePipelineRenderingCreateInfo                          = 1000044002
	STypePhysicalDeviceDynamicRenderingFeatures               = 1000044003
	STypeSwapchainCreateInfo                                  = 1000001000
	STypePresentInfo                                          = 1000001001
	STypeXlibSurfaceCreateInfo                                = 1000004000
	STypeWaylandSurfaceCreateInfo                             = 1000006000
	STypeWin32SurfaceCreateInfo                               = 1000009000
	STypePhysicalDeviceDepthClipEnableFeatures                = 1000102000
	STypePipelineRasterizationDepthClipStateCreateInfo        = 1000102001
	STypeDebugUtilsMessengerCreateInfo                        = 1000128004
	STypePhysicalDevicePortabilitySubsetFeatures              = 1000163000
	STypeMetalSurfaceCreateInfo                               = 1000217000
	STypeLayerSettingsCreateInfo                              = 1000496000
	STypePhysicalDeviceRobustness2Features                    = 1000286000
)

// Values of VkSubgroupFeatureFlagBits.
const (
	SubgroupFeatureBasic           = 0x1
	SubgroupFeatureVote            = 0x2
	SubgroupFeatureArithmetic      = 0x4
	SubgroupFeatureBallot          = 0x8
	SubgroupFeatureShuffle         = 0x10
	SubgroupFeatureShuffleRelative = 0x20
	SubgroupFeatureQuad            = 0x80
)

// Values of VkSurfaceTransformFlagBitsKHR.
const (
	SurfaceTransformIdentity = 0x1
)

// Values of VkVertexInputRate.
const (
	VertexInputRateVertex   = 0
	VertexInputRateInstance = 1
)
