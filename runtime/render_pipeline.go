package runtime

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/reflect"
	"github.com/glint/glint/runtime/internal/driver"
)

// RenderPipelineDescriptor describes a render pipeline.
type RenderPipelineDescriptor struct {
	Label  string
	Layout *PipelineLayout // if nil, it is made from what the entry points use

	Vertex  ProgrammableStage
	Buffers []gpu.VertexBufferLayout // by slot

	Fragment ProgrammableStage      // with no Module, the pipeline writes only depth and stencil
	Targets  []gpu.ColorTargetState // by location

	Primitive    gpu.PrimitiveState
	DepthStencil gpu.DepthStencilState
	Multisample  gpu.MultisampleState

	DynamicOffsets bool // as in [ComputePipelineDescriptor]
}

// A RenderPipeline is a pair of shaders and their fixed-function state, ready to draw.
type RenderPipeline struct {
	pipeline
	attachments                attachmentLayout
	slots                      []vertexSlot
	strip                      bool
	stripIndexFormat           gpu.IndexFormat
	writesDepth, writesStencil bool
}

// CreateRenderPipeline compiles a render pipeline. Other goroutines can use the
// device meanwhile. An error from the overrides wraps a [shader.Diagnostics].
func (d *Device) CreateRenderPipeline(desc RenderPipelineDescriptor) (*RenderPipeline, error) {
	return build(d, name{"render pipeline", desc.Label}, func(n name) (*RenderPipeline, error) {
		b := renderBuilder{dev: d, desc: &desc, made: new(RenderPipeline), raw: driver.RenderPipelineDescriptor{Label: n.label}}
		for _, step := range []func() error{
			b.stages, b.primitive, b.vertexBuffers, b.attachments, b.targets, b.depthStencil, b.multisample, b.interStage,
		} {
			if err := step(); err != nil {
				return nil, err
			}
		}
		p, stages := b.made, []*stage{b.vertex}
		if b.fragment != nil {
			stages = append(stages, b.fragment)
		}
		if err := p.link(d, n, desc.Layout, desc.DynamicOffsets, stages...); err != nil {
			return nil, err
		}
		b.raw.Layout = p.layout.raw
		return p, p.compile(d, n, func(raw driver.Device) (driver.Pipeline, error) { return raw.CreateRenderPipeline(&b.raw) })
	})
}

func (p *RenderPipeline) ref() *object {
	if p == nil {
		return nil
	}
	return p.object
}

// A renderBuilder checks a descriptor a part at a time, and fills in the pipeline and the driver's descriptor.
type renderBuilder struct {
	dev              *Device
	desc             *RenderPipelineDescriptor
	vertex, fragment *stage // fragment may be nil
	made             *RenderPipeline
	raw              driver.RenderPipelineDescriptor
}

func (b *renderBuilder) stages() (err error) {
	if b.vertex, err = b.dev.specialize(b.desc.Vertex, gpu.StageVertex); err != nil {
		return err
	}
	b.raw.Vertex = b.vertex.code
	if f := b.desc.Fragment; f.Module == nil && f.Entry == "" && len(b.desc.Targets) == 0 {
		return nil
	}
	if b.fragment, err = b.dev.specialize(b.desc.Fragment, gpu.StageFragment); err != nil {
		return err
	}
	b.raw.Fragment = b.fragment.code
	return nil
}

func (b *renderBuilder) primitive() error {
	p := b.desc.Primitive
	b.raw.Primitive = p
	b.made.strip, b.made.stripIndexFormat = p.Topology == gpu.TriangleStrip || p.Topology == gpu.LineStrip, p.StripIndexFormat
	if !b.made.strip && p.StripIndexFormat != gpu.IndexUndefined {
		return fmt.Errorf("StripIndexFormat is only for strips, not a %s", p.Topology)
	}
	if p.UnclippedDepth {
		if err := b.dev.checkFeatures("UnclippedDepth", gpu.FeatureDepthClipControl); err != nil {
			return err
		}
	}
	return cmp.Or(
		checkEnum("Topology", p.Topology, gpu.PointList),
		checkEnum("StripIndexFormat", p.StripIndexFormat, gpu.IndexUint32),
		checkEnum("FrontFace", p.FrontFace, gpu.FrontCW),
		checkEnum("CullMode", p.CullMode, gpu.CullBack))
}

