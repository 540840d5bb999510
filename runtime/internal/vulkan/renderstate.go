//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import (
	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/vk"
)

// This file translates the fixed-function state of a render pipeline.

var (
	inputRates = [...]uint32{gpu.StepVertex: vk.VertexInputRateVertex, gpu.StepInstance: vk.VertexInputRateInstance}
	topologies = [...]uint32{
		gpu.PointList: vk.PrimitiveTopologyPointList,
		gpu.LineList:  vk.PrimitiveTopologyLineList, gpu.LineStrip: vk.PrimitiveTopologyLineStrip,
		gpu.TriangleList: vk.PrimitiveTopologyTriangleList, gpu.TriangleStrip: vk.PrimitiveTopologyTriangleStrip,
	}
	frontFaces = [...]uint32{gpu.FrontCCW: vk.FrontFaceCounterClockwise, gpu.FrontCW: vk.FrontFaceClockwise}
	cullModes  = [...]uint32{gpu.CullNone: vk.CullModeNone, gpu.CullFront: vk.CullModeFront, gpu.CullBack: vk.CullModeBack}
	stencilOps = [...]uint32{
		gpu.StencilKeep:           vk.StencilOpKeep,
		gpu.StencilZero:           vk.StencilOpZero,
		gpu.StencilReplace:        vk.StencilOpReplace,
		gpu.StencilInvert:         vk.StencilOpInvert,
		gpu.StencilIncrementClamp: vk.StencilOpIncrementAndClamp,
		gpu.StencilDecrementClamp: vk.StencilOpDecrementAndClamp,
		gpu.StencilIncrementWrap:  vk.StencilOpIncrementAndWrap,
		gpu.StencilDecrementWrap:  vk.StencilOpDecrementAndWrap,
	}
	blendOps = [...]uint32{
		gpu.BlendAdd: vk.BlendOpAdd, gpu.BlendSubtract: vk.BlendOpSubtract, gpu.BlendReverseSubtract: vk.BlendOpReverseSubtract,
		gpu.BlendMin: vk.BlendOpMin, gpu.BlendMax: vk.BlendOpMax,
	}
	blendFactors = [...]uint32{
		gpu.BlendZero:              vk.BlendFactorZero,
		gpu.BlendOne:               vk.BlendFactorOne,
		gpu.BlendSrc:               vk.BlendFactorSrcColor,
		gpu.BlendOneMinusSrc:       vk.BlendFactorOneMinusSrcColor,
		gpu.BlendSrcAlpha:          vk.BlendFactorSrcAlpha,
		gpu.BlendOneMinusSrcAlpha:  vk.BlendFactorOneMinusSrcAlpha,
		gpu.BlendDst:               vk.BlendFactorDstColor,
		gpu.BlendOneMinusDst:       vk.BlendFactorOneMinusDstColor,
		gpu.BlendDstAlpha:          vk.BlendFactorDstAlpha,
		gpu.BlendOneMinusDstAlpha:  vk.BlendFactorOneMinusDstAlpha,
		gpu.BlendSrcAlphaSaturated: vk.BlendFactorSrcAlphaSaturate,
		gpu.BlendConstant:          vk.BlendFactorConstantColor,
		gpu.BlendOneMinusConstant:  vk.BlendFactorOneMinusConstantColor,
		gpu.BlendSrc1:              vk.BlendFactorSrc1Color,
		gpu.BlendOneMinusSrc1:      vk.BlendFactorOneMinusSrc1Color,
		gpu.BlendSrc1Alpha:         vk.BlendFactorSrc1Alpha,
		gpu.BlendOneMinusSrc1Alpha: vk.BlendFactorOneMinusSrc1Alpha,
	}
)

func vertexInput(buffers []gpu.VertexBufferLayout) *vk.PipelineVertexInputStateCreateInfo {
	var bindings []vk.VertexInputBindingDescription
	var attributes []vk.VertexInputAttributeDescription
	for slot, b := range buffers {
		if len(b.Attributes) > 0 {
			bindings = append(bindings, vk.VertexInputBindingDescription{
				Binding: uint32(slot), Stride: uint32(b.ArrayStride), InputRate: inputRates[b.StepMode],
			})
		}
		for _, a := range b.Attributes {
			attributes = append(attributes, vk.VertexInputAttributeDescription{
				Location: a.ShaderLocation, Binding: uint32(slot), Format: vertexFormats[a.Format], Offset: uint32(a.Offset),
			})
		}
	}
	return &vk.PipelineVertexInputStateCreateInfo{
		SType:                         vk.STypePipelineVertexInputStateCreateInfo,
		VertexBindingDescriptionCount: vk.Len(bindings), VertexBindingDescriptions: vk.First(bindings),
		VertexAttributeDescriptionCount: vk.Len(attributes), VertexAttributeDescriptions: vk.First(attributes),
	}
}

