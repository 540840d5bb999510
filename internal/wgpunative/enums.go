//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpunative

// AdapterType is WGPUAdapterType.
type AdapterType uint32

// Values of AdapterType.
const (
	AdapterDiscreteGPU AdapterType = 1
	AdapterCPU         AdapterType = 3
)

// BackendType is WGPUBackendType.
type BackendType uint32

// ErrorType is WGPUErrorType.
type ErrorType uint32

// Values of ErrorType.
const (
	ErrorValidation  ErrorType = 2
	ErrorOutOfMemory ErrorType = 3
	ErrorInternal    ErrorType = 4
)

// AddressMode is WGPUAddressMode.
type AddressMode uint32

// Values of AddressMode.
const (
	AddressClampToEdge  AddressMode = 1
	AddressMirrorRepeat AddressMode = 3
)

// FilterMode is WGPUFilterMode.
type FilterMode uint32

// FilterNearest is the only value of FilterMode that glint names.
const FilterNearest FilterMode = 1

// MipmapFilterMode is WGPUMipmapFilterMode.
type MipmapFilterMode uint32

// MipmapNearest is the only value of MipmapFilterMode that glint names.
const MipmapNearest MipmapFilterMode = 1

// CompareFunction is WGPUCompareFunction.
type CompareFunction uint32

// CompareAlways is the only value of CompareFunction that glint names.
const CompareAlways CompareFunction = 8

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

// View3D is the only value of TextureViewDimension that glint names.
const View3D TextureViewDimension = 6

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

// Values of TextureSampleType.
const (
	SampleFloat TextureSampleType = 2
	SampleUint  TextureSampleType = 6
)

// StorageTextureAccess is WGPUStorageTextureAccess.
type StorageTextureAccess uint32

// Values of StorageTextureAccess.
const (
	AccessWriteOnly StorageTextureAccess = 2
	AccessReadWrite StorageTextureAccess = 4
)

// VertexStepMode is WGPUVertexStepMode.
type VertexStepMode uint32

// StepVertex is the only value of VertexStepMode that glint names.
const StepVertex VertexStepMode = 2

// IndexFormat is WGPUIndexFormat.
type IndexFormat uint32

// IndexUint32 is the only value of IndexFormat that glint names.
const IndexUint32 IndexFormat = 2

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

// FrontCCW is the only value of FrontFace that glint names.
const FrontCCW FrontFace = 1

// CullMode is WGPUCullMode.
type CullMode uint32

// Values of CullMode.
const (
	CullNone CullMode = 1
	CullBack CullMode = 3
)

// OptionalBool is WGPUOptionalBool.
type OptionalBool uint32

// StencilOperation is WGPUStencilOperation.
type StencilOperation uint32

// Values of StencilOperation.
const (
	StencilKeep          StencilOperation = 1
	StencilDecrementWrap StencilOperation = 8
)

// BlendOperation is WGPUBlendOperation.
type BlendOperation uint32

// Values of BlendOperation.
const (
	BlendAdd BlendOperation = 1
	BlendMax BlendOperation = 5
)

// BlendFactor is WGPUBlendFactor.
type BlendFactor uint32

// FactorOneMinusSrc1Alpha is the only value of BlendFactor that glint names.
const FactorOneMinusSrc1Alpha BlendFactor = 17

// LoadOp is WGPULoadOp.
type LoadOp uint32

// The values of LoadOp.
const (
	LoadOpLoad LoadOp = iota + 1
	LoadOpClear
)

// StoreOp is WGPUStoreOp.
type StoreOp uint32

// StoreOpStore is the only value of StoreOp that glint names.
const StoreOpStore StoreOp = 1

// QueryType is WGPUQueryType.
type QueryType uint32

// QueryOcclusion is the only value of QueryType that glint names.
const QueryOcclusion QueryType = 1

// PresentMode is WGPUPresentMode.
type PresentMode uint32

// Values of PresentMode.
const (
	PresentFifo      PresentMode = 1
	PresentImmediate PresentMode = 3
	PresentMailbox   PresentMode = 4
)

// CompositeAlphaMode is WGPUCompositeAlphaMode.
type CompositeAlphaMode uint32

// AlphaAuto is the only value of CompositeAlphaMode that glint names.
const AlphaAuto CompositeAlphaMode = 0

// SurfaceGetCurrentTextureStatus is WGPUSurfaceGetCurrentTextureStatus.
type SurfaceGetCurrentTextureStatus uint32

// Values of SurfaceGetCurrentTextureStatus.
const (
	SurfaceSuccessOptimal    SurfaceGetCurrentTextureStatus = 1
	SurfaceSuccessSuboptimal SurfaceGetCurrentTextureStatus = 2
	SurfaceTimeout           SurfaceGetCurrentTextureStatus = 3
	SurfaceOutdated          SurfaceGetCurrentTextureStatus = 4
)
