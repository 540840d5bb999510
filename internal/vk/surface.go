//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vk

import "unsafe"

// CreateXlibSurface calls vkCreateXlibSurfaceKHR.
func (in *Instance) CreateXlibSurface(display, window uintptr) (Surface, error) {
	return in.createSurface(in.fn.CreateXlibSurface, STypeXlibSurfaceCreateInfo, display, window)
}

// CreateWaylandSurface calls vkCreateWaylandSurfaceKHR.
func (in *Instance) CreateWaylandSurface(display, surface uintptr) (Surface, error) {
	return in.createSurface(in.fn.CreateWaylandSurface, STypeWaylandSurfaceCreateInfo, display, surface)
}

// CreateWin32Surface calls vkCreateWin32SurfaceKHR.
func (in *Instance) CreateWin32Surface(hinstance, hwnd uintptr) (Surface, error) {
	return in.createSurface(in.fn.CreateWin32Surface, STypeWin32SurfaceCreateInfo, hinstance, hwnd)
}

// CreateMetalSurface calls vkCreateMetalSurfaceEXT.
func (in *Instance) CreateMetalSurface(layer uintptr) (Surface, error) {
	return in.createSurface(in.fn.CreateMetalSurface, STypeMetalSurfaceCreateInfo, layer, 0)
}

// createSurface relies on the create info of every window system being flags
// followed by one or two handles.
func (in *Instance) createSurface(fn uintptr, sType uint32, first, second uintptr) (Surface, error) {
	if fn == 0 {
		return 0, ErrorExtensionNotPresent
	}
	return create[Surface](fn, in.handle, &WaylandSurfaceCreateInfo{SType: sType, Display: first, Surface: second})
}

// DestroySurface calls vkDestroySurfaceKHR.
func (in *Instance) DestroySurface(s Surface) { call(in.fn.DestroySurface, in.handle, uintptr(s), 0) }

// SurfaceSupport reports whether a queue family can present to a surface.
func (p PhysicalDevice) SurfaceSupport(family uint32, s Surface) (bool, error) {
	var ok Bool32
	err := check(call(p.in.fn.GetPhysicalDeviceSurfaceSupport, p.handle, uintptr(family), uintptr(s), uintptr(unsafe.Pointer(&ok))))
	return ok != 0, err
}

// SurfaceCapabilities calls vkGetPhysicalDeviceSurfaceCapabilitiesKHR.
func (p PhysicalDevice) SurfaceCapabilities(s Surface) (out SurfaceCapabilities, err error) {
	err = check(call(p.in.fn.GetPhysicalDeviceSurfaceCapabilities, p.handle, uintptr(s), uintptr(unsafe.Pointer(&out))))
	return out, err
}

// SurfaceFormats calls vkGetPhysicalDeviceSurfaceFormatsKHR.
func (p PhysicalDevice) SurfaceFormats(s Surface) ([]SurfaceFormat, error) {
	return enumerate(func(n *uint32, list *SurfaceFormat) uintptr {
		return call(p.in.fn.GetPhysicalDeviceSurfaceFormats, p.handle, uintptr(s), uintptr(unsafe.Pointer(n)), uintptr(unsafe.Pointer(list)))
	})
}

// SurfacePresentModes calls vkGetPhysicalDeviceSurfacePresentModesKHR.
func (p PhysicalDevice) SurfacePresentModes(s Surface) ([]uint32, error) {
	return enumerate(func(n, list *uint32) uintptr {
		return call(p.in.fn.GetPhysicalDeviceSurfacePresentModes, p.handle, uintptr(s), uintptr(unsafe.Pointer(n)), uintptr(unsafe.Pointer(list)))
	})
}

// CreateSwapchain calls vkCreateSwapchainKHR.
func (d *Device) CreateSwapchain(info *SwapchainCreateInfo) (Swapchain, error) {
	return create[Swapchain](d.fn.CreateSwapchain, d.handle, info)
}

// DestroySwapchain calls vkDestroySwapchainKHR.
func (d *Device) DestroySwapchain(h Swapchain) { call(d.fn.DestroySwapchain, d.handle, uintptr(h), 0) }

// SwapchainImages calls vkGetSwapchainImagesKHR.
func (d *Device) SwapchainImages(s Swapchain) ([]Image, error) {
	return enumerate(func(n *uint32, list *Image) uintptr {
		return call(d.fn.GetSwapchainImages, d.handle, uintptr(s), uintptr(unsafe.Pointer(n)), uintptr(unsafe.Pointer(list)))
	})
}

// AcquireNextImage calls vkAcquireNextImageKHR. With [Suboptimal] the index is valid.
func (d *Device) AcquireNextImage(s Swapchain, timeout uint64, signal Semaphore) (index uint32, err error) {
	err = check(call(d.fn.AcquireNextImage, d.handle, uintptr(s), uintptr(timeout), uintptr(signal), 0, uintptr(unsafe.Pointer(&index))))
	return index, err
}

// Present calls vkQueuePresentKHR.
func (q *Queue) Present(info *PresentInfo) error {
	return check(q.c.Call(q.d.fn.QueuePresent, q.handle, hold(&q.c, info)))
}