func (b *renderBuilder) attachments() (err error) {
	var formats []gpu.TextureFormat
	for _, t := range b.desc.Targets {
		formats = append(formats, t.Format)
	}
	b.made.attachments, err = b.dev.newAttachmentLayout(formats, b.desc.DepthStencil.Format, b.desc.Multisample.Count)
	return err
}

// builtin returns the variable that is the named built-in value, or nil.
func builtin(variables []reflect.Variable, name string) *reflect.Variable {
	if i := slices.IndexFunc(variables, func(v reflect.Variable) bool { return v.Builtin == name }); i >= 0 {
		return &variables[i]
	}
	return nil
}

// located returns the variables that are not built-in values.
func located(variables []reflect.Variable) []reflect.Variable {
	return slices.DeleteFunc(slices.Clone(variables), func(v reflect.Variable) bool { return v.Builtin != "" })
}

func describeVariable(v *reflect.Variable) string {
	if v.Name == "" {
		return fmt.Sprintf("@location(%d) %s", v.Location, v.Type)
	}
	return fmt.Sprintf("'@location(%d) %s: %s'", v.Location, v.Name, v.Type)
}

// suits reports whether a shader's variable has the scalars that components of a kind are read as.
func suits(v *reflect.Variable, kind gpu.ComponentKind) bool {
	switch v.Type.Scalar() {
	case reflect.I32:
		return kind == gpu.KindSint
	case reflect.U32:
		return kind == gpu.KindUint
	default:
		return kind != gpu.KindSint && kind != gpu.KindUint
	}
}

func (b *renderBuilder) fragmentWrites(name string) bool {
	return b.fragment != nil && builtin(b.fragment.Outputs, name) != nil
}

func (b *renderBuilder) depthStencil() error {
	s := b.desc.DepthStencil
	info := s.Format.Info()
	if b.fragmentWrites("frag_depth") && !info.Depth {
		return fmt.Errorf("'%s' writes frag_depth, but DepthStencil has no format with depth", b.fragment.Name)
	}
	tests := func(f gpu.CompareFunction) bool { return f != gpu.CompareUndefined && f != gpu.CompareAlways }
	changes := func(f gpu.StencilFaceState) bool { return max(f.FailOp, f.DepthFailOp, f.PassOp) != gpu.StencilKeep }
	front, back := s.StencilFront, s.StencilBack
	biased := s.DepthBias != 0 || s.DepthBiasSlopeScale != 0 || s.DepthBiasClamp != 0
	switch topology := b.desc.Primitive.Topology; {
	case !info.Depth && (s.DepthWrite || tests(s.DepthCompare)):
		return fmt.Errorf("depth is tested or written, but the DepthStencil format is %s", s.Format)
	case !info.Stencil && (tests(front.Compare) || tests(back.Compare) || changes(front) || changes(back)):
		return fmt.Errorf("stencil is tested or written, but the DepthStencil format is %s", s.Format)
	case s.DepthWrite && s.DepthCompare == gpu.CompareUndefined:
		return errors.New("DepthWrite needs a DepthCompare")
	case biased && topology != gpu.TriangleList && topology != gpu.TriangleStrip:
		return fmt.Errorf("depth bias is only for triangles, not a %s", topology)
	case !finite(s.DepthBiasSlopeScale, s.DepthBiasClamp):
		return errors.New("the depth bias must be finite")
	}

	for _, compare := range []*gpu.CompareFunction{&s.DepthCompare, &s.StencilFront.Compare, &s.StencilBack.Compare} {
		*compare = cmp.Or(*compare, gpu.CompareAlways)
	}
	s.StencilReadMask, s.StencilWriteMask = cmp.Or(s.StencilReadMask, 0xff)&0xff, cmp.Or(s.StencilWriteMask, 0xff)&0xff
	cull := b.desc.Primitive.CullMode
	b.raw.DepthStencil, b.made.writesDepth = s, s.DepthWrite
	b.made.writesStencil = s.StencilWriteMask != 0 && (cull != gpu.CullFront && changes(front) || cull != gpu.CullBack && changes(back))
	return cmp.Or(
		checkEnum("a compare function", max(s.DepthCompare, front.Compare, back.Compare), gpu.CompareAlways),
		checkEnum("a stencil operation", max(front.FailOp, front.DepthFailOp, front.PassOp, back.FailOp, back.DepthFailOp, back.PassOp), gpu.StencilDecrementWrap))
}

