package specialize

import "github.com/glint/glint/internal/ir"

// tileAccess reports a load or store of a subgroup matrix that cannot fit its array,
// now that the overrides have values.
func (s *specializer) tileAccess(f *ir.Function, v ir.Value) {
	_, layout := f.TileAccess(v)
	args := f.Args(v)
	count := s.resolve(f.Type(args[0])).Elem.Count
	if err := layout.Check(s.Const(&f.Body, args[1]), s.Const(&f.Body, args[len(args)-1]), count); err != nil {
		s.errs.Errorf(f.Insts[v].Span, "%v", err)
	}
}
