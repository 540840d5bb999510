package pipeline

import (
	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/reflect"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

// A stage is one shader of a pipeline.
type stage struct {
	reflect.EntryPoint
	source runtime.ProgrammableStage
	ir     *ir.Stage
}

// entryNames lists the module's entry points of one kind.
func entryNames(m *shader.Module, kind gpu.ShaderStage) (names []string) {
	module := (*ir.Handle)(m).Module()
	for _, e := range module.EntryPoints {
		if e.Stage == kind {
			names = append(names, module.Functions[e.Function].Name)
		}
	}
	return names
}

// newStage specializes the named entry point, or else the only one of its kind.
func newStage(m *shader.Module, kind gpu.ShaderStage, entry string, overrides shader.Overrides) (*stage, error) {
	specialized, err := m.SpecializeFor(kind, entry, overrides)
	if err != nil {
		return nil, err
	}
	e := reflect.OfStage(specialized)
	return &stage{
		EntryPoint: e,
		source:     runtime.ProgrammableStage{Module: m, Entry: e.Name, Overrides: overrides},
		ir:         (*ir.StageHandle)(specialized).Stage(),
	}, nil
}
