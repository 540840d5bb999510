//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vk

// PhysicalDeviceShaderAtomicInt64Features is VkPhysicalDeviceShaderAtomicInt64Features.
type PhysicalDeviceShaderAtomicInt64Features struct {
	SType                                              uint32
	Next                                               Chain
	ShaderBufferInt64Atomics, ShaderSharedInt64Atomics Bool32
}

// PhysicalDeviceShaderAtomicFloatFeatures is VkPhysicalDeviceShaderAtomicFloatFeaturesEXT.
type PhysicalDeviceShaderAtomicFloatFeatures struct {
	SType                                                    uint32
	Next                                                     Chain
	ShaderBufferFloat32Atomics, ShaderBufferFloat32AtomicAdd Bool32
	ShaderBufferFloat64Atomics, ShaderBufferFloat64AtomicAdd Bool32
	ShaderSharedFloat32Atomics, ShaderSharedFloat32AtomicAdd Bool32
	ShaderSharedFloat64Atomics, ShaderSharedFloat64AtomicAdd Bool32
	ShaderImageFloat32Atomics, ShaderImageFloat32AtomicAdd   Bool32
	SparseImageFloat32Atomics, SparseImageFloat32AtomicAdd   Bool32
}

// PhysicalDeviceFloatControlsProperties is VkPhysicalDeviceFloatControlsProperties.
type PhysicalDeviceFloatControlsProperties struct {
	SType                                                uint32
	Next                                                 Chain
	DenormBehaviorIndependence, RoundingModeIndependence uint32

	ShaderSignedZeroInfNanPreserveFloat16 Bool32
	ShaderSignedZeroInfNanPreserveFloat32 Bool32
	ShaderSignedZeroInfNanPreserveFloat64 Bool32
	ShaderDenormPreserveFloat16           Bool32
	ShaderDenormPreserveFloat32           Bool32
	ShaderDenormPreserveFloat64           Bool32
	ShaderDenormFlushToZeroFloat16        Bool32
	ShaderDenormFlushToZeroFloat32        Bool32
	ShaderDenormFlushToZeroFloat64        Bool32
	ShaderRoundingModeRTEFloat16          Bool32
	ShaderRoundingModeRTEFloat32          Bool32
	ShaderRoundingModeRTEFloat64          Bool32
	ShaderRoundingModeRTZFloat16          Bool32
	ShaderRoundingModeRTZFloat32          Bool32
	ShaderRoundingModeRTZFloat64          Bool32
}
