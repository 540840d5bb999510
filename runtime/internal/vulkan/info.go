//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import (
	"cmp"
	"math"
	"slices"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/vk"
	"github.com/glint/glint/runtime/internal/driver"
)

// info translates the capabilities into WebGPU's terms.
func (c *capabilities) info() driver.AdapterInfo {
	info := driver.AdapterInfo{
		Name:            c.name,
		Backend:         versionName(c.version) + ", " + c.driverName,
		Kind:            driver.Integrated,
		Features:        c.webFeatures(),
		Limits:          c.webLimits(),
		VertexStores:    c.features.core.VertexPipelineStoresAndAtomics != 0,
		SubgroupMinSize: cmp.Or(c.subgroupSizes.MinSubgroupSize, c.subgroups.SubgroupSize),
		SubgroupMaxSize: cmp.Or(c.subgroupSizes.MaxSubgroupSize, c.subgroups.SubgroupSize),
	}
	switch c.deviceType {
	case vk.PhysicalDeviceTypeDiscreteGPU:
		info.Kind = driver.Discrete
	case vk.PhysicalDeviceTypeCPU:
		info.Kind = driver.Software
	}
	return info
}

func (c *capabilities) webFeatures() gpu.Features {
	const subgroupOperations = vk.SubgroupFeatureBasic | vk.SubgroupFeatureVote | vk.SubgroupFeatureArithmetic |
		vk.SubgroupFeatureBallot | vk.SubgroupFeatureShuffle | vk.SubgroupFeatureShuffleRelative | vk.SubgroupFeatureQuad
	f := &c.features
	f16 := f.float16.ShaderFloat16 & f.storage16.StorageBuffer16BitAccess & f.storage16.UniformAndStorageBuffer16BitAccess
	subgroups := vk.Bool(hasBits(c.subgroups.SupportedOperations, subgroupOperations) &&
		hasBits(c.subgroups.SupportedStages, vk.ShaderStageCompute|vk.ShaderStageFragment) &&
		(f16 == 0 || f.subgroupTypes.ShaderSubgroupExtendedTypes != 0))
	sizeControl := f.subgroupControl.SubgroupSizeControl & f.subgroupControl.ComputeFullSubgroups &
		vk.Bool(hasBits(c.subgroupSizes.RequiredSubgroupSizeStages, vk.ShaderStageCompute))

	var have gpu.Features
	add := func(feature gpu.Features, present vk.Bool32) {
		if present != 0 && c.formats.supports(have, feature) {
			have |= feature
		}
	}
	add(gpu.FeatureDepthClipControl, f.core.DepthClamp)
	add(gpu.FeatureTimestampQuery, vk.Bool(c.timestamps))
	add(gpu.FeatureIndirectFirstInstance, f.core.DrawIndirectFirstInstance)
	add(gpu.FeatureShaderF16, f16)
	add(gpu.FeatureClipDistances, f.core.ShaderClipDistance)
	add(gpu.FeatureDualSourceBlending, f.core.DualSrcBlend)
	add(gpu.FeatureSubgroups, subgroups)
	add(gpu.FeatureSubgroupSizeControl, subgroups&sizeControl)
	add(gpu.FeatureSubgroupMatrix, subgroups&vk.Bool(len(c.matrixShapes) > 0))
	add(gpu.FeaturePrimitiveIndex, f.core.GeometryShader)
	add(gpu.FeatureDepth32FloatStencil8, 1)
	add(gpu.FeatureTextureCompressionBC, f.core.TextureCompressionBC)
	add(gpu.FeatureTextureCompressionBCSliced3D, vk.Bool(have.Has(gpu.FeatureTextureCompressionBC) && c.compressedVolumes))
	add(gpu.FeatureTextureComponentSwizzle, vk.Bool(!c.extensions["VK_KHR_portability_subset"])|f.portability.ImageViewFormatSwizzle)
	add(gpu.FeatureRG11B10UfloatRenderable, 1)
	add(gpu.FeatureBGRA8UnormStorage, f.core.ShaderStorageImageWriteWithoutFormat)
	add(gpu.FeatureFloat32Filterable, 1)
	add(gpu.FeatureFloat32Blendable, 1)
	add(gpu.FeatureTextureFormatsTier1, f.core.ShaderStorageImageExtendedFormats&vk.Bool(have.Has(gpu.FeatureRG11B10UfloatRenderable)))
	add(gpu.FeatureTextureFormatsTier2, vk.Bool(have.Has(gpu.FeatureTextureFormatsTier1)))
	add(gpu.FeatureShaderI64, f.core.ShaderInt64)
	add(gpu.FeatureShaderAtomicI64, f.core.ShaderInt64&f.atomicInt64.ShaderBufferInt64Atomics&f.atomicInt64.ShaderSharedInt64Atomics)
	add(gpu.FeatureShaderF64, f.core.ShaderFloat64)
	add(gpu.FeatureShaderAtomicF32, 1) // by a loop, if the device has no instruction
	add(gpu.FeatureShaderStrictFloat, c.strictFloats(have))
	return have
}

