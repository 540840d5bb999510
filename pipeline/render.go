package pipeline

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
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

	// Target, if it is not nil, gives the formats and the number of samples, so that the
	// pipeline fits the passes that draw to it. A color that the fragment shader has no
	// output for is left as it is, and Blend applies only to colors that can be blended.
	Target *Target
	// FragmentModule, if it is not nil, has the fragment entry point, and NewRender's module
	// only the vertex one. Each gets the Overrides that it declares.
	FragmentModule *shader.Module
	// DepthOnly draws no colors, as for a shadow map. The pipeline then has a fragment
	// shader only if FragmentEntry or FragmentModule asks for one, as to discard.
	DepthOnly bool
}

// A Render is a vertex shader and a fragment shader, ready to draw on one device.
type Render struct {
	binder  *binder
	desc    runtime.RenderPipelineDescriptor // but for its stages, which each form has its own of
	layouts []VertexLayout
	clear   gpu.Color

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
	stages, err := renderStages(m, &o)
	if err != nil {
		return nil, err
	}
	vertex := stages[0]
	r := &Render{layouts: slices.Clone(o.Buffers), inputs: located(vertex.Inputs), clear: o.Clear, desc: runtime.RenderPipelineDescriptor{
		Label: cmp.Or(o.Label, vertex.Name), Primitive: o.Primitive, DepthStencil: o.DepthStencil, Multisample: o.Multisample, DynamicOffsets: true,
	}}
	var outputs []reflect.Variable
	if len(stages) > 1 {
		outputs = stages[1].Outputs
	}
	if err := cmp.Or(r.setVertexBuffers(), r.setColors(&o, located(outputs), d), r.setDepth(&o, outputs)); err != nil {
		return nil, named(r.desc.Label, err)
	}
	r.binder, err = newBinder(d, func(stages []*stage) (*form, error) {
		desc := r.desc
		desc.Vertex = stages[0].source
		if len(stages) > 1 {
			desc.Fragment = stages[1].source
		}
		p, err := d.CreateRenderPipeline(desc)
		return &form{render: p}, err
	}, stages...)
	if err != nil {
		return nil, err
	}
	o.Target.learn(&r.desc.DepthStencil)
	return r, nil
}

// renderStages returns the vertex stage, and then the fragment stage if there is one.
func renderStages(m *shader.Module, o *RenderOptions) ([]*stage, error) {
	vertexOverrides, fragmentOverrides := maps.Clone(o.Overrides), maps.Clone(o.Overrides)
	if o.FragmentModule != nil {
		if err := checkModule(o.FragmentModule); err != nil {
			return nil, fmt.Errorf("FragmentModule: %w", err)
		}
		// A key that neither module declares stays with the vertex stage, which reports it.
		inVertex, inFragment := overrideKeys(m), overrideKeys(o.FragmentModule)
		maps.DeleteFunc(vertexOverrides, func(key string, _ float64) bool { return inFragment[key] && !inVertex[key] })
		maps.DeleteFunc(fragmentOverrides, func(key string, _ float64) bool { return !inFragment[key] })
	}
	vertex, err := newStage(m, gpu.StageVertex, o.VertexEntry, vertexOverrides)
	if err != nil {
		return nil, err
	}
	asked := o.FragmentEntry != "" || o.FragmentModule != nil
	if !asked && (o.DepthOnly || len(entryNames(m, gpu.StageFragment)) == 0) {
		return []*stage{vertex}, nil
	}
	fragment, err := newStage(cmp.Or(o.FragmentModule, m), gpu.StageFragment, o.FragmentEntry, fragmentOverrides)
	return []*stage{vertex, fragment}, err
}

// overrideKeys returns the keys by which a module's overrides can be set.
func overrideKeys(m *shader.Module) map[string]bool {
	keys := make(map[string]bool)
	for _, o := range reflect.Of(m).Overrides {
		keys[o.Name] = true
		if o.HasID {
			keys[strconv.Itoa(int(o.ID))] = true
		}
	}
	return keys
}

