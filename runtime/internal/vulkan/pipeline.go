//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import (
	"fmt"
	"hash"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/dl"
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/vk"
	"github.com/glint/glint/runtime/internal/driver"
	"github.com/glint/glint/runtime/internal/quirk"
	"github.com/glint/glint/shader"
)

type pipeline struct {
	handle    vk.Pipeline
	layout    *pipelineLayout
	bindPoint uint32
}

func (p *pipeline) Destroy() { p.layout.device.retire(p) }
func (p *pipeline) free()    { p.layout.device.disposer.add(p) }
func (p *pipeline) dispose() { p.layout.device.vk.DestroyPipeline(p.handle) }

// translate writes a stage as SPIR-V that suits the device and its driver's compiler.
func (d *device) translate(s *shader.Stage) ([]byte, error) {
	stage := (*ir.StageHandle)(s).Stage().For(ir.Consumer{
		Inlines:              true,
		MiscompilesFloatSign: d.adapter.workarounds.Has(quirk.FloatSignAsBits),
		MisroundsDoubles:     d.adapter.workarounds.Has(quirk.RoundDoublesByFloor),
		CentersDivisor:       d.adapter.workarounds.Has(quirk.CenteredFragCoordW),
	})
	return (*shader.Stage)(ir.NewStageHandle(stage)).SPIRV(d.spirv)
}

// compile makes a shader module, which the caller destroys, and adds its code to a key of the cache.
func (d *device) compile(s *shader.Stage, stage uint32, key hash.Hash) (vk.PipelineShaderStageCreateInfo, error) {
	info := vk.PipelineShaderStageCreateInfo{SType: vk.STypePipelineShaderStageCreateInfo, Stage: stage, Name: dl.CString("main")}
	if d.adapter.features.subgroupControl.SubgroupSizeControl != 0 {
		// Otherwise subgroup_size is the device's usual size, and not the one that runs.
		info.Flags = vk.PipelineShaderStageCreateAllowVaryingSubgroupSize
	}
	code, err := d.translate(s)
	if err != nil {
		return info, fmt.Errorf("%w: %w", driver.ErrUnsupported, err)
	}
	key.Write(code)
	info.Module, err = d.vk.CreateShaderModule(code)
	return info, failure("create a shader module", err)
}

func (d *device) CreateComputePipeline(desc *driver.ComputePipelineDescriptor) (driver.Pipeline, error) {
	key := d.cache.newKey()
	stage, err := d.compile(desc.Stage, vk.ShaderStageCompute, key)
	if err != nil {
		return nil, err
	}
	defer d.vk.DestroyShaderModule(stage.Module)
	s := (*ir.StageHandle)(desc.Stage).Stage()
	if err := d.fillSubgroups(s, &stage); err != nil {
		return nil, err
	}
	if s.SubgroupSize != 0 {
		most := d.adapter.subgroupSizes.MaxComputeWorkgroupSubgroups
		if s.Workgroup[0]*s.Workgroup[1]*s.Workgroup[2]/s.SubgroupSize > most {
			return nil, fmt.Errorf("%w: a workgroup of more than %d subgroups", driver.ErrUnsupported, most)
		}
		stage.Flags = vk.PipelineShaderStageCreateRequireFullSubgroups
		vk.Link(&stage.Next, &vk.PipelineShaderStageRequiredSubgroupSizeCreateInfo{RequiredSubgroupSize: s.SubgroupSize},
			vk.STypePipelineShaderStageRequiredSubgroupSizeCreateInfo)
	}
	layout := desc.Layout.(*pipelineLayout)
	info := vk.ComputePipelineCreateInfo{SType: vk.STypeComputePipelineCreateInfo, Stage: stage, Layout: layout.handle}
	handle, err := d.cache.create(key, func(c vk.PipelineCache) (vk.Pipeline, error) { return d.vk.CreateComputePipeline(c, &info) })
	if err != nil {
		return nil, failure("create a compute pipeline", err)
	}
	return &pipeline{handle, layout, vk.PipelineBindPointCompute}, nil
}

