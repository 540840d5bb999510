package pass

import "github.com/glint/glint/internal/ir"

// Names returns the names of the passes, in order.
func Names() []string {
	var names []string
	for _, p := range passes {
		names = append(names, p.name)
	}
	return names
}

// RunRange applies the passes from first to last.
func RunRange(s *ir.Stage, o Options, first, last int) (*ir.Stage, error) {
	return new(Runner).run(s, o, 2<<last-1<<first)
}
