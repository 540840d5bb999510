//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/vk"
	"github.com/glint/glint/runtime/internal/driver"
)

// fill sets every number of one type in a struct.
func fill[T ~uint32](v reflect.Value, to T) {
	switch {
	case v.Type() == reflect.TypeFor[T]():
		reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Elem().SetUint(uint64(to))
	case v.Kind() == reflect.Array:
		for _, element := range v.Seq2() {
			fill(element, to)
		}
	case v.Kind() == reflect.Struct:
		for _, field := range v.Fields() {
			fill(field, to)
		}
	}
}

// boundless is a device with every feature, and every limit as high as it can be.
func boundless() *capabilities {
	c := &capabilities{name: "fake", maxAllocation: math.MaxUint64}
	fill(reflect.ValueOf(c).Elem(), vk.Bool32(1))
	fill(reflect.ValueOf(c).Elem(), uint32(math.MaxUint32))
	c.version, c.timestamps = version13, true
	c.compressedVolumes = true
	c.formats = newFormatTable(func(uint32) uint32 { return math.MaxUint32 })
	return c
}

func TestHugeLimitsDoNotWrap(t *testing.T) {
	got := reflect.ValueOf(boundless().webLimits())
	for field, least := range reflect.ValueOf(gpu.DefaultLimits()).Fields() {
		if value := got.FieldByName(field.Name).Uint(); strings.HasPrefix(field.Name, "Max") && value < least.Uint() {
			t.Errorf("%s is %d, want at least %d", field.Name, value, least.Uint())
		}
	}
}

