package pass

import (
	"slices"

	"github.com/glint/glint/internal/ir"
)

// Targets holds the names of each target's passes, in order.
var Targets = map[string][]string{"spirv": names(&spirvPasses), "wgsl": names(&wgslPasses), "naga": names(&nagaPasses)}

func names(l *list) (names []string) {
	for _, p := range l.passes {
		names = append(names, p.name)
	}
	return names
}

// Run applies the named passes.
func Run(s *ir.Stage, o Options, names ...string) (*ir.Stage, error) {
	all := slices.Concat(spirvPasses.passes, wgslPasses.passes, nagaPasses.passes)
	var passes []*pass
	for _, name := range names {
		passes = append(passes, all[slices.IndexFunc(all, func(p *pass) bool { return p.name == name })])
	}
	return new(Runner).run(s, &list{passes: passes}, o)
}

// WithFixed returns options that hold f.
func WithFixed(f FixedFunction) Options { return Options{fixed: f} }

// Cost returns what a stage that has been through its passes counts against the limits.
func Cost(s *ir.Stage) (instructions, memory uint64) {
	c := costOf(s)
	return c.instructions, c.memory
}

// The limits.
const MaxInlined, MaxMemory = maxInlined, maxMemory
