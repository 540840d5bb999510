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
