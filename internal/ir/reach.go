package ir

import (
	"cmp"
	"slices"
	"sync"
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

// reachScratch is the memory that Reach works in. Making a set for each call
// would be quadratic in a module's entry points.
type reachScratch struct {
	seen  []uint64 // no bit is set between calls
	found []Use
}

var reachScratches = sync.Pool{New: func() any { return new(reachScratch) }}

// Reach follows the uses of an entry point, in time proportional to what it finds.
// The closure is not stored with each function because that is quadratic in a
// chain of calls.
func (m *Module) Reach(e *EntryPoint) Reach {
	scratch := reachScratches.Get().(*reachScratch)
	most := max(len(m.Globals), len(m.Overrides), len(m.Functions), len(m.Aliases))
	if words := most*numUseKinds/64 + 1; len(scratch.seen) < words {
		scratch.seen = make([]uint64, words)
	}
	var r Reach
	seen := scratch.seen
	found := append(scratch.found[:0], Use{UseFunction, e.Function})
	for i := 0; i < len(found); i++ {
		use := found[i]
		var next Uses
		switch use.Kind {
		case UseGlobal:
			r.Globals = append(r.Globals, use.Index)
			next = m.Globals[use.Index].Uses
		case UseOverride:
			r.Overrides = append(r.Overrides, use.Index)
			next = m.Overrides[use.Index].Uses
		case UseAlias:
			next = m.Aliases[use.Index].Uses
		default:
			f := m.Functions[use.Index]
			r.Functions = append(r.Functions, use.Index)
			next = f.Uses
			r.Ops.Merge(f.Ops)
			for _, s := range f.Samples {
				if s.Texture.Kind == UseGlobal && s.Sampler.Kind == UseGlobal {
					r.Samples = append(r.Samples, s)
				}
			}
		}
		for _, u := range next {
			if bit := u.bit(); seen[bit/64]&(1<<(bit%64)) == 0 {
				seen[bit/64] |= 1 << (bit % 64)
				found = append(found, u)
			}
		}
	}
	for _, u := range found {
		seen[u.bit()/64] = 0
	}
	scratch.found = found
	reachScratches.Put(scratch)
	slices.Sort(r.Globals)
	slices.Sort(r.Overrides)
	slices.Sort(r.Functions)
	r.Samples = UniqueSamples(r.Samples)
	return r
}

// bit numbers the uses of all kinds.
func (u Use) bit() uint32 { return u.Index*numUseKinds + uint32(u.Kind) }

// UniqueSamples sorts samples in place and drops repeats.
func UniqueSamples(samples []Sample) []Sample {
	slices.SortFunc(samples, func(a, b Sample) int { return cmp.Or(a.Texture.compare(b.Texture), a.Sampler.compare(b.Sampler)) })
	return slices.Compact(samples)
}

func (u Use) compare(v Use) int {
	return cmp.Or(cmp.Compare(u.Kind, v.Kind), cmp.Compare(u.Index, v.Index))
}
