package pipeline

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/reflect"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

// RenderOptions configure [NewRender]. The zero value draws triangles from the
// module's only vertex and fragment entry points, to rgba8unorm, with no culling,
// blending or depth test.
type RenderOptions struct {
	VertexEntry, FragmentEntry string // each may be empty if the module has one of that kind
	Overrides                  shader.Overrides
	Label                      string // for errors; if empty, the vertex entry point's name

	// Buffers says what each vertex buffer holds. If it is empty and the shader has
	// vertex inputs, there is one buffer with all of them, in their own types and in
	// the order of their locations, each padded to 4 bytes.
	Buffers   []VertexLayout
	Primitive gpu.PrimitiveState

	// Format and Blend apply to every output of the fragment shader. Without a Format,
	// each gets one with its own components: 8-bit unorm for floats, 32-bit for integers.
	Format gpu.TextureFormat
	Blend  gpu.BlendState
	// Targets, if it is not empty, describes each output in place of Format and Blend.
	Targets []gpu.ColorTargetState

	// DepthTest keeps the nearest fragment, with a depth32float attachment. It fills
	// in DepthStencil's Format and DepthCompare where they are zero, and sets DepthWrite.
	DepthTest    bool
	DepthStencil gpu.DepthStencilState
	Multisample  gpu.MultisampleState

	// Clear is the color that [Render.Draw] and [Render.Image] start from.
	Clear gpu.Color
}

// A Render is a vertex shader and a fragment shader, ready to draw on one device.
type Render struct {
	pipeline *runtime.RenderPipeline
	binder   *binder
	desc     runtime.RenderPipelineDescriptor
	layouts  []VertexLayout
	clear    gpu.Color

	inputs []reflect.Variable // those of the vertex shader that have a location
	packed sync.Map           // the struct types that have passed checkPacked
	// dropsBlue says that an output of three components got a default format, which has two.
	dropsBlue bool
}

// NewRender makes a pipeline from the entry points of a module. With no fragment
// entry point, it writes only depth and stencil.
func NewRender(d *runtime.Device, m *shader.Module, o RenderOptions) (*Render, error) {
	if err := checkArguments(d, m); err != nil {
		return nil, err
	}
	vertex, err := newStage(m, gpu.StageVertex, o.VertexEntry, o.Overrides)
	if err != nil {
		return nil, err
	}
	stages := []*stage{vertex}
	r := &Render{layouts: slices.Clone(o.Buffers), inputs: located(vertex.Inputs), clear: o.Clear, desc: runtime.RenderPipelineDescriptor{
		Label: cmp.Or(o.Label, vertex.Name), Vertex: vertex.source, Targets: slices.Clone(o.Targets),
		Primitive: o.Primitive, DepthStencil: o.DepthStencil, Multisample: o.Multisample,
	}}

	if len(r.layouts) == 0 && len(r.inputs) > 0 {
		r.layouts, r.desc.Buffers = []VertexLayout{{}}, []gpu.VertexBufferLayout{packedBuffer(r.inputs)}
	} else if r.desc.Buffers, err = vertexBuffers(r.layouts, r.inputs); err != nil {
		return nil, named(r.desc.Label, err)
	}

	hasDepth := o.DepthStencil.Format != gpu.FormatUndefined
	needsDepth := !hasDepth
	if o.FragmentEntry != "" || len(entryNames(m, gpu.StageFragment)) > 0 {
		fragment, err := newStage(m, gpu.StageFragment, o.FragmentEntry, o.Overrides)
		if err != nil {
			return nil, err
		}
		stages, r.desc.Fragment = append(stages, fragment), fragment.source
		if len(o.Targets) == 0 {
			outputs := located(fragment.Outputs)
			if r.desc.Targets, err = targetsFor(outputs, o, d.Limits()); err != nil {
				return nil, named(r.desc.Label, err)
			}
			r.dropsBlue = o.Format == gpu.FormatUndefined && len(outputs) == 1 && outputs[0].Type.Count == 3
		}
		writesDepth := slices.ContainsFunc(fragment.Outputs, func(v reflect.Variable) bool { return v.Builtin == "frag_depth" })
		needsDepth = !hasDepth && (writesDepth || len(r.desc.Targets) == 0)
	}
	if depth := &r.desc.DepthStencil; o.DepthTest || needsDepth {
		depth.Format = cmp.Or(depth.Format, gpu.FormatDepth32Float)
		depth.DepthCompare, depth.DepthWrite = cmp.Or(depth.DepthCompare, gpu.CompareLess), true
	}

	if r.pipeline, err = d.CreateRenderPipeline(r.desc); err != nil {
		return nil, err
	}
	r.binder = newBinder(d, r.pipeline.BindGroupLayout, stages...)
	return r, nil
}

// located returns the variables that have a location.
func located(variables []reflect.Variable) []reflect.Variable {
	return slices.DeleteFunc(slices.Clone(variables), func(v reflect.Variable) bool { return v.Builtin != "" })
}

// defaultFormats holds a format for an output, by its number of components.
var defaultFormats = map[gpu.ComponentKind][5]gpu.TextureFormat{
	gpu.KindFloat: {1: gpu.FormatR8Unorm, gpu.FormatRG8Unorm, gpu.FormatRG8Unorm, gpu.FormatRGBA8Unorm},
	gpu.KindSint:  {1: gpu.FormatR32Sint, gpu.FormatRG32Sint, gpu.FormatRG32Sint, gpu.FormatRGBA32Sint},
	gpu.KindUint:  {1: gpu.FormatR32Uint, gpu.FormatRG32Uint, gpu.FormatRG32Uint, gpu.FormatRGBA32Uint},
}

func targetsFor(outputs []reflect.Variable, o RenderOptions, limits gpu.Limits) ([]gpu.ColorTargetState, error) {
	var targets []gpu.ColorTargetState
	for _, out := range outputs {
		if out.Location >= limits.MaxColorAttachments {
			return nil, fmt.Errorf("the fragment shader writes @location(%d), but MaxColorAttachments is %d: %w", out.Location, limits.MaxColorAttachments, runtime.ErrUnsupported)
		}
		for len(targets) <= int(out.Location) {
			targets = append(targets, gpu.ColorTargetState{})
		}
		format := cmp.Or(o.Format, defaultFormats[componentKinds[out.Type.Scalar()]][out.Type.Count])
		targets[out.Location] = gpu.ColorTargetState{Format: format, Blend: o.Blend}
	}
	return targets, nil
}
