package replay

import (
	"encoding/json"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

type stage struct {
	Module     int
	EntryPoint string
	Constants  shader.Overrides
}

func (m *machine) stage(s stage) runtime.ProgrammableStage {
	return runtime.ProgrammableStage{Module: get[shader.Module](m, s.Module), Entry: s.EntryPoint, Overrides: s.Constants}
}

// A layoutID is the number of a pipeline layout, or 0 for "auto".
type layoutID int

func (id *layoutID) UnmarshalJSON(text []byte) error {
	if string(text) == `"auto"` {
		return nil
	}
	return json.Unmarshal(text, (*int)(id))
}

func (m *machine) computePipelineDescriptor() runtime.ComputePipelineDescriptor {
	d := arg[struct {
		Layout  layoutID
		Compute stage
	}](m, 0)
	return runtime.ComputePipelineDescriptor{Layout: get[runtime.PipelineLayout](m, int(d.Layout)), Compute: m.stage(d.Compute)}
}

func (m *machine) renderPipelineDescriptor() runtime.RenderPipelineDescriptor {
	d := arg[struct {
		Layout layoutID
		Vertex struct {
			stage
			Buffers []vertexBuffer
		}
		Fragment struct {
			stage
			Targets []colorTarget
		}
		Primitive    primitive
		DepthStencil depthStencil
		Multisample  multisample
	}](m, 0)
	desc := runtime.RenderPipelineDescriptor{
		Layout:       get[runtime.PipelineLayout](m, int(d.Layout)),
		Vertex:       m.stage(d.Vertex.stage),
		Fragment:     m.stage(d.Fragment.stage),
		Primitive:    d.Primitive.convert(),
		DepthStencil: d.DepthStencil.convert(),
		Multisample:  d.Multisample.convert(),
	}
	for _, b := range d.Vertex.Buffers {
		desc.Buffers = append(desc.Buffers, b.convert())
	}
	for _, t := range d.Fragment.Targets {
		desc.Targets = append(desc.Targets, t.convert())
	}
	return desc
}

type vertexBuffer struct {
	ArrayStride uint64
	StepMode    enum[gpu.VertexStepMode]
	Attributes  []struct {
		Format         enum[gpu.VertexFormat]
		Offset         uint64
		ShaderLocation uint32
	}
}

func (b vertexBuffer) convert() gpu.VertexBufferLayout {
	to := gpu.VertexBufferLayout{ArrayStride: b.ArrayStride, StepMode: b.StepMode.value}
	for _, a := range b.Attributes {
		to.Attributes = append(to.Attributes, gpu.VertexAttribute{Format: a.Format.value, Offset: a.Offset, ShaderLocation: a.ShaderLocation})
	}
	return to
}

type colorTarget struct {
	Format    format
	Blend     *struct{ Color, Alpha blendComponent }
	WriteMask *gpu.ColorWriteMask
}

func (t colorTarget) convert() gpu.ColorTargetState {
	to := gpu.ColorTargetState{Format: t.Format.value, WriteMask: spellZero(t.WriteMask, gpu.WriteNone)}
	if t.Blend != nil {
		to.Blend = gpu.BlendState{Color: t.Blend.Color.convert(), Alpha: t.Blend.Alpha.convert()}
	}
	return to
}

type blendComponent struct {
	Operation            enum[gpu.BlendOperation]
	SrcFactor, DstFactor enum[gpu.BlendFactor]
}

// convert spells out the default factors, since a zero BlendState means no blending.
func (b blendComponent) convert() gpu.BlendComponent {
	return gpu.BlendComponent{Operation: b.Operation.value, SrcFactor: b.SrcFactor.or(gpu.BlendOne), DstFactor: b.DstFactor.or(gpu.BlendZero)}
}

type primitive struct {
	Topology         enum[gpu.Topology]
	StripIndexFormat enum[gpu.IndexFormat]
	FrontFace        enum[gpu.FrontFace]
	CullMode         enum[gpu.CullMode]
	UnclippedDepth   bool
}

func (p primitive) convert() gpu.PrimitiveState {
	return gpu.PrimitiveState{
		Topology: p.Topology.value, StripIndexFormat: p.StripIndexFormat.value,
		FrontFace: p.FrontFace.value, CullMode: p.CullMode.value, UnclippedDepth: p.UnclippedDepth,
	}
}

type depthStencil struct {
	Format                              format
	DepthWriteEnabled                   bool
	DepthCompare                        enum[gpu.CompareFunction]
	StencilFront, StencilBack           stencilFace
	StencilReadMask, StencilWriteMask   *uint32
	DepthBias                           int32
	DepthBiasSlopeScale, DepthBiasClamp float32
}

func (s depthStencil) convert() gpu.DepthStencilState {
	return gpu.DepthStencilState{
		Format: s.Format.value, DepthWrite: s.DepthWriteEnabled, DepthCompare: s.DepthCompare.value,
		StencilFront: s.StencilFront.convert(), StencilBack: s.StencilBack.convert(),
		StencilReadMask: spellZero(s.StencilReadMask, gpu.NoBits), StencilWriteMask: spellZero(s.StencilWriteMask, gpu.NoBits),
		DepthBias: s.DepthBias, DepthBiasSlopeScale: s.DepthBiasSlopeScale, DepthBiasClamp: s.DepthBiasClamp,
	}
}

type stencilFace struct {
	Compare                     enum[gpu.CompareFunction]
	FailOp, DepthFailOp, PassOp enum[gpu.StencilOperation]
}

func (s stencilFace) convert() gpu.StencilFaceState {
	return gpu.StencilFaceState{Compare: s.Compare.value, FailOp: s.FailOp.value, DepthFailOp: s.DepthFailOp.value, PassOp: s.PassOp.value}
}

type multisample struct {
	Count                  uint32
	Mask                   *uint32
	AlphaToCoverageEnabled bool
}

func (s multisample) convert() gpu.MultisampleState {
	return gpu.MultisampleState{Count: s.Count, Mask: spellZero(s.Mask, gpu.NoBits), AlphaToCoverage: s.AlphaToCoverageEnabled}
}
