//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpunative

import "unsafe"

// Handles of wgpu-native's objects. Zero is null.
type (
	Instance        uintptr
	Adapter         uintptr
	Device          uintptr
	Queue           uintptr
	Buffer          uintptr
	Texture         uintptr
	TextureView     uintptr
	Sampler         uintptr
	QuerySet        uintptr
	BindGroupLayout uintptr
	BindGroup       uintptr
	PipelineLayout  uintptr
	ShaderModule    uintptr
	ComputePipeline uintptr
	RenderPipeline  uintptr
	CommandEncoder  uintptr
	CommandBuffer   uintptr
	ComputePass     uintptr
	RenderPass      uintptr
	Surface         uintptr
)

// Undefined is the value of a 32-bit count, index or stride that is left out.
const Undefined = 1<<32 - 1

// Bool is WGPUBool.
type Bool uint32

// BoolOf converts b.
func BoolOf(b bool) Bool {
	if b {
		return 1
	}
	return 0
}

// String is WGPUStringView. Its zero value is the empty string.
type String struct {
	data   *byte
	length uintptr
}

// NoString is the null string, which stands for a name that is left out.
var NoString = String{length: 1<<64 - 1}

// StringOf returns a view of s.
func StringOf(s string) String { return String{unsafe.StringData(s), uintptr(len(s))} }

// String copies the text into Go's memory. wgpu-native always gives a length
// with the text that it hands out.
func (s String) String() string {
	if s.data == nil {
		return ""
	}
	return string(unsafe.Slice(s.data, s.length))
}

// An Array is a size_t count followed by a pointer to that many elements.
type Array[T any] struct {
	count uintptr
	data  *T
}

// ArrayOf returns a view of s.
func ArrayOf[T any](s []T) Array[T] { return Array[T]{uintptr(len(s)), unsafe.SliceData(s)} }

// Slice returns the elements, without copying them.
func (a Array[T]) Slice() []T { return unsafe.Slice(a.data, a.count) }

// Chain is WGPUChainedStruct, the first field of every extension struct.
type Chain struct {
	Next *Chain
	Type SType
}

// native is the base of the enumerants that wgpu.h adds to webgpu.h.
const native = 0x30000

// SType is WGPUSType.
type SType uint32

// The extension structs that this package declares.
const (
	STypeShaderSourceWGSL            SType = 2
	STypeSurfaceSourceMetalLayer     SType = 4
	STypeSurfaceSourceWindowsHWND    SType = 5
	STypeSurfaceSourceXlibWindow     SType = 6
	STypeSurfaceSourceWaylandSurface SType = 7
	STypeNativeLimits                SType = native + 2
	STypePipelineLayoutExtras        SType = native + 3
	STypeInstanceExtras              SType = native + 6
)

// FeatureName is WGPUFeatureName and WGPUNativeFeature.
type FeatureName uint32

// WebGPU's features.
const (
	FeatureDepthClipControl        FeatureName = 1
	FeatureDepth32FloatStencil8    FeatureName = 2
	FeatureTimestampQuery          FeatureName = 3
	FeatureTextureCompressionBC    FeatureName = 4
	FeatureIndirectFirstInstance   FeatureName = 9
	FeatureShaderF16               FeatureName = 10
	FeatureRG11B10UfloatRenderable FeatureName = 11
	FeatureBGRA8UnormStorage       FeatureName = 12
	FeatureFloat32Filterable       FeatureName = 13
	FeatureFloat32Blendable        FeatureName = 14
	FeatureClipDistances           FeatureName = 15
	FeatureDualSourceBlending      FeatureName = 16
)

// wgpu-native's own features.
const (
	FeaturePushConstants          FeatureName = native + 0x01
	FeatureAdapterSpecificFormats FeatureName = native + 0x02
	FeatureShaderPrimitiveIndex   FeatureName = native + 0x1f
	FeatureSubgroup               FeatureName = native + 0x21
)

// InstanceBackend is WGPUInstanceBackend. Zero turns on every back end.
type InstanceBackend uint64

// Bits of InstanceBackend.
const (
	InstanceVulkan InstanceBackend = 1 << 0
	InstanceMetal  InstanceBackend = 1 << 2
	InstanceDX12   InstanceBackend = 1 << 3
)

// BufferUsage is WGPUBufferUsage.
type BufferUsage uint64

// Bits of BufferUsage.
const (
	BufferMapRead      BufferUsage = 1 << 0
	BufferCopySrc      BufferUsage = 1 << 2
	BufferCopyDst      BufferUsage = 1 << 3
	BufferUniform      BufferUsage = 1 << 6
	BufferStorage      BufferUsage = 1 << 7
	BufferQueryResolve BufferUsage = 1 << 9
)

// TextureUsage is WGPUTextureUsage.
type TextureUsage uint64

// Bits of TextureUsage.
const (
	TextureCopySrc          TextureUsage = 1 << 0
	TextureCopyDst          TextureUsage = 1 << 1
	TextureRenderAttachment TextureUsage = 1 << 4
)

// ShaderStage is WGPUShaderStage.
type ShaderStage uint64

// The bits of ShaderStage.
const (
	StageVertex ShaderStage = 1 << iota
	StageFragment
	StageCompute
)

// MapMode is WGPUMapMode.
type MapMode uint64

// MapRead is the only value of MapMode that glint names.
const MapRead MapMode = 1 << 0

// ColorWriteMask is WGPUColorWriteMask: red in the lowest bit, alpha in the fourth.
type ColorWriteMask uint64
