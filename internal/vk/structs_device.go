//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vk

// ApplicationInfo is VkApplicationInfo.
type ApplicationInfo struct {
	SType                     uint32
	Next                      Chain
	ApplicationName           *byte
	ApplicationVersion        uint32
	EngineName                *byte
	EngineVersion, APIVersion uint32
}

// ConformanceVersion is VkConformanceVersion.
type ConformanceVersion struct {
	Major, Minor, Subminor, Patch uint8
}

// DebugUtilsMessengerCallbackData is VkDebugUtilsMessengerCallbackData.
type DebugUtilsMessengerCallbackData struct {
	SType            uint32
	Next             Chain
	Flags            uint32
	MessageIdName    *byte
	MessageIdNumber  int32
	Message          *byte
	QueueLabelCount  uint32
	QueueLabels      uintptr
	CmdBufLabelCount uint32
	CmdBufLabels     uintptr
	ObjectCount      uint32
	Objects          uintptr
}

// DebugUtilsMessengerCreateInfo is VkDebugUtilsMessengerCreateInfo.
type DebugUtilsMessengerCreateInfo struct {
	SType                               uint32
	Next                                Chain
	Flags, MessageSeverity, MessageType uint32
	UserCallback, UserData              uintptr
}

// DeviceCreateInfo is VkDeviceCreateInfo.
type DeviceCreateInfo struct {
	SType                       uint32
	Next                        Chain
	Flags, QueueCreateInfoCount uint32
	QueueCreateInfos            *DeviceQueueCreateInfo
	EnabledLayerCount           uint32
	EnabledLayerNames           **byte
	EnabledExtensionCount       uint32
	EnabledExtensionNames       **byte
	EnabledFeatures             *PhysicalDeviceFeatures
}

// DeviceQueueCreateInfo is VkDeviceQueueCreateInfo.
type DeviceQueueCreateInfo struct {
	SType                               uint32
	Next                                Chain
	Flags, QueueFamilyIndex, QueueCount uint32
	QueuePriorities                     *float32
}

// ExtensionProperties is VkExtensionProperties.
type ExtensionProperties struct {
	ExtensionName [256]byte
	SpecVersion   uint32
}

// FormatProperties is VkFormatProperties.
type FormatProperties struct {
	LinearTilingFeatures, OptimalTilingFeatures, BufferFeatures uint32
}

// ImageFormatProperties is VkImageFormatProperties.
type ImageFormatProperties struct {
	MaxExtent                                  Extent3D
	MaxMipLevels, MaxArrayLayers, SampleCounts uint32
	MaxResourceSize                            uint64
}

// InstanceCreateInfo is VkInstanceCreateInfo.
type InstanceCreateInfo struct {
	SType                 uint32
	Next                  Chain
	Flags                 uint32
	ApplicationInfo       *ApplicationInfo
	EnabledLayerCount     uint32
	EnabledLayerNames     **byte
	EnabledExtensionCount uint32
	EnabledExtensionNames **byte
}

// LayerSetting is VkLayerSetting.
type LayerSetting struct {
	LayerName, SettingName *byte
	Type, ValueCount       uint32
	Values                 *Bool32
}

// LayerSettingsCreateInfo is VkLayerSettingsCreateInfo.
type LayerSettingsCreateInfo struct {
	SType        uint32
	Next         Chain
	SettingCount uint32
	Settings     *LayerSetting
}

// MemoryHeap is VkMemoryHeap.
type MemoryHeap struct {
	Size  uint64
	Flags uint32
}

// MemoryType is VkMemoryType.
type MemoryType struct {
	PropertyFlags, HeapIndex uint32
}

// PhysicalDevice16BitStorageFeatures is VkPhysicalDevice16BitStorageFeatures.
type PhysicalDevice16BitStorageFeatures struct {
	SType                                                        uint32
	Next                                                         Chain
	StorageBuffer16BitAccess, UniformAndStorageBuffer16BitAccess Bool32
	StoragePushConstant16, StorageInputOutput16                  Bool32
}

// PhysicalDeviceDepthClipEnableFeatures is VkPhysicalDeviceDepthClipEnableFeatures.
type PhysicalDeviceDepthClipEnableFeatures struct {
	SType           uint32
	Next            Chain
	DepthClipEnable Bool32
}

// PhysicalDeviceDriverProperties is VkPhysicalDeviceDriverProperties.
type PhysicalDeviceDriverProperties struct {
	SType                  uint32
	Next                   Chain
	DriverID               uint32
	DriverName, DriverInfo [256]byte
	ConformanceVersion     ConformanceVersion
}

