package uniformity

import (
	"iter"
	"math/bits"
)

// An inputSet is a set of the inputs of a function, which has at most 255
// parameters. Input 2i is the value of parameter i, and 2i+1 is what it points to.
type inputSet [8]uint64

func (s *inputSet) add(param int, contents bool) {
	i := 2 * param
	if contents {
		i++
	}
	s[i/64] |= 1 << (i % 64)
}

// A site holds the inputs of one call.
//
// Each output of a call may depend on each input, so edges between them would be
// quadratic in its pointer arguments. An output has a selection instead, and a
// search takes each input of a site once.
type site struct {
	first   uint32   // indexes graph.inputs
	present inputSet // those that are not plainly uniform
	search  uint32   // the last search to come here
	taken   inputSet // by that search
}

// A selection is the inputs of a site that one node depends on.
type selection struct {
	site   uint32
	inputs inputSet
}

// addSite returns the index of a new site.
func (g *graph) addSite(actuals []actual) uint32 {
	s := site{first: uint32(len(g.inputs))}
	for i, arg := range actuals {
		g.inputs = append(g.inputs, arg.node, arg.contents)
		if arg.node != uniform {
			s.present.add(i, false)
		}
		if arg.contents != uniform {
			s.present.add(i, true)
		}
	}
	g.sites = append(g.sites, s)
	return uint32(len(g.sites) - 1)
}

// selectInputs returns the claim that some inputs of a site are uniform.
func (g *graph) selectInputs(site uint32, inputs inputSet) node {
	for i, present := range g.sites[site].present {
		inputs[i] &= present
	}
	if inputs == (inputSet{}) {
		return uniform
	}
	g.selections = append(g.selections, selection{site, inputs})
	return g.add(nodeData{kind: selected, link: node(len(g.selections) - 1)}, uniform)
}

// take yields the inputs of a selection that the current search has not taken.
func (g *graph) take(chosen *selection) iter.Seq[node] {
	return func(yield func(node) bool) {
		s := &g.sites[chosen.site]
		if s.search != g.search {
			s.search = g.search
			s.taken = inputSet{}
		}
		for i, word := range chosen.inputs {
			word &^= s.taken[i]
			s.taken[i] |= word
			for ; word != 0; word &= word - 1 {
				if !yield(g.inputs[int(s.first)+64*i+bits.TrailingZeros64(word)]) {
					return
				}
			}
		}
	}
}
