//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/dl"
	"github.com/glint/glint/internal/vk"
	"github.com/glint/glint/runtime/internal/quirk"
)

// capabilities is all that a physical device says about itself. The driver decides
// from this copy, so tests can change it to stand in for other hardware.
type capabilities struct {
	name, driverName  string
	identity          string // tells apart the devices and drivers whose compiled pipelines may differ
	version           uint32 // the device's, but no more than the instance asks for
	deviceType        uint32
	extensions        map[string]bool
	features          featureSet
	limits            vk.PhysicalDeviceLimits
	memory            vk.PhysicalDeviceMemoryProperties
	maxAllocation     uint64
	maxBufferSize     uint64 // 0 if the device does not say
	subgroups         vk.PhysicalDeviceSubgroupProperties
	subgroupSizes     vk.PhysicalDeviceSubgroupSizeControlProperties
	floatControls     vk.PhysicalDeviceFloatControlsProperties
	matrixShapes      []gpu.SubgroupMatrixShape
	family            uint32 // of the main queue
	timestamps        bool   // the main queue writes them
	spareQueues       []slot // for transfers, best first
	sparesCopyImages  bool   // those copy any box of texels, and not only whole tiles
	formats           formatTable
	compressedVolumes bool // it makes 3D images of each compressed format
	workarounds       quirk.Set
	unsound           string // why its results cannot be trusted, or empty
}

// A featureSet holds every feature struct that the driver knows.
type featureSet struct {
	core            vk.PhysicalDeviceFeatures
	storage16       vk.PhysicalDevice16BitStorageFeatures
	float16         vk.PhysicalDeviceShaderFloat16Int8Features
	atomicInt64     vk.PhysicalDeviceShaderAtomicInt64Features
	atomicFloat     vk.PhysicalDeviceShaderAtomicFloatFeatures
	timeline        vk.PhysicalDeviceTimelineSemaphoreFeatures
	uniformLayout   vk.PhysicalDeviceUniformBufferStandardLayoutFeatures
	subgroupTypes   vk.PhysicalDeviceShaderSubgroupExtendedTypesFeatures
	rendering       vk.PhysicalDeviceDynamicRenderingFeatures
	demote          vk.PhysicalDeviceShaderDemoteToHelperInvocationFeatures
	zeroWorkgroup   vk.PhysicalDeviceZeroInitializeWorkgroupMemoryFeatures
	dotProduct      vk.PhysicalDeviceShaderIntegerDotProductFeatures
	subgroupControl vk.PhysicalDeviceSubgroupSizeControlFeatures
	matrix          vk.PhysicalDeviceCooperativeMatrixFeatures
	memoryModel     vk.PhysicalDeviceVulkanMemoryModelFeatures
	robustness      vk.PhysicalDeviceRobustness2Features
	depthClip       vk.PhysicalDeviceDepthClipEnableFeatures
	portability     vk.PhysicalDevicePortabilitySubsetFeatures
}

