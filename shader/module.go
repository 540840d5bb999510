package shader

import (
	"errors"
	"slices"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/shader/internal/specialize"
)

// Warnings returns the diagnostics that did not stop the module from compiling.
// They are a copy, which the caller may change.
func (m *Module) Warnings() Diagnostics {
	if m == nil {
		return nil
	}
	warnings, _ := errors.AsType[Diagnostics]((*ir.Handle)(m).Warnings())
	warnings = slices.Clone(warnings)
	for i := range warnings {
		warnings[i].Notes = slices.Clone(warnings[i].Notes)
	}
	return warnings
}

// Specialize picks an entry point and gives overrides their values, as WebGPU
// does when it creates a pipeline. An empty entry names the module's only entry
// point. The error, if there is one, is a [Diagnostics].
func (m *Module) Specialize(entry string, o Overrides) (*Stage, error) {
	return m.SpecializeFor(specialize.AnyStage, entry, o)
}

// SpecializeFor is like [Module.Specialize], but takes only an entry point for
// the given stage. An empty entry names the only one of those, so a module with
// one vertex and one fragment shader needs no names.
func (m *Module) SpecializeFor(stage gpu.ShaderStage, entry string, o Overrides) (*Stage, error) {
	module := (*ir.Handle)(m).Module()
	if module == nil {
		return nil, Diagnostics{{Message: "the module did not come from Compile"}}
	}
	var found diag.List
	s := specialize.Specialize(module, stage, entry, o, &found)
	if s == nil {
		return nil, newDiagnostics(module.Source, &found)
	}
	return (*Stage)(ir.NewStageHandle(s)), nil
}
