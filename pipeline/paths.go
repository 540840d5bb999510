package pipeline

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/pipeline/internal/memory"
)

// A variable of a linked module has one name in reflection: its own, or if others
// have that too, its path. Bindings may also give it by its path, or by any end of
// that which fits no other, such as "light::params". Those are looked for only once
// binding by the usual names has failed, so they cost other calls nothing.

// resolvePaths returns the bindings under the names that reflection gives, or nil
// if they all have those already.
func (b *binder) resolvePaths(bindings Bindings) (Bindings, error) {
	declared := b.declared()
	// Package maps would make the caller's Bindings escape to the heap, at every draw.
	resolved := make(Bindings, len(bindings))
	for key, value := range bindings {
		resolved[key] = value
	}
	renamed := false
	for _, key := range slices.Sorted(maps.Keys(resolved)) {
		if declared[key] {
			continue
		}
		names := b.variablesAt(key)
		if len(names) == 0 {
			continue
		}
		if len(names) > 1 {
			return nil, fmt.Errorf("the shader has %d variables named '%s': tell them apart as %s", len(names), key, memory.List(names))
		}
		if _, twice := resolved[names[0]]; twice {
			return nil, fmt.Errorf("'%s' is bound twice, the second time as '%s'", names[0], key)
		}
		resolved[names[0]] = bindings[key]
		delete(resolved, key)
		renamed = true
	}
	if !renamed {
		return nil, nil
	}
	return resolved, nil
}

// variablesAt returns the names of the variables whose paths end with the given one.
func (b *binder) variablesAt(end string) []string {
	var names []string
	for _, s := range b.stages {
		src := s.ir.Module.Source
		for i := range s.ir.Globals {
			g := &s.ir.Globals[i]
			module := src.FileAt(g.Span.Start).Module
			bindable := g.IsResource() || g.Space == ir.SpaceImmediate
			if bindable && module != "" && strings.HasSuffix("::"+module+"::"+src.Slice(g.Span), "::"+end) {
				names = append(names, g.Name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