func TestLimitsFollowTheTightestRule(t *testing.T) {
	c := boundless()
	c.maxBufferSize = 1 << 30
	c.limits.MaxFramebufferHeight, c.limits.MaxDescriptorSetStorageBuffers, c.limits.MaxPushConstantsSize = 4096, 24, 128
	c.limits.MinUniformBufferOffsetAlignment, c.limits.MinStorageBufferOffsetAlignment = 256, 4
	l := c.webLimits()
	got := []uint64{
		l.MaxBufferSize, l.MaxStorageBufferBindingSize, uint64(l.MaxTextureDimension2D), uint64(l.MaxStorageBuffersPerShaderStage),
		uint64(l.MaxImmediateSize), uint64(l.MinUniformBufferOffsetAlignment), uint64(l.MinStorageBufferOffsetAlignment),
	}
	if want := []uint64{1 << 30, 1 << 30, 4096, 8, 128, 256, 32}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFeaturesNeedAllOfTheirParts(t *testing.T) {
	const tiers = gpu.FeatureTextureFormatsTier1 | gpu.FeatureTextureFormatsTier2
	all := boundless().webFeatures()
	if want := gpu.FeatureShaderStrictFloat<<1 - 1; all != want {
		t.Fatalf("a device with everything lacks %v", want&^all)
	}
	for lost, change := range map[gpu.Features]func(*capabilities){
		gpu.FeatureShaderF16:           func(c *capabilities) { c.features.storage16.UniformAndStorageBuffer16BitAccess = 0 },
		gpu.FeatureSubgroupSizeControl: func(c *capabilities) { c.subgroupSizes.RequiredSubgroupSizeStages = 0 },
		gpu.FeatureShaderAtomicI64:     func(c *capabilities) { c.features.atomicInt64.ShaderSharedInt64Atomics = 0 },
		gpu.FeatureShaderF64:           func(c *capabilities) { c.features.core.ShaderFloat64 = 0 },
		gpu.FeatureShaderStrictFloat:   func(c *capabilities) { c.floatControls.ShaderRoundingModeRTEFloat64 = 0 },
		gpu.FeatureTimestampQuery: func(c *capabilities) {
			_ = c.chooseQueues([]vk.QueueFamilyProperties{{QueueFlags: vk.QueueGraphics | vk.QueueCompute}})
		},
		gpu.FeatureSubgroups | gpu.FeatureSubgroupSizeControl: func(c *capabilities) { c.subgroups.SupportedStages = vk.ShaderStageCompute },
		gpu.FeatureRG11B10UfloatRenderable | tiers: func(c *capabilities) {
			c.formats[gpu.FormatRG11B10Ufloat].features &^= vk.FormatFeatureColorAttachmentBlend
		},
		gpu.FeatureFloat32Filterable: func(c *capabilities) {
			c.formats[gpu.FormatRG32Float].features &^= vk.FormatFeatureSampledImageFilterLinear
		},
		gpu.FeatureTextureCompressionBCSliced3D: func(c *capabilities) { c.compressedVolumes = false },
		gpu.FeatureTextureComponentSwizzle: func(c *capabilities) {
			c.extensions = map[string]bool{"VK_KHR_portability_subset": true}
			c.features.portability.ImageViewFormatSwizzle = 0
		},
		gpu.FeatureDepth32FloatStencil8: func(c *capabilities) { c.formats[gpu.FormatDepth32FloatStencil8].features = 0 },
	} {
		c := boundless()
		change(c)
		if c.webFeatures() != all&^lost {
			t.Errorf("the device loses %v, want %v", all&^c.webFeatures(), lost)
		}
	}
}

func TestUnusableDevicesSayWhy(t *testing.T) {
	for want, change := range map[string]func(*capabilities){
		"fake has Vulkan 1.1, and 1.2 is needed":      func(c *capabilities) { c.version = 1<<22 | 1<<12 },
		"fake lacks dynamicRendering, imageCubeArray": func(c *capabilities) { c.features.rendering.DynamicRendering, c.features.core.ImageCubeArray = 0, 0 },
	} {
		c := boundless()
		change(c)
		if err := c.check(); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	for goos, want := range map[string]string{"darwin": "MoltenVK", "linux": "libvulkan1", "windows": "graphics driver"} {
		if got := installHint(goos); !strings.Contains(got, want) {
			t.Errorf("the hint for %s is %q, want one that names %s", goos, got, want)
		}
	}
}

func TestPortabilitySubset(t *testing.T) {
	c := boundless()
	c.extensions = map[string]bool{"VK_KHR_portability_subset": true}
	if _, got := c.link(new(featureSet)); !slices.Equal(got, []string{"VK_KHR_portability_subset"}) {
		t.Errorf("the device is opened with %q, want the portability subset", got)
	}
	c.features.portability.ImageView2DOn3DImage = 0
	if c.allows(&vk.ImageCreateInfo{Samples: 1, Flags: vk.ImageCreate2DArrayCompatible}, vk.ImageFormatProperties{SampleCounts: 1}) {
		t.Error("a 3D attachment is allowed without 2D views of it")
	}
}

func TestSwapchainFitsTheSurface(t *testing.T) {
	const inherit, rotate90 = 8, 2
	config := driver.SurfaceConfiguration{Width: 5000, Height: 10, Format: gpu.FormatBGRA8Unorm}
	free := swapchainInfo(config, vk.SurfaceCapabilities{
		MinImageCount: 4, CurrentExtent: vk.Extent2D{Width: math.MaxUint32, Height: math.MaxUint32},
		MinImageExtent: vk.Extent2D{Width: 16, Height: 16}, MaxImageExtent: vk.Extent2D{Width: 4096, Height: 4096},
		SupportedCompositeAlpha: 0xf, SupportedTransforms: 0xf, CurrentTransform: rotate90,
	})
	fixed := swapchainInfo(config, vk.SurfaceCapabilities{
		MinImageCount: 1, MaxImageCount: 2, CurrentExtent: vk.Extent2D{Width: 30, Height: 20},
		SupportedCompositeAlpha: inherit, SupportedTransforms: rotate90, CurrentTransform: rotate90,
	})
	for want, s := range map[[5]uint32]vk.SwapchainCreateInfo{{4096, 16, 4, 1, 1}: free, {30, 20, 2, inherit, rotate90}: fixed} {
		if got := [5]uint32{s.ImageExtent.Width, s.ImageExtent.Height, s.MinImageCount, s.CompositeAlpha, s.PreTransform}; got != want {
			t.Errorf("width, height, images, alpha and transform are %v, want %v", got, want)
		}
	}
}

func TestResultsBecomeTheRuntimesErrors(t *testing.T) {
	for result, want := range map[vk.Result]error{
		vk.ErrorOutOfHostMemory: driver.ErrOutOfMemory, vk.ErrorOutOfDeviceMemory: driver.ErrOutOfMemory,
		vk.ErrorOutOfPoolMemory: driver.ErrOutOfMemory, vk.ErrorTooManyObjects: driver.ErrOutOfMemory,
		vk.ErrorDeviceLost: driver.ErrDeviceLost, vk.ErrorFormatNotSupported: driver.ErrUnsupported,
		vk.ErrorOutOfDate: driver.ErrSurfaceOutdated, vk.ErrorSurfaceLost: driver.ErrSurfaceLost,
		vk.ErrorUnknown: vk.ErrorUnknown, -99: vk.Result(-99),
	} {
		if err := failure("try", result); !errors.Is(err, want) || !strings.Contains(err.Error(), result.Error()) {
			t.Errorf("%v gives %q, want it to name the result and wrap %q", result, err, want)
		}
	}
}
