package runtime

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/glint/glint/gpu"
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
		p := b.made
		stages := []*stage{b.vertex}
		if b.fragment != nil {
			stages = append(stages, b.fragment)
		}
		if err := p.link(d, n, desc.Layout, desc.DynamicOffsets, stages...); err != nil {
			return nil, err
		}
		b.raw.Layout = p.driverLayout.raw
		b.raw.Vertex = b.vertex.code
		if b.fragment != nil {
			b.raw.Fragment = b.fragment.code
		}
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
	b.vertex, err = b.dev.specialize(b.desc.Vertex, gpu.StageVertex)
	if err != nil {
		return err
	}
	if f := b.desc.Fragment; f.Module == nil && f.Entry == "" && len(b.desc.Targets) == 0 {
		return nil // Nothing suggests that a fragment stage was meant.
	}
	b.fragment, err = b.dev.specialize(b.desc.Fragment, gpu.StageFragment)
	return err
}

func (b *renderBuilder) primitive() error {
	p := b.desc.Primitive
	b.raw.Primitive = p
	b.made.strip = p.Topology == gpu.TriangleStrip || p.Topology == gpu.LineStrip
	b.made.stripIndexFormat = p.StripIndexFormat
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

func (b *renderBuilder) multisample() error {
	m := b.desc.Multisample
	m.Count = b.made.attachments.samples
	m.Mask = cmp.Or(m.Mask, math.MaxUint32)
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
