package reflect

import (
	"cmp"
	"slices"

	"github.com/glint/glint/internal/ir"
)

const (
	// fewEntryPoints is the number up to which walking the calls for each is
	// cheaper than condensing them first.
	fewEntryPoints = 8
	// maxMerged bounds what a function hands to each caller. Without a bound, a
	// chain of calls that each add a variable would cost its length squared.
	maxMerged = 32
)

// condense returns a module in which each entry point reaches the same variables,
// overrides, samples and operations as in m, but through fewer functions: one
// that uses little is merged into its callers. So many entry points that share
// many functions cost the sum of the two, and not their product.
func condense(m *ir.Module) *ir.Module {
	if len(m.EntryPoints) <= fewEntryPoints {
		return m
	}
	condensed := *m
	condensed.Functions = make([]*ir.Function, len(m.Functions))
	for i, f := range m.Functions { // callees come first
		condensed.Functions[i] = mergeCallees(f, condensed.Functions)
	}
	return &condensed
}

func mergeCallees(f *ir.Function, condensed []*ir.Function) *ir.Function {
	merged := new(ir.Function)
	merged.Ops = f.Ops
	for _, s := range f.Samples {
		// A sample of a parameter is repeated in each caller, with the argument.
		if s.Texture.Kind == ir.UseGlobal && s.Sampler.Kind == ir.UseGlobal {
			merged.Samples = append(merged.Samples, s)
		}
	}
	for _, use := range f.Uses {
		if use.Kind != ir.UseFunction || len(condensed[use.Index].Uses)+len(condensed[use.Index].Samples) > maxMerged {
			merged.Uses = append(merged.Uses, use)
			continue
		}
		callee := condensed[use.Index]
		merged.Uses = append(merged.Uses, callee.Uses...)
		merged.Samples = append(merged.Samples, callee.Samples...)
		merged.Ops.Merge(callee.Ops)
	}
	slices.SortFunc(merged.Uses, func(a, b ir.Use) int { return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Index, b.Index)) })
	merged.Uses = slices.Compact(merged.Uses)
	merged.Samples = ir.UniqueSamples(merged.Samples)
	return merged
}
