//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import (
	"errors"
	"fmt"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/debug"
	"github.com/glint/glint/internal/vk"
	"github.com/glint/glint/runtime/internal/driver"
	"github.com/glint/glint/shader"
)

type device struct {
	adapter  *adapter
	vk       *vk.Device
	switches debug.Switches
	features gpu.Features
	limits   gpu.Limits
	spirv    shader.SPIRVOptions

	queue
	hazards
	memory             allocator
	uploads, downloads stagingPool
	readbacks          []*readback // idle
	samplers           map[gpu.SamplerState]*sampler
	encoder            encoder
	guard              *guard // made when first needed
}

func openDevice(a *adapter, desc driver.DeviceDescriptor, switches debug.Switches) (driver.Device, error) {
	enabled := a.enabled(!switches.NoRobust)
	chain, extensions := a.link(&enabled)
	if a.canPresent() {
		extensions = append(extensions, "VK_KHR_swapchain")
	}
	handle, err := a.physical.CreateDevice(&vk.DeviceCreateInfo{
		SType: vk.STypeDeviceCreateInfo, Next: chain, EnabledFeatures: &enabled.core,
		EnabledExtensionCount: vk.Len(extensions), EnabledExtensionNames: vk.Strings(extensions),
		QueueCreateInfoCount: 1,
		QueueCreateInfos: &vk.DeviceQueueCreateInfo{
			SType: vk.STypeDeviceQueueCreateInfo, QueueFamilyIndex: a.family, QueueCount: 1, QueuePriorities: new(float32(1)),
		},
	})
	if err != nil {
		return nil, failure("open "+a.name, err)
	}
	d := &device{
		adapter: a, vk: handle, switches: switches, features: desc.Features, limits: desc.Limits,
		hazards:   hazards{epoch: 1},
		memory:    allocator{source: handle, caps: &a.capabilities},
		uploads:   stagingPool{placement: forUpload},
		downloads: stagingPool{placement: forDownload},
		samplers:  map[gpu.SamplerState]*sampler{},
	}
	d.encoder.device = d
	if !switches.NoRobust {
		d.spirv = enabled.spirvOptions()
	}
	if err := d.openQueue(); err != nil {
		handle.Destroy()
		return nil, err
	}
	return d, nil
}

func (f *featureSet) spirvOptions() shader.SPIRVOptions {
	return shader.SPIRVOptions{
		RobustBufferAccess2:           f.robustness.RobustBufferAccess2 != 0,
		RobustImageAccess:             f.robustness.RobustImageAccess2 != 0,
		DemoteToHelperInvocation:      f.demote.ShaderDemoteToHelperInvocation != 0,
		UniformBufferStandardLayout:   f.uniformLayout.UniformBufferStandardLayout != 0,
		ZeroInitializeWorkgroupMemory: f.zeroWorkgroup.ShaderZeroInitializeWorkgroupMemory != 0,
		IntegerDotProduct:             f.dotProduct.ShaderIntegerDotProduct != 0,
	}
}

func (a *adapter) canPresent() bool { return a.presents && a.extensions["VK_KHR_swapchain"] }

func (d *device) TimestampPeriod() float64 { return float64(d.adapter.limits.TimestampPeriod) }

func (d *device) Close() error {
	d.guard.destroy()
	d.closeQueue()
	d.uploads.trim(0)
	d.downloads.trim(0)
	d.memory.trim()
	d.vk.Destroy()
	if d.switches.Validate {
		return d.adapter.close()
	}
	return nil
}

// failure says what went wrong in Vulkan, and wraps the runtime's error for it.
func failure(what string, err error) error {
	if err == nil {
		return nil
	}
	result, _ := errors.AsType[vk.Result](err)
	var kind error
	switch result {
	case vk.ErrorOutOfHostMemory, vk.ErrorOutOfDeviceMemory, vk.ErrorOutOfPoolMemory, vk.ErrorFragmentedPool,
		vk.ErrorTooManyObjects, vk.ErrorMemoryMapFailed:
		kind = driver.ErrOutOfMemory
	case vk.ErrorDeviceLost:
		kind = driver.ErrDeviceLost
	case vk.ErrorFormatNotSupported, vk.ErrorFeatureNotPresent, vk.ErrorExtensionNotPresent:
		kind = driver.ErrUnsupported
	case vk.ErrorOutOfDate:
		kind = driver.ErrSurfaceOutdated
	case vk.ErrorSurfaceLost:
		kind = driver.ErrSurfaceLost
	default:
		return fmt.Errorf("vulkan: %s: %w", what, err)
	}
	return fmt.Errorf("vulkan: %s: %w (%w)", what, kind, err)
}
