package ir

import (
	"cmp"
	"slices"
)

// Reach is what an entry point statically uses. Its lists are ascending indexes
// into those of the module, and so in dependency order.
type Reach struct {
	Globals   []uint32
	Overrides []uint32
	Functions []uint32 // the entry point's own is last
	Samples   []Sample // of globals only
	Ops       OpSet
}

// Reach follows the uses of an entry point. The closure is not stored with each
// function because that is quadratic in a chain of calls.
func (m *Module) Reach(e *EntryPoint) Reach {
	var r Reach
	base := [...]int{UseGlobal: 0, UseOverride: len(m.Globals), UseFunction: len(m.Globals) + len(m.Overrides)}
	seen := make([]uint64, (base[UseFunction]+len(m.Functions))/64+1)
	work := append(make([]Use, 0, 32), Use{UseFunction, e.Function})
	for len(work) > 0 {
		use := work[len(work)-1]
		work = work[:len(work)-1]
		var next Uses
		switch use.Kind {
		case UseGlobal:
			r.Globals, next = append(r.Globals, use.Index), m.Globals[use.Index].Uses
		case UseOverride:
			r.Overrides, next = append(r.Overrides, use.Index), m.Overrides[use.Index].Uses
		default:
			f := m.Functions[use.Index]
			r.Functions, next = append(r.Functions, use.Index), f.Uses
			r.Ops.Merge(f.Ops)
			for _, s := range f.Samples {
				if s.Texture.Kind == UseGlobal && s.Sampler.Kind == UseGlobal {
					r.Samples = append(r.Samples, s)
				}
			}
		}
		for _, u := range next {
			if bit := base[u.Kind] + int(u.Index); seen[bit/64]&(1<<(bit%64)) == 0 {
				seen[bit/64] |= 1 << (bit % 64)
				work = append(work, u)
			}
		}
	}
	slices.Sort(r.Globals)
	slices.Sort(r.Overrides)
	slices.Sort(r.Functions)
	r.Samples = UniqueSamples(r.Samples)
	return r
}

// UniqueSamples sorts samples in place and drops repeats.
func UniqueSamples(samples []Sample) []Sample {
	slices.SortFunc(samples, func(a, b Sample) int { return cmp.Or(a.Texture.compare(b.Texture), a.Sampler.compare(b.Sampler)) })
	return slices.Compact(samples)
}

func (u Use) compare(v Use) int {
	return cmp.Or(cmp.Compare(u.Kind, v.Kind), cmp.Compare(u.Index, v.Index))
}