// link chains the structs of f that the device knows, and returns the extensions
// that they come from.
func (c *capabilities) link(f *featureSet) (chain vk.Chain, extensions []string) {
	// has reports whether the device has something that became core in a version.
	const never = math.MaxUint32
	has := func(core uint32, extension string) bool {
		if c.version < core && c.extensions[extension] {
			extensions = append(extensions, extension)
			return true
		}
		return c.version >= core
	}
	vk.Link(&chain, &f.storage16, vk.STypePhysicalDevice16BitStorageFeatures)
	vk.Link(&chain, &f.float16, vk.STypePhysicalDeviceShaderFloat16Int8Features)
	vk.Link(&chain, &f.atomicInt64, vk.STypePhysicalDeviceShaderAtomicInt64Features)
	vk.Link(&chain, &f.timeline, vk.STypePhysicalDeviceTimelineSemaphoreFeatures)
	vk.Link(&chain, &f.uniformLayout, vk.STypePhysicalDeviceUniformBufferStandardLayoutFeatures)
	vk.Link(&chain, &f.subgroupTypes, vk.STypePhysicalDeviceShaderSubgroupExtendedTypesFeatures)
	if has(version13, "VK_KHR_dynamic_rendering") {
		vk.Link(&chain, &f.rendering, vk.STypePhysicalDeviceDynamicRenderingFeatures)
	}
	if has(version13, "VK_EXT_shader_demote_to_helper_invocation") {
		vk.Link(&chain, &f.demote, vk.STypePhysicalDeviceShaderDemoteToHelperInvocationFeatures)
	}
	if has(version13, "VK_KHR_zero_initialize_workgroup_memory") {
		vk.Link(&chain, &f.zeroWorkgroup, vk.STypePhysicalDeviceZeroInitializeWorkgroupMemoryFeatures)
	}
	if has(version13, "VK_KHR_shader_integer_dot_product") {
		vk.Link(&chain, &f.dotProduct, vk.STypePhysicalDeviceShaderIntegerDotProductFeatures)
	}
	if has(version13, "VK_EXT_subgroup_size_control") {
		vk.Link(&chain, &f.subgroupControl, vk.STypePhysicalDeviceSubgroupSizeControlFeatures)
	}
	if has(never, "VK_KHR_cooperative_matrix") {
		vk.Link(&chain, &f.matrix, vk.STypePhysicalDeviceCooperativeMatrixFeatures)
		vk.Link(&chain, &f.memoryModel, vk.STypePhysicalDeviceVulkanMemoryModelFeatures)
	}
	if has(never, "VK_EXT_robustness2") {
		vk.Link(&chain, &f.robustness, vk.STypePhysicalDeviceRobustness2Features)
	}
	if has(never, "VK_EXT_shader_atomic_float") {
		vk.Link(&chain, &f.atomicFloat, vk.STypePhysicalDeviceShaderAtomicFloatFeatures)
	}
	if has(never, "VK_EXT_depth_clip_enable") {
		vk.Link(&chain, &f.depthClip, vk.STypePhysicalDeviceDepthClipEnableFeatures)
	}
	if has(never, "VK_KHR_portability_subset") {
		vk.Link(&chain, &f.portability, vk.STypePhysicalDevicePortabilitySubsetFeatures)
	}
	return chain, extensions
}

// queryCapabilities fails if the device cannot run WebGPU.
func queryCapabilities(p vk.PhysicalDevice, maxVersion uint32) (capabilities, error) {
	core := p.Properties(vk.Chain{})
	c := capabilities{
		name: dl.GoString(&core.DeviceName[0]), version: min(core.APIVersion, maxVersion), deviceType: core.DeviceType,
		limits: core.Limits, memory: p.MemoryProperties(),
	}
	if c.version < version12 {
		return c, c.check()
	}
	var err error
	c.extensions, err = p.Extensions()
	if err != nil {
		return c, fmt.Errorf("%s: %w", c.name, err)
	}
	chain, _ := c.link(&c.features)
	c.features.core = p.Features(chain)

	var properties vk.Chain
	var about vk.PhysicalDeviceDriverProperties
	var maintenance vk.PhysicalDeviceMaintenance3Properties
	vk.Link(&properties, &about, vk.STypePhysicalDeviceDriverProperties)
	vk.Link(&properties, &maintenance, vk.STypePhysicalDeviceMaintenance3Properties)
	vk.Link(&properties, &c.floatControls, vk.STypePhysicalDeviceFloatControlsProperties)
	vk.Link(&properties, &c.subgroups, vk.STypePhysicalDeviceSubgroupProperties)
	if c.features.subgroupControl.SubgroupSizeControl != 0 {
		vk.Link(&properties, &c.subgroupSizes, vk.STypePhysicalDeviceSubgroupSizeControlProperties)
	}
	var buffers vk.PhysicalDeviceMaintenance4Properties
	if c.version >= version13 || c.extensions["VK_KHR_maintenance4"] {
		vk.Link(&properties, &buffers, vk.STypePhysicalDeviceMaintenance4Properties)
	}
	p.Properties(properties)
	driverVersion := dl.GoString(&about.DriverInfo[0])
	c.driverName = dl.GoString(&about.DriverName[0]) + " " + driverVersion
	c.identity = fmt.Sprint(c.driverName, core.DriverVersion, core.VendorID, core.DeviceID, core.PipelineCacheUUID)
	c.maxAllocation = maintenance.MaxMemoryAllocationSize
	c.maxBufferSize = buffers.MaxBufferSize
	c.applyQuirks(quirk.Device{
		Driver: quirk.Driver(about.DriverID), Model: core.DeviceID, Version: quirk.ParseVersion(driverVersion),
		Uncertified: about.ConformanceVersion.Major == 0,
	})
	c.formats = newFormatTable(p.FormatFeatures)
	c.matrixShapes = c.queryMatrixShapes(p)
	c.compressedVolumes = hasCompressedVolumes(p, &c.formats)
	return c, errors.Join(c.chooseQueues(p.QueueFamilies()), c.check())
}

