//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpunative

// BindGroupLayoutDescriptor is WGPUBindGroupLayoutDescriptor.
type BindGroupLayoutDescriptor struct {
	Next    *Chain
	Label   String
	Entries Array[BindGroupLayoutEntry]
}

// BindGroupLayoutEntry is WGPUBindGroupLayoutEntry.
type BindGroupLayoutEntry struct {
	Next           *Chain
	Binding        uint32
	Visibility     ShaderStage
	Buffer         BufferBindingLayout
	Sampler        SamplerBindingLayout
	Texture        TextureBindingLayout
	StorageTexture StorageTextureBindingLayout
}

// BufferBindingLayout is WGPUBufferBindingLayout.
type BufferBindingLayout struct {
	Next             *Chain
	Type             BufferBindingType
	HasDynamicOffset Bool
	MinBindingSize   uint64
}

// SamplerBindingLayout is WGPUSamplerBindingLayout.
type SamplerBindingLayout struct {
	Next *Chain
	Type SamplerBindingType
}

// TextureBindingLayout is WGPUTextureBindingLayout.
type TextureBindingLayout struct {
	Next          *Chain
	SampleType    TextureSampleType
	ViewDimension TextureViewDimension
	Multisampled  Bool
}

// StorageTextureBindingLayout is WGPUStorageTextureBindingLayout.
type StorageTextureBindingLayout struct {
	Next          *Chain
	Access        StorageTextureAccess
	Format        TextureFormat
	ViewDimension TextureViewDimension
}

// BindGroupDescriptor is WGPUBindGroupDescriptor.
type BindGroupDescriptor struct {
	Next    *Chain
	Label   String
	Layout  BindGroupLayout
	Entries Array[BindGroupEntry]
}

// BindGroupEntry is WGPUBindGroupEntry.
type BindGroupEntry struct {
	Next        *Chain
	Binding     uint32
	Buffer      Buffer
	Offset      uint64
	Size        uint64
	Sampler     Sampler
	TextureView TextureView
}

// PipelineLayoutDescriptor is WGPUPipelineLayoutDescriptor.
type PipelineLayoutDescriptor struct {
	Next             *Chain
	Label            String
	BindGroupLayouts Array[BindGroupLayout]
}

// PipelineLayoutExtras is WGPUPipelineLayoutExtras.
type PipelineLayoutExtras struct {
	Chain              Chain
	PushConstantRanges Array[PushConstantRange]
}

// PushConstantRange is WGPUPushConstantRange.
type PushConstantRange struct {
	Stages ShaderStage
	Start  uint32
	End    uint32
}

// ShaderModuleDescriptor is WGPUShaderModuleDescriptor.
type ShaderModuleDescriptor struct {
	Next  *Chain
	Label String
}

// ShaderSourceWGSL is WGPUShaderSourceWGSL.
type ShaderSourceWGSL struct {
	Chain Chain
	Code  String
}

// ConstantEntry is WGPUConstantEntry.
type ConstantEntry struct {
	Next  *Chain
	Key   String
	Value float64
}

// ProgrammableStageDescriptor is WGPUProgrammableStageDescriptor.
type ProgrammableStageDescriptor struct {
	Next       *Chain
	Module     ShaderModule
	EntryPoint String
	Constants  Array[ConstantEntry]
}

// ComputePipelineDescriptor is WGPUComputePipelineDescriptor.
type ComputePipelineDescriptor struct {
	Next    *Chain
	Label   String
	Layout  PipelineLayout
	Compute ProgrammableStageDescriptor
}

// RenderPipelineDescriptor is WGPURenderPipelineDescriptor.
type RenderPipelineDescriptor struct {
	Next         *Chain
	Label        String
	Layout       PipelineLayout
	Vertex       VertexState
	Primitive    PrimitiveState
	DepthStencil *DepthStencilState
	Multisample  MultisampleState
	Fragment     *FragmentState
}

// VertexState is WGPUVertexState.
type VertexState struct {
	Next       *Chain
	Module     ShaderModule
	EntryPoint String
	Constants  Array[ConstantEntry]
	Buffers    Array[VertexBufferLayout]
}

// VertexBufferLayout is WGPUVertexBufferLayout.
type VertexBufferLayout struct {
	StepMode    VertexStepMode
	ArrayStride uint64
	Attributes  Array[VertexAttribute]
}

// VertexAttribute is WGPUVertexAttribute.
type VertexAttribute struct {
	Format         VertexFormat
	Offset         uint64
	ShaderLocation uint32
}

// PrimitiveState is WGPUPrimitiveState.
type PrimitiveState struct {
	Next             *Chain
	Topology         PrimitiveTopology
	StripIndexFormat IndexFormat
	FrontFace        FrontFace
	CullMode         CullMode
	UnclippedDepth   Bool
}

// DepthStencilState is WGPUDepthStencilState.
type DepthStencilState struct {
	Next                *Chain
	Format              TextureFormat
	DepthWriteEnabled   OptionalBool
	DepthCompare        CompareFunction
	StencilFront        StencilFaceState
	StencilBack         StencilFaceState
	StencilReadMask     uint32
	StencilWriteMask    uint32
	DepthBias           int32
	DepthBiasSlopeScale float32
	DepthBiasClamp      float32
}

// StencilFaceState is WGPUStencilFaceState.
type StencilFaceState struct {
	Compare     CompareFunction
	FailOp      StencilOperation
	DepthFailOp StencilOperation
	PassOp      StencilOperation
}

// MultisampleState is WGPUMultisampleState.
type MultisampleState struct {
	Next                   *Chain
	Count                  uint32
	Mask                   uint32
	AlphaToCoverageEnabled Bool
}

// FragmentState is WGPUFragmentState.
type FragmentState struct {
	Next       *Chain
	Module     ShaderModule
	EntryPoint String
	Constants  Array[ConstantEntry]
	Targets    Array[ColorTargetState]
}

// ColorTargetState is WGPUColorTargetState.
type ColorTargetState struct {
	Next      *Chain
	Format    TextureFormat
	Blend     *BlendState
	WriteMask ColorWriteMask
}

// BlendState is WGPUBlendState.
type BlendState struct {
	Color BlendComponent
	Alpha BlendComponent
}

// BlendComponent is WGPUBlendComponent.
type BlendComponent struct {
	Operation BlendOperation
	SrcFactor BlendFactor
	DstFactor BlendFactor
}