func (r *Render) setVertexBuffers() (err error) {
	if len(r.layouts) == 0 && len(r.inputs) > 0 {
		r.layouts = []VertexLayout{{}}
		r.desc.Buffers = []gpu.VertexBufferLayout{packedBuffer(r.inputs)}
		return nil
	}
	r.desc.Buffers, err = vertexBuffers(r.layouts, r.inputs)
	return err
}

// setColors says where the outputs of the fragment shader go.
func (r *Render) setColors(o *RenderOptions, outputs []reflect.Variable, d *runtime.Device) (err error) {
	switch {
	case o.DepthOnly:
		return nil
	case len(o.Targets) > 0:
		r.desc.Targets = slices.Clone(o.Targets)
	case o.Target != nil:
		r.desc.Targets = targetsIn(o.Target, outputs, o, d.Features())
	default:
		r.desc.Targets, err = targetsFor(outputs, o, d.Limits())
		r.dropsBlue = o.Format == gpu.FormatUndefined && len(outputs) == 1 && outputs[0].Type.Count == 3
	}
	if err != nil || o.Target == nil {
		return err
	}
	colors := o.Target.options.Colors
	if len(r.desc.Targets) != len(colors) {
		return fmt.Errorf("it has %d Targets, but the target %q has %d colors", len(r.desc.Targets), o.Target.options.Label, len(colors))
	}
	for i, format := range colors {
		if err := inherit(&r.desc.Targets[i].Format, format, "color format", o.Target); err != nil {
			return err
		}
	}
	return nil
}

// setDepth completes the depth test and the number of samples, after setColors.
func (r *Render) setDepth(o *RenderOptions, outputs []reflect.Variable) error {
	depth := &r.desc.DepthStencil
	// A pipeline that writes frag_depth, or no color, is of no use without depth. It
	// gets the usual test, unless the options describe their own.
	writesDepth := slices.ContainsFunc(outputs, func(v reflect.Variable) bool { return v.Builtin == "frag_depth" })
	tests := o.DepthTest || depth.Format == gpu.FormatUndefined && (writesDepth || len(r.desc.Targets) == 0)
	if t := o.Target; t != nil {
		if tests && t.options.Depth == gpu.FormatUndefined {
			return fmt.Errorf("it needs depth, but the target %q has no Depth", t.options.Label)
		}
		err := cmp.Or(inherit(&depth.Format, t.options.Depth, "depth format", t), inherit(&r.desc.Multisample.Count, uint32(t.options.Samples), "number of samples", t))
		if err != nil {
			return err
		}
		tests = o.DepthTest || tests && depth.Format.Info().Depth // and not stencil alone
	}
	if tests {
		depth.Format = cmp.Or(depth.Format, gpu.FormatDepth32Float)
		depth.DepthCompare = cmp.Or(depth.DepthCompare, gpu.CompareLess)
		depth.DepthWrite = true
	}
	return nil
}

// inherit gives an option the value that a target has, unless it has been set to another.
func inherit[T comparable](option *T, value T, what string, from *Target) error {
	var unset T
	if *option != unset && *option != value {
		return fmt.Errorf("its %s is %v, but that of the target %q is %v", what, *option, from.options.Label, value)
	}
	*option = value
	return nil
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

// targetsIn describes the colors of a target, but for their formats.
func targetsIn(t *Target, outputs []reflect.Variable, o *RenderOptions, features gpu.Features) []gpu.ColorTargetState {
	targets := make([]gpu.ColorTargetState, len(t.options.Colors))
	for i, format := range t.options.Colors {
		targets[i].Format = o.Format
		switch {
		case !slices.ContainsFunc(outputs, func(v reflect.Variable) bool { return int(v.Location) == i }):
			targets[i].WriteMask = gpu.WriteNone
		case len(targets) == 1 || format.Capabilities(features)&gpu.CanBlend != 0:
			targets[i].Blend = o.Blend // and if the only color cannot be blended, that is an error
		}
	}
	return targets
}

// targetsFor describes a color for each output.
func targetsFor(outputs []reflect.Variable, o *RenderOptions, limits gpu.Limits) ([]gpu.ColorTargetState, error) {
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
