// Package hidden gives a pipeline's shaders resources that their source does not
// declare, for what WebGPU cannot say: that a dispatch is one part of a larger
// grid, where in its binding an array starts and ends, or that a constant is
// better kept in memory.
//
// [Add] derives new modules, which are plain IR that any driver runs. Its [Plan]
// tells the host which bindings those have gained, and what each is for. The
// host binds them by role, and never knows one by name.
//
// [AddProbes] likewise gives print and assert a log to write to, and [ReadLog] reads it.
//
// To add a kind of hidden resource, give it a role in [ir.Hidden], have Add
// reserve it, and rewrite each stage that needs it with a deriver.
package hidden

import (
	"cmp"
	"slices"

	"github.com/glint/glint/internal/few"
	"github.com/glint/glint/internal/ir"
)

// Needs is a set of things that the host will give the shaders.
type Needs uint8

// The needs.
const (
	// Grid makes several dispatches read as one: the built-in values that depend on
	// the grid are those of the whole. It is for a compute shader.
	Grid Needs = 1 << iota
	// Lengths makes arrayLength exact where a binding is padded.
	Lengths
	// Offsets lets each runtime-sized array be any run of the elements in its
	// binding. An index outside that run is out of range. It implies Lengths.
	Offsets
	// Tables moves large constants to a storage buffer, which all invocations share.
	// A driver may otherwise give each its own copy, and take long to compile that.
	Tables
)

// A Place is where a resource is bound.
type Place struct{ Group, Binding uint32 }

func placeOf(g *ir.Global) Place { return Place{g.Group, g.Binding} }

func (p Place) compare(q Place) int {
	return cmp.Or(cmp.Compare(p.Group, q.Group), cmp.Compare(p.Binding, q.Binding))
}

// sortedSet sorts places in place, and drops repeats.
func sortedSet(places []Place) []Place {
	few.Sort(places, Place.compare)
	return slices.Compact(places)
}

// A Binding is a hidden resource.
type Binding struct {
	Place
	Role     ir.Hidden
	Contents []byte // if they never change
}

// A Plan is a pipeline's shaders with hidden resources added.
type Plan struct {
	// Modules holds a module for each stage. It has the stage's entry point under
	// the same name, and takes the same overrides.
	Modules  []*ir.Module
	Bindings []Binding
	// Arrays lists the bindings whose ranges AppendExtents takes, in ascending order.
	Arrays []Place

	needs Needs
}

// Add plans for the stages of one pipeline, which may come from different modules.
// Hidden resources take bindings of group 0 that no stage uses. A stage that
// needs none keeps its module.
func Add(needs Needs, stages ...*ir.Stage) *Plan {
	p := &Plan{needs: needs}
	derivers := make([]*deriver, len(stages))
	for i, s := range stages {
		derivers[i] = &deriver{stage: s, module: s.Module}
	}
	if needs&Tables != 0 {
		p.addTables(derivers)
	}
	p.addExtents(derivers)
	for _, d := range derivers {
		p.Modules = append(p.Modules, d.module)
	}
	return p
}

// reserve adds a binding that neither the stages nor the plan use yet.
func (p *Plan) reserve(role ir.Hidden, contents []byte, derivers []*deriver) Binding {
	taken := make(map[Place]bool)
	for _, b := range p.Bindings {
		taken[b.Place] = true
	}
	for _, d := range derivers {
		for _, index := range d.stage.Reach.Globals {
			if g := &d.stage.Globals[index]; g.IsResource() {
				taken[placeOf(g)] = true
			}
		}
	}
	b := Binding{Role: role, Contents: contents}
	for taken[b.Place] {
		b.Binding++
	}
	p.Bindings = append(p.Bindings, b)
	return b
}
