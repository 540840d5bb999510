//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpunative

// AdapterType is WGPUAdapterType.
type AdapterType uint32

// The values of AdapterType.
const (
	AdapterDiscreteGPU AdapterType = iota + 1
	AdapterIntegratedGPU
	AdapterCPU
	AdapterUnknown
)

// BackendType is WGPUBackendType.
type BackendType uint32

// The values of BackendType.
const (
	BackendNull BackendType = iota + 1
	BackendWebGPU
	BackendD3D11
	BackendD3D12
	BackendMetal
	BackendVulkan
	BackendOpenGL
	BackendOpenGLES
)

// ErrorType is WGPUErrorType.
type ErrorType uint32

// The values of ErrorType.
const (
	ErrorNoError ErrorType = iota + 1
	ErrorValidation
	ErrorOutOfMemory
	ErrorInternal
	ErrorUnknown
)

// AddressMode is WGPUAddressMode.
type AddressMode uint32

// The values of AddressMode.
const (
	AddressClampToEdge AddressMode = iota + 1
	AddressRepeat
	AddressMirrorRepeat
)

// FilterMode is WGPUFilterMode.
type FilterMode uint32

// The values of FilterMode.
const (
	FilterNearest FilterMode = iota + 1
	FilterLinear
)

// MipmapFilterMode is WGPUMipmapFilterMode.
type MipmapFilterMode uint32

// The values of MipmapFilterMode.
const (
	MipmapNearest MipmapFilterMode = iota + 1
	MipmapLinear
)

// CompareFunction is WGPUCompareFunction.
type CompareFunction uint32

// The values of CompareFunction.
const (
	CompareNever CompareFunction = iota + 1
	CompareLess
	CompareEqual
	CompareLessEqual
	CompareGreater
	CompareNotEqual
	CompareGreaterEqual
	CompareAlways
)

// TextureDimension is WGPUTextureDimension.
type TextureDimension uint32

// The values of TextureDimension.
const (
	Dimension1D TextureDimension = iota + 1
	Dimension2D
	Dimension3D
)

// TextureViewDimension is WGPUTextureViewDimension.
type TextureViewDimension uint32

// The values of TextureViewDimension.
const (
	View1D TextureViewDimension = iota + 1
	View2D
	View2DArray
	ViewCube
	ViewCubeArray
	View3D
)

// TextureAspect is WGPUTextureAspect.
type TextureAspect uint32

// The values of TextureAspect.
const (
	AspectAll TextureAspect = iota + 1
	AspectStencilOnly
	AspectDepthOnly
)

// BufferBindingType is WGPUBufferBindingType.
type BufferBindingType uint32

// The values of BufferBindingType.
const (
	BindingUniform BufferBindingType = iota + 2
	BindingStorage
	BindingReadOnlyStorage
)

// SamplerBindingType is WGPUSamplerBindingType.
type SamplerBindingType uint32

// The values of SamplerBindingType.
const (
	SamplerFiltering SamplerBindingType = iota + 2
	SamplerNonFiltering
	SamplerComparison
)

// TextureSampleType is WGPUTextureSampleType.
type TextureSampleType uint32

// The values of TextureSampleType.
const (
	SampleFloat TextureSampleType = iota + 2
	SampleUnfilterableFloat
	SampleDepth
	SampleSint
	SampleUint
)

// StorageTextureAccess is WGPUStorageTextureAccess.
type StorageTextureAccess uint32

// The values of StorageTextureAccess.
const (
	AccessWriteOnly StorageTextureAccess = iota + 2
	AccessReadOnly
	AccessReadWrite
)

// VertexStepMode is WGPUVertexStepMode.
type VertexStepMode uint32

// The values of VertexStepMode.
const (
	StepVertex VertexStepMode = iota + 2
	StepInstance
)

// IndexFormat is WGPUIndexFormat.
type IndexFormat uint32

