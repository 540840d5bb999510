//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vk

// DebugUtilsLabel is VkDebugUtilsLabel.
type DebugUtilsLabel struct {
	SType     uint32
	Next      Chain
	LabelName *byte
	Color     [4]float32
}

// DebugUtilsObjectNameInfo is VkDebugUtilsObjectNameInfo.
type DebugUtilsObjectNameInfo struct {
	SType        uint32
	Next         Chain
	ObjectType   uint32
	ObjectHandle uint64
	ObjectName   *byte
}

// PhysicalDeviceToolProperties is VkPhysicalDeviceToolProperties.
type PhysicalDeviceToolProperties struct {
	SType              uint32
	Next               Chain
	Name, Version      [256]byte
	Purposes           uint32
	Description, Layer [256]byte
}

// The types of the structs above.
const (
	STypeDebugUtilsObjectNameInfo     = 1000128000
	STypeDebugUtilsLabel              = 1000128002
	STypePhysicalDeviceToolProperties = 1000245000
)

// Values of VkObjectType.
const (
	ObjectTypeBuffer        = 9
	ObjectTypeImage         = 10
	ObjectTypeQueryPool     = 12
	ObjectTypeImageView     = 14
	ObjectTypePipeline      = 19
	ObjectTypeSampler       = 21
	ObjectTypeDescriptorSet = 23
)

// ToolPurposeDebugMarkers is a value of VkToolPurposeFlagBits.
const ToolPurposeDebugMarkers = 0x40
