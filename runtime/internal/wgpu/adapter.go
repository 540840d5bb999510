//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpu

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/debug"
	native "github.com/glint/glint/internal/wgpunative"
	"github.com/glint/glint/runtime/internal/driver"
)

// Adapters loads wgpu-native, and lists the adapters of the platform's own API.
func Adapters() ([]driver.Adapter, error) { return adapters() }

var adapters = sync.OnceValues(func() ([]driver.Adapter, error) {
	if err := native.Load(); err != nil {
		return nil, err
	}
	// Each back end that is on costs start-up time.
	backend, api := native.InstanceVulkan, "Vulkan"
	switch runtime.GOOS {
	case "darwin":
		backend, api = native.InstanceMetal, "Metal"
	case "windows":
		backend, api = native.InstanceDX12, "Direct3D 12"
	}
	instance := native.CreateInstance(backend)
	var list []driver.Adapter
	for _, handle := range instance.EnumerateAdapters() {
		list = append(list, newAdapter(instance, handle, api))
	}
	if len(list) == 0 {
		return nil, errors.New("wgpu-native found no " + api + " adapter; install your GPU's driver")
	}
	return list, nil
})

type adapter struct {
	instance native.Instance
	handle   native.Adapter
	info     driver.AdapterInfo
}

var features = map[gpu.Features]native.FeatureName{
	gpu.FeatureDepthClipControl:        native.FeatureDepthClipControl,
	gpu.FeatureDepth32FloatStencil8:    native.FeatureDepth32FloatStencil8,
	gpu.FeatureTextureCompressionBC:    native.FeatureTextureCompressionBC,
	gpu.FeatureTimestampQuery:          native.FeatureTimestampQuery,
	gpu.FeatureIndirectFirstInstance:   native.FeatureIndirectFirstInstance,
	gpu.FeatureShaderF16:               native.FeatureShaderF16,
	gpu.FeatureRG11B10UfloatRenderable: native.FeatureRG11B10UfloatRenderable,
	gpu.FeatureBGRA8UnormStorage:       native.FeatureBGRA8UnormStorage,
	gpu.FeatureFloat32Filterable:       native.FeatureFloat32Filterable,
	gpu.FeatureFloat32Blendable:        native.FeatureFloat32Blendable,
	gpu.FeatureClipDistances:           native.FeatureClipDistances,
	gpu.FeatureDualSourceBlending:      native.FeatureDualSourceBlending,
	gpu.FeatureSubgroups:               native.FeatureSubgroup,
	gpu.FeaturePrimitiveIndex:          native.FeatureShaderPrimitiveIndex,
}

func newAdapter(instance native.Instance, handle native.Adapter, api string) *adapter {
	var info native.AdapterInfo
	handle.GetInfo(&info)
	defer info.FreeMembers()
	a := &adapter{instance: instance, handle: handle}
	a.info = driver.AdapterInfo{
		Name:    info.Device.String(),
		Backend: strings.TrimSpace(fmt.Sprintf("wgpu-native %d on %s, %s %s", native.Major, api, info.Vendor, info.Description)),
		Kind:    driver.Integrated,
		Limits:  limitsOf(a.limits()),
		// The C API does not tell, so these are WGSL's bounds.
		SubgroupMinSize: 4, SubgroupMaxSize: 128,
	}
	switch info.AdapterType {
	case native.AdapterDiscreteGPU:
		a.info.Kind = driver.Discrete
	case native.AdapterCPU:
		a.info.Kind = driver.Software
	}
	for feature, name := range features {
		if handle.HasFeature(name) {
			a.info.Features |= feature
		}
	}
	return a
}

func (a *adapter) limits() (*native.Limits, *native.NativeLimits) {
	extra := &native.NativeLimits{Chain: native.Chain{Type: native.STypeNativeLimits}}
	limits := &native.Limits{Next: &extra.Chain}
	a.handle.GetLimits(limits)
	return limits, extra
}