func inputAssembly(t gpu.Topology) *vk.PipelineInputAssemblyStateCreateInfo {
	return &vk.PipelineInputAssemblyStateCreateInfo{
		SType: vk.STypePipelineInputAssemblyStateCreateInfo, Topology: topologies[t],
		PrimitiveRestartEnable: vk.Bool(t == gpu.LineStrip || t == gpu.TriangleStrip),
	}
}

func rasterization(p gpu.PrimitiveState, ds gpu.DepthStencilState, have *featureSet) *vk.PipelineRasterizationStateCreateInfo {
	info := &vk.PipelineRasterizationStateCreateInfo{
		SType:                   vk.STypePipelineRasterizationStateCreateInfo,
		DepthClampEnable:        vk.Bool(p.UnclippedDepth), // which also turns clipping off
		CullMode:                cullModes[p.CullMode],
		FrontFace:               frontFaces[p.FrontFace],
		DepthBiasEnable:         vk.Bool(ds.DepthBias != 0 || ds.DepthBiasSlopeScale != 0),
		DepthBiasConstantFactor: float32(ds.DepthBias),
		DepthBiasClamp:          ds.DepthBiasClamp,
		DepthBiasSlopeFactor:    ds.DepthBiasSlopeScale,
		LineWidth:               1,
	}
	// WebGPU clamps a depth to the viewport even where it clips, which matters once a
	// shader or a bias has changed it. Only an extension lets Vulkan do both.
	if have.core.DepthClamp&have.depthClip.DepthClipEnable != 0 && !p.UnclippedDepth {
		info.DepthClampEnable = 1
		vk.Link(&info.Next, &vk.PipelineRasterizationDepthClipStateCreateInfo{DepthClipEnable: 1},
			vk.STypePipelineRasterizationDepthClipStateCreateInfo)
	}
	return info
}

func depthStencil(ds gpu.DepthStencilState) *vk.PipelineDepthStencilStateCreateInfo {
	always := gpu.StencilFaceState{Compare: gpu.CompareAlways}
	face := func(f gpu.StencilFaceState) vk.StencilOpState {
		return vk.StencilOpState{
			FailOp: stencilOps[f.FailOp], PassOp: stencilOps[f.PassOp], DepthFailOp: stencilOps[f.DepthFailOp],
			CompareOp: compareOps[f.Compare], CompareMask: ds.StencilReadMask, WriteMask: ds.StencilWriteMask,
		}
	}
	info := ds.Format.Info()
	return &vk.PipelineDepthStencilStateCreateInfo{
		SType:             vk.STypePipelineDepthStencilStateCreateInfo,
		DepthTestEnable:   vk.Bool(info.Depth && (ds.DepthWrite || ds.DepthCompare != gpu.CompareAlways)),
		DepthWriteEnable:  vk.Bool(ds.DepthWrite),
		DepthCompareOp:    compareOps[ds.DepthCompare],
		StencilTestEnable: vk.Bool(info.Stencil && (ds.StencilFront != always || ds.StencilBack != always)),
		Front:             face(ds.StencilFront),
		Back:              face(ds.StencilBack),
	}
}

func colorBlend(targets []gpu.ColorTargetState) *vk.PipelineColorBlendStateCreateInfo {
	states := make([]vk.PipelineColorBlendAttachmentState, len(targets))
	for i, t := range targets {
		if t.Format == gpu.FormatUndefined {
			continue
		}
		color, alpha := t.Blend.Color, t.Blend.Alpha
		states[i] = vk.PipelineColorBlendAttachmentState{
			BlendEnable:         vk.Bool(t.Blend != gpu.BlendState{}),
			SrcColorBlendFactor: blendFactors[color.SrcFactor], DstColorBlendFactor: blendFactors[color.DstFactor],
			SrcAlphaBlendFactor: blendFactors[alpha.SrcFactor], DstAlphaBlendFactor: blendFactors[alpha.DstFactor],
			ColorBlendOp: blendOps[color.Operation], AlphaBlendOp: blendOps[alpha.Operation],
			ColorWriteMask: uint32(t.WriteMask & gpu.WriteAll), // The bits are Vulkan's.
		}
	}
	return &vk.PipelineColorBlendStateCreateInfo{
		SType: vk.STypePipelineColorBlendStateCreateInfo, AttachmentCount: vk.Len(states), Attachments: vk.First(states),
	}
}
