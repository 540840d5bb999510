//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import (
	"errors"
	"fmt"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/debug"
	"github.com/glint/glint/internal/vk"
	"github.com/glint/glint/runtime/internal/driver"
	"github.com/glint/glint/runtime/internal/quirk"
	"github.com/glint/glint/shader"
)

type device struct {
	adapter  *adapter
	vk       *vk.Device
	switches debug.Switches
	features gpu.Features
	limits   gpu.Limits
	spirv    shader.SPIRVOptions
	health   health

	main       *queue
	queues     []*queue // by index, so main is the first
	families   []uint32 // of those, each once
	minOverlap uint64   // see the constant
	serials    serials
	encoder    encoder

	memory             allocator
	refused            uint64 // the size for which findMemory has asked the runtime to wait, or 0
	retired            []retired
	retiredBytes       uint64
	uploads, downloads stagingPool
	readbacks          []*readback // idle
	samplers           samplerSet
	cache              pipelineCache
	disposer           disposer
	uncleared          map[*texture]struct{}

	// These are made when first needed.
	guard *guard
	zeros *buffer
}

func openDevice(a *adapter, desc driver.DeviceDescriptor, switches debug.Switches) (driver.Device, error) {
	if switches.Workarounds {
		a = new(*a)
		a.workarounds |= quirk.Harmless
	}
	enabled := a.enabled(!switches.NoRobust)
	chain, extensions := a.link(&enabled)
	if a.canPresent() {
		extensions = append(extensions, "VK_KHR_swapchain")
	}
	slots := a.slots(desc.TransferQueue, switches.TransferQueue)
	queues := queueInfos(slots)
	handle, err := a.physical.CreateDevice(&vk.DeviceCreateInfo{
		SType: vk.STypeDeviceCreateInfo, Next: chain, EnabledFeatures: &enabled.core,
		EnabledExtensionCount: vk.Len(extensions), EnabledExtensionNames: vk.Strings(extensions),
		QueueCreateInfoCount: vk.Len(queues), QueueCreateInfos: vk.First(queues),
	})
	if err != nil {
		return nil, failure("open "+a.name, err)
	}
	d := &device{
		adapter: a, vk: handle, switches: switches, features: desc.Features, limits: desc.Limits,
		health:     health{faults: switches.Faults},
		minOverlap: minOverlap,
		memory:     allocator{source: handle, caps: &a.capabilities},
		uploads:    stagingPool{placement: forUpload, maxIdle: maxIdleStaging},
		downloads:  stagingPool{placement: forDownload, maxIdle: maxIdleStaging},
		samplers:   samplerSet{byState: map[gpu.SamplerState]*sampler{}},
		cache:      pipelineCache{source: handle, folder: cacheFolder(), identity: a.identity, limit: maxCacheSize},
		uncleared:  map[*texture]struct{}{},
	}
	if switches.TransferQueue {
		d.minOverlap = 0
	}
	if !switches.NoRobust {
		d.spirv = enabled.spirvOptions()
	}
	if err := d.openQueues(slots); err != nil {
		d.free()
		return nil, err
	}
	d.encoder = encoder{device: d, queue: d.main}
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
		Float32AtomicAdd: f.atomicFloat.ShaderBufferFloat32Atomics&f.atomicFloat.ShaderBufferFloat32AtomicAdd&
			f.atomicFloat.ShaderSharedFloat32Atomics&f.atomicFloat.ShaderSharedFloat32AtomicAdd != 0,
	}
}

func (a *adapter) canPresent() bool { return a.presents && a.extensions["VK_KHR_swapchain"] }

func (d *device) TimestampPeriod() float64 { return float64(d.adapter.limits.TimestampPeriod) }

func (d *device) ReservedBytes() uint64 { return d.memory.reserved }

func (d *device) Close() error {
	d.guard.destroy()
	if d.zeros != nil {
		d.zeros.Destroy()
	}
	d.free()
	if d.switches.Validate {
		return d.adapter.close()
	}
	return nil
}

// free waits for the GPU, and destroys the VkDevice with all that is left in it.
func (d *device) free() {
	for _, q := range d.queues {
		q.finish()
	}
	for _, q := range d.queues {
		q.destroy()
	}
	d.shed()
	d.disposer.wait()
	d.vk.Destroy()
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
