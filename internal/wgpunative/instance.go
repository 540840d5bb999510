//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpunative

import "errors"

var (
	instanceCreateSurface     = declare("InstanceCreateSurface")
	adapterGetInfo            = declare("AdapterGetInfo")
	adapterHasFeature         = declare("AdapterHasFeature")
	surfaceGetCapabilities    = declare("SurfaceGetCapabilities")
	surfaceConfigure          = declare("SurfaceConfigure")
	surfaceGetCurrentTexture  = declare("SurfaceGetCurrentTexture")
	surfacePresent            = declare("SurfacePresent")
	surfaceRelease            = declare("SurfaceRelease")
	createInstance            = declare("CreateInstance")
	instanceEnumerateAdapters = declare("InstanceEnumerateAdapters")

	adapterRequestDevice           = declareTyped[func(Adapter, *DeviceDescriptor, RequestDeviceCallbackInfo) uint64]("AdapterRequestDevice")
	adapterInfoFreeMembers         = declareTyped[func(AdapterInfo)]("AdapterInfoFreeMembers")
	surfaceCapabilitiesFreeMembers = declareTyped[func(SurfaceCapabilities)]("SurfaceCapabilitiesFreeMembers")
)

// CreateInstance is wgpuCreateInstance with the given back ends turned on.
func CreateInstance(backends InstanceBackend) Instance {
	extras := &InstanceExtras{
		Chain:    Chain{Type: STypeInstanceExtras()},
		Backends: backends,
		// The default has the arguments of indirect draws and dispatches checked.
		Flags: InstanceFlagDefault(),
		// FXC is part of Windows. Left to choose, wgpu may look for DXC by name,
		// and Windows would then search the working directory.
		Dx12ShaderCompiler: Dx12CompilerFxc,
	}
	c := begin()
	return Instance(c.call(createInstance, hold(c, &InstanceDescriptor{Next: &extras.Chain})))
}

// EnumerateAdapters is wgpuInstanceEnumerateAdapters. The caller releases each adapter.
func (i Instance) EnumerateAdapters() []Adapter {
	// The library writes without a bound, and enumerates afresh on each call,
	// so leave room for adapters that appear in between.
	const spare = 16
	adapters := make([]Adapter, instanceEnumerateAdapters.call(uintptr(i), 0, 0)+spare)
	c := begin()
	return adapters[:c.call(instanceEnumerateAdapters, uintptr(i), 0, holdSlice(c, adapters))]
}

// An ErrorHandler receives a device's errors, on the goroutine whose call
// caused them. It must not call into wgpu-native.
type ErrorHandler interface {
	UncapturedError(kind ErrorType, message string)
	DeviceLost(message string)
}

// RequestDevice is wgpuAdapterRequestDevice, which wgpu-native completes before
// it returns. Without h, the device's first error would abort the process.
// Call forget once the device and its objects are released.
func (a Adapter) RequestDevice(desc DeviceDescriptor, h ErrorHandler) (d Device, forget func(), err error) {
	lost := register(func(_, _ uintptr, message string) { h.DeviceLost(message) })
	uncaptured := register(func(_, kind uintptr, message string) { h.UncapturedError(ErrorType(kind), message) })
	desc.DeviceLostCallbackInfo = DeviceLostCallbackInfo{Mode: CallbackModeAllowSpontaneous, Callback: callback2, Userdata1: lost}
	desc.UncapturedErrorCallbackInfo = UncapturedErrorCallbackInfo{Callback: callback2, Userdata1: uncaptured}
	forget = func() {
		unregister(lost)
		unregister(uncaptured)
	}

	reason := "the request for a device was not answered"
	answered := once(callback2, func(_, device uintptr, message string) {
		d = Device(device)
		reason = message
	})
	(*adapterRequestDevice)(a, &desc, RequestDeviceCallbackInfo(answered))
	if d == 0 {
		forget()
		return 0, nil, errors.New(reason)
	}
	return d, forget, nil
}

// FreeMembers is wgpuAdapterInfoFreeMembers.
func (info *AdapterInfo) FreeMembers() { (*adapterInfoFreeMembers)(*info) }

// FreeMembers is wgpuSurfaceCapabilitiesFreeMembers.
func (caps *SurfaceCapabilities) FreeMembers() { (*surfaceCapabilitiesFreeMembers)(*caps) }

// CreateSurface is wgpuInstanceCreateSurface.
func (i Instance) CreateSurface(desc *SurfaceDescriptor) Surface {
	return Surface(callWith(instanceCreateSurface, i, desc))
}

// GetInfo is wgpuAdapterGetInfo.
func (a Adapter) GetInfo(info *AdapterInfo) bool {
	return Status(callWith(adapterGetInfo, a, info)) == StatusSuccess
}

// HasFeature is wgpuAdapterHasFeature.
func (a Adapter) HasFeature(f FeatureName) bool {
	return f != 0 && uint32(adapterHasFeature.call(uintptr(a), uintptr(f))) != 0
}

// GetCapabilities is wgpuSurfaceGetCapabilities.
func (s Surface) GetCapabilities(a Adapter, caps *SurfaceCapabilities) bool {
	c := begin()
	return Status(c.call(surfaceGetCapabilities, uintptr(s), uintptr(a), hold(c, caps))) == StatusSuccess
}

// Configure is wgpuSurfaceConfigure.
func (s Surface) Configure(config *SurfaceConfiguration) { callWith(surfaceConfigure, s, config) }

// GetCurrentTexture is wgpuSurfaceGetCurrentTexture.
func (s Surface) GetCurrentTexture(t *SurfaceTexture) { callWith(surfaceGetCurrentTexture, s, t) }

// Present is wgpuSurfacePresent.
func (s Surface) Present() bool { return Status(surfacePresent.call(uintptr(s))) == StatusSuccess }

// Release is wgpuSurfaceRelease.
func (s Surface) Release() { surfaceRelease.call(uintptr(s)) }
