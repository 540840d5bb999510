//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vk

// ComputePipelineCreateInfo is VkComputePipelineCreateInfo.
type ComputePipelineCreateInfo struct {
	SType              uint32
	Next               Chain
	Flags              uint32
	Stage              PipelineShaderStageCreateInfo
	Layout             PipelineLayout
	BasePipelineHandle Pipeline
	BasePipelineIndex  int32
}

// DescriptorBufferInfo is VkDescriptorBufferInfo.
type DescriptorBufferInfo struct {
	Buffer        Buffer
	Offset, Range uint64
}

// DescriptorImageInfo is VkDescriptorImageInfo.
type DescriptorImageInfo struct {
	Sampler     Sampler
	ImageView   ImageView
	ImageLayout uint32
}

// DescriptorPoolCreateInfo is VkDescriptorPoolCreateInfo.
type DescriptorPoolCreateInfo struct {
	SType                         uint32
	Next                          Chain
	Flags, MaxSets, PoolSizeCount uint32
	PoolSizes                     *DescriptorPoolSize
}

// DescriptorPoolSize is VkDescriptorPoolSize.
type DescriptorPoolSize struct {
	Type, DescriptorCount uint32
}

// DescriptorSetAllocateInfo is VkDescriptorSetAllocateInfo.
type DescriptorSetAllocateInfo struct {
	SType              uint32
	Next               Chain
	DescriptorPool     DescriptorPool
	DescriptorSetCount uint32
	SetLayouts         *DescriptorSetLayout
}

// DescriptorSetLayoutBinding is VkDescriptorSetLayoutBinding.
type DescriptorSetLayoutBinding struct {
	Binding, DescriptorType, DescriptorCount, StageFlags uint32
	ImmutableSamplers                                    *Sampler
}

// DescriptorSetLayoutCreateInfo is VkDescriptorSetLayoutCreateInfo.
type DescriptorSetLayoutCreateInfo struct {
	SType               uint32
	Next                Chain
	Flags, BindingCount uint32
	Bindings            *DescriptorSetLayoutBinding
}

// GraphicsPipelineCreateInfo is VkGraphicsPipelineCreateInfo.
type GraphicsPipelineCreateInfo struct {
	SType              uint32
	Next               Chain
	Flags, StageCount  uint32
	Stages             *PipelineShaderStageCreateInfo
	VertexInputState   *PipelineVertexInputStateCreateInfo
	InputAssemblyState *PipelineInputAssemblyStateCreateInfo
	TessellationState  uintptr
	ViewportState      *PipelineViewportStateCreateInfo
	RasterizationState *PipelineRasterizationStateCreateInfo
	MultisampleState   *PipelineMultisampleStateCreateInfo
	DepthStencilState  *PipelineDepthStencilStateCreateInfo
	ColorBlendState    *PipelineColorBlendStateCreateInfo
	DynamicState       *PipelineDynamicStateCreateInfo
	Layout             PipelineLayout
	RenderPass         uint64
	Subpass            uint32
	BasePipelineHandle Pipeline
	BasePipelineIndex  int32
}

// PipelineCacheCreateInfo is VkPipelineCacheCreateInfo.
type PipelineCacheCreateInfo struct {
	SType           uint32
	Next            Chain
	Flags           uint32
	InitialDataSize uintptr
	InitialData     *byte
}

// PipelineColorBlendAttachmentState is VkPipelineColorBlendAttachmentState.
type PipelineColorBlendAttachmentState struct {
	BlendEnable                                            Bool32
	SrcColorBlendFactor, DstColorBlendFactor, ColorBlendOp uint32
	SrcAlphaBlendFactor, DstAlphaBlendFactor, AlphaBlendOp uint32
	ColorWriteMask                                         uint32
}

// PipelineColorBlendStateCreateInfo is VkPipelineColorBlendStateCreateInfo.
type PipelineColorBlendStateCreateInfo struct {
	SType                    uint32
	Next                     Chain
	Flags                    uint32
	LogicOpEnable            Bool32
	LogicOp, AttachmentCount uint32
	Attachments              *PipelineColorBlendAttachmentState
	BlendConstants           [4]float32
}

// PipelineDepthStencilStateCreateInfo is VkPipelineDepthStencilStateCreateInfo.
type PipelineDepthStencilStateCreateInfo struct {
	SType                                    uint32
	Next                                     Chain
	Flags                                    uint32
	DepthTestEnable, DepthWriteEnable        Bool32
	DepthCompareOp                           uint32
	DepthBoundsTestEnable, StencilTestEnable Bool32
	Front, Back                              StencilOpState
	MinDepthBounds, MaxDepthBounds           float32
}

// PipelineDynamicStateCreateInfo is VkPipelineDynamicStateCreateInfo.
type PipelineDynamicStateCreateInfo struct {
	SType                    uint32
	Next                     Chain
	Flags, DynamicStateCount uint32
	DynamicStates            *uint32
}

