package exec

import (
	"github.com/glint/glint/internal/ir"
)

// A port is one component of an input or output of a vertex or fragment shader.
// It fills eight bytes exactly, which a map hashes fastest.
type port struct {
	output    bool
	builtin   ir.Builtin
	blendSrc  uint8
	component uint8
	location  uint32
}

// Input returns the row to fill for a component of the input at a location, or nil if
// the shader never reads it. A row has a word for each lane; an f16 is held as an f32. It
// lasts as long as the runner, and only the caller changes an input.
func (r *Runner) Input(location uint32, component int) []uint32 {
	return r.row(port{location: location, component: uint8(component)})
}

// BuiltinInput is Input for a built-in value. Any word but 0 is true.
func (r *Runner) BuiltinInput(b ir.Builtin, component int) []uint32 {
	return r.row(port{builtin: b, component: uint8(component)})
}

// Output returns the row that Run fills for a component of the output at a location,
// or nil if the shader has none.
func (r *Runner) Output(location uint32, blendSrc uint8, component int) []uint32 {
	return r.row(port{output: true, location: location, blendSrc: blendSrc, component: uint8(component)})
}

// BuiltinOutput is Output for a built-in value. The components of clip_distances are
// its elements.
func (r *Runner) BuiltinOutput(b ir.Builtin, component int) []uint32 {
	return r.row(port{output: true, builtin: b, component: uint8(component)})
}

func (r *Runner) row(p port) []uint32 {
	if at, ok := r.program.ports[p]; ok {
		return r.unit.Row(at)
	}
	return nil
}