// PhysicalDeviceDynamicRenderingFeatures is VkPhysicalDeviceDynamicRenderingFeatures.
type PhysicalDeviceDynamicRenderingFeatures struct {
	SType            uint32
	Next             Chain
	DynamicRendering Bool32
}

// PhysicalDeviceFeatures is VkPhysicalDeviceFeatures.
type PhysicalDeviceFeatures struct {
	RobustBufferAccess, FullDrawIndexUint32, ImageCubeArray      Bool32
	IndependentBlend, GeometryShader, TessellationShader         Bool32
	SampleRateShading, DualSrcBlend, LogicOp, MultiDrawIndirect  Bool32
	DrawIndirectFirstInstance, DepthClamp, DepthBiasClamp        Bool32
	FillModeNonSolid, DepthBounds, WideLines, LargePoints        Bool32
	AlphaToOne, MultiViewport, SamplerAnisotropy                 Bool32
	TextureCompressionETC2, TextureCompressionASTC_LDR           Bool32
	TextureCompressionBC, OcclusionQueryPrecise                  Bool32
	PipelineStatisticsQuery, VertexPipelineStoresAndAtomics      Bool32
	FragmentStoresAndAtomics                                     Bool32
	ShaderTessellationAndGeometryPointSize                       Bool32
	ShaderImageGatherExtended, ShaderStorageImageExtendedFormats Bool32
	ShaderStorageImageMultisample                                Bool32
	ShaderStorageImageReadWithoutFormat                          Bool32
	ShaderStorageImageWriteWithoutFormat                         Bool32
	ShaderUniformBufferArrayDynamicIndexing                      Bool32
	ShaderSampledImageArrayDynamicIndexing                       Bool32
	ShaderStorageBufferArrayDynamicIndexing                      Bool32
	ShaderStorageImageArrayDynamicIndexing, ShaderClipDistance   Bool32
	ShaderCullDistance, ShaderFloat64, ShaderInt64, ShaderInt16  Bool32
	ShaderResourceResidency, ShaderResourceMinLod, SparseBinding Bool32
	SparseResidencyBuffer, SparseResidencyImage2D                Bool32
	SparseResidencyImage3D, SparseResidency2Samples              Bool32
	SparseResidency4Samples, SparseResidency8Samples             Bool32
	SparseResidency16Samples, SparseResidencyAliased             Bool32
	VariableMultisampleRate, InheritedQueries                    Bool32
}

// PhysicalDeviceFeatures2 is VkPhysicalDeviceFeatures2.
type PhysicalDeviceFeatures2 struct {
	SType    uint32
	Next     Chain
	Features PhysicalDeviceFeatures
}

