//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpunative

// Release 27 has push constants, for given stages, where 29 has immediates. Their
// limit and their size are in extension structs until 29.0.1, which also swaps
// the last two parameters of the functions that set them.

var (
	computePassSetPushConstants = declareIn(Release27, Release27, "ComputePassEncoderSetPushConstants")
	renderPassSetPushConstants  = declareIn(Release27, Release27, "RenderPassEncoderSetPushConstants")
	computePassSetImmediates    = declareIn(Release29_0_0, Release29_0_1, "ComputePassEncoderSetImmediates")
	renderPassSetImmediates     = declareIn(Release29_0_0, Release29_0_1, "RenderPassEncoderSetImmediates")

	adapterGetLimits           = declare("AdapterGetLimits")
	deviceCreatePipelineLayout = declare("DeviceCreatePipelineLayout")
)

// RenderStages are the stages for which a render pass sets immediates.
const RenderStages = ShaderStageVertex | ShaderStageFragment

// GetLimits is wgpuAdapterGetLimits. The result has MaxImmediateSize in every release,
// and is chained to wgpu-native's own limits, so that RequestDevice can ask for them all.
func (a Adapter) GetLimits() *Limits {
	limits := new(Limits)
	chain := Chain{Type: STypeNativeLimits}
	maxImmediateSize := &limits.MaxImmediateSize
	switch loaded {
	case Release27:
		extra := &nativeLimits27{Chain: chain}
		limits.Next = &extra.Chain
		maxImmediateSize = &extra.MaxImmediateSize
	case Release29_0_0:
		extra := &nativeLimits29_0_0{Chain: chain}
		limits.Next = &extra.Chain
		maxImmediateSize = &extra.MaxImmediateSize
	case Release29_0_1:
		extra := &nativeLimits29_0_1{Chain: chain}
		limits.Next = &extra.Chain
	}
	callWith(adapterGetLimits, a, limits)
	limits.MaxImmediateSize = *maxImmediateSize
	return limits
}

// CreatePipelineLayout is wgpuDeviceCreatePipelineLayout. A layout with immediates
// serves one kind of pass, so stages is ShaderStageCompute or RenderStages.
func (d Device) CreatePipelineLayout(groups []BindGroupLayout, immediateSize uint32, stages ShaderStage) PipelineLayout {
	desc := &PipelineLayoutDescriptor{BindGroupLayouts: ArrayOf(groups), ImmediateSize: immediateSize}
	chain := Chain{Type: STypePipelineLayoutExtras}
	if immediateSize > 0 && loaded == Release27 {
		ranges := []PushConstantRange{{Stages: stages, End: immediateSize}}
		desc.Next = &(&pipelineLayoutExtras27{Chain: chain, PushConstantRanges: ArrayOf(ranges)}).Chain
	}
	if immediateSize > 0 && loaded == Release29_0_0 {
		desc.Next = &(&pipelineLayoutExtras29_0_0{Chain: chain, ImmediateDataSize: immediateSize}).Chain
	}
	return PipelineLayout(callWith(deviceCreatePipelineLayout, d, desc))
}

// SetImmediates is wgpuComputePassEncoderSetImmediates, from offset 0.
func (p ComputePass) SetImmediates(data []byte) {
	if loaded != Release27 {
		setImmediates(computePassSetImmediates, uintptr(p), data)
		return
	}
	c := begin()
	c.call(computePassSetPushConstants, uintptr(p), 0, uintptr(len(data)), holdSlice(c, data))
}

// SetImmediates is wgpuRenderPassEncoderSetImmediates, from offset 0.
func (p RenderPass) SetImmediates(data []byte) {
	if loaded != Release27 {
		setImmediates(renderPassSetImmediates, uintptr(p), data)
		return
	}
	c := begin()
	c.call(renderPassSetPushConstants, uintptr(p), uintptr(RenderStages), 0, uintptr(len(data)), holdSlice(c, data))
}

func setImmediates(function *proc, pass uintptr, data []byte) {
	c := begin()
	if loaded == Release29_0_0 {
		c.call(function, pass, 0, uintptr(len(data)), holdSlice(c, data))
	} else {
		c.call(function, pass, 0, holdSlice(c, data), uintptr(len(data)))
	}
}
