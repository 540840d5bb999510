package exec

import (
	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/runtime/internal/cpu/lane"
)

// Checked reports whether the program has the sanitizer or the NaN trap. The caller then
// runs one batch at a time, in order, so that the fault found is the same each time.
func (p *Program) Checked() bool { return p != nil && (p.sanitize || p.trap) }

// Observed reports whether the program is checked, or counts its statements. It then takes
// notice of every instruction, and so needs to know which invocations are helpers.
func (p *Program) Observed() bool { return p.Checked() || p.counters != nil }

// Sanitized reports whether the program has the sanitizer.
func (p *Program) Sanitized() bool { return p.sanitize }

// prepareChecks starts the entry point of a checked program. Reports name a vertex or a
// fragment by its inputs, so it asks for those whether or not the shader does.
func (c *compiler) prepareChecks() {
	if !c.program.Checked() {
		return
	}
	// A port that the shader declares replaces these.
	switch c.stage.Entry.Stage {
	case gpu.StageVertex:
		c.port(false, ir.IO{Builtin: ir.BuiltinVertexIndex}, 0)
		c.port(false, ir.IO{Builtin: ir.BuiltinInstanceIndex}, 0)
	case gpu.StageFragment:
		c.port(false, ir.IO{Builtin: ir.BuiltinPosition}, 0)
		c.port(false, ir.IO{Builtin: ir.BuiltinPosition}, 1)
	}
	if c.program.trap {
		c.blames = map[reg]reg{}
		c.effect(func(r *Runner, _, _ []lane.Operand) { r.incidents.reset() })
	}
}

// InputPosition returns where the entry point declares an input, in the form that editors read.
func (p *Program) InputPosition(in ir.Port) string {
	param := p.stage.Function().Params[in.Param]
	if in.Member >= 0 {
		return p.position(param.Type.Members[in.Member].Span)
	}
	return p.position(param.Span)
}
