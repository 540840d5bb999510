package raster

import (
	"slices"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/texel"
	"github.com/glint/glint/runtime/internal/cpu/exec"
	"github.com/glint/glint/runtime/internal/driver"
)

// A Shader is a stage with its compiled form. The zero Shader is an absent stage.
type Shader struct {
	Stage   *ir.Stage
	Program *exec.Program
}

// A Pipeline is the immutable state of a draw.
type Pipeline struct {
	vertex, fragment *exec.Program
	fragmentEntry    *ir.Function
	primitive        gpu.PrimitiveState
	multisample      gpu.MultisampleState
	depthStencil     gpu.DepthStencilState

	attributes    []attribute
	builtins      []ir.Builtin // the fragment shader's inputs, less those that the executor sets
	varyings      []varying
	targets       []target
	clipDistances int

	usesDepth, usesStencil bool
	perSample              bool // the fragment shader runs once for each sample
	// lateTests is set if the fragment shader can affect the depth and stencil
	// tests, or be seen to run where they fail.
	lateTests bool
	checked   bool // its shaders have the sanitizer or the NaN trap
}

// An attribute is one input of the vertex shader.
type attribute struct {
	input          ir.Port
	location       uint32
	slot           int
	offset, stride uint64
	perInstance    bool
	codec          *texel.Codec
	words          int // the number of its components, if each is a word that needs no decoding
}

// A varying is one scalar that the fragment shader takes from the vertex shader.
type varying struct {
	ir.IO
	component int
}

// NewPipeline joins a descriptor's fixed state with its compiled stages.
func NewPipeline(desc *driver.RenderPipelineDescriptor, vertex, fragment Shader) *Pipeline {
	ds := desc.DepthStencil
	untested := gpu.StencilFaceState{Compare: gpu.CompareAlways}
	p := &Pipeline{
		vertex: vertex.Program, fragment: fragment.Program,
		primitive: desc.Primitive, multisample: desc.Multisample, depthStencil: ds,
		usesDepth:   ds.Format.Info().Depth && (ds.DepthWrite || ds.DepthCompare != gpu.CompareAlways),
		usesStencil: ds.Format.Info().Stencil && (ds.StencilFront != untested || ds.StencilBack != untested),
		lateTests:   desc.Multisample.AlphaToCoverage && fragment.Stage != nil,
		checked:     vertex.Program.Checked(),
	}
	p.linkVertex(vertex.Stage.Function(), desc.Buffers)
	if fragment.Stage != nil {
		p.linkFragment(fragment.Stage, desc.Targets)
	}
	return p
}

// ShadeHidden has the fragment shader run before the depth and stencil tests, so that a
// report has the inputs and outputs of fragments that fail them.
func (p *Pipeline) ShadeHidden() { p.lateTests = p.fragment != nil }

func (p *Pipeline) linkVertex(entry *ir.Function, buffers []gpu.VertexBufferLayout) {
	inputs := entry.Inputs()
	for slot, b := range buffers {
		for _, a := range b.Attributes {
			if i := indexOfLocation(inputs, a.ShaderLocation); i >= 0 {
				next := attribute{
					input: inputs[i], location: a.ShaderLocation, slot: slot, offset: a.Offset, stride: b.ArrayStride,
					perInstance: b.StepMode == gpu.StepInstance, codec: texel.ForVertex(a.Format),
				}
				if components := int(a.Format.Info().Components); next.codec.Size == 4*components {
					next.words = components
				}
				p.attributes = append(p.attributes, next)
			}
		}
	}
	for _, out := range entry.Outputs() {
		if out.Builtin == ir.BuiltinClipDistances {
			p.clipDistances = int(out.Type.Count)
		}
	}
}

func (p *Pipeline) linkFragment(stage *ir.Stage, targets []gpu.ColorTargetState) {
	for _, in := range stage.Function().Inputs() {
		if in.Builtin == ir.BuiltinSampleIndex || in.Sampling == ir.SamplingSample {
			p.perSample = true
		}
		switch in.Builtin {
		case ir.NoBuiltin:
			for c := range int(in.Type.Count) {
				p.varyings = append(p.varyings, varying{in.IO, c})
			}
		case ir.BuiltinSubgroupInvocationID, ir.BuiltinSubgroupSize:
			// The executor sets these itself.
		default:
			p.builtins = append(p.builtins, in.Builtin)
		}
	}
	if p.checked && !slices.Contains(p.builtins, ir.BuiltinPosition) {
		p.builtins = append(p.builtins, ir.BuiltinPosition) // by which reports name a fragment
	}
	p.fragmentEntry = stage.Function()
	outputs := stage.Function().Outputs()
	for location, t := range targets {
		if t.Format != gpu.FormatUndefined && t.WriteMask&gpu.WriteAll != 0 && indexOfLocation(outputs, uint32(location)) >= 0 {
			p.targets = append(p.targets, newTarget(location, t))
		}
	}
	discards := stage.Reach.Ops.Has(ir.OpDiscard)
	setsDepthOrMask := slices.ContainsFunc(outputs, func(out ir.Port) bool { return !out.HasLocation })
	writesMemory := slices.ContainsFunc(stage.Reach.Globals, func(i uint32) bool { return writable(&stage.Globals[i]) })
	p.lateTests = p.lateTests || discards || setsDepthOrMask || writesMemory
}

func indexOfLocation(ports []ir.Port, location uint32) int {
	return slices.IndexFunc(ports, func(p ir.Port) bool { return p.HasLocation && p.Location == location })
}

func writable(g *ir.Global) bool {
	return g.Space == ir.SpaceStorage && g.Access&ir.Write != 0 ||
		g.Type.Kind == ir.KindTexture && g.Type.Texture.Access&ir.Write != 0
}
