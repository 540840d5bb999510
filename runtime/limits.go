package runtime

import (
	"cmp"
	"slices"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/driver"
)

// offered turns a driver's limits into those of its adapter. They are no higher, fit the
// runtime's arrays, and agree with one another as WebGPU's "adapter capability guarantees" ask.
func offered(l gpu.Limits) gpu.Limits {
	l.MaxBindGroups = min(l.MaxBindGroups, driver.MaxBindGroups)
	l.MaxVertexBuffers = min(l.MaxVertexBuffers, driver.MaxVertexBuffers)
	l.MaxColorAttachments = min(l.MaxColorAttachments, driver.MaxColorAttachments)
	l.MaxImmediateSize = min(l.MaxImmediateSize, driver.MaxImmediateSize) &^ 3
	// WebGPU guarantees this sum, so its limit needs no check of its own.
	l.MaxBindGroupsPlusVertexBuffers = driver.MaxBindGroups + driver.MaxVertexBuffers

	l.MaxUniformBufferBindingSize = min(l.MaxUniformBufferBindingSize, l.MaxBufferSize)
	l.MaxStorageBufferBindingSize = min(l.MaxStorageBufferBindingSize, l.MaxBufferSize) &^ 3
	l.MaxVertexBufferArrayStride &^= 3

	const largestAlignment = 32 // of a WGSL type: vec4<f64>
	l.MinUniformBufferOffsetAlignment = max(l.MinUniformBufferOffsetAlignment, largestAlignment)
	l.MinStorageBufferOffsetAlignment = max(l.MinStorageBufferOffsetAlignment, largestAlignment)

	invocations := l.MaxComputeInvocationsPerWorkgroup
	l.MaxComputeWorkgroupSizeX = min(l.MaxComputeWorkgroupSizeX, invocations)
	l.MaxComputeWorkgroupSizeY = min(l.MaxComputeWorkgroupSizeY, invocations)
	l.MaxComputeWorkgroupSizeZ = min(l.MaxComputeWorkgroupSizeZ, invocations)

	// One bind group must be able to hold all that both stages of a render pipeline use.
	shareOut(l.MaxBindingsPerBindGroup/2,
		&l.MaxSampledTexturesPerShaderStage, &l.MaxSamplersPerShaderStage, &l.MaxStorageTexturesPerShaderStage,
		&l.MaxStorageBuffersPerShaderStage, &l.MaxUniformBuffersPerShaderStage)
	return l
}

// shareOut lowers the largest limits until the sum is within budget. What a small limit
// leaves of its share goes to the larger ones.
func shareOut(budget uint32, limits ...*uint32) {
	slices.SortStableFunc(limits, func(a, b *uint32) int { return cmp.Compare(*a, *b) })
	for i, limit := range limits {
		*limit = min(*limit, budget/uint32(len(limits)-i))
		budget -= *limit
	}
}
