package check

import (
	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// A portSet gathers the inputs, or the outputs, of an entry point.
type portSet struct {
	stage    gpu.ShaderStage
	output   bool
	count    int
	builtins [ir.NumBuiltins]ir.Span // where each is, if it is
}

func (p *portSet) role() string {
	if p.output {
		return "a " + p.stage.String() + " output"
	}
	return "a " + p.stage.String() + " input"
}

// entryPorts checks the inputs and outputs of an entry point, by "Inter-stage
// Input and Output Interface". No two inputs share a location, a compute shader
// returns nothing, and a vertex shader returns its position.
func (c *Checker) entryPorts(f *ir.Function, d *syntax.Decl, stage gpu.ShaderStage) {
	inputs := portSet{stage: stage}
	for i := range f.Params {
		p := &f.Params[i]
		c.ports(&inputs, p.Type, p.IO, p.Span)
	}
	c.repeats(c.reportLocation)

	outputs := portSet{stage: stage, output: true}
	errors := c.errs.Errors()
	switch {
	case f.Result == nil:
		// There are no outputs.
	case stage == gpu.StageCompute:
		c.errorf(d.Type, "a compute entry point cannot return a value")
	default:
		c.ports(&outputs, f.Result, f.ResultIO, c.span(d.Type))
	}
	if stage == gpu.StageVertex && outputs.builtins[ir.BuiltinPosition] == (ir.Span{}) && c.errs.Errors() == errors && !c.faultyStructs[f.Result] {
		c.errs.Errorf(f.Span, "vertex entry point '%s' must return @builtin(position)", f.Name).
			Helpf("return '@builtin(position) vec4f', or a structure with such a member")
	}
}

// ports checks a parameter or result, which is one port or a structure of them.
func (c *Checker) ports(set *portSet, t *ir.Type, io ir.IO, span ir.Span) {
	before := set.count
	set.count += max(len(t.Members), 1)
	switch {
	case before > maxPorts:
		// That there are too many has been reported.
	case set.count > maxPorts:
		c.errs.Errorf(span, "an entry point can have at most %d inputs, and as many outputs", maxPorts)
	case t.Kind != ir.KindStruct:
		c.port(set, t, io, span)
	case !c.faultyStructs[t]:
		errors := c.errs.Errors()
		for i := 0; i < len(t.Members) && c.errs.Errors() == errors; i++ {
			m := &t.Members[i]
			if d := c.port(set, m.Type, m.IO, m.Span); d != nil {
				d.Notef(span, "'%s' is %s here", t, set.role())
			}
		}
	}
}

// port checks one input or output, and returns the error that it reported, if any.
func (c *Checker) port(set *portSet, t *ir.Type, io ir.IO, span ir.Span) *diag.Diagnostic {
	// Vertex outputs and fragment inputs are interpolated, which integers cannot be.
	interstage := set.output == (set.stage == gpu.StageVertex)
	switch {
	case t.Kind == ir.KindStruct:
		return c.errs.Errorf(span, "%s cannot be a structure inside a structure", set.role())
	case io.Builtin != ir.NoBuiltin && io.HasLocation:
		return c.errs.Errorf(span, "%s cannot have both @builtin and @location", set.role())
	case io.Builtin != ir.NoBuiltin:
		return c.builtinPort(set, io.Builtin, span)
	case !io.HasLocation && set.stage == gpu.StageCompute:
		return c.errs.Errorf(span, "%s needs @builtin", set.role())
	case !io.HasLocation:
		return c.errs.Errorf(span, "%s needs @location or @builtin", set.role()).
			Helpf("write it before the name, or for a result before the type, as in '-> @location(0) vec4f'")
	case set.stage == gpu.StageCompute:
		return c.errs.Errorf(span, "%s cannot have @location", set.role()).Helpf("pass data in a uniform or storage buffer")
	case io.HasBlendSrc && (set.stage != gpu.StageFragment || !set.output):
		return c.errs.Errorf(span, "%s cannot have @blend_src: it is for fragment outputs", set.role())
	case interstage && t.Scalar.IsInteger() && io.Interpolation != ir.Flat:
		return c.errs.Errorf(span, "%s of type '%s' cannot be interpolated", set.role(), t).Helpf("add @interpolate(flat)")
	}
	// Outputs with several locations are one structure, which memberLocations has checked.
	if !set.output {
		c.numbers = append(c.numbers, numbered{int64(io.Location), span})
	}
	return nil
}

// builtinPort checks that a built-in value belongs to this stage and direction, by
// the table of "Built-in Inputs and Outputs", and is named only once.
func (c *Checker) builtinPort(set *portSet, b ir.Builtin, span ir.Span) *diag.Diagnostic {
	stages := builtinValues[b].input
	if set.output {
		stages = builtinValues[b].output
	}
	if stages&set.stage == 0 {
		return c.errs.Errorf(span, "@builtin(%s) cannot be %s", b, set.role())
	}
	if first := set.builtins[b]; first != (ir.Span{}) {
		return c.errs.Errorf(span, "@builtin(%s) is used twice", b).Notef(first, "the first use is here")
	}
	set.builtins[b] = span
	return nil
}