// The values of IndexFormat.
const (
	IndexUint16 IndexFormat = iota + 1
	IndexUint32
)

// PrimitiveTopology is WGPUPrimitiveTopology.
type PrimitiveTopology uint32

// The values of PrimitiveTopology.
const (
	TopologyPointList PrimitiveTopology = iota + 1
	TopologyLineList
	TopologyLineStrip
	TopologyTriangleList
	TopologyTriangleStrip
)

// FrontFace is WGPUFrontFace.
type FrontFace uint32

// The values of FrontFace.
const (
	FrontCCW FrontFace = iota + 1
	FrontCW
)

// CullMode is WGPUCullMode.
type CullMode uint32

// The values of CullMode.
const (
	CullNone CullMode = iota + 1
	CullFront
	CullBack
)

// OptionalBool is WGPUOptionalBool.
type OptionalBool uint32

// The values of OptionalBool.
const (
	OptionalFalse OptionalBool = iota
	OptionalTrue
)

// StencilOperation is WGPUStencilOperation.
type StencilOperation uint32

// The values of StencilOperation.
const (
	StencilKeep StencilOperation = iota + 1
	StencilZero
	StencilReplace
	StencilInvert
	StencilIncrementClamp
	StencilDecrementClamp
	StencilIncrementWrap
	StencilDecrementWrap
)

// BlendOperation is WGPUBlendOperation.
type BlendOperation uint32

// The values of BlendOperation.
const (
	BlendAdd BlendOperation = iota + 1
	BlendSubtract
	BlendReverseSubtract
	BlendMin
	BlendMax
)

// BlendFactor is WGPUBlendFactor.
type BlendFactor uint32

// The values of BlendFactor.
const (
	FactorZero BlendFactor = iota + 1
	FactorOne
	FactorSrc
	FactorOneMinusSrc
	FactorSrcAlpha
	FactorOneMinusSrcAlpha
	FactorDst
	FactorOneMinusDst
	FactorDstAlpha
	FactorOneMinusDstAlpha
	FactorSrcAlphaSaturated
	FactorConstant
	FactorOneMinusConstant
	FactorSrc1
	FactorOneMinusSrc1
	FactorSrc1Alpha
	FactorOneMinusSrc1Alpha
)

// LoadOp is WGPULoadOp.
type LoadOp uint32

// The values of LoadOp.
const (
	LoadOpLoad LoadOp = iota + 1
	LoadOpClear
)

// StoreOp is WGPUStoreOp.
type StoreOp uint32

// The values of StoreOp.
const (
	StoreOpStore StoreOp = iota + 1
	StoreOpDiscard
)

// QueryType is WGPUQueryType.
type QueryType uint32

// The values of QueryType.
const (
	QueryOcclusion QueryType = iota + 1
	QueryTimestamp
)

// PresentMode is WGPUPresentMode.
type PresentMode uint32

// The values of PresentMode.
const (
	PresentFifo PresentMode = iota + 1
	PresentFifoRelaxed
	PresentImmediate
	PresentMailbox
)

// CompositeAlphaMode is WGPUCompositeAlphaMode.
type CompositeAlphaMode uint32

// The values of CompositeAlphaMode.
const (
	AlphaAuto CompositeAlphaMode = iota
	AlphaOpaque
	AlphaPremultiplied
	AlphaUnpremultiplied
	AlphaInherit
)

// SurfaceGetCurrentTextureStatus is WGPUSurfaceGetCurrentTextureStatus.
type SurfaceGetCurrentTextureStatus uint32

// The values of SurfaceGetCurrentTextureStatus.
const (
	SurfaceSuccessOptimal SurfaceGetCurrentTextureStatus = iota + 1
	SurfaceSuccessSuboptimal
	SurfaceTimeout
	SurfaceOutdated
	SurfaceLost
	SurfaceOutOfMemory
	SurfaceDeviceLost
	SurfaceError
)
