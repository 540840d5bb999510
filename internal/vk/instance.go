//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vk

import (
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/glint/glint/internal/dl"
)

// An Instance is a VkInstance with its functions.
type Instance struct {
	handle uintptr
	fn     struct {
		DestroyInstance, EnumeratePhysicalDevices, EnumerateDeviceExtensionProperties,
		GetPhysicalDeviceProperties2, GetPhysicalDeviceFeatures2, GetPhysicalDeviceMemoryProperties,
		GetPhysicalDeviceQueueFamilyProperties, GetPhysicalDeviceFormatProperties,
		GetPhysicalDeviceImageFormatProperties, GetPhysicalDeviceCooperativeMatrixProperties, CreateDevice, GetDeviceProcAddr,
		CreateDebugUtilsMessenger, DestroyDebugUtilsMessenger, GetPhysicalDeviceToolProperties,
		CreateXlibSurface, CreateWaylandSurface, CreateWin32Surface, CreateMetalSurface, DestroySurface,
		GetPhysicalDeviceSurfaceSupport, GetPhysicalDeviceSurfaceCapabilities,
		GetPhysicalDeviceSurfaceFormats, GetPhysicalDeviceSurfacePresentModes uintptr
	}
	messenger DebugUtilsMessenger
}

// CreateInstance calls vkCreateInstance.
func (l *Loader) CreateInstance(info *InstanceCreateInfo) (*Instance, error) {
	var handle uintptr
	if err := check(call(l.fn.CreateInstance, uintptr(unsafe.Pointer(info)), 0, uintptr(unsafe.Pointer(&handle)))); err != nil {
		return nil, err
	}
	in := &Instance{handle: handle}
	bind(&in.fn, l.getInstanceProcAddr, handle)
	return in, nil
}

// Destroy destroys the instance and its messenger.
func (in *Instance) Destroy() {
	if in.messenger != 0 {
		call(in.fn.DestroyDebugUtilsMessenger, in.handle, uintptr(in.messenger), 0)
		listeners.Delete(in.handle)
	}
	call(in.fn.DestroyInstance, in.handle, 0)
}

// listeners maps an instance's handle to its func(string). One callback serves
// them all, because callbacks are few and never freed.
var listeners sync.Map

var messageCallback = sync.OnceValue(func() uintptr {
	return purego.NewCallback(func(_, _ uintptr, data *DebugUtilsMessengerCallbackData, instance uintptr) uintptr {
		if listen, ok := listeners.Load(instance); ok {
			listen.(func(string))(dl.GoString(data.Message))
		}
		return 0
	})
})

// Listen passes the validation layer's warnings and errors to a function, on
// any thread. The instance must have VK_EXT_debug_utils.
func (in *Instance) Listen(listen func(message string)) (err error) {
	in.messenger, err = create[DebugUtilsMessenger](in.fn.CreateDebugUtilsMessenger, in.handle, &DebugUtilsMessengerCreateInfo{
		SType:           STypeDebugUtilsMessengerCreateInfo,
		MessageSeverity: DebugUtilsMessageSeverityWarning | DebugUtilsMessageSeverityError,
		MessageType:     DebugUtilsMessageTypeValidation,
		UserCallback:    messageCallback(),
		UserData:        in.handle,
	})
	if err == nil {
		listeners.Store(in.handle, listen)
	}
	return err
}

// A PhysicalDevice is a VkPhysicalDevice of an instance.
type PhysicalDevice struct {
	in     *Instance
	handle uintptr
}

// PhysicalDevices calls vkEnumeratePhysicalDevices.
func (in *Instance) PhysicalDevices() ([]PhysicalDevice, error) {
	handles, err := enumerate(func(n *uint32, p *uintptr) uintptr {
		return call(in.fn.EnumeratePhysicalDevices, in.handle, uintptr(unsafe.Pointer(n)), uintptr(unsafe.Pointer(p)))
	})
	devices := make([]PhysicalDevice, len(handles))
	for i, handle := range handles {
		devices[i] = PhysicalDevice{in, handle}
	}
	return devices, err
}

// Extensions returns the names of the device's extensions.
func (p PhysicalDevice) Extensions() (map[string]bool, error) {
	return extensionSet(enumerate(func(n *uint32, list *ExtensionProperties) uintptr {
		return call(p.in.fn.EnumerateDeviceExtensionProperties, p.handle, 0, uintptr(unsafe.Pointer(n)), uintptr(unsafe.Pointer(list)))
	}))
}

// Properties returns the core properties, and fills in the structs of a chain.
func (p PhysicalDevice) Properties(more Chain) PhysicalDeviceProperties {
	out := PhysicalDeviceProperties2{SType: STypePhysicalDeviceProperties2, Next: more}
	call(p.in.fn.GetPhysicalDeviceProperties2, p.handle, uintptr(unsafe.Pointer(&out)))
	return out.Properties
}

// Features returns the core features, and fills in the structs of a chain.
func (p PhysicalDevice) Features(more Chain) PhysicalDeviceFeatures {
	out := PhysicalDeviceFeatures2{SType: STypePhysicalDeviceFeatures2, Next: more}
	call(p.in.fn.GetPhysicalDeviceFeatures2, p.handle, uintptr(unsafe.Pointer(&out)))
	return out.Features
}

// MemoryProperties calls vkGetPhysicalDeviceMemoryProperties.
func (p PhysicalDevice) MemoryProperties() (out PhysicalDeviceMemoryProperties) {
	call(p.in.fn.GetPhysicalDeviceMemoryProperties, p.handle, uintptr(unsafe.Pointer(&out)))
	return out
}

// QueueFamilies calls vkGetPhysicalDeviceQueueFamilyProperties.
func (p PhysicalDevice) QueueFamilies() []QueueFamilyProperties {
	families, _ := enumerate(func(n *uint32, list *QueueFamilyProperties) uintptr {
		call(p.in.fn.GetPhysicalDeviceQueueFamilyProperties, p.handle, uintptr(unsafe.Pointer(n)), uintptr(unsafe.Pointer(list)))
		return 0 // The function has no result.
	})
	return families
}

// FormatFeatures returns what optimally tiled images of a format can do.
func (p PhysicalDevice) FormatFeatures(format uint32) uint32 {
	var out FormatProperties
	call(p.in.fn.GetPhysicalDeviceFormatProperties, p.handle, uintptr(format), uintptr(unsafe.Pointer(&out)))
	return out.OptimalTilingFeatures
}

// ImageFormatProperties returns the limits on images of the same kind as info.
func (p PhysicalDevice) ImageFormatProperties(info *ImageCreateInfo) (out ImageFormatProperties, err error) {
	err = check(call(p.in.fn.GetPhysicalDeviceImageFormatProperties, p.handle, uintptr(info.Format), uintptr(info.ImageType),
		uintptr(info.Tiling), uintptr(info.Usage), uintptr(info.Flags), uintptr(unsafe.Pointer(&out))))
	return out, err
}
