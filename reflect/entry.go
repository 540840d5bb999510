package reflect

import (
	"cmp"
	"slices"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir"
)

// An EntryPoint describes a shader stage. What it uses, it uses in WGSL's static
// sense: by name, itself or through calls, whether or not that code can run.
type EntryPoint struct {
	Name  string
	Stage gpu.ShaderStage

	Workgroup    [3]uint32 // all 0 unless it is a compute shader
	SubgroupSize uint32    // from @subgroup_size, or 0
	// WorkgroupMemory is what its workgroup variables count against
	// MaxComputeWorkgroupStorageSize, in bytes.
	WorkgroupMemory uint64

	Inputs, Outputs []Variable // in source order, with structures flattened
	Bindings        []Binding  // those it uses, sorted by group and binding
	Overrides       []Override // those it uses, in source order
	Immediate       *Immediate // nil if it uses none
	Samplings       []Sampling
	Discards        bool
	Features        gpu.Features // what the module's enable directives, and its 64-bit atomics, ask of a device
}

// A Variable is an input or output of an entry point.
type Variable struct {
	Name string // "" for a result that is not a structure
	Type *Type
	// Builtin is the name in @builtin, such as "position". If it is "", the
	// variable has a Location, and the fields after that apply.
	Builtin  string
	Location uint32
	BlendSrc uint32 // 1 for the second source of dual-source blending
	// Interpolation and Sampling are the arguments of @interpolate, with defaults
	// filled in: "perspective" and "center" if there is none.
	Interpolation, Sampling string
}

// An Immediate is a variable in the immediate address space.
type Immediate struct {
	Name string
	Type *Type
}

// A Sampling names a texture and a sampler that meet in a builtin function.
type Sampling struct{ Texture, Sampler string }

func (d *describer) entryPoint(e *ir.EntryPoint, reach *ir.Reach) EntryPoint {
	m := d.module
	f := m.Functions[e.Function]
	r := EntryPoint{
		Name:     f.Name,
		Stage:    e.Stage,
		Inputs:   d.variables(f.Inputs()),
		Outputs:  d.variables(f.Outputs()),
		Discards: reach.Ops.Has(ir.OpDiscard),
		Features: m.Enables.Features(),
	}
	for _, g := range reach.Globals {
		if m.Globals[g].Type.Is(ir.HasWideAtomic) {
			r.Features |= gpu.FeatureShaderAtomicI64
		}
	}
	if e.Stage == gpu.StageCompute {
		for i, v := range e.Workgroup {
			r.Workgroup[i] = d.number(v, 1)
		}
		r.SubgroupSize = d.number(e.SubgroupSize, 0)
	}
	for _, s := range reach.Samples {
		r.Samplings = append(r.Samplings, Sampling{m.Globals[s.Texture.Index].Name, m.Globals[s.Sampler.Index].Name})
	}
	overrides := slices.SortedFunc(slices.Values(reach.Overrides), func(a, b uint32) int {
		return cmp.Compare(m.Overrides[a].Span.Start, m.Overrides[b].Span.Start)
	})
	for _, o := range overrides {
		r.Overrides = append(r.Overrides, d.override(&m.Overrides[o]))
	}
	d.addGlobals(&r, reach)
	return r
}

func (d *describer) addGlobals(r *EntryPoint, reach *ir.Reach) {
	sizesKnown := true
	for _, index := range reach.Globals {
		switch g := &d.module.Globals[index]; {
		case g.IsResource():
			_, sampled := slices.BinarySearchFunc(reach.Samples, index, func(s ir.Sample, index uint32) int {
				return cmp.Compare(s.Texture.Index, index)
			})
			r.Bindings = append(r.Bindings, d.binding(g, usage{r.Stage, sampled}))
		case g.Space == ir.SpaceImmediate:
			r.Immediate = &Immediate{g.Name, d.typ(g.Type)}
		case g.Space == ir.SpaceWorkgroup:
			size := d.size(g.Type)
			sizesKnown = sizesKnown && size != 0
			r.WorkgroupMemory = min(r.WorkgroupMemory+ir.RoundUp(size, 16), ir.MaxSize)
		}
	}
	if !sizesKnown {
		r.WorkgroupMemory = 0
	}
	sortBindings(r.Bindings)
}

// number returns the value of an attribute's argument, or 0 if it depends on
// overrides without values.
func (d *describer) number(v ir.Value, absent uint32) uint32 {
	switch {
	case v == ir.NoValue:
		return absent
	case d.stage != nil:
		return uint32(d.stage.Values[v].Int())
	default:
		return uint32(d.module.Init.Const(v).Int())
	}
}

func (d *describer) variables(ports []ir.Port) []Variable {
	var variables []Variable
	for _, p := range ports {
		v := Variable{Name: p.Name, Type: d.typ(p.Type), Builtin: p.Builtin.String()}
		if p.HasLocation {
			v.Location = p.Location
			v.BlendSrc = uint32(p.BlendSrc)
			v.Interpolation = p.Interpolation.String()
			v.Sampling = p.Sampling.String()
		}
		variables = append(variables, v)
	}
	return variables
}