// strictFloats reports whether each float type that the device has can be made to
// round to nearest, and to keep NaNs, infinities and negative zeros.
func (c *capabilities) strictFloats(have gpu.Features) vk.Bool32 {
	p := &c.floatControls
	strict := p.ShaderRoundingModeRTEFloat32 & p.ShaderSignedZeroInfNanPreserveFloat32
	if have.Has(gpu.FeatureShaderF16) {
		strict &= p.ShaderRoundingModeRTEFloat16 & p.ShaderSignedZeroInfNanPreserveFloat16
	}
	if have.Has(gpu.FeatureShaderF64) {
		strict &= p.ShaderRoundingModeRTEFloat64 & p.ShaderSignedZeroInfNanPreserveFloat64
	}
	return strict
}

func (c *capabilities) immediateSize() uint32 {
	return min(c.limits.MaxPushConstantsSize, driver.MaxImmediateSize)
}

// mostBindings bounds each kind of binding in a stage, where a device allows millions.
const mostBindings = 1024

func (c *capabilities) webLimits() gpu.Limits {
	l := &c.limits
	// Each kind of binding has a limit for a stage, and one for all three stages of a
	// layout. Four kinds and the attachments also share one budget for a stage.
	share := (l.MaxPerStageResources - driver.MaxColorAttachments) / 4
	bindings := func(perStage, perLayout uint32) uint32 { return min(perStage, perLayout/3, share, mostBindings) }
	groups := min(l.MaxBoundDescriptorSets, driver.MaxBindGroups)
	vertexBuffers := min(l.MaxVertexInputBindings, driver.MaxVertexBuffers)
	attachments := min(l.MaxColorAttachments, l.MaxFragmentOutputAttachments, driver.MaxColorAttachments)
	bufferSize := min(c.maxAllocation, cmp.Or(c.maxBufferSize, c.maxAllocation), 1<<40) &^ (vertexPadding - 1)
	return gpu.Limits{
		MaxTextureDimension1D: l.MaxImageDimension1D,
		MaxTextureDimension2D: min(l.MaxImageDimension2D, l.MaxImageDimensionCube, l.MaxFramebufferWidth,
			l.MaxFramebufferHeight, l.MaxViewportDimensions[0], l.MaxViewportDimensions[1]),
		MaxTextureDimension3D: l.MaxImageDimension3D,
		MaxTextureArrayLayers: l.MaxImageArrayLayers,

		MaxBindGroups:                             groups,
		MaxBindGroupsPlusVertexBuffers:            max(groups+vertexBuffers, gpu.DefaultLimits().MaxBindGroupsPlusVertexBuffers),
		MaxBindingsPerBindGroup:                   2 * 5 * mostBindings, // five kinds in two stages; Vulkan has no such limit
		MaxImmediateSize:                          c.immediateSize(),
		MaxDynamicUniformBuffersPerPipelineLayout: min(l.MaxDescriptorSetUniformBuffersDynamic, 32),
		MaxDynamicStorageBuffersPerPipelineLayout: min(l.MaxDescriptorSetStorageBuffersDynamic, 32),
		MaxSampledTexturesPerShaderStage:          bindings(l.MaxPerStageDescriptorSampledImages, l.MaxDescriptorSetSampledImages),
		MaxSamplersPerShaderStage:                 bindings(l.MaxPerStageDescriptorSamplers, l.MaxDescriptorSetSamplers),
		MaxStorageBuffersPerShaderStage:           bindings(l.MaxPerStageDescriptorStorageBuffers, l.MaxDescriptorSetStorageBuffers),
		MaxStorageTexturesPerShaderStage:          bindings(l.MaxPerStageDescriptorStorageImages, l.MaxDescriptorSetStorageImages),
		MaxUniformBuffersPerShaderStage:           bindings(l.MaxPerStageDescriptorUniformBuffers, l.MaxDescriptorSetUniformBuffers),

		MaxBufferSize: bufferSize,
		// Some drivers mishandle a binding whose size does not fit an int32.
		MaxUniformBufferBindingSize:     min(uint64(l.MaxUniformBufferRange), bufferSize, math.MaxInt32) &^ 15,
		MaxStorageBufferBindingSize:     min(uint64(l.MaxStorageBufferRange), bufferSize, math.MaxInt32) &^ 3,
		MinUniformBufferOffsetAlignment: uint32(max(l.MinUniformBufferOffsetAlignment, 32)),
		MinStorageBufferOffsetAlignment: uint32(max(l.MinStorageBufferOffsetAlignment, 32)),

		MaxVertexBuffers:           vertexBuffers,
		MaxVertexAttributes:        min(l.MaxVertexInputAttributes, 32),
		MaxVertexBufferArrayStride: min(l.MaxVertexInputBindingStride-1, l.MaxVertexInputAttributeOffset) + 1,
		// The position and the point size take two of the vectors, though never of the 16 that Vulkan promises.
		MaxInterStageShaderVariables:     max(min(l.MaxVertexOutputComponents, l.MaxFragmentInputComponents)/4-2, 16),
		MaxColorAttachments:              attachments,
		MaxColorAttachmentBytesPerSample: attachments * 16,

		MaxComputeWorkgroupStorageSize:    l.MaxComputeSharedMemorySize,
		MaxComputeInvocationsPerWorkgroup: l.MaxComputeWorkGroupInvocations,
		MaxComputeWorkgroupSizeX:          l.MaxComputeWorkGroupSize[0],
		MaxComputeWorkgroupSizeY:          l.MaxComputeWorkGroupSize[1],
		MaxComputeWorkgroupSizeZ:          l.MaxComputeWorkGroupSize[2],
		MaxComputeWorkgroupsPerDimension:  slices.Min(l.MaxComputeWorkGroupCount[:]),
	}
}