func limitsOf(l *native.Limits, extra *native.NativeLimits) gpu.Limits {
	return gpu.Limits{
		MaxTextureDimension1D:                     l.MaxTextureDimension1D,
		MaxTextureDimension2D:                     l.MaxTextureDimension2D,
		MaxTextureDimension3D:                     l.MaxTextureDimension3D,
		MaxTextureArrayLayers:                     l.MaxTextureArrayLayers,
		MaxBindGroups:                             l.MaxBindGroups,
		MaxBindingsPerBindGroup:                   l.MaxBindingsPerBindGroup,
		MaxDynamicUniformBuffersPerPipelineLayout: l.MaxDynamicUniformBuffersPerPipelineLayout,
		MaxDynamicStorageBuffersPerPipelineLayout: l.MaxDynamicStorageBuffersPerPipelineLayout,
		MaxSampledTexturesPerShaderStage:          l.MaxSampledTexturesPerShaderStage,
		MaxSamplersPerShaderStage:                 l.MaxSamplersPerShaderStage,
		MaxStorageBuffersPerShaderStage:           l.MaxStorageBuffersPerShaderStage,
		MaxStorageTexturesPerShaderStage:          l.MaxStorageTexturesPerShaderStage,
		MaxUniformBuffersPerShaderStage:           l.MaxUniformBuffersPerShaderStage,
		MaxBufferSize:                             l.MaxBufferSize,
		MaxUniformBufferBindingSize:               l.MaxUniformBufferBindingSize,
		MaxStorageBufferBindingSize:               l.MaxStorageBufferBindingSize,
		MinUniformBufferOffsetAlignment:           l.MinUniformBufferOffsetAlignment,
		MinStorageBufferOffsetAlignment:           l.MinStorageBufferOffsetAlignment,
		MaxVertexBuffers:                          l.MaxVertexBuffers,
		MaxVertexAttributes:                       l.MaxVertexAttributes,
		MaxVertexBufferArrayStride:                l.MaxVertexBufferArrayStride,
		MaxColorAttachments:                       l.MaxColorAttachments,
		MaxColorAttachmentBytesPerSample:          l.MaxColorAttachmentBytesPerSample,
		MaxComputeWorkgroupStorageSize:            l.MaxComputeWorkgroupStorageSize,
		MaxComputeInvocationsPerWorkgroup:         l.MaxComputeInvocationsPerWorkgroup,
		MaxComputeWorkgroupSizeX:                  l.MaxComputeWorkgroupSizeX,
		MaxComputeWorkgroupSizeY:                  l.MaxComputeWorkgroupSizeY,
		MaxComputeWorkgroupSizeZ:                  l.MaxComputeWorkgroupSizeZ,
		MaxComputeWorkgroupsPerDimension:          l.MaxComputeWorkgroupsPerDimension,

		MaxImmediateSize: extra.MaxPushConstantSize,
		// wgpu-native 27 does not report these two.
		MaxBindGroupsPlusVertexBuffers: l.MaxBindGroups + l.MaxVertexBuffers,
		MaxInterStageShaderVariables:   gpu.DefaultLimits().MaxInterStageShaderVariables,
	}
}

func (a *adapter) Info() driver.AdapterInfo { return a.info }

// Open asks for all of the adapter's limits, as the runtime enforces lower ones itself.
func (a *adapter) Open(desc driver.DeviceDescriptor) (driver.Device, error) {
	var names []native.FeatureName
	for feature, name := range features {
		if desc.Features.Has(feature) {
			names = append(names, name)
		}
	}
	// These give immediates and readable storage textures, which are core WebGPU.
	for _, name := range []native.FeatureName{native.FeaturePushConstants, native.FeatureAdapterSpecificFormats} {
		if a.handle.HasFeature(name) {
			names = append(names, name)
		}
	}
	limits, _ := a.limits()
	d := &device{adapter: a, faults: debug.Current().Faults}
	var err error
	d.handle, d.forget, err = a.handle.RequestDevice(native.DeviceDescriptor{RequiredFeatures: native.ArrayOf(names), RequiredLimits: limits}, d)
	if err != nil {
		return nil, fmt.Errorf("wgpu-native cannot open %s: %w", a.info.Name, err)
	}
	d.queue = d.handle.GetQueue()
	return d, nil
}