// PhysicalDeviceLimits is VkPhysicalDeviceLimits.
type PhysicalDeviceLimits struct {
	MaxImageDimension1D, MaxImageDimension2D, MaxImageDimension3D  uint32
	MaxImageDimensionCube, MaxImageArrayLayers                     uint32
	MaxTexelBufferElements, MaxUniformBufferRange                  uint32
	MaxStorageBufferRange, MaxPushConstantsSize                    uint32
	MaxMemoryAllocationCount, MaxSamplerAllocationCount            uint32
	BufferImageGranularity, SparseAddressSpaceSize                 uint64
	MaxBoundDescriptorSets, MaxPerStageDescriptorSamplers          uint32
	MaxPerStageDescriptorUniformBuffers                            uint32
	MaxPerStageDescriptorStorageBuffers                            uint32
	MaxPerStageDescriptorSampledImages                             uint32
	MaxPerStageDescriptorStorageImages                             uint32
	MaxPerStageDescriptorInputAttachments, MaxPerStageResources    uint32
	MaxDescriptorSetSamplers, MaxDescriptorSetUniformBuffers       uint32
	MaxDescriptorSetUniformBuffersDynamic                          uint32
	MaxDescriptorSetStorageBuffers                                 uint32
	MaxDescriptorSetStorageBuffersDynamic                          uint32
	MaxDescriptorSetSampledImages, MaxDescriptorSetStorageImages   uint32
	MaxDescriptorSetInputAttachments, MaxVertexInputAttributes     uint32
	MaxVertexInputBindings, MaxVertexInputAttributeOffset          uint32
	MaxVertexInputBindingStride, MaxVertexOutputComponents         uint32
	MaxTessellationGenerationLevel, MaxTessellationPatchSize       uint32
	MaxTessellationControlPerVertexInputComponents                 uint32
	MaxTessellationControlPerVertexOutputComponents                uint32
	MaxTessellationControlPerPatchOutputComponents                 uint32
	MaxTessellationControlTotalOutputComponents                    uint32
	MaxTessellationEvaluationInputComponents                       uint32
	MaxTessellationEvaluationOutputComponents                      uint32
	MaxGeometryShaderInvocations, MaxGeometryInputComponents       uint32
	MaxGeometryOutputComponents, MaxGeometryOutputVertices         uint32
	MaxGeometryTotalOutputComponents, MaxFragmentInputComponents   uint32
	MaxFragmentOutputAttachments, MaxFragmentDualSrcAttachments    uint32
	MaxFragmentCombinedOutputResources, MaxComputeSharedMemorySize uint32
	MaxComputeWorkGroupCount                                       [3]uint32
	MaxComputeWorkGroupInvocations                                 uint32
	MaxComputeWorkGroupSize                                        [3]uint32
	SubPixelPrecisionBits, SubTexelPrecisionBits                   uint32
	MipmapPrecisionBits, MaxDrawIndexedIndexValue                  uint32
	MaxDrawIndirectCount                                           uint32
	MaxSamplerLodBias, MaxSamplerAnisotropy                        float32
	MaxViewports                                                   uint32
	MaxViewportDimensions                                          [2]uint32
	ViewportBoundsRange                                            [2]float32
	ViewportSubPixelBits                                           uint32
	MinMemoryMapAlignment                                          uintptr
	MinTexelBufferOffsetAlignment, MinUniformBufferOffsetAlignment uint64
	MinStorageBufferOffsetAlignment                                uint64
	MinTexelOffset                                                 int32
	MaxTexelOffset                                                 uint32
	MinTexelGatherOffset                                           int32
	MaxTexelGatherOffset                                           uint32
	MinInterpolationOffset, MaxInterpolationOffset                 float32
	SubPixelInterpolationOffsetBits, MaxFramebufferWidth           uint32
	MaxFramebufferHeight, MaxFramebufferLayers                     uint32
	FramebufferColorSampleCounts, FramebufferDepthSampleCounts     uint32
	FramebufferStencilSampleCounts                                 uint32
	FramebufferNoAttachmentsSampleCounts, MaxColorAttachments      uint32
	SampledImageColorSampleCounts, SampledImageIntegerSampleCounts uint32
	SampledImageDepthSampleCounts, SampledImageStencilSampleCounts uint32
	StorageImageSampleCounts, MaxSampleMaskWords                   uint32
	TimestampComputeAndGraphics                                    Bool32
	TimestampPeriod                                                float32
	MaxClipDistances, MaxCullDistances                             uint32
	MaxCombinedClipAndCullDistances, DiscreteQueuePriorities       uint32
	PointSizeRange, LineWidthRange                                 [2]float32
	PointSizeGranularity, LineWidthGranularity                     float32
	StrictLines, StandardSampleLocations                           Bool32
	OptimalBufferCopyOffsetAlignment                               uint64
	OptimalBufferCopyRowPitchAlignment, NonCoherentAtomSize        uint64
}

// PhysicalDeviceMaintenance3Properties is VkPhysicalDeviceMaintenance3Properties.
type PhysicalDeviceMaintenance3Properties struct {
	SType                   uint32
	Next                    Chain
	MaxPerSetDescriptors    uint32
	MaxMemoryAllocationSize uint64
}

// PhysicalDeviceMaintenance4Properties is VkPhysicalDeviceMaintenance4Properties.
type PhysicalDeviceMaintenance4Properties struct {
	SType         uint32
	Next          Chain
	MaxBufferSize uint64
}

// PhysicalDeviceMemoryProperties is VkPhysicalDeviceMemoryProperties.
type PhysicalDeviceMemoryProperties struct {
	MemoryTypeCount uint32
	MemoryTypes     [32]MemoryType
	MemoryHeapCount uint32
	MemoryHeaps     [16]MemoryHeap
}

// PhysicalDevicePortabilitySubsetFeatures is VkPhysicalDevicePortabilitySubsetFeatures.
type PhysicalDevicePortabilitySubsetFeatures struct {
	SType                                                          uint32
	Next                                                           Chain
	ConstantAlphaColorBlendFactors, Events                         Bool32
	ImageViewFormatReinterpretation, ImageViewFormatSwizzle        Bool32
	ImageView2DOn3DImage, MultisampleArrayImage                    Bool32
	MutableComparisonSamplers, PointPolygons, SamplerMipLodBias    Bool32
	SeparateStencilMaskRef, ShaderSampleRateInterpolationFunctions Bool32
	TessellationIsolines, TessellationPointMode, TriangleFans      Bool32
	VertexAttributeAccessBeyondStride                              Bool32
}

// PhysicalDeviceProperties is VkPhysicalDeviceProperties.
type PhysicalDeviceProperties struct {
	APIVersion, DriverVersion, VendorID, DeviceID, DeviceType uint32
	DeviceName                                                [256]byte
	PipelineCacheUUID                                         [16]uint8
	Limits                                                    PhysicalDeviceLimits
	SparseProperties                                          PhysicalDeviceSparseProperties
}

