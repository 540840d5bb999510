package pipeline

import (
	"fmt"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/pipeline/internal/memory"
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

var attributes = map[gpu.ShaderStage]string{gpu.StageVertex: "@vertex", gpu.StageFragment: "@fragment", gpu.StageCompute: "@compute"}

// newStage specializes the named entry point, or else the only one of its kind.
func newStage(m *shader.Module, kind gpu.ShaderStage, entry string, overrides shader.Overrides) (*stage, error) {
	if entry == "" {
		switch names := entryNames(m, kind); len(names) {
		case 0:
			return nil, fmt.Errorf("the module has no %s entry point", attributes[kind])
		case 1:
			entry = names[0]
		default:
			return nil, fmt.Errorf("the module has %d %s entry points, so the options must name one of %s", len(names), attributes[kind], memory.List(names))
		}
	}
	specialized, err := m.Specialize(entry, overrides)
	if err != nil {
		return nil, err
	}
	s := &stage{reflect.OfStage(specialized), runtime.ProgrammableStage{Module: m, Entry: entry, Overrides: overrides}, (*ir.StageHandle)(specialized).Stage()}
	if s.Stage != kind {
		return nil, fmt.Errorf("'%s' is a %s entry point, not a %s one", entry, attributes[s.Stage], attributes[kind])
	}
	return s, nil
}
