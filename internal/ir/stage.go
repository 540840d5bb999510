package ir

// A Stage is one entry point of a module with its overrides evaluated. It is
// immutable: a pass works on a Fork.
type Stage struct {
	Module *Module
	Entry  *EntryPoint
	Reach  Reach

	// Types, Globals and Functions are the module's until a pass adds to them or
	// replaces entries. Back ends read these, at the indexes that Reach lists.
	Types     *Types
	Globals   []Global
	Functions []*Function

	// Values holds the result of each instruction of Module.Init that the entry
	// point needs.
	Values []Const

	Workgroup    [3]uint32 // of a compute shader
	SubgroupSize uint32    // from @subgroup_size, or 0

	Consumer Consumer
}

// A Consumer describes the compiler that will read what a writer makes of a stage.
// The zero value is any compiler that keeps to its specification.
type Consumer struct {
	// Inlines says that it is a driver's, which inlines every call and unrolls every
	// copy. A stage that would overwhelm it is refused.
	Inlines bool
	// MiscompilesFloatSign says that it gets the negation and abs of floats wrong.
	MiscompilesFloatSign bool
	// MisroundsDoubles says that it gets the trunc and round of an f64 wrong.
	MisroundsDoubles bool
	// CentersDivisor says that under it the w of a sample's position is already that
	// of the pixel's center.
	CentersDivisor bool
	// Naga is naga's major version, if it is that. Only pass.ForNaga sets it.
	Naga int
}

// For returns the stage with another Consumer.
func (s *Stage) For(c Consumer) *Stage {
	with := *s
	with.Consumer = c
	return &with
}

// Function returns the entry point's function.
func (s *Stage) Function() *Function { return s.Functions[s.Entry.Function] }

// Const returns the value of v if it is an OpConst or OpOverride, and else the zero Const.
func (s *Stage) Const(b *Body, v Value) Const {
	if in := &b.Insts[v]; in.Op == OpOverride {
		return s.Values[in.Aux]
	}
	return b.Const(v)
}

// Initializer returns the initial value of a global, which is zero unless it has one.
func (s *Stage) Initializer(g *Global) Const {
	if g.Init == NoValue {
		return Const{Type: g.Type}
	}
	return s.Values[g.Init]
}

// Count returns t.Count, with overrides applied.
func (s *Stage) Count(t *Type) uint32 {
	if t.Override != 0 {
		return uint32(s.Values[s.Module.Counts[t.Override-1]].Int())
	}
	return t.Count
}

// Size returns t.Size, with overrides applied.
func (s *Stage) Size(t *Type) uint64 {
	if t.Override != 0 {
		return saturatingProduct(t.Stride, uint64(s.Count(t)))
	}
	return t.Size
}

// Resolved returns a pointer to an override-sized type as a pointer to the fixed
// size that it has come to, and any other type as it is. It may add to s.Types.
func (s *Stage) Resolved(t *Type) *Type {
	if t.Kind != KindPointer || t.Elem.Override == 0 {
		return t
	}
	if t.Elem.Kind == KindBuffer {
		return s.Types.Pointer(t.Space, s.Types.Buffer(s.Count(t.Elem)), t.Access)
	}
	return s.Types.Pointer(t.Space, s.Types.Array(t.Elem.Elem, s.Count(t.Elem)), t.Access)
}

// Fork returns a copy whose types, lists and Reach a pass may change. The
// functions themselves are still shared: replace one, and do not edit it.
func (s *Stage) Fork() *Stage {
	fork := *s
	fork.Types = s.Types.Fork()
	fork.Globals = append([]Global(nil), s.Globals...)
	fork.Functions = append([]*Function(nil), s.Functions...)
	fork.Reach.Globals = append([]uint32(nil), s.Reach.Globals...)
	fork.Reach.Functions = append([]uint32(nil), s.Reach.Functions...)
	return &fork
}
