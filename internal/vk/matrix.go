//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vk

import "unsafe"

// The constants of VK_KHR_cooperative_matrix, and of the memory model that it needs.
const (
	STypePhysicalDeviceVulkanMemoryModelFeatures   = 1000211000
	STypePhysicalDeviceCooperativeMatrixFeatures   = 1000506000
	STypeCooperativeMatrixProperties               = 1000506001
	STypePhysicalDeviceCooperativeMatrixProperties = 1000506002

	ComponentTypeFloat16 = 0
	ComponentTypeFloat32 = 1
	ComponentTypeSint8   = 3
	ComponentTypeSint32  = 5
	ComponentTypeUint8   = 7
	ComponentTypeUint32  = 9

	ScopeSubgroup = 3
)

// PhysicalDeviceVulkanMemoryModelFeatures is VkPhysicalDeviceVulkanMemoryModelFeatures.
type PhysicalDeviceVulkanMemoryModelFeatures struct {
	SType                                         uint32
	Next                                          Chain
	VulkanMemoryModel                             Bool32
	VulkanMemoryModelDeviceScope                  Bool32
	VulkanMemoryModelAvailabilityVisibilityChains Bool32
}

// PhysicalDeviceCooperativeMatrixFeatures is VkPhysicalDeviceCooperativeMatrixFeaturesKHR.
type PhysicalDeviceCooperativeMatrixFeatures struct {
	SType                                                  uint32
	Next                                                   Chain
	CooperativeMatrix, CooperativeMatrixRobustBufferAccess Bool32
}

// PhysicalDeviceCooperativeMatrixProperties is VkPhysicalDeviceCooperativeMatrixPropertiesKHR.
type PhysicalDeviceCooperativeMatrixProperties struct {
	SType                            uint32
	Next                             Chain
	CooperativeMatrixSupportedStages uint32
}

// CooperativeMatrixProperties is VkCooperativeMatrixPropertiesKHR.
type CooperativeMatrixProperties struct {
	SType                           uint32
	Next                            Chain
	MSize, NSize, KSize             uint32
	AType, BType, CType, ResultType uint32
	SaturatingAccumulation          Bool32
	Scope                           uint32
}

// CooperativeMatrixProperties returns the products of a device that has the extension.
func (p PhysicalDevice) CooperativeMatrixProperties() ([]CooperativeMatrixProperties, error) {
	query := p.in.fn.GetPhysicalDeviceCooperativeMatrixProperties
	if query == 0 {
		return nil, nil
	}
	return enumerate(func(n *uint32, list *CooperativeMatrixProperties) uintptr {
		entries := unsafe.Slice(list, *n) // At first the list is nil, and the count 0.
		for i := range entries {
			entries[i].SType = STypeCooperativeMatrixProperties
		}
		return call(query, p.handle, uintptr(unsafe.Pointer(n)), uintptr(unsafe.Pointer(list)))
	})
}