// PipelineInputAssemblyStateCreateInfo is VkPipelineInputAssemblyStateCreateInfo.
type PipelineInputAssemblyStateCreateInfo struct {
	SType                  uint32
	Next                   Chain
	Flags, Topology        uint32
	PrimitiveRestartEnable Bool32
}

// PipelineLayoutCreateInfo is VkPipelineLayoutCreateInfo.
type PipelineLayoutCreateInfo struct {
	SType                  uint32
	Next                   Chain
	Flags, SetLayoutCount  uint32
	SetLayouts             *DescriptorSetLayout
	PushConstantRangeCount uint32
	PushConstantRanges     *PushConstantRange
}

// PipelineMultisampleStateCreateInfo is VkPipelineMultisampleStateCreateInfo.
type PipelineMultisampleStateCreateInfo struct {
	SType                                   uint32
	Next                                    Chain
	Flags, RasterizationSamples             uint32
	SampleShadingEnable                     Bool32
	MinSampleShading                        float32
	SampleMask                              *uint32
	AlphaToCoverageEnable, AlphaToOneEnable Bool32
}

// PipelineRasterizationDepthClipStateCreateInfo is VkPipelineRasterizationDepthClipStateCreateInfo.
type PipelineRasterizationDepthClipStateCreateInfo struct {
	SType           uint32
	Next            Chain
	Flags           uint32
	DepthClipEnable Bool32
}

// PipelineRasterizationStateCreateInfo is VkPipelineRasterizationStateCreateInfo.
type PipelineRasterizationStateCreateInfo struct {
	SType                                                         uint32
	Next                                                          Chain
	Flags                                                         uint32
	DepthClampEnable, RasterizerDiscardEnable                     Bool32
	PolygonMode, CullMode, FrontFace                              uint32
	DepthBiasEnable                                               Bool32
	DepthBiasConstantFactor, DepthBiasClamp, DepthBiasSlopeFactor float32
	LineWidth                                                     float32
}

// PipelineRenderingCreateInfo is VkPipelineRenderingCreateInfo.
type PipelineRenderingCreateInfo struct {
	SType                                          uint32
	Next                                           Chain
	ViewMask, ColorAttachmentCount                 uint32
	ColorAttachmentFormats                         *uint32
	DepthAttachmentFormat, StencilAttachmentFormat uint32
}

// PipelineShaderStageCreateInfo is VkPipelineShaderStageCreateInfo.
type PipelineShaderStageCreateInfo struct {
	SType              uint32
	Next               Chain
	Flags, Stage       uint32
	Module             ShaderModule
	Name               *byte
	SpecializationInfo uintptr
}

// PipelineShaderStageRequiredSubgroupSizeCreateInfo is VkPipelineShaderStageRequiredSubgroupSizeCreateInfo.
type PipelineShaderStageRequiredSubgroupSizeCreateInfo struct {
	SType                uint32
	Next                 Chain
	RequiredSubgroupSize uint32
}

// PipelineVertexInputStateCreateInfo is VkPipelineVertexInputStateCreateInfo.
type PipelineVertexInputStateCreateInfo struct {
	SType                                uint32
	Next                                 Chain
	Flags, VertexBindingDescriptionCount uint32
	VertexBindingDescriptions            *VertexInputBindingDescription
	VertexAttributeDescriptionCount      uint32
	VertexAttributeDescriptions          *VertexInputAttributeDescription
}

// PipelineViewportStateCreateInfo is VkPipelineViewportStateCreateInfo.
type PipelineViewportStateCreateInfo struct {
	SType                uint32
	Next                 Chain
	Flags, ViewportCount uint32
	Viewports            *Viewport
	ScissorCount         uint32
	Scissors             *Rect2D
}

// PushConstantRange is VkPushConstantRange.
type PushConstantRange struct {
	StageFlags, Offset, Size uint32
}

// ShaderModuleCreateInfo is VkShaderModuleCreateInfo.
type ShaderModuleCreateInfo struct {
	SType    uint32
	Next     Chain
	Flags    uint32
	CodeSize uintptr
	Code     *uint32
}

// StencilOpState is VkStencilOpState.
type StencilOpState struct {
	FailOp, PassOp, DepthFailOp, CompareOp, CompareMask, WriteMask uint32
	Reference                                                      uint32
}

// VertexInputAttributeDescription is VkVertexInputAttributeDescription.
type VertexInputAttributeDescription struct {
	Location, Binding, Format, Offset uint32
}

// VertexInputBindingDescription is VkVertexInputBindingDescription.
type VertexInputBindingDescription struct {
	Binding, Stride, InputRate uint32
}

// WriteDescriptorSet is VkWriteDescriptorSet.
type WriteDescriptorSet struct {
	SType                                                        uint32
	Next                                                         Chain
	DstSet                                                       DescriptorSet
	DstBinding, DstArrayElement, DescriptorCount, DescriptorType uint32
	ImageInfo                                                    *DescriptorImageInfo
	BufferInfo                                                   *DescriptorBufferInfo
	TexelBufferView                                              uintptr
}