func (d *device) CreateRenderPipeline(desc *driver.RenderPipelineDescriptor) (driver.Pipeline, error) {
	key := d.cache.newKey()
	vertex, err := d.compile(desc.Vertex, vk.ShaderStageVertex, key)
	if err != nil {
		return nil, err
	}
	defer d.vk.DestroyShaderModule(vertex.Module)
	stages := []vk.PipelineShaderStageCreateInfo{vertex}
	if desc.Fragment != nil {
		fragment, err := d.compile(desc.Fragment, vk.ShaderStageFragment, key)
		if err != nil {
			return nil, err
		}
		defer d.vk.DestroyShaderModule(fragment.Module)
		stages = append(stages, fragment)
	}

	// Unused targets at the end do not count, here or in a pass.
	targets := desc.Targets
	for len(targets) > 0 && targets[len(targets)-1].Format == gpu.FormatUndefined {
		targets = targets[:len(targets)-1]
	}
	dynamic := []uint32{vk.DynamicStateViewport, vk.DynamicStateScissor, vk.DynamicStateBlendConstants, vk.DynamicStateStencilReference}
	layout := desc.Layout.(*pipelineLayout)
	info := vk.GraphicsPipelineCreateInfo{
		SType: vk.STypeGraphicsPipelineCreateInfo, StageCount: vk.Len(stages), Stages: vk.First(stages), Layout: layout.handle,
		VertexInputState:   vertexInput(desc.Buffers),
		InputAssemblyState: inputAssembly(desc.Primitive.Topology),
		RasterizationState: rasterization(desc.Primitive, desc.DepthStencil, &d.adapter.features),
		DepthStencilState:  depthStencil(desc.DepthStencil),
		ColorBlendState:    colorBlend(targets),
		ViewportState:      &vk.PipelineViewportStateCreateInfo{SType: vk.STypePipelineViewportStateCreateInfo, ViewportCount: 1, ScissorCount: 1},
		MultisampleState: &vk.PipelineMultisampleStateCreateInfo{
			SType: vk.STypePipelineMultisampleStateCreateInfo, RasterizationSamples: desc.Multisample.Count,
			SampleMask: new(desc.Multisample.Mask), AlphaToCoverageEnable: vk.Bool(desc.Multisample.AlphaToCoverage),
		},
		DynamicState: &vk.PipelineDynamicStateCreateInfo{
			SType: vk.STypePipelineDynamicStateCreateInfo, DynamicStateCount: vk.Len(dynamic), DynamicStates: vk.First(dynamic),
		},
	}
	vk.Link(&info.Next, d.attachmentFormats(targets, desc.DepthStencil.Format), vk.STypePipelineRenderingCreateInfo)
	handle, err := d.cache.create(key, func(c vk.PipelineCache) (vk.Pipeline, error) { return d.vk.CreateGraphicsPipeline(c, &info) })
	if err != nil {
		return nil, failure("create a render pipeline", err)
	}
	return &pipeline{handle, layout, vk.PipelineBindPointGraphics}, nil
}

func (d *device) attachmentFormats(targets []gpu.ColorTargetState, depthStencil gpu.TextureFormat) *vk.PipelineRenderingCreateInfo {
	formats := &d.adapter.formats
	colors := make([]uint32, len(targets))
	for i, t := range targets {
		colors[i] = formats[t.Format].format
	}
	info := &vk.PipelineRenderingCreateInfo{ColorAttachmentCount: vk.Len(colors), ColorAttachmentFormats: vk.First(colors)}
	if depthStencil.Info().Depth {
		info.DepthAttachmentFormat = formats[depthStencil].format
	}
	if depthStencil.Info().Stencil {
		info.StencilAttachmentFormat = formats[depthStencil].format
	}
	return info
}
