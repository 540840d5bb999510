// Package specialize does WGSL's part of pipeline creation. Given a module, an
// entry point and values for overrides, it evaluates the override-expressions
// that the entry point reaches and reports the pipeline-creation errors. The
// module is neither copied nor changed.
package specialize

import (
	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/ir"
)

type specializer struct {
	*ir.Stage
	errs  *diag.List
	given map[uint32]ir.Const // by index into Module.Overrides
	done  []bool              // by Value of Module.Init; one that failed is done, and has no value
	fork  *ir.Stage           // takes the types that resolve makes, since the module's are shared
}

// Specialize returns a stage, or nil after adding errors to errs. The entry point
// must be for one of stages, and an empty entry names the only such.
func Specialize(m *ir.Module, stages gpu.ShaderStage, entry string, values map[string]float64, errs *diag.List) *ir.Stage {
	e := findEntry(m, stages, entry, errs)
	if e == nil {
		return nil
	}
	s := specializer{errs: errs, done: make([]bool, len(m.Init.Insts)), Stage: &ir.Stage{
		Module: m, Entry: e, Reach: m.Reach(e),
		Types: &m.Types, Globals: m.Globals, Functions: m.Functions,
		Values: make([]ir.Const, len(m.Init.Insts)),
	}}
	s.takeValues(values)
	if errs.Errors() > 0 {
		return nil
	}
	for _, index := range s.Reach.Globals {
		s.global(&m.Globals[index])
	}
	for _, index := range s.Reach.Functions {
		s.function(m.Functions[index])
	}
	if e.Stage == gpu.StageCompute {
		s.workgroup()
	}
	if errs.Errors() > 0 {
		return nil
	}
	if s.Reach.Ops.Meets(ir.DebugOps) {
		leaveOutDebugging(s.Stage)
	}
	return s.Stage
}
