package specialize

import (
	"slices"
	"strings"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/ir"
)

// AnyStage is the set of all stages.
const AnyStage = gpu.StageVertex | gpu.StageFragment | gpu.StageCompute

// findEntry is WebGPU's "get the entry point". It returns nil after adding an error.
func findEntry(m *ir.Module, stages gpu.ShaderStage, name string, errs *diag.List) *ir.EntryPoint {
	var only *ir.EntryPoint
	count := 0
	for i := range m.EntryPoints {
		e := &m.EntryPoints[i]
		f, suits := m.Functions[e.Function], e.Stage&stages != 0
		switch {
		case f.Name == name && suits:
			return e
		case f.Name == name:
			errs.Errorf(f.Span, "'%s' is a %s entry point, not a %s one", name, e.Stage, stages)
			return nil
		case suits:
			only = e
			count++
		}
	}
	if name == "" && count == 1 {
		return only
	}
	reportNoEntry(m, stages, name, errs)
	return nil
}

func reportNoEntry(m *ir.Module, stages gpu.ShaderStage, name string, errs *diag.List) {
	var names []string
	for _, e := range m.EntryPoints {
		if e.Stage&stages != 0 {
			names = append(names, m.Functions[e.Function].Name)
		}
	}
	what, attributes := "entry point", "@compute, @vertex or @fragment"
	if stages != AnyStage {
		what, attributes = stages.String()+" entry point", "@"+stages.String()
	}
	switch {
	case len(names) == 0:
		errs.Errorf(ir.Span{}, "the module has no %s", what).Helpf("mark a function with %s", attributes)
	case name == "":
		errs.Errorf(ir.Span{}, "the module has %d %ss", len(names), what).Helpf("name one of %s", list(names))
	default:
		errs.Errorf(ir.Span{}, "no entry point is named '%s'", name).Helpf("the module has %s", list(names)).Suggest(name, slices.Values(names))
	}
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
