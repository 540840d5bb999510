//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpunative

// InstanceDescriptor is WGPUInstanceDescriptor.
type InstanceDescriptor struct {
	Next     *Chain
	Features InstanceCapabilities
}

// InstanceCapabilities is WGPUInstanceCapabilities.
type InstanceCapabilities struct {
	Next                 *Chain
	TimedWaitAnyEnable   Bool
	TimedWaitAnyMaxCount uintptr
}

// InstanceExtras is WGPUInstanceExtras.
type InstanceExtras struct {
	Chain                   Chain
	Backends                InstanceBackend
	Flags                   uint64
	Dx12ShaderCompiler      uint32
	Gles3MinorVersion       uint32
	GlFenceBehaviour        uint32
	DxcPath                 String
	DxcMaxShaderModel       uint32
	Dx12PresentationSystem  uint32
	BudgetForDeviceCreation *uint8
	BudgetForDeviceLoss     *uint8
}

// AdapterInfo is WGPUAdapterInfo.
type AdapterInfo struct {
	Next         *Chain
	Vendor       String
	Architecture String
	Device       String
	Description  String
	BackendType  BackendType
	AdapterType  AdapterType
	VendorID     uint32
	DeviceID     uint32
}

// Limits is WGPULimits.
type Limits struct {
	Next                                      *Chain
	MaxTextureDimension1D                     uint32
	MaxTextureDimension2D                     uint32
	MaxTextureDimension3D                     uint32
	MaxTextureArrayLayers                     uint32
	MaxBindGroups                             uint32
	MaxBindGroupsPlusVertexBuffers            uint32
	MaxBindingsPerBindGroup                   uint32
	MaxDynamicUniformBuffersPerPipelineLayout uint32
	MaxDynamicStorageBuffersPerPipelineLayout uint32
	MaxSampledTexturesPerShaderStage          uint32
	MaxSamplersPerShaderStage                 uint32
	MaxStorageBuffersPerShaderStage           uint32
	MaxStorageTexturesPerShaderStage          uint32
	MaxUniformBuffersPerShaderStage           uint32
	MaxUniformBufferBindingSize               uint64
	MaxStorageBufferBindingSize               uint64
	MinUniformBufferOffsetAlignment           uint32
	MinStorageBufferOffsetAlignment           uint32
	MaxVertexBuffers                          uint32
	MaxBufferSize                             uint64
	MaxVertexAttributes                       uint32
	MaxVertexBufferArrayStride                uint32
	MaxInterStageShaderVariables              uint32
	MaxColorAttachments                       uint32
	MaxColorAttachmentBytesPerSample          uint32
	MaxComputeWorkgroupStorageSize            uint32
	MaxComputeInvocationsPerWorkgroup         uint32
	MaxComputeWorkgroupSizeX                  uint32
	MaxComputeWorkgroupSizeY                  uint32
	MaxComputeWorkgroupSizeZ                  uint32
	MaxComputeWorkgroupsPerDimension          uint32
}

// NativeLimits is WGPUNativeLimits.
type NativeLimits struct {
	Chain                 Chain
	MaxPushConstantSize   uint32
	MaxNonSamplerBindings uint32
}

// DeviceDescriptor is WGPUDeviceDescriptor.
type DeviceDescriptor struct {
	Next             *Chain
	Label            String
	RequiredFeatures Array[FeatureName]
	RequiredLimits   *Limits
	DefaultQueue     QueueDescriptor
	lost             callbackInfo
	uncaptured       errorCallbackInfo
}

// QueueDescriptor is WGPUQueueDescriptor.
type QueueDescriptor struct {
	Next  *Chain
	Label String
}

// BufferDescriptor is WGPUBufferDescriptor.
type BufferDescriptor struct {
	Next             *Chain
	Label            String
	Usage            BufferUsage
	Size             uint64
	MappedAtCreation Bool
}

// Extent3D is WGPUExtent3D.
type Extent3D struct {
	Width              uint32
	Height             uint32
	DepthOrArrayLayers uint32
}

// Origin3D is WGPUOrigin3D.
type Origin3D struct {
	X uint32
	Y uint32
	Z uint32
}

// TextureDescriptor is WGPUTextureDescriptor.
type TextureDescriptor struct {
	Next          *Chain
	Label         String
	Usage         TextureUsage
	Dimension     TextureDimension
	Size          Extent3D
	Format        TextureFormat
	MipLevelCount uint32
	SampleCount   uint32
	ViewFormats   Array[TextureFormat]
}

// TextureViewDescriptor is WGPUTextureViewDescriptor.
type TextureViewDescriptor struct {
	Next            *Chain
	Label           String
	Format          TextureFormat
	Dimension       TextureViewDimension
	BaseMipLevel    uint32
	MipLevelCount   uint32
	BaseArrayLayer  uint32
	ArrayLayerCount uint32
	Aspect          TextureAspect
	Usage           TextureUsage
}

