package gen

import (
	"cmp"
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"strings"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/reflect"
)

// Conditions can change what a pipeline binds, and Go's types cannot follow them
// at run time. So there are two sorts of condition.
//
// One that only adds or removes variables, or changes only code, is a field of a
// struct that the pipeline's constructor takes. The bindings have a field for each
// variable of any variant.
//
// One that gives a variable or a vertex another type is part of a name: Mesh and
// MeshSkinned are two pipelines, which share each type that is the same in both.

// A Setting says which conditions of a module are on. Bit i stands for Conditions[i].
type Setting uint

// A Variant is a module under one setting of its conditions.
type Variant struct {
	On         Setting
	Reflection *reflect.Module
}

// A family is the variants of a module that one set of Go types can serve.
type family struct {
	on       Setting // of the conditions that are part of its name
	variants []Variant
}

// families sorts the variants by the conditions that change a type, which it returns too.
func families(variants []Variant) (list []family, naming Setting) {
	variants = slices.SortedStableFunc(slices.Values(variants), func(a, b Variant) int { return cmp.Compare(a.On.count(), b.On.count()) })
	scratch := newPlan(Options{})
	facts := make([]map[string]string, len(variants))
	for i, v := range variants {
		facts[i] = scratch.typeFacts(v.Reflection)
	}
	for {
		cause := disagreement(variants, facts, naming)
		if cause == 0 {
			break
		}
		naming |= cause
	}
	index := map[Setting]int{}
	for _, v := range variants {
		on := v.On & naming
		if _, known := index[on]; !known {
			index[on] = len(list)
			list = append(list, family{on: on})
		}
		f := &list[index[on]]
		f.variants = append(f.variants, v)
	}
	return list, naming
}

func (s Setting) count() int { return bits.OnesCount(uint(s)) }

// typeFacts describes, by name, all that has one Go type in a family. The plan
// is a scratch one, in which structures have one name just if they are alike.
func (p *plan) typeFacts(m *reflect.Module) map[string]string {
	facts := map[string]string{}
	for _, e := range m.EntryPoints {
		facts["entry "+e.Name] = e.Stage.String()
		for _, b := range e.Bindings {
			typed := p.binding(b, scope{})
			facts["variable "+b.Name] = typed.HostType + " " + typed.ResourceType
		}
		if e.Immediate != nil {
			facts["variable "+e.Immediate.Name] = p.goType(e.Immediate.Type)
		}
		for _, o := range e.Overrides {
			typed := newOverride(o, scope{})
			facts["override "+o.Name] = fmt.Sprint(typed.GoType, typed.Key, o.Required)
		}
		if e.Stage == gpu.StageVertex {
			vertex, _ := vertexOf(e)
			facts["vertex "+e.Name] = fmt.Sprint(vertex.Fields)
		}
	}
	for _, s := range p.libraryStructs(m) {
		facts["struct "+s.Name] = p.goType(s)
	}
	return facts
}

// disagreement looks for two variants that differ in a fact, but in none of the
// naming conditions. It returns a condition that parts them, or 0 if there are none.
func disagreement(variants []Variant, facts []map[string]string, naming Setting) Setting {
	type subject struct {
		family Setting
		name   string
	}
	agreed := map[subject]string{}
	for i, v := range variants {
		for _, name := range slices.Sorted(maps.Keys(facts[i])) {
			key := subject{v.On & naming, name}
			if earlier, ok := agreed[key]; !ok || earlier == facts[i][name] {
				agreed[key] = facts[i][name]
				continue
			}
			// The nearest such variant differs in the fewest conditions that are not to blame.
			nearest := ^Setting(0)
			for j, other := range variants[:i] {
				difference := v.On ^ other.On
				if _, has := facts[j][name]; has && difference&naming == 0 && difference.count() < nearest.count() {
					nearest = difference
				}
			}
			return nearest & -nearest // its lowest bit
		}
	}
	return 0
}

// A group is the entry points of a program, with all that they use in any variant.
type group struct {
	entries []reflect.EntryPoint
	exists  []Setting            // the variants that have the program
	uses    map[string][]Setting // those in which it uses each variable or override
}

// groups returns the programs of all of the family's variants.
func (f *family) groups() (list []*group) {
	byTitle := map[string]*group{}
	for _, v := range f.variants {
		for _, entries := range groupEntries(v.Reflection.EntryPoints) {
			title := entryNames(entries)
			if byTitle[title] == nil {
				byTitle[title] = &group{uses: map[string][]Setting{}}
				list = append(list, byTitle[title])
			}
			byTitle[title].add(entries, v.On)
		}
	}
	return list
}

// add notes the program's entry points in one variant. They are kept if they are
// the first, and else only what is new in them.
func (g *group) add(entries []reflect.EntryPoint, on Setting) {
	first := g.entries == nil
	if first {
		g.entries = slices.Clone(entries)
	}
	g.exists = append(g.exists, on)
	isNew := func(name string) bool {
		g.uses[name] = append(g.uses[name], on)
		return !first && len(g.uses[name]) == 1
	}
	for i, e := range entries {
		kept := &g.entries[i]
		for _, b := range e.Bindings {
			if isNew(b.Name) {
				kept.Bindings = append(slices.Clip(kept.Bindings), b)
			}
		}
		// An entry point has room for one immediate, so a further one goes among the bindings.
		if v := e.Immediate; v != nil && isNew(v.Name) {
			kept.Bindings = append(slices.Clip(kept.Bindings), immediateAsBinding(v))
		}
		for _, o := range e.Overrides {
			if isNew(o.Name) {
				kept.Overrides = append(slices.Clip(kept.Overrides), o)
			}
		}
	}
}

// when returns a Go expression that holds in the variants that use a name, or ""
// if all do. It is a sum of products of the fields of the variable conditions.
func (g *group) when(name string, fields []condition) string {
	used := map[Setting]bool{}
	for _, on := range g.uses[name] {
		used[on] = true
	}
	unused := slices.DeleteFunc(slices.Clone(g.exists), func(on Setting) bool { return used[on] })
	if len(unused) == 0 {
		return ""
	}
	var products []string
	for rest := slices.Clone(g.uses[name]); len(rest) > 0; {
		on := rest[0]
		// A condition is left out of the product if that lets in no variant without the name.
		tested := ^Setting(0)
		matches := func(other Setting) bool { return (other^on)&tested == 0 }
		var factors []string
		for _, c := range fields {
			tested &^= c.bit
			if !slices.ContainsFunc(unused, matches) {
				continue
			}
			tested |= c.bit
			if on&c.bit != 0 {
				factors = append(factors, "conditions."+c.Field)
			} else {
				factors = append(factors, "!conditions."+c.Field)
			}
		}
		products = append(products, strings.Join(factors, " && "))
		rest = slices.DeleteFunc(rest, matches)
	}
	return strings.Join(products, " || ")
}

// constants returns those that have one value in all of the variants that have them.
func (f *family) constants() (list []reflect.Constant) {
	values := map[string]string{}
	varies := map[string]bool{}
	for _, v := range f.variants {
		for _, c := range v.Reflection.Constants {
			value := fmt.Sprint(c.Type, c.Literal)
			if values[c.Name] == "" {
				values[c.Name] = value
				list = append(list, c)
			}
			varies[c.Name] = varies[c.Name] || values[c.Name] != value
		}
	}
	return slices.DeleteFunc(list, func(c reflect.Constant) bool { return varies[c.Name] })
}
