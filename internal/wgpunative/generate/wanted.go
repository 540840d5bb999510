package main

import "strings"

// wanted says what to take from the headers. Names lack the prefix WGPU.
type wanted struct {
	releases []string // in the order of wgpunative's Release

	// A field whose type is in none of these three lists becomes padding.
	structs    []string
	enums      []string // and flags: each member becomes a Go name
	namedEnums []string // each member is looked up by WebGPU's name for it

	// renamed gives one name to a type, field or enumerant that has had several.
	renamed map[string]string

	// changedSignatures are the functions and callbacks that are known to differ
	// between releases. Any other difference is an error, as calls are written by hand.
	changedSignatures []string
}

var glint = wanted{
	releases: []string{"27", "29.0.0", "29.0.1"},

	structs: strings.Fields(`
		Chain InstanceDescriptor InstanceExtras AdapterInfo Limits NativeLimits DeviceDescriptor
		BufferMapCallbackInfo QueueWorkDoneCallbackInfo RequestDeviceCallbackInfo
		DeviceLostCallbackInfo UncapturedErrorCallbackInfo

		BufferDescriptor TextureDescriptor TextureViewDescriptor SamplerDescriptor QuerySetDescriptor
		Extent3D Origin3D TexelCopyBufferLayout TexelCopyBufferInfo TexelCopyTextureInfo

		BindGroupLayoutDescriptor BindGroupLayoutEntry BufferBindingLayout SamplerBindingLayout
		TextureBindingLayout StorageTextureBindingLayout BindGroupDescriptor BindGroupEntry
		PipelineLayoutDescriptor PipelineLayoutExtras PushConstantRange

		ShaderModuleDescriptor ShaderSourceWGSL ComputePipelineDescriptor ComputeState
		RenderPipelineDescriptor VertexState VertexBufferLayout VertexAttribute PrimitiveState
		DepthStencilState StencilFaceState MultisampleState FragmentState ColorTargetState
		BlendState BlendComponent

		ComputePassDescriptor RenderPassDescriptor PassTimestampWrites RenderPassColorAttachment
		RenderPassDepthStencilAttachment Color

		SurfaceDescriptor SurfaceSourceMetalLayer SurfaceSourceWindowsHWND SurfaceSourceXlibWindow
		SurfaceSourceWaylandSurface SurfaceCapabilities SurfaceConfiguration SurfaceTexture`),

	enums: strings.Fields(`
		SType Status CallbackMode MapAsyncStatus ErrorType InstanceBackend InstanceFlag Dx12Compiler AdapterType
		BufferUsage MapMode TextureUsage TextureDimension TextureViewDimension TextureAspect
		AddressMode FilterMode MipmapFilterMode CompareFunction QueryType
		ShaderStage BufferBindingType SamplerBindingType TextureSampleType StorageTextureAccess
		VertexStepMode IndexFormat PrimitiveTopology FrontFace CullMode OptionalBool StencilOperation
		BlendOperation BlendFactor ColorWriteMask LoadOp StoreOp
		PresentMode CompositeAlphaMode SurfaceGetCurrentTextureStatus`),

	namedEnums: []string{"FeatureName", "TextureFormat", "VertexFormat"},

	renamed: map[string]string{
		"ChainedStruct":    "Chain",
		"ChainedStructOut": "Chain",
		"nextInChain":      "next",
		"sType":            "type",

		// wgpu.h adds to these enumerations of webgpu.h.
		"NativeFeature":       "FeatureName",
		"NativeTextureFormat": "TextureFormat",

		"ComputePassTimestampWrites":  "PassTimestampWrites",
		"RenderPassTimestampWrites":   "PassTimestampWrites",
		"ProgrammableStageDescriptor": "ComputeState",
		"maxPushConstantSize":         "maxImmediateSize",
		"PushConstants":               "Immediates",
		"ShaderPrimitiveIndex":        "PrimitiveIndex",
	},

	changedSignatures: []string{
		"QueueWorkDoneCallback", "ComputePassEncoderSetImmediates", "RenderPassEncoderSetImmediates",
		// glint calls none of these.
		"RenderBundleEncoderSetImmediates", "DeviceGetAdapterInfo", "InstanceGetWGSLLanguageFeatures",
	},
}
