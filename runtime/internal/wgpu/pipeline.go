//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpu

import (
	"slices"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir/pass"
	native "github.com/glint/glint/internal/wgpunative"
	"github.com/glint/glint/runtime/internal/driver"
	"github.com/glint/glint/shader"
)

func (d *device) compile(label string, stage *shader.Stage, fixed pass.FixedFunction) (*object[native.ShaderModule], error) {
	code, err := d.translate(stage, fixed)
	if err != nil {
		return nil, err
	}
	return create(d, func() native.ShaderModule { return d.handle.CreateWGSLModule(label, code) })
}

func (d *device) CreateComputePipeline(desc *driver.ComputePipelineDescriptor) (driver.Pipeline, error) {
	module, err := d.compile(desc.Label, desc.Stage, pass.FixedFunction{})
	if err != nil {
		return nil, err
	}
	defer module.Destroy()
	return plain(d, func() native.ComputePipeline {
		return d.handle.CreateComputePipeline(&native.ComputePipelineDescriptor{
			Label:   native.StringOf(desc.Label),
			Layout:  desc.Layout.(*pipelineLayout).compute.handle,
			Compute: native.ComputeState{Module: module.handle, EntryPoint: native.NoString},
		})
	})
}

type renderPipeline struct {
	*object[native.RenderPipeline]
	// wgpu-native cannot leave a vertex buffer slot unused, so the used ones
	// are packed. This lists the caller's slot for each.
	slots   []int
	clamped *clampedPipelines // nil unless the fragment shader writes frag_depth
}

func (p *renderPipeline) Destroy() {
	p.object.Destroy()
	if p.clamped != nil {
		p.clamped.destroy(p.queue)
	}
}

func (d *device) CreateRenderPipeline(desc *driver.RenderPipelineDescriptor) (driver.Pipeline, error) {
	buffers, slots, bgra := vertexBuffers(desc.Buffers)
	vertex, err := d.compile(desc.Label, desc.Vertex, pass.FixedFunction{BGRA: bgra})
	if err != nil {
		return nil, err
	}
	defer vertex.Destroy()
	converted := &native.RenderPipelineDescriptor{
		Label:  native.StringOf(desc.Label),
		Layout: desc.Layout.(*pipelineLayout).render.handle,
		Vertex: native.VertexState{Module: vertex.handle, EntryPoint: native.NoString, Buffers: native.LayOut(buffers)},
		Primitive: native.PrimitiveState{
			Topology:         topologies[desc.Primitive.Topology],
			StripIndexFormat: native.IndexFormat(desc.Primitive.StripIndexFormat),
			FrontFace:        from(native.FrontFaceCCW, desc.Primitive.FrontFace),
			CullMode:         from(native.CullModeNone, desc.Primitive.CullMode),
			UnclippedDepth:   native.BoolOf(desc.Primitive.UnclippedDepth),
		},
		DepthStencil: depthStencil(&desc.DepthStencil),
		Multisample: native.MultisampleState{
			Count: desc.Multisample.Count, Mask: desc.Multisample.Mask,
			AlphaToCoverageEnabled: native.BoolOf(desc.Multisample.AlphaToCoverage),
		},
	}
	if desc.Fragment != nil {
		fragment, err := d.compile(desc.Label, desc.Fragment, pass.FixedFunction{DualSource: dualSource(desc.Targets)})
		if err != nil {
			return nil, err
		}
		defer fragment.Destroy()
		converted.Fragment = &native.FragmentState{
			Module: fragment.handle, EntryPoint: native.NoString, Targets: native.ArrayOf(colorTargets(desc.Targets)),
		}
	}
	o, err := create(d, func() native.RenderPipeline { return d.handle.CreateRenderPipeline(converted) })
	if err != nil {
		return nil, err
	}
	return &renderPipeline{o, slots, newClampedPipelines(converted, desc.Fragment)}, nil
}

// vertexBuffers also returns the locations in the format unorm8x4-bgra, over
// which wgpu-native would abort. The shader reorders those.
func vertexBuffers(layouts []gpu.VertexBufferLayout) (buffers []native.VertexBufferLayout, slots []int, bgra []uint32) {
	for slot, l := range layouts {
		if len(l.Attributes) == 0 {
			continue
		}
		attributes := make([]native.VertexAttribute, len(l.Attributes))
		for i, a := range l.Attributes {
			if a.Format == gpu.VertexUnorm8x4BGRA {
				a.Format = gpu.VertexUnorm8x4
				bgra = append(bgra, a.ShaderLocation)
			}
			attributes[i] = native.VertexAttribute{
				Format: native.VertexFormatNamed(a.Format.String()), Offset: a.Offset, ShaderLocation: a.ShaderLocation,
			}
		}
		slots = append(slots, slot)
		buffers = append(buffers, native.VertexBufferLayout{
			StepMode: from(native.VertexStepModeVertex(), l.StepMode), ArrayStride: l.ArrayStride, Attributes: native.LayOut(attributes),
		})
	}
	return buffers, slots, bgra
}

func depthStencil(s *gpu.DepthStencilState) *native.DepthStencilState {
	if s.Format == gpu.FormatUndefined {
		return nil
	}
	face := func(f gpu.StencilFaceState) native.StencilFaceState {
		return native.StencilFaceState{
			Compare: native.CompareFunction(f.Compare), FailOp: from(native.StencilOperationKeep, f.FailOp),
			DepthFailOp: from(native.StencilOperationKeep, f.DepthFailOp), PassOp: from(native.StencilOperationKeep, f.PassOp),
		}
	}
	return &native.DepthStencilState{
		Format:            formatOf(s.Format),
		DepthWriteEnabled: native.OptionalBool(native.BoolOf(s.DepthWrite)), DepthCompare: native.CompareFunction(s.DepthCompare),
		StencilFront: face(s.StencilFront), StencilBack: face(s.StencilBack),
		StencilReadMask: s.StencilReadMask, StencilWriteMask: s.StencilWriteMask,
		DepthBias: s.DepthBias, DepthBiasSlopeScale: s.DepthBiasSlopeScale, DepthBiasClamp: s.DepthBiasClamp,
	}
}

func dualSource(targets []gpu.ColorTargetState) bool {
	return slices.ContainsFunc(targets, func(t gpu.ColorTargetState) bool {
		color, alpha := t.Blend.Color, t.Blend.Alpha
		return max(color.SrcFactor, color.DstFactor, alpha.SrcFactor, alpha.DstFactor) >= gpu.BlendSrc1
	})
}

func colorTargets(states []gpu.ColorTargetState) []native.ColorTargetState {
	component := func(c gpu.BlendComponent) native.BlendComponent {
		return native.BlendComponent{
			Operation: from(native.BlendOperationAdd, c.Operation),
			SrcFactor: native.BlendFactor(c.SrcFactor), DstFactor: native.BlendFactor(c.DstFactor),
		}
	}
	targets := make([]native.ColorTargetState, len(states))
	for i, s := range states {
		targets[i] = native.ColorTargetState{Format: formatOf(s.Format), WriteMask: native.ColorWriteMask(s.WriteMask & gpu.WriteAll)}
		if s.Blend != (gpu.BlendState{}) {
			targets[i].Blend = &native.BlendState{Color: component(s.Blend.Color), Alpha: component(s.Blend.Alpha)}
		}
	}
	return targets
}