func hasCompressedVolumes(p vk.PhysicalDevice, formats *formatTable) bool {
	const usage = vk.ImageUsageSampled | vk.ImageUsageTransferSrc | vk.ImageUsageTransferDst
	for _, f := range gpu.TextureFormats() {
		if f.Info().BlockWidth == 1 {
			continue
		}
		_, err := p.ImageFormatProperties(&vk.ImageCreateInfo{ImageType: vk.ImageType3D, Format: formats[f].format, Usage: usage})
		if err != nil {
			return false
		}
	}
	return true
}

// applyQuirks looks the device up, and hides what it cannot be trusted with.
func (c *capabilities) applyQuirks(d quirk.Device) {
	c.workarounds = d.Workarounds()
	c.unsound = d.Unsound()
	if c.workarounds.Has(quirk.NoSubgroups) {
		c.subgroups.SupportedOperations = 0
	}
	if c.workarounds.Has(quirk.NoRobustness2) {
		c.features.robustness = vk.PhysicalDeviceRobustness2Features{}
	}
	if c.workarounds.Has(quirk.SmallBuffers) {
		c.maxBufferSize = min(cmp.Or(c.maxBufferSize, math.MaxInt32), math.MaxInt32)
	}
}

func hasBits(flags, want uint32) bool { return flags&want == want }

// check names what core WebGPU needs and the device lacks.
func (c *capabilities) check() error {
	if c.version < version12 {
		return fmt.Errorf("%s has %s, and 1.2 is needed", c.name, versionName(c.version))
	}
	var missing []string
	f := &c.features
	for name, have := range map[string]vk.Bool32{
		"robustBufferAccess": f.core.RobustBufferAccess, "fullDrawIndexUint32": f.core.FullDrawIndexUint32,
		"imageCubeArray": f.core.ImageCubeArray, "independentBlend": f.core.IndependentBlend,
		"sampleRateShading": f.core.SampleRateShading, "depthBiasClamp": f.core.DepthBiasClamp,
		"fragmentStoresAndAtomics": f.core.FragmentStoresAndAtomics,
		"timelineSemaphore":        f.timeline.TimelineSemaphore, "dynamicRendering": f.rendering.DynamicRendering,
	} {
		if have == 0 {
			missing = append(missing, name)
		}
	}
	if missing != nil {
		slices.Sort(missing)
		return fmt.Errorf("%s lacks %s", c.name, strings.Join(missing, ", "))
	}
	return nil
}

func versionName(v uint32) string { return fmt.Sprintf("Vulkan %d.%d", v>>22, v>>12&0x3ff) }

// enabled returns the features to open a device with: of those that the driver can
// use, all that it has.
func (c *capabilities) enabled(robust bool) featureSet {
	f := c.features
	have := &c.features.core
	f.core = vk.PhysicalDeviceFeatures{
		RobustBufferAccess: vk.Bool(robust), FullDrawIndexUint32: 1, ImageCubeArray: 1, IndependentBlend: 1,
		SampleRateShading: 1, DepthBiasClamp: 1, FragmentStoresAndAtomics: 1,

		GeometryShader:                       have.GeometryShader,                 // for primitive_index
		VertexPipelineStoresAndAtomics:       have.VertexPipelineStoresAndAtomics, // for print and assert
		DualSrcBlend:                         have.DualSrcBlend,
		DrawIndirectFirstInstance:            have.DrawIndirectFirstInstance,
		DepthClamp:                           have.DepthClamp,
		SamplerAnisotropy:                    have.SamplerAnisotropy,
		TextureCompressionBC:                 have.TextureCompressionBC,
		ShaderInt64:                          have.ShaderInt64,
		ShaderFloat64:                        have.ShaderFloat64,
		ShaderClipDistance:                   have.ShaderClipDistance,
		ShaderStorageImageExtendedFormats:    have.ShaderStorageImageExtendedFormats,
		ShaderStorageImageReadWithoutFormat:  have.ShaderStorageImageReadWithoutFormat,
		ShaderStorageImageWriteWithoutFormat: have.ShaderStorageImageWriteWithoutFormat,
	}
	f.matrix.CooperativeMatrixRobustBufferAccess = 0 // shaders check for themselves
	if len(c.matrixShapes) == 0 {
		f.matrix = vk.PhysicalDeviceCooperativeMatrixFeatures{}
		f.memoryModel = vk.PhysicalDeviceVulkanMemoryModelFeatures{}
	}
	f.robustness.NullDescriptor = 0
	if !robust {
		f.robustness = vk.PhysicalDeviceRobustness2Features{}
	}
	return f
}