// SamplerDescriptor is WGPUSamplerDescriptor.
type SamplerDescriptor struct {
	Next          *Chain
	Label         String
	AddressModeU  AddressMode
	AddressModeV  AddressMode
	AddressModeW  AddressMode
	MagFilter     FilterMode
	MinFilter     FilterMode
	MipmapFilter  MipmapFilterMode
	LodMinClamp   float32
	LodMaxClamp   float32
	Compare       CompareFunction
	MaxAnisotropy uint16
}

// QuerySetDescriptor is WGPUQuerySetDescriptor.
type QuerySetDescriptor struct {
	Next  *Chain
	Label String
	Type  QueryType
	Count uint32
}

// TexelCopyBufferLayout is WGPUTexelCopyBufferLayout.
type TexelCopyBufferLayout struct {
	Offset       uint64
	BytesPerRow  uint32
	RowsPerImage uint32
}

// TexelCopyBufferInfo is WGPUTexelCopyBufferInfo.
type TexelCopyBufferInfo struct {
	Layout TexelCopyBufferLayout
	Buffer Buffer
}

// TexelCopyTextureInfo is WGPUTexelCopyTextureInfo.
type TexelCopyTextureInfo struct {
	Texture  Texture
	MipLevel uint32
	Origin   Origin3D
	Aspect   TextureAspect
}

// Color is WGPUColor.
type Color struct {
	R float64
	G float64
	B float64
	A float64
}

// ComputePassDescriptor is WGPUComputePassDescriptor.
type ComputePassDescriptor struct {
	Next            *Chain
	Label           String
	TimestampWrites *TimestampWrites
}

// TimestampWrites is WGPUComputePassTimestampWrites and WGPURenderPassTimestampWrites.
type TimestampWrites struct {
	QuerySet                  QuerySet
	BeginningOfPassWriteIndex uint32
	EndOfPassWriteIndex       uint32
}

// RenderPassDescriptor is WGPURenderPassDescriptor.
type RenderPassDescriptor struct {
	Next                   *Chain
	Label                  String
	ColorAttachments       Array[RenderPassColorAttachment]
	DepthStencilAttachment *RenderPassDepthStencilAttachment
	OcclusionQuerySet      QuerySet
	TimestampWrites        *TimestampWrites
}

// RenderPassColorAttachment is WGPURenderPassColorAttachment.
type RenderPassColorAttachment struct {
	Next          *Chain
	View          TextureView
	DepthSlice    uint32
	ResolveTarget TextureView
	LoadOp        LoadOp
	StoreOp       StoreOp
	ClearValue    Color
}

// RenderPassDepthStencilAttachment is WGPURenderPassDepthStencilAttachment.
type RenderPassDepthStencilAttachment struct {
	View              TextureView
	DepthLoadOp       LoadOp
	DepthStoreOp      StoreOp
	DepthClearValue   float32
	DepthReadOnly     Bool
	StencilLoadOp     LoadOp
	StencilStoreOp    StoreOp
	StencilClearValue uint32
	StencilReadOnly   Bool
}

// SurfaceDescriptor is WGPUSurfaceDescriptor.
type SurfaceDescriptor struct {
	Next  *Chain
	Label String
}

// SurfaceSourceMetalLayer is WGPUSurfaceSourceMetalLayer.
type SurfaceSourceMetalLayer struct {
	Chain Chain
	Layer uintptr
}

// SurfaceSourceWindowsHWND is WGPUSurfaceSourceWindowsHWND.
type SurfaceSourceWindowsHWND struct {
	Chain     Chain
	HInstance uintptr
	HWND      uintptr
}

// SurfaceSourceXlibWindow is WGPUSurfaceSourceXlibWindow.
type SurfaceSourceXlibWindow struct {
	Chain   Chain
	Display uintptr
	Window  uint64
}

// SurfaceSourceWaylandSurface is WGPUSurfaceSourceWaylandSurface.
type SurfaceSourceWaylandSurface struct {
	Chain   Chain
	Display uintptr
	Surface uintptr
}

// SurfaceCapabilities is WGPUSurfaceCapabilities.
type SurfaceCapabilities struct {
	Next         *Chain
	Usages       TextureUsage
	Formats      Array[TextureFormat]
	PresentModes Array[PresentMode]
	AlphaModes   Array[CompositeAlphaMode]
}

// SurfaceConfiguration is WGPUSurfaceConfiguration.
type SurfaceConfiguration struct {
	Next        *Chain
	Device      Device
	Format      TextureFormat
	Usage       TextureUsage
	Width       uint32
	Height      uint32
	ViewFormats Array[TextureFormat]
	AlphaMode   CompositeAlphaMode
	PresentMode PresentMode
}

// SurfaceTexture is WGPUSurfaceTexture.
type SurfaceTexture struct {
	Next    *Chain
	Texture Texture
	Status  SurfaceGetCurrentTextureStatus
}
