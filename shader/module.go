package shader

import (
	"errors"
	"slices"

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
	module := (*ir.Handle)(m).Module()
	if module == nil {
		return nil, Diagnostics{{Message: "the module did not come from Compile"}}
	}
	var found diag.List
	stage := specialize.Specialize(module, entry, o, &found)
	if stage == nil {
		return nil, newDiagnostics(module.Source, &found)
	}
	return (*Stage)(ir.NewStageHandle(stage)), nil
}