func (b *renderBuilder) multisample() error {
	m := b.desc.Multisample
	m.Count, m.Mask = b.made.attachments.samples, cmp.Or(m.Mask, math.MaxUint32)
	b.raw.Multisample = m
	if !b.made.attachments.possible(b.dev.features) {
		// No pass will take this pipeline, so the driver is given one that it can make.
		b.raw.Multisample = gpu.MultisampleState{Count: 1, Mask: m.Mask}
	}
	first := b.made.attachments.colors[0]
	switch {
	case !m.AlphaToCoverage:
		return nil
	case m.Count == 1:
		return errors.New("AlphaToCoverage needs a sample count of 4")
	case first.Info().Channels != 4 || first.Capabilities(b.dev.features)&gpu.CanBlend == 0:
		return fmt.Errorf("AlphaToCoverage needs target 0 to be blendable and have alpha, but its format is %s", first)
	case b.fragmentWrites("sample_mask"):
		return fmt.Errorf("AlphaToCoverage cannot be used when '%s' writes sample_mask", b.fragment.Name)
	}
	return nil
}

// interStageBuiltins count against MaxInterStageShaderVariables in a fragment shader.
var interStageBuiltins = []string{"front_facing", "sample_index", "sample_mask", "primitive_index", "subgroup_invocation_id", "subgroup_size"}

func (b *renderBuilder) interStage() error {
	const limit = "MaxInterStageShaderVariables"
	most := b.dev.limits.MaxInterStageShaderVariables
	outputs := located(b.vertex.Outputs)
	var clipSlots, pointSlots uint64
	if v := builtin(b.vertex.Outputs, "clip_distances"); v != nil {
		clipSlots = uint64(roundUp(v.Type.Count, 4) / 4)
	}
	if b.desc.Primitive.Topology == gpu.PointList {
		pointSlots = 1
	}
	for i := range outputs {
		if v := &outputs[i]; uint64(v.Location)+clipSlots >= uint64(most) {
			return fmt.Errorf("the vertex output %s is out of range, as %s is %d: %w", describeVariable(v), limit, most, ErrUnsupported)
		}
	}
	if err := checkLimit("the number of vertex outputs", uint64(len(outputs))+clipSlots+pointSlots, limit, most); err != nil || b.fragment == nil {
		return err
	}

	var inputs uint64
	for i := range b.fragment.Inputs {
		in := &b.fragment.Inputs[i]
		if in.Builtin == "" {
			if err := b.checkFragmentInput(in, outputs); err != nil {
				return err
			}
		}
		if in.Builtin == "" || slices.Contains(interStageBuiltins, in.Builtin) {
			inputs++
		}
	}
	return checkLimit("the number of fragment inputs", inputs, limit, most)
}

func (b *renderBuilder) checkFragmentInput(in *reflect.Variable, outputs []reflect.Variable) error {
	at := slices.IndexFunc(outputs, func(v reflect.Variable) bool { return v.Location == in.Location })
	if at < 0 {
		return fmt.Errorf("'%s' reads %s, which '%s' does not write", b.fragment.Name, describeVariable(in), b.vertex.Name)
	}
	switch out := &outputs[at]; {
	case out.Type.Name != in.Type.Name:
		return fmt.Errorf("'%s' reads %s, but '%s' writes %s", b.fragment.Name, describeVariable(in), b.vertex.Name, describeVariable(out))
	case out.Interpolation != in.Interpolation || out.Sampling != in.Sampling:
		return fmt.Errorf("'%s' reads %s with @interpolate(%s, %s), but '%s' writes it with @interpolate(%s, %s)",
			b.fragment.Name, describeVariable(in), in.Interpolation, in.Sampling, b.vertex.Name, out.Interpolation, out.Sampling)
	}
	return nil
}
