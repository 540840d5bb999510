package gpu

// Limits bounds what a device accepts. Sizes and alignments are in bytes.
type Limits struct {
	MaxTextureDimension1D uint32
	MaxTextureDimension2D uint32
	MaxTextureDimension3D uint32
	MaxTextureArrayLayers uint32

	MaxBindGroups                             uint32
	MaxBindGroupsPlusVertexBuffers            uint32
	MaxBindingsPerBindGroup                   uint32
	MaxImmediateSize                          uint32
	MaxDynamicUniformBuffersPerPipelineLayout uint32
	MaxDynamicStorageBuffersPerPipelineLayout uint32
	MaxSampledTexturesPerShaderStage          uint32
	MaxSamplersPerShaderStage                 uint32
	MaxStorageBuffersPerShaderStage           uint32
	MaxStorageTexturesPerShaderStage          uint32
	MaxUniformBuffersPerShaderStage           uint32

	MaxBufferSize                   uint64
	MaxUniformBufferBindingSize     uint64
	MaxStorageBufferBindingSize     uint64
	MinUniformBufferOffsetAlignment uint32
	MinStorageBufferOffsetAlignment uint32

	MaxVertexBuffers                 uint32
	MaxVertexAttributes              uint32
	MaxVertexBufferArrayStride       uint32
	MaxInterStageShaderVariables     uint32
	MaxColorAttachments              uint32
	MaxColorAttachmentBytesPerSample uint32

	MaxComputeWorkgroupStorageSize    uint32
	MaxComputeInvocationsPerWorkgroup uint32
	MaxComputeWorkgroupSizeX          uint32
	MaxComputeWorkgroupSizeY          uint32
	MaxComputeWorkgroupSizeZ          uint32
	MaxComputeWorkgroupsPerDimension  uint32
}

// DefaultLimits returns the limits that every WebGPU implementation meets.
func DefaultLimits() Limits {
	return Limits{
		MaxTextureDimension1D: 8192,
		MaxTextureDimension2D: 8192,
		MaxTextureDimension3D: 2048,
		MaxTextureArrayLayers: 256,

		MaxBindGroups:                             4,
		MaxBindGroupsPlusVertexBuffers:            24,
		MaxBindingsPerBindGroup:                   1000,
		MaxImmediateSize:                          64,
		MaxDynamicUniformBuffersPerPipelineLayout: 8,
		MaxDynamicStorageBuffersPerPipelineLayout: 4,
		MaxSampledTexturesPerShaderStage:          16,
		MaxSamplersPerShaderStage:                 16,
		MaxStorageBuffersPerShaderStage:           8,
		MaxStorageTexturesPerShaderStage:          4,
		MaxUniformBuffersPerShaderStage:           12,

		MaxBufferSize:                   256 << 20,
		MaxUniformBufferBindingSize:     64 << 10,
		MaxStorageBufferBindingSize:     128 << 20,
		MinUniformBufferOffsetAlignment: 256,
		MinStorageBufferOffsetAlignment: 256,

		MaxVertexBuffers:                 8,
		MaxVertexAttributes:              16,
		MaxVertexBufferArrayStride:       2048,
		MaxInterStageShaderVariables:     16,
		MaxColorAttachments:              8,
		MaxColorAttachmentBytesPerSample: 32,

		MaxComputeWorkgroupStorageSize:    16384,
		MaxComputeInvocationsPerWorkgroup: 256,
		MaxComputeWorkgroupSizeX:          256,
		MaxComputeWorkgroupSizeY:          256,
		MaxComputeWorkgroupSizeZ:          64,
		MaxComputeWorkgroupsPerDimension:  65535,
	}
}