// PhysicalDeviceProperties2 is VkPhysicalDeviceProperties2.
type PhysicalDeviceProperties2 struct {
	SType      uint32
	Next       Chain
	Properties PhysicalDeviceProperties
}

// PhysicalDeviceRobustness2Features is VkPhysicalDeviceRobustness2Features.
type PhysicalDeviceRobustness2Features struct {
	SType                                                   uint32
	Next                                                    Chain
	RobustBufferAccess2, RobustImageAccess2, NullDescriptor Bool32
}

// PhysicalDeviceShaderDemoteToHelperInvocationFeatures is VkPhysicalDeviceShaderDemoteToHelperInvocationFeatures.
type PhysicalDeviceShaderDemoteToHelperInvocationFeatures struct {
	SType                          uint32
	Next                           Chain
	ShaderDemoteToHelperInvocation Bool32
}

// PhysicalDeviceShaderFloat16Int8Features is VkPhysicalDeviceShaderFloat16Int8Features.
type PhysicalDeviceShaderFloat16Int8Features struct {
	SType                     uint32
	Next                      Chain
	ShaderFloat16, ShaderInt8 Bool32
}

// PhysicalDeviceShaderIntegerDotProductFeatures is VkPhysicalDeviceShaderIntegerDotProductFeatures.
type PhysicalDeviceShaderIntegerDotProductFeatures struct {
	SType                   uint32
	Next                    Chain
	ShaderIntegerDotProduct Bool32
}

// PhysicalDeviceShaderSubgroupExtendedTypesFeatures is VkPhysicalDeviceShaderSubgroupExtendedTypesFeatures.
type PhysicalDeviceShaderSubgroupExtendedTypesFeatures struct {
	SType                       uint32
	Next                        Chain
	ShaderSubgroupExtendedTypes Bool32
}

// PhysicalDeviceSparseProperties is VkPhysicalDeviceSparseProperties.
type PhysicalDeviceSparseProperties struct {
	ResidencyStandard2DBlockShape                          Bool32
	ResidencyStandard2DMultisampleBlockShape               Bool32
	ResidencyStandard3DBlockShape, ResidencyAlignedMipSize Bool32
	ResidencyNonResidentStrict                             Bool32
}

// PhysicalDeviceSubgroupProperties is VkPhysicalDeviceSubgroupProperties.
type PhysicalDeviceSubgroupProperties struct {
	SType                                              uint32
	Next                                               Chain
	SubgroupSize, SupportedStages, SupportedOperations uint32
	QuadOperationsInAllStages                          Bool32
}

// PhysicalDeviceSubgroupSizeControlFeatures is VkPhysicalDeviceSubgroupSizeControlFeatures.
type PhysicalDeviceSubgroupSizeControlFeatures struct {
	SType                                     uint32
	Next                                      Chain
	SubgroupSizeControl, ComputeFullSubgroups Bool32
}

// PhysicalDeviceSubgroupSizeControlProperties is VkPhysicalDeviceSubgroupSizeControlProperties.
type PhysicalDeviceSubgroupSizeControlProperties struct {
	SType                                                          uint32
	Next                                                           Chain
	MinSubgroupSize, MaxSubgroupSize, MaxComputeWorkgroupSubgroups uint32
	RequiredSubgroupSizeStages                                     uint32
}

// PhysicalDeviceTimelineSemaphoreFeatures is VkPhysicalDeviceTimelineSemaphoreFeatures.
type PhysicalDeviceTimelineSemaphoreFeatures struct {
	SType             uint32
	Next              Chain
	TimelineSemaphore Bool32
}

// PhysicalDeviceUniformBufferStandardLayoutFeatures is VkPhysicalDeviceUniformBufferStandardLayoutFeatures.
type PhysicalDeviceUniformBufferStandardLayoutFeatures struct {
	SType                       uint32
	Next                        Chain
	UniformBufferStandardLayout Bool32
}

// PhysicalDeviceZeroInitializeWorkgroupMemoryFeatures is VkPhysicalDeviceZeroInitializeWorkgroupMemoryFeatures.
type PhysicalDeviceZeroInitializeWorkgroupMemoryFeatures struct {
	SType                               uint32
	Next                                Chain
	ShaderZeroInitializeWorkgroupMemory Bool32
}

// QueueFamilyProperties is VkQueueFamilyProperties.
type QueueFamilyProperties struct {
	QueueFlags, QueueCount, TimestampValidBits uint32
	MinImageTransferGranularity                Extent3D
}
