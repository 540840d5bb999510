// Package specialize does WGSL's part of pipeline creation. Given a module, an
// entry point and values for overrides, it evaluates the override-expressions
// that the entry point reaches and reports the pipeline-creation errors. The
// module is neither copied nor changed.
package specialize

import (
	"slices"
	"strings"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/ir"
)

type specializer struct {
	*ir.Stage
	errs  *diag.List
	given map[uint32]ir.Const // by index into Module.Overrides
	done  []bool              // by Value of Module.Init; one that failed is done, and has no value
	sized *ir.Types           // holds override-sized types with their counts known
}

// Specialize returns a stage, or nil after adding errors to errs. An empty entry
// names the only entry point.
func Specialize(m *ir.Module, entry string, values map[string]float64, errs *diag.List) *ir.Stage {
	e := findEntry(m, entry, errs)
	if e == nil {
		return nil
	}
	s := specializer{errs: errs, done: make([]bool, len(m.Init.Insts)), Stage: &ir.Stage{
		Module: m, Entry: e, Reach: m.Reach(e),
		Types: &m.Types, Globals: m.Globals, Functions: m.Functions,
		Values: make([]ir.Const, len(m.Init.Insts)),
	}}
	if s.takeValues(values); errs.Errors() > 0 {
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
	return s.Stage
}

func findEntry(m *ir.Module, name string, errs *diag.List) *ir.EntryPoint {
	if name == "" && len(m.EntryPoints) == 1 {
		return &m.EntryPoints[0]
	}
	for i, e := range m.EntryPoints {
		if m.Functions[e.Function].Name == name {
			return &m.EntryPoints[i]
		}
	}
	var names []string
	for _, e := range m.EntryPoints {
		names = append(names, m.Functions[e.Function].Name)
	}
	switch {
	case len(names) == 0:
		errs.Errorf(ir.Span{}, "the module has no entry point").Helpf("mark a function with @compute, @vertex or @fragment")
	case name == "":
		errs.Errorf(ir.Span{}, "the module has %d entry points", len(names)).Helpf("name one of %s", list(names))
	default:
		errs.Errorf(ir.Span{}, "no entry point is named '%s'", name).Helpf("the module has %s", list(names)).Suggest(name, slices.Values(names))
	}
	return nil
}

// list quotes the first few names.
func list(names []string) string {
	const most = 8
	text := "'" + strings.Join(names[:min(len(names), most)], "', '") + "'"
	if len(names) > most {
		text += " and more"
	}
	return text
}
