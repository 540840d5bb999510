//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpu

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/debug"
	native "github.com/glint/glint/internal/wgpunative"
	"github.com/glint/glint/runtime/internal/driver"
	"github.com/glint/glint/runtime/internal/quirk"
)

// Adapters loads wgpu-native, and lists the adapters of the platform's own API.
func Adapters() ([]driver.Adapter, error) { return adapters() }

var adapters = sync.OnceValues(func() ([]driver.Adapter, error) {
	if err := native.Load(); err != nil {
		return nil, err
	}
	api := platformAPI()
	instance := native.CreateInstance(api.backend)
	var list []driver.Adapter
	for _, handle := range instance.EnumerateAdapters() {
		list = append(list, newAdapter(instance, handle, api.name))
	}
	if len(list) == 0 {
		return nil, errors.New("wgpu-native found no " + api.name + " adapter; install your GPU's driver")
	}
	return list, nil
})

type graphicsAPI struct {
	backend native.InstanceBackend
	name    string
}

// platformAPI returns the one back end to turn on, as each costs start-up time.
func platformAPI() graphicsAPI {
	switch runtime.GOOS {
	case "darwin":
		return graphicsAPI{native.InstanceBackendMetal, "Metal"}
	case "windows":
		return graphicsAPI{native.InstanceBackendDX12, "Direct3D 12"}
	}
	return graphicsAPI{native.InstanceBackendVulkan, "Vulkan"}
}

type adapter struct {
	instance    native.Instance
	handle      native.Adapter
	info        driver.AdapterInfo
	workarounds quirk.Set
	canMap      bool // any buffer, whatever else it is used for
}

// features has wgpu-native's name for each feature that the driver can offer.
var features = map[gpu.Features]string{
	gpu.FeatureDepthClipControl:        "depth-clip-control",
	gpu.FeatureDepth32FloatStencil8:    "depth32float-stencil8",
	gpu.FeatureTextureCompressionBC:    "texture-compression-bc",
	gpu.FeatureTimestampQuery:          "timestamp-query",
	gpu.FeatureIndirectFirstInstance:   "indirect-first-instance",
	gpu.FeatureShaderF16:               "shader-f16",
	gpu.FeatureRG11B10UfloatRenderable: "rg11b10ufloat-renderable",
	gpu.FeatureBGRA8UnormStorage:       "bgra8unorm-storage",
	gpu.FeatureFloat32Filterable:       "float32-filterable",
	gpu.FeatureFloat32Blendable:        "float32-blendable",
	gpu.FeatureClipDistances:           "clip-distances",
	gpu.FeatureDualSourceBlending:      "dual-source-blending",
	gpu.FeaturePrimitiveIndex:          "primitive-index",
	gpu.FeatureSubgroups:               "subgroup", // wgpu-native's own; it does not implement "subgroups"
	gpu.FeatureShaderI64:               int64Feature,
	gpu.FeatureShaderAtomicI64:         "shader-int64-atomic-all-ops",
	gpu.FeatureShaderF64:               "shader-f64",
}

const (
	mappableBuffers = "mappable-primary-buffers"
	int64Feature    = "shader-int64"
	vertexStores    = "vertex-writable-storage"
)

// ownFeatures are turned on wherever the adapter has them. The first two give
// immediates and readable storage textures, which are core WebGPU.
var ownFeatures = []string{"immediates", "texture-adapter-specific-format-features", mappableBuffers, vertexStores}

func newAdapter(instance native.Instance, handle native.Adapter, api string) *adapter {
	var info native.AdapterInfo
	handle.GetInfo(&info)
	defer info.FreeMembers()
	a := &adapter{instance: instance, handle: handle, canMap: handle.HasFeature(native.FeatureNamed(mappableBuffers))}
	a.info = driver.AdapterInfo{
		Name:    info.Device.String(),
		Backend: strings.TrimSpace(fmt.Sprintf("wgpu-native %d on %s, %s %s", native.Loaded().Major(), api, info.Vendor, info.Description)),
		Kind:    driver.Integrated,
		Limits:  limitsOf(handle.GetLimits()),
		// Release 27 does not tell, so there these are WGSL's bounds.
		SubgroupMinSize: cmp.Or(info.SubgroupMinSize, 4),
		SubgroupMaxSize: cmp.Or(info.SubgroupMaxSize, 128),
	}
	a.info.VertexStores = handle.HasFeature(native.FeatureNamed(vertexStores))
	a.workarounds = quirk.Described(a.info.Name + " " + a.info.Backend).Workarounds()
	switch info.AdapterType {
	case native.AdapterTypeDiscreteGPU:
		a.info.Kind = driver.Discrete
	case native.AdapterTypeCPU:
		a.info.Kind = driver.Software
	}
	for feature, name := range features {
		if handle.HasFeature(native.FeatureNamed(name)) {
			a.info.Features |= feature
		}
	}
	if !a.info.Features.Has(gpu.FeatureShaderI64) {
		a.info.Features &^= gpu.FeatureShaderF64 // naga reaches the bits of an f64 only through a u64.
	}
	a.info.Features |= gpu.FeatureShaderAtomicF32 // The WGSL writer needs only integer atomics for it.
	return a
}

func limitsOf(l *native.Limits) gpu.Limits {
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
		MaxImmediateSize:                          l.MaxImmediateSize,

		// Release 27 does not report these two.
		MaxBindGroupsPlusVertexBuffers: cmp.Or(l.MaxBindGroupsPlusVertexBuffers, l.MaxBindGroups+l.MaxVertexBuffers),
		MaxInterStageShaderVariables:   cmp.Or(l.MaxInterStageShaderVariables, gpu.DefaultLimits().MaxInterStageShaderVariables),
	}
}

func (a *adapter) Info() driver.AdapterInfo { return a.info }

// shouldMap reports whether a buffer is to lie where the host can read it. Unless the GPU's
// memory is the host's, that would slow down a buffer that is not meant for reading.
func (a *adapter) shouldMap(usage gpu.BufferUsage) bool {
	appleSilicon := runtime.GOOS == "darwin" && runtime.GOARCH == "arm64"
	return a.canMap && (usage&gpu.BufferMapRead != 0 || a.info.Kind == driver.Software || appleSilicon)
}

// Open asks for all of the adapter's limits, as the runtime enforces lower ones itself.
func (a *adapter) Open(desc driver.DeviceDescriptor) (driver.Device, error) {
	names := slices.Clone(ownFeatures)
	for feature, name := range features {
		if desc.Features.Has(feature) {
			names = append(names, name)
		}
	}
	if desc.Features.Has(gpu.FeatureShaderF64) && !desc.Features.Has(gpu.FeatureShaderI64) {
		names = append(names, int64Feature)
	}
	var required []native.FeatureName
	for _, name := range names {
		if feature := native.FeatureNamed(name); a.handle.HasFeature(feature) {
			required = append(required, feature)
		}
	}
	d := &device{adapter: a, faults: debug.Current().Faults}
	var err error
	d.handle, d.forget, err = a.handle.RequestDevice(native.DeviceDescriptor{RequiredFeatures: native.ArrayOf(required), RequiredLimits: a.handle.GetLimits()}, d)
	if err != nil {
		return nil, fmt.Errorf("wgpu-native cannot open %s: %w", a.info.Name, err)
	}
	d.queue = queue{handle: d.handle.GetQueue(), device: d.handle, reporter: &d.reporter, oneAtATime: a.info.Kind == driver.Software}
	return d, nil
}
